"""The program that runs us, such as QGIS. A plain script has none."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Host:
    """It may limit the threads, and may itself have a run's outputs open."""

    current: ClassVar[Callable[[], Host]]

    def thread_limit(self) -> int:
        return core_count()

    def check(self, path: Path) -> None:
        """Refuse a file that it cannot let go of."""

    def while_released(self, paths: Sequence[Path], act: Callable[[], None]) -> None:
        """Close these files, call `act`, and open them again."""
        act()


Host.current = Host

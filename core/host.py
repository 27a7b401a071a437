"""The program that runs us, such as QGIS. A plain script has none."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from .errors import InputError
from .language import tr


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Route(NamedTuple):
    """How to ask for a web address. All of it may be secret."""

    url: str
    headers: Mapping[str, str]
    proxy: str | None = None  # empty for none; None leaves it to the system
    certificates: str = ""  # more authorities to trust, as PEM


class Host:
    """It may limit the threads, have a run's outputs open, and know the way to the web."""

    current: ClassVar[Callable[[], Host]]

    def thread_limit(self) -> int:
        return core_count()

    def check(self, path: Path) -> None:
        """Refuse a file that it cannot let go of."""

    def while_released(self, paths: Sequence[Path], act: Callable[[], None]) -> None:
        """Close these files, call `act`, and open them again."""
        act()

    def route(self, url: str, login: str = "") -> Route:
        """`login` is the id of one of its stored authentications."""
        if login:
            raise InputError(tr("Cannot use the QGIS authentication '{}'.", login))
        return Route(url, {})


Host.current = Host

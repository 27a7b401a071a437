"""What a long computation needs from its caller: a log, progress, cancel and a share of the CPU."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from .errors import Cancelled
from .host import Host

LOG = logging.getLogger("spectracover")


@dataclass(frozen=True)
class Job:
    """A run's log, progress, cancel and threads. Within QGIS, its thread limit is the default.

    The callbacks are only ever called from the thread that started the work.
    """

    info: Callable[[str], None] = LOG.info
    warn: Callable[[str], None] = LOG.warning
    on_progress: Callable[[float], None] = lambda fraction: None
    is_cancelled: Callable[[], bool] = lambda: False
    threads: int = field(default_factory=lambda: Host.current().thread_limit())
    window_pixels: int = 2**20  # the most of a map one thread works on at a time

    def check(self) -> None:
        if self.is_cancelled():
            raise Cancelled

    def progress(self, fraction: float) -> None:
        self.on_progress(fraction)
        self.check()

    def quiet(self) -> Job:
        """The same job without its log, for steps that are repeated or that nobody watches."""
        return replace(self, info=lambda message: None, warn=lambda message: None)

    def part(self, number: int, count: int) -> Job:
        """The stage for one of `count` equal steps, numbered from 0."""
        return self.stage(number / count, (number + 1) / count)

    def stage(self, start: float, end: float) -> Job:
        """The same job, for a step that covers `start` to `end` of its progress."""
        return replace(
            self, on_progress=lambda part: self.on_progress(start + part * (end - start))
        )

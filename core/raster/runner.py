"""The tile runner: every raster operation is a function of one window, handed to `map_windows`."""

from __future__ import annotations

import ctypes
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from ..errors import Cancelled
from ..host import core_count
from ..job import Job

Part = TypeVar("Part")
Result = TypeVar("Result")

MEMORY_BYTES = 256 * 2**20  # for all the windows in flight
POLL_SECONDS = 0.05
MOST_SIDE_BY_SIDE = 4  # threads within one window, each with working memory of its own

_worker = threading.local()
_allowance: ContextVar[int | None] = ContextVar("allowance", default=None)
_spare: ContextVar[int] = ContextVar("spare", default=1)


@dataclass(frozen=True)
class Elsewhere(Generic[Part, Result]):
    """A window function that runs outside the caller's thread, as on a cluster."""

    submit: Callable[[Part], Future[Result]]
    ahead: int  # the most windows in flight


@contextmanager
def map_windows(
    function: Callable[[Part], Result] | Elsewhere[Part, Result],
    windows: Sequence[Part],
    job: Job,
    window_bytes: int = 0,
) -> Iterator[Iterator[tuple[Part, Result]]]:
    """Run `function` on every window in threads, and give (window, result) pairs in order.

    The caller's thread consumes the results and owns the job. `window_bytes`, the memory that one
    call needs, limits the number of threads. All work here has stopped when the block ends.
    """
    fitting = MEMORY_BYTES // max(window_bytes, 1)
    threads = max(1, min(job.threads, fitting))
    # Once glibc has seen a block this large freed, it recycles smaller ones instead of handing
    # them back to the system. Without that, page faults take a fifth of some methods' time.
    np.empty(31 * 2**20, np.uint8)
    if isinstance(function, Elsewhere):
        results = _in_order(function, windows, job)
    elif threads == 1:
        results = _in_turn(_limited(function, job, 1, len(windows)), windows, job)
    else:
        # Spare windows keep the threads busy while the caller writes.
        ahead = max(threads + 1, min(2 * threads, fitting))
        results = _in_threads(
            _limited(function, job, threads, len(windows)), windows, job, threads, ahead
        )
    with closing(results):
        yield results


def return_free_memory() -> None:
    """glibc keeps what one thread has freed, as in a training, where no other can use it."""
    with suppress(OSError, AttributeError):  # other systems have no such call
        ctypes.CDLL("libc.so.6").malloc_trim(0)


def thread_allowance() -> int | None:
    """How many threads a window function may have a library use, if the user has set a limit."""
    return _allowance.get()


def side_by_side(function: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """For a window so large that memory leaves threads idle: its parts are shared among those."""
    threads = min(_spare.get(), len(parts), MOST_SIDE_BY_SIDE)

    def call(part: Part) -> Result:
        checkpoint()
        return function(part)

    if threads < 2:
        return list(map(call, parts))
    is_stopped, allowance = getattr(_worker, "is_stopped", bool), _allowance.get() and 1

    def start() -> None:
        _worker.is_stopped = is_stopped
        _allowance.set(allowance)

    with ThreadPoolExecutor(threads, "spectracover", start) as pool:
        return list(pool.map(call, parts))


def checkpoint() -> None:
    """Slow window functions call this now and then, so that a cancel need not wait for them."""
    if getattr(_worker, "is_stopped", bool)():
        raise Cancelled


def job_of_window(job: Job) -> Job:
    """For a window function whose own work takes a job: one thread, and no log or progress."""
    stopped = getattr(_worker, "is_stopped", bool)
    return Job(is_cancelled=stopped, threads=1, window_pixels=job.window_pixels).quiet()


@contextmanager
def cancellable(job: Job) -> Iterator[None]:
    """Lets `checkpoint` see a cancel on the job's own thread."""
    before, _worker.is_stopped = getattr(_worker, "is_stopped", bool), job.is_cancelled
    try:
        yield
    finally:
        _worker.is_stopped = before


def _limited(
    function: Callable[[Part], Result], job: Job, threads: int, windows: int
) -> Callable[[Part], Result]:
    share, limited = job.threads // threads, job.threads < core_count()
    spare = job.threads // max(min(threads, windows), 1)

    def call(part: Part) -> Result:
        _spare.set(spare)
        _allowance.set(share if limited else None)
        return function(part)

    return lambda part: copy_context().run(call, part)


def _in_turn(
    function: Callable[[Part], Result], windows: Sequence[Part], job: Job
) -> Generator[tuple[Part, Result], None, None]:
    with cancellable(job):
        for position, window in enumerate(windows):
            job.progress(position / len(windows))
            yield window, function(window)
        job.progress(1.0)


def _in_threads(
    function: Callable[[Part], Result], windows: Sequence[Part], job: Job, threads: int, ahead: int
) -> Generator[tuple[Part, Result], None, None]:
    stopped = threading.Event()
    pool = ThreadPoolExecutor(
        threads, "spectracover", setattr, (_worker, "is_stopped", stopped.is_set)
    )
    try:
        in_pool = Elsewhere[Part, Result](lambda part: pool.submit(function, part), ahead)
        yield from _in_order(in_pool, windows, job)
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)


def _in_order(
    function: Elsewhere[Part, Result], windows: Sequence[Part], job: Job
) -> Generator[tuple[Part, Result], None, None]:
    pending = deque(map(function.submit, windows[: function.ahead]))
    for position, window in enumerate(windows):
        job.progress(position / len(windows))
        result = _await(pending.popleft(), job)
        if position + function.ahead < len(windows):
            pending.append(function.submit(windows[position + function.ahead]))
        yield window, result
    job.progress(1.0)


def _await(future: Future[Result], job: Job) -> Result:
    while not future.done() and wait([future], POLL_SECONDS).not_done:
        job.check()
    return future.result()

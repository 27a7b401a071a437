"""An existing Dask cluster as the place where the tile runner's windows are worked on."""

from __future__ import annotations

import pkgutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle, zip_longest
from typing import Any

import numpy as np

from ... import __version__
from ..errors import InputError, SpectracoverError, listing
from ..job import Job
from ..language import later, tr
from ..packages import require
from .runner import MEMORY_BYTES, Elsewhere

TIMEOUT_SECONDS = 5  # for the scheduler to answer, and for its first worker to turn up
FETCHERS = 4  # threads that wait for results and download them
SAME_SETUP = later("Install the same Spectracover, NumPy and GDAL there as here.")


class ClusterError(SpectracoverError):
    """The cluster cannot do the work, whatever the scene."""


@contextmanager
def connected(where: Any, job: Job) -> Iterator[Cluster | None]:
    """`where` is a scheduler's address, a Dask client, which stays open, or nothing."""
    where = where.strip() if isinstance(where, str) else where
    if not where:
        yield None
        return
    dask = require("distributed", "distributed", tr("Running on a cluster"))
    with ExitStack() as resources:
        if isinstance(where, str):
            where = _client_at(where, dask.Client)
            resources.callback(where.close)
        elif not isinstance(where, dask.Client):
            raise InputError(
                tr("Expected a Dask client or an address, not {}.", type(where).__name__)
            )
        try:
            yield Cluster(where, job)
        except dask.KilledWorker as error:
            raise ClusterError(
                tr(
                    "Several workers died over the same window. Their logs say why; if they ran "
                    "out of memory, allow 400 MB for each of their threads."
                )
            ) from error
        except (CancelledError, dask.comm.CommClosedError) as error:
            raise ClusterError(
                tr("The Dask scheduler was lost, or it cancelled the work.")
            ) from error


def _client_at(address: str, kind: Any) -> Any:
    try:
        return kind(address, timeout=TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise ClusterError(
            tr(
                "Cannot reach a Dask scheduler at '{}' ({}). Give the address that 'dask "
                "scheduler' prints, such as tcp://host:8786.",
                address,
                error,
            )
        ) from error


class Cluster:
    def __init__(self, client: Any, job: Job) -> None:
        self._client = client
        self._kept: dict[int, tuple[object, Any]] = {}
        if client.status != "running":
            raise ClusterError(tr("The Dask client is closed. Connect a new one."))
        threads = self._threads()
        self._check_versions(job)
        job.info(
            tr("Dask cluster: {:,} workers with {:,} threads.", len(set(threads)), len(threads))
        )

    def send(self, make: Callable[..., Any], *plain: Any) -> Any:
        """A stand-in for `make(*plain)`, which each worker calls once.

        The scheduler keeps the arguments while the stand-in lives, so no worker's death loses them.
        """
        return self._client.submit(_Parcel, make, *plain, pure=False)

    def send_once(self, value: Any, pack: Callable[[Any], bytes], unpack: Callable) -> Any:
        """Like `send`, for a value that serves many runs."""
        if id(value) not in self._kept:
            self._kept[id(value)] = value, self.send(unpack, pack(value))
        return self._kept[id(value)][1]

    @contextmanager
    def running(self, function: Any, result_bytes: int) -> Iterator[Elsewhere]:
        """`function` is from `send`. Results wait here in turn, which limits their number."""
        threads, fetchers = self._threads(), ThreadPoolExecutor(FETCHERS, "spectracover")
        turns = cycle(threads)  # or Dask heaps the windows on the worker that first got the model

        def submit(window: Any) -> Future:
            wish = {"workers": [next(turns)], "allow_other_workers": True}
            if self._client.status != "running":
                raise CancelledError
            task = self._client.submit(_call, function, window, pure=False, **wish)
            return fetchers.submit(task.result)

        try:
            yield Elsewhere(submit, max(2, min(2 * len(threads), MEMORY_BYTES // result_bytes)))
        finally:
            fetchers.shutdown(wait=False, cancel_futures=True)
            if self._client.status == "running":
                self._client.cancel(function)  # and so all its windows

    def _threads(self) -> list[str]:
        """Each worker's address, in turns, as often as it has threads."""
        try:
            self._client.wait_for_workers(1, TIMEOUT_SECONDS)
        except TimeoutError as error:
            raise ClusterError(
                tr("The Dask cluster has no workers. Start some with 'dask worker'.")
            ) from error
        each = ([worker] * count for worker, count in self._client.nthreads().items())
        return [worker for turn in zip_longest(*each) for worker in turn if worker]

    def _check_versions(self, job: Job) -> None:
        """Through the standard library, which answers even where Spectracover is missing."""
        own = {"spectracover": __version__, "numpy": np.__version__}
        own["osgeo.gdal"] = pkgutil.resolve_name("osgeo.gdal:__version__")
        for module, version in own.items():
            ask = pkgutil.resolve_name, f"{module}:__version__"
            found = self._client.run(*ask, on_error="return")
            try:
                found[tr("the scheduler")] = self._client.run_on_scheduler(*ask)
            except ImportError as error:
                found[tr("the scheduler")] = error
            if lacking := [at for at, each in found.items() if isinstance(each, ImportError)]:
                raise ClusterError(
                    tr("Cannot import {} on {}. {}", module, listing(lacking, 3), tr(SAME_SETUP))
                )
            answers = [(at, each) for at, each in found.items() if isinstance(each, str)]
            if others := [tr("{} on {}", each, at) for at, each in answers if each != version]:
                fault = tr(
                    "The version of {} is {} here, but {}.", module, version, listing(others, 3)
                )
                if module == "spectracover":
                    raise ClusterError(f"{fault} {tr(SAME_SETUP)}")
                job.warn(tr("{} The results may differ in their last digits.", fault))


class _Parcel:
    """Travels as the plain data that it was given, and is opened once in each process."""

    def __init__(self, make: Callable[..., Any], *plain: Any) -> None:
        self._recipe, self._lock = (make, *plain), threading.Lock()
        self._content: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Parcel, self._recipe

    def open(self) -> Any:
        with self._lock:
            if self._content is None:
                make, *plain = self._recipe
                self._content = make(*(p.open() if isinstance(p, _Parcel) else p for p in plain))
            return self._content


def _call(function: _Parcel, window: Any) -> Any:
    return function.open()(window)

"""Writing rasters whose windows take much working memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..job import Job
from ..legend import Legend
from ..raster.grid import Grid, Window
from ..raster.map_writer import MapWriter
from ..raster.stack import WINDOW_BYTES, Stack
from ..raster.writer import Writer


class FloatBands(NamedTuple):
    path: Path | None  # none where they were not asked for
    names: Sequence[str]
    metadata: Mapping[str, str] = {}


def plan_windows(stack: Stack, floats: int, job: Job) -> tuple[list[Window], int]:
    """Windows for work that needs this many floats for each pixel, and the memory for one."""
    windows = stack.windows(min(job.window_pixels, WINDOW_BYTES // (2 * floats)))
    return windows, stack.window_bytes(windows) + 4 * floats * windows[0].size


@contextmanager
def map_and_bands(
    path: Path,
    grid: Grid,
    legend: Legend,
    record: Mapping[str, Any],
    others: Sequence[FloatBands],
    job: Job,
) -> Iterator[Callable[[Window, Sequence[np.ndarray]], None]]:
    """A function that writes a window's codes, and a layer for each of `others`."""
    with ExitStack() as files:
        map_writer = MapWriter(path, grid, legend, record)
        writers = {0: files.enter_context(map_writer)}
        for at, bands in enumerate(others, 1):
            if bands.path:
                details = bands.names, np.dtype(np.float32), np.nan, bands.metadata, job.threads
                writers[at] = files.enter_context(Writer(bands.path, grid, *details))

        def write(window: Window, layers: Sequence[np.ndarray]) -> None:
            for at, writer in writers.items():
                writer.write(window, layers[at])

        yield write
        map_writer.write_legend(any_unclassified=False)

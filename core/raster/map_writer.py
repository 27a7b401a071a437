"""Writing a map of classes with its legend and its record, and any bands beside it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ... import __version__
from ..job import Job
from ..legend import Legend
from .class_table import RECORD_KEY, write_classes, write_colours
from .grid import Grid, Window
from .sites import shareable
from .writer import Writer


class MapWriter(Writer):
    """Takes windows of `codes_of`. Call `write_legend` after the last."""

    def __init__(self, path: Path, grid: Grid, legend: Legend, record: Mapping[str, Any]) -> None:
        record = {**shareable(record), "version": __version__, "numbered": legend.numbered}
        record |= {"aliases": dict(legend.aliases)} if legend.aliases else {}
        metadata = {RECORD_KEY: json.dumps(record)}
        super().__init__(path, grid, ["Class"], legend.dtype, legend.nodata, metadata)
        self._classes = [*legend.classes, legend.unclassified]
        with self.scope():
            write_colours(self.bands[0], self._classes)

    def write_legend(self, any_unclassified: bool) -> None:
        with self.scope():
            write_classes(self.bands[0], self._classes if any_unclassified else self._classes[:-1])


def codes_of(classes: np.ndarray, legend: Legend) -> np.ndarray:
    """From positions in the legend, where the two after the last are unclassified and nodata."""
    first, dtype = legend.codes[0], legend.dtype
    if legend.codes[-1] - first == legend.size - 1 and classes.max() < legend.size:
        return classes.astype(dtype) + dtype.type(first)  # the usual case, and far quicker
    return np.array([*legend.codes, legend.unclassified.code, legend.nodata], dtype).take(classes)


class FloatBands(NamedTuple):
    path: Path | None  # none where they were not asked for
    names: Sequence[str]
    metadata: Mapping[str, str] = {}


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

"""Reference data as the share of water in each pixel of a scene."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from ..job import Job
from ..language import tr
from ..raster.grid import Grid, Window
from ..raster.stack import align
from ..training.feature_labels import LabelledFeatures
from ..training.labels import Labels, LabelSource
from ..training.raster_labels import LabelRaster
from .cover import WINDOW_POINTS, CellReader, count_in_cells
from .water_labels import water_classes

FINER = 1.5  # reference pixels in one of the scene's, from which they are aggregated

# The places of a window's reference pixels, and the share of water in each.
Truth = Callable[[Window], "tuple[np.ndarray, np.ndarray]"]


@contextmanager
def water_reference(
    source: LabelSource, water_class: str | None, grid: Grid, windows: Sequence[Window], job: Job
) -> Iterator[Truth]:
    """`windows` tile the grid, and any thread may ask about them."""
    if isinstance(source, LabelRaster) and _is_finer(source, grid, job):
        legend = source.on(source.band.source.grid, job).legend
        wet = water_classes(legend, water_class, source.name, job)
        job.info(tr("'{}' is finer than the scene, and is aggregated by cover.", source.name))
        with CellReader(source.band, grid, dict(zip(legend.codes, wet.tolist())), 2, job) as cells:
            yield lambda window: _cover(cells, window)
    else:
        if isinstance(source, LabelledFeatures):  # a reference, in which "None" can be dry land
            source = replace(source, map_labels=frozenset(["none"]))
        with source.on(grid, job) as labels:
            wet = water_classes(labels.legend, water_class, source.name, job)
            yield _labelled(labels, wet.astype(float), windows[0])


def _is_finer(source: LabelRaster, grid: Grid, job: Job) -> bool:
    stack = align([source.band], grid, job.quiet(), categorical=True)
    return stack.fineness(stack.sources[0]) > FINER


def _cover(cells: CellReader, window: Window) -> tuple[np.ndarray, np.ndarray]:
    """Only pixels that are at least half labelled."""
    water, known = np.zeros((2, *window.shape), np.int32)
    side = max(1, int((WINDOW_POINTS / cells.points) ** 0.5))
    for part in Grid(window.width, window.height).windows(side, side):
        classes = cells.classes(part.shifted(window.col, window.row))
        where = np.s_[part.row : part.bottom, part.col : part.right]
        water[where] = count_in_cells(classes == 1).reshape(part.shape)
        known[where] = count_in_cells(classes <= 1).reshape(part.shape)
    offsets = np.flatnonzero(2 * known >= cells.points)
    return offsets, water.take(offsets) / known.take(offsets)


def _labelled(labels: Labels, wet: np.ndarray, tile: Window) -> Truth:
    def corner(window: Window) -> tuple[int, int]:
        return window.col // tile.width, window.row // tile.height

    cells = {corner(cell.window): cell for cell in labels.cells(tile.width, tile.height)}

    def truth(window: Window) -> tuple[np.ndarray, np.ndarray]:
        if (cell := cells.get(corner(window))) is None:
            return np.zeros(0, np.intp), np.zeros(0)
        claims = labels.claims(cell)
        inner = cell.window.shifted(-window.col, -window.row)
        return inner.ids(claims.offsets, window.width), wet[claims.classes]

    return truth

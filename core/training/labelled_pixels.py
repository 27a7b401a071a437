"""Reading the values of a raster under labels, and accounting for those left out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..classifiers.kernels import columns_of
from ..job import Job
from ..language import tr
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack
from .labels import Cell, Claims, Labels

CELL_PIXELS = 2**16  # fixed, so that sums are always taken in the same order


class LabelledPixels(NamedTuple):
    """The labelled pixels of one window that have a value in every band."""

    values: np.ndarray  # raw, a row for each band
    classes: np.ndarray
    features: np.ndarray | None
    ids: np.ndarray  # row * the grid's width + column


@contextmanager
def labelled_pixels(
    stack: Stack, labels: Labels, job: Job, cell_size: tuple[int, int] | None = None
) -> Iterator[Iterator[LabelledPixels]]:
    """Stream the pixels under the labels. What was left out is logged after the last."""
    cells = labels.cells(*(cell_size or stack.window_size(CELL_PIXELS)))
    with labels, Reader(stack) as reader:

        def read(cell: Cell) -> tuple[Claims, LabelledPixels | None]:
            claims, window = labels.claims(cell), cell.window
            if not len(claims.offsets):
                return claims, None
            block = reader.read_as_stored(window)
            missing = block.missing()
            valid = ~missing[claims.offsets]
            offsets = claims.offsets[valid]
            return claims, LabelledPixels(
                block.values if len(offsets) == len(missing) else columns_of(block.values, offsets),
                claims.classes[valid],
                None if claims.features is None else claims.features[valid],
                window.ids(offsets, stack.grid.width),
            )

        windows = [cell.window for cell in cells]
        memory = stack.window_bytes(windows) * 4 // 3  # and a window's pixels that await their turn
        small = sum(w.size for w in windows) < len(windows) * CELL_PIXELS / 8
        if small and all(source.direct for source in stack.sources):
            job = replace(job, threads=1)  # nearly all Python, so threads would only queue
        with map_windows(read, cells, job, memory) as results:
            yield _accounted((result for _, result in results), labels, job)


def share_read(stack: Stack, labels: Labels) -> float:
    """The least share of a compressed stack that is decoded for the pixels under the labels."""
    if not labels.feature_count:
        return 0
    return len(labels.cells(*stack.window_size(CELL_PIXELS))) / len(stack.windows(CELL_PIXELS))


def _accounted(
    results: Iterator[tuple[Claims, LabelledPixels | None]], labels: Labels, job: Job
) -> Iterator[LabelledPixels]:
    placed, used = np.zeros((2, labels.feature_count), bool)
    conflicts = on_nodata = 0
    for claims, pixels in results:
        conflicts += claims.conflicts
        if pixels is None:
            continue
        on_nodata += len(claims.offsets) - len(pixels.ids)
        if claims.features is not None:
            placed[claims.features] = used[pixels.features] = True
        yield pixels
    labels.report_unused(placed, used, job)
    if on_nodata:
        job.info(tr("Labelled pixels left out, on nodata: {:,}.", on_nodata))
    if conflicts:
        job.warn(tr("Labelled pixels left out, claimed by two classes: {:,}.", conflicts))

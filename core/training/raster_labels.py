"""Labels from a raster of class codes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import NO_LABEL, Legend, Style, encode_labels, names_no_class
from ..raster.bands import Band
from ..raster.class_table import read_styles
from ..raster.codes import check_class_count, index_codes
from ..raster.grid import Grid, Window
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack, align
from .labels import Cell, Claims

FILL_CODES = {-1, -99, -128, -999, -9999, -32767, -32768, -99999}


@dataclass(frozen=True)
class LabelRaster:
    band: Band
    unlabelled: int | None = None  # the code for "no label", where it must not be inferred
    zero_share: float = 0  # how much of the area is known from elsewhere to be of a class 0

    @property
    def name(self) -> str:
        return self.band.source.name

    @property
    def files(self) -> Sequence[str]:
        return self.band.source.files

    def on(self, grid: Grid, job: Job) -> RasterLabels:
        stack = align([self.band], grid, job, categorical=True)
        # On its own grid, so that its reading does not depend on the part that the imagery covers.
        counts, has_nodata = _count_codes(Stack(self.band.source.grid, (self.band,)), job)
        styles = read_styles(self.band)
        ignored = {self.unlabelled}
        if self.unlabelled is None:
            keep_zero = has_nodata or 0 < counts[0] <= 2 * self.zero_share * sum(counts.values())
            ignored = {*_infer_unlabelled(set(counts), keep_zero, styles)}
        codes = sorted(set(counts) - ignored)
        if not codes:
            raise InputError(tr("'{}' has no labelled pixels.", self.name))
        no_label = ", ".join([tr("nodata"), *map(str, ignored & set(counts))])
        zero = " " + tr("0 is a class.") if 0 in codes else ""
        job.info(tr("In '{}', no label is marked by: {}.{}", self.name, no_label, zero))
        return RasterLabels(stack, encode_labels(codes, styles, f"'{self.name}'", job)[0])


class RasterLabels:
    feature_count = 0

    def __init__(self, stack: Stack, legend: Legend) -> None:
        self.legend, self._stack, self._reader = legend, stack, Reader(stack)
        self._positions = {code: at for at, code in enumerate(legend.codes)}

    def __enter__(self) -> RasterLabels:
        return self

    def __exit__(self, *exception: object) -> None:
        self._reader.__exit__()

    def cells(self, width: int, height: int) -> list[Cell]:
        return [Cell(window) for window in self._stack.grid.windows(width, height)]

    def claims(self, cell: Cell) -> Claims:
        codes, positions = index_codes(self._reader.read(cell.window), self._stack.sources[0].name)
        known = [self._positions.get(code, NO_LABEL) for code in codes.tolist()]
        classes = np.array([*known, NO_LABEL], np.int32).take(positions)
        offsets = np.flatnonzero(classes != NO_LABEL)
        return Claims(offsets, classes[offsets], None)

    def report_unused(self, placed: np.ndarray, used: np.ndarray, job: Job) -> None:
        """A raster has no features to account for."""


def _count_codes(stack: Stack, job: Job) -> tuple[Counter[int], bool]:
    """The pixels of each code, and whether any pixel is nodata."""
    name = stack.sources[0].name
    total: Counter[int] = Counter()
    with Reader(stack) as reader:

        def count(window: Window) -> dict[int, int]:
            codes, positions = index_codes(reader.read(window), name)
            return {c: n for c, n in zip(codes.tolist(), np.bincount(positions).tolist()) if n}

        with map_windows(count, stack.windows(job.window_pixels), job) as results:
            for _, counts in results:
                total.update(counts)
                check_class_count(len(total), name)
    return total, sum(total.values()) < stack.grid.width * stack.grid.height


def _infer_unlabelled(codes: set[int], keep_zero: bool, styles: Mapping[int, Style]) -> set[int]:
    """0 means "no label" only where nothing else does, it has no name and two classes remain."""
    names = {code: styles[code].name.casefold() for code in codes if code in styles}
    named = {code for code, name in names.items() if name and name != str(code)}
    marked = {code for code in named if names_no_class(names[code], len(codes))}
    negative = {code for code in codes - named if code < 0}
    if negative <= FILL_CODES:
        marked |= negative
    # Far above a run of codes, the top value is a fill.
    if len(codes) > 2 and sorted(codes)[-2] < 64:
        marked |= (codes - named) & {255, 65535}
    if marked or keep_zero or 0 in named or len(codes) == 2:
        return marked
    return {0}

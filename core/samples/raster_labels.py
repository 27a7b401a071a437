"""Labels from a raster of class codes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import NO_LABEL, Legend, Style, encode_labels, fill_codes, named_codes, names_no_class
from ..raster.areas import count_values
from ..raster.bands import Band
from ..raster.class_map import ClassMap, check_class_count, index_codes
from ..raster.class_table import read_styles
from ..raster.grid import Grid, Window
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack, align
from .labels import Cell, Claims

# A reference with fewer zeros than the first share is wall to wall; with more than the second,
# it is a few labelled patches.
DENSE, SPARSE = 0.5, 0.8


@dataclass(frozen=True)
class LabelRaster:
    band: Band
    unlabelled: int | None = None  # the code for "no label", where it must not be inferred
    zero_share: float = 0  # how much of the area is known from elsewhere to be of a class 0
    map_codes: frozenset[int] = frozenset()  # the classes of the map that it is a reference for

    @property
    def name(self) -> str:
        return self.band.source.name

    @property
    def files(self) -> Sequence[str]:
        return self.band.source.files

    def against(self, class_map: ClassMap) -> LabelRaster:
        """As a reference, in which the map's classes are classes too. An unnamed 0 may be a mere
        border of the map, so it explains only so many zeros."""
        styles, codes = read_styles(class_map.band), frozenset(class_map.coded.codes)
        share = class_map.areas.get(0, (0,))[0] / class_map.pixels if 0 in codes else 0
        named = 0 in named_codes(styles) and not names_no_class(styles[0].name, len(codes | {0}))
        is_sure = named or (class_map.record and 0 in codes)
        return replace(self, zero_share=1 if is_sure else share, map_codes=codes)

    def on(self, grid: Grid, job: Job) -> RasterLabels:
        stack = align([self.band], grid, job, categorical=True)
        # On its own grid, so that its reading does not depend on the part that the imagery covers.
        counts, has_nodata = _count_codes(Stack(self.band.source.grid, (self.band,)), job)
        styles = read_styles(self.band)
        ignored = {self.unlabelled}
        if self.unlabelled is None:
            ignored = {*_marked(set(counts), styles) - self.map_codes}
            # 0 means "no label" only if nothing else does, it has no name and two classes remain.
            free = not (ignored or has_nodata or 0 in named_codes(styles) or len(counts) == 2)
            if free and not self._has_class_zero(counts[0] / max(sum(counts.values()), 1)):
                ignored = {0}
        codes = sorted(set(counts) - ignored)
        if not codes:
            raise InputError(tr("'{}' has no labelled pixels.", self.name))
        no_label = ", ".join([tr("nodata"), *map(str, ignored & set(counts))])
        zero = " " + tr("0 is a class.") if 0 in codes else ""
        job.info(tr("In '{}', no label is marked by: {}.{}", self.name, no_label, zero))
        return RasterLabels(stack, encode_labels(codes, styles, f"'{self.name}'", job)[0])

    def _has_class_zero(self, share: float) -> bool:
        """Whether the map shows this share of zeros to be a class, which it may largely miss."""
        if not self.zero_share or share > max(SPARSE, 2 * self.zero_share):
            return False
        if share > max(DENSE, 2 * self.zero_share):
            raise InputError(
                tr(
                    "0 covers {:.0%} of '{}' and {:.0%} of the map, so it may be a class or mean "
                    "'no label'. Set the code for 'no label' to 0, or to -1 if 0 is a class.",
                    share,
                    self.name,
                    self.zero_share,
                )
            )
        return True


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
        lookup, positions = self.indexed(cell.window)
        classes = lookup.take(positions)
        offsets = np.flatnonzero(classes != NO_LABEL)
        return Claims(offsets, classes[offsets], None)

    def indexed(self, window: Window) -> tuple[np.ndarray, np.ndarray]:
        """Some positions in the legend or NO_LABEL, and each pixel's place among those."""
        codes, positions = index_codes(self._reader.read(window), self._stack.sources[0].name)
        known = [self._positions.get(code, NO_LABEL) for code in codes.tolist()]
        return np.array([*known, NO_LABEL], np.int32), positions

    def report_unused(self, placed: np.ndarray, used: np.ndarray, job: Job) -> None:
        """A raster has no features to account for."""


def _count_codes(stack: Stack, job: Job) -> tuple[Counter[int], bool]:
    """The pixels of each code, and whether any pixel is nodata."""
    name = stack.sources[0].name
    total: Counter[int] = Counter()
    with Reader(stack) as reader:

        def count(window: Window) -> dict[int, int]:
            codes, positions = index_codes(reader.read(window), name)
            counts = count_values(positions, len(codes)).tolist()
            return {code: pixels for code, pixels in zip(codes.tolist(), counts) if pixels}

        with map_windows(count, stack.windows(job.window_pixels), job) as results:
            for _, counts in results:
                total.update(counts)
                check_class_count(len(total), name)
    return total, sum(total.values()) < stack.grid.width * stack.grid.height


def _marked(codes: set[int], styles: Mapping[int, Style]) -> set[int]:
    """The codes that plainly mean "no label", by their name or as fill."""
    named = codes & named_codes(styles)
    return fill_codes(codes, named) | {
        c for c in named if names_no_class(styles[c].name, len(codes))
    }

"""Reading the values of a raster under labels, and accounting for those left out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..kernels import columns_of
from ..language import tr
from ..legend import NO_LABEL
from ..raster.areas import count_values
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack
from .feature_labels import FeatureLabels
from .labels import Cell, Claims, Labels

CELL_PIXELS = 2**16  # fixed, so that sums are always taken in the same order
MUCH = 0.1  # leaving out more than this share is worth a warning


class LabelledPixels(NamedTuple):
    """The labelled pixels of one window that have a value in every band."""

    values: np.ndarray  # raw, a row for each band
    classes: np.ndarray
    features: np.ndarray | None
    ids: np.ndarray  # row * the grid's width + column


@dataclass
class LeftOut:
    """The labels that gave no value, and why. A single point counts as a pixel."""

    used: int = 0  # pixels
    on_nodata: int = 0
    conflicts: int = 0
    features: int = 0  # that have a class
    outside: int = 0  # of those features
    undrawn: int = 0
    thinned: list[str] = field(default_factory=list)  # classes that are mostly on nodata
    points: bool = False

    def count_features(self, labels: FeatureLabels) -> None:
        labelled, footprints = labels.classes != NO_LABEL, labels.footprints
        drawn = int(labelled[labels.features.drawn].sum())
        on_grid = np.unique(footprints.owners(footprints.parts_in(footprints.grid.whole)))
        self.features = int(labelled.sum())
        self.undrawn, self.outside = self.features - drawn, drawn - len(on_grid)

    def count_classes(self, names: list[str], used: np.ndarray, on_nodata: np.ndarray) -> None:
        self.used, self.on_nodata = int(used.sum()), int(on_nodata.sum())
        self.thinned = [name for name, thin in zip(names, on_nodata > used) if thin]

    def notes(self) -> Iterator[tuple[str, bool]]:
        """A sentence for each cause, and whether it is worth a warning."""
        if self.on_nodata:
            counts = self.on_nodata, self.on_nodata + self.used
            text = (
                tr("{:,} of {:,} labelled points lie on nodata and were left out.", *counts)
                if self.points
                else tr("Labelled pixels left out, on nodata: {:,} of {:,}.", *counts)
            )
            if self.thinned:
                text += " " + tr("That includes most of: {}.", listing(self.thinned, 30))
            yield text, bool(self.thinned) or self.on_nodata > MUCH * counts[1]
        if self.outside:
            counts = self.outside, self.features
            text = tr(
                "{:,} of {:,} labelled features lie off the raster and were left out.", *counts
            )
            yield text, self.outside > MUCH * self.features
        if self.undrawn:
            counts = self.undrawn, self.features
            text = tr("{:,} of {:,} labelled features have no geometry and were left out.", *counts)
            yield text, self.undrawn > MUCH * self.features
        if self.conflicts:
            yield (
                tr("Labelled pixels left out, claimed by two classes: {:,}.", self.conflicts),
                True,
            )

    def log(self, job: Job) -> None:
        for text, much in self.notes():
            (job.warn if much else job.info)(text)

    def refuse_if_all(self, raster: str) -> None:
        """Labels that merely miss the raster are left to the caller, which knows their name."""
        if self.used:
            return
        if self.on_nodata:
            text = tr(
                "Every label that lies on '{}' is on nodata, such as masked clouds or gaps. Label "
                "ground where it has values, or use another raster.",
                raster,
            )
        elif self.conflicts:
            text = tr("Every labelled pixel is claimed by two classes. Remove the overlaps.")
        elif self.undrawn == self.features > 0:
            text = tr("No feature that has a class has a geometry. Give them their places.")
        else:
            return
        raise InputError(text)


@contextmanager
def labelled_pixels(
    stack: Stack,
    labels: Labels,
    job: Job,
    left_out: LeftOut | None = None,
) -> Iterator[Iterator[LabelledPixels]]:
    """Stream the pixels under the labels.

    What was left out is logged after the last, or else counted in `left_out` for the caller to log.
    """
    cells = labels.cells(*stack.window_size(CELL_PIXELS))
    cells.sort(key=lambda cell: stack.block_order(cell.window))
    with labels, Reader(stack) as reader:

        def read(cell: Cell) -> tuple[Claims, LabelledPixels | None]:
            claims, window = labels.claims(cell), cell.window
            if not len(claims.offsets):
                return claims, None
            tile = reader.read_at(window, claims.offsets)
            valid = ~tile.missing()
            offsets = claims.offsets[valid]
            return claims, LabelledPixels(
                tile.values if valid.all() else columns_of(tile.values, np.flatnonzero(valid)),
                claims.classes[valid],
                None if claims.features is None else claims.features[valid],
                window.ids(offsets, stack.grid.width),
            )

        windows = [cell.window for cell in cells]
        memory = stack.window_bytes(windows) * 4 // 3  # and a window's pixels that await their turn
        small = sum(w.size for w in windows) < len(windows) * CELL_PIXELS / 8
        if small and not stack.reach.halo and all(source.direct for source in stack.sources):
            job = replace(job, threads=1)  # nearly all Python, so threads would only queue
        with map_windows(read, cells, job, memory) as results:
            counted = left_out or LeftOut()
            yield _accounted((result for _, result in results), labels, counted, job)
    counted.refuse_if_all(listing(source.name for source in stack.sources))
    if left_out is None:
        counted.log(job)


def share_read(stack: Stack, labels: Labels) -> float:
    """The least share of a compressed stack that is decoded for the pixels under the labels."""
    if not labels.feature_count:
        return 0
    return len(labels.cells(*stack.window_size(CELL_PIXELS))) / len(stack.windows(CELL_PIXELS))


def _accounted(
    results: Iterator[tuple[Claims, LabelledPixels | None]],
    labels: Labels,
    left_out: LeftOut,
    job: Job,
) -> Iterator[LabelledPixels]:
    placed, used = np.zeros((2, labels.feature_count), bool)
    claimed, valid = np.zeros((2, labels.legend.size), np.int64)
    for claims, pixels in results:
        left_out.conflicts += claims.conflicts
        if pixels is None:
            continue
        counts = count_values(claims.classes, len(claimed))
        claimed += counts
        whole = len(pixels.ids) == len(claims.offsets)
        valid += counts if whole else count_values(pixels.classes, len(valid))
        if claims.features is not None:
            placed[claims.features] = used[pixels.features] = True
        yield pixels
    labels.report_unused(placed, used, job)
    left_out.count_classes(labels.legend.names, valid, claimed - valid)
    if isinstance(labels, FeatureLabels):
        left_out.count_features(labels)

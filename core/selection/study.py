"""The ground on which methods are tried: the same pixels, folds and judge for all."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..errors import InputError, all_of
from ..job import Job
from ..language import tr
from ..options import Flag, Integer
from ..training.samples import Samples
from .folds import Folds, scene_distance, spatial_folds
from .places import Places
from .scores import Judge

if TYPE_CHECKING:
    from ..raster.grid import Grid

POOL = 10_000  # pixels that are cross-validated
SCORES = 300_000  # and at most this many pixels times classes
NARROWEST_GAP, WIDEST_GAP = 2, 12
BORDER, BORDER_SHARE = 3, 0.02  # labels show borders if this share is so near to another class

CONTEXT = Flag(
    "context",
    "Try spatial context",
    "Also try each pixel's surroundings, through filters that stop at edges. This helps where "
    "fields and stands are many pixels wide.",
    default=True,
)
GAP = Integer(
    "gap",
    "Gap round held-out pixels",
    "Training pixels within this many pixels of a held-out one are left out of its fold. Left "
    "empty, it is half the distance from a typical pixel of the scene to the nearest label, from "
    f"{NARROWEST_GAP} to {WIDEST_GAP}.",
    high=500,
    advanced=True,
)


@dataclass(frozen=True)
class Study:
    samples: Samples  # the statistics of all labelled pixels, and the pool of those to try on
    folds: Folds
    judge: Judge
    grid: Grid | None  # arrays have none
    seed: int
    cautions: list[str]

    @classmethod
    def of(cls, samples: Samples, grid: Grid | None, gap: int | None, seed: int, job: Job) -> Study:
        if (size := samples.legend.size) < 2:
            raise InputError(
                tr("Only one class has samples: '{}'. Add another class.", samples.legend.names[0])
            )
        if grid and gap is None:
            gap = _usual_gap(samples, grid, seed)
        rows = samples.pixels.thinned_rows(min(POOL, SCORES // size), size)
        pool = replace(samples, pixels=samples.pixels.take(rows))
        folds = spatial_folds(samples, grid, seed, gap or 0, rows=rows)
        cautions = folds.cautions(samples.legend.names)
        study = cls(pool, folds, Judge.of(pool, folds), grid, seed, cautions)
        job.info(study.statement)
        for caution in cautions:
            job.warn(caution)
        return study

    @property
    def shuns_borders(self) -> bool:
        """Whether the labels are areas that keep away from other classes, as drawn ones do."""
        if not self.grid:
            return False
        classes = self.samples.pixels.classes
        places = Places.of(self.samples.pixels.ids, self.grid.width)
        thinned = len(classes) < self.samples.counts.sum()
        areas = thinned or places.patches(classes).max() < len(classes) / 2
        members = (classes == at for at in range(self.samples.legend.size))
        near = sum(places.take(own).within(BORDER, places.take(~own)).sum() for own in members)
        return bool(areas and near < BORDER_SHARE * len(classes))

    @property
    def statement(self) -> str:
        folds, pixels = self.folds, len(self.folds.fold)
        whole = int(self.samples.counts.sum())
        start = (
            tr("Cross-validation in {} folds, on {:,} labelled pixels.", folds.count, pixels)
            if pixels == whole
            else tr(
                "Cross-validation in {} folds, on a seeded {:,} of the {:,} labelled pixels.",
                folds.count,
                pixels,
                whole,
            )
        )
        return f"{start} {self._held_out}"

    @property
    def _held_out(self) -> str:
        if not self.grid:
            return tr("Rows have no position, so they were held out at random.")
        kinds = [tr("polygons")] * bool((self.samples.feature_pixels > 1).any())
        kinds += [tr("blocks about {} pixels wide", self.folds.block)] * bool(self.folds.block)
        return tr(
            "Whole {} were held out, {:,} in all, and training pixels within {} pixels of "
            "them were left out.",
            all_of(kinds),
            self.judge.unit_count,
            self.folds.gap,
        )


def _usual_gap(samples: Samples, grid: Grid, seed: int) -> int:
    """Wider would test a harder task than the map sets. A small scene cannot spare much."""
    widest = min(WIDEST_GAP, (grid.width * grid.height) ** 0.5 / 50)
    return int(max(min(scene_distance(samples, grid, seed) / 2, widest), NARROWEST_GAP))

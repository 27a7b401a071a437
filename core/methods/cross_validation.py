"""Spatial cross-validation: the same pixels, folds and scorer for every method."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..accuracy.accuracy import Accuracy, estimate_accuracy
from ..accuracy.estimator import Estimator, Figure
from ..accuracy.significance import LEVEL, holm, paired_difference
from ..accuracy.units import Design, SampleUnits
from ..classifiers.base import Classifier
from ..errors import InputError, all_of
from ..job import Job
from ..language import tr
from ..legend import LandClass, Legend, check_several_groups
from ..model.grouping import Grouping
from ..raster.places import Places
from ..samples.folds import NEVER, Folds, scene_distance, spatial_folds
from ..samples.samples import Samples
from .base import NARROWEST_GAP, WIDEST_GAP

if TYPE_CHECKING:
    from ..raster.grid import Grid


class Difference(NamedTuple):
    better: int  # positions among the results that were compared
    worse: int
    figure: Figure
    plain_p: float
    p_value: float  # with Holm's correction

    @property
    def significant(self) -> bool:
        return self.p_value < LEVEL


class Scorer(NamedTuple):
    """Labelled pixels, in clusters. A result has a class for each, whether it is tested or not.

    Where classes have groups, only the group counts.
    """

    legend: Legend
    truth: np.ndarray
    unit: np.ndarray
    weights: np.ndarray  # how many pixels each stands for; 0 if it is not tested

    @classmethod
    def of(cls, samples: Samples, folds: Folds) -> Scorer:
        weights = class_weights(samples) * (folds.fold != NEVER)
        return cls(samples.legend, samples.pixels.classes, folds.unit, weights)

    @property
    def unit_count(self) -> int:
        return len(np.unique(self.unit[self.weights > 0]))

    def evened(self) -> Scorer:
        """For choosing. A unit's pixels are alike, so it counts by the root of their number."""
        return self._replace(weights=self.weights / np.sqrt(np.bincount(self.unit)[self.unit]))

    def only(self, kept: np.ndarray) -> Scorer:
        return self._replace(weights=self.weights * kept)

    def share_right(self, result: np.ndarray) -> float:
        mapped, truth = map(Grouping(self.legend).of, (result, self.truth))
        return float(np.average(mapped == truth, weights=self.weights))

    def winners(self, shares: np.ndarray) -> np.ndarray:
        """The result of probabilities that have a row for each class."""
        grouping = Grouping(self.legend)
        return grouping.members(grouping.combined(shares).argmax(axis=0))

    def accuracy(self, result: np.ndarray, job: Job) -> Accuracy:
        rejects = bool((result == self.legend.size).any())
        legend = self.legend.grouped
        classes = [*legend.classes, legend.unclassified] if rejects else legend.classes
        return estimate_accuracy(self._estimator([result]), classes, rejects, job)

    def gain(self, result: np.ndarray, over: np.ndarray) -> tuple[Figure, float]:
        """How much more accurate one result is than another, and the p-value of that."""
        if not self.weights.any():
            return Figure(), math.nan
        estimator = self._estimator([result, over])
        first, second = estimator.units.mapped == estimator.units.reference
        return paired_difference(first.astype(float) - second, estimator)

    def differences(self, ranked: Sequence[np.ndarray]) -> list[Difference]:
        pairs = list(combinations(range(len(ranked)), 2))
        gains = [self.gain(ranked[better], ranked[worse]) for better, worse in pairs]
        corrected = holm([p_value for _, p_value in gains])
        return [Difference(*pair, *gain, p) for pair, gain, p in zip(pairs, gains, corrected)]

    def _estimator(self, results: list[np.ndarray]) -> Estimator:
        rows, group_of = np.flatnonzero(self.weights), Grouping(self.legend).of
        mapped, truth = group_of(np.array(results, np.intp)[:, rows]), group_of(self.truth[rows])
        units = SampleUnits(mapped, truth, self.weights[rows], self.unit[rows], clustered=True)
        return Estimator(
            units, Design(tr("plain counts"), np.zeros(len(rows), np.intp), np.ones(1))
        )


def class_weights(samples: Samples) -> np.ndarray:
    """For each kept pixel: 1, unless thinning has spared its class and so must be undone."""
    classes = samples.pixels.classes
    shares = samples.counts / samples.counts.sum()
    return (shares * len(classes) / np.bincount(classes))[classes]


POOL = 10_000  # pixels that are cross-validated
SCORES = 300_000  # and at most this many pixels times classes


@dataclass(frozen=True)
class Study:
    samples: Samples  # the statistics of all labelled pixels, and the pool of those to try on
    folds: Folds
    scorer: Scorer
    grid: Grid | None  # arrays have none
    seed: int
    cautions: list[str]

    @classmethod
    def of(cls, samples: Samples, grid: Grid | None, gap: int | None, seed: int, job: Job) -> Study:
        if (size := samples.legend.size) < 2:
            raise InputError(
                tr("Only one class has samples: '{}'. Add another class.", samples.legend.names[0])
            )
        check_several_groups(samples.legend)
        if grid and gap is None:
            gap = _usual_gap(samples, grid, seed)
        rows = samples.pixels.thinned_rows(min(POOL, SCORES // size), size)
        pool = replace(samples, pixels=samples.pixels.take(rows))
        folds = spatial_folds(samples, grid, seed, gap or 0, rows=rows)
        cautions = folds.cautions(samples.legend.names)
        study = cls(pool, folds, Scorer.of(pool, folds), grid, seed, cautions)
        job.info(study.statement)
        for caution in cautions:
            job.warn(caution)
        return study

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
        if self.samples.groups is not None:
            return tr("Whole groups of rows were held out, {:,} in all.", self.scorer.unit_count)
        if not self.grid:
            return tr("Rows have no position, so they were held out at random.")
        kinds = [tr("polygons")] if (self.samples.feature_pixels > 1).any() else []
        if self.folds.block:
            kinds.append(tr("blocks about {} pixels wide", self.folds.block))
        return tr(
            "Whole {} were held out, {:,} in all, and training pixels within {} pixels of "
            "them were left out.",
            all_of(kinds),
            self.scorer.unit_count,
            self.folds.gap,
        )


def rows_among(pool: Samples, whole: Samples) -> np.ndarray:
    """Where a study's pixels are among the same labelled pixels, thinned less."""
    order = np.argsort(whole.pixels.ids)
    return order[np.searchsorted(whole.pixels.ids[order], pool.pixels.ids)]


def _usual_gap(samples: Samples, grid: Grid, seed: int) -> int:
    """Wider would test a harder task than the map sets. A small scene cannot spare much."""
    widest = min(WIDEST_GAP, (grid.width * grid.height) ** 0.5 / 50)
    return int(max(min(scene_distance(samples, grid, seed) / 2, widest), NARROWEST_GAP))


def position_classes(samples: Samples, grid: Grid, folds: Folds) -> np.ndarray:
    """The class of the training pixel that lies nearest to each pixel while it is held out."""
    places, classes = Places.of(samples.pixels.ids, grid.width), np.full(len(folds.fold), NEVER)
    for training, held in folds.splits():
        nearest = places.take(held).nearest(places.take(training))[0]
        classes[held] = samples.pixels.classes[training[nearest]]
    return classes


def fitted_folds(
    classifier: Classifier, samples: Samples, folds: Folds, seed: int, job: Job
) -> Iterator[tuple[Classifier, np.ndarray]]:
    """For each fold: a copy of the classifier, fitted without it, and the rows it holds out."""
    for at, (training, held) in enumerate(folds.splits()):
        copy = type(classifier)(**classifier.settings)
        copy.fit(samples.subset(training), seed, job.part(at, folds.count).quiet())
        job.check()
        yield copy, held


def held_out_classes(
    classifier: Classifier, samples: Samples, folds: Folds, seed: int, job: Job
) -> np.ndarray:
    """The class that each pixel gets while it is held out, or NEVER if it never is."""
    classes = np.full(len(folds.fold), NEVER)
    for fitted, held in fitted_folds(classifier, samples, folds, seed, job):
        classes[held] = winning_classes(fitted, samples.legend, samples.pixels.values[held])
    return classes


def winning_classes(fitted: Classifier, legend: Legend, values: np.ndarray) -> np.ndarray:
    """For each row, a class of the group that a map would give it."""
    grouping = Grouping(legend)
    decision = fitted.decide(values.T, with_rules=grouping.needs_rules(fitted))
    return grouping.members(grouping.decided(decision, fitted, False).classes)


class HeldOut(NamedTuple):
    """How the pixels of a class or a group fare while they are held out."""

    accuracy: float  # the share that is mapped rightly: the producer's accuracy
    mistaken_for: LandClass | None  # what most of the others become
    mistaken_share: float
    flattered: bool  # whether it has one place only, so that it was tested next to its training


def held_out_by_class(
    classifier: Classifier, samples: Samples, grid: Grid, seed: int, job: Job
) -> tuple[dict[int, HeldOut], dict[int, HeldOut]]:
    """For the classes and for the groups, by code. Those that cannot be tested are left out."""
    study = Study.of(samples, grid, None, seed, job)
    legend, scorer = samples.legend, study.scorer
    grouping, groups = Grouping(legend), legend.grouped
    rivals = [*groups.classes, groups.unclassified]
    tested = scorer.weights > 0
    mapped = grouping.of(held_out_classes(classifier, study.samples, study.folds, seed, job))
    counts = np.zeros((legend.size, len(rivals)))
    np.add.at(counts, (scorer.truth[tested], mapped[tested]), scorer.weights[tested])
    flattered = np.isin(np.arange(legend.size), study.folds.flattered)

    def figures(row: np.ndarray, own: int, is_flattered: bool) -> HeldOut:
        shares = row / row.sum()
        errors = np.where(np.arange(len(row)) == own, 0, shares)
        rival = rivals[errors.argmax()] if errors.any() else None
        return HeldOut(float(shares[own]), rival, float(errors.max()), bool(is_flattered))

    by_class = zip(legend.codes, counts, legend.owners, flattered)
    pixels = counts.sum(axis=1)
    mostly = 2 * grouping.combined(pixels * flattered) > grouping.combined(pixels)
    by_group = zip(groups.codes, grouping.combined(counts), range(groups.size), mostly)
    return (
        {code: figures(row, own, lone) for code, row, own, lone in by_class if row.any()},
        {code: figures(row, own, lone) for code, row, own, lone in by_group if row.any()},
    )

"""Accuracy and paired tests of labels given to held-out pixels, by the usual estimators."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..accuracy.accuracy import Accuracy, estimate_accuracy
from ..accuracy.estimator import Estimator, Figure
from ..accuracy.significance import LEVEL, holm, paired_difference
from ..accuracy.units import Design, Units
from ..job import Job
from ..language import tr
from ..legend import Legend
from ..training.samples import Samples
from .folds import NEVER, Folds


class Difference(NamedTuple):
    better: int  # positions among the results that were compared
    worse: int
    figure: Figure
    plain_p: float
    p_value: float  # with Holm's correction

    @property
    def significant(self) -> bool:
        return self.p_value < LEVEL


class Judge(NamedTuple):
    """Labelled pixels, in clusters. A result has a class for each, whether it is tested or not."""

    legend: Legend
    truth: np.ndarray
    unit: np.ndarray
    weights: np.ndarray  # how many pixels each stands for; 0 if it is not tested

    @classmethod
    def of(cls, samples: Samples, folds: Folds) -> Judge:
        weights = class_weights(samples) * (folds.fold != NEVER)
        return cls(samples.legend, samples.pixels.classes, folds.unit, weights)

    @property
    def unit_count(self) -> int:
        return len(np.unique(self.unit[self.weights > 0]))

    def evened(self) -> Judge:
        """For choosing. A unit's pixels are alike, so it counts by the root of their number."""
        return self._replace(weights=self.weights / np.sqrt(np.bincount(self.unit)[self.unit]))

    def only(self, kept: np.ndarray) -> Judge:
        return self._replace(weights=self.weights * kept)

    def share_right(self, result: np.ndarray) -> float:
        return float(np.average(result == self.truth, weights=self.weights))

    def accuracy(self, result: np.ndarray, job: Job) -> Accuracy:
        rejects = bool((result == self.legend.size).any())
        classes = [*self.legend.classes, *[self.legend.unclassified] * rejects]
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
        rows = np.flatnonzero(self.weights)
        mapped = np.array(results, np.intp)[:, rows]
        units = Units(mapped, self.truth[rows], self.weights[rows], self.unit[rows], clustered=True)
        return Estimator(
            units, Design(tr("plain counts"), np.zeros(len(rows), np.intp), np.ones(1))
        )


def class_weights(samples: Samples) -> np.ndarray:
    """For each kept pixel: 1, unless thinning has spared its class and so must be undone."""
    classes = samples.pixels.classes
    shares = samples.counts / samples.counts.sum()
    return (shares * len(classes) / np.bincount(classes))[classes]

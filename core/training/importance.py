"""Which bands tell the classes apart: each by itself, and as a growing set."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .separability import Separability

MOST_BANDS = 12  # that are added to the set
MOST_PAIRS = 300  # of many classes, the hardest pairs decide


class Importance(NamedTuple):
    """Separability is the Jeffries-Matusita distance, averaged over the pairs of classes."""

    alone: np.ndarray  # the separability that each band gives
    order: list[int]  # each band adds most to those before it
    together: list[float]  # the separability up to each band of that order


def band_importance(
    means: np.ndarray, covariances: np.ndarray, pairs: Sequence[Separability]
) -> Importance:
    """Forward selection. A band adds the distance of what the chosen ones leave unexplained."""
    first, second = np.array([pair[:2] for pair in pairs[:MOST_PAIRS]]).T
    own = [_Residuals(covariances, each, each) for each in (first, second)]
    mixed, gaps = _Residuals(covariances, first, second), means[first] - means[second]
    reached, scores = np.zeros((len(first), 1)), []
    order: list[int] = []
    for _ in range(min(MOST_BANDS, means.shape[1])):
        shapes = np.log(mixed.variances / np.sqrt(own[0].variances * own[1].variances))
        distances = reached + gaps**2 / mixed.variances / 8 + shapes / 2
        scores.append(-2 * np.expm1(-distances.clip(0, 700)).mean(axis=0))
        closeness = np.logaddexp.reduce(-distances, axis=0)  # still ranks where all scores are 2
        closeness[order] = np.inf
        order.append(band := int(closeness.argmin()))
        reached = distances[:, [band]]
        gaps = gaps - gaps[:, [band]] * mixed.explain(band)
        for each in own:
            each.explain(band)
    return Importance(scores[0], order, [float(s[band]) for s, band in zip(scores, order)])


class _Residuals:
    """What remains of the mean of two covariances, for each pair, as bands are regressed out."""

    def __init__(self, covariances: np.ndarray, first: np.ndarray, second: np.ndarray) -> None:
        self._covariances, self._first, self._second = covariances, first, second
        diagonals = covariances.diagonal(axis1=1, axis2=2)
        self.variances = (diagonals[first] + diagonals[second]) / 2
        self._factors: list[np.ndarray] = []  # the columns of a Cholesky factor

    def explain(self, band: int) -> np.ndarray:
        """Regress `band` out, and give every band's slope on it."""
        rows = self._covariances[:, band]
        column = (rows[self._first] + rows[self._second]) / 2
        column -= sum(factor * factor[:, [band]] for factor in self._factors)
        variance = self.variances[:, [band]]
        self._factors.append(column / np.sqrt(variance))
        self.variances = np.maximum(self.variances - self._factors[-1] ** 2, 1e-30)
        return column / variance

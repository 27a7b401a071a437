"""Figures that follow from an error matrix of proportions: rows the map, columns the reference."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .estimator import NAN, Estimator, Figure


class Kappa(NamedTuple):
    value: float
    variance: float
    z: float


class Disagreement(NamedTuple):
    """Pontius and Santacruz (2014), for each class. The overall figures are half the sums."""

    quantity: np.ndarray
    exchange: np.ndarray
    shift: np.ndarray


def error_matrix(
    mapped: np.ndarray, truth: np.ndarray, weights: np.ndarray, size: int
) -> np.ndarray:
    return np.bincount(mapped * size + truth, weights, size * size).reshape(size, size)


def chance_agreement(shares: np.ndarray) -> float:
    """Q2,rnd: the accuracy of a random map with the same class totals."""
    return float(shares.sum(axis=1) @ shares.sum(axis=0))


def class_agreement(shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Q2 and Q2,rnd of each class against the rest (Batista, Vikić-Topić and Lučić 2016)."""
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    return 1 - rows - columns + 2 * shares.diagonal(), rows * columns + (1 - rows) * (1 - columns)


def kappa(shares: np.ndarray, estimator: Estimator, which: int = 0) -> Kappa:
    """The variance is by the delta method under the design.

    For a simple random sample that is the textbook formula, which divides by n and not n - 1.
    """
    observed, chance = float(shares.trace()), chance_agreement(shares)
    if chance > 1 - 1e-12:
        return Kappa(NAN, NAN, NAN)
    value = (observed - chance) / (1 - chance)
    mapped, truth = estimator.units.mapped[which], estimator.units.reference
    on_chance = shares.sum(axis=0)[mapped] + shares.sum(axis=1)[truth]
    slopes = ((mapped == truth) - (1 - value) * on_chance) / (1 - chance)
    variance = estimator.mean(slopes)[1] ** 2
    if len(estimator.points) == 1 and not estimator.units.clustered:
        variance *= 1 - 1 / float(estimator.points[0])
    return Kappa(value, variance, value / variance**0.5 if variance > 1e-24 else NAN)


def gain(shares: np.ndarray, estimator: Estimator, which: int = 0) -> Figure:
    """Delta Q2, with its interval."""
    mapped, truth = estimator.units.mapped[which], estimator.units.reference
    slopes = (mapped == truth) - shares.sum(axis=0)[mapped] - shares.sum(axis=1)[truth]
    return estimator.linearised(float(shares.trace()) - chance_agreement(shares), slopes, (-1, 1))


def class_gain(shares: np.ndarray, at: int, estimator: Estimator, which: int = 0) -> Figure:
    """Against the rest, delta Q2 is twice the covariance of the map and the reference."""
    row, column = shares[at].sum(), shares[:, at].sum()
    mapped, truth = estimator.units.mapped[which] == at, estimator.units.reference == at
    slopes = 2 * (mapped - row) * (truth - column)
    return estimator.linearised(2 * float(shares[at, at] - row * column), slopes, (-0.5, 0.5))


def disagreement(shares: np.ndarray) -> Disagreement:
    rows, columns, agreed = shares.sum(axis=1), shares.sum(axis=0), shares.diagonal()
    quantity = abs(rows - columns)
    exchange = 2 * (np.minimum(shares, shares.T).sum(axis=1) - agreed)
    return Disagreement(
        quantity, exchange, np.maximum(rows + columns - 2 * agreed - quantity - exchange, 0)
    )


def matthews(shares: np.ndarray) -> tuple[float, np.ndarray]:
    """Matthews' correlation coefficient for all classes together, and for each against the rest."""
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    covariances = shares.diagonal() - rows * columns
    row_variances, column_variances = rows * (1 - rows), columns * (1 - columns)
    overall = _correlation(covariances.sum(), row_variances.sum() * column_variances.sum())
    return float(overall), _correlation(covariances, row_variances * column_variances)


def _correlation(covariance: np.ndarray, variances: np.ndarray) -> np.ndarray:
    return covariance / np.sqrt(np.where(variances > 1e-15, variances, np.nan))

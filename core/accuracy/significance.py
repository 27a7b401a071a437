"""Tests of whether two maps differ."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..distributions import student_limit, student_tails
from .estimator import NAN, Estimator, Figure

LEVEL = 0.05


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the units that just one of two maps gets right."""
    n = only_first + only_second
    whole = math.lgamma(n + 1) - n * math.log(2)
    terms = (
        math.lgamma(k + 1) + math.lgamma(n - k + 1) for k in range(min(only_first, only_second) + 1)
    )
    return min(1.0, 2 * sum(math.exp(whole - term) for term in terms))


def paired_difference(gains: np.ndarray, estimator: Estimator) -> tuple[Figure, float]:
    """The interval and the test allow for one unseen point either way, so they never collapse."""
    value, se = estimator.mean(gains)
    if math.isnan(se):
        return Figure(value), NAN
    spread = math.sqrt(se**2 + 2 * estimator.unseen_point)
    half = student_limit(estimator.freedom, estimator.design.level) * spread
    figure = Figure(value, se, max(value - half, -1), min(value + half, 1))
    return figure, student_tails(value / spread, estimator.freedom)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, which keeps the chance of any false finding at the stated level."""
    values = np.array(p_values, float)
    order = np.argsort(values)[: int((~np.isnan(values)).sum())]
    values[order] = np.minimum(
        np.maximum.accumulate(values[order] * np.arange(len(order), 0, -1)), 1
    )
    return values.tolist()

"""Tests of whether two maps differ."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the units that just one of two maps gets right."""
    n = only_first + only_second
    whole = math.lgamma(n + 1) - n * math.log(2)
    terms = (
        math.lgamma(k + 1) + math.lgamma(n - k + 1) for k in range(min(only_first, only_second) + 1)
    )
    return min(1.0, 2 * sum(math.exp(whole - term) for term in terms))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, which keeps the chance of any false finding at the stated level."""
    values = np.array(p_values, float)
    order = np.argsort(values)[: int((~np.isnan(values)).sum())]
    values[order] = np.minimum(
        np.maximum.accumulate(values[order] * np.arange(len(order), 0, -1)), 1
    )
    return values.tolist()

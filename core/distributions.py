"""The few distribution functions that must work without SciPy."""

from __future__ import annotations

import math
from collections.abc import Callable


def chi_square_limit(tail: float, freedom: int) -> float:
    """The value that a chi-square variable exceeds with probability `tail`."""
    return _solve(lambda x: _chi_square_tail(x, freedom) < tail, 0, 4 * freedom + 2000)


def _chi_square_tail(x: float, freedom: int) -> float:
    """For whole degrees of freedom the tail is a finite sum (Abramowitz and Stegun 26.4.4-5)."""
    half, odd = x / 2, freedom % 2
    powers = (term + odd / 2 for term in range(freedom // 2))
    series = sum(math.exp(p * math.log(half) - half - math.lgamma(p + 1)) for p in powers)
    return series + odd * math.erfc(math.sqrt(half))


def _solve(is_past: Callable[[float], bool], low: float, high: float) -> float:
    """The point between `low` and `high` at which `is_past` becomes true."""
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (low, middle) if is_past(middle) else (middle, high)
    return (low + high) / 2

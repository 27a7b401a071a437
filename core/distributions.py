"""The few distribution functions that must work without SciPy."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist

Z95 = 1.96  # as the accuracy literature rounds it
USUAL_LEVEL = 0.95


def normal_limit(level: float) -> float:
    """The value that |z| stays under with probability `level`."""
    return Z95 if level == USUAL_LEVEL else NormalDist().inv_cdf((1 + level) / 2)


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


@lru_cache(maxsize=1024)
def student_limit(freedom: int, level: float = USUAL_LEVEL) -> float:
    """The value that |t| stays under with probability `level`."""
    if freedom > 200:
        z = normal_limit(level)
        return z + (z**3 + z) / (4 * freedom)
    return _solve(lambda t: student_tails(t, freedom) < 1 - level, 0, 1000)


def student_tails(t: float, freedom: int) -> float:
    """The probability of a larger |t| (Abramowitz and Stegun 26.7.3-4; normal from 2,000 up)."""
    if freedom > 2000:
        return math.erfc(abs(t) / math.sqrt(2))
    angle, odd = math.atan(abs(t) / math.sqrt(freedom)), freedom % 2
    series, term = 0.0, math.cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    within = math.sin(angle) * series
    return max(0.0, 1 - (2 / math.pi * (angle + within) if odd else within))

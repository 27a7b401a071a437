"""The few distribution functions that must work without SciPy."""

from __future__ import annotations

import math
from collections.abc import Callable

Z95 = 1.96  # as the accuracy literature rounds it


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


def student_limit(freedom: int) -> float:
    """The value that |t| exceeds with probability 0.05."""
    if freedom > 200:
        return Z95 + (Z95**3 + Z95) / (4 * freedom)
    return _solve(lambda t: student_tails(t, freedom) < 0.05, 0, 20)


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

"""What fitting and scoring cost, counted from sizes and never from the clock.

A unit of work is meant to take about a second on two ordinary cores. Changing a cost changes which
candidates fit the budget of automatic classification, and so may change what a seed chooses.
"""

from __future__ import annotations

from typing import NamedTuple

CALL = 4e-3  # any fit: checks, statistics and preparing to score
MULTIPLY = 6e-11  # one multiplication in a matrix product
ELEMENT = 2e-9  # one value in one NumPy pass
DECOMPOSE = 2e-9  # a covariance, times its side cubed
READ = 2e-9  # one band of one pixel, from a file


class ProblemSize(NamedTuple):
    pixels: int  # trained on
    features: int
    classes: int


class Cost(NamedTuple):
    fitting: float
    scoring: float  # for one pixel


def product_cost(rows: float, features: int) -> float:
    """Of multiplying one pixel by a matrix."""
    return rows * (features * MULTIPLY + ELEMENT)


def covariance_cost(count: int, features: int) -> float:
    return count * (CALL / 2 + features**3 * DECOMPOSE)

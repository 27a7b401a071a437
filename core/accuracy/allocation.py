"""How many points a sample needs, and how to share them among strata."""

from __future__ import annotations

import math

import numpy as np

MINIMUM, PROPORTIONAL, EQUAL, NEYMAN = ALLOCATIONS = ("minimum", "proportional", "equal", "neyman")
LEAST = 2  # points that a stratum needs to give a variance


def sample_size(weights: np.ndarray, accuracies: np.ndarray, target_se: float) -> int:
    """Olofsson et al. (2014), equation 13, from the expected user's accuracy of each stratum."""
    return math.ceil((weights @ _spread(accuracies) / target_se) ** 2 - 1e-9)


def expected_se(weights: np.ndarray, accuracies: np.ndarray, points: np.ndarray) -> float:
    return math.sqrt((weights * _spread(accuracies)) ** 2 @ (1 / points))


def allocate(
    total: int,
    rule: str,
    weights: np.ndarray,
    accuracies: np.ndarray,
    minimum: int,
    pixels: np.ndarray,
) -> np.ndarray:
    """Whole numbers that add up to `total`, unless there are fewer pixels than that."""
    shares = {EQUAL: np.ones(len(weights)), NEYMAN: weights * _spread(accuracies)}.get(
        rule, weights
    )
    shares = np.maximum(shares / shares.max(), 1e-12)
    floor = min(max(minimum if rule == MINIMUM else 0, LEAST), total // len(weights))
    total, low, high = min(total, int(pixels.sum())), 0.0, 1e12 * total
    for _ in range(120):  # find the factor at which the bounded shares add up
        factor = (low + high) / 2
        exact = np.minimum(np.maximum(factor * shares, floor), pixels)
        low, high = (factor, high) if exact.sum() < total else (low, factor)
    points = np.floor(exact + 1e-9).astype(np.int64)
    points[np.argsort(points - exact, kind="stable")[: total - points.sum()]] += 1
    return points


def _spread(accuracies: np.ndarray) -> np.ndarray:
    return np.sqrt(accuracies * (1 - accuracies))

"""How many points a sample needs, how its strata share them, and what precision to expect."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..distributions import Z95
from .score import stratified_score

WITH_MINIMUM, PROPORTIONAL, EQUAL, NEYMAN = ALLOCATIONS = (
    "minimum",
    "proportional",
    "equal",
    "neyman",
)
LEAST = 2  # points that a stratum needs to give a variance


def sample_size(weights: np.ndarray, accuracies: np.ndarray, target_se: float) -> int:
    """Olofsson et al. (2014), equation 13, from the expected user's accuracy of each stratum."""
    return math.ceil((weights @ _spread(accuracies) / target_se) ** 2 - 1e-9)


def expected_se(weights: np.ndarray, accuracies: np.ndarray, points: np.ndarray) -> float:
    return math.sqrt((weights * _spread(accuracies)) ** 2 @ (1 / points))


def allocate(total: int, shares: np.ndarray, floors: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """Whole numbers that add up to `total`, unless there are fewer pixels than that."""
    shares = np.maximum(shares / shares.max(), 1e-12)
    total, low, high = min(total, int(pixels.sum())), 0.0, 1e12 * total
    for _ in range(120):  # find the factor at which the bounded shares add up
        factor = (low + high) / 2
        exact = np.minimum(np.maximum(factor * shares, floors), pixels)
        low, high = (factor, high) if exact.sum() < total else (low, factor)
    points = np.floor(exact + 1e-9).astype(np.int64)
    points[np.argsort(points - exact, kind="stable")[: total - points.sum()]] += 1
    return points


def _spread(accuracies: np.ndarray) -> np.ndarray:
    return np.sqrt(accuracies * (1 - accuracies))


MAX_POINTS = 1_000_000
MISSED_NEARBY = 0.5  # the share of a class's omissions that is guessed to lie in its buffer
GUESS_POINTS = 20  # a guess counts as much as this many labels


class Prospects(NamedTuple):
    """What is known or guessed of each stratum."""

    weights: np.ndarray  # shares of the area
    pixels: np.ndarray
    accuracies: np.ndarray
    groups: list[np.ndarray]  # its class and any zone, each of which gets the minimum
    drawn: np.ndarray  # points that it has already
    covers: np.ndarray | None = None  # how much of it really is the class whose area is wanted

    def margin(self, points: np.ndarray) -> float:
        """Half the 95% interval of the wanted area, as a share of it, if the guesses come true."""
        if self.covers is None:
            return math.nan
        counts = (np.array([self.covers, 1 - self.covers, 0 * points]) * points)[:, None]
        low, high = stratified_score(counts, counts > 0, self.weights)[:, 0]
        return float((high - low) / 2 / (self.weights @ self.covers))

    def floors(self, minimum: int) -> np.ndarray:
        shares = [self.weights / np.bincount(each, self.weights)[each] for each in self.groups]
        least = np.maximum(np.ceil(minimum * np.max(shares, axis=0) - 1e-9), LEAST)
        return np.minimum(np.maximum(least, self.drawn), self.pixels)

    def shares(self, rule: str, by_spread: bool, total: int = MAX_POINTS) -> np.ndarray:
        """What the points are in proportion to. `by_spread` makes the default rule Neyman's."""
        if rule == EQUAL:
            return np.ones(len(self.weights))
        if rule == PROPORTIONAL or (rule == WITH_MINIMUM and not by_spread):
            return self.weights
        if self.covers is None:
            return self.weights * _spread(self.accuracies)
        shares = self.weights
        for _ in range(10):  # the interval also allows for what a stratum's points may all miss
            unseen = Z95**2 / 2 / np.maximum(total * shares / shares.sum(), LEAST)
            shares = self.weights * np.sqrt(self.covers * (1 - self.covers) + unseen)
        return shares


def share_out(total: int, shares: np.ndarray, minimum: int, prospects: Prospects) -> np.ndarray:
    """The minimum is lowered as far as the total demands."""
    too_high = _first(lambda each: prospects.floors(each).sum() > total, 0, minimum + 1)
    floors = prospects.floors(max(too_high - 1, 0))
    return allocate(total, shares, floors, prospects.pixels)


def size_for_error(target_se: float, shares: np.ndarray, minimum: int, prospects: Prospects) -> int:
    """Any minimum comes on top, so that the large classes keep their precision."""
    total = sample_size(prospects.weights, prospects.accuracies, target_se)
    floors = prospects.floors(minimum)
    if minimum or prospects.drawn.any():
        wanted = np.maximum(total * (shares / shares.sum()), floors)
        return math.ceil(np.minimum(wanted, prospects.pixels).sum() - 1e-9)
    return max(total, int(floors.sum()))


def size_for_margin(margin: float, rule: str, minimum: int, prospects: Prospects) -> int:
    floors, pixels = prospects.floors(minimum), prospects.pixels
    return _first(
        lambda total: (
            prospects.margin(allocate(total, prospects.shares(rule, True, total), floors, pixels))
            <= margin
        ),
        int(floors.sum()),
        min(int(pixels.sum()), MAX_POINTS),
    )


def _first(holds: Callable[[int], bool], low: int, high: int) -> int:
    """The least number from `low` for which something holds, or else `high`."""
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return low


def accuracies_by_odds(
    accuracies: np.ndarray, odds: np.ndarray, weights: np.ndarray, classes: np.ndarray
) -> np.ndarray:
    """Spread each class's errors over its strata, whose odds of an error are in these ratios."""
    scales, errors = np.ones(len(odds)), np.bincount(classes, weights * (1 - accuracies))[classes]
    for _ in range(200):
        scales *= errors / np.bincount(classes, weights - weights / (1 + scales * odds))[classes]
    return 1 / (1 + scales * odds)


def guess_covers(
    own: np.ndarray, near: np.ndarray, weights: np.ndarray, accuracies: np.ndarray
) -> np.ndarray:
    """The map is taken to miss as much of a class as it adds, wherever it makes other errors."""
    errors, covers = 1 - accuracies, accuracies * own
    missed, far = weights @ (errors * own), ~own & ~near
    nearby = MISSED_NEARBY * near.any()
    for where, share in ((near, nearby), (far, 1 - nearby)):
        if where.any():
            rate = missed * share / (weights @ (errors * where))
            covers[where] = errors[where] * min(rate, 1)
    return covers


def informed(guesses: np.ndarray, strata: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """Guessed shares, moved towards the `outcomes` of labelled points in these `strata`."""
    hits, points = (np.bincount(strata, each, len(guesses)) for each in (outcomes, None))
    return (hits + GUESS_POINTS * guesses) / (points + GUESS_POINTS)

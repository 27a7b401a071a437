"""The ratio estimator of Stehman (2014), which serves every design and every figure.

Intervals for proportions are score intervals, which stay between 0 and 1 and never collapse. The
usual estimate ± 1.96 SE takes an error that the sample happened to miss for impossible, which makes
it far too narrow for rare classes.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..distributions import Z95, student_limit
from .units import Design, SampleUnits

NAN = math.nan


class Figure(NamedTuple):
    """An estimate, its standard error and its 95% interval. What cannot be estimated is NaN."""

    value: float = NAN
    se: float = NAN
    low: float = NAN
    high: float = NAN

    def times(self, factor: float) -> Figure:
        return Figure(*(float(part * factor) for part in self))


# From the mapped and the reference classes: which units count for a proportion, and of which.
Proportion = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


def _or_one(divisors: np.ndarray) -> np.ndarray:
    return np.where(divisors > 0, divisors, 1)


class Estimator:
    def __init__(self, units: SampleUnits, design: Design) -> None:
        self.units, self.design = units, design
        self._strata = design.strata
        groups = units.unit if units.groups is None else units.groups
        _, self._cluster = np.unique(groups, return_inverse=True)
        self._counts = units.pixels * design.weights
        self._totals = self._by_stratum(1) + design.off_map
        # The area that each row stands for.
        self.weights = (design.sizes / _or_one(self._totals))[self._strata] * self._counts
        # Independent points, and the number of equal ones that they are worth. Pixels, for areas.
        self.points = self._effective = self._totals
        if not units.clustered:
            size = len(design.sizes)
            keys, rows = np.unique(self._cluster * size + self._strata, return_inverse=True)
            squares = np.bincount(keys % size, np.bincount(rows, self._counts) ** 2, size)
            self.points = np.bincount(keys % size, minlength=size) + design.off_map
            self._effective = self._totals**2 / _or_one(squares + design.off_map)
        self.unsampled = (self.points == 0) & (design.sizes > 0)
        census = np.False_ if design.populations is None else design.populations == 1
        self.single = (self.points == 1) & ~census & (not units.clustered)

    @property
    def clusters(self) -> int:
        """How many independent points, plots, polygons or patches there are."""
        return int(self._cluster.max()) + 1

    @property
    def independent(self) -> bool:
        """Whether the rows are, but for the few points that share a pixel by chance."""
        return not self.units.clustered and self.clusters >= 0.95 * len(self._cluster)

    @property
    def freedom(self) -> int:
        if self.units.clustered:
            return self.clusters - 1
        return int(np.maximum(self.points - 1, 0).sum())

    def ratio(self, y: np.ndarray, x: np.ndarray | float = 1.0) -> tuple[float, float]:
        """The estimate of sum(y) / sum(x) over the map, and its variance."""
        total = float((self.weights * x).sum())
        if not total:
            return NAN, NAN
        value = float((self.weights * y).sum()) / total
        return value, self.variance(y - value * x) / total**2

    def mean(self, y: np.ndarray) -> tuple[float, float]:
        """The mean of any values over the map, and its standard error if the sample gives one."""
        value, variance = self.ratio(y)
        return value, NAN if self.single.any() else variance**0.5

    def variance(self, residuals: np.ndarray) -> float:
        """The variance of the estimated total. Strata with one point add nothing: see `single`."""
        design, points, counts = self.design, np.maximum(self.points, 1), _or_one(self._totals)
        means = self._by_stratum(residuals) / counts
        deviations = residuals - means[self._strata]
        if self.units.clustered:
            totals = np.bincount(self._cluster, self.weights * deviations)
            return float(totals @ totals) * len(totals) / self.freedom if self.freedom else NAN
        factors = points / np.maximum(points - 1, 1)
        if design.post_stratified:  # Cochran (1977), 5A.42
            shares, n = design.sizes / design.sizes.sum(), self._totals.sum()
            factors *= counts * (shares / n + (1 - shares) / n**2) / _or_one(shares) ** 2
        if design.populations is not None:
            factors *= np.maximum(1 - points / _or_one(design.populations), 0)
        totals = np.bincount(
            self._cluster, self.weights * deviations * factors[self._strata] ** 0.5
        )
        off_map = design.off_map * (design.sizes / counts * means) ** 2
        return float(totals @ totals + factors @ off_map)

    def proportions(
        self, wanted: Sequence[Proportion], class_count: int, truths: int, which: int = 0
    ) -> list[Figure]:
        """Proportions for map `which`. The first `truths` classes can occur in the reference."""
        indicators = [each(self.units.mapped[which], self.units.reference) for each in wanted]
        if self.units.clustered:
            return [self._clustered(*pair) for pair in indicators]
        counts = np.stack([self._outcomes(*pair) for pair in indicators], axis=1)
        possible = np.stack(
            [self._possible(each, class_count, truths, which) for each in wanted], 1
        )
        # The area of each stratum that its points speak for.
        sizes = self.design.sizes * (1 - self.design.unseen) * ((self.points > 0) & ~self.single)
        limits = np.full((2, len(wanted)), NAN)
        if (sound := sizes > 0).any():
            limits = stratified_score(counts[..., sound], possible[..., sound], sizes[sound])
        return [
            self._figure(*indicators[at], limits[:, at], counts[:, at], possible[:, at], sizes)
            for at in range(len(wanted))
        ]

    def _by_stratum(self, values: np.ndarray | int) -> np.ndarray:
        return np.bincount(self._strata, self._counts * values, len(self.design.sizes))

    def _outcomes(self, y: np.ndarray, x: np.ndarray) -> np.ndarray:
        """Counts that add up to each stratum's effective number of points."""
        hits, misses, others = map(self._by_stratum, (y, x & ~y, ~x))
        counts = np.array([hits, misses, others + self.design.off_map])
        return counts * (self._effective / _or_one(self._totals))

    def _possible(self, proportion: Proportion, size: int, truths: int, which: int) -> np.ndarray:
        """The outcomes that each stratum could hold, whether or not the sample met them."""
        truth = np.append(np.arange(truths), size)  # the ground may hold a class that nobody listed
        y, x = np.broadcast_arrays(*proportion(np.arange(size)[:, None], truth))
        by_class = np.array([y.any(axis=1), (x & ~y).any(axis=1), (~x).any(axis=1)])
        anywhere = by_class.any(axis=1, keepdims=True)
        if which or self.design.classes is None:
            return anywhere.repeat(len(self.design.sizes), axis=1)
        return np.hstack([by_class, anywhere])[:, self.design.classes]

    def _figure(
        self,
        y: np.ndarray,
        x: np.ndarray,
        limits: np.ndarray,
        counts: np.ndarray,
        possible: np.ndarray,
        sound: np.ndarray,
    ) -> Figure:
        """Ground that is not `sound`, being unseen or too thinly sampled to give a variance,
        widens the interval by the most that it could do."""
        sizes = self.design.sizes
        # Unsampled areas that are certain to be misses, such as unclassified pixels, still count.
        certain = sizes[self.unsampled & ~possible[HIT] & ~possible[OTHER]].sum()
        value, variance = self.ratio(y, x)
        if math.isnan(value):
            return Figure()
        seen = float(self.weights @ x)
        se = NAN if (self.single & possible[:OTHER].any(axis=0)).any() else variance**0.5
        figure = Figure(value, se).times(seen / (seen + certain))
        known = float((counts[HIT] + counts[MISS]) @ (sound / _or_one(self._effective)))
        if not known:
            return figure
        could_hit, could_miss = possible[:OTHER] @ (sizes - sound)
        low = limits[0] * known / (known + could_miss)
        high = (limits[1] * known + could_hit) / (known + could_hit + certain)
        return figure._replace(
            low=min(float(low), figure.value), high=max(float(high), figure.value)
        )

    def _clustered(self, y: np.ndarray, x: np.ndarray) -> Figure:
        """Wilson's interval for the number of independent pixels that the clusters are worth."""
        value, variance = self.ratio(y, x)
        hits, totals = (np.bincount(self._cluster, self.weights * each) for each in (y, x))
        involved = int((totals > 0).sum())
        if involved < 2:
            return Figure(value)
        # With few errors the variance says little about how they cluster, so assume the worst.
        evidence = min((hits > 0).sum(), (hits < totals).sum())
        size = min(totals.sum() ** 2 / (totals @ totals) * (1 + evidence), self.units.pixels @ x)
        if not evidence:
            return Figure(value, 0.0, *wilson(value, float(size), Z95))
        size = min(size, value * (1 - value) / variance) if variance > 0 else size
        return Figure(
            value, variance**0.5, *wilson(value, float(size), student_limit(involved - 1))
        )


HIT, MISS, OTHER = range(3)  # a unit counts for a proportion, against it, or not at all
HIDING_PLACES = 12  # unseen units go to the strata whose points weigh most; more add nothing


def wilson(share: float, size: float, limit: float = Z95) -> tuple[float, float]:
    """Wilson's (1927) score interval for a share of `size` independent units."""
    spread = limit**2 / size
    centre = (share + spread / 2) / (1 + spread)
    half = (spread * (share * (1 - share) + spread / 4)) ** 0.5 / (1 + spread)
    return max(0.0, min(centre - half, share)), min(1.0, max(centre + half, share))


def stratified_score(counts: np.ndarray, possible: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Lower and upper limits of hits / (hits + misses), for several proportions at once.

    `counts` and `possible` have the shape (3 outcomes, proportions, strata), and `sizes` weights
    the strata. The interval holds every value that Pearson's chi-square test accepts when the
    strata's shares are fitted to that value. For one stratum it is Wilson's interval.
    """
    counts, possible, weights = _telling_strata(
        counts, possible | (counts > 0), sizes / sizes.sum()
    )
    # An upper limit is the lower limit of the opposite proportion.
    both = [np.concatenate([each, each[[MISS, HIT, OTHER]]], axis=1) for each in (counts, possible)]
    lower, mirrored = np.split(_lower_limits(both[0] * 1.0, both[1], np.tile(weights, (2, 1))), 2)
    return np.array([lower, 1 - mirrored])


def _telling_strata(
    counts: np.ndarray, possible: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each proportion: the strata where it was seen, and those where most could be hidden."""
    hidden = possible[:OTHER] * weights / counts.sum(axis=0)
    places = np.argsort(np.argsort(-hidden, axis=2, kind="stable"), axis=2)
    wanted = counts[:OTHER].any(axis=0) | (places < HIDING_PLACES).any(axis=0)
    kept = np.argsort(~wanted, axis=1, kind="stable")[:, : wanted.sum(axis=1).max()]
    rows = np.arange(len(kept))[:, None]
    return counts[:, rows, kept], possible[:, rows, kept], weights[kept]


def _lower_limits(counts: np.ndarray, possible: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Push the shares against the current limit as far as the test allows, and repeat."""
    limit = _ratio(counts / counts.sum(axis=0), weights)
    for _ in range(12):
        previous, start = limit, np.clip(limit, 1e-6, 1 - 1e-6)
        residuals = np.array([1 - start, -start, 0 * start])[:, :, None] * weights
        low, high = np.full(len(limit), -3.0), np.full(len(limit), 40.0)  # the force's logarithm
        for _ in range(32):
            middle = (low + high) / 2
            too_far = _tilt(counts, possible, residuals * np.exp(middle)[:, None])[1] > Z95**2
            low, high = np.where(too_far, low, middle), np.where(too_far, middle, high)
        limit = _ratio(_tilt(counts, possible, residuals * np.exp(low)[:, None])[0], weights)
        if (abs(limit - previous) < 1e-6).all():
            break
    return limit


def _tilt(
    counts: np.ndarray, possible: np.ndarray, costs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest shares when each outcome has a cost, and their chi-square.

    A share is count / (level + cost), at the level where a stratum's shares add up to 1. An
    outcome that was never seen takes what is left once it is cheap enough.
    """
    seen, total = counts > 0, counts.sum(axis=0)
    costs = np.where(possible, costs - np.where(possible, costs, np.inf).min(axis=0), 0)
    padded = np.where(seen, costs, 1)
    level = np.maximum((counts - padded).max(axis=0), 0)
    for _ in range(5):  # Newton's method on the sum's reciprocal, which is nearly linear
        shares = counts / (level + padded)
        added = shares.sum(axis=0)
        level = np.maximum(level + added * (added - 1) / (shares / (level + padded)).sum(axis=0), 0)
    shares = counts / (level + padded)
    unseen = possible & ~seen & (costs == 0)
    shares += unseen * np.maximum(1 - shares.sum(axis=0), 0) / np.maximum(unseen.sum(axis=0), 1)
    return shares, (level + (counts * costs).sum(axis=0) / total - total).sum(axis=1)


def _ratio(shares: np.ndarray, weights: np.ndarray) -> np.ndarray:
    hits, misses = (shares[:OTHER] * weights).sum(axis=2)
    return hits / np.maximum(hits + misses, 1e-300)

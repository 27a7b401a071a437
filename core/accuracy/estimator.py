"""The ratio estimator of Stehman (2014), which serves every design and every figure.

Intervals for proportions are score intervals, which stay between 0 and 1 and never collapse. The
usual estimate ± 1.96 SE takes an error that the sample happened to miss for impossible, which makes
it far too narrow for rare classes.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..distributions import normal_limit, student_limit
from .score import HIT, MISS, OTHER, stratified_score, wilson
from .units import Design, SampleUnits

NAN = math.nan


class Figure(NamedTuple):
    """An estimate, its standard error and its interval. What cannot be estimated is NaN."""

    value: float = NAN
    se: float = NAN
    low: float = NAN
    high: float = NAN

    def times(self, factor: float) -> Figure:
        return Figure(*(float(part * factor) for part in self))


# From the mapped and the reference classes: which units count for a proportion, and of which.
Proportion = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


class Domain(NamedTuple):
    """A part of the map, such as a zone."""

    rows: np.ndarray  # that lie in it
    strata: np.ndarray  # that may have ground in it
    classes: np.ndarray  # whether the map has each class in it
    area: float = math.inf
    closed: bool = True  # whether those strata have no ground outside it


class Outcomes(NamedTuple):
    """What a sample holds of some proportions."""

    values: np.ndarray
    variances: np.ndarray
    seen: np.ndarray  # the estimated area that each is a proportion of
    counts: np.ndarray  # of independent points, by outcome, proportion and stratum
    possible: np.ndarray
    domain: Domain


def _or_one(divisors: np.ndarray) -> np.ndarray:
    return np.where(divisors > 0, divisors, 1)


def _sums(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """For each row of `values`, its sum in each group."""
    places = groups + size * np.arange(len(values))[:, None]
    return np.bincount(places.ravel(), values.ravel(), len(values) * size).reshape(
        len(values), size
    )


class Estimator:
    def __init__(self, units: SampleUnits, design: Design) -> None:
        self.units, self.design, self.z = units, design, normal_limit(design.level)
        self._strata, size = design.strata, len(design.sizes)
        groups = units.unit if units.groups is None else units.groups
        _, self._cluster = np.unique(groups, return_inverse=True)
        self._counts = units.pixels * design.weights
        self._totals = np.bincount(self._strata, self._counts, size) + design.off_map
        # The area that each row stands for, and its part of its stratum.
        self.weights = (design.sizes / _or_one(self._totals))[self._strata] * self._counts
        self._parts = self._counts / _or_one(self._totals)[self._strata]
        # Independent points, and the number of equal ones that they are worth. Pixels, for areas.
        self.points = self._effective = self._totals
        if not units.clustered:
            keys, cells = np.unique(self._cluster * size + self._strata, return_inverse=True)
            in_cells = np.bincount(cells, self._counts)
            squares = np.bincount(keys % size, in_cells**2, size)
            self.points = np.bincount(keys % size, minlength=size) + design.off_map
            self._effective = self._totals**2 / _or_one(squares + design.off_map)
            if design.estimated_sizes:
                self._parts = self._counts / in_cells[cells] / self.points[self._strata]
            self._squares = self._parts * np.bincount(cells, self._parts)[cells]
            self._crossing = np.bincount(keys // size) > 1  # clusters that lie in several strata
        self.row_counts = np.bincount(self._strata, minlength=size)
        self.unsampled = (self.points == 0) & (design.sizes > 0)
        census = np.False_ if design.populations is None else design.populations == 1
        self.single = (self.points == 1) & ~census & (not units.clustered)
        # The area of each stratum that its points speak for.
        self._sound = design.sizes * (1 - design.unseen) * ((self.points > 0) & ~self.single)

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

    def linearised(self, value: float, slopes: np.ndarray, bounds: tuple[float, float]) -> Figure:
        """A smooth function of means, from each row's influence on it (the delta method).

        The interval is Wilson's between the `bounds`. It allows for one unseen point that lies
        half their range away, and so never collapses.
        """
        (least, most), se = bounds, self.mean(slopes)[1]
        if math.isnan(value + se) or not self.freedom:
            return Figure(value)
        share = min(max((value - least) / (most - least), 0), 1)
        variance = (se / (most - least)) ** 2 + self.unseen_point / 4
        size = max(share * (1 - share), self.unseen_point**0.5 / 4) / variance
        limits = wilson(share, size, student_limit(self.freedom, self.design.level))
        return Figure(value, se, *(least + (most - least) * limit for limit in limits))

    @cached_property
    def unseen_point(self) -> float:
        """The variance that one more point of the usual weight would add to a share."""
        shares, pixels = self.weights / self.weights.sum(), self.units.pixels
        variance = float(shares**2 @ (1 / pixels)) / float(pixels.sum())
        # Among points, the unseen one is a whole plot.
        return variance * (1 if self.units.clustered else (len(pixels) / self.clusters) ** 2)

    def variance(self, residuals: np.ndarray) -> float:
        """The variance of the estimated total. Strata with one point add nothing: see `single`."""
        if not self.units.clustered:
            return float(self._variances(residuals[None], np.arange(len(residuals)))[0])
        means = np.bincount(self._strata, self._parts * residuals)
        totals = np.bincount(self._cluster, self.weights * (residuals - means[self._strata]))
        return float(totals @ totals) * len(totals) / self.freedom if self.freedom else NAN

    def _variances(self, residuals: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Of several totals, whose residuals are 0 beyond `rows`. Those are from `_with_mates`."""
        strata, size = self._strata[rows], len(self.design.sizes)
        weighted = residuals * self.weights[rows]
        totals = _sums(strata, weighted, size)
        deviations = weighted - totals[:, strata] * self._parts[rows]
        clusters = self._sum_clusters(deviations * self._factors[strata] ** 0.5, rows)
        beyond = self._all_squares - np.bincount(strata, self._squares[rows], size)
        return (clusters**2).sum(axis=1) + totals**2 @ (self._factors * np.maximum(beyond, 0))

    def _total_variances(self, y: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Weights that were scaled to the map's area make each total a ratio to their sum."""
        if not self.design.estimated_sizes:
            return self._variances(y, rows)
        weighted, (variance, deviations) = y * self.weights[rows], self._sum_of_weights
        shares, covariances = weighted.sum(axis=1) / self.weights.sum(), weighted @ deviations[rows]
        return np.maximum(
            self._variances(y, rows) + shares * (shares * variance - 2 * covariances), 0
        )

    @cached_property
    def _sum_of_weights(self) -> tuple[float, np.ndarray]:
        """Its variance, and for each row its cluster's share in any covariance with it."""
        own = self.weights - np.bincount(self._strata, self.weights)[self._strata] * self._parts
        deviations = np.bincount(self._cluster, own)[self._cluster] * self._factors[self._strata]
        return self.variance(np.ones(len(own))), deviations

    def _sum_clusters(self, values: np.ndarray, rows: np.ndarray) -> np.ndarray:
        if len(self._crossing) == len(self._cluster):
            return values
        present, clusters = np.unique(self._cluster[rows], return_inverse=True)
        return _sums(clusters, values, len(present))

    def _with_mates(self, rows: np.ndarray) -> np.ndarray:
        """These rows, followed by the rest of their clusters and of any that cross strata."""
        if len(self._crossing) == len(self._cluster):
            return rows
        wanted = self._crossing.copy()
        wanted[self._cluster[rows]] = True
        mates = wanted[self._cluster]
        mates[rows] = False
        return np.append(rows, np.flatnonzero(mates))

    @cached_property
    def _all_squares(self) -> np.ndarray:
        """In each stratum, the sum of the squares of its clusters' parts."""
        design = self.design
        whole = _or_one(self.points if design.estimated_sizes else self._totals)
        on_map = np.bincount(self._strata, self._squares, len(design.sizes))
        return on_map + design.off_map / whole**2

    @cached_property
    def _factors(self) -> np.ndarray:
        design, points = self.design, np.maximum(self.points, 1)
        factors = points / np.maximum(points - 1, 1)
        if design.post_stratified:  # Cochran (1977), 5A.42
            shares, n = design.sizes / design.sizes.sum(), self._totals.sum()
            factors *= (
                _or_one(self._totals) * (shares / n + (1 - shares) / n**2) / _or_one(shares) ** 2
            )
        if design.populations is not None:
            factors *= np.maximum(1 - points / _or_one(design.populations), 0)
        return factors

    def proportions(
        self, wanted: Sequence[Proportion], class_count: int, truths: int, which: int = 0
    ) -> list[Figure]:
        """Proportions for map `which`. The first `truths` classes can occur in the reference."""
        if self.units.clustered:
            pair = self.units.mapped[which], self.units.reference
            return [self._clustered(*each(*pair)) for each in wanted]
        rows, strata = np.arange(len(self.weights)), np.arange(len(self.design.sizes))
        whole = Domain(rows, strata, np.ones(class_count, bool))
        return self.figures([self.outcomes(wanted, whole, truths, which)])[0]

    def outcomes(
        self,
        wanted: Sequence[Proportion],
        domain: Domain,
        truths: int,
        which: int = 0,
        of_strata: bool = False,
    ) -> Outcomes:
        """Within a domain or, with `of_strata`, of all the ground of the domain's strata."""
        rows, inside, size = self._with_mates(domain.rows), len(domain.rows), len(self.design.sizes)
        pair = self.units.mapped[which][rows], self.units.reference[rows]
        y, x = (np.array(each) for each in zip(*(each(*pair) for each in wanted)))
        y[:, inside:] = x[:, inside:] = False
        weights, totals = self.weights[rows], self._totals[domain.strata]
        hits, misses = (
            _sums(self._strata[rows], each * self._counts[rows], size)[:, domain.strata]
            for each in (y, x & ~y)
        )
        possible = self._possible(wanted, domain, truths, which)
        if of_strata:
            misses, possible[MISS], possible[OTHER] = totals - hits, True, False
            seen = np.full(len(y), self.design.sizes[domain.strata] @ (totals > 0))
        else:
            seen = x @ weights
        values = y @ weights / _or_one(seen)
        if of_strata:
            variances = self._total_variances(y * 1.0, rows) / _or_one(seen) ** 2
        else:
            variances = self._variances(y - values[:, None] * x, rows) / _or_one(seen) ** 2
        counts = np.array([hits, misses, totals - hits - misses]) / _or_one(totals)
        counts = np.where(counts > 1e-12, counts, 0) * self._effective[domain.strata]
        found = Outcomes(values, variances, seen, counts, possible, domain)
        if not self.design.declared:
            return found
        if of_strata:
            x = x | True
        return found._replace(counts=counts * self._gains(found, y, x, rows)[:, None])

    def _gains(self, found: Outcomes, y: np.ndarray, x: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The counts take a plot as one point. This is how many it proves to be worth: the variance
        that they imply over the one that was measured, as in Korn and Graubard (1998)."""
        weights, strata = self.weights[rows], found.domain.strata
        points = _or_one(found.counts.sum(axis=0))
        residuals = np.array([1 - found.values, -found.values, 0 * found.values])[:, :, None]
        first, second = ((found.counts * residuals**n).sum(axis=0) / points for n in (1, 2))
        implied = (second - first**2) / points @ self.design.sizes[strata] ** 2
        measured = found.variances * found.seen**2
        gains = np.where(measured > 1e-9 * implied, implied / _or_one(measured), 1)
        hits, misses = (self._sum_clusters(each * weights, rows) for each in (y, x & ~y))
        # With few errors the variance says little about how they cluster, so assume the worst.
        evidence = np.minimum((hits > 0).sum(axis=1), (misses > 0).sum(axis=1))
        most = 1.0 + evidence
        if len(self._crossing) < len(self._cluster):  # no plot is worth more than its points
            most = np.minimum(most, len(self._cluster) / self._effective.sum())
        # A variance from few plots, or from a few large ones, is unsteady and too small.
        sizes = hits + misses
        plots = sizes.sum(axis=1) ** 2 / _or_one((sizes**2).sum(axis=1))
        freedom = np.clip(plots - 1, 1, max(min(self.freedom, 200), 1)).round().astype(np.int64)
        limits = np.array([student_limit(each, self.design.level) for each in freedom.tolist()])
        steady = gains * (self.z / limits) ** 2 * freedom / (freedom + 1)
        return np.minimum(np.maximum(steady, np.minimum(gains, 1)), most)

    def _possible(
        self, wanted: Sequence[Proportion], domain: Domain, truths: int, which: int
    ) -> np.ndarray:
        """The outcomes that each stratum could hold, whether or not the sample met them."""
        size = len(domain.classes)
        # The ground may hold a class that nobody listed.
        pair = np.broadcast_arrays(np.arange(size)[:, None], np.append(np.arange(truths), size))
        by_class = np.array(
            [np.any([y, x & ~y, ~x], axis=2) for y, x in (each(*pair) for each in wanted)]
        ).swapaxes(0, 1)
        by_class &= domain.classes
        by_class[OTHER] |= not domain.closed
        anywhere = by_class.any(axis=2, keepdims=True)
        if which or self.design.classes is None:
            return anywhere.repeat(len(domain.strata), axis=2)
        return np.dstack([by_class, anywhere])[:, :, self.design.classes[domain.strata]]

    def figures(self, batch: Sequence[Outcomes]) -> list[list[Figure]]:
        """Intervals are found for many proportions at once, which is far quicker."""
        sound = [self._sound[each.domain.strata] for each in batch]
        ends = np.cumsum([len(each.values) for each in batch])
        shape = 3, int(ends[-1]), max(1, max(int((each > 0).sum()) for each in sound))
        counts, possible, sizes = np.zeros(shape), np.zeros(shape, bool), np.zeros(shape[1:])
        counts[OTHER] = 1  # strata that only fill the arrays
        for each, own, end in zip(batch, sound, ends):
            place = np.s_[..., end - len(each.values) : end, : np.count_nonzero(own)]
            counts[place], possible[place] = each.counts[..., own > 0], each.possible[..., own > 0]
            sizes[place] = own[own > 0]
        limits, met = np.full((2, ends[-1]), NAN), counts[:OTHER].any(axis=(0, 2))
        if met.any():
            limits[:, met] = stratified_score(counts[:, met], possible[:, met], sizes[met], self.z)
        return list(map(self._widened, batch, np.split(limits, ends[:-1], axis=1)))

    def _widened(self, found: Outcomes, limits: np.ndarray) -> list[Figure]:
        """Ground that is not sound, being unseen or too thinly sampled to give a variance, widens
        the interval by the most that it could do."""
        strata, possible = found.domain.strata, found.possible
        sizes, sound = self.design.sizes[strata], self._sound[strata]
        # Unsampled areas that are certain to be misses, such as unclassified pixels, still count.
        certain = (~possible[HIT] & ~possible[OTHER]) @ (sizes * self.unsampled[strata])
        lacks_se = (possible[:OTHER].any(axis=0) & self.single[strata]).any(axis=1)
        scale = np.where(found.seen > 0, found.seen / _or_one(found.seen + certain), NAN)
        values, ses = found.values * scale, np.where(lacks_se, NAN, found.variances**0.5) * scale
        known = found.counts[:OTHER].sum(axis=0) / _or_one(found.counts.sum(axis=0)) @ sound
        could_hit, could_miss = np.minimum(possible[:OTHER] @ (sizes - sound), found.domain.area)
        low = limits[0] * known / _or_one(known + could_miss)
        high = (limits[1] * known + could_hit) / _or_one(known + could_hit + certain)
        parts = values, ses, np.minimum(low, values), np.maximum(high, values)
        return list(map(Figure._make, np.transpose(parts).tolist()))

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
            return Figure(value, 0.0, *wilson(value, float(size), self.z))
        size = min(size, value * (1 - value) / variance) if variance > 0 else size
        limit = student_limit(involved - 1, self.design.level)
        return Figure(value, variance**0.5, *wilson(value, float(size), limit))

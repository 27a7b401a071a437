"""Score intervals for proportions: Wilson's, and its extension to strata."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..distributions import Z95

HIT, MISS, OTHER = range(3)  # a unit counts for a proportion, against it, or not at all
HIDING_PLACES = 12  # unseen units go to the strata whose points weigh most; more add nothing
TOLERANCE = 1e-8


def wilson(share: float, size: float, limit: float = Z95) -> tuple[float, float]:
    """Wilson's (1927) score interval for a share of `size` independent units."""
    spread = limit**2 / size
    centre = (share + spread / 2) / (1 + spread)
    half = (spread * (share * (1 - share) + spread / 4)) ** 0.5 / (1 + spread)
    return max(0.0, min(centre - half, share)), min(1.0, max(centre + half, share))


def stratified_score(
    counts: np.ndarray, possible: np.ndarray, sizes: np.ndarray, z: float = Z95
) -> np.ndarray:
    """Lower and upper limits of hits / (hits + misses), for several proportions at once.

    `counts` and `possible` have the shape (3 outcomes, proportions, strata), and `sizes` weights
    the strata, for all proportions or for each. The interval holds every value that Pearson's
    chi-square test accepts when the strata's shares are fitted to that value. For one stratum it
    is Wilson's interval.
    """
    weights = np.broadcast_to(sizes / sizes.sum(axis=-1, keepdims=True), counts.shape[1:])
    counts, possible, weights = _telling_strata(counts, possible | (counts > 0), weights)
    # An upper limit is the lower limit of the opposite proportion.
    both = [np.concatenate([each, each[[MISS, HIT, OTHER]]], axis=1) for each in (counts, possible)]
    lower, mirrored = np.split(
        _lower_limits(both[0] * 1.0, both[1], np.tile(weights, (2, 1)), z), 2
    )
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
    return counts[:, rows, kept], possible[:, rows, kept], weights[rows, kept]


def _lower_limits(
    counts: np.ndarray, possible: np.ndarray, weights: np.ndarray, z: float
) -> np.ndarray:
    """The value that the shares just reach when they are pushed against it as the test allows."""
    estimates = _ratio(counts / counts.sum(axis=0), weights)
    forces = np.full(len(estimates), 5.0)

    def overshoot(limits: np.ndarray, at: np.ndarray) -> np.ndarray:
        start = np.clip(limits, 1e-9, 1 - 1e-9)
        costs = np.array([1 - start, -start, 0 * start])[:, :, None] * weights[at]
        shares, forces[at] = _push(counts[:, at], possible[:, at], costs, forces[at], z)
        return limits - _ratio(shares, weights[at])

    return _roots(overshoot, estimates, 0 * estimates, estimates, slope=1)


def _push(
    counts: np.ndarray, possible: np.ndarray, costs: np.ndarray, forces: np.ndarray, z: float
) -> tuple[np.ndarray, np.ndarray]:
    """The shares at which chi-square reaches z squared, and the logarithm of the force for that."""
    costs = np.where(possible, costs - np.where(possible, costs, np.inf).min(axis=0), 0)
    shares = np.empty_like(counts)

    def excess(tried: np.ndarray, at: np.ndarray) -> np.ndarray:
        pushed = costs[:, at] * np.exp(tried)[:, None]
        shares[:, at], chi_square = _tilt(counts[:, at], possible[:, at], pushed)
        return np.log(np.maximum(chi_square, 1e-9) / z**2)

    low, high = np.full(len(forces), -3.0), np.full(len(forces), 40.0)
    return shares, _roots(excess, forces, low, high, slope=2)


def _roots(
    function: Callable[[np.ndarray, np.ndarray], np.ndarray],
    x: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    slope: float,
) -> np.ndarray:
    """Where rising functions are 0, by secants from `x` and a guess of the `slope`. `function` is
    told which are still sought. Where a secant leaves the open range or stalls, that is halved."""
    roots, at = x.copy(), np.arange(len(x))
    before = y_before = np.full(len(x), np.nan)
    for _ in range(80):
        roots[at], y = x, function(x, at)
        low, high = np.where(y > 0, low, x), np.where(y > 0, x, high)
        aims = x - y / np.maximum(np.nan_to_num((y - y_before) / (x - before), nan=slope), 1e-3)
        trusted = (low < aims) & (aims < high) & ~(abs(y) > 0.9 * abs(y_before))
        aims = np.where(trusted, aims, (low + high) / 2)
        going = (abs(y) > TOLERANCE) & (high - low > TOLERANCE)
        at, low, high, before, y_before, x = (each[going] for each in (at, low, high, x, y, aims))
        if not len(at):
            break
    return roots


def _tilt(
    counts: np.ndarray, possible: np.ndarray, costs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest shares when each outcome has a cost, the least being 0, and their chi-square.

    A share is count / (level + cost), at the level where a stratum's shares add up to 1. An
    outcome that was never seen takes what is left once it is cheap enough.
    """
    seen, total = counts > 0, counts.sum(axis=0)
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

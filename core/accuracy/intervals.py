"""95% intervals for proportions, which stay within 0 to 1 and never shrink to a point.

The usual estimate ± 1.96 SE does neither. It also takes an error that the sample happened to miss
for impossible, which makes it far too narrow for rare classes.
"""

from __future__ import annotations

import numpy as np

from ..distributions import Z95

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

"""Histograms of index values, with bins that no outlier can stretch.

A value's bin is the top half of its float32 bits, so bins are under 0.8% of their value wide, zero
is an edge, and one pass needs no prior knowledge of the range.
"""

from __future__ import annotations

import numpy as np

OCTAVE = 128  # bins for each doubling
ZERO = 32 * OCTAVE  # the first bin above 0
SIZE = 2 * ZERO  # and the bin of NaN
_SMALLEST = (127 - 14) * OCTAVE  # the bits of 2 ** -14; anything less shares its bin


def _floats(halves: np.ndarray) -> np.ndarray:
    return (halves.astype(np.uint32) << 16).view(np.float32)


def _bin_of_each_pattern() -> np.ndarray:
    halves = np.arange(2**16)
    steps, values = np.clip(halves % 2**15 - _SMALLEST, 0, ZERO - 1), _floats(halves)
    with np.errstate(invalid="ignore"):
        bins = np.where(values > 0, ZERO + steps, ZERO - 1 - steps)
    return np.where(np.isfinite(values), bins, SIZE).astype(np.intp)


_BINS = _bin_of_each_pattern()
_POSITIVE = _floats(_SMALLEST + 1 + np.arange(ZERO)).astype(float)
EDGES = np.concatenate([-_POSITIVE[::-1], [0], _POSITIVE])
CENTRES = (EDGES[:-1] + EDGES[1:]) / 2


def bins_of(values: np.ndarray) -> np.ndarray:
    """For float32 values. Exactly 0 goes below zero."""
    return _BINS.take(values.view(np.uint32) >> 16)


def count_bins(bins: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    return np.bincount(bins, weights, SIZE + 1)[:SIZE]


def quantile_bins(counts: np.ndarray, shares: np.ndarray | list[float]) -> np.ndarray:
    """The bin that holds each of these quantiles, which must be above 0."""
    return np.searchsorted(counts.cumsum(), np.multiply(shares, counts.sum()))


def otsu(counts: np.ndarray) -> int | None:
    """The first bin above Otsu's cut; None if all values are alike.

    Values further from the central 96% than its own width count as being only that far.
    """
    filled = np.flatnonzero(counts)
    if len(filled) < 2:
        return None
    low, high = CENTRES[quantile_bins(counts, [0.02, 0.98])]
    reach = (high - low) or np.inf
    weights = counts[filled] / counts.sum()
    values = CENTRES[filled].clip(low - reach, high + reach)
    below = weights.cumsum()[:-1]
    between = (weights * (values - weights @ values)).cumsum()[:-1] ** 2 / (below * (1 - below))
    last, first = filled[between.argmax() :][:2]
    middle = (EDGES[last + 1] + EDGES[first]) / 2  # of any gap between the two classes
    return int(np.clip(np.searchsorted(EDGES, middle), last + 1, first))


def even_bars(counts: np.ndarray, cut: float | None, bars: int = 100) -> tuple[np.ndarray, ...]:
    """Edges and counts of equal bars, for a chart. The furthest outliers are left off."""
    first, last = quantile_bins(counts, [0.001, 0.999])
    low, high = EDGES[first], EDGES[last + 1]
    if cut is not None:
        low, high = min(low, cut), max(high, cut)
    edges = np.linspace(low - (high - low) / 25, high + (high - low) / 25, bars + 1)
    return edges, np.diff(np.interp(edges, EDGES, np.append(0, counts.cumsum())))

"""Kernels over the dates on which each pixel is clear.

Values are by date, band and pixel, in the files' type. Gaps are by date, band and pixel too, with
one band for all if they share them. Every call works on whole planes, which NumPy does several
times faster than it sorts or searches a short axis.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from ..raster.tile import Gap

NEVER = 2**14  # days; further off than any date


def gaps_by_date(gaps: Sequence[Gap], shape: tuple[int, ...], joined: bool = False) -> np.ndarray:
    """From a tile's, for values of this shape. A date's bands share them if they are `joined`, or
    are alike anyway."""
    dates, bands, pixels = shape
    found = np.zeros((dates, 1, pixels), bool)
    own = [gaps[at : at + bands] for at in range(0, len(gaps), bands)]
    for out, some in zip(found, own):
        distinct = {id(gap): gap for gap in some}.values()
        for gap in (gap for gap in distinct if gap is not None):
            out |= gap
        counts = () if joined else {0 if gap is None else np.count_nonzero(gap) for gap in distinct}
        if counts and counts != {np.count_nonzero(out)}:
            clear = np.zeros(pixels, bool)
            return np.array([clear if gap is None else gap for gap in gaps]).reshape(shape)
    return found


def clear_counts(gaps: np.ndarray) -> np.ndarray:
    return len(gaps) - gaps.view(np.uint8).sum(axis=0, dtype=np.uint16)


class SortedDates:
    """Each pixel's clear values in rising order."""

    def __init__(self, values: np.ndarray, gaps: np.ndarray) -> None:
        dates, bands, pixels = values.shape
        self.counts = clear_counts(gaps)
        self._planes = np.empty((dates + 1, bands, pixels), values.dtype)
        self._planes[:-1] = values
        last = np.inf if values.dtype.kind == "f" else np.iinfo(values.dtype).max
        np.copyto(self._planes[:-1], last, where=gaps)
        planes, order, spare = list(self._planes), list(range(dates)), dates
        for first, second in _network(dates):
            low, high = planes[order[first]], planes[order[second]]
            np.minimum(low, high, out=planes[spare])
            np.maximum(low, high, out=high)
            order[first], spare = spare, order[first]  # which saves copying it back
        self._starts = np.array(order, np.int64) * bands * pixels
        self._places = np.arange(bands * pixels).reshape(bands, pixels)

    def ranked(self, ranks: np.ndarray) -> np.ndarray:
        """By band and pixel. `ranks` has the rank to take for each count of clear dates."""
        starts, flat = self._starts.take(ranks, mode="clip").take(self.counts), self._planes.ravel()
        if len(starts) > 1:
            return flat.take(starts + self._places)
        first = starts[0] + self._places[0]
        return np.array([flat[row[0] :].take(first) for row in self._places])

    def nearest(self, percent: float) -> np.ndarray:
        """The clear value that is closest to this percentile."""
        return self.ranked(np.floor(self._positions(percent) + 0.5).astype(np.int64))

    def percentile(self, percent: float, dtype: np.dtype) -> np.ndarray:
        """Between the two closest values, as in `numpy.nanpercentile`."""
        positions = self._positions(percent)
        below, above = (self.ranked(f(positions).astype(np.int64)) for f in (np.floor, np.ceil))
        with np.errstate(invalid="ignore", over="ignore"):  # where no date is clear
            if percent == 50:
                return np.add(below, above, dtype=dtype) / 2
            shares = (positions % 1).take(self.counts)
            return (below + np.subtract(above, below, dtype=float) * shares).astype(dtype)

    def _positions(self, percent: float) -> np.ndarray:
        return (np.arange(len(self._planes)) - 1).clip(0) * (percent / 100)


@cache
def _network(size: int) -> list[tuple[int, int]]:
    """The comparisons of Batcher's merge exchange sort (Knuth, algorithm 5.2.2M)."""
    pairs, top = [], 1 << max(size - 1, 1).bit_length() - 1
    for stride in (top >> shift for shift in range(top.bit_length())):
        bound, side, distance = top, 0, stride
        while distance:
            pairs += [(at, at + distance) for at in range(size - distance) if at & stride == side]
            bound, side, distance = bound // 2, stride, bound - stride
    return pairs


def interpolated(
    values: np.ndarray, gaps: np.ndarray, times: Sequence[int], wanted: Sequence[int]
) -> Iterator[np.ndarray]:
    """In float32 by band and pixel, at each of the rising `wanted` times: on the line between the
    clear dates before and after it or, beyond the last of them, level. The bands share the gaps."""
    later, later_times = np.empty_like(values), np.empty((len(times), gaps.shape[-1]), np.float32)
    last, last_time = np.zeros_like(values[0]), np.full_like(later_times[0], -NEVER)
    clear = ~gaps
    for plane, shown in zip(values, clear):
        np.copyto(last, plane, where=shown)
    # The last clear value also stands far in the future, and the first far in the past.
    future = following = last, -last_time + times[-1]
    for at in reversed(range(len(times))):
        later[at], later_times[at] = values[at], times[at]
        np.copyto(later[at], following[0], where=gaps[at])
        np.copyto(later_times[at], following[1], where=gaps[at, 0])
        following = later[at], later_times[at]
    last, passed = later[0].copy(), 0
    for time in wanted:
        while passed < len(times) and times[passed] <= time:
            np.copyto(last, values[passed], where=clear[passed])
            np.copyto(last_time, times[passed], where=clear[passed, 0])
            passed += 1
        after, after_time = (later[passed], later_times[passed]) if passed < len(times) else future
        before, result = last.astype(np.float32), after.astype(np.float32)
        result -= before
        result *= (time - last_time) / (after_time - last_time)
        result += before
        yield result

"""Which of many thresholds each pixel passes, as a table of bits with a row for each threshold."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..kernels import even_parts, order_keys, unbuffered

CELLS = 16  # of the look-up table, for each threshold
BUNDLE = 8  # bands
FOLDS = 16  # of the rows: the running XOR takes a call for each
# In packed splits: of ranking a value, and of a row of either table.
RANK_COST, ROW_COST, COMPARE_COST = 300, 0.4, 2


def table_costs(bands: np.ndarray, thresholds: np.ndarray) -> tuple[float, float]:
    """For one pixel: by ranking, and by comparing."""
    distinct = int(np.count_nonzero(np.diff(np.sort(_test_keys(bands, thresholds)), prepend=-1)))
    ranking = RANK_COST * np.count_nonzero(np.bincount(bands)) + ROW_COST * distinct
    return ranking, COMPARE_COST * distinct


def _test_keys(bands: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    return bands.astype(np.int64) << 32 | order_keys(thresholds)


def threshold_table(bands: np.ndarray, thresholds: np.ndarray) -> RankedTable | ComparedTable:
    """The quicker kind. Its `rows` say where each test is, and `inverted` if 1 there means fail."""
    ranking, comparing = table_costs(bands, thresholds)
    return (RankedTable if ranking < comparing else ComparedTable)(Splits.of(bands, thresholds))


class Splits(NamedTuple):
    bands: np.ndarray  # those that occur
    edges: list[np.ndarray]  # for each of those, its distinct thresholds in order
    owners: np.ndarray  # each test's position in `bands`
    places: np.ndarray  # and in that band's `edges`

    @classmethod
    def of(cls, bands: np.ndarray, thresholds: np.ndarray) -> Splits:
        distinct, places = np.unique(_test_keys(bands, thresholds), return_inverse=True)
        edges, owners = np.empty(len(distinct), np.float32), np.cumsum(np.bincount(bands) > 0) - 1
        edges[places] = thresholds
        used, starts = np.unique(distinct >> 32, return_index=True)
        return cls(used, np.split(edges, starts[1:]), owners[bands], places - starts[owners[bands]])


class RankedTable:
    """For bands with many thresholds, so that comparing a pixel with each would be slow.

    A pixel finds the first one of each band that it passes and flips its bit in that row. A running
    XOR down the rows then fills in all the others.
    """

    def __init__(self, splits: Splits) -> None:
        self.bands, self._ranks = splits.bands, Ranks(splits.edges)
        # Of the padding after a band's thresholds, only the first place is ever a rank.
        finite = np.isfinite(self._ranks.edges)
        order = np.cumsum(finite | np.roll(finite, 1)) - 1
        self.height = (int(order[-1]) // FOLDS + 1) * FOLDS
        self._row_of = order % FOLDS * (self.height // FOLDS) + order // FOLDS
        self.rows = self._row_of[self._ranks.starts[splits.owners] + splits.places]
        self.inverted = splits.owners % 2 == 1  # each band flips every bit
        self.working_bits = self.height + 200 * len(self.bands)  # for one pixel

    def of(self, values: np.ndarray) -> np.ndarray:
        """Rows of 64-bit words, for float32 columns whose number is a multiple of 64."""
        width = values.shape[1] // 8
        by_bit = values[self.bands].reshape(-1, width, 8).transpose(2, 0, 1)
        offsets, columns = self._row_of * width, np.arange(width)
        flips = np.zeros(self.height * width, np.uint8)
        places = offsets.take(self._ranks.of(np.ascontiguousarray(by_bit)))
        places += columns
        for bit, some in enumerate(places):  # no byte comes twice in one assignment
            flips[some] = flips.take(some) | (128 >> bit)
        folds = flips.view(np.uint64).reshape(FOLDS, -1, width // 8)
        folds[0, 1:] ^= np.bitwise_xor.accumulate(np.bitwise_xor.reduce(folds)[:-1])
        for above, fold in zip(folds, folds[1:]):
            fold ^= above
        return folds.reshape(self.height, -1)


class ComparedTable:
    """The same table as `RankedTable`, by comparing each pixel with every threshold.

    That is quicker where the bands are many, so that each has only some dozens.
    """

    def __init__(self, splits: Splits) -> None:
        starts, self._bundles, self.height = np.empty(len(splits.bands), np.intp), [], 0
        # Bands with about as many thresholds are compared in one call.
        order = np.argsort([len(each) for each in splits.edges])
        for bundle in (order[part] for part in even_parts(len(order), BUNDLE)):
            count = len(splits.edges[bundle[-1]])
            limits = np.array([np.resize(splits.edges[at], count) for at in bundle])
            self._bundles.append((splits.bands[bundle], limits[..., None]))
            starts[bundle] = self.height + count * np.arange(len(bundle))
            self.height += limits.size
        self.rows = starts[splits.owners] + splits.places
        self.inverted = np.zeros(len(self.rows), bool)
        self.working_bits = 2 * self.height + 8 * BUNDLE * count

    def of(self, values: np.ndarray) -> np.ndarray:
        with unbuffered():
            passed = [np.packbits(values[bands, None] <= limits) for bands, limits in self._bundles]
        return np.concatenate(passed).view(np.uint64).reshape(self.height, -1)


class Ranks:
    """`searchsorted` for all bands at once: a look-up, then a binary search of a step or two."""

    def __init__(self, edges: list[np.ndarray]) -> None:
        """For each band, its distinct float32 thresholds in order."""
        sizes = np.array([[len(each)] for each in edges])
        low, high = np.array([each[[0, -1]] for each in edges]).T[..., None]
        self._low, self._last = low, (CELLS * sizes).astype(np.float32)
        self._scale = (self._last / np.maximum(high - low.astype(float), 1e-9)).astype(np.float32)
        counts = [
            np.bincount(self._cells(each, band), minlength=CELLS * len(each) + 1)
            for band, each in enumerate(edges)
        ]
        crowd = max(int(each.max()) for each in counts)
        self._steps = [2**power for power in reversed(range(crowd.bit_length()))]
        padding = np.full(2 * self._steps[0], np.inf, np.float32)
        self.edges = np.concatenate([part for each in edges for part in (each, padding)])
        self.starts = np.cumsum([0, *(sizes[:-1, 0] + len(padding))])
        self._first_cells = np.cumsum([0, *map(len, counts[:-1])])[:, None].astype(np.int32)
        self._firsts = np.concatenate(
            [start + np.cumsum(each) - each for start, each in zip(self.starts, counts)]
        ).astype(np.int32)

    def _cells(self, values: np.ndarray, band: int | slice) -> np.ndarray:
        """However this rounds, a larger value never gets an earlier cell."""
        cells = values - self._low[band]
        cells *= self._scale[band]
        return np.clip(cells, 0, self._last[band], out=cells).astype(np.int32)

    def of(self, values: np.ndarray) -> np.ndarray:
        """The position in `edges` of the first that each value does not exceed. Rows are bands."""
        ranks = self._firsts.take(self._cells(values, slice(None)) + self._first_cells)
        for step in self._steps:
            beyond = values > self.edges[step - 1 :].take(ranks)
            ranks += beyond if step == 1 else beyond * np.int32(step)
        return ranks

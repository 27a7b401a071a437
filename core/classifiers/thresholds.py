"""Which of many thresholds each pixel passes, as a table of bits with a row for each threshold."""

from __future__ import annotations

import numpy as np

from ..kernels import even_parts, unbuffered

CELLS = 16  # of the look-up table, for each threshold
BUNDLE = 8  # bands
FOLDS = 16  # of the rows: the running XOR takes a call for each
RANK_COST, COMPARE_COST = 250, 1.3  # of a value and of a threshold, in packed splits


def table_costs(bands: int, tests: int) -> tuple[float, float]:
    """For one pixel: by ranking, and by comparing."""
    return RANK_COST * bands, COMPARE_COST * tests


def threshold_table(bands: np.ndarray, thresholds: np.ndarray) -> RankedTable | ComparedTable:
    """The quicker kind."""
    ranking, comparing = table_costs(np.count_nonzero(np.bincount(bands)), len(bands))
    return (RankedTable if ranking < comparing else ComparedTable)(bands, thresholds)


class RankedTable:
    """For bands with many thresholds, so that comparing a pixel with each would be slow.

    A pixel finds the first one of each band that it passes and flips its bit in that row. A running
    XOR down the rows then fills in all the others.
    """

    def __init__(self, bands: np.ndarray, thresholds: np.ndarray) -> None:
        """`rows` says where each test is in the table, and `inverted` if 1 there means fail."""
        self.bands, groups = by_band(bands)
        edges = [np.unique(thresholds[group], return_inverse=True) for group in groups]
        self._ranks = Ranks([distinct for distinct, _ in edges])
        positions = np.empty(len(bands), np.intp)
        for group, start, (_, places) in zip(groups, self._ranks.starts, edges):
            positions[group] = start + places
        # Of the padding after a band's thresholds, only the first place is ever a rank.
        finite = np.isfinite(self._ranks.edges)
        order = np.cumsum(finite | np.roll(finite, 1)) - 1
        self.height = (int(order[-1]) // FOLDS + 1) * FOLDS
        self._row_of = order % FOLDS * (self.height // FOLDS) + order // FOLDS
        self.rows = self._row_of[positions]
        self.inverted = np.searchsorted(self.bands, bands) % 2 == 1  # each band flips every bit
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

    def __init__(self, bands: np.ndarray, thresholds: np.ndarray) -> None:
        self.bands, groups = by_band(bands)
        edges = [np.unique(thresholds[group], return_inverse=True) for group in groups]
        self.rows, self.inverted = np.empty(len(bands), np.intp), np.zeros(len(bands), bool)
        self._bundles, self.height = [], 0
        # Bands with about as many thresholds are compared in one call.
        order = np.argsort([len(distinct) for distinct, _ in edges])
        for bundle in (order[part] for part in even_parts(len(order), BUNDLE)):
            count = len(edges[bundle[-1]][0])
            limits = np.array([np.resize(edges[at][0], count) for at in bundle], np.float32)
            self._bundles.append((self.bands[bundle], limits[..., None]))
            for at in bundle:
                self.rows[groups[at]] = self.height + edges[at][1]
                self.height += count
        self.working_bits = 2 * self.height + 8 * BUNDLE * count

    def of(self, values: np.ndarray) -> np.ndarray:
        with unbuffered():
            passed = [np.packbits(values[bands, None] <= limits) for bands, limits in self._bundles]
        return np.concatenate(passed).view(np.uint64).reshape(self.height, -1)


def by_band(bands: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """The bands that occur, and the positions where each one does."""
    order = np.argsort(bands, kind="stable")
    distinct, starts = np.unique(bands[order], return_index=True)
    return distinct, np.split(order, starts[1:])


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

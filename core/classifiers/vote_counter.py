"""Counting a forest's votes, or enough of them to know the winner, by the cheapest way.

Most pixels get a clear majority from the largest leaves of one class, which are looked up as boxes
or, with many bands, packed by themselves.
The rest go through the packed trees or, where the forest is too large for that to pay, walk.
"""

from __future__ import annotations

import math
import threading
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..kernels import even_parts, first_highest, places_in_runs
from ..raster.runner import checkpoint
from .trees import Trees

CELLS = 16  # of the look-up table, for each threshold
BUNDLE = 8  # bands
FOLDS = 16  # of the rows: the running XOR takes a call for each


class Conditions:
    """Which thresholds each pixel passes, as bits.

    A pixel is not compared with every threshold. It finds the first one of each band that it passes
    and flips its bit in that row; a running XOR down the rows then fills in all the others.
    """

    def __init__(self, bands: np.ndarray, thresholds: np.ndarray) -> None:
        """`rows` says where each test is in the `table`, and `inverted` if 1 there means fail."""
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

    def table(self, values: np.ndarray) -> np.ndarray:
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


class Comparisons:
    """The same table as `Conditions`, by comparing each pixel with every threshold.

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

    def table(self, values: np.ndarray) -> np.ndarray:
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


WORKING_BYTES = 14 * 2**20
VALUE_BITS = 200  # of working memory, for each band of a pixel
FAN = 8  # rows that are merged into one in each round
NOBODY, EVERYBODY = 0, 1  # the first two rows


class Level(NamedTuple):
    start: int  # its children's first row: one child of every split, and then the other
    parents: np.ndarray
    tests: np.ndarray


class PackedTrees:
    """Counts the votes of some leaves that each hold one class.

    A node's row of bits marks the pixels that reach it. One AND and one XOR give both its
    children's rows, for all the nodes of a level at once. A split so costs each pixel under one
    byte of writing, against some forty for a step of a walk, and none of it is scattered.
    """

    def __init__(self, trees: Trees, leaves: np.ndarray) -> None:
        self.classes, outcomes = np.unique(trees.links[leaves], return_inverse=True)
        levels = trees.splits_above(leaves)
        # A first test that nothing reads keeps the table whole where no tree has a split.
        splits = np.concatenate([np.zeros(1, np.intp), *levels])
        bands = np.maximum(trees.bands[splits], 0)
        ranking, comparing = _table_costs(len(np.unique(bands)), len(splits))
        kind = Comparisons if comparing < ranking else Conditions
        self._conditions = kind(bands, trees.thresholds[splits])
        self.cost = (
            min(ranking, comparing)
            + len(splits)
            + VOTE_COST * trees.shares.shape[1] * len(trees.roots)
        )
        rows = self._lay_out(trees, levels)
        voters, votes_cast = np.unique(trees.tree_of(leaves), return_inverse=True)
        self._shape = len(self.classes), len(voters)
        self._merges = _merges(
            rows[leaves], outcomes * len(voters) + votes_cast, math.prod(self._shape)
        )
        bits = self._height + self._conditions.height + 8 * len(self.classes) * len(voters)
        bits += (64 if kind is Comparisons else VALUE_BITS) * len(self._conditions.bands)
        self._batch = 8 * WORKING_BYTES // bits

    def _lay_out(self, trees: Trees, levels: list[np.ndarray]) -> np.ndarray:
        """Plan the levels, and give the row of each node."""
        rows, self._levels, start = np.full(len(trees.links), EVERYBODY), [], 2
        for splits in levels:
            tests = slice(start // 2, start // 2 + len(splits))
            self._levels.append(Level(start, rows[splits], self._conditions.rows[tests]))
            swap, places = self._conditions.inverted[tests], start + np.arange(len(splits))
            rows[splits + 1] = places + len(splits) * swap
            rows[trees.links[splits]] = places + len(splits) * ~swap
            start += 2 * len(splits)
        self._height = start
        return rows

    def votes(self, values: np.ndarray) -> np.ndarray:
        """For float32 columns, a row of counts for each of `classes`."""
        count = values.shape[1]
        votes = np.empty((len(self.classes), count), np.int16)
        for part in even_parts(count, max(self._batch, 64)):
            checkpoint()
            some = values[:, part]
            filling = np.zeros((len(some), -some.shape[1] % 64), np.float32)
            table = self._conditions.table(np.hstack([some, filling]))
            votes[:, part] = self._counted(self._reached(table))[:, : some.shape[1]]
        return votes

    def _reached(self, table: np.ndarray) -> np.ndarray:
        nodes = np.empty((self._height, table.shape[1]), np.uint64)
        nodes[NOBODY], nodes[EVERYBODY] = 0, np.iinfo(np.uint64).max
        for start, parents, tests in self._levels:
            marked, rest = nodes[start : start + 2 * len(tests)].reshape(2, len(tests), -1)
            table.take(tests, 0, marked, "clip")  # only this mode writes without a copy
            nodes[:start].take(parents, 0, rest, "clip")
            marked &= rest
            rest ^= marked
        return nodes

    def _counted(self, rows: np.ndarray) -> np.ndarray:
        for first, *others in self._merges:
            merged = rows.take(first, axis=0)
            for other in others:
                merged |= rows.take(other, axis=0)
            rows = merged
        votes_cast = np.unpackbits(rows.view(np.uint8)).reshape(*self._shape, -1)
        return votes_cast.sum(axis=1, dtype=np.min_scalar_type(self._shape[1]))


def _merges(rows: np.ndarray, groups: np.ndarray, group_count: int) -> list[np.ndarray]:
    """Rounds that OR the `rows` of each group into one. A column lists the rows to merge."""
    order, rounds = np.argsort(groups, kind="stable"), []
    rows, groups = rows[order], groups[order]
    while True:
        ranks = places_in_runs(groups)
        leads, is_last = ranks % FAN == 0, ranks.max() < FAN
        targets = groups if is_last else np.cumsum(leads)  # from 1, which keeps NOBODY's row
        shape = min(FAN, ranks.max() + 1), group_count if is_last else targets[-1] + 1
        rounds.append(np.full(shape, NOBODY))
        rounds[-1][ranks % FAN, targets] = rows
        if is_last:
            return rounds
        rows, groups = targets[leads], groups[leads]


SCOUTS = 8  # trees that guess the class
LOOKUP_BYTES = 2**22  # of rows, fetched at a time
RANKED_VALUES = 2**16  # at a time
BYTE_SUM = np.uint64(0x0101010101010101)  # a product with it has the sum of 8 bytes in the highest


class LeafBoxes:
    """Looks up the leaves that hold a pixel.

    A leaf is a box. Each band is cut into cells, and each cell has a row of bits that marks the
    boxes which span all of it. The AND of a pixel's rows marks boxes that surely hold the pixel.
    Every tree has one word of the row, so each word that is not zero is a vote.
    """

    def __init__(self, trees: Trees, word: np.dtype, cells: int) -> None:
        """A word has a bit for each of the largest leaves of one class in one tree."""
        leaves, places = trees.pure_leaves_by_size
        leaves, places = leaves[places < 8 * word.itemsize], places[places < 8 * word.itemsize]
        grid = _Cells(trees, cells)
        self._bands, self._ranks = grid.bands, Ranks(grid.edges)
        width = -(-len(trees.roots) // SCOUTS) * SCOUTS
        tables = np.zeros((trees.shares.shape[1], len(self._ranks.edges), width), word)
        slots = trees.links[leaves] * np.intp(tables[0].size) + trees.tree_of(leaves)
        bits = word.type(1) << places.astype(word)
        # A box's bit is added at its first cell and taken off after its last.
        for start, firsts, ends in zip(self._ranks.starts, *grid.spans(leaves)):
            np.add.at(tables.ravel(), slots + (start + firsts.astype(np.intp)) * width, bits)
            np.subtract.at(tables.ravel(), slots + (start + ends.astype(np.intp)) * width, bits)
        self._tables = np.cumsum(tables, axis=1, dtype=word, out=tables)
        self.classes = np.arange(len(tables))
        self._scouts = np.hstack(list(tables[..., :SCOUTS]))

    def votes(self, values: np.ndarray) -> np.ndarray:
        """For float32 columns: the votes found for the likeliest class, and 0 for the others."""
        parts = even_parts(values.shape[1], RANKED_VALUES // len(self._bands) + 1)
        cells = np.hstack([self._ranks.of(values[self._bands, part]) for part in parts])
        hints = np.ascontiguousarray(_hits(self._scouts, cells).T)
        guesses, votes = first_highest(hints), np.zeros(hints.shape, np.int16)
        for guess, table in enumerate(self._tables):
            some = np.flatnonzero(guesses == guess)
            votes[guess, some] = _hits(table, cells.take(some, axis=1)).sum(axis=1)
        return votes


def _hits(table: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """A row for each pixel: how many of every eight words mark a box that holds it."""
    hits, rows = np.empty((cells.shape[1], table.shape[1] // 8), np.uint8), table.view(np.uint64)
    for part in even_parts(len(hits), LOOKUP_BYTES // (len(cells) * table[0].nbytes) + 1):
        checkpoint()
        words = np.bitwise_and.reduce(rows.take(cells[:, part], axis=0)).view(table.dtype)
        hits[part] = (words != 0).view(np.uint64) * BYTE_SUM >> np.uint64(56)
    return hits


class _Cells:
    """Each band cut at evenly spaced ones of its thresholds. A cell includes its upper edge."""

    def __init__(self, trees: Trees, count: int) -> None:
        self._trees, splits = trees, np.flatnonzero(~trees.is_leaf)
        self.bands, groups = by_band(trees.bands[splits])
        self.edges = []
        # By node: its parent, and the cells of the parent's band that lie wholly on its side.
        self._parents = np.full(len(trees.links), -1)
        self._firsts, self._ends = np.zeros((2, len(trees.links)), np.int16)
        for some in (splits[group] for group in groups):
            thresholds, lefts, rights = trees.thresholds[some], some + 1, trees.links[some]
            edges = np.unique(
                np.sort(thresholds)[np.linspace(0, len(some) - 1, count, dtype=np.int64)]
            )
            self.edges.append(edges)
            self._parents[lefts] = self._parents[rights] = some
            self._ends[lefts] = np.searchsorted(edges, thresholds, side="right")
            self._firsts[rights] = np.searchsorted(edges, thresholds, side="left") + 1
            self._ends[rights] = len(edges) + 1

    def spans(self, leaves: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By band and leaf: the first cell that the leaf spans, and the one after its last."""
        ends = np.array([[len(each) + 1] for each in self.edges], np.int16).repeat(len(leaves), 1)
        firsts, nodes, columns = np.zeros_like(ends), leaves, np.arange(len(leaves))
        rows = np.cumsum(np.bincount(self.bands)) - 1
        while len(climbing := np.flatnonzero(self._parents[nodes] >= 0)):
            nodes, columns = nodes[climbing], columns[climbing]
            at = rows[self._trees.bands[self._parents[nodes]]], columns
            firsts[at] = np.maximum(firsts[at], self._firsts[nodes])
            ends[at] = np.minimum(ends[at], self._ends[nodes])
            nodes = self._parents[nodes]
        return firsts, np.maximum(ends, firsts)


# Rough costs for one pixel, from the bytes that each step moves. One packed split is the unit.
RANK_COST = 250  # placing one band among its thresholds
COMPARE_COST = 7  # one threshold
LOOKUP_COST = 1.5  # one byte of a row of boxes
VOTE_COST = 4  # counting one packed tree's vote for one class
STEP_COST = 250  # walking through one split

FEW_PIXELS = 200  # fewer are quicker to walk than to pack
MANY_PIXELS = 3000  # fewer do not repay making the boxes
MANY_BANDS = 30  # with fewer, boxes are quicker than any pack
PACK_ROWS = 120_000  # nodes and votes in one pack, so that its rows can be long enough
BOX_BYTES = 32 * 2**20
FEWEST_CELLS, MOST_CELLS = 32, 256
CONTESTED = 0.1  # about the share of pixels where no class has a majority


def _table_costs(bands: int, splits: int) -> tuple[int, int]:
    """Of finding which thresholds a pixel passes: by its ranks, and by comparing."""
    return 2 * RANK_COST * bands, COMPARE_COST * splits


class VoteCounter:
    """Votes are counted only from leaves that hold one class, so they are lower bounds."""

    def __init__(self, trees: Trees) -> None:
        self._trees, self._class_count = trees, trees.shares.shape[1]
        self._band_count = len(np.unique(trees.bands[~trees.is_leaf]))
        rows = trees.roots + 8 * self._class_count * np.arange(len(trees.roots))
        self._pack_of_tree = rows // PACK_ROWS
        packed = len(trees.links) / 2 + VOTE_COST * self._class_count * len(trees.roots)
        ranked = self._band_count * len(np.unique(self._pack_of_tree))
        packed += min(_table_costs(ranked, len(trees.links) // 2))
        walked = STEP_COST * trees.steps_per_pixel()
        self._packs_pay, self._cost = packed < walked, min(packed, walked)
        self._building = threading.Lock()  # the tables are made once, by the first to need them

    def __reduce__(self) -> tuple[type, tuple[Trees]]:
        """scikit-learn's tools copy and store fitted estimators, which a lock would prevent."""
        return VoteCounter, (self._trees,)

    def all_votes(self, values: np.ndarray) -> np.ndarray:
        """A row for each class. None are counted where it is quicker to walk."""
        votes = np.zeros((self._class_count, values.shape[1]), np.int16)
        with self._building:
            packs = self._packs if self._packs_pay and values.shape[1] >= FEW_PIXELS else []
        for pack in packs:
            votes[pack.classes] += pack.votes(values)
        return votes

    def enough_votes(self, values: np.ndarray) -> np.ndarray:
        with self._building:
            largest = self._largest_leaves if values.shape[1] >= MANY_PIXELS else None
        if largest is None:
            return self.all_votes(values)
        votes = np.zeros((self._class_count, values.shape[1]), np.int16)
        votes[largest.classes] = largest.votes(values)
        doubtful = np.flatnonzero(votes.max(axis=0) <= len(self._trees.roots) // 2)
        votes[:, doubtful] = self.all_votes(values.take(doubtful, axis=1))
        return votes

    @cached_property
    def _packs(self) -> list[PackedTrees]:
        leaves, _ = self._trees.pure_leaves_by_size
        packs = self._pack_of_tree[self._trees.tree_of(leaves)]
        return [PackedTrees(self._trees, leaves[packs == pack]) for pack in np.unique(packs)]

    @cached_property
    def _largest_leaves(self) -> LeafBoxes | PackedTrees | None:
        """As boxes with the best size of word, or the very largest packed, if that saves work."""
        size = min((1, 2, 4, 8), key=self._cost_with_boxes)
        cost = min(self._cost_with_boxes(size), self._cost)
        leaves, places = self._trees.pure_leaves_by_size
        if self._band_count >= MANY_BANDS and len(leaves) and self._packs_pay:
            pack = PackedTrees(self._trees, leaves[places == 0])
            if pack.cost + self._left_over(1) * self._cost < cost:
                return pack
        if cost == self._cost:
            return None
        return LeafBoxes(self._trees, np.dtype(f"u{size}"), self._cells(size))

    def _left_over(self, count: int) -> float:
        """About the share of pixels that so many leaves of each class and tree do not settle."""
        trees, (leaves, places) = self._trees, self._trees.pure_leaves_by_size
        held = trees.sizes[leaves[places < count]].sum() / trees.sizes[trees.roots].sum()
        return float(1 - held + CONTESTED)

    def _cost_with_boxes(self, word_bytes: int) -> float:
        if not self._band_count or self._cells(word_bytes) < FEWEST_CELLS:
            return np.inf
        row_bytes = word_bytes * (len(self._trees.roots) + SCOUTS * self._class_count)
        lookups = self._band_count * (RANK_COST + LOOKUP_COST * row_bytes)
        return lookups + self._left_over(8 * word_bytes) * self._cost

    def _cells(self, word_bytes: int) -> int:
        words = self._class_count * self._band_count * (len(self._trees.roots) + 2 * SCOUTS)
        return min(BOX_BYTES // (words * word_bytes), MOST_CELLS)

"""Counting a forest's votes, or enough of them to know the winner, by the cheapest way.

Most pixels get a clear majority from the largest leaves of one class, which are looked up as boxes
or, with many bands, packed by themselves. The rest go through the packed forest, unless it is too
large for that to pay. Last, the trees that have not yet voted on a pixel walk it.
"""

from __future__ import annotations

import threading
from functools import cached_property

import numpy as np

from ..kernels import columns_of
from .leaf_boxes import SCOUTS, LeafBoxes
from .packed_trees import PackedTrees
from .thresholds import RANK_COST, table_costs
from .tree_walk import TreeWalk
from .trees import Trees

# Rough costs for one pixel, from the bytes that each step moves. One packed split is the unit.
LOOKUP_COST = 2.5  # one byte of a row of boxes
VOTE_COST = 2  # counting one packed tree's vote for one class
STEP_COST = 100  # walking through one split
LARGE_PACK = 150_000  # splits, whose rows are so short that each costs double

FEW_PIXELS = 200  # fewer are quicker to walk than to pack
MANY_PIXELS = 3000  # fewer do not repay making the boxes
MANY_BANDS = 30  # with fewer, boxes are quicker than any pack
BOX_BYTES = 32 * 2**20
FEWEST_CELLS, MOST_CELLS = 32, 256
CONTESTED = 0.1  # about the share of pixels where no class has a majority
STILL_NEEDED = 0.6  # about the share of the walk that such a pixel takes to have a safe lead


class VoteCounter:
    def __init__(self, trees: Trees) -> None:
        self._trees, self._count = trees, len(trees.roots)
        self._class_count = trees.shares.shape[1]
        self._band_count = np.count_nonzero(np.bincount(trees.bands[~trees.is_leaf]))
        self._packing = self._packing_cost(np.flatnonzero(~trees.is_leaf))
        self._walking = STEP_COST * trees.steps_per_pixel()
        self._building = threading.Lock()  # the tables are made once, by the first to need them

    def __reduce__(self) -> tuple[type, tuple[Trees]]:
        """scikit-learn's tools copy and store fitted estimators, which a lock would prevent."""
        return VoteCounter, (self._trees,)

    def votes(self, values: np.ndarray, to_winner: bool = False) -> np.ndarray:
        """For float32 columns, a row for each class. `to_winner` stops at a safe lead."""
        votes = np.zeros((self._class_count, values.shape[1]))
        pixels = np.arange(values.shape[1])
        silent = np.broadcast_to(True, (self._count, len(pixels)))
        for way in self._ways(len(pixels), to_winner):
            if len(pixels) < FEW_PIXELS:
                break
            counts, voted = way.votes(values)
            for row, found in zip(way.classes, counts):
                votes[row][pixels if len(pixels) < votes.shape[1] else slice(None)] = found
            undecided = counts.sum(axis=0, dtype=counts.dtype) < self._count
            if to_winner:
                undecided &= counts.max(axis=0) <= self._count // 2
            kept = np.flatnonzero(undecided)
            pixels, values, silent = pixels[kept], values.take(kept, 1), ~columns_of(voted, kept)
        if len(pixels):
            with self._building:
                walk = self._walk
            votes[:, pixels] = walk.completed(votes.take(pixels, 1), values, silent, to_winner)
        return votes

    def _ways(self, pixels: int, to_winner: bool) -> list[LeafBoxes | PackedTrees]:
        """Each finds all the votes that the one before it does."""
        packs = self._packing < self._walking * (STILL_NEEDED if to_winner else 1)
        glances = pixels >= MANY_PIXELS and (to_winner or not packs)
        with self._building:
            glance = self._largest_leaves if glances else None
            whole = self._whole if packs and pixels >= FEW_PIXELS else None
        return [way for way in (glance, whole) if way]

    @cached_property
    def _walk(self) -> TreeWalk:
        return TreeWalk(self._trees)

    @cached_property
    def _whole(self) -> PackedTrees | None:
        leaves, _ = self._trees.pure_leaves_by_size
        return PackedTrees(self._trees, leaves) if len(leaves) else None

    @cached_property
    def _largest_leaves(self) -> LeafBoxes | PackedTrees | None:
        """As boxes with the best size of word, or the very largest packed, if that saves work."""
        size = min((1, 2, 4, 8), key=self._cost_with_boxes)
        cost = min(self._cost_with_boxes(size), self._cost_after(0))
        trees, (leaves, places) = self._trees, self._trees.pure_leaves_by_size
        if self._band_count >= MANY_BANDS and len(leaves):
            largest = leaves[places == 0]
            splits = np.concatenate([np.zeros(0, np.intp), *trees.splits_above(largest)])
            if self._packing_cost(splits) + self._cost_after(1) < cost:
                return PackedTrees(trees, largest)
        if cost == self._cost_after(0):
            return None
        return LeafBoxes(trees, np.dtype(f"u{size}"), self._cells(size))

    def _packing_cost(self, splits: np.ndarray) -> float:
        table = table_costs(self._trees.bands[splits], self._trees.thresholds[splits])
        descent = len(splits) * (1 + len(splits) / LARGE_PACK)
        return descent + min(table) + VOTE_COST * self._class_count * self._count

    def _cost_after(self, count: int) -> float:
        """Of the pixels that so many leaves of each class and tree do not settle."""
        trees, (leaves, places) = self._trees, self._trees.pure_leaves_by_size
        held = trees.sizes[leaves[places < count]].sum() / trees.sizes[trees.roots].sum()
        return min(1 - held + CONTESTED, 1) * min(self._packing, STILL_NEEDED * self._walking)

    def _cost_with_boxes(self, word_bytes: int) -> float:
        if not self._band_count or self._cells(word_bytes) < FEWEST_CELLS:
            return np.inf
        row_bytes = word_bytes * (self._count + SCOUTS * self._class_count)
        lookups = self._band_count * (RANK_COST + LOOKUP_COST * row_bytes)
        return lookups + self._cost_after(8 * word_bytes)

    def _cells(self, word_bytes: int) -> int:
        words = self._class_count * self._band_count * (self._count + 2 * SCOUTS)
        return min(BOX_BYTES // (words * word_bytes), MOST_CELLS)

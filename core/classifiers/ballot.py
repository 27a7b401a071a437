"""The cheapest way to a forest's votes, or to enough of them to know the winner.

Most pixels get a clear majority from the largest leaves of one class, which are looked up as boxes.
The rest go through the packed trees or, where the forest is too large for that to pay, walk.
"""

from __future__ import annotations

import threading
from functools import cached_property

import numpy as np

from .leaf_boxes import SCOUTS, LeafBoxes
from .packed_trees import PackedTrees
from .trees import Trees

# Rough costs for one pixel, from the bytes that each step moves. One packed split is the unit.
RANK_COST = 250  # placing one band among its thresholds
LOOKUP_COST = 1.5  # one byte of a row of boxes
BALLOT_COST = 4  # counting one packed tree's vote for one class
STEP_COST = 250  # walking through one split

FEW_PIXELS = 200  # fewer are quicker to walk than to pack
MANY_PIXELS = 3000  # fewer do not repay making the boxes
PACK_ROWS = 120_000  # nodes and ballots in one pack, so that its rows can be long enough
BOX_BYTES = 32 * 2**20
FEWEST_CELLS, MOST_CELLS = 32, 256
CONTESTED = 0.1  # about the share of pixels where no class has a majority


class Ballot:
    """Votes are counted only from leaves that hold one class, so they are lower bounds."""

    def __init__(self, trees: Trees) -> None:
        self._trees, self._class_count = trees, trees.shares.shape[1]
        self._band_count = len(np.unique(trees.bands[~trees.is_leaf]))
        rows = trees.roots + 8 * self._class_count * np.arange(len(trees.roots))
        self._pack_of_tree = rows // PACK_ROWS
        packed = len(trees.links) / 2 + BALLOT_COST * self._class_count * len(trees.roots)
        packed += 2 * RANK_COST * self._band_count * len(np.unique(self._pack_of_tree))
        walked = STEP_COST * trees.steps_per_pixel()
        self._packs_pay, self._cost = packed < walked, min(packed, walked)
        self._building = threading.Lock()  # the tables are made once, by the first to need them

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
            boxes = self._boxes if values.shape[1] >= MANY_PIXELS else None
        if boxes is None:
            return self.all_votes(values)
        votes = boxes.votes(values)
        doubtful = np.flatnonzero(votes.max(axis=0) <= len(self._trees.roots) // 2)
        votes[:, doubtful] = self.all_votes(values.take(doubtful, axis=1))
        return votes

    @cached_property
    def _packs(self) -> list[PackedTrees]:
        leaves, _ = self._trees.pure_leaves_by_size
        packs = self._pack_of_tree[self._trees.tree_of(leaves)]
        return [PackedTrees(self._trees, leaves[packs == pack]) for pack in np.unique(packs)]

    @cached_property
    def _boxes(self) -> LeafBoxes | None:
        """With the size of word that should save the most, if any saves at all."""
        size = min((1, 2, 4, 8), key=self._cost_with_boxes)
        if self._cost_with_boxes(size) >= self._cost:
            return None
        return LeafBoxes(self._trees, np.dtype(f"u{size}"), self._cells(size))

    def _cost_with_boxes(self, word_bytes: int) -> float:
        if not self._band_count or self._cells(word_bytes) < FEWEST_CELLS:
            return np.inf
        trees, (leaves, places) = self._trees, self._trees.pure_leaves_by_size
        held = trees.sizes[leaves[places < 8 * word_bytes]].sum() / trees.sizes[trees.roots].sum()
        row_bytes = word_bytes * (len(trees.roots) + SCOUTS * self._class_count)
        lookups = self._band_count * (RANK_COST + LOOKUP_COST * row_bytes)
        return float(lookups + (1 - held + CONTESTED) * self._cost)

    def _cells(self, word_bytes: int) -> int:
        words = self._class_count * self._band_count * (len(self._trees.roots) + 2 * SCOUTS)
        return min(BOX_BYTES // (words * word_bytes), MOST_CELLS)

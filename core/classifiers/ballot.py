"""The cheapest way to a forest's votes, or to enough of them to know the winner.

Most pixels get a clear majority from the larger leaves of one class. So a few trees guess the
class, only its larger leaves are counted, and just the pixels left in doubt visit the whole forest.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from .kernels import first_marked
from .packed_trees import PackedTrees
from .trees import Trees

# What a pixel costs, in units of one packed split.
BAND_COST = 500  # placing a band among its thresholds
BALLOT_COST = 4  # counting one tree's vote for one class
STEP_COST = 250  # walking through one split

PACK_ROWS = 120_000  # nodes and ballots in one pack, so that its rows stay long enough
FEW_PIXELS = 200  # fewer are quicker to walk
SCOUTS = 3  # trees that guess the class
LARGER_LEAVES, MOST_LEAVES = 1 / 3, 4000  # of a class, which are counted first


class Ballot:
    """Votes are counted only from leaves that hold one class, so they are lower bounds."""

    def __init__(self, trees: Trees) -> None:
        self._trees, self._class_count = trees, trees.shares.shape[1]
        self._pure = np.flatnonzero(trees.is_leaf & (trees.links < self._class_count))
        self._owners = trees.tree_of(self._pure)
        rows = trees.roots + 8 * self._class_count * np.arange(len(trees.roots))
        self._pack_of = rows[self._owners] // PACK_ROWS
        self._band_cost = BAND_COST * len(np.unique(trees.bands[~trees.is_leaf]))
        packed = len(trees.links) / 2 + BALLOT_COST * self._class_count * len(trees.roots)
        packed += self._band_cost * (rows[-1] // PACK_ROWS + 1)
        walked = STEP_COST * trees.steps_per_pixel()
        self._packs_pay, self._cost = packed < walked, min(packed, walked)

    def all_votes(self, values: np.ndarray) -> np.ndarray:
        """None are counted where it is quicker to walk."""
        votes = np.zeros((self._class_count, values.shape[1]), np.int16)
        if self._packs_pay and values.shape[1] >= FEW_PIXELS:
            for pack in self._packs:
                votes[pack.classes] += pack.votes(values)
        return votes

    def enough_votes(self, values: np.ndarray) -> np.ndarray:
        if values.shape[1] < FEW_PIXELS * self._class_count * 2 or not self._short_cut:
            return self.all_votes(values)
        scouts, by_class = self._short_cut
        votes = np.zeros((self._class_count, values.shape[1]), np.int16)
        hints = scouts.votes(values)
        guesses = first_marked(hints == hints.max(axis=0))
        for at, (guess, pack) in enumerate(zip(scouts.classes, by_class)):
            if len(some := np.flatnonzero(guesses == at)) >= FEW_PIXELS / 4:
                votes[guess, some] = pack.votes(values.take(some, axis=1))[0]
        doubtful = np.flatnonzero(votes.max(axis=0) <= len(self._trees.roots) // 2)
        votes[:, doubtful] = self.all_votes(values.take(doubtful, axis=1))
        return votes

    @cached_property
    def _packs(self) -> list[PackedTrees]:
        parts = (self._pure[self._pack_of == pack] for pack in np.unique(self._pack_of))
        return [PackedTrees(self._trees, leaves) for leaves in parts]

    @cached_property
    def _short_cut(self) -> tuple[PackedTrees, list[PackedTrees]] | None:
        """The scouts and a pack for each class that they know, if that should halve the work."""
        trees, classes = self._trees, self._trees.links[self._pure]
        larger = [self._larger(np.flatnonzero(classes == at)) for at in range(self._class_count)]
        chosen = np.concatenate(larger)
        scouting = chosen[self._owners[chosen] < SCOUTS]
        splits = 2 * (len(scouting) + len(chosen) / self._class_count)  # about two for each leaf
        if not len(scouting) or splits + 2 * self._band_cost > self._cost / 2:
            return None
        scouts = PackedTrees(trees, self._pure[scouting])
        return scouts, [PackedTrees(trees, self._pure[larger[at]]) for at in scouts.classes]

    def _larger(self, some: np.ndarray) -> np.ndarray:
        count = int(np.clip(LARGER_LEAVES * len(some), 4 * len(self._trees.roots), None))
        order = np.argsort(-self._trees.sizes[self._pure[some]], kind="stable")
        return some[order[: min(count, MOST_LEAVES * len(self._trees.roots) // 100)]]

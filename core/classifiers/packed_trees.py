"""Many pixels taken down a forest together, as rows of bits."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..kernels import even_parts, places_in_runs
from ..raster.runner import checkpoint
from .thresholds import threshold_table
from .trees import Trees

WORKING_BYTES = 14 * 2**20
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
        self._table = threshold_table(np.maximum(trees.bands[splits], 0), trees.thresholds[splits])
        rows = self._lay_out(trees, levels)
        self._shape = len(self.classes), len(trees.roots)
        groups = math.prod(self._shape)
        self._merges = _merges(
            rows[leaves], outcomes * len(trees.roots) + trees.tree_of(leaves), groups
        )
        bits = self._height + self._table.working_bits + 8 * groups
        self._batch = max(8 * WORKING_BYTES // bits // 64, 1) * 64

    def _lay_out(self, trees: Trees, levels: list[np.ndarray]) -> np.ndarray:
        """Plan the levels, and give the row of each node."""
        rows, self._levels, start = np.full(len(trees.links), EVERYBODY), [], 2
        for splits in levels:
            tests = slice(start // 2, start // 2 + len(splits))
            self._levels.append(Level(start, rows[splits], self._table.rows[tests]))
            swap, places = self._table.inverted[tests], start + np.arange(len(splits))
            rows[splits + 1] = places + len(splits) * swap
            rows[trees.links[splits]] = places + len(splits) * ~swap
            start += 2 * len(splits)
        self._height = start
        return rows

    def votes(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For float32 columns: the votes for each of `classes`, and which trees cast one."""
        words = -(-values.shape[1] // 64)
        votes = np.empty((len(self.classes), 64 * words), np.int16)
        voted = np.empty((self._shape[1], words), np.uint64)
        for part in even_parts(words, self._batch // 64):
            checkpoint()
            columns = slice(64 * part.start, 64 * part.stop)
            cast = self._merged(self._reached(self._table.of(_filled_up(values[:, columns]))))
            voted[:, part] = np.bitwise_or.reduce(cast)
            bits = np.unpackbits(cast.view(np.uint8)).reshape(*self._shape, -1)
            votes[:, columns] = bits.sum(axis=1, dtype=np.min_scalar_type(self._shape[1]))
        count = values.shape[1]
        return votes[:, :count], np.unpackbits(voted.view(np.uint8), 1, count).view(bool)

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

    def _merged(self, rows: np.ndarray) -> np.ndarray:
        """A row for each class and tree."""
        for first, *others in self._merges:
            merged = rows.take(first, axis=0)
            for other in others:
                merged |= rows.take(other, axis=0)
            rows = merged
        return rows.reshape(*self._shape, -1)


def _filled_up(values: np.ndarray) -> np.ndarray:
    """To whole words of pixels."""
    if not (lacking := -values.shape[1] % 64):
        return values
    return np.hstack([values, np.zeros((len(values), lacking), values.dtype)])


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

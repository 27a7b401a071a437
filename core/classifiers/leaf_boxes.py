"""The largest leaves of a forest as boxes, which settle most pixels of few bands at a glance."""

from __future__ import annotations

import numpy as np

from ..kernels import even_parts, first_highest
from ..raster.runner import checkpoint
from .thresholds import Ranks
from .trees import Trees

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
        self.classes, self._tree_count = np.arange(len(tables)), len(trees.roots)
        self._scouts = np.hstack(list(tables[..., :SCOUTS]))

    def votes(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For float32 columns: the likeliest class's votes, and by tree, whether it cast one."""
        parts = even_parts(values.shape[1], RANKED_VALUES // len(self._bands) + 1)
        cells = np.hstack([self._ranks.of(values[self._bands, part]) for part in parts])
        hints = np.ascontiguousarray(_counts(_hits(self._scouts, cells)).T)
        guesses, votes = first_highest(hints), np.zeros(hints.shape, np.int16)
        voted = np.empty((len(guesses), self._tree_count), bool)
        for guess, table in enumerate(self._tables):
            some = np.flatnonzero(guesses == guess)
            hits = _hits(table, cells.take(some, axis=1))
            voted[some] = hits[:, : self._tree_count]
            votes[guess, some] = np.einsum("ij->i", _counts(hits))
        return votes, voted.T


def _hits(table: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """A row for each pixel: which words mark a box that holds it."""
    hits, rows = np.empty((cells.shape[1], table.shape[1]), bool), table.view(np.uint64)
    for part in even_parts(len(hits), LOOKUP_BYTES // (len(cells) * table[0].nbytes) + 1):
        checkpoint()
        words = np.bitwise_and.reduce(rows.take(cells[:, part], axis=0)).view(table.dtype)
        np.not_equal(words, 0, out=hits[part])
    return hits


def _counts(hits: np.ndarray) -> np.ndarray:
    """Among every eight."""
    return hits.view(np.uint64) * BYTE_SUM >> np.uint64(56)


class _Cells:
    """Each band cut at evenly spaced ones of its thresholds. A cell includes its upper edge."""

    def __init__(self, trees: Trees, count: int) -> None:
        self._trees, splits = trees, np.flatnonzero(~trees.is_leaf)
        splits = splits[np.argsort(trees.bands[splits], kind="stable")]
        self.bands, starts = np.unique(trees.bands[splits], return_index=True)
        self.edges = []
        # By node: the cells of its parent's band that lie wholly on its side.
        self._firsts, self._ends = np.zeros((2, len(trees.links)), np.int16)
        for some in np.split(splits, starts[1:]):
            thresholds, lefts, rights = trees.thresholds[some], some + 1, trees.links[some]
            edges = np.unique(
                np.sort(thresholds)[np.linspace(0, len(some) - 1, count, dtype=np.int64)]
            )
            self.edges.append(edges)
            self._ends[lefts] = np.searchsorted(edges, thresholds, side="right")
            self._firsts[rights] = np.searchsorted(edges, thresholds, side="left") + 1
            self._ends[rights] = len(edges) + 1

    def spans(self, leaves: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By band and leaf: the first cell that the leaf spans, and the one after its last."""
        ends = np.array([[len(each) + 1] for each in self.edges], np.int16).repeat(len(leaves), 1)
        firsts, nodes, columns = np.zeros_like(ends), leaves, np.arange(len(leaves))
        rows, parents = np.cumsum(np.bincount(self.bands)) - 1, self._trees.parents
        while len(climbing := np.flatnonzero(parents[nodes] != nodes)):
            nodes, columns = nodes[climbing], columns[climbing]
            at = rows[self._trees.bands[parents[nodes]]], columns
            firsts[at] = np.maximum(firsts[at], self._firsts[nodes])
            ends[at] = np.minimum(ends[at], self._ends[nodes])
            nodes = parents[nodes]
        return firsts, np.maximum(ends, firsts)

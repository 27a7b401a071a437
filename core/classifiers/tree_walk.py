"""Pixels taken down trees one split at a time, by many pairs of a pixel and a tree in step."""

from __future__ import annotations

import math

import numpy as np

from ..kernels import even_parts, leads, order_keys
from ..raster.runner import checkpoint
from .trees import Trees

PAIRS, VALUES = 2**17, 2**18  # at a time
STRIDE = 4  # steps between two looks at which pairs have arrived
ROUND = 25  # trees, after which a pixel with a safe lead drops out
KEY_BITS = 32
NEAR_TIE = 1e-9


class TreeWalk:
    """A split's signpost holds, from the top: the jump to its left child, the complement of its
    threshold's key, and its band. Adding a larger key carries one into the jump, which then ends
    at the right child. A leaf's is 0, so that a pair that has arrived keeps in step with the rest.
    """

    def __init__(self, trees: Trees) -> None:
        splits = np.flatnonzero(~trees.is_leaf)
        owners = trees.tree_of(splits).astype(np.uint16)
        splits = splits[np.lexsort([trees.depths[splits], owners])]  # the busy ones lie together
        lefts, places = 2 * np.arange(len(splits)) + owners + 1, np.arange(len(trees.links))
        places[splits + 1], places[trees.links[splits]] = lefts, lefts + 1
        self._band_bits = int(trees.bands.max(initial=0)).bit_length()
        signposts = (lefts - places[splits] + 1).astype(np.int64) << KEY_BITS
        signposts -= 1 + order_keys(trees.thresholds[splits])
        self._signposts = np.zeros(len(places), np.int64)
        self._signposts[places[splits]] = signposts << self._band_bits | trees.bands[splits]
        self._outcomes = np.empty_like(trees.links)
        self._outcomes[places] = trees.links
        self._is_split, self._roots = self._signposts != 0, trees.roots.astype(np.int64)
        self._shares = np.vstack([trees.shares, np.zeros(trees.shares.shape[1])])  # -1 adds nothing
        self._first_stride = round(trees.steps_per_pixel() / len(trees.roots))

    def completed(
        self, votes: np.ndarray, values: np.ndarray, silent: np.ndarray, to_winner: bool
    ) -> np.ndarray:
        """`votes` by class and pixel, with those of the trees that are `silent` for each pixel."""
        votes, step = votes.astype(float), ROUND if to_winner else 4 * ROUND
        asked = max(np.count_nonzero(silent) / silent.size, 0.1) * min(step, len(silent))
        width = min(PAIRS / asked, VALUES / (len(values) + len(votes)))
        for part in even_parts(silent.shape[1], math.ceil(width)):
            keys = order_keys(np.ascontiguousarray(values[:, part].T)) << self._band_bits
            some, mixed = votes[:, part], np.zeros(len(keys), bool)
            for trees in even_parts(len(silent), step):
                wanted = silent[trees, part]
                if to_winner and trees.start:
                    wanted = wanted & (leads(some) <= len(silent) - some.sum(axis=0) + NEAR_TIE)
                mixed |= self._add(some, keys, self._roots[trees], wanted)
            if mixed.any() and len(tied := np.flatnonzero(mixed & (leads(some) < NEAR_TIE))):
                some[:, tied] = self._in_order(keys[tied])
        return votes

    def _add(
        self, votes: np.ndarray, keys: np.ndarray, roots: np.ndarray, wanted: np.ndarray
    ) -> np.ndarray:
        """Adds to `votes`, and marks the pixels that came to a leaf of several classes."""
        (classes, count), pairs = votes.shape, np.flatnonzero(wanted)
        trees = pairs // count
        pixels = pairs - trees * count
        outcomes = self._walk(keys, roots.take(trees), pixels)
        cells = np.minimum(outcomes, classes) * np.int64(count) + pixels
        tally = np.bincount(cells, minlength=votes.size + count).reshape(-1, count)
        votes += tally[:-1]
        if len(mixed := np.flatnonzero(tally[-1])):
            rows = np.full(wanted.shape, -1)
            rows.put(pairs, np.where(outcomes < classes, -1, outcomes))
            votes[:, mixed] += self._summed(rows.take(mixed, axis=1))
        return tally[-1] > 0

    def _in_order(self, keys: np.ndarray) -> np.ndarray:
        """All the votes, added tree by tree as by scikit-learn, so that near ties round alike."""
        trees, pixels = np.indices((len(self._roots), len(keys))).reshape(2, -1)
        return self._summed(self._walk(keys, self._roots[trees], pixels).reshape(-1, len(keys)))

    def _summed(self, outcomes: np.ndarray) -> np.ndarray:
        """The shares by class and pixel, from outcomes by tree and pixel."""
        total = np.zeros((outcomes.shape[1], self._shares.shape[1]))
        for row in outcomes:
            total += self._shares.take(row, axis=0)
        return total.T

    def _walk(self, keys: np.ndarray, roots: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        """The row of shares that each root leads its row of `keys` to."""
        found, starts = roots.copy(), pixels * np.int64(keys.shape[1])
        self._advance(found, keys, starts, self._first_stride)
        places = np.flatnonzero(self._is_split.take(found))
        nodes, starts = found.take(places), starts.take(places)
        while len(nodes):
            self._advance(nodes, keys, starts, STRIDE)
            found[places] = nodes
            going = np.flatnonzero(self._is_split.take(nodes))
            nodes, starts, places = nodes.take(going), starts.take(going), places.take(going)
        return self._outcomes.take(found)

    def _advance(self, nodes: np.ndarray, keys: np.ndarray, starts: np.ndarray, steps: int) -> None:
        """Of the modes of `take`, wrapping is the quickest."""
        checkpoint()
        signposts, places, sums = np.empty((3, len(nodes)), np.int64)
        for _ in range(steps):
            self._signposts.take(nodes, None, signposts, "wrap")
            np.bitwise_and(signposts, 2**self._band_bits - 1, out=places)
            places += starts
            keys.take(places, None, sums, "wrap")
            sums += signposts
            sums >>= KEY_BITS + self._band_bits
            nodes += sums

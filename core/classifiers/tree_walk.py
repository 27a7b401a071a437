"""Pixels taken down trees one split at a time, by many pairs of a pixel and a tree in step."""

from __future__ import annotations

from functools import reduce

import numpy as np

from ..kernels import even_parts, leads, order_keys
from ..raster.runner import checkpoint
from .trees import Trees

PAIRS, VALUES = 2**16, 2**17  # at a time
STRIDE = 4  # steps between two looks at which pairs have arrived
ROUNDS = 4  # of trees, between which a pixel with a safe lead drops out
KEY_BITS = 32
SHARE_STEP = 2.0**-40  # multiples of it add up exactly, and so in any order
NEAR_TIE = 1e-8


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
        self._shares = trees.shares
        self._first_stride = round(trees.steps_per_pixel() / len(trees.roots))

    def completed(
        self, votes: np.ndarray, values: np.ndarray, silent: np.ndarray, to_winner: bool
    ) -> np.ndarray:
        """`votes` by class and pixel, with those of the trees that are `silent` for each pixel."""
        rounds, votes = ROUNDS if to_winner else 1, votes.astype(float)
        width = rounds * PAIRS * silent.shape[1] // max(np.count_nonzero(silent), 1)
        for part in even_parts(silent.shape[1], max(min(width, VALUES // len(values)), 1)):
            keys = order_keys(np.ascontiguousarray(values[:, part].T)) << self._band_bits
            self._add(votes[:, part], keys, silent[:, part], rounds)
        return votes

    def _add(self, votes: np.ndarray, keys: np.ndarray, silent: np.ndarray, rounds: int) -> None:
        mixed = np.zeros(len(keys), bool)
        for trees in even_parts(len(silent), -(-len(silent) // rounds)):
            wanted = silent[trees]
            if trees.start:
                wanted = wanted & (leads(votes) <= len(silent) - votes.sum(axis=0) + NEAR_TIE)
            mixed |= self._tally(votes, *self._walk(keys, self._roots[trees], wanted))
        # Where shares all but tie, they are added in the order of the trees, as by scikit-learn.
        if mixed.any() and len(tied := np.flatnonzero(mixed & (leads(votes) < NEAR_TIE))):
            outcomes, _ = self._walk(keys[tied], self._roots, np.ones_like(silent[:, tied]))
            by_tree = (self._shares[each] for each in outcomes.reshape(-1, len(tied)))
            votes[:, tied] = reduce(np.add, by_tree).T

    def _tally(self, votes: np.ndarray, outcomes: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        """Adds to `votes`, and marks the pixels that came to a leaf of several classes."""
        classes, count = votes.shape
        cells = np.minimum(outcomes, classes) * np.int64(count) + pixels
        tally = np.bincount(cells, minlength=votes.size + count).reshape(-1, count)
        votes += tally[:-1]
        if tally[-1].any():
            mixed = np.flatnonzero(outcomes >= classes)
            shares = np.rint(self._shares.take(outcomes[mixed], axis=0) / SHARE_STEP) * SHARE_STEP
            votes += [np.bincount(pixels[mixed], each, count) for each in shares.T]
        return tally[-1] > 0

    def _walk(
        self, keys: np.ndarray, roots: np.ndarray, wanted: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """For the marks by root and row of `keys`: each one's row of shares, and of `keys`."""
        pairs = np.flatnonzero(wanted)
        trees = pairs // len(keys)
        pixels = pairs - trees * len(keys)
        found, starts = roots.take(trees), pixels * keys.shape[1]
        self._advance(found, keys, starts, self._first_stride)
        places = np.flatnonzero(self._is_split.take(found))
        nodes, starts = found.take(places), starts.take(places)
        while len(nodes):
            self._advance(nodes, keys, starts, STRIDE)
            found[places] = nodes
            going = np.flatnonzero(self._is_split.take(nodes))
            nodes, starts, places = nodes.take(going), starts.take(going), places.take(going)
        return self._outcomes.take(found), pixels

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

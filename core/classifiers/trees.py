"""Decision trees as plain arrays, and the way that pixels take down them.

The nodes of all trees are numbered depth first, so a split's left child is the node after it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..raster.runner import checkpoint
from .base import Arrays

LEAF = -1  # in place of a band
MAX_DEPTH = 1000
WALK_VALUES = 2**16  # pairs of a tree and a pixel that walk together
STRIDE = 4  # steps between two looks at which of them have arrived


def tree_arrays(trees: Sequence[Any]) -> Arrays:
    """From scikit-learn's trees. `links` holds a split's right child or a leaf's row of shares."""
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    bands = np.concatenate([np.maximum(tree.feature, LEAF) for tree in trees])
    links = np.concatenate([tree.children_right + root for tree, root in zip(trees, roots)])
    class_count = trees[0].value.shape[2]
    outcomes, mixtures = zip(*(_outcomes(tree) for tree in trees))
    mixed, rows = np.unique(np.vstack(mixtures), axis=0, return_inverse=True)
    outcome = np.concatenate(outcomes)
    outcome[outcome < 0] = class_count + rows.ravel()
    links[bands == LEAF] = outcome
    return {
        "roots": roots.astype(np.int32),
        "bands": bands.astype(np.int32),
        "thresholds": _rounded_down(np.concatenate([tree.threshold for tree in trees])),
        "links": links.astype(np.int32),
        "shares": np.vstack([np.eye(class_count), mixed]),
    }


def _outcomes(tree: Any) -> tuple[np.ndarray, np.ndarray]:
    """Each leaf's only class, or -1 and a row of shares."""
    values = tree.value[tree.feature < 0, 0]
    pure = np.count_nonzero(values, axis=1) == 1
    sums = values[~pure].sum(axis=1, keepdims=True)  # counts, before scikit-learn 1.4
    shares = values[~pure] / np.where(np.isclose(sums, 1), 1, sums)
    return np.where(pure, values.argmax(axis=1), -1), shares


def _rounded_down(thresholds: np.ndarray) -> np.ndarray:
    """A float32 is at most one of these just when it is at most the float64 threshold."""
    nearest = thresholds.astype(np.float32)
    return np.where(nearest > thresholds, np.nextafter(nearest, np.float32(-np.inf)), nearest)


class Trees:
    def __init__(self, arrays: Arrays) -> None:
        self.roots, self.bands, self.links = (
            arrays[name].astype(np.intp, casting="safe") for name in ("roots", "bands", "links")
        )
        self.thresholds, self.shares = arrays["thresholds"].astype(np.float32), arrays["shares"]
        self.is_leaf = self.bands == LEAF
        self._check(len(arrays["centre"]))
        self.levels = self._levels()
        # A leaf leads to itself, so that a pixel that has arrived can keep in step with the rest.
        self._rights = np.where(self.is_leaf, np.arange(len(self.links)), self.links)
        self._limits = np.where(self.is_leaf, np.float32(np.nan), self.thresholds)
        self._steps = np.column_stack([self._rights, np.arange(len(self.links)) + 1]).ravel()

    def _check(self, band_count: int) -> None:
        """Every node is a root or has one parent, which comes before it. So there is no cycle."""
        splits, nodes = np.flatnonzero(~self.is_leaf), np.arange(len(self.bands))
        reached = np.concatenate([self.roots, splits + 1, self.links[splits]])
        outcomes, class_count = self.links[self.is_leaf], self.shares.shape[1]
        if not (
            len(self.roots)
            and self.bands.shape == self.links.shape == self.thresholds.shape
            and np.array_equal(np.sort(reached), nodes)
            and (self.links[splits] > splits).all()
            and LEAF <= self.bands.min() <= self.bands.max() < band_count
            and 0 <= outcomes.min() <= outcomes.max() < len(self.shares)
            and np.array_equal(self.shares[:class_count], np.eye(class_count))
            and self.shares.min() >= 0
            and np.allclose(self.shares.sum(axis=1), 1)
        ):
            raise ValueError("its trees are malformed")

    def _levels(self) -> list[np.ndarray]:
        """The splits at each depth."""
        levels: list[np.ndarray] = []
        nodes = self.roots
        while len(splits := nodes[~self.is_leaf[nodes]]):
            if len(levels) == MAX_DEPTH:
                raise ValueError("its trees are too deep")
            levels.append(splits)
            nodes = np.concatenate([splits + 1, self.links[splits]])
        return levels

    def leaves(self, values: np.ndarray, roots: np.ndarray) -> np.ndarray:
        """The leaf of each column of float32 `values`: a row for each of the `roots`."""
        count, flat = values.shape[1], np.ascontiguousarray(values.T).ravel()
        nodes = roots.repeat(count)
        starts = np.tile(np.arange(count) * len(values), len(roots))
        found, places = np.empty_like(nodes), np.arange(len(nodes))
        while len(nodes):
            checkpoint()
            for _ in range(STRIDE):
                left = flat.take(starts + self.bands.take(nodes)) <= self._limits.take(nodes)
                nodes = self._steps.take(2 * nodes + left)
            found[places] = nodes
            going = np.flatnonzero(~self.is_leaf.take(nodes))
            nodes, starts, places = nodes.take(going), starts.take(going), places.take(going)
        return found.reshape(len(roots), count)

    def votes(self, values: np.ndarray) -> np.ndarray:
        """Each class's summed shares, added in the order of the trees as scikit-learn adds them."""
        total = np.zeros((values.shape[1], self.shares.shape[1]))
        step = max(WALK_VALUES // values.shape[1], 1)
        for first in range(0, len(self.roots), step):
            for leaves in self.leaves(values, self.roots[first : first + step]):
                total += self.shares.take(self.links.take(leaves), axis=0)
        return np.ascontiguousarray(total.T)

"""Decision trees as plain arrays.

The nodes of all trees are numbered depth first, so a split's left child is the node after it.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..kernels import places_in_runs
from ..language import tr
from .base import Arrays

LEAF = -1  # in place of a band
MAX_DEPTH, MAX_TREES = 1000, 2000


def plain_tree(tree: Any) -> Arrays:
    """From scikit-learn's. `links` holds a split's right child, or a leaf's row of shares.

    The first rows, one for each class alone, are left for `joined` to add.
    """
    links = tree.children_right.astype(np.int32)
    links[tree.feature < 0], shares = leaf_outcomes(tree.value[tree.feature < 0, 0])
    return {
        "bands": np.maximum(tree.feature, LEAF).astype(np.int32),
        "thresholds": _rounded_down(tree.threshold),
        "links": links,
        "sizes": tree.n_node_samples.astype(np.int32),
        "shares": shares,
    }


def leaf_outcomes(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From counts or shares by leaf and class: the leaves' links, and the mixed ones' shares."""
    mixed, outcomes = np.count_nonzero(values, axis=1) > 1, values.argmax(axis=1)
    sums = values[mixed].sum(axis=1, keepdims=True)
    shares = values[mixed] / np.where(np.abs(sums - 1) < 1e-9, 1, sums)
    shares, rows = np.unique(shares, axis=0, return_inverse=True)
    outcomes[mixed] = values.shape[1] + rows.ravel()
    return outcomes, shares


def joined(trees: Sequence[Arrays]) -> Arrays:
    arrays = {name: np.concatenate([tree[name] for tree in trees]) for name in trees[0]}
    class_count, roots, rows = arrays["shares"].shape[1], [0], 0
    for tree in trees:
        links = arrays["links"][roots[-1] :][: len(tree["links"])]
        links += np.where(tree["bands"] == LEAF, rows * (links >= class_count), roots[-1])
        roots.append(roots[-1] + len(links))
        rows += len(tree["shares"])
    shares = np.vstack([np.eye(class_count), arrays["shares"]])
    return {**arrays, "roots": np.array(roots[:-1], np.int32), "shares": shares}


def _rounded_down(thresholds: np.ndarray) -> np.ndarray:
    """A float32 is at most one of these just when it is at most the float64 threshold."""
    nearest = thresholds.astype(np.float32)
    return np.where(nearest > thresholds, np.nextafter(nearest, np.float32(-np.inf)), nearest)


class Trees:
    def __init__(self, arrays: Arrays) -> None:
        self.roots, self.bands, self.links, self.sizes = (
            arrays[name].astype(np.int32, casting="safe", copy=False)
            for name in ("roots", "bands", "links", "sizes")
        )
        self.thresholds, self.shares = arrays["thresholds"].astype(np.float32), arrays["shares"]
        self.is_leaf = self.bands == LEAF
        self._check(len(arrays["centre"]))
        self.depths = self._split_depths()

    def _check(self, band_count: int) -> None:
        """Every node is a root or has one parent, which comes before it. So there is no cycle."""
        splits, nodes = np.flatnonzero(~self.is_leaf), np.arange(len(self.bands))
        reached = np.concatenate([self.roots, splits + 1, self.links[splits]])
        outcomes, class_count = self.links[self.is_leaf], self.shares.shape[1]
        if not (
            0 < len(self.roots) <= MAX_TREES
            and self.bands.shape == self.links.shape == self.thresholds.shape == self.sizes.shape
            and np.isfinite(self.thresholds).all()
            and self.sizes.min() > 0
            and np.array_equal(self.tree_of(self.links[splits]), self.tree_of(splits))
            and np.array_equal(self.roots, np.sort(self.roots))
            and np.array_equal(np.sort(reached), nodes)
            and (self.links[splits] > splits).all()
            and LEAF <= self.bands.min() <= self.bands.max() < band_count
            # A walk keeps a jump within a tree and a band in 31 bits.
            and np.diff(self.roots, append=len(nodes)).max() * 2.0 * band_count < 2**31
            and 0 <= outcomes.min() <= outcomes.max() < len(self.shares)
            and np.array_equal(self.shares[:class_count], np.eye(class_count))
            and self.shares.min() >= 0
            and np.allclose(self.shares.sum(axis=1), 1)
        ):
            raise ValueError(tr("its trees are malformed"))

    def _split_depths(self) -> np.ndarray:
        depths, nodes = np.zeros(len(self.links), np.uint16), self.roots
        for depth in range(MAX_DEPTH + 1):
            if not len(splits := nodes[~self.is_leaf[nodes]]):
                return depths
            depths[splits] = depth
            nodes = np.concatenate([splits + 1, self.links[splits]])
        raise ValueError(tr("its trees are too deep"))

    def tree_of(self, nodes: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.roots, nodes, side="right") - 1

    @cached_property
    def pure_leaves_by_size(self) -> tuple[np.ndarray, np.ndarray]:
        """The leaves of one class, and how many of that class in the same tree are larger."""
        leaves = np.flatnonzero(self.is_leaf & (self.links < self.shares.shape[1]))
        groups = self.links[leaves] * np.intp(len(self.roots)) + self.tree_of(leaves)
        order = np.argsort(groups * 2**31 - self.sizes[leaves], kind="stable")
        return leaves[order], places_in_runs(groups[order])

    def steps_per_pixel(self) -> float:
        """How many splits a training pixel passes in all the trees, on average."""
        return float(self.sizes[~self.is_leaf].sum(dtype=float) / self.sizes[self.roots].mean())

    def splits_above(self, leaves: np.ndarray) -> list[np.ndarray]:
        """The splits on the way to any of the leaves, level by level."""
        wanted, nodes = np.zeros(len(self.links), bool), leaves
        while len(nodes):
            nodes = self.parents.take(nodes)
            nodes = nodes[~wanted.take(nodes)]
            wanted[nodes] = True
        splits = np.flatnonzero(wanted & ~self.is_leaf)
        depths = self.depths[splits]
        levels = np.split(splits[depths.argsort(kind="stable")], np.bincount(depths).cumsum())
        return levels[:-1]

    @cached_property
    def parents(self) -> np.ndarray:
        """A root is its own."""
        parents, splits = np.arange(len(self.links), dtype=np.int32), np.flatnonzero(~self.is_leaf)
        parents[splits + 1] = parents[self.links[splits]] = splits
        return parents

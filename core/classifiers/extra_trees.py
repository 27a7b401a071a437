"""Extremely randomised trees (Geurts, Ernst and Wehenkel 2006), grown with NumPy alone.

Several trees grow together, level by level. The pixels of a level are kept in runs, by node and
within that by class, so that one `reduceat` serves all its nodes.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..kernels import parts_of
from ..raster.runner import checkpoint, map_windows
from .base import Arrays
from .cost import Cost, ProblemSize
from .random_forest import DEPTH, MIN_LEAF, SPLIT_BANDS, TREES, RandomForest
from .trees import LEAF, MAX_DEPTH, leaf_outcomes

BATCH_VALUES = 2**19  # of the trees that grow together: their pixels, times the bands tried
BATCH_BYTES = 64 * BATCH_VALUES
CUTS = 8  # the fewest places for a cut in a node's range; there are up to twice as many
TREE_COST, SPLIT_COST = 3e-4, 9e-9  # of a tree; of a pixel, band and level


class ExtraTrees(RandomForest):
    id = "extratrees"
    title = "Extra trees"
    description = (
        "Grows many decision trees with random cuts, and lets them vote. Like a random forest, it "
        "needs no tuning and takes bands in any mix of units. It is often a little more accurate, "
        "and needs no further Python packages."
    )

    def check_ready(self) -> None:
        """NumPy is enough."""

    def own_cost(self, size: ProblemSize) -> Cost:
        splits = size.pixels * math.log2(size.pixels) * self._tried(size.features)
        fitting = self.settings[TREES.name] * (TREE_COST + splits * SPLIT_COST)
        return Cost(fitting, super().own_cost(size).scoring)

    def _tried(self, bands: int) -> int:
        return int(min(self.settings[SPLIT_BANDS.name] or math.sqrt(bands), bands))

    def _grow(
        self,
        values: np.ndarray,
        classes: np.ndarray,
        weights: np.ndarray,
        size: int,
        seed: int,
        job: Job,
    ) -> list[Arrays]:
        tried, depth = self._tried(values.shape[1]), self.settings[DEPTH.name] or MAX_DEPTH
        order = classes.argsort(kind="stable")
        values, classes = values.T.take(order, axis=1), classes[order].astype(np.uint16)
        grower = _Grower(values, classes, weights, tried, self.settings[MIN_LEAF.name], depth)

        def grow(batch: slice) -> list[Arrays]:
            rng = np.random.default_rng([seed, batch.start])
            drawn = [np.sort(rng.permutation(len(classes))[:size]) for _ in range(count)[batch]]
            return [self._affordable(tree) for tree in grower.grow(drawn, rng)]

        count = self.settings[TREES.name]
        batches = list(parts_of(count, max(BATCH_VALUES // (size * tried), 1)))
        with map_windows(grow, batches, job, BATCH_BYTES) as grown:
            return [tree for _, trees in grown for tree in trees]


class _Layer(NamedTuple):
    """The next level has the left children of all its splits, and then the right ones."""

    bands: np.ndarray
    thresholds: np.ndarray
    sizes: np.ndarray
    counts: np.ndarray  # by leaf and class


class _Grower(NamedTuple):
    values: np.ndarray  # a row for each band
    classes: np.ndarray  # in order
    weights: np.ndarray  # of a pixel of each class
    tried: int
    min_leaf: int
    max_depth: int

    def grow(self, drawn: list[np.ndarray], rng: np.random.Generator) -> list[Arrays]:
        """A tree for each sorted set of pixels."""
        pixels = np.concatenate(drawn)
        sizes, levels = np.array([len(some) for some in drawn]), list[_Layer]()
        while len(sizes):
            checkpoint()
            bands, thresholds = self._splits(pixels, sizes, len(levels), rng)
            splits = bands != LEAF
            going = splits.repeat(sizes)
            counts = self._class_counts(pixels.compress(~going), sizes[~splits])
            levels.append(_Layer(bands, thresholds, sizes, counts))
            pixels, sizes = pixels.compress(going), sizes[splits]
            seen = self._seen(bands[splits], pixels, sizes)
            left = seen <= thresholds[splits].repeat(sizes)
            lefts = np.add.reduceat(left, sizes.cumsum() - sizes, dtype=np.int64)
            pixels = np.concatenate([pixels.compress(left), pixels.compress(~left)])
            sizes = np.concatenate([lefts, sizes - lefts])
        return _depth_first(levels)

    def _seen(self, bands: np.ndarray, pixels: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """The pixels' values in their node's column of `bands`."""
        places = (bands * len(self.classes)).repeat(sizes, axis=-1)
        places += pixels
        return self.values.take(places, mode="wrap")

    def _class_counts(self, pixels: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        count = len(self.weights)
        cells = np.arange(len(sizes)).repeat(sizes) * count + self.classes.take(pixels)
        return np.bincount(cells, minlength=len(sizes) * count).reshape(-1, count) * self.weights

    def _splits(
        self, pixels: np.ndarray, sizes: np.ndarray, depth: int, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each node's band and threshold. One whose bands are all constant tries the next ones."""
        bands, thresholds = np.full(len(sizes), LEAF), np.zeros(len(sizes), np.float32)
        ends, order = sizes.cumsum(), rng.permutation(len(self.values))
        mixed = self.classes[pixels[ends - sizes]] != self.classes[pixels[ends - 1]]
        waiting = mixed & (sizes >= 2 * self.min_leaf) & (depth < self.max_depth)
        firsts = rng.integers(len(order), size=len(sizes))
        for turn in parts_of(len(order), self.tried):
            if not waiting.any():
                break
            nodes = np.flatnonzero(waiting)
            tried = order.take(firsts[nodes] + np.arange(len(order))[turn, None], mode="wrap")
            bands[nodes], thresholds[nodes], waiting[nodes] = self._best_cuts(
                pixels.compress(waiting.repeat(sizes)), sizes[nodes], tried, rng
            )
        return bands, thresholds

    def _best_cuts(
        self, pixels: np.ndarray, sizes: np.ndarray, tried: np.ndarray, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """By Gini impurity, of one random cut in each of the bands in a node's column of `tried`.

        The third result says whether all of those bands are constant.
        """
        starts, classes = sizes.cumsum() - sizes, self.classes.take(pixels)
        seen = self._seen(tried, pixels, sizes)
        low, high = (end.reduceat(seen, starts, axis=1) for end in (np.minimum, np.maximum))
        cuts = _random_cuts(low, high, rng)

        opens_run = np.append(True, classes[1:] != classes[:-1])
        opens_run[starts] = True
        runs = np.flatnonzero(opens_run)
        firsts, weights = np.searchsorted(runs, starts), self.weights[classes[runs]]
        lefts = np.add.reduceat(seen <= cuts.repeat(sizes, axis=1), runs, axis=1, dtype=np.int32)

        def by_node(by_run: np.ndarray) -> np.ndarray:
            return np.add.reduceat(by_run, firsts, axis=1)

        sides = lefts * weights, (np.diff(runs, append=len(pixels)) - lefts) * weights
        purity = sum(by_node(side * side) / np.maximum(by_node(side), 1e-30) for side in sides)
        left_sizes = by_node(lefts)
        allowed = np.minimum(left_sizes, sizes - left_sizes) >= self.min_leaf
        best = (purity * allowed).argmax(axis=0), np.arange(len(sizes))
        return np.where(allowed[best], tried[best], LEAF), cuts[best], (low == high).all(axis=0)


def _random_cuts(low: np.ndarray, high: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """From `low` to under `high`, among the multiples of a power of two that suits the range.

    The trees then share most of their thresholds, which makes them much quicker to apply.
    """
    step = np.ldexp(np.float32(0.5 / CUTS), np.frexp(high - low + np.float32(1e-20))[1])
    first, end = np.ceil(low / step), np.ceil(high / step)
    cuts = step * (first + np.floor(rng.random(low.shape, np.float32) * (end - first)))
    return np.where(cuts < high, cuts, low)


def _depth_first(levels: list[_Layer]) -> list[Arrays]:
    """Each tree with its nodes in the order of `plain_tree`."""
    spans = [np.zeros(0, np.int64)]  # the nodes in each node's subtree, by level
    for level in reversed(levels):
        spans.insert(0, np.ones(len(level.bands), np.int64))
        spans[0][level.bands != LEAF] += spans[1].reshape(2, -1).sum(axis=0)
    places, links = [spans[0].cumsum() - spans[0]], np.zeros(spans[0].sum(), np.int32)
    for level, below in zip(levels, spans[1:]):
        splits = places[-1][level.bands != LEAF]
        links[splits] = splits + 1 + below[: len(splits)]
        places.append(np.r_[splits + 1, links[splits]])
    bands, thresholds, sizes, counts = map(np.concatenate, zip(*levels))
    order, count_rows = np.argsort(np.concatenate(places)), np.cumsum(bands == LEAF) - 1

    def tree(root: int, span: int) -> Arrays:
        nodes, own_links = order[root : root + span], links[root : root + span] - np.int32(root)
        leaves = bands[nodes] == LEAF
        own_links[leaves], shares = leaf_outcomes(counts[count_rows[nodes[leaves]]])
        return {
            "bands": bands[nodes].astype(np.int32),
            "thresholds": thresholds[nodes],
            "links": own_links,
            "sizes": sizes[nodes].astype(np.int32),
            "shares": shares,
        }

    return list(map(tree, places[0].tolist(), spans[0].tolist()))

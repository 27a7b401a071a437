"""Exact nearest neighbours of many pixels at once, and a short cut to most of their votes.

A pixel visits its nearest leaf first, which bounds how far its neighbours can be, and then only
the leaves whose boxes reach within that bound.
"""

from __future__ import annotations

import numpy as np

from .kernels import parts_of
from .leaves import FAR, VISIT_VALUES, Leaf, Leaves, Visitors

CLASS_BITS, DISTANCE_BITS = 10, 31


class MajoritySearch:
    """Settles a vote where a majority of one class is nearer than anything of another.

    Its leaves each hold one class, so a pixel can skip the other leaves of its own.
    """

    def __init__(self, samples: np.ndarray, classes: np.ndarray, count: int) -> None:
        self._majority = count // 2 + 1
        groups = [np.flatnonzero(classes == at) for at in range(int(classes.max()) + 1)]
        self._leaves = Leaves(samples, groups, 3 * self._majority - 1)
        self._classes = classes[[leaf.rows[0] for leaf in self._leaves.all]]

    def winners(self, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each pixel's likely class, and whether that is certain."""
        visitors, bounds = Visitors(self._leaves, pixels), np.empty(pixels.shape[1], np.float32)
        for at, leaf in enumerate(self._leaves.all):
            for visit in visitors.visit(leaf, visitors.homes == at):
                ranked = np.sort(visitors.slot_minima(visit).T)
                bounds[visit.pixels] = visitors.widened(ranked[:, self._majority - 1], visit.pixels)
        winners, certain = self._classes.take(visitors.homes), bounds < FAR / 2
        for own, leaf in zip(self._classes, self._leaves.all):
            rivalled = certain & (winners != own) & visitors.reach(leaf, bounds)
            for visit in visitors.visit(leaf, rivalled):
                nearest = visit.partial.min(axis=0) + visit.least
                certain[visit.pixels] = nearest > bounds[visit.pixels]
        return winners, certain


class NeighbourSearch:
    """Finds in float32 whatever might be a neighbour, and then measures it in float64."""

    def __init__(self, samples: np.ndarray, classes: np.ndarray, count: int) -> None:
        self._samples, self._classes, self._count = samples, classes.astype(np.int64), count
        self._leaves = Leaves(samples, [np.arange(len(samples))], count)

    def nearest(self, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Classes and distances of the neighbours: a row for each, the nearest first.

        Of samples at one distance, to seven digits, those of the lower class come first.
        """
        owners, rows = self._candidates(pixels)
        queries, squares = np.ascontiguousarray(pixels[:-1].T), np.empty(len(rows), np.float32)
        step = max(VISIT_VALUES // 8 // queries.shape[1], 256)
        for part in parts_of(len(rows), step):
            gaps = queries.take(owners[part], axis=0) - self._samples.take(rows[part], axis=0)
            squares[part] = np.einsum("ij,ij->i", gaps, gaps)
        # Positive floats sort as their bits do, so one sort orders by pixel, distance and class.
        keys = owners << DISTANCE_BITS | squares.view(np.int32)
        keys = keys << CLASS_BITS | self._classes[rows]
        keys.sort()
        found = np.bincount(owners, minlength=len(queries))
        keys = keys[np.cumsum(found) - found + np.arange(self._count)[:, None]]
        squares = (keys >> CLASS_BITS & 2**DISTANCE_BITS - 1).astype(np.int32).view(np.float32)
        return keys & 2**CLASS_BITS - 1, np.sqrt(squares, dtype=float)

    def _candidates(self, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a pixel and a sample's row, among which are all the neighbours."""
        visitors = Visitors(self._leaves, pixels)
        # Each slot holds the least distance seen among its own share of the rows, so the largest
        # slot is a distance within which enough neighbours are known to lie.
        slots = np.full((self._count, pixels.shape[1]), FAR / 2, np.float32)
        bounds, found = slots[0].copy(), []

        def search(leaf: Leaf, wanted: np.ndarray) -> None:
            for visit in visitors.visit(leaf, wanted):
                some, partial = visit.pixels, visit.partial
                slots[:, some] = least = np.minimum(
                    slots.take(some, axis=1), visitors.slot_minima(visit)
                )
                bounds[some] = limits = visitors.widened(least.max(axis=0), some)
                hits = np.flatnonzero(partial <= limits - visit.least)
                rows, columns = np.divmod(hits, len(some))
                found.append(
                    (some[columns], leaf.rows[rows], partial.ravel()[hits] + visit.least[columns])
                )

        for at, leaf in enumerate(self._leaves.all):
            search(leaf, visitors.homes == at)
        for at, leaf in enumerate(self._leaves.all):
            search(leaf, (visitors.homes != at) & visitors.reach(leaf, bounds))
        owners, rows, distances = map(np.concatenate, zip(*found))
        near = np.flatnonzero(distances <= bounds[owners])
        return owners[near], rows[near]

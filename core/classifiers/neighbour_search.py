"""Exact nearest neighbours of many pixels at once.

The samples are split into compact leaves. A pixel visits its own leaf first, which bounds how far
its neighbours can be, and then only the leaves whose boxes reach within that bound. A visit is one
float32 matrix product. Whatever might be a neighbour, given its rounding, is measured in float64.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..raster.runner import checkpoint
from .kernels import first_marked, product, rounding, squared_norms

BOX_AXES = 10  # principal axes along which the leaves are split and boxed
VISIT_VALUES = 2**19  # distances computed at a time
PADDING = 1e30  # the distance to the rows that fill up a leaf
CLASS_BITS, DISTANCE_BITS = 10, 31


class Leaf(NamedTuple):
    rows: np.ndarray  # of the samples
    weights: np.ndarray  # times a pixel: the squared distances, less the pixel's squared norm
    low: np.ndarray
    high: np.ndarray


class NeighbourIndex:
    def __init__(self, samples: np.ndarray, classes: np.ndarray, count: int) -> None:
        self.samples, self.classes, self.count = samples, classes.astype(np.int64), count
        self.axes = np.linalg.eigh(samples.T @ samples)[1].T[::-1][:BOX_AXES].astype(np.float32)
        positions = samples @ self.axes.T
        size = max(256, 3 * math.isqrt(len(samples)), 4 * count)
        groups = _split(np.arange(len(samples)), positions, size)
        self.leaves = [self._leaf(rows, positions[rows]) for rows in groups]
        self.centres = _distance_weights(np.array([samples[rows].mean(axis=0) for rows in groups]))

    def _leaf(self, rows: np.ndarray, positions: np.ndarray) -> Leaf:
        padding = np.zeros((-len(rows) % self.count, self.samples.shape[1] + 1), np.float32)
        padding[:, -1] = PADDING
        box = [edge[:, None].astype(np.float32) for edge in (positions.min(0), positions.max(0))]
        return Leaf(rows, np.vstack([_distance_weights(self.samples[rows]), padding]), *box)

    def nearest(self, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Classes and distances of the neighbours: a row for each, the nearest first.

        Of samples at one distance, to seven digits, those of the lower class come first.
        """
        owners, rows = _Search(self, pixels).candidates()
        queries = np.ascontiguousarray(pixels[:-1].T)
        squares = np.empty(len(rows), np.float32)
        step = max(VISIT_VALUES // 8 // queries.shape[1], 256)
        for part in (slice(start, start + step) for start in range(0, len(rows), step)):
            differences = queries.take(owners[part], axis=0) - self.samples.take(rows[part], axis=0)
            squares[part] = np.einsum("ij,ij->i", differences, differences)
        # Positive floats sort as their bits do, so one sort orders by pixel, distance and class.
        keys = (owners << DISTANCE_BITS | squares.view(np.int32)) << CLASS_BITS | self.classes[rows]
        keys.sort()
        found = np.bincount(owners, minlength=len(queries))
        keys = keys[np.cumsum(found) - found + np.arange(self.count)[:, None]]
        squares = (keys >> CLASS_BITS & 2**DISTANCE_BITS - 1).astype(np.int32).view(np.float32)
        return keys & 2**CLASS_BITS - 1, np.sqrt(squares, dtype=float)


class _Search:
    """One pass of some pixels over the leaves."""

    def __init__(self, index: NeighbourIndex, pixels: np.ndarray) -> None:
        self._index = index
        self._pixels = np.clip(pixels, -1e12, 1e12).astype(np.float32)
        self._queries = np.ascontiguousarray(self._pixels.T)
        self._norms = squared_norms(self._pixels[:-1])
        self._error = np.float32(6 * rounding(len(pixels)))
        # Each slot has its own share of every leaf and holds the least distance seen in it, so
        # the largest slot is a distance within which enough neighbours are known to lie.
        self._slots = np.full((index.count, pixels.shape[1]), PADDING / 2, np.float32)
        self._bounds = self._slots[0].copy()
        self._found: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []

    def candidates(self) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a pixel and a sample's row, among which are all the neighbours."""
        to_centres = product(self._index.centres, self._pixels)
        homes = first_marked(to_centres == to_centres.min(axis=0))
        for at, leaf in enumerate(self._index.leaves):
            self._visit(leaf, np.flatnonzero(homes == at))
        positions = product(self._index.axes, self._pixels[:-1])
        for at, leaf in enumerate(self._index.leaves):
            gaps = np.maximum(leaf.low - positions, positions - leaf.high)
            np.maximum(gaps, np.zeros_like(self._norms), out=gaps)
            reached = squared_norms(gaps) <= self._bounds + self._norms
            self._visit(leaf, np.flatnonzero(reached & (homes != at)))
        owners, rows, distances = map(np.concatenate, zip(*self._found))
        near = np.flatnonzero(distances <= self._bounds[owners])
        return owners[near], rows[near]

    def _visit(self, leaf: Leaf, visitors: np.ndarray) -> None:
        step = max(VISIT_VALUES // len(leaf.weights), 256) // 32 * 32 + 16
        for start in range(0, len(visitors), step):
            checkpoint()
            some = visitors[start : start + step]
            distances = product(leaf.weights, self._queries.take(some, axis=0).T)
            least = distances.reshape(-1, len(self._slots), len(some)).min(axis=0)
            self._slots[:, some] = slots = np.minimum(self._slots.take(some, axis=1), least)
            bounds = slots.max(axis=0)
            bounds += self._error * (2 * self._norms[some] + np.abs(bounds))
            self._bounds[some] = bounds
            hits = np.flatnonzero(distances <= bounds)
            rows, columns = np.divmod(hits, len(some))
            self._found.append((some[columns], leaf.rows[rows], distances.ravel()[hits]))


def _distance_weights(points: np.ndarray) -> np.ndarray:
    return np.column_stack([-2 * points, (points**2).sum(axis=1)]).astype(np.float32)


def _split(rows: np.ndarray, positions: np.ndarray, size: int) -> list[np.ndarray]:
    """Halve along the widest axis until no part has more than `size` rows."""
    if len(rows) <= size:
        return [np.sort(rows)]
    order = rows[np.argsort(positions[rows, positions[rows].var(axis=0).argmax()])]
    return [part for half in np.array_split(order, 2) for part in _split(half, positions, size)]

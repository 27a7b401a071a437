"""Exact nearest neighbours of many pixels at once, and a short cut to most of their votes.

A pixel visits its nearest leaf first, which bounds how far its neighbours can be, and then only
the leaves whose fences lie within that bound.
"""

from __future__ import annotations

import numpy as np

from .base import Guess
from .kernels import parts_of
from .leaves import FAR, TILE, Leaves, Visitors

CLASS_BITS, DISTANCE_BITS = 10, 31
MEASURED_VALUES = 2**17  # at a time
HELD_KEYS = 2**20


class MajoritySearch:
    """Settles a vote where too few of other classes are as near as a majority of one.

    Its leaves each hold one class, so a pixel can skip the other leaves of its own.
    """

    def __init__(self, samples: np.ndarray, classes: np.ndarray, count: int) -> None:
        groups = [np.flatnonzero(classes == at) for at in range(int(classes.max()) + 1)]
        self._leaves = Leaves(samples, groups, count // 2 + 1)
        self._minority = count - self._leaves.rank
        self._classes = classes[self._leaves.rows[:, 0]]
        self._allied = self._classes == self._classes[:, None]

    def guess(self, pixels: np.ndarray) -> Guess:
        visitors = Visitors(self._leaves, pixels)
        bounds = visitors.bounds()
        bounded, rivals = bounds < FAR / 2, np.zeros(len(bounds))
        for _, seats, near in visitors.calls(bounds * bounded, self._allied):
            counts = near.view(np.uint8).sum(axis=0, dtype=np.min_scalar_type(len(near)))
            rivals += np.bincount(seats, counts, len(bounds))
        certain = bounded & (rivals <= self._minority)
        guess = Guess(
            np.empty(pixels.shape[1], self._classes.dtype), np.empty(pixels.shape[1], bool)
        )
        guess.classes[visitors.pixels] = self._classes[visitors.homes].repeat(TILE)
        guess.sure[visitors.pixels] = certain
        return guess


class NeighbourSearch:
    """Finds in float32 whatever might be a neighbour, and then measures it in float64."""

    def __init__(self, samples: np.ndarray, classes: np.ndarray, count: int) -> None:
        self._samples, self._classes, self._count = samples, classes.astype(np.int64), count
        self._leaves = Leaves(samples, [np.arange(len(samples))], count)
        self.leaf_count = len(self._leaves.rows)

    def nearest(self, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Classes and distances of the neighbours: a row for each, the nearest first.

        Of samples at one distance, to seven digits, those of the lower class come first.
        """
        visitors = Visitors(self._leaves, pixels)
        queries, held = pixels[:-1].T.take(visitors.pixels, axis=0), []
        for leaves, seats, near in visitors.calls(visitors.bounds()):
            rows, columns = np.divmod(np.flatnonzero(near), len(seats))
            rows = self._leaves.rows[leaves.take(columns // TILE), rows]
            held.append(self._keys(queries, seats.take(columns), rows))
            if sum(map(len, held)) > HELD_KEYS + len(queries) * self._count:
                held = [self._first(held)]
        keys = np.empty((pixels.shape[1], self._count), np.int64)
        keys[visitors.pixels] = self._first(held).reshape(len(queries), -1)
        keys = np.ascontiguousarray(keys.T)
        squares = (keys >> CLASS_BITS & 2**DISTANCE_BITS - 1).astype(np.int32).view(np.float32)
        return keys & 2**CLASS_BITS - 1, np.sqrt(squares, dtype=float)

    def _keys(self, queries: np.ndarray, seats: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Positive floats sort as their bits do, so these sort by pixel, distance and class."""
        squares = np.empty(len(rows), np.float32)
        for part in parts_of(len(rows), max(MEASURED_VALUES // queries.shape[1], 256)):
            gaps = queries.take(seats[part], axis=0)
            gaps -= self._samples.take(rows[part], axis=0)
            squares[part] = np.einsum("ij,ij->i", gaps, gaps)
        keys = seats << DISTANCE_BITS | squares.view(np.int32)
        return keys << CLASS_BITS | self._classes.take(rows)

    def _first(self, held: list[np.ndarray]) -> np.ndarray:
        """Each pixel's lowest keys, in order."""
        keys = np.sort(np.concatenate(held))
        seats = keys >> DISTANCE_BITS + CLASS_BITS
        kept = np.ones(len(keys), bool)
        kept[self._count :] = seats[self._count :] != seats[: -self._count]
        return keys[kept]

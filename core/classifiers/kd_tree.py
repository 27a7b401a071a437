"""A k-d tree of training samples, and the exact nearest neighbours of many pixels at once.

A pixel visits its nearest leaf first, which bounds how far its neighbours can be, and then only
the leaves whose fences lie within that bound.

A visit is a float32 matrix product. It is taken about the leaf's own centre, which keeps tight
classes precise, and its rounding is bounded, so that searches built on it can be exact. A leaf's
visitors go in tiles, and many tiles in one call, since threads would queue between short calls.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..kernels import first_marked, parts_of, product, rounding, squared_norms, tiled_product
from ..raster.runner import checkpoint
from .base import Guess

AXES = 15  # principal axes along which the leaves are split and fenced
TURNS = 8  # of a fence towards the nearest point of its leaf's hull
TILE = 32  # pixels
VISIT_VALUES = 2**19  # distances computed at a time
FAR = 1e30  # the distance to the rows that fill up a leaf


class KDTree:
    def __init__(self, samples: np.ndarray, groups: Sequence[np.ndarray], rank: int) -> None:
        """No leaf mixes `groups` of rows. Searches bound the distance to the `rank`th nearest."""
        self.rank, self.slots = rank, 8 * math.ceil(rank / 4)
        axes = np.linalg.eigh(product(samples.T, samples))[1].T[::-1][:AXES]
        positions = product(axes, samples.T).T
        size = max(64, 3 * math.isqrt(len(samples)) // 2, 4 * rank)
        parts = [rows for group in groups for rows in _split(group, positions, size)]
        self._fill(samples, parts)
        self.axes = np.zeros((len(axes) + 1, samples.shape[1] + 1), np.float32)
        self.axes[:-1, :-1], self.axes[-1, -1] = axes, 1
        places = np.array([positions[rows].mean(axis=0) for rows in parts])
        self.places = _distance_weights(places)
        # By home and leaf. Times a pixel's position: at least how far away all of the leaf is.
        self.fences = np.stack([_fences(positions[rows], places) for rows in parts], axis=1)

    def _fill(self, samples: np.ndarray, parts: list[np.ndarray]) -> None:
        """All leaves get as many rows, which divide evenly among the slots."""
        size, depth = self.slots * math.ceil(max(map(len, parts)) / self.slots), samples.shape[1]
        self.rows = np.zeros((len(parts), size), np.intp)  # of the samples
        # A last 0 leaves a pixel's 1 alone.
        self.centres = np.zeros((len(parts), 1, depth + 1), np.float32)
        # Times a centred pixel: the squared distances, less its squared norm.
        self.weights = np.zeros((len(parts), size, depth + 1), np.float32)
        self.weights[..., -1] = FAR
        for at, rows in enumerate(parts):
            self.rows[at, : len(rows)] = rows
            self.centres[at, 0, :-1] = samples[rows].mean(axis=0)
            centred = samples[rows] - self.centres[at, :, :-1]
            self.weights[at, : len(rows)] = _distance_weights(centred)


class Tiles(NamedTuple):
    leaves: np.ndarray  # one for each tile
    places: np.ndarray  # by tile and seat; a leaf's last visitor also fills its empty seats
    real: np.ndarray  # likewise: False for those copies

    @classmethod
    def of(cls, ends: np.ndarray) -> Tiles:
        """For visitors in order of leaf, with the place at which each leaf's visitors end."""
        sizes = np.diff(ends, prepend=0)
        counts = -(-sizes // TILE)
        leaves = np.arange(len(ends)).repeat(counts)
        shifts = ends - sizes - TILE * (np.cumsum(counts) - counts)
        places = (TILE * np.arange(len(leaves)) + shifts[leaves])[:, None] + np.arange(TILE)
        last = ends[leaves, None] - 1
        return cls(leaves, np.minimum(places, last), places <= last)


class Visit(NamedTuple):
    """Squared distances from the leaves' rows are `partial + norms`, but for rounding."""

    tiles: slice
    partial: np.ndarray  # a column for each seat
    norms: np.ndarray


class Call(NamedTuple):
    leaves: np.ndarray  # one for each tile
    seats: np.ndarray  # the visitor of each column
    near: np.ndarray  # by row and column: whether it may lie within the visitor's bound


class Visitors:
    """Some pixels, grouped in tiles by their nearest leaf, their home. A few come twice."""

    def __init__(self, leaves: KDTree, pixels: np.ndarray) -> None:
        self._leaves, self._error, pixels = leaves, _error(pixels), _narrowed(pixels)
        positions = product(leaves.axes, pixels)
        to_places = product(leaves.places, positions)
        homes = first_marked(to_places == to_places.min(axis=0))
        tiles = Tiles.of(np.cumsum(np.bincount(homes)))
        self.homes = tiles.leaves
        self.pixels = np.argsort(homes, kind="stable").take(tiles.places.ravel())
        self._rows = np.ascontiguousarray(pixels.T).take(self.pixels, axis=0)
        self._positions = np.ascontiguousarray(positions.T).take(self.pixels, axis=0)
        self._blur = _blur(pixels).take(self.pixels)

    def bounds(self, spare: int = 0) -> np.ndarray:
        """A squared distance within which the home has enough rows."""
        seats = np.arange(len(self.pixels)).reshape(-1, TILE)
        slots, rank = self._leaves.slots, self._leaves.rank + spare
        visits = self._visits(self.homes, seats)
        found = [_bounds(partial, norms, slots, rank, self._error) for _, partial, norms in visits]
        return np.concatenate(found) + self._blur

    def within(self, bounds: np.ndarray, barred: np.ndarray | None = None) -> np.ndarray:
        """By leaf and visitor: whether the fence is in bounds. `barred` is by home and leaf."""
        fences = self._leaves.fences.take(self.homes, axis=0)
        if barred is not None:
            fences[barred.take(self.homes, axis=0), -1] = FAR
        gaps = tiled_product(fences, self._positions.reshape(len(fences), TILE, -1))
        return gaps <= np.sqrt(bounds) + np.sqrt(self._blur)

    def calls(self, bounds: np.ndarray, barred: np.ndarray | None = None) -> Iterator[Call]:
        """Visit the leaves that are `within` the bounds."""
        pairs = np.flatnonzero(self.within(bounds, barred))
        firsts = np.arange(len(self._leaves.rows) + 1) * len(bounds)
        tiles = Tiles.of(np.searchsorted(pairs, firsts[1:]))
        seats = pairs.take(tiles.places) - firsts[tiles.leaves, None]
        limits = np.where(tiles.real, bounds.take(seats), -FAR)
        for some, partial, norms in self._visits(tiles.leaves, seats):
            allowed = limits[some].ravel() - norms * (1 - self._error)
            yield Call(tiles.leaves[some], seats[some].ravel(), partial <= allowed)

    def _visits(self, leaves: np.ndarray, seats: np.ndarray) -> Iterator[Visit]:
        weights, centres = self._leaves.weights, self._leaves.centres
        step = VISIT_VALUES // max(TILE * sum(weights.shape[1:]), weights[0].size) | 1
        for some in parts_of(len(leaves), step):
            checkpoint()
            centred = self._rows.take(seats[some], axis=0)
            centred -= centres.take(leaves[some], axis=0)
            norms = squared_norms(centred.reshape(-1, centred.shape[2]).T[:-1])
            yield Visit(some, tiled_product(weights.take(leaves[some], axis=0), centred), norms)


def _narrowed(pixels: np.ndarray) -> np.ndarray:
    return np.clip(pixels, -1e12, 1e12).astype(np.float32, copy=False)


def _error(pixels: np.ndarray) -> np.float32:
    """Of a squared distance in float32, relatively."""
    return np.float32(6 * rounding(len(pixels)))


def _blur(pixels: np.ndarray) -> np.ndarray:
    """What rounding a pixel, or its place on the axes, to float32 can add to a squared distance."""
    return np.float32(2e-9 * len(pixels)) * squared_norms(pixels)


def _bounds(
    partial: np.ndarray, norms: np.ndarray, slots: int, rank: int, error: np.float32
) -> np.ndarray:
    """A squared distance within which `rank` rows lie, since no two slots share a row."""
    minima = partial.reshape(-1, slots, len(norms)).min(axis=0)
    return (np.sort(minima.T)[:, rank - 1] + norms * (1 + error)) * (1 + 4 * error)


def _fences(points: np.ndarray, homes: np.ndarray) -> np.ndarray:
    """For each home, a plane that faces it and has all the points behind it.

    Any direction gives a true bound, and that to the points' hull gives the best. A few steps of
    Gilbert's walk over the hull come close to it.
    """
    ways, columns = points.mean(axis=0) - homes, np.ascontiguousarray(points.T)
    for _ in range(TURNS):
        steps = points[product(ways, columns).argmin(axis=1)] - homes - ways
        shares = -(ways * steps).sum(axis=1) / ((steps**2).sum(axis=1) + 1e-30)
        ways += steps * np.clip(shares, 0, 0.5)[:, None]
    ways /= np.linalg.norm(ways, axis=1, keepdims=True) + 1e-30
    offsets = product(ways, columns).min(axis=1)
    return np.column_stack([-ways, offsets - 1e-5 * np.abs(offsets)]).astype(np.float32)


def _distance_weights(points: np.ndarray) -> np.ndarray:
    return np.column_stack([-2 * points, (points**2).sum(axis=1)]).astype(np.float32)


def _split(rows: np.ndarray, positions: np.ndarray, size: int) -> list[np.ndarray]:
    """Cut across the widest axis, into as few parts of equal length as have at most `size` rows."""
    count = math.ceil(len(rows) / size)
    if count <= 1:
        return [np.sort(rows)] * count
    order = rows[np.argsort(positions[rows, positions[rows].var(axis=0).argmax()])]
    halves = np.split(order, [len(rows) * (count // 2) // count])
    return [part for half in halves for part in _split(half, positions, size)]


CLASS_BITS, DISTANCE_BITS = 10, 31
MEASURED_VALUES = 2**17  # at a time
HELD_KEYS = 2**20
FEW_LEAVES, TRIAL_PIXELS = 8, 100
MOST_VISITED = 0.5  # the share of the leaves beyond which the tree is no help


class MajoritySearch:
    """Settles a vote where too few of other classes are as near as a majority of one.

    Its leaves each hold one class, so a pixel can skip the other leaves of its own.
    """

    def __init__(self, samples: np.ndarray, classes: np.ndarray, count: int) -> None:
        groups = [np.flatnonzero(classes == at) for at in range(int(classes.max()) + 1)]
        self._leaves = KDTree(samples, groups, count // 2 + 1)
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
        self._leaves = KDTree(samples, [np.arange(len(samples))], count)
        self.leaf_count, self._slots = len(self._leaves.rows), 4 * self._leaves.slots
        self._everyone: np.ndarray | None = None
        large = samples.shape[1] > AXES and self.leaf_count > FEW_LEAVES
        if large and self._visited_share() > MOST_VISITED:
            self._everyone = np.pad(
                _distance_weights(samples), [(0, -len(samples) % self._slots), (0, 0)]
            )
            self._everyone[len(samples) :, -1] = FAR

    @property
    def uses_tree(self) -> bool:
        """With many noisy bands the fences keep few leaves out, and one product is quicker."""
        return self._everyone is None

    def _visited_share(self) -> float:
        some = self._samples[:: len(self._samples) // TRIAL_PIXELS + 1]
        visitors = Visitors(self._leaves, np.vstack([some.T, np.ones(len(some))]))
        return float(visitors.within(visitors.bounds(spare=1)).mean())  # each finds itself

    def nearest(self, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Classes and distances of the neighbours: a row for each, the nearest first.

        Of samples at one distance, to seven digits, those of the lower class come first.
        """
        if self._everyone is None:
            visitors = Visitors(self._leaves, pixels)
            seated, candidates = visitors.pixels, self._in_leaves(visitors)
        else:
            seated, candidates = np.arange(pixels.shape[1]), self._among(self._everyone, pixels)
        queries, held = pixels[:-1].T.take(seated, axis=0), []
        for seats, rows in candidates:
            held.append(self._keys(queries, seats, rows))
            if sum(map(len, held)) > HELD_KEYS + len(queries) * self._count:
                held = [self._first(held)]
        keys = np.empty((pixels.shape[1], self._count), np.int64)
        keys[seated] = self._first(held).reshape(len(queries), -1)
        keys = np.ascontiguousarray(keys.T)
        squares = (keys >> CLASS_BITS & 2**DISTANCE_BITS - 1).astype(np.int32).view(np.float32)
        return keys & 2**CLASS_BITS - 1, np.sqrt(squares, dtype=float)

    def _in_leaves(self, visitors: Visitors) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Pairs of a visitor and a sample that might be its neighbour."""
        for leaves, seats, near in visitors.calls(visitors.bounds()):
            rows, columns = np.divmod(np.flatnonzero(near), len(seats))
            yield seats.take(columns), self._leaves.rows[leaves.take(columns // TILE), rows]

    def _among(
        self, weights: np.ndarray, pixels: np.ndarray
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        error = _error(pixels)
        for part in parts_of(pixels.shape[1], (VISIT_VALUES // len(weights) // 48 + 1) * 48):
            checkpoint()
            some = _narrowed(pixels[:, part])
            partial, norms = product(weights, some), squared_norms(some[:-1])
            bounds = _bounds(partial, norms, self._slots, self._count, error) + _blur(some)
            near = partial[: len(self._samples)] <= bounds - norms * (1 - error)
            rows, columns = np.divmod(np.flatnonzero(near), len(norms))
            yield part.start + columns, rows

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

"""Training samples split into compact leaves, so that a pixel need only visit those near it.

A visit is one float32 matrix product. It is taken about the leaf's own centre, which keeps tight
classes precise, and its rounding is bounded, so that searches built on it can be exact.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..raster.runner import checkpoint
from .kernels import first_marked, product, rounding, squared_norms

BOX_AXES = 10  # principal axes along which the leaves are split and boxed
VISIT_VALUES = 2**19  # distances computed at a time
FAR = 1e30  # the distance to the rows that fill up a leaf


class Leaf(NamedTuple):
    rows: np.ndarray  # of the samples
    centre: np.ndarray  # with a last 0, which leaves a pixel's 1 alone
    weights: np.ndarray  # times a centred pixel: the squared distances, less its squared norm
    low: np.ndarray
    high: np.ndarray


class Leaves:
    def __init__(self, samples: np.ndarray, groups: Sequence[np.ndarray], slots: int) -> None:
        """No leaf mixes `groups` of rows. Each is filled up to divide evenly among `slots`."""
        self.slots = slots
        self.axes = np.linalg.eigh(samples.T @ samples)[1].T[::-1][:BOX_AXES].astype(np.float32)
        positions = samples @ self.axes.T
        size = max(256, 3 * math.isqrt(len(samples)), 4 * slots)
        parts = [rows for group in groups for rows in _split(group, positions, size)]
        self.all = [self._leaf(rows, samples[rows], positions[rows]) for rows in parts]
        self.centres = _distance_weights(np.array([leaf.centre[:-1] for leaf in self.all]))

    def _leaf(self, rows: np.ndarray, samples: np.ndarray, positions: np.ndarray) -> Leaf:
        filling = np.zeros((-len(rows) % self.slots, samples.shape[1] + 1), np.float32)
        filling[:, -1] = FAR
        centre = samples.mean(axis=0).astype(np.float32)
        weights = np.vstack([_distance_weights(samples - centre), filling])
        box = [edge[:, None].astype(np.float32) for edge in (positions.min(0), positions.max(0))]
        return Leaf(rows, np.append(centre, np.float32(0)), weights, *box)


class Visit(NamedTuple):
    """Squared distances from a leaf's rows lie between `partial + least` and `partial + most`."""

    pixels: np.ndarray  # which of the visitors; one for each column
    partial: np.ndarray
    least: np.ndarray
    most: np.ndarray


class Visitors:
    """Some pixels, ready to visit leaves."""

    def __init__(self, leaves: Leaves, pixels: np.ndarray) -> None:
        self._slots = leaves.slots
        pixels = np.clip(pixels, -1e12, 1e12).astype(np.float32, copy=False)
        self._rows = np.ascontiguousarray(pixels.T)
        self._positions = product(leaves.axes, pixels[:-1])
        self._error = np.float32(6 * rounding(len(pixels)))  # of a product, relatively
        # What rounding a pixel, or its place on the axes, to float32 can add to a squared distance.
        self._blur = np.float32(2e-9 * len(pixels)) * squared_norms(pixels)
        to_centres = product(leaves.centres, pixels)
        self.homes = first_marked(to_centres == to_centres.min(axis=0))

    def visit(self, leaf: Leaf, wanted: np.ndarray) -> Iterator[Visit]:
        chosen = np.flatnonzero(wanted)
        step = max(VISIT_VALUES // len(leaf.weights), 256) // 32 * 32 + 16
        for start in range(0, len(chosen), step):
            checkpoint()
            some = chosen[start : start + step]
            centred = (self._rows.take(some, axis=0) - leaf.centre).T
            norms = squared_norms(centred[:-1])
            yield Visit(
                some,
                product(leaf.weights, centred),
                norms * (1 - self._error),
                norms * (1 + self._error),
            )

    def slot_minima(self, visit: Visit) -> np.ndarray:
        """At most how far the nearest row of each slot is. No two slots share a row."""
        return visit.partial.reshape(-1, self._slots, len(visit.pixels)).min(axis=0) + visit.most

    def widened(self, bounds: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        """Bounds on squared distances that allow for all other rounding."""
        return bounds * (1 + 4 * self._error) + self._blur[pixels]

    def reach(self, leaf: Leaf, bounds: np.ndarray) -> np.ndarray:
        """Whether the leaf's box lies within each pixel's squared distance."""
        gaps = np.maximum(self._positions, leaf.low)
        np.minimum(gaps, leaf.high, out=gaps)
        gaps -= self._positions
        return squared_norms(gaps) <= bounds


def _distance_weights(points: np.ndarray) -> np.ndarray:
    return np.column_stack([-2 * points, (points**2).sum(axis=1)]).astype(np.float32)


def _split(rows: np.ndarray, positions: np.ndarray, size: int) -> list[np.ndarray]:
    """Halve along the widest axis until no part has more than `size` rows."""
    if len(rows) <= size:
        return [np.sort(rows)]
    order = rows[np.argsort(positions[rows, positions[rows].var(axis=0).argmax()])]
    return [part for half in np.array_split(order, 2) for part in _split(half, positions, size)]

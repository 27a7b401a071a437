"""Haralick's measures of the grey-level co-occurrence matrix around each pixel.

The matrix is symmetric and pools the four directions at a distance of one pixel. It is never
built: each measure is a sum over pairs of pixels, which `window_sums` gives for all pixels at once.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..raster.runner import checkpoint
from .filters import window_sums

MEASURES = ("contrast", "homogeneity", "correlation", "entropy")
LEVELS = 32
COARSE = 8  # levels for entropy: a small window cannot fill a finer matrix
# The two ends of the pairs across, down and on both diagonals.
DIRECTIONS = (
    (np.s_[:, :-1], np.s_[:, 1:]),
    (np.s_[:-1], np.s_[1:]),
    (np.s_[:-1, :-1], np.s_[1:, 1:]),
    (np.s_[:-1, 1:], np.s_[1:, :-1]),
)


def texture(levels: np.ndarray, valid: np.ndarray, radius: int) -> list[np.ndarray]:
    """The MEASURES of the square around each pixel. A pixel with no pair in it counts as flat."""
    levels, valid = np.pad(levels.astype(np.int32), radius), np.pad(valid, radius)
    pairs = [(levels[a], levels[b], valid[a] & valid[b]) for a, b in DIRECTIONS]

    def total(term: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> np.ndarray:
        checkpoint()
        terms = [term(one, other) * both for one, other, both in pairs]
        return _pooled(terms, radius).astype(np.float64)

    count = total(lambda one, other: np.ones_like(one))
    some = np.maximum(count, 1)
    contrast = total(lambda one, other: (one - other) ** 2) / some
    unlikeness = total(lambda one, other: 1 - 1 / (1 + (one - other) ** 2)) / some
    mean = total(np.add) / (2 * some)
    variance = total(lambda one, other: one * one + other * other) / (2 * some) - mean * mean
    correlation = 1 - contrast / (2 * np.maximum(variance, 1e-9))
    return [contrast, 1 - unlikeness, correlation, _entropy(pairs, some, radius)]


def _pooled(terms: list[np.ndarray], radius: int) -> np.ndarray:
    """Each square's sum over the pairs that lie wholly inside it."""
    across, down, falling, rising = terms
    side = 2 * radius + 1
    straight = window_sums(across, side, side - 1) + window_sums(down, side - 1, side)
    return straight + window_sums(falling + rising, side - 1, side - 1)


def _entropy(
    pairs: list[tuple[np.ndarray, np.ndarray, np.ndarray]], count: np.ndarray, radius: int
) -> np.ndarray:
    """In nats. A pair of unlike levels is shared between two cells of the matrix."""
    cells = []
    for one, other, both in pairs:
        low, high = (end(one, other) // (LEVELS // COARSE) for end in (np.minimum, np.maximum))
        cells.append(np.where(both, low * COARSE + high, COARSE**2).astype(np.uint8))
    most = 4 * (2 * radius + 1) ** 2
    sizes, dtype = np.arange(most + 1.0), np.min_scalar_type(most)
    logs = np.log(np.maximum(sizes, 1))
    tables = sizes * logs, sizes * (logs - np.log(2))
    total = np.zeros(count.shape)
    for low, high in zip(*np.triu_indices(COARSE)):
        checkpoint()
        marks = [each == int(low * COARSE + high) for each in cells]
        if any(each.any() for each in marks):
            total += tables[int(low != high)][_pooled([m.astype(dtype) for m in marks], radius)]
    return np.maximum(logs[count.astype(np.intp)] - total / count, 0)

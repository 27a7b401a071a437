"""Distances between a few thousand points."""

from __future__ import annotations

import numpy as np

from ..classifiers.kernels import product


def squared_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """From each row of `first` (down) to each row of `second` (across)."""
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1)
    return np.maximum(squares - 2 * product(first, second.T), 0)

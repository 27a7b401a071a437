"""Which numbers are measurements, in rasters and in arrays alike."""

from __future__ import annotations

import numpy as np

FILL_MAGNITUDE = 1e18  # no measurement is this large; fills such as -3.4e38 and -9.2e18 are
LONG_RUN = 4096  # values


def measured(values: np.ndarray) -> np.ndarray:
    """False for NaN, infinity and huge fill values."""
    if values.dtype.kind != "f":
        return np.ones(values.shape, bool)
    return np.abs(values) < min(FILL_MAGNITUDE, float(np.finfo(values.dtype).max))


def extremes(values: np.ndarray) -> np.ndarray:
    """Each row's least value, and its greatest, however the array lies in memory."""
    (rows, count), step = values.shape, max(LONG_RUN // len(values), 1)
    if values.flags.f_contiguous and count > step:  # NumPy is slow along the short runs
        runs, rest = values.T[: count // step * step].reshape(-1, step * rows), values.T[-step:]
        values = np.vstack([runs.min(axis=0), runs.max(axis=0), rest.ravel()]).reshape(-1, rows).T
    return np.array([values.min(axis=1), values.max(axis=1)])

"""Which numbers are measurements, in rasters and in arrays alike."""

from __future__ import annotations

import numpy as np

FILL_MAGNITUDE = 1e18  # no measurement is this large; fills such as -3.4e38 and -9.2e18 are


def measured(values: np.ndarray) -> np.ndarray:
    """False for NaN, infinity and huge fill values."""
    if values.dtype.kind != "f":
        return np.ones(values.shape, bool)
    return np.abs(values) < min(FILL_MAGNITUDE, float(np.finfo(values.dtype).max))

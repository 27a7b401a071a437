"""How far pixels lie from anything in the training data."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..classifiers.base import Scaler, chunk_for
from ..classifiers.kernels import product, squared_norms
from ..raster.runner import checkpoint
from .distances import squared_distances
from .samples import Samples

EXEMPLARS, GROUPS = 400, 5
COVERED = 0.98  # the share of held-out training pixels that lie within the limit


def exemplars_of(samples: Samples) -> np.ndarray:
    """A few hundred training spectra, by group, exemplar and band. Every class has as many.

    Neighbouring pixels share a group, so that the distance between groups shows how far new
    ground of a known class lies.
    """
    pixels, count = samples.pixels, samples.legend.size
    quota, chosen = max(EXEMPLARS // (GROUPS * count), 1) * GROUPS, []
    for at in range(count):
        # The features' means speak for those that are too small to be drawn.
        features = np.flatnonzero(samples.feature_classes == at)
        features = features[:: 1 + 2 * len(features) // quota]
        rows = np.flatnonzero(pixels.classes == at)[: quota - len(features)]
        owners = np.append(pixels.features[rows], samples.feature_rows[features])
        order = np.lexsort([np.append(pixels.ids[rows], features), owners])
        pool = np.vstack([pixels.values[rows], samples.feature_means[features]])[order]
        chosen.append(np.split(pool[np.arange(quota) * len(pool) // quota], GROUPS))
    return np.concatenate(chosen, axis=1)


class Envelope:
    """Measures distance to the nearest exemplar, in standardised bands. Above 1 is unlike."""

    def __init__(self, exemplars: np.ndarray) -> None:
        rows = exemplars.reshape(-1, exemplars.shape[-1])
        varies = rows.max(axis=0) > rows.min(axis=0)
        self._centre, gain = rows.mean(axis=0), 1 / np.where(varies, rows.std(axis=0), 1)
        self._gain = gain / _limit((rows - self._centre) * gain)
        points = (rows - self._centre) * self._gain
        self._weights = np.column_stack([-2 * points, (points**2).sum(axis=1)])

    def place(self, raw: np.ndarray, scale: Any = 1.0, offset: Any = 0.0) -> np.ndarray:
        """Pixels (columns) in the space where distances are taken, with a last row of ones."""
        scaler = Scaler((self._centre - offset) / scale, self._gain * scale)
        return scaler.apply(raw, np.float32)

    def distances(self, raw: np.ndarray, scale: Any = 1.0, offset: Any = 0.0) -> np.ndarray:
        """Of the columns of `raw`, whose bands have the values `raw * scale + offset`."""
        squares, step = np.empty(raw.shape[1], np.float32), chunk_for(sum(self._weights.shape))
        with np.errstate(over="ignore", invalid="ignore"):
            for part in (slice(start, start + step) for start in range(0, len(squares), step)):
                checkpoint()
                pixels = self.place(raw[:, part], scale, offset)
                nearest = product(self._weights, pixels).min(axis=0)
                squares[part] = nearest + squared_norms(pixels[:-1])
        return np.sqrt(np.nan_to_num(squares, nan=np.inf).clip(0))


def _limit(points: np.ndarray) -> float:
    """The distance within which nearly every exemplar has one of another group."""
    groups = np.split(points, GROUPS)
    nearest = [
        squared_distances(group, np.vstack(groups[:at] + groups[at + 1 :])).min(axis=1)
        for at, group in enumerate(groups)
    ]
    limit = float(np.sqrt(np.quantile(nearest, COVERED)))
    return limit if limit > 0.01 else 1.0  # a pixel a class says nothing about the spread

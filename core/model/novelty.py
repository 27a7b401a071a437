"""How far pixels lie from the training data, and the layer that marks those unlike any."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import Any

import numpy as np

from ..classifiers.base import SCORING_BYTES, Scaler, chunk_for
from ..errors import InputError
from ..job import Job
from ..kernels import parts_of, product, squared_distances, squared_norms
from ..language import tr
from ..legend import LandClass, Legend
from ..raster.grid import Window
from ..raster.map_writer import map_and_bands
from ..raster.mask import Region
from ..raster.planner import plan_windows
from ..raster.reader import Reader
from ..raster.runner import checkpoint, map_windows
from ..raster.stack import Stack
from ..raster.tile import Reach
from ..samples.samples import Samples

EXEMPLARS, GROUPS = 400, 5
NEIGHBOURS = 8  # the spectra that a simulated one is made from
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


def simulated(exemplars: np.ndarray, class_count: int) -> np.ndarray:
    """As many spectra, spread alike. Real ones could be looked up in the imagery, and so located.

    Each is a random draw with the mean and covariance of the spectra most like an exemplar.
    """
    # Seeded by the spectra themselves, so that only their owner can repeat or undo the draws.
    random = np.random.default_rng(list(hashlib.sha256(exemplars.tobytes()).digest()))
    spread = exemplars.std(axis=(0, 1))
    gain, drawn = 1 / np.where(spread > 0, spread, 1), []
    for own in np.array_split(exemplars.astype(float), class_count, axis=1):
        whole, groups = np.unique(np.vstack(list(own)), axis=0), []
        for group in own:
            pool = np.unique(group, axis=0)
            pool = pool if len(pool) >= NEIGHBOURS else whole
            distances = squared_distances((group - whole[0]) * gain, (pool - whole[0]) * gain)
            near = pool[distances.argsort(axis=1)[:, :NEIGHBOURS]]
            mean, count = near.mean(axis=1, keepdims=True), near.shape[1]
            weights = random.normal(size=(len(group), count, 1)) / np.sqrt(max(count - 1, 1))
            groups.append(mean[:, 0] + (weights * (near - mean)).sum(axis=1))
        drawn.append(groups)
    return np.concatenate(drawn, axis=1)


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
            for part in parts_of(len(squares), step):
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


NOVELTY_LEGEND = Legend(
    (
        LandClass(0, "Like the training data", "#e8ecef"),
        LandClass(1, "Unlike the training data", "#d81b60"),
    )
)
MUCH = 0.25  # of the scene


def write_novelty(
    exemplars: np.ndarray | None, stack: Stack, region: Region, path: Path, job: Job
) -> None:
    """`stack` has just the bands of the model's `exemplars`."""
    if exemplars is None:
        raise InputError(
            tr(
                "This model keeps no training spectra, so pixels unlike them cannot be marked. "
                "Train and save it again with a supervised classifier, or leave that output out."
            )
        )
    envelope, part = Envelope(exemplars), region.window_on(stack.grid)
    windows, memory = plan_windows(
        stack, job, Reach(0, 1, 3 * stack.pixel_bytes, SCORING_BYTES), part
    )
    counts = np.zeros(2)
    with Reader(stack) as reader, region.outside(stack.grid, job) as outside:

        def mark(window: Window) -> np.ndarray:
            tile = reader.read(window)
            wanted = ~tile.missing(outside(window))
            raw = tile.values.compress(wanted, axis=1)
            codes = np.full(len(wanted), NOVELTY_LEGEND.nodata, NOVELTY_LEGEND.dtype)
            codes[wanted] = envelope.distances(raw, stack.scales, stack.offsets) > 1
            return codes

        grid, record = stack.grid.part(part), {"method": "novelty"}
        output = map_and_bands(path, grid, NOVELTY_LEGEND, record, [], job)
        with output as write, map_windows(mark, windows, job, memory) as tiles:
            for window, codes in tiles:
                write(window.shifted(-part.col, -part.row), [codes])
                counts += np.bincount(codes, minlength=2)[:2]
    share = counts[1] / max(counts.sum(), 1)
    say = job.warn if share > MUCH else job.info
    say(tr("Pixels unlike the training data, where the map is a guess: {:.1%}.", share))

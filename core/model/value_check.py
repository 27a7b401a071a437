"""Refusing a scene whose values are not in the model's units, which would give a one-class map."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..job import Job
from ..raster.grid import Window
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.screening import PROBE_PIXELS, scattered
from ..raster.stack import Stack
from .model import TrainedModel

PROBES = 8  # windows with data that are looked at
SCALE_GAP = 30  # values this many times smaller than in training are in another unit
ONE_CLASS = 0.95  # the share of the probe at which a map has, in effect, one class


def check_values(model: TrainedModel, stack: Stack, job: Job) -> None:
    values = _probe(stack, job) * stack.scales[:, None] + stack.offsets[:, None]
    if not values.size:
        return
    low, high = np.array([(band.low, band.high) for band in model.bands if band.used]).T
    count, width = values.shape[1], high - low
    dark, middle, bright = np.sort(values)[:, [count // 100, count // 2, -1 - count // 100]].T
    apart = (dark > high + width) | (bright < low - width)
    shrunk = np.maximum(abs(dark), abs(bright)) * SCALE_GAP < np.maximum(abs(low), abs(high))
    varied = np.median((bright - dark) / np.where(width > 0, width, np.inf)) > 0.1
    if (apart | shrunk).mean() > 0.5 or (
        varied and _falls_in_one_unlike_class(model, values, middle)
    ):
        at = int((apart | shrunk).argmax())
        raise InputError(
            f"The imagery seems to be on another scale than the model: {stack.bands[at]} runs from "
            f"about {dark[at]:.4g} to {bright[at]:.4g}, but was {low[at]:.4g} to {high[at]:.4g} in "
            "training. Give it the same scale and offset, or turn off the check of values if it "
            "really is this unlike."
        )


def _falls_in_one_unlike_class(model: TrainedModel, values: np.ndarray, middle: np.ndarray) -> bool:
    """As when an offset pushes every pixel into the most variable class."""
    if model.reach:  # it cannot classify scattered pixels
        return False
    counts = np.bincount(model.classifier.decide(values).classes, minlength=model.legend.size)
    winner = int(counts[: model.legend.size].argmax())
    if model.legend.size == 1 or counts[winner] < ONE_CLASS * counts.sum():
        return False
    mean, deviation = model.profiles[:, winner]
    return bool(np.median(abs(middle - mean) - 0.75 * deviation) > 0)


def _probe(stack: Stack, job: Job) -> np.ndarray:
    """Raw pixels from a few windows across the scene, leaving out any collar of zeros."""
    windows, found = scattered(stack.windows(PROBE_PIXELS)), []
    with Reader(stack) as reader:

        def sample(window: Window) -> np.ndarray:
            block = reader.read(window)
            usable = np.flatnonzero(~block.missing() & block.values.any(axis=0))
            return block.values[:, usable[:: 1 + len(usable) // 500]]

        with map_windows(sample, windows, job, stack.window_bytes(windows)) as results:
            for _, pixels in results:
                found += [pixels] * bool(pixels.size)
                if len(found) == PROBES:
                    break
    return np.hstack([np.zeros((len(stack.bands), 0)), *found])

"""Refusing a scene whose values are not in the model's units, which would give a one-class map."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import later, tr
from ..raster.screening import probe
from ..raster.stack import Stack
from .model import TrainedModel

SENTINEL_OFFSET = 0.1  # in reflectance
BETTER_FIT = 0.7
SCALE_GAP = 30  # values this many times smaller than in training are in another unit
ONE_CLASS = 0.95  # the share of the probe at which a map has, in effect, one class

SCENE_OFFSET = later(
    "The imagery seems to be on another scale than the model: the values of the imagery carry an "
    "offset of {:,g}, as Sentinel-2's do since 2022, and those of the training data do not."
)
MODEL_OFFSET = later(
    "The imagery seems to be on another scale than the model: the values of the training data "
    "carry an offset of {:,g}, as Sentinel-2's do since 2022, and those of the imagery do not."
)
GIVE_OFFSET = later(
    "Give the imagery an offset of {:,g} in Stack bands, or turn off the check of values."
)


def check_values(model: TrainedModel, stack: Stack, job: Job) -> None:
    values = probe(stack, job)
    if not values.size:
        return
    low, high = np.array([(band.low, band.high) for band in model.bands if band.used]).T
    count, width = values.shape[1], high - low
    dark, middle, bright = np.sort(values)[:, [count // 100, count // 2, -1 - count // 100]].T
    _check_offset(model, values, low)
    apart = (dark > high + width) | (bright < low - width)
    shrunk = np.maximum(abs(dark), abs(bright)) * SCALE_GAP < np.maximum(abs(low), abs(high))
    varied = np.median((bright - dark) / np.where(width > 0, width, np.inf)) > 0.1
    if (apart | shrunk).mean() > 0.5 or (
        varied and _falls_in_one_unlike_class(model, values, middle)
    ):
        at = int((apart | shrunk).argmax())
        raise InputError(
            tr(
                "The imagery seems to be on another scale than the model: {} runs from about "
                "{:.4g} to {:.4g}, but was {:.4g} to {:.4g} in training. Give it the same scale "
                "and offset, or turn off the check of values if it really is this unlike.",
                stack.bands[at],
                dark[at],
                bright[at],
                low[at],
                high[at],
            )
        )


def _check_offset(model: TrainedModel, values: np.ndarray, trained_low: np.ndarray) -> None:
    """Refuse values that have a floor where the training data had none, or the reverse, and that
    fit the classes far better once it is accounted for."""
    offset = SENTINEL_OFFSET * (10_000 if np.median(values) > 100 else 1)
    floor = 0.9 * offset
    scene_has = (np.percentile(values, 0.2, axis=1) > floor).all()
    if scene_has == (trained_low > floor).all():
        return
    shift, fault = (-offset, SCENE_OFFSET) if scene_has else (offset, MODEL_OFFSET)
    if _misfit(model, values + shift) < BETTER_FIT * _misfit(model, values):
        raise InputError(f"{tr(fault, offset)} {tr(GIVE_OFFSET, shift)}")


def _misfit(model: TrainedModel, values: np.ndarray) -> float:
    """The typical distance of a pixel from the nearest class mean."""
    distances = [np.abs(values - mean[:, None]).mean(axis=0) for mean in model.profiles[0]]
    return float(np.median(np.min(distances, axis=0)))


def _falls_in_one_unlike_class(model: TrainedModel, values: np.ndarray, middle: np.ndarray) -> bool:
    """As when an offset pushes every pixel into the most variable class."""
    classes = _by_bands(model, values) if model.reach else model.classifier.decide(values).classes
    counts = np.bincount(classes, minlength=model.legend.size)
    winner = int(counts[: model.legend.size].argmax())
    if model.legend.size == 1 or counts[winner] < ONE_CLASS * counts.sum():
        return False
    mean, deviation = model.profiles[:, winner]
    return bool(np.median(abs(middle - mean) - 0.75 * deviation) > 0)


def _by_bands(model: TrainedModel, values: np.ndarray) -> np.ndarray:
    """Naive Bayes stands in for a model with context, which cannot classify scattered pixels."""
    means, deviations = model.profiles[..., None]
    deviations = np.maximum(deviations, deviations.mean(axis=0) / 10 + 1e-30)
    pairs = zip(means, deviations)
    return np.argmin([(((values - m) / d) ** 2 / 2 + np.log(d)).sum(axis=0) for m, d in pairs], 0)

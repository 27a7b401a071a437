"""Refusing a scene whose values show its bands to be in other units, or in another order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from typing import cast

import numpy as np

from ..errors import InputError, listing
from ..features.indices import SpectralIndices
from ..features.pretrained.step import pretrained_columns
from ..features.time_series import TimeSeries
from ..features.union import FeatureUnion
from ..job import Job
from ..kernels import product, squared_distances
from ..language import later, tr
from ..raster.scene_sample import glance
from ..raster.stack import Stack
from ..raster.tile import CompletePixels, Tile, steps_on
from ..raster.units import SENTINEL_OFFSET, in_reflectance
from .matching import ModelBand, unidentified
from .model import RawBands, TrainedModel, decide_values
from .other_dates import needs_dates_or_heights
from .raw_spectra import as_read_by

OFFSETS = -SENTINEL_OFFSET, -SENTINEL_OFFSET * 10_000  # in reflectance, and as it is stored
BETTER_FIT = 0.7  # the share of the misfit that a correction must get below
SCALE_GAP = 30  # values this many times smaller than in training are in another unit
SHIFT_GAP = 5  # the same, for values that lie apart from the training's, as kelvins from degrees
DECIBELS = 3  # radar backscatter lies below minus this in decibels, and from 0 to this as power
BETTER_ORDER = 0.33  # the same, for another order of the bands
RIDGE = 0.01  # of a band's variance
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


def as_trained(model: TrainedModel, stack: Stack, job: Job) -> Stack:
    """The same stored numbers may come with a scale in training and without one now, or the
    reverse. Gives the reading of them that fits the model."""
    scales, bands = np.array([b.scale for b in model.bands if b.used]), stack.bands
    surplus = (scales == 1) & (abs(stack.scales) * SCALE_GAP < 1)
    if surplus.any():
        readings = [
            [b.rescaled(1, keep * b.offset / b.scale) if on else b for b, on in zip(bands, surplus)]
            for keep in (True, False)
        ]
    elif ((scales != 1) & (stack.scales == 1)).any():
        settled = in_reflectance(stack, job.quiet().stage(0, 0)).bands
        readings = [[new if on else b for b, new, on in zip(bands, settled, scales != 1)]]
    else:
        return stack
    values = glance(stack, job.stage(0, 0))
    stored = ((values.T - stack.offsets) / stack.scales).T
    stacks = [replace(stack, bands=tuple(each)) for each in readings]
    means = model.profiles[0]
    best = min(stacks, key=lambda each: _misfit(means, each.scaled(stored)))
    if _misfit(means, best.scaled(stored)) >= BETTER_FIT * _misfit(means, values):
        return stack
    job.info(tr("The imagery's stored values are scaled as those of the training data were."))
    return best


def unchanged_bands(model: TrainedModel) -> tuple[TrainedModel, list[int]]:
    """What a model of features knows of the raw bands that it also takes as they are, and their
    places among the raw bands. That part of it is for checks, and cannot classify."""
    branches, columns = (model.raw.step.branches, model.raw.step.columns) if model.raw else ([], [])
    places = {
        column: branches[branch].bands[at]
        for column, (branch, at) in enumerate(columns)
        if isinstance(branches[branch].step, CompletePixels)
    }
    return _part(model, list(places)), list(places.values())


def _part(model: TrainedModel, columns: list[int]) -> TrainedModel:
    bands = tuple(model.bands[model.used[column]] for column in columns)
    exemplars = None if model.exemplars is None else model.exemplars[..., columns]
    return replace(model, bands=bands, profiles=model.profiles[..., columns], exemplars=exemplars)


def _series_levels(union: FeatureUnion) -> Iterator[list[int]]:
    """For each series, the features that an offset of its bands would move."""
    for number, (step, _) in enumerate(union.branches):
        if isinstance(step, TimeSeries):
            yield [union.columns.index((number, at)) for at in step.levels]


def check_values(model: TrainedModel, stack: Stack, job: Job) -> None:
    values = glance(stack, job)
    low, high = np.array([(band.low, band.high) for band in model.bands if band.used]).T
    part, places = unchanged_bands(model) if stack.steps else (model, [*range(len(values))])
    if places:
        plain = replace(stack, steps=()).select(places)
        own = glance(plain, job) if stack.steps else values
        files = [np.array([band.source == each for band in plain.bands]) for each in plain.sources]
        _check_offset(part, files, own)
        _check_order(_used(part.bands), part.exemplars, plain, own, job)
    if model.raw and stack.steps and needs_dates_or_heights(model.raw):
        for columns in _series_levels(model.raw.step):
            _check_offset(_part(model, columns), [], values[columns])
    elif model.raw and stack.steps and len(places) < len(stack.bands):
        _check_raw_bands(model.raw, stack, job)
        if not stack.reach.halo:
            raw = glance(replace(stack, steps=()), job)
            _check_order(_used(model.raw.bands), model.exemplars, stack, raw, job)
    dark, middle, bright = np.percentile(values, [1, 50, 99], axis=1)
    width, then, now = high - low, np.maximum(-low, high), np.maximum(-dark, bright)
    apart, shrunk = (dark > high + width) | (bright < low - width), now * SCALE_GAP < then
    # One band is enough where it differs by more than season, site or the mix of classes explain.
    converted = (
        (np.percentile(abs(values), 75, axis=1) > SCALE_GAP * then)
        | (shrunk & (dark < bright) & (bright - dark < model.profiles[1].min(axis=0)))
        | (apart & (np.maximum(then, now) > SHIFT_GAP * np.minimum(then, now)))
        | _swaps_decibels(low, np.median(model.profiles[0], axis=0), dark, middle)
    )
    varied = np.median((bright - dark) / np.where(width > 0, width, np.inf)) > 0.1
    # Pretrained features have no unit, and may be near 0 all over a plain scene.
    judged = ~pretrained_columns(model.raw.step) if model.raw else np.ones(len(values), bool)
    converted, unlike = converted & judged, (apart | shrunk) & judged
    if (
        converted.any()
        or unlike.sum() > judged.sum() / 2
        or (varied and _falls_in_one_unlike_class(model, values, middle))
    ):
        at = int((converted if converted.any() else unlike).argmax())
        raise InputError(
            tr(
                "The imagery seems to be on another scale than the model: {} runs from about "
                "{:.4g} to {:.4g}, but was {:.4g} to {:.4g} in training. Give it the same scale "
                "and units, or turn off the check of values if it really is this unlike.",
                stack.names[at],
                dark[at],
                bright[at],
                low[at],
                high[at],
            )
        )


def _used(bands: Sequence[ModelBand]) -> list[ModelBand]:
    return [band for band in bands if band.used]


def _check_raw_bands(raw: RawBands, stack: Stack, job: Job) -> None:
    """Against those that the training's rasters of features were made from."""
    trained, branches = _used(raw.bands), cast(FeatureUnion, stack.steps[0]).branches
    for (step, places), spectra in zip(branches, raw.spectra):
        if spectra is None:
            continue
        own = as_read_by(step, replace(stack, steps=()).select(places))
        values, known = glance(own, job), spectra.reshape(-1, len(places))
        if isinstance(step, SpectralIndices):  # other features show an offset, or make up for it
            # Other ground may fit its few bands better with an offset, but not as its own does.
            usual = _misfit(known[::2], known[1::2].T)
            _refuse_offset(known.min(axis=0), known, [], values, worst=2 * usual)
        _check_order([trained[at] for at in places], spectra, own, values, job)


def _swaps_decibels(
    low: np.ndarray, typical: np.ndarray, dark: np.ndarray, middle: np.ndarray
) -> np.ndarray:
    """From the lowest and the typical value of each band, in training and then in the scene."""
    to_power = (typical < -DECIBELS) & (dark >= 0) & (middle > 0) & (middle < DECIBELS)
    return to_power | ((middle < -DECIBELS) & (low >= 0) & (typical < DECIBELS))


def _check_order(
    trained: list[ModelBand],
    exemplars: np.ndarray | None,
    stack: Stack,
    values: np.ndarray,
    job: Job,
) -> None:
    """Refuse bands that only their position identifies, if they fit far better in another order.

    `values` are those of the stack's bands, before any steps, and `exemplars` those after them.
    """
    loose = unidentified(trained, stack)
    # A lone index shows nothing: swapping its bands only makes one cover look like another.
    if exemplars is None or min(len(loose), exemplars.shape[2]) < 2:
        return
    known = exemplars.reshape(-1, exemplars.shape[2])
    pixels = values.T[:: 1 + values.shape[1] // 100]
    # Whitening gives the contrasts between bands, which show their order, as much weight as
    # brightness. The ridge keeps noise from getting that too.
    centre, spread = known.mean(axis=0), known.std(axis=0) + 1e-30
    variances, axes = np.linalg.eigh(np.cov((known - centre) / spread, rowvar=False))
    whiten = axes / np.sqrt(variances + RIDGE) / spread[:, None]
    known = product(known - centre, whiten)

    def misfit(order: np.ndarray) -> float:
        job.check()
        return _mean_distance(product(_features(stack, pixels[:, order]) - centre, whiten), known)

    best = np.arange(len(values))
    as_given, usual = misfit(best), _mean_distance(*np.split(known, [exemplars.shape[1]]))
    if as_given <= usual:
        return
    ranked = best.copy()  # the brightest band where the brightest was, and so on
    if not stack.steps:
        ranked[loose[centre[loose].argsort()]] = loose[pixels.mean(axis=0)[loose].argsort()]
    for _ in range(3):
        best = min([best, ranked, *_reorderings(best, loose)], key=misfit)
    # Fitting as held-out training pixels do is strong evidence. An order that is still three
    # deviations off on every axis is none.
    share = BETTER_FIT if misfit(best) < 1.1 * usual else BETTER_ORDER
    if misfit(best) < min(share * as_given, 3 * len(centre) ** 0.5):
        raise InputError(
            tr(
                "The bands seem to be in another order than in training: their values fit the "
                "model far better as {}. Stack them in the training imagery's order, or turn off "
                "the check of values if this order is right.",
                listing((best + 1).tolist(), 16),
            )
        )


def _features(stack: Stack, pixels: np.ndarray) -> np.ndarray:
    """What any steps make of scaled pixels, one a row."""
    if not stack.steps:
        return pixels
    raw = replace(stack, steps=())
    stored = Tile.of_table(((pixels - raw.offsets) / raw.scales).T)
    made = steps_on(stack.steps, replace(stored, scales=raw.scales, offsets=raw.offsets))
    return np.nan_to_num(made.values.T, posinf=0, neginf=0)


def _mean_distance(points: np.ndarray, others: np.ndarray) -> float:
    """From each row of `points` to the nearest of the `others`."""
    return float(np.sqrt(squared_distances(points, others).min(axis=1)).mean())


def _reorderings(order: np.ndarray, loose: np.ndarray) -> Iterator[np.ndarray]:
    """Every order of a few bands. Of more: reversals, rotations and, unless many, swaps."""
    at = list(range(len(loose)))
    if len(at) <= 4:
        moves = [list(move) for move in permutations(at)]
    else:
        cuts = [cut for cut in at[1:] if len(at) <= 16 or len(at) % cut == 0]
        moves = [at[::-1], at[2::-1] + at[3:], *(at[cut:] + at[:cut] for cut in cuts)]
        swaps = combinations(at, 2) if len(at) <= 16 else ()
        moves += [[{a: b, b: a}.get(each, each) for each in at] for a, b in swaps]
    for move in moves:
        moved = order.copy()
        moved[loose] = order[loose[move]]
        yield moved


def _check_offset(model: TrainedModel, files: list[np.ndarray], values: np.ndarray) -> None:
    trained_low = np.array([band.low for band in _used(model.bands)])
    _refuse_offset(trained_low, model.profiles[0], files, values)


def _refuse_offset(
    trained_low: np.ndarray,
    known: np.ndarray,
    files: list[np.ndarray],
    values: np.ndarray,
    worst: float = np.inf,
) -> None:
    """Refuse values that have a floor where the training data had none, or the reverse, and that
    fit the `known` spectra far better without it. One file of several may be the cause.

    A misfit above `worst` is no fit, however much better it is.
    """
    groups = [np.ones(len(values), bool), *(f for f in files if 2 < f.sum() < len(f))]
    for rows, offset in ((rows, offset) for rows in groups for offset in OFFSETS):
        floor = 0.9 * offset
        scene_has = (np.percentile(values[rows], 0.2, axis=1) > floor).all()
        if scene_has == (trained_low[rows] > floor).all():
            continue
        shift, fault = (-offset, SCENE_OFFSET) if scene_has else (offset, MODEL_OFFSET)
        bar = min(BETTER_FIT * _misfit(known, values), worst)
        if _misfit(known, values + shift * rows[:, None]) < bar:
            raise InputError(f"{tr(fault, offset)} {tr(GIVE_OFFSET, shift)}")


def _misfit(known: np.ndarray, values: np.ndarray) -> float:
    """The typical distance of a pixel from the nearest known spectrum, such as a class's mean."""
    distances = [np.abs(values - spectrum[:, None]).mean(axis=0) for spectrum in known]
    return float(np.median(np.min(distances, axis=0)))


def _falls_in_one_unlike_class(model: TrainedModel, values: np.ndarray, middle: np.ndarray) -> bool:
    """As when an offset pushes every pixel into the most variable class."""
    model = model.ungrouped  # as its profiles are
    classes = (
        _by_bands(model, values) if model.looks_around else decide_values(model, values).classes
    )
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

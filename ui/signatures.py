"""What the signature plot can draw of the samples' features: a spectrum, a season, or all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from ..core.features.time_series import TimeSeries
from ..core.features.union import Branch, FeatureUnion
from ..core.language import tr
from ..core.model.training import TrainingSet
from ..core.raster.bands import Band
from ..core.raster.sensors import band_roles, identify
from ..core.raster.stack import Stack
from ..core.raster.tile import CompletePixels
from ..core.samples.mixed_units import THERMAL_NM
from ..core.samples.samples import Samples


class Curve(NamedTuple):
    """Its points are `features @ weights - centres`."""

    title: str
    axes: tuple[str, str]  # their titles: across, then up
    xs: Sequence[float]
    labels: Sequence[str]  # for each point; none if they lie by wavelength
    weights: np.ndarray
    centres: np.ndarray | float = 0

    def of(self, features: np.ndarray) -> np.ndarray:
        return features @ self.weights - self.centres

    def signatures(self, samples: Samples) -> tuple[np.ndarray, np.ndarray]:
        """Each class's mean and standard deviation at each point."""
        weights = self.weights
        squares = [
            (each.scatter @ weights * weights).sum(axis=0) / each.size for each in samples.moments
        ]
        return self.of(samples.means), np.sqrt(np.clip(squares, 0, None))


def curves_of(training: TrainingSet, sensor: str | None) -> list[Curve]:
    """The most telling first. Only features in one unit share an axis as they are."""
    stack, identity = training.stack, np.eye(len(training.stack.names))
    mixed = training.samples.mixed_units
    curves = [] if stack.steps else _spectrum(stack.bands, identity, sensor, mixed)
    for (step, places), own in _branches(stack, identity):
        if isinstance(step, TimeSeries):
            curves += _seasons(step, own)
        elif isinstance(step, CompletePixels):
            curves += _spectrum(stack.select(places).bands, own, sensor, False)
    is_all = len(curves) == 1 and curves[0].weights.any(axis=1).all()
    return curves if is_all else [*curves, _standardised(training)]


def classic_axes(stack: Stack, sensor: str | None) -> tuple[int, int]:
    """Red against near infrared or, of a long series, the last variable's low against its high."""
    names, bands = stack.names, () if stack.steps else stack.bands
    for step, places in cast(FeatureUnion, stack.steps[0]).branches[:1] if stack.steps else ():
        if isinstance(step, CompletePixels):
            bands = stack.select(places).bands
        elif isinstance(step, TimeSeries) and step.season.is_long:
            low, high = (names.index(f"{step.variables[-1]} {each}") for each in ("p10", "p90"))
            return low, high
    roles = band_roles(bands, sensor)
    return roles.get("red", 0), roles.get("nir", len(names) - 1)


def _branches(stack: Stack, identity: np.ndarray) -> list[tuple[Branch, np.ndarray]]:
    """Each with the weights that pick its features."""
    if not stack.steps:
        return []
    union = cast(FeatureUnion, stack.steps[0])
    owners = np.array([branch for branch, _ in union.columns])
    return [(branch, identity[:, owners == at]) for at, branch in enumerate(union.branches)]


def _spectrum(
    bands: Sequence[Band], weights: np.ndarray, sensor: str | None, mixed: bool
) -> list[Curve]:
    """Of bands in `mixed` units, only those that are known to show reflected light."""
    wavelengths = [each.wavelength or THERMAL_NM for each in identify(bands, sensor)]
    kept = [at for at, each in enumerate(wavelengths) if each < THERMAL_NM or not mixed]
    if not kept:
        return []
    xs, up = [wavelengths[at] for at in kept], tr("Mean and standard deviation")
    if len(set(xs)) == len(xs) and max(xs) < THERMAL_NM:
        return [Curve(tr("Bands"), (tr("Wavelength"), up), xs, [], weights[:, kept])]
    names = [bands[at].name[:10] or str(at + 1) for at in kept]
    return [Curve(tr("Bands"), (tr("Band"), up), range(len(kept)), names, weights[:, kept])]


def _seasons(step: TimeSeries, weights: np.ndarray) -> list[Curve]:
    """Indices come first, as they show a season best."""
    times, profiles = step.season.centres, step.profiles(weights)
    labels = list(map(step.season.label, times))
    curves = [
        Curve(name, (tr("Date (month-day)"), name), times, labels, profiles[:, at])
        for at, name in enumerate(step.variables)
    ]
    return curves[len(step.used) :] + curves[: len(step.used)]


def _standardised(training: TrainingSet) -> Curve:
    total, names = training.samples.total, training.stack.names
    gains = 1 / np.where(total.deviation > 0, total.deviation, 1)
    axes = tr("Feature"), tr("Standardised value")
    title, labels = tr("All features, standardised"), [name[:14] for name in names]
    return Curve(title, axes, range(len(names)), labels, np.diag(gains), total.mean * gains)

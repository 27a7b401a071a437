"""What `inspecttraining` finds out about classes, bands and labels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import LandClass
from ..model.training import read_training
from ..raster.places import Places
from ..raster.stack import Stack
from ..raster.vectors.features import Feature, Features
from ..raster.vectors.point_table import point_wkb
from ..samples.feature_labels import LabelledFeatures
from ..samples.labels import LabelSource
from ..samples.samples import Samples
from .separability import Separability, class_gaussians, separabilities
from .suggestions import Suggestion, suggestions
from .suspects import Suspect, suspects

PIXELS_A_BAND, ENOUGH_PIXELS = 10, 100  # a class is thin below both
FEWEST_FEATURES = 3
OUTNUMBERED = 10  # times fewer pixels than the largest class
# Two kinds lie this many of their own deviations apart. Halving a normal class gives 2.7, and
# halving an even spread 3.5.
APART = 5.0
LEAST_GAP = 0.5  # between the kinds, in standardised bands, so that rounding makes no kinds
LEAST_SHARE, LEAST_PIXELS = 0.1, 10  # of the smaller kind
AXES, JUDGED_PIXELS = 3, 5000


class SecondKind(NamedTuple):
    share: float  # of the class's pixels
    features: list[int]  # positions of the features that lie mostly in it


class ClassHealth(NamedTuple):
    land_class: LandClass
    pixels: int
    features: int
    thin: bool
    unbalanced: bool
    second_kind: SecondKind | None


def class_health(samples: Samples) -> list[ClassHealth]:
    counts, bands = samples.counts.tolist(), samples.means.shape[1]
    features = np.bincount(samples.feature_classes, minlength=samples.legend.size).tolist()
    enough, deviation = min(PIXELS_A_BAND * bands, ENOUGH_PIXELS), samples.total.deviation
    return [
        ClassHealth(
            each,
            counts[at],
            features[at],
            thin=counts[at] < enough or features[at] < FEWEST_FEATURES,
            unbalanced=counts[at] * OUTNUMBERED < max(counts),
            second_kind=_second_kind(samples, at, deviation),
        )
        for at, each in enumerate(samples.legend.classes)
    ]


def _second_kind(samples: Samples, at: int, deviation: np.ndarray) -> SecondKind | None:
    """Look for a gap along each of the class's widest axes."""
    pixels = samples.pixels.take(np.flatnonzero(samples.pixels.classes == at)[:JUDGED_PIXELS])
    points = (pixels.values - pixels.values.mean(axis=0)) / deviation
    for axis in np.linalg.eigh(points.T @ points)[1].T[::-1][:AXES]:
        if (cut := _gap_in(along := points @ axis)) is not None:
            lesser = along > cut if (along > cut).mean() < 0.5 else along <= cut
            features, owners = np.unique(pixels.features, return_inverse=True)
            mostly = 2 * np.bincount(owners, lesser) > np.bincount(owners)
            return SecondKind(float(lesser.mean()), features[mostly].tolist())
    return None


def _gap_in(values: np.ndarray) -> float | None:
    """The last value of the lower group, if the values fall into two."""
    ordered, size = np.sort(values), len(values)
    least = max(LEAST_PIXELS, int(LEAST_SHARE * size))
    if size < 3 * LEAST_PIXELS:
        return None
    lower = np.arange(least, size - least + 1)
    sizes = np.array([lower, size - lower])
    sums, squares = (np.cumsum(ordered**power) for power in (1, 2))
    means = np.array([sums[lower - 1], sums[-1] - sums[lower - 1]]) / sizes
    variances = np.array([squares[lower - 1], squares[-1] - squares[lower - 1]]) / sizes - means**2
    gaps = means[1] - means[0]
    apart = gaps / np.sqrt(np.maximum(variances.mean(axis=0), 1e-12))
    best = int(apart.argmax())
    return (
        float(ordered[lower[best] - 1]) if apart[best] > APART and gaps[best] > LEAST_GAP else None
    )


MOST_BANDS = 12  # that are added to the set
MOST_PAIRS = 300  # of many classes, the hardest pairs decide


class Importance(NamedTuple):
    """Separability is the Jeffries-Matusita distance, averaged over the pairs of classes."""

    alone: np.ndarray  # the separability that each band gives
    order: list[int]  # each band adds most to those before it
    together: list[float]  # the separability up to each band of that order


def band_importance(
    means: np.ndarray, covariances: np.ndarray, pairs: Sequence[Separability]
) -> Importance:
    """Forward selection. A band adds the distance of what the chosen ones leave unexplained."""
    first, second = np.array([pair[:2] for pair in pairs[:MOST_PAIRS]]).T
    own = [_Residuals(covariances, each, each) for each in (first, second)]
    mixed, gaps = _Residuals(covariances, first, second), means[first] - means[second]
    reached, scores = np.zeros((len(first), 1)), []
    order: list[int] = []
    for _ in range(min(MOST_BANDS, means.shape[1])):
        shapes = np.log(mixed.variances / np.sqrt(own[0].variances * own[1].variances))
        distances = reached + gaps**2 / mixed.variances / 8 + shapes / 2
        scores.append(-2 * np.expm1(-distances.clip(0, 700)).mean(axis=0))
        closeness = np.logaddexp.reduce(-distances, axis=0)  # still ranks where all scores are 2
        closeness[order] = np.inf
        order.append(band := int(closeness.argmin()))
        reached = distances[:, [band]]
        gaps = gaps - gaps[:, [band]] * mixed.explain(band)
        for each in own:
            each.explain(band)
    return Importance(scores[0], order, [float(s[band]) for s, band in zip(scores, order)])


class _Residuals:
    """What remains of the mean of two covariances, for each pair, as bands are regressed out."""

    def __init__(self, covariances: np.ndarray, first: np.ndarray, second: np.ndarray) -> None:
        self._covariances, self._first, self._second = covariances, first, second
        diagonals = covariances.diagonal(axis1=1, axis2=2)
        self.variances = (diagonals[first] + diagonals[second]) / 2
        self._factors: list[np.ndarray] = []  # the columns of a Cholesky factor

    def explain(self, band: int) -> np.ndarray:
        """Regress `band` out, and give every band's slope on it."""
        rows = self._covariances[:, band]
        column = (rows[self._first] + rows[self._second]) / 2
        column -= sum(factor * factor[:, [band]] for factor in self._factors)
        variance = self.variances[:, [band]]
        self._factors.append(column / np.sqrt(variance))
        self.variances = np.maximum(self.variances - self._factors[-1] ** 2, 1e-30)
        return column / variance


MOST_PATCHES = 5000
MOST_CLASSES = 200


@dataclass(frozen=True)
class Inspection:
    stack: Stack  # the useful bands
    samples: Samples
    features: Features  # for a label raster, a point in each patch
    unit: str  # "feature" or "patch"
    classes: list[ClassHealth]
    pairs: list[Separability]
    importance: Importance | None  # one class has none
    suspects: list[Suspect]
    suggestions: list[Suggestion]

    @property
    def flagged(self) -> list[Suspect]:
        return [each for each in self.suspects if each.flagged]


def inspect_training(
    imagery: Stack, source: LabelSource, places: int, seed: int, job: Job
) -> Inspection:
    """`places` is how many places for further samples to suggest."""
    training = read_training(imagery, source, seed, job.stage(0, 0.4))
    stack, samples = training.stack, training.samples
    if samples.legend.size > MOST_CLASSES:
        raise InputError(
            tr(
                "'{}' has {:,} classes; at most {} can be inspected. Check that it holds "
                "classes, or inspect a selection.",
                source.name,
                samples.legend.size,
                MOST_CLASSES,
            )
        )
    if isinstance(source, LabelledFeatures):
        features, unit = source.features, "feature"
    else:
        (samples, features), unit = _in_patches(samples, stack, source.name), "patch"
    pairs = separabilities(training.samples, stack.grid, seed, job.stage(0.4, 0.48))
    gaussians = class_gaussians(samples, job.stage(0.48, 0.5))
    closest = sorted(pairs, key=lambda pair: pair.bhattacharyya)
    return Inspection(
        stack,
        samples,
        features,
        unit,
        class_health(samples),
        pairs,
        band_importance(*gaussians, closest) if pairs else None,
        suspects(samples, job.stage(0.5, 0.7)),
        suggestions(samples, stack, job.stage(0.7, 1), places) if places else [],
    )


def _in_patches(samples: Samples, stack: Stack, name: str) -> tuple[Samples, Features]:
    """Let patches of one class stand for features. Too many give way to square blocks."""
    pixels, places = samples.pixels, Places.of(samples.pixels.ids, stack.grid.width)
    patches, side = places.patches(pixels.classes), 4
    while patches.max() >= MOST_PATCHES:
        blocks = places.rows // side * stack.grid.width + places.cols // side
        patches = np.unique(blocks * samples.legend.size + pixels.classes, return_inverse=True)[1]
        side *= 2
    centres = places.boxes(patches)[0]
    order = np.lexsort([np.hypot(places.rows - centres.rows, places.cols - centres.cols), patches])
    middles = order[np.unique(patches[order], return_index=True)[1]]
    points = point_wkb(*stack.grid.centres(pixels.ids[middles]))
    rows = [Feature(number, wkb, {}) for number, wkb in enumerate(points, 1)]
    patched = Samples.of(samples.legend, pixels._replace(features=patches))
    return replace(patched, moments=samples.moments), Features(name, stack.grid.crs, [], rows)

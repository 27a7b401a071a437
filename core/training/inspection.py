"""Everything that `inspecttraining` finds out about a set of labels."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..model.training import read_training
from ..raster.stack import Stack
from ..selection.places import Places
from ..vector.features import Feature, Features, point_wkb
from .class_health import ClassHealth, class_health
from .feature_labels import LabelledFeatures
from .importance import Importance, band_importance
from .labels import LabelSource
from .samples import Samples
from .separability import Separability, class_gaussians, separabilities
from .suggestions import Suggestion, suggestions
from .suspects import Suspect, suspects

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
    middle = places.take(order[np.unique(patches[order], return_index=True)[1]])
    points = point_wkb(*stack.grid.to_map(middle.cols + 0.5, middle.rows + 0.5))
    rows = [Feature(number, wkb, {}) for number, wkb in enumerate(points, 1)]
    patched = Samples.of(samples.legend, pixels._replace(features=patches))
    return replace(patched, moments=samples.moments), Features(name, stack.grid.crs, [], rows)

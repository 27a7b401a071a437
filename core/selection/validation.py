"""Cross-validating one classifier."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from ..classifiers.base import Classifier
from ..job import Job
from ..training.samples import Samples
from .folds import NEVER, Folds
from .places import Places

if TYPE_CHECKING:  # arrays are cross-validated without GDAL
    from ..raster.grid import Grid


def position_classes(samples: Samples, grid: Grid, folds: Folds) -> np.ndarray:
    """The class of the training pixel that lies nearest to each pixel while it is held out."""
    places, classes = Places.of(samples.pixels.ids, grid.width), np.full(len(folds.fold), NEVER)
    for training, held in folds.splits():
        nearest = places.take(held).nearest(places.take(training))[0]
        classes[held] = samples.pixels.classes[training[nearest]]
    return classes


def fitted_folds(
    classifier: Classifier, samples: Samples, folds: Folds, seed: int, job: Job
) -> Iterator[tuple[Classifier, np.ndarray]]:
    """For each fold: a copy of the classifier, fitted without it, and the rows it holds out."""
    for at, (training, held) in enumerate(folds.splits()):
        copy = type(classifier)(**classifier.settings)
        copy.fit(samples.subset(training), seed, job.part(at, folds.count).quiet())
        job.check()
        yield copy, held


def held_out_classes(
    classifier: Classifier, samples: Samples, folds: Folds, seed: int, job: Job
) -> np.ndarray:
    """The class that each pixel gets while it is held out, or NEVER if it never is."""
    classes = np.full(len(folds.fold), NEVER)
    for fitted, held in fitted_folds(classifier, samples, folds, seed, job):
        classes[held] = fitted.decide(samples.pixels.values[held].T).classes
    return classes

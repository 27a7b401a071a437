"""What a set of features scores on held-out ground, as it is and when perturbed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..classifiers.base import Classifier
from ..job import Job
from ..selection.folds import Folds
from ..selection.validation import fitted_folds
from ..training.samples import Samples
from .covers import Levels
from .features import Feature, values_of


class Score(NamedTuple):
    accuracy: float
    recalls: np.ndarray  # by class; NaN for one that could not be tested


class Trial(NamedTuple):
    unchanged: Score
    perturbed: Score

    @property
    def drop(self) -> float:
        return self.unchanged.accuracy - self.perturbed.accuracy


def try_features(
    features: Sequence[Feature],
    versions: Sequence[tuple[np.ndarray, Levels]],
    samples: Samples,
    folds: Folds,
    classifier: Classifier,
    seed: int,
    job: Job,
) -> Trial:
    """The first of the `versions` of the samples' pixels is the unchanged one, to train on."""
    tables = [values_of(features, *version) for version in versions]
    training = Samples.of(samples.legend, samples.pixels._replace(values=tables[0].T))
    classes, size = samples.pixels.classes, samples.legend.size
    right, tested = np.zeros((len(tables), size)), np.zeros(size)
    for fitted, held in fitted_folds(classifier, training, folds, seed, job):
        tested += np.bincount(classes[held], minlength=size)
        for row, table in zip(right, tables):
            job.check()
            row += np.bincount(
                classes[held], fitted.decide(table[:, held]).classes == classes[held], size
            )
    totals = np.where(tested > 0, tested, np.nan)
    # The sample favours rare classes, so accuracy weighs them as the labels do.
    shares = samples.counts * (tested > 0) / samples.counts[tested > 0].sum()
    recalls = right[0] / totals, right[1:].mean(axis=0) / totals
    return Trial(*(Score(float(np.nansum(each * shares)), each) for each in recalls))

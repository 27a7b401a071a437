"""Putting one method after another through the same tests."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..accuracy.accuracy import Accuracy
from ..classifiers.base import Classifier
from ..errors import InputError, MissingPackageError
from ..job import Job
from ..language import later, tr
from ..model.training import TrainingSet
from ..spatial.components import fit_recipe
from ..spatial.reading import features_at
from ..spatial.recipe import Context
from ..training.samples import Samples
from . import work
from .context_views import ContextViews
from .folds import Folds, random_folds
from .reference import Reference
from .scores import Judge
from .study import Study
from .validation import held_out_classes, position_classes

RANDOM_PIXELS = 1500  # random folds are run until they have tested this many
TIMED_PIXELS = 20_000
WITH_CONTEXT = " with context"
CONTEXT = Context(filters=(3, 14))  # as any classifier's context option gives it


@dataclass(frozen=True)
class Standing:
    method: str
    title: str  # in English, as the tables hold it
    context: bool
    accuracy: Accuracy  # under spatial cross-validation
    random_split: float  # what folds of random pixels claim
    on_reference: Accuracy | None
    training_seconds: float  # measured, on all the training pixels
    mapping_seconds: float  # estimated, for the whole scene


class Features(NamedTuple):
    """What the methods see: the bands, or their context."""

    context: bool
    whole: Samples
    pool: Samples
    reference: np.ndarray | None
    seconds: float  # to read or compute them for one pixel


class Arena:
    def __init__(self, study: Study, training: TrainingSet, reference: Reference | None) -> None:
        self._study, self._training, self._reference = study, training, reference
        shuffled = random_folds(study.samples, study.seed)
        wanted = math.ceil(RANDOM_PIXELS * shuffled.count / len(shuffled.fold))
        self._shuffled: Folds = shuffled.first(wanted)
        self._shuffled_judge = Judge.of(study.samples, self._shuffled)

    def bands(self) -> Features:
        training, reference = self._training, self._reference
        checked = reference.labelled.samples.pixels.values if reference else None
        seconds = work.READ * len(training.stack.bands)
        return Features(False, training.samples, self._study.samples, checked, seconds)

    def context(self, job: Job) -> Features:
        stack, checked = self._training.stack, None
        recipe = fit_recipe(CONTEXT, stack, self._study.seed, job.stage(0, 0.1))
        whole = self._training.with_recipe(recipe, job.stage(0.1, 0.7)).samples
        order = np.argsort(whole.pixels.ids)  # the pool is among these, which are thinned less
        rows = np.searchsorted(whole.pixels.ids[order], self._study.samples.pixels.ids)
        if self._reference:
            ids = self._reference.labelled.samples.pixels.ids
            checked = features_at(stack, recipe, ids, job.stage(0.7, 1))
        seconds = ContextViews(stack, recipe).pixel_work(recipe)
        return Features(True, whole, whole.subset(order[rows]), checked, seconds)

    def run(
        self, entrants: list[tuple[Classifier, Features]], job: Job
    ) -> tuple[list[tuple[Standing, np.ndarray]], dict[str, str]]:
        """A method that cannot work here does not stop the others."""
        results, skipped = [], {}
        for at, (classifier, features) in enumerate(entrants):
            title = classifier.title + WITH_CONTEXT * features.context
            try:
                results.append(
                    self._result(title, classifier, features, job.part(at, len(entrants)))
                )
                job.info(f"{shown(title)}: {results[-1][0].accuracy.overall_accuracy:.1%}")
            except (InputError, MissingPackageError) as error:
                skipped[title] = str(error)
                job.warn(tr("{} was left out. {}", shown(title), error))
        if not results:
            raise InputError(tr("None of the methods can be used. {}", " ".join(skipped.values())))
        return results, skipped

    def position(self, job: Job) -> Standing:
        study, reference, grid = self._study, self._reference, self._training.stack.grid
        spatial, shuffled = (
            position_classes(study.samples, grid, folds) for folds in (study.folds, self._shuffled)
        )
        checked = reference.position_classes(self._training, job) if reference else None
        figures = self._figures(spatial, shuffled, checked, job)
        return Standing("position", later("Position alone"), False, *figures, math.nan, math.nan)

    def _result(
        self, title: str, classifier: Classifier, features: Features, job: Job
    ) -> tuple[Standing, np.ndarray]:
        study, grid = self._study, self._training.stack.grid
        classifier.check_ready()  # its imports are no part of the time to train
        spatial, shuffled = (
            held_out_classes(classifier, features.pool, folds, study.seed, job.stage(*span))
            for folds, span in ((study.folds, (0, 0.5)), (self._shuffled, (0.5, 0.8)))
        )
        start = time.perf_counter()
        classifier.fit(features.whole, study.seed, job.stage(0.8, 1).quiet())
        training = time.perf_counter() - start
        per_pixel = _scoring_seconds(classifier, features.pool) / job.threads + features.seconds
        checked = None
        if features.reference is not None:
            checked = classifier.decide(features.reference.T).classes
        figures = self._figures(spatial, shuffled, checked, job)
        times = training, per_pixel * grid.width * grid.height
        return Standing(classifier.id, title, features.context, *figures, *times), spatial

    def _figures(
        self, spatial: np.ndarray, shuffled: np.ndarray, checked: np.ndarray | None, job: Job
    ) -> tuple[Accuracy, float, Accuracy | None]:
        reference, on_reference = self._reference, None
        if reference and checked is not None:
            on_reference = reference.judge.accuracy(reference.as_judged(checked), job)
        accuracy = self._study.judge.accuracy(spatial, job)
        return accuracy, self._shuffled_judge.share_right(shuffled), on_reference


def shown(title: str) -> str:
    """A standing's title in the user's language."""
    method = title.removesuffix(WITH_CONTEXT)
    return tr(title) if method == title else tr("{} with context", tr(method))


def _scoring_seconds(classifier: Classifier, samples: Samples) -> float:
    """For one pixel. Each is mixed with another, as the training pixels are too easy."""
    values = samples.pixels.values
    rows = np.arange(min(TIMED_PIXELS, 2**20 // values.shape[1]))
    mixed = 0.8 * values[rows % len(values)] + 0.2 * values[(7 * rows + 1) % len(values)]
    raw = np.ascontiguousarray(mixed.T, np.float32)
    start = time.perf_counter()
    classifier.decide(raw)
    return (time.perf_counter() - start) / len(rows)

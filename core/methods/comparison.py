"""Comparing methods, with their default settings, by cross-validation and on a reference."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..accuracy.accuracy import Accuracy
from ..accuracy.classes import ClassUnion
from ..accuracy.units import STRATUM_FIELD
from ..classifiers.base import Classifier
from ..classifiers.cost import READ
from ..classifiers.registry import PIXEL_CLASSIFIERS
from ..errors import InputError, MissingPackageError
from ..features.context import Context, ContextFeatures
from ..job import Job
from ..language import later, tr
from ..model.training import TrainingSet, read_training
from ..raster.places import Places, values_at
from ..raster.sites import Sites
from ..raster.stack import Stack
from ..samples.feature_labels import LabelledFeatures
from ..samples.folds import Folds, random_folds, units_of
from ..samples.labels import LabelSource
from ..samples.samples import NO_FEATURE, Samples
from .cross_validation import (
    Difference,
    Scorer,
    Study,
    class_weights,
    held_out_classes,
    position_classes,
    rows_among,
    winning_classes,
)

MOST_PIXELS = 20_000


@dataclass(frozen=True)
class Reference:
    name: str
    labelled: TrainingSet
    scorer: Scorer  # its legend is the training's, then the classes that only the reference has
    positions: list[int]  # where the training's classes are in that legend
    cautions: list[str]

    @classmethod
    def read(cls, source: LabelSource, training: TrainingSet, seed: int, job: Job) -> Reference:
        legend, grid = training.samples.legend.grouped, training.stack.grid
        if isinstance(source, LabelledFeatures):
            known = [*legend.names, *map(str, legend.codes)]
            source = source.named_like(known, STRATUM_FIELD, job)
        labelled = read_training(training.stack, source, seed, job)
        samples = labelled.samples
        union = ClassUnion(legend, training.origin["training_labels"], {})
        truth = np.array(union.add(samples.legend, source.name, job))
        rows = samples.pixels.thinned_rows(MOST_PIXELS, samples.legend.size)
        kept = replace(samples, pixels=samples.pixels.take(rows))
        pixels, unit = kept.pixels, kept.pixels.features
        if (unit == NO_FEATURE).all():
            unit = units_of(samples, grid, seed)[0][rows]
        scorer = Scorer(union.legend, truth[pixels.classes], unit, class_weights(kept))
        cautions = [*_overlap(training, pixels.ids), *union.cautions]
        positions = [union.first[at] for at in training.samples.legend.owners]
        return cls(source.name, replace(labelled, samples=kept), scorer, positions, cautions)

    def as_judged(self, classes: np.ndarray) -> np.ndarray:
        """A model's classes as positions in the scorer's legend."""
        return np.append(self.positions, self.scorer.legend.size)[classes]

    def position_classes(self, training: TrainingSet, job: Job | None = None) -> np.ndarray:
        """The class of the training pixel that lies nearest to each of the reference's."""
        width, pixels, found = training.stack.grid.width, training.samples.pixels, []
        known = Places.of(pixels.ids[:MOST_PIXELS], width)
        for ids in np.array_split(self.labelled.samples.pixels.ids, 10):
            (job or Job()).check()
            found.append(Places.of(ids, width).nearest(known)[0])
        return pixels.classes[np.concatenate(found)]


def _overlap(training: TrainingSet, ids: np.ndarray) -> list[str]:
    record = training.origin["training_sites"]
    share = Sites(record, training.stack.grid).contain(ids).mean() if record else 0
    text = tr(
        "{:.1%} of the reference pixels were also trained on, which flatters its figures.", share
    )
    return [text] if share else []


RANDOM_PIXELS = 1500  # random folds are run until they have tested this many
TIMED_PIXELS = 20_000
WITH_CONTEXT = " with context"
COMPARED_CONTEXT = Context(filters=(3, 14))  # as any classifier's context option gives it
ON_CONTEXT = (
    *("maximumlikelihood", "mahalanobis", "neuralnetwork", "nearestneighbors"),
    *("randomforest", "supportvectormachine", "extratrees"),
)


@dataclass(frozen=True)
class MethodScore:
    method: str
    title: str  # in English, as the tables hold it
    context: bool
    accuracy: Accuracy  # under spatial cross-validation
    random_split: float  # what folds of random pixels claim
    on_reference: Accuracy | None
    training_seconds: float  # measured, on all the training pixels
    mapping_seconds: float  # estimated, for the whole scene


class Inputs(NamedTuple):
    """What the methods see: the bands, or their context."""

    context: bool
    whole: Samples
    pool: Samples
    reference: np.ndarray | None
    seconds: float  # to read or compute them for one pixel


class CrossValidation:
    def __init__(self, study: Study, reference: Reference | None) -> None:
        self._study, self._reference = study, reference
        shuffled = random_folds(study.samples, study.seed)
        wanted = math.ceil(RANDOM_PIXELS * shuffled.count / len(shuffled.fold))
        self._shuffled: Folds = shuffled.first(wanted)
        self._shuffled_scorer = Scorer.of(study.samples, self._shuffled)

    def bands(self, whole: Samples) -> Inputs:
        reference = self._reference
        checked = reference.labelled.samples.pixels.values if reference else None
        seconds = READ * whole.pixels.values.shape[1]
        return Inputs(False, whole, self._study.samples, checked, seconds)

    def context(self, training: TrainingSet, job: Job) -> Inputs:
        stack, checked = training.stack, None
        step = ContextFeatures.fit(COMPARED_CONTEXT, stack, self._study.seed, job.stage(0, 0.1))
        whole = training.with_step(step, job.stage(0.1, 0.7)).samples
        pool = whole.subset(rows_among(self._study.samples, whole))
        if self._reference:
            ids = self._reference.labelled.samples.pixels.ids
            checked = values_at(stack.then(step), ids, job.stage(0.7, 1)).T
        return Inputs(True, whole, pool, checked, step.pixel_cost)

    def run(self, entrants: list[tuple[Classifier, Inputs]], job: Job) -> ClassifierComparison:
        """A method that cannot work here does not stop the others."""
        results, skipped = [], {}
        for at, (classifier, features) in enumerate(entrants):
            title = classifier.title + (WITH_CONTEXT if features.context else "")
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
        results.sort(key=lambda result: -result[0].accuracy.overall_accuracy)
        study, (ranking, classes) = self._study, zip(*results)
        differences = study.scorer.differences(classes)
        return ClassifierComparison(list(ranking), differences, skipped, study.cautions, study)

    def position(self, training: TrainingSet, job: Job) -> MethodScore:
        study, reference, grid = self._study, self._reference, training.stack.grid
        spatial, shuffled = (
            position_classes(study.samples, grid, folds) for folds in (study.folds, self._shuffled)
        )
        checked = reference.position_classes(training, job) if reference else None
        figures = self._figures(spatial, shuffled, checked, job)
        return MethodScore("position", later("Position alone"), False, *figures, math.nan, math.nan)

    def _result(
        self, title: str, classifier: Classifier, features: Inputs, job: Job
    ) -> tuple[MethodScore, np.ndarray]:
        study, grid = self._study, self._study.grid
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
            checked = winning_classes(classifier, features.whole.legend, features.reference)
        figures = self._figures(spatial, shuffled, checked, job)
        times = training, per_pixel * grid.width * grid.height if grid else math.nan
        return MethodScore(classifier.id, title, features.context, *figures, *times), spatial

    def _figures(
        self, spatial: np.ndarray, shuffled: np.ndarray, checked: np.ndarray | None, job: Job
    ) -> tuple[Accuracy, float, Accuracy | None]:
        reference, on_reference = self._reference, None
        if reference and checked is not None:
            on_reference = reference.scorer.accuracy(reference.as_judged(checked), job)
        accuracy = self._study.scorer.accuracy(spatial, job)
        return accuracy, self._shuffled_scorer.share_right(shuffled), on_reference


def shown(title: str) -> str:
    """A method's title in the user's language."""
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


@dataclass(frozen=True, repr=False)
class ClassifierComparison:
    ranking: list[MethodScore]  # the most accurate first
    differences: list[Difference]
    skipped: dict[str, str]  # why, by title
    warnings: list[str]
    study: Study
    # A table of pixels has none of these.
    position: MethodScore | None = None  # copying the class of the nearest training pixel
    training: TrainingSet | None = None
    reference: Reference | None = None

    def __repr__(self) -> str:
        return f"<ClassifierComparison: {' > '.join(each.title for each in self.ranking)}>"


def compare_classifiers(
    imagery: Stack,
    labels: LabelSource,
    methods: Sequence[str],
    reference: LabelSource | None,
    context: bool,
    gap: int | None,
    seed: int,
    job: Job,
) -> ClassifierComparison:
    """With no `methods`, all are compared."""
    training = read_training(imagery, labels, seed, job.stage(0, 0.05))
    check = Reference.read(reference, training, seed, job.stage(0.05, 0.1)) if reference else None
    study = Study.of(training.samples, training.stack.grid, gap, seed, job)
    validation = CrossValidation(study, check)
    chosen, bands = _chosen(methods), validation.bands(training.samples)
    entrants = [(method(), bands) for method in chosen]
    able = [method for method in chosen if method.id in ON_CONTEXT]
    if context and able:
        features = validation.context(training, job.stage(0.1, 0.15))
        entrants += [(method(), features) for method in able]
    found = validation.run(entrants, job.stage(0.15, 0.97))
    for warning in (cautions := check.cautions if check else []):
        job.warn(warning)
    position, warnings = validation.position(training, job), [*cautions, *found.warnings]
    return replace(found, warnings=warnings, position=position, training=training, reference=check)


def compare_on_table(
    samples: Samples, methods: Sequence[str], seed: int, job: Job
) -> ClassifierComparison:
    validation = CrossValidation(Study.of(samples, None, None, seed, job), None)
    bands = validation.bands(samples)
    return validation.run([(method(), bands) for method in _chosen(methods)], job)


def _chosen(methods: Sequence[str]) -> list[type[Classifier]]:
    return [PIXEL_CLASSIFIERS[name] for name in methods or PIXEL_CLASSIFIERS]

"""Training a model by any method, on imagery or on a table of pixels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Union

import numpy as np
from numpy.typing import ArrayLike

from ..classifiers.base import Classifier
from ..classifiers.registry import PIXEL_CLASSIFIERS
from ..errors import InputError, listing
from ..features.context import MOST_BANDS, Context, ContextFeatures
from ..features.objects import ObjectStatistics, Segments
from ..features.options import CONTEXT, OBJECTS, SMOOTHING, VOTE, WITH_SHAPE
from ..features.smoothing import STRICT_EDGE, Smoothing
from ..job import Job
from ..kernels import measured
from ..language import tr
from ..legend import NO_LABEL, encode_labels, group_numbers, label_list
from ..model.feature_rasters import with_raw_bands
from ..model.matching import ModelBand
from ..model.model import Member, TrainedModel
from ..model.tables import as_numbers, as_table, table_bands
from ..model.training import (
    TrainingSet,
    fit_classifier,
    model_of,
    object_samples,
    read_training,
    with_ranges,
)
from ..options import Option
from ..packages import Registry
from ..raster.decoded import computed_once
from ..raster.stack import Stack
from ..samples.labels import LabelSource
from ..samples.library import LibraryLabels
from ..samples.mixed_units import has_mixed_units
from ..samples.samples import SampleCollector, Samples, batches
from .base import SceneMethod

Method = Union[Classifier, SceneMethod]


METHODS: Registry[type[Method]] = Registry(
    {
        **PIXEL_CLASSIFIERS.places,
        "graphattention": "methods.graph.method.GraphAttention",
        "autoclassify": "methods.automatic.method.AutoClassify",
    }
)


def method_named(name: str) -> type[Method]:
    """By its id, or by the name of its function in the API."""
    if (name := str(name).replace("_", "")) not in METHODS:
        raise InputError(
            tr("There is no method '{}'. Choose from: {}.", name, listing(METHODS, 20))
        )
    return METHODS[name]


def spatial_options(method: type[Classifier | SceneMethod]) -> tuple[Option, ...]:
    """The options that add context to a method which has none of its own."""
    return () if issubclass(method, SceneMethod) else (CONTEXT, SMOOTHING, OBJECTS)


@dataclass(frozen=True)
class Surroundings:
    """What a classifier of single pixels is to know about their neighbours."""

    context: Sequence[int] | None = None  # the radii of the edge-preserving filter
    smoothing: int = 0  # the radius for the probabilities
    objects: str = VOTE  # a vote needs nothing in training
    segments: Segments | None = None

    def __post_init__(self) -> None:
        if self.objects != VOTE and self.segments is None:
            raise InputError(
                tr("Deciding by the statistics of objects needs segments. Give them too.")
            )
        if self.objects != VOTE and (self.context or self.smoothing):
            raise InputError(
                tr(
                    "The statistics of objects take the place of context and smoothing. Leave "
                    "those out, or decide by vote."
                )
            )

    def __bool__(self) -> bool:
        return bool(self.context or self.smoothing or self.objects != VOTE)


def train_on_imagery(
    method: Method,
    imagery: Stack,
    source: LabelSource | LibraryLabels,
    seed: int,
    job: Job,
    around: Surroundings | None = None,
) -> TrainedModel:
    from .library import train_on_library

    if isinstance(source, LibraryLabels):
        if around or imagery.steps:
            raise InputError(
                tr(
                    "Dates, added features, context, smoothing and objects' statistics need "
                    "training pixels, not a library."
                )
            )
        return with_raw_bands(train_on_library(method, imagery, source, seed, job), imagery)
    method.check_ready()
    looks_around = isinstance(method, SceneMethod) or bool(around)
    with computed_once(imagery, job, needed=looks_around) as (stack, rest):
        if isinstance(method, SceneMethod):
            model = method.train(stack, source, seed, rest)
        else:
            training = read_training(stack, source, seed, rest.stage(0, 0.4))
            model = _fit(method, training, around or Surroundings(), seed, rest.stage(0.4, 1))
    return with_raw_bands(model, imagery)


def share_to_read(
    method: Method, imagery: Stack, source: LabelSource | LibraryLabels, mapped: float, job: Job
) -> float:
    """Of the scene, for training and then mapping a share of it.

    It is 0 if the training is likely to fail, so that its error need not wait for any decoding.
    """
    if isinstance(source, LibraryLabels):
        return 0
    method.check_ready()
    labels = source.on(imagery.grid, job.quiet().stage(0, 0))
    placed = labels.cells(imagery.grid.width, imagery.grid.height)
    return mapped if placed and labels.legend.size > 1 else 0


def _fit(
    classifier: Classifier, training: TrainingSet, around: Surroundings, seed: int, job: Job
) -> TrainedModel:
    if not around:
        return training.fit(classifier, seed, job)
    if around.segments and around.objects != VOTE:
        step = ObjectStatistics(len(training.stack.names), around.objects == WITH_SHAPE)
        samples = object_samples(
            training.samples, training.stack, around.segments, step, job.stage(0, 0.5)
        )
        job.info(tr("Each training pixel counted below stands for one whole object."))
        training = replace(training, samples=samples, steps=(step,))
        return training.fit(classifier, seed, job.stage(0.5, 1))
    # A few components sum up a spectrum, but not as many unlike features.
    count = len(training.stack.names)
    kept = training.samples.mixed_units and Context.components < count <= MOST_BANDS
    context = Context(bands=kept, filters=tuple(around.context or ()))
    features = ContextFeatures.fit(context, training.stack, seed, job.stage(0, 0.1))
    record = {"context": list(context.filters), "smoothing": around.smoothing}
    training = replace(training, origin=training.origin | record)
    if around.context:
        training = training.with_step(features, job.stage(0.1, 0.5))
    radius = around.smoothing
    smoothing = Smoothing.guided_by(features, radius, STRICT_EDGE) if radius else None
    return replace(training.fit(classifier, seed, job.stage(0.5, 1)), smoothing=smoothing)


def table_samples(
    pixels: ArrayLike,
    labels: ArrayLike,
    groups: ArrayLike | None,
    unlabelled: int | None,
    seed: int,
    job: Job,
) -> tuple[Samples, list[ModelBand]]:
    table = as_table(pixels)
    names = label_list(labels, unlabelled)
    if len(names) != len(table):
        raise InputError(
            tr("There are {:,} rows of pixels but {:,} labels.", len(table), len(names))
        )
    legend, classes = encode_labels(names, {}, tr("The array of labels"), job)
    table = as_numbers(table)
    present = measured(table)
    used = present.any(axis=0)
    rows = np.flatnonzero(present[:, used].all(axis=1) & (classes != NO_LABEL))
    if not used.any() or not len(rows):
        raise InputError(tr("No row of pixels has both a label and a number in every column."))
    if len(rows) < len(table):
        job.warn(tr("Rows left out, without a label or a value: {:,}.", len(table) - len(rows)))
    collector = SampleCollector(legend, int(used.sum()), 0, seed)
    for some in (rows[part] for part in batches(len(rows), table.shape[1])):
        collector.add(table[some][:, used].astype(float), classes[some], some, None)
    samples = replace(collector.finish(job), groups=group_numbers(groups, len(table)))
    samples = replace(samples, mixed_units=has_mixed_units(samples.total))
    return samples, with_ranges(table_bands(pixels, used), samples)


def train_on_table(
    classifier: Method, samples: Samples, bands: list[ModelBand], seed: int, job: Job
) -> TrainedModel:
    if isinstance(classifier, SceneMethod):
        return classifier.train_on_samples(samples, bands, seed, job)
    fit_classifier(classifier, samples, seed, job)
    return model_of([Member(classifier)], samples, bands, seed)

"""Training a model on imagery."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..classifiers.base import Classifier
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..library.spectra import LibraryLabels
from ..library.training import train_on_library
from ..raster.decoded import decoded
from ..raster.screening import useful_bands
from ..raster.stack import Stack
from ..spatial.components import fit_recipe
from ..spatial.objects import Segments
from ..spatial.options import VOTE, WITH_SHAPE
from ..spatial.reading import features_at
from ..spatial.recipe import Context, Recipe
from ..spatial.smoothing import STRICT_EDGE, Smoothing
from ..training.labelled_pixels import LeftOut, labelled_pixels, share_read
from ..training.labels import LabelSource
from ..training.samples import MAX_VALUES, SampleCollector, Samples, batches
from ..training.sites import SiteRecorder
from .lineage import with_lineage
from .matching import describe_bands
from .methods import Method
from .model import ModelBand, TrainedModel, fit_classifier, model_of, with_ranges
from .object_samples import object_samples
from .scene_method import SceneMethod


@dataclass(frozen=True)
class TrainingSet:
    """The labelled pixels of one scene, from which any number of models can be fitted."""

    samples: Samples
    stack: Stack  # the useful bands
    bands: list[ModelBand]  # all the imagery's bands
    origin: dict[str, Any]  # for the model's record
    recipe: Recipe | None = None  # what made the samples' columns, unless they are the bands
    spectra: Samples | None = None  # the samples of the bands, where the columns are others

    def fit(self, classifier: Classifier, seed: int, job: Job) -> TrainedModel:
        fit_classifier(classifier, self.samples, seed, job)
        return self.model_of(classifier, seed)

    def model_of(self, classifier: Classifier, seed: int, **record: Any) -> TrainedModel:
        """The model of a classifier that was fitted to these samples' columns."""
        record = {**self.origin, **record}
        model = model_of(classifier, self.samples, self.bands, seed, self.spectra, **record)
        return replace(model, recipe=self.recipe)

    def with_context(self, context: Context, seed: int, job: Job) -> TrainingSet:
        recipe = fit_recipe(context, self.stack, seed, job.stage(0, 0.2))
        return self.with_recipe(recipe, job.stage(0.2, 1))

    def with_recipe(self, recipe: Recipe, job: Job) -> TrainingSet:
        """The same pixels, or as many as fit in memory, described by the recipe's features."""
        spectra = self.spectra or self.samples
        pixels = spectra.pixels.thinned(MAX_VALUES // len(recipe.names), spectra.legend.size)
        pixels = pixels._replace(values=features_at(self.stack, recipe, pixels.ids, job))
        return replace(
            self, samples=Samples.of(spectra.legend, pixels), recipe=recipe, spectra=spectra
        )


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
    if isinstance(source, LibraryLabels):
        if around:
            raise InputError(
                tr(
                    "Context, smoothing and objects' statistics need training pixels, not a "
                    "library."
                )
            )
        return with_lineage(train_on_library(method, imagery, source, seed, job), imagery)
    if isinstance(method, SceneMethod):
        return with_lineage(method.train(imagery, source, seed, job), imagery)
    method.check_ready()
    training = read_training(imagery, source, seed, job.stage(0, 0.4))
    model = _fit(method, training, around or Surroundings(), seed, job.stage(0.4, 1))
    return with_lineage(model, imagery)


def share_to_read(
    method: Method, imagery: Stack, source: LabelSource | LibraryLabels, mapped: float, job: Job
) -> float:
    """Of the scene, for training and then mapping a share of it.

    It is 0 if the training is likely to fail, so that its error need not wait for any decoding.
    """
    if isinstance(source, LibraryLabels):
        return 0
    if not isinstance(method, SceneMethod):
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
        given = training.samples, training.stack, around.segments, around.objects == WITH_SHAPE
        samples = object_samples(*given, job.stage(0, 0.5))
        job.info(tr("Each training pixel counted below stands for one whole object."))
        training = replace(training, samples=samples, spectra=training.samples)
        return replace(training.fit(classifier, seed, job.stage(0.5, 1)), objects=around.objects)
    context = Context(filters=tuple(around.context or ()))
    recipe = fit_recipe(context, training.stack, seed, job.stage(0, 0.1))
    record = {"context": list(context.filters), "smoothing": around.smoothing}
    training = replace(training, origin=training.origin | record)
    if around.context:
        training = training.with_recipe(recipe, job.stage(0.1, 0.5))
    radius = around.smoothing
    smoothing = Smoothing.guided_by(recipe, radius, STRICT_EDGE) if radius else None
    return replace(training.fit(classifier, seed, job.stage(0.5, 1)), smoothing=smoothing)


def read_training(imagery: Stack, source: LabelSource, seed: int, job: Job) -> TrainingSet:
    labels = source.on(imagery.grid, job.stage(0, 0.15))
    used = useful_bands(imagery, job.stage(0.15, 0.3))
    stack = imagery.select(used)
    collector = SampleCollector(labels.legend, len(used), labels.feature_count, seed)
    sites, scales, offsets = SiteRecorder(stack.grid), stack.scales, stack.offsets
    copies = decoded(stack, job.stage(0.3, 1), lambda: share_read(stack, labels), read_twice=False)
    left_out = LeftOut()
    with copies as (plain, rest), labelled_pixels(plain, labels, rest, left_out=left_out) as lots:
        for lot in lots:
            for rows in batches(len(lot.ids), len(used)):
                features = None if lot.features is None else lot.features[rows]
                values = lot.values[:, rows].T * scales + offsets
                collector.add(values, lot.classes[rows], lot.ids[rows], features)
            sites.add(lot.ids)
    if not collector.size:
        raise InputError(
            tr(
                "No label of '{}' lies on a valid pixel of '{}'. Check that they cover the same "
                "place and that each has the right CRS.",
                source.name,
                stack.sources[0].name,
            )
        )
    left_out.log(job)
    bands = describe_bands(imagery, used)
    origin = {
        "training_imagery": [each.name for each in imagery.sources],
        "training_labels": source.name,
        "pixel_size": imagery.grid.pixel_size[0],
        "training_pixels_on_nodata": left_out.on_nodata,
        "training_sites": sites.finish(),
    }
    samples = collector.finish(job)
    return TrainingSet(samples, stack, with_ranges(bands, samples), origin)

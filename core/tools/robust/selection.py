"""Selecting robust features: perturb, rank, choose, and measure the gain and the cost."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple, cast

import numpy as np

from ...classifiers.base import Classifier
from ...classifiers.registry import PIXEL_CLASSIFIERS
from ...errors import InputError
from ...features.robust import (
    BAND,
    Covers,
    Levels,
    RobustFeature,
    RobustFeatures,
    candidates,
    matched,
    values_of,
)
from ...job import Job
from ...language import tr
from ...legend import Legend
from ...methods.cross_validation import fitted_folds
from ...model.feature_rasters import Recipe
from ...model.training import read_training
from ...raster.areas import central_hectares
from ...raster.places import values_at
from ...raster.scene_sample import CENTRE, THREE_BY_THREE, sample_scene
from ...raster.stack import Stack
from ...samples.folds import Folds, spatial_folds
from ...samples.labels import LabelSource
from ...samples.samples import Samples
from .choice import FORCED_IN, KEPT, UNSTABLE, agreement, choose
from .options import TESTERS
from .perturbation import Perturbation, Perturber, fitted_to
from .scope import Scope, scope_of

RANKED, TRIED = 24, 12  # perturbed versions: for the ICC, and fresh ones for the accuracy
MOST_PIXELS, MOST_VALUES = 4000, 300_000


class Ranked(NamedTuple):
    name: str
    icc: float
    lower: float
    verdict: str


@dataclass(frozen=True)
class Selection:
    recipe: Recipe
    scope: Scope
    target_levels: Levels | None
    sizes: Perturbation
    ranking: list[Ranked]  # the most stable first
    legend: Legend
    before: FeatureTrial  # on the bands
    after: FeatureTrial  # on the selection
    cautions: list[str]
    settings: Mapping[str, Any]

    @property
    def target_recipe(self) -> Recipe | None:
        if self.target_levels is None:
            return None
        step = replace(cast(RobustFeatures, self.recipe.step), levels=self.target_levels)
        return self.recipe._replace(step=step)


def select_features(
    imagery: Stack, labels: LabelSource, target: Stack | None, settings: Mapping[str, Any], job: Job
) -> Selection:
    """`settings` has a value for each of the ROBUST_OPTIONS."""
    classifier, seed = PIXEL_CLASSIFIERS[TESTERS[settings["method"]]](), settings["seed"]
    classifier.check_ready()
    training = read_training(imagery, labels, seed, job.stage(0, 0.15))
    if training.samples.legend.size == 1:
        raise InputError(tr("Only one class of '{}' has samples. Add another class.", labels.name))
    scope = scope_of(imagery, training.bands, target, settings, job)
    limit = min(MOST_PIXELS, MOST_VALUES // len(scope.names))
    pixels = training.samples.pixels.thinned(limit, training.samples.legend.size)
    samples = replace(training.samples, pixels=pixels)
    folds = spatial_folds(samples, imagery.grid, seed)
    patches = _patches_at(scope.stack, pixels.ids, job.stage(0.15, 0.2))

    scene = sample_scene(scope.stack, job.stage(0.2, 0.25), seed=seed, patch=THREE_BY_THREE).patches
    covers = Covers.of(scene[:, CENTRE])
    sizes, levels = _sizes(scope, scene, covers, settings, job.stage(0.25, 0.3))
    perturber, rng = Perturber(scene, covers, sizes, levels), np.random.default_rng(seed)
    original = [(patches[:, CENTRE], covers.levels)]

    versions = perturber.versions(patches, [True, False] * (RANKED // 2), rng, job.stage(0.3, 0.6))
    ranking, chosen = _rank(scope, covers, chain(original, versions), settings["cut"], job)

    fresh = [*original, *perturber.versions(patches, [True] * TRIED, rng, job.stage(0.6, 0.75))]
    bands = [RobustFeature(BAND, (at,)) for at in range(len(scope.names))]
    before, after = (
        try_features(each, fresh, samples, folds, classifier, seed, job.stage(0.75, 1).part(at, 2))
        for at, each in enumerate((bands, chosen))
    )
    step = RobustFeatures(scope.names, scope.roles, chosen, covers, covers.levels)
    recipe = Recipe.of(step, imagery, [at for at, band in enumerate(scope.bands) if band.used])
    cautions = folds.cautions(samples.legend.names)
    return Selection(
        recipe, scope, levels, sizes, ranking, samples.legend, before, after, cautions, settings
    )


def _rank(
    scope: Scope,
    covers: Covers,
    versions: Iterable[tuple[np.ndarray, Levels]],
    cut: float,
    job: Job,
) -> tuple[list[Ranked], list[RobustFeature]]:
    """Every candidate, the most stable first, and those that are kept."""
    features, forced = scope.weigh(candidates(covers.levels))
    found = agreement(values_of(features, *each) for each in versions)
    verdicts = choose(found, forced, cut, len(scope.names), job)
    names = [each.name(scope.names) for each in features]
    ranking = list(map(Ranked, names, found.icc.tolist(), found.lower.tolist(), verdicts))
    ranking.sort(key=lambda each: -each.lower)
    chosen = [each for each, verdict in zip(features, verdicts) if verdict in (KEPT, FORCED_IN)]
    if chosen:
        return ranking, chosen
    best = max((each.lower for each in ranking if each.verdict == UNSTABLE), default=0)
    raise InputError(
        tr(
            "No feature reaches a stability of {:g}: the best that is allowed has {:.3f}. Lower "
            "the least stability, or name features to keep in any case.",
            cut,
            best,
        )
    )


def _patches_at(stack: Stack, ids: np.ndarray, job: Job) -> np.ndarray:
    """As in a scene's sample: by band, place and pixel."""
    (rows, cols), grid = np.divmod(ids, stack.grid.width), stack.grid
    down, across = THREE_BY_THREE
    rows, cols = (rows + down).clip(0, grid.height - 1), (cols + across).clip(0, grid.width - 1)
    patches = values_at(stack, (rows * grid.width + cols).ravel(), job).reshape(-1, *rows.shape)
    return np.where(np.isnan(patches), patches[:, [CENTRE]], patches)


def _sizes(
    scope: Scope, scene: np.ndarray, covers: Covers, settings: Mapping[str, Any], job: Job
) -> tuple[Perturbation, Levels | None]:
    """The perturbations, fitted to the target scene if there is one, and its levels."""
    sizes, target = Perturbation().times(settings["strength"]), scope.target
    if target is None:
        return sizes, None
    match, patches = matched(covers, target, job)
    steps = abs(target.scales) * [np.dtype(band.dtype).kind != "f" for band in target.bands]
    areas = central_hectares(target.grid), central_hectares(scope.stack.grid)
    coarseness = float(np.nan_to_num(areas[0] / areas[1], nan=1))
    fitted = fitted_to(patches, match, steps, coarseness, scene, covers, sizes.times(0.5))
    return fitted, match.levels


class Score(NamedTuple):
    accuracy: float
    recalls: np.ndarray  # by class; NaN for one that could not be tested


class FeatureTrial(NamedTuple):
    unchanged: Score
    perturbed: Score

    @property
    def drop(self) -> float:
        return self.unchanged.accuracy - self.perturbed.accuracy


def try_features(
    features: Sequence[RobustFeature],
    versions: Sequence[tuple[np.ndarray, Levels]],
    samples: Samples,
    folds: Folds,
    classifier: Classifier,
    seed: int,
    job: Job,
) -> FeatureTrial:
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
    return FeatureTrial(*(Score(float(np.nansum(each * shares)), each) for each in recalls))

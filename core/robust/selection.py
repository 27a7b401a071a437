"""Selecting robust features: perturb, rank, choose, and measure the gain and the cost."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..classifiers.registry import METHODS
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import Legend
from ..model.training import read_training
from ..raster.areas import pixel_hectares
from ..raster.points import values_at
from ..raster.scene_sample import ACROSS, CENTRE, DOWN, sample_scene
from ..raster.stack import Stack
from ..selection.folds import spatial_folds
from ..training.labels import LabelSource
from .agreement import agreement
from .choice import FORCED_IN, KEPT, UNSTABLE, choose
from .covers import Covers, Levels
from .features import BAND, Feature, candidates, values_of
from .options import TESTERS
from .perturbation import Perturbation, Perturber, fitted_to
from .recipe import Recipe, matched
from .scope import Scope, scope_of
from .trial import Trial, try_features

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
    before: Trial  # on the bands
    after: Trial  # on the selection
    cautions: list[str]
    settings: Mapping[str, Any]


def select_features(
    imagery: Stack, labels: LabelSource, target: Stack | None, settings: Mapping[str, Any], job: Job
) -> Selection:
    """`settings` has a value for each of the OPTIONS."""
    classifier, seed = METHODS[TESTERS[settings["method"]]](), settings["seed"]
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

    scene = sample_scene(scope.stack, job.stage(0.2, 0.25), seed=seed).patches
    covers = Covers.of(scene[:, CENTRE])
    sizes, levels = _sizes(scope, scene, covers, settings, job.stage(0.25, 0.3))
    perturber, rng = Perturber(scene, covers, sizes, levels), np.random.default_rng(seed)
    original = [(patches[:, CENTRE], covers.levels)]

    versions = perturber.versions(patches, [True, False] * (RANKED // 2), rng, job.stage(0.3, 0.6))
    ranking, chosen = _rank(scope, covers, chain(original, versions), settings["cut"], job)

    fresh = [*original, *perturber.versions(patches, [True] * TRIED, rng, job.stage(0.6, 0.75))]
    bands = [Feature(BAND, (at,)) for at in range(len(scope.names))]
    before, after = (
        try_features(each, fresh, samples, folds, classifier, seed, job.stage(0.75, 1).part(at, 2))
        for at, each in enumerate((bands, chosen))
    )
    recipe = Recipe(scope.bands, scope.names, scope.roles, chosen, covers)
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
) -> tuple[list[Ranked], list[Feature]]:
    """Every candidate, the most stable first, and those that are kept."""
    features, forced = scope.weigh(candidates(covers.levels))
    found = agreement(values_of(features, *each) for each in versions)
    verdicts = choose(found, forced, cut, len(scope.names), job)
    names = [each.name(scope.names) for each in features]
    ranking = list(map(Ranked, names, found.icc.tolist(), found.lower.tolist(), verdicts))
    ranking.sort(key=lambda each: -each.lower)
    if chosen := [
        each for each, verdict in zip(features, verdicts) if verdict in (KEPT, FORCED_IN)
    ]:
        return ranking, chosen
    best = max((each.lower for each in ranking if each.verdict == UNSTABLE), default=0)
    raise InputError(
        tr(
            "No feature reaches an ICC of {:g}: the best that is allowed has {:.3f}. Lower the "
            "cut, or force some features in.",
            cut,
            best,
        )
    )


def _patches_at(stack: Stack, ids: np.ndarray, job: Job) -> np.ndarray:
    """As in a scene's sample: by band, place and pixel."""
    (rows, cols), grid = np.divmod(ids, stack.grid.width), stack.grid
    rows, cols = (rows + DOWN).clip(0, grid.height - 1), (cols + ACROSS).clip(0, grid.width - 1)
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
    coarseness = float(np.nan_to_num(_pixel_area(target) / _pixel_area(scope.stack), nan=1))
    fitted = fitted_to(patches, match, steps, coarseness, scene, covers, sizes.times(0.5))
    return fitted, match.levels


def _pixel_area(stack: Stack) -> float:
    grid = stack.grid
    return pixel_hectares(grid, np.array([grid.width / 2]), np.array([grid.height / 2])).item()

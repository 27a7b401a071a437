"""What can be tested only by mapping parts of the scene: the graph network, and confidence."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...classifiers.cost import CALL, ELEMENT, READ
from ...classifiers.graph.nodes import reach
from ...features.context import ContextFeatures
from ...job import Job
from ...model.model import Member, TrainedModel
from ...model.predictor import Predictor
from ...model.training import TrainingSet
from ...raster.places import Places
from ...raster.runner import map_windows
from ...raster.stack import Stack
from ..cross_validation import Study
from ..graph_attention import INPUTS, SIZE, STEPS, GraphAttention

SIDE = 256  # of the windows that are mapped, at most
PATCHES, PATCH = 5, 16  # along each side of the scene; pixels along each side of a patch
TRIAL_STEPS = 60  # enough to judge the graph network by
GRAPH_HALO = reach(SIZE.default, 2)
PIXEL_COST, STEP_COST, NODE_COST = 2e-6, 4e-3, 2e-6  # to map one; an update, and a node in it


def probabilities_at(model: TrainedModel, stack: Stack, places: Places, job: Job) -> np.ndarray:
    """By class and place; NaN on nodata."""

    def decide(rows: np.ndarray) -> np.ndarray:
        window = (some := places.take(rows)).window()
        return np.asarray(predictor.decide(window, True).rules)[:, some.offsets_in(window)]

    shares = np.empty((model.legend.size, len(places.rows)), np.float32)
    with Predictor(model, stack) as predictor:
        windows, memory = predictor.plan(stack.grid.whole, True, job)
        groups = places.clusters(GRAPH_HALO, min(SIDE, math.isqrt(windows[0].size)))
        with map_windows(decide, groups, job, memory) as results:
            for rows, found in results:
                shares[:, rows] = found
    return shares


def mean_confidence(model: TrainedModel, stack: Stack, job: Job) -> float | None:
    """The winning class's probability, over a lattice of patches. They may all lie on nodata."""

    def lines(length: int) -> np.ndarray:
        centres = np.arange(1, 2 * PATCHES, 2)[:, None] * length // (2 * PATCHES)
        return np.unique(np.clip(centres + np.arange(PATCH) - PATCH // 2, 0, length - 1))

    width = stack.grid.width
    ids = np.ravel(lines(stack.grid.height)[:, None] * width + lines(width))
    best = probabilities_at(model, stack, Places.of(ids, width), job).max(axis=0)
    return float(np.nanmean(best)) if np.isfinite(best).any() else None


class GraphTrial:
    def __init__(self, study: Study, training: TrainingSet) -> None:
        """`training` has samples of the bands."""
        self._study, self._training, self._stack = study, training, training.stack
        self._places = Places.of(study.samples.pixels.ids, self._stack.grid.width)
        self._components: ContextFeatures | None = None

    @cached_property
    def pixel_cost(self) -> float:
        return PIXEL_COST + len(self._stack.names) * (READ + 3 * ELEMENT)

    @property
    def whole_cost(self) -> float:
        """To cross-validate the network, and to fit it once more."""
        scene, folds = self._stack.grid.whole.size, self._study.folds
        held = (self._places.take(rows) for _, rows in folds.splits())
        groups = (each.take(rows) for each in held for rows in each.clusters(GRAPH_HALO, SIDE))
        mapped = sum(min(each.area(GRAPH_HALO), scene) for each in groups)
        step = STEP_COST + min(scene / 16, 15_000) * NODE_COST
        fitting = (folds.count + 1) * (50 * CALL + scene * self.pixel_cost)
        return (
            fitting + (folds.count * TRIAL_STEPS + STEPS.default) * step + mapped * self.pixel_cost
        )

    def held_out(self, job: Job) -> np.ndarray:
        """Each pixel's probabilities while it is held out: a row for each class."""
        samples, folds = self._study.samples, self._study.folds
        shares = np.zeros((samples.legend.size, len(folds.fold)), np.float32)
        for at, (rows, held) in enumerate(folds.splits()):
            stage, places = job.part(at, folds.count), self._places.take(held)
            training = replace(self._training, spectra=samples.subset(rows))
            model = self._fit(training, TRIAL_STEPS, stage.stage(0, 0.8)).ungrouped
            shares[:, held] = probabilities_at(model, self._stack, places, stage.stage(0.8, 1))
        return shares

    def final_member(self, job: Job) -> Member:
        return self._fit(self._training, STEPS.default, job).members[0]

    def _fit(self, training: TrainingSet, steps: int, job: Job) -> TrainedModel:
        seed = self._study.seed
        self._components = self._components or ContextFeatures.fit(
            INPUTS, training.stack, seed, job.stage(0, 0)
        )
        return GraphAttention(steps=steps).fit(training, self._components, seed, job.quiet())

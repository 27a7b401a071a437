"""What takes parts of the scene, and not just the samples: patches, and the graph network."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...classifiers.cost import CALL, ELEMENT, READ
from ...classifiers.graph.nodes import reach
from ...features.context import ContextFeatures
from ...job import Job
from ...model.model import Member, TrainedModel
from ...model.predictor import Predictor
from ...model.training import TrainingSet
from ...raster.grid import Grid
from ...raster.places import Places, values_at
from ...raster.runner import job_of_window, map_windows, return_free_memory
from ...raster.stack import Stack
from ...samples.samples import MAX_VALUES
from ..cross_validation import Study
from ..graph.method import INPUTS, SIZE, STEPS, GraphAttention

SIDE = 256  # of the windows that are mapped, at most
TRIAL_STEPS = 60  # enough to judge the graph network by
GRAPH_HALO = reach(SIZE.default, 2)
PIXEL_COST, STEP_COST, NODE_COST = 1e-6, 4e-3, 1e-6  # to map one; an update, and a node in it
FIT_BYTES = 120 * 2**20


class Patches(NamedTuple):
    """A lattice of squares over the scene, which costs less to read than scattered pixels."""

    across: int
    side: int
    stride: int  # between the pixels that are taken

    def ids(self, grid: Grid) -> np.ndarray:
        """A row for each square. On a small scene they overlap."""

        def lines(length: int) -> np.ndarray:
            centres = np.arange(1, 2 * self.across, 2)[:, None] * length // (2 * self.across)
            return (centres + np.arange(0, self.side, self.stride) - self.side // 2) % length

        ids = lines(grid.height)[:, None, :, None] * grid.width + lines(grid.width)[:, None]
        return ids.reshape(self.across**2, -1)

    def features(self, stack: Stack, seed: int, job: Job) -> np.ndarray:
        """A row for each valid pixel, square by square in a random order."""
        least = math.ceil(self.across * self.side * (len(stack.names) / MAX_VALUES) ** 0.5)
        ids = self._replace(stride=max(least, self.stride)).ids(stack.grid)
        return_free_memory()
        rows = values_at(stack, np.random.default_rng(seed).permutation(ids).ravel(), job).T
        return rows[np.isfinite(rows).all(axis=1)].astype(np.float32)


MAPPED = Patches(5, 16, 1)  # for the model's confidence
PROBES = Patches(5, 48, 3)  # for the share of narrow features
LESSONS = Patches(7, 96, 4)  # for distillation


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
    """The winning class's probability, over some patches. They may all lie on nodata."""
    places = Places.of(np.unique(MAPPED.ids(stack.grid)), stack.grid.width)
    return_free_memory()
    best = probabilities_at(model, stack, places, job).max(axis=0)
    return float(np.nanmean(best)) if np.isfinite(best).any() else None


class GraphTrial:
    def __init__(self, study: Study, training: TrainingSet) -> None:
        """`training` has samples of the bands."""
        self._study, self._training, self._stack = study, training, training.stack
        self._places = Places.of(study.samples.pixels.ids, self._stack.grid.width)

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

    def run(self, job: Job) -> tuple[Member, np.ndarray]:
        """The network of all the labels, and by class and pixel, the held-out probabilities.

        A fit keeps one thread busy, so they run side by side, the longest first.
        """
        samples, folds, seed = self._study.samples, self._study.folds, self._study.seed
        components = ContextFeatures.fit(INPUTS, self._stack, seed, job.stage(0, 0))
        shares = np.zeros((samples.legend.size, len(folds.fold)), np.float32)

        def fit(split: tuple[np.ndarray, np.ndarray] | None) -> Member:
            inner = job_of_window(job)
            if split is None:
                return GraphAttention().fit(self._training, components, seed, inner).members[0]
            (rows, held), method = split, GraphAttention(steps=TRIAL_STEPS)
            training = replace(self._training, spectra=samples.subset(rows))
            model = method.fit(training, components, seed, inner).ungrouped
            shares[:, held] = probabilities_at(model, self._stack, self._places.take(held), inner)
            return model.members[0]

        with map_windows(fit, [None, *folds.splits()], job, FIT_BYTES) as results:
            final, *_ = (member for _, member in results)
        return final, shares

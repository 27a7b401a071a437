"""Cross-validating the graph attention network, which may share the say with a vote."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..errors import MissingPackageError
from ..job import Job
from ..model.model import TrainedModel
from ..model.predictor import Predictor
from ..model.training import TrainingSet
from ..raster.runner import map_windows
from ..spatial.components import fit_recipe
from ..spatial.graph.layers import sparse
from ..spatial.graph.method import INPUTS, SIZE, STEPS, GraphAttention
from ..spatial.graph.nodes import reach
from ..spatial.recipe import Recipe
from . import work
from .places import Places
from .study import Study

TRIAL_STEPS = 60  # enough to judge it by
HALO, SIDE = reach(SIZE.default, 2), 256  # of the windows in which held-out pixels are mapped


class GraphTrial:
    def __init__(self, study: Study, training: TrainingSet) -> None:
        """`training` has samples of the bands."""
        self._study, self._training, self._grid = study, training, training.stack.grid
        self._places = Places.of(study.samples.pixels.ids, self._grid.width)
        self._recipe: Recipe | None = None

    @property
    def is_ready(self) -> bool:
        try:
            sparse()
        except MissingPackageError:
            return False
        return True

    @property
    def pixel_work(self) -> float:
        """To map one pixel."""
        return work.graph_scoring(len(self._training.stack.bands))

    @property
    def whole_work(self) -> float:
        """To cross-validate the network, and to fit it once more."""
        scene, folds = self._grid.width * self._grid.height, self._study.folds
        groups = (each for _, held in folds.splits() for each in self._groups(held))
        area = sum(min(self._places.take(each).area(HALO), scene) for each in groups)
        steps = [*[TRIAL_STEPS] * folds.count, STEPS.default]
        fitting = sum(work.graph_fitting(scene, each, self.pixel_work) for each in steps)
        return fitting + area * self.pixel_work

    def held_out(self, job: Job) -> np.ndarray:
        """Each pixel's probabilities while it is held out: a row for each class."""
        samples, folds = self._study.samples, self._study.folds
        shares = np.zeros((samples.legend.size, len(folds.fold)), np.float32)
        for at, (rows, held) in enumerate(folds.splits()):
            stage = job.part(at, folds.count)
            training = replace(self._training, samples=samples.subset(rows))
            model = self._fit(training, TRIAL_STEPS, stage.stage(0, 0.8))
            self._map_into(shares, model, held, stage.stage(0.8, 1))
        return shares

    def final_model(self, job: Job) -> TrainedModel:
        return replace(self._fit(self._training, STEPS.default, job), exemplars=None, record={})

    def _fit(self, training: TrainingSet, steps: int, job: Job) -> TrainedModel:
        seed = self._study.seed
        self._recipe = self._recipe or fit_recipe(INPUTS, training.stack, seed, job.stage(0, 0))
        return GraphAttention(steps=steps).fit(training, self._recipe, seed, job.quiet())

    def _groups(self, rows: np.ndarray) -> list[np.ndarray]:
        return [rows[each] for each in self._places.take(rows).clusters(HALO, SIDE)]

    def _map_into(
        self, shares: np.ndarray, model: TrainedModel, held: np.ndarray, job: Job
    ) -> None:
        def decide(rows: np.ndarray) -> np.ndarray:
            places = self._places.take(rows)
            window = places.window()
            at = (places.rows - window.row) * window.width + places.cols - window.col
            return np.asarray(predictor.decide(window, True).rules)[:, at]

        with Predictor(model, self._training.stack) as predictor:
            memory = predictor.plan(self._grid.whole, True, job)[1]
            with map_windows(decide, self._groups(held), job, memory) as results:
                for rows, found in results:
                    shares[:, rows] = found

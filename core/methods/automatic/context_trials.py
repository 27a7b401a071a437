"""Cross-validating smoothing and the graph network, in windows round the held-out pixels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

import numpy as np

from ...classifiers.cost import CALL
from ...classifiers.graph.network import sparse
from ...classifiers.graph.nodes import reach
from ...errors import MissingPackageError
from ...features.context import ContextFeatures
from ...features.filters import box_sums
from ...job import Job
from ...model.model import Member, TrainedModel, ensemble_decision
from ...model.predictor import Predictor
from ...model.training import TrainingSet
from ...raster.grid import Window
from ...raster.places import Places
from ...raster.reader import Reader
from ...raster.runner import map_windows
from ...raster.tile import Reach, Tile
from ...samples.folds import NEVER
from ...samples.samples import random_keys
from ..cross_validation import Study
from ..graph_attention import INPUTS, SIZE, STEPS, GraphAttention
from . import work
from .candidates import ContextTable
from .trials import taking

RADII = (2, 6, 14)
HALO = RADII[-1]
SIDES = (192, 48)  # of a window; the smaller spreads an allowance that cannot pay for them all
WINDOW_BYTES = 100 * 2**20


class SmoothingTrial:
    def __init__(
        self,
        study: Study,
        context: ContextTable,
        members: Sequence[Sequence[Member]],
        columns: np.ndarray,
    ) -> None:
        """`members` has the ensemble of each fold, and `columns` all that those take."""
        self._study, self._context = study, context
        self._places = Places.of(study.samples.pixels.ids, context.stack.grid.width)
        self._step, columns = context.step_for(columns)
        self._ensembles = [taking(each, columns) for each in members]
        self._smoothings = [context.smoothing(radius) for radius in RADII]

    def run(self, unsmoothed: np.ndarray, scoring: float, allowance: float, job: Job) -> np.ndarray:
        """Probabilities by radius, class and pixel. Pixels beyond the allowance keep theirs."""
        stack, shares = self._context.stack, np.tile(unsmoothed, (len(RADII), 1, 1))
        groups, reach = self._affordable(scoring, allowance), Reach(HALO)
        guide = self._smoothings[0].guide
        with Reader(stack.then(self._step)) as features, Reader(stack.then(guide)) as guides:

            def smooth(rows: np.ndarray) -> np.ndarray:
                window = self._places.take(rows).window()
                return self._shares(
                    rows, features.around(window, reach), guides.around(window, reach)
                )

            with map_windows(smooth, groups, job, WINDOW_BYTES) as results:
                for rows, found in results:
                    shares[..., rows] = found
        return shares

    def _affordable(self, scoring: float, allowance: float) -> list[np.ndarray]:
        tested = np.flatnonzero(self._study.folds.fold != NEVER)
        size = self._study.samples.legend.size
        smoothing = sum(work.filtering(size + 8, radius) for radius in RADII)
        reading = self._context.pixel_work(self._step)

        def cost(rows: np.ndarray) -> float:
            read = self._places.take(rows).area(HALO + self._step.context.halo)
            masks = [self._near(held)[1] for held in self._by_fold(rows).values()]
            folds = (2 * CALL + each.sum() * scoring + each.size * smoothing for each in masks)
            return read * reading + sum(folds)

        for side in SIDES:
            groups = [tested[each] for each in self._places.take(tested).clusters(HALO, side)]
            order = np.argsort(random_keys(np.arange(len(groups)), self._study.seed))
            spent = accumulate(cost(groups[at]) for at in order)
            paid = len(list(takewhile(lambda total: total <= allowance, spent)))
            if paid == len(groups):
                break
        return [groups[at] for at in np.sort(order[:paid])]

    def _shares(self, rows: np.ndarray, features: Tile, guides: Tile) -> np.ndarray:
        results = np.zeros((len(RADII), self._study.samples.legend.size, len(rows)), np.float32)
        for fold, held in self._by_fold(rows).items():
            window, near = self._near(held)
            tile, guide = features.crop(window), guides.crop(window).planes
            valid = tile.valid & near
            shares = np.zeros((results.shape[1], *window.shape), np.float32)
            decision = ensemble_decision(self._ensembles[fold], tile.planes[:, valid], 1, 0, True)
            shares[:, valid] = decision.rules
            down, across = self._places.take(held)
            for found, smoothing in zip(results, self._smoothings):
                smooth = smoothing.apply(shares, guide, valid)
                found[:, np.isin(rows, held)] = smooth[:, down - window.row, across - window.col]
        return results

    def _near(self, rows: np.ndarray) -> tuple[Window, np.ndarray]:
        """The only pixels that smoothing can carry to these: their window, and a mask of it."""
        window = Reach(HALO).around(
            self._places.take(rows).window(), self._context.stack.grid.whole
        )
        marks, (down, across) = np.zeros(window.shape, np.uint16), self._places.take(rows)
        marks[down - window.row, across - window.col] = 1
        return window, box_sums(marks, HALO) > 0

    def _by_fold(self, rows: np.ndarray) -> dict[int, np.ndarray]:
        folds = self._study.folds.fold[rows]
        return {fold: rows[folds == fold] for fold in np.unique(folds).tolist()}


TRIAL_STEPS = 60  # enough to judge it by
# Of the windows in which held-out pixels are mapped.
GRAPH_HALO, GRAPH_SIDE = reach(SIZE.default, 2), 256


class GraphTrial:
    def __init__(self, study: Study, training: TrainingSet) -> None:
        """`training` has samples of the bands."""
        self._study, self._training, self._grid = study, training, training.stack.grid
        self._places = Places.of(study.samples.pixels.ids, self._grid.width)
        self._components: ContextFeatures | None = None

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
        return work.graph_scoring(len(self._training.stack.names))

    @property
    def whole_work(self) -> float:
        """To cross-validate the network, and to fit it once more."""
        scene, folds = self._grid.width * self._grid.height, self._study.folds
        groups = (each for _, held in folds.splits() for each in self._groups(held))
        area = sum(min(self._places.take(each).area(GRAPH_HALO), scene) for each in groups)
        steps = [*[TRIAL_STEPS] * folds.count, STEPS.default]
        fitting = sum(work.graph_fitting(scene, each, self.pixel_work) for each in steps)
        return fitting + area * self.pixel_work

    def held_out(self, job: Job) -> np.ndarray:
        """Each pixel's probabilities while it is held out: a row for each class."""
        samples, folds = self._study.samples, self._study.folds
        shares = np.zeros((samples.legend.size, len(folds.fold)), np.float32)
        for at, (rows, held) in enumerate(folds.splits()):
            stage = job.part(at, folds.count)
            training = replace(self._training, spectra=samples.subset(rows))
            model = self._fit(training, TRIAL_STEPS, stage.stage(0, 0.8))
            self._map_into(shares, model.ungrouped, held, stage.stage(0.8, 1))
        return shares

    def final_member(self, job: Job) -> Member:
        return self._fit(self._training, STEPS.default, job).members[0]

    def _fit(self, training: TrainingSet, steps: int, job: Job) -> TrainedModel:
        seed = self._study.seed
        self._components = self._components or ContextFeatures.fit(
            INPUTS, training.stack, seed, job.stage(0, 0)
        )
        return GraphAttention(steps=steps).fit(training, self._components, seed, job.quiet())

    def _groups(self, rows: np.ndarray) -> list[np.ndarray]:
        return [rows[each] for each in self._places.take(rows).clusters(GRAPH_HALO, GRAPH_SIDE)]

    def _map_into(
        self, shares: np.ndarray, model: TrainedModel, held: np.ndarray, job: Job
    ) -> None:
        def decide(rows: np.ndarray) -> np.ndarray:
            places = self._places.take(rows)
            window = places.window()
            return np.asarray(predictor.decide(window, True).rules)[:, places.offsets_in(window)]

        with Predictor(model, self._training.stack) as predictor:
            memory = predictor.plan(self._grid.whole, True, job)[1]
            with map_windows(decide, self._groups(held), job, memory) as results:
                for rows, found in results:
                    shares[:, rows] = found

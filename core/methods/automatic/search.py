"""Cross-validating the candidates, weighing them, and fitting those that get a weight."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...classifiers.cost import ProblemSize
from ...classifiers.neural_network import NeuralNetwork
from ...errors import MissingPackageError
from ...features.context import MOST_BANDS, ContextFeatures
from ...features.smoothing import STRICT_EDGE, Smoothing
from ...job import Job
from ...language import tr
from ...model.model import Member, TrainedModel
from ...model.training import TrainingSet
from ...raster.places import Places
from ...raster.stack import Stack
from ...samples.samples import Samples
from ..cross_validation import Study, rows_among
from ..graph.method import GraphAttention
from .candidates import GRAPH, ON_BANDS, ON_CONTEXT, PLAIN, Candidate, context_of
from .distillation import MOST_CLASSES, distilled
from .in_scene import LESSONS, PROBES, GraphTrial
from .stacking import Blend, Stacker

FEWEST_UNITS = 4  # polygons or blocks on which context can be tested
READING_SHARE, GRAPH_SHARE = 0.5, 0.7  # the most of the budget for context features; for the graph
PRICE = 0.01  # of the Brier score, for mapping that takes as long as the budget
LARGE = 4000**2  # pixels; a larger scene is no reason for a still poorer map
MAPPING_SHARE = 0.1  # of the budget: a vote that would take longer to map with is distilled
RADIUS = 14  # of the smoothing


class Search:
    _step: ContextFeatures  # with the features of all the candidates
    _graph: Member

    def __init__(self, study: Study, samples: Samples, budget: float) -> None:
        """`samples` has all the labelled pixels, where the study may have only some."""
        self.study, self.budget, self.stacker = study, budget, Stacker(study)
        self.tried: list[Candidate] = []
        self.remarks: list[str] = []  # on what could not be tried
        self._bands = self._features = samples
        self._graph_cost = 0.0  # for a pixel

    def on_bands(self, job: Job) -> None:
        self._try(ON_BANDS, job, lambda candidate: self._bands.pixels.values[:0])

    def with_context(self, training: TrainingSet, job: Job) -> None:
        """All the candidates, as far as the labels and the budget allow."""
        if not self._read_context(training, job.stage(0, 0.15)):
            self.on_bands(job.stage(0.15, 1))
            return
        step = self._step.narrowed(replace(self._step.context, bands=True))
        scene = PROBES.features(training.stack.then(step), self.study.seed, job.stage(0.15, 0.2))
        self._try(ON_BANDS + ON_CONTEXT, job.stage(0.2, 0.6), lambda c: scene[:, _columns(c, step)])
        self._try_graph(GraphTrial(self.study, training), job.stage(0.6, 1))

    @cached_property
    def blend(self) -> Blend:
        return self.stacker.blend(self.price)

    @property
    def context_weight(self) -> float:
        return round(float(self.blend.weights @ [each.looks_around for each in self.tried]), 2)

    @cached_property
    def context_gain(self) -> float:
        """In held-out accuracy, over the best vote of those that see a pixel alone."""
        alone = self.stacker.blend(
            lambda some: np.inf if any(self.tried[at].looks_around for at in some) else 0
        )
        return round(self.stacker.share_right(self.blend) - self.stacker.share_right(alone), 3)

    @property
    def smoothing(self) -> Smoothing | None:
        """Labels seldom show the narrow features that smoothing erases, so it cannot be scored.

        It is risked where the surroundings have gained more than all of those could lose.
        """
        if self.context_gain <= self.stacker.narrow or set(self._chosen.values()) == {GRAPH}:
            return None
        return Smoothing.guided_by(self._step, RADIUS, STRICT_EDGE)

    def price(self, some: list[int]) -> float:
        """Of the features and the graph. Where the rest would be slow, they are distilled."""
        if not self.study.grid:
            return 0
        members = [self.tried[at] for at in some]
        context, cost = context_of(members), self._graph_cost if GRAPH in members else 0
        cost += self._step.narrowed(context).pixel_cost if context.halo else 0
        return PRICE * cost * min(self.study.grid.whole.size, LARGE) / self.budget

    def members(self, job: Job) -> tuple[Member, ...]:
        chosen, step, members = self._chosen, self._shared_step, []
        for number, (at, each) in enumerate(chosen.items()):
            stage = job.part(number, len(chosen))
            if each is GRAPH:
                member = self._graph
            else:
                fitted = each.fitted(self._seen_by(each), self.budget, self.study.seed, stage)
                member = Member(fitted, calibration=self.blend.calibrations[at])
                if step and (each.context or step.context.bands):
                    member = replace(member, steps=(step,), columns=_columns(each, step))
            members.append(replace(member, weight=float(self.blend.weights[at])))
        return tuple(members)

    def quickened(self, model: TrainedModel, stack: Stack, job: Job) -> TrainedModel:
        """With one network in place of each group of members that would be slow to map with."""
        if model.trained.size > MOST_CLASSES:
            return model
        members, seed = list[Member](), self.study.seed
        for at, group in enumerate(model.groups):
            stage, network = job.part(at, len(model.groups)), None
            if group[0].is_per_pixel and self._is_slow(group, stack):
                step = self._shared_step if group[0].steps else None
                labelled = self._seen_through(step) if step else self._bands
                scene = LESSONS.features(stack.then(*group[0].steps), seed, stage.stage(0, 0.4))
                network = distilled(group, labelled, scene, seed, stage.stage(0.4, 1))
            members += [network] if network else group
        if set(members) == set(model.members):
            return model
        return replace(model, members=tuple(members), teachers=model.members)

    @property
    def _chosen(self) -> dict[int, Candidate]:
        return {at: each for at, each in enumerate(self.tried) if self.blend.weights[at]}

    @cached_property
    def _shared_step(self) -> ContextFeatures | None:
        """Members share one step, so that a window is read and smoothed once."""
        chosen, few = self._chosen.values(), len(self._bands.total.mean) <= MOST_BANDS
        context = context_of(chosen, bands=few and any(each in ON_BANDS for each in chosen))
        return self._step.narrowed(context) if context.halo else None

    def _is_slow(self, group: list[Member], stack: Stack) -> bool:
        """A network would be no quicker as another's pupil."""
        pixels, classes = len(self.study.folds.fold), self._bands.legend.size
        slow = [m.classifier for m in group if not isinstance(m.classifier, NeuralNetwork)]
        costs = (each.cost(ProblemSize(pixels, len(each.arrays["gain"]), classes)) for each in slow)
        mapping = sum(each.scoring for each in costs) * stack.grid.whole.size
        return mapping > MAPPING_SHARE * self.budget

    def _read_context(self, training: TrainingSet, job: Job) -> bool:
        study, stack = self.study, training.stack
        # Context wins too easily where one part of a polygon is tested against another.
        apart = study.scorer.only(~np.isin(study.scorer.truth, study.folds.flattered))
        if apart.unit_count < FEWEST_UNITS:
            self.remarks.append(tr("Context was not tried: too few separate places have labels."))
            return False
        context = context_of(ON_CONTEXT)
        self._step = ContextFeatures.fit(context, stack, study.seed, job.stage(0, 0.25))
        places = Places.of(study.samples.pixels.ids, stack.grid.width)
        boxes = (places.take(each) for each in places.clusters(context.halo, 512))
        area = sum(min(each.area(context.halo), stack.grid.whole.size) for each in boxes)
        if area * self._step.pixel_cost > READING_SHARE * self.budget:
            self.remarks.append(
                tr("Context features were not tried: allow more time for choosing.")
            )
            return False
        self._features = training.with_step(self._step, job.stage(0.25, 1)).samples
        return True

    def _try(
        self, candidates: Sequence[Candidate], job: Job, scene: Callable[[Candidate], np.ndarray]
    ) -> None:
        """`scene` gives what a candidate sees at some unlabelled pixels."""
        for at, each in enumerate(candidates):
            whole, part = self._seen_by(each), job.part(at, len(candidates))
            pool = whole.subset(rows_among(self.study.samples, whole))
            scores, in_scene = each.held_out(pool, scene(each), self.study, self.budget, part)
            self.stacker.add(scores, each.looks_around, in_scene=in_scene)
            self.tried.append(each)

    def _try_graph(self, trial: GraphTrial, job: Job) -> None:
        if trial.whole_cost > GRAPH_SHARE * self.budget:
            self.remarks.append(
                tr("The graph network was not tried: allow more time for choosing.")
            )
            return
        try:
            GraphAttention().check_ready()
        except MissingPackageError as error:
            self.remarks.append(tr("{} was left out. {}", tr(GraphAttention.title), error))
            return
        self._graph, held_out = trial.run(job)
        self.stacker.add(held_out, looks_around=True, calibrate=False)
        self._graph_cost = trial.pixel_cost
        self.tried.append(GRAPH)

    def _seen_by(self, candidate: Candidate) -> Samples:
        if not candidate.context:
            return self._bands
        pixels = self._features.pixels
        values = pixels.values[:, _columns(candidate, self._step)]
        return Samples.of(self._features.legend, pixels._replace(values=values))

    def _seen_through(self, step: ContextFeatures) -> Samples:
        pixels, names = self._features.pixels, self._step.names
        parts = [pixels.values[:, [names.index(name) for name in step.names if name in names]]]
        if step.context.bands:
            parts.insert(0, self._bands.pixels.values[rows_among(self._features, self._bands)])
        return Samples.of(self._features.legend, pixels._replace(values=np.hstack(parts)))


def _columns(candidate: Candidate, step: ContextFeatures) -> np.ndarray:
    """Where its features are among the step's."""
    names = step.narrowed(candidate.context or replace(PLAIN, bands=True)).names
    return np.array([step.names.index(name) for name in names])

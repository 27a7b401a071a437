"""The method that chooses a method."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING

import numpy as np

from ...job import Job
from ...model.matching import ModelBand
from ...model.model import TrainedModel
from ...model.training import TrainingSet, model_of, read_training
from ...options import Number
from ...raster.stack import Stack
from ...samples.labels import LabelSource
from ...samples.samples import Samples
from ..base import GAP, TRY_CONTEXT, SceneMethod

if TYPE_CHECKING:
    from .candidates import ContextTable
    from .search import Account, Search

BUDGET = Number(
    "budget",
    "Time for choosing (seconds, roughly)",
    "With more time, more methods and settings are tried. Making the map comes on top. The "
    "seconds are those of an ordinary computer: a faster one makes the same choice sooner.",
    default=30.0,
    low=1,
    high=3600,
)


@dataclass(frozen=True, eq=False)
class ChosenModel(TrainedModel):
    """As it comes from training. Its file keeps only the account's `record`."""

    account: Account | None = None


class AutoClassify(SceneMethod):
    id = "autoclassify"
    title = "Classify automatically"
    description = (
        "Tests many methods and settings on samples that they were not trained on (spatial "
        "cross-validation), and maps with the best or with a vote of the best. "
        "It uses each pixel's surroundings only where they clearly "
        "help. The log and the report say what was chosen and why, with an accuracy that the "
        "choosing does not flatter. Without scikit-learn it chooses among the other methods."
    )
    options = (BUDGET, TRY_CONTEXT, GAP)
    rule = "probability"

    def train(self, imagery: Stack, labels: LabelSource, seed: int, job: Job) -> TrainedModel:
        from ..cross_validation import Study
        from .candidates import ContextTable
        from .context_trials import GraphTrial
        from .search import Search

        training = read_training(imagery, labels, seed, job.stage(0, 0.05))
        study = Study.of(training.samples, training.stack.grid, self.settings[GAP.name], seed, job)
        search, context = Search(study, self.settings[BUDGET.name]), None
        graph = GraphTrial(study, training)
        search.on_bands(job.stage(0.05, 0.3))
        if self.settings[TRY_CONTEXT.name]:
            context = ContextTable.fit(training.stack, seed, job.stage(0.3, 0.32))
            search.with_context(context, job.stage(0.32, 0.75))
            search.with_graph(graph, job.stage(0.75, 0.85))
        model = self._model(search, training, context, job.stage(0.85, 0.95))
        if search.choice.graph:
            members = (*model.members, graph.final_member(job.stage(0.95, 1)))
            model = replace(model, members=tuple(replace(m, weight=m.weight / 2) for m in members))
        return self._accounted(model, search, job)

    def train_on_samples(
        self, samples: Samples, bands: Sequence[ModelBand], seed: int, job: Job
    ) -> TrainedModel:
        from ..cross_validation import Study
        from .search import Search

        search = Search(Study.of(samples, None, None, seed, job), self.settings[BUDGET.name])
        search.on_bands(job.stage(0, 0.85))
        columns = np.arange(samples.pixels.values.shape[1])
        members = search.trials.final_members(
            search.choice.weights, samples, columns, job.stage(0.85, 1)
        )
        return self._accounted(model_of(members, samples, bands, seed), search, job)

    def _model(
        self, search: Search, training: TrainingSet, context: ContextTable | None, job: Job
    ) -> TrainedModel:
        weights, radius, _ = search.choice
        columns = search.trials.columns(weights)
        if context and columns[-1] >= len(training.stack.names):
            step, columns = context.step_for(columns)
            training = training.with_step(step, job.stage(0, 0.3))
        smoothing = context.smoothing(radius) if context and radius else None
        members = search.trials.final_members(weights, training.samples, columns, job.stage(0.3, 1))
        return replace(training.model_of(members, search.study.seed), smoothing=smoothing)

    def _accounted(self, model: TrainedModel, search: Search, job: Job) -> ChosenModel:
        from .search import Account

        account = Account.of(search, job)
        account.log(job)
        model.record.update(account.record, method=self.id, parameters=self.settings)
        parts = {each.name: getattr(model, each.name) for each in fields(model)}
        return ChosenModel(**parts, account=account)

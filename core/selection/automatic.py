"""The method that chooses a method."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from ..job import Job
from ..model.bands import ModelBand
from ..model.model import TrainedModel, model_of
from ..model.scene_method import SceneMethod
from ..options import Number
from ..training.samples import Samples
from .account import Account
from .search import Search
from .study import CONTEXT, GAP, Study
from .vote import columns_of

if TYPE_CHECKING:
    from ..model.training import TrainingSet
    from ..raster.stack import Stack
    from ..training.labels import LabelSource
    from .context_views import ContextViews

BUDGET = Number(
    "budget",
    "Budget of work",
    "Roughly the seconds that choosing may take on two cores; mapping comes on top. It is counted "
    "in work and not by the clock, so a faster computer makes the same choice sooner.",
    default=30.0,
    low=1,
    high=3600,
)


@dataclass(frozen=True)
class ChosenModel(TrainedModel):
    """As it comes from training. Its file keeps only the account's `record`."""

    account: Account | None = None


class AutoClassify(SceneMethod):
    id = "autoclassify"
    title = "Classify automatically"
    description = (
        "Tries many methods and settings under spatial cross-validation, and maps with the best "
        "or with a vote of the best. It uses each pixel's surroundings only where they clearly "
        "help. The log and the report say what was chosen and why, with an accuracy that the "
        "choosing does not flatter. Without scikit-learn it chooses among the other methods."
    )
    options = (BUDGET, CONTEXT, GAP)
    rule = "probability"

    def train(self, imagery: Stack, labels: LabelSource, seed: int, job: Job) -> TrainedModel:
        from ..model.training import read_training  # these need GDAL, and arrays do not
        from .context_views import ContextViews
        from .graph_trial import GraphTrial

        training = read_training(imagery, labels, seed, job.stage(0, 0.05))
        study = Study.of(training.samples, training.stack.grid, self.settings[GAP.name], seed, job)
        search, context = Search(study, self.settings[BUDGET.name]), None
        graph = GraphTrial(study, training)
        search.on_bands(job.stage(0.05, 0.3))
        if self.settings[CONTEXT.name]:
            context = ContextViews.fit(training.stack, seed, job.stage(0.3, 0.32))
            search.with_context(context, job.stage(0.32, 0.75))
            search.with_graph(graph, job.stage(0.75, 0.85))
        model = self._model(search, training, context, job.stage(0.85, 0.95))
        if search.choice.graph:
            model = replace(model, partner=graph.final_model(job.stage(0.95, 1)))
        return self._accounted(model, search, job)

    def train_on_samples(
        self, samples: Samples, bands: Sequence[ModelBand], seed: int, job: Job
    ) -> TrainedModel:
        search = Search(Study.of(samples, None, None, seed, job), self.settings[BUDGET.name])
        search.on_bands(job.stage(0, 0.85))
        given = np.arange(samples.pixels.values.shape[1])
        vote = search.trials.final_vote(search.choice.weights, samples, given, job.stage(0.85, 1))
        return self._accounted(model_of(vote, samples, bands, seed), search, job)

    def _model(
        self, search: Search, training: TrainingSet, context: ContextViews | None, job: Job
    ) -> TrainedModel:
        weights, radius, _ = search.choice
        given = columns_of(search.trials.fold_members(weights, 0))
        if context and given[-1] >= len(training.stack.bands):
            recipe, given = context.recipe_for(given)
            training = training.with_recipe(recipe, job.stage(0, 0.3))
        smoothing = context.smoothing(radius) if context and radius else None
        vote = search.trials.final_vote(weights, training.samples, given, job.stage(0.3, 1))
        return replace(training.model_of(vote, search.study.seed), smoothing=smoothing)

    def _accounted(self, model: TrainedModel, search: Search, job: Job) -> ChosenModel:
        account = Account.of(search, job)
        account.log(job)
        model.record.update(account.record, method=self.id, parameters=self.settings)
        return ChosenModel(**vars(model), account=account)

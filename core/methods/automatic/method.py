"""The method that chooses a method."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING

from ...job import Job
from ...model.matching import ModelBand
from ...model.model import TrainedModel
from ...model.training import model_of, read_training
from ...options import Number
from ...raster.stack import Stack
from ...samples.labels import LabelSource
from ...samples.samples import Samples
from ..base import GAP, TRY_CONTEXT, SceneMethod

if TYPE_CHECKING:
    from .account import Account
    from .search import Search

BUDGET = Number(
    "budget",
    "Time for choosing (seconds, roughly)",
    "With more time, the methods learn from more pixels and slower ones take part. Making the map "
    "comes on top. A faster computer makes the same choice sooner.",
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
        "Tests extra trees, a neural network and a graph network on samples that they were not "
        "trained on (spatial cross-validation), and maps with their best weighted vote. It uses "
        "each pixel's surroundings as far as they help. The log and the report say what was "
        "chosen and why, and what accuracy to expect."
    )
    options = (BUDGET, TRY_CONTEXT, GAP)
    rule = "probability"

    def train(self, imagery: Stack, labels: LabelSource, seed: int, job: Job) -> TrainedModel:
        from ..cross_validation import Study
        from .in_scene import mean_confidence
        from .search import Search

        training = read_training(imagery, labels, seed, job.stage(0, 0.05))
        study = Study.of(training.samples, training.stack.grid, self.settings[GAP.name], seed, job)
        search = Search(study, training.samples, self.settings[BUDGET.name])
        if self.settings[TRY_CONTEXT.name]:
            search.with_context(training, job.stage(0.05, 0.75))
        else:
            search.on_bands(job.stage(0.05, 0.75))
        members = search.members(job.stage(0.75, 0.85))
        model = model_of(members, training.samples, training.bands, seed, **training.origin)
        model = search.quickened(model, training.stack, job.stage(0.85, 0.95))
        confidence = mean_confidence(model, training.stack, job.stage(0.95, 1))
        return self._accounted(replace(model, smoothing=search.smoothing), search, confidence, job)

    def train_on_samples(
        self, samples: Samples, bands: Sequence[ModelBand], seed: int, job: Job
    ) -> TrainedModel:
        from ..cross_validation import Study
        from .search import Search

        study = Study.of(samples, None, None, seed, job)
        search = Search(study, samples, self.settings[BUDGET.name])
        search.on_bands(job.stage(0, 0.8))
        model = model_of(search.members(job.stage(0.8, 1)), samples, bands, seed)
        return self._accounted(model, search, None, job)

    def _accounted(
        self, model: TrainedModel, search: Search, confidence: float | None, job: Job
    ) -> ChosenModel:
        from .account import Account

        account = Account.of(search, model, confidence, job)
        account.log(job)
        model.record.update(account.record, method=self.id, parameters=self.settings)
        parts = {each.name: getattr(model, each.name) for each in fields(model)}
        return ChosenModel(**parts, account=account)

"""What automatic classification chose, why, and how accurate that is likely to be."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...accuracy.accuracy import Accuracy
from ...accuracy.estimator import Figure
from ...job import Job
from ...language import later, tr
from ...model.model import TrainedModel
from ..cross_validation import Study, position_classes
from .search import Search


class Tried(NamedTuple):
    name: str  # in English
    accuracy: float  # by itself
    weight: float


@dataclass(frozen=True, repr=False)
class Account:
    study: Study
    accuracy: Accuracy  # each fold judged by weights that were found without it
    confidence: float | None  # the model's mean, over the scene
    position: float | None  # what position alone scores
    tried: list[Tried]  # by falling weight
    context_weight: float | None  # None if no candidate looks around
    context_gain: float  # in held-out accuracy
    narrow: float  # the share of the scene that is taken to be narrow features
    radius: int  # of the smoothing
    is_distilled: bool
    remarks: list[str]  # on what could not be tried
    budget: float

    @classmethod
    def of(cls, search: Search, model: TrainedModel, confidence: float | None, job: Job) -> Account:
        study, scorer, (weights, calibrations) = search.study, search.study.scorer, search.blend
        alone = map(scorer.winners, search.stacker.probabilities(calibrations))
        tried = [
            Tried(each.name, scorer.share_right(result), weight)
            for each, result, weight in zip(search.tried, alone, weights.tolist())
        ]
        position = None
        if study.grid:
            position = scorer.share_right(position_classes(study.samples, study.grid, study.folds))
        return cls(
            study,
            scorer.accuracy(scorer.winners(search.stacker.held_out(search.price)), job),
            confidence,
            position,
            sorted(tried, key=lambda each: -each.weight),
            search.context_weight if any(each.looks_around for each in search.tried) else None,
            search.context_gain,
            search.stacker.narrow,
            model.smoothing.radius if model.smoothing else 0,
            bool(model.teachers),
            search.remarks,
            search.budget,
        )

    @property
    def claim(self) -> Figure:
        """The cross-validated accuracy. Labels are drawn where the cover is clear, so its interval
        reaches further down by as much as the model is less sure of the scene than that."""
        figure = self.accuracy.overall
        fall = 0 if self.confidence is None else max(figure.value - self.confidence, 0)
        return figure._replace(low=max(figure.low - fall, 0))

    def choice(self, translate: Callable[[str], str] = tr) -> str:
        """`translate` is `str` for text that is stored."""
        parts = [
            f"{translate(each.name)} ({each.weight:.0%})" for each in self.tried if each.weight
        ]
        if self.is_distilled:
            parts.append(translate(later("distilled for speed")))
        if self.radius:
            parts.append(translate(later("then smoothing over {} pixels")).format(self.radius))
        return ", ".join(parts)

    @property
    def record(self) -> dict[str, Any]:
        """What the model and its maps keep."""
        figures = {k: round(v, 4) for k, v in self.claim._asdict().items() if v == v}
        return {"choice": self.choice(str), "cross_validated_accuracy": figures}

    @property
    def summary(self) -> list[str]:
        best, claim = max(self.tried, key=lambda each: each.accuracy), self.claim
        return [
            tr("Chosen: {}.", self.choice()),
            tr(
                "These weights predicted held-out samples best. With few samples they stay near "
                "equal, and on a large scene a slow method must earn its time."
            ),
            tr(
                "The vote got {:.1%} of those samples right. The best alone was {}, with {:.1%}.",
                claim.value,
                tr(best.name),
                best.accuracy,
            ),
            self._on_context,
            tr(
                "Expect an accuracy of {:.0%} to {:.0%}, and assess the map on its own sample.",
                claim.low,
                claim.high,
            ),
        ]

    @property
    def _on_context(self) -> str:
        if self.context_weight is None:
            return tr("No method that looks at a pixel's surroundings was tried.")
        return tr(
            "A pixel's surroundings have {:.0%} of the weight, and gain {:.1f} points. The map "
            "is smoothed only if that outweighs its narrow features, about {:.0%} of it.",
            self.context_weight,
            100 * self.context_gain,
            self.narrow,
        )

    def log(self, job: Job) -> None:
        for line in (*self.remarks, *self.summary):
            job.info(line)
        if self.position is not None:
            job.info(tr("Position alone scores {:.1%} on the same folds.", self.position))

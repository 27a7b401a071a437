"""What automatic classification chose, and why."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..accuracy.accuracy import Accuracy
from ..errors import listing
from ..job import Job
from ..language import later, tr
from .candidates import Candidate
from .search import Choice, Search, Step
from .study import Study
from .validation import position_classes


class Tried(NamedTuple):
    candidate: Candidate
    accuracy: float  # by itself
    weight: float  # in the vote
    pixels: int  # the most that it was trained on in a fold

    @property
    def title(self) -> str:
        return self.candidate.title(tr)


@dataclass(frozen=True, repr=False)
class Account:
    study: Study
    accuracy: Accuracy  # of the whole procedure, each fold judged by a choice made without it
    position: float | None  # what position alone scores
    tried: list[Tried]  # the most accurate first
    steps: list[Step]
    chosen: Choice
    remarks: list[str]  # on what could not be tried
    budget: float

    @classmethod
    def of(cls, search: Search, job: Job) -> Account:
        study, trials, judge = search.study, search.trials, search.study.judge
        weights = dict(enumerate(search.choice.weights.tolist()))
        tried = [
            Tried(
                candidate, judge.share_right(trials.blender.alone(at)), weights.get(at, 0), pixels
            )
            for at, (candidate, pixels, _) in enumerate(trials.done)
        ]
        position, remarks = None, search.remarks
        if study.grid:
            position = judge.share_right(position_classes(study.samples, study.grid, study.folds))
        if trials.lacking:
            remarks = [
                *remarks,
                tr("Not tried without scikit-learn: {}.", listing(sorted(map(tr, trials.lacking)))),
            ]
        return cls(
            study,
            judge.accuracy(search.outcome.classes, job),
            position,
            sorted(tried, key=lambda each: -each.accuracy),
            search.steps,
            search.choice,
            remarks,
            search.budget,
        )

    @property
    def choice(self) -> str:
        return self._choice(tr)

    def _choice(self, say: Callable[[str], str]) -> str:
        """In brief: a vote's members are counted together by method."""
        seated = [each for each in self.tried if each.weight]
        shares = defaultdict[str, float](float)
        for each in seated:
            shares[say(each.candidate.classifier().title)] += each.weight
        ranked = sorted(shares.items(), key=lambda pair: -pair[1])
        methods = ", ".join(f"{name} {share:.0%}" for name, share in ranked)
        parts = [seated[0].candidate.title(say)]
        if seated[1:]:
            parts = [say(later("a vote of {} candidates ({})")).format(len(seated), methods)]
            if any(each.candidate.view.name for each in seated):
                parts.append(say(later("with context features")))
        if self.chosen.radius:
            parts.append(say(later("then smoothing over {} pixels")).format(self.chosen.radius))
        if self.chosen.graph:
            parts.append(say(later("averaged with a graph attention network")))
        return ", ".join(parts)

    @property
    def record(self) -> dict[str, Any]:
        """What the model and its maps keep."""
        figures = {k: round(v, 4) for k, v in self.accuracy.overall._asdict().items() if v == v}
        return {"choice": self._choice(str), "cross_validated_accuracy": figures}

    def reasons(self) -> Iterator[str]:
        best = self.tried[0]
        yield (
            tr(
                "Of {} candidates, the most accurate alone was {}, with {:.1%}. Those that are "
                "not clearly behind the best share the vote.",
                len(self.tried),
                best.title,
                best.accuracy,
            )
        )
        for title, gain, verdict in self.steps:
            figures = tr("{:+.2f} points (standard error {:.2f})", 100 * gain.value, 100 * gain.se)
            known = [figures] if math.isfinite(gain.se) else []
            yield f"{title}: {', '.join([*known, tr(verdict)])}."
        yield from self.remarks

    def log(self, job: Job) -> None:
        for reason in self.reasons():
            job.info(reason)
        overall = self.accuracy.overall
        job.info(tr("Chosen: {}.", self.choice))
        job.info(
            tr(
                "Cross-validated accuracy: {:.1%} (95% interval {:.1%} to {:.1%}). Each fold was "
                "judged by a choice made without it.",
                overall.value,
                overall.low,
                overall.high,
            )
        )
        if self.position is not None:
            job.info(tr("Position alone scores {:.1%} on the same folds.", self.position))

"""What automatic classification chose, and why."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..accuracy.accuracy import Accuracy
from ..errors import listing
from ..job import Job
from .blend import WHOLE
from .search import Search, Step
from .study import Study
from .validation import position_classes


class Tried(NamedTuple):
    title: str
    accuracy: float  # by itself
    weight: float  # in the vote
    pixels: int  # the most that it was trained on in a fold


@dataclass(frozen=True, repr=False)
class Account:
    study: Study
    accuracy: Accuracy  # of the whole procedure, each fold judged by a choice made without it
    position: float | None  # what position alone scores
    tried: list[Tried]  # the most accurate first
    steps: list[Step]
    smoothing: int  # its radius, if any
    remarks: list[str]  # on what could not be tried
    budget: float

    @classmethod
    def of(cls, search: Search, job: Job) -> Account:
        study, trials, judge = search.study, search.trials, search.study.judge
        tried = [
            Tried(
                str(each.candidate),
                judge.share_right(trials.blender.alone(at)),
                weight,
                each.pixels,
            )
            for at, (each, weight) in enumerate(zip(trials.done, search.weights[WHOLE].tolist()))
        ]
        position, remarks = None, search.remarks
        if study.grid:
            position = judge.share_right(position_classes(study.samples, study.grid, study.folds))
        if trials.lacking:
            remarks = [
                *remarks,
                f"Not tried without scikit-learn: {listing(sorted(trials.lacking))}.",
            ]
        return cls(
            study,
            judge.accuracy(search.classes, job),
            position,
            sorted(tried, key=lambda each: -each.accuracy),
            search.steps,
            search.radii.get(WHOLE, 0),
            remarks,
            search.budget,
        )

    @property
    def choice(self) -> str:
        seated = sorted((each for each in self.tried if each.weight), key=lambda each: -each.weight)
        shares = "; ".join(f"{each.title} ({each.weight:.0%})" for each in seated)
        vote = f"a vote of {shares}" if len(seated) > 1 else seated[0].title
        return vote + f"; then smoothing over {self.smoothing} pixels" * bool(self.smoothing)

    @property
    def record(self) -> dict[str, Any]:
        """What the model and its maps keep."""
        figures = {k: round(v, 4) for k, v in self.accuracy.overall._asdict().items() if v == v}
        return {"choice": self.choice, "cross_validated_accuracy": figures}

    def reasons(self) -> Iterator[str]:
        best = self.tried[0]
        yield (
            f"{len(self.tried)} candidates were tried, and weighted by how well their "
            "probabilities together fitted the held-out pixels. The most accurate alone was "
            f"{best.title}, with {best.accuracy:.1%}."
        )
        for step in self.steps:
            verdict = "used" if step.adopted else "not used"
            error = f" (standard error {100 * step.gain.se:.1f})" * (step.gain.se > 0)
            yield f"{step.title}: {100 * step.gain.value:+.1f} points{error}, {verdict}."
        yield from self.remarks

    def log(self, job: Job) -> None:
        for reason in self.reasons():
            job.info(reason)
        overall = self.accuracy.overall
        job.info(f"Chosen: {self.choice}.")
        job.info(
            f"Cross-validated accuracy: {overall.value:.1%} (95% interval {overall.low:.1%} to "
            f"{overall.high:.1%}). Each fold was judged by a choice made without it."
        )
        if self.position is not None:
            job.info(f"Position alone scores {self.position:.1%} on the same folds.")

"""Choosing a vote: on the bands first, then with context and smoothing where they earn it.

Each choice is made once on all the folds, for the model, and once without each fold, for the score.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ..accuracy.estimator import Figure
from ..job import Job
from . import work
from .blend import WHOLE
from .candidates import ON_BANDS, ON_CONTEXT, View, candidates
from .scores import Judge
from .study import Study
from .trials import Trials

if TYPE_CHECKING:
    from .context_views import ContextViews


@dataclass(frozen=True)
class Step:
    """Something that was tried on top of the choice so far."""

    title: str
    gain: Figure
    adopted: bool


@dataclass
class Search:
    study: Study
    budget: float
    trials: Trials = field(init=False)
    # By the fold that was left out of the choice:
    weights: dict[int, np.ndarray] = field(default_factory=dict)
    radii: dict[int, int] = field(default_factory=dict)
    contextual: dict[int, bool] = field(default_factory=dict)
    classes: np.ndarray = field(init=False)  # of each pixel, by the choice made without its fold
    steps: list[Step] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def on_bands(self, job: Job) -> None:
        values = self.study.samples.pixels.values
        share = work.PIXEL_SHARE if self.study.grid else 1 - work.FINAL_SHARE
        self.trials = Trials(self.study, self.budget)
        bands = View("", np.arange(values.shape[1]))
        self.trials.run(candidates(ON_BANDS, [bands]), values, share * self.budget, job)
        self.weights, self.classes = self._vote()
        self.contextual = dict.fromkeys(self.weights, False)

    def on_context(self, context: ContextViews, job: Job) -> None:
        pixels, before = self.study.samples.pixels, len(self.trials.done)
        allowance = work.CONTEXT_SHARE * self.budget
        allowance -= context.reading_work(pixels.ids)
        if allowance > 0:
            table = context.table(pixels.ids, pixels.values, job.stage(0, 0.2))
            tried = candidates(ON_CONTEXT, context.views)
            self.trials.run(tried, table, allowance, job.stage(0.2, 1))
        if added := len(self.trials.done) - before:
            self.weights = {out: np.pad(each, (0, added)) for out, each in self.weights.items()}
            weights, classes = self._vote()
            picks = self._adopt(["Context features"], [classes])
            self.contextual = {out: pick is not None for out, pick in picks.items()}
            self.weights |= {out: weights[out] for out in weights if self.contextual[out]}
        else:
            self.remarks.append("Context features were not tried: the budget is too small.")

    def on_smoothing(self, context: ContextViews, job: Job) -> None:
        from .smoothing_trial import RADII, SmoothingTrial  # it needs GDAL

        folds = range(self.study.folds.count)
        members = [self.trials.fold_members(self.weights[fold], fold) for fold in folds]
        scoring = float(np.mean([self.trials.scoring_work(self.weights[fold]) for fold in folds]))
        trial = SmoothingTrial(self.study, context, members)
        results = trial.run(self.classes, scoring, work.SMOOTHING_SHARE * self.budget, job)
        picks = self._adopt([f"Smoothing over {radius} pixels" for radius in RADII], list(results))
        self.radii = {out: RADII[pick] for out, pick in picks.items() if pick is not None}

    def _vote(self) -> tuple[dict[int, np.ndarray], np.ndarray]:
        grid, blender = self.study.grid, self.trials.blender
        limit = max(self.budget / (grid.width * grid.height), work.MAPPING_LIMIT) if grid else 1
        weights = blender.weights(lambda tried: self.trials.scoring_work(tried) <= limit)
        return weights, blender.classes(weights)

    def _adopt(self, titles: Sequence[str], results: list[np.ndarray]) -> dict[int, int | None]:
        """Which of the results, if any, replaces the classes so far."""
        judge, folds, before = self.study.judge, self.study.folds, self.classes
        # Context wins too easily where one part of a polygon is tested against another.
        judge = judge.evened().only(~np.isin(judge.truth, folds.flattered))
        fold = folds.fold
        picks = {
            out: _pick(judge.only(fold != out), results, before, proven)
            for out, proven in self.contextual.items()
        }
        self.classes = before.copy()
        for out, pick in picks.items():
            if pick is not None:
                self.classes[fold == out] = results[pick][fold == out]
        for at, (title, result) in enumerate(zip(titles, results)):
            self.steps.append(Step(title, judge.gain(result, before)[0], at == picks[WHOLE]))
        return picks


def _pick(judge: Judge, results: list[np.ndarray], before: np.ndarray, proven: bool) -> int | None:
    """The mildest result within a standard error of the best, if context has shown its worth.

    Labels mostly lie inside large, even patches, where they cannot show the detail that is lost.
    """
    gains = [judge.gain(result, before)[0] for result in results]
    clear = [at for at, gain in enumerate(gains) if gain.value > (0 if proven else gain.se)]
    if not clear:
        return None
    best = max(clear, key=lambda at: gains[at].value)
    shortfalls = {at: judge.gain(results[best], results[at])[0] for at in clear}
    return next(at for at, short in shortfalls.items() if not short.value > short.se)

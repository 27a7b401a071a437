"""Choosing a vote: on the bands first, then with smoothing and context where they earn it.

Each choice is made once on all the folds, for the model, and once without each fold, for the score.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..accuracy.estimator import Figure
from ..job import Job
from ..language import tr
from . import work
from .blend import WHOLE
from .candidates import FOREST, ON_BANDS, ON_CONTEXT, View, candidates
from .scores import Judge
from .study import Study
from .trials import Trials

if TYPE_CHECKING:
    from .context_views import ContextViews

FEWEST_UNITS = 4  # polygons or blocks on which context can be tested
# The vote's say, which is a half for each of the first two standard errors that it gains.
SAYS = {0: "so the forest stands alone", 0.5: "so the forest has half the say", 1: "a clear gain"}


class Choice(NamedTuple):
    weights: np.ndarray  # of the candidates that had been tried by then
    radius: int = 0  # of the smoothing


class Outcome(NamedTuple):
    choices: dict[int, Choice]  # by the fold that was left out of the choosing
    classes: np.ndarray  # of each pixel, by the choice that was made without its fold

    def smoothed(self, radius: int, classes: np.ndarray) -> Outcome:
        return Outcome({o: c._replace(radius=radius) for o, c in self.choices.items()}, classes)


class Step(NamedTuple):
    """Something that was tried on top of an outcome."""

    title: str
    gain: Figure
    verdict: str


class Search:
    outcome: Outcome

    def __init__(self, study: Study, budget: float) -> None:
        self.study, self.budget, self.trials = study, budget, Trials(study, budget)
        self.steps: list[Step] = []
        self.remarks: list[str] = []  # on what could not be tried
        # Context wins too easily where one part of a polygon is tested against another.
        self._judge = study.judge.evened().only(~np.isin(study.judge.truth, study.folds.flattered))

    @property
    def choice(self) -> Choice:
        return self.outcome.choices[WHOLE]

    def on_bands(self, job: Job) -> None:
        values = self.study.samples.pixels.values
        share = work.BAND_SHARE if self.study.grid else 1 - work.FINAL_SHARE
        bands = View("", np.arange(values.shape[1]))
        self.trials.run(candidates(ON_BANDS, [bands]), values, share * self.budget, job)
        self.outcome = self._vote(tr("The vote on the bands"))

    def with_context(self, context: ContextViews, job: Job) -> None:
        """Features must beat mere smoothing, which is safer: it learns nothing from the context of
        the labels, which is more even than that of the scene."""
        if self._judge.unit_count < FEWEST_UNITS:
            self.remarks.append(tr("Context was not tried: too few separate places have labels."))
            return
        on_bands = self.outcome
        self.outcome = self._smoothed(on_bands, context, False, job.stage(0, 0.15))
        richer = self._with_features(on_bands, context, job.stage(0.15, 0.75))
        if richer is None:
            self.remarks.append(tr("Context features were not tried: the budget is too small."))
            return
        if any(self._pick([richer], on_bands, out, 0) == 0 for out in richer.choices):
            richer = self._smoothed(richer, context, True, job.stage(0.75, 1))
        self.outcome = self._best_of(
            self.outcome, [richer], [tr("Context features, against the best without them")], 1
        )

    def _vote(self, title: str) -> Outcome:
        """The forest is the one to beat: it seldom fails badly on spectra that few labels miss."""
        weights = self._weights(1)
        vote, alone = self._outcome(weights), np.eye(len(self.trials.done))[0]
        if self.trials.done[0].candidate.method != FOREST:
            return vote
        forest, judge = self._outcome(dict.fromkeys(weights, alone)), self.study.judge.evened()
        gains = {o: _gain(judge.only(self.study.folds.fold != o), vote, forest) for o in weights}
        says = {o: sum(g.value > errors * g.se for errors in (1, 2)) / 2 for o, g in gains.items()}
        self.steps.append(
            Step(tr("{}, against the forest", title), gains[WHOLE], SAYS[says[WHOLE]])
        )
        return self._outcome({o: say * weights[o] + (1 - say) * alone for o, say in says.items()})

    def _with_features(self, on_bands: Outcome, context: ContextViews, job: Job) -> Outcome | None:
        pixels, before = self.study.samples.pixels, len(self.trials.done)
        allowance = work.CONTEXT_SHARE * self.budget - context.reading_work(pixels.ids)
        if allowance > 0:
            table = context.table(pixels.ids, pixels.values, job.stage(0, 0.1))
            tried = candidates(ON_CONTEXT, context.views)
            self.trials.run(tried, table, allowance, job.stage(0.1, 1))
        if not (added := len(self.trials.done) - before):
            return None
        if not self.study.shuns_borders:
            return self._vote(tr("The vote with context features"))
        # Such labels cannot show how context fails at borders, so the bands keep half the say.
        kept = {out: np.pad(each.weights, (0, added)) for out, each in on_bands.choices.items()}
        return self._outcome(
            {out: (kept[out] + new) / 2 for out, new in self._weights(0.5).items()}
        )

    def _weights(self, share: float) -> dict[int, np.ndarray]:
        """Of a vote that may take this share of the work that mapping is allowed."""
        grid = self.study.grid
        limit = max(self.budget / (grid.width * grid.height), work.MAPPING_LIMIT) if grid else 1
        return self.trials.blender.weights(lambda w: self.trials.scoring_work(w) <= share * limit)

    def _outcome(self, weights: dict[int, np.ndarray]) -> Outcome:
        choices = {out: Choice(each) for out, each in weights.items()}
        return Outcome(choices, self.trials.blender.classes(weights))

    def _smoothed(self, base: Outcome, context: ContextViews, features: bool, job: Job) -> Outcome:
        """With features, any gain will do: the two are then tested together."""
        from .smoothing_trial import RADII, SmoothingTrial  # it needs GDAL

        weights = [base.choices[fold].weights for fold in range(self.study.folds.count)]
        members = [self.trials.fold_members(each, fold) for fold, each in enumerate(weights)]
        scoring = float(np.mean([self.trials.scoring_work(each) for each in weights]))
        allowance = work.SMOOTHING_SHARES[features] * self.budget
        trial = SmoothingTrial(self.study, context, members)
        rivals = list(map(base.smoothed, RADII, trial.run(base.classes, scoring, allowance, job)))
        which = "with" if features else "without"
        titles = [
            tr("Smoothing over {} pixels, {} context features", radius, which) for radius in RADII
        ]
        return self._best_of(base, rivals, titles, 0 if features else 1)

    def _best_of(
        self, base: Outcome, rivals: Sequence[Outcome], titles: Sequence[str], proof: float
    ) -> Outcome:
        picks = {out: self._pick(rivals, base, out, proof) for out in base.choices}
        winners = {out: base if pick is None else rivals[pick] for out, pick in picks.items()}
        classes, fold = base.classes.copy(), self.study.folds.fold
        for out, winner in winners.items():
            classes[fold == out] = winner.classes[fold == out]
        for at, (title, rival) in enumerate(zip(titles, rivals)):
            verdict = "taken" if at == picks[WHOLE] else tr("not taken")
            self.steps.append(Step(title, _gain(self._judge, rival, base), verdict))
        return Outcome({out: winner.choices[out] for out, winner in winners.items()}, classes)

    def _pick(self, rivals: Sequence[Outcome], base: Outcome, out: int, proof: float) -> int | None:
        """Of the rivals that gain `proof` standard errors, the mildest that none beats by one.

        Labels mostly lie inside large, even patches, and cannot show the detail that is lost.
        """
        judge = self._judge.only(self.study.folds.fold != out)

        def beats(outcome: Outcome, other: Outcome, errors: float) -> bool:
            gain = _gain(judge, outcome, other)
            return gain.value > errors * gain.se

        clear = [at for at, rival in enumerate(rivals) if beats(rival, base, proof)]
        unbeaten = (at for at in clear if not any(beats(rivals[by], rivals[at], 1) for by in clear))
        return next(unbeaten, None)


def _gain(judge: Judge, outcome: Outcome, over: Outcome) -> Figure:
    return judge.gain(outcome.classes, over.classes)[0]

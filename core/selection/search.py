"""Choosing a vote: on the bands first, then with smoothing, context and a graph network.

Each choice is made once on all the folds, for the model, and once without each fold, for the score.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..accuracy.estimator import Figure
from ..job import Job
from ..language import later, tr
from . import work
from .blend import WHOLE
from .candidates import FOREST, ON_BANDS, ON_CONTEXT, View, candidates
from .scores import Judge
from .study import Study
from .trials import Trials

if TYPE_CHECKING:
    from .context_views import ContextViews
    from .graph_trial import GraphTrial

FEWEST_UNITS = 4  # polygons or blocks on which context can be tested
# The vote's say, which is a half for each of the first two standard errors that it gains.
SAYS = {
    0: later("so the forest stands alone"),
    0.5: later("so the forest has half the say"),
    1: later("a clear gain"),
}
VERDICTS = {True: later("taken"), False: later("not taken")}


class Choice(NamedTuple):
    weights: np.ndarray  # of the candidates that had been tried by then
    radius: int = 0  # of the smoothing
    graph: bool = False  # whether the graph network has half the say


class Outcome(NamedTuple):
    choices: dict[int, Choice]  # by the fold that was left out of the choosing
    shares: np.ndarray  # by class and pixel, from the choice that was made without its fold

    @property
    def classes(self) -> np.ndarray:
        return self.shares.argmax(axis=0)

    def changed(self, shares: np.ndarray, **parts: Any) -> Outcome:
        return Outcome({out: each._replace(**parts) for out, each in self.choices.items()}, shares)


class Step(NamedTuple):
    """Something that was tried on top of an outcome."""

    title: str
    gain: Figure
    verdict: str  # to be translated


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

    def with_graph(self, trial: GraphTrial, job: Job) -> None:
        """Where context has earned its place, a graph network gets half the say unless that is
        clearly worse. It errs elsewhere than the vote, and few places cannot rank the two."""
        base = self.outcome
        earned = [out for out, choice in base.choices.items() if self._uses_context(choice)]
        if not earned or self.study.shuns_borders:
            return
        if not trial.is_ready:
            self.remarks.append(tr("The graph network was not tried: it needs SciPy."))
            return
        if trial.whole_work > work.GRAPH_SHARE * self.budget or trial.pixel_work > self._limit:
            self.remarks.append(tr("The graph network was not tried: the budget is too small."))
            return
        rival = base.changed((base.shares + trial.held_out(job)) / 2, graph=True)
        taken = [out for out in earned if self._pick([base], rival, out, 1) is None]
        self.outcome = self._joined({out: rival if out in taken else base for out in base.choices})
        title = tr("Half the say for a graph attention network")
        self.steps.append(Step(title, _gain(self._judge, rival, base), VERDICTS[WHOLE in taken]))

    def _uses_context(self, choice: Choice) -> bool:
        seated = (self.trials.done[at].candidate for at in np.flatnonzero(choice.weights))
        return bool(choice.radius) or any(each.view.name for each in seated)

    @property
    def _limit(self) -> float:
        """The work that mapping is allowed for a pixel."""
        grid = self.study.grid
        return max(self.budget / (grid.width * grid.height), work.MAPPING_LIMIT) if grid else 1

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
        limit = share * self._limit
        return self.trials.blender.weights(lambda each: self.trials.scoring_work(each) <= limit)

    def _outcome(self, weights: dict[int, np.ndarray]) -> Outcome:
        choices = {out: Choice(each) for out, each in weights.items()}
        return Outcome(choices, self.trials.blender.shares(weights))

    def _smoothed(self, base: Outcome, context: ContextViews, features: bool, job: Job) -> Outcome:
        """With features, any gain will do: the two are then tested together."""
        from .smoothing_trial import RADII, SmoothingTrial  # it needs GDAL

        weights = [base.choices[fold].weights for fold in range(self.study.folds.count)]
        members = [self.trials.fold_members(each, fold) for fold, each in enumerate(weights)]
        scoring = float(np.mean([self.trials.scoring_work(each) for each in weights]))
        allowance = work.SMOOTHING_SHARES[features] * self.budget
        trial = SmoothingTrial(self.study, context, members)
        results = trial.run(base.shares, scoring, allowance, job)
        rivals = [base.changed(shares, radius=radius) for radius, shares in zip(RADII, results)]
        titles = [
            tr("Smoothing over {} pixels, with context features", radius)
            if features
            else tr("Smoothing over {} pixels, without context features", radius)
            for radius in RADII
        ]
        return self._best_of(base, rivals, titles, 0 if features else 1)

    def _best_of(
        self, base: Outcome, rivals: Sequence[Outcome], titles: Sequence[str], proof: float
    ) -> Outcome:
        picks = {out: self._pick(rivals, base, out, proof) for out in base.choices}
        for at, (title, rival) in enumerate(zip(titles, rivals)):
            self.steps.append(
                Step(title, _gain(self._judge, rival, base), VERDICTS[at == picks[WHOLE]])
            )
        return self._joined({out: base if at is None else rivals[at] for out, at in picks.items()})

    def _joined(self, winners: dict[int, Outcome]) -> Outcome:
        """From the outcome that won without each fold."""
        shares, fold = winners[WHOLE].shares.copy(), self.study.folds.fold
        for out, winner in winners.items():
            shares[:, fold == out] = winner.shares[:, fold == out]
        return Outcome({out: winner.choices[out] for out, winner in winners.items()}, shares)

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

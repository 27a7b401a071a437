"""Choosing a vote: on the bands first, then with smoothing, context and a graph network.

Each choice is made once on all the folds, for the model, and once without each fold, for the score.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...accuracy.accuracy import Accuracy
from ...accuracy.estimator import Figure
from ...errors import listing
from ...job import Job
from ...language import later, tr
from ..cross_validation import Scorer, Study, position_classes
from . import work
from .candidates import ON_BANDS, ON_CONTEXT, Candidate, FeatureSet, candidates
from .context_trials import RADII, SmoothingTrial
from .trials import WHOLE, Trials

if TYPE_CHECKING:
    from .candidates import ContextTable
    from .context_trials import GraphTrial

FEWEST_UNITS = 4  # polygons or blocks on which context can be tested
# The vote's weight against the forest: 0.5 for each of the first two standard errors that it gains.
WEIGHT_VERDICTS = {
    0: later("so the forest stands alone"),
    0.5: later("so the forest has weight 0.5 in the ensemble"),
    1: later("a clear gain"),
}
VERDICTS = {True: later("taken"), False: later("not taken")}


class Configuration(NamedTuple):
    weights: np.ndarray  # of the candidates that had been tried by then
    radius: int = 0  # of the smoothing
    graph: bool = False  # whether the graph network joins it, with weight 0.5


class Outcome(NamedTuple):
    choices: dict[int, Configuration]  # by the fold that was left out of the choosing
    shares: np.ndarray  # by class and pixel, from the choice that was made without its fold

    def changed(self, shares: np.ndarray, **parts: Any) -> Outcome:
        return Outcome({out: each._replace(**parts) for out, each in self.choices.items()}, shares)


class Stage(NamedTuple):
    """Something that was tried on top of an outcome."""

    title: str
    gain: Figure
    verdict: str  # to be translated


class Search:
    outcome: Outcome

    def __init__(self, study: Study, budget: float) -> None:
        self.study, self.budget, self.trials = study, budget, Trials(study, budget)
        self.stages: list[Stage] = []
        self.remarks: list[str] = []  # on what could not be tried
        # Context wins too easily where one part of a polygon is tested against another.
        self._scorer = study.scorer.evened().only(
            ~np.isin(study.scorer.truth, study.folds.flattered)
        )

    @property
    def choice(self) -> Configuration:
        return self.outcome.choices[WHOLE]

    def on_bands(self, job: Job) -> None:
        values = self.study.samples.pixels.values
        share = work.BAND_SHARE if self.study.grid else 1 - work.FINAL_SHARE
        bands = FeatureSet("", np.arange(values.shape[1]))
        self.trials.run(candidates(ON_BANDS, [bands]), values, share * self.budget, job)
        self.outcome = self._vote(tr("The vote on the bands"))

    def with_context(self, context: ContextTable, job: Job) -> None:
        """Features must beat mere smoothing, which is safer: it learns nothing from the context of
        the labels, which is more even than that of the scene."""
        if self._scorer.unit_count < FEWEST_UNITS:
            self.remarks.append(tr("Context was not tried: too few separate places have labels."))
            return
        on_bands = self.outcome
        self.outcome = self._smoothed(on_bands, context, False, job.stage(0, 0.15))
        richer = self._with_features(on_bands, context, job.stage(0.15, 0.75))
        if richer is None:
            self.remarks.append(
                tr("Context features were not tried: allow more time for choosing.")
            )
            return
        if any(self._pick([richer], on_bands, out, 0) == 0 for out in richer.choices):
            richer = self._smoothed(richer, context, True, job.stage(0.75, 1))
        self.outcome = self._best_of(
            self.outcome, [richer], [tr("Context features, against the best without them")], 1
        )

    def with_graph(self, trial: GraphTrial, job: Job) -> None:
        """Where context has earned its place, a graph network gets weight 0.5 unless that is
        clearly worse. It errs elsewhere than the vote, and few places cannot rank the two."""
        base = self.outcome
        earned = [out for out, choice in base.choices.items() if self._uses_context(choice)]
        if not earned or self.study.shuns_borders:
            return
        if not trial.is_ready:
            self.remarks.append(tr("The graph network was not tried: it needs SciPy."))
            return
        if trial.whole_work > work.GRAPH_SHARE * self.budget or trial.pixel_work > self._limit:
            self.remarks.append(
                tr("The graph network was not tried: allow more time for choosing.")
            )
            return
        rival = base.changed((base.shares + trial.held_out(job)) / 2, graph=True)
        taken = [out for out in earned if self._pick([base], rival, out, 1) is None]
        self.outcome = self._joined({out: rival if out in taken else base for out in base.choices})
        title = tr("A graph attention network, with weight 0.5 in the ensemble")
        self.stages.append(Stage(title, _gain(self._scorer, rival, base), VERDICTS[WHOLE in taken]))

    def _uses_context(self, choice: Configuration) -> bool:
        chosen = (self.trials.done[at].candidate for at in np.flatnonzero(choice.weights))
        return bool(choice.radius) or any(each.features.name for each in chosen)

    @property
    def _limit(self) -> float:
        """The work that mapping is allowed for a pixel."""
        grid = self.study.grid
        return max(self.budget / (grid.width * grid.height), work.MAPPING_LIMIT) if grid else 1

    def _vote(self, title: str) -> Outcome:
        """The forest is the one to beat: it seldom fails badly on spectra that few labels miss."""
        weights = self._weights(1)
        vote, alone = self._outcome(weights), np.eye(len(self.trials.done))[0]
        if not self.trials.done[0].candidate.is_baseline:
            return vote
        forest, scorer = self._outcome(dict.fromkeys(weights, alone)), self.study.scorer.evened()
        gains = {o: _gain(scorer.only(self.study.folds.fold != o), vote, forest) for o in weights}
        shares = {
            o: sum(g.value > errors * g.se for errors in (1, 2)) / 2 for o, g in gains.items()
        }
        self.stages.append(
            Stage(tr("{}, against the forest", title), gains[WHOLE], WEIGHT_VERDICTS[shares[WHOLE]])
        )
        return self._outcome(
            {o: share * weights[o] + (1 - share) * alone for o, share in shares.items()}
        )

    def _with_features(self, on_bands: Outcome, context: ContextTable, job: Job) -> Outcome | None:
        pixels, before = self.study.samples.pixels, len(self.trials.done)
        allowance = work.CONTEXT_SHARE * self.budget - context.reading_work(pixels.ids)
        if allowance > 0:
            table = context.table(pixels.ids, pixels.values, job.stage(0, 0.1))
            tried = candidates(ON_CONTEXT, context.feature_sets)
            self.trials.run(tried, table, allowance, job.stage(0.1, 1))
        if not (added := len(self.trials.done) - before):
            return None
        if not self.study.shuns_borders:
            return self._vote(tr("The vote with context features"))
        # Such labels cannot show how context fails at borders, so the bands keep weight 0.5.
        kept = {out: np.pad(each.weights, (0, added)) for out, each in on_bands.choices.items()}
        return self._outcome(
            {out: (kept[out] + new) / 2 for out, new in self._weights(0.5).items()}
        )

    def _weights(self, share: float) -> dict[int, np.ndarray]:
        """Of a vote that may take this share of the work that mapping is allowed."""
        limit = share * self._limit
        return self.trials.blender.weights(lambda each: self.trials.scoring_work(each) <= limit)

    def _outcome(self, weights: dict[int, np.ndarray]) -> Outcome:
        choices = {out: Configuration(each) for out, each in weights.items()}
        return Outcome(choices, self.trials.blender.shares(weights))

    def _smoothed(self, base: Outcome, context: ContextTable, features: bool, job: Job) -> Outcome:
        """With features, any gain will do: the two are then tested together."""
        weights = [base.choices[fold].weights for fold in range(self.study.folds.count)]
        members = [self.trials.fold_members(each, fold) for fold, each in enumerate(weights)]
        columns = np.unique(np.concatenate([self.trials.columns(each) for each in weights]))
        scoring = float(np.mean([self.trials.scoring_work(each) for each in weights]))
        allowance = work.SMOOTHING_SHARES[features] * self.budget
        trial = SmoothingTrial(self.study, context, members, columns)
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
            self.stages.append(
                Stage(title, _gain(self._scorer, rival, base), VERDICTS[at == picks[WHOLE]])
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
        scorer = self._scorer.only(self.study.folds.fold != out)

        def beats(outcome: Outcome, other: Outcome, errors: float) -> bool:
            gain = _gain(scorer, outcome, other)
            return gain.value > errors * gain.se

        clear = [at for at, rival in enumerate(rivals) if beats(rival, base, proof)]
        unbeaten = (at for at in clear if not any(beats(rivals[by], rivals[at], 1) for by in clear))
        return next(unbeaten, None)


def _gain(scorer: Scorer, outcome: Outcome, over: Outcome) -> Figure:
    return scorer.gain(scorer.winners(outcome.shares), scorer.winners(over.shares))[0]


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
    stages: list[Stage]
    chosen: Configuration
    remarks: list[str]  # on what could not be tried
    budget: float

    @classmethod
    def of(cls, search: Search, job: Job) -> Account:
        study, trials, scorer = search.study, search.trials, search.study.scorer
        weights = dict(enumerate(search.choice.weights.tolist()))
        tried = [
            Tried(
                candidate, scorer.share_right(trials.blender.alone(at)), weights.get(at, 0), pixels
            )
            for at, (candidate, pixels, _) in enumerate(trials.done)
        ]
        position, remarks = None, search.remarks
        if study.grid:
            position = scorer.share_right(position_classes(study.samples, study.grid, study.folds))
        if trials.lacking:
            remarks = [
                *remarks,
                tr("Not tried without scikit-learn: {}.", listing(sorted(map(tr, trials.lacking)))),
            ]
        return cls(
            study,
            scorer.accuracy(scorer.winners(search.outcome.shares), job),
            position,
            sorted(tried, key=lambda each: -each.accuracy),
            search.stages,
            search.choice,
            remarks,
            search.budget,
        )

    @property
    def choice(self) -> str:
        return self._choice(tr)

    def _choice(self, translate: Callable[[str], str]) -> str:
        """In brief: a vote's members are counted together by method."""
        chosen = [each for each in self.tried if each.weight]
        shares = defaultdict[str, float](float)
        for each in chosen:
            shares[translate(each.candidate.classifier().title)] += each.weight
        ranked = sorted(shares.items(), key=lambda pair: -pair[1])
        methods = ", ".join(f"{name} {share:.0%}" for name, share in ranked)
        parts = [chosen[0].candidate.title(translate)]
        if chosen[1:]:
            parts = [translate(later("a vote of {} candidates ({})")).format(len(chosen), methods)]
            if any(each.candidate.features.name for each in chosen):
                parts.append(translate(later("with context features")))
        if self.chosen.radius:
            parts.append(
                translate(later("then smoothing over {} pixels")).format(self.chosen.radius)
            )
        if self.chosen.graph:
            parts.append(translate(later("averaged with a graph attention network")))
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
        for title, gain, verdict in self.stages:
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

"""Cross-validating the candidates that a budget pays for, and weighting them in an ensemble.

Few polygons cannot tell good candidates apart, and betting on the apparent best then loses. So
every candidate that is not clearly worse than the best gets a weight.

Losses are kept for each polygon or block. The whole choice can then be made again without a fold
and judged on it, at almost no cost, so that the reported score owes nothing to the choosing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ...classifiers.base import Arrays
from ...errors import InputError, MissingPackageError
from ...job import Job
from ...model.model import Calibration, Member
from ...samples.folds import NEVER, Folds
from ...samples.samples import Samples
from ..cross_validation import Scorer, Study, fitted_folds
from . import work
from .candidates import Candidate

SHARPNESS = 2.0 ** np.arange(-2, 7.5, 0.75)  # the log odds that a typical lead may stand for
DOUBT = 2.0  # standard errors behind the best, at which a weight is down to 0.6 of the best's
LEAST_WEIGHT, MOST_MEMBERS = 0.1, 20
WHOLE = -2  # as the fold to leave out: none

Affordable = Callable[[np.ndarray], bool]  # from each candidate's weight


class Blender:
    """Judges by the Brier score, which tells candidates apart on far fewer pixels than accuracy."""

    def __init__(self, scorer: Scorer, folds: Folds) -> None:
        self._scorer, self._folds = scorer.evened(), folds
        self._truth = scorer.truth == np.arange(scorer.legend.size)[:, None]
        self._priors = np.log(self._truth @ scorer.weights + 1)
        fold = np.full(scorer.unit.max() + 1, NEVER)
        np.maximum.at(fold, scorer.unit, folds.fold)
        # All that follows is by the fold that is left out.
        self._units = {out: (fold != out) & (fold != NEVER) for out in (*range(folds.count), WHOLE)}
        self.calibrations: list[dict[int, Calibration]] = []
        self._losses: list[dict[int, np.ndarray]] = []
        self._probabilities: list[np.ndarray] = []  # each fold's, calibrated by the others

    def add(self, scores: np.ndarray) -> None:
        """Take a candidate's held-out scores: a row for each class."""
        scores = (scores - scores.max(axis=0)).astype(np.float32)
        options = self._calibrations_for(scores)
        losses = np.array([self._unit_losses(each.probabilities(scores)) for each in options])
        best = {out: _steady(losses @ units).argmin() for out, units in self._units.items()}
        probabilities = np.zeros_like(scores)
        for at, (_, held) in enumerate(self._folds.splits()):
            probabilities[:, held] = options[best[at]].probabilities(scores[:, held])
        self.calibrations.append({out: options[at] for out, at in best.items()})
        self._losses.append({out: losses[at, self._units[out]] for out, at in best.items()})
        self._probabilities.append(probabilities)

    def weights(self, affordable: Affordable) -> dict[int, np.ndarray]:
        """Each candidate's share of the vote, by the fold that was left out of the choice."""
        return {
            out: _weights(np.array([each[out] for each in self._losses]), affordable)
            for out in self._units
        }

    def shares(self, weights: dict[int, np.ndarray]) -> np.ndarray:
        """Each pixel's probabilities, by the vote that was chosen without its fold."""
        shares = np.zeros(self._truth.shape)
        for at, (_, held) in enumerate(self._folds.splits()):
            for each in np.flatnonzero(weights[at]):
                shares[:, held] += weights[at][each] * self._probabilities[each][:, held]
        return shares

    def alone(self, candidate: int) -> np.ndarray:
        return self._scorer.winners(self._probabilities[candidate])

    def _calibrations_for(self, scores: np.ndarray) -> list[Calibration]:
        """Every sharpness, without and with a leaning towards the commoner classes."""
        leads = -np.partition(scores, -2, axis=0)[-2]
        typical = float(np.median(leads[leads > 0])) if (leads > 0).any() else 1.0
        return [
            Calibration(float(sharpness / typical), leaning * self._priors)
            for leaning, sharpness in product((0, 1), SHARPNESS)
        ]

    def _unit_losses(self, probabilities: np.ndarray) -> np.ndarray:
        errors, weights = probabilities - self._truth, self._scorer.weights
        squares = np.einsum("ij,ij->j", errors, errors)
        return np.bincount(self._scorer.unit, squares * weights / weights.sum())


def _weights(losses: np.ndarray, affordable: Affordable) -> np.ndarray:
    """From a row of the units' losses for each candidate. The best is always in."""
    totals = _steady(losses.sum(axis=1))
    best = totals.argmin()
    errors = (losses - losses[best]).std(axis=1) * losses.shape[1] ** 0.5
    behind = (totals - totals[best]) / np.maximum(errors, 1e-9)
    merits = np.exp(-((behind / DOUBT) ** 2) / 2).round(2)
    weights = np.zeros(len(losses))
    for at in np.lexsort((totals, -merits)):
        if merits[at] >= LEAST_WEIGHT and np.count_nonzero(weights) < MOST_MEMBERS:
            weights[at] = merits[at]
            weights[at] *= at == best or affordable(weights)
    return weights / weights.sum()


def _steady(losses: np.ndarray) -> np.ndarray:
    """Rounded, so that the last digits, which differ between processors, decide nothing."""
    return losses.round(5)


FEWEST_PIXELS = 400  # to which a candidate's training may be thinned


class Trial(NamedTuple):
    candidate: Candidate
    pixels: int  # the most that a fold was trained on
    arrays: list[Arrays]  # as fitted for each fold; prepared classifiers take far more memory


class Trials:
    def __init__(self, study: Study, budget: float) -> None:
        self._study, self._budget = study, budget
        self._classes = study.samples.legend.size
        self.blender = Blender(study.scorer, study.folds)
        self.done: list[Trial] = []
        self.lacking: set[str] = set()  # methods that need a package that is not installed

    def run(
        self, candidates: Sequence[Candidate], table: np.ndarray, allowance: float, job: Job
    ) -> None:
        """`table` has the features of the study's pixels. The very first trial is always run."""
        spent = 0.0
        for candidate in filter(self._is_ready, candidates):
            most = int(self._study.folds.training.sum(axis=1).max())
            pixels = _most_pixels(most, self._within_share(candidate))
            cost = self._work(candidate, pixels)
            if spent + cost <= allowance or not self.done:
                stage = job.stage(min(spent / allowance, 1), min((spent + cost) / allowance, 1))
                spent += cost
                self._try(candidate, table, pixels, stage)

    def scoring_work(self, weights: np.ndarray) -> float:
        """What a vote costs for one pixel."""
        chosen = (self.done[at] for at in np.flatnonzero(weights))
        return sum(each.candidate.cost(each.pixels, self._classes).scoring for each in chosen)

    def columns(self, weights: np.ndarray) -> np.ndarray:
        """Those of the table that an ensemble takes, in rising order."""
        members = (self.done[at].candidate for at in np.flatnonzero(weights))
        return np.unique(np.concatenate([each.features.columns for each in members]))

    def fold_members(self, weights: np.ndarray, fold: int) -> list[Member]:
        """The vote as it was fitted and calibrated without a fold."""
        return [
            self._member(at, self.done[at].arrays[fold], weights, fold)
            for at in np.flatnonzero(weights).tolist()
        ]

    def final_members(
        self, weights: np.ndarray, samples: Samples, present: np.ndarray, job: Job
    ) -> list[Member]:
        """Fitted on as many pixels as the budget allows. `samples` have the columns `present`."""
        chosen, members = np.flatnonzero(weights).tolist(), []
        for number, at in enumerate(chosen):
            trial, pixels = self.done[at], samples.pixels
            allowance = work.FINAL_SHARE * self._budget * weights[at]
            most = _most_pixels(len(pixels.ids), self._within_final(trial, allowance))
            pixels = pixels.thinned(most, self._classes)
            columns = np.searchsorted(present, trial.candidate.features.columns)
            seen = pixels._replace(values=pixels.values[:, columns])
            classifier, stage = trial.candidate.classifier(), job.part(number, len(chosen))
            classifier.fit(Samples.of(samples.legend, seen), self._study.seed, stage.quiet())
            members.append(self._member(at, classifier.arrays, weights, WHOLE))
        return taking(members, present)

    def _member(self, at: int, arrays: Arrays, weights: np.ndarray, out: int) -> Member:
        candidate, calibration = self.done[at].candidate, self.blender.calibrations[at][out]
        classifier = candidate.classifier()
        classifier.restore(arrays)
        return Member(classifier, (), float(weights[at]), calibration, candidate.features.columns)

    def _is_ready(self, candidate: Candidate) -> bool:
        try:
            candidate.classifier().check_ready()
        except MissingPackageError:
            self.lacking.add(candidate.classifier().title)
            return False
        return True

    def _work(self, candidate: Candidate, pixels: int) -> float:
        cost, folds = candidate.cost(pixels, self._classes, trial=True), self._study.folds
        scoring = cost.scoring + self._classes * work.CALIBRATE
        return folds.count * cost.fitting + len(folds.fold) * scoring

    def _within_share(self, candidate: Candidate) -> Callable[[int], bool]:
        return lambda pixels: self._work(candidate, pixels) <= work.TRIAL_SHARE * self._budget

    def _within_final(self, trial: Trial, allowance: float) -> Callable[[int], bool]:
        tried = trial.candidate.cost(trial.pixels, self._classes)

        def within(pixels: int) -> bool:
            cost = trial.candidate.cost(pixels, self._classes)
            paid = cost.fitting <= max(allowance, 2 * tried.fitting)
            return paid and cost.scoring <= 2 * tried.scoring

        return within

    def _try(self, candidate: Candidate, table: np.ndarray, pixels: int, job: Job) -> None:
        study, values = self._study, table[:, candidate.features.columns]
        samples = Samples.of(study.samples.legend, study.samples.pixels._replace(values=values))
        folds = study.folds.thinned(samples, pixels)
        scores, fitted = np.zeros((self._classes, len(values))), []
        try:
            for each, held in fitted_folds(
                candidate.classifier(True), samples, folds, study.seed, job
            ):
                scores[:, held] = each.raw_scores(values[held].T)
                fitted.append(each.arrays)
        except InputError:  # such as a spectral angle on one band
            return
        self.blender.add(scores)
        self.done.append(Trial(candidate, pixels, fitted))


def _most_pixels(pixels: int, affordable: Callable[[int], bool]) -> int:
    while pixels > FEWEST_PIXELS and not affordable(pixels):
        pixels = max(pixels * 4 // 5, FEWEST_PIXELS)
    return pixels


def taking(members: Sequence[Member], present: np.ndarray) -> list[Member]:
    """The members, for a table that has only these rising columns of the whole one."""
    return [replace(m, columns=np.searchsorted(present, np.asarray(m.columns))) for m in members]

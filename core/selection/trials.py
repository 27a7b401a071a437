"""Cross-validating as many candidates as an allowance of work pays for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..classifiers.base import Arrays
from ..errors import InputError, MissingPackageError
from ..job import Job
from ..training.samples import Samples
from . import work
from .blend import WHOLE, Blender
from .candidates import Candidate
from .study import Study
from .validation import fitted_folds
from .vote import Member, Vote, scores_of

FEWEST_PIXELS = 400  # to which a candidate's training may be thinned


class Trial(NamedTuple):
    candidate: Candidate
    pixels: int  # the most that a fold was trained on
    arrays: list[Arrays]  # as fitted for each fold; prepared classifiers take far more memory


class Trials:
    def __init__(self, study: Study, budget: float) -> None:
        self._study, self._budget = study, budget
        self._classes = study.samples.legend.size
        self.blender = Blender(study.judge, study.folds)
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
        seated = (self.done[at] for at in np.flatnonzero(weights))
        return sum(each.candidate.cost(each.pixels, self._classes).scoring for each in seated)

    def fold_members(self, weights: np.ndarray, fold: int) -> list[Member]:
        """The vote as it was fitted and calibrated without a fold."""
        return [
            self._member(at, self.done[at].arrays[fold], weights, fold)
            for at in np.flatnonzero(weights).tolist()
        ]

    def final_vote(
        self, weights: np.ndarray, samples: Samples, given: np.ndarray, job: Job
    ) -> Vote:
        """Fitted on as many pixels as the budget allows. `samples` have the `given` columns."""
        seated, members = np.flatnonzero(weights).tolist(), []
        for number, at in enumerate(seated):
            trial, pixels = self.done[at], samples.pixels
            allowance = work.FINAL_SHARE * self._budget * weights[at]
            most = _most_pixels(len(pixels.ids), self._within_final(trial, allowance))
            pixels = pixels.thinned(most, self._classes)
            columns = np.searchsorted(given, trial.candidate.view.columns)
            seen = pixels._replace(values=pixels.values[:, columns])
            classifier, stage = trial.candidate.classifier(), job.part(number, len(seated))
            classifier.fit(Samples.of(samples.legend, seen), self._study.seed, stage.quiet())
            members.append(self._member(at, classifier.arrays, weights, WHOLE))
        return Vote.of(members, given)

    def _member(self, at: int, arrays: Arrays, weights: np.ndarray, out: int) -> Member:
        candidate, calibration = self.done[at].candidate, self.blender.calibrations[at][out]
        return Member(candidate.method, arrays, candidate.view.columns, calibration, weights[at])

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
        study, values = self._study, table[:, candidate.view.columns]
        samples = Samples.of(study.samples.legend, study.samples.pixels._replace(values=values))
        folds = study.folds.thinned(samples, pixels)
        scores, fitted = np.zeros((self._classes, len(values))), []
        try:
            for each, held in fitted_folds(
                candidate.classifier(True), samples, folds, study.seed, job
            ):
                scores[:, held] = scores_of(each, values[held].T)
                fitted.append(each.arrays)
        except InputError:  # such as a spectral angle on one band
            return
        self.blender.add(scores)
        self.done.append(Trial(candidate, pixels, fitted))


def _most_pixels(pixels: int, affordable: Callable[[int], bool]) -> int:
    while pixels > FEWEST_PIXELS and not affordable(pixels):
        pixels = max(pixels * 4 // 5, FEWEST_PIXELS)
    return pixels

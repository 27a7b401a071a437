"""Weighting a vote from held-out scores, with any one fold left out of the choice.

Few polygons cannot tell good candidates apart, and betting on the apparent best then loses. So
every candidate that is not clearly worse than the best has a say.

Losses are kept for each polygon or block. The whole choice can then be made again without a fold
and judged on it, at almost no cost, so that the reported score owes nothing to the choosing.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

import numpy as np

from .folds import NEVER, Folds
from .scores import Judge
from .vote import Calibration

SHARPNESS = 2.0 ** np.arange(-2, 7.5, 0.75)  # the log odds that a typical lead may stand for
DOUBT = 2.0  # standard errors behind the best, at which a weight is down to 0.6 of the best's
LEAST_WEIGHT, MOST_MEMBERS = 0.1, 20
WHOLE = -2  # as the fold to leave out: none

Affordable = Callable[[np.ndarray], bool]  # from each candidate's weight


class Blender:
    """Judges by the Brier score, which tells candidates apart on far fewer pixels than accuracy."""

    def __init__(self, judge: Judge, folds: Folds) -> None:
        self._judge, self._folds = judge.evened(), folds
        self._truth = judge.truth == np.arange(judge.legend.size)[:, None]
        self._priors = np.log(self._truth @ judge.weights + 1)
        fold = np.full(judge.unit.max() + 1, NEVER)
        np.maximum.at(fold, judge.unit, folds.fold)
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
        return self._probabilities[candidate].argmax(axis=0)

    def _calibrations_for(self, scores: np.ndarray) -> list[Calibration]:
        """Every sharpness, without and with a leaning towards the commoner classes."""
        leads = -np.partition(scores, -2, axis=0)[-2]
        typical = float(np.median(leads[leads > 0])) if (leads > 0).any() else 1.0
        return [
            Calibration(float(sharpness / typical), leaning * self._priors)
            for leaning, sharpness in product((0, 1), SHARPNESS)
        ]

    def _unit_losses(self, probabilities: np.ndarray) -> np.ndarray:
        errors, weights = probabilities - self._truth, self._judge.weights
        squares = np.einsum("ij,ij->j", errors, errors)
        return np.bincount(self._judge.unit, squares * weights / weights.sum())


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

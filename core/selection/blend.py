"""Choosing a vote from held-out scores, with any one fold left out of the choice.

Every loss is kept as a sum for each fold. The whole choice can then be made again without a fold
and judged on it, at almost no cost, so that the reported score owes nothing to the choosing.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

import numpy as np

from .folds import Folds
from .scores import Judge
from .vote import Calibration

SHARPNESS = 2.0 ** np.arange(-2, 7.5, 0.75)  # the log odds that a typical lead may stand for
SEATS = 8  # in the vote; a candidate may take several
WHOLE = -2  # as the fold to leave out: none

Affordable = Callable[[np.ndarray], bool]  # from each candidate's seats


class Blender:
    """Judges by the Brier score, which tells candidates apart on far fewer pixels than accuracy."""

    def __init__(self, judge: Judge, folds: Folds) -> None:
        self._judge, self._folds = judge, folds
        # The pixels of one polygon or block are much alike, so a large one must not decide alone.
        sizes = np.bincount(judge.unit)[judge.unit]
        weights = judge.weights / np.sqrt(sizes)
        self._by_fold = (folds.fold == np.arange(folds.count)[:, None]) * weights / weights.sum()
        self._truth = judge.truth == np.arange(judge.legend.size)[:, None]
        self._priors = np.log(self._truth @ judge.weights + 1)
        self.calibrations: list[dict[int, Calibration]] = []  # by the fold that was left out
        self._probabilities: list[np.ndarray] = []

    def add(self, scores: np.ndarray) -> None:
        """Take a candidate's held-out scores, and calibrate each fold's by those of the others."""
        scores = (scores - scores.max(axis=0)).astype(np.float32)
        leads = -np.partition(scores, -2, axis=0)[-2]
        typical = float(np.median(leads[leads > 0])) if (leads > 0).any() else 1.0
        options = [
            Calibration(float(sharpness / typical), share * self._priors)
            for share, sharpness in product((0, 1), SHARPNESS)
        ]
        losses = np.array([self._losses(each.probabilities(scores)) for each in options])
        chosen = {out: options[_without(losses, out).argmin()] for out in self._outs()}
        probabilities = np.zeros_like(scores)
        for at, (_, held) in enumerate(self._folds.splits()):
            probabilities[:, held] = chosen[at].probabilities(scores[:, held])
        self.calibrations.append(chosen)
        self._probabilities.append(probabilities)

    def weights(self, affordable: Affordable) -> dict[int, np.ndarray]:
        """Each candidate's share of the vote, by the fold that was left out of the choice."""
        count = len(self._probabilities)
        products = np.zeros((count, count, self._folds.count))
        for at, (_, held) in enumerate(self._folds.splits()):
            errors = (
                np.array([each[:, held] for each in self._probabilities]) - self._truth[:, held]
            )
            rows = (errors * np.sqrt(self._by_fold[at, held])).reshape(count, -1)
            products[..., at] = rows @ rows.T
        return {out: _seats(_without(products, out), affordable) / SEATS for out in self._outs()}

    def classes(self, weights: dict[int, np.ndarray]) -> np.ndarray:
        """The class of each pixel, by the vote that was chosen without its fold."""
        classes = np.zeros(len(self._judge.truth), np.intp)
        for at, (_, held) in enumerate(self._folds.splits()):
            seated = np.flatnonzero(weights[at])
            votes = [weights[at][each] * self._probabilities[each][:, held] for each in seated]
            classes[held] = np.sum(votes, axis=0).argmax(axis=0)
        return classes

    def alone(self, candidate: int) -> np.ndarray:
        return self._probabilities[candidate].argmax(axis=0)

    def _losses(self, probabilities: np.ndarray) -> np.ndarray:
        errors = probabilities - self._truth
        return self._by_fold @ np.einsum("ij,ij->j", errors, errors)

    def _outs(self) -> list[int]:
        return [*range(self._folds.count), WHOLE]


def _seats(products: np.ndarray, affordable: Affordable) -> np.ndarray:
    """Give each seat in turn to the candidate that lowers the vote's loss most."""
    seats, single = np.zeros(len(products)), np.eye(len(products))
    for _ in range(SEATS):
        ranked = np.argsort(2 * products @ seats + products.diagonal(), kind="stable")
        paid = (at for at in ranked if seats[at] or affordable(seats + single[at]))
        seats += single[next(paid, ranked[0])]
    return seats


def _without(sums: np.ndarray, out: int) -> np.ndarray:
    """Rounded, so that the last digits, which differ between processors, decide nothing."""
    return sums[..., np.arange(sums.shape[-1]) != out].sum(axis=-1).round(5)

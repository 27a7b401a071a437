"""Weighing candidates by their held-out probabilities: stacking (Wolpert 1992, Breiman 1996).

The weights minimise one loss, with four parts:

- the ensemble's Brier score, which tells candidates apart on far fewer pixels than accuracy does;
- the same on narrow features, such as roads, which labels seldom show. They are simulated by giving
  each pixel the surroundings of another, and weigh as much as the scene seems to have of them;
- a pull towards equal weights, which fades as more places have labels, because a few cannot rank
  the candidates and betting on the apparent best then loses;
- a price on the time to map the scene.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from ...kernels import leads
from ...model.grouping import Grouping
from ...model.model import Calibration
from ..cross_validation import Study

LEAST_NARROW = 0.05  # of any scene
PULL = 4  # on the sum of the squared weights, divided by the number of polygons or blocks
LEAST_WEIGHT = 0.05  # a member with less is not worth its time
SHARPNESS = 2.0 ** np.arange(-1, 6, 0.75)  # the log odds that a typical lead may stand for

Price = Callable[[list[int]], float]  # of mapping with some of the candidates


class Blend(NamedTuple):
    weights: np.ndarray
    calibrations: list[Calibration | None]


class Stacker:
    def __init__(self, study: Study) -> None:
        self._folds, self._scorer = study.folds, study.scorer.evened()
        self._grouping, truth = Grouping(study.scorer.legend), study.scorer.truth
        self._truth = truth == np.arange(study.scorer.legend.size)[:, None]
        self._priors = np.log(self._truth @ study.scorer.weights + 1)
        self._others = np.random.default_rng(study.seed).permutation(len(truth))
        self._looks_around: list[bool] = []
        self._scores: list[np.ndarray] = []
        # By candidate: its possible calibrations, and each pixel's loss under each of them.
        self._options: list[list[Calibration | None]] = []
        self._losses: list[np.ndarray] = []
        # By whether they look around: the candidates' summed probabilities, here and in the scene.
        self._opinions: dict[bool, np.ndarray] = {}

    def add(
        self,
        scores: np.ndarray,
        looks_around: bool = False,
        calibrate: bool = True,
        in_scene: np.ndarray | None = None,
    ) -> None:
        """A candidate's held-out scores by class and pixel, or else its final probabilities.

        `in_scene` has its scores at some unlabelled pixels, the same for every candidate.
        """
        scores = (scores - scores.max(axis=0) if calibrate else scores).astype(np.float32)
        options: list[Calibration | None] = [*self._calibrations(scores)] if calibrate else [None]
        errors = (self._errors(_probabilities(scores, each)) for each in options)
        self._losses.append(np.array([np.einsum("ij,ij->j", each, each) for each in errors]))
        self._scores.append(scores)
        self._looks_around.append(looks_around)
        self._options.append(options)
        if in_scene is not None and in_scene.size:
            best = options[_steady(np.average(self._losses[-1], 1, self._scorer.weights)).argmin()]
            both = _probabilities(np.hstack([scores, in_scene]), best)
            self._opinions[looks_around] = self._opinions.get(looks_around, 0) + both

    @property
    def narrow(self) -> float:
        """The share of the scene that is taken to be narrow features: by how much more often a
        pixel and its surroundings disagree there than under the labels."""
        if len(self._opinions) < 2:
            return LEAST_NARROW
        own, around = map(self._scorer.winners, self._opinions.values())
        labelled, in_scene = np.split(own != around, [len(self._others)])
        excess = in_scene.mean() - np.average(labelled, weights=self._scorer.weights)
        return max(round(float(excess), 2), LEAST_NARROW)

    def blend(self, price: Price, without: int | None = None) -> Blend:
        """The best on all the folds, or on all but one."""
        scorer = self._scorer.only(self._folds.fold != without)
        counts = scorer.weights / scorer.weights.sum()
        calibrations = [
            options[_steady(losses @ counts).argmin()]
            for options, losses in zip(self._options, self._losses)
        ]
        usual = self.probabilities(calibrations)
        narrow = usual.copy()
        narrow[self._looks_around] = usual[self._looks_around][..., self._others]
        products = np.eye(len(usual)) * PULL / scorer.unit_count
        for share, probabilities in ((1 - self.narrow, usual), (self.narrow, narrow)):
            errors = np.array([self._errors(each) for each in probabilities])
            products += _steady(share * np.einsum("aij,bij->ab", errors * counts, errors))
        return Blend(best_weights(products, price), calibrations)

    def probabilities(self, calibrations: list[Calibration | None]) -> np.ndarray:
        """By candidate, class and pixel."""
        return np.array(list(map(_probabilities, self._scores, calibrations)))

    def share_right(self, blend: Blend) -> float:
        shares = np.tensordot(blend.weights, self.probabilities(blend.calibrations), 1)
        return self._scorer.share_right(self._scorer.winners(shares))

    def held_out(self, price: Price) -> np.ndarray:
        """The ensemble's probabilities, each fold's from a blend that was made without it."""
        shares = np.zeros(self._truth.shape)
        for fold, (_, held) in enumerate(self._folds.splits()):
            weights, calibrations = self.blend(price, fold)
            shares[:, held] = np.tensordot(weights, self.probabilities(calibrations)[..., held], 1)
        return shares

    def _errors(self, probabilities: np.ndarray) -> np.ndarray:
        return self._grouping.combined(probabilities - self._truth)

    def _calibrations(self, scores: np.ndarray) -> Iterator[Calibration]:
        """Every sharpness, without and with a leaning towards the commoner classes."""
        gaps = leads(scores)
        typical = float(np.median(gaps[gaps > 0])) if (gaps > 0).any() else 1.0
        for leaning, sharpness in product((0, 1), SHARPNESS):
            yield Calibration(float(sharpness / typical), leaning * self._priors)


def best_weights(products: np.ndarray, price: Price) -> np.ndarray:
    """The shares w with the least `w @ products @ w` plus price. Each subset has a closed form."""
    best, least, count = np.zeros(len(products)), np.inf, len(products)
    for some in (list(s) for size in range(count) for s in combinations(range(count), size + 1)):
        solution = np.linalg.solve(products[np.ix_(some, some)], np.ones(len(some)))
        weights, loss = solution / solution.sum(), 1 / solution.sum() + price(some)
        if weights.min() >= LEAST_WEIGHT and loss < least:
            best, least = np.bincount(some, weights.round(2), count), loss
    return best / best.sum()


def _probabilities(scores: np.ndarray, calibration: Calibration | None) -> np.ndarray:
    return calibration.probabilities(scores) if calibration else scores


def _steady(losses: np.ndarray) -> np.ndarray:
    """Rounded, so that the last digits, which differ between processors, decide nothing."""
    return losses.round(5)

"""A support vector machine with an RBF kernel: trained by scikit-learn, applied with NumPy alone.

Every pair of classes holds a contest, and the class that wins most of them gets the pixel.
"""

from __future__ import annotations

from itertools import combinations
from types import ModuleType
from typing import Any

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..options import Integer, Number
from ..packages import require
from ..raster.runner import map_windows
from ..training.samples import Samples
from .base import Arrays, Classifier, Guess, leaders, long_chunk_for, standardisation, standardised
from .kernels import even_parts, first_highest
from .learning import CLASS_WEIGHTS, cancellable, class_weights
from .pairwise import Contests

CACHE_BYTES = 48 * 2**20  # of kernel values, for each contest being trained
MAX_CLASSES = 200
MAX_ITERATIONS = 1_000_000
CONTEST_VALUES = 2**18  # held at a time
RIDGE = 0.05  # leaves the guide about as blind to faint directions as the kernel is
BEHIND = 1e-9  # how far a loser's score stays below the winner's at least

COST = Number(
    "cost",
    "Cost (C)",
    "The price of a training pixel on the wrong side of a boundary. Higher values follow the "
    "training data more closely; lower ones give smoother boundaries.",
    default=10.0,
    low=1e-3,
    high=1e5,
)
GAMMA = Number(
    "gamma",
    "Kernel width (gamma)",
    "How quickly a training pixel's influence fades, on standardised bands. Higher values allow "
    "more winding boundaries. Left empty, it is one over the number of bands.",
    low=1e-6,
    high=1e3,
)
MAX_SAMPLES = Integer(
    "max_samples",
    "Most training pixels",
    "Beyond this number a seeded sample is used, because the time to train grows with its square.",
    default=20_000,
    low=100,
    high=100_000,
    advanced=True,
)


class SupportVectorMachine(Classifier):
    id = "supportvectormachine"
    title = "Support vector machine (SVM)"
    description = (
        "Finds the widest margin between each pair of classes, with a radial kernel on "
        "standardised bands. It is often the most accurate method where samples are few and bands "
        "are many. Training needs scikit-learn; a saved model does not."
    )
    options = (COST, GAMMA, CLASS_WEIGHTS, MAX_SAMPLES)
    rule = "decision value"
    working_bytes = 24 * 2**20

    def check_ready(self) -> None:
        _scikit_learn()

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        arrays, count = standardisation(samples), samples.legend.size
        if count > MAX_CLASSES:
            raise InputError(
                tr(
                    "A support vector machine trains on every pair of classes, so it takes at "
                    "most {}, not {:,}. Use a random forest.",
                    MAX_CLASSES,
                    count,
                )
            )
        pixels = samples.pixels.thinned(self.settings[MAX_SAMPLES.name], count)
        if len(pixels.classes) < samples.counts.sum():
            job.info(
                tr("The machine learns from a seeded sample of {:,} pixels.", len(pixels.classes))
            )
        pixels = pixels.take(np.argsort(pixels.classes, kind="stable"))
        values = standardised(pixels.values, arrays)
        gamma = self.settings[GAMMA.name] or 1 / values.shape[1]
        coefficients, intercepts = self._train(values, pixels.classes, gamma, job)
        kept = coefficients.any(axis=0)
        job.info(tr("Support vectors: {:,}.", kept.sum()))
        return {
            **arrays,
            "vectors": values[kept],
            "classes": pixels.classes[kept].astype(np.uint16),
            "coefficients": coefficients[:, kept],
            "intercepts": intercepts,
            "gamma": np.array(gamma),
            "guide": _guide(samples, arrays),
        }

    def _train(
        self, values: np.ndarray, classes: np.ndarray, gamma: float, job: Job
    ) -> tuple[np.ndarray, np.ndarray]:
        """One contest at a time, as scikit-learn would, but in threads and with progress."""
        weights = class_weights(classes, self.settings[CLASS_WEIGHTS.name])
        count, svm = len(weights), _scikit_learn()

        def train(pair: tuple[int, int]) -> tuple[np.ndarray, Any]:
            rows = np.flatnonzero((classes == pair[0]) | (classes == pair[1]))
            machine = svm.SVC(
                C=self.settings[COST.name],
                gamma=gamma,
                class_weight={each: weights[each] for each in pair},
                cache_size=CACHE_BYTES >> 20,
                max_iter=MAX_ITERATIONS,
                random_state=0,  # unused, but it would draw from NumPy's global generator
            )
            cancellable(lambda: machine.fit(values[rows], classes[rows]))
            return rows[machine.support_], machine

        coefficients, intercepts = np.zeros((count, len(classes))), np.zeros((count, count))
        unfinished = 0
        with map_windows(train, list(combinations(range(count), 2)), job, CACHE_BYTES) as trained:
            for (first, second), (rows, machine) in trained:
                rivals = first + second - classes[rows]
                coefficients[rivals, rows] = np.abs(machine.dual_coef_[0])
                intercepts[second, first] = machine.intercept_[0]
                unfinished += machine.fit_status_
        if unfinished:
            job.warn(
                tr("Training stopped early for {} pairs of classes. Lower the cost.", unfinished)
            )
        return coefficients, intercepts - intercepts.T

    def prepare(self) -> None:
        self._contests = Contests(self.arrays)
        self.class_count = self._contests.class_count
        self.chunk = long_chunk_for(len(self.arrays["centre"]) + self.class_count)

    def guess(self, pixels: np.ndarray) -> Guess:
        return leaders(self._contests.champions(pixels))

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        parts = even_parts(pixels.shape[1], max(CONTEST_VALUES // self.class_count**2, 1))
        return np.hstack([self._hardest(pixels[:, part]) for part in parts])

    def _hardest(self, pixels: np.ndarray) -> np.ndarray:
        """Each class's value in its hardest contest, which is positive only if it wins them all.

        Where no class does, the votes decide, and no other class may score above the winner.
        """
        values, own = self._contests.values(pixels), np.arange(self.class_count)
        wins = np.where((own[:, None] > own)[..., None], values >= 0, values > 0).sum(axis=1)
        winners = first_highest(wins), np.arange(pixels.shape[1])
        values[own, own] = np.inf
        hardest = values.min(axis=1)
        best = hardest[winners]
        np.minimum(hardest, best - BEHIND * (1 + np.abs(best)), out=hardest)
        hardest[winners] = best
        return hardest


def _guide(samples: Samples, arrays: Arrays) -> np.ndarray:
    """Linear discriminants, which say whose contests to hold first. They change no label."""
    gain, means = arrays["gain"], standardised(samples.means, arrays)
    pooled = sum(each.scatter for each in samples.moments) * np.outer(gain, gain)
    slopes = np.linalg.solve(pooled / samples.counts.sum() + RIDGE * np.eye(len(gain)), means.T).T
    return np.column_stack([slopes, -(slopes * means).sum(axis=1) / 2])


def _scikit_learn() -> ModuleType:
    return require("sklearn.svm", "scikit-learn", tr("Training a support vector machine"))

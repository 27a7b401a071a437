"""A support vector machine with an RBF kernel: trained by scikit-learn, applied with NumPy alone.

Every pair of classes holds a contest, and the class that wins most of them gets the pixel.
"""

from __future__ import annotations

from itertools import combinations
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..job import Job
from ..kernels import even_parts, first_highest, first_marked, product, rounding, squared_norms
from ..language import tr
from ..options import Integer, Number
from ..packages import require
from ..raster.runner import checkpoint, map_windows
from ..samples.samples import Samples
from .base import (
    CLASS_WEIGHTS,
    Arrays,
    Classifier,
    Guess,
    cancellable,
    class_weights,
    leaders,
    long_chunk_for,
    standardisation,
    standardised,
)
from .cost import ELEMENT, Cost, ProblemSize, product_cost

PAIR_COST, KERNEL_COST = 1.2e-3, 3e-10  # of a pair of classes; of a pair of pixels and a band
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
    "Gamma (higher is more local)",
    "How quickly a training pixel's influence fades, on standardised bands. Higher values allow "
    "more winding boundaries. Left empty, it is one over the number of bands.",
    low=1e-6,
    high=1e3,
)
MAX_SAMPLES = Integer(
    "max_samples",
    "Most training pixels",
    "Beyond this number a random sample is used, because the time to train grows with its square.",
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

    def own_cost(self, size: ProblemSize) -> Cost:
        pixels, features, classes = size
        pairs = classes * (classes - 1) / 2
        fitting = pairs * PAIR_COST + pixels**2 * (features + 30) * KERNEL_COST
        return Cost(
            fitting, product_cost(pixels / 2, features + classes) + 3 * classes**2 * ELEMENT
        )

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


KERNEL_BYTES = 2**22  # computed at a time
VECTORS = 128  # at a time
ROUNDS = 4  # classes that are tried for a pixel before all its contests are held


class Term(NamedTuple):
    """`coefficients @ exp(weights @ lifted)`, for few enough vectors to stay in the cache."""

    rows: slice  # of the sums that it adds to
    coefficients: np.ndarray
    vectors: np.ndarray  # their rows of the weights


class Contests:
    """A vector has a coefficient against each rival class, and pulls towards its own class."""

    def __init__(self, arrays: Arrays) -> None:
        vectors, classes = arrays["vectors"].astype(float), arrays["classes"].astype(np.intp)
        self._coefficients, self._intercepts = arrays["coefficients"], arrays["intercepts"]
        gamma, self.class_count = float(arrays["gamma"]), len(self._intercepts)
        if not (
            gamma > 0
            and self._coefficients.shape == (self.class_count, len(vectors))
            and self._coefficients.min() >= 0
            and arrays["guide"].shape == (self.class_count, vectors.shape[1] + 1)
            and np.array_equal(self._intercepts, -self._intercepts.T)
            and np.array_equal(classes, np.sort(classes))
            and np.array_equal(np.unique(classes), np.arange(self.class_count))
            and not self._coefficients[classes, np.arange(len(classes))].any()
            and all(np.isfinite(array).all() for array in arrays.values())
        ):
            raise ValueError(tr("its support vectors are malformed"))
        self._classes, self._guide = classes, arrays["guide"]
        starts = np.searchsorted(classes, np.arange(self.class_count + 1))
        self._spans = list(map(slice, starts, starts[1:]))
        # Times a pixel with its 1 and its squared norm, these give the kernel's exponents.
        norms = (vectors**2).sum(axis=1)
        self._weights = -gamma * np.column_stack([-2 * vectors, norms, np.ones(len(norms))])
        self._weights32 = self._weights.astype(np.float32)
        # An exponent's terms add up to at most gamma (2 |v| + d)^2 at a distance d, where the
        # kernel is exp(-gamma d^2). Their product stays under 8 gamma |v|^2 + 1.
        self._errors = rounding(self._weights.shape[1]) * (8 * gamma * norms + 1)
        self._errors += rounding(VECTORS + len(vectors) // VECTORS)
        self._pulls = [_terms(self._coefficients[:, own], np.r_[own]) for own in self._spans]
        self._own_contests: dict[int, tuple[list[Term], np.ndarray]] = {}

    def values(self, pixels: np.ndarray) -> np.ndarray:
        """By class, rival and pixel: positive where the class beats the rival."""
        lifted = _lifted(pixels)
        pulls = np.zeros((self.class_count, self.class_count, pixels.shape[1]))
        for sums, terms in zip(pulls, self._pulls):
            _add_terms(sums, terms, self._weights, lifted)
        return pulls - pulls.transpose(1, 0, 2) + self._intercepts[..., None]

    def champions(self, pixels: np.ndarray) -> np.ndarray:
        """Marks the class that surely wins all its contests, if one is found, for float32 pixels.

        Only a likely class's own contests are held. If it loses, its best rival is tried next.
        """
        marks, lifted = np.zeros((self.class_count, pixels.shape[1]), bool), _lifted(pixels)
        hints = product(self._guide, pixels)
        tried, waiting = first_highest(hints), np.arange(pixels.shape[1])
        for _ in range(ROUNDS):
            following = np.full_like(tried, self.class_count)
            for own in np.flatnonzero(np.bincount(tried)[: self.class_count]).tolist():
                some = np.flatnonzero(tried == own)
                values, tolerances = self._own_values(own, lifted.take(waiting[some], axis=1))
                marks[own, waiting[some]] = (values > tolerances).all(axis=0)
                worst = values.min(axis=0)
                following[some] = np.where(worst < 0, first_marked(values == worst), len(values))
            beaten = following < self.class_count
            tried, waiting = following[beaten], waiting[beaten]
        return marks

    def _own_values(self, own: int, lifted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """One class's values against each rival, and how far float32 may put them off."""
        if own not in self._own_contests:
            self._own_contests[own] = self._contests_of(own)
        terms, tolerances = self._own_contests[own]
        values = np.empty((self.class_count, lifted.shape[1]), np.float32)
        values[:] = self._intercepts[own, :, None]
        _add_terms(values, terms, self._weights32, lifted)
        values[own] = np.inf
        return values, tolerances

    def _contests_of(self, own: int) -> tuple[list[Term], np.ndarray]:
        span, against = self._spans[own], np.flatnonzero(self._coefficients[own])
        pushes = np.zeros((self.class_count, len(against)))
        pushes[self._classes[against], np.arange(len(against))] = -self._coefficients[own, against]
        coefficients, rows = np.hstack([self._coefficients[:, span], pushes]), np.r_[span, against]
        tolerances = np.abs(coefficients) @ self._errors[rows]
        tolerances += rounding(len(rows)) * np.abs(self._intercepts[own])
        terms = _terms(coefficients.astype(np.float32), rows)
        return terms, tolerances.astype(np.float32)[:, None]


def _lifted(pixels: np.ndarray) -> np.ndarray:
    return np.vstack([pixels, squared_norms(pixels[:-1])])


def _terms(coefficients: np.ndarray, vectors: np.ndarray) -> list[Term]:
    """A rival's vectors count against it alone, so most pieces leave most rows out."""
    terms = []
    for some in even_parts(len(vectors), VECTORS):
        used = np.flatnonzero(coefficients[:, some].any(axis=1))
        rows = slice(used.min(initial=len(coefficients) - 1), used.max(initial=0) + 1)
        terms.append(Term(rows, coefficients[rows, some].copy(), vectors[some]))
    return terms


def _add_terms(
    sums: np.ndarray, terms: list[Term], weights: np.ndarray, lifted: np.ndarray
) -> None:
    for rows, coefficients, vectors in terms:
        inner = weights.take(vectors, axis=0)
        for part in even_parts(sums.shape[1], KERNEL_BYTES // sums.itemsize // len(inner)):
            checkpoint()
            kernel = product(inner, lifted[:, part])
            sums[rows, part] += product(coefficients, np.exp(kernel, out=kernel))

"""Gaussian maximum likelihood."""

from __future__ import annotations

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ..distributions import chi_square_limit
from ..errors import InputError, listing
from ..job import Job
from ..kernels import first_highest, largest, parts_of, product, rounding, softmax, squared_norms
from ..language import tr
from ..options import Choice, Number, PerClass
from ..samples.samples import Samples
from .base import Arrays, Classifier, Estimate, chunk_for, standardisation, standardised
from .cost import Cost, ProblemSize, covariance_cost, product_cost
from .covariance import class_covariances, whitening_of

FEW_BANDS = 32

PRIORS = Choice(
    "priors",
    "Prior probabilities",
    "With equal priors, how much you drew of a class moves no boundary. Proportional priors follow "
    "the number of training pixels, which suits a random sample of the scene.",
    default="equal",
    choices=("equal", "proportional"),
)
CLASS_PRIORS = PerClass(
    "class_priors",
    "Or your own prior probabilities",
    "Each class's expected share of the scene, in any unit. These replace the choice above.",
    advanced=True,
)
REJECT = Number(
    "reject_probability",
    "Reject probability",
    "Leave a pixel unclassified if fewer than this share of its class's pixels would lie as far "
    "from the class mean. 0 classifies every pixel; 0.001 is a mild limit.",
    default=0.0,
    high=0.999,
)


class MaximumLikelihood(Classifier):
    id = "maximumlikelihood"
    title = "Maximum likelihood"
    description = (
        "Models each class as a normal distribution and gives a pixel to the likeliest class. It "
        "is the usual first choice where each class has one kind of spectrum. Covariances are "
        "regularised, more so with few samples, so it also works with those or with hundreds of "
        "bands."
    )
    options = (PRIORS, CLASS_PRIORS, REJECT)
    rule = "probability"
    gives_probabilities = True
    takes_priors = True

    @property
    def rejects(self) -> bool:
        return bool(self.settings[REJECT.name])

    def own_cost(self, size: ProblemSize) -> Cost:
        _, features, classes = size
        return Cost(
            covariance_cost(classes + 1, features), product_cost(classes * features, features)
        )

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        arrays, priors = standardisation(samples), self._priors(samples)
        covariances, amounts = class_covariances(samples, arrays["gain"], job)
        shrinkage = (f"{name} {amount:.1%}" for name, amount in zip(samples.legend.names, amounts))
        job.info(tr("Covariance shrinkage: {}.", listing(shrinkage, 30)))
        tail, bands = self.settings[REJECT.name], len(arrays["gain"])
        return {
            **arrays,
            "means": standardised(samples.means, arrays),
            "covariances": covariances,
            "priors": priors / priors.sum(),
            "limit": np.array(chi_square_limit(tail, bands) if tail else np.inf),
        }

    def _priors(self, samples: Samples) -> np.ndarray:
        """Priors are for what is mapped. A group's is shared equally by its classes."""
        given, legend = self.settings[CLASS_PRIORS.name], samples.legend.grouped
        owners = samples.legend.owners
        shares = 1 / np.bincount(owners)[owners]
        if given is None:
            equal = self.settings[PRIORS.name] == "equal"
            return shares if equal else samples.counts
        priors = CLASS_PRIORS.by_class(given, legend)
        if lacking := [name for name, prior in zip(legend.names, priors) if not prior > 0]:
            raise InputError(
                tr("Every class needs a prior above 0. These have none: {}.", listing(lacking))
            )
        return priors[owners] * shares

    def prepare(self) -> None:
        means = self.arrays["means"]
        self._gaussians = Gaussians(
            means, self.arrays["covariances"], np.log(self.arrays["priors"])
        )
        short_cut = QuadraticTerms if means.shape[1] <= FEW_BANDS else PrunedSearch
        self._short_cut = short_cut(self._gaussians)
        self.class_count, self.chunk = len(means), self._short_cut.chunk

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        return self._gaussians.scores(pixels)

    def estimate(self, pixels: np.ndarray) -> Estimate:
        return self._short_cut.estimate(pixels)

    def slack(self, pixels: np.ndarray, best: np.ndarray, winners: np.ndarray) -> np.ndarray | None:
        if np.isinf(self.arrays["limit"]):
            return None
        return best - (self._gaussians.peaks - self.arrays["limit"] / 2).take(winners, mode="clip")

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return softmax(scores)


STEP = 64  # rows of a triangular matrix that are multiplied at a time
WIDE_AXES = 8  # axes of each class that the pruning bound measures exactly


class Gaussians:
    """A class's score is its `peak` less half the squared Mahalanobis distance."""

    def __init__(self, means: np.ndarray, covariances: np.ndarray, log_priors: np.ndarray) -> None:
        self.means, self.covariances = means, covariances
        self.whitenings = np.array([whitening_of(each) for each in covariances])
        self.peaks = log_priors + np.log(self.whitenings.diagonal(axis1=1, axis2=2)).sum(axis=1)
        # These also subtract the mean, through the pixels' row of ones.
        self.affine = np.dstack([self.whitenings, -self.whitenings @ means[:, :, None]])

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        distances = np.array([_whitened_norms(each, pixels) for each in self.affine])
        return self.peaks[:, None] - distances / 2


class QuadraticTerms:
    """For few bands: all scores are one product with the pixel's pairwise products of bands."""

    def __init__(self, gaussians: Gaussians) -> None:
        forms = -gaussians.affine.transpose(0, 2, 1) @ gaussians.affine / 2
        forms[:, -1, -1] += gaussians.peaks
        # Each row times the next few rows, wrapping round, gives every pair in one operation.
        size = forms.shape[1]
        self._shifts = size // 2 + 1
        shift, first = np.divmod(np.arange(self._shifts * size), size)
        uses = np.where((shift == 0) | (2 * shift == size), 1, 2)
        self._weights = (forms[:, first, (first + shift) % size] * uses).astype(np.float32)
        self.chunk = chunk_for(len(shift))
        # Terms cancel where a class is tight and far from the centre, and the error then grows
        # with the pixel's norm. Near a class, that is bounded by its mean and widest spread.
        error = rounding(len(shift)) * np.linalg.eigvalsh(np.abs(forms[:, :-1, :-1]))[:, -1]
        widest = np.linalg.eigvalsh(gaussians.covariances)[:, -1]
        self._top = float(gaussians.peaks.max())
        fixed = 5 * error * (gaussians.means**2).sum(axis=1) + rounding(1) * abs(gaussians.peaks)
        self._fixed, self._growth = float(fixed.max()), float((6 * error * widest).max())

    def estimate(self, pixels: np.ndarray) -> Estimate:
        wrapped = np.concatenate([pixels, pixels[: self._shifts - 1]])
        step = wrapped.strides
        shifted = as_strided(wrapped, (self._shifts, *pixels.shape), (step[0], *step))
        terms = (shifted * wrapped[: len(pixels)]).reshape(-1, pixels.shape[1])
        at_zero = self._fixed + self._growth * self._top
        return Estimate(product(self._weights, terms), lambda best: at_zero - self._growth * best)


class PrunedSearch:
    """For many bands: a cheap ceiling on every score, and full scores only for who might win.

    Once the classes' mean covariance is whitened, each class is nearly round. Its distance is at
    least that along its few widest axes, plus the remainder over its next widest variance.
    """

    def __init__(self, gaussians: Gaussians) -> None:
        count, bands = gaussians.means.shape
        common = whitening_of(gaussians.covariances.mean(axis=0))
        variances, axes = np.linalg.eigh(common @ gaussians.covariances @ common.T)
        wide, floor = variances[:, -WIDE_AXES:], variances[:, -WIDE_AXES - 1, None]
        centres = gaussians.means @ common.T
        # With y the whitened deviation: distance >= |y|^2 / floor - |credit @ y|^2.
        credits = (
            axes[:, :, -WIDE_AXES:].transpose(0, 2, 1) * np.sqrt(1 / floor - 1 / wide)[..., None]
        )
        self._common = np.column_stack([common, np.zeros(bands)]).astype(np.float32)
        self._credits = np.dstack([credits @ common, -credits @ centres[..., None]])
        self._credits = self._credits.reshape(-1, bands + 1).astype(np.float32)
        lengths = (centres**2).sum(axis=1, keepdims=True)
        self._offsets = (np.hstack([-2 * centres @ common, lengths]) / floor).astype(np.float32)
        self._roundness = (1 / floor).astype(np.float32)
        self._affine = gaussians.affine.astype(np.float32)
        self._peaks = gaussians.peaks.astype(np.float32)
        self._error = rounding(bands) * float(np.linalg.norm(gaussians.affine, axis=2).max())
        self.chunk = chunk_for(max(bands, count * WIDE_AXES))

    def estimate(self, pixels: np.ndarray) -> Estimate:
        scores = self._ceilings(pixels)
        error, top = 2 * self._error * largest(pixels), float(self._peaks.max())

        def tolerance(best: np.ndarray) -> np.ndarray:
            halved = np.abs(top - best) + 1  # at least half the squared distance
            return error * np.sqrt(halved) + rounding(len(pixels)) * (halved + abs(top))

        rows = np.ascontiguousarray(pixels.T)
        hopeful = first_highest(scores) == np.arange(len(scores))[:, None]
        self._score(scores, rows, hopeful)
        best = np.where(hopeful, scores, -np.inf).max(axis=0)
        self._score(scores, rows, (scores >= best - 2 * tolerance(best)) & ~hopeful)
        return Estimate(scores, tolerance)

    def _ceilings(self, pixels: np.ndarray) -> np.ndarray:
        norms = self._roundness * _whitened_norms(self._common, pixels)
        credits = product(self._credits, pixels).reshape(len(norms), WIDE_AXES, -1)
        # The share taken off the norms outweighs any rounding in these differences.
        floors = norms * np.float32(0.9999) + product(self._offsets, pixels)
        return self._peaks[:, None] - (floors - np.einsum("ijk,ijk->ik", credits, credits)) / 2

    def _score(self, scores: np.ndarray, rows: np.ndarray, wanted: np.ndarray) -> None:
        for at in np.flatnonzero(wanted.any(axis=1)):
            chosen = np.flatnonzero(wanted[at])
            distances = _whitened_norms(self._affine[at], rows[chosen].T)
            scores[at, chosen] = self._peaks[at] - distances / 2


def _whitened_norms(affine: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """Of `affine @ pixels`. But for its last column it is triangular, and the zeros are skipped."""
    if len(affine) <= STEP:
        return squared_norms(product(affine, pixels))
    total = np.zeros(pixels.shape[1], pixels.dtype)
    for rows in parts_of(len(affine), STEP):
        end = min(rows.stop, len(affine))
        whitened = product(affine[rows, :end], pixels[:end])
        whitened += affine[rows, -1:]
        total += squared_norms(whitened)
    return total

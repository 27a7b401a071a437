"""Gaussian maximum likelihood."""

from __future__ import annotations

import numpy as np

from ..distributions import chi_square_limit
from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..options import Choice, Number, PerClass
from ..training.samples import Samples
from .base import Arrays, Classifier, Estimate, standardisation, standardised
from .covariance import class_covariances
from .gaussians import Gaussians, PrunedSearch, QuadraticTerms
from .kernels import softmax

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
    "Given priors",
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
        "shrunk as far as the samples ask, so it also works with few samples or hundreds of "
        "bands."
    )
    options = (PRIORS, CLASS_PRIORS, REJECT)
    rule = "probability"

    @property
    def rejects(self) -> bool:
        return bool(self.settings[REJECT.name])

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
        given = self.settings[CLASS_PRIORS.name]
        if given is None:
            equal = self.settings[PRIORS.name] == "equal"
            return np.ones(samples.legend.size) if equal else samples.counts
        priors = CLASS_PRIORS.by_class(given, samples.legend)
        if lacking := [name for name, prior in zip(samples.legend.names, priors) if not prior > 0]:
            raise InputError(
                tr("Every class needs a prior above 0. These have none: {}.", listing(lacking))
            )
        return priors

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

"""Mahalanobis distance under one pooled covariance."""

from __future__ import annotations

from ..job import Job
from ..language import tr
from ..options import PerClass
from ..samples.samples import Samples
from .base import Arrays, standardisation
from .cost import Cost, ProblemSize, covariance_cost, product_cost
from .covariance import pooled_covariance, whitening_of
from .signatures import NearestSignature


class Mahalanobis(NearestSignature):
    id = "mahalanobis"
    title = "Mahalanobis distance"
    description = (
        "Gives a pixel to the class whose mean is nearest, measured in the spread that all classes "
        "share. It allows for correlated bands and for bands in different units, and needs fewer "
        "samples than maximum likelihood."
    )
    threshold = PerClass(
        "threshold",
        "Largest distance",
        "Leave a pixel unclassified if it lies further than this from its nearest class, in "
        "standard deviations. A typical pixel lies at about the square root of the number of "
        "bands.",
    )
    options = (threshold,)
    rule = "Mahalanobis distance"

    def own_cost(self, size: ProblemSize) -> Cost:
        return Cost(covariance_cost(1, size.features), product_cost(size.classes, size.features))

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        arrays = {**standardisation(samples), **self.signature_arrays(samples)}
        covariance, amount = pooled_covariance(samples, arrays["gain"])
        job.info(tr("Covariance shrinkage: {:.1%}.", amount))
        return {**arrays, "whitening": whitening_of(covariance)}

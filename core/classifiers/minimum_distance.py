"""Minimum Euclidean distance."""

from __future__ import annotations

from ..job import Job
from ..options import PerClass
from ..samples.samples import Samples
from .base import Arrays, uniform_standardisation
from .signatures import PER_POLYGON, NearestSignature


class MinimumDistance(NearestSignature):
    id = "minimumdistance"
    title = "Minimum distance"
    description = (
        "Gives a pixel to the class whose mean spectrum is nearest. It is the simplest method and "
        "works from one pixel a class, but it ignores the spread of the classes, and the bands "
        "should share one unit."
    )
    threshold = PerClass(
        "threshold",
        "Largest distance",
        "Leave a pixel unclassified if it lies further than this from its nearest class, in the "
        "image's units after any scale and offset.",
    )
    options = (threshold, PER_POLYGON)
    rule = "distance"
    learns_from_library = True

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        return {**uniform_standardisation(samples), **self.signature_arrays(samples)}

    def prepare(self) -> None:
        self.unit = float(self.arrays["gain"][0])
        super().prepare()

"""Minimum Euclidean distance."""

from __future__ import annotations

from ..job import Job
from ..options import PerClass
from ..samples.samples import Samples
from .base import Arrays, distance_scaling
from .signatures import PER_POLYGON, NearestSignature


class MinimumDistance(NearestSignature):
    id = "minimumdistance"
    title = "Minimum distance"
    description = (
        "Gives a pixel to the class whose mean spectrum is nearest. It is the simplest method and "
        "works from one pixel a class, but it ignores the spread of the classes. Bands in "
        "mixed units are put on one scale."
    )
    threshold = PerClass(
        "threshold",
        "Largest distance",
        "Leave a pixel unclassified if it lies further than this from its nearest class, in the "
        "image's units after any scale and offset. With mixed units, in those of the first band.",
    )
    options = (threshold, PER_POLYGON)
    rule = "distance"
    learns_from_library = True

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        return {**distance_scaling(samples), **self.signature_arrays(samples)}

    def prepare(self) -> None:
        self.unit = float(self.arrays["gain"][0])
        super().prepare()

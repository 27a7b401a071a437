"""The spectral angle mapper (Kruse et al. 1993)."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..job import Job
from ..kernels import squared_norms
from ..language import tr
from ..options import PerClass
from ..samples.samples import Samples
from .base import Arrays, distance_scaling, standardised
from .signatures import PER_POLYGON, SignatureClassifier

ORIGIN_DEPTH = 3  # deviations below the mean, so that nearly all values are positive
TINY = 1e-30  # leaves a pixel of zeros, which has no direction, unclassified


class SpectralAngle(SignatureClassifier):
    id = "spectralangle"
    title = "Spectral angle"
    description = (
        "Gives a pixel to the class whose spectrum has the most similar shape, whatever its "
        "brightness. It copes with shade and slopes, but cannot part classes that differ only in "
        "brightness. It suits reflectance best; bands in mixed units are put on one scale."
    )
    threshold = PerClass(
        "threshold",
        "Largest angle in degrees",
        "Leave a pixel unclassified if the angle to its nearest class is wider than this. "
        "0.1 radians are 5.73 degrees.",
        high=180,
    )
    options = (threshold, PER_POLYGON)
    rule = "angle in degrees"
    learns_from_library = ignores_brightness = True

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        arrays = self.signature_arrays(samples)
        lengths = np.linalg.norm(arrays["signatures"], axis=1)
        bands = arrays["signatures"].shape[1]
        if bands < 2:
            raise InputError(tr("A spectral angle needs at least two bands. Use minimum distance."))
        if samples.mixed_units:  # which have no common zero either
            scaling = distance_scaling(samples)
            depth = ORIGIN_DEPTH * samples.total.deviation
            return {**arrays, **scaling, "centre": scaling["centre"] - depth}
        if not lengths.all():
            name = samples.legend.names[arrays["owners"][lengths.argmin()]]
            raise InputError(
                tr("A signature of '{}' is 0 in every band, so it has no angle.", name)
            )
        gain = np.full(bands, np.sqrt(bands) / lengths.mean())
        return {**arrays, "centre": np.zeros(bands), "gain": gain}

    def weights(self) -> np.ndarray:
        signatures = standardised(self.arrays["signatures"], self.arrays)
        directions = signatures / np.linalg.norm(signatures, axis=1, keepdims=True)
        return np.column_stack([directions, np.zeros(len(directions))])

    def slack(self, pixels: np.ndarray, best: np.ndarray, winners: np.ndarray) -> np.ndarray:
        lengths = np.sqrt(squared_norms(pixels[:-1]))
        if not self._limited:
            return lengths - TINY
        cosines = np.cos(np.radians(np.minimum(self.arrays["thresholds"], 180)))
        return best - lengths * cosines.take(winners, mode="clip") - TINY

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        cosines = scores / np.sqrt(squared_norms(pixels[:-1]))
        return np.degrees(np.arccos(np.clip(cosines, -1, 1)))

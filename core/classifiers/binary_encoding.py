"""Binary encoding: spectra compared by which of their bands lie above their own mean."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..job import Job
from ..kernels import product
from ..language import tr
from ..options import PerClass
from ..samples.samples import Samples
from .base import Arrays, uniform_standardisation
from .signatures import PER_POLYGON, NearestSignature

LEVEL = 1e-12  # a band this close to the mean, relatively, is not above it


class BinaryEncoding(NearestSignature):
    id = "binaryencoding"
    title = "Binary encoding"
    description = (
        "Codes each band as above or below its spectrum's own mean, and gives a pixel to the class "
        "whose code matches in most bands; of several such, to the nearest mean. It ignores "
        "brightness and small noise, and needs many bands to tell classes apart."
    )
    threshold = PerClass(
        "threshold",
        "Least share of matching bands",
        "Leave a pixel unclassified if its best class matches in a smaller share, from 0 to 1.",
        high=1,
    )
    options = (threshold, PER_POLYGON)
    rule = "share of matching bands"
    learns_from_library = ignores_brightness = True
    higher_rule_wins = True
    can_estimate = False

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        arrays = {**uniform_standardisation(samples), **self.signature_arrays(samples)}
        if len(arrays["centre"]) < 2:
            raise InputError(tr("Binary encoding needs at least two bands. Use minimum distance."))
        arrays["thresholds"][np.isinf(arrays["thresholds"])] = 0
        return {**arrays, "centre": np.zeros_like(arrays["centre"])}

    def prepare(self) -> None:
        super().prepare()
        codes = _encoded(self.arrays["signatures"].T).T
        self._signs, self._zeros = np.where(codes, 1, -1), (~codes).sum(axis=1, keepdims=True)

    def signature_scores(self, pixels: np.ndarray, rows: slice) -> np.ndarray:
        """The number of matching bands, plus at most a half for being near."""
        codes = _encoded(pixels[:-1]).astype(np.float32)
        squares = self.squared_distances(pixels, super().signature_scores(pixels, rows))
        return 0.5 / (1 + squares) + (product(self._signs[rows], codes) + self._zeros[rows])

    def slack(self, pixels: np.ndarray, best: np.ndarray, winners: np.ndarray) -> np.ndarray:
        return self.rules(pixels, best) - self.arrays["thresholds"].take(winners, mode="clip")

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return np.floor(scores) / (len(pixels) - 1)


def _encoded(spectra: np.ndarray) -> np.ndarray:
    mean = spectra.mean(axis=0)
    return spectra > mean + LEVEL * np.abs(mean)

"""Spectral information divergence.

With u and v the pixel and the signature, each divided by its mean, the divergence is the mean of
(u - v)(ln u - ln v). That is linear in u, ln u and u ln u, so one product scores all signatures.
"""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..options import PerClass
from ..samples.samples import Samples
from .base import Arrays, Estimate, chunk_for
from .signatures import PER_POLYGON, SignatureClassifier

FLOOR = 1e-4  # of a spectrum's mean. Dark water often has zero or negative reflectance.


class SpectralDivergence(SignatureClassifier):
    id = "spectraldivergence"
    title = "Spectral information divergence"
    description = (
        "Treats each spectrum as a distribution of light over the bands, and gives a pixel to the "
        "class from which it diverges least. Like the spectral angle it ignores brightness, but it "
        "gives more weight to dark bands. Use it on reflectance."
    )
    threshold = PerClass(
        "threshold",
        "Largest divergence",
        "Leave a pixel unclassified if it diverges more than this from its nearest class.",
    )
    options = (threshold, PER_POLYGON)
    rule = "divergence"
    learns_from_library = ignores_brightness = True
    linear_in_bands = False

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        arrays = self.signature_arrays(samples)
        levels, bands = arrays["signatures"].mean(axis=1), arrays["signatures"].shape[1]
        if bands < 2:
            raise InputError(tr("A divergence needs at least two bands. Use minimum distance."))
        if levels.min() <= 0:
            name = samples.legend.names[arrays["owners"][levels.argmin()]]
            raise InputError(
                tr(
                    "A divergence needs positive values, such as reflectance, but a signature of "
                    "'{}' averages {:.4g}. Use the spectral angle.",
                    name,
                    levels.min(),
                )
            )
        return {**arrays, "centre": np.zeros(bands), "gain": np.full(bands, 1 / levels.mean())}

    def weights(self) -> np.ndarray:
        shapes = _shapes(self.arrays["signatures"].T).T
        logs, bands = np.log(shapes), shapes.shape[1]
        own = -(shapes * logs).sum(axis=1)
        self._largest_log = float(np.abs(logs).max())
        return np.column_stack([logs, shapes, np.full_like(own, -1), own]) / bands

    def prepare(self) -> None:
        super().prepare()
        self.chunk = chunk_for(3 * sum(self._weights.shape))

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        return super().scores(_terms(pixels))

    def estimate(self, pixels: np.ndarray) -> Estimate:
        terms = _terms(pixels)
        logs = terms[len(pixels) - 1 : -2]
        # u and v average 1, so no sum of products exceeds the largest logarithm.
        magnitude = 1 + self._largest_log + np.maximum(logs.max(axis=0), -logs.min(axis=0))
        return Estimate(super().scores(terms), lambda best: 4 * self._rounding * magnitude)

    def slack(self, pixels: np.ndarray, best: np.ndarray, winners: np.ndarray) -> np.ndarray | None:
        limits = self.arrays["thresholds"]
        return best + limits.take(winners, mode="clip") if self._limited else None

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return np.maximum(-scores, 0)


def _shapes(spectra: np.ndarray) -> np.ndarray:
    """Columns divided by their means. One with no positive value is NaN, and stays unclassified."""
    raised = np.maximum(spectra, FLOOR * np.maximum(spectra, 0).mean(axis=0))
    raised /= raised.mean(axis=0)
    return raised


def _terms(pixels: np.ndarray) -> np.ndarray:
    shapes = _shapes(pixels[:-1])
    logs = np.log(shapes)
    return np.vstack([shapes, logs, np.einsum("ij,ij->j", shapes, logs), pixels[-1]])

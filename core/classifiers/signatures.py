"""What the methods that match a pixel against class signatures have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from ..errors import InputError
from ..kernels import largest, product, rounding, squared_norms
from ..language import tr
from ..options import Flag, PerClass
from ..samples.samples import Samples
from .base import Arrays, Classifier, Estimate, Guess, Scaler, chunk_for, leaders

BLUR = 300  # how many times the rounding of scaled pixels is accepted from raw ones

PER_POLYGON = Flag(
    "per_polygon",
    "Keep one signature for each polygon",
    "Compare pixels with the mean of each training feature instead of each class. This helps where "
    "a class has several kinds of spectrum, such as bright and dark roofs.",
    default=False,
)


class SignatureClassifier(Classifier):
    """A signature's score is linear in the pixel, and a class scores as its best signature."""

    higher_rule_wins = False
    threshold: ClassVar[PerClass]
    linear_in_bands = True  # rather than in terms that are made from them

    def weights(self) -> np.ndarray:
        """A row for each signature: a weight for each band, then the bias."""
        raise NotImplementedError

    @property
    def rejects(self) -> bool:
        return self.settings[self.threshold.name] is not None

    def signature_arrays(self, samples: Samples) -> Arrays:
        """The signatures in the image's units, in order of class, and each class's threshold."""
        signatures, owners = samples.means, np.arange(samples.legend.size)
        if self.settings.get(PER_POLYGON.name):
            if not len(samples.feature_means):
                raise InputError(tr("A signature for each polygon needs training features."))
            order = np.argsort(samples.feature_classes, kind="stable")
            signatures, owners = samples.feature_means[order], samples.feature_classes[order]
        limits = self.threshold.by_class(self.settings[self.threshold.name], samples.legend)
        limits[np.isnan(limits)] = np.inf
        return {"signatures": signatures, "owners": owners, "thresholds": limits}

    def prepare(self) -> None:
        self._weights = self.weights()
        self._weights32 = self._weights.astype(np.float32)
        self._rounding = rounding(self._weights.shape[1])
        self._error = self._rounding * float(abs(self._weights).sum(axis=1).max())
        self._limited = bool(np.isfinite(self.arrays["thresholds"]).any())
        self.class_count = len(self.arrays["thresholds"])
        self._starts = np.searchsorted(self.arrays["owners"], np.arange(self.class_count + 1))
        self.chunk = chunk_for(sum(self._weights.shape))

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        if len(self._weights) == self.class_count:
            return self.signature_scores(pixels, slice(None))
        spans = map(slice, self._starts, self._starts[1:])
        return np.array([self.signature_scores(pixels, rows).max(axis=0) for rows in spans])

    def signature_scores(self, pixels: np.ndarray, rows: slice) -> np.ndarray:
        weights = self._weights32 if pixels.dtype == np.float32 else self._weights
        return product(weights[rows], pixels)

    def estimate(self, pixels: np.ndarray) -> Estimate:
        tolerance = self.tolerance(largest(pixels))
        return Estimate(self.scores(pixels), lambda best: tolerance)

    def guesser(self, scaler: Scaler) -> Callable[[np.ndarray], Guess]:
        """In the usual case the scaling goes into the weights, and the pixels stay as they are."""
        if self._limited or len(self._weights) > self.class_count or not self.linear_in_bands:
            return super().guesser(scaler)
        slopes, biases = (each.astype(np.float32) for each in scaler.folded(self._weights))
        growth = 2 * self._rounding * float(np.abs(slopes).sum(axis=1).max())
        fixed = 2 * self._rounding * (1 + float(np.abs(biases).max()))
        if not growth * scaler.typical + fixed < BLUR * self._error:  # as with mixed units
            return super().guesser(scaler)

        def guess(raw: np.ndarray) -> Guess:
            scores = product(slopes, raw.astype(np.float32, copy=False))
            scores += biases
            return leaders(scores >= scores.max(axis=0) - (growth * largest(raw) + fixed))

        return guess

    def tolerance(self, magnitude: float) -> float:
        """How far a float32 lead or slack may be off, for pixels up to this magnitude."""
        return 2 * self._error * magnitude


class NearestSignature(SignatureClassifier):
    """Smallest distance |A (x - m)|, where A is `arrays["whitening"]` or, without it, nothing.

    Since |A x|^2 is the same for every class, the scores leave it out and are linear.
    """

    unit = 1.0  # of the distances that users see, in standardised ones

    def weights(self) -> np.ndarray:
        signatures = (self.arrays["signatures"] - self.arrays["centre"]) * self.arrays["gain"]
        whitening = self.arrays.get("whitening")
        slopes = signatures if whitening is None else signatures @ whitening.T @ whitening
        rows = np.ones(signatures.shape[1]) if whitening is None else abs(whitening).sum(axis=1)
        self._norm_error = rounding(len(rows)) * float(rows @ rows)
        return np.column_stack([slopes, -(slopes * signatures).sum(axis=1) / 2])

    def tolerance(self, magnitude: float) -> float:
        return super().tolerance(magnitude) + self._limited * self._norm_error * magnitude**2

    def slack(self, pixels: np.ndarray, best: np.ndarray, winners: np.ndarray) -> np.ndarray | None:
        if not self._limited:
            return None
        limits = (self.arrays["thresholds"] * self.unit) ** 2
        return best + (limits.take(winners, mode="clip") - self._squared_norms(pixels)) / 2

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return np.sqrt(self.squared_distances(pixels, scores)) / self.unit

    def squared_distances(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return np.maximum(self._squared_norms(pixels) - 2 * scores, 0)

    def _squared_norms(self, pixels: np.ndarray) -> np.ndarray:
        whitening = self.arrays.get("whitening")
        return squared_norms(pixels[:-1] if whitening is None else product(whitening, pixels[:-1]))

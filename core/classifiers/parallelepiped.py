"""The parallelepiped classifier: a box around each class's mean."""

from __future__ import annotations

import numpy as np

from ..job import Job
from ..options import PerClass
from ..samples.samples import Samples
from .base import Arrays, uniform_standardisation
from .signatures import NearestSignature

DEVIATIONS = 3.0
HAIR = 1e-12  # relatively: keeps a pixel on the face of a box inside it, despite rounding


class Parallelepiped(NearestSignature):
    id = "parallelepiped"
    title = "Parallelepiped"
    description = (
        "Draws a box around each class's mean, so many standard deviations wide in every band. A "
        "pixel in several boxes goes to the nearest mean, and one in none is left unclassified. It "
        "shows what the training data do not cover, but is seldom the most accurate method."
    )
    threshold = PerClass(
        "deviations",
        "Standard deviations from the mean",
        "How far a box reaches to either side in every band. Classes that are not named get 3.",
        default=DEVIATIONS,
    )
    options = (threshold,)
    rule = "membership"
    higher_rule_wins = True
    can_estimate = False

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        arrays = {**uniform_standardisation(samples), **self.signature_arrays(samples)}
        arrays["thresholds"][np.isinf(arrays["thresholds"])] = DEVIATIONS
        scatters = np.array([each.scatter.diagonal() for each in samples.moments])
        freedom = samples.counts[:, None] - 1
        variances = scatters / np.maximum(freedom, 1)
        # A single pixel has no spread of its own, and borrows that of the other classes.
        variances[samples.counts == 1] = scatters.sum(axis=0) / max(freedom.sum(), 1)
        return {**arrays, "deviations": np.sqrt(variances)}

    def prepare(self) -> None:
        super().prepare()
        arrays = self.arrays
        middles = (arrays["signatures"] - arrays["centre"]) * arrays["gain"]
        reach = arrays["deviations"] * arrays["thresholds"][:, None]
        reach += HAIR * (reach + np.abs(arrays["signatures"]) + np.abs(arrays["centre"]))
        reach *= arrays["gain"]
        self._lows, self._highs = (middles - reach).T[..., None], (middles + reach).T[..., None]

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        """0 outside a box. The boxes that hold a pixel share 1, by inverse squared distance."""
        inside = np.ones((self.class_count, pixels.shape[1]), bool)
        for band, low, high in zip(pixels, self._lows, self._highs):
            inside &= band >= low
            inside &= band <= high
        claims = inside / (self.squared_distances(pixels, super().scores(pixels)) + HAIR**2)
        claims /= np.maximum(claims.sum(axis=0), np.finfo(float).tiny)
        return claims

    def slack(self, pixels: np.ndarray, best: np.ndarray, winners: np.ndarray) -> np.ndarray:
        return np.where(best > 0, 1, -1)

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return scores

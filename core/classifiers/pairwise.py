"""The decision values of a support vector machine, for every pair of classes or for a few."""

from __future__ import annotations

import numpy as np

from ..language import tr
from ..raster.runner import checkpoint
from .base import Arrays
from .kernels import even_parts, first_highest, first_marked, product, rounding, squared_norms

KERNEL_BYTES = 2**22  # computed at a time
VECTORS = 512  # at a time
ROUNDS = 4  # classes that are tried for a pixel before all its contests are held


class Contests:
    """A vector has a coefficient against each rival class, and pulls towards its own class."""

    def __init__(self, arrays: Arrays) -> None:
        vectors, classes = arrays["vectors"].astype(float), arrays["classes"].astype(np.intp)
        self._coefficients, self._intercepts = arrays["coefficients"], arrays["intercepts"]
        gamma, self.class_count = float(arrays["gamma"]), len(self._intercepts)
        if not (
            gamma > 0
            and self._coefficients.shape == (self.class_count, len(vectors))
            and self._coefficients.min() >= 0
            and arrays["guide"].shape == (self.class_count, vectors.shape[1] + 1)
            and np.array_equal(self._intercepts, -self._intercepts.T)
            and np.array_equal(classes, np.sort(classes))
            and np.array_equal(np.unique(classes), np.arange(self.class_count))
            and not self._coefficients[classes, np.arange(len(classes))].any()
            and all(np.isfinite(array).all() for array in arrays.values())
        ):
            raise ValueError(tr("its support vectors are malformed"))
        self._classes, self._guide = classes, arrays["guide"]
        starts = np.searchsorted(classes, np.arange(self.class_count + 1))
        self._spans = list(map(slice, starts, starts[1:]))
        # Times a pixel with its 1 and its squared norm, these give the kernel's exponents.
        norms = (vectors**2).sum(axis=1)
        self._weights = -gamma * np.column_stack([-2 * vectors, norms, np.ones(len(norms))])
        # An exponent's terms add up to at most gamma (2 |v| + d)^2 at a distance d, where the
        # kernel is exp(-gamma d^2). Their product stays under 8 gamma |v|^2 + 1.
        self._errors = rounding(self._weights.shape[1]) * (8 * gamma * norms + 1)
        self._errors += rounding(VECTORS)

    def values(self, pixels: np.ndarray) -> np.ndarray:
        """By class, rival and pixel: positive where the class beats the rival."""
        lifted = _lifted(pixels)
        pulls = np.array(
            [_sums(self._coefficients[:, own], self._weights[own], lifted) for own in self._spans]
        )
        return pulls - pulls.transpose(1, 0, 2) + self._intercepts[..., None]

    def champions(self, pixels: np.ndarray) -> np.ndarray:
        """Marks the class that surely wins all its contests, if one is found, for float32 pixels.

        Only a likely class's own contests are held. If it loses, its best rival is tried next.
        """
        marks, lifted = np.zeros((self.class_count, pixels.shape[1]), bool), _lifted(pixels)
        hints = product(self._guide, pixels)
        tried, waiting = first_highest(hints), np.arange(pixels.shape[1])
        for _ in range(ROUNDS):
            following = np.full_like(tried, self.class_count)
            for own in np.flatnonzero(np.bincount(tried)[: self.class_count]).tolist():
                some = np.flatnonzero(tried == own)
                values, tolerances = self._own_values(own, lifted.take(waiting[some], axis=1))
                marks[own, waiting[some]] = (values > tolerances).all(axis=0)
                worst = values.min(axis=0)
                following[some] = np.where(worst < 0, first_marked(values == worst), len(values))
            beaten = following < self.class_count
            tried, waiting = following[beaten], waiting[beaten]
        return marks

    def _own_values(self, own: int, lifted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """One class's values against each rival, and how far float32 may put them off."""
        span, against = self._spans[own], np.flatnonzero(self._coefficients[own])
        pushes = np.zeros((self.class_count, len(against)))
        pushes[self._classes[against], np.arange(len(against))] = -self._coefficients[own, against]
        coefficients = np.hstack([self._coefficients[:, span], pushes])
        rows, intercepts = np.r_[span, against], self._intercepts[own]
        values = _sums(coefficients, self._weights[rows], lifted)
        values += intercepts.astype(np.float32)[:, None]
        values[own] = np.inf
        tolerances = np.abs(coefficients) @ self._errors[rows] + rounding(1) * np.abs(intercepts)
        return values, tolerances.astype(np.float32)[:, None]


def _lifted(pixels: np.ndarray) -> np.ndarray:
    return np.vstack([pixels, squared_norms(pixels[:-1])])


def _sums(coefficients: np.ndarray, weights: np.ndarray, lifted: np.ndarray) -> np.ndarray:
    """`coefficients @ exp(weights @ lifted)`, in pieces that stay in the cache."""
    sums = np.zeros((len(coefficients), lifted.shape[1]), lifted.dtype)
    for some in even_parts(len(weights), VECTORS):
        inner, outer = weights[some].astype(sums.dtype), coefficients[:, some].astype(sums.dtype)
        for part in even_parts(sums.shape[1], KERNEL_BYTES // sums.itemsize // len(inner)):
            checkpoint()
            kernel = product(inner, lifted[:, part])
            sums[:, part] += product(outer, np.exp(kernel, out=kernel))
    return sums

"""The decision values of a support vector machine, for every pair of classes."""

from __future__ import annotations

import numpy as np

from ..raster.runner import checkpoint
from .base import Arrays
from .kernels import product, squared_norms

KERNEL_VALUES = 2**17  # computed at a time


class Contests:
    """A vector has a coefficient against each rival class, and pulls towards its own class."""

    def __init__(self, arrays: Arrays) -> None:
        vectors, classes = arrays["vectors"].astype(float), arrays["classes"].astype(np.intp)
        self.coefficients, self.intercepts = arrays["coefficients"], arrays["intercepts"]
        self.gamma, self.class_count = float(arrays["gamma"]), len(self.intercepts)
        if not (
            self.gamma > 0
            and self.coefficients.shape == (self.class_count, len(vectors))
            and self.coefficients.min() >= 0
            and np.array_equal(self.intercepts, -self.intercepts.T)
            and np.array_equal(classes, np.sort(classes))
            and np.array_equal(np.unique(classes), np.arange(self.class_count))
            and all(np.isfinite(array).all() for array in arrays.values())
        ):
            raise ValueError("its support vectors are malformed")
        self._starts = np.searchsorted(classes, np.arange(self.class_count + 1))
        # Times a pixel with its 1 and its squared norm, these give the kernel's exponents.
        norms = (vectors**2).sum(axis=1)
        self.weights = -self.gamma * np.column_stack([-2 * vectors, norms, np.ones(len(norms))])

    def values(self, pixels: np.ndarray) -> np.ndarray:
        """By class, rival and pixel: positive where the class beats the rival."""
        lifted = np.vstack([pixels, squared_norms(pixels[:-1])])
        pulls = np.zeros((self.class_count, self.class_count, pixels.shape[1]))
        step = max(KERNEL_VALUES // pixels.shape[1], 8)
        for pull, start, end in zip(pulls, self._starts, self._starts[1:]):
            for first in range(start, end, step):
                checkpoint()
                some = slice(first, min(first + step, end))
                kernel = product(self.weights[some], lifted)
                pull += product(self.coefficients[:, some], np.exp(kernel, out=kernel))
        return pulls - pulls.transpose(1, 0, 2) + self.intercepts[..., None]

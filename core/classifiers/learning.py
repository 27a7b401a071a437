"""What the methods that scikit-learn trains have in common."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np

from ..options import Choice
from ..raster.runner import POLL_SECONDS, checkpoint

Result = TypeVar("Result")

CLASS_WEIGHTS = Choice(
    "class_weights",
    "Class weights",
    "Proportional lets every training pixel count alike, so classes with more pixels gain ground. "
    "Balanced lets every class count alike, which finds more of the rare ones.",
    default="proportional",
    choices=("proportional", "balanced"),
    advanced=True,
)


def class_weights(classes: np.ndarray, choice: str) -> np.ndarray:
    """The weight of one pixel of each class. Over all the pixels, the mean is 1."""
    counts = np.bincount(classes)
    return len(classes) / (len(counts) * counts) if choice == "balanced" else np.ones(len(counts))


def cancellable(call: Callable[[], Result]) -> Result:
    """For a window function's call into compiled code, which a cancel leaves to end by itself."""
    pool = ThreadPoolExecutor(1, "spectracover")
    future = pool.submit(call)
    pool.shutdown(wait=False)
    while wait([future], POLL_SECONDS).not_done:
        checkpoint()
    return future.result()

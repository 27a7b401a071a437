"""How well pairs of classes can be told apart, if each is a normal distribution."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..classifiers.covariance import class_covariances
from ..job import Job
from .samples import Samples

GOOD, POOR = 1.9, 1.0  # the customary readings of both measures that run from 0 to 2


class Separability(NamedTuple):
    first: int  # positions in the legend
    second: int
    bhattacharyya: float
    jeffries_matusita: float
    transformed_divergence: float


def separabilities(samples: Samples, job: Job) -> list[Separability]:
    """Every pair, the hardest first.

    The covariances are those of maximum likelihood, which are shrunk: a thin class's own would be
    singular, and make it look perfectly separable.
    """
    return separabilities_of(*class_gaussians(samples, job), job)


def class_gaussians(samples: Samples, job: Job) -> tuple[np.ndarray, np.ndarray]:
    """Each class's mean and covariance, in standardised bands."""
    gain = 1 / samples.total.deviation
    return samples.means * gain, class_covariances(samples, gain, job)[0]


def separabilities_of(means: np.ndarray, covariances: np.ndarray, job: Job) -> list[Separability]:
    inverses, log_sizes = np.linalg.inv(covariances), np.linalg.slogdet(covariances)[1]
    pairs = []
    for i, j in combinations(range(len(means)), 2):
        job.check()
        gap, mixed = means[i] - means[j], (covariances[i] + covariances[j]) / 2
        shapes = np.linalg.slogdet(mixed)[1] - (log_sizes[i] + log_sizes[j]) / 2
        distance = max(float(gap @ np.linalg.solve(mixed, gap) / 8 + shapes / 2), 0)
        trace = ((covariances[i] - covariances[j]) * (inverses[j] - inverses[i])).sum()
        divergence = max(float(trace + gap @ (inverses[i] + inverses[j]) @ gap) / 2, 0)
        pairs.append(Separability(i, j, distance, _to_two(distance), _to_two(divergence / 8)))
    return sorted(pairs, key=lambda pair: pair.bhattacharyya)


def _to_two(distance: float) -> float:
    return float(-2 * np.expm1(-distance))

"""How well pairs of classes can be told apart, by their distributions and on held-out samples."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..classifiers.covariance import class_covariances, whitening_of
from ..job import Job
from ..kernels import product
from ..language import later
from ..raster.grid import Grid
from ..samples.folds import spatial_folds
from ..samples.samples import Samples

GOOD, POOR = 1.9, 1.0  # the customary readings of both measures that run from 0 to 2
# The most errors that GOOD allows two normal classes, and about as many as they make at POOR.
RARELY, OFTEN = 0.025, 0.125
FEW = 10  # held-out pixels, under which no errors prove little
MOST_PIXELS = 6000  # to train and test on
CONFUSED, OVERLAPPING, UNTESTED, UNPROVEN, DISTINCT = VERDICTS = (
    later("will be confused"),
    later("some overlap"),
    later("too few samples"),
    later("distinct so far"),
    later("distinct"),
)


class Separability(NamedTuple):
    first: int  # positions in the legend
    second: int
    bhattacharyya: float
    jeffries_matusita: float
    transformed_divergence: float
    held_out_error: float = np.nan  # the mean share of each class that is taken for the other
    thin: bool = False  # whether a class was tested on few pixels, or next to its training pixels

    @property
    def verdict(self) -> str:
        """The worse of the two readings: with many bands, any two samples lie far apart."""
        if self.jeffries_matusita < POOR or self.held_out_error > OFTEN:
            return CONFUSED
        if self.jeffries_matusita < GOOD or self.held_out_error > RARELY:
            return OVERLAPPING
        if np.isnan(self.held_out_error):
            return UNTESTED
        return UNPROVEN if self.thin else DISTINCT


def separabilities(samples: Samples, grid: Grid, seed: int, job: Job) -> list[Separability]:
    """Every pair, the hardest first.

    The covariances are those of maximum likelihood, which are shrunk: a thin class's own would be
    singular, and make it look perfectly separable.
    """
    pairs = separabilities_of(*class_gaussians(samples, job.stage(0, 0.2)), job)
    if not pairs or samples.counts.max() == 1:
        return pairs
    errors, lone = _held_out_errors(samples, grid, seed, job.stage(0.2, 1))
    pairs = [
        pair._replace(held_out_error=float(errors[pair[:2]]), thin=bool(lone & {*pair[:2]}))
        for pair in pairs
    ]
    return sorted(
        pairs, key=lambda pair: (VERDICTS.index(pair.verdict), -np.nan_to_num(pair.held_out_error))
    )


def _held_out_errors(
    samples: Samples, grid: Grid, seed: int, job: Job
) -> tuple[np.ndarray, set[int]]:
    """Of maximum likelihood between each two classes, on polygons or blocks that it has not seen.

    Also gives the classes that were sampled in one place only, or with few pixels.
    """
    size = samples.legend.size
    rows = samples.pixels.thinned_rows(MOST_PIXELS, size)
    folds, pixels = spatial_folds(samples, grid, seed, rows=rows), samples.pixels.take(rows)
    beaten, tested = np.zeros((size, size)), np.zeros(size)
    for at, (training, held) in enumerate(folds.splits()):
        part, classes = Samples.of(samples.legend, pixels.take(training)), pixels.classes[held]
        means, covariances = class_gaussians(part, job.part(at, folds.count))
        values, losses = pixels.values[held] / part.total.deviation, np.empty((len(held), size))
        for loss, mean, whitening in zip(losses.T, means, map(whitening_of, covariances)):
            squares = (product(values - mean, whitening.T) ** 2).sum(axis=1)
            loss[:] = squares / 2 - np.log(whitening.diagonal()).sum()
        own = np.take_along_axis(losses, classes[:, None].astype(np.intp), axis=1)
        np.add.at(beaten, classes, losses < own)
        tested += np.bincount(classes, minlength=size)
    shares = beaten / np.where(tested > 0, tested, np.nan)[:, None]
    return (shares + shares.T) / 2, {*folds.flattered, *np.flatnonzero(tested < FEW).tolist()}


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

"""K-means: clusters found without labels, and mapped by minimum distance.

Lloyd's iterations from k-means++ starts are a few matrix products, so they are done here. That
keeps the method open to a QGIS without scikit-learn, and takes less time than importing it.
"""

from __future__ import annotations

import math

import numpy as np

from ..job import Job
from ..kernels import even_parts, first_marked, product, squared_norms
from ..options import Flag, Integer, PerClass
from ..raster.runner import checkpoint, map_windows
from ..samples.samples import Moments, Samples
from .base import Arrays, chunk_for, standardisation, uniform_standardisation
from .signatures import NearestSignature

SETTLED = 1e-4  # of a band's mean variance: the squared move of the centres that ends a run

CLUSTERS = Integer(
    "clusters",
    "Clusters",
    "How many to find. Ask for more than the classes that you expect, and merge them afterwards.",
    default=8,
    low=2,
    high=250,
)
STANDARDISE = Flag(
    "standardise",
    "Give every band the same weight",
    "Divides each band by its standard deviation. Use it where the bands are in different units, "
    "such as reflectance and height. It is always on for added indices and terrain, and for "
    "long time series.",
    default=False,
)
STARTS = Integer(
    "starts",
    "Random starts",
    "Runs from different random centres. The one with the tightest clusters is kept.",
    default=4,
    low=1,
    high=100,
    advanced=True,
)
ITERATIONS = Integer(
    "max_iterations",
    "Most iterations",
    "For each start. It ends earlier once the centres stop moving.",
    default=100,
    low=1,
    high=10_000,
    advanced=True,
)


class KMeans(NearestSignature):
    id = "kmeans"
    title = "K-means (unsupervised)"
    description = (
        "Groups pixels with similar spectra into clusters, without any training data. It shows "
        "what the imagery can tell apart, but a cluster is not a land-cover class until you have "
        "looked at it and named it."
    )
    threshold = PerClass(
        "threshold",
        "Largest distance",
        "Leave a pixel unclassified if it lies further than this from its cluster's centre.",
        advanced=True,
    )
    options = (CLUSTERS, STANDARDISE, STARTS, ITERATIONS, threshold)
    rule = "distance"

    def group(self, values: np.ndarray, seed: int, job: Job) -> np.ndarray:
        """The cluster of each row, numbered from 0 and from dark to bright."""
        total = Moments.of(values)
        unit = total.deviation if self.settings[STANDARDISE.name] else total.deviation.max()
        pixels = np.vstack([((values - total.mean) / unit).T, np.ones(len(values))])

        def run(start: int) -> tuple[float, np.ndarray]:
            draw = np.random.default_rng([seed, start])
            centres = _spread_out(pixels, self.settings[CLUSTERS.name], draw)
            return _settle(pixels, centres, self.settings[ITERATIONS.name])

        with map_windows(run, range(self.settings[STARTS.name]), job) as runs:
            _, members = min((result for _, result in runs), key=lambda result: result[0])
        _, members = np.unique(members, return_inverse=True)
        brightness = np.bincount(members, pixels.sum(axis=0)) / np.bincount(members)
        return brightness.argsort().argsort()[members]

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        """From samples whose classes are the clusters."""
        if self.settings[STANDARDISE.name]:
            arrays = {**standardisation(samples), "unit": np.array(1.0)}
        else:
            arrays = uniform_standardisation(samples)
            arrays["unit"] = np.array(arrays["gain"][0])
        return {**arrays, **self.signature_arrays(samples)}

    def prepare(self) -> None:
        self.unit = float(self.arrays["unit"])
        super().prepare()


def _partial_squares(centres: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """Squared distances, less each pixel's squared norm."""
    return product(np.column_stack([-2 * centres, (centres**2).sum(axis=1)]), pixels)


def _spread_out(pixels: np.ndarray, count: int, draw: np.random.Generator) -> np.ndarray:
    """Each next centre is the best of a few, drawn by their squared distance from those so far."""
    rows, norms = pixels[:-1].T, squared_norms(pixels[:-1])
    centres: list[np.ndarray] = []
    nearest, chances = np.full(len(rows), np.inf), None
    while len(centres) < count:
        checkpoint()
        tried = rows[draw.choice(len(rows), 2 + int(math.log(count)), p=chances)]
        outcomes = np.clip(_partial_squares(tried, pixels) + norms, 0, nearest)
        best = outcomes.sum(axis=1).argmin()
        centres.append(tried[best])
        nearest = outcomes[best]
        if nearest.max() < 1e-12:  # every different spectrum has a centre
            break
        chances = nearest / nearest.sum()
    return np.array(centres)


def _settle(pixels: np.ndarray, centres: np.ndarray, most: int) -> tuple[float, np.ndarray]:
    """The sum of squared distances, less a constant, and each pixel's cluster."""
    least_move = SETTLED * pixels[:-1].var(axis=1).mean()
    members, sums = np.zeros(pixels.shape[1], np.intp), np.zeros((len(centres), len(pixels)))
    sums[0] = pixels.sum(axis=1)  # the row of ones counts the members
    for _ in range(most):
        checkpoint()
        nearest, squares = _nearest(centres, pixels)
        moved = np.flatnonzero(nearest != members)
        sums += _sums(nearest[moved], pixels[:, moved], len(sums))
        sums -= _sums(members[moved], pixels[:, moved], len(sums))
        members, before, sizes = nearest, centres, sums[:, -1:]
        centres = np.where(sizes > 0, sums[:, :-1] / np.maximum(sizes, 1), centres)
        if ((centres - before) ** 2).sum() <= least_move:
            break
    return float(squares.sum()), members


def _sums(members: np.ndarray, pixels: np.ndarray, count: int) -> np.ndarray:
    cells = members * len(pixels) + np.arange(len(pixels))[:, None]
    return np.bincount(cells.ravel(), pixels.ravel(), count * len(pixels)).reshape(count, -1)


def _nearest(centres: np.ndarray, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    nearest, least = np.empty(pixels.shape[1], np.intp), np.empty(pixels.shape[1])
    for part in even_parts(pixels.shape[1], chunk_for(4 * len(centres))):
        squares = _partial_squares(centres, pixels[:, part])
        least[part] = squares.min(axis=0)
        nearest[part] = first_marked(squares == least[part])
    return nearest, least

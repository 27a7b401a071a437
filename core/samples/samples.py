"""Training samples: exact statistics of all labelled pixels, and a bounded sample of them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..errors import listing
from ..job import Job
from ..kernels import extremes, product
from ..language import tr
from ..legend import Legend

MAX_PIXELS = 300_000
MAX_VALUES = 3_000_000  # pixels times bands
CLASS_FLOOR = 500  # pixels that a rare class keeps however far the others are thinned
BATCH_VALUES = 500_000
NO_FEATURE = -1


class Moments(NamedTuple):
    """Enough to give the mean, covariance and range of any number of pixels."""

    size: int
    mean: np.ndarray
    scatter: np.ndarray  # the sum of the outer products of deviations from the mean
    low: np.ndarray
    high: np.ndarray

    @classmethod
    def of(cls, pixels: np.ndarray) -> Moments:
        bands = np.ascontiguousarray(pixels.T)  # NumPy reduces long rows far faster
        mean = bands.mean(axis=1)
        deviations = bands - mean[:, None]
        return cls(len(pixels), mean, product(deviations, deviations.T), *extremes(bands))

    def merged(self, other: Moments) -> Moments:
        """The pairwise update of Chan, Golub and LeVeque, which loses no precision to offsets."""
        size, step = self.size + other.size, other.mean - self.mean
        between = np.outer(step, step) * (self.size * other.size / size)
        return Moments(
            size,
            self.mean + step * (other.size / size),
            self.scatter + other.scatter + between,
            np.minimum(self.low, other.low),
            np.maximum(self.high, other.high),
        )

    @property
    def deviation(self) -> np.ndarray:
        """Each band's standard deviation, or 1 where it is constant, to be divided by."""
        return np.where(self.high > self.low, np.sqrt(self.scatter.diagonal() / self.size), 1.0)


class Pixels(NamedTuple):
    """Labelled pixels, one a row."""

    values: np.ndarray
    classes: np.ndarray
    random_key: np.ndarray  # a random number for each: the lowest are kept when there are too many
    ids: np.ndarray  # row * the grid's width + column, or the row of an array
    features: np.ndarray  # the position of each one's training feature, or NO_FEATURE

    def take(self, rows: np.ndarray) -> Pixels:
        return Pixels(*(column[rows] for column in self))

    def thinned(self, limit: int, class_count: int) -> Pixels:
        """A random `limit` of the pixels, topped up so that no class all but vanishes."""
        if len(self.random_key) <= limit:
            return self
        return self.take(self.thinned_rows(limit, class_count))

    def thinned_rows(self, limit: int, class_count: int) -> np.ndarray:
        if len(self.random_key) <= limit:
            return np.arange(len(self.random_key))
        kept = self.random_key <= np.partition(self.random_key, limit - 1)[limit - 1]
        counts = np.bincount(self.classes)
        floor = max(1, min(CLASS_FLOOR, limit // (2 * class_count)))
        short = np.bincount(self.classes[kept], minlength=len(counts)) < np.minimum(counts, floor)
        for rare in np.flatnonzero(short):
            rows = np.flatnonzero(self.classes == rare)
            kept[rows[np.argsort(self.random_key[rows])[:floor]]] = True
        return np.flatnonzero(kept)


@dataclass(frozen=True)
class Samples:
    """What a classifier learns from. Every class has at least one pixel."""

    legend: Legend
    moments: list[Moments]  # by class, of all its pixels
    pixels: Pixels  # all of them, or a seeded sample
    feature_means: np.ndarray  # a row for each training feature; none for rasters and arrays
    feature_classes: np.ndarray
    feature_rows: np.ndarray  # their positions among all the features, used or not
    feature_pixels: np.ndarray
    groups: np.ndarray | None = None  # of a table's rows, by their ids, where the user gave them
    mixed_units: bool = False  # whether distances across their values would be meaningless

    @property
    def counts(self) -> np.ndarray:
        return np.array([each.size for each in self.moments], np.int64)

    @property
    def means(self) -> np.ndarray:
        return np.array([each.mean for each in self.moments])

    @property
    def total(self) -> Moments:
        return reduce(Moments.merged, self.moments)

    def subset(self, rows: np.ndarray) -> Samples:
        """The samples that these rows of `pixels` make. Classes with none of them drop out."""
        return replace(
            Samples.of(self.legend, self.pixels.take(rows)), mixed_units=self.mixed_units
        )

    @classmethod
    def of(cls, legend: Legend, pixels: Pixels) -> Samples:
        """The samples of pixels in memory, whose values may be any features."""
        present, classes = np.unique(pixels.classes, return_inverse=True)
        drawn = np.flatnonzero(pixels.features != NO_FEATURE)
        features, first, owners, sizes = np.unique(
            pixels.features[drawn], return_index=True, return_inverse=True, return_counts=True
        )
        sums = [np.bincount(owners, band[drawn], len(features)) for band in pixels.values.T]
        return cls(
            legend.select(present.tolist()),
            [Moments.of(pixels.values[classes == at]) for at in range(len(present))],
            pixels._replace(classes=classes),
            np.transpose(sums) / sizes[:, None],
            classes[drawn[first]],
            features,
            sizes,
        )


class SampleCollector:
    """Takes labelled pixels in any number of batches, in flat memory."""

    def __init__(self, legend: Legend, bands: int, features: int, seed: int) -> None:
        self._legend, self._seed = legend, seed
        self._limit = min(MAX_PIXELS, MAX_VALUES // bands)
        self._moments: dict[int, Moments] = {}
        self._kept: list[Pixels] = []
        self._bars = np.full(legend.size, np.iinfo(np.uint64).max, np.uint64)
        self._waiting: list[Pixels] = []
        self._waiting_values = self.size = 0
        self._feature_sums = np.zeros((features, bands))
        self._feature_classes = np.zeros(features, np.intp)
        self._feature_pixels = np.zeros(features, np.int64)

    def add(
        self, values: np.ndarray, classes: np.ndarray, ids: np.ndarray, features: np.ndarray | None
    ) -> None:
        """`values` has a row for each pixel, and `ids` a number that no other pixel has."""
        if features is not None:
            np.add.at(self._feature_sums, features, values)
            np.add.at(self._feature_pixels, features, 1)
            self._feature_classes[features] = classes
        owners = np.full(len(ids), NO_FEATURE, np.int32) if features is None else features
        self._waiting.append(Pixels(values, classes, random_keys(ids, self._seed), ids, owners))
        self._waiting_values += values.size
        self.size += len(values)
        if self._waiting_values >= BATCH_VALUES / 2:
            self._absorb()

    def finish(self, job: Job) -> Samples:
        """The samples of the classes that got any pixel."""
        self._absorb()
        present = sorted(self._moments)
        if empty := [name for at, name in enumerate(self._legend.names) if at not in self._moments]:
            job.warn(
                tr(
                    "Classes with no usable pixel, which will not be mapped: {}.",
                    listing(empty, 30),
                )
            )
        kept = self._thin()
        kept = kept.take(
            np.argsort(kept.random_key)
        )  # an order that owes nothing to the file's layout
        used = self._feature_pixels > 0
        return Samples(
            self._legend.select(present),
            [self._moments[at] for at in present],
            kept._replace(classes=np.searchsorted(present, kept.classes)),
            self._feature_sums[used] / self._feature_pixels[used, None],
            np.searchsorted(present, self._feature_classes[used]),
            np.flatnonzero(used),
            self._feature_pixels[used],
        )

    def _absorb(self) -> None:
        if not self._waiting:
            return
        batch, self._waiting, self._waiting_values = _joined(self._waiting), [], 0
        for at in np.flatnonzero(np.bincount(batch.classes)).tolist():
            new = Moments.of(batch.values[batch.classes == at])
            self._moments[at] = self._moments[at].merged(new) if at in self._moments else new
        self._kept.append(batch.take(np.flatnonzero(batch.random_key <= self._bars[batch.classes])))
        if sum(len(each.random_key) for each in self._kept) > 1.25 * self._limit:
            self._thin()

    def _thin(self) -> Pixels:
        """A class that loses pixels here can have no use for any later one with a higher key."""
        pool, self._kept = _joined(self._kept), []
        kept, size = pool.thinned(self._limit, self._legend.size), self._legend.size
        if kept is not pool:
            before, after = (np.bincount(each.classes, minlength=size) for each in (pool, kept))
            cut = after < before
            highest = np.full(size, np.partition(kept.random_key, self._limit - 1)[self._limit - 1])
            np.maximum.at(highest, kept.classes, kept.random_key)
            self._bars[cut] = highest[cut]
        self._kept = [kept]
        return kept


def batches(pixels: int, bands: int) -> list[slice]:
    """Parts of so many pixels that are small enough to hand to a collector."""
    step = max(BATCH_VALUES // bands, 1)
    return [slice(start, start + step) for start in range(0, pixels, step)]


def _joined(parts: list[Pixels]) -> Pixels:
    return Pixels(*(np.concatenate(column) for column in zip(*parts)))


def random_keys(ids: np.ndarray, seed: int) -> np.ndarray:
    """SplitMix64 of each id: a draw that does not depend on the order in which pixels arrive."""
    mixed = ids.astype(np.uint64) + np.uint64((seed + 1) * 0x9E3779B97F4A7C15 % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return mixed ^ (mixed >> np.uint64(31))

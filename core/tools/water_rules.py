"""Rules that say which bins of an index's histogram are water."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..features.indices import VISIBLE
from ..language import later, tr
from ..raster.bands import Units
from .histogram import CENTRES, EDGES, SIZE, count_bins, otsu, quantile_bins

OTSU, AT_ZERO, KNN = RULES = later("Otsu's threshold"), later("zero"), later("nearest neighbours")
# The bands that tell water from land, each with those that can stand in for it.
WITNESSES = (VISIBLE, ("nir", "swir1", "swir2"), ("swir1", "swir2", "nir"))
DARKER = 2 / 3  # water reflects at most this share of the infrared that land does
BRIGHTER = 1.25
DARKEST_LAND = 0.08  # near plus short-wave infrared reflectance
UNEVEN = (Units.GAINS, Units.RADIANCE)  # the bands' scales differ
GAIN_DOUBT = 1.5  # how far the gains of two uncalibrated bands may tilt their ratio
SNOW = 0.35  # no open water is this bright in both the visible and the near infrared
FEWEST_PIXELS = 4
FEWEST_SAMPLES, MOST_SAMPLES = 5, 2000  # where they are thinned


class Cut(NamedTuple):
    wet: np.ndarray  # whether each bin is water
    threshold: float  # NaN unless water is everything above one value
    remark: str = ""

    @classmethod
    def of(cls, wet: np.ndarray, remark: str = "") -> Cut:
        steps = np.flatnonzero(np.diff(wet))
        return cls(
            wet, float(EDGES[steps[0] + 1]) if len(steps) == 1 and wet[-1] else np.nan, remark
        )

    @classmethod
    def at(cls, threshold: float) -> Cut:
        return cls(CENTRES > threshold, threshold)


class Surface(NamedTuple):
    """The mean spectrum of some pixels."""

    visible: float
    nir: float
    swir: float

    @property
    def infrared(self) -> float:
        return self.nir + self.swir

    def is_water(self, units: Units) -> bool:
        """Judged alone, so only where it is plain: clear, turbid or black water."""
        clear = self.visible > self.nir and self._absorbs(units)
        black = units is Units.REFLECTANCE and self.infrared < DARKEST_LAND
        return clear or self.visible > 3 * self.swir or black

    def is_water_beside(self, land: Surface, units: Units) -> bool:
        darker = self.infrared < DARKER * land.infrared
        return self._absorbs(units) and darker and not land.is_water(units)

    def is_town(self, land: Surface, water: Surface) -> bool:
        """Just above a good cut lie shores, which are no brighter than both land and water."""
        bright = self.visible > BRIGHTER * max(land.visible, water.visible)
        return bright and self.infrared > DARKER * land.infrared

    def _absorbs(self, units: Units) -> bool:
        return self.visible > self.swir * (GAIN_DOUBT if units in UNEVEN else 1)


def witnesses(roles: Mapping[str, object]) -> list[str]:
    return [next(role for role in choices if role in roles) for choices in WITNESSES]


def snow(bands: Mapping[str, np.ndarray], units: Units) -> np.ndarray:
    """Snow, ice and thick cloud, which many indices take for water."""
    visible, nir, _ = (bands[role] for role in witnesses(bands))
    return np.minimum(visible, nir) > (SNOW if units is Units.REFLECTANCE else np.inf)


def profile(bins: np.ndarray, bands: Mapping[str, np.ndarray], skip: np.ndarray) -> np.ndarray:
    """The count in each bin, and below it the sums of the bands of a Surface."""
    bins = np.where(skip, SIZE, bins) if skip.any() else bins
    return np.array([count_bins(bins), *(count_bins(bins, bands[r]) for r in witnesses(bands))])


def guarded_otsu(scene: np.ndarray, units: Units) -> Cut:
    """Otsu's cut, where it parts water from land. `scene` is a `profile` without the snow.

    Otsu's method splits any histogram, even that of a desert or an ocean, and it overlooks a small
    class. So a cut that fails is tried again on the side where the rarer cover would be.
    """
    mostly_water, bins = scene[0].any() and _mean(scene).is_water(units), np.arange(SIZE)
    counts, remark = scene[0], ""
    while counts.sum() >= FEWEST_PIXELS and (cut := otsu(counts)) is not None:
        upper = bins >= cut
        land, water = _mean(scene * ~upper), _mean(scene * upper)
        parted = water.is_water_beside(land, units)
        if parted and not _mean(scene * upper, 1e-9, 0.1).is_town(land, water):
            return Cut.of(upper, remark)
        counts = counts * (~upper if mostly_water and not parted else upper)
        remark = tr(
            "Otsu's first cut did not part water from land, so it was repeated on one side."
        )
    remark = (
        tr("No cut parts water from land: the scene seems to be all water.")
        if mostly_water
        else tr("No cut parts water from land: the scene seems to be dry.")
    )
    return Cut.of(np.full(SIZE, mostly_water), remark)


def nearest_neighbours(land: np.ndarray, water: np.ndarray) -> Cut:
    """The vote of the samples nearest in index value, from each class's histogram."""
    thinning = min(1, MOST_SAMPLES / (land.sum() + water.sum()))
    samples = [_spread(counts, thinning) for counts in (land, water)]
    order = np.argsort(values := np.concatenate(samples), kind="stable")
    # The root of the sample size, made odd, and small enough for the rarer class to win.
    values, k = values[order], (min(int(len(values) ** 0.5), *map(len, samples)) - 1) | 1
    votes = np.append(0, np.cumsum(order >= len(samples[0])))
    # In one dimension, the nearest samples are a run of the sorted ones.
    first = np.searchsorted((values[:-k] + values[k:]) / 2, CENTRES)
    return Cut.of(2 * (votes[first + k] - votes[first]) > k)


def _spread(counts: np.ndarray, thinning: float) -> np.ndarray:
    """Evenly spaced quantiles: a sample without the luck of a draw."""
    size = int(max(counts.sum() * thinning, min(counts.sum(), FEWEST_SAMPLES)))
    filled, ends = np.flatnonzero(counts), counts.cumsum()
    ranks = (np.arange(size) + 0.5) * counts.sum() / size
    bins = filled[np.searchsorted(ends[filled], ranks)]
    return EDGES[bins + 1] - np.diff(EDGES)[bins] * (ends[bins] - ranks) / counts[bins]


def _mean(part: np.ndarray, low: float = 0.4, high: float = 0.6) -> Surface:
    """Of the pixels between two quantiles of the index; by default, the typical ones."""
    first, last = quantile_bins(part[0], [low, high])
    count, *sums = part[:, first : last + 1].sum(axis=1).tolist()
    return Surface(*(each / count for each in sums))

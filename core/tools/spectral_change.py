"""Change between two scenes, without labels."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..distributions import chi_square_limit
from ..errors import InputError
from ..features.filters import box_sums
from ..job import Job
from ..kernels import squared_norms
from ..language import tr
from ..legend import LandClass, Legend
from ..raster.areas import GroundAreas, Tally
from ..raster.band_selection import PROBE_PIXELS, useful_bands
from ..raster.bands import credit_record
from ..raster.decoded import decoded
from ..raster.grid import Window
from ..raster.map_writer import FloatBands, map_and_bands
from ..raster.mask import Outside, Region
from ..raster.planner import plan_windows
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.scene_sample import SceneSampler
from ..raster.stack import Stack, align
from ..raster.tile import Reach
from .alteration import Alteration, correlation, fit_alteration
from .histogram import EDGES, SIZE, bins_of, count_bins, otsu

LEGEND = Legend((LandClass(0, "Unchanged", "#e4e7e9"), LandClass(1, "Changed", "#d1383d")))
NOISE_TAILS = np.geomspace(0.001, 0.3, 60)  # the shares of normal noise that a threshold may pass
RATIO_BANDS = 2  # a date with no more than this is compared by ratio
DARK = 0.05  # of a band's mean, added before its logarithm so that the darkest noise stays small
NOISE_SHARE = 0.05  # of the dates' correlation; more than this is averaged away
SAMPLE_VALUES, FEWEST_PIXELS = 2**20, 100
GLANCE = 5000, 16  # pixels and windows, for choosing how to read the pair


class ChangeFiles(NamedTuple):
    mask: Path
    magnitude: Path | None
    variates: Path | None


@dataclass(frozen=True)
class SpectralChange:
    names: list[str]  # of the two scenes
    alteration: Alteration
    threshold: float
    preparation: list[str]  # a sentence for each thing that was done to the bands
    counts: np.ndarray  # the histogram of the magnitude
    tally: Tally  # of unchanged and changed


@dataclass(frozen=True)
class _Pair:
    """Both dates' bands as they are stored, since IR-MAD is blind to gain and offset."""

    stack: Stack
    split: int  # the first band of the later date
    reader: Reader
    outside: Outside
    radius: int = 0  # of the square that is averaged
    darkest: np.ndarray | None = None  # by band, if logarithms are compared

    def read(self, window: Window) -> tuple[np.ndarray, np.ndarray]:
        """Values, and the pixels to ignore, which include either date's collar of zeros."""
        wider = Reach(self.radius).around(window, self.stack.grid.whole)
        tile = self.reader.read(wider)
        values, gap = tile.values, tile.missing(self.outside(wider))
        for date in np.split(values, [self.split]):
            if len(date) > 1 and not date[0].all():
                gap |= ~date.any(axis=0)
        if self.radius:
            valid, inner = ~gap.reshape(wider.shape), wider.slices(window)
            values, gap = (
                _local_means(tile.planes, valid, self.radius, inner),
                ~valid[inner].ravel(),
            )
        if self.darkest is not None:
            values = np.log1p(np.where(gap, 0, values).clip(0) / self.darkest)
        return values, gap

    @property
    def preparation(self) -> list[str]:
        done = []
        if self.radius:
            done.append(
                tr("Squares {} pixels wide were averaged against noise.", 2 * self.radius + 1)
            )
        if self.darkest is not None:
            done.append(tr("The logarithms of the bands were compared."))
        return done


def _local_means(
    planes: np.ndarray, valid: np.ndarray, radius: int, inner: tuple[slice, slice]
) -> np.ndarray:
    counts = np.maximum(box_sums(valid.astype(np.float32), radius)[inner], 1)
    sums = (box_sums(np.where(valid, plane, 0).astype(np.float32), radius) for plane in planes)
    return np.array([(each[inner] / counts).ravel() for each in sums])


def _by_ratio(pair: _Pair, job: Job) -> _Pair:
    """A date of one or two bands, such as radar, shows only brightness, which varies by factors.

    Negative values are decibels or an index, and so ratios already.
    """
    if min(pair.split, len(pair.stack.bands) - pair.split) > RATIO_BANDS:
        return pair
    values = _sample(pair, job, *GLANCE)
    means = values.mean(axis=1, keepdims=True)
    if np.quantile(values, 0.01, axis=1).min() < 0 or means.min() <= 0:
        return pair
    return replace(pair, darkest=(DARK * means).astype(np.float32))


def _averaged(pair: _Pair, job: Job) -> _Pair:
    """Against speckle and misregistration.

    Averaging 3 x 3 pixels raises the dates' correlation by about the share of such noise. That
    falls with a square's area, so the radius grows with its root.
    """
    samples = (_sample(replace(pair, radius=at), job.part(at, 2), *GLANCE) for at in range(2))
    sharp, blurred = (correlation(*np.split(each, [pair.split])) for each in samples)
    return replace(pair, radius=int((max(blurred - sharp, 0) / NOISE_SHARE) ** 0.5))


def automatic_threshold(magnitudes: np.ndarray, freedom: int, likeness: float) -> float:
    """Otsu's cut, unless noise could explain what it marks.

    Otsu alone would cut a scene without change in two, so the share of false discoveries is bounded
    (Benjamini and Hochberg 1995). Dates of low correlation (`likeness`) can prove little, so that
    bound is the share of their variance that differs. Otsu would also pass over weak changes beside
    strong ones, so none counts as more than twice what noise hardly ever reaches.
    """
    limits = np.sqrt([chi_square_limit(tail, freedom) for tail in NOISE_TAILS])
    marked = 1 - np.searchsorted(np.sort(magnitudes), limits) / len(magnitudes)
    lowest = limits[(1 - likeness**2) * marked >= NOISE_TAILS].min(initial=limits[0])
    cut = otsu(count_bins(bins_of(np.minimum(magnitudes, 2 * limits[0]).astype(np.float32))))
    return float(lowest if cut is None else max(EDGES[cut], lowest))


def spectral_change(
    before: Stack,
    after: Stack,
    region: Region,
    files: ChangeFiles,
    options: Mapping[str, Any],
    job: Job,
) -> SpectralChange:
    """The results are on the earlier scene's grid."""
    names = [each.sources[0].name for each in (before, after)]
    first, second = (
        each.select(useful_bands(each, job.stage(0, 0.05))).bands
        for each in (before, align(after.bands, before.grid, job))
    )
    stack = Stack(before.grid, first + second)
    with ExitStack() as resources:
        copies = decoded(stack, job.stage(0.05, 1), lambda: region.share_of(before.grid))
        stack, job = resources.enter_context(copies)
        outside = resources.enter_context(region.outside(stack.grid, job))
        pair = _Pair(stack, len(first), resources.enter_context(Reader(stack)), outside)
        pair = _by_ratio(pair, job.stage(0, 0.02))
        if options["neighbors"]:
            pair = _averaged(pair, job.stage(0.02, 0.1))
        count = min(100_000, max(5000, SAMPLE_VALUES // len(stack.bands)))
        sample = _sample(pair, job.stage(0.1, 0.3), count)
        dates = sample[: pair.split], sample[pair.split :]
        alteration, likeness = fit_alteration(dates[0], dates[1], job), correlation(*dates)
        magnitudes = np.sqrt(squared_norms(alteration.variates(sample)))
        automatic = automatic_threshold(magnitudes, len(alteration.weights), likeness)
        settings = {**options, "threshold": options["threshold"] or automatic}
        record = {"method": "spectralchange", "imagery": names, **settings}
        record |= credit_record(stack.bands)
        counts, tally = _write(pair, alteration, files, record, job.stage(0.3, 1))
    for sentence in pair.preparation:
        job.info(sentence)
    job.info(
        tr("Canonical correlations: {}.", ", ".join(f"{r:.3f}" for r in alteration.correlations))
    )
    job.info(
        tr(
            "Changed, with a magnitude above {:.3g}: {:.1%}.",
            settings["threshold"],
            tally.shares[1],
        )
    )
    if alteration.correlations[0] < 0.5:
        job.warn(
            tr("The scenes have little in common. Check that they line up and are mostly clear.")
        )
    return SpectralChange(names, alteration, settings["threshold"], pair.preparation, counts, tally)


def _sample(pair: _Pair, job: Job, count: int, enough: int | None = None) -> np.ndarray:
    stack = pair.stack
    windows = stack.windows(PROBE_PIXELS)
    sampler = SceneSampler(stack, windows, count, enough=enough)

    def draw(window: Window) -> list[np.ndarray]:
        values, gap = pair.read(window)
        return [values[:, sampler.draw(window, gap)]]

    (values,) = sampler.gather(draw, job, stack.as_floats().window_bytes(windows) * 3)
    if values.shape[1] < FEWEST_PIXELS:
        raise InputError(tr("The scenes share fewer than {} valid pixels.", FEWEST_PIXELS))
    return values.astype(float)


def _write(
    pair: _Pair, alteration: Alteration, files: ChangeFiles, record: Mapping[str, Any], job: Job
) -> tuple[np.ndarray, Tally]:
    stack, grid, ground = pair.stack, pair.stack.grid, GroundAreas(pair.stack.grid)
    threshold, halo = float(record["threshold"]), int(record["neighbors"])

    def detect(window: Window) -> tuple[list[np.ndarray], np.ndarray, Tally]:
        wider = Reach(halo).around(window, grid.whole)
        values, gap = pair.read(wider)
        values = values.astype(np.result_type(values.dtype, np.float32), copy=False)
        values[:, gap] = np.nan
        variates = alteration.variates(values).astype(np.float32, copy=False)
        magnitude = np.sqrt(squared_norms(variates)).reshape(wider.shape)
        score = _with_neighbours(magnitude, 2 * threshold) if halo else magnitude
        inner = (..., *wider.slices(window))
        mask = (score[inner] > threshold).astype(np.uint8)
        np.putmask(mask, gap.reshape(wider.shape)[inner], LEGEND.nodata)
        layers = [mask, magnitude[inner], variates.reshape(-1, *wider.shape)[inner]]
        return layers, count_bins(bins_of(layers[1]).ravel()), ground.tally(window, mask, 2)

    names = [f"MAD {at + 1}" for at in range(len(alteration.weights))]
    others = (
        FloatBands(files.magnitude, ["Change magnitude"]),
        FloatBands(files.variates, names),
    )
    windows, memory = plan_windows(
        stack, job, Reach(pixel_bytes=8 * (2 * len(stack.bands) + 2 * len(names) + 8))
    )
    counts, total = np.zeros(SIZE), Tally.empty(2)
    output = map_and_bands(files.mask, grid, LEGEND, record, others, job)
    with output as write, map_windows(detect, windows, job, memory) as results:
        for window, (layers, found, tally) in results:
            write(window, layers)
            counts, total = counts + found, total + tally
    return counts, total


def _with_neighbours(magnitude: np.ndarray, cap: float) -> np.ndarray:
    """Half the pixel's own magnitude and half its neighbours' mean.

    Capped at twice the threshold, a strong change neither fades nor spreads.
    """
    known = ~np.isnan(magnitude)
    capped = np.where(known, np.minimum(magnitude, np.float32(cap)), np.float32(0))
    count = _around(known.view(np.uint8))
    return (capped + np.where(count, _around(capped) / np.maximum(count, 1), capped)) / 2


def _around(values: np.ndarray) -> np.ndarray:
    """The sum of each pixel's eight neighbours."""
    return box_sums(values, 1) - values

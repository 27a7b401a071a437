"""Change between two scenes, without labels."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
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
from .alteration import Alteration, fit_alteration
from .histogram import SIZE, bins_of, count_bins

LEGEND = Legend((LandClass(0, "Unchanged", "#e4e7e9"), LandClass(1, "Changed", "#d1383d")))
FALSE_ALARMS = 0.001  # the share of unchanged pixels above the threshold, were their noise normal
SAMPLE_VALUES, FEWEST_PIXELS = 2**20, 100


class ChangeFiles(NamedTuple):
    mask: Path
    magnitude: Path | None
    variates: Path | None


@dataclass(frozen=True)
class SpectralChange:
    names: list[str]  # of the two scenes
    alteration: Alteration
    threshold: float
    counts: np.ndarray  # the histogram of the magnitude
    tally: Tally  # of unchanged and changed


@dataclass(frozen=True)
class _Pair:
    """Both dates' bands. Their scales play no part, since IR-MAD is blind to gain and offset."""

    stack: Stack
    split: int  # the first band of the later date
    reader: Reader
    outside: Outside

    def read(self, window: Window) -> tuple[np.ndarray, np.ndarray]:
        """Values, and the pixels to ignore, which include either date's collar of zeros."""
        tile = self.reader.read(window)
        gap = tile.missing(self.outside(window))
        for date in np.split(tile.values, [self.split]):
            if len(date) > 1 and not date[0].all():
                gap |= ~date.any(axis=0)
        return tile.values, gap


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
        sample = _sample(pair, job.stage(0, 0.3))
        alteration = fit_alteration(sample[: pair.split], sample[pair.split :], job)
        automatic = chi_square_limit(FALSE_ALARMS, len(alteration.weights)) ** 0.5
        settings = {**options, "threshold": options["threshold"] or automatic}
        record = {"method": "spectralchange", "imagery": names, **settings}
        record |= credit_record(stack.bands)
        counts, tally = _write(pair, alteration, files, record, job.stage(0.3, 1))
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
    return SpectralChange(names, alteration, settings["threshold"], counts, tally)


def _sample(pair: _Pair, job: Job) -> np.ndarray:
    stack = pair.stack
    windows = stack.windows(PROBE_PIXELS)
    sampler = SceneSampler(
        stack, windows, min(100_000, max(5000, SAMPLE_VALUES // len(stack.bands)))
    )

    def draw(window: Window) -> list[np.ndarray]:
        values, gap = pair.read(window)
        return [values[:, sampler.draw(window, gap)]]

    (values,) = sampler.gather(draw, job, stack.window_bytes(windows))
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
        stack, job, Reach(pixel_bytes=8 * (len(stack.bands) + 2 * len(names) + 8))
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

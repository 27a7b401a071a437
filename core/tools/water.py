"""Mapping water with one index and one rule."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError, listing
from ..features.indices import INDICES_BY_NAME, WATER_INDICES, Index
from ..features.reflectance import (
    Reflectance,
    allowed,
    as_reflectance,
    assign_roles,
    choose_indices,
)
from ..gdal_scope import ogr
from ..job import Job
from ..language import later, tr
from ..legend import LandClass, Legend
from ..options import Choice, Listed, Number
from ..raster.areas import GroundAreas, Tally, pixel_hectares
from ..raster.band_reading import read_bands
from ..raster.bands import Units, credit_record
from ..raster.class_map import find_classes
from ..raster.decoded import decoded
from ..raster.grid import Grid, Window
from ..raster.map_writer import map_and_bands
from ..raster.mask import Region
from ..raster.polygons import polygonise
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.scene_sample import glance
from ..raster.stack import Stack
from ..raster.tile import Tile
from ..samples.labelled_pixels import labelled_pixels
from ..samples.labels import LabelSource
from ..table import Table
from .histogram import SIZE, bins_of, count_bins
from .water_rules import (
    AT_ZERO,
    KNN,
    OTSU,
    RULES,
    UNEVEN,
    Cut,
    guarded_otsu,
    nearest_neighbours,
    profile,
    snow,
    witnesses,
)

WATER_CLASS = Listed(
    "water_class",
    "Water class",
    "Its name or code, or several with semicolons between. Left empty, it is the classes named for "
    "water, or 1 where the codes are 0 and 1. All others are land.",
)
WATER = (
    r"\b((open|fresh|sea|flood)?water(s|bod\w+)?|(lake|river|ocean|pond|reservoir|sea|flood)s?"
    r"|flooded$|[aá]guas?|lagos?|r[ií]os?|eaux?|wasser|gewässer)\b"
)
DENIED = r"\b(no|not|non|without|sin|sem|não|sans|kein|nicht)\b"


def water_classes(legend: Legend, typed: str | None, name: str, job: Job) -> np.ndarray:
    """Whether each class is water: as typed, by its name, or 1 of the codes 0 and 1."""
    texts = [each.casefold().replace("_", " ") for each in legend.names]
    wet = np.array([bool(re.search(WATER, t) and not re.search(DENIED, t)) for t in texts])
    if chosen := find_classes(legend, typed, f"'{name}'"):
        wet = np.isin(np.arange(legend.size), np.concatenate(chosen))
    elif legend.names == ["0", "1"]:
        wet = np.array([False, True])
    if wet.all() or not wet.any():
        remedy = tr("It needs land as well.") if wet.any() else tr("Give the water class.")
        raise InputError(
            tr(
                "Water and land cannot be told apart in '{}' ({}). {}",
                name,
                listing(legend.names, 30),
                remedy,
            )
        )
    job.info(tr("Water in '{}': {}.", name, listing(np.compress(wet, legend.names), 30)))
    return wet


Result = TypeVar("Result")
Bands = Mapping[str, np.ndarray]
WINDOW_PIXELS = 2**18  # small enough for the many passes over a window to stay in the cache


@dataclass(frozen=True)
class WaterScene:
    source: Reflectance
    indices: Sequence[Index]
    region: Region

    @classmethod
    @contextmanager
    def open(
        cls,
        imagery: Stack,
        roles: Mapping[str, int],
        indices: Sequence[Index],
        region: Region,
        options: Mapping[str, Any],
        job: Job,
    ) -> Iterator[tuple[WaterScene, Job]]:
        """With the job for what follows. The scene can be read only inside the block."""
        wanted = {*witnesses(roles), *(role for index in indices for role in index.roles)}
        needed, used = partial(region.share_of, imagery.grid), [roles[role] for role in wanted]
        with decoded(imagery, job, needed, used=used) as (plain, job):
            source = as_reflectance(plain, roles, wanted, options, job.stage(0, 0.1), adaptive=True)
            if source.units in UNEVEN and not {"swir1", "swir2"} & set(roles):
                job.warn(
                    tr(
                        "In digital numbers without a short-wave band, a town and muddy water can "
                        "have the same spectrum. Check the result, and use nearest neighbours if "
                        "they are confused."
                    )
                )
            yield cls(source, indices, region), job.stage(0.1, 1)

    @property
    def windows(self) -> list[Window]:
        return self.source.stack.windows(WINDOW_PIXELS)

    def bins(self, bands: Bands) -> Iterator[np.ndarray]:
        """For each index in turn."""
        return (bins_of(index.of(bands)) for index in self.indices)

    @contextmanager
    def each_window(
        self, function: Callable[[Window, Bands], Result], job: Job
    ) -> Iterator[Iterator[tuple[Window, Result]]]:
        """A pixel that is masked, or that any band lacks, is NaN in all of them."""
        stack, windows = self.source.stack, self.windows

        def work(window: Window) -> Result:
            tile = reader.read(window)
            gap = tile.missing(outside(window))
            gaps = [gap if gap.any() else None] * len(stack.bands)
            return function(window, self.source.of(replace(tile, gaps=gaps)))

        pixels = windows[0].size
        memory = stack.window_bytes(windows) + (4 * len(stack.bands) + 48) * pixels
        runner = map_windows(work, windows, job, memory + len(self.indices) * SIZE * 200)
        masked = self.region.outside(stack.grid, job)
        with Reader(stack) as reader, masked as outside, runner as results:
            yield results

    def learn(self, samples: LabelSource, water_class: str | None, job: Job) -> list[Cut]:
        """The nearest-neighbour rule for each index."""
        stack = self.source.stack
        labels = samples.on(stack.grid, job.stage(0, 0.3))
        wet = water_classes(labels.legend, water_class, samples.name, job)
        counts = np.zeros((len(self.indices), 2, SIZE))
        with labelled_pixels(stack, labels, job.stage(0.3, 1)) as stream:
            for batch in stream:
                bands = self.source.of(Tile.of_table(batch.values))
                water = wet[batch.classes]
                for pair, bins in zip(counts, self.bins(bands)):
                    pair += [count_bins(bins[~water]), count_bins(bins[water])]
        if not counts.any(axis=2).all():
            raise InputError(
                tr("'{}' needs water and land on valid pixels of the scene.", samples.name)
            )
        return [nearest_neighbours(*pair) for pair in counts]


LEGEND = Legend((LandClass(0, "Land", "#e6dfcf"), LandClass(1, "Water", "#2b7bd6")))
# Short-wave infrared sees through sediment, and green has less haze than the bluer bands.
PREFERRED = [INDICES_BY_NAME[name] for name in ("MNDWI", "NDWI", "MNDWI2")]
RULE = Choice(
    "rule",
    "Rule to tell water from land",
    "Otsu's threshold adapts to the scene, and is used only where it parts water from land. Zero "
    "is the textbook cut, for reflectance. Nearest neighbours learns the cut from samples.",
    OTSU,
    choices=RULES,
)
OWN_THRESHOLD = Number(
    "own_threshold",
    "Or a threshold of your own",
    "Water is above this value of the index, whatever the rule.",
    low=-1e6,
    advanced=True,
)
GIVEN = later("given threshold")


@dataclass(frozen=True)
class WaterMap:
    scene: WaterScene
    rule: str
    cut: Cut
    counts: np.ndarray  # the histogram of the index
    tally: Tally  # of land and water

    @property
    def index(self) -> Index:
        return self.scene.indices[0]


def map_water(
    imagery: Stack,
    index: Index | None,
    samples: LabelSource | None,
    region: Region,
    path: Path,
    options: Mapping[str, Any],
    job: Job,
) -> WaterMap:
    """`options` has those of reflectance, the rule, any own threshold and the water class."""
    rule = options["rule"] if options["own_threshold"] is None else GIVEN
    if (rule == KNN) != bool(samples):
        raise InputError(
            tr(
                "Only the rule '{}' uses training samples. Choose it and give them, or neither.",
                tr(KNN),
            )
        )
    roles = assign_roles(imagery, options["sensor"], options["band_roles"])
    asked = [index] if index else allowed(PREFERRED, roles)
    index = choose_indices(asked, WATER_INDICES, roles, imagery)[0]
    with WaterScene.open(imagery, roles, [index], region, options, job) as (scene, job):
        return _map(scene, rule, samples, path, options, job)


def _map(
    scene: WaterScene,
    rule: str,
    samples: LabelSource | None,
    path: Path,
    options: Mapping[str, Any],
    job: Job,
) -> WaterMap:
    if rule == AT_ZERO and scene.source.units in UNEVEN:
        job.warn(tr("Zero means little in digital numbers. Otsu's threshold is safer."))
    cut = Cut.at(options["own_threshold"] or 0.0)
    if samples:
        (cut,) = scene.learn(samples, options["water_class"], job.stage(0, 0.1))
    seen = _survey(scene, rule, job.stage(0.1, 0.55))
    if rule == OTSU:
        cut = guarded_otsu(seen, scene.source.units)
        if scene.source.units is Units.UNKNOWN:
            _check_snow(scene, cut, job.stage(0.55, 0.55))
    water = WaterMap(scene, rule, cut, seen[0], _write(scene, rule, cut, path, job.stage(0.55, 1)))
    _log(water, job)
    return water


def _check_snow(scene: WaterScene, cut: Cut, job: Job) -> None:
    """Refuse where the "water" would be snow at the commonest scale, and water at another."""
    source = scene.source
    bands = dict(zip(source.roles, glance(source.stack, job).astype(np.float32)))
    wet = np.append(cut.wet, False).take(next(scene.bins(bands)))
    bright = snow({role: row / 10_000 for role, row in bands.items()}, Units.REFLECTANCE)
    if (wet & bright).sum() > 0.05 * wet.sum():
        raise InputError(
            tr(
                "The scale of '{}' is unknown, so snow cannot be told from water in it. Choose "
                "the sensor, or give the reflectance scale: 0.0001 for reflectance times 10,000.",
                source.stack.sources[0].name,
            )
        )


def _survey(scene: WaterScene, rule: str, job: Job) -> np.ndarray:
    def look(window: Window, bands: Bands) -> np.ndarray:
        skip = snow(bands, scene.source.units) if rule == OTSU else np.zeros(1, bool)
        return profile(next(scene.bins(bands)), bands, skip)

    with scene.each_window(look, job) as parts:
        return sum((part for _, part in parts), np.zeros((4, SIZE)))


def _write(scene: WaterScene, rule: str, cut: Cut, path: Path, job: Job) -> Tally:
    stack, (index,), total = scene.source.stack, scene.indices, Tally.empty(2)
    wet_bins, ground = np.append(cut.wet, False), GroundAreas(stack.grid)
    threshold = None if np.isnan(cut.threshold) else cut.threshold

    def classify(window: Window, bands: Bands) -> tuple[np.ndarray, Tally]:
        values = index.of(bands)
        wet = values > threshold if rule in (GIVEN, AT_ZERO) else wet_bins.take(bins_of(values))
        if rule == OTSU:
            wet &= ~snow(bands, scene.source.units)
        layer = wet.view(np.uint8)
        np.putmask(layer, np.isnan(values), LEGEND.nodata)
        return layer, ground.tally(window, layer, 2)

    record: dict = {"method": "mapwater", "index": index.name, "rule": rule, "threshold": threshold}
    record["imagery"] = [source.name for source in stack.sources]
    record |= credit_record(stack.bands)
    output = map_and_bands(path, stack.grid, LEGEND, record, [], job)
    with output as write, scene.each_window(classify, job) as parts:
        for window, (layer, tally) in parts:
            write(window, [layer])
            total += tally
    if not total.pixels.any():
        raise InputError(tr("There is nothing to map: every pixel is masked or is nodata."))
    return total


def _log(water: WaterMap, job: Job) -> None:
    tally, threshold = water.tally, water.cut.threshold
    cut = "" if np.isnan(threshold) else tr("Water is above {:.4g}.", threshold)
    sentences = tr("Index: {}. Rule: {}.", water.index.name, tr(water.rule)), cut, water.cut.remark
    job.info(" ".join(filter(None, sentences)))
    area = f", {tally.hectares[1]:,.2f} ha" if tally.measured else ""
    job.info(tr("Water: {:,} pixels{}, {:.1%}.", tally.pixels[1], area, tally.shares[1]))


MAX_POLYGONS = 500_000


def outline(path: Path, grid: Grid, job: Job) -> Table:
    """A polygon for each patch of 1s, largest first. Pixels that only touch corners are apart."""
    outlines = chain.from_iterable(polygonise(read_bands(path)[0], grid, job, most=MAX_POLYGONS))
    patches = sorted((_patch(shape) for code, shape in outlines if code == 1), reverse=True)
    areas, x, y = np.array([patch[:3] for patch in patches]).reshape(-1, 3).T
    _, a, b, _, d, e = grid.transform
    pixels = np.rint(areas / abs(a * e - b * d)).astype(np.int64)
    # The pixel at the centroid has the patch's mean area, to first order.
    hectares = pixels * pixel_hectares(grid, *grid.to_pixel(x, y)) if patches else areas
    rows = list(zip(pixels.tolist(), hectares.tolist()))
    shapes = [patch[3] for patch in patches]
    return Table({"pixels": int, "hectares": float}, rows, shapes, "Polygon", grid.crs)


def _patch(shape: ogr.Geometry) -> tuple[float, float, float, bytes]:
    x, y = shape.Centroid().GetPoint_2D()
    return shape.GetArea(), x, y, bytes(shape.ExportToWkb())

"""Mapping water with one index and one rule."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import later, tr
from ..legend import LandClass, Legend
from ..options import Choice, Number
from ..raster.areas import GroundAreas, Tally
from ..raster.bands import Units
from ..raster.grid import Window
from ..raster.mask import Region
from ..raster.screening import probe
from ..raster.stack import Stack
from ..training.labels import LabelSource
from .band_roles import allowed, assign_roles, choose_indices
from .histogram import SIZE, bins_of
from .indices import BY_NAME, WATER_INDICES, Index
from .water_rules import AT_ZERO, KNN, OTSU, RULES, UNEVEN, Cut, guarded_otsu, profile, snow
from .water_scene import Bands, WaterScene
from .writing import map_and_bands

LEGEND = Legend((LandClass(0, "Land", "#e6dfcf"), LandClass(1, "Water", "#2b7bd6")))
# Short-wave infrared sees through sediment, and green has less haze than the bluer bands.
PREFERRED = [BY_NAME[name] for name in ("MNDWI", "NDWI", "MNDWI2")]
RULE = Choice(
    "rule",
    "Rule",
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
    bands = dict(zip(source.roles, probe(source.stack, job).astype(np.float32)))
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

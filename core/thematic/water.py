"""Mapping water with one index and one rule."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..job import Job
from ..legend import LandClass, Legend
from ..options import Choice
from ..raster.areas import GroundAreas, Tally
from ..raster.grid import Window
from ..raster.map_writer import MapWriter
from ..raster.mask import Region
from ..raster.stack import Stack
from ..training.labels import LabelSource
from .band_roles import allowed, assign_roles, choose_indices
from .histogram import SIZE
from .indices import BY_NAME, WATER_INDICES, Index
from .reflectance import Units
from .water_rules import AT_ZERO, KNN, OTSU, RULES, Cut, at_zero, guarded_otsu, profile
from .water_scene import Bands, WaterScene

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
    """`options` has those of reflectance, the rule and the water class."""
    rule = options["rule"]
    if (rule == KNN) != bool(samples):
        raise InputError("Training samples and the rule 'nearest neighbours' need each other.")
    roles = assign_roles(imagery, options["sensor"], options["band_roles"])
    asked = [index] if index else allowed(PREFERRED, roles)
    index = choose_indices(asked, WATER_INDICES, roles, imagery)[0]
    scene = WaterScene.open(imagery, roles, [index], region, options, job.stage(0, 0.1))
    cut = at_zero()
    if samples:
        (cut,) = scene.learn(samples, options["water_class"], job.stage(0.1, 0.2))
    seen = _survey(scene, job.stage(0.2, 0.6))
    if rule == OTSU:
        cut = guarded_otsu(seen, scene.source.units)
    if rule == AT_ZERO and scene.source.units is Units.GAINS:
        job.warn("Zero means little in digital numbers. Otsu's threshold is safer.")
    threshold = None if np.isnan(cut.threshold) else cut.threshold
    record = {"method": "mapwater", "index": index.name, "rule": rule, "threshold": threshold}
    record["imagery"] = [source.name for source in scene.source.stack.sources]
    water = WaterMap(scene, rule, cut, seen[0], _write(scene, cut, path, record, job.stage(0.6, 1)))
    _log(water, job)
    return water


def _survey(scene: WaterScene, job: Job) -> np.ndarray:
    with scene.each_window(lambda _, bands: profile(next(scene.bins(bands)), bands), job) as parts:
        total = sum((part for _, part in parts), np.zeros((4, SIZE)))
    if not total[0].any():
        raise InputError("There is nothing to map: every pixel is masked or is nodata.")
    return total


def _write(scene: WaterScene, cut: Cut, path: Path, record: dict, job: Job) -> Tally:
    grid, total = scene.source.stack.grid, Tally.empty(2)
    codes, ground = np.append(cut.wet, LEGEND.nodata).astype(np.uint8), GroundAreas(grid)

    def classify(window: Window, bands: Bands) -> tuple[np.ndarray, Tally]:
        layer = codes.take(next(scene.bins(bands)))
        return layer, ground.tally(window, layer, 2)

    writer = MapWriter(path, grid, LEGEND, record)
    with writer, scene.each_window(classify, job) as parts:
        for window, (layer, tally) in parts:
            writer.write(window, layer)
            total += tally
        writer.write_legend(any_unclassified=False)
    return total


def _log(water: WaterMap, job: Job) -> None:
    tally, threshold = water.tally, water.cut.threshold
    cut = "" if np.isnan(threshold) else f" Water is above {threshold:.4g}."
    job.info(f"{water.index.name}, by {water.rule}. {water.cut.remark}{cut}".replace("  ", " "))
    area = f", {tally.hectares[1]:,.2f} ha" if tally.measured else ""
    job.info(f"Water: {tally.pixels[1]:,} pixels{area}, {tally.shares[1]:.1%}.")

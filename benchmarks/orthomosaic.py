"""Time segmentation, object-based classification and smoothing on a simulated RGBA orthomosaic.

The scene's accuracies show that the steps work, and say nothing about real imagery.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from osgeo import gdal

from spectracover.benchmarks.scenes import SCENES, create_raster, square, write_features
from spectracover.benchmarks.speed import PEAK

CELL, STRIP, HEIGHT_STEP = 100, 200, 4  # in pixels; each cell has one crown
# Soil, grass, shrubs and trees. The greens differ mostly in their grain and height.
COLOURS = np.array([(150, 128, 100), (96, 126, 66), (92, 120, 66), (70, 104, 58)], np.float32)
GRAINS, HEIGHTS = np.array([(6, 6, 16, 18), (0, 0.1, 1.5, 7)], np.float32)

IMAGERY = {"INPUT": "ortho.tif"}
CLASSIFY = {**IMAGERY, "TRAINING": "train.gpkg", "CLASS_FIELD": "class"}
OBJECTS = {**CLASSIFY, "SEGMENTS": "segments.tif"}
STEPS: dict[str, tuple[str, Mapping[str, object]]] = {
    "segments": ("segment", {**IMAGERY, "HEIGHT": "height.tif"}),
    "pixels": ("maximumlikelihood", CLASSIFY),
    "vote": ("maximumlikelihood", OBJECTS),
    "statistics": ("maximumlikelihood", {**OBJECTS, "OBJECTS": 1}),
    "context": ("maximumlikelihood", {**CLASSIFY, "CONTEXT": "6, 30"}),
    "majority": ("smoothmap", {"INPUT": "pixels.tif", "RADIUS": 2}),
    "edge-aware": ("smoothmap", {"INPUT": "pixels.tif", "IMAGERY": "ortho.tif"}),
    "sieve": ("smoothmap", {"INPUT": "pixels.tif", "MIN_SIZE": 100}),
    "polygons": ("segment", {**IMAGERY, "HEIGHT": "height.tif", "OUTPUT_POLYGONS": "p.gpkg"}),
}
RUN = (
    "import json, sys; from spectracover.scripts.headless import start_qgis; start_qgis();"
    "import processing; processing.run('spectracover:' + sys.argv[1], json.loads(sys.argv[2]))"
)


def make_scene(folder: Path, size: int) -> None:
    rng, cells = np.random.default_rng(0), size // CELL
    kinds, radii = rng.integers(2, 4, (cells, cells)), rng.uniform(18, 38, (cells, cells))
    centres, tints = rng.uniform(40, 60, (2, cells, cells)), rng.normal(0, 3, (cells, cells, 3))
    ortho = create_raster(folder / "ortho.tif", size, 4, gdal.GDT_Byte)
    truth = create_raster(folder / "truth.tif", size, 1, gdal.GDT_Byte)
    height = create_raster(folder / "height.tif", size // HEIGHT_STEP, 1, gdal.GDT_Float32)
    height.SetGeoTransform(
        np.multiply(ortho.GetGeoTransform(), [1, HEIGHT_STEP, 1, 1, 1, HEIGHT_STEP])
    )
    with ortho, truth, height:
        ortho.GetRasterBand(4).SetColorInterpretation(gdal.GCI_AlphaBand)
        for top in range(0, size, STRIP):
            y, x = np.ogrid[top : top + STRIP, :size]
            cell = y // CELL, x // CELL
            crown = np.hypot(y % CELL - centres[0][cell], x % CELL - centres[1][cell]) < radii[cell]
            grass = np.sin(x / 131 + 2 * np.sin(y / 211)) + np.sin(y / 97) > -0.6
            classes = np.where(crown, kinds[cell], grass)
            grain = rng.standard_normal(classes.shape, np.float32) * GRAINS[classes]
            colours = COLOURS[classes] + tints[cell] * crown[..., None] + grain[..., None]
            colours += 4 * rng.standard_normal(colours.shape, np.float32)
            seen = np.hypot(y - size / 2, x - size / 2) < 0.6 * size
            rgba = np.dstack([colours.clip(0, 255), np.full(seen.shape, 255)]) * seen[..., None]
            ortho.WriteArray(rgba.astype(np.uint8).transpose(2, 0, 1), 0, top)
            truth.WriteArray(((classes + 1) * seen).astype(np.uint8), 0, top)
            metres = HEIGHTS[
                classes[HEIGHT_STEP // 2 :: HEIGHT_STEP, HEIGHT_STEP // 2 :: HEIGHT_STEP]
            ]
            height.WriteArray(metres + rng.normal(0, 0.1, metres.shape), 0, top // HEIGHT_STEP)
    write_features(folder / "train.gpkg", _plots(folder / "truth.tif", size, rng))


def _plots(path: Path, size: int, rng: np.random.Generator) -> list[tuple[str, int]]:
    """Random squares that each lie in one class."""
    truth, places = gdal.Open(str(path)), rng.integers(0, size - 8, (500, 2)).tolist()
    found = [(row, col, np.unique(truth.ReadAsArray(col, row, 8, 8))) for row, col in places]
    return [(square(row, col, 8), int(c[0])) for row, col, c in found if len(c) == 1 and c[0]]


def accuracy(path: Path) -> float:
    mapped, truth = (gdal.Open(str(each)) for each in (path, path.with_name("truth.tif")))
    size, right, total = truth.RasterXSize, 0, 0
    for top in range(0, size, STRIP):
        codes, true = (each.ReadAsArray(0, top, size, STRIP) for each in (mapped, truth))
        right, total = right + (codes == true).sum(), total + (true > 0).sum()
    return right / total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", help=f"in order, from: {', '.join(STEPS)}")
    parser.add_argument("--size", type=int, default=20_000, help=f"a multiple of {STRIP}")
    arguments = parser.parse_args()
    folder = SCENES / f"orthomosaic-{arguments.size}"
    if not (folder / "train.gpkg").exists():
        folder.mkdir(parents=True, exist_ok=True)
        make_scene(folder, arguments.size)
    print("| Step | Seconds | Peak MB, with QGIS | Accuracy |\n|---|---|---|---|")
    for step in arguments.steps or STEPS:
        algorithm, given = STEPS[step]
        given = {**given, "OUTPUT": f"{step}.tif"}
        given = {k: str(folder / str(v)) if Path(str(v)).suffix else v for k, v in given.items()}
        job = [sys.executable, "-c", RUN, algorithm, json.dumps(given)]
        report = subprocess.check_output([sys.executable, "-c", PEAK, *job], text=True)
        seconds, peak = map(float, report.split()[-2:])
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        score = "" if algorithm == "segment" else format(accuracy(folder / f"{step}.tif"), ".1%")
        print(f"| {step} | {seconds:.1f} | {megabytes:.0f} | {score} |", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    main()

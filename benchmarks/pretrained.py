"""Accuracy and CPU time with pretrained features, on four aerial scenes with two draws each."""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from osgeo import gdal, gdal_array
from scipy.ndimage import distance_transform_edt

from spectracover.api import Job, load_model, train

SCENES = ("kampala", "dubai_coast", "dubai_lake", "dubai_city")
SIZES = (500, 500), (2000, 1500)
GAP = 10  # pixels, between the training squares and the test
QUIET = Job().quiet()
WAYS: dict[str, dict[str, Any]] = {
    "bands": {},
    "quick": {"pretrained": True, "pretrained_model": "quick"},
    "default": {"pretrained": True},
}


def draws(data: Path, scene: str, folder: Path) -> Iterator[tuple[Path, np.ndarray]]:
    """The training squares as a raster, and the labels that are far from them."""
    labels = gdal.Open(str(data / f"{scene}_labels.tif"))
    for draw in ("draw0", "draw1"):
        path = folder / f"{scene}_{draw}.tif"
        with gdal.GetDriverByName("GTiff").CreateCopy(str(path), labels) as squares:
            squares.GetRasterBand(1).Fill(0)
            source = str(data / f"{scene}_training.gpkg")
            gdal.Rasterize(squares, source, layers=[draw], attribute="class")
            far = distance_transform_edt(squares.ReadAsArray() == 0) > GAP
        yield path, labels.ReadAsArray() * far


def scores(data: Path, scene: str, folder: Path, **options: Any) -> Iterator[tuple[float, float]]:
    """For each draw, the overall accuracy and the whole run's seconds of CPU a megapixel."""
    imagery = data / f"{scene}.tif"
    for squares, test in draws(data, scene, folder):
        path, start = folder / f"{squares.stem}_map.tif", time.process_time()
        train(imagery, squares, job=QUIET, **options).classify(imagery, path, job=QUIET)
        seconds = time.process_time() - start
        right = (gdal.Open(str(path)).ReadAsArray() == test)[test > 0]
        yield 100 * right.mean(), seconds / test.size * 1e6


def speeds(data: Path, folder: Path, way: str) -> Iterator[str]:
    """A saved model of the cheapest method maps a small scene and a mosaic of it."""
    scene, saved = data / f"{SCENES[0]}.tif", folder / "saved.scmodel"
    squares, _ = next(draws(data, SCENES[0], folder))
    train(scene, squares, method="minimumdistance", job=QUIET, **WAYS[way]).save(saved)
    values, rng = gdal.Open(str(scene)).ReadAsArray()[:3], np.random.default_rng(0)
    for width, height in SIZES:
        beyond = [(0, 0), (0, height), (0, width)]
        pixels = np.pad(values, beyond, "symmetric")[:, :height, :width]
        pixels ^= rng.integers(
            0, 2, pixels.shape, np.uint8
        )  # or like chips would be described once
        gdal.Translate(str(folder / "big.tif"), gdal_array.OpenArray(pixels))
        clock, cpu = time.perf_counter(), time.process_time()
        load_model(saved).classify(folder / "big.tif", folder / "big_map.tif", job=QUIET)
        spent = np.array([time.perf_counter() - clock, time.process_time() - cpu])
        yield "{} x {}: {:.2f} s and {:.2f} s of CPU a megapixel".format(
            width, height, *spent / (width * height) * 1e6
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the aerial scenes")
    parser.add_argument("--method", default="randomforest")
    parser.add_argument("--smoothing", type=int)
    parser.add_argument("--ways", nargs="+", default=list(WAYS), choices=list(WAYS))
    parser.add_argument("--speed", action="store_true", help="time the features instead")
    arguments = parser.parse_args()
    options = {"method": arguments.method}
    if arguments.smoothing:
        options["smoothing"] = arguments.smoothing
    with TemporaryDirectory() as folder:
        if arguments.speed:
            for way in arguments.ways:
                print(way, *speeds(arguments.data, Path(folder), way), sep="\n  ", flush=True)
            return
        print("| Features |", " | ".join(SCENES), "| Mean | CPU s/MP |\n" + "|---" * 7 + "|")
        for way in arguments.ways:
            found = [
                list(scores(arguments.data, scene, Path(folder), **options, **WAYS[way]))
                for scene in SCENES
            ]
            accuracy, seconds = np.mean(found, axis=1).T
            row = [*accuracy, accuracy.mean(), seconds.mean()]
            print(f"| {way} |", " | ".join(f"{each:.1f}" for each in row), "|", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    main()

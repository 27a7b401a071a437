"""Time sampling, assessing and comparing a 10,980 × 10,980 map, beside GDAL only reading it."""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from osgeo import gdal

from spectracover.api import assess, compare, train
from spectracover.benchmarks.scenes import NORTH, PIXEL, SCENES, WEST, scene_folder, write_features
from spectracover.scripts.headless import start_qgis

POINTS = 5000


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def count_pairs(*paths: str | Path) -> np.ndarray:
    mapped, truth = (gdal.Open(path).ReadAsArray().ravel() for path in paths)
    return np.bincount(mapped.astype(np.uint16) * 256 + truth)


def main(folder: Path) -> None:
    start_qgis()
    import processing

    scene = scene_folder(SCENES, "tile")
    image, truth = scene / "scene.tif", scene / "truth.tif"
    classes, points, report = (str(folder / name) for name in ("map.tif", "points.gpkg", "r.html"))
    train(image, scene / "train.gpkg", "class", "minimumdistance").classify(image, classes)
    labels = gdal.Open(truth).ReadAsArray()
    places = np.random.default_rng(0).integers(0, len(labels), (POINTS, 2))
    rows = [
        (f"POINT({WEST + (c + 0.5) * PIXEL} {NORTH - (r + 0.5) * PIXEL})", int(labels[r, c]))
        for r, c in places
    ]
    write_features(Path(points), rows)
    given = {
        "INPUT": classes,
        "REFERENCE": points,
        "REFERENCE_FIELD": "class",
        "OUTPUT_REPORT": report,
    }
    sample = {"INPUT": classes, "SAMPLE_SIZE": POINTS, "OUTPUT": "memory:"}
    jobs: dict[str, Callable[[], object]] = {
        "GDAL reads the map": lambda: gdal.Open(classes).ReadAsArray(),
        "`assess`, 5,000 points": lambda: assess(classes, points, "class"),
        "The same with the report": lambda: assess(classes, points, "class", report=report),
        "The same through Processing": lambda: processing.run(
            "spectracover:accuracyassessment", given
        ),
        "`compare`, two maps": lambda: compare([classes, truth], points, "class", report=report),
        "`samplingdesign`, 5,000 points": lambda: processing.run(
            "spectracover:samplingdesign", sample
        ),
    }
    print("| Job | Seconds |\n|---|---|")
    for name, work in jobs.items():
        print(f"| {name} | {seconds(work):.2f} |", flush=True)
    floor = seconds(lambda: count_pairs(classes, truth))
    whole = seconds(lambda: assess(classes, truth))
    print(f"| Reading the map and a wall-to-wall raster, and one `bincount` | {floor:.2f} |")
    print(f"| `assess` against that raster | {whole:.2f} ({whole / floor:.1f} times as long) |")


if __name__ == "__main__":
    gdal.UseExceptions()
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))

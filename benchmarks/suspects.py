"""How many wrong labels `inspecttraining` flags, and how many right ones.

Each repeat gives a random tenth of the features another class, chosen at random.
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from spectracover.core.job import Job
from spectracover.core.model.training import read_training
from spectracover.core.raster.vectors.features import Feature, Features
from spectracover.core.samples.feature_labels import LabelledFeatures
from spectracover.core.samples.labels import LabelSource
from spectracover.core.samples.samples import Samples
from spectracover.core.tools.example_scene import make_scene
from spectracover.core.tools.suspects import suspects
from spectracover.inputs import as_labels, as_stack

QUIET = Job(threads=1).quiet()


def scenes(data: Path | None, folder: Path) -> Iterator[tuple[str, list[Path], LabelSource]]:
    plots = make_scene(folder / "scene.tif", None, 400, 7, QUIET)[0]
    pairs = enumerate(zip(plots.geometries, plots.rows))
    rows = [Feature(at, wkb, {"class": row[0]}) for at, (wkb, row) in pairs]
    labels = LabelledFeatures(Features("plots", plots.crs, ["class"], rows), "class")
    yield "Simulated example scene", [folder / "scene.tif"], labels
    if not data:
        return
    for title, name, pattern, file, field in (
        (
            "Amazon, Landsat 5",
            "rstoolbox-amazon/landsat5",
            "*.TIF",
            "training_polygons.gpkg",
            "class",
        ),
        (
            "Amazon, Sentinel-2",
            "rstoolbox-amazon/sentinel2",
            "*.tif",
            "training_polygons.gpkg",
            "class",
        ),
        (
            "North Carolina, polygons",
            "nc-landsat7",
            "lsat7*.tif",
            "landsat96_polygons.shp",
            "label",
        ),
        ("North Carolina, points", "nc-landsat7", "lsat7*.tif", "landsat96_points.shp", "label"),
        (
            "Potsdam, points",
            "enmap-potsdam",
            "*mosaic.tif",
            "landcover_potsdam_point.gpkg",
            "level_2",
        ),
    ):
        yield title, sorted((data / name).glob(pattern)), as_labels(data / name / file, field)


def relabelled(samples: Samples, seed: int) -> tuple[Samples, np.ndarray]:
    """The samples with a tenth of the features in a wrong class, and those features."""
    rng, classes = np.random.default_rng(seed), samples.feature_classes.copy()
    wrong = rng.choice(len(classes), int(len(classes) / 10 + 0.5), replace=False)
    size = samples.legend.size
    classes[wrong] = (classes[wrong] + rng.integers(1, size, len(wrong))) % size
    owners = np.searchsorted(samples.feature_rows, samples.pixels.features)
    pixels = samples.pixels._replace(classes=classes[owners])
    return Samples.of(samples.legend, pixels), samples.feature_rows[wrong]


def flags(samples: Samples) -> list[int]:
    return [each.row for each in suspects(samples, QUIET) if each.flagged]


def rates(samples: Samples, seeds: range) -> tuple[float, float]:
    """The shares of the wrong labels, and of the others, that are flagged."""
    found = []
    for changed, wrong in (relabelled(samples, seed) for seed in seeds):
        caught = np.isin(flags(changed), wrong)
        others = len(samples.feature_rows) - len(wrong)
        found.append([caught.sum() / len(wrong), (~caught).sum() / others])
    return tuple(np.mean(found, axis=0).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of public imagery")
    parser.add_argument("--repeats", type=int, default=500)
    arguments = parser.parse_args()
    print("| Labels | Features | Wrong ones flagged | Others flagged | Flagged as given |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for title, files, labels in scenes(arguments.data, Path(folder)):
            samples = read_training(as_stack(files, QUIET), labels, 0, QUIET).samples
            hits, alarms = rates(samples, range(1000, 1000 + arguments.repeats))
            size, given = len(samples.feature_rows), len(flags(samples))
            print(f"| {title} | {size} | {hits:.1%} | {alarms:.1%} | {given} |", flush=True)


if __name__ == "__main__":
    main()

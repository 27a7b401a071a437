"""The accuracy that a model loses on a shifted scene, with the plain bands and robust features.

The simulated shift is none of the perturbations that select the features: aerosol that thickens
across the scene and dims and brightens by wavelength, another sun, bands that leak into their
neighbours, a bent response and stripes. With --data, real scenes get that shift too, and a real
pair of dates is added.
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal
from sklearn.cluster import KMeans

from spectracover.api import apply_features, train
from spectracover.core.job import Job
from spectracover.core.model.training import read_training
from spectracover.core.options import settle
from spectracover.core.outputs import Outputs
from spectracover.core.raster.grid import Grid
from spectracover.core.raster.writer import Writer
from spectracover.core.tools.example_scene import EXAMPLE_BANDS, simulate
from spectracover.core.tools.robust.options import ROBUST_OPTIONS
from spectracover.core.tools.robust.selection import select_features
from spectracover.core.tools.robust.virtual import write_selection
from spectracover.inputs import as_labels, as_stack

QUIET = Job(threads=1).quiet()
METHODS = ("maximumlikelihood", "randomforest")
TM = (485, 560, 660, 830, 1650, 2215)
SENTINEL = (443, 490, 560, 665, 705, 740, 783, 842, 865, 945, 1610, 2190)


class Case(NamedTuple):
    """Labels are 0 where there are none."""

    source: np.ndarray
    training: np.ndarray
    unshifted: np.ndarray  # the ground of the target, as the source's sensor would have seen it
    target: np.ndarray
    test: np.ndarray


def shifted(image: np.ndarray, nanometres: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    unit = 2.5 * np.nanquantile(image, 0.99)  # stands for a reflectance of 1
    rows, cols = np.indices(image.shape[1:]) / len(image[0])
    depth = rng.uniform(0.08, 0.2) * (1 + 0.25 * np.sin(5 * rows + 3 * cols + rng.uniform(0, 6)))
    depth = depth * (np.reshape(nanometres, (-1, 1, 1)) / 550) ** -rng.uniform(1, 1.6)
    light = image / unit
    light[1:] += 0.03 * (light[:-1] - light[1:])
    light = light * np.exp(-depth) * rng.uniform(0.85, 1.15) + 0.15 * depth
    stripes = 1 + 0.005 * np.resize(rng.normal(size=16), image.shape[2])
    return unit * light.clip(0) ** rng.uniform(0.95, 1.05) * stripes


def simulated(seed: int, place: str) -> Case:
    rng = np.random.default_rng(seed)
    classes, image = simulate(240, rng, QUIET)
    rows, cols = np.indices(classes.shape)
    plots = (rows % 16 < 4) & (cols % 16 < 4)
    there, ground = (classes, image) if place == "date" else simulate(240, rng, QUIET)
    if place == "mix":  # the corner with the town
        there, ground = there[120:, :160], ground[:, 120:, :160]
    test = (there + 1) * (~plots if place == "date" else 1)
    target = shifted(ground, tuple(EXAMPLE_BANDS.values()), rng)
    return Case(image, (classes + 1) * plots, ground, target, test)


def polygons(
    files: list[Path], labels: Path, field: str, bands: tuple[int, ...], seed: int
) -> Case:
    """Trains on every second polygon of each class, and tests on the others."""
    rng, image = np.random.default_rng(seed), np.vstack([_read(file) for file in files])
    samples = read_training(as_stack(files, QUIET), as_labels(labels, field), 0, QUIET).samples
    order = np.lexsort([rng.random(len(samples.feature_rows)), samples.feature_classes])
    held = np.isin(samples.pixels.features, samples.feature_rows[order[::2]])
    parts = np.zeros((2, *image.shape[1:]), int)
    parts.reshape(2, -1)[held.astype(int), samples.pixels.ids] = samples.pixels.classes + 1
    return Case(image, parts[0], image, shifted(image, bands, rng), parts[1])


def halves(files: list[Path], bands: tuple[int, ...], seed: int) -> Case:
    """Five clusters of one half of a scene stand for classes, and are tested on the other half."""
    rng, image = np.random.default_rng(seed), np.vstack([_read(file) for file in files])
    source, ground = np.array_split(image, 2, 1 + seed % 2)[:: (-1) ** (seed // 2)]
    classes, test = _clusters(seed, source, ground)
    drawn = rng.random(classes.shape) < 0.02
    return Case(source, classes * drawn, ground, shifted(ground, bands, rng), test)


def _clusters(seed: int, *images: np.ndarray) -> list[np.ndarray]:
    """Fitted to the first image. Nodata is 0."""
    tables = [image.reshape(len(image), -1).T for image in images]
    valid = [np.isfinite(table).all(axis=1) for table in tables]
    model = KMeans(5, n_init=1, random_state=seed).fit(tables[0][valid[0]][::20])
    found = ((model.predict(np.nan_to_num(t)) + 1) * v for t, v in zip(tables, valid))
    return [each.reshape(image.shape[1:]) for each, image in zip(found, images)]


def two_dates(folder: Path, seed: int) -> Case:
    """Five clusters of one date stand for classes, and are tested where nothing changed."""
    first, second = [_read(folder / name) for name in ("2000TM", "2003TM")][:: (-1) ** seed]
    [classes] = _clusters(seed, first)
    same = _read(folder / "unchanged.bmp")[0] == 255
    drawn = np.random.default_rng(seed).random(same.shape) < 0.02
    return Case(first, classes * (drawn & ~same), first, second, classes * same)


def cases(data: Path | None, seeds: range) -> Iterator[tuple[str, Iterator[Case]]]:
    for place, title in {"date": "same ground", "site": "other ground", "mix": "other mix"}.items():
        yield f"Simulated, {title}", (simulated(seed, place) for seed in seeds)
    if not data:
        return
    tm, s2 = (data / "rstoolbox-amazon" / name for name in ("landsat5", "sentinel2"))
    nc, drawn = data / "nc-landsat7", "training_polygons.gpkg"
    for title, given in {
        "Amazon, Landsat 5": (sorted(tm.glob("*B[1-57].TIF")), tm / drawn, "class", TM),
        "Amazon, Sentinel-2": ([s2 / "sen2.tif"], s2 / drawn, "class", SENTINEL),
        "North Carolina": (sorted(nc.glob("lsat7*")), nc / "landsat96_polygons.shp", "label", TM),
    }.items():
        yield title, (polygons(*given, seed) for seed in seeds)
        yield f"{title}, other half", (halves(given[0], given[3], seed) for seed in seeds)
    yield "Taizhou, two real dates", (two_dates(data / "taizhou", seed) for seed in seeds)


def accuracies(case: Case, folder: Path) -> list[list[list[float]]]:
    """By features (bands, robust, fitted to the target), method, and unshifted or shifted."""
    source, training, unshifted, target = (
        _write(folder / f"{name}.tif", values) for name, values in zip(Case._fields, case[:4])
    )
    sets = [(source, unshifted, target)]
    for aim in (None, as_stack(target, QUIET)):
        settings = settle(ROBUST_OPTIONS, {}, "robustfeatures")
        found = select_features(
            as_stack(source, QUIET), as_labels(training, None), aim, settings, QUIET
        )
        paths = [folder / f"{len(sets)}_{at}.vrt" for at in range(3)]
        with Outputs() as outputs:
            write_selection(found.recipe, found.scope.stack, outputs.draft(paths[0]), QUIET)
        for scene, path in zip((unshifted, target), paths[1:]):
            apply_features(scene, paths[0], path, job=QUIET)
        sets.append((paths[0], paths[0] if case.unshifted is case.source else paths[1], paths[2]))

    def scores(method: str, trained_on: Path, *scenes: Path) -> list[float]:
        model, tested = train(trained_on, training, method=method, job=QUIET), case.test > 0
        found = (model.predict(_read(scene)[:, tested].T, job=QUIET) for scene in scenes)
        return [float((each == case.test[tested]).mean()) for each in found]

    return [[scores(method, *each) for method in METHODS] for each in sets]


def _read(path: Path) -> np.ndarray:
    with gdal.ExceptionMgr(), gdal.Open(str(path)) as dataset:
        bands = [dataset.GetRasterBand(at + 1) for at in range(dataset.RasterCount)]
        return np.array([b.ReadAsMaskedArray().astype(float).filled(np.nan) for b in bands])


def _write(path: Path, values: np.ndarray) -> Path:
    values = values.reshape(-1, *values.shape[-2:]).astype(np.float32)
    grid = Grid(values.shape[2], values.shape[1], (0, 30, 0, 9000, 0, -30))
    with Writer(path, grid, [""] * len(values), values.dtype, np.nan, {}) as writer:
        writer.write(grid.whole, values)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of public imagery")
    parser.add_argument("--seeds", type=int, default=4)
    arguments = parser.parse_args()
    print("| Scene | Method | Bands | Robust | Fitted to the target |\n|---|---|---|---|---|")
    for title, some in cases(arguments.data, range(100, 100 + arguments.seeds)):
        with tempfile.TemporaryDirectory() as folder:
            means = 100 * np.mean([accuracies(case, Path(folder)) for case in some], axis=0)
        for method, row in zip(METHODS, means.swapaxes(0, 1)):
            cells = " | ".join(f"{before:.1f} → {after:.1f}" for before, after in row)
            print(f"| {title} | `{method}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()

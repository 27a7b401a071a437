"""The size and purity of samples grown from seeded clicks on real scenes: `growing.py DATA`.

Clicks fall anywhere in a class, its edges included. Purity is the share of a sample's labelled
pixels that are of the clicked class. For comparison, "one limit" takes the connected pixels within
0.3 of the scene's standard deviations of the clicked one, and "disc" is a disc of the grown
sample's size. A map's accuracy is the mean of its classes', by maximum likelihood from the samples
of five clicks in each class, on labelled pixels more than 12 from every click.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spectracover.api import train
from spectracover.core.job import Job
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.band_selection import useful_bands
from spectracover.core.raster.grid import Grid
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.stack import Stack, stack_rasters
from spectracover.core.raster.superpixels import connected_pieces
from spectracover.core.raster.tile import Tile
from spectracover.core.raster.vectors.features import read_features
from spectracover.core.samples.feature_labels import LabelledFeatures
from spectracover.core.samples.labels import LabelSource
from spectracover.core.samples.raster_labels import LabelRaster
from spectracover.core.tools.regions import RegionGrower

QUIET = Job().quiet()
CLICKS = 40  # in each class
TRAINING_CLICKS, TESTED, GAP = 5, 300, 12  # the first two in each class
USEFUL = 20, 300  # pixels
AERIAL = ("kampala", "dubai_city", "dubai_coast", "dubai_lake")
SCENES = [  # a folder, its imagery and its labels
    ("rstoolbox-amazon/landsat5", "*B[1-57].TIF", "training_polygons.gpkg"),
    ("rstoolbox-amazon/sentinel2", "sen2.tif", "training_polygons.gpkg"),
    ("nc-landsat7", "landsat_multiband.tif", "strata.tif"),
    ("indian-pines", "indian_pines_corrected.tif", "indian_pines_gt.tif"),
    ("enmap-potsdam", "enmap_potsdam_mosaic.tif", "enmap_landcover_unstyled.tif"),
    ("jasper-ridge", "image.tif", "labels.tif"),
    *(("aerial", f"{name}.tif", f"{name}_labels.tif") for name in AERIAL),
]


class Click(NamedTuple):
    id: int
    samples: list[np.ndarray]  # the pixels' ids, by rule


def truth_of(path: Path, grid: Grid) -> tuple[np.ndarray, list[str]]:
    """Each pixel's position among the names, or -1."""
    source: LabelSource
    if path.suffix == ".gpkg":
        source = LabelledFeatures(read_features(str(path)), "class")
    else:
        source = LabelRaster(read_bands(str(path))[0])
    truth = np.full(grid.whole.size, -1)
    with source.on(grid, QUIET) as labels:
        for cell in labels.cells(grid.width, grid.height):
            claims = labels.claims(cell)
            truth[cell.window.ids(claims.offsets, grid.width)] = claims.classes
    return truth, labels.legend.names


def one_limit(scene: Tile, spread: np.ndarray, row: int, col: int) -> np.ndarray:
    near, away = surroundings(scene, row, col)
    differences = (scene.values[:, near].T - scene.planes[:, row, col]) / spread[None, None]
    alike = np.sqrt((differences**2).mean(axis=2)).T <= 0.3
    pieces = connected_pieces(np.where(alike & scene.valid.flat[near] & (away <= 30), 0, -1)).labels
    return near[pieces == pieces[away == 0]]


def disc(scene: Tile, size: int, row: int, col: int) -> np.ndarray:
    near, away = surroundings(scene, row, col)
    return near.flat[np.argsort(away, axis=None, kind="stable")[:size]]


def surroundings(scene: Tile, row: int, col: int) -> tuple[np.ndarray, np.ndarray]:
    """The ids of the pixels around this one, and their distances from it."""
    height, width = scene.window.shape
    rows, cols = np.ogrid[
        max(row - 30, 0) : min(row + 31, height), max(col - 30, 0) : min(col + 31, width)
    ]
    return rows * width + cols, np.hypot(rows - row, cols - col)


def clicker(stack: Stack) -> tuple[Tile, Callable[[int], Click]]:
    """The scene, and a function from a pixel's id to each rule's sample."""
    grower = RegionGrower(stack, QUIET)
    with Reader(stack.select(useful_bands(stack, QUIET)).as_floats()) as reader:
        scene = reader.read(stack.grid.whole)
    values = scene.values[:, scene.valid.ravel()]
    spread = values.clip(*np.percentile(values, [2, 98], axis=1)[..., None]).std(axis=1)

    def click(id: int) -> Click:
        row, col = divmod(id, stack.grid.width)
        grown = grower.grow(*map(float, stack.grid.to_map(col + 0.5, row + 0.5))).ids
        return Click(
            id, [one_limit(scene, spread, row, col), grown, disc(scene, len(grown), row, col)]
        )

    return scene, click


def line(title: str, found: np.ndarray) -> str:
    """`found` has a size and a purity by click and rule."""
    cells = [title]
    for sizes, purities in found.transpose(1, 2, 0)[:2]:
        low, middle, high = np.percentile(sizes, [10, 50, 90])
        useful = np.mean((sizes >= USEFUL[0]) & (sizes <= USEFUL[1]))
        cells += [f"{middle:.0f} ({low:.0f}-{high:.0f})", f"{useful:.0%}", f"{purities.mean():.1%}"]
    return f"| {' | '.join(cells)} | {found[:, 2, 1].mean():.1%} |"


def accuracies(scene: Tile, truth: np.ndarray, clicks: dict[int, list[Click]]) -> list[float]:
    """Of each rule's map."""
    far = scene.valid.ravel().copy()
    for click in chain(*clicks.values()):
        near, away = surroundings(scene, *divmod(click.id, scene.window.width))
        far[near[away <= GAP]] = False
    random, found = np.random.default_rng(0), []
    places = {at: np.flatnonzero(far & (truth == at)) for at in clicks}
    tested = {at: scene.values[:, random.choice(p, TESTED)].T for at, p in places.items() if p.size}
    for rule in range(3):
        ids = [np.concatenate([each.samples[rule] for each in own]) for own in clicks.values()]
        codes = np.repeat(list(clicks), list(map(len, ids))) + 1
        model = train(scene.values[:, np.concatenate(ids)].T, codes, job=QUIET)
        found += [float(np.mean([model.predict(v) == at + 1 for at, v in tested.items()]))]
    return found


def measure(folder: Path, images: str, labels: str) -> None:
    stack = stack_rasters([read_bands(str(path)) for path in sorted(folder.glob(images))], QUIET)
    (truth, names), (scene, click) = truth_of(folder / labels, stack.grid), clicker(stack)
    random, clicks, found = np.random.default_rng(0), {}, {}
    for at, name in enumerate(names):
        if (ids := np.flatnonzero(scene.valid.ravel() & (truth == at))).size:
            clicks[at] = list(map(click, random.choice(ids, CLICKS)))
            seen = [[truth[sample] for sample in each.samples] for each in clicks[at]]
            found[name] = np.array([[(len(t), np.mean(t[t >= 0] == at)) for t in s] for s in seen])
    maps = [
        accuracies(scene, truth, {at: own[first:][:TRAINING_CLICKS] for at, own in clicks.items()})
        for first in range(0, CLICKS, TRAINING_CLICKS)
    ]
    scores = ", ".join(f"{each:.1%}" for each in np.mean(maps, axis=0))
    print(line(f"**{folder.name}/{images}**", np.vstack(list(found.values()))), scores, "|")
    print(*(f"{line(name, each)} |" for name, each in found.items()), sep="\n", flush=True)


if __name__ == "__main__":
    useful = "{} to {}".format(*USEFUL)
    rules = (f"{rule}: pixels (10-90%) | {useful} | purity" for rule in ("One limit", "Grow"))
    print(f"| Class | {' | '.join(rules)} | Disc: purity | The three maps |\n" + "|---" * 9 + "|")
    for name, images, labels in SCENES:
        measure(Path(sys.argv[1], name), images, labels)

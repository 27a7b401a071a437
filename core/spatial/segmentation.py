"""Dividing a scene into objects: superpixels by tile, merged across the tiles."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..options import Number
from ..raster.bands import read_bands
from ..raster.grid import Grid, Window
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.screening import useful_bands
from ..raster.stack import Stack
from ..raster.writer import Writer
from .components import fit_recipe
from .image import Image, Reach
from .merging import NO_OBJECT, Merger, Regions
from .reading import ImageReader, square_windows
from .recipe import Context
from .superpixels import Borders, Superpixels, halo, superpixels

COMPONENTS = 4
COMPACTNESS = 0.3  # of the superpixels, in the scene's deviations
SMALLEST, LARGEST = 3, 10  # superpixels, in pixels across

SCALE = Number(
    "scale",
    "Scale",
    "About how many pixels wide the objects are. Plain areas get larger ones, and things that "
    "stand out get smaller ones. Choose it so that no object spans two classes.",
    default=20.0,
    low=3,
    high=1000,
)
HEIGHT_WEIGHT = Number(
    "height_weight",
    "Weight of the height model",
    "At 1, it counts as much as all the imagery's bands together.",
    default=1.0,
    high=100,
    advanced=True,
)


class Layer(NamedTuple):
    """Bands that count together as much as `weight` says."""

    stack: Stack
    weight: float = 1.0


class _Tile(NamedTuple):
    labels: np.ndarray  # each pixel's superpixel, or -1
    superpixels: Regions
    borders: Borders


def segment(layers: Sequence[Layer], scale: float, path: Path, seed: int, job: Job) -> int:
    """Number the objects from 1, and give their count. The first layer alone decides on nodata."""
    grid, size = layers[0].stack.grid, int(np.clip(round(scale / 4), SMALLEST, LARGEST))
    with ExitStack() as resources:
        planes = _Planes(layers, resources, seed, job.stage(0, 0.05))
        draft = Path(resources.enter_context(TemporaryDirectory(dir=path.parent)), "tickets.tif")
        merger = Merger(scale, planes.count + 1)
        reach = Reach(halo(size) + 1, 1, 16 * planes.count + 80)
        # Always wide, since the order of merging should owe nothing to the file's layout.
        stack, recipe = layers[0].stack, planes.recipes[0]
        windows, memory = square_windows(stack, reach, job, recipe=recipe, wide=True)

        def divide(window: Window) -> _Tile:
            return _tile(planes.image(window, reach), window, size, grid)

        writer, main = _writer(draft, grid, job), job.stage(0.05, 0.9)
        with writer, map_windows(divide, windows, main, memory) as tiles:
            for window, tile in tiles:
                numbers = merger.add(tile.superpixels, tile.borders, job)
                writer.write(window, np.append(numbers, np.int32(NO_OBJECT))[tile.labels])
        _redeem(draft, merger, path, grid, job.stage(0.9, 1))
    return merger.count


class _Planes:
    """Each layer's principal components, scaled to a total variance of its weight squared.

    The lesser ones are raised halfway to the first, so that colour counts beside light and shade.
    """

    def __init__(self, layers: Sequence[Layer], resources: ExitStack, seed: int, job: Job) -> None:
        self.recipes, self._readers, gains = [], [], []
        for number, (stack, weight) in enumerate(layers):
            part = job.part(number, len(layers))
            stack = stack.select(useful_bands(stack, part.stage(0, 0.5)))
            recipe = fit_recipe(Context("pca", COMPONENTS), stack, seed, part.stage(0.5, 1))
            spreads = recipe.spreads[:COMPONENTS]
            gains += list(weight / np.sqrt(spreads * spreads.sum()))
            self.recipes.append(recipe)
            self._readers.append(resources.enter_context(ImageReader(stack, recipe)))
        self.count, self._gains = len(gains), np.array(gains, np.float32)[:, None, None]

    def image(self, window: Window, reach: Reach) -> Image:
        images = [reader.image(window, reach) for reader in self._readers]
        values = np.concatenate([image.values for image in images])
        values *= self._gains
        return Image(values, images[0].valid, images[0].window)


def _tile(image: Image, window: Window, size: int, grid: Grid) -> _Tile:
    """The superpixels in `window` or just right of or below it, and its pixels' borders there."""
    found = superpixels(image.values, image.valid, size, COMPACTNESS, image.window[:2])
    wider = window._replace(width=window.width + 1, height=window.height + 1)
    labels = found.labels[image.slices(wider)]
    near = np.flatnonzero(np.bincount(labels.ravel() + 1, minlength=found.count + 1)[1:])
    places = np.full(found.count + 1, -1, np.int32)
    places[near] = np.arange(len(near))
    labels, names = places[labels], image.window.ids(found.anchors[near], grid.width)
    own = labels[: window.height, : window.width]
    sizes, means = found.sizes[near], _described(found, image.values)[:, near]
    # The borders inside the extra row and column are counted by the next tiles.
    extras = labels[window.height :], labels[:, window.width :]
    borders = [Superpixels(part, names).borders() for part in (labels, *extras)]
    borders[1:] = [each._replace(lengths=-each.lengths) for each in borders[1:]]
    regions = Regions(names, sizes, sizes - Superpixels(own, names).sizes, means)
    return _Tile(own, regions, Borders(*map(np.concatenate, zip(*borders))))


def _described(found: Superpixels, planes: np.ndarray) -> np.ndarray:
    """Each one's means, and its grain, which parts things of one colour like shrubs and grass."""
    means = found.means(planes).astype(float)
    variance = found.means(np.square(planes[:1])) - np.square(means[:1])
    return np.vstack([means, np.sqrt(np.maximum(variance, 0))])


def _redeem(draft: Path, merger: Merger, path: Path, grid: Grid, job: Job) -> None:
    bands = tuple(read_bands(draft))
    stack = Stack(bands[0].source.grid, bands)
    windows, reader = stack.windows(job.window_pixels), Reader(stack)

    def final(window: Window) -> np.ndarray:
        return merger.redeem(reader.read(window).values)

    with _writer(path, grid, job) as writer, reader, map_windows(final, windows, job) as tiles:
        for window, numbers in tiles:
            writer.write(window, numbers)


def _writer(path: Path, grid: Grid, job: Job) -> Writer:
    return Writer(path, grid, ["Segment"], np.dtype(np.int32), NO_OBJECT, {}, job.threads)

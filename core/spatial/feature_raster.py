"""Context features as a raster that carries its recipe: in a file, or computed as it is read."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..job import Job
from ..raster.bands import Band, Source
from ..raster.grid import Window
from ..raster.runner import map_windows
from ..raster.stack import BLOCK_BYTES, Stack
from ..raster.writer import Writer
from .image import NO_REACH, Reach
from .reading import ImageReader, square_side, square_windows
from .recipe import Recipe

RECIPE_KEY = "SPECTRACOVER_RECIPE"


def write_features(
    stack: Stack, recipe: Recipe, inputs: list[dict[str, Any]], path: Path, job: Job
) -> None:
    """`inputs` describes the imagery's bands, for the models that are trained on the result."""
    metadata = {RECIPE_KEY: json.dumps({"recipe": recipe.plain(), "inputs": inputs})}
    waiting = Reach(pixel_bytes=8 * len(recipe.names))  # results on their way to the file
    windows, memory = square_windows(stack, waiting, job, recipe=recipe)
    names, dtype = recipe.names, np.dtype(np.float32)
    writer = Writer(path, stack.grid, names, dtype, np.nan, metadata, job.threads)
    reader = ImageReader(stack, recipe)
    with writer, reader, map_windows(partial(_features, reader), windows, job, memory) as tiles:
        for window, values in tiles:
            writer.write(window, values)


def computed_bands(stack: Stack, recipe: Recipe) -> list[Band]:
    """The bands that `write_features` would write, without the file."""
    largest = Job(window_pixels=BLOCK_BYTES // (8 * len(recipe.names)))
    side = square_side(stack, NO_REACH, largest, recipe)[0]
    first = stack.sources[0]
    source = _ComputedSource(
        path=first.path,
        open_options=(),
        name=first.name,
        grid=stack.grid,
        band_count=len(recipe.names),
        block=(side, side),
        direct=False,
        files=tuple(stack.files),
        alpha=None,
        masked=False,
        inputs=stack,
        recipe=recipe,
    )
    return [
        Band(source, number, "float32", name, None, 1.0, 0.0, None)
        for number, name in enumerate(recipe.names, 1)
    ]


def computing_reach(stack: Stack) -> Reach | None:
    """The memory that computing any of these bands takes, if some are computed."""
    recipes = [each.recipe for each in stack.sources if isinstance(each, _ComputedSource)]
    return Reach(pixel_bytes=sum(2 * r.reach.pixel_bytes for r in recipes)) if recipes else None


def _features(reader: ImageReader, window: Window) -> np.ndarray:
    image = reader.image(window)
    np.copyto(image.values, np.nan, where=~image.valid)
    return image.values


@dataclass(frozen=True)
class _ComputedSource(Source):
    inputs: Stack = None  # type: ignore[assignment]
    recipe: Recipe = None  # type: ignore[assignment]

    def open(self) -> _ComputedDataset:
        return _ComputedDataset(ImageReader(self.inputs, self.recipe))


@dataclass(frozen=True)
class _ComputedDataset:
    """As much of a GDAL dataset as a Reader uses on its own grid."""

    reader: ImageReader

    def ReadAsArray(self, *area: int, buf_obj: np.ndarray, band_list: list[int]) -> None:  # noqa: N802
        features = _features(self.reader, Window(*area))
        for target, number in zip(buf_obj.reshape(-1, *features.shape[1:]), band_list):
            target[:] = features[number - 1]

    def FlushCache(self) -> None:  # noqa: N802
        """Nothing is kept."""

"""What lies at a point of the imagery: its spectrum, and the region of pixels like it."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.band_selection import useful_bands
from ..raster.polygons import outline_of
from ..raster.reader import Reader
from ..raster.scene_sample import sample_scene
from ..raster.stack import Stack
from ..raster.tile import Reach, Tile

# At a tolerance of 1, a pixel is too far at either limit, of value or of place, or at a mix.
UNLIKE = 2  # times the usual difference between neighbouring pixels
LEAST_UNLIKE = 0.5  # but no less than this, in a band's standard deviations over the scene
RADIUS = 6  # pixels; many small samples train better than a few huge ones
FEWEST = 20  # pixels; to find so many, a sample may go to twice the tolerance
NEARBY = 4  # pixels on each side of the click, in which the texture is measured
CORE = 9  # the pixels most like the clicked one, whose median stands for the cover
TINY = 1e-12

Pixel = tuple[int, int]  # row and column


def spectrum_at(stack: Stack, x: float, y: float) -> np.ndarray | None:
    """None off the imagery and on nodata."""
    if (pixel := stack.grid.pixel_at(x, y)) is None:
        return None
    with Reader(stack.as_floats()) as reader:
        tile = reader.read(pixel)
    return tile.values.ravel() if tile.valid.all() else None


class GrownSample(NamedTuple):
    wkb: bytes
    ids: np.ndarray  # of its pixels: row * the grid's width + column


class RegionGrower:
    """Grows a sample over the connected pixels that are near the click in value and in place.

    Values count in units of the texture around the click, so rough and smooth covers give samples
    of about one size. Differences that are slight for the scene count little on any cover.
    """

    def __init__(self, imagery: Stack, job: Job) -> None:
        self.imagery = imagery
        useful = imagery if imagery.steps else imagery.select(useful_bands(imagery, job))
        self._stack = useful.as_floats()
        values = sample_scene(useful, job).values
        low, high = np.percentile(values, [2, 98], axis=1)  # clouds must not set the scale
        self._least = LEAST_UNLIKE * values.clip(low[:, None], high[:, None]).std(axis=1)

    def grow(self, x: float, y: float, tolerance: float = 1) -> GrownSample:
        """A higher tolerance only ever adds pixels."""
        grid = self._stack.grid
        if (click := grid.pixel_at(x, y)) is None:
            raise InputError(tr("That point is off the imagery."))
        with Reader(self._stack) as reader:
            tile = reader.around(click, Reach(max(math.ceil(RADIUS * tolerance), FEWEST)))
        seed = click.row - tile.window.row, click.col - tile.window.col
        if not tile.valid[seed]:
            raise InputError(tr("The imagery has no data at that point."))
        limits = np.maximum(UNLIKE * _texture(tile, seed), self._least).clip(TINY)
        marks, distances = np.zeros(tile.window.shape, np.uint8), _distances(tile, seed, limits)
        for count, (distance, pixel) in enumerate(_flood(distances, seed)):
            if distance > tolerance * (2 if count < FEWEST else 1):
                break
            marks[pixel] = 1
        ids = tile.window.ids(np.flatnonzero(marks), grid.width)
        return GrownSample(outline_of(marks, grid.part(tile.window)), ids)


def _distances(tile: Tile, seed: Pixel, limits: np.ndarray) -> np.ndarray:
    """Of each pixel from the cover at the seed, in value and place together."""
    planes, gains = tile.planes, 1 / limits[:, None, None]

    def unlike(spectrum: np.ndarray) -> np.ndarray:
        return np.where(tile.valid, _rms((planes - spectrum[:, None, None]) * gains), np.inf)

    # The clicked pixel alone is as noisy as any other.
    core = islice(_flood(unlike(planes[:, seed[0], seed[1]]), seed), CORE)
    spectrum = np.median([planes[:, row, col] for _, (row, col) in core], axis=0)
    rows, cols = np.indices(tile.window.shape)
    return np.hypot(unlike(spectrum), np.hypot(rows - seed[0], cols - seed[1]) / RADIUS)


def _texture(tile: Tile, seed: Pixel) -> np.ndarray:
    """For each band, the usual difference between neighbours near the seed."""
    rows, cols = (slice(max(at - NEARBY, 0), at + NEARBY + 1) for at in seed)
    planes, valid = tile.planes[:, rows, cols].astype(float), tile.valid[rows, cols]
    down = np.diff(planes, axis=1)[:, valid[1:] & valid[:-1]]
    across = np.diff(planes, axis=2)[:, valid[:, 1:] & valid[:, :-1]]
    differences = np.abs(np.hstack([down, across]))
    if not differences.size:
        return np.zeros(len(planes))
    means = differences.mean(axis=1).clip(TINY)
    # Scaled by a median, so that an edge nearby does not pass for texture.
    return means * np.median(_rms(differences / means[:, None]))


def _rms(differences: np.ndarray) -> np.ndarray:
    return np.sqrt((differences**2).mean(axis=0))


def _flood(distances: np.ndarray, seed: Pixel) -> Iterator[tuple[float, Pixel]]:
    """The seed, then always the nearest pixel that shares a side with those so far."""
    waiting, unseen = [(0.0, seed)], np.pad(np.isfinite(distances), (0, 1))  # -1 is in the padding
    unseen[seed] = False
    while waiting:
        distance, (row, col) = heapq.heappop(waiting)
        yield distance, (row, col)
        for pixel in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if unseen[pixel]:
                unseen[pixel] = False
                heapq.heappush(waiting, (distances[pixel], pixel))

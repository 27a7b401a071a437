"""A map with its smoothing and its corrections: a look at part of it, and the whole as a file."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import LandClass
from ..model.preview import MOST_PIXELS, Picture, View, palette
from ..raster.band_reading import read_bands
from ..raster.grid import Window
from ..raster.polygons import outline_of
from ..raster.stack import Stack
from ..raster.superpixels import connected_pieces
from ..raster.tile import Reach
from .corrections import Corrections
from .map_cleaning import Cleaning, majority, sieve_array, smooth_map

EXACT_PIXELS = 2**21  # a wider view shows every few pixels, and no smoothing
SIEVE_HALO = 128  # pixels round a view, in which the patches that it cuts are still measured
PATCH_REACHES = (128, 512, 1024)  # pixels from a click
FEW_EDGES, MOST_EDGES = 5_000, 80_000  # of pixels in an outline; long ones are slow to burn


class Patch(NamedTuple):
    name: str  # of its class
    wkb: bytes
    whole: bool  # or it was too large, and this is the part round the click
    filled: bool  # whether it covers its holes too, so that only its class may be replaced


class Refinement:
    """Corrections follow the smoothing, which would wear them away.

    Those at the start that cover the whole map precede it, so that clusters which were given one
    name are smoothed as one class.
    """

    def __init__(self, corrections: Corrections, cleaning: Cleaning) -> None:
        self.corrections, self.map, self._cleaning = corrections, corrections.map, cleaning
        self._radius, self._least = cleaning.smoothing_radius, cleaning.least_pixels(self.map)
        self._first = list(takewhile(lambda step: step.everywhere, corrections.steps))
        self._last = corrections.steps[len(self._first) :]
        self._stack = Stack(self.map.grid, (self.map.band,), categorical=True)

    @property
    def smooths(self) -> bool:
        return bool(self._radius or self._least > 1)

    def write(self, path: Path, job: Job) -> None:
        corrections, band, steps = self.corrections, self.map.band, self.corrections.steps
        with TemporaryDirectory(dir=path.parent) as folder:
            if self.smooths:
                named, smooth = Path(folder, "named.tif"), Path(folder, "smooth.tif")
                corrections.write(band, self._first, corrections.legend, named, job.stage(0, 0.15))
                cleaning = replace(self._cleaning, min_size=self._least, unit="pixels")
                smooth_map(read_bands(named)[0], cleaning, smooth, job.stage(0.15, 0.85))
                band, steps, job = read_bands(smooth)[0], self._last, job.stage(0.85, 1)
            corrections.write(band, steps, corrections.final_legend, path, job)

    def picture(self, view: View) -> tuple[Picture | None, bool]:
        """None if the view misses the map. Also whether it had to leave out the smoothing."""
        if (window := self.map.grid.window_of(view.bounds)) is None:
            return None, False
        seen = self._stack.glimpse(window, MOST_PIXELS)
        if rough := window.size > EXACT_PIXELS:
            classes, grid = self._read(seen, seen.grid.whole), seen.grid
            self.corrections.corrector(self.corrections.steps, grid)(classes, grid.whole)
        else:
            classes, grid = self.classes(window), self.map.grid.part(window)
        picture = Picture(grid, palette(self.corrections.legend).take(classes))
        return picture.in_crs(view.crs), rough and self.smooths

    def classes(self, window: Window) -> np.ndarray:
        """As in the written map, except that a small patch may join another neighbour there."""
        grid, nodata = self.map.grid, self.corrections.legend.size + 1
        wider = Reach(self._radius + min(2 * self._least, SIEVE_HALO)).around(window, grid.whole)
        classes = self._read(self._stack, wider)
        self.corrections.corrector(self._first, grid)(classes, wider)
        if self._radius:
            classes = majority(classes, classes < nodata, self._radius)
        if self._least > 1:
            sides = 8 if self._cleaning.diagonals else 4
            classes = sieve_array(classes, classes < nodata, self._least, sides)
        classes = classes[wider.slices(window)]
        self.corrections.corrector(self._last, grid)(classes, window)
        return classes

    def class_at(self, x: float, y: float) -> LandClass:
        legend = self.corrections.legend
        if (found := self.classes(self._pixel(x, y)).item()) > legend.size:
            raise InputError(tr("The map has no data at that point."))
        return (*legend.classes, legend.unclassified)[found]

    def patch_at(self, x: float, y: float, job: Job) -> Patch:
        """The pixels of one class that hang together with this one by their sides."""
        name, pixel, grid = self.class_at(x, y).name, self._pixel(x, y), self.map.grid
        for reach in PATCH_REACHES:
            job.check()
            window = Reach(reach).around(pixel, grid.whole)
            classes, spot = self.classes(window), window.slices(pixel)
            alike = classes == classes[spot]
            pieces = _pieces(alike)
            marks = pieces == pieces[spot]
            whole = not _is_cut(marks, window, grid.whole)
            if filled := _edges(marks) > FEW_EDGES:
                marks = _without_holes(marks, alike)
            if _edges(marks) > MOST_EDGES and reach > PATCH_REACHES[0]:
                break
            patch = Patch(name, outline_of(marks, grid.part(window)), whole, filled)
            if whole:
                break
        return patch

    def _pixel(self, x: float, y: float) -> Window:
        if (pixel := self.map.grid.pixel_at(x, y)) is None:
            raise InputError(tr("That point is off the map."))
        return pixel

    def _read(self, stack: Stack, window: Window) -> np.ndarray:
        reader = self.corrections.reader(stack)
        with reader:
            return reader.classes(window).reshape(window.shape)


def _pieces(marks: np.ndarray) -> np.ndarray:
    """A number for each connected piece of the marks, and -1 elsewhere."""
    return connected_pieces(marks.view(np.int8) - np.int8(1)).labels


def _edges(marks: np.ndarray) -> int:
    return sum(int(np.count_nonzero(np.diff(marks, axis=axis))) for axis in (0, 1))


def _without_holes(marks: np.ndarray, alike: np.ndarray) -> np.ndarray:
    """Except for the holes that hold other patches of the same class."""
    holes = _pieces(~marks)
    kept = np.zeros(holes.max() + 2, bool)
    for some in (holes[alike & ~marks], holes[[0, -1]], holes[:, [0, -1]]):
        kept[some] = True
    return marks | ~kept.take(holes)


def _is_cut(marks: np.ndarray, window: Window, whole: Window) -> bool:
    """Whether the marks reach a side of the window beyond which the map goes on."""
    sides = marks[:, 0], marks[0], marks[:, -1], marks[-1]
    beyond = window.col, window.row, whole.right - window.right, whole.bottom - window.bottom
    return any(more and side.any() for side, more in zip(sides, beyond))

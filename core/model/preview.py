"""A picture of what a model would map in part of a scene."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..gdal_scope import gdal, gdal_array, gdal_scope, on_lasting_thread, same_crs
from ..job import Job
from ..language import tr
from ..legend import Legend, to_rgb
from ..raster.grid import Grid, Window
from ..raster.reader import Reader
from ..raster.stack import Stack
from ..raster.tile import Tile
from .feature_rasters import bands_for
from .model import TrainedModel
from .predictor import Predictor

MOST_PIXELS = 2**19  # about a laptop's map canvas
MOST_VALUES = 2**24  # pixels times bands


class View(NamedTuple):
    bounds: tuple[float, ...]  # west, south, east and north in the imagery's CRS
    crs: str  # the one to draw in


class Picture(NamedTuple):
    grid: Grid
    colours: np.ndarray  # by row and column: red, green, blue and alpha as the bytes of a uint32


class Previewer:
    """Keeps the last view's pixels, so that another model for it costs no reading."""

    def __init__(self) -> None:
        self._kept: dict[tuple[Stack, Window], Tile] = {}

    def picture(self, model: TrainedModel, imagery: Stack, view: View, job: Job) -> Picture | None:
        """None if the view misses the imagery. A wide view is classified at every few pixels."""
        window = imagery.grid.window_of(view.bounds)
        if window is None:
            return None
        seen = imagery.glimpse(window, min(MOST_PIXELS, MOST_VALUES // len(imagery.bands)))
        if seen.rough and model.looks_around:
            raise InputError(
                tr("This model looks at each pixel's neighbours. Zoom in to preview it.")
            )
        stack, window = (seen, seen.grid.whole) if seen.rough else (imagery, window)
        classes = self._classes(model, stack, window, job)
        picture = Picture(seen.grid, _palette(model.legend).take(classes))
        return picture if same_crs(imagery.grid.crs, view.crs) else _reprojected(picture, view.crs)

    def _classes(self, model: TrainedModel, imagery: Stack, window: Window, job: Job) -> np.ndarray:
        stack, earlier, tiles = bands_for(model, imagery, job), self._kept, {}

        class RememberingReader(Reader):
            def read_as_stored(self, part: Window) -> Tile:
                key = self.stack, part
                tiles[key] = earlier.get(key) or self.read(part)
                return tiles[key]

        reader = Reader if model.looks_around else RememberingReader
        with Predictor(model, stack, reader) as predictor:
            classes = predictor.classes(window, job)
        self._kept = tiles
        return classes


def _palette(legend: Legend) -> np.ndarray:
    shown = [(*to_rgb(each.colour), 255) for each in (*legend.classes, legend.unclassified)]
    return np.array([*shown, (0, 0, 0, 0)], np.uint8).view(np.uint32).ravel()


@on_lasting_thread
def _reprojected(picture: Picture, crs: str) -> Picture:
    with gdal_scope(tr("Cannot show the preview in the map's CRS")):
        source = gdal_array.OpenArray(picture.colours)
        source.SetGeoTransform(picture.grid.transform)
        source.SetProjection(picture.grid.crs)
        warped = gdal.Warp("", source, format="MEM", dstSRS=crs)
        grid = Grid(warped.RasterXSize, warped.RasterYSize, warped.GetGeoTransform(), crs)
        return Picture(grid, warped.ReadAsArray())

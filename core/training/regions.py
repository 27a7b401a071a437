"""What lies at a point of the imagery: its spectrum, and the region of pixels like it."""

from __future__ import annotations

import numpy as np
from osgeo import gdal, gdal_array, ogr

from ..errors import InputError
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..raster.grid import Grid, Window
from ..raster.scene_sample import sample_scene
from ..raster.screening import useful_bands
from ..raster.stack import Stack
from ..spatial.image import Image, Reach
from ..spatial.reading import ImageReader
from ..vector.footprints import memory_layer

RADIUS = 30  # pixels; many small samples train better than a few huge ones


def spectrum_at(stack: Stack, x: float, y: float) -> np.ndarray | None:
    """None off the imagery and on nodata."""
    if (pixel := _pixel_at(stack.grid, x, y)) is None:
        return None
    with ImageReader(stack) as reader:
        image = reader.image(pixel)
    return image.values.ravel() if image.valid.all() else None


class RegionGrower:
    """Bands count in units of their spread over the scene, so one tolerance suits any imagery."""

    def __init__(self, imagery: Stack, job: Job) -> None:
        self.imagery = imagery
        self._stack = imagery.select(useful_bands(imagery, job))
        values = sample_scene(self._stack, job).values
        low, high = np.percentile(values, [2, 98], axis=1)  # clouds must not set the scale
        spread = values.clip(low[:, None], high[:, None]).std(axis=1)
        self._gain = 1 / np.where(spread > 0, spread, np.inf)

    def grow(self, x: float, y: float, tolerance: float) -> bytes:
        """WKB of the connected pixels whose root-mean-square difference is within the tolerance."""
        grid = self._stack.grid
        if (seed := _pixel_at(grid, x, y)) is None:
            raise InputError(tr("That point is off the imagery."))
        with ImageReader(self._stack) as reader:
            image = reader.image(seed, Reach(RADIUS))
        if not image.crop(seed).valid.all():
            raise InputError(tr("The imagery has no data at that point."))
        alike = image.valid & (self._differences(image, seed) <= tolerance)
        rows, cols = np.ogrid[: image.window.height, : image.window.width]
        row, col = seed.row - image.window.row, seed.col - image.window.col
        alike &= np.hypot(rows - row, cols - col) <= RADIUS
        alike[row, col] = True
        return _outline(alike, grid.part(image.window), col, row)

    def _differences(self, image: Image, seed: Window) -> np.ndarray:
        deviations = (image.values - image.crop(seed).values) * self._gain[:, None, None]
        return np.sqrt((deviations**2).mean(axis=0))


def _pixel_at(grid: Grid, x: float, y: float) -> Window | None:
    col, row = np.floor(grid.to_pixel(x, y))
    return Window(int(col), int(row), 1, 1) if grid.whole.holds(col, row) else None


def _outline(marks: np.ndarray, grid: Grid, col: int, row: int) -> bytes:
    """Of the patch of marks that holds this pixel."""
    with gdal_scope(tr("Cannot outline the region")):
        raster = gdal_array.OpenArray(marks.astype(np.uint8))
        raster.SetGeoTransform(grid.transform)
        band, (_source, layer) = raster.GetRasterBand(1), memory_layer()
        gdal.Polygonize(band, band, layer, -1)
        centre = ogr.Geometry(ogr.wkbPoint)
        centre.AddPoint_2D(*map(float, grid.to_map(col + 0.5, row + 0.5)))
        shapes = (feature.GetGeometryRef().Clone() for feature in layer)
        return bytes(next(shape for shape in shapes if shape.Intersects(centre)).ExportToWkb())

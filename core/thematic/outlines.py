"""The patches of a mask as polygons."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from osgeo import gdal, ogr

from ..errors import InputError
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..raster.areas import pixel_hectares
from ..raster.grid import Grid
from ..spatial.lines import line_by_line
from ..table import Table
from ..vector.footprints import memory_layer

MAX_POLYGONS = 500_000


def outline(path: Path, grid: Grid, job: Job) -> Table:
    """A polygon for each patch of 1s, largest first. Pixels that only touch corners are apart."""
    with gdal_scope(tr("Cannot trace the polygons")):
        _store, layer = memory_layer()
        _trace(path, grid, layer, job)
        patches = sorted(
            (_patch(feature.geometry()) for feature in layer if feature["code"] == 1), reverse=True
        )
    areas, x, y = np.array([patch[:3] for patch in patches]).reshape(-1, 3).T
    _, a, b, _, d, e = grid.transform
    pixels = np.rint(areas / abs(a * e - b * d)).astype(np.int64)
    # The pixel at the centroid has the patch's mean area, to first order.
    hectares = pixels * pixel_hectares(grid, *grid.to_pixel(x, y)) if patches else areas
    rows = list(zip(pixels.tolist(), hectares.tolist()))
    shapes = [patch[3] for patch in patches]
    return Table({"pixels": int, "hectares": float}, rows, shapes, "Polygon", grid.crs)


def _trace(path: Path, grid: Grid, layer: ogr.Layer, job: Job) -> None:
    def proceed(fraction: float, *unused: object) -> bool:
        return report(fraction) and layer.GetFeatureCount() <= MAX_POLYGONS

    layer.CreateField(ogr.FieldDefn("code", ogr.OFTInteger))
    with gdal.Translate("", str(path), format="VRT") as view, line_by_line(job, view) as report:
        view.SetGeoTransform(grid.transform)
        band = view.GetRasterBand(1)
        try:
            gdal.Polygonize(band, band, layer, 0, callback=proceed)
        finally:  # GDAL reports our stopping it as a failure
            if layer.GetFeatureCount() > MAX_POLYGONS:
                raise InputError(
                    tr("There are more than {:,} polygons. Use the mask alone.", MAX_POLYGONS)
                )


def _patch(shape: ogr.Geometry) -> tuple[float, float, float, bytes]:
    x, y = shape.Centroid().GetPoint_2D()
    return shape.GetArea(), x, y, bytes(shape.ExportToWkb())

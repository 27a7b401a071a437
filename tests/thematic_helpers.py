"""Named maps and closed-form areas, for the tests of areas, change and water."""

import numpy as np
from helpers import TRANSFORM, gdal_errors, write_raster
from osgeo import gdal

EQUAL_AREA = 3035  # a pixel of 10 m is exactly 0.01 ha


def write_map(path, codes, names=None, transform=TRANSFORM, crs=EQUAL_AREA, nodata=255):
    """A map as another program would write it. `names` is keyed by code."""
    path = write_raster(path, np.asarray(codes, np.uint8), transform, crs, NoDataValue=nodata)
    if names:
        with gdal_errors(), gdal.Open(str(path), gdal.GA_Update) as dataset:
            listed = [names.get(code, "") for code in range(max(names) + 1)]
            dataset.GetRasterBand(1).SetCategoryNames(listed)
    return str(path)


@gdal_errors()
def names_in(path):
    dataset = gdal.Open(str(path))
    table = dataset.GetRasterBand(1).GetDefaultRAT()
    rows = range(table.GetRowCount())
    return {table.GetValueAsInt(row, 0): table.GetValueAsString(row, 1) for row in rows}


def zone_hectares(south, north, degrees_wide):
    """Between two parallels on the WGS 84 ellipsoid."""
    a, flattening = 6378137, 1 / 298.257223563
    e = np.sqrt(flattening * (2 - flattening))
    sine = np.sin(np.radians([south, north]))
    q = sine / (1 - (e * sine) ** 2) + np.arctanh(e * sine) / e
    return a**2 * (1 - e**2) / 2 * np.radians(degrees_wide) * (q[1] - q[0]) / 1e4

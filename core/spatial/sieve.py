"""GDAL's sieve, which gives each patch under a size to its largest neighbour."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array

from ..errors import OutputError
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..raster.bands import Band
from .lines import line_by_line


def sieve_array(classes: np.ndarray, valid: np.ndarray, pixels: int, sides: int) -> np.ndarray:
    """`sides` is 4 or 8: how many neighbours of a pixel can be of its patch."""
    result = classes.copy()
    with gdal_scope(tr("Cannot remove the small patches")):
        datasets = [gdal_array.OpenArray(each) for each in (classes, valid.view(np.uint8), result)]
        gdal.SieveFilter(*(each.GetRasterBand(1) for each in datasets), pixels, sides)
        datasets[-1].FlushCache()
    return result


def sieve_file(band: Band, path: Path, pixels: int, sides: int, job: Job) -> None:
    """Into a plain file. GDAL works line by line, but keeps some bytes for every patch."""
    with gdal_scope(tr("Cannot write '{}'", path.name), OutputError):
        source = band.source.open()
        values, grid = source.GetRasterBand(1), band.source.grid
        driver = gdal.GetDriverByName("GTiff")
        with driver.Create(str(path), grid.width, grid.height, 1, values.DataType) as target:
            written = target.GetRasterBand(1)
            written.SetNoDataValue(values.GetNoDataValue())
            with line_by_line(job, source, target) as callback:
                gdal.SieveFilter(
                    values, values.GetMaskBand(), written, pixels, sides, callback=callback
                )

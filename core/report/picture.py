"""A small picture of a map."""

from __future__ import annotations

import os

import numpy as np
from osgeo import gdal, gdal_array

from ..errors import OutputError
from ..gdal_scope import gdal_scope
from ..language import tr
from ..legend import UNCLASSIFIED_COLOUR
from ..palette import to_rgb
from ..raster.class_map import NO_CODE, ClassMap


def map_png(class_map: ClassMap) -> bytes:
    """The map in its own colours, with nodata transparent."""
    colours = {each.code: each.colour for each in class_map.legend.classes}
    colours |= dict.fromkeys(class_map.unclassified, UNCLASSIFIED_COLOUR)
    codes = sorted(colours)
    palette = np.array([(0, 0, 0, 0), *((*to_rgb(colours[c]), 255) for c in codes)], np.uint8)
    picture = class_map.picture[::-1] if class_map.grid.transform[5] > 0 else class_map.picture
    places = np.searchsorted([NO_CODE, *codes], picture)
    path = f"/vsimem/{os.urandom(8).hex()}.png"
    with gdal_scope(tr("Cannot draw the map"), OutputError):
        source = gdal_array.OpenArray(palette.T.take(places, axis=1))
        gdal.GetDriverByName("PNG").CreateCopy(path, source, options=["ZLEVEL=3"]).Close()
        file = gdal.VSIFOpenL(path, "rb")
        content = gdal.VSIFReadL(1, gdal.VSIStatL(path).size, file)
        gdal.VSIFCloseL(file)
        gdal.Unlink(path)
    return bytes(content)

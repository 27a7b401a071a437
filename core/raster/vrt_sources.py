"""How a virtual raster puts each of its files on its grid."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal

from ..errors import InputError
from ..gdal_scope import gdal_scope, on_lasting_thread, same_crs
from ..language import tr
from .bands import SATURATED, Band, Source
from .grid import Grid
from .stack import Stack
from .vrt_xml import dataset_xml, nested, tag, text, transform_xml, type_name


def reading(stack: Stack, band: Band, folder: Path | None, index: object = None) -> str:
    """The inside of a source element that puts `band` on the grid."""
    source = band.source
    if (span := span_of(stack, source)) is None:
        return nested(_warped(stack, band))
    path, names = Path(source.path), ("xOff", "yOff", "xSize", "ySize")
    inside = folder is not None and folder in path.parents
    name = path.relative_to(folder).as_posix() if folder and inside else source.path
    options = [option.partition("=") for option in source.open_options]
    return "".join(
        [
            tag("SourceFilename", text(name), relativeToVRT=int(inside)),
            tag("OpenOptions", "".join(tag("OOI", text(v), key=k) for k, _, v in options))
            * bool(options),
            tag("SourceBand", index or band.index),
            tag("SrcRect", **dict(zip(names, source.grid.whole))),
            tag("DstRect", **dict(zip(names, span))),
        ]
    )


def source_xml(stack: Stack, band: Band, folder: Path | None) -> str:
    """A source element. Saturated pixels are skipped, which leaves the band's nodata there."""
    if SATURATED in band.fills and band.nodata is not None:
        return tag("ComplexSource", reading(stack, band, folder) + tag("NODATA", SATURATED))
    return tag("SimpleSource", reading(stack, band, folder))


def storage(stack: Stack, band: Band) -> tuple[np.dtype, float | None]:
    """The band's type and nodata. One that may not fill the grid needs a way to say so."""
    if band.nodata is not None or _fills(stack, band.source):
        return np.dtype(band.dtype), band.nodata
    return np.result_type(band.dtype, np.float32), math.nan


def span_of(stack: Stack, source: Source) -> tuple[float, ...] | None:
    """Where a source lies on the grid, if stretching it is all that it takes to put it there."""
    if not same_crs(stack.grid.crs, source.grid.crs):
        return None
    cols, rows = np.round(stack.grid.to_pixel(*source.grid.corners()), 3).tolist()
    width, height = cols[3] - cols[0], rows[3] - rows[0]
    upright = cols[0] == cols[2] and rows[0] == rows[1]
    whole = all(value.is_integer() for value in cols + rows)
    if upright and whole and width >= source.grid.width and height >= source.grid.height:
        return cols[0], rows[0], width, height
    return None


def _fills(stack: Stack, source: Source) -> bool:
    if (span := span_of(stack, source)) is None:
        return False
    col, row, width, height = span
    return (
        max(col, row) <= 0 and col + width >= stack.grid.width and row + height >= stack.grid.height
    )


def _warped(stack: Stack, band: Band) -> str:
    """The VRT of one band, resampled. What its file's alpha band hides becomes nodata."""
    dtype, nodata = storage(stack, band)
    dataset, index = band.source.open(), band.index
    if SATURATED in band.fills and band.nodata is not None:  # which must not be averaged in
        own = Stack(band.source.grid, (band,))
        content = tag("NoDataValue", band.nodata) + source_xml(own, band, None)
        content = transform_xml(own.grid) + tag("VRTRasterBand", content, dataType="UInt16")
        dataset, index = gdal.Open(dataset_xml(own.grid, content)), 1
    options = ["-ot", type_name(dtype), "-srcnodata", band.blank, "-dstnodata", nodata]
    options += ["-r", replace(stack, bands=(band,)).resampling(band.source), "-srcband", index]
    return warp_xml(dataset, band.source, stack.grid, options)


@on_lasting_thread
def warp_xml(dataset: gdal.Dataset, source: Source, grid: Grid, options: list[Any]) -> str:
    x, y = grid.corners()
    if grid.transform[2] or grid.transform[4] or grid.transform[1] < 0 or grid.transform[5] > 0:
        raise InputError(
            tr(
                "'{}' cannot be stacked on a rotated or flipped grid. Warp the first raster to "
                "north-up.",
                source.name,
            )
        )
    options += ["-of", "VRT", "-et", "0.01", "-ovr", "NONE"]
    options += ["-ts", grid.width, grid.height, "-te", x.min(), y.min(), x.max(), y.max()]
    if crs := source.grid.crs or grid.crs:
        options += ["-s_srs", crs, "-t_srs", grid.crs or crs]
    with gdal_scope(tr("Cannot put '{}' on the grid", source.name)):
        warped = gdal.Warp("", dataset, options=[str(each) for each in options])
        return warped.GetMetadata("xml:VRT")[0]

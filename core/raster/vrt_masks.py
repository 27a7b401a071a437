"""The mask of a virtual raster: clouds, ranges of nodata, collars, alpha and outlines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from osgeo import gdal, ogr

from .bands import Band
from .grid import Grid, Window
from .stack import Stack
from .vrt_sources import reading, span_of, warp_xml
from .vrt_xml import dataset_xml, nested, tag, text, transform_xml

FAR = 1e300  # stands for an open end of a range


def mask_xml(
    stack: Stack, masks: Sequence[Band], outline: Sequence[ogr.Geometry], folder: Path | None
) -> str:
    """Empty if nothing is hidden."""
    sources = [_within(stack.grid, outline)] if outline else []
    sources += _mask_sources(stack, masks, folder)
    return tag("MaskBand", _combined(sources, "min")) if sources else ""


def _mask_sources(stack: Stack, masks: Sequence[Band], folder: Path | None) -> Iterator[str]:
    """Sources that are 0 where a pixel is to be hidden."""
    for band in (*stack.bands, *masks):
        if band.nodata_ranges and band in masks and stack.fineness(band.source) > 2:
            yield nested(_coarse_mask(stack, band))
        elif band.nodata_ranges:
            yield reading(stack, band, folder) + tag("LUT", _lookup(band))
    for rows, collar in stack.collars:
        for value in collar.seen:
            table = tag("LUT", _table([(value, value)]))
            sources = [reading(stack, stack.bands[at], None) + table for at in rows]
            sources += [_within(stack.grid, list(map(_box, collar.inner)))] if collar.inner else []
            yield nested(dataset_xml(stack.grid, _combined(sources, "max")))
    for source, band in {band.source: band for band in stack.bands}.items():
        if (source.alpha or source.masked) and span_of(stack, source):
            yield reading(stack, band, folder, source.alpha or "mask,1") + tag("LUT", "0:0,1:255")
        elif source.masked:
            mask, method = gdal.Open(source.mask_text()), stack.mask_resampling(source)
            yield nested(warp_xml(mask, source, stack.grid, ["-r", method]))


def _coarse_mask(stack: Stack, band: Band) -> str:
    """The VRT that hides an averaged pixel if the mask hides any part of it."""
    own = Stack(band.source.grid, (band,))
    hiding = _combined([reading(own, band, None) + tag("LUT", _lookup(band))], "min")
    dataset = gdal.Open(dataset_xml(own.grid, transform_xml(own.grid) + hiding))
    return warp_xml(dataset, band.source, stack.grid, ["-r", "min"])


def _within(grid: Grid, polygons: Sequence[ogr.Geometry]) -> str:
    """A source that is 0 outside polygons, which are in columns and rows."""
    whole = ogr.Geometry(ogr.wkbGeometryCollection)
    for polygon in polygons:
        whole.AddGeometry(polygon.MakeValid(["METHOD=STRUCTURE"]))
    white = dataset_xml(
        grid, tag("VRTRasterBand", tag("NoDataValue", 255) + tag("HideNoDataValue", 1))
    )
    same = "".join(tag(f"{end}GeoTransform", "0,1,0,0,0,1") for end in ("Src", "Dst"))
    options = [
        tag("Option", 0, name="INIT_DEST"),
        tag("SourceDataset", text(white)),
        tag("Transformer", tag("GenImgProjTransformer", same)),
        tag("BandList", tag("BandMapping", src=1, dst=1)),
        tag("Cutline", whole.Buffer(0).ExportToWkt()),
    ]
    content = tag("VRTRasterBand", dataType="Byte", subClass="VRTWarpedRasterBand")
    content += tag("GDALWarpOptions", "".join(options))
    return nested(dataset_xml(grid, content, subClass="VRTWarpedDataset"))


def _box(window: Window) -> ogr.Geometry:
    left, top, right, bottom = window.col, window.row, window.right, window.bottom
    ring = f"{left} {top},{right} {top},{right} {bottom},{left} {bottom},{left} {top}"
    return ogr.CreateGeometryFromWkt(f"POLYGON(({ring}))")


def _lookup(band: Band) -> str:
    raw = (np.clip(band.nodata_ranges, -FAR, FAR) - band.offset) / band.scale
    return _table(np.sort(np.clip(raw, -FAR, FAR)).tolist())


def _table(ranges: Sequence[tuple[float, float]]) -> str:
    """From raw values to 0 within the ranges, and to 255 elsewhere."""
    spans: list[list[float]] = []
    for low, high in sorted(ranges):
        low, high = low - 1e-7 * abs(low) - 1e-30, high + 1e-7 * abs(high) + 1e-30
        if spans and low <= spans[-1][1]:
            spans[-1][1] = max(high, spans[-1][1])
        else:
            spans.append([low, high])
    return ",".join(f"{a:.9g}:255,{a:.9g}:0,{b:.9g}:0,{b:.9g}:255" for a, b in spans)


def _combined(sources: Sequence[str], function: str) -> str:
    """A band of the least or the greatest of some masks."""
    content = "".join(tag("ComplexSource", source) for source in sources)
    if len(sources) == 1:
        return tag("VRTRasterBand", content, dataType="Byte")
    content += tag("PixelFunctionType", function) + tag("SourceTransferType", "Byte")
    return tag("VRTRasterBand", content, dataType="Byte", subClass="VRTDerivedRasterBand")

"""A stack as a GDAL virtual raster (VRT), which points at its files and copies no pixel."""

from __future__ import annotations

import html
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from osgeo import gdal, gdal_array, ogr

from ..errors import InputError
from ..gdal_scope import gdal_scope, same_crs
from ..language import tr
from .bands import Band, Source, read_bands
from .grid import Grid, Window
from .stack import Stack

VRT = (".vrt",)
NOT_ZERO = "-1e-30:255,0:0,1e-30:255"
FAR = 1e300  # stands for an open end of a range


class Formula(NamedTuple):
    """A band that is computed from the scaled values of others."""

    name: str
    terms: Sequence[tuple[Band, float, float]]  # each is a band, a gain and an offset
    function: str = ""  # one of GDAL's built-in pixel functions, for more than one term


def stack_xml(
    stack: Stack,
    masks: Sequence[Band] = (),
    folder: Path | None = None,
    metadata: Mapping[str, str] | None = None,
    formulas: Sequence[Formula] = (),
    outline: Sequence[ogr.Geometry] = (),
) -> str:
    """The text of a VRT. Pixels within the `nodata_ranges` of any of `masks` are hidden, and so
    are those outside any `outline` of polygons, which are in columns and rows.

    Files inside `folder`, where the VRT is to be saved, are named relative to it. With
    `formulas`, the VRT has a band for each of those in place of the stack's own.
    """
    grid, parts = stack.grid, [_metadata(metadata or {})]
    if grid.georeferenced:
        parts += [tag("SRS", text(grid.crs))] * bool(grid.crs)
        parts += [_transform(grid)]
    with gdal_scope(tr("Cannot stack the bands")):
        computed = [_formula_xml(stack, each, at, folder) for at, each in enumerate(formulas, 1)]
        parts += computed or [
            _band_xml(stack, b, at, folder) for at, b in enumerate(stack.bands, 1)
        ]
        hiding = [_within(grid, outline)] if outline else []
        if hiding := [*hiding, *_mask_sources(stack, masks, folder)]:
            parts += [tag("MaskBand", _combined(hiding, "min"))]
    return _dataset(grid, "\n".join(["", *filter(None, parts), ""]))


def virtual_bands(xml: str, name: str, files: Sequence[str]) -> list[Band]:
    """The bands of a VRT that is saved nowhere."""
    bands = read_bands(xml)
    source = replace(bands[0].source, name=name, files=tuple(files))
    return [replace(band, source=source) for band in bands]


def tag(element: str, content: object = "", **attributes: object) -> str:
    """`content` is XML; users' words must go through `text`."""
    written = "".join(f' {key}="{text(value)}"' for key, value in attributes.items())
    return f"<{element}{written}>{content}</{element}>"


def text(value: object) -> str:
    return html.escape(str(value))


def _band_xml(stack: Stack, band: Band, number: int, folder: Path | None) -> str:
    dtype, nodata = _storage(stack, band)
    details = {"wavelength": band.wavelength, "fwhm": band.width}
    items = {key: f"{value:.10g}" for key, value in details.items() if value}
    items |= {"wavelength_units": "Nanometers"} if items else {}
    items |= {"bbl": "0"} if band.flagged_bad else {}
    parts = [tag("Description", text(band.name)), _metadata(items)]
    parts += [tag("ColorInterp", text(band.colour))] * (band.colour in ("Red", "Green", "Blue"))
    parts += [] if nodata is None else [tag("NoDataValue", float(nodata))]
    parts += [tag("Offset", float(band.offset)), tag("Scale", float(band.scale))]
    parts += [tag("SimpleSource", _reading(stack, band, folder))]
    return tag(
        "VRTRasterBand", "".join(parts), dataType=_type_name(dtype), band=number, **_block(stack)
    )


def _formula_xml(stack: Stack, formula: Formula, number: int, folder: Path | None) -> str:
    parts = [tag("Description", text(formula.name)), tag("NoDataValue", "nan")]
    for band, gain, offset in formula.terms:
        source = _reading(stack, band, folder) + tag("ScaleRatio", band.scale * gain)
        source += tag("ScaleOffset", band.offset * gain + offset)
        nodata = _storage(stack, band)[1]
        parts += [tag("ComplexSource", source + tag("NODATA", nodata) * (nodata is not None))]
    kind = {"subClass": "VRTDerivedRasterBand"} if formula.function else {}
    dtype = _type_name(np.result_type(np.float32, *(band.dtype for band, _, _ in formula.terms)))
    if kind:
        parts += [tag("PixelFunctionType", formula.function), tag("SourceTransferType", dtype)]
    return tag(
        "VRTRasterBand", "".join(parts), dataType=dtype, band=number, **kind, **_block(stack)
    )


def _storage(stack: Stack, band: Band) -> tuple[np.dtype, float | None]:
    """The band's type and nodata. One that may not fill the grid needs a way to say so."""
    if band.nodata is not None or _fills(stack, band.source):
        return np.dtype(band.dtype), band.nodata
    return np.result_type(band.dtype, np.float32), math.nan


def _block(stack: Stack) -> dict[str, int]:
    """Readers follow the VRT's blocks, and would decode a file's larger tiles many times."""
    sides = [s.block[0] for s in stack.sources if s.block[0] == s.block[1]]
    side = max((side for side in sides if side in (256, 512, 1024)), default=128)
    return {"blockXSize": side, "blockYSize": side}


def _span(stack: Stack, source: Source) -> tuple[float, ...] | None:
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
    if (span := _span(stack, source)) is None:
        return False
    col, row, width, height = span
    return (
        max(col, row) <= 0 and col + width >= stack.grid.width and row + height >= stack.grid.height
    )


def _reading(stack: Stack, band: Band, folder: Path | None, index: object = None) -> str:
    """The inside of a source element that puts `band` on the grid."""
    source = band.source
    if (span := _span(stack, source)) is None:
        return _nested(_warped(stack, band))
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


def _warped(stack: Stack, band: Band) -> str:
    """The VRT of one band, resampled. What its file's alpha band hides becomes nodata."""
    dtype, nodata = _storage(stack, band)
    options = ["-ot", _type_name(dtype), "-srcnodata", band.nodata, "-dstnodata", nodata]
    options += ["-r", replace(stack, bands=(band,)).resampling(band.source), "-srcband", band.index]
    return _warp(band.source.open(), band.source, stack.grid, options)


def _warp(dataset: gdal.Dataset, source: Source, grid: Grid, options: list[Any]) -> str:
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
    warped = gdal.Warp("", dataset, options=[str(each) for each in options])
    return warped.GetMetadata("xml:VRT")[0]


def _mask_sources(stack: Stack, masks: Sequence[Band], folder: Path | None) -> Iterator[str]:
    """Sources that are 0 where a pixel is to be hidden."""
    for band in (*stack.bands, *masks):
        if band.nodata_ranges and band in masks and stack.fineness(band.source) > 2:
            yield _nested(_coarse_mask(stack, band))
        elif band.nodata_ranges:
            yield _reading(stack, band, folder) + tag("LUT", _lookup(band))
    for rows, inner in stack.collars:
        sources = [_reading(stack, stack.bands[at], None) + tag("LUT", NOT_ZERO) for at in rows]
        sources += [_within(stack.grid, list(map(_box, inner)))] if inner else []
        yield _nested(_dataset(stack.grid, _combined(sources, "max")))
    for source, band in {band.source: band for band in stack.bands}.items():
        if (source.alpha or source.masked) and _span(stack, source):
            yield _reading(stack, band, folder, source.alpha or "mask,1") + tag("LUT", "0:0,1:255")
        elif source.masked:
            mask, method = gdal.Open(source.mask_text()), stack.mask_resampling(source)
            yield _nested(_warp(mask, source, stack.grid, ["-r", method]))


def _coarse_mask(stack: Stack, band: Band) -> str:
    """The VRT that hides an averaged pixel if the mask hides any part of it."""
    own = Stack(band.source.grid, (band,))
    hiding = _combined([_reading(own, band, None) + tag("LUT", _lookup(band))], "min")
    dataset = gdal.Open(_dataset(own.grid, _transform(own.grid) + hiding))
    return _warp(dataset, band.source, stack.grid, ["-r", "min"])


def _transform(grid: Grid) -> str:
    return tag("GeoTransform", ", ".join(repr(float(each)) for each in grid.transform))


def _within(grid: Grid, polygons: Sequence[ogr.Geometry]) -> str:
    """A source that is 0 outside polygons, which are in columns and rows."""
    whole = ogr.Geometry(ogr.wkbGeometryCollection)
    for polygon in polygons:
        whole.AddGeometry(polygon.MakeValid(["METHOD=STRUCTURE"]))
    white = _dataset(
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
    return _nested(_dataset(grid, content, subClass="VRTWarpedDataset"))


def _box(window: Window) -> ogr.Geometry:
    return ogr.CreateGeometryFromEnvelope(window.col, window.row, window.right, window.bottom)


def _dataset(grid: Grid, content: str, **attributes: str) -> str:
    return tag("VRTDataset", content, rasterXSize=grid.width, rasterYSize=grid.height, **attributes)


def _lookup(band: Band) -> str:
    """A table from raw values to 0 within the band's ranges of nodata, and 255 elsewhere."""
    spans: list[list[float]] = []
    raw = (np.clip(band.nodata_ranges, -FAR, FAR) - band.offset) / band.scale
    for low, high in sorted(np.sort(np.clip(raw, -FAR, FAR)).tolist()):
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


def _nested(xml: str) -> str:
    return tag("SourceFilename", text(xml)) + tag("SourceBand", 1)


def _metadata(items: Mapping[str, str]) -> str:
    content = "".join(tag("MDI", text(value), key=key) for key, value in items.items())
    return tag("Metadata", content) * bool(items)


def _type_name(dtype: np.dtype) -> str:
    return gdal.GetDataTypeName(gdal_array.NumericTypeCodeToGDALTypeCode(dtype))

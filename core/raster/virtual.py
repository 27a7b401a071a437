"""A stack as a GDAL virtual raster (VRT), which points at its files and carries their masks."""

from __future__ import annotations

import html
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..gdal_scope import gdal, gdal_array, gdal_scope, ogr, on_lasting_thread, same_crs
from ..language import tr
from .band_reading import read_bands
from .bands import SATURATED, Band, Source
from .grid import Grid, Window
from .stack import Stack


def tag(element: str, content: object = "", **attributes: object) -> str:
    """`content` is XML; users' words must go through `text`."""
    written = "".join(f' {key}="{text(value)}"' for key, value in attributes.items())
    return f"<{element}{written}>{content}</{element}>"


def text(value: object) -> str:
    return html.escape(str(value))


def dataset_xml(grid: Grid, content: str, **attributes: str) -> str:
    return tag("VRTDataset", content, rasterXSize=grid.width, rasterYSize=grid.height, **attributes)


def transform_xml(grid: Grid) -> str:
    return tag("GeoTransform", ", ".join(repr(float(each)) for each in grid.transform))


def metadata_xml(items: Mapping[str, str]) -> str:
    content = "".join(tag("MDI", text(value), key=key) for key, value in items.items())
    return tag("Metadata", content) if items else ""


def nested(xml: str) -> str:
    return tag("SourceFilename", text(xml)) + tag("SourceBand", 1)


def type_name(dtype: np.dtype) -> str:
    return gdal.GetDataTypeName(gdal_array.NumericTypeCodeToGDALTypeCode(dtype))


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
            if options
            else "",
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
    if band.nodata is not None or (_fills(stack, band.source) and not _has_own_mask(stack, band)):
        return np.dtype(band.dtype), band.nodata
    return np.result_type(band.dtype, np.float32), math.nan


def _has_own_mask(stack: Stack, band: Band) -> bool:
    """In a series, what is hidden on one date becomes nodata in that date's bands alone."""
    if not stack.is_series:
        return False
    hidden = band.clouds or band.nodata_ranges or band.source.alpha or band.source.masked
    return bool(hidden or (band.collar and band.collar.seen))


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
    if grid.transform[2] or grid.transform[4] or grid.transform[1] < 0 or grid.transform[5] > 0:
        raise InputError(
            tr(
                "'{}' cannot be stacked on a rotated or flipped grid. Warp the first raster to "
                "north-up.",
                source.name,
            )
        )
    options += ["-of", "VRT", "-et", "0.01", "-ovr", "NONE"]
    options += ["-ts", grid.width, grid.height, "-te", *grid.bounds]
    if crs := source.grid.crs or grid.crs:
        options += ["-s_srs", crs, "-t_srs", grid.crs or crs]
    with gdal_scope(tr("Cannot put '{}' on the grid", source.name)):
        warped = gdal.Warp("", dataset, options=[str(each) for each in options])
        return warped.GetMetadata("xml:VRT")[0]


FAR = 1e300  # stands for an open end of a range


def mask_xml(
    stack: Stack, masks: Sequence[Band], outline: Sequence[ogr.Geometry], folder: Path | None
) -> str:
    """Empty if nothing is hidden."""
    sources = [_within(stack.grid, outline)] if outline else []
    sources += _mask_sources(stack, masks, folder)
    return tag("MaskBand", _combined(sources, "min")) if sources else ""


def date_masks_xml(stack: Stack, folder: Path | None) -> str:
    """The VRT with a band for each mask of a series. Empty if it has none."""
    with gdal_scope(tr("Cannot stack the bands")):
        dates = [stack.select(places) for places in _masked_dates(stack)]
        bands = [
            _combined([*_mask_sources(each, each.cloud_masks, folder)], "min") for each in dates
        ]
    return dataset_xml(stack.grid, "\n".join([transform_xml(stack.grid), *bands])) if bands else ""


def _masked_dates(stack: Stack) -> list[list[int]]:
    """The places of the bands that share each mask."""
    places: dict[object, list[int]] = {}
    for at, band in enumerate(stack.bands):
        if _has_own_mask(stack, band):
            places.setdefault(
                (band.date, band.source.grid.bounds, *map(id, band.clouds)), []
            ).append(at)
    return list(places.values())


def _mask_sources(stack: Stack, masks: Sequence[Band], folder: Path | None) -> Iterator[str]:
    """Sources that are 0 where a pixel is to be hidden."""
    for band in (*stack.bands, *masks):
        if band.nodata_ranges and band in masks and stack.fineness(band.source) > 2:
            yield nested(_coarse_mask(stack, band))
        elif band.nodata_ranges:
            yield reading(stack, band, folder) + tag("LUT", _lookup(band))
    for rows, collar in stack.collars:
        yield from (nested(_fill_mask(stack.select(rows), value)) for value in collar.seen)
    for source, band in {band.source: band for band in stack.bands}.items():
        if (source.alpha or source.masked) and span_of(stack, source):
            yield reading(stack, band, folder, source.alpha or "mask,1") + tag("LUT", "0:0,1:255")
        elif source.masked:
            mask, method = gdal.Open(source.mask_text()), stack.mask_resampling(source)
            yield nested(warp_xml(mask, source, stack.grid, ["-r", method]))


def _fill_mask(stack: Stack, value: float) -> str:
    """The VRT that hides where all the bands have this fill, and every average that includes it."""
    source = stack.bands[0].source
    if stack.resampling(source) == "average":
        fine = gdal.Open(_fill_mask(replace(stack, grid=source.grid), value))
        return warp_xml(fine, source, stack.grid, ["-r", "min"])
    table, inner = tag("LUT", _table([(value, value)])), stack.collars[0][1].inner
    sources = [reading(stack, band, None) + table for band in stack.bands]
    sources += [_within(stack.grid, list(map(_box, inner)))] if inner else []
    return dataset_xml(stack.grid, transform_xml(stack.grid) + _combined(sources, "max"))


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


VRT = (".vrt",)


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
    date_masks: str = "",
) -> str:
    """The text of a VRT. Pixels within the `nodata_ranges` of any of `masks` are hidden, and so
    are those outside any `outline` of polygons, which are in columns and rows.

    Files inside `folder`, where the VRT is to be saved, are named relative to it. With
    `formulas`, the VRT has a band for each of those in place of the stack's own. `date_masks`
    names the file beside it that holds `date_masks_xml`.
    """
    grid, parts = stack.grid, [metadata_xml(metadata or {})]
    if grid.georeferenced:
        if grid.crs:
            parts.append(tag("SRS", text(grid.crs)))
        parts += [transform_xml(grid)]
    with gdal_scope(tr("Cannot stack the bands")):
        computed = [_formula_xml(stack, each, at, folder) for at, each in enumerate(formulas, 1)]
        groups = _masked_dates(stack) if date_masks else []
        hiding = {at: (date_masks, n) for n, places in enumerate(groups, 1) for at in places}
        parts += computed or [
            _band_xml(stack, band, at + 1, folder, hiding.get(at))
            for at, band in enumerate(stack.bands)
        ]
        shared = stack.select([at for at in range(len(stack.bands)) if at not in hiding])
        parts += [mask_xml(shared, masks, outline, folder)]
    return dataset_xml(grid, "\n".join(["", *filter(None, parts), ""]))


def virtual_bands(xml: str, name: str, files: Sequence[str]) -> list[Band]:
    """The bands of a VRT that is saved nowhere."""
    bands = read_bands(xml)
    source = replace(bands[0].source, name=name, files=tuple(files))
    return [replace(band, source=source) for band in bands]


def shifted_copies(
    band: Band, steps: Sequence[tuple[int, int]], as_rises: bool = False
) -> list[Band]:
    """Raw values in floats. Each pixel has that of the one so many columns and rows on. With
    `as_rises`, the copies after the first have their difference from it."""
    source, bands = band.source, []
    gaps = "" if band.blank is None else tag("NODATA", band.blank)
    gaps = tag("UseMaskBand", "true") if source.masked or source.alpha else gaps
    moved = (Stack(source.grid.part(source.grid.whole.shifted(*step)), (band,)) for step in steps)
    copies = [tag("ComplexSource", reading(each, band, None) + gaps) for each in moved]
    for at, copy in enumerate(copies):
        content, kind = tag("NoDataValue", "nan") + copy, {}
        if as_rises and at:
            content += copies[0] + tag("PixelFunctionType", "diff")
            kind = {"subClass": "VRTDerivedRasterBand"}
        bands.append(tag("VRTRasterBand", content, dataType="Float32", **kind))
    placed = tag("SRS", text(source.grid.crs)) + transform_xml(source.grid)
    return virtual_bands(
        dataset_xml(source.grid, placed + "".join(bands)), source.name, source.files
    )


def _band_xml(
    stack: Stack, band: Band, number: int, folder: Path | None, mask: tuple[str, int] | None
) -> str:
    """`mask` is a file and its band. Nodata is painted over what that hides."""
    dtype, nodata = storage(stack, band)
    parts = [tag("Description", text(band.name)), metadata_xml(band.metadata)]
    if band.unit_name:
        parts.append(tag("UnitType", text(band.unit_name)))
    if band.colour in ("Red", "Green", "Blue"):
        parts.append(tag("ColorInterp", text(band.colour)))
    if nodata is not None:
        parts.append(tag("NoDataValue", float(nodata)))
    parts += [tag("Offset", float(band.offset)), tag("Scale", float(band.scale))]
    parts += [source_xml(stack, band, folder)]
    if mask:
        hiding = tag("SourceFilename", text(mask[0]), relativeToVRT=1) + tag("SourceBand", mask[1])
        hiding += tag("NODATA", 255) + tag("ScaleOffset", nodata) + tag("ScaleRatio", 1)
        parts.append(tag("ComplexSource", hiding))
    return tag(
        "VRTRasterBand", "".join(parts), dataType=type_name(dtype), band=number, **_block(stack)
    )


def _formula_xml(stack: Stack, formula: Formula, number: int, folder: Path | None) -> str:
    parts = [tag("Description", text(formula.name)), tag("NoDataValue", "nan")]
    for band, gain, offset in formula.terms:
        source = reading(stack, band, folder) + tag("ScaleRatio", band.scale * gain)
        source += tag("ScaleOffset", band.offset * gain + offset)
        nodata = storage(stack, band)[1]
        nodata = band.blank if nodata is None else nodata
        if nodata is not None:
            source += tag("NODATA", nodata)
        parts.append(tag("ComplexSource", source))
    kind = {"subClass": "VRTDerivedRasterBand"} if formula.function else {}
    dtype = type_name(np.result_type(np.float32, *(band.dtype for band, _, _ in formula.terms)))
    if kind:
        parts += [tag("PixelFunctionType", formula.function), tag("SourceTransferType", dtype)]
    return tag(
        "VRTRasterBand", "".join(parts), dataType=dtype, band=number, **kind, **_block(stack)
    )


def _block(stack: Stack) -> dict[str, int]:
    """Readers follow the VRT's blocks, and would decode a file's larger tiles many times."""
    sides = [s.block[0] for s in stack.sources if s.block[0] == s.block[1]]
    side = max((side for side in sides if side in (256, 512, 1024)), default=128)
    return {"blockXSize": side, "blockYSize": side}

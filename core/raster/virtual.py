"""A stack as a GDAL virtual raster (VRT), which points at its files and copies no pixel."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import ogr

from ..gdal_scope import gdal_scope
from ..language import tr
from .bands import Band, Units, read_bands
from .stack import Stack
from .vrt_masks import mask_xml
from .vrt_sources import reading, source_xml, storage
from .vrt_xml import dataset_xml, metadata_xml, tag, text, transform_xml, type_name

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
) -> str:
    """The text of a VRT. Pixels within the `nodata_ranges` of any of `masks` are hidden, and so
    are those outside any `outline` of polygons, which are in columns and rows.

    Files inside `folder`, where the VRT is to be saved, are named relative to it. With
    `formulas`, the VRT has a band for each of those in place of the stack's own.
    """
    grid, parts = stack.grid, [metadata_xml(metadata or {})]
    if grid.georeferenced:
        parts += [tag("SRS", text(grid.crs))] * bool(grid.crs)
        parts += [transform_xml(grid)]
    with gdal_scope(tr("Cannot stack the bands")):
        computed = [_formula_xml(stack, each, at, folder) for at, each in enumerate(formulas, 1)]
        parts += computed or [
            _band_xml(stack, b, at, folder) for at, b in enumerate(stack.bands, 1)
        ]
        parts += [mask_xml(stack, masks, outline, folder)]
    return dataset_xml(grid, "\n".join(["", *filter(None, parts), ""]))


def virtual_bands(xml: str, name: str, files: Sequence[str]) -> list[Band]:
    """The bands of a VRT that is saved nowhere."""
    bands = read_bands(xml)
    source = replace(bands[0].source, name=name, files=tuple(files))
    return [replace(band, source=source) for band in bands]


def _band_xml(stack: Stack, band: Band, number: int, folder: Path | None) -> str:
    dtype, nodata = storage(stack, band)
    details = {"wavelength": band.wavelength, "fwhm": band.width}
    items = {key: f"{value:.10g}" for key, value in details.items() if value}
    items |= {"wavelength_units": "Nanometers"} if items else {}
    items |= {"bbl": "0"} if band.flagged_bad else {}
    items |= {"date": str(band.date)} if band.date else {}
    parts = [tag("Description", text(band.name)), metadata_xml(items)]
    parts += [tag("UnitType", band.units.value)] * (
        band.units in (Units.REFLECTANCE, Units.RADIANCE)
    )
    parts += [tag("ColorInterp", text(band.colour))] * (band.colour in ("Red", "Green", "Blue"))
    parts += [] if nodata is None else [tag("NoDataValue", float(nodata))]
    parts += [tag("Offset", float(band.offset)), tag("Scale", float(band.scale))]
    parts += [source_xml(stack, band, folder)]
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
        parts += [tag("ComplexSource", source + tag("NODATA", nodata) * (nodata is not None))]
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

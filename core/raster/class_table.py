"""Class names and colours in a raster's attribute table, colour table and category names."""

from __future__ import annotations

import json
from collections.abc import Sequence

from osgeo import gdal

from ..gdal_scope import gdal_scope
from ..language import tr
from ..legend import LandClass, Legend, Style
from ..palette import to_hex, to_rgb
from .bands import Band

# A copy inside the GeoTIFF, which outlives the loss of the .aux.xml file.
CLASSES_KEY = "SPECTRACOVER_CLASSES"
NUMBERED_KEY = "SPECTRACOVER_NUMBERED"
RECORD_KEY = "SPECTRACOVER"  # how the map was made, as JSON
NAME_COLUMNS = ("class", "class_name", "classname", "name", "label")
COLUMNS = [
    ("Value", gdal.GFT_Integer, gdal.GFU_MinMax),
    ("Class", gdal.GFT_String, gdal.GFU_Name),
    ("Red", gdal.GFT_Integer, gdal.GFU_Red),
    ("Green", gdal.GFT_Integer, gdal.GFU_Green),
    ("Blue", gdal.GFT_Integer, gdal.GFU_Blue),
]


def write_colours(band: gdal.Band, classes: Sequence[LandClass]) -> None:
    """GeoTIFF takes a colour table only before its first pixel, and only for unsigned types."""
    if band.DataType in (gdal.GDT_Byte, gdal.GDT_UInt16):
        table = gdal.ColorTable()
        for each in classes:
            table.SetColorEntry(each.code, to_rgb(each.colour))
        band.SetColorTable(table)


def write_classes(band: gdal.Band, classes: Sequence[LandClass]) -> None:
    table = gdal.RasterAttributeTable()
    for column in COLUMNS:
        table.CreateColumn(*column)
    for row, each in enumerate(classes):
        for column_number, value in enumerate((each.code, each.name, *to_rgb(each.colour))):
            table.SetValueAsString(row, column_number, str(value))
    # GDAL before 3.12 reads the table only from the .aux.xml file.
    with gdal.config_option("GTIFF_WRITE_RAT_TO_PAM", "YES"):
        band.SetDefaultRAT(table)
    if band.DataType in (gdal.GDT_Byte, gdal.GDT_UInt16):
        names = {each.code: each.name for each in classes}
        band.SetCategoryNames([names.get(code, "") for code in range(max(names) + 1)])
    band.SetMetadataItem(CLASSES_KEY, json.dumps(classes))


def legend_metadata(legend: Legend) -> dict[str, str]:
    """For probability bands, so that a map made from them keeps its codes and colours."""
    return {CLASSES_KEY: json.dumps(legend.classes), NUMBERED_KEY: json.dumps(legend.numbered)}


def read_styles(band: Band) -> dict[int, Style]:
    """The name and colour of each code, as far as the file or its layer's symbology gives them."""
    with gdal_scope(tr("Cannot read the legend of '{}'", band.source.path)):
        dataset = band.source.open()
        stored = dataset.GetRasterBand(band.index)
        names = _table_names(stored.GetDefaultRAT()) or _listed_names(stored)
        colours = _table_colours(stored.GetDefaultRAT()) or _palette(stored.GetColorTable())
    names |= {each.code: each.name for each in band.symbology if each.name}
    colours |= {each.code: each.colour for each in band.symbology}
    return {code: Style(names.get(code, ""), colours.get(code, "")) for code in {*names, *colours}}


def _listed_names(band: gdal.Band) -> dict[int, str]:
    names = {code: name for code, name in enumerate(band.GetCategoryNames() or ()) if name}
    ours = json.loads(band.GetMetadataItem(CLASSES_KEY) or "[]")
    return names or {code: name for code, name, _ in ours}


def _palette(table: gdal.ColorTable | None) -> dict[int, str]:
    if table is None:
        return {}
    return {code: to_hex(table.GetColorEntry(code)[:3]) for code in range(table.GetCount())}


def _table_names(table: gdal.RasterAttributeTable | None) -> dict[int, str]:
    names = _column(table, gdal.GFU_Name, NAME_COLUMNS)
    return {code: name for code, name in zip(_table_codes(table), names) if name}


def _table_colours(table: gdal.RasterAttributeTable | None) -> dict[int, str]:
    channels = [_column(table, usage, (name.lower(),)) for name, _, usage in COLUMNS[2:]]
    rows = zip(_table_codes(table), *channels)
    return {code: to_hex([min(max(float(c or 0), 0), 255) for c in rgb]) for code, *rgb in rows}


def _table_codes(table: gdal.RasterAttributeTable | None) -> Sequence[int]:
    """A table without a column of values has a row for each code, from 0."""
    values = _column(table, gdal.GFU_MinMax, ("value",))
    return [int(float(value)) for value in values] or range(table.GetRowCount() if table else 0)


def _column(
    table: gdal.RasterAttributeTable | None, usage: int, titles: Sequence[str]
) -> list[str]:
    if table is None:
        return []
    columns = range(table.GetColumnCount())
    matches = [at for at in columns if table.GetUsageOfCol(at) == usage]
    matches += [at for at in columns if table.GetNameOfCol(at).lower() in titles]
    rows = range(table.GetRowCount() if matches else 0)
    return [table.GetValueAsString(row, matches[0]) for row in rows]

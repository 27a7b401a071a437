"""Class names and colours in a raster's attribute table, colour table and category names."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..gdal_scope import gdal, gdal_scope
from ..language import tr
from ..legend import LandClass, Legend, Style, clean_label, plain_name, to_hex, to_rgb
from .bands import Band

# A copy inside the GeoTIFF, which outlives the loss of the .aux.xml file.
CLASSES_KEY = "SPECTRACOVER_CLASSES"
NUMBERED_KEY = "SPECTRACOVER_NUMBERED"
RECORD_KEY = "SPECTRACOVER"  # how the map was made, as JSON
# The titles of other programs' columns, the best first.
NAME_TITLES = ("class.?names?", "class|name|label", ".*(name|label|class|cover|categ|legend).*")
CLASS_VALUE_TITLES = r"class.?(value|code)|(clc.?)?code(.?\d+)?"
NO_CODE_TITLES = (
    "o?id_|[of]id|objectid|row.*|.*(count|histogram|area|pixels).*"
    "|[rgba]|red|green|blue|alpha|opacity"
)
NUMBER = re.compile(r"-?\d+\.?\d*(e[+-]?\d+)?")
HEX_COLOUR = re.compile("#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?")


def _our_columns() -> list[tuple[str, int, int]]:
    """The title, type and use of each."""
    return [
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
    for column in _our_columns():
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


class _Column(NamedTuple):
    title: str
    usage: int
    cells: list[str]

    @property
    def codes(self) -> list[int]:
        """Its cells, if they are all whole numbers."""
        codes = [code for code in map(clean_label, self.cells) if isinstance(code, int)]
        return codes if len(codes) == len(self.cells) else []


def _rounded_up(column: _Column) -> _Column:
    """The first code in each range, such as 0.5 to 1.5."""
    cells = [str(math.ceil(float(c))) if NUMBER.fullmatch(c) else c for c in column.cells]
    return column._replace(cells=cells)


class _AttributeTable:
    """Programs mislabel their columns' uses and types, so the cells count for more."""

    def __init__(self, band: gdal.Band, path: str) -> None:
        table = band.GetDefaultRAT()
        self.columns = _stored_columns(table) if table else _dbf_columns(f"{path}.vat.dbf")
        is_binned, first, step = table.GetLinearBinning() if table else (False, 0, 1)
        rows = range(len(self.columns[0].cells) if self.columns else 0)
        by_row = [round(first + step * row) if is_binned else row for row in rows]
        # terra puts the codes first under any title. ERDAS has none, but a row for each code.
        found = self._find("(pixel.?)?value", gdal.GFU_MinMax) + self._find("grid.?code|dn")
        found += map(_rounded_up, self._find("", gdal.GFU_Min))
        others = self.columns[:1]
        if not is_binned and not self._find("histogram"):
            others += self._find(".*(code|value).*") + self._find(".*(id|class)")
        found += [c for c in others if not re.fullmatch(NO_CODE_TITLES, c.title)]
        unique = (each.codes for each in found if len(set(each.codes)) == len(rows))
        self.codes = next(unique, by_row)

    def names(self) -> dict[int, str]:
        """Of columns with like titles, such as the levels of a legend, the most detailed."""
        ranks = [*map(self._find, NAME_TITLES), self._find("", gdal.GFU_Name), self.columns]
        for column in (c for rank in ranks for c in sorted(rank, key=lambda c: -len(set(c.cells)))):
            if len(set(column.cells)) == 1 < len(column.cells):
                continue
            texts = [cell for cell in column.cells if cell and not HEX_COLOUR.fullmatch(cell)]
            if not (all(map(NUMBER.fullmatch, texts)) or re.search("colou?r", column.title)):
                return {code: name for code, name in zip(self.codes, column.cells) if name}
        return {}

    def colours(self) -> dict[int, str]:
        channels = [self._find(f"{t}|{t[0]}".lower(), usage) for t, _, usage in _our_columns()[2:]]
        cells = [[cell or "0" for cell in found[0].cells] for found in channels if found]
        if len(cells) == 3 and all(NUMBER.fullmatch(cell) for column in cells for cell in column):
            rgb = np.array(cells, float).T
            rgb = (rgb * (255 if rgb.max(initial=0) <= 1 else 1)).clip(0, 255)
            return dict(zip(self.codes, map(to_hex, rgb.tolist())))
        pairs = (pair for column in self.columns for pair in zip(self.codes, column.cells))
        return {code: cell[:7].lower() for code, cell in pairs if HEX_COLOUR.fullmatch(cell)}

    def class_values(self) -> dict[int, int]:
        found = (each.codes for each in self._find(CLASS_VALUE_TITLES) if each.codes)
        return dict(zip(self.codes, next(found, ())))

    def has_number(self, code: int, text: str) -> bool:
        """Whether the text is a number in this code's row, however it was rounded."""
        if not NUMBER.fullmatch(text) or code not in self.codes:
            return False
        cells = (column.cells[self.codes.index(code)] for column in self.columns)
        numbers = (float(c) for c in cells if NUMBER.fullmatch(c))
        return any(math.isclose(float(text), number, rel_tol=1e-5) for number in numbers)

    def _find(self, titles: str, usage: int | None = None) -> list[_Column]:
        titled = [each for each in self.columns if titles and re.fullmatch(titles, each.title)]
        return titled + [each for each in self.columns if each.usage == usage]


def _stored_columns(table: gdal.RasterAttributeTable) -> list[_Column]:
    return [
        _Column(
            table.GetNameOfCol(at).lower(),
            table.GetUsageOfCol(at),
            [_text(table.GetValueAsString(row, at)) for row in range(table.GetRowCount())],
        )
        for at in range(table.GetColumnCount())
    ]


def _dbf_columns(path: str) -> list[_Column]:
    """ArcGIS's table, which GDAL reads by itself only from 3.11, and only beside a GeoTIFF."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's can raise)
        return []
    dataset = gdal.OpenEx(path, gdal.OF_VECTOR)
    layer = dataset.GetLayer()
    rows = list(layer)
    return [
        _Column(f.GetName().lower(), gdal.GFU_Generic, [_text(r.GetField(at)) for r in rows])
        for at, f in enumerate(layer.schema)
    ]


def _text(cell: object) -> str:
    if isinstance(cell, bytes):
        return cell.decode(errors="replace").strip()
    return "" if cell is None else str(cell).strip()


def read_styles(band: Band) -> dict[int, Style]:
    """The name and colour of each code, as far as the file or its layer's symbology gives them."""
    with gdal_scope(tr("Cannot read the legend of '{}'", band.source.path)):
        dataset = band.source.open()
        stored = dataset.GetRasterBand(band.index)
        table = _AttributeTable(stored, band.source.path)
        is_ours = stored.GetMetadataItem(CLASSES_KEY)
        names = table.names() or _listed_names(stored)
        colours = table.colours() or _palette(stored.GetColorTable())
    # QGIS labels a layer from the table too, and may take the counts for names.
    names |= {c: name for c, name, _ in band.symbology if name and not table.has_number(c, name)}
    if not is_ours:
        names = {code: plain_name(name, code) for code, name in names.items()}
    colours |= {each.code: each.colour for each in band.symbology}
    return {code: Style(names.get(code, ""), colours.get(code, "")) for code in {*names, *colours}}


def read_class_values(band: Band) -> dict[int, int]:
    """The user's own code for each pixel value, where the table has both, as in ArcGIS."""
    with gdal_scope(tr("Cannot read the legend of '{}'", band.source.path)):
        dataset = band.source.open()
        return _AttributeTable(dataset.GetRasterBand(band.index), band.source.path).class_values()


def _listed_names(band: gdal.Band) -> dict[int, str]:
    names = {code: name for code, name in enumerate(band.GetCategoryNames() or ()) if name}
    ours = json.loads(band.GetMetadataItem(CLASSES_KEY) or "[]")
    return names or {code: name for code, name, _ in ours}


def _palette(table: gdal.ColorTable | None) -> dict[int, str]:
    if table is None:
        return {}
    return {code: to_hex(table.GetColorEntry(code)[:3]) for code in range(table.GetCount())}

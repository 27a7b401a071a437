"""Points, or any geometries as WKT, in a CSV file."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np
from osgeo import ogr, osr

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope
from ..language import tr
from ..outputs import PathLike
from ..text_table import TEXT_TABLES, Row, TextTable, first_rows, read_table, read_text

LONGITUDE_LATITUDE = ("lon|long|lng|longitude", "lat|latitude")
COLUMNS = [("wkt",), ("x|easting|point_x|xcoord", "y|northing|point_y|ycoord"), LONGITUDE_LATITUDE]


def is_point_table(path: str) -> bool:
    return path.lower().endswith(TEXT_TABLES)


def has_geometry_columns(path: PathLike) -> bool:
    return any(map(_is_header, first_rows(path)))


def _is_header(row: Row) -> bool:
    return bool(_geometry_columns(row)[0])


def _geometry_columns(header: Row) -> tuple[tuple[str, ...], list[int]]:
    """Which of COLUMNS a header has, and where; nothing if it has none."""
    names = [re.sub(r"\s*[(\[].*", "", name).lower() for name in header]  # without a unit
    for patterns in COLUMNS:
        found = [[at for at, name in enumerate(names) if re.fullmatch(p, name)] for p in patterns]
        if all(found):
            return patterns, [places[0] for places in found]
    return (), []


def read_point_table(path: str) -> tuple[TextTable, list[bytes], str]:
    """The table, each row's geometry as WKB, and the CRS if that is known."""
    table = read_table(path, _is_header)
    kind, columns = _geometry_columns(table.header)
    if not columns:
        raise InputError(
            tr(
                "'{}' has no geometries: it needs columns named x and y, or longitude and "
                "latitude. It has {}.",
                table.name,
                listing(table.header),
            )
        )
    with gdal_scope(tr("Cannot read the geometries of '{}'", table.name)):
        if len(columns) == 1:
            return table, [_wkb(text) for text in table.column(columns[0])], _crs(path, False)
        points = table.numbers(columns)
        shapes = [
            _wkb(f"POINT({x!r} {y!r})" * bool(np.isfinite(x + y))) for x, y in points.tolist()
        ]
        degrees = kind == LONGITUDE_LATITUDE and not (abs(points) > 360).any()
        return table, shapes, _crs(path, degrees)


def _wkb(wkt: str) -> bytes:
    return bytes(ogr.CreateGeometryFromWkt(wkt).ExportToIsoWkb()) if wkt else b""


def _crs(path: str, degrees: bool) -> str:
    sidecar = Path(path).with_suffix(".prj")
    if sidecar.is_file():
        crs = osr.SpatialReference()
        crs.ImportFromESRI([read_text(sidecar)])
        return crs.ExportToWkt(["FORMAT=WKT2"])
    return osr.SRS_WKT_WGS84_LAT_LONG if degrees else ""

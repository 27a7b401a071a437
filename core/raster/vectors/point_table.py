"""The geometries of a table that has them in columns: coordinates, WKT, WKB or GeoJSON."""

from __future__ import annotations

import re
import struct
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import InputError, listing
from ...gdal_scope import gdal_scope, ogr, osr, spatial_reference
from ...language import tr
from ...outputs import PathLike
from ...text_table import BLANKS, Row, TextTable, column_named, first_rows, read_text

GEOMETRY = re.compile(r"(the |wkt |wkb )?(geo|geom|geometry|wkt|geojson)( wkt)?")
# Two columns are a pair if their titles differ only in these words.
DEGREES = (
    "lon|long|lng|longdd|länge|laenge|lengtegraad|経度|longitud|longitude|longitudine|längengrad|долгота|经度",
    "lat|latdd|breedtegraad|緯度|latitud|latitude|latitudine|breitengrad|breite|широта|纬度",
)
MAP_UNITS = (
    "x|xcoord|coordx|xcoordinate|utmx|east|easting|este|rechtswert|(?<=utm )e",
    "y|ycoord|coordy|ycoordinate|utmy|north|northing|norte|hochwert|(?<=utm )n",
)
# Degrees, minutes and seconds; only the last has decimals. U+FFFD is a ° that is not UTF-8.
MARK = r"[ :°º'\"\u2019\u201d\u2032\u2033\ufffd]"
ANGLE = re.compile(
    rf"([NSEW+-]?) ?((?:\d{{1,3}}{MARK}+){{0,2}}\d{{1,3}}(?:\.\d+)?){MARK}*([NSEW]?)", re.I | re.A
)


class Coordinates(NamedTuple):
    """What the user says about a table. Whatever is left empty is found from the table."""

    x_field: str | None = None  # on its own, a column of geometries
    y_field: str | None = None
    crs: str | int | None = None  # as GDAL takes it, or an EPSG code

    def is_header(self, row: Row) -> bool:
        if self.x_field:
            return column_named(row, self.x_field) is not None
        return bool(_geometry_columns(row) or _pairs(row, DEGREES) or _pairs(row, MAP_UNITS))

    def wkt(self) -> str:
        if not self.crs:
            return ""
        with gdal_scope(tr("Cannot read the CRS '{}'", self.crs)):
            crs = osr.SpatialReference()
            crs.SetFromUserInput(f"EPSG:{self.crs}" if str(self.crs).isdigit() else str(self.crs))
            return crs.ExportToWkt(["FORMAT=WKT2"])


class Geometries(NamedTuple):
    shapes: list[bytes]  # WKB for each row; empty where it has none
    crs: str  # WKT, or empty
    map_xy: Sequence[Sequence[float]] = ()  # x and y of unknown CRS, where degrees were also given


def has_geometry_columns(path: PathLike) -> bool:
    return any(map(Coordinates().is_header, first_rows(path)))


def read_geometries(table: TextTable, file: str, coordinates: Coordinates) -> Geometries:
    with gdal_scope(tr("Cannot read the geometries of '{}'", table.name)):
        crs = coordinates.wkt() or _sidecar_crs(file)
        if coordinates.x_field or coordinates.y_field:
            return _chosen(table, coordinates, crs)
        for at in _geometry_columns(table.header):
            if any(map(_parser, table.column(at))) and any(shapes := _shapes(table, at)):
                return Geometries(shapes, crs)
        return _from_pairs(table, crs, bool(coordinates.crs))


def _chosen(table: TextTable, coordinates: Coordinates, crs: str) -> Geometries:
    columns = []
    for name in filter(None, (coordinates.x_field, coordinates.y_field)):
        if (at := column_named(table.header, name)) is None:
            raise InputError(
                tr("'{}' has no column '{}'. It has {}.", table.name, name, listing(table.header))
            )
        columns.append(at)
    if len(columns) == 1:
        return Geometries(_shapes(table, columns[0]), crs)
    points = _points(table, columns)
    is_degrees = columns in _pairs(table.header, DEGREES).values() and _are_degrees(points)
    return Geometries(
        point_shapes(points), crs or (osr.SRS_WKT_WGS84_LAT_LONG if is_degrees else "")
    )


def _from_pairs(table: TextTable, crs: str, crs_is_given: bool) -> Geometries:
    degrees, plain = (_filled_pairs(table, words) for words in (DEGREES, MAP_UNITS))
    projected = bool(crs) and not spatial_reference(crs).IsGeographic()
    pairs = (plain or degrees) if projected else (degrees or plain)
    if not pairs:
        raise InputError(
            tr(
                "'{}' has no geometries: it needs columns named x and y, or longitude and "
                "latitude. It has {}. Choose others as the X and Y fields.",
                table.name,
                listing(table.header),
            )
        )
    if len(pairs) > 1:
        raise InputError(
            tr(
                "'{}' has several pairs of coordinates: {}. Choose one as the X and Y fields.",
                table.name,
                listing(table.header[at] for pair in pairs for at in pair),
            )
        )
    points = _points(table, pairs[0])
    unstated = not crs or (projected and not crs_is_given)  # that .prj is another file's
    if pairs is not degrees or not unstated or not _are_degrees(points):
        return Geometries(point_shapes(points), crs)
    has_xy = len(plain) == 1 and all(map(table.holds_numbers, plain[0]))
    map_xy = table.numbers(plain[0]).tolist() if has_xy else []
    return Geometries(point_shapes(points), osr.SRS_WKT_WGS84_LAT_LONG, map_xy)


def _points(table: TextTable, columns: list[int]) -> np.ndarray:
    """From numbers, or from angles as people type them."""
    cells = [row[at] for row in table.rows for at in columns]
    angles = [] if all(map(table.holds_numbers, columns)) else list(map(_angle, cells))
    if not any(angles):
        return table.numbers(columns)
    for at, (text, angle) in enumerate(zip(cells, angles)):
        if angle is None and text.lower() not in BLANKS:
            raise table.fault((table.lines[at // 2], text), tr("is not a coordinate"))
    return np.array(angles, float).reshape(-1, 2)


def _angle(text: str) -> float | None:
    """Such as 15°30'10"W or S 15 30.2. O is not read: it is west in Spanish and east in German."""
    found = ANGLE.fullmatch(text.replace(",", ".").replace("\u2212", "-"))
    if not found:
        return None
    degrees, *parts = map(float, re.findall(r"[\d.]+", found[2]))
    if any(part >= 60 for part in parts):
        return None
    size = degrees + sum(part / 60**power for power, part in enumerate(parts, 1))
    return -size if set(f"{found[1]}{found[3]}".upper()) & set("-SW") else size


def point_shapes(points: np.ndarray) -> list[bytes]:
    known = np.isfinite(points).all(axis=1)
    return [wkb if ok else b"" for wkb, ok in zip(point_wkb(*points.T), known)]


def point_wkb(x: Iterable[float], y: Iterable[float]) -> list[bytes]:
    point = ogr.wkbPoint
    return [struct.pack("<BIdd", 1, point, east, north) for east, north in zip(x, y)]


def _are_degrees(points: np.ndarray) -> bool:
    """A few may be slips or fill values."""
    return bool((abs(points) > 360).sum() <= np.isfinite(points).sum() / 2)


def _words(title: str) -> str:
    """Such as "decimal longitude" for "decimalLongitude (°)"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(?<=.)[(\[].*", "", title))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", spaced.lower()))


def _geometry_columns(header: Row) -> list[int]:
    return [at for at, title in enumerate(header) if GEOMETRY.fullmatch(_words(title))]


def _pairs(header: Row, axes: tuple[str, str]) -> dict[str, list[int]]:
    """The columns of x and y, by what else their titles say."""
    xs, ys = (
        {
            rest.strip(): at
            for at, title in reversed(list(enumerate(header)))
            for rest, found in [re.subn(rf"\b({words})\b", "", _words(title))]
            if found
        }
        for words in axes
    )
    return {rest: [xs[rest], ys[rest]] for rest in reversed(xs) if rest in ys}


def _filled_pairs(table: TextTable, axes: tuple[str, str]) -> list[list[int]]:
    """A pair with bare titles, such as "lon" and "lat", outranks the others."""
    pairs = {
        rest: pair
        for rest, pair in _pairs(table.header, axes).items()
        if any(text.lower() not in BLANKS for text in table.column(pair[0]))
    }
    return [pairs[""]] if "" in pairs else list(pairs.values())


def _parser(text: str) -> Callable[[str], ogr.Geometry] | None:
    if text.startswith("{"):
        return ogr.CreateGeometryFromJson
    if re.fullmatch("0[01]([0-9a-fA-F]{2}){8,}", text):
        return lambda digits: ogr.CreateGeometryFromWkb(bytes.fromhex(digits))
    return ogr.CreateGeometryFromWkt if re.match(r"[A-Za-z ]{5,}(\(|EMPTY)", text) else None


def _shapes(table: TextTable, at: int) -> list[bytes]:
    shapes = []
    for line, text in zip(table.lines, table.column(at)):
        parse = _parser(text)
        if not parse and text.lower() not in BLANKS:
            raise table.fault((line, text), tr("is not a geometry"))
        geometry = parse(text) if parse else None
        shapes.append(
            bytes(geometry.ExportToIsoWkb()) if geometry and not geometry.IsEmpty() else b""
        )
    return shapes


def _sidecar_crs(file: str) -> str:
    if not file or not (sidecar := Path(file).with_suffix(".prj")).is_file():
        return ""
    crs = osr.SpatialReference()
    crs.ImportFromESRI([read_text(sidecar)])
    return crs.ExportToWkt(["FORMAT=WKT2"])

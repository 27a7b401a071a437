"""Vector features as plain values."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...errors import InputError, listing
from ...gdal_scope import gdal, gdal_scope, gdal_silence, ogr
from ...language import tr
from ...legend import Label, Style
from ...outputs import PathLike
from ...table import TEXT_TABLES
from ...text_table import Row, TextTable, as_table, column_named, filled_rows, read_table
from ..bands import display_name
from .point_table import Coordinates, read_geometries
from .stored_schemes import Schemes, stored_schemes

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
KML = (".kml", ".kmz")
FOLDER_FIELD = "folder"
AS_FOUND = Coordinates()


class Feature(NamedTuple):
    id: int
    wkb: bytes  # empty where it has no geometry
    values: Mapping[str, Hashable]


@dataclass(frozen=True)
class Features:
    name: str
    crs: str  # WKT, or empty
    fields: Sequence[str]
    rows: Sequence[Feature]
    files: Sequence[str] = ()
    table: str = ""  # its name within the first file, where a layer says so
    # For a field that the layer is categorised by: how it shows each label, by `label_key`.
    styles: Mapping[str, Mapping[Label, Style]] = field(default_factory=dict)
    map_xy: Sequence[Sequence[float]] = ()  # as in `Geometries`
    schemes: Schemes = field(default_factory=dict)

    def field_named(self, name: str | None) -> str:
        """The field of this name, whatever its case and spaces."""
        if not name or (at := column_named(self.fields, name)) is None:
            fields = listing(self.fields, 20)
            raise InputError(
                tr("'{}' has no field '{}'. Its fields are: {}.", self.name, name, fields)
                if name
                else tr(
                    "'{}' needs a class field to be chosen. Its fields are: {}.", self.name, fields
                )
            )
        return self.fields[at]

    @property
    def drawn(self) -> list[int]:
        """Positions of the rows that have a geometry."""
        return [at for at, row in enumerate(self.rows) if row.wkb]

    def column(self, name: str) -> list[Hashable]:
        return [row.values[name] for row in self.rows]


def is_vector(path: PathLike) -> bool:
    file, layer = _split(path)
    if layer or is_read_whole(file):
        return True
    with gdal_scope(tr("Cannot open '{}'", file)):
        flags = gdal.OF_VECTOR | gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR
        return gdal.OpenEx(file, flags).GetLayerCount() > 0


def files_behind(path: str) -> list[str]:
    """A vector file and, if it is a virtual one, those that it reads."""
    with gdal_silence():
        dataset = gdal.OpenEx(path, gdal.OF_VECTOR) if path.lower().endswith(".vrt") else None
        return dataset.GetFileList() if dataset else [path]


def is_read_whole(path: str) -> bool:
    """Whether QGIS would miss part of this file: the points of a table, or the folders of KML."""
    file, layer = _split(path)
    known = file.lower().endswith((*TEXT_TABLES, *WORKBOOKS, *KML))
    return known and "|" not in layer and os.path.isfile(file)  # noqa: PTH113 (Path's can raise)


def read_features(path: PathLike, coordinates: Coordinates | None = AS_FOUND) -> Features:
    """Read a vector file. As in QGIS, "file.gpkg|layername=name" picks one of its layers.

    With None for `coordinates` it is a plain table, which needs no geometries.
    """
    file, layer_name = _split(path)
    is_header = coordinates.is_header if coordinates else None
    if file.lower().endswith(WORKBOOKS):
        table = _read_sheet(file, layer_name, is_header)
    elif file.lower().endswith(TEXT_TABLES) and not file.startswith(("/vsi", "http:", "https:")):
        table = read_table(file, is_header)
    else:
        features = _read_layers(file, layer_name)
        return located(features, coordinates) if coordinates else features
    columns = {name: table.values(table.header.index(name)) for name in table.header if name}
    rows = [
        Feature(number, b"", dict(zip(columns, row)))
        for number, row in enumerate(zip(*columns.values()), 1)
    ]
    features = Features(table.name, "", list(columns), rows, [file])
    return _with_geometries(features, table, coordinates) if coordinates else features


def located(features: Features, coordinates: Coordinates = AS_FOUND) -> Features:
    """With the geometries that its columns hold, if it has none or the user chose columns."""
    chosen = coordinates.x_field or coordinates.y_field
    if not features.rows or (not chosen and any(row.wkb for row in features.rows)):
        return replace(features, crs=features.crs or coordinates.wkt())
    cells = [
        ["" if value is None else str(value).strip() for value in row.values.values()]
        for row in features.rows
    ]
    ids = [row.id for row in features.rows]
    table = TextTable(features.name, list(features.fields), cells, ids, ",")
    return _with_geometries(features, table, coordinates)


def _with_geometries(features: Features, table: TextTable, coordinates: Coordinates) -> Features:
    shapes, crs, map_xy = read_geometries(table, next(iter(features.files), ""), coordinates)
    rows = [row._replace(wkb=wkb) for row, wkb in zip(features.rows, shapes)]
    return replace(features, rows=rows, crs=crs, map_xy=map_xy)


def geometry_type(shapes: Iterable[bytes]) -> str:
    """The WKT name of a type that holds all these geometries."""
    with gdal_scope(tr("Cannot read a geometry")):
        names = {ogr.CreateGeometryFromWkb(wkb).GetGeometryName().title() for wkb in shapes}
    if len(names) == 1:
        return names.pop()
    singles = {name.lower().removeprefix("multi") for name in names}
    return f"Multi{singles.pop()}" if len(singles) == 1 else "Unknown"


def _split(path: PathLike) -> tuple[str, str]:
    file, _, layer = os.path.expanduser(path).partition("|layername=")  # noqa: PTH111
    return file, layer


def _read_sheet(file: str, name: str, is_header: Callable[[Row], bool] | None) -> TextTable:
    """The named sheet, or else the one that has such a header. Cells are read as in a CSV file."""
    with gdal_scope(tr("Cannot read the workbook '{}'", file)):
        options = ["HEADERS=DISABLE", "FIELD_TYPES=STRING"]
        # The driver of .xls files has no open options.
        with gdal.config_options({f"OGR_XLS_{o.split('=')[0]}": o.split("=")[1] for o in options}):
            book = gdal.OpenEx(file, gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR, open_options=options)
            sheets = {
                sheet.GetName(): list(filled_rows(map(_cells, sheet))) for sheet in _layers(book)
            }
    filled = [title for title, rows in sheets.items() if rows]
    fitting = [t for t in filled if is_header and any(is_header(row) for _, row in sheets[t])]
    title = _only(name, filled if name else fitting or filled, file)
    return as_table(display_name(file), sheets[title], is_header)


def _cells(row: ogr.Feature) -> tuple[int, Row]:
    return row.GetFID(), [row.GetFieldAsString(at) for at in range(row.GetFieldCount())]


def _read_layers(file: str, name: str) -> Features:
    with gdal_scope(tr("Cannot read the features of '{}'", file)):
        dataset = gdal.OpenEx(file, gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
        layers = _layers(dataset)
        in_folders = layers and not name and "KML" in dataset.GetDriver().ShortName
        if not in_folders:
            spatial = [layer for layer in layers if layer.GetGeomType() != ogr.wkbNone]
            titles = [layer.GetName() for layer in (layers if name else spatial or layers)]
            layers = [dataset.GetLayerByName(_only(name, titles, file))]
        fields = list(dict.fromkeys(each.GetName() for layer in layers for each in layer.schema))
        if in_folders:
            fields = list(dict.fromkeys([*fields, FOLDER_FIELD]))
            rows = _placemarks(layers, fields)
        else:
            rows = [_feature(feature, fields) for feature in layers[0]]
        crs = layers[0].GetSpatialRef()
        wkt = crs.ExportToWkt(["FORMAT=WKT2"]) if crs else ""
        files, schemes = dataset.GetFileList() or (), stored_schemes(file, layers[0].GetName())
        return Features(display_name(file), wkt, fields, rows, files, schemes=schemes)


def _placemarks(folders: Sequence[ogr.Layer], fields: Sequence[str]) -> list[Feature]:
    """Those of all folders, each with its folder's name, which is often its class."""
    rows: list[Feature] = []
    for folder in folders:
        own = [each.GetName() for each in folder.schema]
        blank = {**dict.fromkeys(fields), FOLDER_FIELD: folder.GetName()}
        for _, wkb, values in (_feature(placemark, own) for placemark in folder):
            rows.append(Feature(len(rows) + 1, wkb, {**blank, **values}))
    return rows


def _layers(dataset: gdal.Dataset) -> list[ogr.Layer]:
    return [dataset.GetLayer(at) for at in range(dataset.GetLayerCount())]


def _only(name: str, titles: Sequence[str], file: str) -> str:
    chosen = [title for title in titles if name in ("", title)]
    if not titles:
        raise InputError(tr("'{}' is empty.", file))
    if len(chosen) != 1:
        raise InputError(
            tr(
                "'{}' has the layers {}. Pick one as '{}|layername=NAME'.",
                file,
                listing(titles),
                file,
            )
        )
    return chosen[0]


def _feature(feature: ogr.Feature, fields: list[str]) -> Feature:
    geometry = feature.GetGeometryRef()
    values = [feature.GetField(at) for at in range(len(fields))]
    plain = [str(value) if isinstance(value, list) else value for value in values]
    wkb = bytes(geometry.ExportToIsoWkb()) if geometry else b""
    return Feature(feature.GetFID(), wkb, dict(zip(fields, plain)))

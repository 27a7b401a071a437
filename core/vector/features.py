"""Vector features as plain values."""

from __future__ import annotations

import os
import struct
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from osgeo import gdal, ogr

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope
from ..language import tr
from ..legend import Label, Style
from ..outputs import PathLike
from ..text_table import TextTable
from .point_table import is_point_table, read_point_table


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

    def field_named(self, name: str | None) -> str:
        """The field of this name, in any case."""
        matches = [each for each in self.fields if each == name]
        matches += [each for each in self.fields if each.lower() == str(name).lower()]
        if not name or not matches:
            fields = listing(self.fields, 20)
            raise InputError(
                tr("'{}' has no field '{}'. Its fields are: {}.", self.name, name, fields)
                if name
                else tr(
                    "'{}' needs a class field to be chosen. Its fields are: {}.", self.name, fields
                )
            )
        return matches[0]

    @property
    def drawn(self) -> list[int]:
        """Positions of the rows that have a geometry."""
        return [at for at, row in enumerate(self.rows) if row.wkb]

    def column(self, name: str) -> list[Hashable]:
        return [row.values[name] for row in self.rows]


def is_vector(path: PathLike) -> bool:
    file, layer = _split(path)
    with gdal_scope(tr("Cannot open '{}'", file)):
        flags = gdal.OF_VECTOR | gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR
        return bool(layer) or is_point_table(file) or gdal.OpenEx(file, flags).GetLayerCount() > 0


def read_features(path: PathLike) -> Features:
    """Read a vector file. As in QGIS, "file.gpkg|layername=name" picks one of its layers."""
    file, layer_name = _split(path)
    if is_point_table(file):
        table, shapes, wkt = read_point_table(file)
        return table_features(table, file, shapes, wkt)
    with gdal_scope(tr("Cannot read the features of '{}'", file)):
        dataset = gdal.OpenEx(file, gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
        layer = _layer(dataset, layer_name, file)
        fields = [each.GetName() for each in layer.schema]
        crs = layer.GetSpatialRef()
        return Features(
            name=Path(file).name,
            crs=crs.ExportToWkt(["FORMAT=WKT2"]) if crs else "",
            fields=fields,
            rows=[_feature(feature, fields) for feature in layer],
            files=dataset.GetFileList() or (),
        )


def point_wkb(x: Iterable[float], y: Iterable[float]) -> list[bytes]:
    return [struct.pack("<BIdd", 1, ogr.wkbPoint, east, north) for east, north in zip(x, y)]


def geometry_type(shapes: Iterable[bytes]) -> str:
    """The WKT name of a type that holds all these geometries."""
    with gdal_scope(tr("Cannot read a geometry")):
        names = {ogr.CreateGeometryFromWkb(wkb).GetGeometryName().title() for wkb in shapes}
    if len(names) == 1:
        return names.pop()
    singles = {name.lower().removeprefix("multi") for name in names}
    return f"Multi{singles.pop()}" if len(singles) == 1 else "Unknown"


def table_features(
    table: TextTable, file: str, shapes: Sequence[bytes] = (), crs: str = ""
) -> Features:
    columns = {name: table.values(table.header.index(name)) for name in table.header if name}
    rows = [
        Feature(number, wkb, dict(zip(columns, row)))
        for number, (wkb, *row) in enumerate(
            zip(shapes or [b""] * len(table.rows), *columns.values()), 1
        )
    ]
    return Features(table.name, crs, list(columns), rows, [file])


def _split(path: PathLike) -> tuple[str, str]:
    file, _, layer = os.path.expanduser(path).partition("|layername=")  # noqa: PTH111
    return file, layer


def _layer(dataset: gdal.Dataset, name: str, file: str) -> ogr.Layer:
    layers = [dataset.GetLayer(at) for at in range(dataset.GetLayerCount())]
    spatial = [layer for layer in layers if layer.GetGeomType() != ogr.wkbNone]
    chosen = [layer for layer in spatial if name in ("", layer.GetName())]
    if not spatial:
        raise InputError(tr("'{}' has no geometries. Save a table of points as CSV.", file))
    if len(chosen) != 1:
        names = listing(layer.GetName() for layer in spatial)
        raise InputError(
            tr("'{}' has the layers {}. Pick one as '{}|layername=NAME'.", file, names, file)
        )
    return chosen[0]


def _feature(feature: ogr.Feature, fields: list[str]) -> Feature:
    geometry = feature.GetGeometryRef()
    values = [feature.GetField(at) for at in range(len(fields))]
    plain = [str(value) if isinstance(value, list) else value for value in values]
    wkb = bytes(geometry.ExportToIsoWkb()) if geometry else b""
    return Feature(feature.GetFID(), wkb, dict(zip(fields, plain)))

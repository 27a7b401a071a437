"""Tables and vector layers as plain values, and writing them to files and into GeoPackages."""

from __future__ import annotations

import csv
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress, zip_longest
from pathlib import Path
from typing import Any

from .errors import OutputError, listing
from .gdal_scope import gdal, gdal_scope, gdal_silence, ogr, osr, spatial_reference, transformation
from .language import tr

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
TEXT_TABLES = (".csv", ".tsv", ".txt")
SPREADSHEETS = (*TEXT_TABLES, ".xlsx", ".ods")
READABLE = (".gpkg", ".shp", ".geojson", ".fgb", ".sqlite", ".xlsx", ".ods")
NEED_GEOMETRY = (".shp", ".sqlite")  # or they hold no layer
CONTAINERS = ("GPKG", "SQLite", "XLSX", "ODS")  # drivers whose files gather unrelated tables
DRIVERS = {".json": "GeoJSON", ".xml": "GML"}  # where several claim the suffix
LAYER_OPTIONS = {
    ".shp": ["ENCODING=UTF-8"],
    ".sqlite": ["LAUNDER=NO"],
    ".fgb": ["SPATIAL_INDEX=NO"],  # which would reorder the rows
}


@dataclass(frozen=True)
class Table:
    columns: Mapping[str, type]  # int, float or str
    rows: Sequence[Sequence[Any]]  # None and NaN are blanks
    geometries: Sequence[bytes] = ()  # WKB for each row, if it is a layer
    geometry_type: str = "NoGeometry"  # as in WKT: "Point", "Polygon", ...
    crs: str = ""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Each row by its columns' names, as `pandas.DataFrame` takes it."""
        return (dict(zip(self.columns, row)) for row in self.rows)


def spreadsheet_text(text: str) -> str:
    """Text for a CSV file, marked where a spreadsheet would run it as a formula."""
    is_number = text[1:].isdigit() and text[0] in "+-"
    return f"'{text}" if text.startswith(FORMULA_STARTS) and not is_number else text


def check_table_file(path: Path) -> None:
    """Refuse an unknown format, and to replace a file that holds more than this table."""
    if path.suffix.lower() in TEXT_TABLES or _driver(path).ShortName not in CONTAINERS:
        return
    if others := [name for name in _tables_in(path) if name.lower() != path.stem.lower()]:
        raise OutputError(
            tr(
                "The output '{}' holds other layers or sheets, which would be lost: {}. Choose "
                "another file. In Processing, 'file.gpkg|layername=NAME' adds a table to a "
                "GeoPackage.",
                path.name,
                listing(others),
            )
        )


def _tables_in(path: Path) -> list[str]:
    """With a GeoPackage's rasters and projects, but not the styles, which go with their layers."""
    with gdal_scope(tr("Cannot write '{}'", path), OutputError):
        if not (path.is_file() and gdal.IdentifyDriverEx(str(path), allowed_drivers=CONTAINERS)):
            return []
        is_geopackage = path.suffix.lower() == ".gpkg"
        options = ["LIST_ALL_TABLES=YES"] if is_geopackage else []
        flags = gdal.OF_VECTOR | gdal.OF_UPDATE  # or one without layers does not open
        with gdal.OpenEx(str(path), flags, open_options=options) as dataset:
            names = {dataset.GetLayer(at).GetName() for at in range(dataset.GetLayerCount())}
            if is_geopackage:
                with dataset.ExecuteSQL("SELECT table_name FROM gpkg_contents") as rows:
                    names |= {row[0] for row in rows}
    return sorted(names - {"layer_styles"})


def write_table(path: Path, tables: Iterable[Table]) -> None:
    """Write batches that share their columns, in the format that the suffix names."""
    suffix = path.suffix.lower()
    batches = map(_with_coordinates, tables) if suffix in SPREADSHEETS else iter(tables)
    first = next(batches)
    try:
        write = _write_text if suffix in TEXT_TABLES else _write_layer
        write(path, first, chain([first], batches))
    except OSError as error:
        raise OutputError(tr("Cannot write '{}': {}.", path.name, error.strerror)) from error


def _write_text(path: Path, first: Table, tables: Iterable[Table]) -> None:
    def cell(value: Any) -> Any:
        if isinstance(value, float):
            return f"{value:.15g}" if value == value else None
        return spreadsheet_text(value) if isinstance(value, str) else value

    with path.open("w", encoding="utf-8", newline="") as file:
        delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
        writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        writer.writerow(map(cell, first.columns))
        writer.writerows(map(cell, row) for table in tables for row in table.rows)


def _write_layer(path: Path, first: Table, tables: Iterable[Table]) -> None:
    scope, count = partial(gdal_scope, tr("Cannot write '{}'", path.name), OutputError), 0
    with scope():
        dataset = _driver(path).Create(str(path), 0, 0, 0, gdal.GDT_Unknown)
    try:
        with scope():
            layer = _new_layer(dataset, path, first)
        for table in tables:
            with scope():
                _add_rows(layer, table)
            count += len(table.rows)
        with scope():
            layer.SyncToDisk()  # which builds any spatial index
    finally:
        with gdal_silence():
            gdal.ErrorReset()  # in GDAL 3.10, an exception from Close crashes the process
            failed = dataset.Close() or gdal.GetLastErrorType() >= gdal.CE_Failure
    if failed or not _is_whole(path, count):
        raise OutputError(
            tr("Cannot write '{}': it was cut short. The disk may be full.", path.name)
        )


def _driver(path: Path) -> gdal.Driver:
    suffix = path.suffix.lower()
    if suffix in DRIVERS:
        return gdal.GetDriverByName(DRIVERS[suffix])
    for driver in map(gdal.GetDriver, range(gdal.GetDriverCount())):
        facts = driver.GetMetadata()
        writes = "DCAP_VECTOR" in facts and "DCAP_CREATE" in facts
        if writes and suffix[1:] in facts.get("DMD_EXTENSIONS", "").split():
            return driver
    raise OutputError(tr("'{}' is no format for a table. Use .gpkg, .csv or .xlsx.", path.name))


def _new_layer(dataset: gdal.Dataset, path: Path, table: Table) -> ogr.Layer:
    suffix = path.suffix.lower()
    shape = _shape(table, ogr.wkbPoint if suffix in NEED_GEOMETRY else ogr.wkbNone)
    crs = spatial_reference(table.crs) if table.crs else None
    layer = dataset.CreateLayer(path.stem, crs, shape, LAYER_OPTIONS.get(suffix, []))
    types = {int: ogr.OFTInteger64, float: ogr.OFTReal, str: ogr.OFTString}
    for title, kind in table.columns.items():
        field = ogr.FieldDefn(title, types[kind])
        field.SetWidth(254 if kind is str and suffix == ".shp" else 0)
        layer.CreateField(field)
    return layer


def _shape(table: Table, without_geometry: int | None = None) -> int | None:
    if table.geometry_type == "NoGeometry":
        return without_geometry
    if table.geometry_type == "Unknown":
        return ogr.wkbUnknown
    return ogr.CreateGeometryFromWkt(f"{table.geometry_type} EMPTY").GetGeometryType()


def _add_rows(layer: ogr.Layer, table: Table) -> None:
    definition, kinds = layer.GetLayerDefn(), list(table.columns.values())
    first = definition.GetFieldCount() - len(kinds)  # KML has fields of its own
    multi = _shape(table) if table.geometry_type.startswith("Multi") else None
    layer.StartTransaction()
    for row, wkb in zip_longest(table.rows, table.geometries):
        feature = ogr.Feature(definition)
        for at, (kind, value) in enumerate(zip(kinds, row), first):
            if value is None or value != value:
                feature.SetFieldNull(at)
            else:
                feature.SetField(at, kind(value))
        if wkb:
            geometry = ogr.CreateGeometryFromWkb(wkb)
            if multi:
                geometry = ogr.ForceTo(geometry, multi)
            feature.SetGeometryDirectly(geometry)
        layer.CreateFeature(feature)
    layer.CommitTransaction()


def _with_coordinates(table: Table) -> Table:
    """The geometry as columns. A spreadsheet has no CRS, so they are in WGS 84."""
    if table.geometry_type == "NoGeometry":
        return table
    with gdal_scope(tr("Cannot give the coordinates as longitude and latitude"), OutputError):
        shapes = [ogr.CreateGeometryFromWkb(wkb) if wkb else None for wkb in table.geometries]
        own = spatial_reference(table.crs) if table.crs else None
        if on_earth := own is not None and not own.IsLocal():
            to_degrees = transformation(table.crs, osr.SRS_WKT_WGS84_LAT_LONG)
            for shape in filter(None, shapes):
                shape.Transform(to_degrees)
        columns: dict[str, type]
        if table.geometry_type == "Point":
            columns = dict.fromkeys(("longitude", "latitude") if on_earth else ("x", "y"), float)
            places = [shape.GetPoint_2D() if shape else (None, None) for shape in shapes]
        else:
            columns, places = {"WKT": str}, [(shape and shape.ExportToWkt(),) for shape in shapes]
    kept = [title.lower() not in map(str.lower, columns) for title in table.columns]
    rows = [(*compress(row, kept), *place) for row, place in zip(table.rows, places)]
    return Table(dict(compress(table.columns.items(), kept)) | columns, rows)


def _is_whole(path: Path, count: int) -> bool:
    """GDAL reports no failure of its last, buffered writes, so look for the last row."""
    if not count or path.suffix.lower() not in READABLE:
        return True
    with (
        gdal_scope(tr("Cannot write '{}'", path.name), OutputError),
        ogr.Open(str(path)) as dataset,
    ):
        if (layer := dataset.GetLayer()) is None:
            return False
        layer.SetNextByIndex(count - 1)
        return bool(layer.schema) and layer.GetNextFeature() is not None


def check_unlocked(geopackage: Path) -> None:
    failure = tr("Cannot write '{}'. If another program has it open, close it there", geopackage)
    with (
        gdal_scope(failure, OutputError),
        gdal.OpenEx(str(geopackage), gdal.OF_VECTOR | gdal.OF_UPDATE) as dataset,
    ):
        dataset.ExecuteSQL("BEGIN IMMEDIATE")


@contextmanager
def tables_copied(drafts: Mapping[str, Path], geopackage: Path) -> Iterator[None]:
    """Replace these tables in one transaction, which is committed if the block ends well."""
    failure = tr("Cannot write '{}', which may be locked or on a full disk", geopackage.name)
    with gdal_scope(failure, OutputError):
        dataset = gdal.OpenEx(str(geopackage), gdal.OF_VECTOR | gdal.OF_UPDATE)
    try:
        with gdal_scope(failure, OutputError):
            # SQLite undoes a transaction that fills the disk, and GDAL carries on without one.
            if shutil.disk_usage(geopackage.parent).free < sum(
                2 * draft.stat().st_size for draft in drafts.values()
            ):
                raise RuntimeError(tr("the disk is full."))
            dataset.StartTransaction()
            for table, draft in drafts.items():
                options = ["-overwrite", "-gt", "0", "-nln", table]
                gdal.VectorTranslate(dataset, str(draft), options=options)
                dataset.GetLayerByName(table).SyncToDisk()
        yield
        with gdal_scope(failure, OutputError):
            dataset.CommitTransaction()
    finally:
        with gdal_silence():
            dataset.Close()  # which rolls back what was not committed


def create_geopackage(drafts: Mapping[str, Path], path: Path) -> None:
    with gdal_scope(tr("Cannot write '{}'", path.name), OutputError):
        gdal.GetDriverByName("GPKG").Create(str(path), 0, 0, 0, gdal.GDT_Unknown).Close()
    with tables_copied(drafts, path):
        pass

"""Writing tables and vector layers through QGIS."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path

from osgeo import gdal, ogr, osr
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureSink,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsProcessingException,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QMetaType

from ..core.errors import OutputError
from ..core.gdal_scope import gdal_scope, spatial_reference, transformation
from ..core.language import tr
from ..core.table import Table, spreadsheet_text
from ..core.text_table import TEXT_TABLES

READABLE = (".gpkg", ".shp", ".geojson", ".fgb", ".sqlite", ".xlsx", ".ods")
SPREADSHEETS = (*TEXT_TABLES, ".xlsx", ".ods")
NEED_GEOMETRY = (".shp", ".sqlite")  # or they are no layer
FIELD_TYPES = {
    int: QMetaType.Type.LongLong,
    float: QMetaType.Type.Double,
    str: QMetaType.Type.QString,
}
# From fields, a geometry type and a CRS to a sink and what it is called.
OpenSink = Callable[..., tuple[QgsFeatureSink, str]]


def write_tables(open_sink: OpenSink, tables: Iterable[Table]) -> tuple[str, int]:
    """Write batches that share their columns. Gives where they went, and how many rows."""
    batches, fields, count = iter(tables), QgsFields(), 0
    first = next(batches)
    for title, kind in first.columns.items():
        fields.append(QgsField(title, FIELD_TYPES[kind]))
    shape = QgsWkbTypes.parseType(first.geometry_type)
    sink, target = open_sink(fields, shape, QgsCoordinateReferenceSystem(first.crs))
    as_text = Path(target).suffix.lower() in TEXT_TABLES
    for table in chain([first], batches):
        rows = [_feature(table, at, fields, as_text) for at in range(len(table.rows))]
        if not (sink.addFeatures(rows) and sink.flushBuffer()):
            raise OutputError(tr("Cannot write '{}': {}", Path(target).name, sink.lastError()))
        count += len(rows)
    return target, count


def write_file(open_sink: OpenSink, tables: Iterable[Table], path: Path) -> None:
    """A sink reports no failure of its last, buffered writes, so listen to GDAL and look."""
    if path.suffix.lower() in SPREADSHEETS:
        tables = map(_with_coordinates, tables)
    elif path.suffix.lower() in NEED_GEOMETRY:
        tables = (
            replace(each, geometry_type="Point") if each.geometry_type == "NoGeometry" else each
            for each in tables
        )
    failures: list[str] = []
    gdal.PushErrorHandler(
        lambda level, _, text: failures.extend([text] * (level >= gdal.CE_Failure))
    )
    try:
        count = write_tables(open_sink, tables)[1]
    except QgsProcessingException as error:
        raise OutputError(tr("Cannot write '{}': {}", path.name, error)) from error
    finally:
        gdal.PopErrorHandler()
    if failures or not _is_whole(path, count):
        cause = failures[0] if failures else tr("it was cut short.")
        raise OutputError(tr("Cannot write '{}': {} The disk may be full.", path.name, cause))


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
        with gdal.ExceptionMgr(useExceptions=False), gdal.quiet_errors():
            dataset.Close()  # which rolls back what was not committed


def create_geopackage(drafts: Mapping[str, Path], path: Path) -> None:
    with gdal_scope(tr("Cannot write '{}'", path.name), OutputError):
        gdal.GetDriverByName("GPKG").Create(str(path), 0, 0, 0, gdal.GDT_Unknown).Close()
    with tables_copied(drafts, path):
        pass


def _with_coordinates(table: Table) -> Table:
    """The geometry as columns. A spreadsheet has no CRS, so they are in WGS 84."""
    if table.geometry_type == "NoGeometry":
        return table
    with gdal_scope(tr("Cannot give the coordinates as longitude and latitude"), OutputError):
        shapes = [ogr.CreateGeometryFromWkb(wkb) for wkb in table.geometries]
        own = spatial_reference(table.crs) if table.crs else None
        if on_earth := own is not None and not own.IsLocal():
            to_degrees = transformation(table.crs, osr.SRS_WKT_WGS84_LAT_LONG)
            for shape in shapes:
                shape.Transform(to_degrees)
        if table.geometry_type == "Point":
            columns = dict.fromkeys(("longitude", "latitude") if on_earth else ("x", "y"), float)
            places = [shape.GetPoint_2D() for shape in shapes]
        else:
            columns, places = {"WKT": str}, [(shape.ExportToWkt(),) for shape in shapes]
    rows = [(*row, *place) for row, place in zip(table.rows, places)]
    return Table({**table.columns, **columns}, rows)


def _is_whole(path: Path, count: int) -> bool:
    if path.suffix.lower() in TEXT_TABLES:
        with path.open("rb") as file:
            return sum(line.endswith(b"\n") for line in file) > count
    if not count or path.suffix.lower() not in READABLE:
        return True
    with (
        gdal_scope(tr("Cannot write '{}'", path.name), OutputError),
        ogr.Open(str(path)) as dataset,
    ):
        layer = dataset.GetLayer()
        layer.SetNextByIndex(count - 1)
        return bool(layer.schema) and layer.GetNextFeature() is not None


def _feature(table: Table, at: int, fields: QgsFields, as_text: bool) -> QgsFeature:
    feature = QgsFeature(fields)
    values = [None if value != value else value for value in table.rows[at]]
    feature.setAttributes(
        [spreadsheet_text(v) if as_text and isinstance(v, str) else v for v in values]
    )
    if table.geometries:
        geometry = QgsGeometry()
        geometry.fromWkb(table.geometries[at])
        if table.geometry_type.startswith("Multi"):
            geometry.convertToMultiType()
        feature.setGeometry(geometry)
    return feature

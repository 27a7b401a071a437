"""Writing tables and vector layers through QGIS."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

from osgeo import gdal, ogr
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
from ..core.gdal_scope import gdal_scope
from ..core.language import tr
from ..core.table import Table, spreadsheet_text
from ..core.text_table import TEXT_TABLES

READABLE = (".gpkg", ".shp", ".geojson", ".fgb", ".sqlite", ".xlsx", ".ods")
NEW_TABLE = "spectracover_draft"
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


def copy_table(draft: Path, geopackage: str, table: str) -> None:
    """Under another name at first, so that a failure leaves the earlier table."""
    options = ["-f", "GPKG", "-overwrite", "-ds_transaction", "-gt", "unlimited", "-nln", NEW_TABLE]
    with gdal_scope(
        tr("Cannot write '{}', which may be locked or on a full disk", geopackage), OutputError
    ):
        gdal.VectorTranslate(geopackage, str(draft), options=options)
        with gdal.OpenEx(geopackage, gdal.OF_VECTOR | gdal.OF_UPDATE) as dataset:
            dataset.StartTransaction()
            if (earlier := dataset.GetLayerByName(table)) is not None:
                dataset.DeleteLayer(earlier.GetName())
            dataset.GetLayerByName(NEW_TABLE).Rename(table)
            dataset.CommitTransaction()
    draft.unlink()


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

"""Writing tables and vector layers through QGIS."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

from osgeo import ogr
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureSink,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QMetaType

from ..core.errors import OutputError
from ..core.gdal_scope import gdal_scope
from ..core.table import Table, spreadsheet_text
from ..core.text_table import TEXT_TABLES

READABLE = (".gpkg", ".shp", ".geojson", ".fgb", ".sqlite", ".xlsx", ".ods")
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
            raise OutputError(f"Cannot write '{Path(target).name}': {sink.lastError()}")
        count += len(rows)
    return target, count


def check_whole(path: Path, count: int) -> None:
    """A sink reports no failure of its last, buffered writes."""
    with gdal_scope(f"Cannot write '{path.name}'", OutputError):
        if path.suffix.lower() in TEXT_TABLES:
            content = path.read_bytes()
            whole = content.endswith(b"\n") and content.count(b"\n") > count
        elif count and path.suffix.lower() in READABLE:
            with ogr.Open(str(path)) as dataset:
                layer = dataset.GetLayer()
                layer.SetNextByIndex(count - 1)
                whole = layer.GetNextFeature() is not None and layer.GetFeatureCount() == count
        else:
            whole = True
    if not whole:
        raise OutputError(f"Cannot write '{path.name}': it was cut short. The disk may be full.")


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

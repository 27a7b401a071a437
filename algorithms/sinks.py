"""Writing through QGIS: to memory layers and databases, and to the end of other layers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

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
from ..core.language import tr
from ..core.table import TEXT_TABLES, Table, spreadsheet_text

FIELD_TYPES = {
    int: QMetaType.Type.LongLong,
    float: QMetaType.Type.Double,
    str: QMetaType.Type.QString,
}
# From fields, a geometry type and a CRS to a sink and what it is called.
OpenSink = Callable[..., tuple[QgsFeatureSink, str]]


def write_to_sink(open_sink: OpenSink, tables: Iterable[Table]) -> str:
    """Write batches that share their columns. Gives where they went."""
    batches, fields = iter(tables), QgsFields()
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
    return target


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

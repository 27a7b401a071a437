"""The outputs of one run: files that appear only if it succeeds, layers and numbers."""

from __future__ import annotations

import math
import re
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameterFileDestination,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QMetaType

from ..core.errors import OutputError
from ..core.outputs import Outputs
from ..core.table import Table, spreadsheet_text
from .arguments import table_key
from .styles import Style, Styler

FIELD_TYPES = {
    int: QMetaType.Type.LongLong,
    float: QMetaType.Type.Double,
    str: QMetaType.Type.QString,
}
TEXT_TABLES = (".csv", ".tsv", ".txt")


class Results(Outputs):
    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        input_files: list[str],
        input_tables: set[tuple[Path, str]],
    ) -> None:
        super().__init__(input_files)
        self._algorithm, self._parameters, self._context = algorithm, parameters, context
        self.values: dict[str, Any] = {}
        for definition in algorithm.destinationParameterDefinitions():
            if definition.type() == "sink":
                self._claim_sink(self._destination(definition.name()), input_tables)

    def _claim_sink(self, target: str, input_tables: set[tuple[Path, str]]) -> None:
        """A GeoPackage may take a new table. Memory and database layers have no file to claim."""
        if table := re.fullmatch(r"""ogr:dbname='(.*)' table="(.*?)".*""", target):
            if table_key(table[1], table[2]) in input_tables:
                raise OutputError(
                    f"The output table '{table[2]}' is also an input. Choose another name."
                )
        elif Path(target).suffix.lstrip(".").isalnum():
            self.claim(target)

    def wants(self, name: str) -> bool:
        return bool(self._destination(name))

    def path(self, name: str) -> str:
        """Where a file or raster is to go; empty if it was not asked for."""
        if not self.wants(name):
            return ""
        is_file = isinstance(
            self._algorithm.parameterDefinition(name), QgsProcessingParameterFileDestination
        )
        read = (
            self._algorithm.parameterAsFileOutput
            if is_file
            else self._algorithm.parameterAsOutputLayer
        )
        self.values[name] = read(self._parameters, name, self._context)
        return self.values[name]

    def numbers(self, **values: float) -> None:
        """`qgis_process` can print neither NumPy's numbers nor NaN."""
        for name, value in values.items():
            self.values[name] = (
                value if type(value) is int else float(value) if math.isfinite(value) else None
            )

    def table(self, name: str, table: Table, style: Style | None = None) -> None:
        if not self.wants(name):
            return
        fields = QgsFields()
        for title, kind in table.columns.items():
            fields.append(QgsField(title, FIELD_TYPES[kind]))
        shape, crs = (
            QgsWkbTypes.parseType(table.geometry_type),
            QgsCoordinateReferenceSystem(table.crs),
        )
        sink, target = self._algorithm.parameterAsSink(
            self._parameters, name, self._context, fields, shape, crs
        )
        as_text = Path(target).suffix.lower() in TEXT_TABLES
        rows = [_feature(table, at, fields, as_text) for at in range(len(table.rows))]
        if not (sink.addFeatures(rows) and sink.flushBuffer()):
            raise OutputError(f"Cannot write '{target}': {sink.lastError()}")
        self.values[name] = target
        if style and self._context.willLoadLayerOnCompletion(target):
            self._context.layerToLoadOnCompletionDetails(target).setPostProcessor(Styler(style))

    def _destination(self, name: str) -> str:
        value = self._parameters.get(name)
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            value = value.sink
        return self._algorithm.parameterAsString({name: value}, name, self._context)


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

"""The outputs of one run: files that appear only if it succeeds, layers and numbers."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsDataSourceUri,
    QgsFeatureSink,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
)

from ..core.errors import OutputError
from ..core.language import tr
from ..core.outputs import Outputs
from ..core.table import Table
from .arguments import table_key
from .sinks import copy_table, write_file, write_tables
from .styles import Style, Styler

DATABASE_TABLE = re.compile(r"""ogr:dbname='(.*)' table="(.*?)".*""")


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
        self._table_files: dict[str, Path] = {}
        for definition in algorithm.destinationParameterDefinitions():
            if definition.type() == "folderDestination":
                continue  # its files are checked as they are drafted
            if definition.type() == "sink":
                self._claim_sink(definition.name(), input_tables)
            elif self._destination(definition.name()) not in ("", "TEMPORARY_OUTPUT"):
                self.check(self._destination(definition.name()))  # before any long work

    def _claim_sink(self, name: str, input_tables: set[tuple[Path, str]]) -> None:
        """A GeoPackage may take a new table. Memory and database layers have no file to claim."""
        target = self._destination(name)
        if table := DATABASE_TABLE.fullmatch(target):
            if table_key(table[1], table[2]) in input_tables:
                raise OutputError(
                    tr("The output table '{}' is also an input. Choose another name.", table[2])
                )
        elif re.match(r"\w{2,}:", target) or not Path(target).suffix.lstrip(".").isalnum():
            return
        elif self._appends(name):
            self.claim(target)  # rows are appended to it
        else:
            self._table_files[name] = self.claim(target)

    def wants(self, name: str) -> bool:
        return bool(self._destination(name))

    def path(self, name: str) -> str:
        """Where a file or raster is to go; empty if it was not asked for."""
        if not self.wants(name):
            return ""
        kind = self._algorithm.parameterDefinition(name).type()
        is_file = kind in ("fileDestination", "folderDestination")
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

    def table(self, name: str, table: Table | Iterable[Table], style: Style | None = None) -> None:
        """`table` may come in batches that share their columns."""
        if not self.wants(name):
            return
        tables = [table] if isinstance(table, Table) else table
        if name in self._table_files:
            draft = self._draft_of(self._table_files[name])
            write_file(partial(self._open_draft, name, draft), tables, draft)
            self.show(self.path(name), style)
        elif self._destination(name).startswith(("memory:", "TEMPORARY_OUTPUT")):
            self._to_sink(name, tables, style)
        elif place := self._in_geopackage(name):
            draft = Path(QgsProcessingUtils.generateTempFilename("table.gpkg"))
            write_file(partial(self._open_draft, name, draft), tables, draft)
            self._last_steps.append(partial(copy_table, draft, *place))
            self._load(name, "|layername=".join(place), style)
        else:  # another database cannot be drafted, so it waits until all else has worked
            self._last_steps.append(partial(self._to_sink, name, list(tables), style))

    def _in_geopackage(self, name: str) -> tuple[str, str] | None:
        """The file and the table, if the output is to be a whole table of a GeoPackage."""
        target = self._destination(name)
        if not target.startswith("ogr:") or self._appends(name):
            return None
        uri = QgsDataSourceUri(target.removeprefix("ogr:"))
        return (uri.database(), uri.table()) if uri.database().lower().endswith(".gpkg") else None

    def _appends(self, name: str) -> bool:
        value = self._parameters.get(name)
        return isinstance(value, QgsProcessingOutputLayerDefinition) and value.useRemapping()

    def _load(self, name: str, target: str, style: Style | None) -> None:
        """As QGIS does for a sink that it opens itself."""
        self.values[name], value = target, self._parameters[name]
        if project := getattr(value, "destinationProject", None):
            title = value.destinationName or self._algorithm.parameterDefinition(name).description()
            details = QgsProcessingContext.LayerDetails(title, project, name)
            self._context.addLayerToLoadOnCompletion(target, details)
        self.show(target, style)

    def _to_sink(self, name: str, tables: Iterable[Table], style: Style | None) -> None:
        sink = partial(self._algorithm.parameterAsSink, self._parameters, name, self._context)
        self.values[name] = write_tables(sink, tables)[0]
        self.show(self.values[name], style)

    def show(self, target: str, style: Style | None) -> None:
        """Style the layer, if it is to be loaded."""
        if style and self._context.willLoadLayerOnCompletion(target):
            self._context.layerToLoadOnCompletionDetails(target).setPostProcessor(Styler(style))

    def _open_draft(self, name: str, draft: Path, *layout: Any) -> tuple[QgsFeatureSink, str]:
        """As QGIS would open the target, but not to be loaded from there."""
        value = QgsProcessingOutputLayerDefinition(str(draft))
        value.createOptions = getattr(self._parameters[name], "createOptions", {})
        return self._algorithm.parameterAsSink({name: value}, name, self._context, *layout)

    def _destination(self, name: str) -> str:
        value = self._parameters.get(name)
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            value = value.sink
        return self._algorithm.parameterAsString({name: value}, name, self._context)

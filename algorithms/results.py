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
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
)

from ..core.errors import OutputError
from ..core.geopackage import check_unlocked, create_geopackage, tables_copied
from ..core.language import tr
from ..core.outputs import Outputs
from ..core.scratch import scratch_folder
from ..core.table import Table, check_table_format, write_table
from ..open_layers import OpenLayers
from .arguments import table_key
from .sinks import write_to_sink
from .styles import Style, Styler

DATABASE_TABLE = re.compile(r"""ogr:dbname='(.*)' table="(.*?)".*""")
Outputs.find_host = OpenLayers  # for those that the core writes itself, such as a folder's maps


class Results(Outputs):
    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        input_files: list[str],
        input_tables: set[tuple[Path, str]],
    ) -> None:
        self._layers = OpenLayers(context)
        super().__init__(input_files, self._layers)
        self._tables: dict[Path, dict[str, Path]] = {}  # the drafts for each GeoPackage
        self._algorithm, self._parameters, self._context = algorithm, parameters, context
        self.values: dict[str, Any] = {}
        self._table_files: dict[str, Path] = {}
        self._appended: list[Path] = []
        self._claimed_tables: set[tuple[Path, str]] = set()
        for definition in algorithm.destinationParameterDefinitions():
            if definition.type() == "folderDestination":
                continue  # its files are checked as they are drafted
            if definition.type() == "sink":
                self._claim_sink(definition.name(), input_tables)
            elif self._destination(definition.name()) not in ("", "TEMPORARY_OUTPUT"):
                self.check(self._destination(definition.name()))  # before any long work
        if both := self._claimed & {path for path, _ in self._claimed_tables}:
            raise OutputError(tr("Two outputs are both named '{}'. Give each its own file.", *both))

    def _claim_sink(self, name: str, input_tables: set[tuple[Path, str]]) -> None:
        """A GeoPackage may take a new table. Memory and database layers have no file to claim."""
        target = self._destination(name)
        if table := DATABASE_TABLE.fullmatch(target):
            if table_key(table[1], table[2]) in input_tables:
                raise OutputError(
                    tr("The output table '{}' is also an input. Choose another name.", table[2])
                )
            if place := self._in_geopackage(name):
                self._claim_table(Path(place[0]).resolve(), place[1])
        elif re.match(r"\w{2,}:", target) or not Path(target).suffix.lstrip(".").isalnum():
            return
        elif self._appends(name):
            self.claim(target)  # rows are appended to it
            self._appended.append(Path(target).resolve())
        else:
            self._table_files[name] = self.claim(target)
            check_table_format(self._table_files[name])

    def _claim_table(self, geopackage: Path, table: str) -> None:
        if (key := table_key(str(geopackage), table)) in self._claimed_tables:
            raise OutputError(tr("Two outputs are both named '{}'. Give each its own file.", table))
        self._claimed_tables.add(key)
        if geopackage.exists():
            self._layers.check(geopackage, table)
            check_unlocked(geopackage)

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
            write_table(draft, tables)
            self._layers.styles[self._table_files[name], ""] = style
            self._load(name, self._destination(name), style)
        elif self._destination(name).startswith(("memory:", "TEMPORARY_OUTPUT")):
            self._to_sink(name, tables, style)
        elif place := self._in_geopackage(name):
            draft = self._draft_table(Path(place[0]).resolve(), place[1], style)
            write_table(draft, tables)
            self._load(name, "|layername=".join(place), style)
        else:  # another database cannot be drafted, so it waits until all else has worked
            self._last_steps.append(partial(self._to_sink, name, list(tables), style))

    def _draft_table(self, geopackage: Path, table: str, style: Style | None) -> Path:
        temporary = Path(QgsProcessingUtils.tempFolder())
        folder = self._folders.enter_context(scratch_folder(temporary, "table-"))
        self._layers.styles[geopackage, table] = style
        self._tables.setdefault(geopackage, {})[table] = folder / "table.gpkg"
        return folder / "table.gpkg"

    def _finish(self) -> None:
        for geopackage, tables in self._tables.items():
            if geopackage.exists():
                self._transactions.append(partial(tables_copied, tables, geopackage))
            else:
                create_geopackage(tables, self.draft(geopackage))
        super()._finish()
        self._layers.while_released(self._appended, lambda: None)
        for geopackage, tables in self._tables.items():
            for table in tables:
                self._layers.while_released([geopackage], lambda: None, table)
        loads = self._context.layersToLoadOnCompletion()
        if shown := [target for target, details in loads.items() if self._is_in(details, target)]:
            self._context.setLayersToLoadOnCompletion(
                {target: details for target, details in loads.items() if target not in shown}
            )

    def _is_in(self, details: QgsProcessingContext.LayerDetails, target: str) -> bool:
        """Whether the project that is to load an output has it already."""
        path, _, table = target.partition("|layername=")
        ids = details.project.mapLayers() if details.project else ()
        return any(layer.id() in ids for layer in self._layers.layers_on(Path(path), table))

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
        self.values[name] = write_to_sink(sink, tables)
        self.show(self.values[name], style)

    def show(self, target: str, style: Style | None) -> None:
        """Style the layer, if it is to be loaded."""
        if style and self._context.willLoadLayerOnCompletion(target):
            self._context.layerToLoadOnCompletionDetails(target).setPostProcessor(Styler(style))

    def _destination(self, name: str) -> str:
        value = self._parameters.get(name)
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            value = value.sink
        target = self._algorithm.parameterAsString({name: value}, name, self._context)
        definition = self._algorithm.parameterDefinition(name)
        if definition is not None and definition.type() == "sink" and Path(target).is_absolute():
            return (
                target if Path(target).suffix else f"{target}.{definition.defaultFileExtension()}"
            )
        return target

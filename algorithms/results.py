"""The outputs of a run in Processing, where a table may also go to memory or to a database."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsDataSourceUri,
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
    QgsProject,
)

from ..core.errors import OutputError
from ..core.language import tr
from ..core.operations.base import Results
from ..core.operations.parameters import FileOutput, FolderOutput, Output, TableOutput
from ..core.outputs import PathLike, scratch_folder
from ..core.raster.vectors.features import Features
from ..core.table import Table, check_unlocked, create_geopackage, tables_copied, write_table
from ..qgis_host import QgisHost
from .sinks import write_to_sink
from .styles import Styler, apply_style

DATABASE_TABLE = re.compile(r"""ogr:dbname='(.*)' table="(.*?)".*""")
LAYER_SOURCE = re.compile(r"(.*\.gpkg)\|layername=([^|\"]+)", re.IGNORECASE)
IN_MEMORY = ("memory:", "TEMPORARY_OUTPUT")


class ProcessingResults(Results):
    def __init__(
        self,
        algorithm: Any,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        inputs: Iterable[Any],
        host: QgisHost,
    ) -> None:
        self._algorithm, self._parameters, self._context = algorithm, parameters, context
        self._layers = host
        features = (each for each in inputs if isinstance(each, Features) and each.files)
        self._input_tables = {_table_key(each.files[0], each.table) for each in features}
        self._places: dict[str, tuple[Path, str]] = {}  # of outputs in GeoPackages: file and table
        self._appended: list[Path] = []
        self._tables: dict[Path, dict[str, Path]] = {}  # the drafts for each GeoPackage
        wanted = [each for each in algorithm.operation.outputs if self._given(each.name)]
        super().__init__({each.name: self._destination(each) for each in wanted}, self._layers)

    def by_parameter(self) -> dict[str, Any]:
        """`qgis_process` cannot print NaN."""
        values = {
            name: None if v != v or v in (math.inf, -math.inf) else v
            for name, v in self.values.items()
        }
        return {name.upper(): value for name, value in (self.destinations | values).items()}

    def prepare(self, output: Output) -> None:
        name, target = output.name, self.destinations[output.name]
        if not self._is_sink(output):
            super().prepare(output)
            if isinstance(output, TableOutput):
                self._load(name)
        elif table := DATABASE_TABLE.fullmatch(target):
            title = table[2] or Path(table[1]).stem
            if _table_key(table[1], title) in self._input_tables:
                raise OutputError(
                    tr("The output table '{}' is also an input. Choose another name.", title)
                )
            uri = QgsDataSourceUri(target.removeprefix("ogr:"))
            if uri.database().lower().endswith(".gpkg") and not self._appends(name):
                self._claim_table(name, uri.database(), uri.table() or title)
        elif _is_file(target):
            self._appended.append(self.claim(target))
        if both := self._claimed & {path for path, _ in self._places.values()}:
            raise OutputError(tr("Two outputs are both named '{}'. Give each its own file.", *both))

    def deliver(self, name: str, batches: Iterable[Table]) -> None:
        if name in self._places:
            geopackage, table = self._places[name]
            folder = self._folders.enter_context(
                scratch_folder(Path(QgsProcessingUtils.tempFolder()), "table-")
            )
            self._tables.setdefault(geopackage, {})[table] = folder / "table.gpkg"
            write_table(folder / "table.gpkg", batches)
        elif self.destinations[name].startswith(IN_MEMORY):
            self._to_sink(name, batches)
        else:  # another database cannot be drafted, so it waits until all else has worked
            self._last_steps.append(partial(self._to_sink, name, list(batches)))

    def _given(self, name: str) -> str:
        value = self._parameters.get(name.upper())
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            value = value.sink
        target = self._algorithm.parameterAsString(
            {name.upper(): value}, name.upper(), self._context
        )
        definition = self._algorithm.parameterDefinition(name.upper())
        if definition.type() == "sink" and (table := LAYER_SOURCE.fullmatch(target)):
            return f"ogr:dbname='{table[1]}' table=\"{table[2]}\" (geom)"
        if definition.type() == "sink" and Path(target).is_absolute() and not Path(target).suffix:
            return f"{target}.{definition.defaultFileExtension()}"
        return target

    def _appends(self, name: str) -> bool:
        value = self._parameters.get(name.upper())
        return isinstance(value, QgsProcessingOutputLayerDefinition) and value.useRemapping()

    def _is_sink(self, output: Output) -> bool:
        """Whether it is a table that does not get a file of its own."""
        name = output.name
        return isinstance(output, TableOutput) and (
            self._appends(name) or not _is_file(self._given(name))
        )

    def _destination(self, output: Output) -> str:
        if isinstance(output, TableOutput):
            return self._given(output.name)
        kind = "FileOutput" if isinstance(output, (FileOutput, FolderOutput)) else "OutputLayer"
        read = getattr(self._algorithm, f"parameterAs{kind}")
        return read(self._parameters, output.name.upper(), self._context)

    def _claim_table(self, name: str, geopackage: str, table: str) -> None:
        path, key = _table_key(geopackage, table)
        if (path, key) in (_table_key(*place) for place in self._places.values()):
            raise OutputError(tr("Two outputs are both named '{}'. Give each its own file.", table))
        if path.exists():
            self._layers.check(path, table)
            check_unlocked(path)
        self._places[name] = (path, table)
        self.destinations[name] = f"{geopackage}|layername={table}"
        self._load(name)

    def _load(self, name: str) -> None:
        """As QGIS does for a sink that it opens itself."""
        value = self._parameters[name.upper()]
        if project := getattr(value, "destinationProject", None):
            title = (
                value.destinationName
                or self._algorithm.parameterDefinition(name.upper()).description()
            )
            details = QgsProcessingContext.LayerDetails(title, project, name.upper())
            self._context.addLayerToLoadOnCompletion(self.destinations[name], details)

    def _to_sink(self, name: str, batches: Iterable[Table]) -> None:
        sink = partial(
            self._algorithm.parameterAsSink, self._parameters, name.upper(), self._context
        )
        self.destinations[name] = write_to_sink(sink, batches)

    def withdraw(self, name: str) -> None:
        self._never_load([self.destinations.get(name)])
        super().withdraw(name)

    def _finish(self) -> None:
        styles = {name: style for name, style in self.styles.items() if self.wants(name)}
        for name, style in styles.items():
            place = self._places.get(name) or (Path(self.destinations[name]).resolve(), "")
            self._layers.styles[place] = partial(apply_style, style)
        for geopackage, tables in self._tables.items():
            if geopackage.exists():
                self._transactions.append(partial(tables_copied, tables, geopackage))
            else:
                create_geopackage(tables, self.draft(geopackage))
        super()._finish()
        self._layers.while_released(self._appended, lambda: None)
        for geopackage, table in self._places.values():
            self._layers.while_released([geopackage], lambda: None, table)
        loads = self._context.layersToLoadOnCompletion()
        self._never_load(
            [target for target in loads if self._is_loaded(target, loads[target].project)]
        )
        for name, target in self.destinations.items():
            if self._context.willLoadLayerOnCompletion(target):
                details = self._context.layerToLoadOnCompletionDetails(target)
                details.setPostProcessor(Styler(styles.get(name)))

    def _is_loaded(self, target: str, project: QgsProject | None) -> bool:
        path, _, table = target.partition("|layername=")
        layers = self._layers.open_layers() if project else []
        return any(each.project is project and each.reads(Path(path), table) for each in layers)

    def _never_load(self, targets: Collection[str | None]) -> None:
        loads = self._context.layersToLoadOnCompletion()
        if loads.keys() & targets:
            self._context.setLayersToLoadOnCompletion(
                {k: v for k, v in loads.items() if k not in targets}
            )


def _is_file(target: str) -> bool:
    return not re.match(r"\w{2,}:", target) and Path(target).suffix.lstrip(".").isalnum()


def _table_key(path: PathLike, table: str) -> tuple[Path, str]:
    return Path(path).resolve(), table.lower()

"""Sending the sample to other interpreters, and joining and comparing their answers."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

from qgis.core import QgsVectorLayer
from qgis.gui import QgsFileWidget
from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtGui import QDesktopServices
from qgis.PyQt.QtWidgets import QFileDialog, QLineEdit, QMenu, QPushButton

from ..core.accuracy.sampling import REFERENCE_FIELD
from ..core.language import tr
from ..core.operations.interpreters import ANSWERS, FIELDS
from ..core.report.page import percent
from .background import AlgorithmWorker, Feedback
from .files import add_on_top
from .state import new_file, work_folder
from .widgets import Question, form
from .workspace import Workspace

FORMATS = {
    "Collect Earth Online (*.csv)": "csv",
    "Excel (*.xlsx)": "xlsx",
    "GeoPackage (*.gpkg)": "gpkg",
}


class InterpreterTools(QPushButton):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Interpreters"))
        self._workspace, self._state = workspace, workspace.state
        self._worker = workspace.worker(AlgorithmWorker)
        self.reports: dict[str, str] = {}  # by the id of the layer that came with each
        self.setMenu(menu := QMenu(self))
        self.export = menu.addAction(tr("Export a blind copy…"), self._export)
        self.join = menu.addAction(tr("Join answers…"), partial(self._ask, False))
        self.compare = menu.addAction(tr("Compare interpreters…"), partial(self._ask, True))
        self.report = menu.addAction(tr("Open the report"), self._open_report)
        workspace.refreshed.connect(self._refresh)

    def _refresh(self) -> None:
        self.setEnabled(self._state.layer("reference") is not None)
        self.report.setEnabled(self._state.get("reference") in self.reports)

    def _open_report(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self.reports[self._state.get("reference")]))

    def _export(self) -> None:
        layer = self._state.layer("reference")
        dialog = QFileDialog(self, self.export.text().rstrip("…"), "", ";;".join(FORMATS))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("csv")
        dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(FORMATS[name]))
        dialog.selectFile(str(new_file(f"{layer.name()}_blind", ".csv").with_suffix("")))
        if dialog.exec():
            parameters = {
                "INPUT": self._state.get("reference"),
                "OUTPUT": dialog.selectedFiles()[0],
            }
            self._worker.start("exportsample", parameters, self._exported)
        dialog.deleteLater()

    def _exported(self, results: dict[str, Any], feedback: Feedback) -> None:
        self._workspace.messages.report(tr("The blind copy is {}", results["OUTPUT"]), feedback)

    def _ask(self, compare: bool) -> None:
        files, fields, name = QgsFileWidget(), QLineEdit(), self._state.layer("reference").name()
        files.setStorageMode(QgsFileWidget.StorageMode.GetMultipleFiles)
        files.setDefaultRoot(str(work_folder()))
        files.setMinimumWidth(50 * self.fontMetrics().averageCharWidth())
        fields.setPlaceholderText(REFERENCE_FIELD)
        for widget, parameter in ((files, ANSWERS), (fields, FIELDS)):
            widget.setToolTip(f"<p>{tr(parameter.help)}</p>")
        rows = form((tr(ANSWERS.label), files, None), (tr(FIELDS.label), fields, None))
        title = (self.compare if compare else self.join).text().rstrip("…")
        with Question(self, title, rows) as dialog:
            if not dialog.exec():
                return
            parameters = {
                "INPUT": self._state.get("reference"),
                "ANSWERS": QgsFileWidget.splitFilePaths(files.filePath()),
                "FIELDS": fields.text(),
                "MAP": self._state.layer("map") and self._state.get("map"),
                "OUTPUT": str(new_file(f"{name.removesuffix('_joined')}_joined", ".gpkg")),
            }
        if compare:
            parameters["OUTPUT_REPORT"] = str(new_file(f"{name}_agreement", ".html"))
        self._worker.start(
            "compareinterpreters" if compare else "joinanswers", parameters, self._joined
        )

    def _joined(self, results: dict[str, Any], feedback: Feedback) -> None:
        path, designs = results["OUTPUT"], self._state.get("designs", {})
        layer = add_on_top(QgsVectorLayer(path, Path(path).stem, "ogr"))
        if declared := designs.get(self._state.get("reference")):
            self._state.set(designs={layer.id(): declared})
        self._state.set(reference=layer.id(), reference_field=REFERENCE_FIELD)
        said = [tr("Points with a label: {:,}.", results["LABELLED"])]
        if "AGREEMENT" in results:
            self.reports[layer.id()] = results["OUTPUT_REPORT"]
            figures = (percent(results[f"AGREEMENT{end}"]) for end in ("", "_LOW", "_HIGH"))
            said = [tr("Agreement {}% (95% interval: {} to {}).", *figures)]
        if results["TO_SETTLE"]:
            said.append(tr("Points to settle: {:,}. Press Label the points.", results["TO_SETTLE"]))
        self._workspace.messages.report(" ".join(said), feedback)

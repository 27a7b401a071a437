"""Telling, before a method is run, that it needs a package which is missing."""

from __future__ import annotations

from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QApplication, QLineEdit, QWidget

from ..algorithms.provider import missing_package
from ..core.errors import MissingPackageError
from ..core.language import tr
from .background import CoreWorker
from .widgets import Note, button, column, row
from .workspace import Workspace


class PackageNotice(QWidget):
    found = pyqtSignal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._worker, self._method = workspace.worker(CoreWorker), ""
        self.text, self.command = Note(), QLineEdit()
        self.command.setReadOnly(True)
        self.copy = button(
            tr("Copy"), lambda: QApplication.clipboard().setText(self.command.text())
        )
        self.setLayout(column(self.text, row(self.command, self.copy, stretch=0)))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self.hide()
        workspace.suspended.connect(self._forget)

    def check(self, method: str) -> None:
        """In the background, since importing a package may take seconds."""
        if method != self._method:
            self._method = method
            self.hide()
            self._worker.start(lambda job: missing_package(method), self._show)

    def _forget(self) -> None:
        self._method = ""  # its check may be cancelled

    def _show(self, missing: MissingPackageError | None) -> None:
        if missing:
            self.text.say(missing.advice)
            self.command.setText(missing.command)
            self.command.setCursorPosition(0)
            self.show()
            self.found.emit()

"""What the five steps have in common."""

from __future__ import annotations

from qgis.PyQt.QtWidgets import QProgressBar, QWidget

from ..core.language import tr
from .background import Worker
from .widgets import Note, button, row
from .workspace import Workspace


class DockStep(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.state = workspace, workspace.state
        self.hint = Note()  # what to do next, or what is wrong
        workspace.refreshed.connect(self.refresh)

    def refresh(self) -> None:
        """Show the state."""
        raise NotImplementedError


class Progress(QWidget):
    """A bar and a Cancel button, shown while a worker is busy."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.bar, self.cancel = QProgressBar(), button(tr("Cancel"), worker.stop)
        self.setLayout(row(self.bar, self.cancel, stretch=0))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self.hide()
        worker.busy.connect(self._show)
        worker.progressed.connect(self._advance)

    def _show(self, busy: bool) -> None:
        self.bar.setValue(0)
        self.setVisible(busy)

    def _advance(self, percent: float) -> None:
        self.bar.setValue(round(percent))

"""What the five steps have in common."""

from __future__ import annotations

from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtGui import QDesktopServices
from qgis.PyQt.QtWidgets import QProgressBar, QTabWidget, QWidget

from ..algorithms.manual import manual_address
from ..core.language import tr
from .background import Worker
from .preview_strip import PreviewStrip
from .widgets import Note, button, column, row
from .workspace import Workspace


class DockStep(QWidget):
    help_page = ""  # in the manual, if it is not the page that has the step's name

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.state = workspace, workspace.state
        self.hint = Note()  # what to do next, or what is wrong
        workspace.refreshed.connect(self.refresh)

    def refresh(self) -> None:
        """Show the state."""
        raise NotImplementedError

    def open_help(self) -> None:
        page = self.help_page or f"{type(self).__name__.removesuffix('Step').lower()}.md"
        QDesktopServices.openUrl(QUrl(manual_address(page)))


class DockBody(QWidget):
    """The steps' tabs, and under them what serves every step."""

    def __init__(self, steps: QTabWidget, strip: PreviewStrip) -> None:
        super().__init__()
        text = tr("Open the manual at this step")
        self.help = strip.tools.tool(
            "help", text, lambda: steps.currentWidget().widget().open_help()
        )
        self.setLayout(column(steps, strip, stretch=0))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self.layout().setSpacing(0)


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

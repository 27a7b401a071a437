"""The dock: five steps from imagery to an assessed map."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsProject
from qgis.gui import QgsDockWidget, QgsScrollArea
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QHideEvent, QShowEvent
from qgis.PyQt.QtWidgets import QFrame, QTabWidget

from ..algorithms.styles import tidy_legend
from ..core.language import tr
from .assess_step import AssessStep
from .classify_step import ClassifyStep
from .imagery_step import ImageryStep
from .refine_step import RefineStep
from .step import DockBody
from .training_step import TrainingStep
from .watch import Watch
from .workspace import Workspace

# The number that a project stores for each tab. Assess was 3 before there was a Refine step.
STORED_STEPS = (0, 1, 2, 4, 3)
MARGINS = 30  # pixels


class Dock(QgsDockWidget):
    def __init__(self, iface: Any) -> None:
        super().__init__("Spectracover", iface.mainWindow())
        self.setObjectName("Spectracover")
        self.workspace = workspace = Workspace(iface, self)
        self.imagery, self.training = ImageryStep(workspace), TrainingStep(workspace)
        self.classify, self.assess = ClassifyStep(workspace), AssessStep(workspace)
        self.refine = RefineStep(workspace)
        self.steps = QTabWidget()
        self.steps.setUsesScrollButtons(False)  # all five stay in sight, however narrow the dock
        self.steps.setElideMode(Qt.TextElideMode.ElideRight)
        self.steps.tabBar().setStyleSheet("QTabBar::tab { padding: 0.3em 0.25em }")
        titles = tr("Imagery"), tr("Training"), tr("Classify"), tr("Refine"), tr("Assess")
        steps = self.imagery, self.training, self.classify, self.refine, self.assess
        for number, (title, step) in enumerate(zip(titles, steps), 1):
            page = QgsScrollArea()
            page.setWidgetResizable(True)
            page.setFrameShape(QFrame.Shape.NoFrame)
            page.setWidget(step)
            self.steps.addTab(page, f"&{number} {title}")
        self.setWidget(DockBody(self.steps, self.classify.strip))
        # Floating or moving a dock hides it for a moment, which must not end the work in it.
        self._hidden = Watch(self, (), lambda: workspace.set_active(self.isVisible()))
        self.steps.currentChanged.connect(self._remember_step)
        self.assess.session.started.connect(lambda: self.classify.live.setChecked(False))
        workspace.refreshed.connect(self._recall_step)
        workspace.refreshed.connect(self._tidy_legends)
        self.classify.preview.activity.connect(self.training.scores.give_way)
        self.refine.preview.drawn.connect(self._show_one_preview)

    def widen(self) -> None:
        """QGIS would give it the least width, which cuts off titles and buttons."""
        tools = self.training.tools.sizeHint().width()
        width = max(self.steps.tabBar().sizeHint().width(), tools) + MARGINS
        self.parentWidget().resizeDocks([self], [width], Qt.Orientation.Horizontal)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.workspace.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():  # a minimised window is still in use
            self._hidden.start()

    def _remember_step(self, step: int) -> None:
        if step in (1, 2, 3):  # labelling may need other colours, and must stay blind meanwhile
            self.assess.session.end()
        self.workspace.state.set(step=STORED_STEPS[step] or None)

    def _recall_step(self) -> None:
        self.steps.setCurrentIndex(STORED_STEPS.index(self.workspace.state.get("step", 0)))

    def _tidy_legends(self) -> None:
        for layer in QgsProject.instance().mapLayers().values():
            tidy_legend(layer)

    def _show_one_preview(self) -> None:
        if self.refine.preview.overlay is not None and self.classify.live.isChecked():
            self.classify.live.setChecked(False)

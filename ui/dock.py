"""The dock: four steps from imagery to an assessed map."""

from __future__ import annotations

from typing import Any

from qgis.gui import QgsDockWidget, QgsScrollArea
from qgis.PyQt.QtGui import QHideEvent, QShowEvent
from qgis.PyQt.QtWidgets import QFrame, QTabWidget

from ..core.language import tr
from .assess_step import AssessStep
from .classify_step import ClassifyStep
from .imagery_step import ImageryStep
from .step import DockBody
from .training_step import TrainingStep
from .watch import Watch
from .workspace import Workspace


class Dock(QgsDockWidget):
    def __init__(self, iface: Any) -> None:
        super().__init__("Spectracover", iface.mainWindow())
        self.setObjectName("Spectracover")
        self.workspace = workspace = Workspace(iface, self)
        self.imagery, self.training = ImageryStep(workspace), TrainingStep(workspace)
        self.classify, self.assess = ClassifyStep(workspace), AssessStep(workspace)
        self.steps = QTabWidget()
        self.steps.setUsesScrollButtons(False)  # the dock is never too narrow for the four tabs
        titles = tr("Imagery"), tr("Training"), tr("Classify"), tr("Assess")
        steps = self.imagery, self.training, self.classify, self.assess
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

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.workspace.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():  # a minimised window is still in use
            self._hidden.start()

    def _remember_step(self, step: int) -> None:
        if step in (1, 2):  # labelling may need other colours, and must stay blind meanwhile
            self.assess.session.end()
        self.workspace.state.set(step=step or None)

    def _recall_step(self) -> None:
        self.steps.setCurrentIndex(self.workspace.state.get("step", 0))

"""What QGIS loads. The dock is only imported once it is opened."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from qgis.core import (
    QgsApplication,
    QgsProcessingModelAlgorithm,
    QgsProcessingProvider,
    QgsSettings,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QAction, QMenu

from .core.language import later, tr
from .i18n import loading

if TYPE_CHECKING:
    from .ui.dock import Dock

WAS_OPEN = "spectracover/dock_open"
EXAMPLES = {
    "classify_smooth_assess": later("Classify, smooth and assess"),
    "compare_two_classifiers": later("Compare two classifiers"),
    "two_date_change": later("Two-date change"),
    "cloudy_year": later("A cloudy year (simulated)"),
}


class Plugin:
    def __init__(self, iface: Any = None) -> None:
        self._iface = iface
        self._provider: QgsProcessingProvider | None = None
        self.action: Any = None
        self.examples: QMenu | None = None
        self.dock: Dock | None = None

    def initProcessing(self) -> None:
        """`qgis_process` calls only this."""
        if self._provider is None:
            self._translator = loading.install()
            from .algorithms.provider import Provider

            self._provider = Provider(_dialog_for)
            QgsApplication.processingRegistry().addProvider(self._provider)

    def initGui(self) -> None:
        self.initProcessing()
        self.add_action()
        if QgsSettings().value(WAS_OPEN, False, bool):
            self._show_dock(True)  # now, so that QGIS puts it back in its place

    def add_action(self) -> None:
        icon = QgsApplication.processingRegistry().providerById("spectracover").icon()
        self.action = QAction(icon, "Spectracover", self._iface.mainWindow())
        self.action.setObjectName("SpectracoverAction")
        self.action.setCheckable(True)
        self.action.triggered.connect(self._show_dock)
        self._iface.addToolBarIcon(self.action)
        self._iface.rasterMenu().addAction(self.action)
        self.examples = menu = QMenu(tr("Spectracover examples"), self._iface.mainWindow())
        menu.addAction(tr("Example scene for the tutorial"), self._open_scene)
        menu.addSection(tr("Processing models"))
        for name, title in EXAMPLES.items():
            menu.addAction(tr(title), partial(_open_example, name))
        self._iface.rasterMenu().addMenu(menu).setIcon(icon)

    def unload(self) -> None:
        if self.dock is not None:
            self.dock.visibilityChanged.disconnect(self._dock_toggled)
            self.dock.workspace.close()
            self._iface.removeDockWidget(self.dock)
            sip.delete(self.dock)  # now, since a reload makes another at once
        if self.action is not None:
            sip.delete(self.action)
            sip.delete(self.examples)
        if self._provider is not None:
            QgsApplication.processingRegistry().removeProvider("spectracover")
            loading.remove(self._translator)
        self._provider = self.action = self.examples = self.dock = None

    def _show_dock(self, wanted: bool) -> None:
        if self.dock is None:
            from .ui.dock import Dock

            self.dock = Dock(self._iface)
            self.dock.visibilityChanged.connect(self._dock_toggled)
            area = Qt.DockWidgetArea.RightDockWidgetArea
            self._iface.addTabifiedDockWidget(area, self.dock, raiseTab=True)
            self.dock.widen()
        self.dock.setUserVisible(wanted)

    def _open_scene(self) -> None:
        from .ui.example import open_example

        self._show_dock(True)
        open_example(cast("Dock", self.dock).workspace)

    def _dock_toggled(self, visible: bool) -> None:
        """Behind another tab, or in a window that is closing, the dock is still open."""
        self.action.setChecked(visible)
        QgsSettings().setValue(WAS_OPEN, self.dock is not None and not self.dock.isHidden())


def _dialog_for(algorithm: Any, parent: Any) -> Any:
    from .ui.toolbox_dialog import ToolboxDialog

    return ToolboxDialog(algorithm, parent)


def _open_example(name: str) -> None:
    from processing.modeler.ModelerDialog import ModelerDialog

    model = QgsProcessingModelAlgorithm()
    model.fromFile(str(Path(__file__).parent / "resources" / "models" / f"{name}.model3"))
    ModelerDialog.create(model).show()  # without its path, so that Save leaves the example alone

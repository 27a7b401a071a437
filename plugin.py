"""What QGIS loads. The dock is only imported once it is opened."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QAction

from .i18n import loading

if TYPE_CHECKING:
    from .ui.dock import Dock


class Plugin:
    def __init__(self, iface: Any = None) -> None:
        self._iface = iface
        self._provider: QgsProcessingProvider | None = None
        self.action: Any = None
        self.dock: Dock | None = None

    def initProcessing(self) -> None:
        """`qgis_process` calls only this."""
        from .algorithms.provider import Provider

        if self._provider is None:
            self._translator = loading.install()
            self._provider = Provider()
            QgsApplication.processingRegistry().addProvider(self._provider)

    def initGui(self) -> None:
        self.initProcessing()
        self.add_action()

    def add_action(self) -> None:
        icon = QgsApplication.processingRegistry().providerById("spectracover").icon()
        self.action = QAction(icon, "Spectracover", self._iface.mainWindow())
        self.action.setObjectName("SpectracoverAction")
        self.action.setCheckable(True)
        self.action.triggered.connect(self._show_dock)
        self._iface.addToolBarIcon(self.action)
        self._iface.rasterMenu().addAction(self.action)

    def unload(self) -> None:
        if self.dock is not None:
            self.dock.workspace.close()
            self._iface.removeDockWidget(self.dock)
            sip.delete(self.dock)  # now, since a reload makes another at once
        if self.action is not None:
            sip.delete(self.action)
        if self._provider is not None:
            QgsApplication.processingRegistry().removeProvider("spectracover")
            loading.remove(self._translator)
        self._provider = self.action = self.dock = None

    def _show_dock(self, wanted: bool) -> None:
        if self.dock is None:
            from .ui.dock import Dock

            self.dock = Dock(self._iface)
            self.dock.visibilityChanged.connect(self.action.setChecked)
            area = Qt.DockWidgetArea.RightDockWidgetArea
            self._iface.addTabifiedDockWidget(area, self.dock, raiseTab=True)
        self.dock.setUserVisible(wanted)

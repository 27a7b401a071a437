"""A bare main window with QGIS's real canvas, for the dock's tests and its benchmark."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from qgis.core import QgsMapLayer, QgsProject
from qgis.gui import (
    QgsAdvancedDigitizingDockWidget,
    QgsLayerTreeMapCanvasBridge,
    QgsMapCanvas,
    QgsMapToolPan,
    QgsMessageBar,
)
from qgis.PyQt.QtCore import QEvent, Qt
from qgis.PyQt.QtWidgets import QAction, QApplication, QDockWidget, QMainWindow, QMenu

PATIENCE = 60  # seconds


class Window(QMainWindow):
    """It offers the plugin the few calls that it makes of `iface`."""

    def __init__(self) -> None:
        super().__init__()
        self._canvas, self._bar = QgsMapCanvas(self), QgsMessageBar(self)
        self._cad = QgsAdvancedDigitizingDockWidget(self._canvas, self)
        self._cad.hide()
        self._pan, tool = QAction(self), QgsMapToolPan(self._canvas)
        self._pan.triggered.connect(lambda: self._canvas.setMapTool(tool))
        self._bar.hide()
        self._menu, self.toolbar = self.menuBar().addMenu("Raster"), self.addToolBar("Plugins")
        root = QgsProject.instance().layerTreeRoot()
        self._bridge = QgsLayerTreeMapCanvasBridge(root, self._canvas, self)
        self._bridge.setAutoSetupOnFirstLayer(False)
        self.setCentralWidget(self._canvas)
        self.resize(1366, 768)

    def mainWindow(self) -> QMainWindow:
        return self

    def mapCanvas(self) -> QgsMapCanvas:
        return self._canvas

    def messageBar(self) -> QgsMessageBar:
        return self._bar

    def cadDockWidget(self) -> QgsAdvancedDigitizingDockWidget:
        return self._cad

    def actionPan(self) -> QAction:
        return self._pan

    def rasterMenu(self) -> QMenu:
        return self._menu

    def setActiveLayer(self, layer: QgsMapLayer) -> None:
        self._canvas.setCurrentLayer(layer)

    def addToolBarIcon(self, action: QAction) -> None:
        self.toolbar.addAction(action)

    def addTabifiedDockWidget(
        self, area: Qt.DockWidgetArea, dock: QDockWidget, **tabs: Any
    ) -> None:
        self.addDockWidget(area, dock)
        self.resizeDocks([dock], [400], Qt.Orientation.Horizontal)


def wait_for(condition: Callable[[], Any]) -> Any:
    """Run the event loop until the condition holds, and give its value."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if value := condition():
            return value
        time.sleep(0.001)
    raise TimeoutError("The interface did not get there.")

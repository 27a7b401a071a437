"""Adding samples on the canvas: by drawing them, or by growing them from a click."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qgis.core import QgsFeature, QgsGeometry, QgsPointXY, QgsProject
from qgis.gui import QgsMapTool, QgsMapToolDigitizeFeature, QgsMapToolEmitPoint
from qgis.PyQt.QtCore import QObject, Qt
from qgis.PyQt.QtWidgets import QAction, QLabel

from ..core.errors import InputError
from ..core.job import Job
from ..core.language import tr
from ..core.samples.feature_labels import ListedClass
from ..core.tools.regions import GrownSample, RegionGrower
from .background import CoreWorker
from .canvas import moved
from .sample_menu import SampleMenu
from .workspace import Workspace

WITH_MENU = QgsMapTool.Flag.ShowContextMenu


class DrawTool(QgsMapToolDigitizeFeature):
    def flags(self) -> Any:
        """A right click ends a drawing, and otherwise opens the canvas's menu."""
        return super().flags() if self.size() else super().flags() | WITH_MENU


class GrowTool(QgsMapToolEmitPoint):
    def flags(self) -> Any:
        return super().flags() | WITH_MENU


class SampleTools(QObject):
    def __init__(self, workspace: Workspace, chosen: Callable[[], ListedClass | None]) -> None:
        super().__init__(workspace)
        self._workspace, self._editor, self._chosen = workspace, workspace.editor, chosen
        self._worker = workspace.worker(CoreWorker)
        self._grower: RegionGrower | None = None
        self._last: tuple[QgsPointXY, int, object] | None = None  # a click, its feature and class
        self._tool: Any = None
        self.tolerance, self.size = 1.0, QLabel()
        self.size.setToolTip(tr("The size of the sample that was grown last"))
        SampleMenu(workspace)
        workspace.suspended.connect(self.put_down)
        # The digitising tool keeps bare pointers to layers, and would crash QGIS after them.
        QgsProject.instance().layersWillBeRemoved.connect(self.put_down)

    def draw(self, action: QAction) -> None:
        iface = self._workspace.iface
        tool = DrawTool(self._workspace.canvas, iface.cadDockWidget())
        tool.setLayer(self._editor().layer)
        tool.digitizingCompleted.connect(self._drawn)
        self._pick_up(tool, action)

    def grow(self, action: QAction) -> None:
        tool = GrowTool(self._workspace.canvas)
        tool.canvasClicked.connect(self._clicked)
        self._pick_up(tool, action)

    def put_down(self) -> None:
        self._worker.stop()
        self.leave_last()
        if (tool := self._tool) is not None:
            self._tool = None
            if self._workspace.canvas.mapTool() is tool:
                self._workspace.iface.actionPan().trigger()
            tool.deleteLater()

    def leave_last(self) -> None:
        self._last = None
        self.size.clear()

    def set_tolerance(self, tolerance: float) -> None:
        """The region that was grown last follows it, until the user turns to something else."""
        self.tolerance = tolerance
        if self._last and (chosen := self._chosen()) and chosen.key == self._last[2]:
            point, id, _ = self._last
            self._outline(point, lambda shape: self._regrown(id, shape))

    def _pick_up(self, tool: Any, action: QAction) -> None:
        self.put_down()
        self._tool = tool
        tool.setAction(action)
        with self._workspace.messages.refusals():
            action.setChecked(False)
            (editor := self._editor()).start_editing()
            self._workspace.iface.setActiveLayer(editor.layer)  # so that QGIS's Undo acts on it
            self._workspace.canvas.setMapTool(tool)

    def _drawn(self, feature: QgsFeature) -> None:
        with self._workspace.messages.refusals():
            self._editor().add_sample(feature.geometry(), self._class())

    def _clicked(self, point: QgsPointXY, button: Qt.MouseButton) -> None:
        if button != Qt.MouseButton.LeftButton or not self._workspace.rasters:
            return
        with self._workspace.messages.refusals():
            which, self._last = self._class(), None
            point = self._workspace.on_imagery(point)
            self._outline(point, lambda shape: self._grown(point, shape, which))

    def _outline(self, point: QgsPointXY, then: Callable[[QgsGeometry], None]) -> None:
        imagery, grower, tolerance = self._workspace.chosen, self._grower, self.tolerance
        x, y = point.x(), point.y()
        if imagery is None:
            return

        def work(job: Job) -> tuple[RegionGrower, GrownSample]:
            features = imagery.features(job)
            own = grower if grower and grower.imagery is features else RegionGrower(features, job)
            return own, own.grow(x, y, tolerance)

        def done(found: tuple[RegionGrower, GrownSample]) -> None:
            self._grower, shape = found[0], QgsGeometry()
            shape.fromWkb(found[1].wkb)
            with self._workspace.messages.refusals():
                then(moved(shape, self._workspace.imagery_crs(), self._editor().layer.crs()))
                self.size.setText(tr("Pixels: {:,}", len(found[1].ids)))

        self._worker.start(work, done)

    def _grown(self, point: QgsPointXY, shape: QgsGeometry, which: ListedClass) -> None:
        self._last = point, self._editor().add_sample(shape, which), which.key

    def _regrown(self, id: int, shape: QgsGeometry) -> None:
        editor = self._editor()
        if (edits := editor.layer.editBuffer()) and edits.isFeatureAdded(id):
            editor.reshape_sample(id, shape)

    def _class(self) -> ListedClass:
        if (chosen := self._chosen()) is None:
            raise InputError(tr("Select a class in the table first, or add one."))
        return chosen

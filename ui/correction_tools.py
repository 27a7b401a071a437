"""Correcting a map on the canvas: an area that is drawn, a patch, or a class everywhere."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qgis.core import QgsGeometry, QgsPointXY
from qgis.gui import QgsMapMouseEvent, QgsMapTool, QgsMapToolCapture, QgsMapToolEmitPoint
from qgis.PyQt.QtCore import QObject, Qt, pyqtSignal
from qgis.PyQt.QtWidgets import QAction

from ..core.errors import InputError
from ..core.language import tr
from ..core.legend import LandClass, label_key
from ..core.tools.corrections import CLUSTERING_FIELD, fingerprint, is_cluster
from ..core.tools.refinement import Patch, Refinement
from .background import CoreWorker
from .canvas import moved
from .correction_layer import add_correction
from .guesses import BECOMES, REPLACES
from .refiner import Refiner, unrefined
from .workspace import Workspace


class AreaTool(QgsMapToolCapture):
    """QGIS's digitising, without a layer that would have to be in edit mode."""

    drawn = pyqtSignal(QgsGeometry)

    def __init__(self, iface: Any) -> None:
        mode = QgsMapToolCapture.CaptureMode.CapturePolygon
        super().__init__(iface.mapCanvas(), iface.cadDockWidget(), mode)

    def layer(self) -> None:
        """So the corners are in the canvas's CRS."""

    def cadCanvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        """QGIS 3.40 does not call a `polygonCaptured` that is written in Python."""
        if event.button() == Qt.MouseButton.RightButton and self.size() >= 3:
            outline = QgsGeometry(self.captureCurve().curveToLine()).asPolyline()
            self.stopCapturing()
            self.drawn.emit(QgsGeometry.fromPolygonXY([outline]))
        else:
            super().cadCanvasReleaseEvent(event)


class CorrectionTools(QObject):
    class_clicked = pyqtSignal(str)

    def __init__(
        self, workspace: Workspace, refiner: Refiner, chosen: Callable[[], tuple[str, str]]
    ) -> None:
        """`chosen` gives the right class, and any that it replaces."""
        super().__init__(workspace)
        self._workspace, self._refiner, self._chosen = workspace, refiner, chosen
        self._worker, self._canvas = workspace.worker(CoreWorker), workspace.canvas
        self._held: QgsMapTool | None = None
        self._clicks: list[Callable[[Refinement], None]] = []  # that wait for those before
        refiner.changed.connect(self._next_click)
        self._worker.failed.connect(self._next_click)

    def draw(self, action: QAction) -> None:
        self._pick_up(tool := AreaTool(self._workspace.iface), action)
        tool.drawn.connect(self._drawn)

    def pick_patch(self, action: QAction) -> None:
        self._pick_up(self._pointer(self._trace), action)

    def pick_class(self, action: QAction) -> None:
        self._pick_up(self._pointer(self._identify), action)

    def put_down(self) -> None:
        self._worker.stop()
        self._clicks.clear()
        held, self._held = self._held, None
        if held is not None:
            if self._canvas.mapTool() is held:
                self._workspace.iface.actionPan().trigger()
            held.deleteLater()

    def replace_everywhere(self, old: str, new: str) -> None:
        if (source := unrefined(self._workspace.state)) is not None:
            frame = QgsGeometry.fromRect(source.extent()).densifyByCount(50)  # for another CRS
            self._add(frame, source.crs(), new, old)

    def _pick_up(self, tool: QgsMapTool, action: QAction) -> None:
        self.put_down()
        self._held = tool
        tool.setAction(action)
        self._canvas.setMapTool(tool)

    def _pointer(self, act: Callable[[Refinement, QgsPointXY], None]) -> QgsMapTool:
        def clicked(point: QgsPointXY, button: Qt.MouseButton) -> None:
            if button == Qt.MouseButton.LeftButton:
                shape, crs = QgsGeometry.fromPointXY(point), self._shown_crs()
                self._clicks.append(lambda found: act(found, self._on_map(shape, crs).asPoint()))
                self._next_click()

        tool = QgsMapToolEmitPoint(self._canvas)
        tool.canvasClicked.connect(clicked)
        return tool

    def _next_click(self) -> None:
        while self._clicks and self._refiner.refinement and not self._worker.is_busy:
            with self._workspace.messages.refusals():
                self._clicks.pop(0)(self._refiner.refinement)

    def _drawn(self, shape: QgsGeometry) -> None:
        with self._workspace.messages.refusals():
            self._add(shape, self._shown_crs(), *self._classes())

    def _trace(self, refinement: Refinement, point: QgsPointXY) -> None:
        (new, old), crs = self._classes(), unrefined(self._workspace.state).crs()
        x, y = point.x(), point.y()

        def done(patch: Patch) -> None:
            if label_key(new) == label_key(patch.name) or old not in ("", patch.name):
                self._workspace.messages.refuse(tr("That patch is {}, so it stays.", patch.name))
                self._next_click()
                return
            shape = QgsGeometry()
            shape.fromWkb(patch.wkb)
            self._add(shape, crs, new, patch.name if patch.filled else old)
            if not patch.whole:
                self._workspace.messages.refuse(
                    tr(
                        "This patch is very large, so only its part round the click was "
                        "corrected. Click the rest, or draw round it with a class to replace."
                    )
                )

        self._worker.start(lambda job: refinement.patch_at(x, y, job), done)

    def _identify(self, refinement: Refinement, point: QgsPointXY) -> None:
        x, y = point.x(), point.y()

        def done(found: LandClass) -> None:
            self._clicks.clear()  # a double click asks once
            self.class_clicked.emit(found.name)

        self._worker.start(lambda job: refinement.class_at(x, y), done)

    def _classes(self) -> tuple[str, str]:
        if not (classes := self._chosen())[0]:
            raise InputError(tr("First choose the right class, or type the name of a new one."))
        return classes

    def _add(self, shape: QgsGeometry, crs: Any, new: str, old: str) -> None:
        values = {BECOMES: new, REPLACES: old}
        if class_map := self._refiner.map:
            if is_cluster(new) or is_cluster(old):
                values[CLUSTERING_FIELD] = fingerprint(class_map)
            with self._workspace.messages.refusals():
                own = unrefined(self._workspace.state).crs()
                add_correction(self._workspace.state, moved(shape, crs, own), own, values)

    def _shown_crs(self) -> Any:
        return self._canvas.mapSettings().destinationCrs()

    def _on_map(self, shape: QgsGeometry, crs: Any) -> QgsGeometry:
        return moved(shape, crs, unrefined(self._workspace.state).crs())

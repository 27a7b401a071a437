"""Taking the user to the places where another sample would help most."""

from __future__ import annotations

from qgis.core import QgsGeometry, QgsPointXY
from qgis.PyQt.QtCore import QObject

from ..core.language import tr
from ..core.training.suggestions import Suggestion, suggestions
from .background import CoreWorker
from .geometry import look_at
from .marks import Marks
from .workspace import Workspace

VIEW_PIXELS = 120


class Suggestions(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._worker = workspace, workspace.worker(CoreWorker)
        self._marks = Marks(workspace.canvas)
        self._waiting: list[Suggestion] = []
        workspace.samples_read.connect(self.clear)
        workspace.suspended.connect(self.clear)

    def show_next(self) -> None:
        if self._waiting:
            self._visit(self._waiting)
        elif training := self._workspace.training:
            self._worker.start(
                lambda job: suggestions(training.samples, training.stack, job), self._visit
            )

    def clear(self) -> None:
        self._worker.stop()
        self._marks.clear()
        self._waiting = []

    def _visit(self, places: list[Suggestion]) -> None:
        workspace = self._workspace
        if not places or workspace.imagery is None:
            workspace.messages.tell(tr("The samples already cover the scene well."))
            return
        place, *self._waiting = places
        point, crs = QgsGeometry.fromPointXY(QgsPointXY(place.x, place.y)), workspace.imagery_crs()
        ring = point.buffer(4 * max(workspace.imagery.grid.pixel_size), 12)
        self._marks.clear()
        with workspace.messages.refusals():
            self._marks.outline(ring, crs)
            look_at(workspace.canvas, ring, crs, VIEW_PIXELS / 8)
            workspace.messages.tell(place.reason)

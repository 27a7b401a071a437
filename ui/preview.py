"""The live preview: the present view, classified and drawn over the canvas."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from qgis.core import QgsPointXY
from qgis.gui import QgsMapCanvas, QgsMapCanvasItem
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QRectF, Qt, pyqtSignal, pyqtSlot
from qgis.PyQt.QtGui import QImage, QPainter, QTransform

from .. import layers
from ..core.job import Job
from ..core.language import tr
from ..core.model.model import TrainedModel
from ..core.model.preview import Picture, Previewer, View
from ..core.raster.grid import Grid
from .background import CoreWorker
from .watch import Watch
from .workspace import Workspace

UNDER_MARKS = -5  # the map lies at -10, and outlines at 0
PEEKING = "spectracover/peeking"  # a property of the canvas, so that every overlay heeds it
Trainer = Callable[[Job], TrainedModel]


class PreviewOverlay(QgsMapCanvasItem):
    def __init__(self, canvas: QgsMapCanvas, picture: Picture) -> None:
        super().__init__(canvas)
        self._canvas, self.picture = canvas, picture
        width, height = picture.grid.width, picture.grid.height
        self._image = QImage(picture.colours.data, width, height, QImage.Format.Format_RGBA8888)
        self.setZValue(UNDER_MARKS)
        self.updatePosition()

    def updatePosition(self) -> None:
        """Pins the picture's pixels to the map, however that is zoomed or turned."""
        xs, ys = self.picture.grid.corners()
        origin, right, below = (
            self.toCanvasCoordinates(QgsPointXY(x, y)) for x, y in list(zip(xs, ys))[:3]
        )
        across = (right - origin) / self._image.width()
        down = (below - origin) / self._image.height()
        self.setTransform(
            QTransform(across.x(), across.y(), down.x(), down.y(), origin.x(), origin.y())
        )

    def boundingRect(self) -> QRectF:
        return QRectF(self._image.rect())

    def paint(self, painter: QPainter, *unused: Any) -> None:
        if self._canvas.property(PEEKING):
            return
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(0, 0, self._image)


def peek(canvas: QgsMapCanvas, under: bool) -> None:
    canvas.setProperty(PEEKING, under)
    canvas.scene().update()


class Preview(QObject):
    """Training and drawing are apart, so that a pan does not cancel a slow training."""

    activity = pyqtSignal(str)
    fault = pyqtSignal(str)  # why there is no picture
    drawn = pyqtSignal()
    _grew = pyqtSignal(object, object)  # from the worker's thread

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._canvas = workspace, workspace.canvas
        self._worker = workspace.worker(CoreWorker, lambda fault: self._show(None, fault))
        self._worker.progressed.connect(self._advance)
        self._grew.connect(self._show_unfinished, Qt.ConnectionType.QueuedConnection)
        self._model: TrainedModel | None = None
        self._previewer = Previewer()
        self.overlay: PreviewOverlay | None = None
        self._whole: Grid | None = None  # that of the overlay, once it is finished
        self._opacity, self._doubt = 1.0, False
        self._area = workspace.study_area  # that of the picture
        self._soon = Watch(self, (), self._draw)
        workspace.refreshed.connect(self._follow_area)
        self._canvas.extentsChanged.connect(self._soon.start)
        self._canvas.destinationCrsChanged.connect(self._crs_changed)

    def start(self, trainer: Trainer) -> None:
        """The last picture stays until the next is ready."""
        self._model = None
        self.activity.emit(tr("Training…"))
        self._worker.start(trainer, self._trained)

    def stop(self, reason: str = "") -> None:
        self._worker.stop()
        self._model, self._previewer = None, Previewer()
        self._show(None, reason)

    def show_doubt(self, doubt: bool) -> None:
        self._doubt = doubt
        self._draw()

    def set_opacity(self, opacity: float) -> None:
        self._opacity = opacity
        if self.overlay is not None:
            self.overlay.setOpacity(opacity)

    def _advance(self, percent: float) -> None:
        if self._model is None and self._worker.is_busy:
            self.activity.emit(tr("Training… {:.0f}%", percent))

    def _trained(self, model: TrainedModel) -> None:
        self._model = model
        self._draw()

    def _draw(self) -> None:
        model, imagery, rasters = self._model, self._workspace.chosen, self._workspace.rasters
        if model is None or imagery is None or not rasters:
            return
        settings = self._canvas.mapSettings()
        box = settings.outputExtentToLayerExtent(rasters[0], settings.visibleExtent())
        box = box.intersect(rasters[0].extent())  # a view of the whole globe has no finite box
        bounds = box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()
        view = None if box.isEmpty() else View(bounds, layers.wkt(settings.destinationCrs()))
        self.activity.emit(tr("Mapping…"))
        previewer, doubt = self._previewer, self._doubt
        self._area = area = self._workspace.study_area

        def picture(job: Job) -> Picture | None:
            show = partial(self._grew.emit, job)
            return view and previewer.picture(
                model, imagery.raw(job), view, job, doubt, area(), show
            )

        self._worker.start(picture, self._done)

    @pyqtSlot(object, object)
    def _show_unfinished(self, job: Job, picture: Picture) -> None:
        """A whole picture of the same view stays, so that a change can be seen in place."""
        if job.is_cancelled() or picture.grid == self._whole:
            return
        self._show(picture)
        self.activity.emit(tr("Mapping…"))

    def _follow_area(self) -> None:
        if self._area is not self._workspace.study_area:
            self._draw()

    def _done(self, picture: Picture | None) -> None:
        self._show(picture, "" if picture else tr("The view is off the imagery."))
        self._whole = picture.grid if picture else None
        self.drawn.emit()

    def _crs_changed(self) -> None:
        self._show(None)
        self._soon.start()

    def _show(self, picture: Picture | None, fault: str = "") -> None:
        if self.overlay is not None:
            sip.delete(self.overlay)  # the canvas owns it
        self.overlay = PreviewOverlay(self._canvas, picture) if picture else None
        self._whole = None
        self.set_opacity(self._opacity)
        self.activity.emit("")
        self.fault.emit(fault)

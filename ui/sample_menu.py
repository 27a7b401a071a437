"""The menu of a right click on a sample: giving it to another class, or deleting it."""

from __future__ import annotations

from functools import partial

from qgis.core import QgsFeature, QgsFeatureRequest, QgsGeometry, QgsPointXY, QgsVectorLayer
from qgis.gui import QgsMapMouseEvent, QgsMapTool
from qgis.PyQt.QtCore import QObject
from qgis.PyQt.QtWidgets import QMenu

from ..core.language import tr
from ..core.samples.feature_labels import ListedClass
from .canvas import moved
from .widgets import swatch
from .workspace import Workspace


class SampleMenu(QObject):
    """It adds to the canvas's own menu."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.canvas.contextMenuAboutToShow.connect(self._offer)

    def _offer(self, menu: QMenu, event: QgsMapMouseEvent) -> None:
        workspace, layer = self._workspace, self._workspace.state.layer("training")
        # Hidden samples, as during labelling, must not be given away.
        if not (workspace.active and workspace.class_field and layer in workspace.canvas.layers()):
            return
        guarded = workspace.messages.refusals()
        if (sample := guarded(self._sample_at)(layer, event.mapPoint())) is None:
            return
        first, id = next(iter(menu.actions()), None), sample.id()
        classes = QMenu(tr("Class of this sample"), menu)
        for each in workspace.classes:
            action = classes.addAction(swatch(each.colour), each.name.replace("&", "&&"))
            action.setEnabled(id not in each.ids)
            action.triggered.connect(partial(guarded(self._reassign), id, each))
        menu.insertMenu(first, classes)
        delete = menu.addAction(tr("Delete this sample"), partial(guarded(self._delete), id))
        menu.insertAction(first, delete)
        menu.insertSeparator(first)
        workspace.canvas.flashFeatureIds(layer, [id])

    def _sample_at(self, layer: QgsVectorLayer, point: QgsPointXY) -> QgsFeature | None:
        """The nearest within QGIS's search radius. Of several under the point, the smallest."""
        canvas = self._workspace.canvas
        ring = QgsGeometry.fromPointXY(point).buffer(QgsMapTool.searchRadiusMU(canvas), 4)
        ring = moved(ring, canvas.mapSettings().destinationCrs(), layer.crs())
        near = layer.getFeatures(QgsFeatureRequest(ring.boundingBox()))
        return min(
            (each for each in near if each.geometry().distance(ring) == 0),
            key=lambda each: (each.geometry().distance(ring.centroid()), each.geometry().area()),
            default=None,
        )

    def _reassign(self, id: int, which: ListedClass, *unused: bool) -> None:
        self._workspace.editor().reassign_sample(id, which)

    def _delete(self, id: int) -> None:
        self._workspace.editor().delete_sample(id)

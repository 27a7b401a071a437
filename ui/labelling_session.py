"""Starting and ending the labelling of a sample."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from qgis.core import QgsMapLayer, QgsProject, QgsRectangle, QgsVectorLayer
from qgis.PyQt.QtCore import QObject, pyqtSignal
from qgis.PyQt.QtWidgets import QStackedLayout

from .. import layers
from ..core.accuracy.sampling import REFERENCE_FIELD
from ..core.accuracy.units import STRATUM_FIELD
from ..core.language import tr
from ..core.raster.class_map import ClassMap, single_band, survey_map
from .background import CoreWorker
from .files import save_ticked, saved_copy
from .guesses import is_map
from .labelling_page import LabellingPage
from .sample_store import SampleStore, is_durable
from .workspace import Workspace


class LabellingSession(QObject):
    started = pyqtSignal()

    def __init__(self, workspace: Workspace, pages: QStackedLayout) -> None:
        super().__init__(workspace)
        self._workspace, self._state, self._pages = workspace, workspace.state, pages
        self.surveyor = workspace.worker(CoreWorker)
        self._viewers = workspace.worker(CoreWorker), workspace.worker(CoreWorker)
        self.page: LabellingPage | None = None
        workspace.suspended.connect(self.end)
        workspace.refreshed.connect(self._recover)
        QgsProject.instance().layersWillBeRemoved.connect(self._check_removed)
        QgsProject.instance().writeProject.connect(self._save_ticked)

    def start(self) -> None:
        with self._workspace.messages.refusals():
            band = single_band(layers.bands_of(self._state.layer("map")))
            self.surveyor.start(lambda job: survey_map(band, job)[0], self._open)

    def end(self) -> None:
        self.surveyor.stop()
        if (page := self.page) is not None:
            self.page = None
            page.close_down()
            self._pages.removeWidget(page)
            page.deleteLater()
            self._recover()

    def _finish(self, view: QgsRectangle) -> None:
        """Back to the view from before, rather than a few pixels round the last point."""
        self.end()
        self._workspace.canvas.setExtent(view)
        self._workspace.canvas.refresh()

    def _restart(self, class_map: ClassMap) -> None:
        self.end()
        self._open(class_map)
        self._workspace.messages.refuse(
            tr(
                "That point was changed elsewhere, so your answer was not stored. Labelling goes "
                "on at the first point without a label."
            )
        )

    def _open(self, class_map: ClassMap) -> None:
        workspace, map = self._workspace, self._state.layer("map")
        if map is None or self._state.layer("reference") is None:
            return
        with workspace.messages.refusals():
            original, store = self._state.get("reference"), self._store()
            store.keep_aliases(class_map.legend)
            self.started.emit()
            self._hide_answers({original, map.id(), store.layer.id(), self._state.get("training")})
            view = workspace.canvas.extent()
            self.page = LabellingPage(workspace, store, class_map, map.crs(), self._viewers)
            self.page.ended.connect(lambda: self._finish(view))
            self.page.outdated.connect(lambda: self._restart(class_map))
            self._pages.setCurrentIndex(self._pages.addWidget(self.page))

    def _store(self) -> SampleStore:
        layer = self._state.layer("reference")
        field = self._state.field("reference_field", "reference") or REFERENCE_FIELD
        if not is_durable(layer):
            layer = saved_copy(layer, f"{layer.name()}_labelled")
            self._workspace.messages.tell(
                tr(
                    "So that no label can be lost, they go to a copy of the points: {}",
                    layer.source(),
                )
            )
        store = SampleStore(layer, field)
        self._state.set(reference=layer.id(), reference_field=store.field)
        return store

    def _hide_answers(self, own: Container[str] = ()) -> None:
        """Maps and samples would sway the label, and the points would cover the pixel."""
        hidden = self._state.get("hidden", [])
        nodes = [
            node
            for node in QgsProject.instance().layerTreeRoot().findLayers()
            if node.itemVisibilityChecked() and (node.layerId() in own or _tells(node.layer()))
        ]
        self._state.set(hidden=sorted({*hidden, *(node.layerId() for node in nodes)}))
        for node in nodes:
            node.setItemVisibilityChecked(False)

    def _recover(self) -> None:
        """Show them again, also in a project that was saved while they were hidden. Until then,
        hide the maps that arrive, as from a run that has just ended."""
        if self.page is not None:
            self._hide_answers()
        elif (hidden := self._state.get("hidden")) is not None:
            for node in QgsProject.instance().layerTreeRoot().findLayers():
                if node.layerId() in hidden:
                    node.setItemVisibilityChecked(True)
            self._state.set(hidden=None)

    def _save_ticked(self, document: Any) -> None:
        save_ticked(document, self._state.get("hidden", ()))

    def _check_removed(self, ids: list[str]) -> None:
        if self._state.get("reference") in ids:
            self.end()


def _tells(layer: QgsMapLayer) -> bool:
    """Whether it is a map or a sample, such as the one that the answers were joined to."""
    fields = layer.fields().names() if isinstance(layer, QgsVectorLayer) else []
    return is_map(layer) or {REFERENCE_FIELD, STRATUM_FIELD} <= set(fields)

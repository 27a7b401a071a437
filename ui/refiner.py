"""What the Refine step works on: the map, its corrections and its smoothing, and their preview."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgis.core import QgsMapLayer, QgsProject, QgsRasterLayer
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, pyqtSignal

from .. import layers
from ..core.errors import SpectracoverError
from ..core.job import Job
from ..core.language import tr
from ..core.legend import Legend
from ..core.model.preview import Picture, View
from ..core.outputs import Outputs
from ..core.raster.class_map import ClassMap, single_band, survey_map
from ..core.raster.vectors.features import Features
from ..core.samples.feature_labels import scheme_of
from ..core.scheme import NO_SCHEME
from ..core.tools.corrections import Corrections, fingerprint
from ..core.tools.map_cleaning import Cleaning
from ..core.tools.refinement import Refinement
from .background import CoreWorker
from .files import add_on_top, save_ticked
from .guesses import BECOMES, REPLACES, is_map, is_traced_map
from .preview import PreviewOverlay
from .state import State, new_file, valid_layer
from .watch import RASTER_SIGNALS, VECTOR_SIGNALS, Watch
from .workspace import Workspace

# Of a refined map's layer: the layer that it was made from, and a digest of what was done to it.
ORIGIN, RECIPE = "spectracover/refined_from", "spectracover/recipe"
NO_SMOOTHING = {"radius": 0, "min_size": 0.0, "unit": "pixels"}
NO_EDITS = Features("", "", (BECOMES, REPLACES), ())


def unrefined(state: State) -> Any:
    """The chosen map or, if that was written here, the one that it came from."""
    return None if (layer := state.layer("map")) is None else origin_of(layer)


def origin_of(layer: QgsMapLayer) -> QgsMapLayer:
    origin = valid_layer(layer.customProperty(ORIGIN, ""))
    return layer if origin is None else origin


class Refiner(QObject):
    """Follows the state while the step is on show. `refinement` is None while it catches up."""

    changed = pyqtSignal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._state = workspace, workspace.state
        self.refinement: Refinement | None = None
        self.fault = self._recipe = ""
        self.map: ClassMap | None = None
        self._read_from: object = None
        self.reader = workspace.worker(CoreWorker, self._failed)
        self.writer = workspace.worker(CoreWorker)
        self._rasters = Watch(self, RASTER_SIGNALS, self._reread_map)
        self._edits = Watch(self, VECTOR_SIGNALS, self._read)
        self.awake = False
        for signal in (workspace.classes_listed, workspace.samples_read):
            signal.connect(self.refresh)

    @property
    def smoothing(self) -> dict[str, Any]:
        return NO_SMOOTHING | self._state.get("smoothing", {})

    @property
    def _scheme(self) -> Legend:
        features, field = self._workspace.features, self._workspace.class_field
        stored = {} if features is None else features.schemes
        return scheme_of(self._workspace.classes, stored.get(field, NO_SCHEME))

    @property
    def _settings(self) -> object:
        return self.awake and (self.smoothing, self._scheme)

    @property
    def is_written(self) -> bool:
        """Whether the chosen map is the one that the preview shows."""
        layer = self._state.layer("map")
        if self.refinement is None or layer is None:
            return False
        own = layer is unrefined(self._state)
        return self._recipe == ("" if own else layer.customProperty(RECIPE))

    def refresh(self) -> None:
        source, edits = unrefined(self._state), self._state.layer("corrections")
        other_map = self._rasters.follow([] if source is None else [source])
        other_edits = self._edits.follow([] if edits is None else [edits])
        if other_map:
            self._reread_map()
        elif other_edits or self._read_from != self._settings:
            self._read()

    def write(self, then: Callable[[], None]) -> None:
        source, refinement, recipe = unrefined(self._state), self.refinement, self._recipe
        if refinement is None:
            return
        path, origin = new_file(f"{Path(refinement.map.name).stem}_refined", ".tif"), source.id()

        def work(job: Job) -> None:
            with Outputs() as outputs:
                refinement.write(outputs.draft(path), job)

        def done(nothing: None) -> None:
            layer = QgsRasterLayer(str(path), path.stem)
            layer.setCustomProperty(ORIGIN, origin)
            layer.setCustomProperty(RECIPE, recipe)
            self._state.set(map=add_on_top(layer).id())
            then()

        self.writer.start(work, done)

    def _reread_map(self) -> None:
        self.map = None
        self._read()

    def _read(self) -> None:
        self._read_from = self._settings
        self.reader.stop()
        self.refinement, self.fault = None, ""
        try:
            if self.awake and (source := unrefined(self._state)) is not None:
                self.reader.start(self._work(source), self._ready)
        except SpectracoverError as error:
            self.fault = str(error)
        self.changed.emit()

    def _work(self, source: QgsRasterLayer) -> Callable[[Job], tuple[Refinement, str]]:
        band, known = single_band(layers.bands_of(source)), self.map
        # A broken layer is refused, or the map would silently go without its corrections.
        edits = QgsProject.instance().mapLayer(self._state.get("corrections", ""))
        smoothing, scheme = self.smoothing, self._scheme
        read = (lambda: NO_EDITS) if edits is None else layers.snapshot(edits)

        def work(job: Job) -> tuple[Refinement, str]:
            class_map, features = known or survey_map(band, job)[0], read()
            corrections = Corrections(class_map, features, BECOMES, REPLACES, job, scheme)
            refinement = Refinement(corrections, Cleaning((), (), **smoothing, diagonals=False))
            return refinement, _digest(refinement, features, smoothing)

        return work

    def _ready(self, found: tuple[Refinement, str]) -> None:
        self.refinement, self._recipe = found
        self.map = self.refinement.map
        self.changed.emit()

    def _failed(self, fault: str) -> None:
        self.fault = fault
        self.changed.emit()


def _digest(refinement: Refinement, edits: Features, smoothing: dict[str, Any]) -> str:
    """Of all that decides the result. Empty if nothing is to be done."""
    class_map, steps = refinement.map, refinement.corrections.steps
    if not (refinement.smooths or steps):
        return ""
    digest = zlib.crc32(repr((fingerprint(class_map), class_map.legend.names, smoothing)).encode())
    for row in (edits.rows[step.row] for step in steps):
        classes = repr((row.values[BECOMES], row.values[REPLACES])).encode()
        digest = zlib.crc32(classes + row.wkb, digest)
    return f"{digest:08x}"


class RefinePreview(QObject):
    """It stands in for the maps, which it unticks meanwhile, so that the imagery shows through."""

    drawn = pyqtSignal()

    def __init__(self, workspace: Workspace, refiner: Refiner) -> None:
        super().__init__(workspace)
        self._workspace, self._canvas, self._refiner = workspace, workspace.canvas, refiner
        self._worker = workspace.worker(CoreWorker, lambda fault: self._show(None, fault))
        self.overlay: PreviewOverlay | None = None
        self.status, self._wanted, self._opacity = "", False, 1.0
        self._unticked: list[str] = []
        self._soon = Watch(self, (), self._draw)
        refiner.changed.connect(self._soon.start)
        self._canvas.extentsChanged.connect(self._soon.start)
        self._canvas.destinationCrsChanged.connect(self._soon.start)
        QgsProject.instance().writeProject.connect(self._save_ticked)

    def switch(self, wanted: bool) -> None:
        self._wanted = wanted
        self._draw()

    def set_opacity(self, opacity: float) -> None:
        self._opacity = opacity
        if self.overlay is not None:
            self.overlay.setOpacity(opacity)

    def _draw(self) -> None:
        """The last picture stays until the next is ready."""
        self._worker.stop()
        source, refinement = unrefined(self._workspace.state), self._refiner.refinement
        if not self._wanted or source is None or self._refiner.fault:
            self._show(None, "")
        elif refinement is not None:
            settings = self._canvas.mapSettings()
            box = settings.outputExtentToLayerExtent(source, settings.visibleExtent())
            if (box := box.intersect(source.extent())).isEmpty():
                self._done((None, False))
                return
            corners = box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()
            view = View(corners, layers.wkt(settings.destinationCrs()))
            self._worker.start(lambda job: refinement.picture(view), self._done)

    def _done(self, found: tuple[Picture | None, bool]) -> None:
        picture, unsmoothed = found
        status = tr("Zoom in to see the smoothing.") if unsmoothed else ""
        self._show(picture, status if picture else tr("The view is off the map."))

    def _show(self, picture: Picture | None, status: str) -> None:
        self._untick_maps() if picture else self._tick_maps()
        if self.overlay is not None:
            sip.delete(self.overlay)  # the canvas owns it
        self.overlay = PreviewOverlay(self._canvas, picture) if picture else None
        self.set_opacity(self._opacity)
        self.status = status
        self.drawn.emit()

    def _untick_maps(self) -> None:
        """Each only once, so that the user can tick it again."""
        root, source = QgsProject.instance().layerTreeRoot(), unrefined(self._workspace.state)
        for layer in root.checkedLayers():
            covers_imagery = layer is source or is_map(layer) or is_traced_map(layer)
            if covers_imagery and layer.id() not in self._unticked:
                self._unticked.append(layer.id())
                root.findLayer(layer).setItemVisibilityChecked(False)

    def _save_ticked(self, document: Any) -> None:
        save_ticked(document, self._unticked)

    def _tick_maps(self) -> None:
        while self._unticked:
            node = QgsProject.instance().layerTreeRoot().findLayer(self._unticked.pop())
            if node is not None:
                node.setItemVisibilityChecked(True)

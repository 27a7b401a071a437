"""The dock's corrections: a GeoPackage that is saved with each one, so that none can be lost."""

from __future__ import annotations

from collections.abc import Mapping

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsGeometry,
    QgsVectorLayer,
    QgsVectorLayerUtils,
)

from ..algorithms.styles import apply_style
from ..core.errors import OutputError
from ..core.language import tr
from ..core.operations.parameters import Outlines
from ..core.tools.corrections import CLUSTERING_FIELD
from .canvas import BRIGHT, moved
from .files import saved_copy
from .guesses import BECOMES, REPLACES
from .state import State


def add_correction(
    state: State, shape: QgsGeometry, crs: QgsCoordinateReferenceSystem, values: Mapping[str, str]
) -> None:
    """The first makes the layer."""
    if (layer := state.layer("corrections")) is None:
        layer = _new_layer(crs)
        state.set(corrections=layer.id())
    shape = moved(shape, crs, layer.crs())
    shape.convertToMultiType()
    cells = {layer.fields().lookupField(name): value for name, value in values.items() if value}
    feature = QgsVectorLayerUtils.createFeature(layer, shape, cells)
    _saved(layer, layer.dataProvider().addFeature(feature))


def undo_correction(layer: QgsVectorLayer) -> None:
    """Take the newest away, even if it is of an earlier session."""
    if ids := [id for id in layer.allFeatureIds() if id >= 0]:
        _saved(layer, layer.dataProvider().deleteFeatures([max(ids)]))


def _saved(layer: QgsVectorLayer, succeeded: bool) -> None:
    if not succeeded:
        cause = layer.dataProvider().lastError() or tr("it cannot be edited.")
        raise OutputError(tr("Cannot save to '{}': {}", layer.name(), cause))
    layer.updateExtents()
    layer.dataChanged.emit()
    layer.triggerRepaint()


def _new_layer(crs: QgsCoordinateReferenceSystem) -> QgsVectorLayer:
    fields = "&".join(f"field={name}:string(0)" for name in (BECOMES, REPLACES, CLUSTERING_FIELD))
    empty = QgsVectorLayer(f"MultiPolygon?{fields}", "", "memory")
    empty.setCrs(crs)
    layer = saved_copy(empty, "corrections")
    apply_style(Outlines(BRIGHT.name()), layer)
    return layer

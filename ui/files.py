"""The layers that the dock makes, as GeoPackages in the work folder."""

from __future__ import annotations

from collections.abc import Container
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsMapLayer,
    QgsProject,
    QgsVectorFileWriter,
    QgsVectorLayer,
)

from ..core.errors import OutputError
from ..core.language import tr
from ..core.outputs import Outputs
from ..qgis_host import QgisHost
from .state import new_file

CLASS_FIELD = "class"


def new_training_layer(crs: QgsCoordinateReferenceSystem) -> QgsVectorLayer:
    empty = QgsVectorLayer(f"MultiPolygon?field={CLASS_FIELD}:string(0)", "", "memory")
    empty.setCrs(crs)
    return saved_copy(empty, "training")


def saved_copy(layer: QgsVectorLayer, name: str) -> QgsVectorLayer:
    path = new_file(name, ".gpkg")
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName, options.layerName = "GPKG", path.stem
    if layer.fields().lookupField("fid") >= 0:
        options.layerOptions = ["FID=gpkg_id"]
    with Outputs() as outputs:
        error, message, *_ = QgsVectorFileWriter.writeAsVectorFormatV3(
            layer, str(outputs.draft(path)), QgsProject.instance().transformContext(), options
        )
        if error != QgsVectorFileWriter.WriterError.NoError:
            raise OutputError(tr("Cannot write '{}': {}", path, message))
    return add_on_top(QgsVectorLayer(str(path), path.stem, "ogr"))


def add_on_top(layer: QgsMapLayer) -> QgsMapLayer:
    """QGIS would put it beside the selected layer, where the imagery may hide it."""
    project = QgsProject.instance()
    project.addMapLayer(layer, False)
    project.layerTreeRoot().insertLayer(0, layer)
    return layer


def save_ticked(document: Any, ids: Container[str]) -> None:
    """Layers that the dock has unticked for a while must not stay so in a saved project."""
    tree = document.documentElement().firstChildElement("layer-tree-group")
    nodes = tree.elementsByTagName("layer-tree-layer")
    for node in (nodes.at(at).toElement() for at in range(nodes.count())):
        if node.attribute("id") in ids:
            node.setAttribute("checked", "Qt::Checked")


def layers_from(path: str | Path) -> list[QgsMapLayer]:
    return QgisHost().layers_on(Path(path))

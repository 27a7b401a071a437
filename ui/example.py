"""The tutorial's scene, as files in the work folder: the toolbox would make temporary layers."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import QgsProject, QgsRasterLayer, QgsVectorLayer

from ..algorithms.styles import apply_style
from ..core.language import tr
from ..core.operations.parameters import Categories, NaturalColour
from ..core.raster.sensors import band_roles
from ..core.tools.example_scene import EXAMPLE_CLASSES, NOTICE
from ..layers import bands_of
from .background import AlgorithmWorker, Feedback
from .files import add_on_top
from .guesses import choose_imagery
from .state import new_file, work_folder
from .workspace import Workspace

FILES = {
    "OUTPUT": ("example_image", ".tif"),
    "OUTPUT_TRAINING": ("example_training", ".gpkg"),
    "OUTPUT_REFERENCE": ("example_reference", ".gpkg"),
}


def open_example(workspace: Workspace) -> None:
    def load(results: dict[str, Any], feedback: Feedback) -> None:
        image, *labels = (results[name] for name in FILES)
        layer = add_on_top(QgsRasterLayer(image, Path(image).stem))
        apply_style(NaturalColour(band_roles(bands_of(layer))), layer)
        training, reference = (add_on_top(QgsVectorLayer(e, Path(e).stem, "ogr")) for e in labels)
        apply_style(Categories("class", {e.name: e.colour for e in EXAMPLE_CLASSES}), reference)
        node = QgsProject.instance().layerTreeRoot().findLayer(reference)
        node.setItemVisibilityChecked(False)  # its points give the true classes away
        node.setExpanded(False)
        choose_imagery(workspace.state, [layer])
        workspace.state.set(training=training.id(), class_field="class")
        workspace.state.set(reference=reference.id(), reference_field="class")
        workspace.canvas.setExtent(
            workspace.canvas.mapSettings().layerExtentToOutputExtent(layer, layer.extent())
        )
        workspace.canvas.refresh()
        workspace.messages.tell(f"{tr(NOTICE)} {tr('Its files are in {}', work_folder())}")

    paths = {name: str(new_file(*file)) for name, file in FILES.items()}
    workspace.worker(AlgorithmWorker).start("examplescene", paths, load)

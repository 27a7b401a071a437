"""Showing three bands of the imagery in colour."""

from __future__ import annotations

from collections.abc import Sequence

from qgis.core import (
    Qgis,
    QgsContrastEnhancement,
    QgsMultiBandColorRenderer,
    QgsProject,
    QgsRasterLayer,
)

from .. import layers
from ..core.language import tr
from ..core.raster.composite import Composite
from ..core.raster.virtual import stack_xml
from .guesses import VIEW_PROPERTY, is_view


def show_composite(composite: Composite, rasters: Sequence[QgsRasterLayer]) -> None:
    """On the layer that holds all three bands, or else on a virtual one above the band files."""
    project, sources = QgsProject.instance(), composite.stack.sources
    project.removeMapLayers([id for id, each in project.mapLayers().items() if is_view(each)])
    holders = [each for each in rasters if [layers.bands_of(each)[0].source] == sources]
    if holders:
        _stretch(holders[0], [band.index for band in composite.stack.bands], composite)
    elif rasters:
        _stretch(_view_layer(composite, rasters), [1, 2, 3], composite)


def _view_layer(composite: Composite, rasters: Sequence[QgsRasterLayer]) -> QgsRasterLayer:
    """Its source is the virtual raster's text, so the project needs no file for it."""
    project = QgsProject.instance()
    layer = QgsRasterLayer(stack_xml(composite.stack), tr("Colour view"))
    layer.setCustomProperty(VIEW_PROPERTY, True)
    ids = {each.id() for each in rasters}
    top = next((n for n in project.layerTreeRoot().findLayers() if n.layerId() in ids), None)
    group = project.layerTreeRoot() if top is None else top.parent()
    group.insertLayer(
        0 if top is None else group.children().index(top), project.addMapLayer(layer, False)
    )
    return layer


def _stretch(layer: QgsRasterLayer, numbers: Sequence[int], composite: Composite) -> None:
    renderer = QgsMultiBandColorRenderer(layer.dataProvider(), *numbers)
    renderer.setAlphaBand(layer.renderer().alphaBand())
    renderer.setOpacity(layer.renderer().opacity())
    setters = (
        renderer.setRedContrastEnhancement,
        renderer.setGreenContrastEnhancement,
        renderer.setBlueContrastEnhancement,
    )
    for setter, (low, high) in zip(setters, composite.ranges):
        contrast = QgsContrastEnhancement(Qgis.DataType.Float32)
        contrast.setContrastEnhancementAlgorithm(
            QgsContrastEnhancement.ContrastEnhancementAlgorithm.StretchToMinimumMaximum
        )
        contrast.setMinimumValue(low)
        contrast.setMaximumValue(high)
        setter(contrast)
    layer.setRenderer(renderer)
    layer.triggerRepaint()

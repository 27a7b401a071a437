"""Styling the layers that algorithms load into the project."""

from __future__ import annotations

from functools import singledispatch
from typing import ClassVar

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsEditorWidgetSetup,
    QgsFillSymbol,
    QgsMapLayer,
    QgsMapLayerLegendUtils,
    QgsMultiBandColorRenderer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsRasterLayer,
    QgsRendererCategory,
    QgsSingleSymbolRenderer,
    QgsSymbol,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor

from ..core.language import tr
from ..core.operations.parameters import Categories, DropDown, LayerStyle, NaturalColour, Outlines


class Styler(QgsProcessingLayerPostProcessorInterface):
    # Processing deletes a post-processor, but does not keep its Python side alive until then.
    _waiting: ClassVar[set[Styler]] = set()

    def __init__(self, style: LayerStyle | None) -> None:
        super().__init__()
        self._style = style
        self._waiting.add(self)

    def postProcessLayer(
        self, layer: QgsMapLayer, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> None:
        self._waiting.discard(self)
        if self._style and layer.isSpatial():
            apply_style(self._style, layer)
            layer.triggerRepaint()
        tidy_legend(layer)


def tidy_legend(layer: QgsMapLayer) -> None:
    """QGIS heads the legend of one of our maps with "Band 1: Class (Palette)"."""
    if not (isinstance(layer, QgsRasterLayer) and layer.isValid() and layer.project()):
        return
    node = layer.project().layerTreeRoot().findLayer(layer)
    ours = layer.bandCount() == 1 and layer.dataProvider().bandDescription(1) == "Class"
    if ours and node is not None and not QgsMapLayerLegendUtils.hasLegendNodeUserLabel(node, 0):
        QgsMapLayerLegendUtils.setLegendNodeUserLabel(node, 0, tr("Classes"))
        layer.legendChanged.emit()


@singledispatch
def apply_style(style: LayerStyle, layer: QgsMapLayer) -> None:
    raise NotImplementedError


@apply_style.register(Categories)
def _categories(style: Categories, layer: QgsVectorLayer) -> None:
    entries = []
    for value, colour in style.colours.items():
        if symbol := QgsSymbol.defaultSymbol(layer.geometryType()):
            symbol.setColor(QColor(colour))
            if isinstance(symbol, QgsFillSymbol):  # dark outlines would hide small patches
                symbol.symbolLayer(0).setStrokeColor(QColor(colour))
                symbol.symbolLayer(0).setStrokeWidth(0)
            entries.append(QgsRendererCategory(value, symbol, value))
    layer.setRenderer(QgsCategorizedSymbolRenderer(style.field, entries))


@apply_style.register(DropDown)
def _drop_down(style: DropDown, layer: QgsVectorLayer) -> None:
    setup = QgsEditorWidgetSetup("ValueMap", {"map": [{value: value} for value in style.values]})
    layer.setEditorWidgetSetup(layer.fields().indexOf(style.field), setup)


@apply_style.register(Outlines)
def _outlines(style: Outlines, layer: QgsVectorLayer) -> None:
    looks = {"style": "no", "outline_color": style.colour, "outline_width": "0.2"}
    layer.setRenderer(QgsSingleSymbolRenderer(QgsFillSymbol.createSimple(looks)))


@apply_style.register(NaturalColour)
def _natural_colour(style: NaturalColour, layer: QgsRasterLayer) -> None:
    renderer, roles = layer.renderer(), style.roles
    if isinstance(renderer, QgsMultiBandColorRenderer) and {"red", "green", "blue"} <= set(roles):
        renderer.setRedBand(roles["red"] + 1)
        renderer.setGreenBand(roles["green"] + 1)
        renderer.setBlueBand(roles["blue"] + 1)
        layer.setDefaultContrastEnhancement()

"""Styles for the vector layers that algorithms load into the project."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsEditorWidgetSetup,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsRendererCategory,
    QgsSymbol,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor

Style = Callable[[QgsVectorLayer], None]


class Styler(QgsProcessingLayerPostProcessorInterface):
    # Processing deletes a post-processor, but does not keep its Python side alive until then.
    _waiting: ClassVar[set[Styler]] = set()

    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style = style
        self._waiting.add(self)

    def postProcessLayer(
        self, layer: QgsVectorLayer, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> None:
        self._waiting.discard(self)
        if layer.isSpatial():
            self._style(layer)
            layer.triggerRepaint()


def categories(field: str, colours: Mapping[str, str]) -> Style:
    def apply(layer: QgsVectorLayer) -> None:
        entries = []
        for value, colour in colours.items():
            if symbol := QgsSymbol.defaultSymbol(layer.geometryType()):
                symbol.setColor(QColor(colour))
                entries.append(QgsRendererCategory(value, symbol, value))
        layer.setRenderer(QgsCategorizedSymbolRenderer(field, entries))

    return apply


def drop_down(field: str, values: Sequence[str]) -> Style:
    """Lets users pick a field's value from a list."""
    setup = QgsEditorWidgetSetup("ValueMap", {"map": [{value: value} for value in values]})
    return lambda layer: layer.setEditorWidgetSetup(layer.fields().indexOf(field), setup)

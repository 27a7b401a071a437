"""Symbology for the vector layers that algorithms load into the project."""

from __future__ import annotations

from collections.abc import Mapping

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsRendererCategory,
    QgsSymbol,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor


class Styler(QgsProcessingLayerPostProcessorInterface):
    """Colours a layer by the values of one field."""

    # Processing deletes a post-processor, but does not keep its Python side alive until then.
    _waiting: set[Styler] = set()  # noqa: RUF012

    def __init__(self, field: str, colours: Mapping[str, str]) -> None:
        super().__init__()
        self._field, self._colours = field, colours
        self._waiting.add(self)

    def postProcessLayer(
        self, layer: QgsVectorLayer, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> None:
        self._waiting.discard(self)
        if not layer.isSpatial():
            return
        categories = []
        for value, colour in self._colours.items():
            symbol = QgsSymbol.defaultSymbol(layer.geometryType())
            symbol.setColor(QColor(colour))
            categories.append(QgsRendererCategory(value, symbol, value))
        layer.setRenderer(QgsCategorizedSymbolRenderer(self._field, categories))
        layer.triggerRepaint()

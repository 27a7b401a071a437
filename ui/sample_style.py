"""How training samples look, and keeping their style and class scheme with their layer."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import partial

from qgis.core import (
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsExpression,
    QgsFeatureRenderer,
    QgsRenderContext,
    QgsRendererCategory,
    QgsSimpleFillSymbolLayer,
    QgsSimpleLineSymbolLayer,
    QgsSimpleMarkerSymbolLayer,
    QgsSingleSymbolRenderer,
    QgsSymbol,
    QgsVectorLayer,
    QgsVectorLayerUndoCommand,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor, qGray

from ..core.errors import OutputError
from ..core.legend import label_key
from ..core.raster.vectors.stored_schemes import can_store, store_schemes
from ..core.samples.feature_labels import ListedClass
from ..layers import SCHEMES_PROPERTY, place_of, plain, schemes_of

FILL_ALPHA = 90  # of 255: the imagery must show through a sample
LINE, CASING, POINT = 0.6, 1.2, 2.4  # millimetres
NO_CLASS = "#999999"
SAVES_SCHEMES = "spectracover_saves_schemes"


def sample_symbol(shape: Qgis.GeometryType, colour: str) -> QgsSymbol:
    """The class's colour, cased in white or black. One of the two stands out on any ground."""
    own = QColor(colour)
    contrast = QColor("black" if qGray(own.rgb()) > 140 else "white")
    if shape == Qgis.GeometryType.Point:
        parts = [QgsSimpleMarkerSymbolLayer(size=size) for size in (POINT + CASING, POINT)]
        for part in parts:
            part.setStrokeStyle(Qt.PenStyle.NoPen)
    else:
        parts = [QgsSimpleLineSymbolLayer(width=width) for width in (CASING, LINE)]
    for part, ink in zip(parts, (contrast, own)):
        part.setColor(ink)
    parts[0].setLocked(True)  # so that the symbol's colour is the class's
    if shape == Qgis.GeometryType.Polygon:
        own.setAlpha(FILL_ALPHA)
        parts.insert(0, QgsSimpleFillSymbolLayer(own, strokeStyle=Qt.PenStyle.NoPen))
    symbol = QgsSymbol.defaultSymbol(shape)
    for part in parts:
        symbol.appendSymbolLayer(part)
    while symbol.symbolLayerCount() > len(parts):
        symbol.deleteSymbolLayer(0)
    return symbol


def _design(symbol: QgsSymbol) -> list[dict[str, object]]:
    """All of it but its colours."""
    parts = (part.properties() for part in symbol.symbolLayers())
    return [{key: value for key, value in each.items() if "color" not in key} for each in parts]


def _is_ours(symbol: QgsSymbol, shape: Qgis.GeometryType) -> bool:
    return _design(symbol) == _design(sample_symbol(shape, NO_CLASS))


def _is_stock(symbol: QgsSymbol, shape: Qgis.GeometryType) -> bool:
    """Whether nobody designed it, so that nothing is lost if it is replaced."""
    return _is_ours(symbol, shape) or _design(symbol) == _design(QgsSymbol.defaultSymbol(shape))


def may_restyle(layer: QgsVectorLayer) -> bool:
    """Without being asked: if it looks as QGIS loads it, or as the dock left it."""
    renderer, shape = layer.renderer(), layer.geometryType()
    if isinstance(renderer, QgsSingleSymbolRenderer):
        return _is_stock(renderer.symbol(), shape)
    return isinstance(renderer, QgsCategorizedSymbolRenderer) and all(
        _is_ours(symbol, shape) for symbol in renderer.symbols(QgsRenderContext())
    )


def class_renderer(
    layer: QgsVectorLayer, field: str, classes: Sequence[ListedClass]
) -> QgsCategorizedSymbolRenderer:
    """The user's own symbols are kept, and so is a category for all other values."""
    shape = layer.geometryType()
    symbols = {label_key(value): symbol for value, symbol in _categories(layer, field)}

    def symbol_of(each: ListedClass) -> QgsSymbol:
        own = symbols.get(each.key)
        if own is None or _is_stock(own, shape):
            return sample_symbol(shape, each.colour)
        symbol = own.clone()
        if symbol.color().name() != each.colour:
            symbol.setColor(QColor(each.colour))
        return symbol

    categories = [
        QgsRendererCategory(value, symbol_of(each), each.name)
        for each in classes
        for value in each.values
    ]
    values = layer.uniqueValues(layer.fields().indexOf(field))
    if None in symbols or any(label_key(plain(value)) is None for value in values):
        others = symbols.get(None) or sample_symbol(shape, NO_CLASS)
        categories.append(QgsRendererCategory(None, others, ""))
    return QgsCategorizedSymbolRenderer(QgsExpression.quotedColumnRef(field), categories)


def planned_labels(layer: QgsVectorLayer, field: str) -> list[Hashable]:
    """The values that the layer's style has categories for."""
    return [value for value, _ in _categories(layer, field)]


def _categories(layer: QgsVectorLayer, field: str) -> list[tuple[Hashable, QgsSymbol]]:
    renderer = layer.renderer()
    if not isinstance(renderer, QgsCategorizedSymbolRenderer):
        return []
    shown = QgsExpression.expressionToLayerFieldIndex(renderer.classAttribute(), layer)
    return [
        (plain(value), each.symbol().clone())
        for each in (renderer.categories() if shown == layer.fields().indexOf(field) else ())
        for value in (each.value() if isinstance(each.value(), list) else [each.value()])
    ]


def show(layer: QgsVectorLayer, renderer: QgsFeatureRenderer) -> None:
    layer.setRenderer(copy := renderer.clone())
    # Python is not told when a clone is destroyed. If it kept this one's wrapper, it would take
    # a later renderer at the same address for it, and crash.
    sip.setdeleted(copy)
    layer.triggerRepaint()


class Restyle(QgsVectorLayerUndoCommand):
    """A new style and new schemes.

    Its base stands in for QUndoCommand, which Qt 5 and Qt 6 keep in different modules.
    """

    def __init__(
        self, layer: QgsVectorLayer, renderer: QgsFeatureRenderer, schemes: str, text: str
    ) -> None:
        super().__init__(None)
        self.setText(text)
        self._layer, self._new = layer, (renderer, schemes)
        self._old = layer.renderer().clone(), layer.customProperty(SCHEMES_PROPERTY, "")

    def apply(self) -> None:
        """The file gets the schemes together with the edits that they may belong to."""
        layer = self._layer
        if not layer.isEditable():
            self.redo()
            save_schemes(layer)
            return
        layer.undoStack().push(self)
        sip.transferto(self, self)  # or Python collects its undo while the stack has it
        if not layer.property(SAVES_SCHEMES):
            layer.setProperty(SAVES_SCHEMES, True)
            layer.afterCommitChanges.connect(partial(save_schemes, layer))

    def redo(self) -> None:
        self._set(*self._new)

    def undo(self) -> None:
        self._set(*self._old)

    def _set(self, renderer: QgsFeatureRenderer, schemes: str) -> None:
        self._layer.setCustomProperty(SCHEMES_PROPERTY, schemes)
        show(self._layer, renderer)


def save_schemes(layer: QgsVectorLayer) -> None:
    """Into its file. If that cannot take them, they stay in the project."""
    file, table = place_of(layer)
    if layer.customProperty(SCHEMES_PROPERTY) and can_store(file):
        try:
            store_schemes(file, table, schemes_of(layer))
        except OutputError as error:
            layer.raiseError.emit(str(error))  # which QGIS shows in its message bar
        else:
            layer.removeCustomProperty(SCHEMES_PROPERTY)

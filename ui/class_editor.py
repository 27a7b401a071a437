"""Editing a training layer. Its classes are its field's values and its own categorised style."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

from qgis.core import (
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsExpression,
    QgsFeatureRenderer,
    QgsFeatureRequest,
    QgsGeometry,
    QgsRendererCategory,
    QgsSymbol,
    QgsVectorLayer,
    QgsVectorLayerUndoCommand,
    QgsVectorLayerUtils,
)
from qgis.PyQt import sip
from qgis.PyQt.QtGui import QColor

from ..core.errors import InputError
from ..core.language import tr
from ..core.legend import colour_for, label_key
from ..core.samples.feature_labels import ListedClass
from ..layers import plain

OPACITY = 0.7  # the imagery must show through a sample
DERIVED = (Qgis.FieldOrigin.Expression, Qgis.FieldOrigin.Join)


class ClassEditor:
    """Each change is one step on the layer's undo stack, its style included."""

    def __init__(self, layer: QgsVectorLayer, field: str, classes: Sequence[ListedClass]) -> None:
        self.layer, self._name, self._classes = layer, field, list(classes)
        self._index = layer.fields().indexOf(field)
        self._field = layer.fields().at(self._index)
        keys = [each.key for each in classes]
        # With codes in the field, a class's name is only the label of its category.
        self._coded = self._field.isNumeric() or {type(key) for key in keys} == {int}

    def add(self, name: str) -> ListedClass:
        name = self._free_name(name)
        codes = [each.key for each in self._classes if isinstance(each.key, int)]
        code = max(codes, default=0) + 1
        value = name if not self._coded else code if self._field.isNumeric() else str(code)
        taken = {each.colour for each in self._classes}
        colours = colour_for([name] * (len(taken) + 1))
        new = ListedClass([value], name, next((c for c in colours if c not in taken), colours[0]))
        self._restyle([*self._classes, new], tr("Add class"))
        return new

    def recolour(self, which: ListedClass, colour: str) -> None:
        self._restyle(self._with(which, which._replace(colour=colour)), tr("Recolour class"))

    def rename(self, which: ListedClass, name: str) -> ListedClass:
        new = which._replace(name=self._free_name(name, which))
        if self._coded:
            self._restyle(self._with(which, new), tr("Rename class"))
            return new
        new = new._replace(values=[new.name])
        with self._command(tr("Rename class")):
            self._relabel(which, new.name)
            self._restyle(self._with(which, new))
        return new

    def merge(self, which: ListedClass, into: ListedClass) -> None:
        with self._command(tr("Merge classes")):
            self._relabel(which, into.values[0])
            self._restyle(self._with(which))

    def delete(self, which: ListedClass) -> None:
        with self._command(tr("Delete class")):
            self.layer.deleteFeatures(self._ids(which))
            self._restyle(self._with(which))

    def delete_sample(self, id: int) -> None:
        with self._command(tr("Delete sample")):
            self.layer.deleteFeature(id)

    def add_sample(self, shape: QgsGeometry, which: ListedClass) -> int:
        """`shape` is in the layer's CRS. Gives the new feature's id."""
        values = {self._index: which.values[0]}
        feature = QgsVectorLayerUtils.createFeature(self.layer, self._fitted(shape), values)
        with self._command(tr("Add sample")):
            if not self.layer.addFeature(feature):
                raise InputError(tr("'{}' does not take new features.", self.layer.name()))
            if which.key not in map(label_key, planned_labels(self.layer, self._name)):
                self._restyle(self._classes)
        return feature.id()

    def reassign_sample(self, id: int, which: ListedClass) -> None:
        with self._command(tr("Reassign sample")):
            self.layer.changeAttributeValue(id, self._index, which.values[0])

    def reshape_sample(self, id: int, shape: QgsGeometry) -> None:
        with self._command(tr("Regrow sample")):
            self.layer.changeGeometry(id, self._fitted(shape))

    def start_editing(self) -> None:
        if self.layer.fields().fieldOrigin(self._index) in DERIVED:
            raise InputError(
                tr(
                    "The field '{}' is virtual or joined, so it cannot store a class. Choose the "
                    "field that it comes from, or export the layer to a GeoPackage.",
                    self._name,
                )
            )
        if not (self.layer.isEditable() or self.layer.startEditing()):
            raise InputError(
                tr(
                    "'{}' cannot be edited. Export it to a GeoPackage, and use that.",
                    self.layer.name(),
                )
            )

    @contextmanager
    def _command(self, text: str) -> Iterator[None]:
        self.start_editing()
        self.layer.beginEditCommand(text)
        try:
            yield
        except InputError:
            self.layer.destroyEditCommand()
            raise
        self.layer.endEditCommand()
        self.layer.triggerRepaint()

    def _fitted(self, shape: QgsGeometry) -> QgsGeometry:
        return shape.coerceToType(self.layer.wkbType())[0]

    def _with(self, old: ListedClass, *new: ListedClass) -> list[ListedClass]:
        return [kept for each in self._classes for kept in (new if each.key == old.key else [each])]

    def _free_name(self, name: str, owner: ListedClass | None = None) -> str:
        name = name.strip()
        others = [label_key(e.name) for e in self._classes if not owner or e.key != owner.key]
        if not name:
            raise InputError(tr("A class needs a name."))
        if label_key(name) in others:
            raise InputError(tr("There is already a class '{}'.", name))
        # Shapefiles count bytes, and would cut the name short when the edits are saved.
        if not self._coded and 0 < self._field.length() < len(name.encode()):
            raise InputError(
                tr(
                    "The field '{}' holds only {} characters. Choose a shorter name.",
                    self._name,
                    self._field.length(),
                )
            )
        return name

    def _ids(self, which: ListedClass) -> list[int]:
        request = QgsFeatureRequest().setFlags(Qgis.FeatureRequestFlag.NoGeometry)
        found = self.layer.getFeatures(request.setSubsetOfAttributes([self._index]))
        return [each.id() for each in found if label_key(plain(each[self._index])) == which.key]

    def _relabel(self, which: ListedClass, value: Hashable) -> None:
        for id in self._ids(which):
            if not self.layer.changeAttributeValue(id, self._index, value):
                raise InputError(tr("The field '{}' cannot be edited.", self._name))

    def _restyle(self, classes: Sequence[ListedClass], text: str = "") -> None:
        """The user's own symbols are kept, and so is a category for all other values."""
        symbols = {label_key(v): symbol for v, symbol in _categories(self.layer, self._name)}
        categories = [
            QgsRendererCategory(value, self._symbol(symbols.get(each.key), each), each.name)
            for each in classes
            for value in each.values
        ]
        if None in symbols:
            categories.append(QgsRendererCategory(None, symbols[None], ""))
        renderer = QgsCategorizedSymbolRenderer(
            QgsExpression.quotedColumnRef(self._name), categories
        )
        change = Restyle(self.layer, renderer, text)
        if self.layer.isEditable():
            self.layer.undoStack().push(change)
            sip.transferto(change, change)  # or Python collects its undo while the stack has it
        else:
            change.redo()

    def _symbol(self, own: QgsSymbol | None, each: ListedClass) -> QgsSymbol:
        symbol = own.clone() if own else QgsSymbol.defaultSymbol(self.layer.geometryType())
        if not own:
            symbol.setOpacity(OPACITY)
        if not own or own.color().name() != each.colour:
            symbol.setColor(QColor(each.colour))
        return symbol


class Restyle(QgsVectorLayerUndoCommand):
    """Its base stands in for QUndoCommand, which Qt 5 and Qt 6 keep in different modules."""

    def __init__(self, layer: QgsVectorLayer, new: QgsCategorizedSymbolRenderer, text: str) -> None:
        super().__init__(None)
        self.setText(text)
        self._layer, self._old, self._new = layer, layer.renderer().clone(), new

    def redo(self) -> None:
        self._show(self._new)

    def undo(self) -> None:
        self._show(self._old)

    def _show(self, renderer: QgsFeatureRenderer) -> None:
        self._layer.setRenderer(copy := renderer.clone())
        # Python is not told when a clone is destroyed. If it kept this one's wrapper, it would take
        # a later renderer at the same address for it, and crash.
        sip.setdeleted(copy)
        self._layer.triggerRepaint()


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

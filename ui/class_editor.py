"""Editing a training layer: its samples, and the scheme and style of their classes."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

from qgis.core import Qgis, QgsFeatureRequest, QgsGeometry, QgsVectorLayer, QgsVectorLayerUtils

from ..core.errors import InputError
from ..core.language import tr
from ..core.legend import LandClass, Legend, label_key
from ..core.raster.vectors.stored_schemes import schemes_text
from ..core.samples.feature_labels import ListedClass, scheme_of
from ..core.scheme import NO_SCHEME, adopted, checked, free_codes, free_colour, retiring, with_alias
from ..layers import plain, schemes_of
from .sample_style import Restyle, class_renderer, may_restyle, planned_labels, show

DERIVED = (Qgis.FieldOrigin.Expression, Qgis.FieldOrigin.Join)


class ClassEditor:
    """Each change is one step on the layer's undo stack, its style and scheme included."""

    def __init__(self, layer: QgsVectorLayer, field: str, classes: Sequence[ListedClass]) -> None:
        self.layer, self._name, self._classes = layer, field, list(classes)
        self._index = layer.fields().indexOf(field)
        self._field = layer.fields().at(self._index)
        # With codes in the field, a class's name is only in the scheme and the style.
        self._coded = self._field.isNumeric() or {c.key == c.code for c in classes} == {True}
        self._schemes = schemes_of(layer)
        self._stored = self._schemes.get(field, NO_SCHEME)
        self.scheme = scheme_of(classes, self._stored)

    def add(self, name: str) -> ListedClass:
        name, code = self._free_name(name), next(free_codes(self.scheme))
        colour = free_colour(name, (each.colour for each in self._classes))
        new = ListedClass([self._value(code, name)], name, colour, code=code)
        self._restyle([*self._classes, new], tr("Add class"))
        return new

    def recolour(self, which: ListedClass, colour: str) -> None:
        self._restyle(self._with(which, which._replace(colour=colour)), tr("Recolour class"))

    def rename(self, which: ListedClass, name: str) -> ListedClass:
        name = self._free_name(name, which)
        new = which._replace(name=name, values=which.values if self._coded else [name])
        self.scheme = with_alias(self.scheme, which.name, name)
        self._change([(which, new)], self._with(which, new), tr("Rename class"))
        return new

    def recode(self, which: ListedClass, code: int) -> ListedClass:
        new = which._replace(code=code)
        if self._coded:
            name = str(code) if label_key(which.name) == which.code else which.name
            new = new._replace(name=name, values=[self._value(code, name)])
        self.scheme = self.scheme._replace(numbered=True)
        self._change([(which, new)], self._with(which, new), tr("Change code"))
        return new

    def regroup(self, which: ListedClass, name: str) -> None:
        """Into the group of this name, which may be new or a class so far. No name is no group."""
        name, mapped = name.strip(), self.scheme.grouped
        group = next((e for e in mapped.classes if label_key(e.name) == label_key(name)), None)
        if name and not group:
            colour = free_colour(name, (each.colour for _, each in self.scheme.groups))
            group = LandClass(next(free_codes(self.scheme)), name, colour)
        self._restyle(self._with(which, which._replace(group=group)), tr("Change group"))

    def change_group(self, group: LandClass, new: LandClass | None) -> None:
        """Without a new one, its classes stay and have no group."""
        if new and new.name != group.name:
            others = (each.name for each in self.scheme.grouped.classes if each != group)
            _check_name(new.name, list(others))
            self.scheme = with_alias(self.scheme, group.name, new.name)
        if new and new.code != group.code:
            self.scheme = self.scheme._replace(numbered=True)
        classes = [e._replace(group=new) if e.group == group else e for e in self._classes]
        self._restyle(classes, tr("Change group"))

    def set_groups(self, legend: Legend) -> None:
        groups = dict(legend.groups)
        classes = [each._replace(group=groups.get(each.code)) for each in self._classes]
        self._restyle(classes, tr("Change group"))

    def forget_aliases(self) -> None:
        self.scheme = self.scheme._replace(aliases=())
        self._restyle(self._classes, tr("Forget former names"))

    def adopt(self, scheme: Legend) -> list[str]:
        """Classes without samples make way for it. Gives the names of those that it lacks."""
        sampled = [each for each in self._classes if each.ids]
        whole, codes = adopted(scheme, scheme_of(sampled))
        groups = dict(whole.groups)
        classes = {
            code: ListedClass([self._value(code, name)], name, colour, (), code, groups.get(code))
            for code, name, colour in whole.classes
        }
        pairs = [(old, classes[code]) for old, code in zip(sampled, codes)]
        self.scheme = self.scheme._replace(numbered=True)
        self.layer.startEditing()  # where it can be, so that this can be undone
        self._change(pairs, list(classes.values()), tr("Use a scheme"))
        return [new.name for _, new in pairs if new.code not in scheme.codes]

    def merge(self, which: ListedClass, into: ListedClass) -> None:
        self.scheme = with_alias(self.scheme, which.name, into.name)
        self._change([(which, into)], self._with(which), tr("Merge classes"))

    def delete(self, which: ListedClass) -> None:
        with self._command(tr("Delete class")):
            self.layer.deleteFeatures(self._ids(which))
            self._restyle(self._with(which))

    def delete_sample(self, id: int) -> None:
        with self._command(tr("Delete sample")):
            self.layer.deleteFeature(id)
            self._fix_codes()

    def add_sample(self, shape: QgsGeometry, which: ListedClass) -> int:
        """`shape` is in the layer's CRS. Gives the new feature's id."""
        self._check_length(which.values[0])
        values = {self._index: which.values[0]}
        feature = QgsVectorLayerUtils.createFeature(self.layer, self._fitted(shape), values)
        with self._command(tr("Add sample")):
            if not self.layer.addFeature(feature):
                raise InputError(tr("'{}' does not take new features.", self.layer.name()))
            self._fix_codes()
        return feature.id()

    def reassign_sample(self, id: int, which: ListedClass) -> None:
        self._check_length(which.values[0])
        with self._command(tr("Reassign sample")):
            self.layer.changeAttributeValue(id, self._index, which.values[0])
            self._fix_codes()

    def reshape_sample(self, id: int, shape: QgsGeometry) -> None:
        with self._command(tr("Regrow sample")):
            self.layer.changeGeometry(id, self._fitted(shape))

    def show_classes(self) -> None:
        """Colour the samples by class, unless the user has styled the layer."""
        if self._lacks_categories() and may_restyle(self.layer):
            show(self.layer, class_renderer(self.layer, self._name, self._classes))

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

    def _value(self, code: int, name: str) -> Hashable:
        """What the field holds for a class."""
        return name if not self._coded else code if self._field.isNumeric() else str(code)

    def _free_name(self, name: str, owner: ListedClass | None = None) -> str:
        name = name.strip()
        _check_name(name, [e.name for e in self._classes if not owner or e.key != owner.key])
        if not self._coded:
            self._check_length(name)
        return name

    def _check_length(self, value: Hashable) -> None:
        # Shapefiles count bytes, and would cut the value short when the edits are saved.
        if 0 < self._field.length() < len(str(value).encode()):
            raise InputError(
                tr(
                    "The field '{}' holds only {} characters. Choose a shorter name or code.",
                    self._name,
                    self._field.length(),
                )
            )

    def _ids(self, which: ListedClass) -> list[int]:
        request = QgsFeatureRequest().setFlags(Qgis.FeatureRequestFlag.NoGeometry)
        found = self.layer.getFeatures(request.setSubsetOfAttributes([self._index]))
        keys = set(map(label_key, which.values))
        return [each.id() for each in found if label_key(plain(each[self._index])) in keys]

    def _change(
        self,
        pairs: Sequence[tuple[ListedClass, ListedClass]],
        classes: Sequence[ListedClass],
        text: str,
    ) -> None:
        """Give the samples of the first class in each pair to the second, all at once."""
        moves = [(self._ids(old), new.values[0]) for old, new in pairs if old.values != new.values]
        if not any(ids for ids, _ in moves):
            self._restyle(classes, text)
            return
        with self._command(text):
            for ids, value in moves:
                self._check_length(value)
                if not all(self.layer.changeAttributeValue(id, self._index, value) for id in ids):
                    raise InputError(tr("The field '{}' cannot be edited.", self._name))
            self._restyle(classes)

    def _fix_codes(self) -> None:
        """From the first edit on, codes are stored, so that no later one can move them."""
        if not set(self.scheme.codes) <= set(self._stored.codes) or self._lacks_categories():
            self._restyle(self._classes)

    def _lacks_categories(self) -> bool:
        shown = set(map(label_key, planned_labels(self.layer, self._name)))
        return any(label_key(value) not in shown for each in self._classes for value in each.values)

    def _restyle(self, classes: Sequence[ListedClass], text: str = "") -> None:
        scheme = retiring(checked(scheme_of(classes, self.scheme)), self.scheme)
        names = {*scheme.names, *scheme.grouped.names}
        self._stored = scheme._replace(
            numbered=scheme.numbered or self._coded,
            aliases=tuple(pair for pair in scheme.aliases if pair[1] in names),
        )
        renderer = class_renderer(self.layer, self._name, sorted(classes, key=lambda e: e.code))
        schemes = schemes_text({**self._schemes, self._name: self._stored})
        Restyle(self.layer, renderer, schemes, text).apply()


def _check_name(name: str, others: Sequence[str]) -> None:
    if not name:
        raise InputError(tr("A class needs a name."))
    if label_key(name) in map(label_key, others):
        raise InputError(tr("There is already a class '{}'.", name))

"""Reference points in a layer. Each label is committed as it is given."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from qgis.core import QgsFeature, QgsField, QgsGeometry, QgsProcessingUtils, QgsVectorLayer

from ..algorithms.sinks import FIELD_TYPES
from ..core.accuracy.answers import (
    LABELS_PREFIX,
    NOTE_FIELD,
    SETTLE_FIELD,
    UNSURE_FIELD,
    is_yes,
    label_fields,
)
from ..core.accuracy.labelling import POINTS_FIELD, Unit
from ..core.accuracy.sampling import REFERENCE_FIELD
from ..core.errors import InputError, OutputError
from ..core.language import tr
from ..core.legend import Legend
from ..core.raster.vectors.stored_schemes import schemes_text
from ..core.scheme import NO_SCHEME
from ..layers import SCHEMES_PROPERTY, plain, schemes_of
from .sample_style import save_schemes

# These commit one row at a time, so a crash cannot damage them. Other formats are rewritten whole.
SAFE_STORAGE = ("GPKG", "SQLite", "PostgreSQL")


def is_durable(layer: QgsVectorLayer) -> bool:
    temporary = Path(QgsProcessingUtils.tempFolder()) in Path(layer.source()).parents
    return (
        layer.storageType().startswith(SAFE_STORAGE) and layer.supportsEditing() and not temporary
    )


class Remark(NamedTuple):
    unsure: bool
    note: str


class SampleStore:
    """A point to settle counts as not labelled, though the layer has a provisional label."""

    def __init__(self, layer: QgsVectorLayer, field: str) -> None:
        self.layer, self.field = layer, field
        self.units: list[Unit] = []
        self.points: dict[int, QgsGeometry] = {}
        self.remarks: dict[int, Remark] = {}
        self.disputes: dict[int, dict[str, str]] = {}  # what each interpreter said, to be settled
        self._seen: dict[int, Unit | None] = {}
        for feature in sorted(layer.getFeatures(), key=lambda each: each.id()):
            if not feature.geometry().isEmpty():
                self._seen[feature.id()] = unit = self._unit(feature)
                self.units.append(unit)
                self.points[feature.id()] = feature.geometry().centroid()
                note = _value(feature, NOTE_FIELD)
                unsure = is_yes(_value(feature, UNSURE_FIELD))
                self.remarks[unit.id] = Remark(unsure, "" if note is None else str(note))
                if self._is_disputed(feature):
                    self.disputes[unit.id] = _answers(feature)
        if not self.units:
            raise InputError(tr("'{}' has no points to label.", layer.name()))
        self.require({field: str})
        target = layer.fields().at(at := layer.fields().lookupField(field))
        self.field, self.takes_codes = target.name(), target.isNumeric()
        is_key = at in layer.primaryKeyAttributes()
        if is_key or not (self.takes_codes or target.type() == FIELD_TYPES[str]):
            raise InputError(
                tr(
                    "The field '{}' cannot hold classes. Choose another, or none for a new one.",
                    self.field,
                )
            )

    def keep_aliases(self, legend: Legend) -> None:
        """So that labels with this map's names also fit maps from before a class was renamed."""
        schemes = schemes_of(self.layer)
        own = schemes.get(self.field, NO_SCHEME)
        if not self.takes_codes and not set(legend.aliases) <= set(own.aliases):
            own = own._replace(aliases=(*own.aliases, *legend.aliases))
            text = schemes_text({**schemes, self.field: own})
            self.layer.setCustomProperty(SCHEMES_PROPERTY, text)
            save_schemes(self.layer)

    def is_current(self, id: int) -> bool:
        """Not if the point or its field is gone, or it was labelled elsewhere meanwhile."""
        has_field = self.layer.fields().lookupField(self.field) >= 0
        return self.layer.isModified() or (has_field and self._read(id) == self._seen[id])

    def require(self, fields: Mapping[str, type]) -> None:
        if new := [name for name in fields if self.layer.fields().lookupField(name) < 0]:
            self._begin()
            added = [self.layer.addAttribute(QgsField(n, FIELD_TYPES[fields[n]])) for n in new]
            self._commit(all(added))

    def write(self, id: int, label: object, details: Mapping[str, object]) -> None:
        values = {self.field: label}
        if id in self.disputes:
            values = {} if label is None else {**values, SETTLE_FIELD: 0}
        self._change(id, {**values, **details})
        self._seen[id] = self._read(id)

    def write_remark(self, id: int, remark: Remark) -> None:
        """Each field is added when it is first needed."""
        old = self.remarks[id]
        if remark.unsure != old.unsure:
            self.require({UNSURE_FIELD: int})
            self._change(id, {UNSURE_FIELD: int(remark.unsure)})
        if remark.note != old.note:
            self.require({NOTE_FIELD: str})
            self._change(id, {NOTE_FIELD: remark.note or None})
        self.remarks[id] = remark

    def _change(self, id: int, values: Mapping[str, object]) -> None:
        """Values for fields that the layer lacks are left out."""
        changes = {self.layer.fields().lookupField(name): value for name, value in values.items()}
        changes.pop(-1, None)
        self._begin()
        self._commit(self.layer.changeAttributeValues(id, changes))

    def _read(self, id: int) -> Unit | None:
        feature = self.layer.getFeature(id)
        return self._unit(feature) if feature.isValid() else None

    def _unit(self, feature: QgsFeature) -> Unit:
        label = None if self._is_disputed(feature) else _value(feature, self.field)
        return Unit.stored(feature.id(), label, _value(feature, POINTS_FIELD))

    def _is_disputed(self, feature: QgsFeature) -> bool:
        return self.field.lower() == REFERENCE_FIELD and is_yes(_value(feature, SETTLE_FIELD))

    def _begin(self) -> None:
        if self.layer.isModified():
            raise InputError(
                tr("'{}' has unsaved edits. Save or discard them first.", self.layer.name())
            )
        self._was_editable = self.layer.isEditable()
        self.layer.startEditing()

    def _commit(self, changed: bool) -> None:
        if not (changed and self.layer.commitChanges(not self._was_editable)):
            cause = " ".join(self.layer.commitErrors()) if changed else tr("it cannot be edited.")
            self.layer.rollBack(not self._was_editable)
            raise OutputError(tr("Cannot save to '{}': {}", self.layer.name(), cause))


def _value(feature: QgsFeature, field: str) -> object:
    at = feature.fields().lookupField(field)
    return plain(feature[at]) if at >= 0 else None


def _answers(feature: QgsFeature) -> dict[str, str]:
    said = {name: _value(feature, name) for name in label_fields(feature.fields().names())}
    return {
        name.removeprefix(LABELS_PREFIX): str(label)
        for name, label in said.items()
        if label is not None
    }

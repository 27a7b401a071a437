"""The classes of a training layer, as someone who edits it sees them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from ..job import Job
from ..language import tr
from ..legend import NO_LABEL, Label, encode_labels, label_key
from ..vector.features import Features
from .samples import Samples


class ListedClass(NamedTuple):
    values: Sequence[Hashable]  # each way that the field spells it; new samples take the first
    name: str
    colour: str
    ids: Sequence[int] = ()  # of its features

    @property
    def key(self) -> Label:
        return label_key(self.values[0])


def list_classes(
    features: Features, field: str, planned: Sequence[Hashable], job: Job
) -> list[ListedClass]:
    """In the map's order. `planned` are the labels of classes that need have no feature yet."""
    labels = [*features.column(field), *planned]
    if all(label_key(label) is None for label in labels):
        return []
    origin = tr("The field '{}' of '{}'", field, features.name)
    legend, classes = encode_labels(labels, features.styles.get(field, {}), origin, job)
    spellings: list[dict[Hashable, None]] = [{} for _ in legend.classes]
    ids: list[list[int]] = [[] for _ in legend.classes]
    for at, position in enumerate(classes.tolist()):
        if position != NO_LABEL:
            spellings[position][labels[at]] = None
            ids[position] += [row.id for row in features.rows[at : at + 1]]
    return [
        ListedClass(list(values), each.name, each.colour, own)
        for each, values, own in zip(legend.classes, spellings, ids)
    ]


def pixels_by_feature(features: Features, samples: Samples) -> Mapping[int, int]:
    """The training pixels that each feature gave, by its id."""
    rows, counts = samples.feature_rows.tolist(), samples.feature_pixels.tolist()
    return {features.rows[row].id: count for row, count in zip(rows, counts)}

"""The groups of classes, from a field of their features."""

from __future__ import annotations

from collections.abc import Hashable

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import NO_LABEL, Label, Legend, encode_labels, label_key, missing_labels
from ..raster.vectors.features import Features
from ..scheme import in_scheme


def grouped_by(
    features: Features, field: str, legend: Legend, classes: np.ndarray, scheme: Legend, job: Job
) -> Legend:
    """Groups get their codes as classes do. A class without one is mapped as itself.

    `classes` has each feature's position in the legend.
    """
    field = features.field_named(field)
    origin = tr("The field '{}' of '{}'", field, features.name)
    labels = _group_labels(features, field, legend, classes)
    styles = features.styles.get(field, {})
    found, _ = encode_labels(labels, styles, origin, job.quiet())
    alone = legend.select(at for at, label in enumerate(labels) if label is None)
    if found.numbered and alone.size:
        raise InputError(
            tr("{} gives no group for: {}. Give each class a code.", origin, listing(alone.names))
        )
    labels = [name if label is None else label for label, name in zip(labels, legend.names)]
    found, owners = encode_labels(labels, styles, origin, job)
    known = Legend((), numbered=False)
    if not found.numbered and (scheme.groups or alone.size):
        known = _known_groups(scheme, alone)
    groups, positions = in_scheme(found, known, styles)
    pairs = zip(legend.codes, (groups.classes[positions[at]] for at in owners.tolist()))
    return legend._replace(numbered=found.numbered, groups=tuple(pairs))


def _known_groups(scheme: Legend, alone: Legend) -> Legend:
    """The groups of the scheme and the classes that stay by themselves keep their codes."""
    known = {each.code: each for each in (*alone.classes, *dict(scheme.groups).values())}
    return Legend(tuple(sorted(known.values())), numbered=False)


def _group_labels(
    features: Features, field: str, legend: Legend, classes: np.ndarray
) -> list[Hashable]:
    """For each class: the one group that its features give, or None."""
    column = features.column(field)
    keys = {label: label_key(label) for label in set(column)}
    blank = {None, *missing_labels(set(keys.values()) - {None}, set(), False)}
    uses: list[dict[Label, list[int]]] = [{} for _ in legend.classes]
    for row, at in enumerate(classes.tolist()):
        if at != NO_LABEL and keys[column[row]] not in blank:
            uses[at].setdefault(keys[column[row]], []).append(row)
    for name, groups in zip(legend.names, uses):
        if len(groups) > 1:
            places = [
                tr(
                    "'{}' in features {}",
                    column[rows[0]],
                    listing([features.rows[row].id for row in rows], 5),
                )
                for rows in groups.values()
            ]
            raise InputError(
                tr(
                    "The class '{}' is in several groups of the field '{}': {}. Give each class "
                    "one group, and classes of different groups different names.",
                    name,
                    field,
                    "; ".join(places[:4]),
                )
            )
    return [next((column[rows[0]] for rows in groups.values()), None) for groups in uses]


def with_code_aliases(legend: Legend) -> Legend:
    """So that a reference in the classes' codes fits a map of groups, unless those reuse them."""
    groups = legend.grouped
    owners = {code: groups.classes[at] for code, at in zip(legend.codes, legend.owners)}
    if not legend.groups or any(owners.get(each.code, each) != each for each in groups.classes):
        return legend
    aliases = ((str(code), group.name) for code, group in owners.items())
    return legend._replace(aliases=(*legend.aliases, *aliases))

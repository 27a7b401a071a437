"""A sample that gets more points, and keeps its own with all their fields."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import Legend, label_key
from ..raster.vectors.features import Features
from ..raster.vectors.footprints import Footprints
from ..table import Table
from .frame import Frame
from .units import (
    DRAWN_FIELD,
    REFERENCE_FIELD,
    SIZE_FIELD,
    STRATUM_FIELD,
    UNIT_FIELD,
    design_column,
)


class EarlierSample:
    """Only with more random points in the same strata is it one larger random sample."""

    def __init__(self, features: Features, frame: Frame, names: Sequence[str], job: Job) -> None:
        """A single name stands for the whole frame."""
        self.features = features
        fields = STRATUM_FIELD, SIZE_FIELD, DRAWN_FIELD, UNIT_FIELD
        stated, sizes, drawn, units = (design_column(features, name) for name in fields)
        if not (stated and sizes and drawn and units):
            raise InputError(
                tr(
                    "'{}' is no sample of the Sampling design tool, so it cannot be topped up.",
                    features.name,
                )
            )
        self.ids = Footprints(features, frame.grid, features.drawn).point_ids(len(features.rows))
        self.strata, pixels = frame.strata_at(self.ids, job), frame.sizes.pixels
        if len(names) == 1:
            self.strata, pixels = self.strata // frame.size, pixels.sum(keepdims=True)
        expected = [*zip(map(label_key, names), pixels.tolist()), None]
        claims = zip(map(label_key, stated), map(label_key, sizes))
        if strays := [
            row.id
            for row, at, claim in zip(features.rows, self.strata, claims)
            if claim != expected[at]
        ]:
            raise InputError(
                tr(
                    "Points {} of '{}' were drawn from other strata, or were moved. Top up with "
                    "the same map, design, zones, buffer, probabilities and features to avoid.",
                    listing(strays),
                    features.name,
                )
            )
        self.counts = np.bincount(self.strata, minlength=len(names))
        if list(map(label_key, drawn)) != self.counts[self.strata].tolist():
            raise InputError(
                tr(
                    "Points were deleted from '{}' or added to it. Top up the whole sample.",
                    features.name,
                )
            )
        self._order = np.argsort([str(label_key(unit)).zfill(9) for unit in units], kind="stable")

    def labels(self, legend: Legend) -> tuple[np.ndarray, np.ndarray]:
        """The strata of the labelled points, and their true classes; -1 where the map has none."""
        labels = design_column(self.features, REFERENCE_FIELD)
        rows = [at for at, label in enumerate(labels) if label_key(label) is not None]
        found = {label: legend.find(str(label)) for label in set(labels)}
        classes = [-1 if found[labels[at]] is None else found[labels[at]] for at in rows]
        return self.strata[rows], np.array(classes, np.int64)

    def before(
        self, ids: np.ndarray, strata: np.ndarray, counts: np.ndarray, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """Its own pixels and strata, and then as many of these shuffled ones as it lacks."""
        new = np.flatnonzero(~np.isin(ids, self.ids))
        new = new[np.argsort(strata[new], kind="stable")]
        ranks = np.arange(len(new)) - np.searchsorted(strata[new], strata[new])
        new = rng.permutation(new[ranks < (counts - self.counts)[strata[new]]])
        return (
            np.append(self.ids[self._order], ids[new]),
            np.append(self.strata[self._order], strata[new]),
        )

    def with_answers(self, table: Table) -> Table:
        """The first rows of `table` get the labels, and all else that users added."""
        columns, rows = dict(table.columns), [list(row) for row in table.rows]
        for name in self.features.fields:
            values = self.features.column(name)
            if name.lower() == REFERENCE_FIELD:
                at = list(columns).index(REFERENCE_FIELD)
            elif name.lower() in ("fid", *(each[:n] for each in table.columns for n in (10, None))):
                continue
            else:
                kinds = set(map(type, values)) - {type(None)}
                at, columns[name] = len(columns), _column_type(kinds)
                for row in rows:
                    row.append(None)
            for row, own in zip(rows, self._order.tolist()):
                row[at] = None if values[own] is None else list(columns.values())[at](values[own])
        return replace(table, columns=columns, rows=rows)


def _column_type(kinds: set[type]) -> type:
    if not kinds or not kinds <= {bool, int, float}:
        return str
    return float if float in kinds else int

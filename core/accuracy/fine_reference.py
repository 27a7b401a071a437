"""Labelling sample units from a reference raster that is finer than the map."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import Legend, clean_label
from ..raster.grid import Grid
from ..raster.places import values_at
from ..raster.stack import Stack, align
from ..raster.vectors.features import Features, geometry_type
from ..raster.vectors.footprints import NONE, Footprints
from ..samples.raster_labels import LabelRaster
from ..table import Table
from .response import FIELDS, Rule, Verdict, shares_of

MAX_SIDE = 60  # sub-samples along one side of a unit
BATCH = 2**20  # sub-samples read at a time


def label_units(units: Features, grid: Grid, reference: LabelRaster, rule: Rule, job: Job) -> Table:
    """A copy of the points, labelled by the cover of the pixel of `grid` that each lies in."""
    footprints = Footprints(units, grid, units.drawn)
    if not units.drawn or not footprints.single_points:
        raise InputError(tr("'{}' must be a layer of single points, and have some.", units.name))
    aligned = align([reference.band], grid, job, categorical=True)
    source = aligned.sources[0]
    legend = reference.on(source.grid, job.stage(0, 0.4)).legend
    rule = _with_known_class(rule, legend, reference.name)
    fine, side = Stack(source.grid, aligned.bands), _side(aligned.fineness(source))
    ids, verdicts = footprints.point_ids(len(units.rows)), []
    batches = np.array_split(ids, 1 + len(ids) * side**2 // BATCH)
    for at, batch in enumerate(batches):
        stage = job.stage(0.4, 1).part(at, len(batches))
        verdicts += [
            _verdict(codes, legend, rule) for codes in _codes_in(batch, grid, fine, side, stage)
        ]
    if not any(verdicts):
        raise InputError(tr("'{}' has no labels at any point of '{}'.", reference.name, units.name))
    if missing := verdicts.count(None):
        job.warn(
            tr("{:,} units are off the map or less than half covered by the reference.", missing)
        )
    return _table(units, verdicts, job)


def _with_known_class(rule: Rule, legend: Legend, name: str) -> Rule:
    if rule.cover_class is None:
        return rule
    if (at := legend.find(rule.cover_class)) is None:
        raise InputError(
            tr(
                "'{}' has no class '{}'. It has: {}.",
                name,
                rule.cover_class,
                listing(legend.names, 30),
            )
        )
    return replace(rule, cover_class=legend.names[at])


def _side(fineness: float) -> int:
    """A multiple of the reference's pixels across a unit, which is exact where the grids nest."""
    across = max(round(math.sqrt(fineness)), 1)
    return min(across * max(1, 24 // across), MAX_SIDE)


def _codes_in(ids: np.ndarray, grid: Grid, fine: Stack, side: int, job: Job) -> np.ndarray:
    """A row for each unit: the reference's codes on a lattice over it, NaN where it has none."""
    rows, cols = np.divmod(ids[:, None], grid.width)
    down, across = (np.array(np.divmod(np.arange(side**2), side)) + 0.5) / side
    fine_ids = grid.ids_on(fine.grid, cols + across, rows + down)
    fine_ids[ids == NONE] = NONE
    codes = np.full(fine_ids.shape, np.nan)
    wanted, places = np.unique(fine_ids[fine_ids != NONE], return_inverse=True)
    if len(wanted):
        codes[fine_ids != NONE] = values_at(fine, wanted, job, scaled=False)[0][places]
    return codes


def _verdict(codes: np.ndarray, legend: Legend, rule: Rule) -> Verdict | None:
    names = dict(zip(legend.codes, legend.names))
    counts: Counter[str] = Counter()
    for code, count in zip(*(part.tolist() for part in np.unique(codes, return_counts=True))):
        if code in names:
            counts[names[code]] += count
    seen = sum(counts.values())
    if 2 * seen < len(codes):
        return None
    certain = rule.is_settled(counts, len(codes) - seen)
    return Verdict(rule.label(counts), shares_of(counts), 1.0 if certain else math.nan, seen, True)


def _table(units: Features, verdicts: Sequence[Verdict | None], job: Job) -> Table:
    """Labels that the points already have are someone's work, so they stay."""
    own = {name.lower(): name for name in units.fields}
    kept = [name for name in units.fields if name.lower() not in FIELDS]
    rows, labelled = [], 0
    for row, verdict in zip(units.rows, verdicts):
        earlier = [row.values.get(own.get(name, "")) for name in FIELDS]
        has_label = clean_label(earlier[0]) is not None
        labelled += has_label
        rows.append(
            [
                *map(row.values.get, kept),
                *(earlier if has_label or not verdict else verdict.stored()),
            ]
        )
    if labelled:
        job.info(tr("Points that already had a label, and keep it: {:,}.", labelled))
    columns = {name: column_type(units.column(name)) for name in kept} | FIELDS
    shapes = [row.wkb for row in units.rows]
    return Table(columns, rows, shapes, geometry_type(filter(None, shapes)), units.crs)


def column_type(values: Sequence[Hashable]) -> type:
    kinds = {type(value) for value in values if value is not None}
    return str if not kinds or str in kinds else float if float in kinds else int

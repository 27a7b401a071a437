"""A sample's way to its interpreters and back: the blind copy, and the join of their answers.

The design never leaves the sample, so nothing that a spreadsheet does to the copy can harm it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope, ogr, osr, reproject, spatial_reference
from ..job import Job
from ..language import tr
from ..legend import Label, clean_label, label_key
from ..raster.vectors.features import Features, geometry_type, located
from ..raster.vectors.point_table import Coordinates
from ..table import Table
from ..text_table import column_named
from .sampling import REFERENCE_FIELD
from .units import STRATUM_FIELD, UNIT_FIELD

ID_FIELD = "plotid"  # as Collect Earth Online calls it
UNSURE_FIELD, NOTE_FIELD, SETTLE_FIELD = "unsure", "note", "to_settle"
LABELS_PREFIX = "by_"  # of the field for each interpreter's labels
# Collect Earth Online's sample data has a row for each interpreter and each point in a plot.
CEO_INTERPRETER, CEO_POINT, CEO_FLAG = "email", "sampleid", "flagged"
NO = (None, 0, "false", "falso", "faux", "falsch", "no", "n", "não", "non", "nein", "-")
SAME_PLACE = 0.05  # metres
DEGREE = 111_320  # metres


class Answer(NamedTuple):
    label: Label
    unsure: bool = False
    note: str = ""


class Interpreter(NamedTuple):
    name: str
    answers: dict[int, Answer]  # by the point's position in the sample
    field: str = ""  # of the sample itself, if that is where the labels are


def blind_copy(sample: Features) -> Table:
    """The points with a number and room for an answer, and nothing else."""
    _check_points(sample)
    columns = {ID_FIELD: int, REFERENCE_FIELD: str, UNSURE_FIELD: int, NOTE_FIELD: str}
    numbers, shapes = point_numbers(sample), [sample.rows[at].wkb for at in sample.drawn]
    rows = [(numbers[at], None, None, None) for at in sample.drawn]
    return Table(columns, rows, shapes, "Point", sample.crs)


def point_numbers(sample: Features) -> list[Label]:
    """The sample's own if they tell its points apart, and otherwise the features' ids."""
    for name in (UNIT_FIELD, ID_FIELD):
        if _are_ids(column := column_of(sample, name)):
            return list(map(clean_label, column))
    return [row.id for row in sample.rows]


def column_of(features: Features, name: str) -> list[Hashable]:
    """Empty if there is no such field."""
    at = column_named(features.fields, name)
    return [] if at is None else features.column(features.fields[at])


def is_yes(value: object) -> bool:
    return label_key(value) not in NO


def label_fields(fields: Sequence[str]) -> list[str]:
    """Those that an earlier join filled, one for each interpreter."""
    return [name for name in fields if name.startswith(LABELS_PREFIX) and SETTLE_FIELD in fields]


def read_interpreters(
    sample: Features, tables: Sequence[Features], fields: Sequence[str], job: Job
) -> list[Interpreter]:
    """Those whose labels are in the sample itself, and then those of each table."""
    _check_points(sample)
    for name in fields:
        if not any(column_of(each, name) for each in (sample, *tables)):
            (tables or [sample])[0].field_named(name)  # which refuses it
    named = [name for name in _present(sample, fields) if name.lower() != REFERENCE_FIELD]
    own = _present(sample, fields) if named else label_fields(sample.fields)
    found = [
        Interpreter(_name(sample, field), _column_answers(sample, field), field)
        for field in own or _present(sample, [REFERENCE_FIELD])
    ]
    found = [each for each in found if each.answers]
    for at, table in enumerate(tables):
        if any(_is_same(table, other) for other in (sample, *tables[:at])):
            raise InputError(tr("'{}' is given twice, and would agree with itself.", table.name))
        found += _interpreters_in(table, sample, fields, job)
    return found


def _check_points(sample: Features) -> None:
    if not sample.drawn or geometry_type(sample.rows[at].wkb for at in sample.drawn) != "Point":
        raise InputError(tr("'{}' must be a layer of single points, and have some.", sample.name))


def _are_ids(column: Sequence[Hashable]) -> bool:
    numbers = {label for label in map(clean_label, column) if isinstance(label, int)}
    return len(numbers) == len(column) > 0


def _is_same(first: Features, second: Features) -> bool:
    if not (first.files and second.files and first.table == second.table):
        return first is second
    values = [[row.values for row in each.rows] for each in (first, second)]
    same_file = Path(first.files[0]).resolve() == Path(second.files[0]).resolve()
    return same_file and values[0] == values[1]


def _present(features: Features, fields: Sequence[str]) -> list[str]:
    names = (features.field_named(name) for name in fields if column_of(features, name))
    return list(dict.fromkeys(names))


def _stem(features: Features) -> str:
    return re.sub(r"\.[a-z]{3,7}$", "", features.name, flags=re.I)


def _name(sample: Features, field: str) -> str:
    return _stem(sample) if field.lower() == REFERENCE_FIELD else field.removeprefix(LABELS_PREFIX)


def _column_answers(sample: Features, field: str) -> dict[int, Answer]:
    labels = map(clean_label, sample.column(field))
    return {at: Answer(label) for at, label in enumerate(labels) if label is not None}


def _interpreters_in(
    table: Features, sample: Features, wanted: Sequence[str], job: Job
) -> Iterator[Interpreter]:
    if not (fields := _present(table, wanted) or _present(table, [REFERENCE_FIELD])):
        raise InputError(
            tr(
                "'{}' has no field '{}'. Name the field with its labels; it has {}. From Collect "
                "Earth Online, download the sample data, not the plot data.",
                table.name,
                (wanted or [REFERENCE_FIELD])[0],
                listing(table.fields, 40),
            )
        )
    points = _points_of(table, sample, job)
    blank = [None] * len(points)
    people, flags, doubts, notes = (
        column_of(table, name) or blank
        for name in (CEO_INTERPRETER, CEO_FLAG, UNSURE_FIELD, NOTE_FIELD)
    )
    for field in fields:
        given: dict[Label, dict[int, list[Answer]]] = {}
        for at, label in enumerate(table.column(field)):
            unsure, note = is_yes(flags[at]) or is_yes(doubts[at]), clean_label(notes[at])
            answer = Answer(clean_label(label), unsure, "" if note is None else str(note))
            if answer != Answer(None) and points[at] >= 0:
                of_person = given.setdefault(label_key(people[at]), {})
                of_person.setdefault(points[at], []).append(answer)
        if not any(clean_label(label) is not None for label in table.column(field)):
            origin = tr("The field '{}' of '{}'", field, table.name)
            raise InputError(tr("{} holds no labels: every value is empty.", origin))
        for person, rows in given.items():
            parts = [str(person or _stem(table)).partition("@")[0], *[field] * (len(fields) > 1)]
            yield Interpreter(" ".join(parts), _one_each(rows, table, sample))


def _one_each(
    rows: dict[int, list[Answer]], table: Features, sample: Features
) -> dict[int, Answer]:
    """A plot of several points takes their commonest label. Other repeats must not differ."""
    found, clashes = {}, []
    for point, answers in rows.items():
        labelled = [each.label for each in answers if each.label is not None]
        counts = Counter(map(label_key, labelled)).most_common(2)
        label = next((each for each in labelled if label_key(each) == counts[0][0]), None)
        if len(counts) > 1:
            clashes.append(point)
        unsure = any(each.unsure for each in answers) or len({n for _, n in counts}) < len(counts)
        notes = dict.fromkeys(each.note for each in answers if each.note)
        found[point] = Answer(label, unsure, "; ".join(notes))
    if clashes and not column_of(table, CEO_POINT):
        numbers = point_numbers(sample)
        raise InputError(
            tr(
                "'{}' has different answers for the same points: {}. Keep one row for each.",
                table.name,
                listing(numbers[at] for at in clashes),
            )
        )
    return found


# Finding each row's point


def _points_of(table: Features, sample: Features, job: Job) -> list[int]:
    """For each row, the position in the sample of the point with its number or, failing a number,
    at its place. -1 if there is none."""
    places, ids = _Places.of(table, sample), _ids(table, sample)
    known = places.known
    if not known.any() and set(ids) == {None}:
        raise InputError(
            tr("'{}' needs the column '{}', or the points' coordinates.", table.name, ID_FIELD)
        )
    positions = {number: at for at, number in enumerate(point_numbers(sample))}
    points = [
        places.point_at(at) if id is None else positions.get(id, -1) for at, id in enumerate(ids)
    ]
    names = [row.id if id is None else id for row, id in zip(table.rows, ids)]
    unknown = [name for name, point in zip(names, points) if point < 0]
    lost = (at for at, id in enumerate(ids) if id is None and known[at] and points[at] < 0)
    strays = [names[at] for at in islice(chain(lost, places.strays(points)), 8)]
    if strays or len(unknown) == len(points) or (unknown and not known.any()):
        raise InputError(
            tr(
                "Points such as {} of '{}' do not match '{}'. The answers are for another sample, "
                "or a column was sorted without the others.",
                listing(strays or unknown[:8]),
                table.name,
                sample.name,
            )
        )
    if unknown:
        job.warn(
            tr("Left out of '{}', as no points of the sample: {}.", table.name, listing(unknown))
        )
    if not known.any():
        job.warn(
            tr("'{}' has no usable coordinates to confirm that it is of this sample.", table.name)
        )
    return points


def _ids(table: Features, sample: Features) -> list[Label]:
    """Each row's number. A full copy of a sample has none unless the sample's own are used."""
    numbers, is_copy = point_numbers(sample), column_of(table, STRATUM_FIELD)
    for name in (ID_FIELD, UNIT_FIELD):
        is_own = list(map(clean_label, column_of(sample, name))) == numbers
        if (column := column_of(table, name)) and (is_own or (name == ID_FIELD and not is_copy)):
            return list(map(clean_label, column))
    return [None] * len(table.rows)


class _Places(NamedTuple):
    """The x and y of a table's rows and of the sample's points, in the table's CRS."""

    rows: np.ndarray
    points: np.ndarray
    slack: float  # how far rounding may have moved a row

    @classmethod
    def of(cls, table: Features, sample: Features) -> _Places:
        if not table.drawn and Coordinates().is_header(list(table.fields)):
            with suppress(InputError):  # a spreadsheet took the decimal points for thousands
                table = located(table)
        with gdal_scope(tr("Cannot read the geometries of '{}'", table.name)):
            rows, points = _xy(table), _xy(sample)
            is_lon_lat = any(column_of(table, name) for name in ("longitude", "lon"))
            own = table.crs or (osr.SRS_WKT_WGS84_LAT_LONG if is_lon_lat else sample.crs)
            crs = spatial_reference(own) if own else None
            if crs and sample.crs:
                points = reproject(points[:, 0], points[:, 1], spatial_reference(sample.crs), crs).T
            in_degrees = bool(crs and crs.IsGeographic())
        if in_degrees:
            rows[(abs(rows) > 360).any(axis=1)] = np.nan
        return cls(rows, points, SAME_PLACE / (DEGREE if in_degrees else 1) + _rounding(rows))

    @property
    def known(self) -> np.ndarray:
        return np.isfinite(self.rows[:, 0])

    def distances(self, place: np.ndarray) -> np.ndarray:
        return np.nan_to_num(abs(self.points - place).max(axis=1), nan=np.inf)

    def point_at(self, row: int) -> int:
        """The only point at this row's place, or -1."""
        near = np.flatnonzero(self.distances(self.rows[row]) <= self.slack)
        return int(near[0]) if len(near) == 1 else -1

    def strays(self, points: Sequence[int]) -> Iterator[int]:
        """A row of each plot whose centre lies nearer to another point than to its own."""
        plots: dict[int, list[int]] = {}
        for row in np.flatnonzero(self.known & (np.array(points) >= 0)).tolist():
            plots.setdefault(points[row], []).append(row)
        for point, rows in plots.items():
            centre = self.rows[rows].mean(axis=0)
            off = abs(centre - self.points[point]).max()
            if off > self.slack and self.distances(centre).argmin() != point:
                yield rows[0]


def _xy(features: Features) -> np.ndarray:
    places = np.full((len(features.rows), 2), np.nan)
    for at in features.drawn:
        places[at] = ogr.CreateGeometryFromWkb(features.rows[at].wkb).Centroid().GetPoint_2D()
    return places


def _rounding(places: np.ndarray) -> float:
    """Half of the last decimal that was kept, in the column that kept fewer."""
    known = places[np.isfinite(places[:, 0])]
    digits = (n for n in range(12) if (abs(known - known.round(n)) < 1e-12).all(axis=0).any())
    return 0.5 * 10.0 ** -next(digits, 12)

"""The table of what each class becomes, to recode a map or to pair it with a reference."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Optional

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import (
    MAX_CODE,
    UNCLASSIFIED,
    Label,
    LandClass,
    Legend,
    clean_label,
    colour_for,
    label_key,
)
from .class_map import ClassMap
from .class_table import read_styles
from .transitions import transition_classes
from .vectors.features import Feature, Features

COLUMNS = FROM, TO = "from", "to"
NODATA, ANY = "nodata", "*"
NO_COLOUR = ("", "#000000")  # of the entries of a colour table that nobody set


class Target(NamedTuple):
    """What a class becomes: a code, a name or both."""

    code: int | None
    name: str

    @classmethod
    def written(cls, label: Label) -> Target:
        both = re.fullmatch(r"(-?\d+)\s*=\s*(\S.*)", str(label))
        if both:
            return cls(int(both[1]), both[2])
        if isinstance(key := label_key(label), int):
            return cls(key, "")
        return cls(None, NODATA if re.fullmatch("no[ _-]?data", str(key)) else str(label))

    @property
    def key(self) -> Label:
        return label_key(self.name) if self.name else self.code

    @property
    def is_nodata(self) -> bool:
        return self.key == NODATA

    @property
    def is_unclassified(self) -> bool:
        return self.key == label_key(UNCLASSIFIED)

    def __str__(self) -> str:
        return self.name or str(self.code)


Targets = dict[LandClass, Optional[Target]]  # None for a class that stays


class TableRow(NamedTuple):
    source: Label  # a code, a name, or a name with * for any text
    target: Target

    def lists(self, each: LandClass, by_code: bool = True) -> bool:
        key = label_key(self.source)
        return key == label_key(each.name) or (by_code and key == each.code)

    def fits(self, each: LandClass) -> bool:
        """As a pattern. Each piece is sought once, so no number of stars is slow."""
        first, *pieces = str(label_key(self.source)).split(ANY)
        name = str(label_key(each.name))
        if not pieces or not name.startswith(first):
            return False
        at = len(first)
        for piece in pieces[:-1]:
            if (found := name.find(piece, at)) < 0:
                return False
            at = found + len(piece)
        return name[at:].endswith(pieces[-1])


@dataclass(frozen=True)
class Recoding:
    rows: tuple[TableRow, ...]

    @classmethod
    def read(cls, table: Features | None) -> Recoding | None:
        """None if there is no table, or nothing was typed into it."""
        if table is None:
            return None
        columns = (map(clean_label, table.column(table.field_named(name))) for name in COLUMNS)
        pairs = [pair for pair in zip(*columns) if pair != (None, None)]
        if [tuple(map(label_key, pair)) for pair in pairs[:1]] == [COLUMNS]:  # a pasted header
            del pairs[0]
        return cls(tuple(_row(*pair) for pair in pairs)) if pairs else None

    @property
    def targets(self) -> list[Target]:
        return list(dict.fromkeys(row.target for row in self.rows if not row.target.is_nodata))

    def without_rest(self) -> Recoding:
        """Without the row for all other classes."""
        return Recoding(tuple(row for row in self.rows if row.source != ANY))

    def target_of(self, each: LandClass, by_code: bool = True) -> Target | None:
        """A row that lists the class comes before a pattern, and a lone * comes last."""
        listing_it = [row for row in self.rows if row.lists(each, by_code)]
        fitting = [row for row in self.rows if ANY in str(row.source) and row.fits(each)]
        rows = listing_it or [row for row in fitting if row.source != ANY] or fitting
        if rival := next((row for row in rows if row.target.key != rows[0].target.key), None):
            raise InputError(
                tr(
                    "The class table contradicts itself: '{}' becomes both '{}' (row '{}') and "
                    "'{}' (row '{}').",
                    each.name,
                    rows[0].target,
                    rows[0].source,
                    rival.target,
                    rival.source,
                )
            )
        return rows[0].target if rows else None

    def targets_in(self, class_map: ClassMap, by_code: bool = True) -> Targets:
        """No pattern takes unclassified pixels: clouds must not pass for "stable"."""
        listed = Recoding(tuple(row for row in self.rows if ANY not in str(row.source)))
        return {
            each: (listed if each.code in class_map.unclassified else self).target_of(each, by_code)
            for each in classes_of(class_map)
        }

    def unused(self, classes: Sequence[LandClass]) -> list[TableRow]:
        """The rows that are about none of these."""
        keys = {key for each in classes for key in (each.code, label_key(each.name))}
        rows = (row for row in self.rows if label_key(row.source) not in keys)
        return [row for row in rows if not any(map(row.fits, classes))]

    def check(self, maps: Sequence[ClassMap], others: Sequence[LandClass], job: Job) -> None:
        """Refuse rows for classes that neither the maps nor the `others` have.

        A table for a whole legend also has classes that this area lacks. They pass if the file
        lists them, and so do codes if no class is left over that they could be a slip for.
        """
        present = [each for class_map in maps for each in classes_of(class_map)]
        absent = Recoding(tuple(self.unused([*present, *others])))
        unknown = absent.unused([each for class_map in maps for each in _possible(class_map)])
        blanks = {NODATA, *(class_map.band.nodata for class_map in maps)}
        unknown = [r for r in unknown if not (r.target.is_nodata and label_key(r.source) in blanks)]
        listed = self.without_rest()
        if any(all(map(listed.target_of, class_map.coded.classes)) for class_map in maps):
            unknown = [row for row in unknown if not isinstance(row.source, int)]
        if unknown:
            raise InputError(
                tr(
                    "The class table lists '{}', but '{}' has no such class. Its classes are: {}.",
                    listing(row.source for row in unknown),
                    listing(class_map.name for class_map in maps),
                    listing(dict.fromkeys(map(described, present)), 30),
                )
            )
        if absent.rows:
            sources = listing((row.source for row in absent.rows), 30)
            job.info(tr("Classes of the table that do not occur here: {}.", sources))


def typed_table(value: Any) -> Features | None:
    """From a dict, a list of pairs, or a flat list. None if it is none of these."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, Mapping) or (hasattr(value, "items") and getattr(value, "ndim", 0) == 1):
        value = list(value.items())
    if not isinstance(value, (list, tuple)):
        return None
    if any(isinstance(item, (list, tuple)) for item in value):
        pairs = [_pair(item) for item in value]
    else:
        pairs = [_pair(value[at : at + 2]) for at in range(0, len(value), 2)]
    rows = [Feature(at, b"", dict(zip(COLUMNS, pair))) for at, pair in enumerate(pairs, 1)]
    return Features(tr("The class table"), "", COLUMNS, rows)


def classes_of(class_map: ClassMap) -> list[LandClass]:
    """One for each code, with any pixels that are unclassified."""
    styles, usual = read_styles(class_map.band), class_map.legend.unclassified
    rejected = [
        LandClass(code, styles[code].name or usual.name, styles[code].colour or usual.colour)
        if code in styles
        else usual._replace(code=code)
        for code in class_map.unclassified
        if code in class_map.areas
    ]
    return [*class_map.coded.classes, *rejected]


def has_name(each: LandClass) -> bool:
    return label_key(each.name) != each.code


def names_a_cover(name: str) -> bool:
    """Whether it is one with a customary colour, such as "water"."""
    return colour_for([name]) != colour_for(["0"])


def described(each: LandClass, with_code: bool = True) -> str:
    return f"{each.name} ({each.code})" if with_code and has_name(each) else each.name


def _pair(cells: Any) -> tuple[Label, Label]:
    if not isinstance(cells, (list, tuple)) or len(cells) != 2:
        shown = listing(cells) if isinstance(cells, (list, tuple)) else cells
        raise InputError(
            tr("Each row of the class table needs a 'from' and a 'to', but one has: {}.", shown)
        )
    source = clean_label(cells[0])
    return source, NODATA if cells[1] is None and source is not None else clean_label(cells[1])


def _row(source: Label, target: Label) -> TableRow:
    if source is None:
        raise InputError(tr("The class table does not say which class becomes '{}'.", target))
    if target is None:
        raise InputError(
            tr(
                "The class table does not say what '{}' becomes. Give a name or a code, or write "
                "nodata to leave the class out.",
                source,
            )
        )
    row = TableRow(source, Target.written(target))
    if re.fullmatch(r"-?\d*[.,]\d+", str(target)) or abs(row.target.code or 0) > MAX_CODE:
        raise InputError(
            tr("'{}' cannot be a class code. Codes are whole numbers up to {:,}.", target, MAX_CODE)
        )
    return row


def _possible(class_map: ClassMap) -> Iterable[LandClass]:
    """The classes that the file knows, whether or not any pixel has them."""
    for code, (name, colour) in read_styles(class_map.band).items():
        if name or colour not in NO_COLOUR:
            yield LandClass(code, name or str(code), colour)
    if class_map.record:
        yield class_map.legend.unclassified
    if dates_classes := class_map.record.get("classes_of_dates"):
        yield from transition_classes(Legend(tuple(LandClass(*each) for each in dates_classes)))

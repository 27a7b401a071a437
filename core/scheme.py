"""A class scheme: a legend that outlasts its samples, so that codes never move.

Here are its rules, its form as plain data and as a table, and the published schemes.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from .errors import InputError, listing
from .language import later, tr
from .legend import (
    MAX_CLASSES,
    MAX_CODE,
    Label,
    LandClass,
    Legend,
    Style,
    clean_label,
    colour_for,
    label_key,
    to_hex,
)
from .outputs import Outputs, PathLike
from .table import TEXT_TABLES, Table, write_table
from .text_table import Row, TextTable, read_table

NO_SCHEME = Legend((), numbered=False)
PUBLISHED = {
    "worldcover": "ESA WorldCover",
    "dynamic_world": "Dynamic World",
    "corine": "CORINE Land Cover",
    "ipcc": later("IPCC land-use categories"),
}
# The title that is written for each column, and those that are read.
TITLES = {
    "code": "(class)?(code|value|id)",
    "name": "(class)?(name|label)|class",
    "colour": "colou?r|rgb|hex",
    "group": "(group|macroclass)(name)?",
    "group_code": "(group|macroclass)(code|value|id)",
    "group_colour": "(group|macroclass)colou?r",
}
COLOUR = re.compile("#[0-9a-fA-F]{6}")


def checked(scheme: Legend) -> Legend:
    """In order of code. A class that has the name of a group, and no group, joins that one."""
    by_name = {label_key(group.name): group for _, group in scheme.groups}
    groups = {c.code: by_name[key] for c in scheme.classes if (key := label_key(c.name)) in by_name}
    groups |= scheme.groups
    scheme = scheme._replace(
        classes=tuple(sorted(scheme.classes)), groups=tuple(sorted(groups.items()))
    )
    if scheme.size > MAX_CLASSES:
        raise InputError(tr("A scheme can have at most {:,} classes.", MAX_CLASSES))
    for level in (scheme.classes, scheme.grouped.classes):
        if huge := [each.code for each in level if abs(each.code) > MAX_CODE]:
            raise InputError(tr("The code {} is too large; the limit is {:,}.", huge[0], MAX_CODE))
        for one, other in zip(level, level[1:]):
            if one.code == other.code:
                raise InputError(
                    tr("'{}' and '{}' cannot share the code {}.", one.name, other.name, one.code)
                )
    return scheme


def free_codes(scheme: Legend, taken: Iterable[int] = ()) -> Iterator[int]:
    """Above those of its classes and groups, and never one that an earlier class had."""
    codes = count(max([0, *_codes_in(scheme), *taken]) + 1)
    return (code for code in codes if code not in scheme.retired)


def retiring(scheme: Legend, earlier: Legend) -> Legend:
    """Maps and labels may still hold the codes that only the earlier scheme has."""
    gone = {*earlier.retired, *_codes_in(earlier)} - _codes_in(scheme)
    return scheme._replace(retired=tuple(sorted(gone)))


def _codes_in(scheme: Legend) -> set[int]:
    return {*scheme.codes, *scheme.grouped.codes}


def free_colour(name: str, taken: Iterable[str]) -> str:
    used = set(taken)
    colours = colour_for([name] * (len(used) + 1))
    return next((each for each in colours if each not in used), colours[0])


def with_alias(scheme: Legend, old: str, new: str) -> Legend:
    """After a class was renamed or merged, its earlier names lead to the new one."""
    aliases = {alias: new if name == old else name for alias, name in scheme.aliases}
    if isinstance(label_key(old), str):
        aliases[old] = new
    return scheme._replace(aliases=tuple(pair for pair in aliases.items() if pair[0] != pair[1]))


def in_scheme(
    found: Legend, scheme: Legend, styles: Mapping[Label, Style]
) -> tuple[Legend, list[int]]:
    """The legend of some labels with the scheme's codes, and where each class went in it.

    What a layer's style shows comes first. Classes that the scheme lacks get the next codes.
    """
    keys: Sequence[Label] = found.codes if found.numbered else list(map(label_key, found.names))
    by_code = found.numbered and scheme.numbered
    places: dict[Label, int] = dict(zip(scheme.codes, count())) if by_code else scheme.positions
    spare, classes = free_codes(scheme, found.codes if found.numbered else ()), []
    for key, each in zip(keys, found.classes):
        if key in places:
            known, look = scheme.classes[places[key]], styles.get(key, Style())
            name = look.name if by_code and look.name else known.name
            each = LandClass(known.code, name, look.colour or known.colour)
        elif not found.numbered or each.code in scheme.codes:
            each = each._replace(code=next(spare))
        classes.append(each)
    distinct = dict(sorted({each.code: each for each in classes}.items()))
    legend = scheme._replace(
        classes=tuple(distinct.values()),
        numbered=found.numbered or scheme.numbered,
        groups=tuple(pair for pair in scheme.groups if pair[0] in distinct),
        retired=(),
    )
    positions = dict(zip(distinct, count()))
    return legend, [positions[each.code] for each in classes]


def joined(scheme: Legend, legend: Legend) -> Legend:
    """The scheme with these classes, which take the place of any with the same code."""
    classes = {each.code: each for each in (*scheme.classes, *legend.classes)}
    return scheme._replace(classes=tuple(sorted(classes.values())), numbered=legend.numbered)


def adopted(scheme: Legend, own: Legend) -> tuple[Legend, list[int]]:
    """The scheme with the classes of `own` that it lacks, and each one's code in it.

    They are found by name or, without a name, by code. The others keep a code that is free.
    """
    taken = _codes_in(scheme)
    spare, places = free_codes(scheme, _codes_in(own)), scheme.positions
    partners: dict[int | None, LandClass] = {}
    for each in sorted(own.classes, key=lambda each: isinstance(label_key(each.name), int)):
        partners.setdefault(places.get(label_key(each.name)), each)
    matches = {each: at for at, each in partners.items()}
    clashing = dict.fromkeys(group for _, group in own.groups if group.code in taken)
    moved = {group: group._replace(code=next(spare)) for group in clashing}
    known = {label_key(each.name): each for each in scheme.grouped.classes}
    classes, groups, old_groups, codes = [*scheme.classes], [*scheme.groups], dict(own.groups), []
    for each in own.classes:
        group = old_groups.get(each.code)
        if (at := matches.get(each)) is not None:
            each = scheme.classes[at]
        else:
            each = each._replace(code=next(spare)) if each.code in taken else each
            classes.append(each)
        if group and (at is None or not scheme.groups):
            groups.append((each.code, known.get(label_key(group.name), moved.get(group, group))))
        codes.append(each.code)
    return checked(Legend(tuple(classes), groups=tuple(groups))), codes


def plain_scheme(scheme: Legend) -> dict[str, Any]:
    groups = dict(scheme.groups)
    classes = [
        each._asdict() | ({"group": groups[each.code]._asdict()} if each.code in groups else {})
        for each in scheme.classes
    ]
    aliases = {"aliases": dict(scheme.aliases)} if scheme.aliases else {}
    retired = {"retired": list(scheme.retired)} if scheme.retired else {}
    return {"classes": classes, "numbered": scheme.numbered, **aliases, **retired}


def scheme_from(plain: Mapping[str, Any]) -> Legend:
    """Damage raises one of Python's own errors."""

    def land_class(each: Mapping[str, Any]) -> LandClass:
        if not COLOUR.fullmatch(each["colour"]):
            raise ValueError(tr("a colour is invalid"))
        if abs(code := int(each["code"])) > MAX_CODE:
            raise ValueError(tr("a class code is too large"))
        return LandClass(code, str(each["name"]), each["colour"])

    rows = plain["classes"]
    scheme = Legend(
        tuple(map(land_class, rows)),
        bool(plain["numbered"]),
        groups=tuple(
            (int(row["code"]), land_class(row["group"])) for row in rows if "group" in row
        ),
        aliases=tuple((str(old), str(new)) for old, new in plain.get("aliases", {}).items()),
        retired=tuple(map(int, plain.get("retired", ()))),
    )
    if any(each.codes != sorted(set(each.codes)) for each in (scheme, scheme.grouped)):
        raise ValueError(tr("its class codes repeat"))
    return scheme


def published(name: str) -> Legend:
    return read_scheme(Path(__file__).parents[1] / "resources" / "schemes" / f"{name}.csv")


def write_scheme(scheme: Legend, path: PathLike) -> None:
    groups = {code: (group.name, group.code, group.colour) for code, group in scheme.groups}
    rows = [(*each, *groups.get(each.code, [None] * 3)) for each in scheme.classes]
    columns: dict[str, type] = {title: int if "code" in title else str for title in TITLES}
    with Outputs() as outputs:
        write_table(outputs.draft(path, TEXT_TABLES), [Table(columns, rows)])


def read_scheme(path: PathLike) -> Legend:
    """Only codes and names are needed. A group's code and colour may stand in any of its rows."""
    table = read_table(path, lambda row: {"code", "name"} <= _columns(row).keys())
    columns = _columns(table.header)
    if not {"code", "name"} <= columns.keys():
        raise InputError(
            tr(
                "'{}' needs the columns 'code' and 'name'. It has: {}.",
                table.name,
                listing(table.header),
            )
        )
    rows = [
        _SchemeRow(table, line, {title: row[at] for title, at in columns.items()})
        for line, row in zip(table.lines, table.rows)
    ][: MAX_CLASSES + 1]
    classes: dict[Label, LandClass] = {}
    for row, default in zip(rows, colour_for([row.text("name") for row in rows])):
        code, name = row.code("code"), row.text("name")
        if code is None or not name:
            raise row.fault("name" if name else "code", tr("needs both a code and a name"))
        if label_key(name) in classes:
            raise row.fault("name", tr("is the name of an earlier class too"))
        classes[label_key(name)] = LandClass(code, name, row.colour("colour") or default)
    scheme = Legend(tuple(classes.values()))
    return checked(scheme._replace(groups=tuple(_groups(scheme, rows))))


def _columns(header: Row) -> dict[str, int]:
    keys = list(enumerate(re.sub(r"[\W_]", "", title.casefold()) for title in header))[::-1]
    return {name: at for name in TITLES for at, key in keys if re.fullmatch(TITLES[name], key)}


class _SchemeRow:
    def __init__(self, table: TextTable, line: int, cells: Mapping[str, str]) -> None:
        self._table, self._line, self._cells = table, line, cells

    def fault(self, title: str, cause: str) -> InputError:
        return self._table.fault((self._line, self._cells.get(title, "")), cause)

    def text(self, title: str) -> str:
        if "\ufffd" in (text := self._cells.get(title, "")):
            raise self.fault(title, tr("has letters that cannot be read. Save it as CSV UTF-8"))
        return " ".join(text.split())

    def code(self, title: str) -> int | None:
        code = clean_label(self.text(title))
        if code is None or isinstance(code, int):
            return code
        raise self.fault(title, tr("is not a whole number"))

    def colour(self, title: str) -> str:
        """From "#1e6b34", "1e6b34" or "30, 107, 52". Empty if there is none."""
        text = self.text(title).lower()
        if COLOUR.fullmatch(full := "#" + text.removeprefix("#")):
            return full
        parts = re.fullmatch(r"(?:rgb)?\(?(\d+)[ ,;-]+(\d+)[ ,;-]+(\d+)\)?", text)
        if parts and max(rgb := list(map(int, parts.groups()))) < 256:
            return to_hex(rgb)
        if text:
            raise self.fault(title, tr("is not a colour such as #1e6b34"))
        return ""


def _groups(scheme: Legend, rows: Sequence[_SchemeRow]) -> Iterator[tuple[int, LandClass]]:
    """What the table leaves open comes from the class of the same name, or is made up."""
    members: dict[Label, list[int]] = {}
    for at, row in enumerate(rows):
        if row.text("group"):
            members.setdefault(label_key(row.text("group")), []).append(at)
        elif row.text("group_code"):
            raise row.fault("group_code", tr("needs the name of its group"))
    spare = free_codes(scheme, (row.code("group_code") or 0 for row in rows))
    namesakes = {label_key(each.name): each for each in scheme.classes}
    for key, places in members.items():
        own = [rows[at] for at in places]
        codes = {row.code("group_code") for row in own} - {None}
        colours = {row.colour("group_colour") for row in own} - {""}
        if len(codes) > 1 or len(colours) > 1:
            raise own[-1].fault("group", tr("has more than one code or colour"))
        usual = namesakes.get(key) or scheme.classes[places[0]]._replace(code=next(spare))
        code = codes.pop() if codes else usual.code
        group = LandClass(code or 0, own[0].text("group"), min(colours, default=usual.colour))
        yield from ((scheme.codes[at], group) for at in places)

"""Pairing the classes of maps with those of a reference by a class table, and suggesting one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from ..errors import InputError, listing
from ..language import tr
from ..legend import Label, LandClass, Legend, clean_label, colour_for, label_key
from ..raster.class_map import ClassMap
from ..raster.recoding import (
    Recoding,
    TableRow,
    Target,
    Targets,
    classes_of,
    described,
    has_name,
    names_a_cover,
)
from .classes import ClassUnion

LEFT_OUT, UNCLASSIFIED = -1, -2  # in place of a position


class PairedClass(NamedTuple):
    """A class of the error matrix, and the names of those that count as it."""

    name: str
    maps: list[list[str]]
    reference: list[str]


class Pairing:
    """The table's `from` are the maps' classes, and its `to` the reference's.

    Labels of the reference that are among the `from`, and are no `to`, follow the table too.
    Classes that it does not list are matched as they are without one.
    """

    def __init__(self, maps: Sequence[ClassMap], reference: Legend, table: Recoding) -> None:
        self._maps, self._reference, self._table = maps, reference, table
        self._classes: dict[Label, LandClass] = {}
        self._targets = [targets_of(each, table) for each in maps]
        self._own = [list(targets) for targets in self._targets]
        self._followers = self._recoded_labels()
        self._partners = [self._unlisted_partners(*each) for each in zip(maps, self._targets)]
        # For each map, the position of each code.
        self.lookups = [
            {each.code: self._position(each, at) for each in targets}
            for at, targets in enumerate(self._targets)
        ]
        self.truth = [
            self._place(self._class_of(self._followers[each]) if each in self._followers else each)
            for each in reference.classes
        ]
        self.legend = Legend(self._distinct())

    def rows(self) -> list[PairedClass]:
        def among(classes: Sequence[LandClass], places: Sequence[int], at: int) -> list[str]:
            return list(dict.fromkeys(c.name for c, own in zip(classes, places) if own == at))

        names = {**dict(enumerate(self.legend.names)), LEFT_OUT: ""}
        rows = [
            PairedClass(
                name,
                [among(own, [*to.values()], at) for own, to in zip(self._own, self.lookups)],
                among(self._reference.classes, self.truth, at),
            )
            for at, name in names.items()
        ]
        return [row for row in rows if row.reference or any(row.maps)]

    def cautions(self, name: str) -> list[str]:
        """`name` is the reference's."""
        rows = [row for row in self.rows() if row.name]
        for at, each in enumerate(self._maps):
            if not any(row.maps[at] and row.reference for row in rows):
                raise InputError(
                    tr(
                        "The class table pairs no class of '{}' with one of '{}' ({}). Write the "
                        "reference's classes in its column 'to'.",
                        each.name,
                        name,
                        listing(map(described, self._reference.classes), 30),
                    )
                )
        unpaired = {
            tr("Classes that '{}' lacks, so that they can only be wrong:", name): [
                row.name for row in rows if not row.reference
            ],
            tr("Classes of '{}' that no class of the map is paired with:", name): [
                row.name for row in rows if not any(row.maps)
            ],
        }
        return [f"{text} {listing(names, 30)}." for text, names in unpaired.items() if names]

    def _recoded_labels(self) -> dict[LandClass, Target]:
        reference, table = self._reference, self._table
        wanted = {label_key(c.name) for c in map(self._in_reference, table.targets) if c}
        mapped = [pair for targets in self._targets for pair in targets.items()]
        by_name = {label_key(each.name): to for each, to in mapped[::-1] if has_name(each)}
        used = {each.code for each, to in mapped if to}
        found = {}
        for each in reference.classes:
            # A code means the same on both sides only if nothing says otherwise.
            by_code = reference.numbered and not (each.code in used and (wanted or has_name(each)))
            if (key := label_key(each.name)) in wanted or not (by_code or has_name(each)):
                continue
            # A lone star is for the maps' classes: it must not swallow a misspelt `to`.
            rows = table if by_code and each.code in used else table.without_rest()
            target = by_name[key] if key in by_name else rows.target_of(each, by_code)
            if target and not (target.is_nodata or target.is_unclassified):
                found[each] = target
        return found

    def _in_reference(self, target: Target) -> LandClass | None:
        """Text labels have no codes of their own to be found by."""
        classes = self._reference.classes
        named = (each for each in classes if label_key(each.name) == target.key)
        coded = (each for each in classes if self._reference.numbered and each.code == target.code)
        return next(named, None) or next(coded, None)

    def _unlisted_partners(self, class_map: ClassMap, targets: Targets) -> dict[Label, LandClass]:
        """By the key of the name of the map's class."""
        staying = {
            label_key(each.name)
            for each, target in targets.items()
            if target is None or target.key == label_key(each.name)
        }
        return {
            key: theirs
            for key, theirs in partners(class_map, self._reference).items()
            if key in staying and theirs not in self._followers
        }

    def _position(self, each: LandClass, which: int) -> int:
        target = self._targets[which][each]
        if target is None:
            if each.code in self._maps[which].unclassified:
                return UNCLASSIFIED
            return self._place(self._partners[which].get(label_key(each.name), each))
        if target.is_nodata or target.is_unclassified:
            return LEFT_OUT if target.is_nodata else UNCLASSIFIED
        return self._place(self._class_of(target))

    def _class_of(self, target: Target) -> LandClass:
        """The reference's or, failing that, a class that stays in a map, or a new one."""
        if found := self._in_reference(target):
            return found
        for targets, matched in zip(self._targets, self._partners):
            for each, own in targets.items():
                stays = own is None or own.key == label_key(each.name)
                if stays and target.key in (label_key(each.name), each.code):
                    return matched.get(label_key(each.name), each)
        names = [str(each) for each in self._table.targets]
        code = self._table.targets.index(target) + 1 if target.code is None else target.code
        return LandClass(code, str(target), colour_for(names)[names.index(str(target))])

    def _place(self, each: LandClass) -> int:
        self._classes.setdefault(key := label_key(each.name), each)
        return list(self._classes).index(key)

    def _distinct(self) -> tuple[LandClass, ...]:
        """The reference's classes keep their codes, and take a map's name if they have none."""
        names = {
            theirs: each.name
            for own, matched in zip(self._own, self._partners)
            for each in own
            if (theirs := matched.get(label_key(each.name))) and not has_name(theirs)
        }
        classes = list(self._classes.values())
        taken = {each.code for each in classes if each in self._reference.classes}
        free = count(max(each.code for each in classes) + 1)
        for at, each in enumerate(classes):
            is_clash = each.code in taken and each not in self._reference.classes
            code = next(free) if is_clash else each.code
            classes[at] = each._replace(code=code, name=names.get(each, each.name))
            taken.add(code)
        return tuple(classes)


def targets_of(class_map: ClassMap, table: Recoding) -> Targets:
    """If the map already has the classes of `to`, the codes in `from` may be another raster's."""
    classes, names = classes_of(class_map), {target.key for target in table.targets if target.name}
    is_recoded = all(label_key(each.name) in names for each in class_map.coded.classes)
    by_code = not (is_recoded and table.unused(classes))
    return table.targets_in(class_map, by_code)


def partners(class_map: ClassMap, reference: Legend) -> dict[Label, LandClass]:
    """The reference's class that each of the map's matches beyond doubt, by the key of its name."""
    union = ClassUnion(class_map.coded, class_map.name, class_map.stored_names)
    found, by_code = union.match(reference)
    pairs = [(union.legend.classes[ours], reference.classes[at]) for at, ours in found.items()]
    return {
        label_key(ours.name): theirs
        for ours, theirs in pairs
        if not by_code
        or label_key(ours.name) == label_key(theirs.name)
        or not (has_name(ours) and has_name(theirs))
    }


# Suggesting a table

REST = re.compile(
    r"\bnon|\b(not?|others?|rest|sin|sem|não|otros?|outros?|autres?|nicht|kein)\b", re.IGNORECASE
)
STEM = 4  # letters that two words must start with to be alike
VAGUE = {"land", "cove", "area", "clas", "clus"}


class PairingProposal(NamedTuple):
    """Each of `classes` is to be paired with one of `choices`, or with none."""

    classes: list[LandClass]
    choices: list[LandClass]
    suggested: list[LandClass | None]
    of_map: bool  # whether `classes` are the map's. Otherwise the reference has more
    is_needed: bool  # whether each side has a class that the other lacks

    def is_settled_by(self, pairs: Mapping[str, str]) -> bool:
        """Whether pairs of names, as a user confirmed them, still answer for every class."""
        choices = {"", *(each.name for each in self.choices)}
        return all(pairs.get(each.name) in choices for each in self.classes)

    def is_touched_by(self, pairs: Mapping[str, str]) -> bool:
        """Whether some of them would pair a class with one of another name."""
        return any(pairs.get(each.name) not in (None, "", each.name) for each in self.classes)

    def table(self, pairs: Mapping[str, str]) -> Recoding:
        """A class without a partner gets a name of its own, so that nothing matches it."""
        taken, rows = {label_key(each.name) for each in self.choices}, []
        for each in self.classes:
            is_free = has_name(each) and label_key(each.name) not in taken
            alone = each.name if is_free else tr("{} (not paired)", each.name)
            rows.append(TableRow(clean_label(each.name), Target.written(pairs[each.name] or alone)))
        return Recoding(tuple(rows))


def propose_pairing(
    class_map: ClassMap, reference: Legend, meetings: Mapping[tuple[Label, Label], int]
) -> PairingProposal:
    """`meetings` counts the points by the keys of the map's and the reference's class there."""
    matched = partners(class_map, reference)
    classes, choices = list(class_map.legend.classes), list(reference.classes)
    known = {each: matched[key] for each in classes if (key := label_key(each.name)) in matched}
    is_needed = len(known) < min(len(classes), len(choices))
    of_map = len(classes) >= len(choices) or not all(map(has_name, classes + choices))
    if not of_map:
        classes, choices, known = choices, classes, {b: a for a, b in known.items()}
        meetings = {(b, a): points for (a, b), points in meetings.items()}
    free = [each for each in choices if each not in known.values()]
    suggested = [known.get(each) or _by_meaning(each, choices) for each in classes]
    if len(free) == 1 == len(classes) - len(known):  # one was renamed
        suggested = [known.get(each, free[0]) for each in classes]
    suggested = [
        choice or _commonest(each, choices, meetings) for each, choice in zip(classes, suggested)
    ]
    return PairingProposal(classes, choices, suggested, of_map, is_needed)


def _by_meaning(each: LandClass, choices: Sequence[LandClass]) -> LandClass | None:
    """One with a like word or of the same cover, or else one for all the rest."""
    if not (stems := _stems(each.name)):
        return None
    alike = [other for other in choices if _is_rest(other) == _is_rest(each)]
    by_word = [other for other in alike if stems & _stems(other.name)]
    by_cover = [
        other
        for other in alike
        if names_a_cover(each.name) and colour_for([other.name]) == colour_for([each.name])
    ]
    both = [other for other in by_word if other in by_cover]
    found = (both, by_cover, by_word, list(filter(_is_rest, choices)))
    return next((some[0] for some in found if len(some) == 1), None)


def _is_rest(each: LandClass) -> bool:
    return bool(REST.search(each.name.replace("_", " ")))


def _stems(name: str) -> set[str]:
    return {word[:STEM] for word in re.findall(r"[^\W\d_]{3,}", name.casefold())} - VAGUE


def _commonest(
    each: LandClass, choices: Sequence[LandClass], meetings: Mapping[tuple[Label, Label], int]
) -> LandClass | None:
    key = label_key(each.name)
    points = Counter({other: meetings.get((key, label_key(other.name)), 0) for other in choices})
    return next((other for other, number in points.most_common(1) if number), None)

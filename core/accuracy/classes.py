"""One list of classes for maps and a reference that may name and number them differently."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import Label, LandClass, Legend, label_key, plain_name
from ..raster.recoding import described, has_name

LEAST_UNITS = 20  # fewer than this say little about which classes go together
CODE_IN_NAME = re.compile(r"^(class )?\[?\d+[]:]? +(?=[^\W\d])| \(\d+\)$")


class ClassUnion:
    """Starts as the first map's classes, and grows by those that only the others have.

    Codes that share a name are one class, as when spectral subclasses are given their cover's name.
    """

    def __init__(self, legend: Legend, name: str, aliases: Mapping[int, str]) -> None:
        """`aliases` are further names for codes: those in the file, where a layer shows others."""
        self.legend, self._name = legend._replace(classes=()), name
        self._by_name: dict[Label, int] = {}
        self._by_code: dict[Any, int] = {}
        self.first = [self._place(each, numbered=True) for each in legend.classes]
        self._by_code.update(zip(legend.codes, self.first))
        self._by_value = {v: self._by_code[c] for c, v in legend.class_values if c in self._by_code}
        for code, alias in aliases.items():
            self._by_name.setdefault(label_key(alias), self._by_code[code])
        self.matches: list[str] = []  # how each legend was matched
        self.cautions: list[str] = []  # what a reader should check
        self._guessed = False

    def add(self, other: Legend, name: str, job: Job) -> list[int]:
        """The position here of each class of `other`."""
        found, by_code = self.match(other)
        if not found:
            raise InputError(
                tr(
                    "No class of '{}' ({}) matches one of '{}' ({}). Give both the same class "
                    "names or codes, or pair them in a class table.",
                    name,
                    listing(other.names),
                    self._name,
                    listing(map(described, self.legend.classes)),
                )
            )
        pairs = [(other.classes[at], self.legend.classes[to]) for at, to in found.items()]
        shown = [
            f"{described(theirs, other.numbered)} = {described(ours)}" for theirs, ours in pairs
        ]
        text = (
            tr("Classes of '{}' were matched by code: {}.", name, listing(shown, 50))
            if by_code
            else tr("Classes of '{}' were matched by name: {}.", name, listing(shown, 50))
        )
        self.matches.append(text)
        job.info(text)
        if by_code:
            self._doubt_codes(pairs, name)
        if extra := [each for at, each in enumerate(other.names) if at not in found]:
            names = [tr("code {}", n) if isinstance(label_key(n), int) else n for n in extra]
            self.cautions.append(
                tr("Classes of '{}' that '{}' lacks: {}.", name, self._name, listing(names, 30))
            )
        return [
            found[at] if at in found else self._place(each, other.numbered)
            for at, each in enumerate(other.classes)
        ]

    def check_pairing(self, counts: np.ndarray, name: str, units: int) -> None:
        """Speak up if a map would agree far better with its classes paired otherwise."""
        remaining, pairs = counts[: self.legend.size, : self.legend.size].copy(), {}
        while remaining.any():
            row, column = np.unravel_index(remaining.argmax(), remaining.shape)
            pairs[int(row), int(column)] = remaining[row, column]
            remaining[row], remaining[:, column] = 0, 0
        as_paired, at_best = counts.trace() / counts.sum(), sum(pairs.values()) / counts.sum()
        if units < LEAST_UNITS or at_best < max(1.5 * as_paired, as_paired + 0.2):
            return
        names = self.legend.names
        likely = listing(
            tr("{} with {}", names[row], names[column]) for row, column in pairs if row != column
        )
        text = tr(
            "The classes of '{}' seem not to be those of the reference: {:.0%} agree as matched, "
            "but {:.0%} if paired {}.",
            name,
            as_paired,
            at_best,
            likely,
        )
        if self._guessed:
            raise InputError(
                tr(
                    "{} Text labels are numbered alphabetically. Train on the field with your "
                    "codes, or give the reference its class names.",
                    text,
                )
            )
        self.cautions.insert(0, text)

    def match(self, other: Legend) -> tuple[dict[int, int], bool]:
        """And whether by code, which counts only if users chose it and no names contradict it."""
        other = other.named_as_in(self.legend)
        known = self._by_name if other.numbered else self._by_code | self._by_name
        named = [(at, c) for at, c in enumerate(other.classes) if has_name(c) or not other.numbered]
        by_name = {at: known[key] for at, c in named if (key := label_key(c.name)) in known}
        by_name |= self._match_loosely([each for each in named if each[0] not in by_name], by_name)
        values = dict(other.class_values)
        # The codes that users gave come before the pixel values that ArcGIS stores them as.
        readings = [
            {at: ours[code] for at, code in enumerate(codes) if code in ours}
            for codes in ([values.get(code, code) for code in other.codes], other.codes)
            for ours in (self._by_value, self._by_code)
        ]
        by_code = max(readings, key=len)
        agree = self.legend.numbered and by_name.items() <= by_code.items()
        return (by_code, True) if other.numbered and (agree or not by_name) else (by_name, False)

    def _match_loosely(
        self, classes: list[tuple[int, LandClass]], matched: dict[int, int]
    ) -> dict[int, int]:
        """Such as "2 - Bare_soil" with "bare soil", where neither has another partner."""
        free = [at for at in range(self.legend.size) if at not in matched.values()]
        ours = [(_loose_key(self.legend.classes[at].name), at) for at in free]
        theirs = [(_loose_key(each.name), at) for at, each in classes]
        uses, places = Counter(key for key, _ in ours + theirs), dict(ours)
        return {at: places[key] for key, at in theirs if key and key in places and uses[key] == 2}

    def _doubt_codes(self, pairs: list[tuple[LandClass, LandClass]], name: str) -> None:
        named = [pair for pair in pairs if all(map(has_name, pair))]
        renamed = [
            f"{theirs.name} = {ours.name}"
            for theirs, ours in named
            if label_key(theirs.name) not in self._by_name
        ]
        if not self.legend.numbered:
            self._guessed = True
            self.cautions.append(
                tr(
                    "The codes of '{}' were taken to be those of '{}', which numbers its classes "
                    "alphabetically: {}.",
                    name,
                    self._name,
                    listing((described(ours) for _, ours in pairs), 30),
                )
            )
        elif renamed:
            self.cautions.append(
                tr(
                    "Classes with the same code but other names were taken as one: {}.",
                    listing(renamed, 30),
                )
            )

    def _place(self, new: LandClass, numbered: bool) -> int:
        if (key := label_key(new.name)) not in self._by_name:
            if not numbered or new.code in self._by_code:
                new = new._replace(code=max([*self.legend.codes, *self._by_code]) + 1)
            else:
                self._by_code[new.code] = self.legend.size
            self._by_name[key] = self.legend.size
            self.legend = self.legend._replace(classes=(*self.legend.classes, new))
        return self._by_name[key]


def _loose_key(name: str) -> str:
    """Empty for a number, whose signs and points matter."""
    if not any(map(str.isalpha, name)):
        return ""
    name = CODE_IN_NAME.sub("", plain_name(name).casefold())
    return re.sub(r"(?<=[^\W\d])[ _-]+(?=[^\W\d])", "", name)

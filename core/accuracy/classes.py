"""One list of classes for maps and a reference that may name and number them differently."""

from __future__ import annotations

from ..errors import InputError, listing
from ..job import Job
from ..legend import LandClass, Legend, label_key


class ClassUnion:
    """Starts as the first map's classes, and grows by those that only the others have."""

    def __init__(self, legend: Legend, name: str) -> None:
        self.legend, self._name = legend, name
        self.matches: list[str] = []  # how each legend was matched, for the report

    def add(self, other: Legend, name: str, job: Job) -> list[int]:
        """The position here of each class of `other`."""
        found, clue = self._match(other)
        if not found:
            raise InputError(
                f"No class of '{name}' ({listing(other.names)}) matches one of '{self._name}' "
                f"({listing(map(_described, self.legend.classes))}). Choose a field with the map's "
                "class names or codes."
            )
        pairs = [
            f"{_described(other.classes[at], other.numbered)} = "
            f"{_described(self.legend.classes[to])}"
            for at, to in found.items()
        ]
        self.matches.append(f"Classes of '{name}' were matched by {clue}: {listing(pairs, 50)}.")
        job.info(self.matches[-1])
        if clue == "code" and not self.legend.numbered:
            job.warn(
                f"The classes of '{self._name}' were numbered alphabetically. Check that matching."
            )
        if extra := [each for at, each in enumerate(other.classes) if at not in found]:
            names = listing((each.name for each in extra), 30)
            self.matches.append(f"Classes of '{name}' that '{self._name}' lacks: {names}.")
            job.warn(self.matches[-1])
        return [
            found[at] if at in found else self._append(each, other.numbered)
            for at, each in enumerate(other.classes)
        ]

    def _match(self, other: Legend) -> tuple[dict[int, int], str]:
        """Codes count only where users chose them and no names contradict them."""
        named = [
            (at, c) for at, c in enumerate(other.classes) if _has_name(c) or not other.numbered
        ]
        by_name = {at: to for at, c in named if (to := self.legend.find(c.name)) is not None}
        positions = {code: at for at, code in enumerate(self.legend.codes)}
        by_code = {at: positions[code] for at, code in enumerate(other.codes) if code in positions}
        agree = self.legend.numbered and by_name.items() <= by_code.items()
        return (by_code, "code") if other.numbered and (agree or not by_name) else (by_name, "name")

    def _append(self, new: LandClass, numbered: bool) -> int:
        if not numbered or new.code in self.legend.codes:
            new = new._replace(code=max(self.legend.codes) + 1)
        self.legend = self.legend._replace(classes=(*self.legend.classes, new))
        return self.legend.size - 1


def _has_name(each: LandClass) -> bool:
    return label_key(each.name) != each.code


def _described(each: LandClass, with_code: bool = True) -> str:
    return f"{each.name} ({each.code})" if with_code and _has_name(each) else each.name

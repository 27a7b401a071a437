"""Stepping through reference units, and what each label adds to a unit's fields."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..legend import clean_label
from .response import FIELDS, ResponseDesign, Verdict

POINTS_FIELD = "ref_points"  # the sub-samples' labels so far, as a JSON list
DETAIL_FIELDS = {name: kind for name, kind in FIELDS.items() if name != "reference"}
DETAIL_FIELDS[POINTS_FIELD] = str


@dataclass
class Unit:
    id: int
    label: str | None
    points: list[str] = field(default_factory=list)

    @classmethod
    def stored(cls, id: int, label: object, points: object) -> Unit:
        """Sub-samples that someone's edit has spoilt are simply labelled again."""
        try:
            names = [str(name) for name in json.loads(str(points))]
        except (TypeError, ValueError):
            names = []
        cleaned = clean_label(label)
        return cls(id, None if cleaned is None else str(cleaned), names)


class Labelling:
    """Without a `design`, a unit takes one label. With one, it takes that of its sub-samples."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.units = list(units)
        self.design: ResponseDesign | None = None
        self._visited: list[int] = []
        self.position = self._next_open(0) or 0
        self.at_end = False  # past the last unit, where a stray key must not change a label

    @property
    def unit(self) -> Unit:
        return self.units[self.position]

    @property
    def labelled(self) -> int:
        return sum(unit.label is not None for unit in self.units)

    @property
    def finished(self) -> bool:
        return self.labelled == len(self.units)

    @property
    def open_points(self) -> list[str]:
        """The labels of the sub-samples in progress. A labelled unit starts again."""
        return self.unit.points if self.design and self.unit.label is None else []

    def sub_samples(self) -> np.ndarray:
        """Those labelled so far and then the next, as x and y in shares of the unit."""
        if self.design is None:
            return np.zeros((0, 2))
        return self.design.sub_samples(0, abs(self.unit.id))[: len(self.open_points) + 1, :2]

    def with_label(self, name: str) -> Unit:
        """What the present unit becomes. Store that, then `accept` it."""
        if self.design is None:
            return Unit(self.unit.id, name)
        verdict = self.design.judge(points := [*self.open_points, name])
        return Unit(self.unit.id, verdict.label if verdict.done else None, points)

    def without_last_point(self) -> Unit:
        return Unit(self.unit.id, None, self.unit.points[:-1])

    def verdict(self, unit: Unit) -> Verdict | None:
        return self.design.judge(unit.points) if self.design and unit.points else None

    def details(self, unit: Unit) -> dict[str, object]:
        """The values of DETAIL_FIELDS."""
        if (verdict := self.verdict(unit)) is None:
            return dict.fromkeys(DETAIL_FIELDS)
        points = json.dumps(unit.points, ensure_ascii=False)
        return dict(zip(DETAIL_FIELDS, [*verdict.stored()[1:], points]))

    def accept(self, unit: Unit) -> None:
        self.units[self.position] = unit
        self.at_end = self.finished
        if unit.label is not None:
            self.skip()

    def skip(self) -> None:
        """On to the next unit without a label or, once there is none, the next up to the last."""
        after = self.position + 1
        following = self._next_open(after)
        self.at_end |= following is None and after == len(self.units)
        if not self.at_end:
            self._visited.append(self.position)
            self.position = after if following is None else following

    def back(self) -> None:
        if self.at_end:
            self.at_end = False
        else:
            self.position = self._visited.pop() if self._visited else max(self.position - 1, 0)

    def go_to(self, position: int) -> None:
        self._visited.append(self.position)
        self.position, self.at_end = position, False

    def _next_open(self, start: int) -> int | None:
        order = (at % len(self.units) for at in range(start, start + len(self.units)))
        return next((at for at in order if self.units[at].label is None), None)

"""Reading a finished map as positions in a list of classes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import numpy as np

from ..errors import InputError, listing
from ..language import tr
from ..legend import Legend, label_key
from ..raster.class_map import ClassMap
from ..raster.codes import index_codes
from ..raster.grid import Window
from ..raster.reader import Reader
from ..raster.stack import Stack


class ClassReader(Reader):
    """Codes that `positions` lacks are unclassified, at `size`. Nodata is at `size + 1`."""

    def __init__(self, stack: Stack, positions: Mapping[int, int], size: int) -> None:
        super().__init__(stack)
        self._positions, self._size, self._name = positions, size, stack.sources[0].name

    def classes(self, window: Window) -> np.ndarray:
        codes, places = index_codes(self.read(window), self._name)
        lookup = [*(self._positions.get(code, self._size) for code in codes.tolist())]
        return np.array([*lookup, self._size + 1], np.min_scalar_type(self._size + 1)).take(places)


def positions_of(class_map: ClassMap, places: Sequence[int] | None = None) -> dict[int, int]:
    """The position for each code: that in its own legend, unless `places` gives others."""
    return dict(zip(class_map.legend.codes, places or range(class_map.legend.size)))


def find_classes(legend: Legend, typed: str | None, owner: str) -> list[list[int]]:
    """The positions that each typed name or code stands for."""
    items = [typed or ""]
    for separator in (r"[;\n]", ",", r"(?<=\d) +(?=\d)"):  # the last two only outside names
        parts = (re.split(separator, i) if legend.find(i) is None else [i] for i in items)
        items = [part.strip() for each in parts for part in each if part.strip()]
    if unknown := [item for item in items if legend.find(item) is None]:
        raise InputError(
            tr("{} has no class '{}'. It has: {}.", owner, unknown[0], listing(legend.names, 30))
        )
    return named_alike(legend, items)


def named_alike(legend: Legend, labels: Sequence[str]) -> list[list[int]]:
    """A name stands for every class that has it. No class is given twice."""
    keys, groups, taken = [label_key(name) for name in legend.names], [], set[int]()
    for key in map(label_key, labels):
        among: Sequence = keys if key in keys else legend.codes
        groups.append([at for at, each in enumerate(among) if each == key and at not in taken])
        taken.update(groups[-1])
    return [group for group in groups if group]

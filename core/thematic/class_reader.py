"""Reading a finished map as positions in a list of classes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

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

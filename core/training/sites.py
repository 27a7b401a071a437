"""Where a model's training pixels lie, so that an assessment can tell if it reuses them."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from ..raster.grid import Grid

MAX_RUNS = 500_000  # stretches of neighbouring pixels; more than this are not recorded


class SiteRecorder:
    """Takes pixels as row * width + column, and keeps the edges of their runs."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._edges: list[np.ndarray] = []
        self._runs = 0

    def add(self, ids: np.ndarray) -> None:
        """`ids` ascend."""
        if len(ids) and self._runs <= MAX_RUNS:
            breaks = np.flatnonzero(np.diff(ids) != 1)
            self._edges += [ids[:1], ids[breaks + 1], ids[breaks] + 1, ids[-1:] + 1]
            self._runs += len(breaks) + 1

    def finish(self) -> dict[str, Any] | None:
        if self._runs > MAX_RUNS:
            return None
        steps = np.diff(np.sort(np.concatenate(self._edges)), prepend=0).astype("<i8")
        runs = base64.b64encode(zlib.compress(steps.tobytes(), 1)).decode()
        grid = self._grid
        return {"grid": [grid.width, grid.height, grid.transform, grid.crs], "runs": runs}


class Sites:
    """Recorded training pixels, to be looked up from the pixels of any grid."""

    def __init__(self, record: Mapping[str, Any], grid: Grid) -> None:
        try:
            width, height, transform, crs = record["grid"]
            self._own = Grid(int(width), int(height), tuple(map(float, transform)), str(crs))
            steps = zlib.decompressobj().decompress(base64.b64decode(record["runs"]), 16 * MAX_RUNS)
            self._edges = np.cumsum(np.frombuffer(steps, "<i8"))
        except (KeyError, TypeError, ValueError, zlib.error) as error:
            raise InputError(
                tr("The map's record of its training is damaged: {}.", error)
            ) from error
        self._grid = grid

    def contain(self, ids: np.ndarray) -> np.ndarray:
        """Whether the centre of each of the grid's pixels lies in a training pixel."""
        if self._grid != self._own:
            rows, cols = np.divmod(ids, self._grid.width)
            ids = self._grid.ids_on(self._own, cols + 0.5, rows + 0.5)
        return np.searchsorted(self._edges, ids, "right") % 2 == 1

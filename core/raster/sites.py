"""Where a model's training pixels lie, so that an assessment can tell if it reuses them.

They can give away a protected species' sites, so they stay in their author's home folder. Maps and
models hold only an id, which says nothing without the author's secret.
"""

from __future__ import annotations

import base64
import hmac
import json
import os
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, OutputError
from ..language import tr
from ..outputs import Outputs
from .grid import Grid

MAX_RUNS = 500_000  # stretches of neighbouring pixels; more than this are not recorded
SITES, ID = "training_sites", "training_id"  # keys of a record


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

    def count(self, marked: np.ndarray, first: int) -> int:
        """How many it contains of the `marked` among the pixels from the id `first` on."""
        if self._grid != self._own:
            return int(self.contain(np.flatnonzero(marked) + first).sum())
        start, end = np.searchsorted(self._edges, [first, first + len(marked)], "right")
        lengths = np.diff(self._edges[start:end] - first, prepend=0, append=len(marked))
        inside = np.repeat(np.arange(start, end + 1) % 2 == 1, lengths)
        return int(np.count_nonzero(inside & marked))


def shareable(record: Mapping[str, Any]) -> dict[str, Any]:
    """A model's or map's record, with an id in place of its sites, which are stored privately."""
    public = dict(record)
    sites, name = public.pop(SITES, None), public.pop(ID, None)
    with suppress(OSError, RuntimeError, OutputError):  # no home folder: the overlap is unknown
        name = _store(json.dumps(sites).encode()) if sites else name
    return {**public, ID: name} if name else public


def sites_of(record: Mapping[str, Any], grid: Grid) -> Sites | None:
    """None where they were not recorded, or the training was someone else's."""
    sites, name = record.get(SITES), str(record.get(ID))
    if not sites and re.fullmatch("[0-9a-f]{32}", name):
        with suppress(OSError, RuntimeError, ValueError):
            sites = json.loads((_private_folder() / f"{name}.json").read_bytes())
    return Sites(sites, grid) if sites else None


def _store(sites: bytes) -> str:
    """A keyed hash cannot be tested against guesses, yet a repeated run gives the same file."""
    folder = _private_folder()
    folder.mkdir(0o700, parents=True, exist_ok=True)
    name = hmac.digest(_kept(folder / "secret", os.urandom(32)), sites, "sha256").hex()[:32]
    _kept(folder / f"{name}.json", sites)
    return name


def _kept(path: Path, content: bytes) -> bytes:
    """What the file holds, which is `content` unless it was there before."""
    if not (path.exists() and path.stat().st_size):
        with Outputs() as outputs:
            outputs.draft(path).write_bytes(content)
    return path.read_bytes()


def _private_folder() -> Path:
    default = "~/.spectracover/training-sites"
    return Path(os.environ.get("SPECTRACOVER_SITES", default)).expanduser()

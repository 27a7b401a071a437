"""Labels on a grid, whether they come from features or a raster, for training or for reference."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..job import Job
from ..legend import Legend
from ..raster.grid import Grid, Window


class Claims(NamedTuple):
    """The labelled pixels of one window."""

    offsets: np.ndarray  # places among the window's pixels
    classes: np.ndarray  # positions in the legend
    features: np.ndarray | None  # positions among the features; a raster has none
    conflicts: int = 0  # pixels left out because two classes claim them


class Cell(NamedTuple):
    """A window that may hold labels, and whatever its labels need to find them again."""

    window: Window
    content: Any = None


class Labels(Protocol):
    """A context manager: files stay open, and `claims` works from any thread, inside the block."""

    legend: Legend
    feature_count: int

    def __enter__(self) -> Labels: ...

    def __exit__(self, *exception: object) -> None: ...

    def cells(self, width: int, height: int) -> list[Cell]:
        """Windows of at most this size that hold every label once."""

    def claims(self, cell: Cell) -> Claims: ...

    def report_unused(self, placed: np.ndarray, used: np.ndarray, job: Job) -> None:
        """Log what gave no pixel, from each feature's pixels on the grid and on valid data."""


class LabelSource(Protocol):
    """Labels as the user gave them."""

    @property
    def name(self) -> str: ...

    @property
    def files(self) -> Sequence[str]: ...

    def on(self, grid: Grid, job: Job) -> Labels: ...

"""Several feature steps side by side, each on some of the bands."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from ..job import Job
from ..raster.grid import Window
from ..raster.stack import Stack
from ..raster.tile import Reach, Step, Tile
from .registry import plain_step, step_from


class Branch(NamedTuple):
    step: Step
    bands: list[int]  # the positions of those that it takes


@dataclass(frozen=True, eq=False)
class FeatureUnion(Step):
    kind = "union"

    branches: list[Branch]
    columns: list[tuple[int, int]]  # of each feature: its branch, and its place in that

    @classmethod
    def of(cls, branches: list[Branch]) -> FeatureUnion:
        """With all the features of each in turn."""
        counts = enumerate(len(step.names) for step, _ in branches)
        return cls(branches, [(branch, at) for branch, count in counts for at in range(count)])

    @property
    def names(self) -> list[str]:
        own = [step.names for step, _ in self.branches]
        return [own[branch][at] for branch, at in self.columns]

    @property
    def takes_picked_pixels(self) -> bool:
        return all(step.takes_picked_pixels for step, _ in self.branches)

    @property
    def mixes_units(self) -> bool:
        return len(self.branches) > 1 or self.branches[0].step.mixes_units

    @property
    def reach(self) -> Reach:
        steps = [step for step, _ in self.branches]
        memory = sum(step.reach.pixel_bytes + 8 * len(step.names) for step in steps)
        fixed = max(step.reach.fixed_bytes for step in steps)
        return Reach(max(step.reach.halo for step in steps), 1, memory, fixed)

    def condense(self, tile: Tile) -> Tile:
        parts = [step.condense(tile.select(bands)) for step, bands in self.branches]
        if len(parts) == 1:
            return parts[0]
        gaps = [gap for part in parts for gap in part.gaps]
        return Tile(np.vstack([part.values for part in parts]), gaps, tile.window)

    def apply(self, tile: Tile, window: Window) -> Tile:
        made = [
            step.apply(replace(tile, values=tile.values[rows], gaps=tile.gaps[rows]), window)
            for (step, _), rows in zip(self.branches, self._condensed_rows)
        ]
        if self.columns == [(0, at) for at in range(len(made[0].values))]:
            return made[0]
        values = np.array([made[branch].values[at] for branch, at in self.columns])
        return Tile(values, [made[branch].gaps[at] for branch, at in self.columns], window)

    def on_scene(self, stack: Stack, job: Job) -> FeatureUnion:
        branches = [
            Branch(step.on_scene(stack.select(bands), job), bands) for step, bands in self.branches
        ]
        return replace(self, branches=branches)

    def plain(self) -> dict[str, Any]:
        branches = [{"step": plain_step(step), "bands": bands} for step, bands in self.branches]
        return {"branches": branches, "columns": self.columns}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> FeatureUnion:
        branches = [
            Branch(step_from(each["step"]), list(each["bands"])) for each in plain["branches"]
        ]
        return cls(branches, [(branch, at) for branch, at in plain["columns"]])

    @cached_property
    def _condensed_rows(self) -> list[slice]:
        depths = [
            len(step.condense(Tile.of_table(np.ones((len(bands), 1)))).values)
            for step, bands in self.branches
        ]
        return [slice(end - depth, end) for depth, end in zip(depths, accumulate(depths))]

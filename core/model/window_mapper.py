"""The window function of a map, which is the same in a thread here and on a cluster's worker."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..kernels import top_two
from ..raster.areas import GroundAreas, Tally
from ..raster.grid import Window
from ..raster.map_writer import codes_of
from ..raster.mask import Region
from .predictor import Predictor


class RuleLayers(NamedTuple):
    """What is wanted beside the classes."""

    confidence: bool
    rules: bool


class MappedWindow(NamedTuple):
    layers: list[np.ndarray]  # for each file that was asked for
    tally: Tally


@contextmanager
def window_mapper(
    predictor: Predictor, region: Region, wanted: RuleLayers, job: Job
) -> Iterator[Callable[[Window], MappedWindow]]:
    legend, stack = predictor.model.legend, predictor.stack
    part = region.window_on(stack.grid)
    ground = GroundAreas(stack.grid.part(part))

    def tile_of(window: Window) -> MappedWindow:
        classes, rules = predictor.decide(window, any(wanted), outside(window))
        layers = [codes_of(classes, legend)]
        if rules is not None and wanted.confidence:
            layers.append(confidence(rules, predictor.higher_rule_wins))
        if rules is not None and wanted.rules:
            layers.append(rules)
        placed = window.shifted(-part.col, -part.row)
        return MappedWindow(layers, ground.tally(placed, classes, legend.size + 1))

    with region.outside(stack.grid, job) as outside:
        yield tile_of


def confidence(rules: np.ndarray, higher_wins: bool) -> np.ndarray:
    """The winner's rule value and its lead over the runner-up, which one class lacks."""
    best, second = top_two(rules if higher_wins else -rules)
    lead = best - second if len(rules) > 1 else np.full_like(best, np.nan)
    return np.array([best if higher_wins else -best, lead])

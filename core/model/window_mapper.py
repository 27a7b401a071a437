"""The window function of a map, which is the same in a thread here and on a cluster's worker."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Union

import numpy as np

from ..job import Job
from ..raster.areas import GroundAreas, Tally
from ..raster.grid import Window
from ..raster.map_writer import codes_of
from ..raster.mask import Region
from ..raster.stack import Stack
from .by_object import ObjectPredictor
from .decisions import confidence
from .predictor import Predictor

AnyPredictor = Union[Predictor, ObjectPredictor]


class Layers(NamedTuple):
    """What is wanted beside the classes."""

    confidence: bool
    rules: bool


class Tile(NamedTuple):
    layers: list[np.ndarray]  # for each file that was asked for
    tally: Tally


@contextmanager
def window_mapper(
    predictor: AnyPredictor, stack: Stack, region: Region, wanted: Layers, job: Job
) -> Iterator[Callable[[Window], Tile]]:
    legend, part = predictor.model.legend, region.window_on(stack.grid)
    ground = GroundAreas(stack.grid.part(part))

    def tile_of(window: Window) -> Tile:
        classes, rules = predictor.decide(window, any(wanted), outside(window))
        layers = [codes_of(classes, legend)]
        if rules is not None and wanted.confidence:
            layers.append(confidence(rules, predictor.higher_rule_wins))
        if rules is not None and wanted.rules:
            layers.append(rules)
        placed = window.shifted(-part.col, -part.row)
        return Tile(layers, ground.tally(placed, classes, legend.size + 1))

    with region.outside(stack.grid, job) as outside:
        yield tile_of

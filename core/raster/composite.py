"""Three bands to look at as red, green and blue."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..job import Job
from ..sensors import find_roles
from .scene_sample import sample_scene
from .stack import Stack

NATURAL, FALSE = ("red", "green", "blue"), ("nir", "red", "green")
CLIPPED = 2  # percent of the pixels, at each end


class Composite(NamedTuple):
    stack: Stack
    ranges: list[list[float]]  # the values to show darkest and brightest, for each band


def composite(imagery: Stack, roles: tuple[str, ...], sensor: str | None, job: Job) -> Composite:
    stack = imagery.select(find_roles(imagery.bands, roles, sensor))
    values = sample_scene(stack, job).values
    return Composite(stack, np.percentile(values, [CLIPPED, 100 - CLIPPED], axis=1).T.tolist())

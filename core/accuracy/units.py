"""A reference sample, and the design that it was drawn by. Plain arrays: no files."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

# The fields in which sample points carry their design.
DESIGN_FIELD, STRATUM_FIELD, SIZE_FIELD = "design", "stratum", "stratum_size"
HECTARES_FIELD, FRAME_FIELD = "stratum_ha", "frame_size"


class Units(NamedTuple):
    """Rows of reference pixels that are alike. A point is one row; a cluster may have several."""

    mapped: np.ndarray  # a row of class positions for each map
    reference: np.ndarray
    pixels: np.ndarray  # how many pixels each row stands for
    unit: np.ndarray  # the point, feature or patch that each row belongs to
    clustered: bool


@dataclass(frozen=True)
class Design:
    """How the units were drawn. Plain counts are one stratum."""

    name: str  # stored, and so never translated
    strata: np.ndarray  # of each row
    sizes: np.ndarray  # of each stratum: its area, in any unit
    stratum_names: list[str] = field(default_factory=list)
    classes: np.ndarray | None = None  # the first map's class in each stratum, if it has just one
    populations: np.ndarray | None = None  # pixels in each stratum, for the finite correction
    off_map: np.ndarray | int = 0  # in each stratum, labelled points that lie off the map
    post_stratified: bool = False  # whether the strata were formed after a simple random draw
    hectares: bool = False  # whether the sizes are true areas, so that areas can be estimated
    carried: bool = False  # whether the points themselves say that they are a probability sample
    statement: str = ""  # what was assumed, for the report

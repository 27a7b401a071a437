"""A reference sample, and the design that it was drawn by."""

from __future__ import annotations

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..distributions import USUAL_LEVEL
from ..raster.vectors.features import Features

AUTOMATIC, STRATIFIED, SIMPLE, COUNTS = DESIGNS = ("automatic", "stratified", "simple", "counts")


# The fields in which sample points carry their design.
DESIGN_FIELD, STRATUM_FIELD, SIZE_FIELD = "design", "stratum", "stratum_size"
HECTARES_FIELD, FRAME_FIELD = "stratum_ha", "frame_size"
WEIGHT_FIELD, DRAWN_FIELD, AVOIDED_FIELD = "weight", "drawn", "avoided"
UNIT_FIELD, REFERENCE_FIELD, UNSURE_FIELD = "unit", "reference", "unsure"
IN_CLASS_FIELD = "in_class"  # only where the strata are parts of the map's classes
UNIT_FIELDS = (UNIT_FIELD, "plotid")  # the second is Collect Earth Online's
SHAPEFILE_NAME_LENGTH = 10


def design_column(features: Features, name: str) -> list[Hashable]:
    """The values of one of these fields; none if the layer lacks it."""
    return features.column(own) if (own := design_field(features, name)) else []


def design_field(features: Features, name: str) -> str:
    """The layer's own spelling of one of these fields; empty if it lacks it."""
    spellings = _bare(name), _bare(name[:SHAPEFILE_NAME_LENGTH])
    return next((field for field in features.fields if _bare(field) in spellings), "")


def _bare(title: str) -> str:
    """Collect Earth Online gives back the fields of uploaded plots with "pl_" before them."""
    return re.sub(r"^pl_|[ _]", "", title.lower())


class SampleUnits(NamedTuple):
    """Rows of reference pixels that are alike. A point is one row; a cluster may have several."""

    mapped: np.ndarray  # a row of class positions for each map
    reference: np.ndarray
    pixels: np.ndarray  # how many pixels each row stands for
    unit: np.ndarray  # the point, feature or patch that each row belongs to
    clustered: bool
    groups: np.ndarray | None = None  # of points: those of one pixel or plot share a number
    strata: np.ndarray = np.zeros(0, np.intp)  # the first map's class before any pairing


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
    weights: np.ndarray | float = 1.0  # of each row, against the others of its stratum
    unseen: np.ndarray | float = 0.0  # the share of each stratum that no point could stand for
    post_stratified: bool = False  # whether the strata were formed after a simple random draw
    hectares: bool = False  # whether the sizes are true areas, so that areas can be estimated
    is_stored: bool = False  # whether the points themselves say that they are a probability sample
    sample_only: bool = False  # whether the figures say nothing of the map beyond the reference
    cautions: tuple[str, ...] = ()  # how the sample falls short of the map
    statement: str = ""  # what was assumed, for the report
    declared: bool = False  # whether users named its fields; then its design effect is measured
    estimated_sizes: bool = False  # whether the sizes are only sums of weights
    sharpened: bool = False  # whether the strata were split by class probabilities
    level: float = USUAL_LEVEL  # of the intervals

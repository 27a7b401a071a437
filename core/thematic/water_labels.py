"""Which classes of some labels are water."""

from __future__ import annotations

import re

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import Legend
from .class_reader import find_classes
from .listed import Listed

WATER_CLASS = Listed(
    "water_class",
    "Water class",
    "Its name or code, or several with semicolons between. Left empty, it is the classes named for "
    "water, or 1 where the codes are 0 and 1. All others are land.",
)
WATER = (
    r"\b((open|fresh|sea|flood)?water(s|bod\w+)?|(lake|river|ocean|pond|reservoir|sea|flood)s?"
    r"|flooded$|[aá]guas?|lagos?|r[ií]os?|eaux?|wasser|gewässer)\b"
)
DENIED = r"\b(no|not|non|without|sin|sem|não|sans|kein|nicht)\b"


def water_classes(legend: Legend, typed: str | None, name: str, job: Job) -> np.ndarray:
    """Whether each class is water: as typed, by its name, or 1 of the codes 0 and 1."""
    texts = [each.casefold().replace("_", " ") for each in legend.names]
    wet = np.array([bool(re.search(WATER, t) and not re.search(DENIED, t)) for t in texts])
    if chosen := find_classes(legend, typed, f"'{name}'"):
        wet = np.isin(np.arange(legend.size), np.concatenate(chosen))
    elif legend.names == ["0", "1"]:
        wet = np.array([False, True])
    if wet.all() or not wet.any():
        remedy = tr("It needs land as well.") if wet.any() else tr("Give the water class.")
        raise InputError(
            tr(
                "Water and land cannot be told apart in '{}' ({}). {}",
                name,
                listing(legend.names, 30),
                remedy,
            )
        )
    job.info(tr("Water in '{}': {}.", name, listing(np.compress(wet, legend.names), 30)))
    return wet

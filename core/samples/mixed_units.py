"""Telling whether bands are in different units, such as reflectance beside slope and decibels."""

from __future__ import annotations

import numpy as np

from ..raster.sensors import identify
from ..raster.stack import Stack
from .samples import Moments

LEAP = 5  # the bands of one spectrum follow each other in size more closely than by this factor
THERMAL_NM = 3000


def has_mixed_units(total: Moments, stack: Stack | None = None) -> bool:
    """Bands that are known to show reflected light share a unit. Of others, only values tell."""
    if stack and stack.steps:
        return any(step.mixes_units for step in stack.steps) or has_mixed_units(total)
    if stack and len({band.unit_type.lower() for band in stack.bands} - {""}) > 1:
        return True
    channels = identify(stack.bands) if stack else ()
    optical = np.array(
        [
            (each.wavelength or 0) < THERMAL_NM and bool(each.wavelength or each.role or band.label)
            for band, each in zip(stack.bands if stack else (), channels)
        ]
        or np.zeros(len(total.mean), bool)
    )
    spreads = total.deviation
    if optical.any():
        ground = optical & [each.role != "cirrus" for each in channels]  # which is always faint
        known = ground if ground.any() else optical
        sizes = spreads, np.hypot(total.mean, spreads)
        return any(_stand_out(each[~optical], each[known]) for each in sizes)
    ordered = np.sort(spreads)[int(len(spreads) > 2) :]  # one faint band, as cirrus, rules nothing
    return bool((ordered[1:] > LEAP * ordered[:-1]).any())


def _stand_out(others: np.ndarray, known: np.ndarray) -> bool:
    return bool(((others > 2 * known.max()) | (2 * others < known.min())).any())

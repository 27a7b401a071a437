"""The bands of an index, as reflectance where the imagery allows it."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from ..job import Job
from ..options import Number
from ..raster.bands import Band
from ..raster.reader import Block
from ..raster.scene_sample import sample_scene
from ..raster.stack import Stack
from ..sensors import SENSOR
from .band_roles import BAND_ROLES

OPTIONS = (
    SENSOR,
    BAND_ROLES,
    Number(
        "scale",
        "Reflectance scale",
        "Reflectance is the stored value times the scale, plus the offset. Left empty, it comes "
        "from the metadata or is judged from the values, as the log states.",
        low=1e-9,
        advanced=True,
    ),
    Number(
        "offset",
        "Reflectance offset",
        "Such as -0.1 for Sentinel-2 bands from 2022 on, or -0.2 for Landsat Collection 2 Level 2.",
        low=-1,
        high=1,
        advanced=True,
    ),
)
# Products whose files hold no scaling: how their names start, their scale and their offset.
PRODUCTS = {r"L[CETO]0\d_L2S[PR]_\d{6}_\d{8}_\d{8}_02_\w\w_SR_B": (2.75e-5, -0.2)}


class Units(Enum):
    REFLECTANCE = "reflectance"
    GAINS = "digital numbers"  # each band may have a gain of its own
    SHIFTED = "digital numbers with a large offset"  # the same in all bands, as Landsat's have


@dataclass(frozen=True)
class Reflectance:
    stack: Stack
    roles: Sequence[str]  # of each band
    scales: np.ndarray
    offsets: np.ndarray
    units: Units

    def of(self, block: Block) -> dict[str, np.ndarray]:
        """By role. NaN marks nodata, and pixels that are 0 in every band, as collars are.

        Negative reflectance, which over-correction gives dark water, would turn a ratio's sign.
        It counts as 0.
        """
        values = block.values.astype(np.float32)
        values *= self.scales.astype(np.float32)[:, None]
        if self.offsets.any():
            values += self.offsets.astype(np.float32)[:, None]
        np.maximum(values, 0, out=values)
        for row, gap in zip(values, block.gaps):
            if gap is not None:
                np.putmask(row, gap, np.nan)
        if not block.values[0].all():
            values[:, ~block.values.any(axis=0)] = np.nan
        return dict(zip(self.roles, values))


def as_reflectance(
    imagery: Stack,
    roles: Mapping[str, int],
    wanted: Collection[str],
    options: Mapping[str, Any],
    job: Job,
) -> Reflectance:
    names = sorted((role for role in roles if role in wanted), key=roles.__getitem__)
    stack = imagery.select([roles[name] for name in names])
    job.info(f"Bands: {', '.join(f'{n} = {band}' for n, band in zip(names, stack.bands))}.")
    scales, offsets = np.array([_stated_scaling(band) for band in stack.bands]).T
    if options["offset"] is not None:
        offsets[:] = options["offset"]
    units = Units.REFLECTANCE
    if options["scale"]:
        scales[:] = options["scale"]
    elif (scales == 1).any():
        raw = (sample_scene(stack, job).values - stack.offsets[:, None]) / stack.scales[:, None]
        units, scales[scales == 1] = _judge(raw[scales == 1])
        if units is Units.REFLECTANCE and not offsets.any() and options["offset"] is None:
            _doubt_offset(raw * scales[:, None], names, job)
    if units is Units.REFLECTANCE:
        steps = dict.fromkeys(
            f"× {scale:g}" + f" {shift:+g}" * bool(shift) for scale, shift in zip(scales, offsets)
        )
        job.info(f"Reflectance is taken to be the stored value {' or '.join(steps)}.")
    else:
        job.info(f"The values seem to be {units.value}, not reflectance.")
    return Reflectance(stack, names, scales, offsets, units)


def _stated_scaling(band: Band) -> tuple[float, float]:
    known = (each for name, each in PRODUCTS.items() if re.match(name, band.source.name))
    if (band.scale, band.offset, band.dtype) == (1, 0, "uint16"):
        return next(known, (1.0, 0.0))
    return band.scale, band.offset


def _judge(values: np.ndarray) -> tuple[Units, float]:
    """The units of unscaled values, and their scale."""
    dark, high, bright = np.percentile(values, [0.5, 90, 99])
    if bright <= 2:
        return Units.REFLECTANCE, 1
    if dark > 4500:
        return Units.SHIFTED, 1
    return (Units.GAINS, 1) if bright <= 255 or high > 15_000 else (Units.REFLECTANCE, 1e-4)


def _doubt_offset(values: np.ndarray, roles: Sequence[str], job: Job) -> None:
    """Deserts are as bright, so this cannot be put right unasked."""
    darkest = np.percentile(values, 0.1, axis=1)
    if darkest.min() > 0.09 and darkest.max() < 0.14 and {"nir", "swir1", "swir2"} & set(roles):
        job.warn(
            "Nothing is darker than about 0.1 in any band. If this is Sentinel-2 from 2022 on, "
            "set the reflectance offset to -0.1: without it, indices are too close to 0."
        )

"""The bands of an index, as reflectance where the imagery allows it."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from ..errors import any_of
from ..job import Job
from ..language import later, tr
from ..options import Number
from ..raster.bands import Band
from ..raster.reader import Block
from ..raster.scene_sample import sample_scene
from ..raster.stack import Stack
from ..sensors import SENSOR, sensors_of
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
        "Such as -0.1 for Sentinel-2 bands from 2022 on, or -0.2 for Landsat Collection 2 Level "
        "2. Left empty, it is found like the scale.",
        low=-1,
        high=1,
        advanced=True,
    ),
)
# Products whose files hold no scaling: how their names start, their scale and their offset.
PRODUCTS = {r"L[CETO]0\d_L2S[PR]_\d{6}_\d{8}_\d{8}_02_\w\w_SR_B": (2.75e-5, -0.2)}
SENTINEL_OFFSET, FLOOR = -0.1, 0.085  # with that offset left in, nothing is darker than the floor


class Units(Enum):
    REFLECTANCE = later("reflectance")
    GAINS = later("digital numbers")  # each band may have a gain of its own
    SHIFTED = later("digital numbers with a large offset")  # one for all bands, as in Landsat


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
    adaptive: bool = False,
) -> Reflectance:
    """`adaptive` work finds its own threshold, so an offset that is only inferred stays in."""
    names = sorted((role for role in roles if role in wanted), key=roles.__getitem__)
    stack = imagery.select([roles[name] for name in names])
    job.info(tr("Bands: {}.", ", ".join(f"{n} = {band}" for n, band in zip(names, stack.bands))))
    scales, offsets = np.array([_stated_scaling(band) for band in stack.bands]).T
    if options["offset"] is not None:
        offsets[:] = options["offset"]
    units = Units.REFLECTANCE
    if options["scale"]:
        scales[:] = options["scale"]
    elif (scales == 1).any():
        raw = _stored_sample(stack, job)
        units, scales[scales == 1] = _judge(raw[scales == 1])
        unstated = units is Units.REFLECTANCE and not offsets.any() and options["offset"] is None
        floored = unstated and _has_floor(raw * scales[:, None])
        if floored and _hides_offset(imagery, roles, scales[0], job):
            offsets[:] = _offset(not adaptive and _is_sentinel(imagery, options["sensor"]), job)
    if units is Units.REFLECTANCE:
        steps = dict.fromkeys(
            f"× {scale:g}" + f" {shift:+g}" * bool(shift) for scale, shift in zip(scales, offsets)
        )
        job.info(tr("Reflectance is taken to be the stored value {}.", any_of(steps)))
    else:
        job.info(tr("The values seem to be {}, not reflectance.", tr(units.value)))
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


def _stored_sample(stack: Stack, job: Job) -> np.ndarray:
    return (sample_scene(stack, job).values - stack.offsets[:, None]) / stack.scales[:, None]


def _has_floor(reflectance: np.ndarray) -> bool:
    return np.percentile(reflectance, 0.1, axis=1).min() > FLOOR


def _hides_offset(imagery: Stack, roles: Mapping[str, int], scale: float, job: Job) -> bool:
    """Whether nothing is dark although there is water or leaves, which a desert has not.

    All the bands are consulted, so that the answer is the same for every index.
    """
    if not {"red", "nir"} <= set(roles):
        return False
    values = _stored_sample(imagery.select(list(roles.values())), job) * scale
    red, nir = (values[list(roles).index(role)] for role in ("red", "nir"))
    water_or_leaves = (red < 0.16) & ((nir < np.minimum(red, 0.14)) | (nir > red + 0.15))
    return _has_floor(values) and water_or_leaves.mean() > 0.001


def _is_sentinel(imagery: Stack, sensor: str) -> bool:
    names, files = zip(*((band.name, band.source.name) for band in imagery.bands))
    return "sentinel-2" in (sensor, *sensors_of(names, files))


def _offset(subtract: bool, job: Job) -> float:
    remedy = (
        tr("It is subtracted; give a reflectance offset of 0 to keep it.")
        if subtract
        else tr("It keeps indices too close to 0; give a reflectance offset of -0.1 to remove it.")
    )
    job.warn(tr("The bands seem to carry the offset that Sentinel-2's have since 2022. {}", remedy))
    return SENTINEL_OFFSET if subtract else 0

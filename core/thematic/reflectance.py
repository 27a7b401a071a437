"""The bands of an index, as reflectance where the imagery allows it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import any_of
from ..job import Job
from ..language import tr
from ..options import Number
from ..raster.bands import Units
from ..raster.reader import Block
from ..raster.stack import Stack
from ..sensors import SENSOR
from ..units import common_units, in_reflectance
from .band_roles import BAND_ROLES

OPTIONS = (
    SENSOR,
    BAND_ROLES,
    Number(
        "scale",
        "Reflectance scale",
        "Reflectance is the stored value times the scale, plus the offset. Left empty, it comes "
        "from the metadata, the product or the sensor, as the log states.",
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


@dataclass(frozen=True)
class Reflectance:
    stack: Stack
    roles: Sequence[str]  # of each band
    units: Units

    def of(self, block: Block) -> dict[str, np.ndarray]:
        """By role. NaN marks nodata, and pixels that are 0 in every band, as collars are.

        Negative reflectance, which over-correction gives dark water, would turn a ratio's sign.
        It counts as 0.
        """
        values = block.values.astype(np.float32)
        values *= self.stack.scales.astype(np.float32)[:, None]
        if self.stack.offsets.any():
            values += self.stack.offsets.astype(np.float32)[:, None]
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
    names = sorted((role for role in roles if role in wanted), key=roles.__getitem__)
    used = [roles[name] for name in names]
    job.info(tr("Bands: {}.", ", ".join(f"{n} = {imagery.bands[roles[n]]}" for n in names)))
    given = {name: options[name] for name in ("sensor", "scale", "offset")}
    stack = in_reflectance(imagery, job, used, roles=roles, adaptive=adaptive, **given)
    if (units := common_units(stack)) is Units.REFLECTANCE:
        steps = dict.fromkeys(
            f"× {band.scale:g}" + f" {band.offset:+g}" * bool(band.offset) for band in stack.bands
        )
        job.info(tr("Reflectance is taken to be the stored value {}.", any_of(steps)))
    else:
        job.info(tr("The values seem to be {}, not reflectance.", tr(units.value)))
    return Reflectance(stack, names, units)

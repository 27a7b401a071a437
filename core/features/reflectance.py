"""The bands of an index: which plays which role, and their values as reflectance."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError, any_of, listing
from ..job import Job
from ..language import tr
from ..options import Listed, Number
from ..raster.bands import Units
from ..raster.sensors import ROLES, SENSOR, band_roles
from ..raster.stack import Stack
from ..raster.tile import Tile
from ..raster.units import common_units, in_reflectance

if TYPE_CHECKING:
    from .indices import Index


USED = ("ultrablue", "blue", "green", "red", "rededge", "nir", "swir1", "swir2")
PAIR = re.compile(r"[\s,;]*([^=:,;]+?)\s*[=:]\s*(\d{1,4})(?![^\s,;])")


class BandRoles(Listed):
    def clean(self, value: Any) -> dict[str, int]:
        text = super().clean(value).lower()
        pairs = [(_role(name), int(number)) for name, number in PAIR.findall(text)]
        roles = dict(pairs)
        distinct = len(pairs) == len(roles) == len(set(roles.values()))
        if PAIR.sub("", text).strip(" ,;") or "" in roles or not distinct:
            raise self.refusal(
                value,
                tr("Give each role its own band, as in 'red=3, nir=4'. Roles: {}.", listing(USED)),
            )
        return roles


BAND_ROLES = BandRoles(
    "band_roles",
    "Band roles",
    "Sets bands by hand, by their positions as the log lists them: green=2, red=3, nir=4. The "
    f"roles are {', '.join(USED)}.",
)


def assign_roles(imagery: Stack, sensor: str, by_hand: Mapping[str, int] | None) -> dict[str, int]:
    """The position of the band for each role that has one."""
    chosen = {role: number - 1 for role, number in (by_hand or {}).items()}
    if wrong := [at + 1 for at in chosen.values() if not 0 <= at < len(imagery.bands)]:
        raise InputError(
            tr("There is no band {}: the imagery has {}.", wrong[0], len(imagery.bands))
        )
    found = band_roles(imagery.bands, sensor).items()
    roles = {role: at for role, at in found if at not in chosen.values()} | chosen
    return {role: roles[role] for role in USED if role in roles}


def allowed(indices: Iterable[Index], roles: Collection[str]) -> list[Index]:
    return [index for index in indices if set(index.roles) <= set(roles)]


def choose_indices(
    asked: Sequence[Index], offered: Sequence[Index], roles: Collection[str], imagery: Stack
) -> list[Index]:
    """Those asked for or, if none was, all that the bands allow."""
    possible = allowed(offered, roles)
    lacking = [index for index in asked if index not in possible]
    if possible and not lacking:
        return list(asked or possible)
    text = tr(
        "The index cannot be computed from '{}': {}. Choose the sensor, or set the band roles, as "
        "in 'green=2, nir=4, swir1=5'.",
        imagery.sources[0].name,
        _fault(lacking, roles),
    )
    if possible:
        text += " " + tr("Its bands allow: {}.", listing((each.name for each in possible), 50))
    raise InputError(text)


def _fault(lacking: Sequence[Index], roles: Collection[str]) -> str:
    if lacking:
        missing = [tr(ROLES[role].title) for role in lacking[0].roles if role not in roles]
        return tr("{} needs a band known to be {}", lacking[0].name, tr(" and one ").join(missing))
    if roles:
        return tr(
            "only these bands are known: {}", listing(tr(ROLES[role].title) for role in roles)
        )
    return tr("it is unknown which band is which")


def _role(name: str) -> str:
    words = " ".join(re.findall(r"[a-z0-9]+", name))
    return next((role for role in USED if re.fullmatch(ROLES[role].words, words)), "")


REFLECTANCE_OPTIONS = (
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

    def of(self, tile: Tile) -> dict[str, np.ndarray]:
        """By role."""
        scaled = replace(tile, scales=self.stack.scales, offsets=self.stack.offsets)
        return dict(zip(self.roles, reflectance_of(scaled)))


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
    stated = {name: options[name] for name in ("sensor", "scale", "offset")}
    stack = in_reflectance(imagery, job, used, roles=roles, adaptive=adaptive, **stated)
    if (units := common_units(stack)) is Units.REFLECTANCE:
        steps = dict.fromkeys(
            f"× {band.scale:g}" + (f" {band.offset:+g}" if band.offset else "")
            for band in stack.bands
        )
        job.info(tr("Reflectance is taken to be the stored value {}.", any_of(steps)))
    else:
        job.info(tr("The values seem to be {}, not reflectance.", tr(units.value)))
    return Reflectance(stack, names, units)


def reflectance_of(tile: Tile) -> np.ndarray:
    """A row for each band. NaN marks nodata, and pixels that are 0 in every band, as collars are.

    Negative reflectance, which over-correction gives dark water, would turn a ratio's sign. It
    counts as 0.
    """
    values = tile.values.astype(np.float32)
    values *= np.reshape(tile.scales, (-1, 1)).astype(np.float32)
    if np.any(tile.offsets):
        values += np.reshape(tile.offsets, (-1, 1)).astype(np.float32)
    np.maximum(values, 0, out=values)
    for row, gap in zip(values, tile.gaps):
        if gap is not None:
            np.putmask(row, gap, np.nan)
    if not tile.values[0].all():
        values[:, ~tile.values.any(axis=0)] = np.nan
    return values

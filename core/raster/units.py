"""What imagery's values mean. Everything that needs reflectance asks here.

The user's word comes first, then the metadata, the product and the sensor. Values alone prove
reflectance only where they lie between 0 and 2: 16-bit numbers may have any scale.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

import numpy as np

from ..errors import InputError
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from .bands import BRIGHTEST, Band, Units, number_in
from .mask import NothingToMapError
from .products.catalogue import calibrated
from .products.product import ESA_FILE, scaled_by_name, stem
from .scene_sample import glance, sample_scene
from .sensors import SENSORS, band_roles, sensor_of
from .stack import Stack

SENTINEL_OFFSET, FLOOR = -0.1, 0.085  # with that offset left in, nothing is darker than the floor
OFFSET_SINCE = date(2022, 1, 25)
GROUND = ("blue", "green", "red", "rededge", "nir", "swir1", "swir2")
COUNTS = 100  # whole numbers that reach this are not on the scale of reflectance or an index
BRIGHT_SCENE = 1.5  # no band has a tenth of its pixels above this, even with snow and the offset


def in_reflectance(
    imagery: Stack,
    job: Job,
    used: Sequence[int] | None = None,
    *,
    sensor: str | None = None,
    scale: float | None = None,
    offset: float | None = None,
    roles: Mapping[str, int] | None = None,
    adaptive: bool = False,
) -> Stack:
    """The `used` bands with their units, scaled to reflectance where that is known.

    `adaptive` work finds its own threshold, so an offset that is only inferred stays in.
    """
    stack = imagery if used is None else imagery.select(used)
    bands = [band.in_reflectance(scale, band.offset) if scale else band for band in stack.bands]
    stated = all(band.units is Units.REFLECTANCE for band in stack.bands)
    if not stated and not (scale and offset is not None):
        sensor = sensor if sensor in SENSORS else sensor_of(imagery.bands)
        stored = _stored(stack, glance(stack, job))
        products = [band if scale else _by_product(band, row) for band, row in zip(bands, stored)]
        bands = _by_values(products, stored, sensor)
        sure = not scale and all(band.units is Units.REFLECTANCE for band in products)
        if offset is None and not sure and _has_floor(bands, stored):
            roles = roles or band_roles(imagery.bands, sensor)
            if _hides_offset(imagery, roles, bands[0], job):
                known = sensor == "sentinel-2" and bands[0].units is Units.REFLECTANCE
                offset = _offset(known and not adaptive, job)
    if offset is not None:
        bands = [_shifted(band, offset) for band in bands]
    return replace(stack, bands=tuple(bands))


def check_one_scale(scenes: Sequence[Stack], job: Job) -> None:
    """Scenes that are stored in different ways may be in different units, as 0.25 and 2500 are."""
    forms = [tuple((b.dtype, b.scale, b.units) for b in scene.bands) for scene in scenes]
    if len(set(forms)) == 1:
        return
    sizes: dict[object, tuple[float, str]] = {}
    for form, scene in zip(forms, scenes):
        with suppress(NothingToMapError):  # it is all cloud
            if form not in sizes and (values := glance(scene, job.quiet().stage(0, 0))).any():
                sizes[form] = float(np.percentile(np.abs(values), 99)), scene.sources[0].name
    low, high = (pick(sizes.values(), default=(0.0, "")) for pick in (min, max))
    if 0 < low[0] <= BRIGHTEST and high[0] > COUNTS:
        raise InputError(
            tr(
                "'{}' has values up to about {:.2g}, but '{}' up to {:.0f}. Bring them to one "
                "scale first.",
                *low[::-1],
                *high[::-1],
            )
        )


def common_units(stack: Stack) -> Units:
    """The least usable of its bands' units."""
    order = Units.SHIFTED, Units.RADIANCE, Units.GAINS, Units.UNKNOWN, Units.REFLECTANCE
    return min((band.units for band in stack.bands), key=order.index)


def _shifted(band: Band, offset: float) -> Band:
    """An offset in reflectance cannot be applied to numbers of unknown scale."""
    if offset == SENTINEL_OFFSET and band.units is Units.UNKNOWN and band.scale == 1:
        return band.in_reflectance(1e-4, offset)  # only Sentinel-2 has that offset
    if offset and band.units is not Units.REFLECTANCE:
        raise InputError(
            tr(
                "The scale of '{}' is unknown. Give it as well as the offset; Sentinel-2's is "
                "0.0001.",
                band.source.name,
            )
        )
    return band.rescaled(band.scale, offset)


def _stored(stack: Stack, values: np.ndarray) -> np.ndarray:
    """Without scale and offset. NaN stands for a scene that has no pixels."""
    values = values if values.size else np.full((len(stack.bands), 1), np.nan)
    return (values - stack.offsets[:, None]) / stack.scales[:, None]


def _by_product(band: Band, stored: np.ndarray) -> Band:
    if band.scale != 1 or band.units is not Units.UNKNOWN or stored.max() <= BRIGHTEST:
        return band
    band = scaled_by_name(calibrated(band))
    if band.units is not Units.UNKNOWN:
        return band
    with gdal_scope(tr("Cannot read '{}'", band.source.name)), band.source.open() as dataset:
        full = number_in(dataset.GetMetadataItem("reflectance_scale_factor", "ENVI"))
        own = dataset.GetRasterBand(band.index).GetMetadata()
    if full:
        return band.in_reflectance(1 / full, 0)
    if shift := own.get("BOA_ADD_OFFSET") or own.get("RADIO_ADD_OFFSET"):  # GDAL's Sentinel-2
        return band.in_reflectance(1e-4, -1e-4 * number_in(shift.lstrip("-")))
    factor = number_in(own.get("scale_factor"))  # as NetCDF and HDF have it; some invert it
    if factor and factor != 1 and not re.search("[1-9]", own.get("add_offset", "")):
        return band.rescaled(min(factor, 1 / factor), 0)
    return band


def _by_values(bands: list[Band], stored: np.ndarray, sensor: str | None) -> list[Band]:
    """Settle what is still unknown. A sensor's usual scale must give plausible reflectance."""
    unknown = [at for at, band in enumerate(bands) if band.units is Units.UNKNOWN]
    values = {at: stored[at] * bands[at].scale + bands[at].offset for at in unknown}
    large = [at for at in unknown if not np.percentile(values[at], 99) <= BRIGHTEST]
    settled = [
        replace(b, units=Units.REFLECTANCE) if at in values else b for at, b in enumerate(bands)
    ]
    if not large:
        return settled
    rows = np.array([values[at] for at in large])
    dark, high, bright = np.percentile(rows, [0.5, 90, 99])
    full = SENSORS[sensor].full_scale if sensor else 0
    usual = full and np.percentile(rows, 90, axis=1).max() <= BRIGHT_SCENE * full
    units = Units.GAINS if bright <= 255 or high > 15_000 else Units.UNKNOWN
    units = Units.SHIFTED if dark > 4500 else units
    for at in large:
        band = bands[at]
        if usual and band.dtype != "uint8" and bright > 255:
            settled[at] = band.in_reflectance(band.scale / full, band.offset / full)
        else:
            settled[at] = replace(band, units=units)
    return settled


def _has_floor(bands: Sequence[Band], stored: np.ndarray) -> bool:
    """Whether whole numbers that may be Sentinel-2's stay above its offset."""
    alike = all(
        band.units in (Units.REFLECTANCE, Units.UNKNOWN)
        and np.isclose(band.scale, 1e-4 if band.scale != 1 else 1)
        and not band.offset
        for band in bands
    )
    full = 10_000 if stored.max() > 255 else 1
    shown = stored[:, stored.any(axis=0)]  # ESA's files do not declare their fill
    return bool(alike and shown.size and np.percentile(shown, 0.1, axis=1).min() > FLOOR * full)


def _hides_offset(imagery: Stack, roles: Mapping[str, int], band: Band, job: Job) -> bool:
    """Whether nothing is dark in a file that ESA made with the offset, or in a scene that has
    water or leaves. All the bands are consulted, so that every index gets the same answer."""
    made_so = ESA_FILE.match(stem(band.source.name)) and (band.date or date.min) >= OFFSET_SINCE
    spectral = {role: at for role, at in roles.items() if role in GROUND}
    if not spectral or not (made_so or {"red", "nir"} <= set(spectral)):
        return False
    stack = imagery.select(list(spectral.values()))
    stored = _stored(stack, sample_scene(stack, job).values)
    if not _has_floor([band], stored):
        return False
    values = dict(zip(spectral, stored / (10_000 if stored.max() > 255 else 1)))
    return bool(made_so) or _water_or_leaves(values["red"], values["nir"]).mean() > 0.001


def _water_or_leaves(red: np.ndarray, nir: np.ndarray) -> np.ndarray:
    """As they look with the offset left in. A desert has neither."""
    return (red < 0.16) & ((nir < np.minimum(red, 0.14)) | (nir > red + 0.15))


def _offset(subtract: bool, job: Job) -> float | None:
    remedy = (
        tr("It is subtracted; give a reflectance offset of 0 to keep it.")
        if subtract
        else tr("It keeps indices too close to 0; give a reflectance offset of -0.1 to remove it.")
    )
    job.warn(tr("The bands seem to carry the offset that Sentinel-2's have since 2022. {}", remedy))
    return SENTINEL_OFFSET if subtract else None

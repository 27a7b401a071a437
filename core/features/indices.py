"""Spectral indices. Processing models store positions in the catalogue, so only append to it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..raster.bands import Band, Units
from ..raster.grid import Window
from ..raster.mask import NothingToMapError
from ..raster.scene_sample import glance
from ..raster.stack import Stack
from ..raster.tile import Step, Tile
from ..raster.units import OFFSET_SINCE, common_units, in_reflectance
from .reflectance import as_reflectance, reflectance_of

IndexFormula = Callable[..., np.ndarray]


class Index(NamedTuple):
    name: str
    theme: str
    roles: tuple[str, ...]  # the band for each of the formula's arguments
    formula: IndexFormula
    absolute: bool  # whether it has constants that only suit reflectance from 0 to 1

    def of(self, bands: Mapping[str, np.ndarray]) -> np.ndarray:
        with np.errstate(all="ignore"):
            return self.formula(*(bands[role] for role in self.roles))


def _index(
    name: str, theme: str, formula: IndexFormula, absolute: bool = False, x: str = ""
) -> Index:
    """A formula's arguments are named for the roles of their bands."""
    roles = tuple(x if role == "x" else role for role in inspect.signature(formula).parameters)
    return Index(name, theme, roles, formula, absolute)


def _contrast(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first - second) / (first + second)


def _evi(nir: np.ndarray, red: np.ndarray, blue: np.ndarray) -> np.ndarray:
    return 2.5 * (nir - red) / (nir + 6 * red - 7.5 * blue + 1)


def _msavi(nir: np.ndarray, red: np.ndarray) -> np.ndarray:
    return nir + 0.5 - np.sqrt((nir - 0.5) ** 2 + 2 * red)


def _exgr(red: np.ndarray, green: np.ndarray, blue: np.ndarray) -> np.ndarray:
    return (3 * green - 2.4 * red - blue) / (red + green + blue)


# x is a visible band. The published forms have green (Pan, Xi and Wang 2020).
_WATER: dict[str, IndexFormula] = {
    "NDWI": lambda x, nir: _contrast(x, nir),
    "MNDWI": lambda x, swir1: _contrast(x, swir1),
    "MNDWI2": lambda x, swir2: _contrast(x, swir2),
    "AWEIns": lambda x, nir, swir1, swir2: 4 * (x - swir1) - (0.25 * nir + 2.75 * swir2),
    "AWEIs": lambda x, blue, nir, swir1, swir2: blue + 2.5 * x - 1.5 * (nir + swir1) - swir2 / 4,
}
VISIBLE = ("green", "ultrablue", "blue", "red")
WATER_INDICES = tuple(
    _index(name if x == "green" else f"{name}_{x}", "water", formula, x=x)
    for x in VISIBLE
    for name, formula in _WATER.items()
)

INDICES = (
    _index("NDVI", "vegetation", lambda nir, red: _contrast(nir, red)),
    _index("GNDVI", "vegetation", lambda nir, green: _contrast(nir, green)),
    _index("NDRE", "vegetation", lambda nir, rededge: _contrast(nir, rededge)),
    _index("EVI", "vegetation", _evi, True),
    _index("EVI2", "vegetation", lambda nir, red: 2.5 * (nir - red) / (nir + 2.4 * red + 1), True),
    _index("SAVI", "vegetation", lambda nir, red: 1.5 * (nir - red) / (nir + red + 0.5), True),
    _index("OSAVI", "vegetation", lambda nir, red: (nir - red) / (nir + red + 0.16), True),
    _index("MSAVI", "vegetation", _msavi, True),
    _index("NDMI", "moisture", lambda nir, swir1: _contrast(nir, swir1)),
    _index("NDBI", "built-up", lambda swir1, nir: _contrast(swir1, nir)),
    _index("UI", "built-up", lambda swir2, nir: _contrast(swir2, nir)),
    _index("BSI", "soil", lambda swir1, red, nir, blue: _contrast(swir1 + red, nir + blue)),
    _index("NBR", "burn", lambda nir, swir2: _contrast(nir, swir2)),
    _index("NBR2", "burn", lambda swir1, swir2: _contrast(swir1, swir2)),
    _index("BAI", "burn", lambda red, nir: 1 / ((0.1 - red) ** 2 + (0.06 - nir) ** 2), True),
    _index("MIRBI", "burn", lambda swir1, swir2: 10 * swir2 - 9.8 * swir1 + 2, True),
    _index("ExG", "RGB", lambda red, green, blue: 3 * green / (red + green + blue) - 1),
    _index("ExGR", "RGB", _exgr),
    _index("GCC", "RGB", lambda red, green, blue: green / (red + green + blue)),
    _index("GLI", "RGB", lambda red, green, blue: _contrast(2 * green, red + blue)),
    _index("VARI", "RGB", lambda red, green, blue: (green - red) / (green + red - blue)),
    _index("NGRDI", "RGB", lambda green, red: _contrast(green, red)),
    _index("MGRVI", "RGB", lambda green, red: _contrast(green**2, red**2)),
    _index("RGBVI", "RGB", lambda red, green, blue: _contrast(green**2, red * blue)),
    *WATER_INDICES,
)
INDICES_BY_NAME = {index.name: index for index in INDICES}


def index_titles(indices: Sequence[Index]) -> dict[str, Any]:
    """What makes an option a choice among these indices."""

    def title(name: str) -> str:
        index = INDICES_BY_NAME[name]
        return f"{name} ({tr(index.theme)}: {', '.join(dict.fromkeys(index.roles))})"

    return {"choices": tuple(each.name for each in indices), "title": title}


@dataclass(frozen=True, eq=False)
class SpectralIndices(Step):
    kind, takes_picked_pixels = "indices", True

    indices: list[Index]
    roles: list[str]  # of each band that it takes
    settings: dict[str, Any]  # what the user said of the sensor, the scale and the offset
    scales: Any = 1.0  # from one scene's stored values to reflectance
    offsets: Any = 0.0
    storage: Any = None  # of the scene that the user's scale and offset were meant for
    prefix: str = ""  # of its names, such as the date

    @classmethod
    def fit(
        cls,
        indices: list[Index],
        imagery: Stack,
        roles: Mapping[str, int],
        options: Mapping[str, Any],
        job: Job,
        all_wanted: bool = True,
    ) -> SpectralIndices:
        """An index that the units rule out is refused or, unless `all_wanted`, dropped."""
        wanted = {role for index in indices for role in index.roles}
        source = as_reflectance(imagery, roles, wanted, options, job)
        settings = {name: options[name] for name in ("sensor", "scale", "offset")}
        kept = _suited(indices, source.units, all_wanted, job)
        storage = _storage(imagery.select([roles[role] for role in source.roles]), settings, job)
        scaling = source.stack.scales, source.stack.offsets
        return cls(kept, list(source.roles), settings, *scaling, storage)

    @property
    def names(self) -> list[str]:
        return [self.prefix + index.name for index in self.indices]

    def condense(self, tile: Tile) -> Tile:
        values = reflectance_of(replace(tile, scales=self.scales, offsets=self.offsets))
        return Tile(values, tile.gaps, tile.window)

    def apply(self, tile: Tile, window: Window) -> Tile:
        planes = tile.crop(window).values
        bands = dict(zip(self.roles, planes))
        values, gaps = np.empty((len(self.indices), planes.shape[1]), np.float32), []
        for row, index in zip(values, self.indices):
            row[:] = index.of(bands)
            defined = np.isfinite(row)
            gaps.append(None if defined.all() else ~defined)
        return Tile(values, gaps, window)

    def on_scene(self, stack: Stack, job: Job) -> SpectralIndices:
        roles = {role: at for at, role in enumerate(self.roles)}
        alike = _storage(stack, self.settings, job) == self.storage
        settings = self.settings if alike else {**self.settings, "scale": None, "offset": None}
        source = as_reflectance(stack, roles, roles, settings, job)
        _suited(self.indices, source.units, True, job)
        return replace(self, scales=source.stack.scales, offsets=source.stack.offsets)

    def plain(self) -> dict[str, Any]:
        scaling = {"settings": self.settings, "storage": self.storage}
        return {"indices": [index.name for index in self.indices], "roles": self.roles, **scaling}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> SpectralIndices:
        indices = [INDICES_BY_NAME[name] for name in plain["indices"]]
        settings = {name: plain["settings"][name] for name in ("sensor", "scale", "offset")}
        return cls(indices, list(plain["roles"]), settings, storage=plain["storage"])


def on_each_date(
    fit: Callable[[Stack, Job], SpectralIndices], dates: Sequence[Stack], job: Job
) -> list[SpectralIndices]:
    """A step for each date's bands. Dates that are stored alike share the units of the first of
    them that has any pixels, and those that have none take any."""
    forms = [
        tuple((b.dtype, b.scale, b.offset, b.units, _may_be_offset(b)) for b in stack.bands)
        for stack in dates
    ]
    steps: dict[object, SpectralIndices] = {}
    for form, stack in zip(forms, dates):
        if form not in steps:
            with suppress(NothingToMapError):
                steps[form] = fit(stack, job.quiet() if steps else job)
    some = next(iter(steps.values()), None) or fit(dates[0], job)  # which says why there is none
    return [steps.get(form, some) for form in forms]


def _may_be_offset(band: Band) -> bool:
    return (band.date or OFFSET_SINCE) >= OFFSET_SINCE


def _storage(stack: Stack, settings: Mapping[str, Any], job: Job) -> list[Any] | None:
    """How a scene holds its values. A given scale and offset suit only scenes like it."""
    scale, offset, job = settings["scale"], settings["offset"], job.quiet().stage(0, 0)
    if not scale and offset is None:
        return None
    own = in_reflectance(stack, job, sensor=settings["sensor"], adaptive=True)
    form = [common_units(own) is Units.REFLECTANCE, own.scales.tolist(), own.offsets.tolist()]
    if offset:  # values that lack it end far below zero
        as_stated = in_reflectance(stack, job, **settings)
        darkest = np.percentile(glance(as_stated, job), 1, axis=1).min()
        form.append(bool(darkest < -0.3 * abs(offset)))
    return form


def _suited(indices: list[Index], units: Units, asked: bool, job: Job) -> list[Index]:
    if units is Units.REFLECTANCE:
        return indices
    skewed = units in (Units.SHIFTED, Units.RADIANCE)  # which changes even a ratio
    unfit = [index for index in indices if index.absolute or skewed]
    if unfit:
        fault = tr(
            "{} cannot be computed from {}. Keep the product's files together under their own "
            "names, choose the sensor, or give the reflectance scale and offset: 0.0001 and 0 for "
            "reflectance times 10,000; 0.0000275 and -0.2 for Landsat Collection 2 Level 2.",
            listing(index.name for index in unfit),
            tr(units.value),
        )
        if asked or unfit == indices:
            raise InputError(fault)
        job.warn(fault)
    return [index for index in indices if index not in unfit]

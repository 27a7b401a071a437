"""The catalogue of spectral indices. Processing models store positions in it, so only append."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

Formula = Callable[..., np.ndarray]


class Index(NamedTuple):
    name: str
    theme: str
    roles: tuple[str, ...]  # the band for each of the formula's arguments
    formula: Formula
    absolute: bool  # whether it has constants that only suit reflectance from 0 to 1

    def of(self, bands: Mapping[str, np.ndarray]) -> np.ndarray:
        with np.errstate(all="ignore"):
            return self.formula(*(bands[role] for role in self.roles))


def _index(name: str, theme: str, formula: Formula, absolute: bool = False, x: str = "") -> Index:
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
_WATER: dict[str, Formula] = {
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
BY_NAME = {index.name: index for index in INDICES}

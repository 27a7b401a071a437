"""What a product's metadata say of its band files."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import InputError
from ..language import later, tr

TOP, SURFACE = later("top-of-atmosphere reflectance"), later("surface reflectance")
FILL = 0  # in the band files of Landsat and Sentinel-2 alike


class Calibration(NamedTuple):
    label: str  # such as "B8A"
    scale: float
    offset: float


class Product(NamedTuple):
    sensor: str  # a key of the sensor table
    level: str  # TOP or SURFACE
    calibrations: Mapping[str, Calibration]  # by the stem of each band's file
    files: list[str]  # those of its band and quality files that are there


class Fields:
    """The entries of a metadata file, with errors that name it."""

    def __init__(self, path: str, entries: Mapping[str, str]) -> None:
        self.path, self.entries = path, entries

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def text(self, key: str) -> str:
        if key not in self.entries:
            raise self.fault(tr("it has no {}", key))
        return self.entries[key]

    def number(self, key: str, low: float = -1e6, high: float = 1e6) -> float:
        text = self.text(key)
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not low <= number <= high:
            raise self.fault(tr("its {} is '{}'", key, text[:40]))
        return number

    def fault(self, cause: str) -> InputError:
        return InputError(tr("Cannot use '{}': {}. Download the product again.", self.path, cause))

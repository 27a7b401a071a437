"""Raster files and their bands as plain values."""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from ..days import RADAR_PRODUCT
from ..gdal_scope import gdal, gdal_scope, on_lasting_thread
from ..language import later, tr
from ..legend import LandClass
from .grid import Grid, Window
from .online import online, patiently, whole_header

Result = TypeVar("Result")

BAND_NUMBER = re.compile(r"(?<![a-z0-9])b(?:and)?[ _]?0*(\d{1,3})(a?)(?![a-z0-9])", re.IGNORECASE)
SATURATED = 65_535  # in Sentinel-2's bands
CREDIT_SEPARATOR = " | "
BRIGHTEST = 2  # reflectance, even of glints


class Units(Enum):
    """What a band's values are, after its scale and offset."""

    UNKNOWN = later("numbers of unknown scale")
    REFLECTANCE = later("reflectance")  # from 0 to 1
    RADIANCE = later("radiance")
    GAINS = later("digital numbers")  # each band may have a gain of its own
    SHIFTED = later("digital numbers with a large offset")  # one for all bands, as in Landsat
    HEIGHT = later("heights")  # of the model that terrain is computed from


@dataclass(frozen=True)
class Source:
    """One dataset that GDAL can open."""

    path: str
    open_options: tuple[str, ...]
    name: str
    grid: Grid
    band_count: int  # without any alpha band
    block: tuple[int, int]  # width and height of the units in which it is stored
    direct: bool  # whether a few pixels can be read without decoding their whole block
    files: tuple[str, ...]
    alpha: int | None  # the band that marks transparent pixels
    masked: bool  # whether it has a mask that all its bands share
    by_pixel: bool = False  # whether it is a GeoTIFF that stores a pixel's bands together
    # The path and any open options of a temporary copy, from which its pixels are read.
    stand_in: tuple[str, ...] = ()
    title: str = field(default="", compare=False)  # the name of its layer, if it is one

    @cached_property
    def addresses(self) -> list[str]:
        """Of those of its files that are on servers."""
        return online({self.path, *self.files})

    def open(self) -> gdal.Dataset:
        """The file itself, for its metadata."""
        own = replace(self, stand_in=())
        return own.read(lambda dataset: dataset) if self.addresses else own.open_once()

    def open_once(self) -> gdal.Dataset:
        """For its pixels, by a caller that does its own retrying."""
        path, *options = self.stand_in or (self.path, *self.open_options)
        return open_raster(path, options)

    def read(self, reading: Callable[[gdal.Dataset], Result]) -> Result:
        """One look at the dataset, with errors that name it."""

        @on_lasting_thread
        def read() -> Result:
            with gdal_scope(tr("Cannot read '{}'", self.name)):
                return reading(self.open_once())

        return patiently(read, self.addresses)

    def mask_text(self) -> str:
        """A VRT of the mask alone, since GDAL's warper ignores the mask of a band with nodata."""
        options = "-of VRT -b mask -mask none -a_nodata none -colorinterp gray"
        dataset = self.read(lambda dataset: dataset)
        return gdal.Translate("", dataset, options=options).GetMetadata("xml:VRT")[0]


class Collar(NamedTuple):
    """The bands that share one lack a value wherever all of them have the same of its values."""

    number: int
    values: tuple[float, ...]
    seen: tuple[float, ...] = ()  # those that a sample has shown
    inner: tuple[Window, ...] = ()  # the parts of their file where they are black or white


@dataclass(frozen=True)
class Band:
    """A pixel's value is `raw * scale + offset`."""

    source: Source
    index: int
    dtype: str
    name: str  # empty where neither the file's name nor its metadata says which band it is
    wavelength: float | None  # nanometres
    scale: float
    offset: float
    nodata: float | None  # a raw value
    nodata_ranges: tuple[tuple[float, float], ...] = ()  # of scaled values, as QGIS has them
    flagged_bad: bool = False
    symbology: tuple[LandClass, ...] = ()  # how its layer shows it, if that is by class
    width: float | None = None  # nanometres, at half the peak
    colour: str = ""  # such as "Red", where the file says so on purpose
    collar: Collar | None = None
    fills: tuple[int, ...] = ()  # raw values besides nodata that are no measurements
    units: Units = Units.UNKNOWN
    unit_type: str = ""  # as its file words it, such as "dB" or "ft"
    date: datetime.date | None = None  # when it was taken
    other_date: datetime.date | None = None  # where its file's name and its metadata disagree
    clouds: tuple[Band, ...] = ()  # masks of its own, whose gaps it shares
    credits: tuple[str, ...] = ()  # that whatever is made of it owes

    def rescaled(self, scale: float, offset: float) -> Band:
        """With this scale and offset in place of its own, and the same pixels as nodata."""
        raw = (np.reshape(self.nodata_ranges, (-1, 2)) - self.offset) / self.scale
        ranges = tuple((low, high) for low, high in np.sort(raw * scale + offset).tolist())
        return replace(self, scale=scale, offset=offset, nodata_ranges=ranges)

    def in_reflectance(self, scale: float, offset: float) -> Band:
        return replace(self.rescaled(scale, offset), units=Units.REFLECTANCE)

    @property
    def blank(self) -> float | None:
        """The one raw value that resampling can be told to leave out."""
        return next(iter(self.fills), None) if self.nodata is None else self.nodata

    @property
    def label(self) -> str:
        """Such as "B8A", from its name or else from that of a file that holds it alone."""
        own_file = Path(self.source.name).stem if self.source.band_count == 1 else ""
        return band_label(self.name) or band_label(own_file)

    @property
    def metadata(self) -> dict[str, str]:
        """What a file that is made of it says, so that it is read as the same band."""
        details = {"wavelength": self.wavelength, "fwhm": self.width}
        items = {key: f"{value:.10g}" for key, value in details.items() if value}
        items |= {"wavelength_units": "Nanometers"} if items else {}
        items |= {"bbl": "0"} if self.flagged_bad else {}
        items |= {"credits": CREDIT_SEPARATOR.join(self.credits)} if self.credits else {}
        return items | ({"date": str(self.date)} if self.date else {})

    @property
    def unit_name(self) -> str:
        known = self.units in (Units.REFLECTANCE, Units.RADIANCE)
        return self.units.value if known else self.unit_type

    def __str__(self) -> str:
        return self.name or (
            f"band {self.index}" if self.source.band_count > 1 else self.source.name
        )


def credits_of(bands: Iterable[Band]) -> list[str]:
    return list(dict.fromkeys(credit for band in bands for credit in band.credits))


def thumbnail(band: Band) -> np.ndarray:
    """Stored values from all over the band, at most 512 a side."""
    grid = band.source.grid
    size = {"buf_xsize": min(grid.width, 512), "buf_ysize": min(grid.height, 512)}
    return band.source.read(lambda file: file.GetRasterBand(band.index).ReadAsArray(**size))


def display_name(path: str) -> str:
    """What maps and models call an input. They get shared, so: no folder, token or password."""
    if connection := re.match(r"(\w{2,}):[^/\\]*=", path):
        return f"{connection[1]} raster"
    return Path(path.partition("?")[0]).name


def credit_record(bands: Iterable[Band]) -> dict[str, list[str]]:
    """The entry for the record of a map that is made of them, if they owe any."""
    owed = credits_of(bands)
    return {"credits": owed} if owed else {}


def band_number(name: str) -> tuple[int, str] | None:
    """(8, "A") for names such as "B8A" and "T33UUP_B08a_20m"; None where there is no number."""
    found = BAND_NUMBER.findall(RADAR_PRODUCT.sub(" ", name))
    return (int(found[-1][0]), found[-1][1].upper()) if found else None


def band_label(name: str) -> str:
    """Such as "B8A" for "T33UUP_B08a_20m"; empty where the name has no band number."""
    number = band_number(name)
    return f"B{number[0]}{number[1]}" if number else ""


def open_raster(path: str, open_options: Sequence[str]) -> gdal.Dataset:
    flags = gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR
    header = whole_header() if online([path]) else nullcontext()
    # An uncompressed GeoTIFF then gives just the pixels asked for, not whole blocks.
    with gdal.config_option("GTIFF_DIRECT_IO", "YES"), header:
        return gdal.OpenEx(path, flags, open_options=list(open_options))


def nanometres_per_unit(wavelength: float) -> int:
    """Units are often missing or wrong, but no optical band lies under 100 nm or over 100 µm."""
    return 1000 if wavelength < 100 else 1


def number_in(text: str | None) -> float:
    number = re.match(r"\s*\d+\.?\d*(e[+-]?\d+)?", text or "", re.IGNORECASE)
    return float(number[0]) if number else 0.0

"""Raster files and their bands as plain values."""

from __future__ import annotations

import datetime
import math
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from ..days import RADAR_PRODUCT, day_in, day_on_axis
from ..errors import InputError, listing
from ..gdal_scope import gdal, gdal_array, gdal_scope, on_lasting_thread
from ..language import later, tr
from ..legend import LandClass
from ..outputs import PathLike
from .grid import UNREFERENCED, Grid, Window
from .integrity import files_of
from .online import online, patiently, whole_header

Result = TypeVar("Result")

BAND_NUMBER = re.compile(r"(?<![a-z0-9])b(?:and)?[ _]?0*(\d{1,3})(a?)(?![a-z0-9])", re.IGNORECASE)
SATURATED = 65_535  # in Sentinel-2's bands
CREDIT_SEPARATOR = " | "
BRIGHTEST = 2  # reflectance, even of glints
# The entries of metadata that say when a band or a file was taken.
DATE_KEY = re.compile(r"(acquisition|sensing)_?(date|time)+|date(_acquired)?|product_start_time")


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
    by_pixel: bool = False  # whether a pixel's bands are stored together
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
        return _open(path, options)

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


def read_bands(path: PathLike, open_options: Sequence[str] = ()) -> list[Band]:
    """The data bands of a raster. An alpha band is not one of them."""
    path = os.path.expanduser(path)  # noqa: PTH111 (Path would mangle GDAL's connection strings)
    if os.path.exists(path):  # noqa: PTH110 (Path's can raise)
        path = str(Path(path).absolute())  # virtual rasters point at it from elsewhere

    def read() -> list[Band]:
        with gdal_scope(tr("Cannot open the raster '{}'", path)):
            return bands_in(_open(path, open_options), path, open_options)

    return patiently(read, online([path]))


def bands_in(dataset: gdal.Dataset, path: str, open_options: Sequence[str] = ()) -> list[Band]:
    _check_usable(dataset, path)
    grid = _grid(dataset)
    placed = "" if grid.georeferenced else _placed_text(dataset)
    stored, dataset = dataset, _open(placed, ()) if placed else dataset
    alpha = _alpha_band(dataset)
    first = dataset.GetRasterBand(1)
    source = Source(
        path=placed or path,
        open_options=() if placed else tuple(open_options),
        name=display_name(path),
        grid=_grid(dataset) if placed else grid,
        band_count=dataset.RasterCount - bool(alpha),
        block=tuple(first.GetBlockSize()),
        direct=dataset.GetDriver().ShortName == "GTiff"
        and not dataset.GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"),
        files=files_of(stored),
        alpha=alpha,
        masked=first.GetMaskFlags() == gdal.GMF_PER_DATASET,
        by_pixel=dataset.GetMetadataItem("INTERLEAVE", "IMAGE_STRUCTURE") == "PIXEL",
    )
    indices = [index for index in range(1, dataset.RasterCount + 1) if index != alpha]
    name = band_label(Path(path).stem) if len(indices) == 1 else ""
    good = re.findall(r"[\d.]+", dataset.GetMetadataItem("bbl", "ENVI") or "")
    bad = {index for index, flag in enumerate(good, 1) if not flag.strip("0.")}
    bands = [_band(dataset, index, source, name, index in bad) for index in indices]
    about = (dataset.GetMetadata(domain) for domain in ("", "IMAGERY", "ENVI"))
    named = None if path.startswith("<") else day_in(source.name) or _day_of_folder(path)
    return _dated(bands, named, day_in(*_dates(*about)))


def credits_of(bands: Iterable[Band]) -> list[str]:
    return list(dict.fromkeys(credit for band in bands for credit in band.credits))


def _day_of_folder(path: str) -> datetime.date | None:
    """As in 2023-05-01/B04.tif. A longer name may say when anything was done."""
    folder = Path(path).parent.name
    return day_in(folder) if re.fullmatch(r"[\d_.-]+", folder) else None


def _dated(
    bands: list[Band], named: datetime.date | None, recorded: datetime.date | None
) -> list[Band]:
    """A band's own date comes first, then that in the file's name, then that in its metadata."""
    own = {band.date for band in bands}
    said = {named, recorded, *own} - {None} if len(own) == 1 else set()
    days = [band.date or named or recorded for band in bands]
    other = next(iter(said - set(days)), None)
    return [replace(band, date=day, other_date=other) for band, day in zip(bands, days)]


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


def _open(path: str, open_options: Sequence[str]) -> gdal.Dataset:
    flags = gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR
    header = whole_header() if online([path]) else nullcontext()
    # An uncompressed GeoTIFF then gives just the pixels asked for, not whole blocks.
    with gdal.config_option("GTIFF_DIRECT_IO", "YES"), header:
        return gdal.OpenEx(path, flags, open_options=list(open_options))


def _check_usable(dataset: gdal.Dataset, path: str) -> None:
    if not dataset.RasterCount:
        parts = listing((name for name, _ in dataset.GetSubDatasets()), most=4)
        raise InputError(
            tr(
                "'{}' has no bands of its own. Choose one of its parts: {}. For a Sentinel-2 "
                "product, use Stack bands.",
                path,
                parts,
            )
        )
    if gdal.DataTypeIsComplex(dataset.GetRasterBand(1).DataType):
        raise InputError(tr("'{}' holds complex values. Convert them to amplitude first.", path))


def _grid(dataset: gdal.Dataset) -> Grid:
    transform, crs = dataset.GetGeoTransform(can_return_null=True), dataset.GetProjection()
    if transform is None or transform == (0, 1, 0, 0, 0, 1):
        points = dataset.GetGCPs()
        transform = points and gdal.GCPsToGeoTransform(points, False)  # if they fit it exactly
        transform, crs = (
            (transform, dataset.GetGCPProjection()) if transform else (UNREFERENCED, crs)
        )
    return Grid(dataset.RasterXSize, dataset.RasterYSize, transform, crs)


def _placed_text(dataset: gdal.Dataset) -> str:
    """A VRT that warps it as QGIS does, if only control points or RPCs say where it lies."""
    has_places = dataset.GetGCPCount() > 2 or dataset.GetMetadata("RPC")
    return _warped_text(dataset) if has_places else ""


@on_lasting_thread
def _warped_text(dataset: gdal.Dataset) -> str:
    with gdal_scope(tr("Cannot place '{}' by its control points", dataset.GetDescription())):
        outside = dataset.GetRasterBand(1).GetNoDataValue() is None
        return gdal.Warp("", dataset, format="VRT", dstAlpha=outside).GetMetadata("xml:VRT")[0]


def _alpha_band(dataset: gdal.Dataset) -> int | None:
    if dataset.RasterCount == 2 and "_(Raw)." in dataset.GetDescription():
        return 2  # Copernicus Browser's data mask, which nothing marks as one
    band = dataset.GetRasterBand(dataset.RasterCount)
    if dataset.RasterCount == 1 or band.GetColorInterpretation() != gdal.GCI_AlphaBand:
        return None
    # GeoTIFF writers flag the fourth of four Byte bands as alpha even when it is near infrared.
    # True alpha is either clear or opaque nearly everywhere.
    rows = np.linspace(0, band.YSize - 1, 7).astype(np.int64)[1:-1]
    values = np.concatenate([band.ReadAsArray(0, int(row), band.XSize, 1) for row in rows])
    dataset.FlushCache()
    between = (values > 0) & (values < values.max())
    return dataset.RasterCount if between.sum() <= (values > 0).sum() / 2 else None


def _band(dataset: gdal.Dataset, index: int, source: Source, fallback_name: str, bad: bool) -> Band:
    band = dataset.GetRasterBand(index)
    metadata = _in_header(dataset, index) | {k.lower(): v for k, v in band.GetMetadata().items()}
    name = band.GetDescription().strip()
    if re.fullmatch(rf"(band|layer)[ _]?0*{band.GetBand()}", name, re.IGNORECASE):
        name = ""  # only its position, as many programs write
    imagery, on_axis = band.GetMetadata("IMAGERY"), _day_on_axis(dataset, metadata)
    centre = number_in(metadata.get("wavelength") or imagery.get("CENTRAL_WAVELENGTH_UM"))
    width = number_in(metadata.get("fwhm")) * nanometres_per_unit(centre)
    return Band(
        source=source,
        index=band.GetBand(),
        dtype=np.dtype(gdal_array.GDALTypeCodeToNumericTypeCode(band.DataType)).name,
        name=name or (on_axis and metadata.get("netcdf_varname")) or fallback_name,
        wavelength=centre * nanometres_per_unit(centre) or None,
        scale=band.GetScale() or 1.0,
        offset=band.GetOffset() or 0.0,
        nodata=_nodata_of(band),
        flagged_bad=bad or metadata.get("bbl") in ("0", "0.0"),
        width=width or 1000 * number_in(imagery.get("FWHM_UM")) or None,
        colour=_colour(band, dataset.GetRasterBand(1), source),
        units=_units(band),
        unit_type=band.GetUnitType(),
        date=on_axis or day_in(name, *_dates(metadata)),
        credits=tuple(filter(None, metadata.get("credits", "").split(CREDIT_SEPARATOR))),
    )


def _day_on_axis(dataset: gdal.Dataset, metadata: dict[str, str]) -> datetime.date | None:
    """From a NetCDF time axis, which a GeoTIFF may have inherited."""
    if not (axes := [key for key in metadata if key.startswith("netcdf_dim_")]):
        return None
    about = {key.lower(): text for key, text in dataset.GetMetadata().items()}
    for key in axes:
        axis = key.removeprefix("netcdf_dim_")
        units, calendar = (about.get(f"{axis}#{item}", "") for item in ("units", "calendar"))
        if day := day_on_axis(metadata[key], units, calendar):
            return day
    return None


def _in_header(dataset: gdal.Dataset, index: int) -> dict[str, str]:
    """A band's entries in the lists of an ENVI header, which a GeoTIFF may have inherited."""
    lists = {
        key: (dataset.GetMetadataItem(key, "ENVI") or "").strip("{} ").split(",")
        for key in ("wavelength", "fwhm")
    }
    return {key: each[index - 1] for key, each in lists.items() if len(each) == dataset.RasterCount}


def _units(band: gdal.Band) -> Units:
    """Whole numbers are reflectance only with a scale, whatever they are called."""
    unit = band.GetUnitType().lower()
    if re.search(r"radiance|w.*\bsr", unit):
        return Units.RADIANCE
    scaled = unit == Units.REFLECTANCE.value and (band.GetScale() or 1) != 1
    return Units.REFLECTANCE if scaled else Units.UNKNOWN


def _dates(*metadata: dict[str, str]) -> list[str]:
    return [
        text for each in metadata for key, text in each.items() if DATE_KEY.fullmatch(key.lower())
    ]


def _nodata_of(band: gdal.Band) -> float | None:
    """Always the same NaN, or a band would be unequal to itself when it is read again."""
    nodata = band.GetNoDataValue()
    return math.nan if nodata is not None and math.isnan(nodata) else nodata


def nanometres_per_unit(wavelength: float) -> int:
    """Units are often missing or wrong, but no optical band lies under 100 nm or over 100 µm."""
    return 1000 if wavelength < 100 else 1


def number_in(text: str | None) -> float:
    number = re.match(r"\s*\d+\.?\d*(e[+-]?\d+)?", text or "", re.IGNORECASE)
    return float(number[0]) if number else 0.0


def _colour(band: gdal.Band, first: gdal.Band, source: Source) -> str:
    """Writers call the first three bands of any stack red, green and blue, so that says little."""
    if first.GetColorInterpretation() == gdal.GCI_RedBand and source.band_count != 3:
        return ""
    return gdal.GetColorInterpretationName(band.GetColorInterpretation())

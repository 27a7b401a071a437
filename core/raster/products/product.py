"""A download's files, and what its metadata or their names say of them."""

from __future__ import annotations

import math
import os
import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError
from ...gdal_scope import gdal, gdal_silence, read_bytes
from ...language import later, tr
from ...outputs import PathLike
from ..bands import Band, Units

ARCHIVES = {".zip": "/vsizip/", ".tar": "/vsitar/", ".tar.gz": "/vsitar/", ".tgz": "/vsitar/"}
RASTERS = (".tif", ".tiff", ".jp2", ".img")
MAX_METADATA_BYTES = 8 * 2**20


def gdal_path(path: PathLike) -> str:
    """An absolute path with forward slashes, which for an archive leads into it."""
    name = os.fspath(path)
    if not name.startswith("/vsi"):
        name = Path(name).expanduser().absolute().as_posix()
    prefix = next((p for ending, p in ARCHIVES.items() if name.lower().endswith(ending)), "")
    return name if name.startswith(prefix) else prefix + name


def is_archive(path: str) -> bool:
    return path.lower().endswith(tuple(ARCHIVES))


def is_folder(path: str) -> bool:
    with gdal_silence():
        status = gdal.VSIStatL(path)
    return bool(status and status.IsDirectory())


def files_in(folder: str, depth: int = 0) -> list[str]:
    """What a folder holds, down to `depth` folders below it, except hidden files."""
    with gdal_silence():
        names = sorted(gdal.ReadDir(folder) or ())
    found = [f"{folder}/{name}" for name in names if not name.startswith((".", "__MACOSX"))]
    inner = [files_in(path, depth - 1) for path in found if depth and is_folder(path)]
    return [*found, *(path for paths in inner for path in paths)]


def is_raster(path: str) -> bool:
    return path.lower().endswith(RASTERS)


def stem(path: str) -> str:
    """What a file is known by, whatever its folder, format and case."""
    return posixpath.splitext(posixpath.basename(path.replace("\\", "/")))[0].upper()


def read_text(path: str) -> str:
    if (content := read_bytes(path, MAX_METADATA_BYTES + 1)) is None:
        raise InputError(tr("Cannot open '{}'. Check that it exists.", path))
    if len(content) > MAX_METADATA_BYTES:
        raise InputError(
            tr("'{}' is over {} MB, the limit for metadata.", path, MAX_METADATA_BYTES >> 20)
        )
    return content.decode(errors="replace")


TOP, SURFACE = later("top-of-atmosphere reflectance"), later("surface reflectance")
FILL = 0  # in the band files of Landsat and Sentinel-2 alike


class BandCalibration(NamedTuple):
    label: str  # such as "B8A"
    scale: float
    offset: float


class Product(NamedTuple):
    sensor: str  # a key of the sensor table
    level: str  # TOP or SURFACE
    calibrations: Mapping[str, BandCalibration]  # by the stem of each band's file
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


ESA_FILE = re.compile(r"T\d\d[A-Z]{3}_\d{8}T\d{6}_B(?:[01]\d|8A)(_\d0M)?$")
PLANET = re.compile(
    r"(.*_ANALYTIC(?:MS)?(?:_8B)?)((?:_(?:SR|TOAR|8B|HARMONIZED|CLIP|FILE|FORMAT))*)$"
)
PLANET_RADIANCE = re.compile(r".*_ANALYTICMS(?!.*(_SR|TOA|REFL|UDM))")  # with any ending
BROWSER_FILE = re.compile(r".*SENTINEL-2_L(1C|2A)_B(?:[01]\d|8A)_\(RAW\)")
BROWSER_FULL_SCALES = {"uint8": 255, "uint16": 65_535}  # with the offset already taken off
TIMES_10_000 = re.compile(
    r"HLS\.(S30\..*\.B(?:[01]\d|8A)|L30\..*\.B0\d)$"
    r"|L[CTE]0\d_.*_SR_BAND\d$"  # Landsat Collection 1
    r"|SENTINEL2[A-D]_.*_[FS]RE_B"  # Theia
    r"|.*_ANALYTICMS.*_(SR|TOAR)(_(?!UDM)|$)"
)
COEFFICIENT = re.compile(
    r"bandNumber>(\d+)<(?:(?!bandNumber>\d).)*?reflectanceCoefficient>([^<]*)", re.S
)


def is_named(band: Band) -> bool:
    return any(
        each.match(stem(band.source.name))
        for each in (ESA_FILE, PLANET, PLANET_RADIANCE, BROWSER_FILE, TIMES_10_000)
    )


def scaled_by_name(band: Band) -> Band:
    """With its product's units, unless it has a scale of its own."""
    name = stem(band.source.name)
    if band.scale != 1:
        return band
    if BROWSER_FILE.match(name):
        return band.in_reflectance(1 / BROWSER_FULL_SCALES.get(band.dtype, 1), 0)
    if band.dtype.endswith("int16"):  # or it has been converted since
        if TIMES_10_000.match(name):
            return band.in_reflectance(1e-4, 0)
        if found := PLANET.match(name):
            return _planet(band, found[1])
    return replace(band, units=Units.RADIANCE) if PLANET_RADIANCE.match(name) else band


def _planet(band: Band, scene: str) -> Band:
    """Radiance, which an XML file beside it turns into reflectance band by band."""
    for file in files_in(posixpath.dirname(band.source.path.replace("\\", "/"))):
        if stem(file).startswith(f"{scene}_METADATA") and file.lower().endswith(".xml"):
            found = COEFFICIENT.findall(read_text(file))
            fields = Fields(file, {f"reflectanceCoefficient {at}": text for at, text in found})
            if len(found) == band.source.band_count:
                scale = fields.number(f"reflectanceCoefficient {band.index}", low=1e-12)
                return band.in_reflectance(scale, 0)
    return replace(band, units=Units.RADIANCE)

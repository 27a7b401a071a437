"""From downloads and loose files to bands that know their sensor, scale and offset."""

from __future__ import annotations

import os
import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...days import day_in, day_texts, without_days
from ...errors import InputError, listing
from ...gdal_scope import gdal, gdal_silence
from ...job import Job
from ...kernels import measured
from ...language import tr
from ...outputs import PathLike
from ..band_reading import read_bands
from ..bands import BRIGHTEST, SATURATED, Band, band_label, thumbnail
from ..sensors import SENSORS, role_in
from ..series import plain_words
from . import landsat, sentinel
from .product import (
    FILL,
    PLANET,
    Product,
    files_in,
    gdal_path,
    is_archive,
    is_folder,
    is_raster,
    stem,
)

SAFE_MANIFEST = "/manifest.safe"
PRODUCT_NAME = re.compile(r"(S2[A-D]_MSI|L[CEMOT]0\d_L[12])\w+", re.IGNORECASE)
COMPOSITE = "SPECTRACOVER_COMPOSITE"  # the metadata item with the statistic of several dates
SEARCH_DEPTH = 2  # folders in which to look for products, as a ZIP unpacks to X/X.SAFE


class CatalogueEntry(NamedTuple):
    band: Band
    level: str = ""  # what its values are, if a product says so
    picked: bool = True  # whether the user named its file, and not just its product


def is_download(path: PathLike) -> bool:
    """Whether this is a product, an archive or a folder of bands, and not one raster."""
    name = gdal_path(path)
    if is_archive(name) or _is_metadata(name) or name.endswith(SAFE_MANIFEST) or _variables(name):
        return True
    return os.path.isdir(name) and bool(_contents(name))  # noqa: PTH112 (Path's can raise)


def catalogue(inputs: Sequence[PathLike | Sequence[Band]], job: Job) -> list[CatalogueEntry]:
    """Every band of some downloads, raster files and rasters that are already open."""
    entries: list[CatalogueEntry] = []
    known: dict[str, Product] = {}
    for each in inputs:
        job.check()
        if not isinstance(each, (str, os.PathLike)):
            entries += _loose(each, known)
        elif is_download(each):
            entries += _download(gdal_path(each), known, job)
        elif is_folder(gdal_path(each)) and not _opens(each):
            raise InputError(tr("The folder '{}' holds no product and no band files.", each))
        else:
            entries += _loose(read_bands(each), known)
    return list({(e.band.source.path, e.band.index): e for e in entries}.values())


def _opens(path: PathLike) -> bool:
    """Some raster formats are folders."""
    try:
        return bool(read_bands(path))
    except InputError:
        return False


def _variables(path: str) -> list[str]:
    """Those of a NetCDF cube that has several over time, each of which GDAL opens by itself."""
    with gdal_silence():
        dataset = path.lower().endswith((".nc", ".nc4")) and gdal.Open(path)
        parts = dataset.GetSubDatasets() if dataset else []
    return [name for name, about in parts if re.match(r"\[\d+x\d+x\d+\]", about)]


def _is_metadata(path: str) -> bool:
    return bool(landsat.METADATA.search(path) or sentinel.METADATA.search(path))


def _contents(folder: str) -> list[str]:
    """A folder's products, packed or not, unless band files lie nearer its top. Failing those, its
    rasters or archives."""
    for depth in range(SEARCH_DEPTH + 1):
        files = files_in(folder, depth)
        if any(map(_is_metadata, files)):
            return _products(folder, depth and SEARCH_DEPTH)
        rasters = list(filter(is_raster, files))
        if _named_as_bands(rasters)[1:] or any(PLANET.match(stem(file)) for file in rasters):
            return rasters
        if others := rasters or _archives(files):
            return _products(folder, SEARCH_DEPTH) or others
    return []


def _archives(files: list[str]) -> list[str]:
    return [file for file in files if is_archive(file) and not file.startswith("/vsi")]


def _products(folder: str, depth: int) -> list[str]:
    """An archive counts unless it has been unpacked. Beside products, it must be named as one."""
    files = files_in(folder, depth)
    unpacked = _one_form_each(list(filter(_is_metadata, files)))
    names = " ".join(file.removeprefix(folder) for file in unpacked).upper()
    packed = {
        found[0]: file for file in _archives(files) if (found := PRODUCT_NAME.match(stem(file)))
    }
    return [*unpacked, *(file for name, file in packed.items() if name not in names)]


def _one_form_each(files: list[str]) -> list[str]:
    """Landsat's metadata come as text, XML and JSON, with the same entries."""
    ranked = sorted(files, key=lambda file: file.lower().endswith(".txt"))
    return sorted({file.rpartition(".")[0]: file for file in ranked}.values())


def _download(path: str, known: dict[str, Product], job: Job) -> list[CatalogueEntry]:
    if landsat.METADATA.search(path):
        twins = [f for f in files_in(posixpath.dirname(path)) if stem(f) == stem(path)]
        path = next(iter(_one_form_each(list(filter(_is_metadata, twins)))), path)
    path = path.removesuffix(SAFE_MANIFEST)
    if _is_metadata(path):
        return _whole_product(path, known, job)
    if variables := _variables(path):
        return [
            CatalogueEntry(band, picked=False) for each in variables for band in read_bands(each)
        ]
    if is_raster(path):
        return [entry._replace(picked=False) for entry in _loose(read_bands(path), known)]
    if not (contents := _contents(path)):
        raise InputError(
            tr(
                "'{}' is missing or damaged, or holds no Landsat or Sentinel-2 product and no "
                "band files.",
                posixpath.basename(path),
            )
        )
    if is_raster(contents[0]) and contents[1:]:
        contents = _band_files(contents, job)
    if path.lower().endswith("gz"):
        job.warn(tr("'{}' is slow to read. Unpack it for speed.", posixpath.basename(path)))
    return [entry for each in contents for entry in _download(gdal_path(each), known, job)]


def _named_as_bands(files: list[str]) -> list[str]:
    named = [file for file in files if band_label(stem(file)) or role_in(stem(file))]
    planet = [file for file in files if PLANET.match(stem(file))]
    named = [file for file in planet if "_SR" in stem(file)] or planet or named
    written = day_texts(list(map(stem, files)))
    dated = [file for file, text in zip(files, written) if text or day_in(stem(file))]
    if dated[1:] and not any(band_label(stem(f)) or role_in(stem(f)) != "quality" for f in named):
        return dated  # a file for each date
    return named + [file for file in files if planet and "_UDM2" in stem(file)]


def _without_strays(files: list[str]) -> list[str]:
    """Among the files of several dates, one with a name and bands of its own is no date."""
    kinds = {file: plain_words(stem(file)) for file in files if day_in(stem(file))}
    counts = Counter(kinds.values())
    usual = max(kinds, key=lambda file: counts[kinds[file]], default="")
    if not usual or counts[kinds[usual]] < 2 or PLANET.match(stem(usual)):
        return files

    def strays(file: str) -> bool:
        if counts[kinds[file]] > 1 or band_label(stem(file)) or role_in(stem(file)):
            return False
        own, others = ([without_days(b.name) for b in read_bands(each)] for each in (file, usual))
        return len(own) != len(others) or (len(own) == 1 and not (own[0] and own == others))

    return [file for file in files if file not in kinds or not strays(file)]


def _without_composites(files: list[str], job: Job) -> list[str]:
    """One that was saved beside its dates would count them twice."""
    dated = [file for file in _named_as_bands(files) if not band_label(stem(file))]
    with gdal_silence():
        made = [f for f in dated if (raster := gdal.Open(f)) and raster.GetMetadataItem(COMPOSITE)]
    if not made or len(dated) - len(made) < 2:
        return files
    job.info(tr("Composites left out: {}.", listing(map(posixpath.basename, made))))
    return [file for file in files if file not in made]


def _band_files(files: list[str], job: Job) -> list[str]:
    """A folder may also hold maps and labels, which must not become features."""
    files = _without_composites(files, job)
    named = _without_strays(_named_as_bands(files))
    others = listing(posixpath.basename(file) for file in files if file not in named)
    if len(named) < 2 and not any(PLANET.match(stem(file)) for file in files):
        raise InputError(
            tr("The names of {} do not say which are bands. Choose the files themselves.", others)
        )
    if others:
        job.info(tr("Files left out, not named as bands: {}.", others))
    return named


def _whole_product(path: str, known: dict[str, Product], job: Job) -> list[CatalogueEntry]:
    product = _product(path, known)
    stems = {stem(file) for file in product.files}
    if not (present := {c.label for key, c in product.calibrations.items() if key in stems}):
        raise InputError(tr("None of the band files of '{}' is there. Keep them together.", path))
    if absent := sorted({c.label for c in product.calibrations.values()} - present):
        job.warn(
            tr("Band files missing beside '{}': {}.", posixpath.basename(path), ", ".join(absent))
        )
    bands = [band for file in product.files for band in read_bands(file)]
    first = next(b.source.name for b in bands if stem(b.source.path) in product.calibrations)
    dated = (replace(band, date=day_in(first)) for band in bands)  # masks' names may have none
    return [_calibrated(band, product)._replace(picked=False) for band in dated]


def _product(path: str, known: dict[str, Product]) -> Product:
    if path not in known:
        read = landsat.read_landsat if landsat.METADATA.search(path) else sentinel.read_sentinel
        known[path] = read(path)
    return known[path]


def calibrated(band: Band) -> Band:
    """With the scaling of the Landsat or Sentinel-2 product that its file belongs to, if any."""
    if band.source.band_count > 1 or not band.source.files:
        return band
    original = replace(band.source, path=band.source.files[0])  # a decoded copy lies elsewhere
    return replace(_loose([replace(band, source=original)], {})[0].band, source=band.source)


def _loose(bands: Sequence[Band], known: dict[str, Product]) -> list[CatalogueEntry]:
    """A band file that still lies in its product is calibrated by it."""
    path = bands[0].source.path.replace("\\", "/")
    beside = files_in(posixpath.dirname(path))
    metadata = [
        f for f in beside if landsat.METADATA.search(f) and stem(path).startswith(stem(f)[:-3])
    ]
    if "/GRANULE/" in path:
        metadata += filter(_is_metadata, files_in(path.rpartition("/GRANULE/")[0]))
    product = (
        _product(_one_form_each(metadata)[0], known) if metadata else landsat.level_2_by_name(path)
    )
    return [_calibrated(band, product) if product else CatalogueEntry(band) for band in bands]


def _is_converted(band: Band) -> bool:
    """Whether a file that kept its name holds reflectance already."""
    values = thumbnail(band)
    return bool(values[measured(values) & (values != band.nodata)].max(initial=0) <= BRIGHTEST)


def _calibrated(band: Band, product: Product) -> CatalogueEntry:
    calibration = product.calibrations.get(stem(band.source.path))
    if calibration is None or band.source.band_count > 1:
        return CatalogueEntry(band)
    label, scale, offset = calibration
    channel = SENSORS[product.sensor].channel(label)
    band = replace(band, name=label, wavelength=channel.wavelength, width=channel.width)
    if band.dtype.startswith("float") and _is_converted(band):
        return CatalogueEntry(band)
    band = (band.rescaled if channel.role == "thermal" else band.in_reflectance)(scale, offset)
    clipped = (
        [band.nodata * scale + offset] if band.nodata and measured(np.array(band.nodata)) else []
    )
    ranges = (*band.nodata_ranges, *zip(clipped, clipped))
    fills = (SATURATED,) if product.sensor == "sentinel-2" else ()
    return CatalogueEntry(
        replace(band, nodata=FILL, nodata_ranges=ranges, fills=fills), product.level
    )

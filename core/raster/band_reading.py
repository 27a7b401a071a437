"""What a raster's file says of its grid and its bands, read through GDAL."""

from __future__ import annotations

import datetime
import math
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..days import day_in, day_on_axis
from ..errors import InputError, listing
from ..gdal_scope import gdal, gdal_array, gdal_scope, on_lasting_thread
from ..language import tr
from ..outputs import PathLike
from .bands import (
    CREDIT_SEPARATOR,
    Band,
    Source,
    Units,
    band_label,
    display_name,
    nanometres_per_unit,
    number_in,
    open_raster,
)
from .grid import UNREFERENCED, Grid
from .integrity import files_of
from .online import online, patiently

# The entries of metadata that say when a band or a file was taken.
DATE_KEY = re.compile(r"(acquisition|sensing)_?(date|time)+|date(_acquired)?|product_start_time")


def read_bands(path: PathLike, open_options: Sequence[str] = ()) -> list[Band]:
    """The data bands of a raster. An alpha band is not one of them."""
    path = os.path.expanduser(path)  # noqa: PTH111 (Path would mangle GDAL's connection strings)
    if os.path.exists(path):  # noqa: PTH110 (Path's can raise)
        path = str(Path(path).absolute())  # virtual rasters point at it from elsewhere

    def read() -> list[Band]:
        with gdal_scope(tr("Cannot open the raster '{}'", path)):
            return bands_in(open_raster(path, open_options), path, open_options)

    return patiently(read, online([path]))


def bands_in(dataset: gdal.Dataset, path: str, open_options: Sequence[str] = ()) -> list[Band]:
    _check_usable(dataset, path)
    grid = _grid(dataset)
    placed = "" if grid.georeferenced else _placed_text(dataset)
    stored, dataset = dataset, open_raster(placed, ()) if placed else dataset
    alpha = _alpha_band(dataset)
    first, is_tiff = dataset.GetRasterBand(1), dataset.GetDriver().ShortName == "GTiff"
    source = Source(
        path=placed or path,
        open_options=() if placed else tuple(open_options),
        name=display_name(path),
        grid=_grid(dataset) if placed else grid,
        band_count=dataset.RasterCount - bool(alpha),
        block=tuple(first.GetBlockSize()),
        direct=is_tiff and not dataset.GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"),
        files=files_of(stored),
        alpha=alpha,
        masked=first.GetMaskFlags() == gdal.GMF_PER_DATASET,
        by_pixel=is_tiff and dataset.GetMetadataItem("INTERLEAVE", "IMAGE_STRUCTURE") == "PIXEL",
    )
    indices = [index for index in range(1, dataset.RasterCount + 1) if index != alpha]
    name = band_label(Path(path).stem) if len(indices) == 1 else ""
    good = re.findall(r"[\d.]+", dataset.GetMetadataItem("bbl", "ENVI") or "")
    bad = {index for index, flag in enumerate(good, 1) if not flag.strip("0.")}
    bands = [_band(dataset, index, source, name, index in bad) for index in indices]
    about = (dataset.GetMetadata(domain) for domain in ("", "IMAGERY", "ENVI"))
    named = None if path.startswith("<") else day_in(source.name) or _day_of_folder(path)
    return _dated(bands, named, day_in(*_dates(*about)))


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


def _colour(band: gdal.Band, first: gdal.Band, source: Source) -> str:
    """Writers call the first three bands of any stack red, green and blue, so that says little."""
    if first.GetColorInterpretation() == gdal.GCI_RedBand and source.band_count != 3:
        return ""
    return gdal.GetColorInterpretationName(band.GetColorInterpretation())

"""From what users hand over, paths or QGIS layers, to the core's plain values."""

from __future__ import annotations

import os
from pathlib import Path
from types import ModuleType
from typing import Any

from .core.errors import InputError
from .core.job import Job
from .core.language import tr
from .core.library.files import is_library, read_library
from .core.library.spectra import LibraryLabels
from .core.products.catalogue import is_download
from .core.raster.bands import Band, read_bands
from .core.raster.codes import single_band
from .core.raster.mask import Region
from .core.raster.stack import Stack, stack_rasters
from .core.training.feature_labels import LabelledFeatures
from .core.training.raster_labels import LabelRaster
from .core.vector.features import AS_FOUND, Features, is_vector, located, read_features
from .core.vector.point_table import Coordinates


def as_bands(raster: Any) -> list[Band]:
    return read_bands(raster) if _is_path(raster) else _adapter(raster).bands_of(raster)


def as_list(rasters: Any) -> list[Any]:
    return list(rasters) if isinstance(rasters, (list, tuple)) else [rasters]


def as_stack(imagery: Any, job: Job) -> Stack:
    return stack_rasters([_imagery_bands(raster, job) for raster in as_list(imagery)], job)


def as_downloads(imagery: Any) -> list[Any]:
    """What `stack_downloads` takes."""
    return [each if _is_path(each) else as_bands(each) for each in as_list(imagery)]


def as_features(vector: Any, coordinates: Coordinates = AS_FOUND) -> Features:
    if isinstance(vector, Features):
        return vector
    if _is_path(vector):
        return read_features(vector, coordinates)
    return located(_adapter(vector).features_of(vector), coordinates)


def as_band(raster: Any, role: str = "") -> Band:
    return single_band(as_bands(raster), role)


def as_band_or_features(value: Any, role: str) -> Band | Features:
    return as_features(value) if _holds_features(value) else as_band(value, role)


def as_labels(
    labels: Any,
    field: str | None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
) -> LabelledFeatures | LabelRaster:
    if not _holds_features(labels):
        return LabelRaster(as_band(labels, tr("a label raster")), unlabelled)
    crs = table_crs.toWkt() if hasattr(table_crs, "toWkt") else table_crs
    features = as_features(labels, Coordinates(x_field, y_field, crs))
    return LabelledFeatures(features, field, name_field, unlabelled)


def as_training(
    labels: Any,
    field: str | None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    *coordinates: Any,
) -> LabelledFeatures | LabelRaster | LibraryLabels:
    if _is_path(labels) and not any(coordinates) and is_library(labels):
        return LibraryLabels(read_library(labels), field)
    return as_labels(labels, field, name_field, unlabelled, *coordinates)


def as_region(mask: Any, extent: Any) -> Region:
    if hasattr(extent, "xMinimum"):
        extent = extent.xMinimum(), extent.yMinimum(), extent.xMaximum(), extent.yMaximum()
    if mask is not None and not isinstance(mask, Band):
        mask = as_band_or_features(mask, tr("a mask"))
    return Region(mask, None if extent is None else tuple(extent))


def _imagery_bands(raster: Any, job: Job) -> list[Band]:
    """A product is taken as `stackbands` would stack it."""
    if _is_path(raster) and is_download(raster):
        from .core.products.stacking import stack_downloads

        return stack_downloads([raster], job).bands(Path(raster).name)
    return as_bands(raster)


def _is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def _holds_features(value: Any) -> bool:
    if _is_path(value):
        return is_vector(value)
    return isinstance(value, Features) or hasattr(value, "getFeatures")


def _adapter(layer: object) -> ModuleType:
    """QGIS is only imported once one of its layers turns up."""
    if not hasattr(layer, "dataProvider"):
        raise InputError(tr("Expected a path or a QGIS layer, not {}.", type(layer).__name__))
    from . import layers

    return layers

"""From what users hand over, paths, QGIS layers or data frames, to the core's plain values."""

from __future__ import annotations

import os
from collections.abc import Hashable
from itertools import repeat
from types import ModuleType
from typing import Any

from .core.errors import InputError
from .core.job import Job
from .core.language import tr
from .core.raster.band_reading import read_bands
from .core.raster.band_selection import BANDS, chosen_bands
from .core.raster.bands import Band
from .core.raster.class_map import single_band
from .core.raster.mask import Region
from .core.raster.products.stacking import imagery_bands
from .core.raster.series import DATES
from .core.raster.stack import Stack, stack_rasters, with_heights
from .core.raster.vectors.features import (
    AS_FOUND,
    Feature,
    Features,
    is_vector,
    located,
    read_features,
)
from .core.raster.vectors.point_table import Coordinates
from .core.samples.feature_labels import LabelledFeatures
from .core.samples.library import LibraryLabels
from .core.samples.raster_labels import LabelRaster
from .core.table import Table


def as_bands(raster: Any) -> list[Band]:
    return read_bands(raster) if is_path(raster) else _adapter(raster).bands_of(raster)


def as_list(rasters: Any) -> list[Any]:
    return list(rasters) if isinstance(rasters, (list, tuple)) else [rasters]


def as_stack(imagery: Any, job: Job, dates: Any = None) -> Stack:
    rasters = [as_imagery_bands(raster, job) for raster in as_list(imagery)]
    return stack_rasters(rasters, job, None if dates is None else DATES.clean(dates))


def as_features(vector: Any, coordinates: Coordinates | None = AS_FOUND) -> Features:
    if isinstance(vector, Features):
        return vector
    if is_path(vector):
        return read_features(vector, coordinates)
    if table := _table_in(vector):
        features = _table_features(table)
    elif is_frame(vector):
        features = _frame_features(vector)
    else:
        features = _adapter(vector).features_of(vector)
    return located(features, coordinates) if coordinates else features


def as_band(raster: Any, role: str = "") -> Band:
    return single_band(as_bands(raster), role)


def as_band_or_features(value: Any, role: str) -> Band | Features:
    return as_features(value) if holds_features(value) else as_band(value, role)


def as_labels(
    labels: Any,
    field: str | None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
) -> LabelledFeatures | LabelRaster:
    if not holds_features(labels):
        return LabelRaster(as_band(labels, tr("a label raster")), unlabelled)
    features = as_features(labels, Coordinates(x_field, y_field, as_crs(table_crs)))
    return LabelledFeatures(features, field, name_field, unlabelled)


def as_training(
    labels: Any,
    field: str | None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    *coordinates: Any,
) -> LabelledFeatures | LabelRaster | LibraryLabels:
    from .core.samples.library_files import is_library, read_library

    if is_path(labels) and not any(coordinates) and is_library(labels):
        return LibraryLabels(read_library(labels), field)
    return as_labels(labels, field, name_field, unlabelled, *coordinates)


def as_region(mask: Any, extent: Any) -> Region:
    if mask is not None and not isinstance(mask, Band):
        mask = as_band_or_features(mask, tr("a mask"))
    return Region(mask, None if extent is None else as_bounds(extent))


def as_imagery_bands(raster: Any, job: Job) -> list[Band]:
    return imagery_bands(raster, job) if is_path(raster) else as_bands(raster)


def as_bounds(extent: Any) -> tuple[float, ...]:
    if hasattr(extent, "xMinimum"):
        return extent.xMinimum(), extent.yMinimum(), extent.xMaximum(), extent.yMaximum()
    return tuple(extent)


def as_crs(crs: Any) -> Any:
    return crs.toWkt() if hasattr(crs, "toWkt") else crs


def is_frame(value: object) -> bool:
    """pandas is never imported: its frames are known by what they can do."""
    return hasattr(value, "to_dict") and (hasattr(value, "columns") or hasattr(value, "to_wkb"))


def _table_in(value: object) -> Table | None:
    """A table that a function kept in memory, or the result that stands for it."""
    table = getattr(value, "output", value)
    return table if isinstance(table, Table) else None


def _table_features(table: Table) -> Features:
    rows = [
        Feature(number, shape, {name: None if cell != cell else cell for name, cell in row.items()})
        for number, (row, shape) in enumerate(zip(table, table.geometries or repeat(b"")), 1)
    ]
    return Features(type(table).__name__, table.crs, list(table.columns), rows)


def _frame_features(frame: Any) -> Features:
    """Of a GeoDataFrame or GeoSeries, or of a DataFrame whose columns may hold coordinates."""
    frame = frame.to_frame() if frame.ndim == 1 else frame
    if named := [n for n in frame.index.names if n is not None and n not in frame.columns]:
        frame = frame.reset_index(named)  # where `dissolve` leaves the class
    shapes, crs = [b""] * len(frame), ""
    if hasattr(frame, "to_wkb"):
        shapes, crs = frame.geometry.to_wkb().tolist(), frame.crs.to_wkt() if frame.crs else ""
        frame = frame.drop(columns=frame.geometry.name)
    fields = list(map(str, frame.columns))
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    rows = [
        Feature(number, shape or b"", dict(zip(fields, map(_hashable, row))))
        for number, (shape, row) in enumerate(zip(shapes, cells))
    ]
    return Features(type(frame).__name__, crs, fields, rows)


def _hashable(value: Any) -> Hashable:
    return value if value is None or isinstance(value, (str, int, float)) else str(value)


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def holds_features(value: Any) -> bool:
    if is_path(value):
        return is_vector(value)
    return _is_layer(value) or is_frame(value)


def _is_layer(value: object) -> bool:
    return isinstance(value, Features) or hasattr(value, "getFeatures") or bool(_table_in(value))


def _adapter(layer: object) -> ModuleType:
    """QGIS is only imported once one of its layers turns up."""
    if not hasattr(layer, "dataProvider"):
        raise InputError(tr("Expected a path or a QGIS layer, not {}.", type(layer).__name__))
    from . import layers

    return layers


def is_array(value: object) -> bool:
    """Whether it holds the values themselves, and is no file, layer or list of those."""
    first = next(iter(value), None) if isinstance(value, (list, tuple)) else value
    return not (is_path(value) or hasattr(first, "dataProvider") or _is_layer(value))


def as_chosen_stack(
    imagery: Any, bands: Any, job: Job, dates: Any = None, terrain: Any = None
) -> Stack:
    numbers = None if bands is None else BANDS.clean(bands)
    stack = chosen_bands(as_stack(imagery, job, dates), numbers, job)
    return (
        stack
        if terrain is None
        else with_heights(stack, as_band(terrain, tr("a height model")), job)
    )


def as_segments(segments: Any) -> Band | Features | None:
    return None if segments is None else as_band_or_features(segments, tr("a raster of segments"))

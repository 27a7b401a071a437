"""GDAL's error handling, scoped to one thread, because other plugins share the process."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from osgeo import gdal, ogr, osr

from .errors import InputError, SpectracoverError
from .language import tr


@contextmanager
def gdal_scope(failure: str, error: type[SpectracoverError] = InputError) -> Iterator[None]:
    """Turn any GDAL error in the block into `error`, with a message that starts with `failure`."""
    with gdal.ExceptionMgr(), ogr.ExceptionMgr(), osr.ExceptionMgr(), gdal.quiet_errors():
        try:
            yield
        except RuntimeError as cause:
            raise error(f"{failure}: {str(cause) or tr('it is damaged or incomplete.')}") from cause
        finally:
            gdal.ErrorReset()  # or GDAL 3.8 raises it again on leaving the block


def spatial_reference(wkt: str) -> osr.SpatialReference:
    """A CRS whose coordinates are always x (east), then y."""
    crs = osr.SpatialReference(wkt)
    crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return crs


@lru_cache(maxsize=64)
def same_crs(first: str, second: str) -> bool:
    """As in QGIS, data without a CRS are taken to be in that of the other data."""
    if first == second or not first or not second:
        return True
    with gdal_scope(tr("Cannot read a CRS")):
        return bool(spatial_reference(first).IsSame(spatial_reference(second)))


def transformation(source: str, target: str) -> osr.CoordinateTransformation:
    return _transformation(spatial_reference(source), spatial_reference(target))


def _transformation(
    source: osr.SpatialReference, target: osr.SpatialReference
) -> osr.CoordinateTransformation:
    found = osr.CoordinateTransformation(source, target)
    # One from this version's cache may still use the PROJ context of a thread that has ended,
    # which corrupts memory (OSGeo/gdal pull request 11846). Inverting makes a fresh one.
    return found.GetInverse().GetInverse() if gdal.__version__ == "3.10.2" else found


def reproject_bounds(bounds: tuple[float, ...], source: str, target: str) -> tuple[float, ...]:
    """The rectangle (west, south, east, north) that holds this one in another CRS."""
    if same_crs(source, target):
        return bounds
    with gdal_scope(tr("Cannot reproject an extent")):
        return transformation(source, target).TransformBounds(*bounds, 21)


def reproject(
    x: np.ndarray, y: np.ndarray, source: osr.SpatialReference, target: osr.SpatialReference
) -> np.ndarray:
    """The new x and y, stacked; NaN for points that the target CRS cannot hold."""
    convert = _transformation(source, target)
    with osr.ExceptionMgr(useExceptions=False):
        points = np.array(convert.TransformPoints(np.stack([x.ravel(), y.ravel()], 1).tolist()))
    return np.where(np.isfinite(points), points, np.nan).T[:2].reshape(2, *x.shape)

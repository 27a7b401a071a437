"""GDAL's error handling, scoped to one thread, because other plugins share the process."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

import numpy as np
from osgeo import gdal, ogr, osr

from .errors import InputError, SpectracoverError
from .language import tr

Function = TypeVar("Function", bound=Callable[..., Any])

# This version caches transformations with the PROJ context of the last thread that used them. A
# later thread with the same id then uses freed memory (OSGeo/gdal pull request 11846).
STALE_CONTEXTS = gdal.__version__ == "3.10.2"

_thread = threading.local()
_pools: list[ThreadPoolExecutor] = []  # its threads hold this, and so outlive a plugin's reload
_pools.append(ThreadPoolExecutor(None, "spectracover-gdal", setattr, (_thread, "pools", _pools)))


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


def on_lasting_thread(function: Function) -> Function:
    """For whatever may warp a raster: where contexts go stale, it runs on threads that never end.

    The function must enter its own `gdal_scope`.
    """

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        if hasattr(_thread, "pools"):
            return function(*arguments, **named)
        return _pools[0].submit(function, *arguments, **named).result()

    return cast(Function, call) if STALE_CONTEXTS else function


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
    return found.GetInverse().GetInverse() if STALE_CONTEXTS else found  # inverses are not cached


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

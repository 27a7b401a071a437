"""GDAL: importing it, handling its errors within one thread, and coordinate systems."""

from __future__ import annotations

import math
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from .errors import InputError, SpectracoverError
from .language import tr
from .packages import require


class _ImportedOnUse:
    """One of GDAL's modules. Work on arrays never uses them, and so runs without GDAL."""

    def __init__(self, name: str) -> None:
        self._name = f"osgeo.{name}"

    def __getattr__(self, attribute: str) -> Any:
        module = sys.modules.get(self._name)
        if not hasattr(module, attribute):  # not imported yet, or only half, by another thread
            module = require(self._name, "gdal", tr("Reading files"))
        return getattr(module, attribute)


if TYPE_CHECKING:
    from osgeo import gdal as gdal
    from osgeo import gdal_array as gdal_array
    from osgeo import ogr as ogr
    from osgeo import osr as osr
else:
    gdal, gdal_array, ogr, osr = map(_ImportedOnUse, ("gdal", "gdal_array", "ogr", "osr"))

Function = TypeVar("Function", bound=Callable[..., Any])

# This version caches transformations with the PROJ context of the last thread that used them. A
# later thread with the same id then uses freed memory (OSGeo/gdal pull request 11846).
STALE_CONTEXTS = "3.10.2"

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


@contextmanager
def gdal_silence() -> Iterator[None]:
    """For looking at what may not be there: GDAL gives None, and says nothing."""
    with gdal.ExceptionMgr(useExceptions=False), gdal.quiet_errors():
        yield


def read_bytes(path: str, count: int, start: int = 0) -> bytes | None:
    """Up to `count` bytes of any file that GDAL reaches. None if it cannot be opened."""
    with gdal_silence():
        if (file := gdal.VSIFOpenL(path, "rb")) is None:
            return None
        gdal.VSIFSeekL(file, start, 0)
        content = gdal.VSIFReadL(1, count, file) or b""
        gdal.VSIFCloseL(file)
    return bytes(content)


def on_lasting_thread(function: Function) -> Function:
    """For whatever may warp a raster: where contexts go stale, it runs on threads that never end.

    The function must enter its own `gdal_scope`.
    """

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        if gdal.__version__ != STALE_CONTEXTS or hasattr(_thread, "pools"):
            return function(*arguments, **named)
        return _pools[0].submit(copy_context().run, function, *arguments, **named).result()

    return cast(Function, call)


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


@lru_cache(maxsize=64)
def full_turn(wkt: str) -> float:
    """The x that goes once round the Earth, in a CRS where x repeats; otherwise 0."""
    if not wkt:
        return 0
    with gdal_scope(tr("Cannot read a CRS")):
        crs = spatial_reference(wkt)
        if crs.IsGeographic():
            return round(math.tau / crs.GetAngularUnits(), 6)
        if crs.GetAttrValue("PROJECTION") == "Mercator_1SP":
            scale = crs.GetProjParm("scale_factor", 1) / crs.GetLinearUnits()
            return math.tau * crs.GetSemiMajor() * scale
    return 0


def transformation(source: str, target: str) -> osr.CoordinateTransformation:
    return _transformation(spatial_reference(source), spatial_reference(target))


def _transformation(
    source: osr.SpatialReference, target: osr.SpatialReference
) -> osr.CoordinateTransformation:
    found = osr.CoordinateTransformation(source, target)
    if gdal.__version__ == STALE_CONTEXTS:
        return found.GetInverse().GetInverse()  # inverses are not cached
    return found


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

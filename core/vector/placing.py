"""Bringing features into a grid's coordinates: their CRS, and longitudes past 180°."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from osgeo import ogr

from ..gdal_scope import gdal_scope, reproject, same_crs, spatial_reference, transformation
from ..language import tr
from ..raster.grid import Grid
from .features import Features
from .point_table import WGS84, point_shapes

ROUNDING = 0.01  # degrees: how far a table's longitude may lie from its own x and y


def with_crs(features: Features, grid: Grid) -> Features:
    """Coordinates of unknown CRS are the grid's or, if they only fit as such, degrees."""
    with gdal_scope(tr("Cannot place the features of '{}' on the raster", features.name)):
        if features.map_xy and _has_grid_coordinates(features, grid):
            shapes = point_shapes(np.array(features.map_xy))
            rows = [row._replace(wkb=wkb) for row, wkb in zip(features.rows, shapes)]
            return replace(features, rows=rows, crs=grid.crs, map_xy=())
        if features.crs or not grid.crs or not spatial_reference(grid.crs).IsProjected():
            return features
        x, y = _corners(features, features.drawn)
        as_degrees = np.sum((abs(x) <= 360) & (abs(y) <= 90)) > len(x) / 2
        if not as_degrees:
            return features
        moved = reproject(x, y, spatial_reference(WGS84), spatial_reference(grid.crs))
        own, other = (grid.whole.holds(*grid.to_pixel(*xy)).any() for xy in ((x, y), moved))
        return replace(features, crs=WGS84) if other or not own else features


def _has_grid_coordinates(features: Features, grid: Grid) -> bool:
    """Whether a table's x and y say what its degrees do, which are often rounded."""
    if not grid.crs:
        return True
    x, y = np.array(features.map_xy)[features.drawn].T
    degrees = reproject(x, y, spatial_reference(grid.crs), spatial_reference(WGS84))
    return bool((abs(degrees - _corners(features, features.drawn)) < ROUNDING).all())


def _corners(features: Features, wanted: Sequence[int]) -> np.ndarray:
    boxes = [ogr.CreateGeometryFromWkb(features.rows[at].wkb).GetEnvelope() for at in wanted]
    return np.reshape(boxes, (-1, 4)).T[::2]


def simple_parts(
    features: Features, wanted: Sequence[int], grid: Grid
) -> Iterator[tuple[int, ogr.Geometry]]:
    """Each point, line and polygon: flat, straight and in the grid's CRS."""
    features = with_crs(features, grid)
    to_grid = None if same_crs(features.crs, grid.crs) else transformation(features.crs, grid.crs)
    turn, x = _full_turn(grid.crs), grid.corners()[0]
    west, east = float(x.min()), float(x.max())
    for owner in wanted:
        geometry = ogr.CreateGeometryFromWkb(features.rows[owner].wkb)
        if geometry.HasCurveGeometry():
            geometry = geometry.GetLinearGeometry()
        geometry.FlattenTo2D()
        with ogr.ExceptionMgr(useExceptions=False):  # what cannot be reprojected is off the grid
            failed = to_grid is not None and geometry.Transform(to_grid) != ogr.OGRERR_NONE
        for part in () if failed else _split(geometry):
            for copy in _wrapped(part, west, east, turn) if turn else [part]:
                yield owner, copy


def _split(geometry: ogr.Geometry) -> Iterator[ogr.Geometry]:
    if ogr.GT_IsSubClassOf(geometry.GetGeometryType(), ogr.wkbGeometryCollection):
        for at in range(geometry.GetGeometryCount()):
            yield from _split(geometry.GetGeometryRef(at).Clone())
    elif not geometry.IsEmpty() and all(map(math.isfinite, geometry.GetEnvelope())):
        yield geometry


def _full_turn(wkt: str) -> float:
    """The x that goes once round the Earth, in a CRS where x repeats; otherwise 0."""
    if not wkt:
        return 0
    crs = spatial_reference(wkt)
    if crs.IsGeographic():
        return round(math.tau / crs.GetAngularUnits(), 6)
    if crs.GetAttrValue("PROJECTION") == "Mercator_1SP":
        scale = crs.GetProjParm("scale_factor", 1) / crs.GetLinearUnits()
        return math.tau * crs.GetSemiMajor() * scale
    return 0


def _wrapped(part: ogr.Geometry, west: float, east: float, turn: float) -> list[ogr.Geometry]:
    """The part at each whole turn where it lies between `west` and `east`."""
    left, right, south, north = part.GetEnvelope()
    # One that seems to go nearly round the Earth crosses 180°, unless it is a box round the world.
    if right - left > 0.75 * turn and north - south < turn / 4 and _crosses(part, turn):
        part = _moved(part, lambda x: x + turn * (x < (left + right) / 2))
        left, right = part.GetEnvelope()[:2]
    if max(abs(left), abs(right)) > 2 * turn:  # these are no longitudes
        return [part]
    turns = [n for n in (0, -1, 1) if left + n * turn < east and right + n * turn >= west]
    turns = turns if part.GetDimension() else turns[:1]
    return [_moved(part, partial(np.add, n * turn)) if n else part for n in turns or [0]]


def _crosses(part: ogr.Geometry, turn: float) -> bool:
    outline = part.GetGeometryRef(0) if part.GetGeometryCount() else part
    steps = abs(np.diff(np.array(outline.GetPoints())[:, 0]))
    return bool(((steps > 0.75 * turn) & (steps < turn)).any())


def _moved(part: ogr.Geometry, new_x: Callable[[np.ndarray], np.ndarray]) -> ogr.Geometry:
    part = part.Clone()
    for line in list(part) if part.GetGeometryCount() else [part]:
        x, y = np.transpose(line.GetPoints())
        for at, corner in enumerate(zip(new_x(x).tolist(), y.tolist())):
            line.SetPoint_2D(at, *corner)
    return part

"""Placing features on a grid, and finding the pixels that each covers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...gdal_scope import (
    full_turn,
    gdal,
    gdal_scope,
    ogr,
    osr,
    reproject,
    same_crs,
    spatial_reference,
    transformation,
)
from ...language import tr
from ..grid import Grid, Window
from .features import Features
from .point_table import point_shapes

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
        moved = reproject(
            x, y, spatial_reference(osr.SRS_WKT_WGS84_LAT_LONG), spatial_reference(grid.crs)
        )
        own, other = (grid.whole.holds(*grid.to_pixel(*xy)).any() for xy in ((x, y), moved))
        return replace(features, crs=osr.SRS_WKT_WGS84_LAT_LONG) if other or not own else features


def _has_grid_coordinates(features: Features, grid: Grid) -> bool:
    """Whether a table's x and y say what its degrees do, which are often rounded."""
    if not grid.crs:
        return True
    x, y = np.array(features.map_xy)[features.drawn].T
    degrees = reproject(
        x, y, spatial_reference(grid.crs), spatial_reference(osr.SRS_WKT_WGS84_LAT_LONG)
    )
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
    turn, (west, _, east, _) = full_turn(grid.crs), grid.bounds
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


NONE = -1
FEW_PARTS = 100  # comparing the boxes of more than this costs more than it saves
TRIAL_SIDE = 256  # pixels
SLIVER_PIXELS = 2**22  # a thin polygon with a larger bounding box is taken to cover some pixel


class Footprints:
    """Features placed on a grid. A feature is known by its position among the rows.

    A polygon covers the pixels whose centres it holds or, if it holds none, the pixel under it.
    A point covers the pixel under it, and a line those that it runs through.
    """

    def __init__(
        self, features: Features, grid: Grid, wanted: Sequence[int], margin: int = 0
    ) -> None:
        """`margin` widens every feature by that many pixels."""
        self.grid = grid
        self._failure = tr("Cannot place the features of '{}' on the raster", features.name)
        with gdal_scope(self._failure):
            parts = list(simple_parts(features, wanted, grid))
            dimensionless = all(part.GetDimension() == 0 for _, part in parts)
            self.single_points = dimensionless and len(dict(parts)) == len(parts)
            if not grid.georeferenced and all(part.GetEnvelope()[2] >= 0 for _, part in parts):
                self.grid = replace(grid, transform=(0, 1, 0, 0, 0, 1))  # y counts rows
            if margin:
                reach = (margin + 0.01) * max(grid.pixel_size)
                parts = [(owner, part.Buffer(reach, 8)) for owner, part in parts]
            for at in self._maybe_empty([part for _, part in parts]):
                parts[at] = parts[at][0], self._with_a_pixel(parts[at][1])
            # Rows of column, row, right and bottom. Parts off the grid are left out.
            boxes = self._boxes([part.GetEnvelope() for _, part in parts])
            inside = np.flatnonzero((boxes[:, 2:] > boxes[:, :2]).all(axis=1))
            self._box, parts = boxes[inside], [parts[at] for at in inside]
            self._owner = np.array([owner for owner, _ in parts], np.int32)
            self._is_point = np.array([part.GetDimension() == 0 for _, part in parts], bool)
            # Threads share these, which they could not do with geometries.
            self._wkb = [bytes(part.ExportToWkb()) for _, part in parts]

    @property
    def window(self) -> Window:
        """The smallest that holds them all."""
        return self.windows(self.grid.width, self.grid.height)[0][0]

    def windows(self, width: int, height: int) -> list[tuple[Window, np.ndarray]]:
        """For each cell of this size with anything in it: a window round that, and its parts."""
        cells: dict[tuple[int, int], list[int]] = {}
        spans = (self._box - [0, 0, 1, 1]) // [width, height, width, height]
        for part, (left, top, right, bottom) in enumerate(spans.tolist()):
            for row in range(top, bottom + 1):
                for col in range(left, right + 1):
                    cells.setdefault((row, col), []).append(part)
        found = []
        for (row, col), parts in sorted(cells.items()):
            boxes = self._box[parts]
            left, top = np.maximum(boxes[:, :2].min(axis=0), (col * width, row * height)).tolist()
            end = np.minimum(boxes[:, 2:].max(axis=0), ((col + 1) * width, (row + 1) * height))
            window = Window(left, top, int(end[0]) - left, int(end[1]) - top)
            found.append((window, np.array(parts)))
        return found

    def parts_in(self, window: Window) -> np.ndarray:
        starts, ends = self._box[:, :2], self._box[:, 2:]
        meets = (starts < (window.right, window.bottom)) & (ends > (window.col, window.row))
        return np.flatnonzero(meets.all(axis=1))

    def box(self, parts: Sequence[int]) -> Window:
        """The smallest window that holds these parts."""
        cols, rows, rights, bottoms = self._box[list(parts)].T.tolist()
        return Window(min(cols), min(rows), max(rights) - min(cols), max(bottoms) - min(rows))

    def owners(self, parts: np.ndarray) -> np.ndarray:
        return self._owner[parts]

    def may_overlap(self, parts: np.ndarray) -> bool:
        if len(parts) > FEW_PARTS:
            return True
        starts, ends = self._box[parts, :2], self._box[parts, 2:]
        return bool(
            ((starts[:, None] < ends) & (ends[:, None] > starts)).all(axis=2).sum() > len(parts)
        )

    def point_ids(self, features: int) -> np.ndarray:
        """For single points: each feature's pixel as row * width + column, or NONE."""
        ids = np.full(features, NONE, np.int64)
        ids[self._owner] = self._point_offsets(self.grid.whole, np.arange(len(self._owner)))
        return ids

    def _point_offsets(self, window: Window, parts: np.ndarray) -> np.ndarray:
        """The place of each of these points among the window's pixels."""
        return (self._box[parts, 1] - window.row) * window.width + self._box[parts, 0] - window.col

    def burn(self, window: Window, parts: np.ndarray) -> np.ndarray:
        """The feature that covers each of the window's pixels, or NONE. Later parts lie on top."""
        shapes = np.flatnonzero(~self._is_point[parts])
        points = np.flatnonzero(self._is_point[parts])
        with gdal_scope(self._failure):
            geometries = {
                at: ogr.CreateGeometryFromWkb(self._wkb[parts[at]]) for at in shapes.tolist()
            }
            top = _rasterise(geometries, self.grid.part(window))
        if len(points):
            np.maximum.at(top, self._point_offsets(window, parts[points]), points)
        return np.append(self._owner[parts], np.int32(NONE)).take(top)

    def _boxes(self, envelopes: Sequence[tuple[float, ...]]) -> np.ndarray:
        west, east, south, north = np.array(envelopes).reshape(-1, 4).T
        cols, rows = self.grid.to_pixel([west, east, west, east], [south, south, north, north])
        boxes = np.floor([cols.min(0), rows.min(0), cols.max(0) + 1, rows.max(0) + 1]).T
        return np.clip(boxes, 0, [self.grid.width, self.grid.height] * 2).astype(np.int64)

    def _maybe_empty(self, parts: list[ogr.Geometry]) -> Iterator[int]:
        """Thin polygons that show no pixel when they are burned together with their neighbours."""
        thin = np.flatnonzero([self._is_thin(part) for part in parts])
        corners = self._boxes([parts[at].GetEnvelope() for at in thin])[:, :2] // TRIAL_SIDE
        cells: dict[tuple[int, ...], dict[int, ogr.Geometry]] = {}
        for at, corner in zip(thin.tolist(), (corners * TRIAL_SIDE).tolist()):
            cells.setdefault(tuple(corner), {})[at] = parts[at]
        for (col, row), some in cells.items():
            cell = Window(col, row, TRIAL_SIDE, TRIAL_SIDE).intersection(self.grid.whole)
            top = _rasterise(some, self.grid.part(cell)) if cell and len(some) > 2 else np.zeros(0)
            yield from some.keys() - set(top[top != NONE].tolist())

    def _is_thin(self, part: ogr.Geometry) -> bool:
        """Whether it is a polygon that could slip between the pixel centres."""
        if part.GetDimension() < 2:
            return False
        outline = sum(part.GetGeometryRef(at).Length() for at in range(part.GetGeometryCount()))
        return bool(part.GetArea() <= outline * math.hypot(*self.grid.pixel_size))

    def _with_a_pixel(self, part: ogr.Geometry) -> ogr.Geometry:
        col, row, right, bottom = self._boxes([part.GetEnvelope()])[0].tolist()
        box = Window(col, row, right - col, bottom - row)
        if not 0 < box.size < SLIVER_PIXELS:
            return part
        if _rasterise({0: part}, self.grid.part(box)).max() != NONE:
            return part
        inner = part.MakeValid().PointOnSurface()
        return part if inner.IsEmpty() else inner


def polygons_in_pixels(features: Features, grid: Grid) -> list[ogr.Geometry]:
    """The polygons among the features, with columns and rows for their coordinates."""
    with gdal_scope(tr("Cannot place the features of '{}' on the raster", features.name)):
        parts = simple_parts(features, features.drawn, grid)
        polygons = [part for _, part in parts if part.GetDimension() == 2]
        for ring in (ring for polygon in polygons for ring in polygon):
            for at, corner in enumerate(zip(*grid.to_pixel(*np.transpose(ring.GetPoints())))):
                ring.SetPoint_2D(at, *corner)
    return polygons


def memory_layer() -> tuple[ogr.DataSource, ogr.Layer]:
    """An empty layer, which lives as long as its source is held."""
    source = (ogr.GetDriverByName("MEM") or ogr.GetDriverByName("Memory")).CreateDataSource("")
    return source, source.CreateLayer("shapes")


def _rasterise(geometries: dict[int, ogr.Geometry], grid: Grid) -> np.ndarray:
    """For each pixel, the key of the last geometry that covers it."""
    if not geometries:
        return np.full(grid.width * grid.height, NONE, np.int32)
    _source, layer = memory_layer()
    layer.CreateField(ogr.FieldDefn("key", ogr.OFTInteger))
    for key, geometry in geometries.items():
        feature = ogr.Feature(layer.GetLayerDefn())
        feature.SetGeometry(geometry)
        feature.SetField(0, key + 1)
        layer.CreateFeature(feature)
    canvas = gdal.GetDriverByName("MEM").Create("", grid.width, grid.height, 1, gdal.GDT_Int32)
    canvas.SetGeoTransform(grid.transform)
    gdal.RasterizeLayer(canvas, [1], layer, options=["ATTRIBUTE=key"])
    return np.frombuffer(canvas.ReadRaster(), np.int32) - 1

"""The patches of a map as polygons, with their classes and hectares."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ..gdal_scope import ogr
from ..job import Job
from ..language import tr
from ..legend import LandClass
from ..raster.areas import GroundAreas
from ..raster.band_reading import read_bands
from ..raster.bands import Band
from ..raster.class_map import ClassMap, ClassReader, positions_of
from ..raster.grid import Grid
from ..raster.planner import plan_windows
from ..raster.polygons import Outline, polygonise
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..raster.writer import Writer
from ..table import Table
from .class_areas import class_areas
from .map_cleaning import Cleaning, smooth_map

POLYGON_COLUMNS = {"code": int, "name": str, "hectares": float}


@contextmanager
def map_polygons(
    band: Band, cleaning: Cleaning, job: Job
) -> Iterator[tuple[list[LandClass], Iterator[Table]]]:
    """The classes, and batches of their polygons."""
    with TemporaryDirectory(prefix="spectracover-") as name:
        folder = Path(name)
        if cleaning.min_size:
            smooth_map(band, cleaning, folder / "map.tif", job.stage(0, 0.2))
            band, job = read_bands(folder / "map.tif")[0], job.stage(0.2, 1)
        areas = class_areas(band, None, "", job.stage(0, 0.05))
        numbered = _numbered(areas.map, folder / "numbered.tif", job.stage(0.05, 0.1))
        grid = areas.map.grid
        with closing(polygonise(numbered, grid, job.stage(0.1, 0.7), folder)) as batches:
            hectares = areas.whole.hectares.sum()
            yield areas.classes, _tables(batches, areas.classes, grid, hectares, job.stage(0.7, 1))


def _numbered(class_map: ClassMap, path: Path, job: Job) -> Band:
    """A copy with the classes numbered from 1, since the polygoniser leaves out 0."""
    stack, size = Stack(class_map.grid, (class_map.band,)), class_map.legend.size
    numbers = np.array([*range(1, size + 2), 0], np.min_scalar_type(size + 1))
    windows, memory = plan_windows(stack, job)
    reader = ClassReader(stack, positions_of(class_map), size)
    with (
        reader,
        Writer(path, class_map.grid, ["Class"], numbers.dtype, None, {}) as writer,
        map_windows(lambda w: numbers.take(reader.classes(w)), windows, job, memory) as tiles,
    ):
        for window, values in tiles:
            writer.write(window, values)
    return read_bands(path)[0]


def _tables(
    batches: Iterator[list[Outline]],
    classes: Sequence[LandClass],
    grid: Grid,
    total: float,
    job: Job,
) -> Iterator[Table]:
    """`total` is the hectares of them all."""
    ground, count, done = GroundAreas(grid), 0, 0.0
    for batch in batches:
        shapes = [bytes(shape.ExportToWkb(ogr.wkbNDR)) for _, shape in batch]
        hectares = _hectares(shapes, ground).tolist()
        rows = [(*classes[each.value - 1][:2], area) for each, area in zip(batch, hectares)]
        count, done = count + len(rows), done + sum(hectares)
        job.progress(min(done / total, 1) if total > 0 else 0)
        yield Table(POLYGON_COLUMNS, rows, shapes, "Polygon", grid.crs)
    job.info(tr("Polygons: {:,}.", count))


def _hectares(polygons: Sequence[bytes], ground: GroundAreas) -> np.ndarray:
    rings = list(map(_rings, polygons))
    areas = ground.enclosed([ring for each in rings for ring in each])
    outer = np.cumsum([0, *map(len, rings[:-1])])
    return 2 * areas[outer] - np.add.reduceat(areas, outer)  # the outer ring less its holes


def _rings(polygon: bytes) -> list[np.ndarray]:
    """Straight from the WKB, since asking OGR for each corner is far slower."""
    rings, at = [], 9
    while at < len(polygon):
        (corners,) = struct.unpack_from("<I", polygon, at)
        rings.append(np.frombuffer(polygon, "<f8", 2 * corners, at + 4).reshape(-1, 2))
        at += 4 + 16 * corners
    return rings

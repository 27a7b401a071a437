"""The cover of chosen classes on a coarser grid, and thinned presence points."""

from __future__ import annotations

import csv
import math
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope, osr, reproject, spatial_reference
from ..job import Job
from ..language import tr
from ..legend import Legend
from ..raster.areas import in_space
from ..raster.bands import Band
from ..raster.class_map import find_classes, named_alike, survey_map
from ..raster.grid import Grid, Window
from ..raster.runner import map_windows
from ..raster.vectors.point_table import point_wkb
from ..raster.writer import Writer
from ..samples.samples import random_keys
from ..table import Table, spreadsheet_text
from .cover import WINDOW_POINTS, CellReader, count_in_cells

CANDIDATES = 200_000  # of each class, from which the points are thinned
COLUMNS = {"species": str, "longitude": float, "latitude": float}
NEIGHBOURS = list(product((0, -1, 1), repeat=3))


def nearest_to_centres(
    marked: np.ndarray, present: np.ndarray, window: Window, lattice: Grid
) -> np.ndarray:
    """The id on the lattice of the most central marked point in each cell that is `present`."""
    _, down, _, across = marked.shape
    rows, cols = np.divmod(np.flatnonzero(present), window.width)
    ys, xs = np.divmod(np.arange(down * across), across)
    order = np.argsort(np.hypot(2 * ys + 1 - down, 2 * xs + 1 - across), kind="stable")
    best = order[marked[rows, :, cols].reshape(-1, down * across)[:, order].argmax(axis=1)]
    row, col = (rows + window.row) * down + ys[best], (cols + window.col) * across + xs[best]
    return row * lattice.width + col


class Presences:
    """Keeps a random draw of each class's points, the same in whatever order they arrive."""

    def __init__(self, names: Sequence[str], lattice: Grid, options: Mapping[str, Any]) -> None:
        with gdal_scope(tr("Cannot read the map's CRS")):
            if not lattice.crs or spatial_reference(lattice.crs).IsLocal():
                raise InputError(
                    tr("Presence points need a longitude and latitude: set the map's CRS.")
                )
        self._names, self._lattice, self._options = names, lattice, options
        self._most = CANDIDATES if options["min_distance"] else options["max_points"]
        self._ids = [np.zeros(0, np.int64) for _ in names]

    def add(self, points: Sequence[np.ndarray]) -> None:
        for at, ids in enumerate(points):
            ids = np.concatenate([self._ids[at], ids])
            self._ids[at] = self._drawn(ids) if len(ids) > 2 * self._most else ids

    def table(self, job: Job) -> Table:
        rows, shapes = [], []
        for name, ids in zip(self._names, self._ids):
            x, y = self._thinned(self._drawn(ids), job)
            if not len(x):
                job.warn(tr("No cell has enough '{}' for a presence. Lower the least cover.", name))
                continue
            job.info(tr("Presence points of '{}': {:,}.", name, len(x)))
            with gdal_scope(tr("Cannot find longitudes and latitudes")):
                systems = map(spatial_reference, (self._lattice.crs, osr.SRS_WKT_WGS84_LAT_LONG))
                degrees = reproject(x, y, *systems)
            degrees[0] = (degrees[0] + 180) % 360 - 180
            rows += [[name, *pair] for pair in degrees.T.round(8).tolist()]
            shapes += point_wkb(x, y)
        return Table(COLUMNS, rows, shapes, "Point", self._lattice.crs)

    def _drawn(self, ids: np.ndarray) -> np.ndarray:
        keys = random_keys(ids, self._options["seed"] - 1)
        return ids[np.argsort(keys)[: self._most]]

    def _thinned(self, ids: np.ndarray, job: Job) -> tuple[np.ndarray, np.ndarray]:
        x, y = self._lattice.centres(ids)
        if not (len(ids) and self._options["min_distance"]):
            return x, y
        with gdal_scope(tr("Cannot measure distances in the map's CRS")):
            metres = in_space(x, y, spatial_reference(self._lattice.crs))
        kept = _apart(metres / self._options["min_distance"], self._options["max_points"], job)
        return x[kept], y[kept]


def write_csv(path: Path, points: Table) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ([spreadsheet_text(name), *place] for name, *place in points.rows)
        csv.writer(file, lineterminator="\n").writerows([list(COLUMNS), *rows])


def _apart(points: np.ndarray, most: int, job: Job) -> list[int]:
    """Take points in turn, each if it is at least 1 from all those taken."""
    cubes: dict[tuple[int, ...], list[list[float]]] = {}
    kept = []
    for at in np.flatnonzero(np.isfinite(points).all(axis=1)).tolist():
        point = points[at].tolist()
        x, y, z = (int(value // 1) for value in point)
        near = (each for i, j, k in NEIGHBOURS for each in cubes.get((x + i, y + j, z + k), ()))
        if all(math.dist(point, other) >= 1 for other in near):
            cubes.setdefault((x, y, z), []).append(point)
            kept.append(at)
        if len(kept) == most:
            break
        if at % 1000 == 0:
            job.check()
    return kept


DEFAULT_PIXELS = 10  # along the side of a cell


def coarser(grid: Grid, cell_size: float | None) -> Grid:
    """Square cells of `cell_size` in the units of the CRS, from the grid's corner."""
    if not cell_size:
        return grid.scaled(DEFAULT_PIXELS, DEFAULT_PIXELS)
    across, down = np.divide(cell_size, grid.pixel_size).tolist()
    if min(across, down) < 0.999 or (across > 1.5 * grid.width and down > 1.5 * grid.height):
        raise InputError(
            tr(
                "A cell size of {:g} is {}: the map has {}. Give the size in the units of the "
                "map's CRS.",
                cell_size,
                tr("less than a pixel") if across < 1 else tr("too large"),
                grid,
            )
        )
    return grid.scaled(across, down) if grid.georeferenced else grid.scaled(*[round(across)] * 2)


def class_cover(
    band: Band,
    chosen: str | None,
    grid: Grid,
    path: Path,
    with_points: bool,
    options: Mapping[str, Any],
    job: Job,
) -> Presences | None:
    """Write each chosen class's share of the mapped part of each cell of `grid`."""
    class_map, _ = survey_map(band, job.stage(0, 0.3))
    names, positions = _groups(class_map.coded, chosen, options["merge"])
    cells = CellReader(class_map.band, grid, positions, len(names), job)
    presences = Presences(names, cells.lattice, options) if with_points else None
    job.info(tr("Cover of {} on {}.", listing(names, 30), grid))

    def measure(window: Window) -> tuple[np.ndarray, list[np.ndarray]]:
        classes = cells.classes(window)
        mapped = count_in_cells(classes <= len(names)).astype(np.float32)
        mapped[mapped < max(options["min_mapped"] * cells.points, 1)] = np.nan
        cover, points = np.empty((len(names), len(mapped)), np.float32), []
        for at, row in enumerate(cover):
            row[:] = count_in_cells(marked := classes == at) / mapped
            if presences:
                present = (row >= np.float32(options["min_cover"])) & (row > 0)
                points.append(nearest_to_centres(marked, present, window, cells.lattice))
        return cover, points

    windows = cells.windows(job.window_pixels // max(1, len(names) // cells.points))
    writer = Writer(path, grid, names, np.dtype(np.float32), np.nan, {}, job.threads)
    runner = map_windows(measure, windows, job.stage(0.3, 1), 20 * WINDOW_POINTS)
    any_mapped = False
    with cells, writer, runner as results:
        for window, (cover, points) in results:
            writer.write(window, cover)
            any_mapped |= not np.isnan(cover[0]).all()
            if presences:
                presences.add(points)
    if not any_mapped:
        raise InputError(
            tr(
                "The map covers less than {:.0%} of every cell. Use smaller cells, or lower the "
                "least mapped share.",
                options["min_mapped"],
            )
        )
    return presences


def _groups(legend: Legend, chosen: str | None, merge: bool) -> tuple[list[str], dict[int, int]]:
    """The name of each band, and the band of each code."""
    groups = find_classes(legend, chosen, tr("The map")) or named_alike(legend, legend.names)
    names = [legend.names[group[0]] for group in groups]
    bands = {legend.codes[c]: 0 if merge else at for at, group in enumerate(groups) for c in group}
    return [" + ".join(names)] if merge else names, bands

"""Thinned presence points, for species distribution models."""

from __future__ import annotations

import csv
import math
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import osr

from ..errors import InputError
from ..gdal_scope import gdal_scope, reproject, spatial_reference
from ..job import Job
from ..language import tr
from ..raster.areas import in_space
from ..raster.grid import Grid, Window
from ..table import Table, spreadsheet_text
from ..training.samples import draw_lots
from ..vector.features import point_wkb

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
        lots = draw_lots(ids, self._options["seed"] - 1)
        return ids[np.argsort(lots)[: self._most]]

    def _thinned(self, ids: np.ndarray, job: Job) -> tuple[np.ndarray, np.ndarray]:
        rows, cols = np.divmod(ids, self._lattice.width)
        x, y = self._lattice.to_map(cols + 0.5, rows + 0.5)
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

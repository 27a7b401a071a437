"""The cover of chosen classes on a coarser grid."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import Legend
from ..options import SEED, Flag, Integer, Number
from ..raster.bands import Band
from ..raster.class_map import survey_map
from ..raster.grid import Grid, Window
from ..raster.runner import map_windows
from ..raster.writer import Writer
from .class_reader import find_classes, named_alike
from .cover import WINDOW_POINTS, CellReader, count_in_cells, scaled
from .listed import Listed
from .presence import Presences, nearest_to_centres

DEFAULT_PIXELS = 10  # along the side of a cell
CLASSES = Listed(
    "classes", "Classes", "Names or codes, such as 'forest; shrub'. Leave it empty for every class."
)
OPTIONS = (
    Flag("merge", "Count the chosen classes as one", "Gives one band and one species.", False),
    Number(
        "min_cover",
        "Least cover for a presence",
        "A cell gives a presence point if this share of it is of the class.",
        default=0.1,
        high=1,
    ),
    Number(
        "min_distance",
        "Least distance between points (m)",
        "Thins the points of each class further than one to a cell.",
        default=0,
    ),
    Integer("max_points", "Most points for each class", "Drawn at random.", 10_000, 1, 100_000),
    Number(
        "min_mapped",
        "Least mapped share of a cell",
        "A cell is nodata if the map covers less of it than this.",
        default=0.5,
        high=1,
        advanced=True,
    ),
    SEED,
)


def coarser(grid: Grid, cell_size: float | None) -> Grid:
    """Square cells of `cell_size` map units, from the grid's corner."""
    if not cell_size:
        return scaled(grid, DEFAULT_PIXELS, DEFAULT_PIXELS)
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
    return scaled(grid, across, down) if grid.georeferenced else scaled(grid, *[round(across)] * 2)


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
    names, positions = _groups(class_map.legend, chosen, options["merge"])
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

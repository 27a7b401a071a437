"""Objects as polygons, with their statistics."""

from __future__ import annotations

import re
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from ..features.objects import (
    OBJECT_REACH,
    SHAPE_ROWS,
    ObjectPixels,
    Objects,
    Statistics,
    object_sums,
    segment_ids,
)
from ..job import Job
from ..raster.areas import GroundAreas
from ..raster.bands import Band
from ..raster.grid import Window
from ..raster.planner import plan_windows
from ..raster.polygons import BATCH, polygonise
from ..raster.reader import Reader
from ..raster.stack import Stack
from ..table import Table

MAX_DESCRIBED = 300  # bands; a GeoPackage has at most 2,000 fields


def object_polygons(
    segments: Band, imagery: Stack, height: Stack | None, folder: Path, job: Job
) -> Generator[Table, None, None]:
    """Batches of the objects that `segment` numbered. `folder` takes a temporary file."""
    imagery = imagery.select(range(min(len(imagery.bands), MAX_DESCRIBED)))
    labels = [*_band_labels(imagery), *(["height"] if height else [])]
    names = [f"{label}_{kind}" for label in labels for kind in ("mean", "sd", "tex")]
    columns = {"segment": int, "pixels": int} | dict.fromkeys(
        ("area_m2", "compact", "elongation", *names), float
    )
    pixels, values = _statistics(
        segments, [imagery, height] if height else [imagery], job.stage(0, 0.4)
    )
    with closing(polygonise(segments, imagery.grid, job.stage(0.4, 0.8), folder)) as batches:
        for start, batch in enumerate(batches):
            job.progress(0.8 + 0.2 * start * BATCH / len(pixels))
            shapes = [bytes(shape.ExportToWkb()) for _, shape in batch]
            rows = [(n, int(pixels[n - 1]), *values[n - 1].tolist()) for n, _ in batch]
            yield Table(columns, rows, shapes, "Polygon", imagery.grid.crs)


def _band_labels(imagery: Stack) -> list[str]:
    """The bands' own names if all make short, distinct field names; otherwise b1, b2 and so on."""
    names = [band.name.lower() for band in imagery.bands]
    plain = all(re.fullmatch(r"[a-z]\w{0,4}", name, re.ASCII) for name in names)
    distinct = len(set(names)) == len(names)
    return names if plain and distinct else [f"b{at + 1}" for at in range(len(names))]


def _statistics(segments: Band, stacks: Sequence[Stack], job: Job) -> tuple[np.ndarray, np.ndarray]:
    """Each object's pixels, and a row of its other values. Each stack has its own nodata."""
    grid, ground = stacks[0].grid, GroundAreas(stacks[0].grid)
    plan = plan_windows(stacks[0].as_floats(), job, OBJECT_REACH)
    ends = np.cumsum([1, *(SHAPE_ROWS + 3 * len(stack.bands) for stack in stacks)])

    def measure(window: Window, members: ObjectPixels) -> np.ndarray:
        ids = objects.read(OBJECT_REACH.around(window, grid.whole))
        sums = [
            object_sums(each.around(window, OBJECT_REACH), ids, window, members) for each in readers
        ]
        return np.vstack([ground.tally(window, members.places, len(members.ids)).hectares, *sums])

    with ExitStack() as resources:
        readers = [resources.enter_context(Reader(stack.as_floats())) for stack in stacks]
        read = resources.enter_context(segment_ids(segments, grid, job))
        objects = Objects(read, plan, segments.source.name, job.stage(0, 0.2))
        count, bands = len(objects.ids), sum(len(stack.bands) for stack in stacks)
        pixels, values = np.empty(count, np.int64), np.empty((count, 3 + 3 * bands), np.float32)
        for done, sums in objects.sums(measure, objects.ids, job.stage(0.2, 1)):
            found = [Statistics.of(part) for part in np.split(sums, ends[:-1])[1:]]
            by_band = [row for each in found for band in zip(*each[3:]) for row in band]
            pixels[done] = found[0].pixels
            values[done] = np.transpose([1e4 * sums[0], *found[0][1:3], *by_band])
    return pixels, values

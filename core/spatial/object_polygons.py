"""Objects as polygons, with their statistics."""

from __future__ import annotations

import re
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from osgeo import gdal, ogr

from ..errors import OutputError
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..raster.areas import GroundAreas
from ..raster.bands import Band
from ..raster.grid import Window
from ..raster.stack import Stack
from ..table import Table
from .lines import line_by_line
from .object_statistics import REACH, SHAPE_ROWS, Statistics, object_sums
from .objects import Members, Objects, segment_ids
from .reading import ImageReader, square_windows

BATCH = 2000  # polygons
MAX_DESCRIBED = 300  # bands; a GeoPackage has at most 2,000 fields


def object_polygons(
    segments: Band, imagery: Stack, height: Stack | None, folder: Path, job: Job
) -> Generator[Table, None, None]:
    """Batches of the objects that `segment` numbered. `folder` takes a temporary file."""
    imagery = imagery.select(range(min(len(imagery.bands), MAX_DESCRIBED)))
    labels = [*_band_labels(imagery), *["height"] * bool(height)]
    names = [f"{label}_{kind}" for label in labels for kind in ("mean", "sd", "tex")]
    columns = {"segment": int, "pixels": int} | dict.fromkeys(
        ("area_m2", "compact", "elongation", *names), float
    )
    pixels, values = _statistics(
        segments, [imagery, height] if height else [imagery], job.stage(0, 0.4)
    )
    with ExitStack() as resources:
        outlines = Path(resources.enter_context(TemporaryDirectory(dir=folder)), "outlines.gpkg")
        _trace(segments, outlines, job.stage(0.4, 0.8))
        batches = resources.enter_context(closing(_batches(outlines)))  # Windows locks open files
        for start, batch in enumerate(batches):
            job.progress(0.8 + 0.2 * start * BATCH / len(pixels))
            rows = [(n, int(pixels[n - 1]), *values[n - 1].tolist()) for n, _ in batch]
            yield Table(columns, rows, [wkb for _, wkb in batch], "Polygon", imagery.grid.crs)


def _band_labels(imagery: Stack) -> list[str]:
    """The bands' own names if all make short, distinct field names; otherwise b1, b2 and so on."""
    names = [band.name.lower() for band in imagery.bands]
    plain = all(re.fullmatch(r"[a-z]\w{0,4}", name, re.ASCII) for name in names)
    distinct = len(set(names)) == len(names)
    return names if plain and distinct else [f"b{at + 1}" for at in range(len(names))]


def _statistics(segments: Band, stacks: Sequence[Stack], job: Job) -> tuple[np.ndarray, np.ndarray]:
    """Each object's pixels, and a row of its other values. Each stack has its own nodata."""
    grid, ground = stacks[0].grid, GroundAreas(stacks[0].grid)
    windows, memory = square_windows(stacks[0], REACH, job)
    ends = np.cumsum([1, *(SHAPE_ROWS + 3 * len(stack.bands) for stack in stacks)])

    def measure(window: Window, members: Members) -> np.ndarray:
        ids = objects.read(REACH.around(window, grid.whole))
        sums = [object_sums(each.image(window, REACH), ids, window, members) for each in readers]
        return np.vstack([ground.tally(window, members.places, len(members.ids)).hectares, *sums])

    with ExitStack() as resources:
        readers = [resources.enter_context(ImageReader(stack)) for stack in stacks]
        read = resources.enter_context(segment_ids(segments, grid, job))
        objects = Objects(read, windows, memory, segments.source.name, job.stage(0, 0.2))
        count, bands = len(objects.ids), sum(len(stack.bands) for stack in stacks)
        pixels, values = np.empty(count, np.int64), np.empty((count, 3 + 3 * bands), np.float32)
        for done, sums in objects.sums(measure, objects.ids, job.stage(0.2, 1)):
            found = [Statistics.of(part) for part in np.split(sums, ends[:-1])[1:]]
            by_band = [row for each in found for band in zip(*each[3:]) for row in band]
            pixels[done] = found[0].pixels
            values[done] = np.transpose([1e4 * sums[0], *found[0][1:3], *by_band])
    return pixels, values


def _trace(segments: Band, path: Path, job: Job) -> None:
    with gdal_scope(tr("Cannot outline the segments"), OutputError):
        source = segments.source.open()
        with ogr.GetDriverByName("GPKG").CreateDataSource(str(path)) as target:
            layer = target.CreateLayer("outlines", None, ogr.wkbPolygon, ["SPATIAL_INDEX=NO"])
            layer.CreateField(ogr.FieldDefn("segment", ogr.OFTInteger))
            if not segments.source.grid.georeferenced:  # as QGIS draws such a raster
                source = gdal.Translate("", source, format="VRT")
                source.SetGeoTransform(segments.source.grid.transform)
            band = source.GetRasterBand(1)
            layer.StartTransaction()
            with line_by_line(job, source) as callback:
                gdal.Polygonize(band, band, layer, 0, callback=callback)  # 0 masks itself
            layer.CommitTransaction()


def _batches(path: Path) -> Generator[list[tuple[int, bytes]], None, None]:
    """GDAL's error handling is never left switched while the caller has its turn."""
    with gdal_scope(tr("Cannot read the segments' outlines"), OutputError):
        dataset = ogr.Open(str(path))
        features = iter(dataset.GetLayer().GetNextFeature, None)
    with dataset:
        while True:
            with gdal_scope(tr("Cannot read the segments' outlines"), OutputError):
                some = islice(features, BATCH)
                batch = [(f.GetField(0), bytes(f.GetGeometryRef().ExportToWkb())) for f in some]
            if not batch:
                return
            yield batch

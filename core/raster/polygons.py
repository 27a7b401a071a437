"""The polygoniser: outlines of the patches of a raster."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from ..errors import InputError, OutputError
from ..gdal_scope import gdal, gdal_array, gdal_scope, ogr
from ..job import Job
from ..language import tr
from .bands import Band
from .grid import Grid
from .vectors.footprints import memory_layer

BATCH = 2000  # polygons


class Outline(NamedTuple):
    value: int
    shape: ogr.Geometry


def polygonise(
    raster: Band | np.ndarray,
    grid: Grid,
    job: Job,
    folder: Path | None = None,
    most: float = math.inf,
) -> Generator[list[Outline], None, None]:
    """Batches of the patches whose value is not 0. Pixels that only touch corners are apart.

    With a `folder` for a temporary file, the polygons are never all in memory.
    """
    with ExitStack() as resources:
        path = folder and Path(resources.enter_context(TemporaryDirectory(dir=folder)), "all.gpkg")
        with gdal_scope(tr("Cannot trace the polygons"), OutputError):
            store, layer = _new_layer(path)
            resources.enter_context(store)  # closed before its folder goes, as Windows demands
            _trace(raster, grid, layer, most, job)
            layer.ResetReading()
        while True:  # GDAL's error handling is never left switched while the caller has its turn
            with gdal_scope(tr("Cannot trace the polygons"), OutputError):
                features = islice(iter(layer.GetNextFeature, None), BATCH)
                batch = [Outline(f.GetField(0), f.GetGeometryRef().Clone()) for f in features]
            if not batch:
                return
            yield batch


def _new_layer(path: Path | None) -> tuple[ogr.DataSource, ogr.Layer]:
    if path:
        store = ogr.GetDriverByName("GPKG").CreateDataSource(str(path))
        layer = store.CreateLayer("outlines", None, ogr.wkbPolygon, ["SPATIAL_INDEX=NO"])
    else:
        store, layer = memory_layer()
    layer.CreateField(ogr.FieldDefn("value", ogr.OFTInteger))
    return store, layer


def _trace(raster: Band | np.ndarray, grid: Grid, layer: ogr.Layer, most: float, job: Job) -> None:
    def too_many() -> bool:
        return most < math.inf and layer.GetFeatureCount() > most

    source = raster.source.open() if isinstance(raster, Band) else None
    view = gdal.Translate("", source, format="VRT") if source else gdal_array.OpenArray(raster)
    view.SetGeoTransform(grid.transform)  # as QGIS draws it, even without georeferencing
    band = view.GetRasterBand(1)
    layer.StartTransaction()
    with view, line_by_line(job, source or view) as report:
        try:
            gdal.Polygonize(
                band, band, layer, 0, callback=lambda done, *_: report(done) and not too_many()
            )
        finally:  # GDAL reports our stopping it as a failure
            if too_many():
                raise InputError(
                    tr("There are more than {:,} polygons. Use the raster alone.", most)
                )
    layer.CommitTransaction()


@contextmanager
def line_by_line(job: Job, *datasets: gdal.Dataset) -> Iterator[Callable[..., bool]]:
    """A callback for GDAL, whose bindings call it once for each percent of the work.

    It empties the datasets' caches, which would grow with the raster.
    """

    def callback(fraction: float, *unused: object) -> bool:
        job.on_progress(fraction)
        for dataset in datasets:
            dataset.FlushCache()
        return not job.is_cancelled()

    try:
        yield callback
    finally:
        job.check()  # GDAL reports a cancel as a failure


def outline_of(marks: np.ndarray, grid: Grid) -> bytes:
    """The WKB of marked pixels that hang together by their sides."""
    ((outline,),) = polygonise(marks.astype(np.uint8), grid, Job())
    return bytes(outline.shape.ExportToWkb())

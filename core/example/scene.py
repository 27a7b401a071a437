"""The example scene: a simulated image with its true classes, training polygons and points."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from osgeo import gdal, ogr, osr

from ..accuracy.sampling import REFERENCE_FIELD, SIMPLE, WHOLE, Strata, sample_table
from ..errors import OutputError
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import later, tr
from ..legend import LandClass
from ..palette import colour_for
from ..raster.areas import GroundAreas
from ..raster.class_table import write_classes, write_colours
from ..raster.grid import Grid
from ..raster.writer import Writer
from ..table import Table
from .landscape import BANDS, CLASS_NAMES, simulate

NOTICE = later("This scene is simulated. Its accuracies say nothing about real imagery.")
CLASSES = tuple(map(LandClass, range(1, 7), CLASS_NAMES, colour_for(CLASS_NAMES)))
SCALE = 0.0001
PLOT, PLOTS_PER_CLASS, POINTS = 5, 12, 600
COLUMNS = {"class": str, "code": int}
# In the open sea, so that nobody takes it for a real place.
EPSG, TRANSFORM = 32631, (400_000.0, 10.0, 0.0, 100_000.0, 0.0, -10.0)


def make_scene(
    image: Path, truth: Path | None, size: int, seed: int, job: Job
) -> tuple[Table, Table]:
    """Write the rasters, and give the training polygons and the reference points."""
    job.info(tr(NOTICE))
    rng = np.random.default_rng(seed)
    classes, reflectance = simulate(size, rng, job)
    job.progress(0.8)
    with gdal_scope(tr("Cannot make the example scene"), OutputError):
        crs = osr.SpatialReference()
        crs.ImportFromEPSG(EPSG)
        grid = Grid(size, size, TRANSFORM, crs.ExportToWkt())
        training, trained = _training_plots(classes, grid, rng)
        reference = _reference_points(classes, trained, grid, rng)
    _write_image(image, grid, reflectance)
    if truth:
        with Writer(truth, grid, ["Class"], np.dtype("u1"), 255, {"NOTICE": NOTICE}) as writer:
            with writer.scope():
                write_colours(writer.bands[0], CLASSES)
                write_classes(writer.bands[0], CLASSES)
            writer.write(grid.whole, (classes + 1).astype(np.uint8))
    job.progress(1)
    return training, reference


def _write_image(path: Path, grid: Grid, reflectance: np.ndarray) -> None:
    shown = [gdal.GCI_BlueBand, gdal.GCI_GreenBand, gdal.GCI_RedBand]
    with Writer(path, grid, list(BANDS), np.dtype("u2"), 0, {"NOTICE": NOTICE}) as writer:
        with writer.scope():
            for band, wavelength in zip(writer.bands, BANDS.values()):
                band.SetMetadata({"wavelength": str(wavelength), "wavelength_units": "Nanometers"})
                band.SetScale(SCALE)
            for band, colour in zip(writer.bands, shown):
                band.SetColorInterpretation(colour)
        writer.write(grid.whole, np.rint(reflectance / SCALE).astype(np.uint16))


def _training_plots(
    classes: np.ndarray, grid: Grid, rng: np.random.Generator
) -> tuple[Table, np.ndarray]:
    """Squares that lie wholly in one class, and the pixels that they cover."""
    squares = sliding_window_view(classes, (PLOT, PLOT))[::PLOT, ::PLOT]
    trained = np.zeros(classes.shape, bool)
    rows, shapes = [], []
    for at, each in enumerate(CLASSES):
        pure = np.argwhere((squares == at).all(axis=(2, 3)))
        for row, col in rng.permutation(pure)[:PLOTS_PER_CLASS] * PLOT:
            trained[row : row + PLOT, col : col + PLOT] = True
            x, y = grid.to_map(
                col + PLOT * np.array([0, 1, 1, 0, 0]), row + PLOT * np.array([0, 0, 1, 1, 0])
            )
            ring = ",".join(f"{east} {north}" for east, north in zip(x, y))
            shapes.append(bytes(ogr.CreateGeometryFromWkt(f"POLYGON(({ring}))").ExportToWkb()))
            rows.append([each.name, each.code])
    return Table(COLUMNS, rows, shapes, "Polygon", grid.crs), trained


def _reference_points(
    classes: np.ndarray, trained: np.ndarray, grid: Grid, rng: np.random.Generator
) -> Table:
    """A simple random sample of the pixels that were not used for training."""
    free = np.flatnonzero(~trained)
    ids = rng.choice(free, POINTS, replace=False)
    sizes = GroundAreas(grid).tally(grid.whole, trained.astype(np.uint8), 1)
    strata = Strata([WHOLE], sizes, np.array([trained.sum()]), np.zeros(POINTS, np.intp))
    sample = sample_table(grid, ids, SIMPLE, strata)
    design = {name: kind for name, kind in sample.columns.items() if name != REFERENCE_FIELD}
    rows = [
        [CLASSES[at].name, CLASSES[at].code, unit, *fields]
        for at, (unit, _, *fields) in zip(classes.ravel()[ids], sample.rows)
    ]
    return Table(COLUMNS | design, rows, sample.geometries, "Point", grid.crs)

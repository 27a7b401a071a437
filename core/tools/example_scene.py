"""The example scene: a simulated landscape with its image, true classes, training and reference."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..accuracy.sampling import REFERENCE_FIELD, SIMPLE, WHOLE, Strata, sample_table
from ..errors import OutputError
from ..gdal_scope import gdal, gdal_scope, ogr, osr
from ..job import Job
from ..language import later, tr
from ..legend import LandClass, colour_for
from ..raster.areas import GroundAreas
from ..raster.class_table import write_classes, write_colours
from ..raster.grid import Grid
from ..raster.writer import Writer
from ..table import Table

CLASS_NAMES = ("Water", "Forest", "Grassland", "Cropland", "Bare soil", "Built-up")
WATER, FOREST, GRASS, CROP, SOIL, BUILT = range(6)
EXAMPLE_BANDS = {
    "blue": 490,
    "green": 560,
    "red": 665,
    "nir": 842,
    "swir1": 1610,
    "swir2": 2190,
}  # nm

# Each class's pixels are mixtures of two made-up but plausible spectra, in percent reflectance.
SPECTRA = np.array(
    [
        [(3.0, 4.0, 2.5, 1.5, 0.6, 0.4), (5.5, 8.0, 7.0, 4.5, 1.5, 1.0)],
        [(1.8, 3.2, 1.8, 19.0, 9.0, 4.0), (2.8, 5.6, 3.0, 35.0, 17.0, 7.5)],
        [(3.6, 7.4, 4.6, 37.0, 20.0, 9.5), (6.4, 9.8, 9.8, 28.0, 28.0, 16.0)],
        [(3.0, 6.8, 3.2, 47.0, 17.0, 7.5), (5.6, 9.6, 8.4, 33.0, 22.5, 13.5)],
        [(6.5, 9.0, 11.5, 18.0, 26.0, 21.0), (11.5, 15.5, 20.0, 28.0, 37.0, 30.0)],
        [(6.0, 7.5, 7.5, 17.0, 15.0, 12.0), (16.0, 17.5, 20.0, 24.0, 28.0, 26.0)],
    ]
)
GRAIN = np.array([0.03, 0.16, 0.08, 0.06, 0.06, 0.3])  # how much a class varies pixel by pixel


DAYS = [date(2023, 1, 15) + timedelta(30 * at) for at in range(12)]
CLOUD = (0.7, 0.45, 0.3, 0.2, 0.35, 0.15, 0.1, 0.25, 0.2, 0.4, 0.95, 0.6)  # each date's share
# On each date, how much of a class looks as it does in summer. The rest looks like bare soil.
LEAF = np.array(
    [
        [1.0] * 12,
        [0.5, 0.5, 0.55, 0.8, 1, 1, 1, 1, 1, 0.8, 0.55, 0.5],
        [0.65, 0.65, 0.8, 1, 1, 0.85, 0.9, 0.85, 0.9, 0.9, 0.75, 0.65],
        [0.1, 0.1, 0.1, 0.25, 0.7, 1, 1, 0.7, 0.15, 0.1, 0.1, 0.1],
        [1.0] * 12,
        [1.0] * 12,
    ]
)


def _cloudy_year(
    classes: np.ndarray, mixture: np.ndarray, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """The reflectance on each date, which is 0 under clouds."""
    green, bare = _spectra(classes, mixture), _spectra(np.full_like(classes, SOIL), mixture)
    lead = 0.4 * _noise(len(classes), 3, rng)  # in dates: spring comes sooner in some places
    times = np.arange(len(DAYS))
    for at, share in enumerate(CLOUD):
        leaf = np.choose(classes, [np.interp(at + lead, times, each) for each in LEAF])
        pure = leaf * green + (1 - leaf) * bare
        cloud = _noise(len(classes), 3.4, rng)
        yield np.where(cloud < np.quantile(cloud, share), 0, _sensed(pure, rng))


def simulate(size: int, rng: np.random.Generator, job: Job) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's class, and its reflectance in each band."""
    classes, mixture = _landscape(size, rng, job)
    return classes, _reflectance(classes, mixture, rng)


def _landscape(size: int, rng: np.random.Generator, job: Job) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's class, and where it lies between that class's two spectra."""
    y, x = np.mgrid[:size, :size] / size
    course = 0.62 - 0.25 * x + 0.07 * np.sin(9 * x + rng.uniform(0, 6)) + 0.025 * np.sin(23 * x)
    to_river = abs(y - course + 0.008 * _noise(size, 3.6, rng))
    height = _noise(size, 3.2, rng) + 5 * to_river
    fields = _fields(x * size, y * size, rng)
    uses = rng.choice([GRASS, CROP, SOIL], fields.max() + 1, p=[0.33, 0.45, 0.22])
    classes = uses[fields]
    mixture = rng.uniform(0.05, 0.95, len(uses))[fields]
    job.progress(0.3)
    classes[to_river < 0.04] = GRASS
    town = np.hypot(x - 0.3, y - 0.78) + 0.022 * _noise(size, 2.4, rng) < 0.12
    lake = np.hypot(x - 0.74, 1.4 * (y - course)) + 0.02 * _noise(size, 3.4, rng) < 0.1
    road = abs(x - 0.3 - 0.22 * (y - 0.78) ** 2) * size < 0.9
    classes[height > np.quantile(height, 0.68)] = FOREST
    classes[town | road] = BUILT
    classes[lake | ((to_river < 0.009) & ~road)] = WATER
    wild = np.isin(classes, (WATER, FOREST, BUILT)) | (to_river < 0.04)
    mixture[wild] = 0.45 + 0.2 * _noise(size, 2.6, rng)[wild]
    mixture += 0.07 * _noise(size, 2.2, rng) + GRAIN[classes] * rng.normal(size=x.shape)
    job.progress(0.6)
    return classes, mixture.clip(-0.1, 1.1)


def _noise(size: int, smoothness: float, rng: np.random.Generator) -> np.ndarray:
    """Fractal noise with unit variance."""
    frequency = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size))
    spectrum = np.fft.rfft2(rng.normal(size=(size, size)))
    field = np.fft.irfft2(spectrum * (frequency + 2 / size) ** (-smoothness / 2), (size, size))
    return (field - field.mean()) / field.std()


def _fields(x: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Number the fields: slanting strips, each cut into pieces of its own length."""
    along = 0.94 * x + 0.34 * y + 4 * np.sin(y / 60) + 4
    across = 0.94 * y - 0.34 * x + 0.34 * x.max() + 5 * np.sin(x / 75) + 5
    strips = np.searchsorted(np.cumsum(rng.uniform(16, 36, len(x))), across)
    lengths, starts = rng.uniform(14, 40, (2, strips.max() + 1))
    pieces = ((along + starts[strips]) / lengths[strips]).astype(np.int64)
    return strips * (pieces.max() + 1) + pieces


def _reflectance(classes: np.ndarray, mixture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return _sensed(_spectra(classes, mixture), rng)


def _spectra(classes: np.ndarray, mixture: np.ndarray) -> np.ndarray:
    first, second = SPECTRA.transpose(1, 2, 0)[:, :, classes] / 100
    return first + mixture * (second - first)


def _sensed(pure: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    pure = pure * (1 + 0.04 * _noise(pure.shape[1], 2.8, rng))
    for axis in (1, 2):  # the sensor's blur, which mixes the pixels at boundaries
        edged = np.pad(pure, [(int(axis == each),) * 2 for each in range(3)], "edge").swapaxes(
            0, axis
        )
        pure = (0.7 * edged[1:-1] + 0.15 * (edged[:-2] + edged[2:])).swapaxes(0, axis)
    return (pure + rng.normal(size=pure.shape) * (0.002 + 0.03 * pure)).clip(0.0001, 1)


NOTICE = later("This scene is simulated. Its accuracies say nothing about real imagery.")
EXAMPLE_CLASSES = tuple(map(LandClass, range(1, 7), CLASS_NAMES, colour_for(CLASS_NAMES)))
REFLECTANCE_SCALE = 0.0001
PLOT, PLOTS_PER_CLASS, REFERENCE_POINTS = 5, 12, 600
COLUMNS = {"class": str, "code": int}
# In the open sea, so that nobody takes it for a real place.
EPSG, TRANSFORM = 32631, (400_000.0, 10.0, 0.0, 100_000.0, 0.0, -10.0)


def make_scene(
    image: Path, truth: Path | None, size: int, seed: int, job: Job, year: bool = False
) -> tuple[Table, Table]:
    """Write the rasters, and give the training polygons and the reference points."""
    job.info(tr(NOTICE))
    rng = np.random.default_rng(seed)
    classes, mixture = _landscape(size, rng, job)
    # Drawn for a year too, so that both forms have the same samples.
    summer = _reflectance(classes, mixture, rng)
    job.progress(0.8)
    with gdal_scope(tr("Cannot make the example scene"), OutputError):
        crs = osr.SpatialReference()
        crs.ImportFromEPSG(EPSG)
        grid = Grid(size, size, TRANSFORM, crs.ExportToWkt())
        training, trained = _training_plots(classes, grid, rng)
        reference = _reference_points(classes, trained, grid, rng)
    images = _cloudy_year(classes, mixture, rng) if year else [summer]
    stored = [np.rint(each / REFLECTANCE_SCALE).astype(np.uint16) for each in images]
    _write_image(image, grid, np.concatenate(stored), year)
    if truth:
        with Writer(truth, grid, ["Class"], np.dtype("u1"), 255, {"NOTICE": NOTICE}) as writer:
            with writer.scope():
                write_colours(writer.bands[0], EXAMPLE_CLASSES)
                write_classes(writer.bands[0], EXAMPLE_CLASSES)
            writer.write(grid.whole, (classes + 1).astype(np.uint8))
    job.progress(1)
    return training, reference


def shown_bands(year: bool) -> dict[str, int]:
    """The positions of blue, green and red, on the clearest date."""
    first = len(EXAMPLE_BANDS) * int(np.argmin(CLOUD)) if year else 0
    return {role: first + at for at, role in enumerate(("blue", "green", "red"))}


def _write_image(path: Path, grid: Grid, values: np.ndarray, year: bool) -> None:
    names = (
        [f"{day} {name}" for day in DAYS for name in EXAMPLE_BANDS] if year else [*EXAMPLE_BANDS]
    )
    shown = [gdal.GCI_BlueBand, gdal.GCI_GreenBand, gdal.GCI_RedBand]
    with Writer(path, grid, names, np.dtype("u2"), 0, {"NOTICE": NOTICE}) as writer:
        with writer.scope():
            for band, wavelength in zip(writer.bands, cycle(EXAMPLE_BANDS.values())):
                band.SetMetadata({"wavelength": str(wavelength), "wavelength_units": "Nanometers"})
                band.SetScale(REFLECTANCE_SCALE)
            for at, colour in zip(shown_bands(year).values(), shown):
                writer.bands[at].SetColorInterpretation(colour)
        writer.write(grid.whole, values)


def _training_plots(
    classes: np.ndarray, grid: Grid, rng: np.random.Generator
) -> tuple[Table, np.ndarray]:
    """Squares that lie wholly in one class, and the pixels that they cover."""
    squares = sliding_window_view(classes, (PLOT, PLOT))[::PLOT, ::PLOT]
    trained = np.zeros(classes.shape, bool)
    rows, shapes = [], []
    for at, each in enumerate(EXAMPLE_CLASSES):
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
    ids = rng.choice(free, REFERENCE_POINTS, replace=False)
    sizes = GroundAreas(grid).tally(grid.whole, trained.astype(np.uint8), 1)
    strata = Strata([WHOLE], sizes, np.array([trained.sum()]), np.zeros(REFERENCE_POINTS, np.intp))
    sample = sample_table(grid, ids, SIMPLE, strata)
    design = {name: kind for name, kind in sample.columns.items() if name != REFERENCE_FIELD}
    rows = [
        [EXAMPLE_CLASSES[at].name, EXAMPLE_CLASSES[at].code, unit, *fields]
        for at, (unit, _, *fields) in zip(classes.ravel()[ids], sample.rows)
    ]
    return Table(COLUMNS | design, rows, sample.geometries, "Point", grid.crs)

"""The operation that makes one clear image of many dates and tiles."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..days import Days
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..options import Choice, Number
from ..raster.bands import Band
from ..raster.mask import Region
from ..raster.products.stacking import STACKING_OPTIONS, prepared_bands
from ..raster.sensors import band_roles
from ..raster.stack import Stack
from ..tools.composite import PERIODS, STATISTICS, Compositor, mosaic_grid
from .base import PREPARE, Arguments, Operation, Results
from .parameters import (
    ON_REQUEST,
    ExtentInput,
    FileInput,
    FilesInput,
    NaturalColour,
    RasterOutput,
    RastersInput,
    Value,
)
from .shared import MASK, SCHEDULER

if TYPE_CHECKING:
    from ..raster.cluster import Cluster

STATISTIC = Choice(
    "statistic",
    "Statistic",
    "The median passes over haze and shadows that a cloud mask missed. Greenest takes all the "
    "bands from the date with the highest NDVI, and latest from the last clear date.",
    default="median",
    choices=STATISTICS,
)
PERCENT = Number(
    "percentile",
    "Percentile",
    "For that statistic: from 0, the darkest clear value, to 100, the brightest.",
    default=25.0,
    high=100,
)
PERIOD = Choice(
    "period",
    "Period",
    "By month, season or date, the result has all the bands for each, and is a time series "
    "itself. Seasons begin in March, June, September and December.",
    default="whole span",
    choices=PERIODS,
)
SKIP_DATES = Days(
    "skip_dates", "Dates to leave out", "Such as 2023-04-10, 2023-05-25.", advanced=True
)
COUNT = RasterOutput(
    "output_count", "Clear dates", "How many each pixel has, for each period.", **ON_REQUEST
)
COUNTS = [
    Value("scene_count", "Scenes used", int),
    Value("empty_pixels", "Pixels with no clear date", int),
]


def _composite(arguments: Arguments, results: Results, job: Job) -> None:
    from ..raster.cluster import connected

    inputs = [*arguments.inputs, *filter(None, [arguments.folder]), *arguments.extra_inputs]
    options = arguments.of(STACKING_OPTIONS)
    bands, masks, first = prepared_bands(inputs, job.stage(0, 0.02), tiles=True, **options)
    results.protect(Stack(first, (*bands, *masks)).files)
    bands = [
        replace(band, clouds=(*band.clouds, *masks))
        for band in _without(bands, arguments.skip_dates or [])
    ]
    grid = mosaic_grid(bands, first)
    grid = grid.part(Region(extent=arguments.extent and arguments.extent.on(grid)).window_on(grid))
    composite = Compositor.of(
        bands, grid, arguments.statistic, arguments.percentile, arguments.period, job
    )
    with connected(arguments.dask_scheduler, job) as cluster:
        write_composite(composite, Region(arguments.mask), results, job.stage(0.02, 1), cluster)


def write_composite(
    composite: Compositor,
    region: Region,
    results: Results,
    job: Job,
    cluster: Cluster | None = None,
) -> None:
    scenes = sum(len(period.scenes) for period in composite.periods)
    job.info(tr("Composite of {:,} scenes: {}.", scenes, composite.grid))
    paths = results.drafts["output"], results.drafts.get("output_count")
    empty = composite.write(*paths, region, job, cluster)
    job.info(tr("Pixels with no clear date, which are nodata: {:,}.", empty))
    results.give(scene_count=scenes, empty_pixels=empty)
    results.styles["output"] = NaturalColour(band_roles(composite.bands))


def _without(bands: list[Band], days: list[str]) -> list[Band]:
    known = {str(band.date) for band in bands}
    if unknown := [day for day in days if day not in known]:
        raise InputError(tr("No scene is of {}, so it cannot be left out.", unknown[0]))
    if known <= set(days):
        raise InputError(tr("Every date is left out."))
    return [band for band in bands if str(band.date) not in days]


COMPOSITE = Operation(
    "composite",
    "Composite",
    PREPARE,
    "Makes one image without clouds from many dates, and mosaics neighbouring tiles. Each pixel "
    "gets a statistic of the dates on which it is clear.\n\n"
    "Give Landsat or Sentinel-2 downloads, a file for each date, band files, or one stack of "
    "dated bands. Clouds are known from quality bands and from nodata. The result has the first "
    "scene's CRS and pixel size, and keeps the bands' names, wavelengths and units.",
    [
        FilesInput("inputs", "Products or rasters", "Of any dates, tiles and CRSs.", optional=True),
        FileInput(
            "folder",
            "Or a folder",
            "A folder of products, or of files with dates in their names.",
            is_folder=True,
            optional=True,
        ),
        RastersInput("extra_inputs", "Or raster layers", "That are open in QGIS.", optional=True),
        STATISTIC,
        PERCENT,
        PERIOD,
        ExtentInput("extent", "Extent", "By default, all that the scenes cover.", optional=True),
        MASK,
        SKIP_DATES,
        *(replace(option, advanced=True) for option in STACKING_OPTIONS),
        SCHEDULER,
        RasterOutput("output", "Composite", "A GeoTIFF, with nodata where no date is clear."),
        COUNT,
    ],
    _composite,
    COUNTS,
    tags="median,mosaic,cloud-free,time series,greenest,monthly,seasonal,merge tiles,dask",
)

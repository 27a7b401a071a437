"""Smoothing a map and removing its small patches."""

from __future__ import annotations

from qgis.core import QgsProcessingParameterRasterDestination

from ..core.job import Job
from ..core.outputs import GEOTIFF
from ..core.spatial.map_smoothing import OPTIONS, Cleaning, smooth_map
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, declare, from_option
from .results import Results


class SmoothMap(Algorithm):
    ID, TITLE, GROUP = "smoothmap", "Smooth a map", "Refine and export"
    TAGS = "majority,mode,filter,sieve,minimum mapping unit,mmu,speckle,salt and pepper,generalise"
    HELP = (
        "Removes the speckle from a map, and keeps its legend and nodata. With only the map, each "
        "pixel takes the commonest class around it. With the imagery, classes spread within fields "
        "but stop at their edges, which keeps roads and corners. With the classifier's "
        "probabilities too, sure pixels count for more than doubtful ones.\n\n"
        "A minimum mapping unit then gives every smaller patch to its largest neighbour. A patch "
        "with only nodata around it stays.\n\n"
        "Smoothing shrinks rare and thin classes, so assess the accuracy and the areas of the "
        "smoothed map, not of the original."
    )
    NUMBERS = (("CHANGED_PIXELS", "Pixels changed"),)

    def declare(self) -> list[Parameter]:
        help = "A GeoTIFF with the input's grid, class codes, names and colours."
        return [
            parameters.raster("INPUT", "Land-cover map", "A raster of classes, from any program."),
            parameters.raster(
                "IMAGERY",
                "Imagery, to keep its edges",
                "The imagery that was classified, or a few of its bands.",
                optional=True,
            ),
            parameters.raster(
                "PROBABILITIES",
                "Class probabilities",
                "A band for each class: the rule bands of a classifier that gives probabilities.",
                optional=True,
            ),
            *map(from_option, OPTIONS),
            declare(QgsProcessingParameterRasterDestination, "OUTPUT", "Smoothed map", help),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        band, imagery = given.band("INPUT"), given.bands("IMAGERY")
        cleaning = Cleaning(imagery, given.bands("PROBABILITIES"), **given.options(OPTIONS))

        def work(results: Results, job: Job) -> None:
            path = results.draft(results.path("OUTPUT"), GEOTIFF)
            results.numbers(CHANGED_PIXELS=smooth_map(band, cleaning, path, job))

        return work

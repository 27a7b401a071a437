"""Updating a map with a new date."""

from __future__ import annotations

from qgis.core import QgsProcessingParameterFeatureSource

from ..core.job import Job
from ..core.outputs import GEOTIFF
from ..core.thematic.update import OPTIONS, update_map
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, Source, declare, from_option
from .results import Results
from .thematic_parameters import mask, raster_output


class UpdateMap(Algorithm):
    ID, TITLE, GROUP = "updatemap", "Update a map with a new date", "Water and change"
    TAGS = "bayes,time series,monitoring,clouds,gap filling,probabilities"
    HELP = (
        "Combines what was known so far with a new date, by Bayes' rule. A pixel changes class "
        "only where the new evidence outweighs the chance that it stayed. Where the new date is "
        "nodata, as under clouds, the past is carried forward.\n\n"
        "Give each date as probabilities: the rule bands of a classifier such as maximum "
        "likelihood or the neural network. For the next date, give this run's probabilities as "
        "the earlier ones.\n\n"
        "Either date may be a plain map instead. All its pixels are then trusted alike, which "
        "gains less."
    )
    NUMBERS = (("CHANGED_PIXELS", "Pixels that changed class"),)

    def declare(self) -> list[Parameter]:
        return [
            parameters.raster(
                "INPUT", "Earlier probabilities", "Or a map. The results take its grid."
            ),
            parameters.raster("NEW", "New date's probabilities", "Or a map."),
            *map(from_option, OPTIONS),
            declare(
                QgsProcessingParameterFeatureSource,
                "TRANSITIONS",
                "Or a table of transitions",
                "Such as that of the land-cover change, over a like span of time. Its fields are "
                "from_class, to_class, and probability, hectares or pixels.",
                types=[Source.Vector],
                optional=True,
            ),
            mask(
                "Clear part of the new date",
                "Use the new date only inside these polygons, or where this raster is neither 0 "
                "nor nodata. The rest is carried forward.",
            ),
            raster_output("OUTPUT", "Updated map", "The likeliest class."),
            raster_output(
                "OUTPUT_PROBABILITIES",
                "Updated probabilities",
                "A band for each class. Keep them for the next date.",
                optional=True,
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        dates, region = [given.bands("INPUT"), given.bands("NEW")], given.region("INPUT")
        table = given.features("TRANSITIONS", None) if given.has("TRANSITIONS") else None
        options = given.options(OPTIONS)

        def work(results: Results, job: Job) -> None:
            paths = (
                results.draft(results.path("OUTPUT"), GEOTIFF),
                results.optional_draft(results.path("OUTPUT_PROBABILITIES"), GEOTIFF),
            )
            results.numbers(CHANGED_PIXELS=update_map(dates, region, table, paths, options, job))

        return work

"""Change between finished maps."""

from __future__ import annotations

from ..core.job import Job
from ..core.outputs import GEOTIFF
from ..core.raster.codes import single_band
from ..core.report.page import SUFFIXES
from ..core.thematic.dates import DATES
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, from_option
from .results import Results
from .thematic_parameters import ON_REQUEST, raster_output, report_output


class LandCoverChange(Algorithm):
    ID, TITLE, GROUP = "landcoverchange", "Land-cover change", "Water and change"
    TAGS = "transition matrix,deforestation,gain,loss,post-classification,time series"
    HELP = (
        "Compares maps of two or more dates, and gives what changed into what. Classes are "
        "matched by name, or by code where they have no names, and the maps are put on the "
        "earliest one's grid.\n\n"
        "Only pixels that have a class on every date are compared, so clouds and gaps never "
        "count as change. The change map runs from the first date to the last.\n\n"
        "An error in either map shows as change. For areas adjusted for error, give the change "
        "map to the sampling design and then to the accuracy assessment."
    )
    NUMBERS = (
        ("CHANGED_HECTARES", "Area that changed class (ha)"),
        ("CHANGED_SHARE", "Share of the area that changed class"),
    )

    def declare(self) -> list[Parameter]:
        return [
            parameters.rasters(
                "INPUTS",
                "Maps",
                "They are put in order of date. Without dates, drag them into order.",
            ),
            from_option(DATES),
            raster_output("OUTPUT", "Change map", "A class for each transition."),
            parameters.sink(
                "OUTPUT_TRANSITIONS",
                "Transitions",
                "A row for each transition in each period, with its hectares.",
                optional=True,
            ),
            parameters.sink(
                "OUTPUT_CLASSES",
                "Gain and loss",
                "Each class's gain, loss, net change and annual rate in each period.",
                optional=True,
            ),
            parameters.sink(
                "OUTPUT_MATRIX",
                "Transition matrix",
                "Hectares, from the first date in rows to the last in columns.",
                **ON_REQUEST,
            ),
            report_output("Areas through time, a flow chart and the matrices."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.report.change import write_change_report
        from ..core.thematic.change import land_cover_change
        from ..core.thematic.change_tables import class_table, matrix_table, transition_table

        bands = [single_band(raster) for raster in given.rasters("INPUTS")]
        names, dates = given.layer_names("INPUTS"), given.option(DATES)

        def work(results: Results, job: Job) -> None:
            path = results.draft(results.path("OUTPUT"), GEOTIFF)
            report = results.optional_draft(results.path("OUTPUT_REPORT"), SUFFIXES)
            change = land_cover_change(
                bands, names, dates, path, job.stage(0, 0.85 if report else 1)
            )
            if report:
                write_change_report(report, change, path, job.stage(0.85, 1))
            results.table("OUTPUT_TRANSITIONS", transition_table(change))
            results.table("OUTPUT_CLASSES", class_table(change))
            results.table("OUTPUT_MATRIX", matrix_table(change))
            share, hectares = change.whole.changed, change.whole.tally.hectares.sum()
            results.numbers(CHANGED_HECTARES=share * hectares, CHANGED_SHARE=share)

        return work

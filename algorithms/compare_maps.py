"""Comparing maps on one reference."""

from __future__ import annotations

from ..core.job import Job
from ..core.raster.codes import single_band
from . import parameters
from .accuracy_assessment import DESIGN, reference_parameters, report_files, report_parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter
from .results import Results


class CompareMaps(Algorithm):
    ID, TITLE, GROUP = "comparemaps", "Compare maps", "Accuracy"
    TAGS = "mcnemar,significance,ranking,validation"
    HELP = (
        "Ranks two or more maps on one reference, and says which differences are real. Use it to "
        "compare methods, sensors or dates. The maps may have different grids, CRSs and class "
        "codes.\n\n"
        "Only reference that lies on every map is used. Points that carry no design are counted "
        "alike. If you declare them stratified, put first the map that they were drawn from. "
        "Polygons and rasters are compared on the finest grid."
    )
    NUMBERS = (("BEST_ACCURACY", "Overall accuracy of the best map"),)

    def declare(self) -> list[Parameter]:
        return [
            parameters.rasters("INPUTS", "Maps", "Two or more rasters of class codes."),
            *reference_parameters(),
            parameters.rasters(
                "PROBABILITIES",
                "Probability bands of each map",
                "In the order of the maps. Adds AUC, the Brier score and net reclassification "
                "improvement.",
                optional=True,
            ),
            *report_parameters(),
            parameters.sink("OUTPUT_RANKING", "Ranking", "A row for each map.", optional=True),
            parameters.sink(
                "OUTPUT_PAIRS", "Paired differences", "A row for each pair.", optional=True
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.accuracy.comparison import compare_maps
        from ..core.report.tables import pair_table, ranking_table

        bands = [single_band(each) for each in given.rasters("INPUTS")]
        reference, design = given.labels("REFERENCE", "REFERENCE_FIELD"), given.option(DESIGN)
        probabilities = given.rasters("PROBABILITIES")

        def work(results: Results, job: Job) -> None:
            files = report_files(results)
            comparison = compare_maps(bands, reference, design, probabilities, job.stage(0, 0.9))
            for rank, entry in enumerate(comparison.ranking, 1):
                job.info(f"{rank}. {entry.name}: {entry.accuracy.overall_accuracy:.1%}")
            files.write(comparison)
            results.table("OUTPUT_RANKING", ranking_table(comparison))
            results.table("OUTPUT_PAIRS", pair_table(comparison))
            results.numbers(BEST_ACCURACY=comparison.ranking[0].accuracy.overall_accuracy)

        return work

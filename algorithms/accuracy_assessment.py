"""Assessing one map."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.accuracy.design import AUTOMATIC, DESIGNS
from ..core.job import Job
from ..core.language import tr
from ..core.options import Choice
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, Source
from .results import Results
from .styles import categories

if TYPE_CHECKING:
    from ..core.report.files import ReportFiles

DESIGN = Choice(
    "design",
    "Sampling design",
    "Automatic follows the design that sample points carry. Any other reference gives figures for "
    "itself alone, and no adjusted areas. Choose simple if the points were placed at random over "
    "the whole map, or stratified if at random within each of its classes. Counts weights nothing.",
    default=AUTOMATIC,
    choices=DESIGNS,
)
VERDICT_COLOURS = {"right": "#2c7bb6", "wrong": "#e66101"}  # distinct to colour-blind eyes too


def reference_parameters() -> list[Parameter]:
    labels = parameters.labels("Reference", "REFERENCE", "REFERENCE_FIELD")
    return [*labels, parameters.from_option(DESIGN)]


def report_parameters() -> list[Parameter]:
    return [
        parameters.file_output(
            "OUTPUT_REPORT", "Report", "One self-contained page.", "HTML files (*.html)", True
        ),
        parameters.file_output(
            "OUTPUT_JSON", "Figures as JSON", "Every figure of the report.", "JSON files (*.json)"
        ),
    ]


def report_files(results: Results) -> ReportFiles:
    from ..core.report.files import ReportFiles

    return ReportFiles.drafts(results, results.path("OUTPUT_REPORT"), results.path("OUTPUT_JSON"))


class AccuracyAssessment(Algorithm):
    ID, TITLE, GROUP = "accuracyassessment", "Accuracy assessment", "Accuracy"
    TAGS = "error matrix,confusion,kappa,validation,area estimate"
    HELP = (
        "Compares a map with reference data, and reports its accuracy and its error-adjusted class "
        "areas with 95% intervals. The map may come from any program. Classes are matched by "
        "name or by code.\n\n"
        "Points that carry their sampling design, or whose design you declare, give figures that "
        "hold for the whole map. Other points, polygons and rasters give plain counts, which "
        "describe only themselves. The report states what was assumed and what was left out, and "
        "warns if the reference was also used for training.\n\n"
        "In the error matrix, rows are the map and columns the reference. Numeric results are "
        "fractions of 1, and empty where they cannot be estimated."
    )
    NUMBERS = (
        ("OVERALL_ACCURACY", "Overall accuracy (Q2)"),
        ("OVERALL_ACCURACY_SE", "Standard error of the overall accuracy"),
        ("KAPPA", "Kappa"),
        ("RANDOM_ACCURACY", "Random accuracy (Q2,rnd)"),
        ("DELTA_Q2", "Gain over random (delta Q2)"),
        ("SAMPLE_COUNT", "Reference points or pixels"),
    )

    def declare(self) -> list[Parameter]:
        return [
            parameters.raster("INPUT", "Map", "A raster of class codes."),
            *reference_parameters(),
            parameters.raster(
                "PROBABILITIES",
                "Probability bands",
                "A band for each class, such as a classifier's rule bands. Adds AUC, the Brier "
                "score and a reliability chart.",
                optional=True,
            ),
            *report_parameters(),
            parameters.sink(
                "OUTPUT_MATRIX", "Error matrix", "Counts. Rows are the map.", optional=True
            ),
            parameters.sink(
                "OUTPUT_CLASSES",
                "Figures by class",
                "Accuracies and areas with intervals.",
                optional=True,
            ),
            parameters.sink(
                "OUTPUT_UNITS",
                "Right and wrong reference units",
                "The reference features, each with what the map says there.",
                Source.VectorAnyGeometry,
                optional=True,
                createByDefault=False,
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.accuracy.assessment import assess_map
        from ..core.report.tables import class_table, matrix_table, unit_table

        band, reference = given.band("INPUT"), given.labels("REFERENCE", "REFERENCE_FIELD")
        design, probabilities = given.option(DESIGN), given.bands("PROBABILITIES")

        def work(results: Results, job: Job) -> None:
            files = report_files(results)
            assessment = assess_map(band, reference, design, probabilities, job.stage(0, 0.9))
            job.info(tr("Overall accuracy: {:.1%}.", assessment.overall_accuracy))
            files.write(assessment)
            job.check()
            if results.wants("OUTPUT_UNITS"):
                units = unit_table(assessment.evidence)
                results.table("OUTPUT_UNITS", units, categories("verdict", VERDICT_COLOURS))
            results.table("OUTPUT_MATRIX", matrix_table(assessment))
            results.table("OUTPUT_CLASSES", class_table(assessment))
            results.numbers(**{name: getattr(assessment, name.lower()) for name, _ in self.NUMBERS})

        return work

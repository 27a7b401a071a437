"""Comparing classifiers under one spatial cross-validation."""

from __future__ import annotations

from ..core.classifiers.registry import METHODS
from ..core.job import Job
from ..core.language import tr
from ..core.report.classifiers import difference_table, f1_table, standing_table, write_comparison
from ..core.report.page import SUFFIXES
from ..core.selection.comparison import OPTIONS, compare_classifiers
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .choices import NamedChoices
from .classify import given_imagery, imagery_parameters
from .parameters import Parameter, from_option
from .results import Results

TABLES = (
    ("OUTPUT_RANKING", "Ranking", "A row for each method.", standing_table),
    ("OUTPUT_CLASSES", "F1 by class", "A row for each method and class.", f1_table),
    ("OUTPUT_PAIRS", "Paired differences", "A row for each pair of methods.", difference_table),
)


class CompareClassifiers(Algorithm):
    ID, TITLE, GROUP = "compareclassifiers", "Compare classifiers", "Training data"
    TAGS = "cross-validation,ranking,benchmark,best method"
    HELP = (
        "Ranks the classifiers on your own training data, and says which differences are real. "
        "Whole polygons, or blocks of points and label pixels, are held out in turn, so no method "
        "is tested on the neighbours of its training pixels.\n\n"
        "The report also shows what a random split of the pixels would have claimed, and what "
        "position alone scores. With independent reference data, every method is tested on those "
        "too. To get a map from the best, use 'Classify automatically'."
    )
    NUMBERS = (("BEST_ACCURACY", "Cross-validated accuracy of the best method"),)
    TEXTS = (("BEST_METHOD", "Algorithm id of the best method"),)

    def declare(self) -> list[Parameter]:
        return [
            *imagery_parameters(),
            *parameters.labels("Training", "TRAINING", "CLASS_FIELD"),
            parameters.declare(
                NamedChoices,
                "METHODS",
                "Methods",
                "With none chosen, all are compared.",
                options=[tr(method.title) for method in METHODS.values()],
                names=list(METHODS),
                allowMultiple=True,
                optional=True,
            ),
            *map(from_option, OPTIONS),
            *parameters.labels("Reference", "REFERENCE", "REFERENCE_FIELD", prefix="REFERENCE_"),
            parameters.file_output(
                "OUTPUT_REPORT", "Report", "One self-contained page.", "HTML files (*.html)", True
            ),
            *(
                parameters.sink(*table[:3], optional=True, createByDefault=False)
                for table in TABLES
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        imagery, labels = given_imagery(given, job), given.labels("TRAINING", "CLASS_FIELD")
        methods = [list(METHODS)[at] for at in given.positions("METHODS")]
        options, reference = given.options(OPTIONS), None
        if given.has("REFERENCE") or given.has("REFERENCE_RASTER"):
            reference = given.labels("REFERENCE", "REFERENCE_FIELD", prefix="REFERENCE_")

        def work(results: Results, job: Job) -> None:
            report = results.optional_draft(results.path("OUTPUT_REPORT"), SUFFIXES)
            comparison = compare_classifiers(
                imagery, labels, methods, reference, job=job, **options
            )
            if report:
                write_comparison(report, comparison)
            for name, _, _, table in TABLES:
                results.table(name, table(comparison))
            results.numbers(BEST_ACCURACY=comparison.ranking[0].accuracy.overall_accuracy)
            results.values["BEST_METHOD"] = comparison.ranking[0].method

        return work

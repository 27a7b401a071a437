"""Finding the faults in training data."""

from __future__ import annotations

import math

from ..core.job import Job
from ..core.options import SEED, Integer
from ..core.report.page import SUFFIXES
from . import parameters, styles
from .arguments import Arguments
from .base import Algorithm, Work
from .classify import given_imagery, imagery_parameters
from .parameters import Parameter, Source, from_option, sink
from .results import Results
from .thematic_parameters import ON_REQUEST, report_output

PLACES = Integer(
    "places",
    "Places to suggest for more samples",
    "Spots that are unlike the samples so far, or in doubt between two classes.",
    default=5,
    high=50,
    advanced=True,
)


class InspectTraining(Algorithm):
    ID, TITLE, GROUP = "inspecttraining", "Inspect training data", "Training data"
    TAGS = "signatures,separability,jeffries,matusita,divergence,outliers,mislabelled,roi"
    HELP = (
        "Finds the faults in training data before they reach a map. The report shows each class's "
        "signature, how well each pair of classes separates, which bands matter, and which classes "
        "are thin, outnumbered or made of two kinds of spectrum.\n\n"
        "The layer ranks the training features by how likely their label is wrong, and names the "
        "class that each resembles. Look at those marked 'check' on the imagery, and correct them "
        "in your own layer. A label raster is judged patch by patch."
    )
    NUMBERS = (
        ("FLAGGED_COUNT", "Labels to check"),
        ("LOWEST_SEPARABILITY", "Jeffries-Matusita distance of the closest pair"),
        ("HIGHEST_PAIR_ERROR", "Held-out error between the two most confused classes"),
    )

    def declare(self) -> list[Parameter]:
        return [
            *imagery_parameters(),
            *parameters.labels("Training", "TRAINING", "CLASS_FIELD"),
            *map(from_option, (PLACES, SEED)),
            sink(
                "OUTPUT",
                "Features ranked by doubt",
                "Each feature with the probability that its label is wrong.",
                Source.VectorAnyGeometry,
                optional=True,
            ),
            report_output("One self-contained page."),
            sink(
                "OUTPUT_SUGGESTIONS",
                "Places for more samples",
                "Points where another sample would help most, each with its reason.",
                Source.VectorPoint,
                **ON_REQUEST,
            ),
            sink("OUTPUT_SEPARABILITY", "Separability", "A row for each pair.", **ON_REQUEST),
            sink("OUTPUT_STATISTICS", "Statistics", "A row for each class and band.", **ON_REQUEST),
            parameters.file_output(
                "OUTPUT_SIGNATURES",
                "Class signatures",
                "Each class's mean spectrum, as a spectral library.",
                "ENVI spectral libraries (*.sli);;CSV files (*.csv)",
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.library.files import write_signatures
        from ..core.report import inspection as report
        from ..core.training.inspection import inspect_training

        imagery, labels = given_imagery(given, job), given.labels("TRAINING", "CLASS_FIELD")
        places, seed = given.option(PLACES), given.option(SEED)

        def work(results: Results, job: Job) -> None:
            page = results.optional_draft(results.path("OUTPUT_REPORT"), SUFFIXES)
            shown = bool(page) or results.wants("OUTPUT_SUGGESTIONS")
            found = inspect_training(imagery, labels, places * shown, seed, job.stage(0, 0.95))
            for finding in report.findings(found):
                job.warn(finding)
            if page:
                report.write_inspection(page, found)
            if library := results.path("OUTPUT_SIGNATURES"):
                write_signatures(results, library, found.samples, found.stack)
            by_status = styles.categories("status", report.STATUS_COLOURS)
            results.table("OUTPUT", report.suspect_layer(found), by_status)
            results.table("OUTPUT_SUGGESTIONS", report.suggestion_layer(found))
            results.table("OUTPUT_SEPARABILITY", report.separability_table(found))
            results.table("OUTPUT_STATISTICS", report.signature_table(found))
            lowest = min((pair.jeffries_matusita for pair in found.pairs), default=math.nan)
            errors = [p.held_out_error for p in found.pairs if not math.isnan(p.held_out_error)]
            results.numbers(
                FLAGGED_COUNT=len(found.flagged),
                LOWEST_SEPARABILITY=lowest,
                HIGHEST_PAIR_ERROR=max(errors, default=math.nan),
            )

        return work

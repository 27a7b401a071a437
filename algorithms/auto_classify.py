"""Automatic classification: a classifier like the others, with a report of its choice."""

from __future__ import annotations

from typing import cast

from ..core.job import Job
from ..core.model.model import TrainedModel
from ..core.report.page import SUFFIXES, write_page
from ..core.selection.account import Account
from ..core.selection.automatic import ChosenModel
from . import parameters
from .arguments import Arguments
from .base import Work
from .classify import Classify
from .parameters import Parameter
from .results import Results


class ClassifyAutomatically(Classify):
    ID = "autoclassify"
    TAGS = "supervised,classification,train,best method,tuning,ensemble,cross-validation"
    NUMBERS = (
        ("CV_ACCURACY", "Cross-validated overall accuracy"),
        ("CV_ACCURACY_SE", "Standard error of that accuracy"),
    )
    TEXTS = (("CHOICE", "What was chosen"),)
    TRAINING_SHARE = 0.7

    def declare(self) -> list[Parameter]:
        help = "What was chosen and why, with the cross-validated accuracy of each class."
        report = parameters.file_output(
            "OUTPUT_REPORT", "Report", help, "HTML files (*.html)", True
        )
        return [*super().declare(), report]

    def plan(self, given: Arguments, job: Job) -> Work:
        classify = super().plan(given, job)

        def work(results: Results, job: Job) -> None:
            # Now, so that a path that cannot be written is refused before the search.
            self._report = results.optional_draft(results.path("OUTPUT_REPORT"), SUFFIXES)
            classify(results, job)

        return work

    def finish(self, model: TrainedModel, results: Results, job: Job) -> None:
        account = cast(Account, cast(ChosenModel, model).account)
        if self._report:
            write_page(self._report, "choice.html", a=account, record=model.record)
        overall = account.accuracy.overall
        results.numbers(CV_ACCURACY=overall.value, CV_ACCURACY_SE=overall.se)
        results.values["CHOICE"] = model.record["choice"]

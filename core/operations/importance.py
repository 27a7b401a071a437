"""The outputs of any supervised classifier that say which inputs its model relies on."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..job import Job
from .base import Results
from .parameters import ON_REQUEST, TableOutput
from .shared import report_output

if TYPE_CHECKING:
    from ..model.model import TrainedModel
    from ..raster.stack import Stack
    from ..samples.labels import LabelSource
    from ..samples.library import LibraryLabels

IMPORTANCE_OUTPUTS = (
    TableOutput(
        "output_importance",
        "Importance of bands, dates and features",
        "The accuracy lost when each is shuffled. It trains the model five more times.",
        **ON_REQUEST,
    ),
    replace(
        report_output("The same as a chart."),
        name="output_importance_chart",
        label="Chart of importance",
        **ON_REQUEST,
    ),
)


def write_importance(
    model: TrainedModel,
    imagery: Stack,
    labels: LabelSource | LibraryLabels,
    seed: int,
    results: Results,
    job: Job,
) -> None:
    """Whichever of its outputs were asked for."""
    from ..methods.importance import permutation_importance
    from ..report.page import write_page

    if not any(results.wants(each.name) for each in IMPORTANCE_OUTPUTS):
        return
    importance = permutation_importance(model, imagery, labels, seed, job)
    results.table("output_importance", importance.table)
    if page := results.drafts.get("output_importance_chart"):
        write_page(page, "importance.html", importance=importance, record=model.record)

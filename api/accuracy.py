"""Assessing and comparing maps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..core.job import Job
from ..core.outputs import Outputs, PathLike
from .given import adapter, as_job

if TYPE_CHECKING:
    from ..core.accuracy.assessment import Assessment
    from ..core.accuracy.comparison import Comparison


def assess(
    map: Any,
    reference: Any,
    field: str | None = None,
    *,
    design: str = "automatic",
    probabilities: Any = None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
    report: PathLike | None = None,
    json: PathLike | None = None,
    job: Job | None = None,
) -> Assessment:
    """Assess a map against features with their class in `field`, or against a label raster.

    `design` is "automatic", "stratified", "simple" or "counts". Points that carry no design give
    adjusted areas only if they are declared "simple" or "stratified". `probabilities` is a raster
    with a band for each class. `report` and `json` name files to write.
    """
    inputs = adapter()
    from ..core.accuracy.assessment import assess_map
    from ..core.report.files import ReportFiles

    band = inputs.as_band(map)
    labels = inputs.as_labels(reference, field, name_field, unlabelled, x_field, y_field, table_crs)
    bands = [] if probabilities is None else inputs.as_bands(probabilities)
    with Outputs(labels.files) as outputs:
        files = ReportFiles.drafts(outputs, report, json)
        assessment = assess_map(band, labels, design, bands, as_job(job))
        files.write(assessment)
    return assessment


def compare(
    maps: Sequence[Any],
    reference: Any,
    field: str | None = None,
    *,
    design: str = "automatic",
    probabilities: Sequence[Any] = (),
    name_field: str | None = None,
    unlabelled: int | None = None,
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
    report: PathLike | None = None,
    json: PathLike | None = None,
    job: Job | None = None,
) -> Comparison:
    """Rank maps on one reference and test their differences. The rest is as for `assess`."""
    inputs = adapter()
    from ..core.accuracy.comparison import compare_maps
    from ..core.report.files import ReportFiles

    bands = [inputs.as_band(each) for each in inputs.as_list(maps)]
    rules = [inputs.as_bands(each) for each in inputs.as_list(probabilities)]
    labels = inputs.as_labels(reference, field, name_field, unlabelled, x_field, y_field, table_crs)
    with Outputs(labels.files) as outputs:
        files = ReportFiles.drafts(outputs, report, json)
        comparison = compare_maps(bands, labels, design, rules, as_job(job))
        files.write(comparison)
    return comparison

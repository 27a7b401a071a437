"""The pages of an assessment and of a comparison of maps."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..accuracy.accuracy import Accuracy, ClassAccuracy
from ..accuracy.assessment import Assessment, grave_warnings, minor_omissions
from ..accuracy.comparison import Comparison
from .page import write_page
from .record import run_record

CONFUSIONS = 6


class Confusion(NamedTuple):
    mapped: ClassAccuracy
    truth: ClassAccuracy
    units: int
    share: float  # of the whole
    of_errors: float


def write_report(path: Path, result: Assessment | Comparison) -> None:
    shared: dict[str, object] = {"evidence": result.evidence, "record": run_record(result.evidence)}
    shared["grave"] = grave_warnings(result.evidence, result.design)
    shared["omissions"] = minor_omissions(result.evidence)
    if isinstance(result, Comparison):
        write_page(path, "comparison.html", c=result, **shared)
    else:
        write_page(
            path, "assessment.html", a=result, confusions=_worst_confusions(result), **shared
        )


def _worst_confusions(accuracy: Accuracy) -> list[Confusion]:
    errors = accuracy.proportions - np.diag(accuracy.proportions.diagonal())
    worst = np.argsort(-errors, axis=None, kind="stable")[:CONFUSIONS]
    classes, counts = accuracy.classes, accuracy.counts
    return [
        Confusion(classes[i], classes[j], counts[i, j], errors[i, j], errors[i, j] / errors.sum())
        for i, j in zip(*np.unravel_index(worst, errors.shape))
        if counts[i, j] and i != j
    ]

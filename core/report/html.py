"""Self-contained HTML reports. Their charts are HTML and SVG, so they need no plotting library."""

from __future__ import annotations

import base64
import math
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np

from ..accuracy.accuracy import Accuracy, ClassAccuracy
from ..accuracy.assessment import Assessment
from ..accuracy.comparison import Comparison
from ..accuracy.evidence import Evidence
from ..raster.class_map import ClassMap
from .picture import map_png
from .tables import run_record

BLANK = "–"
CONFUSIONS = 6


class Confusion(NamedTuple):
    mapped: ClassAccuracy
    truth: ClassAccuracy
    units: int
    share: float  # of the whole
    of_errors: float


def report_html(result: Assessment | Comparison) -> str:
    if isinstance(result, Comparison):
        return _render("comparison.html", result.evidence, c=result)
    return _render(
        "assessment.html", result.evidence, a=result, confusions=_worst_confusions(result)
    )


def _render(template: str, evidence: Evidence, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent=_percent, number=_number, picture=_picture, p_value=_p_value)
    environment.tests["known"] = math.isfinite
    values |= {"evidence": evidence, "record": run_record(evidence), "today": date.today()}
    return environment.get_template(template).render(values)


def _worst_confusions(accuracy: Accuracy) -> list[Confusion]:
    errors = accuracy.proportions - np.diag(accuracy.proportions.diagonal())
    worst = np.argsort(-errors, axis=None, kind="stable")[:CONFUSIONS]
    classes, counts = accuracy.classes, accuracy.counts
    return [
        Confusion(classes[i], classes[j], counts[i, j], errors[i, j], errors[i, j] / errors.sum())
        for i, j in zip(*np.unravel_index(worst, errors.shape))
        if counts[i, j] and i != j
    ]


def _number(value: float, digits: int = 0) -> str:
    if not math.isfinite(value):
        return BLANK
    return f"{round(float(value), digits) + 0.0:,.{digits}f}".replace("-", "−")


def _percent(value: float, digits: int = 1) -> str:
    return _number(100 * value, digits)


def _p_value(value: float) -> str:
    return "< 0.001" if value < 0.001 else _number(value, 3)


def _picture(class_map: ClassMap) -> str:
    return "data:image/png;base64," + base64.b64encode(map_png(class_map)).decode()

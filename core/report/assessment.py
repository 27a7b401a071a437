"""Assessments and comparisons of maps as pages, tables and JSON, whose keys never change."""

from __future__ import annotations

import json
import math
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ... import __version__
from ..accuracy.accuracy import Accuracy, ClassAccuracy
from ..accuracy.assessment import Assessment, grave_warnings, minor_omissions, unsure_count
from ..accuracy.comparison import Comparison
from ..accuracy.evidence import Evidence
from ..accuracy.zones import ZoneClass
from ..distributions import normal_limit
from ..errors import InputError
from ..language import tr
from ..raster.vectors.features import geometry_type
from ..table import Table
from .page import write_page
from .record import edits, origin, record_lines


def run_record(evidence: Evidence) -> dict[str, Any]:
    """What is needed to repeat a run."""
    return {
        "version": __version__,
        "reference": evidence.reference,
        "reference_field": evidence.field,
        "unit": evidence.kind,
        "units": evidence.unit_count,
        "class_matching": evidence.matches,
        "class_pairing": evidence.pairing,
        "maps": [
            {
                "name": each.name,
                "grid": str(each.grid),
                "made_with": {k: v for k, v in each.record.items() if k != "training_sites"},
            }
            for each in evidence.maps
        ],
    }


def as_json(result: Assessment | Comparison) -> str:
    content = {
        **(_assessment(result) if isinstance(result, Assessment) else _comparison(result)),
        "matrix_orientation": "rows are the map, columns the reference",
        "design": {
            "name": result.design.name,
            "statement": result.design.statement,
            "sample_only": result.design.sample_only,
        },
        "confidence": result.design.level,
        "unsure": unsure_count(result.evidence),
        "left_out": _left_out(result.evidence),
        "warnings": result.warnings,
        "record": run_record(result.evidence),
    }
    return json.dumps(_plain(content), indent=1, ensure_ascii=False, allow_nan=False)


def _left_out(evidence: Evidence) -> dict[str, int]:
    counts = evidence.left_out
    return {
        "features_without_label": evidence.unlabelled,
        "features_without_geometry": counts.undrawn,
        "features_off_map": counts.outside,
        "pixels_on_nodata": counts.on_nodata,
        "pixels_in_two_classes": counts.conflicts,
    }


def _assessment(assessment: Assessment) -> dict[str, Any]:
    mapped = assessment.evidence.mapped
    return {
        "overall_accuracy": assessment.overall_accuracy,
        "sample_count": assessment.sample_count,
        **{each.name: getattr(assessment, each.name) for each in fields(Accuracy)},
        "mapped_pixels": mapped.pixels,
        "mapped_hectares": mapped.hectares,
        "training_overlap": assessment.training_overlap,
        "probabilities": assessment.probabilities,
        "zones": assessment.zones,
    }


def _comparison(comparison: Comparison) -> dict[str, Any]:
    test = "mcnemar" if comparison.by_mcnemar else "design"
    return {"ranking": comparison.ranking, "pairs": comparison.pairs, "test": test}


def _plain(value: Any) -> Any:
    """What cannot be estimated becomes null."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    elif is_dataclass(value):
        value = vars(value)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


FIGURES = {
    "users_accuracy": "users",
    "producers_accuracy": "producers",
    "f1": "f1",
    "iou": "iou",
    "area_share": "share",
    "hectares": "hectares",
}
PLAIN = ("q2", "q2_random", "delta_q2", "mcc", "quantity", "exchange", "shift")
PARTS = ("", "_se", "_low", "_high")


def matrix_table(accuracy: Accuracy) -> Table:
    """Counts, with a row for each class of the map and a column for each of the reference."""
    names = [each.name for each in accuracy.classes]
    repeated = len({name.casefold() for name in names}) < len(names)
    titles = [f"ref_{c.name}_{c.code}" if repeated else f"ref_{c.name}" for c in accuracy.classes]
    rows = [[name, *counts, sum(counts)] for name, counts in zip(names, accuracy.counts.tolist())]
    return Table({"map_class": str, **dict.fromkeys(titles, int), "total": int}, rows)


def class_table(assessment: Assessment) -> Table:
    columns = {"code": int, "name": str, "map_count": int, "reference_count": int}
    numbers = [title + part for title in FIGURES for part in PARTS]
    mapped = assessment.evidence.mapped
    rows = [
        [
            *(getattr(each, name) for name in columns),
            pixels,
            hectares,
            *(part for name in FIGURES.values() for part in getattr(each, name)),
            *(getattr(each, name) for name in PLAIN),
        ]
        for each, pixels, hectares in zip(
            assessment.classes, mapped.pixels.tolist(), mapped.hectares.tolist()
        )
    ]
    floats = dict.fromkeys(["mapped_hectares", *numbers, *PLAIN], float)
    return Table({**columns, "mapped_pixels": int, **floats}, rows)


def zone_table(assessment: Assessment) -> Table:
    figures = {
        title: name for title, name in reversed(FIGURES.items()) if name in ZoneClass._fields
    }
    kind = int if all(isinstance(zone.name, int) for zone in assessment.zones) else str
    rows = [
        [
            *(kind(zone.name), each.code, each.name, zone.points, each.mapped_hectares),
            *(part for name in figures.values() for part in getattr(each, name)),
            *zone.overall,
        ]
        for zone in assessment.zones
        for each in zone.classes
    ]
    numbers = [title + part for title in (*figures, "overall_accuracy") for part in PARTS]
    columns = {"zone": kind, "code": int, "name": str, "zone_points": int, "mapped_hectares": float}
    return Table(columns | dict.fromkeys(numbers, float), rows)


def unit_table(evidence: Evidence) -> Table:
    """The reference features that were used, each with the class that most of it is mapped as."""
    if evidence.features is None:
        raise InputError(tr("A layer of reference units needs reference features, not a raster."))
    units, names = evidence.units, [each.name for each in evidence.classes]
    right = units.mapped[0] == units.reference
    totals, hits = (np.bincount(units.unit, units.pixels * each) for each in (1, right))
    commonest = {int(units.unit[row]): row for row in np.argsort(units.pixels, kind="stable")}
    chosen = [(evidence.features.rows[unit], unit, row) for unit, row in sorted(commonest.items())]
    rows = [
        [
            feature.id,
            names[units.reference[row]],
            names[units.mapped[0, row]],
            "right" if right[row] else "wrong",
            int(totals[unit]),
            float(hits[unit] / totals[unit]),
        ]
        for feature, unit, row in chosen
    ]
    columns = {"feature": int, "reference": str, "map": str, "verdict": str}
    shapes = [feature.wkb for feature, _, _ in chosen]
    columns |= {"pixels": int, "accuracy": float}
    return Table(columns, rows, shapes, geometry_type(shapes), evidence.features.crs)


def ranking_table(comparison: Comparison) -> Table:
    figures = ("kappa", "delta_q2", "mcc")
    rows = [
        [rank, entry.name, *entry.accuracy.overall, *(getattr(entry.accuracy, n) for n in figures)]
        for rank, entry in enumerate(comparison.ranking, 1)
    ]
    numbers = [*(f"overall_accuracy{part}" for part in PARTS), *figures]
    return Table({"rank": int, "map": str, **dict.fromkeys(numbers, float)}, rows)


def pair_table(comparison: Comparison) -> Table:
    counts = {"better": str, "worse": str, "only_better": int, "only_worse": int}
    tests = ("mcnemar_p", "mcnemar_holm", "design_p", "design_holm")
    rows = [
        [
            *(getattr(pair, name) for name in (*counts, *tests)),
            *pair.difference,
            *pair.nri,
            *pair.category_nri,
            int(pair.significant),
        ]
        for pair in comparison.pairs
    ]
    numbers = [
        *tests,
        *(title + part for title in ("difference", "nri", "category_nri") for part in PARTS),
    ]
    return Table({**counts, **dict.fromkeys(numbers, float), "significant": int}, rows)


CONFUSIONS = 6


class Confusion(NamedTuple):
    mapped: ClassAccuracy
    truth: ClassAccuracy
    units: int
    share: float  # of the whole
    of_errors: float


def write_report(path: Path, result: Assessment | Comparison) -> None:
    shared: dict[str, Any] = {"evidence": result.evidence, "record": run_record(result.evidence)}
    shared["grave"] = grave_warnings(result.evidence, result.design)
    shared |= {"edits": edits, "record_lines": record_lines, "origin": origin}
    shared |= {"level": result.design.level, "z": normal_limit(result.design.level)}
    shared["unsure"] = unsure_count(result.evidence)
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


class ReportFiles(NamedTuple):
    html: Path | None
    json: Path | None

    def write(self, result: Assessment | Comparison) -> None:
        if self.json:
            self.json.write_text(as_json(result), encoding="utf-8")
        if self.html:
            write_report(self.html, result)

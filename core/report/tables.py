"""Assessments and comparisons as tables."""

from __future__ import annotations

import numpy as np

from ..accuracy.accuracy import Accuracy
from ..accuracy.assessment import Assessment
from ..accuracy.comparison import Comparison
from ..accuracy.evidence import Evidence
from ..errors import InputError
from ..language import tr
from ..table import Table
from ..vector.features import geometry_type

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
    mapped = assessment.evidence.mapped[0]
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

"""The page, layers and tables of an inspection of training data."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from ..errors import listing
from ..language import later, tr
from ..raster.stack import Stack
from ..raster.vectors.features import geometry_type
from ..raster.vectors.point_table import point_wkb
from ..samples.samples import Moments
from ..table import Table
from ..tools.inspection import Inspection
from ..tools.separability import CONFUSED, GOOD, OFTEN, OVERLAPPING, POOR, RARELY
from ..tools.suspects import FLAG, Suspect
from .page import write_page

CHECK, FINE, ALONE, UNUSED = "check", "fine", "alone in its class", "gives no pixel"
STATUS_COLOURS = {CHECK: "#d81b60", ALONE: "#e69f00", UNUSED: "#56626b", FINE: "#b7d7c0"}
MOST_DOTS = 1500
UNLIKE_SCALES = 20  # bands whose spreads differ by this factor get a standardised chart too

DOUBTFUL = {
    "feature": later("Doubtful labels, by feature id: {}. Check them on the image."),
    "patch": later("Doubtful labels, by patch id: {}. Check them on the image."),
}
ALIKE = later(
    "Classes that can hardly be told apart: {}. Merge them, or add bands from another date."
)
THIN = later("Thin classes: {}. Add samples in other places.")
MIXED = later(
    "Classes with two kinds of spectrum: {}. If their labels are right, split them, or use a "
    "random forest or nearest neighbours."
)
OUTNUMBERED = later(
    "Classes with under a tenth of the largest one's pixels: {}. Methods that vote or learn from "
    "pixel counts will map too little of them."
)


def findings(inspection: Inspection) -> list[str]:
    """What the user should act on, the gravest first."""
    names, classes = inspection.samples.legend.names, inspection.classes
    poor = [pair for pair in inspection.pairs if pair.verdict == CONFUSED]
    found: dict[str, list[Any]] = {
        DOUBTFUL[inspection.unit]: [inspection.features.rows[s.row].id for s in inspection.flagged],
        ALIKE: [tr("{} and {}", names[pair.first], names[pair.second]) for pair in poor],
        THIN: [each.land_class.name for each in classes if each.thin],
        MIXED: [each.land_class.name for each in classes if each.second_kind],
        OUTNUMBERED: [each.land_class.name for each in classes if each.unbalanced],
    }
    return [tr(text, listing(items, 12)) for text, items in found.items() if items]


def suspect_layer(inspection: Inspection) -> Table:
    """Every feature that has a geometry, the most doubtful first."""
    names, features = inspection.samples.legend.names, inspection.features
    rows: dict[int, list[Any]] = {
        each.row: [names[each.label], names[each.resembles], each.doubt, _status(each), each.pixels]
        for each in inspection.suspects
    }
    rows |= {at: [None, None, None, UNUSED, 0] for at in features.drawn if at not in rows}
    shapes = [features.rows[at].wkb for at in rows]
    return Table(
        {"rank": int, "source_id": int, "class": str, "resembles": str}
        | {"doubt": float, "status": str, "pixels": int},
        [[rank, features.rows[at].id, *rows[at]] for rank, at in enumerate(rows, 1)],
        shapes,
        geometry_type(shapes),
        features.crs or inspection.stack.grid.crs,
    )


def suggestion_layer(inspection: Inspection) -> Table:
    places = inspection.suggestions
    return Table(
        {"rank": int, "reason": str, "percent": float},
        [[rank, each.stored_reason, 100 * each.share] for rank, each in enumerate(places, 1)],
        point_wkb([each.x for each in places], [each.y for each in places]),
        "Point",
        inspection.stack.grid.crs,
    )


def separability_table(inspection: Inspection) -> Table:
    names = inspection.samples.legend.names
    measures = dict.fromkeys(
        ("bhattacharyya", "jeffries_matusita", "transformed_divergence", "held_out_error"), float
    )
    rows = [
        [names[pair.first], names[pair.second], *pair[2:6], pair.verdict]
        for pair in inspection.pairs
    ]
    return Table({"first": str, "second": str, **measures, "verdict": str}, rows)


def signature_table(inspection: Inspection) -> Table:
    samples, stack = inspection.samples, inspection.stack
    rows = [
        [name, band, wavelength, *numbers]
        for name, each in zip(samples.legend.names, samples.moments)
        for band, wavelength, numbers in zip(
            stack.names,
            stack.wavelengths,
            np.column_stack([each.mean, _deviation(each), each.low, each.high]).tolist(),
        )
    ]
    numbers = dict.fromkeys(("wavelength", "mean", "deviation", "minimum", "maximum"), float)
    return Table({"class": str, "band": str, **numbers}, rows)


def write_inspection(path: Path, inspection: Inspection) -> None:
    total = inspection.samples.total
    unlike = total.deviation.max() > UNLIKE_SCALES * np.median(total.deviation)
    charts = {tr("Value"): _signatures(inspection, 0, 1)}
    if unlike:
        charts[tr("Standard deviations from the mean of all classes")] = _signatures(
            inspection, total.mean, total.deviation
        )
    write_page(
        path,
        "inspection.html",
        inspection=inspection,
        findings=findings(inspection),
        bands=inspection.stack.names,
        wavelengths=_wavelengths(inspection.stack),
        signatures=charts,
        dots=_dots(inspection),
        limits={"good": GOOD, "poor": POOR, "rarely": RARELY, "often": OFTEN, "flag": FLAG},
        colours={CONFUSED: "#d81b60", OVERLAPPING: "#9a6700"},
    )


def _status(suspect: Suspect) -> str:
    return CHECK if suspect.flagged else ALONE if np.isnan(suspect.doubt) else FINE


def _deviation(moments: Moments) -> np.ndarray:
    return np.sqrt(moments.scatter.diagonal() / max(moments.size - 1, 1))


def _wavelengths(stack: Stack) -> list[float]:
    """Only for a spectrum of many bands. A few are easier to read by name."""
    found = [each or 0.0 for each in stack.wavelengths]
    return found if len(found) > 20 and all(found) else []


def _signatures(inspection: Inspection, centre: Any, unit: Any) -> list[dict[str, Any]]:
    series = []
    for each, moments in zip(inspection.samples.legend.classes, inspection.samples.moments):
        mean, spread = (moments.mean - centre) / unit, _deviation(moments) / unit
        series.append(
            {**each._asdict(), "values": mean, "lows": mean - spread, "highs": mean + spread}
        )
    return series


def _dots(inspection: Inspection) -> list[dict[str, Any]]:
    """The features' means on their first two principal axes, the most doubtful last, on top."""
    samples = inspection.samples
    points = (samples.feature_means - samples.feature_means.mean(axis=0)) / samples.total.deviation
    if min(points.shape) < 2:
        return []
    places = dict(zip(samples.feature_rows, points @ np.linalg.eigh(points.T @ points)[1][:, -2:]))
    shown = inspection.suspects[:: 1 + len(places) // MOST_DOTS]
    return [{"x": places[s.row][1], "y": places[s.row][0], "suspect": s} for s in reversed(shown)]

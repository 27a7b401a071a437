"""More precision from the same labels: post-stratifying by class probabilities."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.bands import Band
from .evidence import Evidence
from .frame import Frame
from .splits import ByCertainty
from .units import Design

LEAST_POINTS = 15  # a part with fewer joins its neighbour


def sharpened(design: Design, evidence: Evidence, bands: Sequence[Band], job: Job) -> Design:
    """Split each class by how sure the map is. Only areas and counts of points decide, never the
    labels, so wrong probabilities bias nothing."""
    own, units = evidence.strata, evidence.units
    by_class = design.classes is not None and np.array_equal(design.strata, units.strata)
    shared = units.groups is None or len(np.unique(units.groups)) < 0.95 * len(units.unit)
    if not bands or not by_class or shared:
        raise InputError(
            tr(
                "Sharpening needs class probabilities, and single points that were placed at "
                "random over this map or within its classes, two or more in each."
            )
        )
    split = ByCertainty(bands, evidence.maps[0], job)
    frame, count = Frame(evidence.maps[0], None, 0, job, [split]), len(split.parts)
    areas = np.zeros((len(design.sizes), count))
    np.add.at(areas, [own.of_codes[c] for c in frame.codes], frame.sizes.sizes.reshape(frame.shape))
    parts = frame.strata_at(evidence.locations.ids[0], job) % count
    text = tr("Each class is split by how sure the map is, which sharpens the estimates.")
    design = replace(design, sharpened=True, statement=f"{design.statement} {text}")
    return split_strata(design, areas, parts)


def split_strata(design: Design, areas: np.ndarray, parts: np.ndarray) -> Design:
    """`areas` has a row for each stratum and a column for each part. `parts` are of the points."""
    count = areas.shape[1]
    cells = design.strata * count + parts
    points = np.bincount(cells, minlength=areas.size).reshape(areas.shape)
    kept, joined = np.unique(
        [at * count + part for at, row in enumerate(points) for part in _joined(row)],
        return_inverse=True,
    )
    parents, sizes = kept // count, np.bincount(joined, areas.ravel())
    shares = sizes / np.maximum(areas.sum(axis=1), 1e-300)[parents]
    return replace(
        design,
        strata=joined[cells],
        sizes=sizes,
        stratum_names=[design.stratum_names[at] for at in parents],
        classes=None if design.classes is None else design.classes[parents],
        populations=None if design.populations is None else design.populations[parents] * shares,
        off_map=0,
        estimated_sizes=False,
        unseen=np.broadcast_to(design.unseen, len(areas))[parents],
    )


def _joined(points: np.ndarray) -> np.ndarray:
    """For each part, the first of those that it is joined with."""
    firsts = np.zeros(len(points), np.int64)
    for at in range(1, len(points)):
        enough = min(points[firsts[at - 1] : at].sum(), points[at:].sum()) >= LEAST_POINTS
        firsts[at] = at if enough else firsts[at - 1]
    return firsts

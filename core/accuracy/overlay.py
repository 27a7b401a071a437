"""Reading the codes of maps at reference points, or under reference areas."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import listing
from ..job import Job
from ..raster.bands import Band
from ..raster.class_map import NO_CODE, ClassMap, survey_map
from ..raster.grid import Grid
from ..raster.stack import align
from ..training.feature_labels import FeatureLabels
from ..training.labelled_pixels import LeftOut, labelled_pixels
from ..training.labels import Labels
from ..training.sites import sites_of
from .clusters import Counts, PatchCounts, Spots

STRIP_PIXELS = 2**19


class Overlay(NamedTuple):
    """Keys are the unit, the reference's class and each map's code, in a row each."""

    keys: np.ndarray
    pixels: np.ndarray
    unit_count: int
    spots: np.ndarray
    spot_ids: np.ndarray
    grids: list[Grid]
    overlaps: list[int | None]
    left_out: LeftOut


def at_points(
    bands: Sequence[Band], labels: FeatureLabels, job: Job
) -> tuple[list[ClassMap], Overlay]:
    grids = [band.source.grid for band in bands]
    ids = np.array([labels.point_ids(grid) for grid in grids])
    stages = [job.part(at, len(bands)) for at in range(len(bands))]
    maps, codes = zip(*map(survey_map, bands, stages, ids))
    used = (np.array(codes) != NO_CODE).all(axis=0)
    placed = (ids >= 0).all(axis=0)
    labels.report_unused(placed, used, job)
    left_out = _points_left_out(labels, placed, used)
    left_out.refuse_if_all(listing(each.name for each in maps))
    keys = np.vstack([np.arange(len(used)), labels.classes, codes])[:, used]
    overlaps = [
        int(sites.contain(own[used]).sum()) if sites else None
        for sites, own in zip(map(sites_of, [each.record for each in maps], grids), ids)
    ]
    count = int(used.sum())
    return list(maps), Overlay(
        keys, np.ones(count, np.int64), count, keys, ids[:, used], grids, overlaps, left_out
    )


def _points_left_out(labels: FeatureLabels, placed: np.ndarray, used: np.ndarray) -> LeftOut:
    left_out, legend = LeftOut(points=True), labels.legend
    counts = (
        np.bincount(labels.classes[at], minlength=legend.size) for at in (used, placed & ~used)
    )
    left_out.count_classes(legend.names, *counts)
    left_out.count_features(labels)
    left_out.outside = left_out.features - left_out.undrawn - int(placed.sum())  # off any map
    return left_out


def under_areas(maps: list[ClassMap], labels: Labels, grid: Grid, job: Job) -> Overlay:
    stack = align([each.band for each in maps], grid, job, categorical=True)
    sites = [sites_of(each.record, grid) for each in maps]
    overlaps: list[int | None] = [0 if each else None for each in sites]
    counts, patches = Counts(len(maps) + 2), PatchCounts(len(maps) + 2, grid.width)
    spots, left_out = Spots(len(maps) + 3), LeftOut()
    strips = None if labels.feature_count else (grid.width, max(1, STRIP_PIXELS // grid.width))
    with labelled_pixels(stack, labels, job, strips, left_out) as lots:
        for lot in (lot for lot in lots if len(lot.ids)):
            keys = np.vstack([lot.classes, lot.values.astype(np.int64)])
            if lot.features is None:
                patches.add(lot.ids, keys)
            else:
                counts.add(np.vstack([lot.features, keys]))
            spots.add(np.vstack([lot.ids, lot.ids if lot.features is None else lot.features, keys]))
            overlaps = [
                int(s.contain(lot.ids).sum()) + (n or 0) if s else None
                for s, n in zip(sites, overlaps)
            ]
    counts = counts if labels.feature_count else patches.finish()
    units = patches.patches or len(set(counts.keys[0].tolist()))
    ids = np.tile(spots.columns[0], (len(maps), 1))
    return Overlay(
        counts.keys,
        counts.pixels,
        units,
        spots.columns[1:],
        ids,
        [grid] * len(maps),
        overlaps,
        left_out,
    )

"""Reading the codes of maps under a reference, counted by feature in bounded memory."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from ..errors import listing
from ..job import Job
from ..kernels import union_find
from ..legend import label_key
from ..raster.areas import GroundAreas, Tally
from ..raster.bands import Band
from ..raster.class_map import NO_CODE, ClassMap, survey_map
from ..raster.grid import Grid, Window
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.sites import sites_of
from ..raster.stack import Stack, align
from ..raster.vectors.features import Features
from ..samples.feature_labels import FeatureLabels
from ..samples.labelled_pixels import LeftOut, labelled_pixels
from .units import UNIT_FIELDS, design_column

MAX_SPOTS = 100_000


def plots_of(features: Features) -> np.ndarray:
    """A number for each point, which those of one plot share."""
    column = next(filter(None, (design_column(features, name) for name in UNIT_FIELDS)), [])
    keys = list(map(label_key, column))
    if len(set(keys) - {None}) < 2:  # one word for all is a unit of measure, not a plot
        return np.arange(len(features.rows))
    first: dict[object, int] = {}
    return np.array(
        [at if key is None else first.setdefault(key, at) for at, key in enumerate(keys)]
    )


def sampling_units(features: Features, rows: np.ndarray, pixel_ids: np.ndarray) -> np.ndarray:
    """A number for each of these points, shared by those linked by a plot or any map's pixel."""
    partners = []  # for each kind of link, the first point that each point shares it with
    for ids in (plots_of(features)[rows], *pixel_ids):
        _, firsts, which = np.unique(ids, return_index=True, return_inverse=True)
        partners.append(firsts[which])
    points = np.tile(np.arange(len(rows)), len(partners))
    linked = points != np.concatenate(partners)
    return union_find(len(rows), points[linked], np.concatenate(partners)[linked]).astype(np.intp)


def shares_of(*keys: np.ndarray) -> np.ndarray:
    """For each row, 1 over the number of rows with the same keys."""
    _, alike, counts = np.unique(keys, axis=1, return_inverse=True, return_counts=True)
    return 1 / counts[alike.ravel()]


class Counts:
    """How many pixels have each combination of keys. The first key is the cluster."""

    def __init__(self, keys: int) -> None:
        self._parts = [(np.zeros((keys, 0), np.int64), np.zeros(0, np.int64))]
        self._spare = 0  # rows that may wait, so that sorting takes a bounded share of the time

    def add(self, keys: np.ndarray, pixels: np.ndarray | None = None) -> None:
        if pixels is None:  # neighbours are mostly alike, so merge them before sorting
            keys, pixels = _merge_repeats(keys, np.ones(keys.shape[1], np.int64))
        self._parts.append((keys, pixels))
        self._spare -= len(pixels)
        if self._spare < 0:
            self._spare = 2 * len(self.merged()[1])

    def merged(self) -> tuple[np.ndarray, np.ndarray]:
        """Each combination once, in order, and its pixels."""
        keys, pixels = map(np.hstack, zip(*self._parts))
        # Keys of 16 bits are sorted by radix, which is several times quicker.
        fits = (keys.max(axis=1, initial=0) < 2**15) & (keys.min(axis=1, initial=0) >= -(2**15))
        order = np.lexsort([k.astype(np.int16) if fit else k for k, fit in zip(keys, fits)][::-1])
        self._parts = [_merge_repeats(keys.take(order, axis=1), pixels[order])]
        return self._parts[0]


class Spots:
    """A random few of the reference pixels, for figures that need each pixel's own values."""

    def __init__(self, keys: int) -> None:
        self._parts = [np.zeros((keys, 0), np.int64)]  # the first key is the pixel's id
        self._chance, self._share = np.random.default_rng(0), 1.0

    def draw(self, count: int) -> np.ndarray:
        """Which of the next so many pixels to add."""
        return self._some(count, self._chance.binomial(count, self._share))

    def add(self, columns: np.ndarray) -> None:
        self._parts.append(columns)
        while (count := sum(each.shape[1] for each in self._parts)) > 2.2 * MAX_SPOTS:
            self._parts = [np.hstack(self._parts)[:, self._chance.random(count) < 0.5]]
            self._share /= 2

    def finish(self) -> np.ndarray:
        columns = np.hstack(self._parts)
        return columns[:, self._some(columns.shape[1], min(columns.shape[1], MAX_SPOTS))]

    def _some(self, count: int, size: int) -> np.ndarray:
        return np.sort(self._chance.choice(count, size, replace=False, shuffle=False))


def _merge_repeats(keys: np.ndarray, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if not len(pixels):
        return keys, pixels
    starts = np.flatnonzero(np.append(True, (keys[:, 1:] != keys[:, :-1]).any(axis=0)))
    return keys[:, starts], np.add.reduceat(pixels, starts)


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

    @classmethod
    def of_areas(
        cls,
        counts: Counts,
        unit_count: int,
        spots: Spots,
        grid: Grid,
        overlaps: list[int | None],
        left_out: LeftOut,
    ) -> Overlay:
        drawn, maps = spots.finish(), len(overlaps)
        ids = np.tile(drawn[0], (maps, 1))
        return cls(*counts.merged(), unit_count, drawn[1:], ids, [grid] * maps, overlaps, left_out)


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


def shared_areas(maps: list[ClassMap], job: Job) -> dict[int, tuple[int, float]]:
    """The first map's `code_areas`, on the ground that all the maps have."""
    first, shown = maps[0], maps[0].picture != NO_CODE
    if all(
        (each.grid, each.pixels) == (first.grid, first.pixels)
        and (shown == (each.picture != NO_CODE)).all()
        for each in maps[1:]
    ):
        return first.code_areas
    stack = Stack(first.grid, tuple(each.band for each in maps), categorical=True)
    if not all(each.grid.georeferenced for each in maps):  # only their sizes can place them
        stack = align(stack.bands, first.grid, job.quiet(), categorical=True)
    codes, ground = list(first.code_areas), GroundAreas(first.grid)

    def tally(window: Window) -> Tally:
        tile = reader.read(window)
        positions = np.searchsorted(codes, tile.values[0]).reshape(window.shape)
        return ground.tally(window, np.where(tile.valid, positions, len(codes)), len(codes))

    windows = stack.windows(job.window_pixels)
    memory = stack.window_bytes(windows)
    with Reader(stack) as reader, map_windows(tally, windows, job, memory) as results:
        total = sum((found for _, found in results), Tally.empty(len(codes)))
    return dict(zip(codes, zip(total.pixels.tolist(), total.hectares.tolist())))


def _points_left_out(labels: FeatureLabels, placed: np.ndarray, used: np.ndarray) -> LeftOut:
    left_out, legend = LeftOut(points=True), labels.legend
    counts = (
        np.bincount(labels.classes[at], minlength=legend.size) for at in (used, placed & ~used)
    )
    left_out.count_classes(legend.names, *counts)
    left_out.count_features(labels)
    left_out.outside = left_out.features - left_out.undrawn - int(placed.sum())  # off any map
    return left_out


def under_features(maps: list[ClassMap], labels: FeatureLabels, grid: Grid, job: Job) -> Overlay:
    stack = align([each.band for each in maps], grid, job, categorical=True)
    sites = [sites_of(each.record, grid) for each in maps]
    overlaps: list[int | None] = [0 if each else None for each in sites]
    counts, spots, left_out = Counts(len(maps) + 2), Spots(len(maps) + 3), LeftOut()
    with labelled_pixels(stack, labels, job, left_out) as stream:
        for batch in (batch for batch in stream if len(batch.ids)):
            features = cast(np.ndarray, batch.features)
            keys = np.vstack([batch.ids, features, batch.classes, batch.values.astype(np.int64)])
            counts.add(keys[1:])
            spots.add(keys[:, spots.draw(len(batch.ids))])
            overlaps = [
                int(s.contain(batch.ids).sum()) + (n or 0) if s else None
                for s, n in zip(sites, overlaps)
            ]
    units = len(np.unique(counts.merged()[0][0]))
    return Overlay.of_areas(counts, units, spots, grid, overlaps, left_out)

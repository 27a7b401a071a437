"""Folds for spatial cross-validation: whole polygons, or blocks of points and label pixels.

Blocks are as large as it takes for a held-out pixel to lie as far from the training pixels as the
rest of the scene does, because that is the task that the map sets.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from ..errors import InputError, listing
from ..language import tr
from ..raster.places import Places
from .samples import NO_FEATURE, Samples, random_keys

if TYPE_CHECKING:  # arrays are cross-validated without GDAL
    from ..raster.grid import Grid

FOLDS = 5
NEVER = -1  # the fold of a pixel that is always trained on
SMALLEST_BLOCK = 6  # pixels a side
FEWEST_BLOCKS = 30  # that hold labels; blocks stop growing here
PROBES, TARGETS = 300, 10_000  # pixels from which, and to which, distances are measured


@dataclass(frozen=True)
class Folds:
    """Arrays have an entry for each row of `samples.pixels`. Each fold trains on every class."""

    fold: np.ndarray  # in which the pixel is held out, or NEVER
    unit: np.ndarray  # the polygon or block that is held out with it
    training: np.ndarray  # a row for each fold: whether the pixel is trained on
    block: int = 0  # the side of the blocks in pixels, if there are any
    gap: int = 0  # training pixels this close to a held-out one are left out
    flattered: tuple[int, ...] = ()  # classes that had to be tested next to their training
    untested: tuple[int, ...] = ()  # classes of one pixel

    @property
    def count(self) -> int:
        return len(self.training)

    def splits(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each fold, the rows to train on and the rows that are held out."""
        for at, training in enumerate(self.training):
            yield np.flatnonzero(training), np.flatnonzero(self.fold == at)

    def first(self, count: int) -> Folds:
        """Just the first few folds, where a rough figure will do."""
        fold = np.where(self.fold < count, self.fold, NEVER)
        return replace(self, fold=fold, training=self.training[:count])

    def thinned(self, samples: Samples, limit: int) -> Folds:
        """The same folds, each trained on a seeded sample of about `limit` pixels at most."""
        training = np.zeros_like(self.training)
        for kept, (rows, _) in zip(training, self.splits()):
            kept[rows[samples.pixels.take(rows).thinned_rows(limit, samples.legend.size)]] = True
        return replace(self, training=training)

    def cautions(self, names: list[str]) -> list[str]:
        found = []
        if self.flattered:
            found.append(
                tr(
                    "These classes have a single polygon, or samples in one place only: {}. One "
                    "part of it was tested against another, which flatters their scores. Add "
                    "samples elsewhere.",
                    listing((names[at] for at in self.flattered), 30),
                )
            )
        if self.untested:
            found.append(
                tr(
                    "These classes have a single pixel, which is always trained on and never "
                    "tested: {}.",
                    listing((names[at] for at in self.untested), 30),
                )
            )
        return found


def spatial_folds(
    samples: Samples,
    grid: Grid | None,
    seed: int,
    gap: int = 1,
    count: int = FOLDS,
    rows: np.ndarray | None = None,
) -> Folds:
    """Folds of all the pixels, or of some `rows`. A table without groups is dealt row by row."""
    pixels = samples.pixels if rows is None else samples.pixels.take(rows)
    if grid:
        unit, side, lone = units_of(samples, grid, seed, count)
    elif samples.groups is not None:
        unit, side, lone = samples.groups[samples.pixels.ids], 0, set()
    else:
        return random_folds(replace(samples, pixels=pixels), seed, count)
    unit = np.unique(unit if rows is None else unit[rows], return_inverse=True)[1]
    places = Places.of(pixels.ids, grid.width if grid else 1)
    fold = _deal(unit, pixels.classes, count, seed)
    for at in range(samples.legend.size):
        own = np.flatnonzero(pixels.classes == at)
        if len(own) > 1 and np.ptp(fold[own]) == 0:
            half = _far_half(places, own)
            unit[half], fold[half] = unit.max() + 1, (fold[half] + 1) % count
            lone.add(at)
    folds = _folds(fold, unit, pixels.classes)
    lone |= _open_gap(folds, places, pixels.classes, gap)
    return replace(folds, block=side, gap=gap, flattered=tuple(sorted(lone - {*folds.untested})))


def random_folds(samples: Samples, seed: int, count: int = FOLDS) -> Folds:
    """Each class's pixels dealt out at random, neighbours and all."""
    classes = samples.pixels.classes
    fold = np.empty(len(classes), np.intp)
    fold[np.lexsort((random_keys(samples.pixels.ids, seed + 1), classes))] = np.arange(len(fold))
    return _folds(fold % count, np.arange(len(fold)), classes)


def scene_distance(samples: Samples, grid: Grid, seed: int) -> float:
    """The median distance in pixels from the unlabelled scene to the nearest label.

    It is infinite where labels cover most of the scene, or are too many to keep: their purpose is
    then a map of somewhere else.
    """
    ids, size = samples.pixels.ids, grid.width * grid.height
    if len(ids) < samples.counts.sum() or len(ids) > size / 2:
        return np.inf
    probes = (random_keys(np.arange(PROBES), seed + 1) % np.uint64(size)).astype(np.int64)
    probes = Places.of(probes[~np.isin(probes, ids)], grid.width)
    return float(np.median(probes.nearest(Places.of(ids[:TARGETS], grid.width))[1]))


def units_of(
    samples: Samples, grid: Grid, seed: int, count: int = FOLDS
) -> tuple[np.ndarray, int, set[int]]:
    """Each pixel's unit, the side of the blocks, and the classes with one polygon or patch."""
    classes, features = samples.pixels.classes, samples.pixels.features
    places, size = Places.of(samples.pixels.ids, grid.width), samples.legend.size
    lone = np.bincount(samples.feature_classes, minlength=size) == 1
    polygons = samples.feature_rows[samples.feature_pixels > 1]
    loose = ~np.isin(features, polygons) | lone[classes]
    unit, side = features.astype(np.int64), 0
    if loose.any():
        patches = places.take(loose).patches(classes[loose])
        if (features == NO_FEATURE).all():
            first = np.unique(patches, return_index=True)[1]
            lone = np.bincount(classes[first], minlength=size) == 1
        distance = scene_distance(samples, grid, seed)
        blocks, side = _blocks(places.take(loose), patches, distance, seed, count)
        unit[loose] = unit.max() + 1 + blocks
    return np.unique(unit, return_inverse=True)[1], side, set(np.flatnonzero(lone).tolist())


def _blocks(
    places: Places, patches: np.ndarray, distance: float, seed: int, count: int
) -> tuple[np.ndarray, int]:
    centres, extents = places.boxes(patches)

    def blocks_of(side: int) -> np.ndarray:
        """A patch not much larger than a block stays whole, in the block of its centre."""
        rows, cols = np.where(extents <= 2 * side, centres, places) // side
        return np.unique(rows * (cols.max() + 1) + cols, return_inverse=True)[1]

    side, blocks = SMALLEST_BLOCK, blocks_of(SMALLEST_BLOCK)
    while (larger := blocks_of(side * 3 // 2)).max() >= FEWEST_BLOCKS:
        held = random_keys(blocks, seed) % np.uint64(count) == 0
        if held.any() and not held.all():
            targets = places.take(np.flatnonzero(~held)[:TARGETS])
            reached = places.take(np.flatnonzero(held)[:PROBES]).nearest(targets)[1]
            if np.median(reached) >= distance:
                break
        side, blocks = side * 3 // 2, larger
    return blocks, side


def _deal(unit: np.ndarray, classes: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Each unit, the weightiest first, joins the fold that has least of its classes so far."""
    units, size = int(unit.max()) + 1, int(classes.max()) + 1
    counts = np.bincount(unit * size + classes, minlength=units * size).reshape(units, size)
    shares = counts / counts.sum(axis=0)
    luck = 1 + random_keys(np.arange(units), seed) / 2.0**64
    held, folds = np.zeros((count, size)), np.empty(units, np.intp)
    for at in np.argsort(-shares.max(axis=1) * luck, kind="stable"):
        folds[at] = (held @ (shares[at] + 1e-9)).round(14).argmin()
        held[folds[at]] += shares[at]
    return folds[unit]


def _far_half(places: Places, rows: np.ndarray) -> np.ndarray:
    """Half of the rows, cut across their longer side."""
    across, along = sorted(places.take(rows), key=np.ptp)
    return rows[np.lexsort((across, along))[len(rows) // 2 :]]


def _folds(fold: np.ndarray, unit: np.ndarray, classes: np.ndarray) -> Folds:
    single = np.bincount(classes) == 1
    if single.all():
        raise InputError(
            tr(
                "Every class has a single training pixel, so nothing can be held out to test on. "
                "Add samples, or map with minimum distance or spectral angle."
            )
        )
    tested = ~single[classes]
    fold[tested], fold[~tested] = np.unique(fold[tested], return_inverse=True)[1], NEVER
    training = fold != np.arange(fold.max() + 1)[:, None]
    return Folds(fold, unit, training, untested=tuple(np.flatnonzero(single).tolist()))


def _open_gap(folds: Folds, places: Places, classes: np.ndarray, gap: int) -> set[int]:
    """Stop training near held-out pixels. Gives the classes that could not spare those pixels."""
    exempt: set[int] = set()
    for training in folds.training if gap else ():
        far = ~places.within(gap, places.take(~training))
        starved = np.bincount(classes[far], minlength=classes.max() + 1) == 0
        training &= far | starved[classes]
        exempt.update(np.flatnonzero(starved).tolist())
    return exempt

"""Dividing a scene into objects: superpixels by tile, merged across the tiles.

Two neighbours merge when each is the other's cheapest partner, by Ward's criterion. A region whose
surroundings are not all known yet cannot tell, so it waits for the next tiles, and so does whatever
would merge with it. No object therefore ends at a tile's edge, and only the regions near the
unread part of the scene stay in memory.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from ..features.context import Context, ContextFeatures
from ..job import Job
from ..raster.band_reading import read_bands
from ..raster.band_selection import useful_bands
from ..raster.grid import Grid, Window
from ..raster.planner import plan_windows
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..raster.superpixels import Borders, Superpixels, halo, superpixels
from ..raster.tile import Reach, Tile
from ..raster.writer import Writer
from ..samples.samples import random_keys

# Regions as wide as the scale stay apart if they differ by this, in the scene's deviations.
CONTRAST = 0.5
# A cost for size alone, higher along a short border. It keeps the objects in flat areas compact.
BULK = CONTRAST**2 / 4
NO_OBJECT = 0


class Regions(NamedTuple):
    names: np.ndarray  # each one's first pixel, as row * the scene's width + column
    sizes: np.ndarray
    unread: np.ndarray  # how many of its pixels lie in tiles that are still to come
    means: np.ndarray  # a row for each plane

    def take(self, which: np.ndarray) -> Regions:
        return Regions(*(column[..., which] for column in self))


class Merger:
    """Objects are numbered from 1. A region that is still waiting gets a ticket, below 0."""

    def __init__(self, scale: float, planes: int) -> None:
        self.count = 0
        self._limit = (scale * CONTRAST) ** 2 / 2
        none = np.zeros(0, np.int64)
        self._regions = Regions(none, none, none, np.zeros((planes, 0)))
        self._borders = Borders(none, none, none)
        self._redeemed = np.zeros(1, np.int32)  # the object of each ticket
        self._tickets = self._holders = none  # those still open, and their regions

    @property
    def waiting(self) -> int:
        return len(self._regions.names)

    def add(self, superpixels: Regions, borders: Borders, job: Job) -> np.ndarray:
        """A number or a ticket for each superpixel, whose `unread` leaves out just this tile."""
        places = self._take_in(superpixels, borders)
        roots, unsettled = self._merge(job)
        places, self._holders = roots[places], roots[self._holders]
        alive = roots == np.arange(len(roots))
        done = np.flatnonzero(alive & ~unsettled)
        numbers = np.zeros(len(roots), np.int32)
        numbers[done] = self.count + 1 + np.arange(len(done))
        self.count += len(done)
        self._redeemed[self._tickets] = numbers[self._holders]
        holders = np.unique(places[unsettled[places]])
        tickets = len(self._redeemed) + np.arange(len(holders))
        numbers[holders] = -tickets
        self._redeemed = np.append(self._redeemed, np.zeros(len(tickets), np.int32))
        self._tickets = np.append(self._tickets, tickets)
        self._holders = np.append(self._holders, holders)
        self._keep(alive & unsettled)
        return numbers[places]

    def redeem(self, numbers: np.ndarray) -> np.ndarray:
        """After the last tile: the same numbers, with the objects in place of the tickets."""
        waited = numbers < 0
        numbers[waited] = self._redeemed[-numbers[waited]]
        return numbers

    def _take_in(self, new: Regions, borders: Borders) -> np.ndarray:
        """Give each superpixel's place among the regions. Some are there from earlier tiles."""
        old = self._regions
        _, among_old, again = np.intersect1d(old.names, new.names, True, return_indices=True)
        old.unread[among_old] -= (new.sizes - new.unread)[again]
        fresh = np.ones(len(new.names), bool)
        fresh[again] = False
        places = self.waiting + np.cumsum(fresh) - 1
        places[again] = among_old
        self._regions = Regions(*(np.hstack(pair) for pair in zip(old, new.take(fresh))))
        placed = places[borders.first], places[borders.second], borders.lengths
        self._borders = _joined(Borders(*map(np.hstack, zip(self._borders, placed))), self.waiting)
        return places

    def _merge(self, job: Job) -> tuple[np.ndarray, np.ndarray]:
        """What each region became part of, and which regions may yet merge."""
        regions, borders = self._regions, self._borders
        roots, ready = np.arange(self.waiting), regions.unread == 0
        costs = _costs(regions, borders)
        while True:
            job.check()
            cheap = costs < self._limit
            first, second = borders.first[cheap], borders.second[cheap]
            pairs = _mutual(first, second, costs[cheap], len(roots)) & ready[first] & ready[second]
            if not pairs.any():
                break
            moves, changed = _unite(regions, first[pairs], second[pairs])
            roots, stale = moves[roots], changed[borders.first] | changed[borders.second]
            ends = moves[borders.first[stale]], moves[borders.second[stale]]
            renewed = _joined(Borders(*ends, borders.lengths[stale]), len(roots))
            borders = Borders(*(np.append(a[~stale], b) for a, b in zip(borders, renewed)))
            costs = np.append(costs[~stale], _costs(regions, renewed))
        self._borders, unsettled = borders, ~ready
        unsettled[first] = unsettled[second] = True
        return roots, unsettled

    def _keep(self, kept: np.ndarray) -> None:
        places, (first, second, lengths) = np.cumsum(kept) - 1, self._borders
        within, still_open = kept[first] & kept[second], kept[self._holders]
        self._regions = self._regions.take(kept)
        self._borders = Borders(places[first[within]], places[second[within]], lengths[within])
        self._tickets, self._holders = self._tickets[still_open], places[self._holders[still_open]]


def _joined(borders: Borders, count: int) -> Borders:
    """Each border once, with the sum of its lengths."""
    first, second, lengths = borders
    keys = np.minimum(first, second).astype(np.int64) * count + np.maximum(first, second)
    keys, which = np.unique(keys, return_inverse=True)
    first, second = np.divmod(keys, max(count, 1))
    lengths = np.bincount(which, lengths, len(keys))
    real = (first != second) & (lengths > 0)
    return Borders(first[real], second[real], lengths[real])


def _costs(regions: Regions, borders: Borders) -> np.ndarray:
    first, second, lengths = borders
    one, other = regions.sizes[first].astype(float), regions.sizes[second]
    costs = BULK * np.sqrt(np.minimum(one, other)) / lengths
    for means in regions.means:
        costs += np.square(means[first] - means[second])
    # Ties, as in a flat area, would let just one pair merge in a round.
    keys = random_keys(regions.names[first] + regions.names[second], 0) / 2.0**64
    return costs * (one * other / (one + other)) * (1 + 1e-4 * keys)


def _mutual(first: np.ndarray, second: np.ndarray, costs: np.ndarray, count: int) -> np.ndarray:
    """The borders that are the cheapest of both their regions. No two of them share a region."""
    ends, least = np.append(first, second), np.full(count, np.inf)
    np.minimum.at(least, ends, np.tile(costs, 2))
    pairs = np.flatnonzero((least[first] == costs) & (least[second] == costs))
    earliest = np.full(count, len(costs))  # settles any tie that is left
    np.minimum.at(earliest, np.append(first[pairs], second[pairs]), np.tile(pairs, 2))
    numbers = np.arange(len(costs))
    return (earliest[first] == numbers) & (earliest[second] == numbers)


def _unite(regions: Regions, kept: np.ndarray, gone: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Merge these pairs in place. Gives where each region went, and which have changed."""
    names, sizes, _, means = regions
    total = sizes[kept] + sizes[gone]
    means[:, kept] = (means[:, kept] * sizes[kept] + means[:, gone] * sizes[gone]) / total
    names[kept], sizes[kept] = np.minimum(names[kept], names[gone]), total
    moves, changed = np.arange(len(names)), np.zeros(len(names), bool)
    moves[gone], changed[kept], changed[gone] = kept, True, True
    return moves, changed


COMPONENTS = 4
COMPACTNESS = 0.3  # of the superpixels, in the scene's deviations
SMALLEST, LARGEST = 3, 10  # superpixels, in pixels across


class WeightedBands(NamedTuple):
    """Bands that count together as much as `weight` says."""

    stack: Stack
    weight: float = 1.0


class _Division(NamedTuple):
    labels: np.ndarray  # each pixel's superpixel, or -1
    superpixels: Regions
    borders: Borders


def segment(layers: Sequence[WeightedBands], scale: float, path: Path, seed: int, job: Job) -> int:
    """Number the objects from 1, and give their count. The first layer alone decides on nodata."""
    grid, size = layers[0].stack.grid, int(np.clip(round(scale / 4), SMALLEST, LARGEST))
    with ExitStack() as resources:
        planes = _Planes(layers, resources, seed, job.stage(0, 0.05))
        draft = Path(resources.enter_context(TemporaryDirectory(dir=path.parent)), "tickets.tif")
        merger = Merger(scale, planes.count + 1)
        reach = Reach(halo(size) + 1, 1, 16 * planes.count + 80)
        # Always wide, since the order of merging should owe nothing to the file's layout.
        windows, memory = plan_windows(planes.readers[0].stack, job, reach, wide=True)

        def divide(window: Window) -> _Division:
            return _divided(planes.around(window, reach), window, size, grid)

        writer, main = _writer(draft, grid, job), job.stage(0.05, 0.9)
        with writer, map_windows(divide, windows, main, memory) as tiles:
            for window, tile in tiles:
                numbers = merger.add(tile.superpixels, tile.borders, job)
                writer.write(window, np.append(numbers, np.int32(NO_OBJECT))[tile.labels])
        _redeem(draft, merger, path, grid, job.stage(0.9, 1))
    return merger.count


class _Planes:
    """Each layer's principal components, scaled to a total variance of its weight squared.

    The lesser ones are raised halfway to the first, so that colour counts beside light and shade.
    """

    def __init__(
        self, layers: Sequence[WeightedBands], resources: ExitStack, seed: int, job: Job
    ) -> None:
        self.readers, gains = [], []
        for number, (stack, weight) in enumerate(layers):
            part = job.part(number, len(layers))
            stack = stack.select(useful_bands(stack, part.stage(0, 0.5)))
            components = ContextFeatures.fit(
                Context("pca", COMPONENTS), stack, seed, part.stage(0.5, 1)
            )
            spreads = components.spreads[:COMPONENTS]
            gains += list(weight / np.sqrt(spreads * spreads.sum()))
            self.readers.append(resources.enter_context(Reader(stack.then(components))))
        self.count, self._gains = len(gains), np.array(gains, np.float32)[:, None]

    def around(self, window: Window, reach: Reach) -> Tile:
        tiles = [reader.around(window, reach) for reader in self.readers]
        values = np.concatenate([tile.values for tile in tiles])
        values *= self._gains
        return Tile(values, [tiles[0].gaps[0]] * len(values), tiles[0].window)


def _divided(tile: Tile, window: Window, size: int, grid: Grid) -> _Division:
    """The superpixels in `window` or just right of or below it, and its pixels' borders there."""
    found = superpixels(tile.planes, tile.valid, size, COMPACTNESS, tile.window[:2])
    wider = window._replace(width=window.width + 1, height=window.height + 1)
    labels = found.labels[tile.window.slices(wider)]
    near = np.flatnonzero(np.bincount(labels.ravel() + 1, minlength=found.count + 1)[1:])
    places = np.full(found.count + 1, -1, np.int32)
    places[near] = np.arange(len(near))
    labels, names = places[labels], tile.window.ids(found.anchors[near], grid.width)
    own = labels[: window.height, : window.width]
    sizes, means = found.sizes[near], _described(found, tile.planes)[:, near]
    # The borders inside the extra row and column are counted by the next tiles.
    extras = labels[window.height :], labels[:, window.width :]
    borders = [Superpixels(part, names).borders() for part in (labels, *extras)]
    borders[1:] = [each._replace(lengths=-each.lengths) for each in borders[1:]]
    regions = Regions(names, sizes, sizes - Superpixels(own, names).sizes, means)
    return _Division(own, regions, Borders(*map(np.concatenate, zip(*borders))))


def _described(found: Superpixels, planes: np.ndarray) -> np.ndarray:
    """Each one's means, and its grain, which parts things of one colour like shrubs and grass."""
    means = found.means(planes).astype(float)
    variance = found.means(np.square(planes[:1])) - np.square(means[:1])
    return np.vstack([means, np.sqrt(np.maximum(variance, 0))])


def _redeem(draft: Path, merger: Merger, path: Path, grid: Grid, job: Job) -> None:
    bands = tuple(read_bands(draft))
    stack = Stack(bands[0].source.grid, bands)
    windows, reader = plan_windows(stack, job).windows, Reader(stack)

    def final(window: Window) -> np.ndarray:
        return merger.redeem(reader.read(window).values)

    with _writer(path, grid, job) as writer, reader, map_windows(final, windows, job) as tiles:
        for window, numbers in tiles:
            writer.write(window, numbers)


def _writer(path: Path, grid: Grid, job: Job) -> Writer:
    return Writer(path, grid, ["Segment"], np.dtype(np.int32), NO_OBJECT, {}, job.threads)

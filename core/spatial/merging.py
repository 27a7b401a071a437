"""Merging superpixels into objects, as the tiles of a scene arrive.

Two neighbours merge when each is the other's cheapest partner, by Ward's criterion. A region whose
surroundings are not all known yet cannot tell, so it waits for the next tiles, and so does whatever
would merge with it. No object therefore ends at a tile's edge, and only the regions near the
unread part of the scene stay in memory.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..job import Job
from ..training.samples import draw_lots
from .superpixels import Borders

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
    lots = draw_lots(regions.names[first] + regions.names[second], 0) / 2.0**64
    return costs * (one * other / (one + other)) * (1 + 1e-4 * lots)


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

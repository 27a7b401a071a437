"""The graph of an image: a node for each superpixel, linked to nearby ones.

Every node has a row of as many links: itself, the nodes that it touches, then the most similar
ones within a few cells. A link that it lacks points back at itself.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...kernels import parts_of, places_in_runs
from ...raster.runner import checkpoint
from ...raster.superpixels import NONE, Superpixels, halo, span, superpixels
from ...raster.tile import Tile

SPATIAL, SPECTRAL = 6, 6  # neighbours of each kind
SEARCH = 4  # cells on each side in which spectral neighbours are sought
GUIDES = 10  # the leading components, which say how alike two places are
COMPACTNESS = 0.6  # in deviations of the noise
# What is known of a link, besides the values at its ends.
CONTRAST, DISTANCE, BORDER, AREA, OWN = TRAITS = range(5)


class Links(NamedTuple):
    neighbours: np.ndarray  # by node and link
    traits: np.ndarray  # by node, link and trait

    @property
    def absent(self) -> np.ndarray:
        absent = self.neighbours == self.neighbours[:, :1]
        absent[:, 0] = False
        return absent


class Graph(NamedTuple):
    values: np.ndarray  # a row for each node
    links: Links

    def within(self, hops: int, nodes: np.ndarray) -> np.ndarray:
        """These nodes and all that so many links lead to, in rising order."""
        reached = np.zeros(len(self.values), bool)
        reached[nodes] = True
        for _ in range(hops):
            reached[self.links.neighbours[reached]] = True
        return np.flatnonzero(reached)

    def links_of(self, nodes: np.ndarray, among: np.ndarray) -> Links:
        """The links of `nodes`, as positions in `among`. Those that lead elsewhere are cut."""
        places = np.full(len(self.values), NONE, np.int32)
        places[among] = np.arange(len(among))
        neighbours = places[self.links.neighbours[nodes]]
        return Links(_or_itself(neighbours), self.links.traits[nodes])

    def part(self, nodes: np.ndarray) -> Graph:
        return Graph(self.values[nodes], self.links_of(nodes, nodes))


def reach(size: int, hops: int) -> int:
    """The halo with which a pixel's node, and all within `hops` of it, are the whole scene's."""
    return halo(size) + hops * (span(size) + SEARCH * size)


def guide_of(values: np.ndarray) -> np.ndarray:
    """The leading planes, scaled so that a distance is the root mean square of the differences."""
    guide = values[:GUIDES]
    return guide * np.float32(len(guide) ** -0.5)


def graph_of(tile: Tile, size: int) -> tuple[Graph, np.ndarray]:
    """The graph of minimum-noise components, and each pixel's node."""
    origin = tile.window.col, tile.window.row
    pieces = superpixels(guide_of(tile.planes), tile.valid, size, COMPACTNESS, origin)
    means = pieces.means(tile.planes)
    colours = np.ascontiguousarray(guide_of(means).T)
    centres = _centres(pieces)
    touching, borders = _spatial_neighbours(pieces)
    similar = _spectral_neighbours(pieces.labels, centres, colours, touching, size)
    neighbours = _or_itself(np.hstack([touching, similar]))
    traits = np.zeros((*neighbours.shape, len(TRAITS)), np.float32)
    traits[..., CONTRAST] = np.sqrt(_squared_distances(colours, neighbours))
    traits[..., DISTANCE] = np.sqrt(_squared_distances(centres, neighbours)) / (SEARCH * size)
    traits[:, : 1 + SPATIAL, BORDER] = borders / size
    traits[..., AREA] = np.log(pieces.sizes / size**2)[neighbours]
    traits[:, 0, OWN] = 1
    return Graph(np.ascontiguousarray(means.T), Links(neighbours, traits)), pieces.labels


def _centres(pieces: Superpixels) -> np.ndarray:
    """Each node's middle row and column, rounded alike wherever the window starts."""
    sums = pieces.sums(np.indices(pieces.labels.shape, np.int32))
    return sums.T.astype(np.int64) // pieces.sizes[:, None]


def _spatial_neighbours(pieces: Superpixels) -> tuple[np.ndarray, np.ndarray]:
    """Each node itself, then those with which it shares the longest borders; and their lengths."""
    first, second, lengths = pieces.borders()
    ones, others, lengths = np.r_[second, first], np.r_[first, second], np.r_[lengths, lengths]
    order = np.lexsort((-lengths, ones))
    ones = ones[order]
    ranks = 1 + places_in_runs(ones)
    kept = ranks <= SPATIAL
    neighbours = np.full((pieces.count, 1 + SPATIAL), NONE, np.int32)
    borders = np.zeros(neighbours.shape, np.float32)
    neighbours[:, 0] = np.arange(pieces.count)
    neighbours[ones[kept], ranks[kept]] = others[order[kept]]
    borders[ones[kept], ranks[kept]] = lengths[order[kept]]
    return neighbours, borders


def _spectral_neighbours(
    labels: np.ndarray, centres: np.ndarray, colours: np.ndarray, linked: np.ndarray, size: int
) -> np.ndarray:
    """The most similar nodes not yet `linked`, of those under a lattice around each centre."""
    padded = np.pad(labels, SEARCH * size, constant_values=NONE)
    steps = np.arange(2 * SEARCH + 1) * size
    offsets = np.add.outer(steps * padded.shape[1], steps).ravel()
    corners = centres @ [padded.shape[1], 1]
    found = np.empty((len(centres), SPECTRAL), np.int32)
    for part in parts_of(len(centres), 2048):
        checkpoint()
        met = np.sort(padded.take(corners[part, None] + offsets), axis=1)
        useless = np.diff(met, axis=1, prepend=NONE) == 0
        for column in linked[part].T:
            useless |= met == column[:, None]
        distances = _squared_distances(colours, met, part)
        met[useless], distances[useless] = NONE, np.inf
        rows = np.arange(len(met))
        for rank in range(SPECTRAL):
            best = distances.argmin(axis=1)
            found[part, rank] = met[rows, best]
            met[rows, best], distances[rows, best] = NONE, np.inf
    return found


def _squared_distances(
    points: np.ndarray, others: np.ndarray, part: slice = slice(None)
) -> np.ndarray:
    steps = points.take(others, axis=0)
    steps -= points[part, None]
    return np.einsum("ijk,ijk->ij", steps, steps)


def _or_itself(neighbours: np.ndarray) -> np.ndarray:
    return np.where(neighbours == NONE, neighbours[:, :1], neighbours)

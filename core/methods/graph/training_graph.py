"""The part of a scene's graph that the network is trained on."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...classifiers.graph.nodes import SEARCH, Graph, Links, graph_of
from ...job import Job
from ...raster.grid import Window
from ...raster.places import Places
from ...raster.reader import Reader
from ...raster.runner import map_windows
from ...raster.stack import Stack
from ...raster.superpixels import NONE
from ...raster.tile import Reach
from ...samples.samples import Pixels, Samples, random_keys

MOST_SITES = 1200  # labelled cells; each brings up to about 70 nodes
MOST_CLASSES = 30  # beyond which there are fewer sites, as every node has a value for each class
PATCHES, PATCH = 16, 20  # random squares of unlabelled nodes, and their width in cells
SQUARE = 256  # pixels across the squares that are read at a time


class TrainingGraph(NamedTuple):
    graph: Graph
    votes: np.ndarray  # the labelled pixels, by node and class
    members: np.ndarray  # the values of a random pixel of each node


def training_graph(stack: Stack, samples: Samples, size: int, seed: int, job: Job) -> TrainingGraph:
    """The nodes within two links of the sites."""
    width, pixels, class_count = stack.grid.width, samples.pixels, samples.legend.size
    sites = np.r_[_labelled_sites(samples, width, size), _patch_sites(stack.grid.whole, size, seed)]
    rows, cols = np.divmod(sites, width)
    label_rows, label_cols = np.divmod(pixels.ids, width)
    # Enough for two links. The rim's nodes need not be exactly those that mapping will find.
    reach = Reach((2 * SEARCH + 2) * size)

    def read(group: np.ndarray) -> TrainingGraph:
        tile = reader.around(Places(rows[group], cols[group]).window(), reach)
        (graph, labels), (left, top, _, _) = graph_of(tile, size), tile.window
        nodes = labels[rows[group] - top, cols[group] - left]
        kept = graph.within(2, nodes[nodes != NONE])
        seen = tile.window.holds(label_cols, label_rows)
        votes = np.zeros((len(graph.values), class_count), np.float32)
        owners = labels[label_rows[seen] - top, label_cols[seen] - left]
        np.add.at(votes, (owners, pixels.classes[seen]), 1)
        order = np.random.default_rng(seed).permutation(np.flatnonzero(labels != NONE))
        members = order[np.unique(labels.flat[order], return_index=True)[1]]
        return TrainingGraph(graph.part(kept), votes[kept], tile.values[:, members[kept]].T)

    squares = rows // SQUARE * width + cols // SQUARE
    groups = [np.flatnonzero(squares == square) for square in np.unique(squares)]
    memory = (SQUARE + 2 * reach.halo) ** 2 * (12 * samples.pixels.values.shape[1] + 200)
    with Reader(stack) as reader, map_windows(read, groups, job, memory) as results:
        graphs, votes, members = zip(*(result for _, result in results))
    return TrainingGraph(_joined(graphs), np.vstack(votes), np.vstack(members))


def _labelled_sites(samples: Samples, width: int, size: int) -> np.ndarray:
    """A pixel from each cell and class, thinned at random, but the rare classes least."""
    pixels, class_count = samples.pixels, samples.legend.size
    rows, cols = np.divmod(pixels.ids, width)
    cells = (rows // size * width + cols // size) * class_count + pixels.classes
    sites: Pixels = pixels.take(np.unique(cells, return_index=True)[1])
    most = MOST_SITES * MOST_CLASSES // max(class_count, MOST_CLASSES)
    return sites.thinned(most, class_count).ids


def _patch_sites(scene: Window, size: int, seed: int) -> np.ndarray:
    """A pixel from each cell of a few random squares. They cover the whole of a small scene."""
    side = PATCH * size
    across, down = -(-scene.width // side), -(-scene.height // side)
    chosen = np.argsort(random_keys(np.arange(across * down), seed))[:PATCHES, None]
    steps = np.indices((PATCH, PATCH)).reshape(2, -1) * size
    rows, cols = chosen // across * side + steps[0], chosen % across * side + steps[1]
    return (rows * scene.width + cols)[scene.holds(cols, rows)]


def _joined(graphs: tuple[Graph, ...]) -> Graph:
    starts = np.cumsum([0, *(len(graph.values) for graph in graphs)]).tolist()
    neighbours = np.vstack([graph.links.neighbours + start for graph, start in zip(graphs, starts)])
    traits = np.vstack([graph.links.traits for graph in graphs])
    return Graph(np.vstack([graph.values for graph in graphs]), Links(neighbours, traits))

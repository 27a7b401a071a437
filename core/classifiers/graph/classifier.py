"""Mapping with a trained graph network, with NumPy alone."""

from __future__ import annotations

import numpy as np

from ...kernels import first_highest, softmax, squared_norms
from ...raster.grid import Window
from ...raster.runner import checkpoint
from ...raster.superpixels import NONE
from ...raster.tile import Reach, Tile
from ..backpropagation import Network
from ..base import Arrays, Classifier, Decision, arrays_under
from .network import Batch, forward, node_probabilities
from .nodes import CONTRAST, GUIDES, Graph, graph_of, guide_of, reach

SIZES = range(2, 11)  # of superpixels; the halo is 24 times as wide, and must fit in memory
LOOK = 2  # how far a pixel looks for other nodes that it may belong to
LOOKS = ((0, 0), (-LOOK, 0), (LOOK, 0), (0, -LOOK), (0, LOOK))
NODE_DOUBT, PIXEL_DOUBT = 1e-2, 1e-4  # added to probabilities, so that neither network has a veto
WILD = 30  # deviations, or typical contrasts
STRIP_VALUES = 2**19


class GraphClassifier(Classifier):
    """Its tiles hold minimum-noise components."""

    id = "graphattention"
    rule, gives_probabilities = "probability", True

    def prepare(self) -> None:
        arrays = self.arrays
        self._nodes, self._pixels = unpacked(arrays, "nodes"), unpacked(arrays, "pixels")
        self._size = SIZES[SIZES.index(int(arrays["size"]))]
        self.class_count = len(self._nodes[-1]["bias"])
        node_bytes = 8 * len(arrays["centre"]) + 4 * self.class_count + 700
        pixel_bytes = 12 * min(len(arrays["centre"]), GUIDES) + 50 + node_bytes // self._size**2
        self.reach = Reach(reach(self._size, len(self._nodes) - 1) + LOOK, 1, pixel_bytes)

    def decide_tile(self, tile: Tile, window: Window, with_rules: bool) -> Decision:
        graph, labels = graph_of(tile, self._size)
        rows, cols = tile.window.slices(window)
        labels = np.pad(labels, LOOK, constant_values=NONE)
        labels = labels[rows.start : rows.stop + 2 * LOOK, cols.start : cols.stop + 2 * LOOK]
        colours, probabilities = guide_of(graph.values.T), self._node_probabilities(graph, labels)
        values = tile.planes[:, rows, cols]
        classes = np.empty(window.shape, np.min_scalar_type(self.class_count + 1))
        rules = np.empty((self.class_count, *window.shape), np.float32) if with_rules else None
        height = max(STRIP_VALUES // (window.width * max(self.class_count, 64)), 1)
        for row in range(0, window.height, height):
            checkpoint()
            strip = np.s_[row : row + height]
            pixels = values[:, strip].reshape(len(values), -1)
            context = _blend(probabilities, colours, labels[row : row + height + 2 * LOOK], pixels)
            scores = self._with_detail(context, pixels)
            classes[strip] = first_highest(scores).reshape(-1, window.width)
            if rules is not None:
                rules[:, strip] = softmax(scores).reshape(self.class_count, -1, window.width)
        return Decision(classes.ravel(), None if rules is None else rules.reshape(len(rules), -1))

    def _node_probabilities(self, graph: Graph, labels: np.ndarray) -> np.ndarray:
        """A column for each node, filled for those among the `labels`."""
        nodes = np.flatnonzero(np.bincount(labels[labels != NONE]))
        probabilities = np.zeros((self.class_count, len(graph.values)), np.float32)
        rescale(graph, self.arrays)
        probabilities[:, nodes] = node_probabilities(self._nodes, graph, nodes).T
        return probabilities

    def _with_detail(self, context: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        """The logarithm of a weighted geometric mean of the two networks' probabilities."""
        rows = pixel_rows(pixels.T, self.arrays)
        own = forward(self._pixels, Batch(rows)).probabilities.T
        share = float(self.arrays["detail"])
        return (1 - share) * np.log(context + NODE_DOUBT) + share * np.log(own + PIXEL_DOUBT)


def _blend(
    probabilities: np.ndarray, colours: np.ndarray, labels: np.ndarray, pixels: np.ndarray
) -> np.ndarray:
    """For each pixel, the probabilities of the nodes around it, weighted by how like them it is."""
    height, width = (side - 2 * LOOK for side in labels.shape)
    near = np.array([labels[LOOK + r :, LOOK + c :][:height, :width].ravel() for r, c in LOOKS])
    guide = guide_of(pixels)
    distances = np.array([squared_norms(colours.take(nodes, axis=1) - guide) for nodes in near])
    shares = softmax(np.where(near == NONE, np.float32(-1e30), distances / -2))
    return np.einsum("ijk,jk->ik", probabilities.take(near, axis=1), shares)


def pixel_rows(values: np.ndarray, arrays: Arrays) -> np.ndarray:
    """In the units of the network of single pixels."""
    return ((values - arrays["centre"]) / arrays["spread"]).astype(np.float32, copy=False)


def rescale(graph: Graph, arrays: Arrays) -> None:
    """Put the graph in the network's units. Wild values are cut, or their products would rule."""
    values, contrasts = graph.values, graph.links.traits[..., CONTRAST]
    contrasts /= arrays["contrast"]
    values -= arrays["centre"]
    values *= arrays["gain"]
    for each in (values, contrasts):
        each.clip(-WILD, WILD, out=each)


def packed(network: Network, name: str) -> Arrays:
    return {
        f"{name}.{at}.{key}": each
        for at, layer in enumerate(network)
        for key, each in layer.items()
    }


def unpacked(arrays: Arrays, name: str) -> Network:
    network: Network = []
    while f"{name}.{len(network)}.bias" in arrays:
        network.append(arrays_under(f"{name}.{len(network)}.", arrays))
    return network

"""Networks of those layers, and the descent that fits them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from ...classifiers.base import Arrays
from ...classifiers.kernels import parts_of, softmax
from ...raster.runner import checkpoint
from .layers import attention, dense
from .nodes import Graph, Links

Network = list[Arrays]  # the weights of each layer; all but the last are followed by tanh
CHUNK = 3072  # nodes whose classes are worked out at a time
RATE = 0.01
PENALTY = 1e-3  # on the squares of the weights, other than these:
UNPENALISED = ("bias", "traits")


class Batch(NamedTuple):
    rows: np.ndarray
    links: Sequence[Links] = ()  # for each of the leading layers, which are those of attention

    @classmethod
    def around(cls, nodes: np.ndarray, graph: Graph, hops: int) -> Batch:
        """Just what the outputs of these nodes depend on."""
        links = []
        for _ in range(hops):
            senders = graph.within(1, nodes)
            links.append(graph.links_of(nodes, senders))
            nodes = senders
        return cls(graph.values[nodes], links[::-1])


def forward(
    network: Network, batch: Batch
) -> tuple[np.ndarray, Callable[[np.ndarray], list[Arrays]]]:
    """The scores of the classes, and a function from their gradient to those of the weights."""
    rows, steps = batch.rows, []
    for at, weights in enumerate(network):
        if at:
            rows = np.tanh(rows)
        linked = at < len(batch.links)
        output, step = attention(weights, rows, batch.links[at]) if linked else dense(weights, rows)
        steps.append((rows, step))
        rows = output

    def backward(slope: np.ndarray) -> list[Arrays]:
        gradients = []
        for inputs, step in reversed(steps):
            slope, each = step(slope)
            slope *= 1 - inputs * inputs
            gradients.append(each)
        return gradients[::-1]

    return rows, backward


def node_probabilities(network: Network, graph: Graph, nodes: np.ndarray) -> np.ndarray:
    """A row for each of the `nodes`."""
    found = np.empty((len(nodes), len(network[-1]["bias"])), np.float32)
    for part in parts_of(len(nodes), CHUNK):
        checkpoint()
        scores = forward(network, Batch.around(nodes[part], graph, len(network) - 1))[0]
        found[part] = softmax(scores.T).T
    return found


def loss_gradients(network: Network, batch: Batch, targets: np.ndarray) -> list[Arrays]:
    """Of the cross-entropy, -sum(targets * log probabilities). A row's sum is its weight."""
    scores, backward = forward(network, batch)
    return backward(softmax(scores.T).T * targets.sum(axis=1, keepdims=True) - targets)


class Descent:
    """Adam, with a rate that falls to nothing over the last third of the steps."""

    def __init__(self, network: Network, steps: int, held: Collection[str] = ()) -> None:
        """The weights named in `held` are 0 and stay so."""
        self.network = [
            {name: (each * (name not in held)).astype(np.float32) for name, each in layer.items()}
            for layer in network
        ]
        self._moments = {
            (at, name): np.zeros((2, *each.shape), np.float32)
            for at, layer in enumerate(network)
            for name, each in layer.items()
            if name not in held
        }
        self._steps, self._done = steps, 0

    def step(self, batch: Batch, targets: np.ndarray) -> None:
        gradients = loss_gradients(self.network, batch, targets)
        rate = RATE * min(1, 3 * (1 - self._done / self._steps))
        self._done += 1
        rate *= (1 - 0.99**self._done) ** 0.5 / (1 - 0.9**self._done)
        for (at, name), (mean, square) in self._moments.items():
            weights = self.network[at][name]
            gradient = gradients[at][name] + PENALTY * (name not in UNPENALISED) * weights
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)

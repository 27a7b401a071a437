"""The networks: their layers with their gradients, and the descent that fits them.

A layer gives its output and a function that runs it backwards: from the gradient of the loss by
the output, to that by the input and those by the layer's weights.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from types import ModuleType
from typing import NamedTuple

import numpy as np

from ...kernels import parts_of, product, softmax
from ...language import tr
from ...packages import require
from ...raster.runner import checkpoint
from ..base import Arrays
from .nodes import AREA, CONTRAST, OWN, TRAITS, Graph, Links

Backward = Callable[[np.ndarray], tuple[np.ndarray, Arrays]]
LEAK = 0.2  # the slope of an attention score below 0


def sparse(module: str = "scipy.sparse") -> ModuleType:
    return require(module, "scipy", tr("Training a graph attention network"))


def new_dense(inputs: int, outputs: int, rng: np.random.Generator) -> Arrays:
    return {
        "own": rng.normal(0, (2 * inputs) ** -0.5, (inputs, outputs)),
        "bias": np.zeros(outputs),
    }


def new_attention(inputs: int, heads: int, width: int, rng: np.random.Generator) -> Arrays:
    """The heads start with more or less of a liking for large, similar neighbours."""
    traits = np.zeros((heads, len(TRAITS)))
    traits[:, CONTRAST], traits[:, AREA], traits[:, OWN] = -np.linspace(1, 3, heads), 1, -1
    return {
        **new_dense(inputs, heads * width, rng),
        "message": new_dense(inputs, heads * width, rng)["own"],
        "ends": rng.normal(0, 0.1, (heads, width, 2)),
        "traits": traits,
        "pairs": np.zeros((heads, 1, width)),
    }


def dense(weights: Arrays, rows: np.ndarray) -> tuple[np.ndarray, Backward]:
    def backward(slope: np.ndarray) -> tuple[np.ndarray, Arrays]:
        gradients = {"own": product(rows.T, slope), "bias": slope.sum(axis=0)}
        return product(slope, weights["own"].T), gradients

    return product(rows, weights["own"]) + weights["bias"], backward


def attention(weights: Arrays, rows: np.ndarray, links: Links) -> tuple[np.ndarray, Backward]:
    """For each node of `links`: its own values, its neighbours' messages, and their products.

    In each head, with messages z and shares a that sum to 1 over a node's links, the result is
    sum a[j] z[j], plus a learned multiple of the sum over all pairs j != k of a[j] a[k] z[j] z[k].
    That sum is the square of the first less the squares of its terms, so it needs no loop on pairs.
    """
    heads, nodes = len(weights["ends"]), links.neighbours[:, 0]
    own, own_backward = dense(weights, rows[nodes])
    messages = _by_head(product(rows, weights["message"]), heads)
    shares, shares_backward = _shares(weights, messages, links)
    heard = messages.take(links.neighbours, axis=1)  # by head, node, link and unit
    squares = heard * heard
    mean = _weighted(shares, heard)
    pairs = mean * mean - _weighted(shares * shares, squares)

    def backward(slope: np.ndarray) -> tuple[np.ndarray, Arrays]:
        by_output = _by_head(slope, heads)
        by_pairs = by_output * weights["pairs"]
        by_mean = by_output + 2 * mean * by_pairs
        by_shares = _dotted(heard, by_mean) - 2 * shares * _dotted(squares, by_pairs)
        by_messages, gradients = shares_backward(by_shares)
        by_messages += _sent_back(shares, by_mean, links, len(rows))
        by_messages -= 2 * messages * _sent_back(shares * shares, by_pairs, links, len(rows))
        by_messages = _side_by_side(by_messages)
        by_own, own_gradients = own_backward(slope)
        by_rows = product(by_messages, weights["message"].T)
        by_rows[nodes] += by_own
        gradients["message"] = product(rows.T, by_messages)
        gradients["pairs"] = (by_output * pairs).sum(axis=1, keepdims=True)
        return by_rows, gradients | own_gradients

    return own + _side_by_side(mean + weights["pairs"] * pairs), backward


def _shares(weights: Arrays, messages: np.ndarray, links: Links) -> tuple[np.ndarray, Backward]:
    """By head, node and link: a softmax of scores from both ends and from the link's traits."""
    nodes, traits = links.neighbours[:, 0], links.traits.reshape(-1, len(TRAITS))
    ends = _products(messages, weights["ends"])
    scores = ends[:, nodes, :1] + ends[..., 1].take(links.neighbours, axis=1)
    leak = np.where(scores > 0, scores.dtype.type(1), scores.dtype.type(LEAK))
    scores = scores * leak + product(weights["traits"], traits.T).reshape(scores.shape)
    scores[:, links.absent] = -np.inf
    shares = np.exp(scores - scores.max(axis=2, keepdims=True))
    shares /= shares.sum(axis=2, keepdims=True)

    def backward(slope: np.ndarray) -> tuple[np.ndarray, Arrays]:
        by_scores = shares * (slope - (shares * slope).sum(axis=2, keepdims=True))
        by_sums, by_ends = by_scores * leak, np.zeros_like(ends)
        by_ends[:, nodes, 0] = by_sums.sum(axis=2)
        for head, each in zip(by_ends, by_sums):
            head[:, 1] = np.bincount(links.neighbours.ravel(), each.ravel(), len(head))
        return _products(by_ends, weights["ends"].swapaxes(1, 2)), {
            "ends": _products(messages.swapaxes(1, 2), by_ends),
            "traits": product(traits.T, by_scores.reshape(len(ends), -1).T).T,
        }

    return shares, backward


def _products(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """One for each head."""
    return np.array([product(*pair) for pair in zip(left, right)])


def _weighted(shares: np.ndarray, heard: np.ndarray) -> np.ndarray:
    return (shares[:, :, None] @ heard)[:, :, 0]


def _dotted(heard: np.ndarray, slope: np.ndarray) -> np.ndarray:
    return (heard @ slope[..., None])[..., 0]


def _sent_back(shares: np.ndarray, slope: np.ndarray, links: Links, count: int) -> np.ndarray:
    """The transpose of `_weighted`: each of `count` senders gets its share of every slope."""
    heads, nodes, degree = shares.shape
    senders = links.neighbours + count * np.arange(heads, dtype=np.int32)[:, None, None]
    starts = np.arange(heads * nodes + 1, dtype=np.int32) * degree
    shape = heads * count, heads * nodes
    matrix = sparse().csc_matrix((shares.ravel(), senders.ravel(), starts), shape)
    return (matrix @ slope.reshape(heads * nodes, -1)).reshape(heads, count, -1)


def _by_head(rows: np.ndarray, heads: int) -> np.ndarray:
    return np.ascontiguousarray(rows.reshape(len(rows), heads, -1).swapaxes(0, 1))


def _side_by_side(parts: np.ndarray) -> np.ndarray:
    return parts.swapaxes(0, 1).reshape(parts.shape[1], -1)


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

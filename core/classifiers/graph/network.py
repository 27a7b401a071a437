"""The graph network: layers of attention, with their gradients."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from types import ModuleType
from typing import NamedTuple

import numpy as np

from ...kernels import parts_of, product
from ...language import tr
from ...packages import require
from ...raster.runner import checkpoint
from ..backpropagation import TANH, Backward, ForwardPass, Network, dense, new_dense
from ..base import Arrays
from .nodes import AREA, CONTRAST, OWN, TRAITS, Graph, Links

LEAK = 0.2  # the slope of an attention score below 0
CHUNK = 3072  # nodes whose classes are worked out at a time


def sparse(module: str = "scipy.sparse") -> ModuleType:
    return require(module, "scipy", tr("Training a graph attention network"))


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


def forward(network: Network, batch: Batch) -> ForwardPass:
    layers = [partial(attention, links=links) for links in batch.links]
    return ForwardPass.through(network, batch.rows, TANH, layers)


def node_probabilities(network: Network, graph: Graph, nodes: np.ndarray) -> np.ndarray:
    """A row for each of the `nodes`."""
    found = np.empty((len(nodes), len(network[-1]["bias"])), np.float32)
    for part in parts_of(len(nodes), CHUNK):
        checkpoint()
        batch = Batch.around(nodes[part], graph, len(network) - 1)
        found[part] = forward(network, batch).probabilities
    return found

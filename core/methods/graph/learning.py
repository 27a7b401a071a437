"""Fitting the network of nodes, with guesses for unlabelled ones, and that of single pixels."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ...classifiers.backpropagation import Adam, Network, new_dense
from ...classifiers.base import Arrays
from ...classifiers.graph.classifier import pixel_rows
from ...classifiers.graph.network import Batch, forward, new_attention, node_probabilities, sparse
from ...classifiers.graph.nodes import BORDER, CONTRAST, Graph
from ...job import Job
from ...kernels import product
from ...raster.grid import Grid
from ...samples.folds import NEVER, spatial_folds
from ...samples.samples import Pixels, Samples

LAYERS, WIDTH = 2, 16  # of attention; units in a head
RATE, PENALTY = 0.01, 1e-3
BATCH = 256  # labelled nodes in a step, and as many unlabelled ones
NOISE = 0.7  # added to the nodes' standardised values in each step
FEW_COMPONENTS = 6  # with fewer, noise is weaker: no others can make up for a blurred one
GUESSES = (0.3, 0.45, 0.6, 0.75)  # the shares of the steps at which guesses are renewed
LABEL_PULL, NETWORK_PULL = 10, 0.03  # on a guess, where a node's neighbours typically pull by 1
FALL = 3  # a neighbour's pull is exp(-FALL * contrast) times its border
PURE_NODES = 5  # imagined, so that a few mixed ones prove little
PIXEL_UNITS, PIXEL_STEPS, PIXEL_NOISE = 64, 300, 0.4
TRIED_PIXELS, TRIED_FOLDS = 5000, 3  # for the held-out error of single pixels


class Plan(NamedTuple):
    heads: int
    steps: int
    unlabelled: bool  # whether unlabelled nodes are in the loss
    held: Collection[str]  # weights that stay 0


def learn_nodes(
    graph: Graph, votes: np.ndarray, plan: Plan, rng: np.random.Generator, job: Job
) -> Network:
    """`votes` counts the labelled pixels by node and class."""
    sizes = [graph.values.shape[1], *[plan.heads * WIDTH] * LAYERS]
    layers = [new_attention(inputs, plan.heads, WIDTH, rng) for inputs in sizes[:-1]]
    adam = Adam([*layers, new_dense(sizes[-1], votes.shape[1], rng)], PENALTY, plan.held)
    counts = votes.sum(axis=1)
    labelled, unlabelled = np.flatnonzero(counts), np.flatnonzero(counts == 0)
    # The pixels of one node are far from independent, so they count by their square root.
    lessons = [_Lesson.of(labelled, votes[labelled] / np.sqrt(counts[labelled, None]))]
    guesser = Guesser(graph, votes) if plan.unlabelled and len(unlabelled) else None
    for step in range(plan.steps):
        job.progress(step / plan.steps)
        if guesser and step in (int(share * plan.steps) for share in GUESSES):
            probabilities = node_probabilities(adam.network, graph, np.arange(len(votes)))
            lessons[1:] = [
                _Lesson.of(unlabelled, _sharpened(guesser.guess(probabilities)[unlabelled]))
            ]
        nodes, targets = map(np.concatenate, zip(*(lesson.draw(rng) for lesson in lessons)))
        batch = _noisy(Batch.around(nodes, graph, LAYERS), NOISE, rng)
        _descend(adam, batch, targets, step / plan.steps)
    return adam.network


class PixelLearner(NamedTuple):
    """Fits the network of single pixels, which takes their components."""

    arrays: Arrays  # with their units
    axes: np.ndarray  # that it learns along; its first layer takes them in
    seed: int

    def network(self, pixels: Pixels, job: Job) -> Network:
        rng = np.random.default_rng(self.seed)
        values = product(pixel_rows(pixels.values, self.arrays), self.axes)
        marks = pixels.classes[:, None] == np.arange(pixels.classes.max() + 1)
        widths = values.shape[1], PIXEL_UNITS, marks.shape[1]
        adam = Adam([new_dense(*ends, rng) for ends in zip(widths, widths[1:])], PENALTY)
        lesson = _Lesson.of(values, marks.astype(np.float32))
        for step in range(PIXEL_STEPS):
            job.progress(step / PIXEL_STEPS)
            rows, targets = lesson.draw(rng)
            _descend(adam, _noisy(Batch(rows), PIXEL_NOISE, rng), targets, step / PIXEL_STEPS)
        first, last = adam.network
        return [first | {"own": self.axes @ first["own"]}, last]

    def classes(self, network: Network, values: np.ndarray) -> np.ndarray:
        return forward(network, Batch(pixel_rows(values, self.arrays))).scores.argmax(axis=1)

    def held_out_error(self, samples: Samples, grid: Grid, job: Job) -> float:
        """1 if no pixel can be tested."""
        if samples.counts.max() == 1:
            return 1
        rows = samples.pixels.thinned_rows(TRIED_PIXELS, samples.legend.size)
        folds = spatial_folds(samples, grid, self.seed, count=TRIED_FOLDS, rows=rows)
        pixels, wrong = samples.pixels.take(rows), np.ones(len(rows), bool)
        for at, (training, held) in enumerate(folds.splits()):
            network = self.network(pixels.take(training), job.part(at, folds.count))
            wrong[held] = self.classes(network, pixels.values[held]) != pixels.classes[held]
        return float(wrong[folds.fold != NEVER].mean())


def _descend(adam: Adam, batch: Batch, targets: np.ndarray, done: float) -> None:
    """The rate falls to nothing over the last third of the steps."""
    gradients = forward(adam.network, batch).cross_entropy(targets)[1]
    adam.step(gradients, RATE * min(1, 3 * (1 - done)))


def mixedness(votes: np.ndarray) -> float:
    """How often two labelled pixels of one node differ, where 1 is as often as any two do."""
    shares, several = votes.sum(axis=0) / votes.sum(), votes[votes.sum(axis=1) > 1]
    counts = several.sum(axis=1)
    differing = 1 - (several * (several - 1)).sum(axis=1) / (counts * (counts - 1))
    by_chance = (1 - shares @ shares) * (len(several) + PURE_NODES)
    return min(float(differing.sum() / by_chance), 1) if by_chance else 0


class Guesser:
    """Guesses every node's classes from the labels, the network's probabilities and the borders.

    The guesses g minimise the pulls times the squared differences: between the g of touching
    nodes, between g and each labelled pixel, and between g and the probabilities. A label thus
    fills its own field and stops at its edge, and a field without labels takes their mean.
    """

    def __init__(self, graph: Graph, votes: np.ndarray) -> None:
        neighbours, traits = graph.links
        pulls = traits[..., BORDER] * np.exp(-FALL * traits[..., CONTRAST].astype(float))
        pulls[graph.links.absent] = 0
        totals = pulls.sum(axis=1)
        pulls /= 2 * (np.median(totals[totals > 0]) if totals.any() else 1)
        nodes, links = np.nonzero(pulls)
        scipy, shape = sparse(), (len(votes), len(votes))
        ties = scipy.csc_matrix((pulls[nodes, links], (nodes, neighbours[nodes, links])), shape)
        ties += ties.T
        held = np.ravel(ties.sum(axis=1)) + LABEL_PULL * votes.sum(axis=1) + NETWORK_PULL
        system = (scipy.diags(held) - ties).tocsc()
        factorise = sparse("scipy.sparse.linalg").splu
        self._solve = factorise(system, "MMD_AT_PLUS_A", options={"SymmetricMode": True}).solve
        self._votes = votes

    def guess(self, probabilities: np.ndarray) -> np.ndarray:
        return self._solve(LABEL_PULL * self._votes + NETWORK_PULL * probabilities)


class _Lesson(NamedTuple):
    """Examples and their targets, which sum to 1 over all of them."""

    examples: np.ndarray
    targets: np.ndarray

    @classmethod
    def of(cls, examples: np.ndarray, targets: np.ndarray) -> _Lesson:
        """A class weighs as the square root of its amount, so that rare ones are not drowned."""
        targets = targets / np.sqrt(np.maximum(targets.sum(axis=0), 1))
        return cls(examples, (targets / targets.sum()).astype(np.float32))

    def draw(self, rng: np.random.Generator) -> _Lesson:
        count = len(self.examples)
        if count <= BATCH:
            return self
        rows = rng.choice(count, BATCH, replace=False)
        return _Lesson(self.examples[rows], self.targets[rows] * np.float32(count / BATCH))


def _sharpened(guesses: np.ndarray) -> np.ndarray:
    """Closer to their leading class, and lighter the less sure they are."""
    squares = guesses * guesses
    return squares * (squares.max(axis=1) / squares.sum(axis=1))[:, None]


def _noisy(batch: Batch, deviation: float, rng: np.random.Generator) -> Batch:
    deviation *= min(1, batch.rows.shape[1] / FEW_COMPONENTS)
    # Uniform noise does as well as normal noise, and is drawn several times faster.
    noise = rng.random(batch.rows.shape, np.float32) - np.float32(0.5)
    return batch._replace(rows=batch.rows + noise * np.float32(deviation * 12**0.5))

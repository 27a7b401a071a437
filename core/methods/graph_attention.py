"""Graph attention as a method: the graph to train on, and fitting the networks to it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..classifiers.backpropagation import Adam, Network, new_dense
from ..classifiers.base import Arrays
from ..classifiers.graph.classifier import SIZES, GraphClassifier, packed, pixel_rows, rescale
from ..classifiers.graph.network import Batch, forward, new_attention, node_probabilities, sparse
from ..classifiers.graph.nodes import BORDER, CONTRAST, SEARCH, Graph, Links, graph_of
from ..features.context import Context, ContextFeatures
from ..job import Job
from ..language import tr
from ..model.training import read_training
from ..options import Flag, Integer, Number
from ..raster.grid import Grid, Window
from ..raster.places import Places
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..raster.superpixels import NONE
from ..raster.tile import Reach
from ..samples.folds import NEVER, spatial_folds
from ..samples.samples import Pixels, Samples, random_keys
from .base import SceneMethod

if TYPE_CHECKING:
    from ..model.model import TrainedModel
    from ..model.training import TrainingSet
    from ..raster.stack import Stack
    from ..samples.labels import LabelSource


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


LAYERS, WIDTH = 2, 16  # of attention; units in a head
RATE, PENALTY = 0.01, 1e-3
BATCH = 256  # labelled nodes in a step, and as many unlabelled ones
NOISE = 0.7  # added to the nodes' standardised values in each step
FEW_COMPONENTS = 6  # with fewer, noise is weaker: no others can make up for a blurred one
GUESSES = (0.3, 0.45, 0.6, 0.75)  # the shares of the steps at which guesses are renewed
LABEL_PULL, NETWORK_PULL = 10, 0.03  # on a guess, where a node's neighbours typically pull by 1
FALL = 3  # a neighbour's pull is exp(-FALL * contrast) times its border
PURE_NODES = 5  # imagined, so that a few mixed ones prove little
STRAY = 0.02  # of the pixels, imagined to differ from their node by error, for the same reason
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


def learn_pixels(
    values: np.ndarray, classes: np.ndarray, rng: np.random.Generator, job: Job
) -> Network:
    marks = classes[:, None] == np.arange(classes.max() + 1)
    layers = [
        new_dense(values.shape[1], PIXEL_UNITS, rng),
        new_dense(PIXEL_UNITS, marks.shape[1], rng),
    ]
    adam, lesson = Adam(layers, PENALTY), _Lesson.of(values, marks.astype(np.float32))
    for step in range(PIXEL_STEPS):
        job.progress(step / PIXEL_STEPS)
        rows, targets = lesson.draw(rng)
        _descend(adam, _noisy(Batch(rows), PIXEL_NOISE, rng), targets, step / PIXEL_STEPS)
    return adam.network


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


def held_out_error(samples: Samples, grid: Grid, arrays: Arrays, seed: int, job: Job) -> float:
    """Of the network of single pixels; 1 if no pixel can be tested."""
    if samples.counts.max() == 1:
        return 1
    rows = samples.pixels.thinned_rows(TRIED_PIXELS, samples.legend.size)
    folds = spatial_folds(samples, grid, seed, count=TRIED_FOLDS, rows=rows)
    pixels = samples.pixels.take(rows)
    values, wrong = pixel_rows(pixels.values, arrays), np.ones(len(rows), bool)
    for at, (training, held) in enumerate(folds.splits()):
        rng, part = np.random.default_rng(seed), job.part(at, folds.count)
        network = learn_pixels(values[training], pixels.classes[training], rng, part)
        wrong[held] = _classes(network, values[held]) != pixels.classes[held]
    return float(wrong[folds.fold != NEVER].mean())


def _classes(network: Network, rows: np.ndarray) -> np.ndarray:
    return forward(network, Batch(rows)).scores.argmax(axis=1)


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


INPUTS = Context("mnf", 40)
MOST_SPREAD = 3  # of a component within the classes, in deviations of its noise
LEAST_CONTRAST = 0.1  # in deviations of the noise, for imagery with flat areas

SIZE = Integer(
    "superpixel_size",
    "Superpixel size (pixels)",
    "The typical width of one. Keep it below that of the narrowest fields or crowns to map. "
    "Larger ones see further.",
    default=4,
    low=SIZES[0],
    high=SIZES[-1],
)
DETAIL = Number(
    "pixel_weight",
    "Weight of a pixel's own spectrum",
    "From 0, where only the superpixels count, to 1, where only the pixel does. If empty, it is a "
    "third, or more where the cover changes within superpixels.",
    high=1,
)
HEADS = Integer(
    "heads",
    "Attention heads",
    "Each weighs a superpixel's neighbours in its own way.",
    default=4,
    low=1,
    high=8,
    advanced=True,
)
STEPS = Integer(
    "steps",
    "Training steps",
    "How many times the weights are updated.",
    default=200,
    low=10,
    high=10_000,
    advanced=True,
)
ATTENTION = Flag(
    "attention",
    "Learn which neighbours matter",
    "Without attention, all of a superpixel's neighbours count alike.",
    default=True,
    advanced=True,
)
INTERACTIONS = Flag(
    "interactions",
    "Model interactions between neighbours",
    "Adds the products of the messages of each pair of neighbours.",
    default=True,
    advanced=True,
)
UNLABELLED = Flag(
    "semi_supervised",
    "Learn from unlabelled superpixels",
    "Spreads the labels and the network's probabilities within fields, and trains on those too.",
    default=True,
    advanced=True,
)


class GraphAttention(SceneMethod):
    id, rule = GraphClassifier.id, GraphClassifier.rule
    title = "Graph attention network"
    description = (
        "Divides the scene into superpixels and classifies each from itself, those that it touches "
        "and similar ones nearby, with a network that learns from labelled and unlabelled places. "
        "Each pixel's own spectrum then sharpens the borders. It gains most where fields or stands "
        "are many pixels wide and labels are few. Training needs SciPy; a saved model does not."
    )
    options = (SIZE, DETAIL, HEADS, STEPS, ATTENTION, INTERACTIONS, UNLABELLED)

    def check_ready(self) -> None:
        sparse()

    def train(self, imagery: Stack, labels: LabelSource, seed: int, job: Job) -> TrainedModel:
        training = read_training(imagery, labels, seed, job.stage(0, 0.1))
        components = ContextFeatures.fit(INPUTS, training.stack, seed, job.stage(0.1, 0.15))
        return self.fit(training, components, seed, job.stage(0.15, 1))

    def fit(
        self, training: TrainingSet, components: ContextFeatures, seed: int, job: Job
    ) -> TrainedModel:
        """From samples of the bands, and components that were fitted for `INPUTS`."""
        training = training.with_step(_tamed(components, training.spectra), job.stage(0, 0.05))
        learner = GraphLearner(training.stack.then(*training.steps), self.settings)
        return training.fit(learner, seed, job.stage(0.05, 1))


class GraphLearner(GraphClassifier):
    """The classifier, with the scene that its samples come from."""

    def __init__(self, stack: Stack, settings: dict[str, Any]) -> None:
        super().__init__()
        self._stack, self.settings = stack, GraphAttention(**settings).settings

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        size, rng = self.settings[SIZE.name], np.random.default_rng(seed)
        graph, votes, _ = scene = training_graph(
            self._stack, samples, size, seed, job.stage(0, 0.2)
        )
        job.info(
            tr(
                "Training on {:,} superpixels, {:,} of them labelled.",
                len(votes),
                votes.any(axis=1).sum(),
            )
        )
        arrays = _scaling(graph, samples)
        values = pixel_rows(samples.pixels.values, arrays)
        pixels = learn_pixels(values, samples.pixels.classes, rng, job.stage(0.2, 0.23))
        if (detail := self.settings[DETAIL.name]) is None:
            error = held_out_error(samples, self._stack.grid, arrays, seed, job.stage(0.23, 0.3))
            detail = _pixel_weight(scene, pixels, arrays, error)
            job.info(tr("A pixel's own spectrum gets a weight of {:.2f}.", detail))
        rescale(graph, arrays)
        nodes = learn_nodes(
            graph, votes, self._plan(), np.random.default_rng(seed), job.stage(0.3, 1)
        )
        arrays |= {"size": np.array(size), "detail": np.array(detail)}
        return arrays | packed(nodes, "nodes") | packed(pixels, "pixels")

    def _plan(self) -> Plan:
        settings = self.settings
        parts = {"ends": ATTENTION, "traits": ATTENTION, "pairs": INTERACTIONS}
        held = [weights for weights, option in parts.items() if not settings[option.name]]
        return Plan(settings[HEADS.name], settings[STEPS.name], settings[UNLABELLED.name], held)


def _pixel_weight(scene: TrainingGraph, pixels: Network, arrays: Arrays, error: float) -> float:
    """Polygons that are drawn inside patches never show a mixed node, so the scene is asked too.

    Where a pixel gets another class than its node's mean, either it is wrong or the node is mixed.
    The weight is the share of those cases that its `error` cannot explain.
    """
    own, shared = (
        _classes(pixels, pixel_rows(each, arrays)) for each in (scene.members, scene.graph.values)
    )
    differing = float(np.mean(own != shared))
    return max((1 + 2 * mixedness(scene.votes)) / 3, (differing - error) / (differing + STRAY))


def _tamed(components: ContextFeatures, spectra: Samples) -> ContextFeatures:
    """Shrink what is smooth but varies widely within classes, such as height, or it would rule."""
    axes = components.weights[1:]
    spreads = np.sqrt(np.abs(np.einsum("ij,ij->i", axes @ _within_classes(spectra), axes)))
    factors = MOST_SPREAD / np.maximum(spreads, MOST_SPREAD)
    weights = np.vstack([components.weights[0], axes * factors[:, None]])
    return replace(components, weights=weights, steps=components.steps * factors)


def _within_classes(samples: Samples) -> np.ndarray:
    return sum(each.scatter for each in samples.moments) / samples.counts.sum()


def _scaling(graph: Graph, samples: Samples) -> Arrays:
    """Units for the nodes' values, their contrasts, and the pixels' values.

    Averaging has made even the nodes' weakest components useful, so each is standardised. The
    pixels' components share one unit, the spread within classes, which leaves the noisy ones small.
    """
    traits = graph.links.traits
    contrasts = traits[..., CONTRAST][traits[..., BORDER] > 0]
    low, high = np.quantile(graph.values, [0.002, 0.998], axis=0).astype(np.float32)
    typical = graph.values.clip(low, high)
    scaling = {
        "centre": typical.mean(axis=0),
        "gain": 1 / np.maximum(typical.std(axis=0), LEAST_CONTRAST),
        "contrast": max(np.median(contrasts) if len(contrasts) else 0, LEAST_CONTRAST),
        "spread": max(np.sqrt(_within_classes(samples).diagonal().mean()), 1),
    }
    return {name: np.array(each, np.float32) for name, each in scaling.items()}

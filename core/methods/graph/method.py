"""Graph attention as a method: its options, and a model from a scene's labels."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from ...classifiers.backpropagation import Network
from ...classifiers.base import LEAST_SPREAD, Arrays
from ...classifiers.graph.classifier import SIZES, GraphClassifier, packed, rescale
from ...classifiers.graph.network import sparse
from ...classifiers.graph.nodes import BORDER, CONTRAST, Graph
from ...features.context import Context, ContextFeatures
from ...job import Job
from ...language import tr
from ...model.training import TrainingSet, read_training
from ...options import Flag, Integer, Number
from ...raster.stack import Stack
from ...samples.samples import Samples
from ..base import SceneMethod
from .learning import PixelLearner, Plan, learn_nodes, mixedness
from .training_graph import TrainingGraph, training_graph

if TYPE_CHECKING:
    from ...model.model import TrainedModel
    from ...samples.labels import LabelSource


INPUTS = Context("mnf", 40)
MOST_SPREAD = 3  # of a component within the classes, in deviations of its noise
LEAST_CONTRAST = 0.1  # in deviations of the noise, for imagery with flat areas
STRAY = 0.02  # of the pixels, imagined to differ from their node by error, so a few prove little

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
        sparse("scipy.sparse.linalg")

    def train(self, imagery: Stack, labels: LabelSource, seed: int, job: Job) -> TrainedModel:
        training = read_training(imagery, labels, seed, job.stage(0, 0.1))
        components = ContextFeatures.fit(INPUTS, training.stack, seed, job.stage(0.1, 0.15))
        return self.fit(training, components, seed, job.stage(0.15, 1))

    def fit(
        self, training: TrainingSet, components: ContextFeatures, seed: int, job: Job
    ) -> TrainedModel:
        """From samples of the bands, and components that were fitted for `INPUTS`."""
        training = training.with_step(_tamed(components, training.spectra), job.stage(0, 0.05))
        stack = training.stack.then(*training.steps)
        learner = GraphLearner(stack, training.spectra, self.settings)
        return training.fit(learner, seed, job.stage(0.05, 1))


class GraphLearner(GraphClassifier):
    """The classifier, with the scene of components that its samples come from, and their bands."""

    def __init__(self, stack: Stack, spectra: Samples, settings: dict[str, Any]) -> None:
        super().__init__()
        self._stack, self._spectra = stack, spectra
        self.settings = GraphAttention(**settings).settings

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
        arrays = _scaling(graph, self._spectra)
        axes = _band_axes(cast(ContextFeatures, self._stack.steps[-1]), self._spectra)
        learner = PixelLearner(arrays, axes, seed)
        pixels = learner.network(samples.pixels, job.stage(0.2, 0.23))
        if (detail := self.settings[DETAIL.name]) is None:
            error = learner.held_out_error(samples, self._stack.grid, job.stage(0.23, 0.3))
            detail = _pixel_weight(scene, pixels, learner, error)
            job.info(tr("A pixel's own spectrum gets a weight of {:.2f}.", detail))
        rescale(graph, arrays)
        nodes = learn_nodes(graph, votes, self._plan(), rng, job.stage(0.3, 1))
        arrays |= {"size": np.array(size), "detail": np.array(detail)}
        return arrays | packed(nodes, "nodes") | packed(pixels, "pixels")

    def _plan(self) -> Plan:
        settings = self.settings
        parts = {"ends": ATTENTION, "traits": ATTENTION, "pairs": INTERACTIONS}
        held = [weights for weights, option in parts.items() if not settings[option.name]]
        return Plan(settings[HEADS.name], settings[STEPS.name], settings[UNLABELLED.name], held)


def _pixel_weight(
    scene: TrainingGraph, pixels: Network, learner: PixelLearner, error: float
) -> float:
    """Polygons that are drawn inside patches never show a mixed node, so the scene is asked too.

    Where a pixel gets another class than its node's mean, either it is wrong or the node is mixed.
    The weight is the share of those cases that its `error` cannot explain.
    """
    own, shared = (learner.classes(pixels, each) for each in (scene.members, scene.graph.values))
    differing = float(np.mean(own != shared))
    return max((1 + 2 * mixedness(scene.votes)) / 3, (differing - error) / (differing + STRAY))


def _tamed(components: ContextFeatures, spectra: Samples) -> ContextFeatures:
    """Shrink what is smooth but varies widely within classes, such as height, or it would rule."""
    axes = components.weights[1:]
    spreads = np.sqrt(np.abs(np.einsum("ij,ij->i", axes @ _within_classes(spectra), axes)))
    factors = MOST_SPREAD / np.maximum(spreads, MOST_SPREAD)
    weights = np.vstack([components.weights[0], axes * factors[:, None]])
    return replace(components, weights=weights, steps=components.steps * factors)


def _band_axes(components: ContextFeatures, spectra: Samples) -> np.ndarray:
    """From the components back to the standardised bands, along the principal axes of those.

    Components make faint noise as loud as signal. Nodes average it away, but single pixels cannot.
    """
    total, forth = spectra.total, components.weights[1 : 1 + components.components]
    shared = forth @ total.scatter
    back = np.linalg.lstsq(shared @ forth.T, shared / total.deviation, rcond=1e-9)[0]
    axes, lengths, _ = np.linalg.svd(back, full_matrices=False)
    return (axes * lengths).astype(np.float32)


def _within_classes(samples: Samples) -> np.ndarray:
    return sum(each.scatter for each in samples.moments) / samples.counts.sum()


def _scaling(graph: Graph, spectra: Samples) -> Arrays:
    """Units for the nodes' values, their contrasts, and the pixels' values.

    Averaging has made even the nodes' weakest components useful, so each is standardised. The
    pixels' unit is the spread of the standardised bands within classes.
    """
    traits = graph.links.traits
    contrasts = traits[..., CONTRAST][traits[..., BORDER] > 0]
    low, high = np.quantile(graph.values, [0.002, 0.998], axis=0).astype(np.float32)
    typical = graph.values.clip(low, high)
    within = _within_classes(spectra).diagonal() / spectra.total.deviation**2
    scaling = {
        "centre": typical.mean(axis=0),
        "gain": 1 / np.maximum(typical.std(axis=0), LEAST_CONTRAST),
        "contrast": max(np.median(contrasts) if len(contrasts) else 0, LEAST_CONTRAST),
        "spread": max(np.sqrt(within.mean()), LEAST_SPREAD),
    }
    return {name: np.array(each, np.float32) for name, each in scaling.items()}

"""Graph attention as a method: its options, and training on a scene."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ...classifiers.base import Arrays
from ...job import Job
from ...model.scene_method import SceneMethod
from ...options import Flag, Integer, Number
from ...training.samples import Samples
from ..recipe import Context
from .classifier import SIZES, GraphClassifier, packed, scaled
from .layers import sparse
from .learning import Plan, learn_nodes, learn_pixels
from .nodes import BORDER, CONTRAST, Graph

if TYPE_CHECKING:
    from ...model.model import TrainedModel
    from ...model.training import TrainingSet
    from ...raster.stack import Stack
    from ...training.labels import LabelSource

COMPONENTS = 40
LEAST_CONTRAST = 0.1  # in deviations of the noise, for imagery with flat areas

SIZE = Integer(
    "superpixel_size",
    "Superpixel size (pixels)",
    "The typical width of a node. Keep it below that of the narrowest fields or crowns to map. "
    "Larger nodes see further, which suits drone imagery.",
    default=4,
    low=SIZES[0],
    high=SIZES[-1],
)
DETAIL = Number(
    "pixel_weight",
    "Weight of a pixel's own spectrum",
    "From 0, where only the superpixels count, to 1, where only the pixel does. Try 0.7 where the "
    "cover changes from pixel to pixel, as in towns, and 0.2 for large fields.",
    default=0.33,
    high=1,
)
HEADS = Integer(
    "heads",
    "Attention heads",
    "Each weighs a node's neighbours in its own way.",
    4,
    1,
    8,
    advanced=True,
)
STEPS = Integer(
    "steps", "Training steps", "Updates of the weights.", 200, 10, 10_000, advanced=True
)
ATTENTION = Flag(
    "attention",
    "Learn which neighbours matter",
    "Without attention, all of a node's neighbours count alike.",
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
    "Spreads the labels and the network's own beliefs within fields, and trains on those too.",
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

    def train(self, imagery: Stack, labels: LabelSource, seed: int, job: Job) -> TrainedModel:
        from ...model.training import read_training

        sparse()
        training = read_training(imagery, labels, seed, job.stage(0, 0.1))
        training = training.with_context(Context("mnf", COMPONENTS), seed, job.stage(0.1, 0.2))
        return training.fit(_Learner(training, self.settings), seed, job.stage(0.2, 1))


class _Learner(GraphClassifier):
    """The classifier, with the scene that its samples come from."""

    def __init__(self, training: TrainingSet, settings: dict[str, Any]) -> None:
        super().__init__()
        self._stack, self._recipe, self.settings = training.stack, training.recipe, settings

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        from .training_graph import training_graph

        size, rng = self.settings[SIZE.name], np.random.default_rng(seed)
        graph, votes = training_graph(
            self._stack, self._recipe, samples, size, seed, job.stage(0, 0.2)
        )
        job.info(
            f"Training on {len(votes):,} superpixels, {votes.any(axis=1).sum():,} of them labelled."
        )
        arrays = _scaling(graph, samples)
        graph = scaled(graph, arrays)
        nodes = learn_nodes(graph, votes, self._plan(), rng, job.stage(0.2, 0.95))
        values = ((samples.pixels.values - arrays["centre"]) / arrays["spread"]).astype(np.float32)
        pixels = learn_pixels(values, samples.pixels.classes, rng, job.stage(0.95, 1))
        arrays |= {"size": np.array(size), "detail": np.array(self.settings[DETAIL.name])}
        return arrays | packed(nodes, "nodes") | packed(pixels, "pixels")

    def _plan(self) -> Plan:
        settings = self.settings
        parts = {"ends": ATTENTION, "traits": ATTENTION, "pairs": INTERACTIONS}
        held = [weights for weights, option in parts.items() if not settings[option.name]]
        return Plan(settings[HEADS.name], settings[STEPS.name], settings[UNLABELLED.name], held)


def _scaling(graph: Graph, samples: Samples) -> Arrays:
    """Units for the nodes' values, their contrasts, and the pixels' values.

    Averaging has made even the nodes' weakest components useful, so each is standardised. A
    pixel's share one unit, the spread within classes, which leaves the noisy ones small.
    """
    traits = graph.links.traits
    contrasts = traits[..., CONTRAST][traits[..., BORDER] > 0]
    scatter = sum(each.scatter.diagonal().mean() for each in samples.moments)
    scaling = {
        "centre": graph.values.mean(axis=0),
        "gain": 1 / np.maximum(graph.values.std(axis=0), LEAST_CONTRAST),
        "contrast": max(np.median(contrasts) if len(contrasts) else 0, LEAST_CONTRAST),
        "spread": max(np.sqrt(scatter / samples.counts.sum()), 1),
    }
    return {name: np.array(each, np.float32) for name, each in scaling.items()}

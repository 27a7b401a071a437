"""Re-estimating how common each class is from the scene to be mapped, without labels.

Expectation-maximisation finds the shares under which the model's own probabilities for the scene
average out to those shares. It assumes that classes look as they did in training.
"""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from ..classifiers.base import Classifier, Decision
from ..classifiers.maximum_likelihood import MaximumLikelihood
from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..raster.grid import Window
from ..raster.mask import Region
from ..raster.scene_sample import SamplePlan
from ..raster.stack import Stack
from .decisions import SHARES
from .model import TrainedModel
from .predictor import Predictor
from .scene_method import ImageClassifier

PIXELS, STEPS = 50_000, 500
FLOOR = 0.01  # the part of the priors that stays even, so that no class is ruled out


def priors_on(model: TrainedModel, stack: Stack, region: Region, job: Job) -> list[float]:
    """The classes' shares in this region. `stack` has just the bands that it uses."""
    before = _training_priors(model)
    alone = replace(model, partner=None)  # a graph network has no priors, and stays as it is
    after = estimate_priors(_probabilities(alone, stack, region, job), before, job)
    names = model.legend.names
    changes = (
        tr("{} {:.1%} to {:.1%}", name, old, new) for name, old, new in zip(names, before, after)
    )
    job.info(tr("Priors, re-estimated on this scene: {}.", listing(changes, 60)))
    return after.tolist()


def with_priors(model: TrainedModel, priors: list[float] | None) -> TrainedModel:
    if priors is None:
        return model
    before, after = _training_priors(model), np.array(priors)
    if isinstance(model.classifier, MaximumLikelihood):  # which so keeps its short cuts
        classifier: Classifier = copy(model.classifier)
        classifier.restore({**classifier.arrays, "priors": after})
    else:
        classifier = _Reweighted(model.classifier, after / before)
    record = {**model.record, "scene_priors": dict(zip(model.legend.names, priors))}
    return replace(model, classifier=classifier, record=record)


def estimate_priors(probabilities: np.ndarray, priors: np.ndarray, job: Job) -> np.ndarray:
    """`probabilities` has a row for each class, and was worked out under `priors`."""
    likelihoods = probabilities / priors[:, None] + 1e-30
    for _ in range(STEPS):
        job.check()
        previous = priors
        priors = priors * (likelihoods @ (1 / (priors @ likelihoods))) / likelihoods.shape[1]
        if abs(priors - previous).max() < 1e-6:
            break
    return (1 - FLOOR) * priors + FLOOR / len(priors)


def _training_priors(model: TrainedModel) -> np.ndarray:
    classifier = model.classifier
    if classifier.rule not in SHARES or isinstance(classifier, ImageClassifier):
        raise InputError(
            tr(
                "The classes' shares cannot be re-estimated for a model of the method '{}', "
                "which has no priors. Turn that option off, or train maximum likelihood, a "
                "neural network, a random forest or nearest neighbours.",
                model.record["method"],
            )
        )
    counts = list(model.record["training_pixels"].values())
    priors = np.asarray(classifier.arrays.get("priors", counts), float)
    return priors / priors.sum()


def _probabilities(model: TrainedModel, stack: Stack, region: Region, job: Job) -> np.ndarray:
    """Of a random sample of the pixels that the model classifies."""
    with Predictor(model, stack) as predictor, region.outside(stack.grid, job) as outside:
        # Planned for one thread, so that the sample is the same on any machine.
        fixed = replace(job, threads=1, window_pixels=2**16)
        windows, memory = predictor.plan(region.window_on(stack.grid), True, fixed)
        plan = SamplePlan(stack, windows, PIXELS)

        def sample(window: Window) -> tuple[np.ndarray]:
            drawn = plan.draw(window, outside(window))
            classes, rules = predictor.decide(window, True, ~drawn)
            return (np.asarray(rules)[:, classes < model.legend.size],)

        return plan.gather(sample, job, memory)[0]


class _Reweighted(Classifier):
    """A classifier whose probabilities are multiplied by a weight for each class."""

    def __init__(self, inner: Classifier, weights: np.ndarray) -> None:
        self._inner, self._weights = inner, weights.astype(np.float32)[:, None]
        vars(self).update(rule=inner.rule, arrays=inner.arrays, class_count=inner.class_count)

    def decide(
        self, raw: np.ndarray, scale: Any = 1.0, offset: Any = 0.0, with_rules: bool = False
    ) -> Decision:
        classes, rules = self._inner.decide(raw, scale, offset, with_rules=True)
        weighted = np.asarray(rules) * self._weights
        np.copyto(classes, weighted.argmax(axis=0), "unsafe", where=classes < self.class_count)
        return Decision(classes, weighted / weighted.sum(axis=0) if with_rules else None)

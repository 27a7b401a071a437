"""Re-estimating how common each class is from the scene to be mapped, without labels.

Expectation-maximisation finds the shares under which the model's own probabilities for the scene
average out to those shares. It assumes that classes look as they did in training.
"""

from __future__ import annotations

from copy import copy
from dataclasses import replace

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..raster.grid import Window
from ..raster.mask import Region
from ..raster.scene_sample import SceneSampler
from ..raster.stack import Stack
from .model import TrainedModel
from .predictor import Predictor

PIXELS, STEPS = 50_000, 500
FLOOR = 0.01  # the part of the priors that stays even, so that no class is ruled out


def priors_on(model: TrainedModel, stack: Stack, region: Region, job: Job) -> list[float]:
    """The classes' shares in this region. `stack` has just the bands that it uses."""
    before = model.grouping.combined(_training_priors(model))
    alone = replace(model, members=tuple(each for each in model.members if each.is_per_pixel))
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
    own, after, owners = _training_priors(model), np.array(priors), model.grouping.owners
    before = model.grouping.combined(own)
    record = {**model.record, "scene_priors": dict(zip(model.legend.names, priors))}
    if not (model.classifier and model.classifier.takes_priors):
        return replace(model, class_weights=after / before, record=record)
    classifier = copy(model.classifier)  # which so keeps its short cuts
    # The classes of a group keep their shares of it.
    classifier.restore({**classifier.arrays, "priors": own / before[owners] * after[owners]})
    return replace(
        model, members=(replace(model.members[0], classifier=classifier),), record=record
    )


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
    if classifier and not (classifier.gives_probabilities and model.members[0].is_per_pixel):
        raise InputError(
            tr(
                "The classes' shares cannot be re-estimated for a model of the method '{}', "
                "which has no priors. Turn that option off, or train maximum likelihood, a "
                "neural network, a random forest or nearest neighbours.",
                model.record["method"],
            )
        )
    counts = list(model.record["training_pixels"].values())
    priors = np.asarray(classifier.arrays.get("priors", counts) if classifier else counts, float)
    return priors / priors.sum()


def _probabilities(model: TrainedModel, stack: Stack, region: Region, job: Job) -> np.ndarray:
    """Of a random sample of the pixels that the model classifies."""
    with Predictor(model, stack) as predictor, region.outside(stack.grid, job) as outside:
        # Planned for one thread, so that the sample is the same on any machine.
        fixed = replace(job, threads=1, window_pixels=2**16)
        windows, memory = predictor.plan(region.window_on(stack.grid), True, fixed)
        sampler = SceneSampler(stack, windows, PIXELS)

        def sample(window: Window) -> tuple[np.ndarray]:
            drawn = sampler.draw(window, outside(window))
            classes, rules = predictor.decide(window, True, ~drawn)
            return (np.asarray(rules)[:, classes < model.legend.size],)

        return sampler.gather(sample, job, memory)[0]

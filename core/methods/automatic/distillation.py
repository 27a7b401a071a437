"""One small network that maps in a slow vote's place: knowledge distillation."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...classifiers.backpropagation import RECTIFIER, Adam, ForwardPass, new_dense
from ...classifiers.neural_network import NeuralNetwork, matrices_of
from ...job import Job
from ...model.model import Member, ensemble_decision
from ...samples.samples import NO_FEATURE, Pixels, Samples

QUESTIONS, QUESTION_VALUES = 40_000, 4_000_000  # pixels that the vote is asked about, at most
LABELLED_SHARE = 1 / 3  # of them, which come from the labels, so that no class is missed
MIXING, NOISE = 0.5, 0.3  # the most of another pixel in one; in deviations of each feature
UNITS, STEPS, BATCH, RATE, PENALTY = 64, 2000, 256, 0.01, 1e-4
MOST_CLASSES = 30  # with more, so small a network maps measurably worse
FEWEST_PIXELS, TESTED_SHARE, MOST_REGRET = 1000, 0.25, 0.05


def distilled(
    vote: Sequence[Member], labelled: Samples, scene: np.ndarray, seed: int, job: Job
) -> Member | None:
    """None if the network cannot follow the vote on ground that it has not seen.

    `scene` has a row of features for some of its pixels, patch by patch.
    """
    if len(scene) < FEWEST_PIXELS:
        return None
    tested, taught = np.split(scene, [int(TESTED_SHARE * len(scene))])
    questions = _questions(taught, labelled.pixels, np.random.default_rng(seed))
    answers, network = _probabilities(vote, questions), NeuralNetwork()
    rows = np.arange(len(questions))
    pixels = Pixels(questions, answers.argmax(axis=0), rows, rows, np.full_like(rows, NO_FEATURE))
    network.restore(_Student(answers.T).learn(Samples.of(labelled.legend, pixels), seed, job))
    if regret(_probabilities(vote, tested), network.decide(tested.T).classes) > MOST_REGRET:
        return None
    return Member(network, vote[0].steps, sum(each.weight for each in vote))


def regret(probabilities: np.ndarray, classes: np.ndarray) -> float:
    """The accuracy that these classes would lose against the likeliest ones, if the probabilities
    were exact. They are not, so the real loss is far smaller."""
    chosen = np.take_along_axis(probabilities, classes[None].astype(np.intp), axis=0)
    return round(float(np.mean(probabilities.max(axis=0) - chosen)), 4)


def _probabilities(vote: Sequence[Member], rows: np.ndarray) -> np.ndarray:
    return np.asarray(ensemble_decision(vote, rows.T, 1, 0, with_rules=True).rules)


def _questions(scene: np.ndarray, labelled: Pixels, rng: np.random.Generator) -> np.ndarray:
    """Real pixels, mixed and shaken to stand for the ground that was not read."""
    count = min(QUESTIONS, QUESTION_VALUES // scene.shape[1])
    chances, some = 1 / np.bincount(labelled.classes)[labelled.classes], int(LABELLED_SHARE * count)
    real = (
        rng.choice(labelled.values, some, p=chances / chances.sum()),
        rng.choice(scene, count - some),
    )
    rows = np.concatenate(real, dtype=np.float32)
    mixing, noise = rng.random((2, count, 1), np.float32)
    rows += MIXING * mixing * (rng.permutation(rows) - rows)
    return rows + NOISE * noise * rows.std(axis=0) * rng.standard_normal(rows.shape, np.float32)


class _Student(NeuralNetwork):
    """Learns probabilities, a row for each pixel, in place of their classes."""

    def __init__(self, targets: np.ndarray) -> None:
        super().__init__()
        self._targets = targets / np.float32(BATCH)

    def _train(
        self, values: np.ndarray, classes: np.ndarray, seed: int, job: Job
    ) -> list[np.ndarray]:
        rng, widths = np.random.default_rng(seed), (values.shape[1], UNITS, self._targets.shape[1])
        adam = Adam([new_dense(*ends, rng) for ends in zip(widths, widths[1:])], PENALTY)
        for step, rows in enumerate(rng.integers(len(values), size=(STEPS, BATCH))):
            job.progress(step / STEPS)
            forward = ForwardPass.through(adam.network, values[rows], RECTIFIER)
            rate = RATE * min(1, 2 * (1 - step / STEPS))
            adam.step(forward.cross_entropy(self._targets[rows])[1], rate)
        return matrices_of(adam.network)

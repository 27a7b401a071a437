"""A multilayer perceptron, trained and applied with NumPy alone."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from ..job import Job
from ..kernels import largest, product, rounding, softmax
from ..language import tr
from ..options import Integer, Integers, Number
from ..samples.samples import Samples
from .backpropagation import RECTIFIER, Adam, ForwardPass, Network, new_dense
from .base import Arrays, Classifier, Estimate, chunk_for, standardisation, standardised
from .cost import MULTIPLY, Cost, ProblemSize, product_cost

USUAL_EPOCHS, USUAL_UNITS, UPDATE_COST = 35, 64, 4e-4  # for estimating what it costs
BATCH = 256
MIN_STEPS, MAX_STEPS = 16, 64  # weight updates in one round, between two looks at the loss
PATIENCE = 4  # rounds whose mean loss is compared with that of the rounds before
GAIN = 0.02  # the share by which it must have fallen for training to go on
SOLVED = 0.01  # a loss this low leaves nothing to learn

HIDDEN = Integers(
    "hidden_layers",
    "Hidden layers",
    "The number of units in each hidden layer, such as 64 or 64; 32.",
    default="64",
    low=1,
    high=2048,
)
EPOCHS = Integer(
    "max_epochs",
    "Most epochs",
    "Passes over the training pixels. Training stops earlier once the loss no longer falls.",
    default=500,
    low=1,
    high=100_000,
    advanced=True,
)
RATE = Number(
    "learning_rate",
    "Learning rate",
    "The step size of the Adam optimiser.",
    default=0.01,
    low=1e-6,
    high=1,
    advanced=True,
)
PENALTY = Number(
    "weight_penalty",
    "Weight penalty",
    "The L2 penalty on the weights, set against the loss summed over all training pixels. Higher "
    "values give smoother boundaries.",
    default=1.0,
    advanced=True,
)


class NeuralNetwork(Classifier):
    id = "neuralnetwork"
    title = "Neural network"
    description = (
        "Trains a multilayer perceptron by back-propagation on standardised bands. It learns "
        "boundaries of any shape, so it suits mixed classes, and it is often the most accurate "
        "method where samples are plentiful."
    )
    options = (HIDDEN, EPOCHS, RATE, PENALTY)
    rule = "probability"
    gives_probabilities = True

    def own_cost(self, size: ProblemSize) -> Cost:
        pixels, features, classes = size
        updates = USUAL_EPOCHS * min(max(pixels / 256, 16), 64)
        update = UPDATE_COST + 3 * 256 * USUAL_UNITS * (features + classes) * MULTIPLY
        return Cost(updates * update, product_cost(USUAL_UNITS, features))

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        arrays, pixels = standardisation(samples), samples.pixels
        if len(pixels.classes) < samples.counts.sum():
            job.info(
                tr("The network learns from a seeded sample of {:,} pixels.", len(pixels.classes))
            )
        values = standardised(pixels.values, arrays)
        # Adam steps each weight by itself, and so learns far better along principal axes than on
        # bands that all rise and fall together. The first layer takes the rotation back in.
        axes = np.linalg.eigh(product(values.T, values))[1].astype(np.float32)
        layers = self._train(product(values, axes).astype(np.float32), pixels.classes, seed, job)
        layers[0][:, :-1] = layers[0][:, :-1] @ axes.T
        return {**arrays, **{f"layer{at}": layer for at, layer in enumerate(layers)}}

    def _train(
        self, values: np.ndarray, classes: np.ndarray, seed: int, job: Job
    ) -> list[np.ndarray]:
        """Train in rounds of a bounded length, and average the weights of the last few.

        Averaging removes the noise of the last steps. No pixels are held back to stop early,
        which would starve small training sets.
        """
        count, rng = len(values), np.random.default_rng(seed)
        batch, penalty = min(BATCH, count), self.settings[PENALTY.name] / count
        widths = [values.shape[1], *self.settings[HIDDEN.name], int(classes.max()) + 1]
        adam = Adam([new_dense(*ends, rng) for ends in zip(widths, widths[1:])], penalty)
        targets = np.eye(widths[-1], dtype=np.float32) / batch
        size = batch * min(max(math.ceil(count / batch), MIN_STEPS), MAX_STEPS)
        rounds = math.ceil(self.settings[EPOCHS.name] * count / size)
        recent: deque[list[np.ndarray]] = deque(maxlen=min(PATIENCE, math.ceil(rounds / 4)))
        queue, losses = np.zeros(0, np.intp), []
        for done in range(1, rounds + 1):
            while len(queue) < size:
                queue = np.concatenate([queue, rng.permutation(count)])
            batches, queue, total = queue[:size].reshape(-1, batch), queue[size:], 0.0
            for rows in batches:
                forward = ForwardPass.through(adam.network, values[rows], RECTIFIER)
                loss, gradients = forward.cross_entropy(targets[classes[rows]])
                adam.step(gradients, self.settings[RATE.name])
                total += loss
            squares = sum(float(np.square(layer["own"]).sum()) for layer in adam.network)
            losses.append(total / len(batches) + penalty * squares / 2)
            recent.append(matrices_of(adam.network))
            job.progress(max(done / rounds, done / (done + 30)))
            if _has_settled(losses):
                break
        job.info(
            tr(
                "Trained for {:.0f} epochs, to a loss of {:.3f}.",
                done * size / count,
                losses[-1],
            )
        )
        return [np.mean(layer, axis=0, dtype=np.float32) for layer in zip(*recent)]

    def prepare(self) -> None:
        count = sum(name.startswith("layer") for name in self.arrays)
        *hidden, output = (self.arrays[f"layer{at}"] for at in range(count))
        # A last unit that is always 1 carries the next layer's bias.
        self._hidden = [
            np.vstack([w, np.eye(1, w.shape[1], w.shape[1] - 1, w.dtype)]) for w in hidden
        ]
        self._output, self.class_count = output, len(output)
        reach = np.ones(hidden[0].shape[1])
        for weights in (*self._hidden, output):
            reach = np.abs(weights) @ reach
        widest = max(weights.shape[1] for weights in (*hidden, output))
        self._error = count * rounding(widest) * float(reach.max())
        self.chunk = chunk_for(widest)

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        zeros = np.zeros(pixels.shape[1], pixels.dtype)  # NumPy is far slower with a scalar 0
        for weights in self._hidden:
            pixels = product(weights, pixels)
            np.maximum(pixels, zeros, out=pixels)
        return product(self._output, pixels)

    def estimate(self, pixels: np.ndarray) -> Estimate:
        tolerance = self._error * largest(pixels)
        return Estimate(self.scores(pixels), lambda best: tolerance)

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return softmax(scores)


def matrices_of(network: Network) -> list[np.ndarray]:
    """One for each layer: a row for each unit, with its bias last."""
    return [np.vstack([layer["own"], layer["bias"]]).T for layer in network]


def _has_settled(losses: list[float]) -> bool:
    if len(losses) < 2 * PATIENCE:
        return False
    before, now = np.mean(losses[-2 * PATIENCE : -PATIENCE]), np.mean(losses[-PATIENCE:])
    return bool(now > before * (1 - GAIN) or now < SOLVED)

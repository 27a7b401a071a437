"""What all the networks learn by: back-propagation of the cross-entropy, and Adam.

A layer gives its output and a function that runs it backwards: from the gradient of the loss by
the output, to that by the input and those by the layer's weights. Examples are rows here.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from ..kernels import product, softmax
from .base import Arrays

Network = list[Arrays]  # the weights of each layer
Backward = Callable[[np.ndarray], tuple[np.ndarray, Arrays]]
Layer = Callable[[Arrays, np.ndarray], tuple[np.ndarray, Backward]]
UNPENALISED = ("bias", "traits")


class Activation(NamedTuple):
    apply: Callable[[np.ndarray], np.ndarray]
    derivative: Callable[[np.ndarray], np.ndarray]  # from its output


TANH = Activation(np.tanh, lambda output: 1 - output * output)
RECTIFIER = Activation(lambda rows: rows * (rows > 0), lambda output: output > 0)


def new_dense(inputs: int, outputs: int, rng: np.random.Generator) -> Arrays:
    return {
        "own": rng.normal(0, (2 * inputs) ** -0.5, (inputs, outputs)),
        "bias": np.zeros(outputs),
    }


def dense(weights: Arrays, rows: np.ndarray) -> tuple[np.ndarray, Backward]:
    def backward(slope: np.ndarray) -> tuple[np.ndarray, Arrays]:
        gradients = {"own": product(rows.T, slope), "bias": slope.sum(axis=0)}
        return product(slope, weights["own"].T), gradients

    return product(rows, weights["own"]) + weights["bias"], backward


class ForwardPass(NamedTuple):
    """A batch that has gone forward through a network."""

    scores: np.ndarray  # a column for each class
    activation: Activation
    steps: list[tuple[np.ndarray, Backward]]  # each layer's input, and its way back

    @classmethod
    def through(
        cls, network: Network, rows: np.ndarray, activation: Activation, first: Sequence[Layer] = ()
    ) -> ForwardPass:
        """The layers after the `first` are dense. All but the last are followed by `activation`."""
        steps = []
        for at, weights in enumerate(network):
            inputs = activation.apply(rows) if at else rows
            rows, backward = (first[at] if at < len(first) else dense)(weights, inputs)
            steps.append((inputs, backward))
        return cls(rows, activation, steps)

    @property
    def probabilities(self) -> np.ndarray:
        return softmax(np.ascontiguousarray(self.scores.T)).T

    def cross_entropy(self, targets: np.ndarray) -> tuple[float, Network]:
        """-sum(targets * log probabilities), and its gradients. A row's sum is its weight."""
        probabilities, gradients = self.probabilities, []
        slope = probabilities * targets.sum(axis=1, keepdims=True) - targets
        for at, (inputs, backward) in reversed(list(enumerate(self.steps))):
            slope, each = backward(slope)
            if at:
                slope *= self.activation.derivative(inputs)
            gradients.append(each)
        return -float((targets * np.log(probabilities + 1e-30)).sum()), gradients[::-1]


class Adam:
    """Kingma and Ba (2015), on a loss plus `penalty` times half the sum of the squared weights."""

    def __init__(self, network: Network, penalty: float, held: Collection[str] = ()) -> None:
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
        self._penalty, self._done = penalty, 0

    def step(self, gradients: Network, rate: float) -> None:
        self._done += 1
        rate *= (1 - 0.99**self._done) ** 0.5 / (1 - 0.9**self._done)
        for (at, name), (mean, square) in self._moments.items():
            weights, gradient = self.network[at][name], gradients[at][name]
            if name not in UNPENALISED:
                gradient = gradient + self._penalty * weights
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)

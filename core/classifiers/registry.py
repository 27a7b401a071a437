"""Every classification method. The API and the toolbox are built from this list."""

from __future__ import annotations

from ..errors import InputError, listing
from .base import Classifier
from .mahalanobis import Mahalanobis
from .maximum_likelihood import MaximumLikelihood
from .minimum_distance import MinimumDistance
from .nearest_neighbors import NearestNeighbors
from .neural_network import NeuralNetwork
from .spectral_angle import SpectralAngle

METHODS: dict[str, type[Classifier]] = {
    method.id: method
    for method in (
        MaximumLikelihood,
        Mahalanobis,
        MinimumDistance,
        SpectralAngle,
        NeuralNetwork,
        NearestNeighbors,
    )
}


def method_named(name: str) -> type[Classifier]:
    if name not in METHODS:
        raise InputError(f"There is no method '{name}'. Choose from: {listing(METHODS, 20)}.")
    return METHODS[name]

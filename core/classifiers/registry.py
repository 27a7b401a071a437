"""Every classification method. The API and the toolbox are built from this list."""

from __future__ import annotations

from .base import Classifier
from .binary_encoding import BinaryEncoding
from .mahalanobis import Mahalanobis
from .maximum_likelihood import MaximumLikelihood
from .minimum_distance import MinimumDistance
from .nearest_neighbors import NearestNeighbors
from .neural_network import NeuralNetwork
from .parallelepiped import Parallelepiped
from .random_forest import RandomForest
from .spectral_angle import SpectralAngle
from .spectral_divergence import SpectralDivergence
from .support_vector_machine import SupportVectorMachine

METHODS: dict[str, type[Classifier]] = {
    method.id: method
    for method in (
        MaximumLikelihood,
        Mahalanobis,
        MinimumDistance,
        SpectralAngle,
        NeuralNetwork,
        NearestNeighbors,
        RandomForest,
        SupportVectorMachine,
        Parallelepiped,
        SpectralDivergence,
        BinaryEncoding,
    )
}

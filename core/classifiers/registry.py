"""Every classification method. The API and the toolbox are built from this list."""

from __future__ import annotations

from ..registry import Registry
from .base import Classifier

METHODS: Registry[type[Classifier]] = Registry(
    {
        "maximumlikelihood": "classifiers.maximum_likelihood.MaximumLikelihood",
        "mahalanobis": "classifiers.mahalanobis.Mahalanobis",
        "minimumdistance": "classifiers.minimum_distance.MinimumDistance",
        "spectralangle": "classifiers.spectral_angle.SpectralAngle",
        "neuralnetwork": "classifiers.neural_network.NeuralNetwork",
        "nearestneighbors": "classifiers.nearest_neighbors.NearestNeighbors",
        "randomforest": "classifiers.random_forest.RandomForest",
        "supportvectormachine": "classifiers.support_vector_machine.SupportVectorMachine",
        "parallelepiped": "classifiers.parallelepiped.Parallelepiped",
        "spectraldivergence": "classifiers.spectral_divergence.SpectralDivergence",
        "binaryencoding": "classifiers.binary_encoding.BinaryEncoding",
    }
)

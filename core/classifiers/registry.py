"""Every classifier. The toolbox, the dock, the API and the model file follow these lists."""

from __future__ import annotations

from ..packages import Registry
from .base import Classifier

PIXEL_CLASSIFIERS: Registry[type[Classifier]] = Registry(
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
        "extratrees": "classifiers.extra_trees.ExtraTrees",
    }
)


# A model may also hold those that need more than labelled pixels to learn from.
CLASSIFIERS: Registry[type[Classifier]] = Registry(
    {
        **PIXEL_CLASSIFIERS.places,
        "graphattention": "classifiers.graph.classifier.GraphClassifier",
        "kmeans": "classifiers.kmeans.KMeans",
    }
)

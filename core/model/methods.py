"""Every way to train a model. The toolbox, the dock and the API are built from this table."""

from __future__ import annotations

from typing import Union

from ..classifiers.base import Classifier
from ..classifiers.registry import METHODS as PIXEL_METHODS
from ..errors import InputError, listing
from ..language import tr
from ..registry import Registry
from .scene_method import SceneMethod

Method = Union[Classifier, SceneMethod]

METHODS: Registry[type[Method]] = Registry(
    {
        **PIXEL_METHODS.places,
        "graphattention": "spatial.graph.method.GraphAttention",
        "autoclassify": "selection.automatic.AutoClassify",
    }
)
# What a model file may hold. No user trains the last few by their names.
CLASSIFIERS: Registry[type[Classifier]] = Registry(
    {
        **PIXEL_METHODS.places,
        "graphattention": "spatial.graph.classifier.GraphClassifier",
        "kmeans": "classifiers.kmeans.KMeans",
        "vote": "selection.vote.Vote",
    }
)


def method_named(name: str) -> type[Method]:
    if name not in METHODS:
        raise InputError(
            tr("There is no method '{}'. Choose from: {}.", name, listing(METHODS, 20))
        )
    return METHODS[name]

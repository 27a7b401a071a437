"""Every way to train a model. The toolbox, the dock and the API are built from this table.

What is imported here must not import GDAL, which training on arrays does without.
"""

from __future__ import annotations

from typing import Union

from ..classifiers.base import Classifier
from ..classifiers.kmeans import KMeans
from ..classifiers.registry import METHODS as PIXEL_METHODS
from ..errors import InputError, listing
from ..language import tr
from ..selection.automatic import AutoClassify
from ..selection.vote import Vote
from ..spatial.graph.classifier import GraphClassifier
from ..spatial.graph.method import GraphAttention
from .scene_method import SceneMethod

Method = Union[Classifier, SceneMethod]

SCENE_METHODS: tuple[type[SceneMethod], ...] = (GraphAttention, AutoClassify)

# Classifiers that a model file may hold, though no user trains one by its name.
OTHER_CLASSIFIERS: tuple[type[Classifier], ...] = (GraphClassifier, KMeans, Vote)

METHODS: dict[str, type[Method]] = {**PIXEL_METHODS, **{each.id: each for each in SCENE_METHODS}}
CLASSIFIERS = {**PIXEL_METHODS, **{each.id: each for each in OTHER_CLASSIFIERS}}


def method_named(name: str) -> type[Method]:
    if name not in METHODS:
        raise InputError(
            tr("There is no method '{}'. Choose from: {}.", name, listing(METHODS, 20))
        )
    return METHODS[name]

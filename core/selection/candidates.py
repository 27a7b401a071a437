"""The methods and settings that automatic classification tries, in order of promise.

The lists are fixed. No result changes what is tried next, which keeps the reported score honest.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..classifiers.base import Classifier
from ..classifiers.registry import METHODS
from ..language import later
from . import work

FOREST, SVM, NETWORK = "randomforest", "supportvectormachine", "neuralnetwork"
GAUSSIAN, POOLED, KNN = "maximumlikelihood", "mahalanobis", "nearestneighbors"
TRIAL_TREES = 50  # enough to judge a forest by

# An SVM's gamma is given in units of one over the number of features.
Entry = tuple[str, dict[str, Any]]
ON_BANDS: tuple[Entry, ...] = (
    (FOREST, {}),
    (GAUSSIAN, {}),
    (POOLED, {}),
    (SVM, {"cost": 10, "gamma": 1}),
    (NETWORK, {}),
    (KNN, {"neighbors": 9, "weights": "distance"}),
    (SVM, {"cost": 100, "gamma": 0.2}),
    ("minimumdistance", {}),
    ("spectralangle", {}),
    (SVM, {"cost": 3, "gamma": 5}),
    (SVM, {"cost": 1, "gamma": 0.5}),
    (FOREST, {"min_leaf": 5}),
    (KNN, {"neighbors": 31, "weights": "distance"}),
    (NETWORK, {"weight_penalty": 10}),
    (SVM, {"cost": 1000, "gamma": 0.03}),
    (KNN, {"neighbors": 3, "weights": "distance"}),
    (SVM, {"cost": 100, "gamma": 2}),
    (NETWORK, {"hidden_layers": [128, 64]}),
)
ON_CONTEXT: tuple[Entry, ...] = (
    (POOLED, {}),
    (GAUSSIAN, {}),
    (SVM, {"cost": 30, "gamma": 0.4}),
    (FOREST, {}),
    (NETWORK, {}),
    (KNN, {"neighbors": 5, "weights": "distance"}),
    (SVM, {"cost": 3, "gamma": 0.4}),
)


class View(NamedTuple):
    """Some of the columns of the table of features."""

    name: str  # empty for the bands
    columns: np.ndarray


class Candidate(NamedTuple):
    method: str
    settings: dict[str, Any]  # those that are not the method's defaults
    view: View

    def title(self, say: Callable[[str], str]) -> str:
        """`say` is `tr`, or `str` for text that is stored."""
        shown = (f"{name} {_shown(value, say)}" for name, value in self.settings.items())
        title = ", ".join([say(METHODS[self.method].title), *shown]).replace("_", " ")
        return (
            say(later("{}, on {}")).format(title, say(self.view.name)) if self.view.name else title
        )

    def classifier(self, trial: bool = False) -> Classifier:
        fewer = {"trees": TRIAL_TREES} if trial and self.method == FOREST else {}
        return METHODS[self.method](**self.settings, **fewer)

    def cost(self, pixels: int, classes: int, trial: bool = False) -> work.Cost:
        size = work.Size(pixels, len(self.view.columns), classes)
        return work.cost(self.method, self.classifier(trial).settings, size)


def candidates(entries: Sequence[Entry], views: Sequence[View]) -> list[Candidate]:
    return [
        Candidate(method, _for_width(settings, len(view.columns)), view)
        for method, settings in entries
        for view in views
    ]


def _for_width(settings: dict[str, Any], features: int) -> dict[str, Any]:
    if "gamma" not in settings:
        return settings
    return {**settings, "gamma": float(f"{settings['gamma'] / features:.2g}")}


def _shown(value: Any, say: Callable[[str], str]) -> str:
    return f" {say('and')} ".join(map(str, value)) if isinstance(value, list) else str(value)

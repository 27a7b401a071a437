"""The methods, settings and context that automatic classification tries, in order of promise.

The lists are fixed. No result changes what is tried next, which keeps the reported score honest.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...classifiers.base import Classifier
from ...classifiers.cost import ELEMENT, Cost, ProblemSize
from ...classifiers.registry import PIXEL_CLASSIFIERS
from ...features.context import Context, ContextFeatures
from ...features.smoothing import STRICT_EDGE, Smoothing
from ...job import Job
from ...language import later
from ...raster.places import Places, values_at
from ...raster.stack import Stack
from . import work

FOREST, SVM, NETWORK = "randomforest", "supportvectormachine", "neuralnetwork"
GAUSSIAN, POOLED, KNN = "maximumlikelihood", "mahalanobis", "nearestneighbors"
FEWER_TREES = {"trees": 50}  # enough to judge a forest by


class Proposal(NamedTuple):
    method: str
    settings: Mapping[str, Any] = {}  # an SVM's gamma is in units of 1 / the number of features
    trial_settings: Mapping[str, Any] = {}  # cheaper ones, for the cross-validation
    is_baseline: bool = False  # whether an ensemble has to beat it


ON_BANDS: tuple[Proposal, ...] = (
    Proposal(FOREST, {}, FEWER_TREES, is_baseline=True),
    Proposal(GAUSSIAN),
    Proposal(POOLED),
    Proposal(SVM, {"cost": 10, "gamma": 1}),
    Proposal(NETWORK),
    Proposal(KNN, {"neighbors": 9, "weights": "distance"}),
    Proposal(SVM, {"cost": 100, "gamma": 0.2}),
    Proposal("minimumdistance"),
    Proposal("spectralangle"),
    Proposal(SVM, {"cost": 3, "gamma": 5}),
    Proposal(SVM, {"cost": 1, "gamma": 0.5}),
    Proposal(FOREST, {"min_leaf": 5}, FEWER_TREES),
    Proposal(KNN, {"neighbors": 31, "weights": "distance"}),
    Proposal(NETWORK, {"weight_penalty": 10}),
    Proposal(SVM, {"cost": 1000, "gamma": 0.03}),
    Proposal(KNN, {"neighbors": 3, "weights": "distance"}),
    Proposal(SVM, {"cost": 100, "gamma": 2}),
    Proposal(NETWORK, {"hidden_layers": [128, 64]}),
)
ON_CONTEXT: tuple[Proposal, ...] = (
    Proposal(POOLED),
    Proposal(GAUSSIAN),
    Proposal(SVM, {"cost": 30, "gamma": 0.4}),
    Proposal(FOREST, {}, FEWER_TREES),
    Proposal(NETWORK),
    Proposal(KNN, {"neighbors": 5, "weights": "distance"}),
    Proposal(SVM, {"cost": 3, "gamma": 0.4}),
)


class FeatureSet(NamedTuple):
    """Some of the columns of the table of features."""

    name: str  # empty for the bands
    columns: np.ndarray


class Candidate(NamedTuple):
    method: str
    settings: dict[str, Any]  # those that are not the method's defaults
    features: FeatureSet
    trial_settings: Mapping[str, Any]
    is_baseline: bool

    def title(self, translate: Callable[[str], str]) -> str:
        """`translate` is `tr`, or `str` for text that is stored."""
        shown = (f"{name} {_shown(value, translate)}" for name, value in self.settings.items())
        method = translate(PIXEL_CLASSIFIERS[self.method].title)
        title = ", ".join([method, *shown]).replace("_", " ")
        if not self.features.name:
            return title
        return translate(later("{}, on {}")).format(title, translate(self.features.name))

    def classifier(self, trial: bool = False) -> Classifier:
        return PIXEL_CLASSIFIERS[self.method](
            **self.settings, **(self.trial_settings if trial else {})
        )

    def cost(self, pixels: int, classes: int, trial: bool = False) -> Cost:
        return self.classifier(trial).cost(ProblemSize(pixels, len(self.features.columns), classes))


def candidates(entries: Sequence[Proposal], feature_sets: Sequence[FeatureSet]) -> list[Candidate]:
    return [
        Candidate(
            method, _for_width(settings, len(features.columns)), features, cheaper, is_baseline
        )
        for method, settings, cheaper, is_baseline in entries
        for features in feature_sets
    ]


def _for_width(settings: Mapping[str, Any], count: int) -> dict[str, Any]:
    if "gamma" not in settings:
        return dict(settings)
    return {**settings, "gamma": float(f"{settings['gamma'] / count:.2g}")}


def _shown(value: Any, translate: Callable[[str], str]) -> str:
    return f" {translate('and')} ".join(map(str, value)) if isinstance(value, list) else str(value)


COMPONENTS, LEADING = 20, 12
WIDE = Context(components=COMPONENTS, filters=(3, 14, 30), statistics=(2,))
USUAL = Context(components=COMPONENTS, unfiltered=False, filters=(3, 14))
# In order of promise.
FEATURE_SETS = {
    later("filters of 3 and 14 pixels"): replace(USUAL, components=LEADING),
    later("filters of 3 and 30 pixels"): replace(USUAL, filters=(3, 30)),
    later("a filter of 3 pixels"): replace(USUAL, filters=(3,)),
    later("components"): Context(components=COMPONENTS),
    later("local statistics"): Context(components=LEADING, statistics=(2,)),
}


class ContextTable(NamedTuple):
    """A table of features has the bands in its first columns, and then those of WIDE."""

    stack: Stack
    step: ContextFeatures

    @classmethod
    def fit(cls, stack: Stack, seed: int, job: Job) -> ContextTable:
        return cls(stack, ContextFeatures.fit(WIDE, stack, seed, job))

    @property
    def feature_sets(self) -> list[FeatureSet]:
        """Components by themselves are worth trying only where they stand for many more bands."""
        reduced = len(self.stack.names) > COMPONENTS
        return [
            FeatureSet(name, np.array(self._columns(context)))
            for name, context in FEATURE_SETS.items()
            if context.halo or reduced
        ]

    def table(self, ids: np.ndarray, bands: np.ndarray, job: Job) -> np.ndarray:
        return np.hstack([bands, values_at(self.stack.then(self.step), ids, job).T])

    def reading_work(self, ids: np.ndarray) -> float:
        places, halo = Places.of(ids, self.stack.grid.width), WIDE.halo
        area = sum(places.take(each).area(halo) for each in places.clusters(halo, 512))
        return area * self.pixel_work(self.step)

    def pixel_work(self, step: ContextFeatures) -> float:
        context, planes = step.context, step.components
        making = work.filtering(planes, max(context.filters, default=0))
        making += work.STATISTICS * len(context.statistics)
        return making + len(self.stack.names) * work.READ + len(step.names) * ELEMENT

    def step_for(self, columns: np.ndarray) -> tuple[ContextFeatures, np.ndarray]:
        """The least step that gives these rising columns of the table, and all that it gives."""
        names = np.array(self._names)[columns].tolist()
        used = [
            each for each in FEATURE_SETS.values() if {*self.step.narrowed(each).names} <= {*names}
        ]
        context = Context(
            components=max((each.components for each in used), default=1),
            bands=bool(columns[0] < len(self.stack.names)),
            unfiltered=any(each.unfiltered for each in used),
            filters=tuple(radius for each in used for radius in each.filters),
            statistics=tuple(radius for each in used for radius in each.statistics),
        )
        return self.step.narrowed(context), np.array(self._columns(context))

    def smoothing(self, radius: int) -> Smoothing:
        return Smoothing.guided_by(self.step, radius, STRICT_EDGE)

    @property
    def _names(self) -> list[str]:
        return self.step.narrowed(replace(WIDE, bands=True)).names

    def _columns(self, context: Context) -> list[int]:
        return list(map(self._names.index, self.step.narrowed(context).names))

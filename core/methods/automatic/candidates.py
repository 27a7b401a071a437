"""The candidates of automatic classification: few, unlike each other, and quick to map with.

The list is fixed. No result changes what is tried next, which keeps the reported score honest.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...classifiers.base import Classifier
from ...classifiers.cost import Cost, ProblemSize
from ...classifiers.registry import CLASSIFIERS
from ...features.context import Context
from ...job import Job
from ...language import later
from ...samples.samples import Samples
from ..cross_validation import Study, fitted_folds
from ..graph.method import GraphAttention

PLAIN = Context(components=12, unfiltered=False)
SETTINGS = {"extratrees": {"trees": 60}}
TRIAL_SHARE, FINAL_SHARE = 0.05, 0.07  # of the budget, for one candidate
FEWEST_PIXELS = 400  # to which its training may be thinned to keep to that


class Candidate(NamedTuple):
    method: str
    name: str
    context: Context | None = None  # what it sees in place of the bands

    @property
    def looks_around(self) -> bool:
        return self.context is not None or self is GRAPH

    def classifier(self) -> Classifier:
        return CLASSIFIERS[self.method](**SETTINGS.get(self.method, {}))

    def cost(self, samples: Samples, pixels: int) -> Cost:
        size = ProblemSize(pixels, samples.pixels.values.shape[1], samples.legend.size)
        return self.classifier().cost(size)

    def held_out(
        self, samples: Samples, scene: np.ndarray, study: Study, budget: float, job: Job
    ) -> tuple[np.ndarray, np.ndarray]:
        """Scores by class and pixel: of the study's pixels, whose features are in `samples`, and
        of the rows of `scene`, which the folds share out."""
        values, size = samples.pixels.values, samples.legend.size
        most = self._most_pixels(samples, TRIAL_SHARE * budget / study.folds.count)
        folds = study.folds.thinned(samples, most)
        scores, in_scene = np.zeros((size, len(values))), np.zeros((size, len(scene)))
        fits = fitted_folds(self.classifier(), samples, folds, study.seed, job)
        for at, (fitted, held) in enumerate(fits):
            scores[:, held] = fitted.raw_scores(values[held].T)
            in_scene[:, at :: folds.count] = fitted.raw_scores(scene[at :: folds.count].T)
        return scores, in_scene

    def fitted(self, samples: Samples, budget: float, seed: int, job: Job) -> Classifier:
        most = self._most_pixels(samples, FINAL_SHARE * budget)
        pixels, classifier = samples.pixels.thinned(most, samples.legend.size), self.classifier()
        classifier.fit(Samples.of(samples.legend, pixels), seed, job.quiet())
        return classifier

    def _most_pixels(self, samples: Samples, allowance: float) -> int:
        pixels = len(samples.pixels.ids)
        while pixels > FEWEST_PIXELS and self.cost(samples, pixels).fitting > allowance:
            pixels = max(pixels * 4 // 5, FEWEST_PIXELS)
        return pixels


ON_BANDS = (
    Candidate("extratrees", later("extra trees on the bands")),
    Candidate("neuralnetwork", later("a neural network on the bands")),
)
ON_CONTEXT = (
    Candidate(
        "extratrees", later("extra trees on field averages"), replace(PLAIN, filters=(3, 14))
    ),
    Candidate("extratrees", later("extra trees on texture and edges"), replace(PLAIN, scales=6)),
)
GRAPH = Candidate(GraphAttention.id, later("a graph attention network"))


def context_of(candidates: Iterable[Candidate], bands: bool = False) -> Context:
    """The least that gives all of these their context features. Without any, it has no halo."""
    contexts = [each.context or PLAIN for each in candidates]
    filters = tuple(radius for each in contexts for radius in each.filters)
    return replace(PLAIN, bands=bands, filters=filters, scales=max(c.scales for c in contexts))

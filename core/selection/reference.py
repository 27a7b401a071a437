"""An independent reference, as pixels on which any number of models can be tested."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..accuracy.classes import ClassUnion
from ..accuracy.units import STRATUM_FIELD
from ..job import Job
from ..language import tr
from ..model.training import TrainingSet, read_training
from ..training.feature_labels import LabelledFeatures
from ..training.labels import LabelSource
from ..training.samples import NO_FEATURE
from ..training.sites import Sites
from .folds import units_of
from .places import Places
from .scores import Judge, class_weights

MOST_PIXELS = 20_000


@dataclass(frozen=True)
class Reference:
    name: str
    labelled: TrainingSet
    judge: Judge  # its legend is the training's, then the classes that only the reference has
    positions: list[int]  # where the training's classes are in that legend
    cautions: list[str]

    @classmethod
    def read(cls, source: LabelSource, training: TrainingSet, seed: int, job: Job) -> Reference:
        legend, grid = training.samples.legend, training.stack.grid
        if isinstance(source, LabelledFeatures):
            known = [*legend.names, *map(str, legend.codes)]
            source = source.named_like(known, STRATUM_FIELD, job)
        labelled = read_training(training.stack, source, seed, job)
        samples = labelled.samples
        union = ClassUnion(legend, training.origin["training_labels"], {})
        truth = np.array(union.add(samples.legend, source.name, job))
        rows = samples.pixels.thinned_rows(MOST_PIXELS, samples.legend.size)
        kept = replace(samples, pixels=samples.pixels.take(rows))
        pixels, unit = kept.pixels, kept.pixels.features
        if (unit == NO_FEATURE).all():
            unit = units_of(samples, grid, seed)[0][rows]
        judge = Judge(union.legend, truth[pixels.classes], unit, class_weights(kept))
        cautions = [*_overlap(training, pixels.ids), *union.cautions]
        return cls(source.name, replace(labelled, samples=kept), judge, union.first, cautions)

    def as_judged(self, classes: np.ndarray) -> np.ndarray:
        """A model's classes as positions in the judge's legend."""
        return np.append(self.positions, self.judge.legend.size)[classes]

    def position_classes(self, training: TrainingSet, job: Job | None = None) -> np.ndarray:
        """The class of the training pixel that lies nearest to each of the reference's."""
        width, pixels, found = training.stack.grid.width, training.samples.pixels, []
        known = Places.of(pixels.ids[:MOST_PIXELS], width)
        for ids in np.array_split(self.labelled.samples.pixels.ids, 10):
            (job or Job()).check()
            found.append(Places.of(ids, width).nearest(known)[0])
        return pixels.classes[np.concatenate(found)]


def _overlap(training: TrainingSet, ids: np.ndarray) -> list[str]:
    record = training.origin["training_sites"]
    share = Sites(record, training.stack.grid).contain(ids).mean() if record else 0
    text = tr(
        "{:.1%} of the reference pixels were also trained on, which flatters its figures.", share
    )
    return [text] if share else []

"""Comparing methods, with their default settings, under one spatial cross-validation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..classifiers.registry import METHODS
from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..model.training import TrainingSet, read_training
from ..options import SEED
from ..raster.stack import Stack
from ..training.labels import LabelSource
from .arena import Arena, Standing
from .candidates import ON_CONTEXT
from .reference import Reference
from .scores import Difference
from .study import CONTEXT, GAP, Study

OPTIONS = (CONTEXT, GAP, SEED)


@dataclass(frozen=True, repr=False)
class ClassifierComparison:
    ranking: list[Standing]  # the most accurate first
    differences: list[Difference]
    position: Standing  # copying the class of the nearest training pixel
    skipped: dict[str, str]  # why, by title
    warnings: list[str]
    study: Study
    training: TrainingSet
    reference: Reference | None

    def __repr__(self) -> str:
        return f"<ClassifierComparison: {' > '.join(each.title for each in self.ranking)}>"


def compare_classifiers(
    imagery: Stack,
    labels: LabelSource,
    methods: Sequence[str],
    reference: LabelSource | None,
    context: bool,
    gap: int | None,
    seed: int,
    job: Job,
) -> ClassifierComparison:
    """With no `methods`, all are compared."""
    if unknown := [name for name in methods if name not in METHODS]:
        raise InputError(
            tr("Cannot compare '{}'. Choose from: {}.", unknown[0], listing(METHODS, 20))
        )
    training = read_training(imagery, labels, seed, job.stage(0, 0.05))
    check = Reference.read(reference, training, seed, job.stage(0.05, 0.1)) if reference else None
    study = Study.of(training.samples, training.stack.grid, gap, seed, job)
    arena = Arena(study, training, check)
    chosen = [METHODS[name] for name in dict.fromkeys(methods or METHODS)]
    bands = arena.bands()
    entrants = [(method(), bands) for method in chosen]
    if context and (able := [method for method in chosen if method.id in dict(ON_CONTEXT)]):
        features = arena.context(job.stage(0.1, 0.15))
        entrants += [(method(), features) for method in able]
    results, skipped = arena.run(entrants, job.stage(0.15, 0.97))
    results.sort(key=lambda result: -result[0].accuracy.overall_accuracy)
    for warning in check.cautions if check else ():
        job.warn(warning)
    return ClassifierComparison(
        [standing for standing, _ in results],
        study.judge.differences([classes for _, classes in results]),
        arena.position(job),
        skipped,
        [*(check.cautions if check else ()), *study.cautions],
        study,
        training,
        check,
    )

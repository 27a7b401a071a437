"""A comparison of classifiers as a page and as tables."""

from __future__ import annotations

import math
from pathlib import Path
from typing import NamedTuple

from ..methods.comparison import ClassifierComparison, shown
from ..methods.cross_validation import Study
from ..table import Table
from .assessment import PARTS
from .page import write_page


class ScoredGroup(NamedTuple):
    """A row of cross-validated figures: a group, or a class that has none."""

    pixels: int
    tested: bool
    flattered: bool


def scored_groups(study: Study) -> list[ScoredGroup]:
    samples, folds = study.samples, study.folds
    members: list[set[int]] = [set() for _ in samples.legend.grouped.classes]
    for at, owner in enumerate(samples.legend.owners):
        members[owner].add(at)
    return [
        ScoredGroup(
            int(samples.counts[list(own)].sum()),
            tested=not own.issubset(folds.untested),
            flattered=not own.isdisjoint(folds.flattered),
        )
        for own in members
    ]


def write_classifier_comparison(path: Path, comparison: ClassifierComparison) -> None:
    write_page(
        path, "classifiers.html", c=comparison, shown=shown, groups=scored_groups(comparison.study)
    )


def score_table(comparison: ClassifierComparison) -> Table:
    rows = [
        [
            *(rank, each.method, each.title, int(each.context)),
            *(*each.accuracy.overall, each.accuracy.kappa, each.accuracy.delta_q2),
            each.random_split,
            each.on_reference.overall_accuracy if each.on_reference else math.nan,
            *(each.training_seconds, each.mapping_seconds),
        ]
        for rank, each in enumerate(comparison.ranking, 1)
    ]
    numbers = [f"overall_accuracy{part}" for part in PARTS]
    numbers += ["kappa", "delta_q2", "random_split_accuracy", "reference_accuracy"]
    numbers += ["training_seconds", "mapping_seconds"]
    names = {"rank": int, "method": str, "title": str, "context": int}
    return Table({**names, **dict.fromkeys(numbers, float)}, rows)


def f1_table(comparison: ClassifierComparison) -> Table:
    groups = scored_groups(comparison.study)
    rows = [
        [each.title, row.code, row.name, int(group.flattered), *row.f1]
        for each in comparison.ranking
        for group, row in zip(groups, each.accuracy.classes)
        if group.tested
    ]
    names = {"title": str, "code": int, "name": str, "flattered": int}
    return Table({**names, **{f"f1{part}": float for part in PARTS}}, rows)


def difference_table(comparison: ClassifierComparison) -> Table:
    titles = [each.title for each in comparison.ranking]
    rows = [
        [titles[each.better], titles[each.worse], *each.figure, each.p_value, int(each.significant)]
        for each in comparison.differences
    ]
    numbers = {f"difference{part}": float for part in PARTS}
    return Table(
        {"better": str, "worse": str, **numbers, "holm_p": float, "significant": int}, rows
    )

"""The page, table and log of a selection of robust features."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..errors import listing
from ..job import Job
from ..language import later, tr
from ..table import Table
from ..tools.robust.choice import FORCED_IN, KEPT
from ..tools.robust.selection import RANKED, TRIED, Selection
from .page import write_page

COSTLY = 0.1  # a loss of recall that is warned of
MOST_ROWS = 40  # of the ranking on the page
ACCURACIES = (
    later("On the training scene, the bands score {:.1%}; simulated changes cost {:.1f} points."),
    later(
        "On the training scene, the robust features score {:.1%}; simulated changes cost {:.1f} "
        "points."
    ),
)
UNMEASURED = later(
    "Accuracy on {} is not measured, and may be far lower than any figure here. To measure it, map "
    "that scene and assess the map against reference data of its own."
)


def warnings(selection: Selection) -> list[str]:
    before, after = selection.before, selection.after
    costs = zip(selection.legend.names, before.unchanged.recalls - after.unchanged.recalls)
    found = list(selection.cautions)
    costly = [tr("{} ({:.0f} points)", name, 100 * cost) for name, cost in costs if cost > COSTLY]
    if costly:
        found.append(
            tr(
                "These classes lose recall on the training scene: {}. If they matter, force in "
                "the features that show them, or lower the cut.",
                listing(costly, 12),
            )
        )
    if after.perturbed.accuracy < before.perturbed.accuracy:
        found.append(tr("Even when perturbed, the plain bands did better than these features."))
    return found


def _unmeasured(selection: Selection) -> str:
    target = selection.scope.target
    return tr(UNMEASURED, f"'{target.sources[0].name}'" if target else tr("another scene"))


def log_selection(selection: Selection, job: Job) -> None:
    job.info(tr("Features kept: {}.", listing(selection.recipe.step.names, 20)))
    for text, trial in zip(ACCURACIES, (selection.before, selection.after)):
        job.info(tr(text, trial.unchanged.accuracy, 100 * trial.drop))
    job.info(_unmeasured(selection))
    for text in warnings(selection):
        job.warn(text)


def feature_ranking_table(selection: Selection) -> Table:
    columns = {"rank": int, "feature": str, "icc": float, "icc_lower": float, "verdict": str}
    return Table(columns, [[rank, *each] for rank, each in enumerate(selection.ranking, 1)])


def write_robustness(path: Path, selection: Selection) -> None:
    kept, ranking = (KEPT, FORCED_IN), list(enumerate(selection.ranking, 1))
    plain = selection.scope.names if len(selection.scope.names) < MOST_ROWS else []
    write_page(
        path,
        "robustness.html",
        selection=selection,
        unmeasured=_unmeasured(selection),
        warnings=warnings(selection),
        rows=[(n, r) for n, r in ranking if n <= MOST_ROWS or r.verdict in kept or r.name in plain],
        kept=kept,
        sizes={name: np.mean(size) for name, size in selection.sizes._asdict().items()},
        versions={"ranked": RANKED, "tried": TRIED},
    )

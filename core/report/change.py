"""The page of a land-cover change."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..job import Job
from ..raster.bands import read_bands
from ..raster.class_map import survey_map
from ..thematic.change import Change, transition_classes
from ..thematic.change_tables import balance
from .flows import lay_out
from .page import write_page

LARGEST = 12  # transitions to list


def write_change_report(path: Path, change: Change, map_path: Path, job: Job) -> None:
    dates = [change.whole.start, *(step.end for step in change.steps)]
    areas = np.array([balance(change.whole).start, *(balance(s).end for s in change.steps)])
    sizes = change.whole.tally.sizes
    changed = (sizes - np.diag(sizes.diagonal())).ravel()
    transitions = transition_classes(change.legend)
    write_page(
        path,
        "change.html",
        change=change,
        change_map=survey_map(read_bands(map_path)[0], job)[0] if change.is_assessable else None,
        dates=dates,
        xs=[at if np.isnan(date.year) else date.year for at, date in enumerate(dates)],
        series=[
            {**each._asdict(), "values": values}
            for each, values in zip(change.legend.classes, areas.T)
        ],
        largest=[
            (transitions[at], changed[at])
            for at in np.argsort(-changed, kind="stable")[:LARGEST]
            if changed[at]
        ],
        balance=balance,
        flows=lay_out([step.tally.sizes for step in change.steps]),
    )

"""The page of a land-cover change, with its flow chart."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..raster.band_reading import read_bands
from ..raster.class_map import survey_map
from ..raster.transitions import transition_classes
from ..tools.change import Change, balance
from .page import write_page

WIDTH, HEIGHT, TOP = 640, 400, 24
NODE_WIDTH, GAP = 12, 13  # the gap leaves room for the name of the smallest class
THINNEST = 0.05  # a ribbon that no screen would show


class Node(NamedTuple):
    date: int
    position: int  # of its class
    x: float
    y: float
    height: float


class Ribbon(NamedTuple):
    start: int
    end: int
    size: float
    path: str


class Flows(NamedTuple):
    columns: list[float]  # the middle of each
    nodes: list[Node]
    ribbons: list[Ribbon]
    width: float
    height: float
    node_width: float = NODE_WIDTH


def lay_out(matrices: Sequence[np.ndarray]) -> Flows:
    """Each matrix has the areas that go from one date's classes, in rows, to the next one's."""
    scale = HEIGHT / matrices[0].sum()
    heights = scale * np.array([matrices[0].sum(axis=1), *(m.sum(axis=0) for m in matrices)])
    steps = heights + GAP * (heights > 0)
    tops = TOP + steps.cumsum(axis=1) - steps
    xs = np.linspace(0, WIDTH - NODE_WIDTH, len(heights))
    nodes = [
        Node(date, at, *np.round([xs[date], tops[date, at], heights[date, at]], 2).tolist())
        for date, at in np.argwhere(heights).tolist()
    ]
    ribbons = []
    for date, matrix in enumerate(matrices):
        thick = scale * matrix
        left = tops[date, :, None] + thick.cumsum(axis=1) - thick
        right = tops[date + 1] + thick.cumsum(axis=0) - thick
        for i, j in np.argwhere(thick > THINNEST).tolist():
            path = _ribbon(
                xs[date] + NODE_WIDTH, left[i, j], xs[date + 1], right[i, j], thick[i, j]
            )
            ribbons.append(Ribbon(i, j, float(matrix[i, j]), path))
    ribbons.sort(key=lambda ribbon: ribbon.start != ribbon.end)  # changes lie on top
    columns = (xs + NODE_WIDTH / 2).tolist()
    return Flows(columns, nodes, ribbons, WIDTH, round(TOP + steps.sum(axis=1).max()))


def _ribbon(x0: float, y0: float, x1: float, y1: float, thick: float) -> str:
    middle, low0, low1 = (x0 + x1) / 2, y0 + thick, y1 + thick
    there = f"M{x0:.1f} {y0:.2f}C{middle:.1f} {y0:.2f} {middle:.1f} {y1:.2f} {x1:.1f} {y1:.2f}"
    back = f"C{middle:.1f} {low1:.2f} {middle:.1f} {low0:.2f} {x0:.1f} {low0:.2f}"
    return f"{there}V{low1:.2f}{back}Z"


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
        transitions=transitions,
        flows=lay_out([step.tally.sizes for step in change.steps]),
    )

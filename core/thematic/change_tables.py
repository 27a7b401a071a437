"""The figures of a change, as tables."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..table import Table
from .change import Change, Period, transition_classes


class Balance(NamedTuple):
    """Each has a value for each class. Areas are in hectares, or in pixels without a CRS."""

    start: np.ndarray
    end: np.ndarray
    gain: np.ndarray
    loss: np.ndarray
    net: np.ndarray
    net_year: np.ndarray
    rate: np.ndarray  # the compound change a year, in percent


def balance(period: Period) -> Balance:
    sizes = period.tally.sizes
    start, end, kept = sizes.sum(axis=1), sizes.sum(axis=0), sizes.diagonal()
    with np.errstate(over="ignore"):
        growth = (end / np.where(start > 0, start, np.nan)) ** (1 / period.years)
    rate = 100 * (growth - 1) + 0 * period.years  # 1 ** NaN is 1
    net = end - start
    return Balance(start, end, end - kept, start - kept, net, net / period.years, rate)


def transition_table(change: Change) -> Table:
    """A row for each transition that occurs in each period."""
    columns = {"period": str, "code": int, "from_class": str, "to_class": str, "pixels": int}
    names, size = change.legend.names, change.legend.size
    codes = [each.code for each in transition_classes(change.legend)]
    rows = []
    for period in change.periods:
        tally = period.tally
        figures = (tally.pixels, tally.hectares, 100 * tally.shares)
        for at, values in enumerate(zip(*(each.ravel().tolist() for each in figures))):
            if values[0]:
                rows.append([period.label, codes[at], names[at // size], names[at % size], *values])
    return Table({**columns, "hectares": float, "percent": float}, rows)


def matrix_table(change: Change) -> Table:
    """From the first date, in rows, to the last."""
    names, sizes = change.legend.names, change.whole.tally.sizes.tolist()
    columns = {"from_class": str, **{f"to_{name}": float for name in names}, "total": float}
    return Table(columns, [[name, *row, sum(row)] for name, row in zip(names, sizes)])


def class_table(change: Change) -> Table:
    unit = "ha" if change.whole.tally.measured else "px"
    titles = [*(f"{name}_{unit}" for name in Balance._fields[:5]), f"{unit}_a_year", "pct_a_year"]
    rows = [
        [period.label, each.code, each.name, *figures]
        for period in change.periods
        for each, figures in zip(change.legend.classes, np.transpose(balance(period)).tolist())
    ]
    return Table({"period": str, "code": int, "name": str, **dict.fromkeys(titles, float)}, rows)

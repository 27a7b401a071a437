"""How likely each class is to become each other between two dates."""

from __future__ import annotations

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import Legend
from ..options import Number
from ..vector.features import Features

WEIGHT_FIELDS = ("probability", "hectares", "pixels")
WEIGHT = Number("weight", "A transition's weight", "")
IMPOSSIBLE = 1e-9  # not quite, so that no pixel is left without any class


def transition_prior(
    legend: Legend, rates: np.ndarray, table: Features | None, job: Job
) -> np.ndarray:
    """Rows are the earlier class and add up to 1. Classes that the table lacks keep their rate."""
    prior = np.repeat(rates[:, None] / (legend.size - 1), legend.size, axis=1)
    np.fill_diagonal(prior, 1 - rates)
    if table:
        weights = _weights(legend, table, job)
        listed = weights.any(axis=1)
        prior[listed] = weights[listed] / weights[listed].sum(axis=1, keepdims=True)
    kept = (f"{name} {chance:.1%}" for name, chance in zip(legend.names, prior.diagonal()))
    job.info(tr("The chance that a class stays: {}.", listing(kept, 30)))
    return np.maximum(prior, IMPOSSIBLE)


def _weights(legend: Legend, table: Features, job: Job) -> np.ndarray:
    """Of a table with several periods, the last is the most recent step."""
    fields = [name.lower() for name in table.fields]
    filled = (n for n in WEIGHT_FIELDS if n in fields and any(table.column(table.field_named(n))))
    names = ["from_class", "to_class", next(filled, WEIGHT_FIELDS[0])]
    rows = list(zip(*(table.column(table.field_named(name)) for name in names)))
    if "period" in fields and rows:
        periods = table.column(table.field_named("period"))
        rows = [row for row, period in zip(rows, periods) if period == periods[-1]]
        job.info(tr("The transitions are those of {}.", periods[-1]))
    weights = np.zeros((legend.size, legend.size))
    for start, end, weight in rows:
        cell = _position(legend, start, table), _position(legend, end, table)
        weights[cell] += WEIGHT.clean(weight)
    never_stay = weights.any(axis=1) & (weights.diagonal() == 0)
    if never_stay.any():
        fleeting = listing(np.compress(never_stay, legend.names))
        job.warn(tr("By '{}', these classes never stay as they are: {}.", table.name, fleeting))
    return weights


def _position(legend: Legend, label: object, table: Features) -> int:
    """A CSV file marks names that look like formulas with an apostrophe."""
    for spelling in (label, str(label).removeprefix("'")):
        if (at := legend.find(spelling)) is not None:
            return at
    raise InputError(
        tr(
            "'{}' has the class '{}', which is none of {}.",
            table.name,
            label,
            listing(legend.names, 30),
        )
    )

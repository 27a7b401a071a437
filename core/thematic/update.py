"""Updating class probabilities with a new date."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..accuracy.classes import ClassUnion
from ..classifiers.kernels import first_marked, product
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import Legend
from ..options import Number, PerClass
from ..raster.bands import Band
from ..raster.class_table import legend_metadata
from ..raster.grid import Window
from ..raster.map_writer import codes_of
from ..raster.mask import Outside, Region
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..vector.features import Features
from .beliefs import Beliefs, Date, read_date
from .change import match_classes
from .dates import own_date
from .transition_prior import transition_prior
from .writing import FloatBands, map_and_bands, plan_windows

CHANGE_RATE = PerClass(
    "change_rate",
    "Chance of change",
    "The share of a class that is expected to become another between the two dates.",
    default=0.1,
    high=1,
)
OPTIONS = (
    CHANGE_RATE,
    Number(
        "doubt",
        "Doubt in the new date",
        "The chance that the new date says nothing true about a pixel, as under unmasked haze. It "
        "keeps an overconfident classifier from erasing the past.",
        default=0.05,
        high=1,
        advanced=True,
    ),
    Number(
        "map_accuracy",
        "Accuracy of a plain map",
        "The probability given to the mapped class, where a date is a map and has no "
        "probabilities.",
        default=0.85,
        low=0.5,
        high=1,
        advanced=True,
    ),
)


def update(earlier: np.ndarray, new: np.ndarray, prior: np.ndarray, doubt: float) -> np.ndarray:
    """Bayes' rule, with a row for each class. An unseen pixel is all 0, and NaN if never seen."""
    known, seen = earlier.any(axis=0), new.any(axis=0)
    belief = product(prior.T, earlier)
    belief += ~known & seen
    # With no past to protect, there is nothing to doubt the new date for.
    floor = np.where(seen, known * np.float32(max(doubt, 1e-12) / len(new)), np.float32(1))
    belief *= new * np.float32(1 - doubt + 1e-12) + floor
    with np.errstate(invalid="ignore"):
        return belief / belief.sum(axis=0)


@dataclass(frozen=True)
class _Updater:
    """The window function. It gives the layers, and the pixels mapped, carried and changed."""

    earlier: Beliefs
    new: Beliefs
    outside: Outside
    legend: Legend
    prior: np.ndarray
    doubt: float

    def __call__(self, window: Window) -> tuple[list[np.ndarray], np.ndarray]:
        before, now = self.earlier.read(window), self.new.read(window)
        if (hidden := self.outside(window)) is not None:
            now *= ~hidden
        if self.new.unknown:  # a classifier cannot refute a class that it does not know
            now[self.new.unknown] = now.max(axis=0)
        belief = update(before, now, self.prior, self.doubt)
        was, classes = (first_marked(each == each.max(axis=0)) for each in (before, belief))
        known, seen = before.any(axis=0), now.any(axis=0)
        classes = np.where(known | seen, classes, np.uint16(self.legend.size + 1))
        kinds = (known | seen, known & ~seen, known & (was != classes))
        return [codes_of(classes, self.legend), belief], np.array([*map(np.count_nonzero, kinds)])


def update_map(
    rasters: Sequence[Sequence[Band]],
    region: Region,
    transitions: Features | None,
    paths: tuple[Path, Path | None],
    options: Mapping[str, Any],
    job: Job,
) -> int:
    """Write the map and the probabilities of the later of two dates. Gives the pixels changed."""
    grid = rasters[0][0].source.grid
    dates = [read_date(each, grid, job.part(at, 10)) for at, each in enumerate(rasters)]
    legend, places = _common_legend(dates[0], dates[1], job)
    rates = CHANGE_RATE.by_class(options["change_rate"], legend)
    rates[np.isnan(rates)] = CHANGE_RATE.default
    prior = transition_prior(legend, rates, transitions, job)
    earlier, new = (
        date.beliefs(own, legend.size, options["map_accuracy"]) for date, own in zip(dates, places)
    )
    record = {"method": "updatemap", "dates": [date.name for date in dates], **options}
    if day := own_date(rasters[1][0]):
        record["date"] = day.label
    bands = FloatBands(paths[1], legend.names, legend_metadata(legend))
    output = map_and_bands(paths[0], grid, legend, record, [bands], job)
    both = Stack(grid, dates[0].stack.bands + dates[1].stack.bands)
    windows, memory = plan_windows(both, 6 * legend.size + 6, job)
    totals = np.zeros(3, np.int64)
    with earlier.reader, new.reader, region.outside(grid, job) as outside, output as write:
        updater = _Updater(earlier, new, outside, legend, prior, options["doubt"])
        with map_windows(updater, windows, job.stage(0.2, 1), memory) as results:
            for window, (layers, counts) in results:
                write(window, layers)
                totals += counts
    mapped, carried, changed = totals.tolist()
    if not mapped:
        raise InputError(tr("There is nothing to map: both dates are nodata everywhere."))
    job.info(
        tr("Of {:,} pixels, {:,} changed class and {:,} were carried on.", mapped, changed, carried)
    )
    return changed


def _common_legend(earlier: Date, new: Date, job: Job) -> tuple[Legend, list[list[int]]]:
    """The classes of both dates in order of their codes, and where each date's own are in it."""
    union = ClassUnion(earlier.legend, earlier.name, {})
    places = [union.first, match_classes(union, new.legend, new.name, job)]
    if union.legend.size < 2:
        raise InputError(tr("There is only one class, and so nothing to update."))
    for caution in union.cautions:
        job.warn(caution)
    order = np.argsort(union.legend.codes)
    return union.legend.select(order), [np.argsort(order)[own].tolist() for own in places]

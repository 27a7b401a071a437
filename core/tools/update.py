"""Updating class probabilities with a new date."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Union

import numpy as np

from ..accuracy.classes import ClassUnion
from ..accuracy.probabilities import full_probability
from ..errors import InputError, listing
from ..gdal_scope import gdal_scope
from ..job import Job
from ..kernels import first_marked, product
from ..language import tr
from ..legend import LandClass, Legend, encode_labels
from ..options import Number, PerClass
from ..raster.bands import Band
from ..raster.class_map import ClassReader, survey_map
from ..raster.class_table import CLASSES_KEY, NUMBERED_KEY, legend_metadata
from ..raster.grid import Grid, Window
from ..raster.map_writer import FloatBands, codes_of, map_and_bands
from ..raster.mask import Outside, Region
from ..raster.planner import plan_windows
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack, align
from ..raster.tile import Reach
from ..raster.vectors.features import Features
from .change import match_classes
from .dates import own_date


def _read_legend(bands: Sequence[Band], job: Job) -> tuple[Legend, list[int]]:
    """The legend of a map or of class probabilities, and in it the class of each of their bands."""
    if len(bands) == 1:
        return survey_map(bands[0], job)[0].coded, []
    source, names = bands[0].source, [band.name for band in bands]
    with gdal_scope(tr("Cannot open '{}'", source.path)):
        metadata = source.open().GetMetadata()
    stored = tuple(LandClass(*each) for each in json.loads(metadata.get(CLASSES_KEY, "[]")))
    if [each.name for each in stored] == names:
        return Legend(stored, metadata.get(NUMBERED_KEY) != "false"), list(range(len(bands)))
    if not all(names):
        job.info(
            tr("The bands of '{}' have no names, so they are classes 1, 2 and so on.", source.name)
        )
    labels = names if all(names) else range(1, len(bands) + 1)
    legend, classes = encode_labels(labels, {}, f"'{source.name}'", job)
    return legend, classes.tolist()


@dataclass(frozen=True)
class BandProbabilities:
    stack: Stack
    reader: Reader
    places: Sequence[int]  # the class of each band
    size: int

    @property
    def unknown(self) -> list[int]:
        return sorted(set(range(self.size)) - set(self.places))

    def read(self, window: Window) -> np.ndarray:
        """A row for each class. A pixel's sum is 1, or 0 where the date did not see it."""
        tile = self.reader.read(window)
        values, known = tile.values.astype(np.float32, copy=False), ~tile.missing()
        if not known.all():
            values[:, ~known] = 0
        sums = values.sum(axis=0)
        if len(seen := np.flatnonzero(values.any(axis=0))):
            scaled = values[:, seen[::61]] * self.stack.scales[:, None]
            full_probability(scaled, self.stack.sources[0].name)
        values /= np.where(sums > 0, sums, 1)
        if list(self.places) == list(range(self.size)):
            return values
        spread = np.zeros((self.size, len(sums)), np.float32)
        for place, row in zip(self.places, values):
            spread[place] += row
        return spread


@dataclass(frozen=True)
class MapProbabilities:
    reader: ClassReader
    size: int
    accuracy: float

    @property
    def unknown(self) -> list[int]:
        """A class that a map lacks is one that it found nowhere."""
        return []

    def read(self, window: Window) -> np.ndarray:
        """As for bands. Unclassified pixels were not seen."""
        table = np.zeros((self.size, self.size + 2), np.float32)
        table[:, : self.size] = (1 - self.accuracy) / (self.size - 1)
        np.fill_diagonal(table, self.accuracy)
        return table.take(self.reader.classes(window), axis=1)


ClassProbabilities = Union[BandProbabilities, MapProbabilities]


class DateProbabilities(NamedTuple):
    stack: Stack
    legend: Legend
    band_classes: list[int]  # empty for a plain map

    @property
    def name(self) -> str:
        return self.stack.sources[0].name

    def probabilities(
        self, places: Sequence[int], size: int, map_accuracy: float
    ) -> ClassProbabilities:
        """`places` are those of its classes among `size` classes."""
        if self.band_classes:
            own = [places[at] for at in self.band_classes]
            return BandProbabilities(self.stack, Reader(self.stack), own, size)
        reader = ClassReader(self.stack, dict(zip(self.legend.codes, places)), size)
        return MapProbabilities(reader, size, map_accuracy)


def read_date(bands: Sequence[Band], grid: Grid, job: Job) -> DateProbabilities:
    return DateProbabilities(align(bands, grid, job, categorical=True), *_read_legend(bands, job))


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


CHANGE_RATE = PerClass(
    "change_rate",
    "Chance of change",
    "The share of a class that is expected to become another between the two dates.",
    default=0.1,
    high=1,
)
UPDATE_OPTIONS = (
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
    posterior = product(prior.T, earlier)
    posterior += ~known & seen
    # With no past to protect, there is nothing to doubt the new date for.
    floor = np.where(seen, known * np.float32(max(doubt, 1e-12) / len(new)), np.float32(1))
    posterior *= new * np.float32(1 - doubt + 1e-12) + floor
    with np.errstate(invalid="ignore"):
        return posterior / posterior.sum(axis=0)


@dataclass(frozen=True)
class _Updater:
    """The window function. It gives the layers, and the pixels mapped, carried and changed."""

    earlier: ClassProbabilities
    new: ClassProbabilities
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
        posterior = update(before, now, self.prior, self.doubt)
        was, classes = (first_marked(each == each.max(axis=0)) for each in (before, posterior))
        known, seen = before.any(axis=0), now.any(axis=0)
        classes = np.where(known | seen, classes, np.uint16(self.legend.size + 1))
        kinds = (known | seen, known & ~seen, known & (was != classes))
        return [codes_of(classes, self.legend), posterior], np.array(
            [*map(np.count_nonzero, kinds)]
        )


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
        date.probabilities(own, legend.size, options["map_accuracy"])
        for date, own in zip(dates, places)
    )
    record = {"method": "updatemap", "dates": [date.name for date in dates], **options}
    if day := own_date(rasters[1][0]):
        record["date"] = day.label
    bands = FloatBands(paths[1], legend.names, legend_metadata(legend))
    output = map_and_bands(paths[0], grid, legend, record, [bands], job)
    both = Stack(grid, dates[0].stack.bands + dates[1].stack.bands)
    windows, memory = plan_windows(both, job, Reach(pixel_bytes=8 * (6 * legend.size + 6)))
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


def _common_legend(
    earlier: DateProbabilities, new: DateProbabilities, job: Job
) -> tuple[Legend, list[list[int]]]:
    """The classes of both dates in order of their codes, and where each date's own are in it."""
    union = ClassUnion(earlier.legend, earlier.name, {})
    places = [union.first, match_classes(union, new.legend, new.name, job)]
    if union.legend.size < 2:
        raise InputError(tr("There is only one class, and so nothing to update."))
    for caution in union.cautions:
        job.warn(caution)
    order = np.argsort(union.legend.codes)
    return union.legend.select(order), [np.argsort(order)[own].tolist() for own in places]

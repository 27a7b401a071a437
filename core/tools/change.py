"""Change between maps of two or more dates, and its figures as tables."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..accuracy.classes import ClassUnion
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import MAX_CLASSES, Legend, label_key
from ..raster.areas import GroundAreas, Tally
from ..raster.bands import Band
from ..raster.class_map import ClassMap, ClassReader, survey_map
from ..raster.class_table import write_classes
from ..raster.grid import Window
from ..raster.map_writer import MapWriter
from ..raster.runner import map_windows
from ..raster.stack import Stack, align
from ..raster.transitions import transition_classes
from ..table import Table
from .dates import MapDate, in_date_order

MOST_CLASSES = 100
MAX_MAPS = 100


class Period(NamedTuple):
    """The tally has a row for each class at the start, and a column for each at the end."""

    start: MapDate
    end: MapDate
    tally: Tally

    @property
    def label(self) -> str:
        """For tables, and so the same in every language."""
        return f"{self.start.label} to {self.end.label}"

    @property
    def title(self) -> str:
        return tr("{} to {}", self.start.label, self.end.label)

    @property
    def years(self) -> float:
        return self.end.year - self.start.year

    @property
    def changed(self) -> float:
        """The share of the area."""
        shares = self.tally.shares
        return float((shares - np.diag(shares.diagonal())).sum())


@dataclass(frozen=True)
class Change:
    maps: list[ClassMap]
    titles: list[str]  # each map's name and date
    legend: Legend
    whole: Period  # from the first date to the last
    steps: list[Period]  # from each date to the next
    unclassified: int  # pixels that are mapped on every date, but have no class on some
    matches: list[str]
    cautions: list[str]

    @property
    def is_assessable(self) -> bool:
        """Whether the change map has few enough classes to be read as a map."""
        return int(np.count_nonzero(self.whole.tally.pixels)) < MAX_CLASSES

    @property
    def periods(self) -> list[Period]:
        return [self.whole, *self.steps] if len(self.steps) > 1 else [self.whole]


def match_classes(union: ClassUnion, legend: Legend, name: str, job: Job) -> list[int]:
    """Where both dates name their classes, a code that was reused for another class is no match."""
    ours, theirs = ({label_key(n) for n in each.names} for each in (union.legend, legend))
    by_name = ours & theirs and all(isinstance(key, str) for key in ours | theirs)
    return union.add(legend._replace(numbered=False) if by_name else legend, name, job)


def land_cover_change(
    bands: Sequence[Band], names: Sequence[str], typed_dates: str | None, path: Path, job: Job
) -> Change:
    """Write the map of change from the first date to the last, on the first one's grid."""
    if not 2 <= len(bands) <= MAX_MAPS:
        raise InputError(tr("Give from 2 to {} maps.", MAX_MAPS))
    dated = in_date_order(bands, names, typed_dates, job)
    bands, dates = [each.band for each in dated], [each.date for each in dated]
    surveys = job.stage(0, 0.4)
    maps = [survey_map(b, surveys.part(at, len(bands)))[0] for at, b in enumerate(bands)]
    stacks = [align([each.band], bands[0].source.grid, job, categorical=True) for each in maps]
    union = ClassUnion(maps[0].coded, maps[0].name, maps[0].stored_names)
    places = [union.first, *(match_classes(union, m.coded, m.name, job) for m in maps[1:])]
    if (size := union.legend.size) > MOST_CLASSES:
        raise InputError(
            tr("The maps have {} classes; the limit for change is {}.", size, MOST_CLASSES)
        )
    readers = [
        ClassReader(stack, dict(zip(each.coded.codes, own)), size)
        for stack, each, own in zip(stacks, maps, places)
    ]
    record: dict[str, Any] = {"method": "landcoverchange", "maps": [each.name for each in maps]}
    record["dates"] = [date.label for date in dates]
    record["classes_of_dates"] = [each[:3] for each in union.legend.classes]
    tallies = _cross(stacks[0], readers, union.legend, path, record, job.stage(0.4, 1))
    periods = [
        Period(dates[start], dates[end], _as_matrix(tally, size))
        for (start, end), tally in zip(_pairs(len(dates)), tallies)
    ]
    unclassified = int(tallies[0].pixels[-1])
    change = Change(
        maps,
        [each.title for each in dated],
        union.legend,
        periods[0],
        periods[1:] or periods,
        unclassified,
        union.matches,
        union.cautions,
    )
    _log(change, job)
    return change


def _pairs(count: int) -> list[tuple[int, int]]:
    """The whole span, and then each step if there are several."""
    return list(dict.fromkeys([(0, count - 1), *((at, at + 1) for at in range(count - 1))]))


def _cross(
    stack: Stack, readers: Sequence[ClassReader], legend: Legend, path: Path, record: dict, job: Job
) -> list[Tally]:
    """For each pair of dates, a tally of the transitions and, after them, of the unclassified."""
    size, ground, pairs = legend.size, GroundAreas(stack.grid), _pairs(len(readers))
    transitions = transition_classes(legend)
    every = Legend(tuple(sorted(transitions)))
    codes = [*(each.code for each in transitions), every.unclassified.code, every.nodata]
    lookup, kind = np.array(codes, every.dtype), np.min_scalar_type(len(codes))

    def compare(window: Window) -> tuple[np.ndarray, list[Tally]]:
        classes = [reader.classes(window) for reader in readers]
        worst = np.maximum.reduce(classes).astype(kind)
        # Above every transition where some date is unclassified or nodata, and 0 elsewhere.
        floor = (worst + kind.type(size * size - size)) * (worst >= size)
        usable = worst < size
        tallies: list[Tally] = []
        for start, end in reversed(pairs):
            transition = classes[start].astype(kind) * kind.type(size) + classes[end]
            crossed = transition * usable + floor
            tallies.insert(0, ground.tally(window, crossed, size * size + 1))
        return lookup.take(crossed), tallies

    totals = [Tally.empty(size * size + 1) for _ in pairs]
    windows = stack.windows(job.window_pixels // (1 + len(readers) // 16))
    memory = (24 + 2 * len(readers)) * windows[0].size
    with ExitStack() as resources:
        for reader in readers:
            resources.enter_context(reader)
        writer = resources.enter_context(MapWriter(path, stack.grid, every, record))
        results = resources.enter_context(map_windows(compare, windows, job, memory))
        for window, (layer, tallies) in results:
            writer.write(window, layer)
            totals = [total + tally for total, tally in zip(totals, tallies)]
        if not totals[0].pixels[:-1].any():
            raise InputError(
                tr("No pixel has a class on every date. Check the maps' extents and CRS.")
            )
        seen = [c for c, n in zip([*transitions, every.unclassified], totals[0].pixels) if n]
        with writer.scope():
            write_classes(writer.bands[0], sorted(seen))
    return totals


def _as_matrix(tally: Tally, size: int) -> Tally:
    return Tally(tally.pixels[:-1].reshape(size, size), tally.hectares[:-1].reshape(size, size))


def _log(change: Change, job: Job) -> None:
    for caution in change.cautions:
        job.warn(caution)
    if not change.is_assessable:
        job.warn(
            tr("With over {:,} transitions, the change map is too mixed to assess.", MAX_CLASSES)
        )
    common = int(change.whole.tally.pixels.sum())
    job.info(tr("Compared: the {:,} pixels that have a class on every date.", common))
    if left_out := change.maps[0].pixels - common:
        job.info(tr("Left out, nodata or unclassified on some date: {:,} pixels.", left_out))
    for period in change.periods:
        job.info(tr("{}: {:.1%} of the area changed class.", period.title, period.changed))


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


def transition_matrix(change: Change) -> Table:
    """From the first date, in rows, to the last."""
    names, sizes = change.legend.names, change.whole.tally.sizes.tolist()
    columns = {"from_class": str, **{f"to_{name}": float for name in names}, "total": float}
    return Table(columns, [[name, *row, sum(row)] for name, row in zip(names, sizes)])


def gain_and_loss_table(change: Change) -> Table:
    unit = "ha" if change.whole.tally.measured else "px"
    titles = [*(f"{name}_{unit}" for name in Balance._fields[:5]), f"{unit}_a_year", "pct_a_year"]
    rows = [
        [period.label, each.code, each.name, *figures]
        for period in change.periods
        for each, figures in zip(change.legend.classes, np.transpose(balance(period)).tolist())
    ]
    return Table({"period": str, "code": int, "name": str, **dict.fromkeys(titles, float)}, rows)

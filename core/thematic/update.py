"""Updating class probabilities with a new date."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from ..accuracy.classes import ClassUnion
from ..classifiers.kernels import first_marked, product
from ..errors import InputError
from ..job import Job
from ..legend import Legend
from ..options import Number, PerClass
from ..raster.bands import Band
from ..raster.grid import Window
from ..raster.map_writer import MapWriter, codes_of
from ..raster.mask import Region
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import WINDOW_BYTES, Stack, align
from ..raster.writer import Writer
from ..vector.features import Features
from .beliefs import BandBeliefs, MapBeliefs, legend_metadata, read_legend
from .change import match_classes
from .class_reader import ClassReader
from .transition_prior import transition_prior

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


def update_map(
    dates: Sequence[Sequence[Band]],
    region: Region,
    transitions: Features | None,
    paths: tuple[Path, Path | None],
    options: Mapping[str, Any],
    job: Job,
) -> int:
    """Write the map and the probabilities of the later of two dates. Gives the pixels changed."""
    grid, names = dates[0][0].source.grid, [bands[0].source.name for bands in dates]
    stacks = [align(bands, grid, job, categorical=True) for bands in dates]
    owns = [read_legend(bands, job.stage(0, 0.2).part(at, 2)) for at, bands in enumerate(dates)]
    union = ClassUnion(owns[0][0], names[0], {})
    places = [union.first, match_classes(union, owns[1][0], names[1], job)]
    order = np.argsort(union.legend.codes)
    legend, ranks = union.legend.select(order), np.argsort(order)
    if legend.size < 2:
        raise InputError("There is only one class, and so nothing to update.")
    for caution in union.cautions:
        job.warn(caution)
    rates = CHANGE_RATE.by_class(options["change_rate"], legend)
    prior = transition_prior(
        legend, np.nan_to_num(rates, nan=CHANGE_RATE.default), transitions, job
    )
    with ExitStack() as resources:
        earlier, new = (
            _open(stack, own, ranks[place].tolist(), legend.size, options, resources)
            for stack, own, place in zip(stacks, owns, places)
        )
        outside = resources.enter_context(region.outside(grid, job))
        # A date's classifier cannot refute a class that it does not know.
        unknown = sorted(set(range(legend.size)) - set(ranks[places[1]])) if owns[1][1] else []

        def work(window: Window) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            before, now = earlier.read(window), new.read(window)
            if (hidden := outside(window)) is not None:
                now *= ~hidden
            if unknown:
                now[unknown] = now.max(axis=0)
            belief = update(before, now, prior, options["doubt"])
            was, classes = (first_marked(each == each.max(axis=0)) for each in (before, belief))
            classes = np.where(np.isnan(belief[0]), np.uint16(legend.size + 1), classes)
            known, seen = before.any(axis=0), now.any(axis=0)
            kinds = (known | seen, known & ~seen, known & (was != classes))
            return codes_of(classes, legend), belief, np.array([*map(np.count_nonzero, kinds)])

        record = {"method": "updatemap", "dates": names, **options}
        both = Stack(grid, stacks[0].bands + stacks[1].bands)
        mapped, carried, changed = _write(work, both, legend, paths, record, job.stage(0.2, 1))
    if not mapped:
        raise InputError("There is nothing to map: both dates are nodata everywhere.")
    job.info(
        f"Of {mapped:,} pixels, {changed:,} changed class and {carried:,} were carried forward."
    )
    return changed


def _open(
    stack: Stack,
    own: tuple[Legend, list[int]],
    places: list[int],
    size: int,
    options: Mapping[str, Any],
    resources: ExitStack,
) -> BandBeliefs | MapBeliefs:
    legend, band_classes = own
    if band_classes:
        reader = resources.enter_context(Reader(stack))
        return BandBeliefs(stack, reader, [places[at] for at in band_classes], size)
    classes = ClassReader(stack, dict(zip(legend.codes, places)), size)
    resources.enter_context(classes)
    return MapBeliefs(classes, size, options["map_accuracy"])


def _write(
    work: Callable[[Window], tuple[np.ndarray, ...]],
    stack: Stack,
    legend: Legend,
    paths: tuple[Path, Path | None],
    record: Mapping[str, Any],
    job: Job,
) -> list[int]:
    pixel_bytes, totals = 24 * legend.size + 24, np.zeros(3, np.int64)
    windows = stack.windows(min(job.window_pixels, 2 * WINDOW_BYTES // pixel_bytes))
    memory = stack.window_bytes(windows) + pixel_bytes * windows[0].width * windows[0].height
    with ExitStack() as resources:
        map_writer = MapWriter(paths[0], stack.grid, legend, record)
        writers = [resources.enter_context(map_writer)]
        if paths[1]:
            details = legend.names, np.dtype(np.float32), np.nan, legend_metadata(legend)
            writer = Writer(paths[1], stack.grid, *details, job.threads)
            writers.append(resources.enter_context(writer))
        results = resources.enter_context(map_windows(work, windows, job, memory))
        for window, (*layers, counts) in results:
            for writer, layer in zip(writers, layers):
                writer.write(window, layer)
            totals += counts
        map_writer.write_legend(any_unclassified=False)
    return totals.tolist()

"""Drawing a probability sample of a map: its size, its frame and its points."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import later, tr
from ..legend import UNCLASSIFIED, label_key
from ..options import SEED, Choice, Integer, Number, PerClass, settle
from ..raster.areas import GroundAreas, Tally, pixel_hectares
from ..raster.bands import Band
from ..raster.class_map import ClassMap, ClassReader, survey_map
from ..raster.grid import Grid, Window
from ..raster.runner import Result, map_windows
from ..raster.stack import Stack
from ..raster.vectors.features import Features
from ..raster.vectors.footprints import NONE, Footprints
from ..raster.vectors.point_table import point_wkb
from ..samples.labelled_pixels import MUCH
from ..table import Table
from .units import (
    AVOIDED_FIELD,
    DESIGN_FIELD,
    DRAWN_FIELD,
    FRAME_FIELD,
    HECTARES_FIELD,
    SIZE_FIELD,
    STRATUM_FIELD,
    UNIT_FIELD,
    WEIGHT_FIELD,
)

WITH_MINIMUM, PROPORTIONAL, EQUAL, NEYMAN = ALLOCATIONS = (
    "minimum",
    "proportional",
    "equal",
    "neyman",
)
LEAST = 2  # points that a stratum needs to give a variance


def sample_size(weights: np.ndarray, accuracies: np.ndarray, target_se: float) -> int:
    """Olofsson et al. (2014), equation 13, from the expected user's accuracy of each stratum."""
    return math.ceil((weights @ _spread(accuracies) / target_se) ** 2 - 1e-9)


def expected_se(weights: np.ndarray, accuracies: np.ndarray, points: np.ndarray) -> float:
    return math.sqrt((weights * _spread(accuracies)) ** 2 @ (1 / points))


def allocate(
    total: int,
    rule: str,
    weights: np.ndarray,
    accuracies: np.ndarray,
    minimum: int,
    pixels: np.ndarray,
) -> np.ndarray:
    """Whole numbers that add up to `total`, unless there are fewer pixels than that."""
    by_rule = {EQUAL: np.ones(len(weights)), NEYMAN: weights * _spread(accuracies)}
    shares = by_rule.get(rule, weights)
    shares = np.maximum(shares / shares.max(), 1e-12)
    floor = min(max(minimum if rule == WITH_MINIMUM else 0, LEAST), total // len(weights))
    total, low, high = min(total, int(pixels.sum())), 0.0, 1e12 * total
    for _ in range(120):  # find the factor at which the bounded shares add up
        factor = (low + high) / 2
        exact = np.minimum(np.maximum(factor * shares, floor), pixels)
        low, high = (factor, high) if exact.sum() < total else (low, factor)
    points = np.floor(exact + 1e-9).astype(np.int64)
    points[np.argsort(points - exact, kind="stable")[: total - points.sum()]] += 1
    return points


def _spread(accuracies: np.ndarray) -> np.ndarray:
    return np.sqrt(accuracies * (1 - accuracies))


WINDOW_PIXELS = 2**20  # fixed, so that a seed gives the same sample on any machine


class Frame:
    """A map's pixels, less nodata and any features to avoid. Strata are the map's classes."""

    def __init__(
        self, class_map: ClassMap, avoid: Features | None, clearance: int, job: Job
    ) -> None:
        self.grid, self.codes, self._name = class_map.grid, list(class_map.areas), class_map.name
        self.ground = GroundAreas(self.grid)
        self._stack = Stack(self.grid, (class_map.band,))
        self._windows = self._stack.windows(WINDOW_PIXELS)
        self._avoid = Footprints(avoid, self.grid, avoid.drawn, clearance) if avoid else None
        tallies = list(self._each(self._tally, range(len(self._windows)), job))
        self._counts = np.array([each.pixels for each in tallies])  # a row for each window
        self.sizes = sum(tallies, Tally.empty(len(self.codes)))
        if not self.sizes.pixels.any():
            raise InputError(tr("The features to avoid cover all of '{}'.", self._name))

    def locate(self, strata: np.ndarray, ranks: np.ndarray, job: Job) -> np.ndarray:
        """The pixel (row * width + column) that has each rank within its stratum."""
        ends, homes = self._counts.cumsum(axis=0), np.zeros(len(ranks), np.intp)
        for stratum in np.unique(strata):
            homes[strata == stratum] = np.searchsorted(
                ends[:, stratum], ranks[strata == stratum], "right"
            )
        ranks, ids = ranks - (ends - self._counts)[homes, strata], np.zeros(len(ranks), np.int64)

        def find(at: int, present: np.ndarray) -> None:
            here = np.flatnonzero(homes == at)
            for stratum in np.unique(strata[here]).tolist():
                some = here[strata[here] == stratum]
                offsets = np.flatnonzero(present == stratum)[ranks[some]]
                ids[some] = self._windows[at].ids(offsets, self.grid.width)

        list(self._each(find, np.unique(homes).tolist(), job))
        return ids

    def lattice(self, count: int, rng: np.random.Generator, job: Job) -> np.ndarray:
        """The pixels under a square lattice with a random start, about `count` of them."""
        step = max(math.sqrt(self.sizes.pixels.sum() / count), 1)
        cols, rows = (
            np.arange(rng.uniform(0, step), n, step).astype(np.int64) for n in self.grid.whole[2:]
        )

        def find(at: int, present: np.ndarray) -> np.ndarray:
            window = self._windows[at]
            across = cols[(cols >= window.col) & (cols < window.right)] - window.col
            down = rows[(rows >= window.row) & (rows < window.bottom)] - window.row
            offsets = np.add.outer(down * window.width, across).ravel()
            return window.ids(offsets[present[offsets] < len(self.codes)], self.grid.width)

        return np.concatenate(list(self._each(find, range(len(self._windows)), job)))

    def _each(
        self, function: Callable[[int, np.ndarray], Result], wanted: Sequence[int], job: Job
    ) -> Iterator[Result]:
        """Call `function` with a window's number and the stratum of each of its pixels."""
        positions = {code: at for at, code in enumerate(self.codes)}
        reader = ClassReader(self._stack, positions, len(positions))
        with reader:

            def work(at: int) -> Result:
                return function(at, self._strata(reader, self._windows[at]))

            with map_windows(work, wanted, job, 32 * WINDOW_PIXELS) as results:
                yield from (result for _, result in results)

    def _strata(self, reader: ClassReader, window: Window) -> np.ndarray:
        """Pixels outside the frame get the number after the last stratum."""
        strata = reader.classes(window)
        outside = strata.dtype.type(len(self.codes))
        np.minimum(strata, outside, out=strata)
        if self._avoid and len(parts := self._avoid.parts_in(window)):
            np.putmask(strata, self._avoid.burn(window, parts) != NONE, outside)
        return strata

    def _tally(self, at: int, strata: np.ndarray) -> Tally:
        return self.ground.tally(self._windows[at], strata, len(self.codes))


STRATIFIED, SIMPLE, SYSTEMATIC = DESIGNS = (
    later("stratified random"),
    later("simple random"),
    later("systematic"),
)
MAX_POINTS = 1_000_000
USUAL_ACCURACY = 0.8
REFERENCE_FIELD = "reference"
WHOLE = "all"  # the one stratum of a simple or systematic sample
COLUMNS = {
    UNIT_FIELD: int,
    REFERENCE_FIELD: str,
    DESIGN_FIELD: str,
    STRATUM_FIELD: str,
    SIZE_FIELD: int,
    HECTARES_FIELD: float,
    FRAME_FIELD: int,
    WEIGHT_FIELD: float,
    DRAWN_FIELD: int,
    AVOIDED_FIELD: int,
}

TITLES = {
    STRATIFIED: later("At random within each class (stratified)"),
    SIMPLE: later("At random over the whole map (simple)"),
    SYSTEMATIC: later("On a regular grid (systematic)"),
    WITH_MINIMUM: later("By area, but enough for rare classes"),
    PROPORTIONAL: later("By area alone (proportional)"),
    EQUAL: later("The same number for each class"),
    NEYMAN: later("Most for large, doubtful classes (Neyman)"),
}
DESIGN = Choice(
    "design",
    "Where to place the points",
    "A stratified sample gives every class of the map enough points. The others spread points "
    "evenly over the area, so rare classes get few.",
    default=STRATIFIED,
    choices=DESIGNS,
    title=lambda choice: tr(TITLES[choice]),
)
SAMPLE_SIZE = Integer(
    "sample_size",
    "Number of points",
    "Leave it unset to get as many as the wanted precision needs.",
    low=2,
    high=MAX_POINTS,
)
TARGET_SE = Number(
    "target_se",
    "Or the wanted precision (0.02 gives about ± 4%)",
    "The standard error of the overall accuracy, as a fraction. The 95% interval reaches about "
    "twice as far either way. Half of it takes four times the points.",
    default=0.02,
    low=0.0005,
    high=0.2,
)
ALLOCATION = Choice(
    "allocation",
    "How to share the points among the classes",
    "For a stratified sample. The first choice suits most maps. The same number for each suits "
    "comparing classes. Neyman gives the most precise overall accuracy, if your guesses of each "
    "class's accuracy hold.",
    default=WITH_MINIMUM,
    choices=ALLOCATIONS,
    title=lambda choice: tr(TITLES[choice]),
)
MINIMUM = Integer(
    "min_per_class",
    "Fewest points for a rare class",
    "Where points are shared by area, but with enough for rare classes. It is lowered if the "
    "number of points is too small for it.",
    default=50,
    low=2,
    high=MAX_POINTS,
    advanced=True,
)
EXPECTED = PerClass(
    "expected_accuracy",
    "Your guess of each class's accuracy",
    "How much of what the map calls a class really is that class (user's accuracy), as a "
    f"fraction. It is {USUAL_ACCURACY} where you give none.",
    low=0.01,
    high=0.999,
    advanced=True,
)
CLEARANCE = Integer(
    "clearance",
    "Distance to keep from the features to avoid, in pixels",
    "Pixels this near to them are left out too.",
    default=0,
    high=1000,
    advanced=True,
)
SAMPLING_OPTIONS = (DESIGN, SAMPLE_SIZE, TARGET_SE, ALLOCATION, MINIMUM, EXPECTED, CLEARANCE, SEED)


class Sample(NamedTuple):
    points: Table
    class_names: list[str]  # what the reference field may be filled with


class Strata(NamedTuple):
    names: list[str]
    sizes: Tally  # of the ground that could be drawn
    avoided: np.ndarray  # the pixels that could not
    of_points: np.ndarray


def draw_sample(band: Band, avoid: Features | None, job: Job, **options: Any) -> Sample:
    settings = settle(SAMPLING_OPTIONS, options, "samplingdesign")
    rng, design = np.random.default_rng(settings[SEED.name]), settings[DESIGN.name]
    class_map, _ = survey_map(band, job.stage(0, 0.3))
    frame = Frame(class_map, avoid, settings[CLEARANCE.name], job.stage(0.3, 0.6))
    avoided = np.array([pixels for pixels, _ in class_map.areas.values()]) - frame.sizes.pixels
    if share := avoided.sum() / class_map.pixels:
        text = tr(
            "{:,} pixels ({:.1%} of the map) are kept clear of. The intervals of an assessment "
            "will allow for anything there.",
            avoided.sum(),
            share,
        )
        (job.warn if share > MUCH else job.info)(text)
    accuracies = _expected_accuracies(class_map, settings[EXPECTED.name])
    if design == STRATIFIED:
        names, sizes = _stratum_names(class_map), frame.sizes
        counts = _stratum_counts(sizes, accuracies, settings, job)
        ids, strata = _draw(frame, counts, rng, job.stage(0.6, 1))
    else:
        names, sizes, avoided = [WHOLE], frame.sizes.merged(), avoided.sum(keepdims=True)
        overall = np.array([frame.sizes.shares @ accuracies])
        needed = sample_size(np.ones(1), overall, settings[TARGET_SE.name])
        count = settings[SAMPLE_SIZE.name] or needed
        draw = _draw_simple if design == SIMPLE else _draw_systematic
        ids = draw(frame, count, rng, job.stage(0.6, 1))
        strata = np.zeros(len(ids), np.intp)
    counts = np.bincount(strata, minlength=len(names))
    job.info(tr("Points: {}.", listing((f"{name} {n:,}" for name, n in zip(names, counts)), 60)))
    # Shuffled, so that however many get labelled from the top are still a random sample.
    order = rng.permutation(len(ids))
    drawn = Strata(names, sizes, avoided, strata[order])
    return Sample(sample_table(frame.grid, ids[order], design, drawn), class_map.legend.names)


def _stratum_names(class_map: ClassMap) -> list[str]:
    known = dict(zip(class_map.legend.codes, class_map.legend.names))
    names = {code: known.get(code, UNCLASSIFIED) for code in class_map.areas}
    uses = Counter(map(label_key, names.values()))
    return [
        name if uses[label_key(name)] == 1 else f"{name} ({code})" for code, name in names.items()
    ]


def _expected_accuracies(class_map: ClassMap, guesses: Any) -> np.ndarray:
    by_code = dict(zip(class_map.legend.codes, EXPECTED.by_class(guesses, class_map.legend)))
    return np.nan_to_num(
        [by_code.get(code, np.nan) for code in class_map.areas], nan=USUAL_ACCURACY
    )


def _stratum_counts(
    sizes: Tally, accuracies: np.ndarray, settings: dict[str, Any], job: Job
) -> np.ndarray:
    present = sizes.pixels > 0
    weights, accuracies, pixels = sizes.shares[present], accuracies[present], sizes.pixels[present]
    rule, minimum, total = (settings[each.name] for each in (ALLOCATION, MINIMUM, SAMPLE_SIZE))
    least = int(np.minimum(pixels, LEAST).sum())
    if total is None:
        total = sample_size(weights, accuracies, settings[TARGET_SE.name])
        if rule == WITH_MINIMUM:  # on top, so that the large classes keep their precision
            total = math.ceil(np.minimum(np.maximum(total * weights, minimum), pixels).sum())
        total = max(total, least)
    if total < least:
        raise InputError(
            tr("{} classes need at least {} points, not {}.", len(weights), least, total)
        )
    counts = np.zeros(len(present), np.int64)
    counts[present] = allocate(total, rule, weights, accuracies, minimum, pixels)
    if counts.sum() < total:
        job.warn(tr("There are only {:,} pixels to draw from, so all were taken.", counts.sum()))
    error = expected_se(weights, accuracies, counts[present])
    job.info(
        tr("{:,} points should give a standard error of about {:.1%} overall.", counts.sum(), error)
    )
    return counts


def _draw(
    frame: Frame, counts: np.ndarray, rng: np.random.Generator, job: Job
) -> tuple[np.ndarray, np.ndarray]:
    """Pixels and their strata. Spare pixels are drawn for those that `_by_area` turns down."""
    pixels = frame.sizes.pixels
    spare = [
        min(math.ceil(1.2 * frame.ground.unevenness * n) + (20 if n else 0), size)
        for n, size in zip(counts, pixels)
    ]
    strata = np.repeat(np.arange(len(counts)), spare)
    ranks = np.concatenate([rng.choice(size, n, replace=False) for size, n in zip(pixels, spare)])
    ids = frame.locate(strata, ranks, job)
    order = np.lexsort((~_by_area(frame, ids, rng), strata))
    chosen = order[np.arange(len(ids)) - np.searchsorted(strata, strata) < counts[strata]]
    return ids[chosen], strata[chosen]


def _draw_simple(frame: Frame, count: int, rng: np.random.Generator, job: Job) -> np.ndarray:
    """A simple random sample is a stratified one whose allocation is left to chance."""
    pixels = frame.sizes.pixels
    if count > pixels.sum() / 10:  # large enough for drawing without replacement to matter
        ranks = rng.choice(pixels.sum(), min(count, pixels.sum()), replace=False)
        counts = np.bincount(
            np.searchsorted(pixels.cumsum(), ranks, "right"), minlength=len(pixels)
        )
    else:
        counts = rng.multinomial(count, frame.sizes.shares)
    return _draw(frame, counts, rng, job)[0]


def _draw_systematic(frame: Frame, count: int, rng: np.random.Generator, job: Job) -> np.ndarray:
    ids = frame.lattice(count, rng, job)
    if len(ids) < LEAST:
        raise InputError(tr("The grid of points all but misses the map. Ask for more points."))
    return ids[_by_area(frame, ids, rng)] if frame.ground.unevenness > 1.01 else ids


def _by_area(frame: Frame, ids: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Accept pixels in proportion to their ground area, so that every hectare has one chance."""
    rows, cols = np.divmod(ids, frame.grid.width)
    hectares = pixel_hectares(frame.grid, cols + 0.5, rows + 0.5)
    return ~(rng.random(len(ids)) * hectares.max() > hectares)


def sample_table(grid: Grid, ids: np.ndarray, design: str, strata: Strata) -> Table:
    """Points at these pixels, in this order, with their design in their fields."""
    pixels, hectares = strata.sizes.pixels.tolist(), strata.sizes.hectares.tolist()
    avoided = strata.avoided.tolist()
    fields = {
        at: [
            design,
            strata.names[at],
            pixels[at],
            hectares[at],
            sum(pixels),
            pixels[at] / drawn,
            drawn,
            avoided[at],
        ]
        for at, drawn in Counter(strata.of_points.tolist()).items()
    }
    records = [[unit, None, *fields[at]] for unit, at in enumerate(strata.of_points.tolist(), 1)]
    return Table(COLUMNS, records, point_wkb(*grid.centres(ids)), "Point", grid.crs)

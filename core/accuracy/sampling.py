"""Drawing a probability sample of a map: its size, its frame and its points."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import later, tr
from ..legend import UNCLASSIFIED, label_key
from ..options import SEED, Choice, Integer, Number, PerClass, Text, settle
from ..raster.areas import Tally, pixel_hectares
from ..raster.bands import Band
from ..raster.class_map import ClassMap, find_classes, survey_map
from ..raster.grid import Grid
from ..raster.vectors.features import Features
from ..raster.vectors.point_table import point_wkb
from ..raster.zoning import Zoning
from ..samples.labelled_pixels import MUCH
from ..table import Table
from . import planning
from .frame import Frame
from .planning import (
    ALLOCATIONS,
    EQUAL,
    LEAST,
    MAX_POINTS,
    NEYMAN,
    PROPORTIONAL,
    WITH_MINIMUM,
    Prospects,
)
from .splits import ByBuffer, ByCertainty, ByZone, Split
from .top_up import EarlierSample
from .units import (
    AVOIDED_FIELD,
    DESIGN_FIELD,
    DRAWN_FIELD,
    FRAME_FIELD,
    HECTARES_FIELD,
    IN_CLASS_FIELD,
    REFERENCE_FIELD,
    SIZE_FIELD,
    STRATUM_FIELD,
    UNIT_FIELD,
    WEIGHT_FIELD,
)

STRATIFIED, SIMPLE, SYSTEMATIC = DESIGNS = (
    later("stratified random"),
    later("simple random"),
    later("systematic"),
)
USUAL_ACCURACY = 0.8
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
    "Where points are shared by area, but with enough for rare classes. Each zone gets as many. "
    "It is lowered if the number of points is too small for it.",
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
TARGET_CLASS = Text(
    "target_class",
    "Class whose area matters most",
    "A name or code, such as that of forest loss. The points are then counted and shared out for "
    "the precision of its area, and not of the overall accuracy.",
)
TARGET_MARGIN = Number(
    "target_margin",
    "Wanted precision of its area (0.25 is ± 25%)",
    "Half the 95% interval, as a fraction of that class's area.",
    default=0.25,
    low=0.005,
    high=2,
)
BUFFER = Integer(
    "buffer",
    "Buffer around it, in pixels",
    "Ground this near to that class gets points of its own, since most of what a map misses lies "
    "there. 1 to 3 pixels suit most maps of change.",
    default=0,
    high=100,
)
SAMPLING_OPTIONS = (
    *(DESIGN, SAMPLE_SIZE, TARGET_SE, ALLOCATION, MINIMUM, EXPECTED, CLEARANCE, SEED),
    *(TARGET_CLASS, TARGET_MARGIN, BUFFER),
)


class Sample(NamedTuple):
    points: Table
    class_names: list[str]  # what the reference field may be filled with


class Strata(NamedTuple):
    names: list[str]
    sizes: Tally  # of the ground that could be drawn
    avoided: np.ndarray  # the pixels that could not
    of_points: np.ndarray


class SamplePlan:
    """A sample before it is drawn: its strata, and the points that each is to have."""

    def __init__(
        self,
        band: Band,
        avoid: Features | None,
        job: Job,
        zoning: Zoning | None = None,
        probabilities: Sequence[Band] = (),
        top_up: Features | None = None,
        **options: Any,
    ) -> None:
        self._settings = settings = settle(SAMPLING_OPTIONS, options, "samplingdesign")
        self.design = settings[DESIGN.name]
        self.map, _ = survey_map(band, job.stage(0, 0.5))
        self._target = self._target_class()
        splits = self._splits(zoning, probabilities, job)
        self.frame = Frame(self.map, avoid, settings[CLEARANCE.name], job.stage(0.5, 1), splits)
        self.sizes = self.frame.sizes
        self.avoided = self._avoided(avoid, job)
        parts = product(_stratum_names(self.map), *(each.parts for each in splits))
        self.names = [", ".join(filter(None, each)) for each in parts]
        if self.design != STRATIFIED:
            self.names, self.sizes = [WHOLE], self.sizes.merged()
            self.avoided = self.avoided.sum(keepdims=True)
        if top_up and self.design == SYSTEMATIC:
            raise InputError(tr("A systematic sample cannot be topped up."))
        self.earlier = top_up and EarlierSample(top_up, self.frame, self.names, job.stage(1, 1))
        self._present = self.sizes.pixels > 0
        self.prospects = self._guess()
        self.counts = np.zeros(len(self.names), np.int64)
        self.counts[self._present] = self._share_out(job)

    @property
    def outlook(self) -> str:
        """The number of points, and the precision to expect if the guesses hold."""
        prospects, counts = self.prospects, self.counts[self._present]
        error = planning.expected_se(prospects.weights, prospects.accuracies, counts)
        parts = [
            tr(
                "{:,} points should give a standard error of about {:.1%} overall.",
                counts.sum(),
                error,
            )
        ]
        if self._target is not None:
            name, margin = self.map.legend.names[self._target], prospects.margin(counts)
            parts.append(tr("The area of {} should be known to about ± {:.0%}.", name, margin))
        if self.earlier:
            parts.append(tr("New points among them: {:,}.", counts.sum() - len(self.earlier.ids)))
        return " ".join(parts)

    def _target_class(self) -> int | None:
        found = find_classes(self.map.legend, self._settings[TARGET_CLASS.name], tr("The map"))
        if len(found) > 1 or (self._settings[BUFFER.name] and not found):
            raise InputError(tr("Name one class whose area matters most (TARGET_CLASS)."))
        if found and (target := self.map.legend.classes[found[0][0]]).code not in self.map.areas:
            raise InputError(tr("No pixel of '{}' is {}.", self.map.name, target.name))
        return found[0][0] if found else None

    def _splits(
        self, zoning: Zoning | None, probabilities: Sequence[Band], job: Job
    ) -> list[Split]:
        splits: list[Split] = []
        if zoning:
            zoning.measure(
                self.map, self.map.legend.size + 1, job.stage(0.5, 0.5)
            )  # or refuse them
            splits.append(ByZone(zoning, self.map))
        if self._target is not None and (width := self._settings[BUFFER.name]):
            splits.append(ByBuffer(self.map, self._target, width))
        if probabilities:
            splits.append(ByCertainty(probabilities, self.map, job))
        if self.design != STRATIFIED and (splits or self._target is not None):
            raise InputError(
                tr("Zones, probabilities and a class whose area matters need a stratified sample.")
            )
        return splits

    def _avoided(self, avoid: Features | None, job: Job) -> np.ndarray:
        if not avoid:
            return 0 * self.sizes.pixels
        whole = Frame(self.map, None, 0, job.stage(1, 1), self.frame.splits)
        avoided = whole.sizes.pixels - self.sizes.pixels
        if share := avoided.sum() / self.map.pixels:
            text = tr(
                "{:,} pixels ({:.1%} of the map) are kept clear of. The intervals of an assessment "
                "will allow for anything there.",
                avoided.sum(),
                share,
            )
            (job.warn if share > MUCH else job.info)(text)
        return avoided

    def _guess(self) -> Prospects:
        present, legend = self._present, self.map.legend
        weights, pixels = self.sizes.shares[present], self.sizes.pixels[present]
        drawn = self.earlier.counts[present] if self.earlier else 0 * pixels
        accuracies = _expected_accuracies(self.map, self._settings[EXPECTED.name])
        if self.design != STRATIFIED:
            overall = np.array([self.frame.sizes.shares @ accuracies])
            return Prospects(weights, pixels, overall, [0 * pixels], drawn)
        classes, *places = np.unravel_index(np.flatnonzero(present), self.frame.shape)
        parts = dict(zip(map(type, self.frame.splits), places))
        accuracies = accuracies[classes]
        if ByCertainty in parts:
            odds = np.take(ByCertainty.ERROR_ODDS, parts[ByCertainty])
            accuracies = planning.accuracies_by_odds(accuracies, odds, weights, classes)
        positions = {code: at for at, code in enumerate(legend.codes)}
        mapped = np.array([positions.get(code, -2) for code in self.frame.codes])[classes]
        strata, truth = self.earlier.labels(legend) if self.earlier else np.zeros((2, 0), np.int64)
        strata, covers = (present.cumsum() - 1)[strata], None
        if self._target is not None:
            near = parts.get(ByBuffer, 0 * classes) > 0
            covers = planning.guess_covers(mapped == self._target, near, weights, accuracies)
            covers = planning.informed(covers, strata, truth == self._target)
        if len(strata):
            accuracies = planning.informed(accuracies, strata, truth == mapped[strata])
        groups = [classes, parts.get(ByZone, classes)]
        return Prospects(weights, pixels, accuracies, groups, drawn, covers)

    def _share_out(self, job: Job) -> np.ndarray:
        prospects, settings = self.prospects, self._settings
        rule, minimum, total = (settings[each.name] for each in (ALLOCATION, MINIMUM, SAMPLE_SIZE))
        minimum *= rule == WITH_MINIMUM and self.design == STRATIFIED
        by_spread = ByCertainty in map(type, self.frame.splits) or self._target is not None
        shares, least = prospects.shares(rule, by_spread), int(prospects.floors(0).sum())
        if total is None and self._target is not None:
            margin = settings[TARGET_MARGIN.name]
            total = planning.size_for_margin(margin, rule, minimum, prospects)
        elif total is None:
            total = planning.size_for_error(settings[TARGET_SE.name], shares, minimum, prospects)
        if total < least and self.earlier:
            text = tr("The sample has {:,} points already. Ask for a larger total.", least)
            raise InputError(text)
        if total < least:
            raise InputError(
                tr("{} strata need at least {} points, not {}.", len(shares), least, total)
            )
        counts = planning.share_out(
            total, prospects.shares(rule, by_spread, total), minimum, prospects
        )
        if counts.sum() < total:
            job.warn(
                tr("There are only {:,} pixels to draw from, so all were taken.", counts.sum())
            )
        return counts

    def draw(self, job: Job) -> Sample:
        rng, frame = np.random.default_rng(self._settings[SEED.name]), self.frame
        if self.earlier:  # the seed that drew it would find its points again
            rng = np.random.default_rng([self._settings[SEED.name], len(self.earlier.ids)])
        if self.design == STRATIFIED:
            ids, strata = _draw(frame, self.counts, rng, job)
        else:
            draw = _draw_simple if self.design == SIMPLE else _draw_systematic
            ids = draw(frame, int(self.counts[0]), rng, job)
            strata = np.zeros(len(ids), np.intp)
        # Shuffled, so that however many get labelled from the top are still a random sample.
        order = rng.permutation(len(ids))
        ids, strata = ids[order], strata[order]
        if self.earlier:
            ids, strata = self.earlier.before(ids, strata, self.counts, rng)
        counts = Counter(self.names[at] for at in np.sort(strata).tolist())
        job.info(tr("Points: {}.", listing((f"{name} {n:,}" for name, n in counts.items()), 60)))
        drawn = Strata(self.names, self.sizes, self.avoided, strata)
        table = sample_table(frame.grid, ids, self.design, drawn)
        if frame.splits:
            codes = np.take(frame.codes, strata // math.prod(frame.shape[1:])).tolist()
            rows = [[*row, code] for row, code in zip(table.rows, codes)]
            table = replace(table, columns={**COLUMNS, IN_CLASS_FIELD: int}, rows=rows)
        table = self.earlier.with_answers(table) if self.earlier else table
        return Sample(table, self.map.legend.names)


def draw_sample(band: Band, avoid: Features | None, job: Job, **options: Any) -> Sample:
    plan = SamplePlan(band, avoid, job.stage(0, 0.6), **options)
    job.info(plan.outlook)
    return plan.draw(job.stage(0.6, 1))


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

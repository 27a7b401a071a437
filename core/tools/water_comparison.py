"""Every water index by every rule, judged against a reference."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..accuracy.agreement import chance_agreement
from ..errors import InputError
from ..features.indices import WATER_INDICES
from ..features.reflectance import assign_roles, choose_indices
from ..job import Job
from ..language import later, tr
from ..options import Choice
from ..raster.grid import Grid, Window
from ..raster.mask import Region
from ..raster.runner import checkpoint
from ..raster.stack import Stack, align
from ..samples.feature_labels import LabelledFeatures
from ..samples.labels import Labels, LabelSource
from ..samples.raster_labels import LabelRaster
from ..table import Table
from .cover import WINDOW_POINTS, CellReader, count_in_cells
from .histogram import SIZE
from .water import Bands, WaterScene, water_classes
from .water_rules import AT_ZERO, KNN, OTSU, Cut, guarded_otsu, nearest_neighbours, profile, snow

FINER = 1.5  # reference pixels in one of the scene's, from which they are aggregated

# The places of a window's reference pixels, and the share of water in each.
Truth = Callable[[Window], "tuple[np.ndarray, np.ndarray]"]


@contextmanager
def water_reference(
    source: LabelSource, water_class: str | None, grid: Grid, windows: Sequence[Window], job: Job
) -> Iterator[Truth]:
    """`windows` tile the grid, and any thread may ask about them."""
    if isinstance(source, LabelRaster) and _is_finer(source, grid, job):
        legend = source.on(source.band.source.grid, job).legend
        wet = water_classes(legend, water_class, source.name, job)
        job.info(tr("'{}' is finer than the scene, and is aggregated by cover.", source.name))
        with CellReader(source.band, grid, dict(zip(legend.codes, wet.tolist())), 2, job) as cells:
            yield lambda window: _cover(cells, window)
    else:
        if isinstance(source, LabelledFeatures):  # a reference, in which "None" can be dry land
            source = replace(source, map_labels=frozenset(["none"]))
        with source.on(grid, job) as labels:
            wet = water_classes(labels.legend, water_class, source.name, job)
            yield _labelled(labels, wet.astype(float), windows[0])


def _is_finer(source: LabelRaster, grid: Grid, job: Job) -> bool:
    stack = align([source.band], grid, job.quiet(), categorical=True)
    return stack.fineness(stack.sources[0]) > FINER


def _cover(cells: CellReader, window: Window) -> tuple[np.ndarray, np.ndarray]:
    """Only pixels that are at least half labelled."""
    water, known = np.zeros((2, *window.shape), np.int32)
    side = max(1, int((WINDOW_POINTS / cells.points) ** 0.5))
    whole = Window(0, 0, window.width, window.height)
    for part in whole.cut(side, side):
        classes = cells.classes(part.shifted(window.col, window.row))
        where = whole.slices(part)
        water[where] = count_in_cells(classes == 1).reshape(part.shape)
        known[where] = count_in_cells(classes <= 1).reshape(part.shape)
    offsets = np.flatnonzero(2 * known >= cells.points)
    return offsets, water.take(offsets) / known.take(offsets)


def _labelled(labels: Labels, wet: np.ndarray, tile: Window) -> Truth:
    def corner(window: Window) -> tuple[int, int]:
        return window.col // tile.width, window.row // tile.height

    cells = {corner(cell.window): cell for cell in labels.cells(tile.width, tile.height)}

    def truth(window: Window) -> tuple[np.ndarray, np.ndarray]:
        if (cell := cells.get(corner(window))) is None:
            return np.zeros(0, np.intp), np.zeros(0)
        claims = labels.claims(cell)
        inner = cell.window.shifted(-window.col, -window.row)
        return inner.ids(claims.offsets, window.width), wet[claims.classes]

    return truth


SQUARE = 32  # pixels along a square of the checkerboard that splits the reference in two
RANKINGS = {
    later("overall accuracy"): lambda score: -score.accuracy,
    later("kappa"): lambda score: -score.kappa,
    "delta Q2": lambda score: -score.delta_q2,
    later("relative area error"): lambda score: abs(score.area_error),
}


def ranking_name(ranking: str) -> str:
    """Scripts and models store the symbol."""
    return tr("gain over chance") if ranking == "delta Q2" else tr(ranking)


RANK_BY = Choice(
    "rank_by",
    "Rank by",
    "The gain over chance is the overall accuracy less that of a random map. Ties go to the "
    "smaller area error, and then to the higher accuracy.",
    "overall accuracy",
    choices=tuple(RANKINGS),
    title=lambda ranking: ranking_name(ranking).capitalize(),
)


class WaterScore(NamedTuple):
    name: str
    rule: str
    threshold: float
    accuracy: float
    kappa: float
    delta_q2: float
    area_error: float  # mapped water less true water, as a share of true water
    users: float  # of water
    producers: float


@dataclass(frozen=True)
class WaterComparison:
    scene: WaterScene
    reference: str
    pixels: int
    water_share: float
    ranking: list[WaterScore]
    rank_by: str
    knn_note: str

    def table(self) -> Table:
        figures = dict.fromkeys(WaterScore._fields[2:], float)
        rows = [[rank, *score] for rank, score in enumerate(self.ranking, 1)]
        return Table({"rank": int, "index": str, "rule": str, **figures}, rows)


def compare_water_indices(
    imagery: Stack,
    reference: LabelSource,
    samples: LabelSource | None,
    region: Region,
    options: Mapping[str, Any],
    job: Job,
) -> WaterComparison:
    roles = assign_roles(imagery, options["sensor"], options["band_roles"])
    indices = choose_indices([], WATER_INDICES, roles, imagery)
    with WaterScene.open(imagery, roles, indices, region, options, job) as (scene, job):
        water_class, early = options["water_class"], job.stage(0.1, 0.15)
        learnt = scene.learn(samples, water_class, job.stage(0.05, 0.1)) if samples else []
        with water_reference(reference, water_class, imagery.grid, scene.windows, early) as truth:
            profiles, counts, water = _survey(scene, truth, job.stage(0.15, 1))
    totals = counts.sum(axis=1)  # with the snow
    if not totals[0].sum(axis=(0, 2)).all():
        raise InputError(
            tr("'{}' needs water and land on valid pixels of the scene.", reference.name)
        )
    splits, scores = bool(totals[..., :SIZE].any(axis=3).all()), []
    for at, index in enumerate(indices):
        otsu = guarded_otsu(profiles[at], scene.source.units)
        rules = {AT_ZERO: [Cut.at(0.0)] * 2, OTSU: [otsu] * 2}
        if learnt:
            rules[KNN] = [learnt[at]] * 2
        elif splits:
            rules[KNN] = [nearest_neighbours(*half) for half in totals[at, ::-1, :, :SIZE]]
        scores += [_score(index.name, *rule, counts[at], water) for rule in rules.items()]
    key = RANKINGS[options["rank_by"]]
    scores.sort(key=lambda score: (key(score), abs(score.area_error), -score.accuracy))
    pixels, note = int(counts[0].sum()), _knn_note(samples, splits)
    job.info(tr("Reference pixels: {:,}. {}", pixels, note))
    best = scores[0]
    job.info(tr("Best: {} by {}, {:.1%}.", best.name, tr(best.rule), best.accuracy))
    return WaterComparison(
        scene, reference.name, pixels, water / pixels, scores, options["rank_by"], note
    )


def _survey(scene: WaterScene, truth: Truth, job: Job) -> tuple[np.ndarray, np.ndarray, float]:
    """For each index, the scene's profile and the reference's histograms; and the pixels of water.

    The histograms are by snow, half of the checkerboard and class, and end with the bin of NaN.
    """

    def count(window: Window, bands: Bands) -> tuple[np.ndarray, np.ndarray, float]:
        offsets, shares = truth(window)
        valid = ~np.isnan(next(iter(bands.values())).take(offsets))
        offsets, shares = offsets[valid], shares[valid]
        rows, cols = np.divmod(offsets, window.width)
        half = ((rows + window.row) // SQUARE + (cols + window.col) // SQUARE) % 2
        snowy = snow(bands, scene.source.units)
        starts = (4 * snowy.take(offsets) + 2 * half + (shares >= 0.5)) * (SIZE + 1)
        profiles, counts = [], []
        for bins in scene.bins(bands):
            checkpoint()
            profiles.append(profile(bins, bands, snowy))
            counts.append(np.bincount(starts + bins.take(offsets), minlength=8 * (SIZE + 1)))
        return np.array(profiles), np.reshape(counts, (-1, 2, 2, 2, SIZE + 1)), shares.sum()

    totals: list[Any] = [0, 0, 0]
    with scene.each_window(count, job) as results:
        for _, parts in results:
            totals = [total + part for total, part in zip(totals, parts)]
    return totals[0], totals[1], totals[2]


def _score(
    name: str, rule: str, cuts: Sequence[Cut], counts: np.ndarray, water: float
) -> WaterScore:
    """Each half of the reference has its cut. Where the index is undefined, it finds no water."""
    eligible = counts[0] if rule == OTSU else counts.sum(axis=0)
    found = sum(half[:, :SIZE] @ cut.wet for half, cut in zip(eligible, cuts))
    matrix = np.array([counts.sum(axis=(0, 1, 3)) - found, found])
    shares = matrix / matrix.sum()
    accuracy, chance, hits = float(shares.trace()), chance_agreement(shares), float(matrix[1, 1])
    mapped, true = float(matrix[1].sum()), float(matrix[:, 1].sum())
    return WaterScore(
        name,
        rule,
        (cuts[0].threshold + cuts[1].threshold) / 2,
        accuracy,
        (accuracy - chance) / (1 - chance),
        accuracy - chance,
        float(mapped / water - 1),
        hits / mapped if mapped else np.nan,
        hits / true,
    )


def _knn_note(samples: LabelSource | None, splits: bool) -> str:
    if samples:
        return tr("Nearest neighbours learnt from '{}'.", samples.name)
    if splits:
        return tr(
            "Nearest neighbours learnt from one colour of a {}-pixel checkerboard over the "
            "reference, and was judged on the other, both ways round.",
            SQUARE,
        )
    return tr("Nearest neighbours needs training samples: the reference is too small to split.")

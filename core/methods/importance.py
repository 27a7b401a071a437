"""Permutation importance (Breiman 2001), on pixels that cross-validation holds out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..accuracy.estimator import Figure
from ..errors import InputError
from ..features.pretrained.step import PretrainedFeatures
from ..features.time_series import PERCENTILES, TimeSeries
from ..features.union import FeatureUnion
from ..job import Job
from ..kernels import even_parts
from ..language import tr
from ..model.model import Member, Steps, TrainedModel
from ..model.training import read_training
from ..raster.decoded import computed_once
from ..raster.grid import Window
from ..raster.places import values_at
from ..raster.stack import Stack
from ..raster.tile import CompletePixels, Step, Tile, steps_on
from ..samples.labels import LabelSource
from ..samples.library import LibraryLabels
from ..samples.samples import Samples
from ..table import Table
from .cross_validation import Scorer, Study
from .graph.method import GraphLearner

BAND, DATE, FEATURE = "band", "date", "feature"
MOST_BANDS = 30  # more are shuffled in runs, since a band's neighbours would stand in for it
TESTS = 1000  # in a fold; fewer pixels are tested several times over
CELLS, CELL, MARGIN = 40, 8, 12  # a fold's tested squares, their side, and the context around


class ShuffledInput(NamedTuple):
    """What is shuffled as one."""

    kind: str
    name: str
    rows: list[int]  # among the bands or features that the model uses


class Loss(NamedTuple):
    kind: str
    name: str
    figure: Figure  # the fall in overall accuracy


class PermutationImportance(NamedTuple):
    losses: list[Loss]  # kind by kind, in the imagery's order
    accuracy: float  # with nothing shuffled
    statement: str  # what was held out

    @property
    def table(self) -> Table:
        columns = {"kind": str, "name": str, "loss": float, "loss_low": float, "loss_high": float}
        rows = [(kind, name, f.value, f.low, f.high) for kind, name, f in self.losses]
        return Table(columns, rows)


def permutation_importance(
    model: TrainedModel, imagery: Stack, labels: LabelSource | LibraryLabels, seed: int, job: Job
) -> PermutationImportance:
    """For a model that was trained on this `learnable` imagery and these labels.

    Its members are fitted again in each fold, with the settings that they have.
    """
    if isinstance(labels, LibraryLabels) or model.object_step:
        raise InputError(
            tr("Importance needs training pixels, not a library or the statistics of objects.")
        )
    model = replace(model, members=model.teachers or model.members)
    inputs = inputs_of(imagery, model.used)
    with computed_once(imagery, job, needed=model.looks_around) as (stack, job):
        training = read_training(stack, labels, seed, job.stage(0, 0.1).quiet())
        study = Study.of(training.samples, stack.grid, None, seed, job.quiet())
        tests = list(_tests(model, training.stack, study, inputs, job.stage(0.1, 1).quiet()))
    rows, (intact, *shuffled) = map(np.hstack, zip(*tests))
    legend, truth, unit, weights = study.scorer
    scorer = Scorer(legend, truth[rows], unit[rows], weights[rows] / np.bincount(rows)[rows])
    losses = [
        Loss(each.kind, each.name, scorer.gain(intact, result)[0])
        for each, result in zip(inputs, shuffled)
    ]
    return PermutationImportance(losses, scorer.share_right(intact), study.statement)


def inputs_of(imagery: Stack, used: list[int]) -> list[ShuffledInput]:
    """A feature of a series is in two of them: that of its band, and that of its period."""
    union, names = imagery.steps[0] if imagery.steps else None, imagery.names
    found: dict[tuple[str, str], list[int]] = {}
    for row, at in enumerate(used):
        keys = [(BAND, names[at])]
        if isinstance(union, FeatureUnion):
            branch, place = union.columns[at]
            keys = _sources(union.branches[branch].step, place)
        for key in keys:
            found.setdefault(key, []).append(row)
    bands, dates, features = (
        [ShuffledInput(*key, rows) for key, rows in found.items() if key[0] == kind]
        for kind in (BAND, DATE, FEATURE)
    )
    return [*_in_runs(bands), *dates, *features]


def _sources(step: Step, at: int) -> list[tuple[str, str]]:
    """The kinds and names of the inputs that one of a step's features belongs to."""
    if isinstance(step, PretrainedFeatures):  # one at a time, each has many to stand in for it
        return [(FEATURE, "Pretrained features")]
    if not isinstance(step, TimeSeries):
        return [(BAND if isinstance(step, CompletePixels) else FEATURE, step.names[at])]
    variable, statistic = divmod(at, len(step.statistics))
    is_percentile = step.season.is_long and statistic < len(PERCENTILES)
    return [
        (BAND if variable < len(step.used) else FEATURE, step.variables[variable]),
        (FEATURE if is_percentile else DATE, step.statistics[statistic].removesuffix(" anomaly")),
    ]


def _in_runs(bands: list[ShuffledInput]) -> list[ShuffledInput]:
    if len(bands) <= MOST_BANDS:
        return bands
    runs = [bands[part] for part in even_parts(len(bands), -(-len(bands) // MOST_BANDS))]
    names = [" – ".join(dict.fromkeys([run[0].name, run[-1].name])) for run in runs]
    rows = [[row for band in run for row in band.rows] for run in runs]
    return [ShuffledInput(BAND, *each) for each in zip(names, rows)]


def _tests(
    model: TrainedModel, stack: Stack, study: Study, inputs: list[ShuffledInput], job: Job
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each fold: the rows tested, and their classes intact and with each input shuffled."""
    rng, samples = np.random.default_rng(study.seed), study.samples
    features = {
        steps: _features(samples, stack.then(*steps), job.stage(0, 0)) if steps else samples
        for steps in {(), *(member.steps for member in model.members)}
    }
    for at, (training, held) in enumerate(study.folds.splits()):
        part = job.part(at, study.folds.count)
        known = {steps: each.subset(training) for steps, each in features.items()}
        members = [_refitted(each, known, stack, study.seed, part) for each in model.members]
        fitted = replace(model, members=tuple(members))
        if model.looks_around:
            probe = _Probe.of_patches(samples, held, stack, rng, part.stage(1, 1))
        else:
            probe = _Probe.of_pixels(samples, held, rng)
        shuffles: list[list[int]] = [[], *(each.rows for each in inputs)]
        yield probe.rows, np.array([probe.classes(fitted, rows, job) for rows in shuffles])


def _features(samples: Samples, stack: Stack, job: Job) -> Samples:
    features = _with_values(samples, values_at(stack, samples.pixels.ids, job).T)
    return replace(features, mixed_units=stack.steps[-1].mixes_units)


def _with_values(samples: Samples, values: np.ndarray) -> Samples:
    pixels = samples.pixels._replace(values=np.ascontiguousarray(values))
    return Samples.of(samples.legend, pixels)


def _refitted(
    member: Member, known: Mapping[Steps, Samples], stack: Stack, seed: int, job: Job
) -> Member:
    """`known` has the same samples as each member's steps describe them, and as they are."""
    samples = known[member.steps]
    if member.columns is not None:
        samples = _with_values(samples, samples.pixels.values[:, member.columns])
    settings = member.classifier.settings
    if member.is_per_pixel:
        classifier = type(member.classifier)(**settings)
    else:
        classifier = GraphLearner(stack.then(*member.steps), known[()], settings)
    classifier.fit(samples, seed, job.stage(0, 0))
    job.progress(0.5)
    return replace(member, classifier=classifier)


class _Probe(NamedTuple):
    """A small made-up scene of tested pixels, and one like it from other labelled places."""

    values: np.ndarray  # by band, row and column
    others: np.ndarray
    rows: np.ndarray  # of the tested pixels among the samples
    places: np.ndarray  # and in the scene

    @classmethod
    def of_pixels(cls, samples: Samples, held: np.ndarray, rng: np.random.Generator) -> _Probe:
        rows, values = np.tile(held, -(-TESTS // len(held))), samples.pixels.values.T[:, None]
        others = rng.integers(values.shape[-1], size=len(rows))
        return cls(values[..., rows], values[..., others], rows, np.arange(len(rows)))

    @classmethod
    def of_patches(
        cls, samples: Samples, held: np.ndarray, stack: Stack, rng: np.random.Generator, job: Job
    ) -> _Probe:
        """For a model that looks around: a column of patches, each exchanged whole."""
        width, side = stack.grid.width, CELL + 2 * MARGIN
        down, across = np.divmod(samples.pixels.ids, width)
        cells = down // CELL * CELL * width + across // CELL * CELL
        chosen = np.sort(rng.permutation(np.unique(cells[held]))[:CELLS])
        rows = held[np.isin(cells[held], chosen)]
        patch_rows = np.searchsorted(chosen, cells[rows]) * side + MARGIN + down[rows] % CELL
        values, others = (
            _patches(stack, corners, samples.total.mean, job)
            for corners in (chosen, rng.choice(cells, len(chosen)))
        )
        return cls(values, others, rows, patch_rows * side + MARGIN + across[rows] % CELL)

    def classes(self, model: TrainedModel, shuffled: list[int], job: Job) -> np.ndarray:
        job.check()
        values = self.values.copy()
        values[shuffled] = self.others[shuffled]
        _, height, width = values.shape
        tile = Tile.of(values, np.ones((height, width), bool), Window(0, 0, width, height))
        decision = model.decide(lambda steps, *_: steps_on(steps, tile), tile.window)
        return model.grouping.members(decision.classes[self.places])


def _patches(stack: Stack, corners: np.ndarray, fill: np.ndarray, job: Job) -> np.ndarray:
    """The cells with their margins, one below the other. Gaps get each band's `fill`."""
    grid, steps = stack.grid, np.arange(-MARGIN, CELL + MARGIN)
    down, across = np.divmod(corners[:, None, None], grid.width)
    rows, cols = (down + steps[:, None]).clip(0, grid.height - 1), across + steps
    values = values_at(stack, (rows * grid.width + cols.clip(0, grid.width - 1)).ravel(), job)
    values = np.where(np.isnan(values), fill[:, None], values).astype(np.float32)
    return values.reshape(len(values), -1, len(steps))

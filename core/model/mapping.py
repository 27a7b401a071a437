"""Applying a model to a scene: stack -> window -> scores -> labels -> writer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..job import Job
from ..outputs import GEOTIFF, Outputs, PathLike
from ..raster.areas import GroundAreas, Tally
from ..raster.grid import Grid, Window
from ..raster.map_writer import MapWriter, codes_of
from ..raster.mask import Outside, Region
from ..raster.reader import Reader
from ..raster.runner import MEMORY_BYTES, map_windows
from ..raster.stack import Stack
from ..raster.writer import Writer
from .matching import match_bands
from .model import TrainedModel
from .value_check import check_values

SCORING_BYTES = 16 * 2**20  # a classifier's working memory in one thread
FLOAT = np.dtype(np.float32)


class MapFiles(NamedTuple):
    classes: Path
    confidence: Path | None = None
    rules: Path | None = None

    @classmethod
    def drafts(cls, outputs: Outputs, classes: PathLike, *others: PathLike | None) -> MapFiles:
        first = outputs.draft(classes, GEOTIFF)
        return cls(first, *(outputs.optional_draft(path, GEOTIFF) for path in others))


class ClassArea(NamedTuple):
    code: int
    name: str
    pixels: int
    hectares: float  # NaN where the imagery has no CRS


class _Tile(NamedTuple):
    layers: list[np.ndarray]  # for each file that was asked for
    tally: Tally


def apply_model(
    model: TrainedModel, imagery: Stack, files: MapFiles, region: Region, job: Job, check: bool
) -> list[ClassArea]:
    """Map any scene that has the model's bands. `check` refuses one on another scale."""
    stack = match_bands(model, imagery, job)
    if check:
        check_values(model, stack, job.stage(0, 0.02))
    return _make_map(model, stack, files, region, job.stage(0.02, 1))


def _make_map(
    model: TrainedModel, stack: Stack, files: MapFiles, region: Region, job: Job
) -> list[ClassArea]:
    """Map `stack`, which has just the bands that the model uses, and give each class's area."""
    part = region.window_on(stack.grid)
    with ExitStack() as resources:
        outside = resources.enter_context(region.outside(stack.grid, job))
        stack = stack.crop(part)
        record = {**model.record, "imagery": [source.name for source in stack.sources]}
        map_writer = MapWriter(files.classes, stack.grid, model.legend, record)
        writers = chain([map_writer], _rule_writers(model, stack.grid, files, job))
        opened = [resources.enter_context(writer) for writer in writers]
        mapper = _Mapper(
            model,
            stack,
            files,
            resources.enter_context(Reader(stack)),
            lambda window: outside(window.shifted(part.col, part.row)),
            GroundAreas(stack.grid),
        )
        windows, memory = _plan(model, stack, files, job)
        tally = Tally.empty(model.legend.size + 1)
        with map_windows(mapper, windows, job, memory) as tiles:
            for window, tile in tiles:
                tally += tile.tally
                for writer, layer in zip(opened, tile.layers):
                    writer.write(window, layer)
        areas = _areas(model, tally)
        map_writer.write_legend(any_unclassified=bool(tally.pixels[-1]))
    _report(areas, stack.grid, job)
    return areas


@dataclass(frozen=True)
class _Mapper:
    """The window function."""

    model: TrainedModel
    stack: Stack
    files: MapFiles
    reader: Reader
    outside: Outside
    ground: GroundAreas

    def __call__(self, window: Window) -> _Tile:
        legend, files = self.model.legend, self.files
        raw, spread = self._valid_pixels(window)
        with_rules = bool(files.confidence or files.rules)
        classes, rules = self.model.classifier.decide(
            raw, self.stack.scales, self.stack.offsets, with_rules
        )
        classes = spread(classes, legend.size + 1)
        layers = [codes_of(classes, legend)]
        if rules is not None and files.confidence:
            layers.append(
                spread(_confidence(rules, self.model.classifier.higher_rule_wins), np.nan)
            )
        if rules is not None and files.rules:
            layers.append(spread(rules, np.nan))
        return _Tile(layers, self.ground.tally(window, classes, legend.size + 1))

    def _valid_pixels(
        self, window: Window
    ) -> tuple[np.ndarray, Callable[[np.ndarray, float], np.ndarray]]:
        """The pixels to classify, and a function that spreads their results over the window."""
        skipped = self.outside(window)
        if skipped is not None and skipped.all():
            raw = np.zeros((len(self.stack.bands), 0), np.float32)
        else:
            block = self.reader.read(window)
            skipped = block.missing() if skipped is None else skipped | block.missing()
            if not skipped.any():
                return block.values, lambda results, fill: results
            raw = block.values.compress(~skipped, axis=1)
        valid = ~skipped

        def spread(results: np.ndarray, fill: float) -> np.ndarray:
            whole = np.full((*results.shape[:-1], len(valid)), fill, results.dtype)
            for row, values in zip(np.atleast_2d(whole), np.atleast_2d(results)):
                row[valid] = values
            return whole

        return raw, spread


def _confidence(rules: np.ndarray, higher_wins: bool) -> np.ndarray:
    """The winner's rule value and its lead over the runner-up."""
    sign = np.float32(1 if higher_wins else -1)
    best, second = rules[0] * sign, np.full_like(rules[0], -np.inf if len(rules) > 1 else np.nan)
    for row in rules[1:]:
        row = row * sign
        second = np.maximum(second, np.minimum(best, row))
        best = np.maximum(best, row)
    return np.array([best * sign, best - second])


def _plan(model: TrainedModel, stack: Stack, files: MapFiles, job: Job) -> tuple[list[Window], int]:
    """Windows that keep every thread busy within the memory limit, and the memory for one."""
    result_bytes = 12 * (model.legend.size + 4) if files.confidence or files.rules else 12
    affordable = (MEMORY_BYTES // job.threads - SCORING_BYTES) // (
        3 * stack.pixel_bytes + result_bytes
    )
    share = stack.grid.width * stack.grid.height // (16 * job.threads)
    windows = stack.windows(min(job.window_pixels, max(min(affordable, share), 2**13)))
    results = result_bytes * windows[0].width * windows[0].height
    return windows, stack.window_bytes(windows) + results + SCORING_BYTES


def _rule_writers(model: TrainedModel, grid: Grid, files: MapFiles, job: Job) -> Iterator[Writer]:
    legend, rule = model.legend, model.classifier.rule
    metadata = {"SPECTRACOVER_RULE": rule}
    if files.confidence:
        names = [f"Winner's {rule}", "Margin over the runner-up"]
        yield Writer(files.confidence, grid, names, FLOAT, np.nan, metadata, job.threads)
    if files.rules:
        yield Writer(files.rules, grid, legend.names, FLOAT, np.nan, metadata, job.threads)


def _areas(model: TrainedModel, tally: Tally) -> list[ClassArea]:
    """Unclassified comes last, and only if there is any."""
    if not tally.pixels.any():
        raise InputError(
            "There is nothing to map: every pixel is masked or is nodata in some band."
        )
    classes = [*model.legend.classes, model.legend.unclassified]
    rows = zip(classes, tally.pixels.tolist(), tally.hectares.tolist())
    areas = [ClassArea(each.code, each.name, pixels, hectares) for each, pixels, hectares in rows]
    return areas if areas[-1].pixels else areas[:-1]


def _report(areas: list[ClassArea], grid: Grid, job: Job) -> None:
    mapped = sum(area.pixels for area in areas)
    job.info("Mapped areas (pixel counts; the accuracy assessment adjusts them for error):")
    for code, name, pixels, hectares in areas:
        size = "" if np.isnan(hectares) else f", {hectares:,.2f} ha"
        job.info(f"  {name} (code {code}): {pixels:,} pixels{size}, {pixels / mapped:.1%}")
    largest = max(areas, key=lambda area: area.pixels)
    if largest.pixels > 0.99 * mapped and len(areas) > 2:
        job.warn(
            f"Nearly the whole map is '{largest.name}'. Check that the imagery is like the "
            "training data."
        )
    if left_out := grid.width * grid.height - mapped:
        job.info(f"  Nodata or masked: {left_out:,} pixels")

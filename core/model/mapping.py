"""Applying a model to a scene: stack -> window -> scores -> labels -> writer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..features.objects import Segments, name_of
from ..features.time_series import TimeSeries
from ..job import Job
from ..language import tr
from ..outputs import GEOTIFF, Outputs, PathLike
from ..raster.areas import Tally
from ..raster.bands import credit_record
from ..raster.class_table import legend_metadata
from ..raster.decoded import computed_once, decoded
from ..raster.grid import Grid
from ..raster.map_writer import MapWriter
from ..raster.mask import NothingToMapError, Region
from ..raster.runner import map_windows
from ..raster.scene_sample import GLANCES, share_sampled
from ..raster.stack import Stack
from ..raster.writer import Writer, optimize_for_cloud
from .feature_rasters import bands_for
from .model import TrainedModel
from .novelty import write_novelty
from .predictor import Predictor
from .priors import priors_on, with_priors
from .value_check import check_values
from .window_mapper import RuleLayers, window_mapper

if TYPE_CHECKING:
    from ..raster.cluster import Cluster
    from .remote import RemoteMapper

FINGERPRINT = "fingerprint"
FLOAT = np.dtype(np.float32)


class MapFiles(NamedTuple):
    classes: Path
    confidence: Path | None = None
    rules: Path | None = None
    novelty: Path | None = None
    cloud_optimized: bool = False
    fingerprint: str = ""  # of all that went into the map, for a rerun to know it by

    @classmethod
    def drafts(cls, outputs: Outputs, classes: PathLike, *others: PathLike | None) -> MapFiles:
        first = outputs.draft(classes, GEOTIFF)
        drafts: list[Any] = [outputs.optional_draft(path, GEOTIFF) for path in others]
        return cls(first, *drafts)

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.classes, self.confidence, self.rules, self.novelty) if path]

    @property
    def layers(self) -> RuleLayers:
        return RuleLayers(bool(self.confidence), bool(self.rules))


class ClassArea(NamedTuple):
    code: int
    name: str
    pixels: int
    hectares: float  # NaN where the imagery has no CRS


def apply_model(
    model: TrainedModel,
    imagery: Stack,
    files: MapFiles,
    region: Region,
    job: Job,
    *,
    check: bool = False,
    scene_priors: bool = False,
    segments: Segments | None = None,
    cluster: Cluster | None = None,
) -> list[ClassArea]:
    """Map any scene that has the model's bands. `check` refuses one on another scale."""
    if cluster and segments is not None:
        raise InputError(tr("Objects are classified on one machine. Leave out the Dask cluster."))
    if scene_priors and model.object_step:
        raise InputError(tr("The classes' shares cannot be re-estimated for a model of objects."))
    stack = given = bands_for(model, imagery, job)
    _check_pixel_size(model, stack, job)
    # A check that would decode much of the scene anyway waits for its copies.
    waits = check and not cluster and share_sampled(stack, GLANCES) > 0.2
    if check and not waits:
        check_values(model, stack, job.stage(0, 0.02))
    with ExitStack() as resources:
        if not cluster:
            halos = bool(model.looks_around or stack.reach.halo or segments is not None)
            twice, needed = bool(waits or scene_priors or files.novelty), region.share_of
            copies = decoded(stack, job, partial(needed, stack.grid), read_twice=twice, halos=halos)
            stack, job = resources.enter_context(copies)
            if waits:
                check_values(model, stack, job.stage(0, 0.02))
            share = region.share_of(stack.grid) if model.looks_around else 0
            stack, job = resources.enter_context(computed_once(stack, job, share))
        priors = priors_on(model, stack, region, job.stage(0.02, 0.05)) if scene_priors else None
        remote = None
        if cluster:
            from .remote import Order, mapper_on

            remote = mapper_on(cluster, model, Order(imagery, region, files.layers, priors))
        model = _with_imagery(with_priors(model, priors), given, imagery)
        return _write_files(model, stack, files, region, job, segments, remote)


def _with_imagery(model: TrainedModel, stack: Stack, imagery: Stack) -> TrainedModel:
    """For the map's record."""
    record = {**model.record, "imagery": [source.name for source in stack.sources]}
    record |= credit_record(imagery.bands)
    if days := sorted(str(band.date) for band in stack.bands if band.date):
        record["date"] = days[len(days) // 2]
    return replace(model, record=record)


def _write_files(
    model: TrainedModel,
    stack: Stack,
    files: MapFiles,
    region: Region,
    job: Job,
    segments: Segments | None,
    remote: RemoteMapper | None,
) -> list[ClassArea]:
    if files.novelty:
        write_novelty(model.exemplars, stack, region, files.novelty, job.stage(0.05, 0.5))
    job = job.stage(0.5 if files.novelty else 0.05, 0.9 if files.cloud_optimized else 1)
    if segments is not None:
        model = replace(model, record={**model.record, "segments": name_of(segments)})
    with Predictor(model, stack) as predictor:
        if not remote:
            job = predictor.condense_once(region.share_of(stack.grid), job)
        if segments is not None:
            part, rules = region.window_on(stack.grid), any(files.layers)
            predictor.decide_objects(segments, part, rules, job.stage(0, 0.7))
        writing = job.stage(0 if segments is None else 0.7, 1)
        areas = _make_map(predictor, files, region, writing, remote)
    for path in files.paths if files.cloud_optimized else ():
        optimize_for_cloud(path, job)
    return areas


def _check_pixel_size(model: TrainedModel, stack: Stack, job: Job) -> None:
    then, now = model.record.get("pixel_size"), stack.grid.pixel_size[0]
    if (model.looks_around or stack.reach.halo) and then and max(then / now, now / then) > 1.5:
        job.warn(
            tr(
                "The model looks at each pixel's surroundings, and was trained on a pixel size of "
                "{:.6g}, not {:.6g}. Resample the imagery to that size, or train again.",
                then,
                now,
            )
        )


def _make_map(
    predictor: Predictor,
    files: MapFiles,
    region: Region,
    job: Job,
    remote: RemoteMapper | None = None,
) -> list[ClassArea]:
    """Write the map, and give each class's area."""
    model, stack = predictor.model, predictor.stack
    part = region.window_on(stack.grid)
    windows, memory = predictor.plan(part, any(files.layers), job)
    with ExitStack() as resources:
        mapper = resources.enter_context(window_mapper(predictor, region, files.layers, job))
        grid = stack.grid.part(part)
        record = model.record | ({FINGERPRINT: files.fingerprint} if files.fingerprint else {})
        if model.trained.groups and model.trained.numbered:
            record["grouped_codes"] = model.trained.codes
        map_writer = MapWriter(files.classes, grid, model.legend, record)
        writers = chain([map_writer], _rule_writers(predictor, grid, files, job))
        opened = [resources.enter_context(writer) for writer in writers]
        work = resources.enter_context(remote(windows[0])) if remote else mapper
        tally = Tally.empty(model.legend.size + 1)
        with map_windows(work, windows, job, memory) as tiles:
            for window, tile in tiles:
                tally += tile.tally
                for writer, layer in zip(opened, tile.layers):
                    writer.write(window.shifted(-part.col, -part.row), layer)
        areas = _areas(model, tally)
        map_writer.write_legend(any_unclassified=bool(tally.pixels[-1]))
    _report(areas, job)
    mapped = int(tally.pixels.sum())
    _report_unmapped(grid.width * grid.height - mapped, mapped, region, _fewest_dates(model), job)
    return areas


def _rule_writers(predictor: Predictor, grid: Grid, files: MapFiles, job: Job) -> Iterator[Writer]:
    legend, rule = predictor.model.legend, predictor.rule
    metadata = {"SPECTRACOVER_RULE": rule}
    if files.confidence:
        names = [f"Winner's {rule}", "Margin over the runner-up"]
        yield Writer(files.confidence, grid, names, FLOAT, np.nan, metadata, job.threads)
    if files.rules:
        metadata |= legend_metadata(legend)
        yield Writer(files.rules, grid, legend.names, FLOAT, np.nan, metadata, job.threads)


def _fewest_dates(model: TrainedModel) -> int:
    """The clear dates that a pixel needs, or 0 if the model is not of a time series."""
    steps = [step for step, _ in model.raw.step.branches] if model.raw else []
    return max((step.fewest for step in steps if isinstance(step, TimeSeries)), default=0)


def _areas(model: TrainedModel, tally: Tally) -> list[ClassArea]:
    """Unclassified comes last, and only if there is any."""
    if not tally.pixels.any():
        raise NothingToMapError(
            tr(
                "There is nothing to map: every pixel has fewer than {} clear dates, or is masked.",
                fewest,
            )
            if (fewest := _fewest_dates(model))
            else tr("There is nothing to map: every pixel is masked or is nodata in some band.")
        )
    classes = [*model.legend.classes, model.legend.unclassified]
    rows = zip(classes, tally.pixels.tolist(), tally.hectares.tolist())
    areas = [ClassArea(each.code, each.name, pixels, hectares) for each, pixels, hectares in rows]
    return areas if areas[-1].pixels else areas[:-1]


def _report(areas: list[ClassArea], job: Job) -> None:
    mapped = sum(area.pixels for area in areas)
    job.info(tr("Mapped areas (pixel counts; the accuracy assessment adjusts them for error):"))
    for code, name, pixels, hectares in areas:
        size = "" if np.isnan(hectares) else f", {hectares:,.2f} ha"
        line = tr("{} (code {}): {:,} pixels{}, {:.1%}", name, code, pixels, size, pixels / mapped)
        job.info(f"  {line}")
    largest = max(areas, key=lambda area: area.pixels)
    if largest.pixels > 0.99 * mapped and len(areas) > 2:
        job.warn(
            tr(
                "Nearly the whole map is '{}'. Check that the imagery is like the training data.",
                largest.name,
            )
        )


def _report_unmapped(left_out: int, mapped: int, region: Region, fewest: int, job: Job) -> None:
    counts = left_out, left_out + mapped
    if fewest:
        line = tr("Fewer than {} clear dates, or masked: {:,} pixels", fewest, left_out)
        warning = tr(
            "Most of the scene is not mapped: {:,} of {:,} pixels have fewer than {} clear dates.",
            *counts,
            fewest,
        )
    else:
        line = tr("Nodata or masked: {:,} pixels", left_out)
        warning = tr(
            "Most of the scene is not mapped: {:,} of {:,} pixels are nodata in some band.", *counts
        )
    if left_out:
        job.info(f"  {line}")
    if left_out > mapped and region.mask is None:
        job.warn(warning)

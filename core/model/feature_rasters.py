"""Rasters of features, which record their step: a model trained on one needs only raw bands."""

from __future__ import annotations

import json
import zlib
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from ..errors import InputError
from ..features.derived import with_features
from ..features.registry import plain_step, step_from
from ..features.union import Branch, FeatureUnion
from ..gdal_scope import gdal, gdal_scope
from ..job import Job
from ..language import tr
from ..raster.bands import Band, Source, Units, display_name
from ..raster.grid import Window
from ..raster.planner import plan_windows
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import MAX_BANDS, Stack
from ..raster.tile import CompletePixels, Reach, Step, try_steps
from ..raster.writer import Writer
from .matching import ModelBand, describe_bands, find_bands, in_training_order
from .model import RawBands, TrainedModel
from .other_dates import needs_dates_or_heights, raw_bands_in
from .raw_spectra import plain_spectra, spectra_from, spectra_of
from .released import upgraded_recipe
from .value_check import as_trained, unchanged_bands

RECIPE_KEY, RAW_FILES = "SPECTRACOVER_RECIPE", "raw_imagery"

# Of a band: its file's name, its number there and, except in released files, a checksum.
Identity = tuple[object, ...]


class Recipe(NamedTuple):
    """What a raster of features records: a step, and the bands that it was made from."""

    step: Step
    bands: list[ModelBand]  # the step takes those that are used
    identities: list[Identity]
    spectra: np.ndarray | None = None  # of the used bands, for checking those of other scenes

    @classmethod
    def of(cls, step: Step, imagery: Stack, used: Container[int]) -> Recipe:
        return cls(step, describe_bands(imagery, used), _identities(imagery.bands))

    def metadata(self, stack: Stack, job: Job) -> dict[str, str]:
        """For the features of `stack`, which has the used bands."""
        pairs = zip(self.identities, self.bands)
        inputs = [{"identity": identity, "band": band._asdict()} for identity, band in pairs]
        spectra = plain_spectra(spectra_of(self.step, stack, job))
        plain = {"recipe": plain_step(self.step), "inputs": inputs, "spectra": spectra}
        return {RECIPE_KEY: json.dumps(plain)}


def write_features(stack: Stack, recipe: Recipe | None, path: Path, job: Job) -> None:
    """The features of the recipe or, without one, of the stack's own steps."""
    metadata = {}
    if recipe:
        used = stack.select([at for at, band in enumerate(recipe.bands) if band.used])
        stack, metadata = used.then(recipe.step), recipe.metadata(used, job)
    if len(stack.names) > MAX_BANDS:
        raise InputError(
            tr(
                "That makes {:,} features; the limit is {:,}. Ask for fewer.",
                len(stack.names),
                MAX_BANDS,
            )
        )

    def features(window: Window) -> np.ndarray:
        tile = reader.read(window)
        for row, gap in zip(tile.values, tile.gaps):
            if gap is not None:
                np.putmask(row, gap, np.nan)
        return tile.values

    waiting = Reach(pixel_bytes=8 * len(stack.names))  # results on their way to the file
    windows, memory = plan_windows(stack, job, waiting)
    writer = Writer(
        path, stack.grid, stack.names, np.dtype(np.float32), np.nan, metadata, job.threads
    )
    with writer, Reader(stack) as reader, map_windows(features, windows, job, memory) as tiles:
        for window, values in tiles:
            writer.write(window, values)


def read_recipe(raster: Source | str) -> Recipe | None:
    """By its path, a virtual raster needs none of its files, which may be gone."""
    name = display_name(raster) if isinstance(raster, str) else raster.name
    with gdal_scope(tr("Cannot open '{}'", name)):
        metadata = (gdal.Open(raster) if isinstance(raster, str) else raster.open()).GetMetadata()
    try:
        plain = upgraded_recipe(metadata, name)
        if plain is None:
            return None
        bands = [ModelBand.read(**each["band"]) for each in plain["inputs"]]
        step, used = step_from(plain["recipe"]), sum(band.used for band in bands)
        try_steps((step,), used)
        identities = [tuple(each["identity"]) for each in plain["inputs"]]
        return Recipe(step, bands, identities, spectra_from(plain.get("spectra"), used))
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(
            tr(
                "The recipe in the metadata of '{}' cannot be read ({}). Make the file again.",
                name,
                error,
            )
        ) from error


def with_raw_bands(model: TrainedModel, imagery: Stack) -> TrainedModel:
    """The model, knowing how to make whichever of its bands are features."""
    if imagery.steps:
        raw = tuple(describe_bands(replace(imagery, steps=())))
        record = {**model.record, "training_imagery": [each.name for each in imagery.sources]}
        return replace(
            model, raw=RawBands(raw, cast(FeatureUnion, imagery.steps[0])), record=record
        )
    recipes = _recipes(imagery)
    features = {
        (source, name): (branch, at)
        for branch, (source, recipe) in enumerate(recipes.items())
        for at, name in enumerate(recipe.step.names)
    }
    origins = [features.get((band.source, band.name)) for band in imagery.bands]
    if not any(origins[at] for at in model.used):
        return model
    others = [at for at, origin in enumerate(origins) if not origin]
    parts = list(recipes.values())
    places = [[band.source for band in imagery.bands].index(source) for source in recipes]
    ranks = [[place] * len(part.bands) for place, part in zip(places, parts)]
    if kept := [at for at in others if model.bands[at].used]:
        step = CompletePixels(tuple(str(imagery.bands[at]) for at in kept))
        identities = _identities([imagery.bands[at] for at in others])
        parts.append(Recipe(step, [model.bands[at] for at in others], identities))
        ranks.append(others)
    columns = [origins[at] or (len(recipes), kept.index(at)) for at in model.used]
    size = min(len(each) for part in parts for each in part.identities)
    parts = [part._replace(identities=[each[:size] for each in part.identities]) for part in parts]
    # A raw band stands where it was given or, failing that, where its features were.
    rank = {each: at for part, ats in zip(parts, ranks) for each, at in zip(part.identities, ats)}
    order = sorted(rank, key=rank.__getitem__)
    record = {**model.record, RAW_FILES: list(dict.fromkeys(each[0] for each in order))}
    return replace(model, raw=_joined(parts, order, columns), record=record)


def _joined(
    recipes: list[Recipe], order: list[Identity], columns: list[tuple[int, int]]
) -> RawBands:
    """A raw band that several recipes take is listed once."""
    raw = dict.fromkeys(order, ModelBand(used=False))
    for _, bands, identities, _ in recipes:
        for identity, band in zip(identities, bands):
            raw[identity] = band._replace(used=band.used or raw[identity].used)
    used = [identity for identity, band in raw.items() if band.used]
    branches = [
        Branch(step, [used.index(each) for each, band in zip(identities, bands) if band.used])
        for step, bands, identities, _ in recipes
    ]
    spectra = [recipe.spectra for recipe in recipes]
    return RawBands(tuple(raw.values()), FeatureUnion(branches, columns), spectra)


def bands_for(model: TrainedModel, imagery: Stack, job: Job) -> Stack:
    """The bands that the model uses, in its order. Features that are not given are computed."""
    imagery = in_training_order(model.record.get("training_imagery", ()), imagery)
    plain = imagery.select(
        [at for at, b in enumerate(imagery.bands) if b.units is not Units.HEIGHT]
    )
    if model.raw and needs_dates_or_heights(model.raw):
        stack, step = raw_bands_in(model.raw, imagery, job)
    elif model.raw and not _has_features(model, model.raw, plain):
        plain = in_training_order(model.record.get(RAW_FILES, ()), plain)
        stack, step = find_bands(model.raw.bands, plain, job), model.raw.step
    else:
        return as_trained(model, find_bands(model.bands, plain, job), job)
    part, places = unchanged_bands(model)
    if places:
        read = dict(zip(places, as_trained(part, stack.select(places), job).bands))
        stack = replace(stack, bands=tuple(read.get(at, b) for at, b in enumerate(stack.bands)))
    job.info(tr("The model's features are computed from these bands."))
    return stack.then(step.on_scene(stack, job.stage(0, 0)))


def _has_features(model: TrainedModel, raw: RawBands, imagery: Stack) -> bool:
    """Whether the imagery is like the model's own bands, and not the raw ones."""
    learned = [step.plain() for step, _ in raw.step.branches if step.is_learned]
    for source, (step, *_) in _recipes(imagery).items():
        if step.is_learned and step.plain() not in learned:
            raise InputError(
                tr(
                    "The features in '{}' were fitted anew, so they do not mean what the model's "
                    "did. Give the raw bands instead: the model computes its own features.",
                    source.name,
                )
            )
    wanted = {model.bands[at].name for at in model.used} - {band.name for band in raw.bands}
    names = {band.name for band in imagery.bands}
    # Another program's NDVI has no name, and is taken by its position like any unnamed band.
    unnamed = not learned and not any(names) and len(imagery.bands) == len(model.bands)
    return wanted <= names or (unnamed and len(model.bands) != len(raw.bands))


def learnable(imagery: Stack, job: Job, **options: Any) -> Stack:
    """The imagery as a method is to see it. For `options`, see DERIVED_OPTIONS."""
    has_heights = imagery.bands[-1].units is Units.HEIGHT
    asked = options.get("indices") or options.get("pretrained") or has_heights
    undated = imagery.select([at for at, band in enumerate(imagery.bands) if not band.date])
    recipes = _recipes(undated) if asked or imagery.is_series else {}
    # No other scene could be given such features, unless the model computes them from plain bands.
    fitted = [source.name for source, recipe in recipes.items() if recipe.step.is_learned]
    if fitted and asked:
        raise InputError(
            tr(
                "'{}' holds features that were fitted to one scene, which cannot be joined with "
                "added features. Leave it out, and use the classifier's option for context.",
                fitted[0],
            )
        )
    return imagery if fitted else with_features(imagery, job, **options)


def _recipes(imagery: Stack) -> dict[Source, Recipe]:
    return {source: recipe for source in imagery.sources if (recipe := read_recipe(source))}


def _identities(bands: Sequence[Band]) -> list[Identity]:
    sums = {source: _checksum(source) for source in {band.source for band in bands}}
    return [(band.source.name, band.index, sums[band.source]) for band in bands]


def _checksum(source: Source) -> int:
    """Of a few pixels in the middle, which tell 2020/B04.tif from 2021/B04.tif."""
    col, row = source.grid.width // 2, source.grid.height // 2
    area = col, row, min(col, 256) or 1, 1
    values = source.read(lambda dataset: dataset.GetRasterBand(1).ReadAsArray(*area))
    return zlib.crc32(values.tobytes())

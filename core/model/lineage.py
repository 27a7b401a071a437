"""Models that were trained on a raster of context features, and applying them to raw bands."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..raster.bands import Band, Source
from ..raster.decoded import decoded
from ..raster.screening import useful_bands
from ..raster.stack import MAX_BANDS, Stack
from ..spatial.components import fit_recipe
from ..spatial.feature_raster import RECIPE_KEY, computed_bands, write_features
from ..spatial.recipe import Context, Recipe
from .bands import Lineage, ModelBand
from .matching import describe_bands, find_bands, in_training_order
from .model import TrainedModel
from .value_check import as_trained

Identity = tuple[str, int]  # of a band: its file's name and its number there


def make_features(context: Context, imagery: Stack, path: Path, seed: int, job: Job) -> None:
    with decoded(imagery, job) as (plain, job):
        _make_features(context, plain, path, seed, job)


def _make_features(context: Context, imagery: Stack, path: Path, seed: int, job: Job) -> None:
    used = useful_bands(imagery, job.stage(0, 0.02))
    stack = imagery.select(used)
    recipe = fit_recipe(context, stack, seed, job.stage(0.02, 0.05))
    if len(recipe.names) > MAX_BANDS:
        raise InputError(
            tr(
                "That makes {:,} features; the limit is {:,}. Ask for fewer components or radii.",
                len(recipe.names),
                MAX_BANDS,
            )
        )
    job.info(tr("{} features, from {} components.", len(recipe.names), recipe.components))
    inputs = [
        {"identity": _identity(band), "band": described._asdict()}
        for band, described in zip(imagery.bands, describe_bands(imagery, used))
    ]
    write_features(stack, recipe, inputs, path, job.stage(0.05, 1))


def with_lineage(model: TrainedModel, imagery: Stack) -> TrainedModel:
    """The model, knowing how to make whichever of its bands are context features."""
    carried = _carried(imagery)
    if not carried:
        return model
    raw: dict[Identity, ModelBand] = {}

    def place(identity: Identity, band: ModelBand) -> int:
        raw[identity] = band._replace(used=band.used or raw.get(identity, band).used)
        return list(raw).index(identity)

    recipes: list[tuple[Recipe, list[int]]] = []
    columns = {}
    for source, (recipe, inputs) in carried.items():
        places = [(place(identity, band), band.used) for identity, band in inputs]
        columns[source] = {name: (len(recipes), at) for at, name in enumerate(recipe.names)}
        recipes.append((recipe, [at for at, used in places if used]))
    origins = [
        columns.get(band.source, {}).get(band.name) or (Lineage.RAW, place(_identity(band), known))
        for band, known in zip(imagery.bands, model.bands)
    ]
    lineage = Lineage(tuple(raw.values()), recipes, [origins[at] for at in model.used])
    derived = any(maker != Lineage.RAW for maker, _ in lineage.origins)
    return replace(model, lineage=lineage) if derived else model


def bands_for(model: TrainedModel, imagery: Stack, job: Job) -> Stack:
    """The bands that the model uses, in its order. Features that are not given are computed."""
    lineage = model.lineage
    imagery = in_training_order(model.record.get("training_imagery", ()), imagery)
    if lineage is None:
        return as_trained(model, find_bands(model.bands, imagery, job), job)
    known = [recipe.plain() for recipe, _ in lineage.recipes]
    for source, (recipe, _) in _carried(imagery).items():
        if recipe.plain() not in known:
            raise InputError(
                tr(
                    "The features in '{}' were fitted anew, so they do not mean what the model's "
                    "did. Give the raw bands instead: the model computes its own features.",
                    source.name,
                )
            )
    names = {band.name for band in imagery.bands}
    features = [at for at, (maker, _) in zip(model.used, lineage.origins) if maker != Lineage.RAW]
    if all(model.bands[at].name in names for at in features):
        return find_bands(model.bands, imagery, job)
    stack = find_bands(lineage.bands, imagery, job)
    job.info(tr("The model's context features are computed from these bands."))
    raw = dict(zip((at for at, band in enumerate(lineage.bands) if band.used), stack.bands))
    made = [
        computed_bands(replace(stack, bands=tuple(raw[at] for at in inputs)), recipe)
        for recipe, inputs in lineage.recipes
    ]
    bands = [raw[at] if maker == Lineage.RAW else made[maker][at] for maker, at in lineage.origins]
    return replace(stack, bands=tuple(bands))


def _carried(imagery: Stack) -> dict[Source, tuple[Recipe, Sequence[tuple[Identity, ModelBand]]]]:
    """The recipe and the inputs of each raster of features."""
    found = {}
    for source in imagery.sources:
        with gdal_scope(tr("Cannot open '{}'", source.path)):
            text = source.open().GetMetadataItem(RECIPE_KEY)
        try:
            if text:
                found[source] = _parsed(json.loads(text))
        except (LookupError, TypeError, ValueError) as error:
            raise InputError(
                tr(
                    "The recipe in the metadata of '{}' is damaged. Make the file again.",
                    source.name,
                )
            ) from error
    return found


def _parsed(plain: dict[str, Any]) -> tuple[Recipe, Sequence[tuple[Identity, ModelBand]]]:
    inputs = [(tuple(each["identity"]), ModelBand.read(**each["band"])) for each in plain["inputs"]]
    return Recipe.from_plain(plain["recipe"]), inputs


def _identity(band: Band) -> Identity:
    return band.source.name, band.index

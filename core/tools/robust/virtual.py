"""A selection of robust features as a virtual raster, and applying it to any other scene."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from ...errors import InputError, listing
from ...features.robust import DIFFERENCE, RobustFeatures
from ...job import Job
from ...language import tr
from ...model.feature_rasters import Recipe, read_recipe
from ...model.matching import ModelBand, find_bands
from ...raster.sensors import band_roles
from ...raster.stack import Stack
from ...raster.virtual import Formula, stack_xml


def write_selection(recipe: Recipe, stack: Stack, draft: Path, job: Job) -> None:
    """`stack` has the bands that the recipe uses."""
    step = cast(RobustFeatures, recipe.step)
    formulas = [
        Formula(
            name,
            [(stack.bands[at], *feature.line(step.levels)) for at in feature.bands],
            "norm_diff" if feature.kind == DIFFERENCE else "",
        )
        for name, feature in zip(step.names, step.features)
    ]
    folder = draft.parents[1]  # where it will stand
    xml = stack_xml(stack, (), folder, recipe.metadata(stack, job), formulas)
    draft.write_text(xml, encoding="utf-8")


def selection_on(path: str, imagery: Stack, sensor: str | None, job: Job) -> tuple[Recipe, Stack]:
    """The selection in a file, matched to another scene, and the bands there that it uses."""
    recipe = read_recipe(path)
    if not recipe or not isinstance(step := recipe.step, RobustFeatures):
        raise InputError(
            tr("'{}' holds no selection. Give a VRT that 'Robust features' wrote.", path)
        )
    kept, stack = counterparts(recipe.bands, step.roles, imagery, sensor, job)
    if lacking := [name for at, name in enumerate(step.band_names) if at not in kept]:
        raise InputError(
            tr(
                "'{}' has no band like {}. Select the features again with it as the target "
                "scene, or with those bands left out.",
                imagery.sources[0].name,
                listing(lacking),
            )
        )
    return recipe._replace(step=step.on_scene(stack, job)), stack


def roles_of(stack: Stack, sensor: str | None) -> list[str]:
    roles = {at: role for role, at in band_roles(stack.bands, sensor).items()}
    return [roles.get(at, "") for at in range(len(stack.bands))]


def counterparts(
    bands: Sequence[ModelBand], roles: Sequence[str], imagery: Stack, sensor: str | None, job: Job
) -> tuple[list[int], Stack]:
    """Which of the used bands the imagery has, and those. Another sensor's are found by role."""
    theirs = band_roles(imagery.bands, sensor)
    kept = [at for at, role in enumerate(roles) if role in theirs]
    by_role = imagery.select([theirs[roles[at]] for at in kept])
    if len(kept) < len(roles):
        try:
            found = find_bands(bands, imagery, job.quiet())
            if all(found.bands[at] == band for at, band in zip(kept, by_role.bands)):
                return list(range(len(roles))), find_bands(bands, imagery, job)  # now with its log
        except InputError as error:
            if not kept:
                raise InputError(
                    tr(
                        "'{}' does not have the training scene's bands. If it is from another "
                        "sensor, name both sensors. ({})",
                        imagery.sources[0].name,
                        error,
                    )
                ) from error
    paired = (f"{roles[at]}: {band}" for at, band in zip(kept, by_role.bands))
    job.info(tr("The other scene's bands, by role: {}.", listing(paired, 16)))
    return kept, by_role

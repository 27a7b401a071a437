"""A selection of features: written as a virtual raster, and read back for any other scene."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..model.matching import find_bands
from ..model.model import ModelBand
from ..raster.scene_sample import sample_scene
from ..raster.stack import Stack
from ..raster.virtual import Formula, stack_xml
from ..sensors import band_roles
from .covers import OTHER_UNIT, Covers, Levels, Match
from .features import BAND, DARK, DIFFERENCE, KINDS, Feature

KEY, VERSION = "SPECTRACOVER_FEATURES", 1
FEWEST_PIXELS = 200
DOUBTFUL = 1.0  # a match with more surprise than this may be wrong


class Recipe(NamedTuple):
    bands: list[ModelBand]  # all of the training imagery's. The rest is of those that are used
    names: list[str]
    roles: list[str]  # empty where unknown
    features: list[Feature]
    covers: Covers

    def write(self, stack: Stack, levels: Levels, path: Path, folder: Path) -> None:
        """`stack` has the bands that are used. `folder` is where the file will stand."""
        formulas = [
            Formula(
                each.name(self.names),
                [(stack.bands[at], *each.line(levels)) for at in each.bands],
                "norm_diff" if each.kind == DIFFERENCE else "",
            )
            for each in self.features
        ]
        record = {
            **self._asdict(),
            "version": VERSION,
            "bands": [band._asdict() for band in self.bands],
            "covers": {name: array.tolist() for name, array in self.covers._asdict().items()},
        }
        xml = stack_xml(stack, (), folder, {KEY: json.dumps(record)}, formulas)
        path.write_text(xml, encoding="utf-8")

    def on(self, imagery: Stack, sensor: str | None, job: Job) -> tuple[Stack, Levels]:
        """The bands of another scene that stand for those used, and its levels."""
        kept, stack = counterparts(self.bands, self.roles, imagery, sensor, job)
        if lacking := [name for at, name in enumerate(self.names) if at not in kept]:
            raise InputError(
                tr(
                    "'{}' has no band like {}. Select the features again with it as the target "
                    "scene, or with those bands forced out.",
                    imagery.sources[0].name,
                    listing(lacking),
                )
            )
        levels = matched(self.covers, stack, job)[0].levels
        unmatched = [at for f in self.features if f.kind in (BAND, DARK) for at in f.bands]
        if off := [self.names[at] for at in unmatched if abs(np.log(levels.gain[at])) > OTHER_UNIT]:
            raise InputError(
                tr(
                    "'{}' is on another scale, and the selection takes these bands as they are: "
                    "{}. Select the features again with it as the target scene.",
                    imagery.sources[0].name,
                    listing(off),
                )
            )
        return stack, levels


def read_recipe(path: str) -> Recipe:
    with gdal_scope(tr("Cannot open '{}'", path)):
        text = gdal.Open(path).GetMetadataItem(KEY)
    if not text:
        raise InputError(
            tr("'{}' holds no selection. Give a VRT that 'Robust features' wrote.", path)
        )
    try:
        return _recipe(json.loads(text))
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(tr("The selection in '{}' cannot be read: {}.", path, error)) from error


def _recipe(record: dict) -> Recipe:
    if record["version"] > VERSION:
        raise ValueError(tr("it is from a newer Spectracover"))
    names = [str(name) for name in record["names"]]
    covers = Covers(**{name: np.array(value, float) for name, value in record["covers"].items()})
    features = [Feature(KINDS[KINDS.index(k)], tuple(bands)) for k, bands in record["features"]]
    bands = [ModelBand(**band) for band in record["bands"]]
    if not sum(band.used for band in bands) == len(names) == len(record["roles"]):
        raise ValueError(tr("its bands do not match"))
    levels = covers.match(np.ones((len(names), 2))).levels  # so that misfits fail here
    for each in features:
        each.of(np.ones((len(names), 2)), levels)
    return Recipe(bands, names, record["roles"], features, covers)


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


def matched(covers: Covers, stack: Stack, job: Job) -> tuple[Match, np.ndarray]:
    """How another scene compares with the training scene, and the patches that show it."""
    sample, name = sample_scene(stack, job), stack.sources[0].name
    if len(sample.ids) < FEWEST_PIXELS or not np.ptp(sample.values, axis=1).any():
        raise InputError(
            tr(
                "'{}' is too small or too even to be matched with the training scene. Give a "
                "varied scene of at least {} valid pixels.",
                name,
                FEWEST_PIXELS,
            )
        )
    match = covers.match(sample.values)
    if match.surprise > DOUBTFUL:
        job.warn(
            tr(
                "The land cover of '{}' is very unlike the training scene's, so its matched "
                "bands may be off. Mask any cloud, and check the map against some reference.",
                name,
            )
        )
    return match, sample.patches

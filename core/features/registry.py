"""Every kind of feature step, by its name in files."""

from __future__ import annotations

from typing import Any

from ..errors import InputError
from ..language import tr
from ..packages import Registry
from ..raster.tile import Step

STEPS: Registry[type[Step]] = Registry(
    {
        "bands": "raster.tile.CompletePixels",
        "context": "features.context.ContextFeatures",
        "indices": "features.indices.SpectralIndices",
        "objects": "features.objects.ObjectStatistics",
        "pretrained": "features.pretrained.step.PretrainedFeatures",
        "robust": "features.robust.RobustFeatures",
        "series": "features.time_series.TimeSeries",
        "terrain": "features.terrain.Terrain",
        "union": "features.union.FeatureUnion",
    }
)


class NewerFormatError(InputError):
    """A file names a step or a classifier that this version does not have."""


def plain_step(step: Step) -> dict[str, Any]:
    return {"kind": step.kind, **step.plain()}


def step_from(plain: dict[str, Any]) -> Step:
    if plain["kind"] not in STEPS:
        raise NewerFormatError(tr("It was made by a newer Spectracover. Update the plugin."))
    return STEPS[plain["kind"]].from_plain(plain)

"""What a script hands over, as the core's values. GDAL is imported only once it is needed."""

from __future__ import annotations

from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..core import job as jobs
from ..core.language import tr
from ..core.packages import require
from ..threads import thread_limit

if TYPE_CHECKING:
    from ..core.raster.stack import Stack
    from ..core.spatial.objects import Segments


@dataclass(frozen=True)
class Job(jobs.Job):
    """A run's log, progress, cancel and threads. Within QGIS, its thread limit is the default."""

    threads: int = field(default_factory=thread_limit)


def as_job(job: jobs.Job | None) -> jobs.Job:
    return job or Job()


def as_stack(imagery: Any, bands: Any, job: jobs.Job) -> Stack:
    stack = adapter().as_stack(imagery, job)
    from ..core.raster.band_choice import BANDS, chosen_bands

    return chosen_bands(stack, None if bands is None else BANDS.clean(bands), job)


def as_segments(segments: Any) -> Segments | None:
    if segments is None:
        return None
    return adapter().as_band_or_features(segments, tr("a raster of segments"))


def adapter() -> ModuleType:
    require("osgeo.gdal", "gdal", tr("Reading files"))
    from .. import inputs

    return inputs

"""Maps and composites on a cluster: what is sent to the workers, and what they make of it."""

from __future__ import annotations

import platform
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from ... import __version__
from ..gdal_scope import gdal, gdal_silence, read_bytes
from ..job import Job
from ..language import later, tr
from ..raster.cluster import SAME_SETUP, Cluster, ClusterError
from ..raster.grid import Window
from ..raster.mask import Region
from ..raster.runner import Elsewhere
from ..raster.stack import Stack
from ..raster.vectors.features import Feature, Features
from .feature_rasters import bands_for
from .file import model_bytes, model_from_bytes
from .model import TrainedModel
from .predictor import Predictor
from .priors import with_priors
from .window_mapper import MappedWindow, RuleLayers, window_mapper

SAMPLE_BYTES = 2**14
VIEWERS_FILES = (".aux.xml", ".ovr")  # which come and go as a raster is looked at
UNSEEN = later("A worker on '{}' cannot see '{}'.")
DIFFERENT = later("A worker on '{}' sees a different file at '{}'.")
SHARE_IT = later(
    "Workers read the imagery themselves, so put it on storage that every machine reaches by the "
    "same path."
)

OpenWork = Callable[..., AbstractContextManager[Callable[[Window], Any]]]
# Takes the largest window.
RemoteMapper = Callable[[Window], AbstractContextManager[Elsewhere[Window, MappedWindow]]]


@dataclass(frozen=True)
class Order:
    """One map, as plain values."""

    imagery: Stack
    region: Region
    layers: RuleLayers
    priors: list[float] | None


def data_files(files: list[str]) -> list[str]:
    return [file for file in dict.fromkeys(files) if not file.endswith(VIEWERS_FILES)]


def mapper_on(cluster: Cluster, model: TrainedModel, order: Order) -> RemoteMapper:
    sent = cluster.send_once(model, model_bytes, model_from_bytes)
    plain = sent, order.imagery, order.layers, order.priors
    mapper = send_work(cluster, _mapper, order.region, order.imagery.files, *plain)
    floats = 2 * order.layers.confidence + model.legend.size * order.layers.rules
    pixel_bytes = model.legend.dtype.itemsize + 4 * floats
    return lambda window: cluster.running(mapper, pixel_bytes * window.size)


def send_work(
    cluster: Cluster, opened: OpenWork, region: Region, files: list[str], *plain: Any
) -> Any:
    """For `Cluster.running`: the function in `opened(region, *plain)`, which reads `files`."""
    if isinstance(mask := region.mask, Features):  # its attributes may be Qt's objects
        rows = [Feature(row.id, row.wkb, {}) for row in mask.rows]
        region = replace(region, mask=Features(mask.name, mask.crs, (), rows))
    else:
        files = [*files, *region.files]
    return cluster.send(_Work, _Expected.of(files), opened, region, *plain)


@dataclass(frozen=True)
class _Expected:
    """What every worker must find, also one that joins in the middle of a run."""

    version: str
    samples: dict[str, tuple[int, int] | None]

    @classmethod
    def of(cls, files: list[str]) -> _Expected:
        return cls(__version__, {file: _sample(file) for file in data_files(files)})

    def check(self) -> None:
        host = platform.node()
        if self.version != __version__:
            fault = tr("A worker on '{}' has Spectracover {}.", host, __version__)
            raise ClusterError(f"{fault} {tr(SAME_SETUP)}")
        for file, expected in self.samples.items():
            if (found := _sample(file)) != expected:
                fault = tr(UNSEEN if found is None else DIFFERENT, host, file)
                raise ClusterError(f"{fault} {tr(SHARE_IT)}")


def _sample(file: str) -> tuple[int, int] | None:
    """A file's size, and a checksum of its middle."""
    with gdal_silence():
        status = gdal.VSIStatL(file)
    if status and status.IsDirectory():
        return 0, 0
    content = status and read_bytes(file, SAMPLE_BYTES, status.size // 2)
    return None if content is None else (status.size, zlib.crc32(content))


class _Work:
    """Its files close when Dask drops it, at the end of the run."""

    def __init__(self, expected: _Expected, opened: OpenWork, *plain: Any) -> None:
        expected.check()
        self._resources = ExitStack()
        self._function = self._resources.enter_context(opened(*plain))

    def __call__(self, window: Window) -> Any:
        return self._function(window)


@contextmanager
def _mapper(
    region: Region,
    model: TrainedModel,
    imagery: Stack,
    layers: RuleLayers,
    priors: list[float] | None,
) -> Iterator[Callable[[Window], MappedWindow]]:
    job = Job().quiet()
    predictor = Predictor(with_priors(model, priors), bands_for(model, imagery, job))
    with predictor, window_mapper(predictor, region, layers, job) as mapper:
        yield mapper

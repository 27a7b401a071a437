"""What step 1 chose, as plain values whose slow parts any worker may ask for."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from qgis.core import QgsMapLayer, QgsRasterLayer

from .. import layers
from ..core.job import Job
from ..core.language import tr
from ..core.model.feature_rasters import learnable
from ..core.raster.bands import Band
from ..core.raster.class_map import single_band
from ..core.raster.mask import Region
from ..core.raster.stack import Stack, with_heights

Value = TypeVar("Value")


class Once(Generic[Value]):
    """Keeps the result of the first work that ends. Other threads wait for it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._found: list[Value] = []

    def __call__(self, work: Callable[[], Value]) -> Value:
        with self._lock:
            self._found = self._found or [work()]
            return self._found[0]


@dataclass(frozen=True)
class ChosenImagery:
    bands: Stack  # those that are ticked, on the ticked dates
    heights: tuple[Band, ...]
    indices: tuple[str, ...]
    sensor: str | None  # which matters only to indices and pretrained features
    _raw: Once[Stack] = field(default_factory=Once, compare=False)
    _features: dict[str, Once[Stack]] = field(default_factory=dict, compare=False)

    def raw(self, job: Job) -> Stack:
        """What a model is applied to."""
        if not self.heights:
            return self.bands
        heights = single_band(list(self.heights), tr("a height model"))
        return self._raw(lambda: with_heights(self.bands, heights, job))

    def features(self, job: Job, **pretrained: Any) -> Stack:
        """What a method learns from. It may ask for more, by the PRETRAINED_OPTIONS."""
        options = {"indices": list(self.indices) or None, "sensor": self.sensor}
        once = self._features.setdefault(repr(pretrained), Once())
        return once(lambda: learnable(self.raw(job), job, **options, **pretrained))


def study_area(layer: QgsMapLayer | None) -> Callable[[], Region]:
    """A function, for any thread, that gives the layer as it is now."""
    if layer is None:
        return Region
    if isinstance(layer, QgsRasterLayer):
        region = Region(single_band(layers.bands_of(layer), tr("a mask")))
        return lambda: region
    read, once = layers.snapshot(layer), Once[Region]()
    return lambda: once(lambda: Region(read()))

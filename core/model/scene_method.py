"""Methods that need more than single pixels: to train, to map, or both."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from ..classifiers.base import Classifier, Decision
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..options import Option, settle
from ..spatial.image import Image, Reach
from ..spatial.options import CONTEXT, OBJECTS, SMOOTHING
from ..training.samples import Samples
from .bands import ModelBand

if TYPE_CHECKING:
    from ..raster.grid import Window
    from ..raster.stack import Stack
    from ..training.labels import LabelSource
    from .model import TrainedModel


class SceneMethod:
    """Declared like a classifier, but it trains on the whole scene."""

    id: ClassVar[str]
    title: ClassVar[str]
    description: ClassVar[str]
    options: ClassVar[tuple[Option, ...]] = ()
    rule: ClassVar[str]

    def __init__(self, **settings: Any) -> None:
        self.settings = settle(self.options, settings, self.id)

    def train(self, imagery: Stack, labels: LabelSource, seed: int, job: Job) -> TrainedModel:
        raise NotImplementedError

    def train_on_samples(
        self, samples: Samples, bands: Sequence[ModelBand], seed: int, job: Job
    ) -> TrainedModel:
        """For a table of pixels, if the method can do without the scene."""
        raise InputError(tr("{} looks at the whole scene. Give it imagery, not an array.", self.id))


class ImageClassifier(Classifier):
    """Maps a window from its surroundings too. Its `prepare` sets `class_count` and `reach`."""

    reach: Reach

    def decide_image(self, image: Image, window: Window, with_rules: bool) -> Decision:
        """A column for each pixel of `window`, row by row. `image` is the window with its halo.

        Whatever it gives for pixels that are not valid is replaced by nodata.
        """
        raise NotImplementedError


def spatial_options(method: type[Classifier | SceneMethod]) -> tuple[Option, ...]:
    """The options that add context to a method which has none of its own."""
    return () if issubclass(method, SceneMethod) else (CONTEXT, SMOOTHING, OBJECTS)

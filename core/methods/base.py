"""Methods that need the whole scene to train."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..model.matching import ModelBand
from ..model.model import TrainedModel
from ..options import Flag, Integer, Option, settle
from ..raster.stack import Stack
from ..samples.labels import LabelSource
from ..samples.samples import Samples

NARROWEST_GAP, WIDEST_GAP = 2, 12
TRY_CONTEXT = Flag(
    "context",
    "Try spatial context",
    "Also try each pixel's surroundings, as far as the edges of its field. This helps where "
    "fields and stands are many pixels wide.",
    default=True,
)
GAP = Integer(
    "gap",
    "Gap between training and test pixels",
    "Neighbours are so alike that they would flatter a test, so no pixel this near to a test "
    "pixel is trained on. Left "
    "empty, it is half the distance from a typical pixel of the scene to the nearest label, from "
    f"{NARROWEST_GAP} to {WIDEST_GAP}.",
    high=500,
    advanced=True,
)


class SceneMethod:
    """Declared like a classifier, but it trains on the whole scene."""

    id: ClassVar[str]
    title: ClassVar[str]
    description: ClassVar[str]
    options: ClassVar[tuple[Option, ...]] = ()
    rule: ClassVar[str]
    gives_probabilities, learns_from_library = True, False

    def __init__(self, **settings: Any) -> None:
        self.settings = settle(self.options, settings, self.id)

    def check_ready(self) -> None:
        """Raise now for whatever would stop `train`, whatever the scene."""

    def train(self, imagery: Stack, labels: LabelSource, seed: int, job: Job) -> TrainedModel:
        raise NotImplementedError

    def train_on_samples(
        self, samples: Samples, bands: Sequence[ModelBand], seed: int, job: Job
    ) -> TrainedModel:
        """For a table of pixels, if the method can do without the scene."""
        raise InputError(tr("{} looks at the whole scene. Give it imagery, not an array.", self.id))

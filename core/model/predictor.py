"""A model's decisions for any window of a scene, in memory."""

from __future__ import annotations

import numpy as np

from ..classifiers.base import Decision
from ..classifiers.kernels import columns_of
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.grid import Window
from ..raster.runner import MEMORY_BYTES, map_windows
from ..raster.stack import Stack
from ..spatial.feature_raster import computing_reach
from ..spatial.image import NO_REACH, Reach
from ..spatial.reading import ImageReader, Read, square_windows
from .decisions import averaged, decide_image, decide_smoothly, spread
from .lineage import bands_for
from .model import TrainedModel


class Predictor:
    """Works from any thread inside its block. `stack` has just the bands that the model uses."""

    def __init__(self, model: TrainedModel, stack: Stack, read: Read | None = None) -> None:
        if model.objects:
            raise InputError(
                tr(
                    "This model classifies objects by their statistics, so it needs segments. "
                    "Segment the imagery at the scale that was used in training."
                )
            )
        self.model, self.stack = model, stack
        self.rule, self.higher_rule_wins = model.rule, model.higher_rule_wins
        self._reader = ImageReader(stack, model.recipe, read)
        self._guides = ImageReader(stack, model.smoothing.guide if model.smoothing else None, read)
        self._partner = Predictor(model.partner, stack, read) if model.partner else None

    def __enter__(self) -> Predictor:
        return self

    def __exit__(self, *exception: object) -> None:
        self._reader.__exit__(*exception)
        self._guides.__exit__(*exception)
        if self._partner:
            self._partner.__exit__(*exception)

    def plan(self, part: Window, with_rules: bool, job: Job) -> tuple[list[Window], int]:
        """Windows of `part` that keep every thread busy, and the memory for one."""
        if not self._partner:
            return self._own_plan(part, with_rules, job)
        plans = self._own_plan(part, True, job), self._partner.plan(part, True, job)
        return max((windows for windows, _ in plans), key=len), max(size for _, size in plans)

    def _own_plan(self, part: Window, with_rules: bool, job: Job) -> tuple[list[Window], int]:
        result_bytes = 12 * (self.model.legend.size + 4) if with_rules else 12
        scoring = self.model.classifier.working_bytes
        if reach := self.model.reach or computing_reach(self.stack):
            reach = reach._replace(
                pixel_bytes=reach.pixel_bytes + result_bytes, fixed_bytes=scoring
            )
            return square_windows(self.stack, reach, job, part, self.model.recipe)
        stack = self.stack.crop(part)
        affordable = (MEMORY_BYTES // job.threads - scoring) // (
            3 * stack.pixel_bytes + result_bytes
        )
        share = part.size // (16 * job.threads)
        windows = stack.windows(min(job.window_pixels, max(min(affordable, share), 2**13)))
        results = result_bytes * windows[0].size
        memory = stack.window_bytes(windows) + results + scoring
        return [window.shifted(part.col, part.row) for window in windows], memory

    def decide(
        self, window: Window, with_rules: bool = False, skipped: np.ndarray | None = None
    ) -> Decision:
        """A column for each pixel. Nodata and `skipped` get the legend's size + 1, and NaN."""
        size = self.model.legend.size
        if skipped is not None and skipped.all():
            rules = np.zeros((size, 0), np.float32) if with_rules else None
            return spread(
                Decision(np.zeros(0, np.min_scalar_type(size + 1)), rules), ~skipped, size
            )
        if self._partner:
            other = self._partner.decide(window, True, skipped)
            return averaged(self._decide_image(window, True, skipped), other, with_rules)
        if self.model.reach:
            return self._decide_image(window, with_rules, skipped)
        block = self._reader.read_as_stored(window)
        wanted = ~(block.missing() if skipped is None else skipped | block.missing())
        raw = block.values if wanted.all() else columns_of(block.values, np.flatnonzero(wanted))
        decide = self.model.classifier.decide
        return spread(decide(raw, self.stack.scales, self.stack.offsets, with_rules), wanted, size)

    def _decide_image(
        self, window: Window, with_rules: bool, skipped: np.ndarray | None
    ) -> Decision:
        """Skipped pixels still count as neighbours, so that a mask changes nothing inside it."""
        image = self._reader.image(window, self.model.reach or NO_REACH)
        missing = ~image.crop(window).valid.ravel()
        missing = missing if skipped is None else missing | skipped
        if missing.all():
            return self.decide(window, with_rules, missing)
        classifier = self.model.classifier
        if smoothing := self.model.smoothing:
            guide = self._guides.image(window, Reach(smoothing.radius))
            classes, rules = decide_smoothly(classifier, smoothing, image, guide, window)
        else:
            classes, rules = decide_image(classifier, image, window, with_rules)
        size = self.model.legend.size
        classes = classes.astype(np.min_scalar_type(size + 1))
        classes[missing] = size + 1
        if rules is None or not with_rules:
            return Decision(classes, None)
        return Decision(classes, np.where(missing, np.nan, rules).astype(np.float32, copy=False))


def window_classes(
    model: TrainedModel, imagery: Stack, part: Window, job: Job, read: Read | None = None
) -> np.ndarray:
    """Positions in the legend by row and column: its size if unclassified, one more if nodata."""
    classes = np.empty(part.shape, np.min_scalar_type(model.legend.size + 1))
    with Predictor(model, bands_for(model, imagery, job), read) as predictor:
        windows, memory = predictor.plan(part, False, job)
        with map_windows(predictor.decide, windows, job, memory) as decisions:
            for window, decision in decisions:
                at = window.shifted(-part.col, -part.row)
                classes[at.row : at.bottom, at.col : at.right] = decision.classes.reshape(at.shape)
    return classes

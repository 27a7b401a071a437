"""Object-based classification: one class for each segment."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ..classifiers.base import Decision
from ..job import Job
from ..raster.grid import Window
from ..raster.stack import Stack
from ..spatial.image import Reach
from ..spatial.object_statistics import REACH, Statistics, object_sums
from ..spatial.objects import (
    PIXEL_BYTES,
    IdReader,
    Members,
    Objects,
    Segments,
    find,
    name_of,
    segment_ids,
)
from ..spatial.options import WITH_SHAPE
from ..spatial.reading import ImageReader, square_windows
from .model import TrainedModel
from .predictor import Predictor

Decisions = Iterator[tuple[np.ndarray, Decision]]  # for some positions among the objects


@contextmanager
def object_predictor(
    model: TrainedModel, stack: Stack, segments: Segments, part: Window, with_rules: bool, job: Job
) -> Iterator[ObjectPredictor]:
    """Decides on the objects in `part` at once, from all their pixels, inside it or not."""
    with segment_ids(segments, stack.grid, job) as read, ImageReader(stack) as reader:
        if model.objects:
            windows, memory = square_windows(stack, REACH, job)
        else:
            windows, memory = Predictor(model, stack).plan(stack.grid.whole, False, job)
        objects = Objects(read, windows, memory, name_of(segments), job.stage(0, 0.2))
        ids, rest = objects.near(part), job.stage(0.2, 1)
        predictor = ObjectPredictor(model, reader, read, ids, with_rules)
        if model.objects:
            predictor.keep(_described(model, objects, ids, reader, with_rules, rest))
        else:
            predictor.keep(_voted(model, objects, ids, stack, rest))
        yield predictor


class ObjectPredictor:
    """Like a Predictor, it looks up what was decided for each pixel's object."""

    def __init__(
        self, model: TrainedModel, reader: ImageReader, read: IdReader, ids: np.ndarray, rules: bool
    ) -> None:
        self.model, self._reader, self._read, self._ids = model, reader, read, ids
        self.rule = model.rule if model.objects else "share of votes"
        self.higher_rule_wins = model.higher_rule_wins or not model.objects
        size, count = model.legend.size, len(ids) + 1  # the last stands for no object
        self._classes = np.full(count, size + 1, np.min_scalar_type(size + 1))
        self._rules = np.full((size * rules, count), np.nan, np.float32)

    def keep(self, decisions: Decisions) -> None:
        for done, (classes, rules) in decisions:
            self._classes[done] = classes
            if len(self._rules):
                self._rules[:, done] = rules

    def plan(self, part: Window, with_rules: bool, job: Job) -> tuple[list[Window], int]:
        reach = Reach(pixel_bytes=PIXEL_BYTES + 12 * len(self._rules))
        return square_windows(self._reader.stack, reach, job, part)

    def decide(self, window: Window, with_rules: bool, skipped: np.ndarray | None) -> Decision:
        members = Members.of(self._read(window))
        places = np.append(find(self._ids, members.ids)[0], len(self._ids))[members.places]
        missing = self._reader.read(window).missing()
        places[missing if skipped is None else missing | skipped] = len(self._ids)
        return Decision(self._classes[places], self._rules[:, places] if with_rules else None)


def _voted(
    model: TrainedModel, objects: Objects, ids: np.ndarray, stack: Stack, job: Job
) -> Decisions:
    """The commonest decision among each object's pixels, which may be 'unclassified'."""
    kinds = model.legend.size + 2

    def count(window: Window, members: Members) -> np.ndarray:
        cells = members.places * kinds + pixels.decide(window).classes
        counts = np.bincount(cells, minlength=(len(members.ids) + 1) * kinds)
        return counts.reshape(-1, kinds)[:-1, :-1].T  # without no object, and without nodata

    with Predictor(model, stack) as pixels:
        for done, votes in objects.sums(count, ids, job):
            shares = votes[:-1] / np.maximum(votes.sum(axis=0), 1)
            yield done, Decision(votes.argmax(axis=0), shares)


def _described(
    model: TrainedModel,
    objects: Objects,
    ids: np.ndarray,
    reader: ImageReader,
    rules: bool,
    job: Job,
) -> Decisions:
    for done, found in statistics_of(objects, ids, reader, job):
        columns = found.columns(model.objects == WITH_SHAPE)[:, found.pixels > 0]
        yield done[found.pixels > 0], model.classifier.decide(columns, with_rules=rules)


def statistics_of(
    objects: Objects, wanted: np.ndarray, reader: ImageReader, job: Job
) -> Iterator[tuple[np.ndarray, Statistics]]:
    def measure(window: Window, members: Members) -> np.ndarray:
        image = reader.image(window, REACH)
        return object_sums(image, objects.read(image.window), window, members)

    for done, sums in objects.sums(measure, wanted, job):
        yield done, Statistics.of(sums)

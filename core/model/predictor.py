"""The predictor: a model's decisions for any window of a scene."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from ..classifiers.base import Decision
from ..errors import InputError
from ..features.context import Components
from ..features.objects import (
    OBJECT_BYTES,
    OBJECT_REACH,
    IdReader,
    ObjectPixels,
    Objects,
    ObjectStatistics,
    Segments,
    find,
    name_of,
    segment_ids,
)
from ..job import Job
from ..language import tr
from ..raster.decoded import computed_once
from ..raster.grid import Window
from ..raster.planner import WindowPlan, plan_windows
from ..raster.reader import Reader, in_strips
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..raster.tile import Reach, Tile, steps_on
from .model import Steps, TrainedModel, no_decision


class Predictor:
    """Works from any thread inside its block. `stack` has just the bands that the model uses."""

    def __init__(
        self, model: TrainedModel, stack: Stack, open_reader: Callable[[Stack], Reader] = Reader
    ) -> None:
        self._open_reader = open_reader
        self.model, self.stack = model, stack
        self.rule, self.higher_rule_wins = model.rule, model.higher_rule_wins
        self._resources = ExitStack()
        self._objects: _ObjectDecisions | None = None
        needed = {(), *(member.steps for member in model.members)}
        if model.smoothing:
            needed.add((model.smoothing.guide,))
        self._readers = {steps: open_reader(stack.then(*steps)) for steps in needed}

    def __enter__(self) -> Predictor:
        for reader in self._readers.values():
            self._resources.enter_context(reader)
        return self

    def __exit__(self, *exception: object) -> None:
        self._resources.close()

    def condense_once(self, share: float, job: Job) -> Job:
        """From here on, context and smoothing start from a file of the components, if that pays.

        `share` of the scene will be read. Gives the job for what follows.
        """
        alone = [steps[0] for steps in self._readers if len(steps) == 1]
        if not (components := Components.shared_by(alone)):
            return job
        wanted = self.stack.then(components)
        stack, job = self._resources.enter_context(computed_once(wanted, job, share))
        for step in alone if stack is not wanted else ():
            if quicker := components.in_place_of(step):
                reader = self._open_reader(stack.then(quicker))
                self._readers[step,] = self._resources.enter_context(reader)
        return job

    def plan(self, part: Window, with_rules: bool, job: Job) -> WindowPlan:
        """Windows of `part` that suit every member."""
        model = self.model
        with_rules = with_rules or len(model.groups) > 1
        results = Reach(pixel_bytes=12 * (model.legend.size + 4) if with_rules else 12)
        if self._objects:
            return plan_windows(self.stack, job, results.then(Reach(0, 1, OBJECT_BYTES)), part)
        if model.object_step:
            raise InputError(
                tr(
                    "This model classifies objects by their statistics, so it needs segments. "
                    "Segment the imagery at the scale that was used in training."
                )
            )
        stacks = [self._readers[each[0].steps].stack for each in model.groups]
        reaches = [model.reach_of(each).then(results) for each in model.groups]
        if model.looks_around and len(stacks) > 1:  # one's thin strips would be all halo to another
            reaches = [reach._replace(halo=reach.halo or 1) for reach in reaches]
        plans = [plan_windows(stack, job, reach, part) for stack, reach in zip(stacks, reaches)]
        return WindowPlan(max((p.windows for p in plans), key=len), max(p.memory for p in plans))

    def decide(
        self, window: Window, with_rules: bool = False, skipped: np.ndarray | None = None
    ) -> Decision:
        """A column for each pixel. Nodata and `skipped` get the legend's size + 1, and NaN."""
        reader = self._readers[()]
        if self._objects:
            missing = reader.in_parts(
                window, lambda tile: tile.missing(window.part_of(skipped, tile.window))
            )
            return self._objects.look_up(window, np.concatenate(missing))
        if (
            self.model.looks_around
            or not in_strips(self.stack)
            or (skipped is not None and skipped.all())
        ):
            return self.model.decide(self._read, window, with_rules, skipped)

        def decide(tile: Tile) -> Decision:
            masked = window.part_of(skipped, tile.window)
            return self.model.decide(
                lambda steps, *_: steps_on(steps, tile), tile.window, with_rules, masked
            )

        classes, rules = zip(*reader.in_parts(window, decide))
        return Decision(np.concatenate(classes), None if rules[0] is None else np.hstack(rules))

    def classes(self, part: Window, job: Job) -> np.ndarray:
        """The decisions for `part` by row and column, in memory."""
        classes = np.empty(part.shape, np.min_scalar_type(self.model.legend.size + 1))
        windows, memory = self.plan(part, False, job)
        with map_windows(self.decide, windows, job, memory) as decisions:
            for window, decision in decisions:
                classes[part.slices(window)] = decision.classes.reshape(window.shape)
        return classes

    def decide_objects(self, segments: Segments, part: Window, with_rules: bool, job: Job) -> None:
        """From here on, each object in `part` has one class, from all its pixels, inside or not."""
        stack, step = self.stack, self.model.object_step
        read = self._resources.enter_context(segment_ids(segments, stack.grid, job))
        if step:
            plan = plan_windows(stack.as_floats(), job, OBJECT_REACH)
        else:
            plan = self.plan(stack.grid.whole, False, job)
            self.rule, self.higher_rule_wins = "share of votes", True
        objects = Objects(read, plan, name_of(segments), job.stage(0, 0.2))
        ids, rest = objects.near(part), job.stage(0.2, 1)
        found = _ObjectDecisions(
            read, ids, no_decision(len(ids) + 1, self.model.legend.size, with_rules)
        )
        if step:
            found.keep(self._by_statistics(step, objects, ids, with_rules, rest))
        else:
            found.keep(self._by_vote(objects, ids, rest))
        self._objects = found

    def _read(self, steps: Steps, window: Window, reach: Reach) -> Tile:
        reader = self._readers[steps]
        return reader.around(window, reach) if reach.halo else reader.read_as_stored(window)

    def _by_vote(
        self, objects: Objects, ids: np.ndarray, job: Job
    ) -> Iterator[tuple[np.ndarray, Decision]]:
        """The commonest decision among each object's pixels, which may be 'unclassified'."""
        kinds = self.model.legend.size + 2

        def count(window: Window, members: ObjectPixels) -> np.ndarray:
            cells = members.places * kinds + self.decide(window).classes
            counts = np.bincount(cells, minlength=(len(members.ids) + 1) * kinds)
            return counts.reshape(-1, kinds)[:-1, :-1].T  # without no object, and without nodata

        for done, votes in objects.sums(count, ids, job):
            shares = votes[:-1] / np.maximum(votes.sum(axis=0), 1)
            yield done, Decision(votes.argmax(axis=0), shares)

    def _by_statistics(
        self, step: ObjectStatistics, objects: Objects, ids: np.ndarray, with_rules: bool, job: Job
    ) -> Iterator[tuple[np.ndarray, Decision]]:
        group = self.model.groups[0]
        for done, pixels, features in step.describe(self.stack, objects, ids, job):
            tile = Tile.of_table(features)
            yield done, self.model.decide_pixels(group, tile, pixels > 0, with_rules)


class _ObjectDecisions(NamedTuple):
    read: IdReader
    ids: np.ndarray
    decision: Decision  # for each of them, and last for no object

    def keep(self, decisions: Iterator[tuple[np.ndarray, Decision]]) -> None:
        for done, (classes, rules) in decisions:
            self.decision.classes[done] = classes
            if self.decision.rules is not None:
                self.decision.rules[:, done] = rules

    def look_up(self, window: Window, missing: np.ndarray) -> Decision:
        members, (classes, rules) = ObjectPixels.of(self.read(window)), self.decision
        places = np.append(find(self.ids, members.ids)[0], len(self.ids))[members.places]
        places[missing] = len(self.ids)
        return Decision(classes[places], None if rules is None else rules[:, places])

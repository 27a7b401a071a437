"""A trained model: weighted members, then smoothing, then the decision."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple, cast

import numpy as np

from ..classifiers.base import SCORING_BYTES, Classifier, Decision, chunk_for, chunks_of
from ..features.objects import ObjectStatistics
from ..features.smoothing import Smoothing
from ..features.union import FeatureUnion
from ..kernels import columns_of, first_marked, leads, measured, softmax
from ..legend import Legend
from ..raster.grid import Window
from ..raster.tile import Reach, Step, Tile, steps_on
from .grouping import Grouping, redecided
from .matching import ModelBand

ENSEMBLE_CHUNK = 8208  # pixels at a time: the members' working memory is on top of the features'
POOLED_CHUNKS = 8
LEAD_MARGIN = 1e-6  # for the rounding of a member's probabilities
TIE = 2e-12  # probabilities this close are tied, and the lowest code wins

Steps = tuple[Step, ...]
ReadFeatures = Callable[[Steps, Window, Reach], Tile]  # gives the window with that halo


class Calibration(NamedTuple):
    """Turns any method's scores into probabilities: softmax(slope * score + bias)."""

    slope: float
    bias: np.ndarray  # by class

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return softmax(scores * self.slope + self.bias.astype(scores.dtype)[:, None])


@dataclass(frozen=True, eq=False)
class Member:
    """Some steps, and the classifier that takes their features."""

    classifier: Classifier
    steps: Steps = ()
    weight: float = 1.0
    calibration: Calibration | None = None  # without it, the classifier's own rules are used
    columns: np.ndarray | None = None  # the features that it takes, if not all

    @property
    def is_per_pixel(self) -> bool:
        """Whether the classifier sees no neighbours. Only such are smoothed, or have priors."""
        return not self.classifier.reach.halo

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        seen = features if self.columns is None else features[self.columns]
        if self.calibration:
            return self.calibration.probabilities(self.classifier.raw_scores(seen))
        return np.asarray(self.classifier.decide(seen, with_rules=True).rules)


class RawBands(NamedTuple):
    """How to make a model's bands from raw ones, where it was trained on rasters of features."""

    bands: tuple[ModelBand, ...]
    step: FeatureUnion  # from those of them that are used, to those of the model's
    spectra: Sequence[np.ndarray | None] = ()  # for each branch, as its recipe has them


@dataclass(frozen=True, eq=False)
class TrainedModel:
    """A plain classifier is one member with no steps."""

    members: tuple[Member, ...]
    trained: Legend  # the classes that the members tell apart, with any groups
    bands: tuple[ModelBand, ...]
    profiles: np.ndarray  # the means and the standard deviations, by trained class and used band
    record: dict[str, Any]  # how it was made, as plain data
    smoothing: Smoothing | None = None
    exemplars: np.ndarray | None = None  # simulated spectra, by group, exemplar and used band
    raw: RawBands | None = None
    real_exemplars: bool = False  # as in released files that hold their training sites
    class_weights: np.ndarray | None = None  # on the probabilities, for the priors of one scene
    teachers: tuple[Member, ...] = ()  # the members before distillation; files do not keep them

    @cached_property
    def legend(self) -> Legend:
        """The classes that it maps, which every decision and rule is for."""
        return self.trained.grouped

    @cached_property
    def grouping(self) -> Grouping:
        return Grouping(self.trained)

    @property
    def ungrouped(self) -> TrainedModel:
        return replace(self, trained=self.trained._replace(groups=()))

    @property
    def used(self) -> list[int]:
        return [at for at, band in enumerate(self.bands) if band.used]

    @property
    def classifier(self) -> Classifier | None:
        """The one whose rules are the model's, unless it is an ensemble."""
        first, *others = self.members
        return None if others or first.calibration else first.classifier

    @property
    def rule(self) -> str:
        if self.smoothing:
            return "smoothed probability"
        return self.classifier.rule if self.classifier else "probability"

    @property
    def higher_rule_wins(self) -> bool:
        return bool(self.smoothing or not self.classifier or self.classifier.higher_rule_wins)

    @property
    def object_step(self) -> ObjectStatistics | None:
        """The step that describes objects, if it classifies those instead of pixels."""
        steps = (step for member in self.members for step in member.steps)
        return cast("ObjectStatistics | None", next((s for s in steps if s.needs_segments), None))

    @property
    def looks_around(self) -> bool:
        """Whether a pixel's class depends on other pixels."""
        halos = [step.reach.halo for member in self.members for step in member.steps]
        halos += [member.classifier.reach.halo for member in self.members]
        return bool(self.smoothing or self.object_step or any(halos))

    @cached_property
    def groups(self) -> list[list[Member]]:
        """The members that can be scored together, on one reading of their features."""
        groups: dict[tuple[Steps, Member | None], list[Member]] = {}
        for member in self.members:
            groups.setdefault((member.steps, None if member.is_per_pixel else member), []).append(
                member
            )
        return list(groups.values())

    def reach_of(self, group: list[Member]) -> Reach:
        """What scoring and smoothing a group need, besides its steps."""
        working = max(member.classifier.working_bytes for member in group)
        reach = group[0].classifier.reach._replace(
            fixed_bytes=working if self.classifier else working + SCORING_BYTES
        )
        if self.trained.groups:
            reach = reach.then(Reach(pixel_bytes=4 * (self.trained.size + self.legend.size + 4)))
        if self.smoothing and group[0].is_per_pixel:
            return reach.then(self.smoothing.reach(self.legend.size))
        return reach

    def decide(
        self,
        read: ReadFeatures,
        window: Window,
        with_rules: bool = False,
        skipped: np.ndarray | None = None,
    ) -> Decision:
        """A column for each pixel. Nodata and `skipped` get the legend's size + 1, and NaN."""
        size = self.legend.size
        if skipped is not None and skipped.all():
            return no_decision(window.size, size, with_rules)
        if len(self.groups) == 1:
            return self._decide_group(self.groups[0], read, window, with_rules, skipped)
        decisions = [self._decide_group(each, read, window, True, skipped) for each in self.groups]
        weights = np.array([sum(member.weight for member in group) for group in self.groups])
        shares = (weights / weights.sum()).astype(np.float32)
        mean = reduce(np.add, (share * each.rules for share, each in zip(shares, decisions)))
        classes = np.max([each.classes for each in decisions], axis=0)
        return redecided(classes, mean, with_rules)

    def _decide_group(
        self,
        group: list[Member],
        read: ReadFeatures,
        window: Window,
        with_rules: bool,
        skipped: np.ndarray | None,
    ) -> Decision:
        """Skipped pixels still count as neighbours, so that a mask changes nothing inside it."""
        first, reach = group[0], self.reach_of(group)
        tile = read(first.steps, window, reach)
        missing = ~tile.valid[tile.window.slices(window)].ravel()
        if skipped is not None:
            missing |= skipped
        if missing.all():
            return no_decision(window.size, self.legend.size, with_rules)
        if not reach.halo:
            return self.decide_pixels(group, tile, ~missing, with_rules)
        if self.smoothing and first.is_per_pixel:
            guide = read((self.smoothing.guide,), window, reach)
            classes, rules = self._smoothed(group, tile, self.smoothing, guide, window)
        else:
            summed = self.grouping.needs_rules(first.classifier)
            decision = first.classifier.decide_tile(tile, window, with_rules or summed)
            classes, rules = self.grouping.decided(decision, first.classifier, with_rules)
        classes[missing] = self.legend.size + 1
        if rules is None or not with_rules:
            return Decision(classes, None)
        return Decision(classes, np.where(missing, np.float32("nan"), rules))

    def decide_pixels(
        self, group: list[Member], tile: Tile, wanted: np.ndarray, with_rules: bool
    ) -> Decision:
        """For the `wanted` pixels of a tile of the group's features, each by itself."""
        raw = tile.values if wanted.all() else columns_of(tile.values, np.flatnonzero(wanted))
        kept = with_rules or self.class_weights is not None
        scored = kept or self.grouping.needs_rules(self.classifier)
        if self.classifier:
            decision = self.classifier.decide(raw, tile.scales, tile.offsets, scored)
        else:
            decision = ensemble_decision(group, raw, tile.scales, tile.offsets, scored)
        decision = self.grouping.decided(decision, self.classifier, kept)
        if self.class_weights is not None:
            shares = np.asarray(decision.rules) * self.class_weights.astype(np.float32)[:, None]
            decision = redecided(decision.classes, shares / shares.sum(axis=0), with_rules)
        return spread(decision, wanted, self.legend.size)

    def _smoothed(
        self, group: list[Member], tile: Tile, smoothing: Smoothing, guide: Tile, window: Window
    ) -> Decision:
        """A classifier without probabilities counts as sure. What was unclassified stays so."""
        size, shape = self.legend.size, tile.window.shape
        with_rules = not self.classifier or self.classifier.gives_probabilities
        classes, rules = self.decide_pixels(group, tile, ~tile.missing(), with_rules)
        shares = classes == np.arange(size)[:, None] if rules is None else rules
        known = guide.valid & (classes < size).reshape(shape)
        rows, cols = tile.window.slices(window)
        smooth = smoothing.apply(shares.reshape(size, *shape), guide.planes, known)[:, rows, cols]
        return redecided(classes.reshape(shape)[rows, cols].ravel(), smooth.reshape(size, -1), True)


def ensemble_decision(
    members: Sequence[Member], raw: np.ndarray, scales: Any, offsets: Any, with_rules: bool
) -> Decision:
    """By the weighted mean of the members' probabilities, for the columns of `raw`."""
    size, total = members[0].classifier.class_count, sum(each.weight for each in members)
    heaviest_first = sorted(members, key=lambda each: -each.weight)
    scales, offsets = np.reshape(scales, (-1, 1)).astype(float), np.reshape(offsets, (-1, 1))
    chunk = min(chunk_for(len(raw) + 4 * size), ENSEMBLE_CHUNK)

    def mean_of(values: np.ndarray) -> np.ndarray:
        """Without rules, a pixel's sum stops at a lead that the rest cannot make up."""
        mean, doubtful, rest = np.zeros((size, values.shape[1])), np.arange(values.shape[1]), 1.0
        for member in heaviest_first:
            share = member.weight / total
            if rest < 0.5 and not with_rules:
                doubtful = np.flatnonzero(~(leads(mean) > rest + LEAD_MARGIN))
            for some in chunks_of(doubtful[None], chunk):
                at = some if len(doubtful) == values.shape[1] else doubtful[some]
                with np.errstate(over="ignore", invalid="ignore", under="ignore"):
                    mean[:, at] += share * member.probabilities(values[:, at] * scales + offsets)
            rest -= share
        return mean

    classes = np.empty(raw.shape[1], np.min_scalar_type(size + 1))
    rules = np.empty((size, raw.shape[1]), np.float32) if with_rules else None
    # Several chunks at once, so that the pixels still in doubt fill one.
    for part in chunks_of(raw, chunk if with_rules else POOLED_CHUNKS * chunk):
        mean = mean_of(raw[:, part])
        classes[part] = first_marked(mean >= np.max(mean, axis=0) - TIE)
        if rules is not None:
            rules[:, part] = mean
    return Decision(classes, rules)


def no_decision(pixels: int, class_count: int, with_rules: bool) -> Decision:
    classes = np.full(pixels, class_count + 1, np.min_scalar_type(class_count + 1))
    rules = np.full((class_count, pixels), np.nan, np.float32) if with_rules else None
    return Decision(classes, rules)


def spread(decision: Decision, decided: np.ndarray, class_count: int) -> Decision:
    """Put the decisions of some pixels in their places among all. The others become nodata."""
    if len(decision.classes) == len(decided):
        return decision
    whole = no_decision(len(decided), class_count, decision.rules is not None)
    whole.classes[decided] = decision.classes
    if whole.rules is not None and decision.rules is not None:
        for row, values in zip(whole.rules, decision.rules):  # far quicker than all rows at once
            row[decided] = values
    return whole


def decide_values(model: TrainedModel, values: np.ndarray, with_rules: bool = False) -> Decision:
    """For pixels that have no place in a scene, with a row for each band that the model uses."""
    tile = Tile.of_table(values)
    incomplete = ~measured(values).all(axis=0)
    return model.decide(
        lambda steps, *_: steps_on(steps, tile), tile.window, with_rules, incomplete
    )

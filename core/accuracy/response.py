"""The response design: labelling one reference unit from sub-samples of it.

The idea of adding sub-samples only until the label is certain is from Radoux, Waldner and Bogaert
(2020); the stopping rule is ours. Looking after every sub-sample gives chance many tries, so a
nominal level would overstate the certainty. The confidence here is the true one: a unit that lies
exactly between two labels reaches a confidence c, at any look, with a probability of at most 1 - c.
"""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..language import tr

MAX_SUB_SAMPLES = 900
# Both were set by simulation, on other landscapes than those whose results are published.
STABLE_LEAD, COVER_STEP = 3.3, 1.25
FIELDS = {"reference": str, "ref_shares": str, "ref_conf": float, "ref_count": int}


class Verdict(NamedTuple):
    label: str | None
    shares: dict[str, float]
    confidence: float
    count: int  # type: ignore[assignment]
    done: bool

    def stored(self) -> list[object]:
        """The values of FIELDS, to keep with the unit."""
        shares = json.dumps(
            {name: round(share, 4) for name, share in self.shares.items()}, ensure_ascii=False
        )
        return [self.label, shares, self.confidence, self.count]


@dataclass(frozen=True)
class Rule:
    """The legend: a unit takes its commonest class, or `cover_class` if that reaches `threshold`.

    Below the threshold, it takes the commonest of the other classes.
    """

    cover_class: str | None = None
    threshold: float = 0.5

    def __post_init__(self) -> None:
        if not 0 < self.threshold < 1:
            raise InputError(
                tr("The cover threshold must lie between 0 and 1, not {}.", self.threshold)
            )

    def label(self, counts: Mapping[str, float]) -> str:
        """Of tied classes, the first in `counts` wins."""
        if self.cover_class is not None and self.lead(counts) >= 0:
            return self.cover_class
        return max((name for name in counts if name != self.cover_class), key=counts.__getitem__)

    def lead(self, counts: Mapping[str, float]) -> float:
        """How far the cover is above its threshold, or the commonest class ahead of the next."""
        if self.cover_class is not None:
            return round(counts.get(self.cover_class, 0) - self.threshold * sum(counts.values()), 9)
        first, second = _top_two(counts)
        return first - second

    def is_settled(self, counts: Mapping[str, float], unseen: float) -> bool:
        """Whether the label stands whatever `unseen` more sub-samples show."""
        lead = self.lead(counts)
        if self.cover_class is None:
            return lead > unseen
        return lead >= self.threshold * unseen or lead < -(1 - self.threshold) * unseen


@dataclass(frozen=True)
class ResponseDesign:
    rule: Rule = Rule()
    size: int = 144  # all the sub-samples or, if adaptive, the most
    partition: bool = False  # squares that tile the unit, in place of points
    adaptive: bool = True
    level: float = 0.95  # the confidence at which an adaptive design stops
    thrifty: bool = True  # also stop, with a lower confidence, once the label is unlikely to change
    least: int = 9

    def __post_init__(self) -> None:
        if not 1 <= self.size <= MAX_SUB_SAMPLES or math.isqrt(self.size) ** 2 != self.size:
            raise InputError(
                tr("The number of sub-samples must be a square from 1 to {}.", MAX_SUB_SAMPLES)
            )
        if not 0.5 <= self.level < 1:
            raise InputError(
                tr("The confidence level must be from 0.5 to below 1, not {}.", self.level)
            )

    def sub_samples(self, seed: int, unit: int) -> np.ndarray:
        """Rows of left, top, right and bottom as shares of the unit, in the order to label them.

        A point lies at random in each square of the partition, and has no width.
        """
        rng, side = np.random.default_rng([seed, unit]), math.isqrt(self.size)
        corners = _spread_order(side, rng)
        if self.partition:
            return np.hstack([corners, corners + 1]) / side
        return np.tile(corners + rng.random(corners.shape), 2) / side

    def judge(self, labels: Sequence[str]) -> Verdict:
        """The verdict after these labels, in order. Label on until it is `done`."""
        counts, seen = Counter(labels), len(labels)
        if not seen:
            return Verdict(None, {}, 0.0, 0, False)
        confidence = (
            1 - _false_certainty(self, self._evidence(counts)) if seen >= self._first_look else 0.0
        )
        early = confidence >= self.level or self._is_stable(counts)
        done = seen >= self.size or (self.adaptive and seen >= self._first_look and early)
        return Verdict(self.rule.label(counts), shares_of(counts), confidence, seen, done)

    @property
    def _first_look(self) -> int:
        return max(min(self.least, self.size), 1) if self.adaptive else self.size

    @property
    def _undecided_share(self) -> float:
        return 0.5 if self.rule.cover_class is None else self.rule.threshold

    def _is_stable(self, counts: Counter[str]) -> bool:
        """Near-ties never become certain, and would use up every sub-sample to little purpose.

        With sub-samples spread evenly over patches, chance moves the lead only as the fourth root
        of their number, and ever less as they run out.
        """
        seen, share = sum(counts.values()), self._undecided_share
        unseen = max(self.size - seen, 0)
        if not self.thrifty:
            return self.rule.is_settled(counts, unseen)
        step = 1 if self.rule.cover_class is None else COVER_STEP * math.sqrt(share * (1 - share))
        drift = STABLE_LEAD * step * seen**0.25 * math.sqrt(unseen / self.size)
        return abs(self.rule.lead(counts)) > drift

    def _evidence(self, counts: Counter[str]) -> float:
        seen = sum(counts.values())
        if self.rule.cover_class is not None:
            covered = counts[self.rule.cover_class]
            return float(self._evidence_table[min(seen, self.size)][min(covered, self.size)])
        return _goodman_limit(*_top_two(counts), seen)

    @cached_property
    def _evidence_table(self) -> list[np.ndarray]:
        """For an undecided unit: the evidence that each count gives after each number of looks."""
        if self.rule.cover_class is None:
            return [(2 * np.arange(n + 1) - n) ** 2 / max(n, 1) for n in range(self.size + 1)]
        chances, table = np.ones(1), [np.zeros(1)]
        for _ in range(self.size):
            chances = np.convolve(chances, [1 - self.rule.threshold, self.rule.threshold])
            # The level at which a Clopper-Pearson interval just leaves out the threshold.
            tails = 2 * np.minimum(chances.cumsum(), chances[::-1].cumsum()[::-1])
            table.append(-np.log(tails.clip(1e-300, 1)))
        return table


def shares_of(counts: Counter[str]) -> dict[str, float]:
    """The commonest class comes first."""
    seen = sum(counts.values())
    return {name: count / seen for name, count in counts.most_common()}


def _top_two(counts: Mapping[str, float]) -> tuple[float, float]:
    first, second, *_ = [*sorted(counts.values(), reverse=True), 0]
    return first, second


def _spread_order(side: int, rng: np.random.Generator) -> np.ndarray:
    """The cells of a square in a random order whose every beginning is spread over the square.

    The square is cut into blocks that take turns, and each block is ordered in the same way.
    """
    blocks = next((factor for factor in (3, 2) if side % factor == 0), side)
    corners = np.column_stack(np.divmod(rng.permutation(blocks**2), blocks))
    if blocks == side:
        return corners
    inner = side // blocks
    turns = np.stack([corner * inner + _spread_order(inner, rng) for corner in corners], 1)
    return turns.reshape(-1, 2)


@lru_cache(maxsize=2**16)
def _false_certainty(design: ResponseDesign, evidence: float) -> float:
    """The probability that an undecided unit gives this much evidence at some look."""
    share, running = design._undecided_share, np.ones(1)
    for seen in range(1, design.size + 1):
        running = np.convolve(running, [1 - share, share])
        if seen >= design._first_look:
            running[design._evidence_table[seen] >= evidence - 1e-9] = 0
    return min(1.0, max(0.0, 1 - float(running.sum())))


def _goodman_limit(first: float, second: float, total: int) -> float:
    """The chi-square quantile at which Goodman's (1965) intervals for two counts just touch."""
    gap = first - second
    if not gap:
        return 0.0
    upper, lower = (count * (total - count) / total for count in (first, second))
    return gap**2 / (
        upper + lower + math.sqrt((upper + lower) ** 2 + gap**2 - (upper - lower) ** 2)
    )

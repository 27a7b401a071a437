"""The candidate features: bands, bands relative to their scene, and normalised differences."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from .covers import Levels, spaced

BAND, MATCHED, DARK, DIFFERENCE = KINDS = "band", "matched", "dark", "ND"
PAIRED_BANDS = 12  # of more, so many, evenly spaced, give normalised differences


class Feature(NamedTuple):
    kind: str
    bands: tuple[int, ...]  # two for a normalised difference, otherwise one

    def name(self, band_names: Sequence[str]) -> str:
        inner = ", ".join(band_names[at] for at in self.bands)
        return inner if self.kind == BAND else f"{self.kind}({inner})"

    def line(self, levels: Levels) -> tuple[float, float]:
        """The gain and the offset that turn the band into the feature."""
        dark, gain, offset = (float(each[self.bands[0]]) for each in levels)
        return {DARK: (1.0, -dark), MATCHED: (gain, offset)}.get(self.kind, (1.0, 0.0))

    def of(self, values: np.ndarray, levels: Levels) -> np.ndarray:
        if self.kind != DIFFERENCE:
            gain, offset = self.line(levels)
            return values[self.bands[0]] * gain + offset
        first, second = values[list(self.bands)]
        return (first - second) / np.where(first + second == 0, np.inf, first + second)


def candidates(levels: Levels) -> list[Feature]:
    """A band with values below zero, such as an index, gives no normalised difference."""
    singles = [Feature(kind, (at,)) for kind in KINDS[:3] for at in range(len(levels.dark))]
    positive = np.flatnonzero(levels.dark > 0)
    paired = positive[spaced(len(positive), PAIRED_BANDS)].tolist()
    return singles + [Feature(DIFFERENCE, pair[::-1]) for pair in combinations(paired, 2)]


def values_of(features: Sequence[Feature], values: np.ndarray, levels: Levels) -> np.ndarray:
    """A row for each feature, from a row for each band."""
    return np.array([feature.of(values, levels) for feature in features])

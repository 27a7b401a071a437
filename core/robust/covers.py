"""Matching a scene's values to the training scene's, whatever its mix of land cover.

Giving two scenes one mean and deviation goes wrong when one has more forest or water than the
other. So the training scene is described as a mixture of normal kinds of ground, and a new scene
gets the mean and deviation that this mixture would have with the new scene's shares of the kinds.
The shares and the match are improved in turn.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..classifiers.covariance import whitening_of
from ..training.distances import squared_distances

KINDS, KEY_BANDS = 12, 8  # a few evenly spaced bands tell the kinds apart
PIXELS, ROUNDS = 2000, 20
RIDGE = 0.03  # of a band's variance, added to each kind's: no two dates match exactly
EXTREMES = (0.01, 0.99)  # the quantiles that stand for a scene's dark and bright values
# Without a price on unexpected shares, squeezing a scene into one tight kind would fit best.
CAUTION, IMPLAUSIBLE = 3, 1.5

Line = tuple[np.ndarray, np.ndarray]  # each band's gain and offset


class Levels(NamedTuple):
    """What one scene's bands need to become features."""

    dark: np.ndarray
    gain: np.ndarray  # value * gain + offset is on the training scene's scale
    offset: np.ndarray


class Match(NamedTuple):
    levels: Levels
    shares: np.ndarray  # of the kinds
    surprise: float  # how far these are from the training scene's, and how many pixels fit none
    merit: float


class Covers(NamedTuple):
    """The kinds of ground of the training scene. Values have a row for each band."""

    extremes: np.ndarray  # each band's EXTREMES
    shares: np.ndarray
    means: np.ndarray  # by kind and band
    variances: np.ndarray
    whitenings: np.ndarray  # by kind, of the key bands
    floor: np.ndarray  # a pixel whose log density is below this, such as cloud, is of no kind

    @classmethod
    def of(cls, values: np.ndarray) -> Covers:
        extremes, values = _extremes(values), values[:, : 3 * PIXELS]
        key = values[spaced(len(values), KEY_BANDS)]
        unit = np.where(np.ptp(key, axis=1) > 0, key.std(axis=1), 1)
        members = _clusters(key.T / unit)
        for _ in range(ROUNDS // 2):
            members = members[members.sum(axis=1) > 0.5]
            weights = members / members.sum(axis=1, keepdims=True)
            means, deviations = weights @ values.T, key - (weights @ key.T)[..., None]
            covariances = deviations * weights[:, None] @ deviations.transpose(0, 2, 1)
            whitenings = whitening_of(covariances + RIDGE * np.diag(unit**2))
            covers = cls(extremes, members.mean(axis=1), means, means, whitenings, np.array(-1e30))
            densities, members = covers.members(key, covers.shares)
        variances = np.array([(values - m[:, None]) ** 2 @ w for m, w in zip(means, weights)])
        return covers._replace(variances=variances, floor=np.quantile(densities, 0.002) - 2)

    @property
    def key(self) -> np.ndarray:
        return spaced(self.means.shape[1], KEY_BANDS)

    @property
    def levels(self) -> Levels:
        """Those of the training scene itself."""
        dark = self.extremes[0]
        return Levels(dark, np.ones_like(dark), np.zeros_like(dark))

    def members(self, key: np.ndarray, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From the key bands: each pixel's log density, and how far it is of each kind."""
        whitened = self.whitenings @ (key - self.means[:, self.key, None])
        peaks = np.log(shares) + np.log(self.whitenings.diagonal(axis1=1, axis2=2)).sum(axis=1)
        scores = peaks[:, None] - np.einsum("kbn,kbn->kn", whitened, whitened) / 2
        top = np.maximum(scores.max(axis=0), self.floor)
        weights = np.exp((scores - top).clip(-100))
        total = weights.sum(axis=0) + np.exp((self.floor - top).clip(-100))
        return top + np.log(total), weights / total

    def match(self, values: np.ndarray) -> Match:
        """Starts from no change, and from equal dark values, ranges and moments."""
        (dark, bright), scene = _extremes(values), _Scene(values[:, :PIXELS])
        ones, stretch = np.ones_like(dark), _ratio(np.ptp(self.extremes, axis=0), bright - dark)
        starts = [
            (ones, 0 * ones),
            (ones, self.extremes[0] - dark),
            (stretch, self.extremes[0] - stretch * dark),
            self._line(scene, np.ones(scene.values.shape[1]), self.shares),
        ]
        tried = (match for line in starts for match in self._refinements(scene, dark, line))
        return max(tried, key=lambda match: (-max(match.surprise, IMPLAUSIBLE), match.merit))

    def _refinements(self, scene: _Scene, dark: np.ndarray, line: Line) -> Iterator[Match]:
        shares, key = self.shares, self.key
        for _ in range(ROUNDS):
            gain, offset = (each[key, None] for each in line)
            densities, members = self.members(scene.values[key] * gain + offset, shares)
            shares, known = members.sum(axis=1) / members.sum(), members.sum(axis=0)
            surprise = float(shares @ np.log(shares / self.shares) + 2 * (1 - known.mean()))
            likelihood = float(densities.mean() + np.log(gain).sum())
            yield Match(Levels(dark, *line), shares, surprise, likelihood - CAUTION * surprise)
            line = self._line(scene, known, shares)

    def _line(self, scene: _Scene, weights: np.ndarray, shares: np.ndarray) -> Line:
        """Gives the weighted pixels the mixture's mean and variance."""
        mean, variance = scene.moments(weights)
        wanted = shares @ self.means
        gain = np.sqrt(_ratio(shares @ (self.variances + (self.means - wanted) ** 2), variance))
        return gain, wanted - gain * mean


class _Scene:
    def __init__(self, values: np.ndarray) -> None:
        self.values, self._pivot = values, np.median(values, axis=1)
        self._powers = np.array([(values - self._pivot[:, None]) ** power for power in (1, 2)])

    def moments(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        first, second = self._powers @ weights / weights.sum()
        return self._pivot + first, second - first**2


def spaced(count: int, most: int) -> np.ndarray:
    """At most `most` evenly spaced positions among `count`."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def _extremes(values: np.ndarray) -> np.ndarray:
    return np.quantile(values, EXTREMES, axis=1)


def _ratio(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Of two spreads; 1 where a band has none."""
    return np.divide(first, second, out=np.ones_like(first), where=(first > 0) & (second > 0))


def _clusters(points: np.ndarray) -> np.ndarray:
    """A few rounds of k-means. Gives a row for each cluster that marks its points."""
    centres = points[:KINDS]
    for _ in range(8):
        members = squared_distances(centres, points).argmin(axis=0) == np.c_[: len(centres)]
        centres = (members @ points + centres) / (members.sum(axis=1, keepdims=True) + 1)
    return members.astype(float)

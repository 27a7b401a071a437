"""Robust features: bands, bands matched to the training scene, and normalised differences.

Giving two scenes one mean and deviation goes wrong when one has more forest or water than the
other. So the training scene is described as a mixture of normal kinds of ground, and a new scene
gets the mean and deviation that this mixture would have with the new scene's shares of the kinds.
The shares and the match are improved in turn. A scene that fits about as well as it is stays so.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ..classifiers.covariance import whitening_of
from ..errors import InputError, listing
from ..job import Job
from ..kernels import product, squared_distances
from ..language import tr
from ..raster.grid import Window
from ..raster.scene_sample import THREE_BY_THREE, sample_scene
from ..raster.stack import Stack
from ..raster.tile import Step, Tile

KINDS, KEY_BANDS = 24, 8  # a few evenly spaced bands tell the kinds apart
PIXELS, ROUNDS = 1500, 12
RIDGE = 0.01  # of a band's variance, added to each kind's: no two dates match exactly
NOISY, WIDER = 0.5, 0.05  # beyond this surprise, that much more is tried
EXTREMES = (0.01, 0.99)  # the quantiles that stand for a scene's dark and bright values
# These are in log likelihood for each pixel. Without a price on unexpected shares, squeezing a
# scene into one tight kind would fit best. Light and haze change all bands' gains much alike, so
# their spread has a price too, up to a limit, since another sensor's gains can be anything.
CAUTION, UNEVEN, MOST_UNEVEN = 2, 30, 2
EVIDENCE = 0.5  # other ground of the same image gains up to this from a match that it does not need
OTHER_UNIT = 1.0  # the log of a gain that no weather explains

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
    likelihood: float

    @property
    def merit(self) -> float:
        return self.likelihood - CAUTION * self.surprise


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
        extremes, values = _extremes(values), values[:, : 4 * PIXELS]
        key = values[spaced(len(values), KEY_BANDS)]
        unit = np.where(np.ptp(key, axis=1) > 0, key.std(axis=1), 1)
        members = _clusters(key.T / unit)
        for _ in range(10):
            members = members[members.sum(axis=1) > 0.5]
            weights = members / members.sum(axis=1, keepdims=True)
            means, deviations = product(weights, values.T), key - product(weights, key.T)[..., None]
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
        scores = self._log_densities(key) + np.log(shares)[:, None]
        top = np.maximum(scores.max(axis=0), self.floor)
        weights = np.exp((scores - top).clip(-100))
        total = weights.sum(axis=0) + np.exp((self.floor - top).clip(-100))
        return top + np.log(total), weights / total

    def _log_densities(self, key: np.ndarray) -> np.ndarray:
        """By kind and pixel. With the squares multiplied out, two products do for all kinds."""
        means = self.means[:, self.key]
        pixels, means = key - means[0, :, None], means - means[0]
        precisions = self.whitenings.transpose(0, 2, 1) @ self.whitenings
        slopes = np.einsum("kab,kb->ka", precisions, means)
        peaks = np.log(self.whitenings.diagonal(axis1=1, axis2=2)).sum(axis=1)
        pairs = (pixels[:, None] * pixels).reshape(len(key) ** 2, -1)
        squares = product(precisions.reshape(len(means), -1), pairs)
        return (
            product(slopes, pixels)
            - squares / 2
            + (peaks - (slopes * means).sum(axis=1) / 2)[:, None]
        )

    def match(self, values: np.ndarray) -> Match:
        """A scene that fits badly may only be noisier, so it is tried with wider kinds too."""
        first = self._match(values)
        if first.surprise < NOISY:
            return first
        covariances = np.linalg.inv(self.whitenings.transpose(0, 2, 1) @ self.whitenings)
        noise = WIDER * np.diag(self._moments(self.shares)[1][self.key])
        second = self._replace(whitenings=whitening_of(covariances + noise))._match(values)
        return max(first, second, key=lambda match: match.merit)

    def _match(self, values: np.ndarray) -> Match:
        """Starts from no change, and from equal dark values, units, ranges and moments."""
        (dark, bright), scene = _extremes(values), _Scene(values[:, :PIXELS])
        ones, stretch = np.ones_like(dark), _ratio(np.ptp(self.extremes, axis=0), bright - dark)
        unit = np.median(_ratio(self.extremes[0], dark))
        starts = [
            (ones, 0 * ones),
            *((gain, self.extremes[0] - gain * dark) for gain in (ones, unit * ones, stretch)),
            self._line(scene, np.ones(scene.values.shape[1]), self.shares),
        ]
        tried = [m for line in starts for m in self._refinements(scene, dark, stretch, line)]
        unchanged, best = tried[0], max(tried, key=lambda match: match.merit - _uneven(match))
        for _ in range(2):  # the best start may have far to go
            further = self._refinements(scene, dark, stretch, best.levels[1:])
            best = max(best, *further, key=lambda match: match.merit)
        needed = best.likelihood > unchanged.likelihood + EVIDENCE
        return best if needed or abs(np.log(best.levels.gain)).max() > OTHER_UNIT else unchanged

    def _refinements(
        self, scene: _Scene, dark: np.ndarray, stretch: np.ndarray, line: Line
    ) -> Iterator[Match]:
        shares, key = self.shares, self.key
        for repeats in (3, *[1] * (ROUNDS - 1)):  # the shares settle before a start is judged
            gain, offset = (each[key, None] for each in line)
            # A pixel of no kind must be equally likely under every line, or they cannot compete.
            covers = self._replace(floor=self.floor + np.log(stretch[key, None] / gain).sum())
            for _ in range(repeats):
                densities, members = covers.members(scene.values[key] * gain + offset, shares)
                shares, known = members.sum(axis=1) / members.sum(), members.sum(axis=0)
            surprise = float(shares @ np.log(shares / self.shares) + 2 * (1 - known.mean()))
            likelihood = float(densities.mean() + np.log(gain).sum())
            yield Match(Levels(dark, *line), shares, surprise, likelihood)
            line = self._line(scene, known, shares)

    def _line(self, scene: _Scene, weights: np.ndarray, shares: np.ndarray) -> Line:
        """Gives the weighted pixels the mixture's mean and variance."""
        (mean, variance), (wanted, spread) = scene.moments(weights), self._moments(shares)
        gain = np.sqrt(_ratio(spread, variance))
        return gain, wanted - gain * mean

    def _moments(self, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        mean = shares @ self.means
        return mean, shares @ (self.variances + (self.means - mean) ** 2)


class _Scene:
    def __init__(self, values: np.ndarray) -> None:
        self.values, self._pivot = values, np.median(values, axis=1)
        self._powers = np.array([(values - self._pivot[:, None]) ** power for power in (1, 2)])

    def moments(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        first, second = self._powers @ weights / weights.sum()
        return self._pivot + first, second - first**2


def _uneven(match: Match) -> float:
    return min(UNEVEN * float(np.log(match.levels.gain).var()), MOST_UNEVEN)


def spaced(count: int, most: int) -> np.ndarray:
    """At most `most` evenly spaced positions among `count`."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)


def _extremes(values: np.ndarray) -> np.ndarray:
    return np.quantile(values, EXTREMES, axis=1)


def _ratio(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """1 where either is not positive, as for a band without spread."""
    return np.divide(first, second, out=np.ones_like(first), where=(first > 0) & (second > 0))


def _clusters(points: np.ndarray) -> np.ndarray:
    """A few rounds of k-means. Gives a row for each cluster that marks its points."""
    centres = points[:KINDS]
    for _ in range(8):
        members = squared_distances(centres, points).argmin(axis=0) == np.c_[: len(centres)]
        centres = (product(members, points) + centres) / (members.sum(axis=1, keepdims=True) + 1)
    return members.astype(float)


BAND, MATCHED, DARK, DIFFERENCE = FEATURE_KINDS = "band", "matched", "dark", "ND"
PAIRED_BANDS = 12  # of more, so many, evenly spaced, give normalised differences


class RobustFeature(NamedTuple):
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


def candidates(levels: Levels) -> list[RobustFeature]:
    """A band with values below zero, such as an index, gives no normalised difference."""
    singles = [
        RobustFeature(kind, (at,)) for kind in FEATURE_KINDS[:3] for at in range(len(levels.dark))
    ]
    positive = np.flatnonzero(levels.dark > 0)
    paired = positive[spaced(len(positive), PAIRED_BANDS)].tolist()
    return singles + [RobustFeature(DIFFERENCE, pair[::-1]) for pair in combinations(paired, 2)]


def values_of(features: Sequence[RobustFeature], values: np.ndarray, levels: Levels) -> np.ndarray:
    """A row for each feature, from a row for each band."""
    return np.array([feature.of(values, levels) for feature in features])


@dataclass(frozen=True, eq=False)
class RobustFeatures(Step):
    kind = "robust"

    band_names: list[str]
    roles: list[str]  # of those bands; empty where unknown
    features: list[RobustFeature]
    covers: Covers  # of the training scene
    levels: Levels  # of the scene that it is applied to

    @property
    def names(self) -> list[str]:
        return [each.name(self.band_names) for each in self.features]

    def apply(self, tile: Tile, window: Window) -> Tile:
        tile = tile.crop(window)
        with np.errstate(all="ignore"):  # from gaps only
            values = values_of(self.features, tile.values, self.levels).astype(np.float32)
        return Tile.of(values.reshape(-1, *window.shape), tile.valid, window)

    def on_scene(self, stack: Stack, job: Job) -> RobustFeatures:
        levels = matched(self.covers, stack, job)[0].levels
        unmatched = [at for f in self.features if f.kind in (BAND, DARK) for at in f.bands]
        if off := [at for at in unmatched if abs(np.log(levels.gain[at])) > OTHER_UNIT]:
            raise InputError(
                tr(
                    "'{}' is on another scale, and the selection takes these bands as they are: "
                    "{}. Select the features again with it as the target scene.",
                    stack.sources[0].name,
                    listing(self.band_names[at] for at in off),
                )
            )
        return replace(self, levels=levels)

    def plain(self) -> dict[str, Any]:
        covers = {name: array.tolist() for name, array in self.covers._asdict().items()}
        return {
            "names": self.band_names,
            "roles": self.roles,
            "features": self.features,
            "covers": covers,
        }

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> RobustFeatures:
        names, roles = list(map(str, plain["names"])), list(plain["roles"])
        covers = Covers(**{name: np.array(each, float) for name, each in plain["covers"].items()})
        features = [
            RobustFeature(FEATURE_KINDS[FEATURE_KINDS.index(k)], tuple(bands))
            for k, bands in plain["features"]
        ]
        if len(names) != len(roles):
            raise ValueError(tr("its bands do not match"))
        covers.match(np.ones((len(names), 2)))  # so that misfits fail here
        return cls(names, roles, features, covers, covers.levels)


FEWEST_PIXELS = 200


DOUBTFUL = 1.0  # a match with more surprise than this may be wrong


def matched(covers: Covers, stack: Stack, job: Job) -> tuple[Match, np.ndarray]:
    """How another scene compares with the training scene, and the patches that show it."""
    sample, name = sample_scene(stack, job, patch=THREE_BY_THREE), stack.sources[0].name
    if len(sample.ids) < FEWEST_PIXELS or not np.ptp(sample.values, axis=1).any():
        raise InputError(
            tr(
                "'{}' is too small or too even to be matched with the training scene. Give a "
                "varied scene of at least {} valid pixels.",
                name,
                FEWEST_PIXELS,
            )
        )
    match = covers.match(sample.values)
    if match.surprise > DOUBTFUL:
        job.warn(
            tr(
                "The land cover of '{}' is very unlike the training scene's, so its matched "
                "bands may be off. Mask any cloud, and check the map against some reference.",
                name,
            )
        )
    return match, sample.patches

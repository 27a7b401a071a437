"""Choosing among the candidates: by how they agree across versions of a scene, and by the user."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...errors import InputError, listing
from ...features.indices import INDICES_BY_NAME
from ...features.robust import BAND, DIFFERENCE, FEATURE_KINDS, RobustFeature
from ...job import Job
from ...kernels import product
from ...language import later, tr
from ...packages import require


class Agreement(NamedTuple):
    """ICC(2,1) of Shrout and Fleiss (1979), with pixels as targets and versions as judges."""

    icc: np.ndarray
    lower: np.ndarray  # the lower end of its 95% interval
    variation: np.ndarray  # the features' covariance in the first version
    disturbance: np.ndarray  # the mean products of their departures from it in the others


def agreement(versions: Iterable[np.ndarray]) -> Agreement:
    """Each version has a row for each feature and a column for each pixel."""
    versions = iter(versions)
    original = next(versions)
    count, pixels = original.shape
    drift, means, disturbance = np.zeros(original.shape), [np.zeros(count)], np.zeros((count,) * 2)
    for version in versions:  # sums of departures, which lose no precision to large values
        departure = version - original
        drift += departure
        means.append(departure.mean(axis=1))
        disturbance += product(departure, departure.T)
    judges = len(means)
    within = disturbance.diagonal() - (drift**2).sum(axis=1) / judges
    between_pixels = judges * (original + drift / judges).var(axis=1, ddof=1)
    between_judges = pixels * np.var(means, axis=0, ddof=1)
    residual = (within / (judges - 1) - between_judges).clip(0) / (pixels - 1)
    icc, lower = _icc(between_pixels, between_judges, residual, pixels, judges)
    variation = np.atleast_2d(np.cov(original))
    return Agreement(icc, lower, variation, disturbance / (pixels * (judges - 1)))


def _icc(b: np.ndarray, j: np.ndarray, e: np.ndarray, n: int, k: int) -> tuple[np.ndarray, ...]:
    """From the mean squares of n targets (b), k judges (j) and the residual (e)."""
    special = require("scipy.special", "scipy", tr("Ranking features by stability"))
    with np.errstate(all="ignore"):  # a constant feature has no ICC, and gets 0
        e = np.maximum(e, 1e-15 * b)
        icc = (b - e) / (b + (k - 1) * e + k * (j - e) / n)
        first, second = k * icc * j / e, n * (1 + (k - 1) * icc) - k * icc
        freedom = (k - 1) * (n - 1) * (first + second) ** 2 / ((n - 1) * first**2 + second**2)
        f = special.fdtri(n - 1, freedom, 0.975)
        lower = n * (b - f * e) / (f * (k * j + (k * n - k - n) * e) + n * b)
    return np.nan_to_num(icc), np.nan_to_num(lower)


KEPT, FORCED_IN, FORCED_OUT = later("kept"), later("forced in"), later("forced out")
UNSTABLE, REDUNDANT = later("below the cut"), later("adds nothing stable")
NEW = 1e-4  # a feature with less than this share of its variance unexplained is a copy
INDICES = {
    name.lower(): INDICES_BY_NAME[name].roles for name in ("NDVI", "NDWI", "MNDWI", "NDMI", "NBR")
}


class Vocabulary:
    """Reads what users call bands and features. `bands` gives each name's band."""

    def __init__(self, bands: Mapping[str, int], shown: Sequence[str]) -> None:
        self._bands, self._shown = {_key(name): at for name, at in bands.items()}, shown

    def band(self, text: str) -> int | None:
        return self._bands.get(_key(text))

    def features(self, text: str) -> list[RobustFeature]:
        """One feature or, for the name of a kind, that kind of every band."""
        key, kinds = _key(text), {kind.lower(): kind for kind in FEATURE_KINDS}
        if key in self._bands:
            return [RobustFeature(BAND, (self._bands[key],))]
        if key in kinds and kinds[key] != DIFFERENCE:
            return [RobustFeature(kinds[key], (at,)) for at in range(len(self._shown))]
        call = re.fullmatch(r"(\w+)\((.*)\)", key)
        kind, names = (kinds.get(call[1]), re.split("[,;]", call[2])) if call else (None, [])
        if key in INDICES:
            kind, names = DIFFERENCE, list(INDICES[key])
        bands = tuple(self._bands[name] for name in names if name in self._bands)
        if not kind or not len({*bands}) == len(names) == 1 + (kind == DIFFERENCE):
            raise InputError(
                tr(
                    "'{}' is not a feature of the bands in use: {}. Give a band, matched(band), "
                    "dark(band), ND(band, band), or an index such as NDVI whose bands are named.",
                    text,
                    listing(self._shown, 16),
                )
            )
        return [RobustFeature(kind, bands)]


def _key(text: str) -> str:
    """Without case, spaces, quotes or the zero in B04."""
    return re.sub(r"[\s'\"]|(?<=b)0+(?=\d)", "", text.casefold())


def choose(
    found: Agreement, forced: Mapping[int, str], cut: float, most: int, job: Job
) -> list[str]:
    """What becomes of each candidate.

    The most stable come first. One that is stable in itself may still differ from those before it
    mainly by its disturbance, and a classifier would then lean on exactly that.
    """
    verdicts = [forced.get(at, UNSTABLE) for at in range(len(found.lower))]
    chosen = [at for at, verdict in forced.items() if verdict == FORCED_IN]
    for at in np.argsort(-found.lower, kind="stable").tolist():
        if at not in forced and found.lower[at] >= cut:
            job.check()
            adds = len(chosen) < most and _adds_signal(found, chosen, at)
            verdicts[at] = KEPT if adds else REDUNDANT
            if adds:
                chosen.append(at)
    return verdicts


def _adds_signal(found: Agreement, chosen: list[int], at: int) -> bool:
    both = np.ix_([*chosen, at], [*chosen, at])
    unit = np.sqrt(found.variation[both].diagonal()) + 1e-150
    variation, disturbance = (m[both] / np.outer(unit, unit) for m in found[2:])
    slopes = np.linalg.solve(variation[:-1, :-1] + 1e-9 * np.eye(len(chosen)), variation[:-1, -1])
    residual = np.append(-slopes, 1)
    return bool(residual @ variation @ residual > max(NEW, residual @ disturbance @ residual))

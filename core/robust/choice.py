"""Choosing among the candidates, by their agreement and by the user's prior knowledge."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import later, tr
from ..options import Option
from ..thematic.indices import BY_NAME
from .agreement import Agreement
from .features import BAND, DIFFERENCE, KINDS, Feature

KEPT, FORCED_IN, FORCED_OUT = later("kept"), later("forced in"), later("forced out")
UNSTABLE, REDUNDANT = later("below the cut"), later("adds nothing stable")
NEW = 1e-4  # a feature with less than this share of its variance unexplained is a copy
INDICES = {name.lower(): BY_NAME[name].roles for name in ("NDVI", "NDWI", "MNDWI", "NDMI", "NBR")}


class FeatureList(Option):
    """Names separated by commas, semicolons or lines, other than inside brackets."""

    def clean(self, value: Any) -> list[str]:
        items = re.split(r"[,;\n](?![^()]*\))", value) if isinstance(value, str) else value
        return [text for item in items if (text := str(item).strip())]


class Vocabulary:
    """Reads what users call bands and features. `bands` gives each name's band."""

    def __init__(self, bands: Mapping[str, int], shown: Sequence[str]) -> None:
        self._bands, self._shown = {_key(name): at for name, at in bands.items()}, shown

    def band(self, text: str) -> int | None:
        return self._bands.get(_key(text))

    def features(self, text: str) -> list[Feature]:
        """One feature or, for the name of a kind, that kind of every band."""
        key, kinds = _key(text), {kind.lower(): kind for kind in KINDS}
        if key in self._bands:
            return [Feature(BAND, (self._bands[key],))]
        if key in kinds and kinds[key] != DIFFERENCE:
            return [Feature(kinds[key], (at,)) for at in range(len(self._shown))]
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
        return [Feature(kind, bands)]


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
            chosen += [at] * adds
    return verdicts


def _adds_signal(found: Agreement, chosen: list[int], at: int) -> bool:
    both = np.ix_([*chosen, at], [*chosen, at])
    unit = np.sqrt(found.variation[both].diagonal()) + 1e-150
    variation, disturbance = (m[both] / np.outer(unit, unit) for m in found[2:])
    slopes = np.linalg.solve(variation[:-1, :-1] + 1e-9 * np.eye(len(chosen)), variation[:-1, -1])
    residual = np.append(-slopes, 1)
    return bool(residual @ variation @ residual > max(NEW, residual @ disturbance @ residual))

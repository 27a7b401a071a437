"""Which bands are in play, in both scenes, and what the user has forced in or out."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...errors import InputError, listing
from ...features.robust import DIFFERENCE, RobustFeature
from ...job import Job
from ...language import tr
from ...model.matching import ModelBand
from ...raster.stack import Stack
from .choice import FORCED_IN, FORCED_OUT, Vocabulary
from .virtual import counterparts, roles_of

MOST_BANDS = 500


class Scope(NamedTuple):
    bands: list[ModelBand]  # all the imagery's. The rest is of those that are used
    names: list[str]
    roles: list[str]
    stack: Stack
    target: Stack | None
    included: list[RobustFeature]
    excluded: list[RobustFeature]
    differences: bool  # whether any normalised difference may be chosen

    def weigh(
        self, candidates: Sequence[RobustFeature]
    ) -> tuple[list[RobustFeature], dict[int, str]]:
        """The features to rank, and the verdict on those that are forced. Forcing in wins."""
        included, excluded = (
            {_unordered(f): f for f in each} for each in (self.included, self.excluded)
        )
        features = {**{_unordered(each): each for each in candidates}, **included}
        forced = {
            at: FORCED_IN if key in included else FORCED_OUT
            for at, key in enumerate(features)
            if key in included
            or key in excluded
            or (key.kind == DIFFERENCE and not self.differences)
        }
        return list(features.values()), forced


def scope_of(
    imagery: Stack,
    bands: Sequence[ModelBand],
    target: Stack | None,
    settings: Mapping[str, Any],
    job: Job,
) -> Scope:
    """`bands` says which of the imagery's are useful."""
    names, roles = _names(imagery), roles_of(imagery, settings["sensor"])
    every = _vocabulary(imagery, names, roles, range(len(names)))
    exclude = [text for text in settings["exclude"] or () if text.upper() != DIFFERENCE]
    banned = {every.band(text) for text in exclude}
    unwanted = [f for text in exclude if every.band(text) is None for f in every.features(text)]
    used = [at for at, band in enumerate(bands) if band.used and at not in banned]
    if not 0 < len(used) <= MOST_BANDS:
        raise InputError(
            tr("{:,} bands are left to choose from. Give 1 to {}.", len(used), MOST_BANDS)
        )
    if target:
        given = _marked(bands, used), [roles[at] for at in used]
        kept, target = counterparts(*given, target, settings["target_sensor"], job)
        if lacking := [names[at] for place, at in enumerate(used) if place not in kept]:
            job.warn(
                tr("Bands left out, with no like in the target scene: {}.", listing(lacking, 16))
            )
        used = [used[place] for place in kept]
    words = _vocabulary(imagery, names, roles, used)
    return Scope(
        _marked(bands, used),
        [names[at] for at in used],
        [roles[at] for at in used],
        imagery.select(used),
        target,
        [feature for text in settings["include"] or () for feature in words.features(text)],
        [
            f._replace(bands=tuple(map(used.index, f.bands)))
            for f in unwanted
            if {*f.bands} <= {*used}
        ],
        differences=len(exclude) == len(settings["exclude"] or ()),
    )


def _names(imagery: Stack) -> list[str]:
    """A band goes by its number unless its name is its own and fits in a formula."""
    given = [band.name.casefold() for band in imagery.bands]
    return [
        band.name
        if given.count(band.name.casefold()) == 1 and re.fullmatch(r"[^(),;]+", band.name)
        else f"band {number}"
        for number, band in enumerate(imagery.bands, 1)
    ]


def _vocabulary(
    imagery: Stack, names: list[str], roles: list[str], used: Sequence[int]
) -> Vocabulary:
    """Later words win: a band's own name outranks another's number or role."""
    numbers = range(1, len(names) + 1)
    columns = (
        list(map(str, numbers)),
        [f"band {n}" for n in numbers],
        roles,
        list(map(str, imagery.bands)),
        names,
    )
    words = {column[at]: place for column in columns for place, at in enumerate(used) if column[at]}
    return Vocabulary(words, [names[at] for at in used])


def _marked(bands: Sequence[ModelBand], used: Sequence[int]) -> list[ModelBand]:
    return [band._replace(used=at in used) for at, band in enumerate(bands)]


def _unordered(feature: RobustFeature) -> RobustFeature:
    """A normalised difference and its negative are one feature."""
    return feature._replace(bands=tuple(sorted(feature.bands)))

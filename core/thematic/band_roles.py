"""Which band plays which part in an index."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from ..errors import InputError, listing
from ..language import tr
from ..raster.stack import Stack
from ..sensors import ROLES, band_roles
from .indices import Index
from .listed import Listed

USED = ("ultrablue", "blue", "green", "red", "rededge", "nir", "swir1", "swir2")
PAIR = re.compile(r"[\s,;]*([^=:,;]+?)\s*[=:]\s*(\d{1,4})(?![^\s,;])")


class BandRoles(Listed):
    def clean(self, value: Any) -> dict[str, int]:
        text = super().clean(value).lower()
        pairs = [(_role(name), int(number)) for name, number in PAIR.findall(text)]
        roles = dict(pairs)
        distinct = len(pairs) == len(roles) == len(set(roles.values()))
        if PAIR.sub("", text).strip(" ,;") or "" in roles or not distinct:
            raise self.refusal(
                value,
                tr("Give each role its own band, as in 'red=3, nir=4'. Roles: {}.", listing(USED)),
            )
        return roles


BAND_ROLES = BandRoles(
    "band_roles",
    "Band roles",
    "Sets bands by hand, by their positions as the log lists them: green=2, red=3, nir=4. The "
    f"roles are {', '.join(USED)}.",
)


def assign_roles(imagery: Stack, sensor: str, by_hand: Mapping[str, int] | None) -> dict[str, int]:
    """The position of the band for each role that has one."""
    chosen = {role: number - 1 for role, number in (by_hand or {}).items()}
    if wrong := [at + 1 for at in chosen.values() if not 0 <= at < len(imagery.bands)]:
        raise InputError(
            tr("There is no band {}: the imagery has {}.", wrong[0], len(imagery.bands))
        )
    found = band_roles(imagery.bands, sensor).items()
    roles = {role: at for role, at in found if at not in chosen.values()} | chosen
    return {role: roles[role] for role in USED if role in roles}


def allowed(indices: Iterable[Index], roles: Collection[str]) -> list[Index]:
    return [index for index in indices if set(index.roles) <= set(roles)]


def choose_indices(
    asked: Sequence[Index], offered: Sequence[Index], roles: Collection[str], imagery: Stack
) -> list[Index]:
    """Those asked for or, if none was, all that the bands allow."""
    possible = allowed(offered, roles)
    lacking = [index for index in asked if index not in possible]
    if possible and not lacking:
        return list(asked or possible)
    text = tr(
        "The index cannot be computed from '{}': {}. Choose the sensor, or set the band roles, as "
        "in 'green=2, nir=4, swir1=5'.",
        imagery.sources[0].name,
        _fault(lacking, roles),
    )
    if possible:
        text += " " + tr("Its bands allow: {}.", listing((each.name for each in possible), 50))
    raise InputError(text)


def _fault(lacking: Sequence[Index], roles: Collection[str]) -> str:
    if lacking:
        missing = [tr(ROLES[role].title) for role in lacking[0].roles if role not in roles]
        return tr("{} needs a band known to be {}", lacking[0].name, tr(" and one ").join(missing))
    if roles:
        return tr(
            "only these bands are known: {}", listing(tr(ROLES[role].title) for role in roles)
        )
    return tr("it is unknown which band is which")


def _role(name: str) -> str:
    words = " ".join(re.findall(r"[a-z0-9]+", name))
    return next((role for role in USED if re.fullmatch(ROLES[role].words, words)), "")

"""Sorting bands into the scenes of each date, and choosing those to stack."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..raster.bands import Band, band_number
from ..sensors import NO_BANDS, ROLES, identify
from .catalogue import Entry
from .clouds import cloud_mask

NOT_FEATURES = ("quality", "thermal", "pan")
PICTURE = re.compile(r"(^|_)(TCI|PVI|visual|preview|(true|false|natural)_colou?r)[_.]", re.I)
ATMOSPHERE = ("vapour", "cirrus")  # bands that see the air, not the ground


class Scene(NamedTuple):
    day: date | None
    entries: list[Entry]  # the bands to stack, in order
    masks: list[tuple[Band, str]]  # its quality bands, and how each is read


class Selection(NamedTuple):
    sensor: str = "automatic"
    bands: str = ""  # names or roles; empty for the usual ones
    thermal: bool = False
    resolution: float | None = None


def scenes_of(entries: Sequence[Entry], selection: Selection, job: Job) -> list[Scene]:
    """The scenes in order of date, and then what has no date, such as a height model."""
    days: dict[date | None, list[Entry]] = {}
    for entry in _without_pictures(entries, job):
        days.setdefault(entry.day, []).append(entry)
    scenes = [_scene(day, days[day], selection, job) for day in sorted(filter(None, days))]
    if None in days:
        scenes.append(_scene(None, days[None], Selection() if scenes else selection, job))
    return scenes


def _without_pictures(entries: Sequence[Entry], job: Job) -> Sequence[Entry]:
    """A picture that comes with a product's bands only repeats them."""
    names = dict.fromkeys(e.band.source.name for e in entries if e.band.source.band_count > 1)
    pictures = [name for name in names if PICTURE.search(name)]
    rest = [entry for entry in entries if entry.band.source.name not in pictures]
    if not pictures or not any(each.wavelength for each in identify([e.band for e in rest])):
        return entries
    job.info(tr("Pictures not stacked: {}.", listing(pictures)))
    return rest


def _scene(day: date | None, entries: list[Entry], selection: Selection, job: Job) -> Scene:
    entries = _one_of_each(_in_order(entries), selection.resolution)
    masks = [cloud_mask(entry.band) for entry in entries]
    data = [at for at, mask in enumerate(masks) if not mask]
    roles = ["quality"] * len(entries)
    channels = identify([entries[at].band for at in data], selection.sensor)
    counts = Counter(channel.role for channel in channels)
    for at, channel in zip(data, channels):
        roles[at], band = channel.role, entries[at].band
        name = band.name or (band.source.band_count == 1) * band.source.name.rpartition(".")[0]
        band = replace(
            band,
            name=name or channel.role * (counts[channel.role] == 1),
            wavelength=channel.wavelength,
            width=channel.width,
        )
        entries[at] = entries[at]._replace(band=band)
    kept = (
        _asked_for(entries, roles, selection.bands)
        if selection.bands
        else _usual(entries, roles, selection.thermal)
    )
    if left := [entry.band for at, entry in enumerate(entries) if at not in kept and not masks[at]]:
        job.info(tr("Bands not stacked: {}.", listing(left, 13)))
    return Scene(day, [entries[at] for at in kept], [mask for mask in masks if mask])


def _in_order(entries: list[Entry]) -> list[Entry]:
    """Numbered band files take their natural order in the places that they hold among the rest."""
    places = [at for at, entry in enumerate(entries) if _label(entry.band).startswith("B")]
    ranked = sorted(places, key=lambda at: band_number(entries[at].band.label) or ())
    moved = dict(zip(places, ranked))
    return [entries[moved.get(at, at)] for at in range(len(entries))]


def _label(band: Band) -> str:
    """What the copies of a band file at several resolutions have in common."""
    if band.source.band_count > 1 or re.search(NO_BANDS, band.source.name):
        return ""
    return "SCL" if "_SCL_" in band.source.name.upper() else band.label


def _one_of_each(entries: list[Entry], resolution: float | None) -> list[Entry]:
    """Of a band's copies, the coarsest that is fine enough, or else the finest."""

    def fitness(entry: Entry) -> tuple[bool, float]:
        size = entry.band.source.grid.pixel_size[0]
        fine = size <= (resolution or -math.inf)
        return fine, size if fine else -size

    copies: dict[object, list[Entry]] = {}
    for at, entry in enumerate(entries):
        label = "" if "VCID_2" in entry.band.source.name else _label(entry.band)
        copies.setdefault(label or at, []).append(entry)
    for key, found in copies.items():
        if len({fitness(entry) for entry in found}) < len(found):
            names = listing((entry.band.source.name for entry in found), 3)
            raise InputError(
                tr(
                    "Several files hold {}: {}. Mosaic tiles first, and put each scene's date, "
                    "as YYYYMMDD, in the names of its files.",
                    key,
                    names,
                )
            )
    return [max(found, key=fitness) for found in copies.values()]


def _usual(entries: list[Entry], roles: list[str], thermal: bool) -> list[int]:
    return [
        at
        for at, (entry, role) in enumerate(zip(entries, roles))
        if (role not in NOT_FEATURES or (role == "thermal" and thermal))
        and (role not in ATMOSPHERE or entry.picked or entry.band.source.band_count > 1)
    ]


def _asked_for(entries: list[Entry], roles: list[str], wanted: str) -> list[int]:
    kept: list[int] = []
    for word in re.findall(r"[^\s,;]+", wanted):
        label = re.sub(r"^b?0*(?=\d+a?$)", "b", word.lower())
        found = [
            at for at, e in enumerate(entries) if {word.lower(), label} & _names(e.band, roles[at])
        ]
        if not found:
            names = listing((e.band for e, role in zip(entries, roles) if role != "quality"), 20)
            raise InputError(
                tr(
                    "There is no band '{}'. Choose from {}, or from the roles {}.",
                    word,
                    names,
                    listing(ROLES, 20),
                )
            )
        kept += found
    return list(dict.fromkeys(kept))


def _names(band: Band, role: str) -> set[str]:
    """What a user may call a band, in lower case."""
    place = f"b{band.index}" if band.source.band_count > 1 else ""
    return {role, band.name.lower(), band.label.lower() or place}

"""Sorting bands into the scenes of each date, choosing among them, and masking their clouds."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np

from ...errors import InputError, listing
from ...gdal_scope import same_crs
from ...job import Job
from ...language import later, tr
from ..bands import Band, band_number, thumbnail
from ..grid import Grid
from ..sensors import NO_BANDS, ROLES, identify
from .catalogue import CatalogueEntry
from .product import stem


class Scheme(NamedTuple):
    title: str
    marks: Callable[[np.ndarray], np.ndarray]
    fill: int | None = None
    size: int = 256


def _any_bit(*bits: int) -> Callable[[np.ndarray], np.ndarray]:
    return lambda values: values & sum(1 << bit for bit in bits) > 0


def _any_code(*codes: int) -> Callable[[np.ndarray], np.ndarray]:
    return lambda values: np.isin(values, codes)


def _collection_1(values: np.ndarray) -> np.ndarray:
    """Fill, cloud, or high confidence of shadow or cirrus."""
    return _any_bit(0, 4)(values) | (values >> 7 & 3 == 3) | (values >> 11 & 3 == 3)


HLS = Scheme(later("Fmask, bits 1 to 3"), _any_bit(1, 2, 3), 255)
FMASK = Scheme(later("Fmask, codes 2, 4 and 255"), _any_code(2, 4, 255), 255)
PYTHON_FMASK = Scheme(later("Fmask, codes 0, 2 and 3"), _any_code(0, 2, 3), 0)
# By a pattern for the band's name, or its file's.
SCHEMES = {
    "QA_PIXEL": Scheme(later("QA_PIXEL, bits 0 to 4"), _any_bit(0, 1, 2, 3, 4), 1, 2**16),
    "PIXEL_QA": Scheme(later("pixel_qa, bits 0, 3 and 5"), _any_bit(0, 3, 5), 1, 2**11),
    "_01_(T1|T2|RT)_BQA": Scheme("BQA", _collection_1, 1, 2**13),
    "(?<![A-Z])SCL(?![A-Z])": Scheme(
        later("SCL, codes 0, 1, 3, 8, 9 and 10"), _any_code(0, 1, 3, 8, 9, 10), 0
    ),
    "MSK_CLASSI": Scheme("MSK_CLASSI", lambda values: values > 0),
    "_UDM2": Scheme("UDM2", lambda values: values > 0),
    "QA60": Scheme(later("QA60, bits 10 and 11"), _any_bit(10, 11), None, 2**12),
    "HLS.*FMASK": HLS,
    "FMASK": FMASK,
}
# The bands that count, of files that have one for each flag. Snow is none of them.
FLAG_BANDS = {"MSK_CLASSI": (1, 2), "_UDM2": (3, 5, 6)}


def cloud_mask(band: Band) -> tuple[Band, str] | None:
    """The band with all that is not clear as its ranges of nodata, and how it was read."""
    flags = next((each for key, each in FLAG_BANDS.items() if key in stem(band.source.name)), ())
    own_file = band.source.band_count == 1 or flags
    name = f"{stem(band.source.name) if own_file else ''} {band.name.upper()}"
    scheme = next((each for pattern, each in SCHEMES.items() if re.search(pattern, name)), None)
    if scheme is None or "SNOW_ICE" in name or (flags and band.index not in flags):
        return None
    scheme = _kind_of_fmask(band) if scheme is FMASK else scheme
    marked = scheme.marks(np.arange(scheme.size))
    starts, ends = np.flatnonzero(np.diff(np.r_[False, marked, False])).reshape(-1, 2).T
    ranges = tuple(zip(starts.tolist(), (ends - 1).tolist()))
    return replace(band, nodata=scheme.fill, nodata_ranges=ranges, scale=1, offset=0), scheme.title


def _kind_of_fmask(band: Band) -> Scheme:
    """Three programs call their masks Fmask, and each has its own codes."""
    values = thumbnail(band)
    if ((values > 5) & (values < 255)).any():
        return HLS
    return PYTHON_FMASK if band.nodata == 0 or (values == 5).any() else FMASK


NOT_FEATURES = ("quality", "thermal", "pan")
PICTURE = re.compile(r"(^|_)(TCI|PVI|visual|preview|(true|false|natural)_colou?r)[_.]", re.I)
ATMOSPHERE = ("vapour", "cirrus")  # bands that see the air, not the ground


class Scene(NamedTuple):
    day: date | None
    entries: list[CatalogueEntry]  # the bands to stack, in order
    masks: list[tuple[Band, str]]  # its quality bands, and how each is read


class BandSelection(NamedTuple):
    sensor: str = "automatic"
    bands: str = ""  # names or roles; empty for the usual ones
    thermal: bool = False
    resolution: float | None = None


def scenes_of(entries: Sequence[CatalogueEntry], selection: BandSelection, job: Job) -> list[Scene]:
    """The scenes in order of date, and then what has no date, such as a height model."""
    days: dict[date | None, list[CatalogueEntry]] = {}
    for entry in _without_pictures(entries, job):
        days.setdefault(entry.band.date, []).append(entry)
    scenes: list[Scene] = []
    for day in sorted(days, key=lambda day: day or date.max):
        chosen = BandSelection() if scenes and not day else selection
        told = job.quiet() if len(scenes) > 1 and day else job  # a year of them would fill the log
        scenes += [_scene(day, tile, chosen, told) for tile in _tiles(days[day])]
    return scenes


def _tiles(entries: list[CatalogueEntry]) -> list[list[CatalogueEntry]]:
    """Apart by their footprints, if one day has the same bands in several."""
    tiles: list[list[CatalogueEntry]] = []
    for entry in entries:
        grid = entry.band.source.grid
        tile = next((each for each in tiles if _coincide(each[0].band.source.grid, grid)), None)
        if tile is None:
            tiles.append(tile := [])
        tile.append(entry)
    kinds = [{(_label(e.band), e.band.source.band_count) for e in tile} for tile in tiles]
    counts = Counter(kind for each in kinds for kind in each if kind != ("", 1))
    return tiles if max(counts.values(), default=0) > 1 else [entries]


def _coincide(first: Grid, second: Grid) -> bool:
    slack = 2 * max(*first.pixel_size, *second.pixel_size)
    return same_crs(first.crs, second.crs) and np.allclose(first.bounds, second.bounds, 0, slack)


def with_cloud_masks(bands: Sequence[Band]) -> list[Band]:
    """Without the quality bands of a series, whose cloud masks go to the bands of their date."""
    quality = [
        bool(band.date) and each.role == "quality" for band, each in zip(bands, identify(bands))
    ]
    masks = [
        found[0] for band, is_mask in zip(bands, quality) if is_mask and (found := cloud_mask(band))
    ]

    def masked(band: Band) -> Band:
        own = [
            m for m in masks if m.date == band.date and _coincide(m.source.grid, band.source.grid)
        ]
        return replace(band, clouds=(*band.clouds, *own)) if own else band

    return [masked(band) for band, is_mask in zip(bands, quality) if not is_mask]


def _without_pictures(entries: Sequence[CatalogueEntry], job: Job) -> Sequence[CatalogueEntry]:
    """A picture that comes with a product's bands only repeats them."""
    names = dict.fromkeys(e.band.source.name for e in entries if e.band.source.band_count > 1)
    pictures = [name for name in names if PICTURE.search(name)]
    rest = [entry for entry in entries if entry.band.source.name not in pictures]
    if not pictures or not any(each.wavelength for each in identify([e.band for e in rest])):
        return entries
    job.info(tr("Pictures not stacked: {}.", listing(pictures)))
    return rest


def _scene(
    day: date | None, entries: list[CatalogueEntry], selection: BandSelection, job: Job
) -> Scene:
    entries = _one_of_each(_in_order(entries), selection.resolution)
    masks = [cloud_mask(entry.band) for entry in entries]
    data = [at for at, mask in enumerate(masks) if not mask]
    roles = ["quality"] * len(entries)
    channels = identify([entries[at].band for at in data], selection.sensor)
    counts = Counter(channel.role for channel in channels)
    for at, channel in zip(data, channels):
        roles[at], band = channel.role, entries[at].band
        by_file = band.source.name.rpartition(".")[0] if band.source.band_count == 1 else ""
        name = band.name or by_file or (channel.role if counts[channel.role] == 1 else "")
        band = replace(band, name=name, wavelength=channel.wavelength, width=channel.width)
        entries[at] = entries[at]._replace(band=band)
    kept = (
        _asked_for(entries, roles, selection.bands)
        if selection.bands
        else _usual(entries, roles, selection.thermal)
    )
    if left := [entry.band for at, entry in enumerate(entries) if at not in kept and not masks[at]]:
        job.info(tr("Bands not stacked: {}.", listing(left, 13)))
    return Scene(day, [entries[at] for at in kept], [mask for mask in masks if mask])


def _in_order(entries: list[CatalogueEntry]) -> list[CatalogueEntry]:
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


def _one_of_each(entries: list[CatalogueEntry], resolution: float | None) -> list[CatalogueEntry]:
    """Of a band's copies, the coarsest that is fine enough, or else the finest."""

    def fitness(entry: CatalogueEntry) -> tuple[bool, float]:
        size = entry.band.source.grid.pixel_size[0]
        fine = size <= (resolution or -math.inf)
        return fine, size if fine else -size

    copies: dict[object, list[CatalogueEntry]] = {}
    for at, entry in enumerate(entries):
        label = "" if "VCID_2" in entry.band.source.name else _label(entry.band)
        copies.setdefault(label or at, []).append(entry)
    for key, found in copies.items():
        if len({fitness(entry) for entry in found}) < len(found):
            names = listing((entry.band.source.name for entry in found), 3)
            raise InputError(
                tr(
                    "Several files hold {}: {}. Put each scene's date, as YYYYMMDD, in the "
                    "names of its files.",
                    key,
                    names,
                )
            )
    return [max(found, key=fitness) for found in copies.values()]


def _usual(entries: list[CatalogueEntry], roles: list[str], thermal: bool) -> list[int]:
    return [
        at
        for at, (entry, role) in enumerate(zip(entries, roles))
        if (role not in NOT_FEATURES or (role == "thermal" and thermal))
        and (role not in ATMOSPHERE or entry.picked or entry.band.source.band_count > 1)
    ]


def _asked_for(entries: list[CatalogueEntry], roles: list[str], wanted: str) -> list[int]:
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

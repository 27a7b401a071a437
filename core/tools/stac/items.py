"""What a STAC item says of its scene. It is untrusted: only plain values are taken from it."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

from ...errors import InputError, without_secrets
from ...job import Job
from ...language import tr
from ...raster.bands import Band, Source, band_label, nanometres_per_unit
from ...raster.grid import Grid
from ...raster.products.catalogue import CatalogueEntry
from ...raster.products.landsat import LEVEL_2_SCALING
from ...raster.products.scenes import BandSelection, scenes_of
from ...raster.products.sentinel import FIRST_WITH_OFFSET
from ...raster.sensors import SENSORS, role_in
from ...web import is_web

Json = Mapping[str, Any]

SENTINEL = "sentinel-2"
SENTINEL_SCALE, SENTINEL_OFFSET = 1e-4, -0.1
# Earth Search's names for Sentinel-2's assets, in the order of the bands.
SENTINEL_KEYS = (
    "coastal blue green red rededge1 rededge2 rededge3 nir nir08 nir09 cirrus swir16 swir22"
)
SENTINEL_LABELS = dict(zip(SENTINEL_KEYS.split(), SENSORS[SENTINEL].bands))
PLATFORMS = {
    SENTINEL: r"sentinel-?2|\bs2[a-d]_",
    "landsat-oli": r"landsat[-_]?[89]|\bl[co]0[89]_",
    "landsat-tm": r"landsat[-_]?[457]|\bl[te]0[457]_",
}
MASK_KEY = re.compile(r"(scl|qa_pixel|fmask)([_-]\w+)?", re.IGNORECASE)
PICTURES = {"visual", "overview", "thumbnail"}
TILE_KEYS = "grid:code", "s2:mgrs_tile", "landsat:wrs_path", "landsat:wrs_row"
VERSION_KEYS = "s2:processing_baseline", "s2:generation_time", "updated", "created"
NO_LICENCE = ("", "proprietary", "various", "other")  # STAC's words for "see elsewhere"
LONGEST_TEXT = 200


class AssetBand(NamedTuple):
    key: str  # of its asset
    url: str
    number: int  # in its file
    name: str
    wavelength: float | None = None
    width: float | None = None
    scaling: tuple[float, float] | None = None  # to reflectance, if the item says
    nodata: float | None = None


@dataclass(frozen=True)
class Item:
    id: str
    collection: str
    day: date
    platform: str
    sensor: str  # a key of the sensor table, or empty
    cloud: float | None  # percent of the whole scene
    tile: str
    version: tuple[str, ...]  # greater for a later processing
    bands: tuple[AssetBand, ...]
    mask: AssetBand | None
    offset_in_doubt: bool
    licence: str
    credit: str
    overlap: float = 0  # the share of the area within its outline

    @classmethod
    def of(cls, item: Json, collection: Json, selection: str, job: Job) -> Item:
        """`selection` names the bands that are wanted, and is empty for the usual ones."""
        about, id = item["properties"], text_of(item["id"])
        names = " ".join(map(str, [about.get("platform"), about.get("constellation"), id])).lower()
        sensor = next((key for key, words in PLATFORMS.items() if re.search(words, names)), "")
        assets = _rasters(item)
        masks = [key for key in assets if MASK_KEY.fullmatch(key)]
        files = [_bands(item, key, assets[key], sensor) for key in assets if key not in masks]
        # Beside band files, a file of several bands is a picture of them.
        bands = [each[0] for each in files if len(each) == 1] or next(filter(None, files), [])
        if not bands:
            raise InputError(tr("The scene '{}' has no spectral bands as GeoTIFFs.", id))
        kept = tuple(_chosen(bands, BandSelection(sensor or "automatic", selection), job))
        mask = AssetBand(masks[0], _url(item, assets[masks[0]]), 1, masks[0]) if masks else None
        if foreign := [band for band in (*kept, mask) if band and not is_web(band.url)]:
            raise InputError(
                tr(
                    "The scene '{}' gives no web address (http or https) for '{}', so it is not "
                    "read.",
                    id,
                    text_of(foreign[0].key),
                )
            )
        day = day_of(item)
        return cls(
            id,
            text_of(item.get("collection")),
            day,
            text_of(about.get("platform")),
            sensor,
            cloud_of(item),
            " ".join(text_of(about.get(key)) for key in TILE_KEYS),
            (*(text_of(about.get(key)) for key in VERSION_KEYS), id),
            kept,
            mask,
            _offset_removed(about) is False,
            *_terms(about, collection, sensor, day),
        )


def text_of(value: object) -> str:
    """One short line that is fit for logs and outputs."""
    printable = "".join(each if each.isprintable() else " " for each in str(value or ""))
    return without_secrets(printable)[:LONGEST_TEXT].strip()


def day_of(item: Json) -> date:
    about = item["properties"]
    return date.fromisoformat((about.get("datetime") or about["start_datetime"])[:10])


def cloud_of(item: Json) -> float | None:
    cloud = _number(item["properties"].get("eo:cloud_cover"))
    return None if cloud is None or cloud < 0 else cloud


def link_of(document: Json, relation: str) -> Json:
    return next((each for each in document.get("links") or () if each.get("rel") == relation), {})


def _number(value: Any) -> float | None:
    return float(value) if value is not None and math.isfinite(float(value)) else None


def _rasters(item: Json) -> dict[str, Json]:
    """Its GeoTIFFs, the finest first, without the pictures."""
    found = {
        key: asset
        for key, asset in item["assets"].items()
        if "tiff" in (asset.get("type") or "tiff").lower()
        and not PICTURES & {key, *(asset.get("roles") or ())}
    }
    return dict(sorted(found.items(), key=lambda pair: _number(pair[1].get("gsd")) or 0))


def _url(item: Json, asset: Json) -> str:
    """An asset in a bucket may have a web address as well."""
    base, others = link_of(item, "self").get("href", ""), (asset.get("alternate") or {}).values()
    own = asset["href"] if asset["href"].startswith("/") else urljoin(base, asset["href"])
    return next(filter(is_web, [own, *(each.get("href", "") for each in others)]), "")


def _bands(item: Json, key: str, asset: Json, sensor: str) -> list[AssetBand]:
    """The spectral bands of an asset, as STAC 1.0 or 1.1 describes them."""
    lists = [asset.get(name) or [] for name in ("eo:bands", "raster:bands", "bands")]
    file, count = PurePosixPath(urlsplit(asset["href"]).path).stem, max(1, *map(len, lists))
    if role_in(key) == "quality":
        return []
    found = []
    for at in range(count):
        parts = [asset, *(each[at] for each in lists if at < len(each))]
        facts = {name.rpartition(":")[2]: value for part in parts for name, value in part.items()}
        names = [text_of(facts.get(name)) for name in ("name", "common_name")]
        names += [text_of(key)] if count == 1 else []
        label = next(filter(None, map(band_label, [*names, file if sensor else ""])), "")
        label = label or (SENTINEL_LABELS.get(key, "") if sensor == SENTINEL else "")
        role = next(filter(role_in, names), "")
        centre = _number(facts.get("center_wavelength")) or 0
        if not (label or role or centre):
            continue
        name = (label or role if sensor else role or label) or next(filter(None, names), "")
        unit = 0 if sensor and label else nanometres_per_unit(centre)  # our table is more exact
        spectrum = centre * unit or None, unit * (_number(facts.get("full_width_half_max")) or 0)
        nodata = _number(facts.get("nodata", 0 if sensor else None))
        details = *spectrum, _scaling(item, facts, sensor), nodata
        found.append(AssetBand(key, _url(item, asset), at + 1, name, *details))
    return found


def _offset_removed(about: Json) -> bool | None:
    """None in all but Earth Search's older collection."""
    return about.get("earthsearch:boa_offset_applied", about.get("sentinel:boa_offset_applied"))


def _scaling(item: Json, facts: Json, sensor: str) -> tuple[float, float] | None:
    about, (scale, offset) = item["properties"], map(_number, map(facts.get, ("scale", "offset")))
    if _offset_removed(about):  # though its assets still state the offset
        return scale or SENTINEL_SCALE, 0
    if scale and (offset is not None or sensor != SENTINEL):
        return scale, offset or 0
    if sensor == SENTINEL:
        named = re.search(r"_N(\d\d)(\d\d)_", f"{item['id']} {about.get('s2:product_uri')}")
        baseline = _number(
            about.get("s2:processing_baseline") or (named and ".".join(named.groups()))
        )
        if baseline:
            return scale or SENTINEL_SCALE, SENTINEL_OFFSET if baseline >= FIRST_WITH_OFFSET else 0
    elif sensor and re.search(r"_L2S[PR]_.*_02_", item["id"]):
        return LEVEL_2_SCALING["R"]
    return (scale, 0) if scale else None


def _chosen(bands: Sequence[AssetBand], selection: BandSelection, job: Job) -> list[AssetBand]:
    """Those that Stack bands would take of a download, in its order and with its wavelengths."""
    finest = {band.name: band for band in reversed(bands)}
    unread = Source("", (), "", Grid(1, 1), 1, (1, 1), False, (), None, False)
    entries = [
        CatalogueEntry(
            Band(unread, at, "", band.name, band.wavelength, 1, 0, None, width=band.width or None),
            picked=False,
        )
        for at, band in enumerate(bands)
        if finest[band.name] is band and not MASK_KEY.search(band.name)
    ]
    (scene,) = scenes_of(entries, selection, job.quiet())
    return [
        bands[band.index]._replace(wavelength=band.wavelength, width=band.width)
        for band, _, _ in scene.entries
    ]


def _terms(about: Json, collection: Json, sensor: str, day: date) -> tuple[str, str]:
    """The licence and the credit, which are stored and so never translated."""
    providers = about.get("providers") or collection.get("providers") or ()
    makers = ", ".join(text_of(each.get("name")) for each in providers)
    licence = text_of(about.get("license") or collection.get("license"))
    known = text_of(link_of(collection, "license").get("href")) or licence, text_of(makers)
    if sensor == SENTINEL:
        notice = "Legal notice on the use of Copernicus Sentinel data"
        known = notice, f"Contains modified Copernicus Sentinel data {day.year}"
    elif sensor:
        known = "Public domain", "Landsat imagery courtesy of the U.S. Geological Survey"
    return known[0] if licence.lower() in NO_LICENCE else licence, known[1]

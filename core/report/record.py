"""A map's record in words: how it was made, and what was done to it since."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import listing
from ..language import later, tr
from ..methods.training import METHODS
from ..raster.recoding import NODATA
from ..raster.sites import ID, SITES

TITLES = {
    "method": later("Method"),
    "parameters": later("Settings"),
    "seed": later("Random seed"),
    "version": later("Spectracover version"),
    "imagery": later("Imagery"),
    "credits": later("Credits"),
    "date": later("Date"),
    "dates": later("Dates"),
    "maps": later("Maps"),
    "training_imagery": later("Training imagery"),
    "training_labels": later("Training samples"),
    "training_pixels": later("Training pixels"),
    "training_pixels_on_nodata": later("Training pixels on nodata"),
    "pixel_size": later("Pixel size in training"),
    "context": later("Radii of spatial context"),
    "smoothing": later("Smoothing radius"),
    "cross_validated_accuracy": later("Accuracy on held-out samples"),
    "choice": later("Automatic choice"),
}
OTHER_METHODS = {
    "landcoverchange": later("Land-cover change"),
    "spectralchange": later("Spectral change (IR-MAD)"),
    "updatemap": later("Update a map with a new date"),
    "mapwater": later("Water index"),
}
BY_CLASS = ("training_pixels", "scene_priors")  # their keys are users' own names
NOT_SHOWN = ("numbered", "classes_of_dates", ID, SITES, "recoded", "smoothed", "corrections")
MOST_CLASSES = 60


def record_lines(record: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """A title and a text for each entry, but for those that `edits` tells."""
    id = str(record.get("method"))
    method = METHODS.get(id)
    labels = {option.name: tr(option.label) for option in method.options} if method else {}
    for key, value in record.items():
        if key == "method":
            value = tr(method.title if method else OTHER_METHODS.get(id, id))
        elif key == "parameters" and isinstance(value, Mapping):
            value = {labels.get(name, _spaced(name)): each for name, each in value.items()}
        elif key == "cross_validated_accuracy":
            value = f"{value.get('value', math.nan):.1%}"
        elif key not in BY_CLASS and isinstance(value, Mapping):
            value = {_spaced(name): each for name, each in value.items()}
        if key not in NOT_SHOWN:
            yield tr(TITLES[key]) if key in TITLES else _spaced(key).capitalize(), in_words(value)


def in_words(value: Any, nested: bool = False) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, Mapping):
        parts = [f"{k}: {in_words(each, True)}" for k, each in value.items() if each is not None]
        text = "; ".join(parts)
    elif isinstance(value, (list, tuple)):
        text = ", ".join(parts := [in_words(each, True) for each in value])
    else:
        return tr("none") if value is None else str(value)
    return f"({text})" if nested and len(parts) > 1 else text or tr("none")


def origin(record: Mapping[str, Any]) -> list[str]:
    """Sentences for a methods section, on the imagery and the method that made the map."""
    found, lines = [], dict(record_lines(record))
    method, imagery, settings = (
        lines.get(tr(TITLES[key])) for key in ("method", "imagery", "parameters")
    )
    if method and imagery:
        imagery = listing(record["imagery"], 12) + (
            f" ({record['date']})" if "date" in record else ""
        )
        found.append(
            tr("The map was made from the imagery {} by the method '{}'.", imagery, method)
        )
    elif method:
        found.append(tr("The map was made by the method '{}'.", method))
    if method and record.get("parameters") and settings != tr("none"):
        found.append(tr("Its settings were: {}.", settings))
    if isinstance(pixels := record.get("training_pixels"), Mapping):
        found.append(tr("It was trained on {:,} pixels.", sum(pixels.values())))
    if credits := record.get("credits"):
        found.append(tr("Data credits: {}.", "; ".join(each.rstrip(".") for each in credits)))
    return found


def edits(record: Mapping[str, Any]) -> list[str]:
    """Sentences for a methods section, on all that changed the map after its classification."""
    found = []
    if radius := record.get("smoothing"):
        text = tr("The class probabilities were smoothed within {} pixels, up to edges.", radius)
        found.append(text)
    tellers = {"recoded": _recoding, "smoothed": _smoothing, "corrections": _correction}
    for key in (key for key in record if key in tellers):  # in the order of their first use
        found += [sentence for step in record[key] for sentence in tellers[key](step)]
    return found


def _recoding(step: Mapping[str, Any]) -> Iterator[str]:
    sources: dict[tuple[str, Any], list[Mapping[str, Any]]] = {}
    for row in step["classes"]:
        sources.setdefault((row["to"], row["to_code"]), []).append(row)
    parts = []
    for (name, code), rows in sources.items():
        names = listing(dict.fromkeys(row["from"] for row in rows), MOST_CLASSES)
        if code is None or names == name:
            name = tr(NODATA) if code is None else tr("code {}", code)
        parts.append(tr("{} became {}", names, name))
    if parts:
        yield tr("Classes were recoded: {}.", "; ".join(parts))


def _smoothing(step: Mapping[str, Any]) -> Iterator[str]:
    if (radius := step.get("radius")) and step.get("filter") == "majority":
        yield tr("The map was smoothed by a majority filter of {0} × {0} pixels.", 2 * radius + 1)
    elif radius:
        yield tr("The map was smoothed within {} pixels by a filter that stops at edges.", radius)
    if (least := step.get("least_pixels", 0)) > 1:
        yield tr("Patches of fewer than {:,} pixels joined their largest neighbour.", least)


def _correction(step: Mapping[str, Any]) -> Iterator[str]:
    yield tr(
        "The map was corrected by hand with the layer '{}' (areas: {}; pixels changed: {}).",
        step.get("layer", ""),
        *(f"{step[key]:,}" if key in step else "?" for key in ("areas", "pixels")),
    )


def _spaced(key: str) -> str:
    return key.replace("_", " ")

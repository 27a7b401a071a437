"""Filling in the choices that the project makes obvious, so that a first map takes two clicks."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

from qgis.core import (
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsMapLayer,
    QgsPalettedRasterRenderer,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ..core.accuracy.sampling import REFERENCE_FIELD
from ..core.errors import InputError
from ..core.raster.bands import band_number
from ..core.raster.products.scenes import NOT_FEATURES
from ..core.raster.sensors import identify
from ..core.tools.map_polygons import POLYGON_COLUMNS
from ..layers import bands_of
from .state import State

CLASS_WORDS = re.compile(r"class|clase|klasse|label|cover|lulc|categor", re.IGNORECASE)
CHECK_WORDS = re.compile(r"ref|valid|test|check|truth", re.IGNORECASE)
NAME_WORDS = re.compile(r"name|^nom", re.IGNORECASE)
VIEW_PROPERTY = "spectracover/view"
# The choices that belong to one image.
BAND_SET = ("more_imagery", "bands", "sensor", "skipped_dates", "indices")
BECOMES, REPLACES = "becomes", "replaces"  # the fields of a layer of corrections
LOOKED_AT = 200  # distinct values of a field


def fill_in(state: State) -> None:
    layers = [each for each in QgsProject.instance().layerTreeRoot().layerOrder() if each.isValid()]
    rasters = [each for each in layers if each.providerType() == "gdal"]
    vectors = [each for each in layers if isinstance(each, QgsVectorLayer) and each.isSpatial()]
    corrections = [each for each in vectors if {BECOMES, REPLACES} <= set(each.fields().names())]
    if state.is_open("corrections") and corrections:
        state.set(corrections=corrections[0].id())
    taken = [*corrections, state.layer("study_area")]
    vectors = [each for each in vectors if each not in taken and not is_traced_map(each)]
    rasters = [each for each in rasters if each not in taken]
    if state.is_open("imagery") and (found := _imagery(rasters)):
        choose_imagery(state, found)
    if state.is_open("map") and (maps := [each for each in rasters if is_map(each)]):
        state.set(map=maps[0].id())
    if state.is_open("training") and (layer := _training(vectors, state)) is not None:
        state.set(training=layer.id(), class_field=None)
    others = [
        each for each in vectors if _is_for_checks(each) and each.id() != state.get("training")
    ]
    if state.is_open("reference") and others:
        state.set(reference=others[0].id(), reference_field=None)
    if (layer := state.layer("training")) is not None and state.get("class_field") is None:
        state.set(class_field=_named_field(layer) or _repeating_field(layer))
    if (layer := state.layer("reference")) is not None and state.get("reference_field") is None:
        state.set(reference_field=_reference_field(layer))
    if (layer := state.layer("zones")) is not None and state.get("zone_field") is None:
        state.set(zone_field=_zone_field(layer))


def choose_imagery(state: State, layers: list[QgsRasterLayer]) -> None:
    first, *others = (layer.id() for layer in layers)
    state.switch("imagery", first, BAND_SET)
    if others:
        state.set(more_imagery=others)


def is_map(layer: QgsMapLayer) -> bool:
    return isinstance(layer, QgsRasterLayer) and isinstance(
        layer.renderer(), QgsPalettedRasterRenderer
    )


def is_traced_map(layer: QgsMapLayer) -> bool:
    """Whether it holds the patches of a map, which are no evidence for or against it."""
    if not isinstance(layer, QgsVectorLayer):
        return False
    return [name for name in layer.fields().names() if name != "fid"] == list(POLYGON_COLUMNS)


def in_stack_order(files: list[QgsRasterLayer]) -> list[QgsRasterLayer]:
    """The finest first, for the map takes its grid. As `stackbands` does, this leaves out the
    files of quality, thermal and panchromatic bands."""
    by_name = sorted(filter(_is_spectral, files), key=lambda e: Path(e.source()).stem) or files
    finest = min(by_name, key=lambda each: each.rasterUnitsPerPixelX())
    return [finest, *(each for each in by_name if each is not finest)]


def _is_spectral(layer: QgsRasterLayer) -> bool:
    with suppress(InputError):  # the imagery step tells what is wrong with it
        return any(each.role not in NOT_FEATURES for each in identify(bands_of(layer)))
    return True


def _imagery(rasters: list[QgsRasterLayer]) -> list[QgsRasterLayer]:
    """The topmost multiband raster, or else the band files of one scene."""
    rasters = [each for each in rasters if not is_map(each) and not is_view(each)]
    if multiband := [each for each in rasters if each.bandCount() > 1]:
        return multiband[:1]
    numbered = [each for each in rasters if band_number(Path(each.source()).stem)]
    numbers = {band_number(Path(each.source()).stem) for each in numbered}
    return in_stack_order(numbered) if len(numbers) == len(numbered) > 0 else []


def is_view(layer: QgsMapLayer) -> bool:
    """Whether the dock made it only to be looked at."""
    return bool(layer.customProperty(VIEW_PROPERTY))


def _training(vectors: list[QgsVectorLayer], state: State) -> QgsVectorLayer | None:
    candidates = [
        each
        for each in vectors
        if each.id() != state.get("reference")
        and not _is_for_checks(each)
        and (_named_field(each) or _repeating_field(each))
    ]
    return min(
        candidates,
        key=lambda each: (
            "train" not in each.name().lower(),
            not _named_field(each),
            each.geometryType() != Qgis.GeometryType.Polygon,
        ),
        default=None,
    )


def _is_for_checks(layer: QgsVectorLayer) -> bool:
    words = re.split(r"[\W_]+", layer.name())
    named = any(map(CHECK_WORDS.match, words)) and "train" not in layer.name().lower()
    return named or layer.fields().lookupField(REFERENCE_FIELD) >= 0


def _reference_field(layer: QgsVectorLayer) -> str | None:
    """Labelling writes to it, so it is taken only by its name."""
    at = layer.fields().lookupField(REFERENCE_FIELD)
    return layer.fields().at(at).name() if at >= 0 else _field_by_words(layer)


def _named_field(layer: QgsVectorLayer) -> str | None:
    renderer = layer.renderer()
    if isinstance(renderer, QgsCategorizedSymbolRenderer):
        shown = renderer.classAttribute().strip('"')
        if shown in layer.fields().names():
            return shown
    return _field_by_words(layer)


def _field_by_words(layer: QgsVectorLayer) -> str | None:
    """Names make a better legend than codes."""
    fields = [each for each in layer.fields() if CLASS_WORDS.search(each.name())]
    return min(fields, key=lambda each: each.isNumeric()).name() if fields else None


def _repeating_field(layer: QgsVectorLayer) -> str | None:
    """The only field, if there is just one, whose few values each mark several features."""
    most, values = min(LOOKED_AT, layer.featureCount() / 2), _values(layer, layer.fields().names())
    names = [name for name in values if 1 < len(values[name]) <= most]
    return names[0] if len(names) == 1 else None


def _zone_field(layer: QgsVectorLayer) -> str | None:
    """Of the filled fields of names, the finest: a district's rather than its country's."""
    texts = [each.name() for each in layer.fields() if not each.isNumeric()]
    values = _values(layer, list(filter(NAME_WORDS.search, texts)))
    filled = [name for name in values if all(values[name])]
    varied = [name for name in filled if len(values[name]) >= min(2, layer.featureCount())]
    return max(varied, key=lambda name: len(values[name]), default=None)


def _values(layer: QgsVectorLayer, fields: list[str]) -> dict[str, set[object]]:
    """Some of each field's distinct values, unless looking would hold up the interface."""
    if layer.providerType() not in ("ogr", "memory") or layer.featureCount() > 20_000:
        return {}
    places = layer.fields().lookupField
    return {name: layer.uniqueValues(places(name), LOOKED_AT + 1) for name in fields}

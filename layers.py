"""The one adapter from QGIS layers to the core's plain values. Call it on the layers' thread.

It copies whatever GDAL cannot see in the file: edits, selections, nodata settings, a CRS override
and the symbology.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any

from qgis.core import (
    NULL,
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsCoordinateReferenceSystem,
    QgsExpression,
    QgsFeature,
    QgsPalettedRasterRenderer,
    QgsProviderRegistry,
    QgsRasterLayer,
    QgsVectorLayer,
    QgsVectorLayerFeatureSource,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from .core.errors import InputError
from .core.gdal_scope import gdal
from .core.language import tr
from .core.legend import Label, LandClass, Style, label_key
from .core.raster.band_reading import read_bands
from .core.raster.bands import Band, display_name
from .core.raster.vectors.features import Feature, Features, files_behind
from .core.raster.vectors.stored_schemes import Schemes, schemes_from, stored_schemes

# Class schemes that are not in the layer's file: unsaved ones, and those of a layer without a file.
SCHEMES_PROPERTY = "spectracover/schemes"


def bands_of(layer: QgsRasterLayer) -> list[Band]:
    if not isinstance(layer, QgsRasterLayer) or not layer.isValid():
        raise InputError(tr("'{}' is not a raster layer that QGIS can open.", layer.name()))
    if layer.providerType() != "gdal":
        raise InputError(
            tr(
                "'{}' is a web or virtual layer ({}), not a raster file. Save the area you need "
                "as a GeoTIFF with Export > Save As, and use that.",
                layer.name(),
                layer.providerType(),
            )
        )
    registry = QgsProviderRegistry.instance()
    parts = registry.decodeUri("gdal", layer.source())
    options = parts.pop("openOptions", None) or ()
    bands = read_bands(registry.encodeUri("gdal", parts), options)
    source = replace(bands[0].source, title=layer.name())
    if layer.crs().isValid() and layer.crs() != layer.dataProvider().crs():
        source = replace(source, grid=replace(source.grid, crs=wkt(layer.crs())))
    return [_as_shown(replace(band, source=source), layer) for band in bands]


def features_of(layer: QgsVectorLayer) -> Features:
    return snapshot(layer)()


def snapshot(layer: QgsVectorLayer) -> Callable[[], Features]:
    """A function, for any thread, that reads the layer's features as they are now."""
    if not layer.isValid():
        raise InputError(tr("'{}' is not a vector layer that QGIS can open.", layer.name()))
    empty, source = copy_features(layer, (), layer), QgsVectorLayerFeatureSource(layer)
    return lambda: replace(empty, rows=_rows(source.getFeatures(), empty))


def copy_features(
    source: Any, features: Iterable[QgsFeature], layer: QgsVectorLayer | None
) -> Features:
    """`source` is a layer or a Processing source; `layer` is the layer behind it, if any."""
    copy = Features(source.sourceName(), wkt(source.sourceCrs()), source.fields().names(), ())
    if layer is not None:
        path, table = place_of(layer)
        if path:
            copy = replace(copy, files=files_behind(path), table=table)
            if "?" in path and copy.name in layer.source():  # named after its address
                copy = replace(copy, name=display_name(path))
        copy = replace(copy, styles=_styles(layer), schemes=schemes_of(layer))
    return replace(copy, rows=_rows(features, copy))


def place_of(layer: QgsVectorLayer) -> tuple[str, str]:
    """Its file and its table in that, or empty texts."""
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    path = parts.get("path")
    return (path, parts.get("layerName") or first_table(layer)) if path else ("", "")


def schemes_of(layer: QgsVectorLayer) -> Schemes:
    if text := layer.customProperty(SCHEMES_PROPERTY):
        return schemes_from(text, layer.name())
    return stored_schemes(*place_of(layer))


def _rows(features: Iterable[QgsFeature], owner: Features) -> list[Feature]:
    """QGIS reads a damaged file as far as it can and says nothing, but GDAL does."""
    faults: list[tuple[int, int, str]] = []
    gdal.PushErrorHandler(lambda *fault: faults.append(fault))
    try:
        rows = [
            Feature(
                f.id(),
                bytes(f.geometry().asWkb()),
                dict(zip(owner.fields, map(plain, f.attributes()))),
            )
            for f in features
        ]
    finally:
        gdal.PopErrorHandler()
    if causes := [text for level, _, text in faults if level >= gdal.CE_Failure]:
        raise InputError(
            tr("'{}' is damaged or incomplete. Copy or export it again. {}", owner.name, causes[0])
        )
    return rows


def _as_shown(band: Band, layer: QgsRasterLayer) -> Band:
    provider, renderer = layer.dataProvider(), layer.renderer()
    ranges = [
        (
            -math.inf if math.isnan(r.min()) else r.min(),
            math.inf if math.isnan(r.max()) else r.max(),
        )
        for r in provider.userNoDataValues(band.index)
    ]
    has_nodata = provider.sourceHasNoDataValue(band.index)
    switched_off = has_nodata and not provider.useSourceNoDataValue(band.index)
    entries = renderer.classes() if isinstance(renderer, QgsPalettedRasterRenderer) else []
    symbology = [
        LandClass(int(e.value), e.label if label_key(e.label) != e.value else "", e.color.name())
        for e in entries
        if float(e.value).is_integer()
    ]
    return replace(
        band,
        nodata=math.nan if switched_off else band.nodata,
        nodata_ranges=tuple(ranges),
        symbology=tuple(symbology),
    )


def _styles(layer: QgsVectorLayer) -> dict[str, dict[Label, Style]]:
    renderer = layer.renderer()
    if not isinstance(renderer, QgsCategorizedSymbolRenderer):
        return {}
    index = QgsExpression.expressionToLayerFieldIndex(renderer.classAttribute(), layer)
    styles = {}
    for category in renderer.categories():
        merged = isinstance(category.value(), list)  # its label is no one class's name
        for value in category.value() if merged else [category.value()]:
            colour = category.symbol().color().name() if category.symbol() else ""
            styles[label_key(plain(value))] = Style(
                "" if merged else category.label().strip(), colour
            )
    return {layer.fields().at(index).name(): styles} if index >= 0 else {}


def first_table(layer: QgsVectorLayer) -> str:
    """What a layer reads if its source names no table."""
    provider = layer.dataProvider()
    tables = provider.subLayers()
    return tables[0].split(provider.sublayerSeparator())[1] if tables else ""


def plain(value: Any) -> Hashable:
    if isinstance(value, (str, int, float)):
        return value
    if value is None or value == NULL:
        return None
    is_time = isinstance(value, (QDate, QDateTime, QTime))
    return value.toString(Qt.DateFormat.ISODate) if is_time else str(value)


def wkt(crs: QgsCoordinateReferenceSystem) -> str:
    return crs.toWkt(Qgis.CrsWktVariant.PreferredGdal) if crs.isValid() else ""

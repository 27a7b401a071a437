"""A page with a map, its title, legend, scale bar and accuracy."""

from __future__ import annotations

import math
import re
import textwrap
from pathlib import Path
from typing import Any

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsGeometry,
    QgsLayoutExporter,
    QgsLayoutItemLabel,
    QgsLayoutItemLegend,
    QgsLayoutItemMap,
    QgsLayoutItemScaleBar,
    QgsLayoutRenderContext,
    QgsLegendRenderer,
    QgsLegendStyle,
    QgsMapLayerLegendUtils,
    QgsPrintLayout,
    QgsProject,
    QgsRasterLayer,
    QgsTextFormat,
    QgsUnitTypes,
)
from qgis.PyQt.QtCore import QRectF, Qt

from ..core.errors import OutputError
from ..core.language import tr
from ..core.outputs import Outputs
from ..core.raster.areas import SQUARE_METRES_PER_HECTARE, central_hectares
from ..core.raster.grid import Grid
from .canvas import moved

# Millimetres on a landscape A4 page.
TITLE = QRectF(12, 8, 273, 15)
FRAME = QRectF(12, 24, 205, 157)
LEGEND = QRectF(221, 22, 66, 140)
SCALE_BAR = QRectF(222, 168, 62, 13)
ACCURACY = QRectF(12, 184, 273, 20)
LEGEND_ROWS = 22  # more classes get smaller type, and more still a second column
LEGEND_LETTERS = 28  # in a line
TRUE_TO_SCALE = 0.02  # how far a CRS may distort areas


def print_layout(layer: QgsRasterLayer, grid: Grid, title: str, accuracy: str) -> QgsPrintLayout:
    layout = QgsPrintLayout(QgsProject.instance())
    layout.initializeDefaults()
    layout.setName(title)
    _label(layout, "title", TITLE, title, min(22, 1300 / max(len(title), 1)))
    frame = _map(layout, layer, grid)
    _legend(layout, layer)
    if grid.crs and grid.georeferenced:
        _scale_bar(layout, frame)
    _label(layout, "accuracy", ACCURACY, accuracy, 10 if len(accuracy) < 500 else 7)
    layout.undoStack().stack().clear()  # or Undo in the designer would take the page apart
    return layout


def export_pdf(layout: QgsPrintLayout, path: Path) -> None:
    settings = QgsLayoutExporter.PdfExportSettings()
    settings.flags |= QgsLayoutRenderContext.Flag.FlagLosslessImageRendering  # JPEG blurs classes
    settings.textRenderFormat = Qgis.TextRenderFormat.AlwaysText
    settings.appendGeoreference = settings.exportMetadata = False
    with Outputs() as outputs:
        exporter = QgsLayoutExporter(layout)
        outcome = exporter.exportToPdf(str(outputs.draft(path)), settings)
        if outcome != QgsLayoutExporter.ExportResult.Success:
            raise OutputError(tr("Cannot write '{}': {}", path, exporter.errorMessage()))


def _place(item: Any, id: str, place: QRectF) -> Any:
    item.setId(id)
    item.layout().addLayoutItem(item)
    item.attemptSetSceneRect(place)
    return item


def _type(points: float) -> QgsTextFormat:
    text = QgsTextFormat()
    text.setSize(points)
    return text


def _literal(text: str) -> str:
    """A layout would run "[% … %]" as an expression, and put the date for "$CURRENT_DATE"."""
    return re.sub(r"\[(?=%)|\$(?=CURRENT_DATE)", r"[%'\g<0>'%]", text)


def _label(layout: QgsPrintLayout, id: str, place: QRectF, text: str, points: float) -> None:
    label = _place(QgsLayoutItemLabel(layout), id, place)
    label.setText(_literal(text))
    label.setTextFormat(_type(points))
    label.setVAlign(Qt.AlignmentFlag.AlignTop)


def _map(layout: QgsPrintLayout, layer: QgsRasterLayer, grid: Grid) -> QgsLayoutItemMap:
    """It keeps to this layer, whatever is ticked later, since the accuracy is this layer's."""
    frame, crs = _place(QgsLayoutItemMap(layout), "map", FRAME), _true_to_scale(layer, grid)
    frame.setCrs(crs)
    frame.setLayers([layer])
    frame.setKeepLayerSet(True)
    outline = QgsGeometry.fromRect(layer.extent()).densifyByCount(20)
    frame.zoomToExtent(moved(outline, layer.crs(), crs).boundingBox())
    frame.setFrameEnabled(True)
    return frame


def _true_to_scale(layer: QgsRasterLayer, grid: Grid) -> QgsCoordinateReferenceSystem:
    """The map's own CRS, unless a scale bar would be wrong in it, as in degrees or Mercator."""
    metres = QgsUnitTypes.fromUnitToUnitFactor(layer.crs().mapUnits(), Qgis.DistanceUnit.Meters)
    nominal = math.prod(grid.pixel_size) * metres**2 / SQUARE_METRES_PER_HECTARE
    distorted = abs(central_hectares(grid) / nominal - 1) > TRUE_TO_SCALE
    if not (distorted or layer.crs().isGeographic()):
        return layer.crs()
    middle = QgsGeometry.fromPointXY(layer.extent().center())
    centre = moved(middle, layer.crs(), QgsCoordinateReferenceSystem("EPSG:4326")).asPoint()
    return QgsCoordinateReferenceSystem.fromProj(
        f"+proj=laea +lat_0={centre.y():.4f} +lon_0={centre.x():.4f} +datum=WGS84 +units=m"
    )


def _legend(layout: QgsPrintLayout, layer: QgsRasterLayer) -> None:
    names = [name for name, _ in layer.renderer().legendSymbologyItems()]
    columns = 1 if len(names) <= 2 * LEGEND_ROWS else 2
    scale = min(1, LEGEND_ROWS * columns / max(len(names), 1), 1 / columns**0.5)
    letters = round(LEGEND_LETTERS / columns / scale)
    lines = sum(len(textwrap.wrap(name, letters)) for name in names)
    scale = min(scale, LEGEND_ROWS * columns / max(lines, 1))
    legend = _place(QgsLayoutItemLegend(layout), "legend", LEGEND)
    _list_classes(legend, layer, [textwrap.fill(name, letters) for name in names])
    legend.setColumnCount(columns)
    legend.setSplitLayer(True)
    legend.setSymbolWidth(7 * scale)
    legend.setSymbolHeight(4 * scale)
    legend.rstyle(QgsLegendStyle.Style.Symbol).setMargin(QgsLegendStyle.Side.Top, 2 * scale)
    legend.rstyle(QgsLegendStyle.Style.SymbolLabel).setTextFormat(_type(10 * scale))


def _list_classes(legend: QgsLayoutItemLegend, layer: QgsRasterLayer, names: list[str]) -> None:
    """Without the layer's name, or its first entry, which names the band."""
    legend.setAutoUpdateModel(False)
    root = legend.model().rootGroup()
    root.removeAllChildren()
    node = root.addLayer(layer)
    QgsLegendRenderer.setNodeLegendStyle(node, QgsLegendStyle.Style.Hidden)
    QgsMapLayerLegendUtils.setLegendNodeOrder(node, range(1, len(names) + 1))
    for at, name in enumerate(names, 1):
        QgsMapLayerLegendUtils.setLegendNodeUserLabel(node, at, _literal(name))
    legend.model().refreshLayerLegend(node)


def _scale_bar(layout: QgsPrintLayout, frame: QgsLayoutItemMap) -> None:
    bar = QgsLayoutItemScaleBar(layout)
    bar.setLinkedMap(frame)
    in_kilometres = frame.scale() > 40_000
    bar.setUnits(Qgis.DistanceUnit.Kilometers if in_kilometres else Qgis.DistanceUnit.Meters)
    bar.setUnitLabel("km" if in_kilometres else "m")
    bar.setNumberOfSegments(2)
    bar.setNumberOfSegmentsLeft(0)
    bar.setSegmentSizeMode(Qgis.ScaleBarSegmentSizeMode.FitWidth)
    bar.setMinimumBarWidth(20)
    bar.setMaximumBarWidth(50)
    bar.setHeight(2)
    bar.setTextFormat(_type(9))
    _place(bar, "scale bar", SCALE_BAR)

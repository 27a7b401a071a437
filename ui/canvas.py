"""Shapes on the canvas: marking them, and moving them and the view between CRSs."""

from __future__ import annotations

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsGeometry,
    QgsProject,
)
from qgis.gui import QgsMapCanvas, QgsRubberBand
from qgis.PyQt import sip
from qgis.PyQt.QtGui import QColor

from ..core.errors import InputError
from ..core.language import tr


def moved(
    shape: QgsGeometry, source: QgsCoordinateReferenceSystem, target: QgsCoordinateReferenceSystem
) -> QgsGeometry:
    copy = QgsGeometry(shape)
    try:
        copy.transform(QgsCoordinateTransform(source, target, QgsProject.instance()))
    except QgsCsException:
        raise InputError(tr("That place lies outside the layer's CRS.")) from None
    return copy


def look_at(
    canvas: QgsMapCanvas, shape: QgsGeometry, crs: QgsCoordinateReferenceSystem, margin: float = 0
) -> None:
    """Centre the shape. With a margin, also zoom until the view is that many times its size."""
    box = moved(shape, crs, canvas.mapSettings().destinationCrs()).boundingBox()
    if margin and not box.isEmpty():
        box.scale(margin)
        canvas.setExtent(box)
    else:
        canvas.setCenter(box.center())
    canvas.refresh()


BRIGHT, DARK, CLEAR = QColor("#ffe600"), QColor("#000000"), QColor(0, 0, 0, 0)


class Marks:
    def __init__(self, canvas: QgsMapCanvas) -> None:
        self._canvas = canvas
        self.items: list[QgsRubberBand] = []

    def outline(self, shape: QgsGeometry, crs: QgsCoordinateReferenceSystem) -> None:
        """A polygon's edge, or a ring round a point that leaves it visible."""
        for colour, width in ((DARK, 4), (BRIGHT, 2)):
            self._add(shape, crs, colour, CLEAR, width).setIconSize(20)

    def dot(self, point: QgsGeometry, crs: QgsCoordinateReferenceSystem, colour: str) -> None:
        self._add(point, crs, DARK, QColor(colour), 1).setIconSize(9)

    def clear(self) -> None:
        while self.items:
            sip.delete(self.items.pop())  # the canvas owns them

    def _add(
        self,
        shape: QgsGeometry,
        crs: QgsCoordinateReferenceSystem,
        stroke: QColor,
        fill: QColor,
        width: int,
    ) -> QgsRubberBand:
        self.items.append(band := QgsRubberBand(self._canvas, shape.type()))
        band.setIcon(QgsRubberBand.IconType.ICON_CIRCLE)
        band.setStrokeColor(stroke)
        band.setFillColor(fill)
        band.setWidth(width)
        band.setToGeometry(shape, crs)
        return band

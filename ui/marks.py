"""Outlines and points on the canvas, which show on dark and on bright imagery."""

from __future__ import annotations

from qgis.core import QgsCoordinateReferenceSystem, QgsGeometry
from qgis.gui import QgsMapCanvas, QgsRubberBand
from qgis.PyQt import sip
from qgis.PyQt.QtGui import QColor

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

"""Moving shapes between CRSs, and the canvas to them."""

from __future__ import annotations

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsGeometry,
    QgsProject,
)
from qgis.gui import QgsMapCanvas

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

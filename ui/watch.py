"""Noticing that layers have changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from qgis.core import QgsMapLayer
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QTimer

RASTER_SIGNALS = ("dataSourceChanged", "crsChanged", "styleChanged")
VECTOR_SIGNALS = (
    *("dataSourceChanged", "crsChanged", "rendererChanged", "subsetStringChanged"),
    *("layerModified", "afterCommitChanges", "afterRollBack", "updatedFields", "dataChanged"),
)


class Watch(QTimer):
    """Calls back once after any burst of these signals from the layers that it follows."""

    def __init__(self, parent: QObject, signals: Iterable[str], act: Callable[[], None]) -> None:
        super().__init__(parent)
        self._signals, self._layers = tuple(signals), list[QgsMapLayer]()
        self.setSingleShot(True)
        self.timeout.connect(act)

    def follow(self, layers: list[QgsMapLayer]) -> bool:
        """Whether these are other layers than before. Ids cannot tell: they outlive a reload."""
        old, self._layers = self._layers, layers
        if old == layers:
            return False
        for signal in self._signals_of(old):
            signal.disconnect(self.start)
        for signal in self._signals_of(layers):
            signal.connect(self.start)
        return True

    def _signals_of(self, layers: list[QgsMapLayer]) -> list[Any]:
        alive = [layer for layer in layers if not sip.isdeleted(layer)]
        return [getattr(layer, name) for layer in alive for name in self._signals]

"""QGIS's own pickers, bound to the dock's state."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsMapLayer
from qgis.gui import QgsFieldComboBox, QgsMapLayerComboBox
from qgis.PyQt.QtCore import QSignalBlocker

from .state import State
from .widgets import shrinkable


class LayerChoice(QgsMapLayerComboBox):
    def __init__(self, state: State, key: str, filters: Any, *dependants: str) -> None:
        """`dependants` are the keys of choices that make no sense for another layer."""
        super().__init__()
        self._state, self._key, self._dependants = state, key, dependants
        self.setObjectName(key)
        self.setFilters(filters)
        self.setAllowEmptyLayer(True)
        shrinkable(self).refresh()
        self.layerChanged.connect(self._choose)
        # When its layer is removed, the box moves to a neighbour, which nobody chose.
        self.model().rowsAboutToBeRemoved.connect(self._stop_listening)

    def refresh(self) -> None:
        with QSignalBlocker(self):
            self.setLayer(self._state.layer(self._key))
        self._listening = True

    def _stop_listening(self) -> None:
        self._listening = False

    def _choose(self, layer: QgsMapLayer | None) -> None:
        if self._listening and layer is not self._state.layer(self._key):
            self._state.switch(self._key, "" if layer is None else layer.id(), self._dependants)


class FieldChoice(QgsFieldComboBox):
    def __init__(self, state: State, key: str, layer_key: str) -> None:
        super().__init__()
        self._state, self._key, self._layer_key = state, key, layer_key
        self.setObjectName(key)
        self.setAllowEmptyFieldName(True)
        shrinkable(self).activated.connect(lambda: state.set(**{key: self.currentField()}))

    def refresh(self) -> None:
        if (layer := self._state.layer(self._layer_key)) is not self.layer():
            self.setLayer(layer)
        self.setField(self._state.field(self._key, self._layer_key))

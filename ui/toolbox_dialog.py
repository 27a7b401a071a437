"""The toolbox's own dialog, in which the labels that a run needs start filled in.

Processing has no "one of these", so labels are declared optional and would start empty.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from processing.gui.AlgorithmDialog import AlgorithmDialog
from qgis.core import QgsProcessingParameters

from ..algorithms.provider import Algorithm
from ..core.operations.parameters import FeaturesInput, Input
from ..core.operations.shared import IMAGERY, MAP
from .guesses import fill_in
from .state import State


class Guesses(State):
    """The dock's choices and what it would guess, which leave the project unchanged."""

    def __init__(self, **chosen: Any) -> None:
        super().__init__()
        self._own = chosen
        fill_in(self)

    def get(self, key: str, default: Any = None) -> Any:
        value = self._own.get(key, super().get(key))
        return default if value is None else value

    def set(self, **values: Any) -> None:
        self._own |= values


class ToolboxDialog(AlgorithmDialog):
    def __init__(self, algorithm: Algorithm, parent: Any = None) -> None:
        super().__init__(algorithm, parent=parent)
        self._wrappers = self.mainWidget().wrappers
        self._context = self.mainWidget().processing_context
        for each in algorithm.operation.inputs:
            if isinstance(each, FeaturesInput) and each.class_field:
                self._require(each)
            elif each in (IMAGERY[0], MAP) and not self._wrapper(each.name).parameterValue():
                self._start_on_raster(each)

    def _wrapper(self, name: str) -> Any:
        return self._wrappers.get(name.upper())

    def _start_on_raster(self, input: Input) -> None:
        """QGIS leaves it empty while a vector layer, such as the samples, is selected."""
        guesses = Guesses()
        layer = guesses.layer("map" if input is MAP else "imagery")
        if layer is not None and (input is MAP or not guesses.get("more_imagery")):
            self._wrapper(input.name).setParameterValue(layer.id(), self._context)

    def _require(self, labels: FeaturesInput) -> None:
        features, field = self._wrapper(labels.name), self._wrapper(labels.class_field)
        for each in (features, field):
            each.wrappedLabel().setText(each.parameterDefinition().description())
        features.widgetValueHasChanged.connect(lambda: self._guess_field(labels))
        if (layer := Guesses().layer(labels.name)) is not None:
            features.setParameterValue(layer.id(), self._context)
        rivals = [features, *filter(None, map(self._wrapper, labels.stand_ins))]
        for each in rivals:
            each.widgetValueHasChanged.connect(partial(self._keep_only, rivals))

    def _guess_field(self, labels: FeaturesInput) -> None:
        features, field = self._wrapper(labels.name), self._wrapper(labels.class_field)
        layer = QgsProcessingParameters.parameterAsVectorLayer(
            features.parameterDefinition(), features.parameterValue(), self._context
        )
        if layer is None or field.parameterValue():
            return
        if (guesses := Guesses()).layer(labels.name) is not layer:
            guesses = Guesses(**{labels.name: layer.id(), labels.class_field: None})
        field.setParameterValue(guesses.field(labels.class_field, labels.name), self._context)

    def _keep_only(self, rivals: Sequence[Any], chosen: Any) -> None:
        """The last choice among features, a raster and a library is the one that counts."""
        for each in rivals if chosen.parameterValue() else ():
            if each is not chosen and each.parameterValue():
                each.setParameterValue(None, self._context)

"""The choice of a method and its options, or of a saved model."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.PyQt.QtWidgets import QComboBox, QWidget

from ..algorithms.apply_model import CHECK_VALUES
from ..algorithms.arguments import Arguments
from ..core.language import tr
from ..core.model.methods import METHODS, Method
from ..core.model.scene_method import OBJECTS, spatial_options
from ..core.model.training import Surroundings
from ..core.options import Option
from .background import algorithm, project_context
from .parameter_form import ParameterForm
from .state import State
from .widgets import Note, column, form, shrinkable

SAVED = "applymodel"


class MethodPicker(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.combo, self.description = shrinkable(QComboBox()), Note()
        for id, method in METHODS.items():
            self.combo.addItem(tr(method.title), id)
        self.combo.setMaxVisibleItems(20)
        self.combo.activated.connect(lambda: state.set(method=self.combo.currentData()))
        self.setLayout(column(form((tr("Method"), self.combo, None)), self.description))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self._add_options({})

    @property
    def model_path(self) -> str:
        """Empty unless a saved model is chosen."""
        return self._state.path("model") if self.id == SAVED else ""

    def method(self) -> tuple[Method, Surroundings]:
        kind = METHODS[self.id]
        given = Arguments(algorithm(self.id), self.options.values, project_context())
        around = Surroundings(**given.options(_spatial(kind)))
        return kind(**given.options(kind.options)), around

    def refresh(self) -> None:
        self.combo.removeItem(self.combo.findData(SAVED))
        if path := self._state.path("model"):
            self.combo.addItem(tr("Saved model: {}", Path(path).name), SAVED)
        self.combo.setCurrentIndex(max(self.combo.findData(self._state.get("method")), 0))
        stored = self._state.get("options", {}).get(self.combo.currentData(), {})
        if (self.id, self._shown) != (self.combo.currentData(), stored):
            self.options.hide()
            self.options.deleteLater()
            self._add_options(stored)

    def _add_options(self, values: dict[str, Any]) -> None:
        self.id: str = self.combo.currentData()
        self._shown, method = values, METHODS.get(self.id)
        options = (*method.options, *_spatial(method)) if method else (CHECK_VALUES,)
        names = [option.name.upper() for option in options]
        self.options: ParameterForm = ParameterForm(algorithm(self.id), names, values)
        self.options.changed.connect(self._store)
        self.layout().addWidget(self.options)
        self.description.say(
            tr(method.description) if method else algorithm(SAVED).shortDescription()
        )

    def _store(self) -> None:
        self._shown = self.options.values
        self._state.set(options={**self._state.get("options", {}), self.id: self._shown})


def _spatial(method: type[Method]) -> list[Option]:
    """Objects need segments, which only the toolbox takes."""
    return [option for option in spatial_options(method) if option is not OBJECTS]

"""Some of an algorithm's parameters, in the very widgets that the toolbox gives them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from qgis.core import Qgis, QgsProcessingAlgorithm
from qgis.gui import QgsCollapsibleGroupBoxBasic, QgsGui, QgsProcessingGui
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QComboBox, QFormLayout, QWidget

from ..algorithms.parameters import tr
from ..layers import plain
from .background import project_context
from .widgets import column, shrinkable


class ParameterForm(QWidget):
    changed = pyqtSignal()

    def __init__(
        self, algorithm: QgsProcessingAlgorithm, names: Iterable[str], values: Mapping[str, Any]
    ) -> None:
        super().__init__()
        self._algorithm = algorithm.create()  # the widgets point at its parameters
        self._context = project_context()
        self.wrappers: dict[str, Any] = {}
        usual, rare = _form(), _form()
        for name in names:
            parameter = self._algorithm.parameterDefinition(name)
            advanced = parameter.flags() & Qgis.ProcessingParameterFlag.Advanced
            self._add(rare if advanced else usual, parameter)
        self._defaults = self._read()
        for name, wrapper in self.wrappers.items():
            if name in values:
                wrapper.setParameterValue(values[name], self._context)
            wrapper.widgetValueHasChanged.connect(self.changed)
        self.advanced = QgsCollapsibleGroupBoxBasic(tr("Advanced"))
        self.advanced.setLayout(rare)
        self.advanced.setCollapsed(True)
        self.setLayout(column(usual, self.advanced))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self.advanced.setVisible(bool(rare.rowCount()))

    @property
    def values(self) -> dict[str, Any]:
        """Those that differ from the default."""
        return {
            name: value for name, value in self._read().items() if value != self._defaults[name]
        }

    def _read(self) -> dict[str, Any]:
        return {name: plain(each.parameterValue()) for name, each in self.wrappers.items()}

    def _add(self, layout: QFormLayout, parameter: Any) -> None:
        wrapper = QgsGui.processingGuiRegistry().createParameterWidgetWrapper(
            parameter, QgsProcessingGui.WidgetType.Standard
        )
        wrapper.setParent(self)
        widget, label = wrapper.createWrappedWidget(self._context), wrapper.createWrappedLabel()
        self.wrappers[parameter.name()] = wrapper
        if isinstance(widget, QComboBox):
            shrinkable(widget)
        if label is None:
            layout.addRow(widget)
        else:
            label.setText(parameter.description())
            label.setWordWrap(True)
            layout.addRow(label, widget)


def _form() -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout

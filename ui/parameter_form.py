"""Some of an algorithm's parameters, in the very widgets that the toolbox gives them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from qgis.core import Qgis, QgsProcessingAlgorithm
from qgis.gui import QgsCollapsibleGroupBoxBasic, QgsGui, QgsProcessingGui
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QGridLayout, QSizePolicy, QWidget

from ..core.language import tr
from ..layers import plain
from .background import project_context
from .widgets import column


class ParameterForm(QWidget):
    changed = pyqtSignal()

    def __init__(
        self, algorithm: QgsProcessingAlgorithm, names: Iterable[str], values: Mapping[str, Any]
    ) -> None:
        super().__init__()
        self._algorithm = algorithm.create()  # the widgets point at its parameters
        self._context = project_context()
        self.wrappers: dict[str, Any] = {}
        usual, rare = QGridLayout(), QGridLayout()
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
        self.advanced.setVisible(bool(rare.count()))

    @property
    def values(self) -> dict[str, Any]:
        """Those that differ from the default."""
        return {
            name: value for name, value in self._read().items() if value != self._defaults[name]
        }

    def _read(self) -> dict[str, Any]:
        return {name: plain(each.parameterValue()) for name, each in self.wrappers.items()}

    def _add(self, layout: QGridLayout, parameter: Any) -> None:
        wrapper = QgsGui.processingGuiRegistry().createParameterWidgetWrapper(
            parameter, QgsProcessingGui.WidgetType.Standard
        )
        wrapper.setParent(self)
        widget, label = wrapper.createWrappedWidget(self._context), wrapper.createWrappedLabel()
        self.wrappers[parameter.name()] = wrapper
        # Half the width each, or a spin box would ask for room for its largest number.
        line = layout.rowCount()
        if label is None:
            layout.addWidget(widget, line, 0, 1, 2)
        else:
            label.setText(parameter.description())
            label.setWordWrap(True)
            layout.addWidget(label, line, 0)
            layout.addWidget(widget, line, 1)
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for side in (0, 1):
            layout.setColumnStretch(side, 1)

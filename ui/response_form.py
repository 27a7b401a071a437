"""The choice of labelling a unit from sub-samples, and by which rule."""

from __future__ import annotations

from qgis.gui import QgsSpinBox
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QCheckBox, QComboBox, QWidget

from ..core.accuracy.response import ResponseDesign, Rule
from ..core.language import tr
from ..core.legend import Legend
from .state import State
from .widgets import column, row, shrinkable


class ResponseForm(QWidget):
    changed = pyqtSignal()

    def __init__(self, state: State, legend: Legend) -> None:
        super().__init__()
        self._state = state
        wanted, cover_class, percent = state.get("response", [False, None, 50])
        self.wanted = QCheckBox(tr("Label mixed pixels from sub-samples"))
        self.wanted.setToolTip(tr("For finer imagery. Points are added until the label is clear."))
        self.wanted.setChecked(wanted)
        self.rule = shrinkable(QComboBox())
        self.rule.addItem(tr("The commonest class wins"), None)
        for name in legend.names:
            self.rule.addItem(tr("{} wins from a cover of", name), name)
        self.rule.setCurrentIndex(max(self.rule.findData(cover_class), 0))
        self.cover = QgsSpinBox()
        self.cover.setRange(1, 99)
        self.cover.setSuffix("%")
        self.cover.setShowClearButton(False)
        self.cover.setKeyboardTracking(False)
        self.cover.setValue(percent)
        self.setLayout(column(self.wanted, row(self.rule, self.cover, stretch=0)))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self._show_parts()
        for signal in (self.wanted.toggled, self.rule.activated, self.cover.valueChanged):
            signal.connect(self._store)

    @property
    def design(self) -> ResponseDesign | None:
        rule = Rule(self.rule.currentData(), self.cover.value() / 100)
        return ResponseDesign(rule) if self.wanted.isChecked() else None

    def _store(self) -> None:
        choice = [self.wanted.isChecked(), self.rule.currentData(), self.cover.value()]
        self._state.set(response=choice)
        self._show_parts()
        self.changed.emit()

    def _show_parts(self) -> None:
        self.rule.setVisible(self.wanted.isChecked())
        self.cover.setVisible(self.wanted.isChecked() and self.rule.currentIndex() > 0)

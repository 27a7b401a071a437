"""The labelling page's list of points, and its forms for remarks and for sub-samples."""

from __future__ import annotations

from collections.abc import Callable

from qgis.gui import QgsSpinBox
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QCheckBox, QComboBox, QLineEdit, QTreeWidgetItem, QWidget

from ..core.accuracy.response import ResponseDesign, Rule
from ..core.language import tr
from ..core.legend import Legend
from .sample_store import Remark
from .state import State
from .widgets import Rows, column, row, shrinkable


class PointList(Rows):
    def __init__(self, count: int) -> None:
        super().__init__(tr("Point"), tr("Unsure"), tr("Note"))
        self.addTopLevelItems([QTreeWidgetItem() for _ in range(count)])
        self.header().setSectionResizeMode(2, self.header().sectionResizeMode(0))

    def describe(self, position: int, label: str, remark: Remark) -> None:
        texts = f"{position + 1}: {label}", "?" * remark.unsure, remark.note
        for at, text in enumerate(texts):
            self.topLevelItem(position).setText(at, text)


class RemarkForm(QWidget):
    """The flag is saved at once, and the note once it is left."""

    def __init__(self, save: Callable[[int, Remark], Remark]) -> None:
        super().__init__()
        self._save, self._position, self._saved = save, 0, Remark(False, "")
        self.unsure, self.note = QCheckBox(tr("Unsure") + " (U)"), QLineEdit()
        self.unsure.setToolTip(tr("Tick it, then give your best label. That label is kept."))
        self.note.setPlaceholderText(tr("Note") + " (N)")
        self.unsure.clicked.connect(self.flush)
        self.note.editingFinished.connect(self.flush)
        self.setLayout(row(self.unsure, self.note, stretch=1))
        self.layout().setContentsMargins(0, 0, 0, 0)

    def flush(self) -> None:
        note = self.note.text() if self.note.isModified() else self._saved.note
        if (remark := Remark(self.unsure.isChecked(), note)) != self._saved:
            self._saved = self._save(self._position, remark)
            self.unsure.setChecked(self._saved.unsure)

    def show_point(self, position: int, remark: Remark) -> None:
        self.flush()
        if position == self._position and self.note.isModified():
            return
        self._position, self._saved = position, remark
        self.unsure.setChecked(remark.unsure)
        self.note.setText(remark.note)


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

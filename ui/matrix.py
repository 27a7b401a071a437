"""The error matrix of an assessment."""

from __future__ import annotations

import html

from qgis.PyQt.QtCore import QSize, Qt
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from ..core.accuracy.accuracy import Accuracy
from ..core.language import tr
from ..core.report.page import percent
from .plots import faded
from .widgets import swatch

RIGHT, WRONG = QColor("#2e965a"), QColor("#dc4632")


class Matrix(QTableWidget):
    """Classes are numbered, because their names would not fit over the columns."""

    def __init__(self) -> None:
        super().__init__()
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(self.fontMetrics().height())
            header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)

    def updateGeometries(self) -> None:
        """The names give way to the figures, down to a few letters."""
        spare = self.width() - self.horizontalHeader().length() - 2 * self.frameWidth()
        spare -= self.verticalScrollBar().sizeHint().width()
        self.verticalHeader().setMaximumWidth(
            max(spare, 14 * self.fontMetrics().averageCharWidth())
        )
        super().updateGeometries()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 7 * self.fontMetrics().height())

    def fill(self, accuracy: Accuracy) -> None:
        size = len(accuracy.classes)
        self.clear()
        self.setRowCount(size + 1)
        self.setColumnCount(size + 1)
        for at, each in enumerate(accuracy.classes):
            title = QTableWidgetItem(swatch(each.colour), f"{at + 1} {each.name}")
            title.setToolTip(f"<p>{html.escape(each.name)}</p>")
            self.setVerticalHeaderItem(at, title)
            self._put(at, size, percent(each.users.value, 0))
            self._put(size, at, percent(each.producers.value, 0))
            self._fill_row(at, accuracy.counts[at].tolist())
        self.setHorizontalHeaderItem(size, _heading(tr("UA %"), tr("User's accuracy")))
        self.setVerticalHeaderItem(size, _heading(tr("PA %"), tr("Producer's accuracy")))

    def _fill_row(self, row: int, counts: list[int]) -> None:
        for column, count in enumerate(counts):
            item = self._put(row, column, f"{count:,}" if count else "·")
            if count:
                strength = 0.12 + 0.5 * (count / sum(counts)) ** 0.6
                item.setBackground(faded(RIGHT if row == column else WRONG, strength))

    def _put(self, row: int, column: int, text: str) -> QTableWidgetItem:
        self.setItem(row, column, item := QTableWidgetItem(text))
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        return item


def _heading(text: str, tip: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(tip)
    return item

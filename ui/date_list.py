"""The dates of a series with their cloud shares, and the composite of those that are ticked."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from typing import Any

from qgis.PyQt.QtCore import QSignalBlocker, Qt, pyqtSignal
from qgis.PyQt.QtWidgets import QCheckBox, QComboBox, QSpinBox, QTreeWidgetItem, QWidget

from ..core.language import tr
from ..core.operations.composite import PERCENT, PERIOD, STATISTIC
from ..core.options import Choice
from ..core.tools.cloud_shares import cloud_shares
from .background import CoreWorker
from .widgets import Note, Question, TickRows, button, column, form, row
from .workspace import Workspace

SHARE = Qt.ItemDataRole.UserRole


class DateItem(QTreeWidgetItem):
    @property
    def day(self) -> date:
        return date.fromisoformat(self.text(0))

    def __lt__(self, other: QTreeWidgetItem) -> bool:
        at = self.treeWidget().sortColumn()
        return (self.data(at, SHARE) or 0, self.text(0)) < (
            other.data(at, SHARE) or 0,
            other.text(0),
        )


class DateList(QWidget):
    picked = pyqtSignal()  # the user went to a date

    def __init__(
        self, workspace: Workspace, compose: Callable[[dict[str, Any], bool], None]
    ) -> None:
        """`compose` gets the composite's options, and whether it is to become the imagery."""
        super().__init__()
        self._workspace, self._compose, self.fault = workspace, compose, Note()
        self._worker = workspace.worker(CoreWorker, self.fault.say)
        self._listed: object = None
        self._measured: object = None
        self.shares: dict[date, float] = {}
        self.table = TickRows(tr("Date"), tr("Cloud"))
        self.table.headerItem().setToolTip(
            1, tr("The share of the study area, or of the image, that is masked on that date")
        )
        self.table.setSortingEnabled(True)
        self.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self.table.ticked.connect(self._store)
        self.table.currentItemChanged.connect(lambda: self.picked.emit())
        tip = tr("Make an image without clouds from the ticked dates")
        self.composite = button(tr("Composite…"), self._ask, tip)
        under = row(Note(tr("Click one to see it.")), self.composite, stretch=0)
        self.setLayout(column(self.table, self.fault, under, stretch=0))
        self.layout().setContentsMargins(0, 0, 0, 0)
        workspace.suspended.connect(self._rest)

    @property
    def day(self) -> date | None:
        """The one to show: the selected or, failing that, the clearest."""
        if (item := self.table.currentItem()) is not None:
            return item.day
        return min(
            self._workspace.band_rows.days, key=lambda d: self.shares.get(d, 1), default=None
        )

    def refresh(self) -> None:
        workspace = self._workspace
        days, skipped = workspace.band_rows.days, workspace.skipped_dates
        with QSignalBlocker(self.table):
            if self._listed != days:
                self._listed = days
                self.table.clear()
                self.table.addTopLevelItems([DateItem([str(day)]) for day in days])
            for item in self.table.rows:
                self.table.tick(item, item.text(0) not in skipped)
        self.composite.setEnabled(len(skipped) < len(days))
        if self._measured != (measured := (workspace.all_bands, workspace.study_area)):
            self._measured = imagery, area = measured
            self._worker.stop()
            self._show_shares({})
            if imagery and days:
                self._worker.start(
                    lambda job: cloud_shares(imagery, area(), job), self._show_shares
                )

    def _rest(self) -> None:
        self._worker.stop()
        self._measured = None

    def _show_shares(self, shares: dict[date, float]) -> None:
        self.shares = shares
        self.fault.say("")
        with QSignalBlocker(self.table):
            for item in self.table.rows:
                share = shares.get(item.day)
                item.setData(1, SHARE, share)
                item.setText(1, "…" if share is None else f"{share:.0%}")
                item.setTextAlignment(
                    1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )

    def _store(self) -> None:
        skipped = [item.text(0) for item in self.table.rows if not self.table.is_ticked(item)]
        self._workspace.state.set(skipped_dates=sorted(skipped) or None)

    def _ask(self) -> None:
        statistic, period, percent = _combo(STATISTIC), _combo(PERIOD), QSpinBox()
        percent.setRange(0, 100)
        percent.setValue(int(PERCENT.default))
        percent.setToolTip(tr(PERCENT.help))
        percent.setEnabled(False)
        statistic.currentIndexChanged.connect(
            lambda: percent.setEnabled(statistic.currentData() == PERCENT.name)
        )
        adopt = QCheckBox(tr("Use it as the imagery"))
        adopt.setChecked(True)
        options = (STATISTIC, statistic), (PERCENT, percent), (PERIOD, period)
        fields = form(*((tr(option.label), widget, None) for option, widget in options))
        with Question(self, tr("Composite"), fields, adopt) as dialog:
            if dialog.exec():
                chosen = {"STATISTIC": statistic.currentData(), "PERIOD": period.currentData()}
                self._compose({**chosen, "PERCENTILE": percent.value()}, adopt.isChecked())


def _combo(option: Choice) -> QComboBox:
    combo = QComboBox()
    combo.setToolTip(f"<p>{tr(option.help)}</p>")
    for each in option.choices:
        combo.addItem(option.title(each), each)
    combo.setCurrentIndex(combo.findData(option.default))
    return combo

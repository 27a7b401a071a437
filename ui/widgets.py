"""Small pieces that the steps share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import (
    QByteArray,
    QEvent,
    QItemSelectionModel,
    QSignalBlocker,
    QSize,
    Qt,
    QUrl,
    pyqtSignal,
)
from qgis.PyQt.QtGui import QColor, QDesktopServices, QIcon, QKeyEvent, QPainter, QPalette, QPixmap
from qgis.PyQt.QtSvg import QSvgRenderer
from qgis.PyQt.QtWidgets import (
    QAbstractItemView,
    QAction,
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QToolBar,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

ICONS = Path(__file__).parents[1] / "resources" / "icons"
ICON_PIXELS = 96  # enough for the largest icon size on a dense screen


def icon(name: str, ink: QColor | None = None) -> QIcon:
    drawing = (ICONS / f"{name}.svg").read_text(encoding="utf-8")
    drawing = drawing.replace("currentColor", ink.name() if ink else "#000000")
    pixmap = QPixmap(ICON_PIXELS, ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing.encode())).render(painter)
    return QIcon(pixmap)


def swatch(colour: str) -> QIcon:
    pixmap = QPixmap(14, 14)
    pixmap.fill(QColor(colour))
    result = QIcon(pixmap)
    result.addPixmap(pixmap, QIcon.Mode.Selected)  # or a selection would tint it
    return result


class Tools(QToolBar):
    """A toolbar that the Tab key reaches, with icons in the colour of the theme's text."""

    def __init__(self, size: int = 20) -> None:
        super().__init__()
        self.setIconSize(QgsApplication.scaleIconSize(size) * QSize(1, 1))

    def tool(
        self, name: str, text: str, act: Callable[[], Any], checkable: bool = False
    ) -> QAction:
        action = self.addAction(icon(name), text)  # without an icon, its text would widen the dock
        action.setObjectName(name)
        action.setCheckable(checkable)
        action.triggered.connect(lambda: act())
        self.widgetForAction(action).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return action

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.PaletteChange):
            ink = self.palette().color(QPalette.ColorRole.WindowText)
            for action in self.actions():
                if action.objectName():
                    action.setIcon(icon(action.objectName(), ink))
        return super().event(event)


class Note(QLabel):
    """Wrapped text that is never read as HTML, and takes no room while it is empty."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)  # a long path must not widen the dock
        if not text:
            self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


def button(text: str, act: Callable[[], Any], tip: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setToolTip(tip)
    widget.setAutoDefault(True)  # so that Enter presses it too
    widget.clicked.connect(lambda: act())
    return widget


class ReportButton(QPushButton):
    """Opens a report in the browser, and is hidden while there is none."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setAutoDefault(True)
        self.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(self.path))))
        self.offer(None)

    def offer(self, path: str | Path | None) -> None:
        self.path = Path(path or "")
        self.setVisible(bool(path))


def shrinkable(combo: QComboBox) -> Any:
    """Long names must not widen the dock."""
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(6)
    return combo


def row(*parts: QWidget | QLayout | None, stretch: int | None = None) -> QHBoxLayout:
    """None is a gap. The part at `stretch` takes the spare room."""
    return _filled(QHBoxLayout(), parts, stretch)


def column(*parts: QWidget | QLayout | None, stretch: int | None = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, stretch)


def form(*rows: tuple[str, QWidget, QWidget | None]) -> QFormLayout:
    """Each row is a label, its widget and perhaps a button for it."""
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, widget, extra in rows:
        label = QLabel(text)
        label.setBuddy(widget)
        layout.addRow(label, row(widget, extra, stretch=0) if extra else widget)
    return layout


def _filled(layout: QBoxLayout, parts: tuple[Any, ...], stretch: int | None) -> Any:
    for at, part in enumerate(parts):
        if part is None:
            layout.addStretch(1)
        else:
            add = layout.addLayout if isinstance(part, QLayout) else layout.addWidget
            add(part, int(at == stretch))
    return layout


class Rows(QTreeWidget):
    """A table whose first column takes the spare width."""

    def __init__(self, *titles: str) -> None:
        super().__init__()
        self.setHeaderLabels(titles)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()  # it takes spare room, but must not make a step scroll

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 5 * self.fontMetrics().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys act on the first column, which has any tick box, wherever the row was clicked."""
        first = self.currentIndex().siblingAtColumn(0)
        self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
        super().keyPressEvent(event)

    @property
    def rows(self) -> list[QTreeWidgetItem]:
        return [self.topLevelItem(at) for at in range(self.topLevelItemCount())]


class TickRows(Rows):
    """One tick serves all the selected rows."""

    ticked = pyqtSignal()

    def __init__(self, *titles: str) -> None:
        super().__init__(*titles)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.itemChanged.connect(self._spread)

    @staticmethod
    def tick(item: QTreeWidgetItem, on: bool) -> None:
        item.setCheckState(0, Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)

    @staticmethod
    def is_ticked(item: QTreeWidgetItem) -> bool:
        return item.checkState(0) == Qt.CheckState.Checked

    def _spread(self, item: QTreeWidgetItem) -> None:
        with QSignalBlocker(self):
            for other in self.selectedItems() if item.isSelected() else ():
                other.setCheckState(0, item.checkState(0))
        self.ticked.emit()


class Question(QDialog):
    """Some fields above OK and Cancel. It is deleted after its block."""

    def __init__(self, parent: QWidget, title: str, *parts: QWidget | QLayout) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(*parts, buttons))

    def __enter__(self) -> Question:
        return self

    def __exit__(self, *exception: object) -> None:
        self.deleteLater()

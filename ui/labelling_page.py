"""Labelling reference points on the canvas, blind to what the map says."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from qgis.core import QgsCoordinateReferenceSystem, QgsGeometry, QgsPointXY
from qgis.PyQt.QtCore import QEvent, QObject, Qt, pyqtSignal, pyqtSlot
from qgis.PyQt.QtGui import QKeyEvent, QShowEvent
from qgis.PyQt.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QDialog,
    QInputDialog,
    QProgressBar,
    QTabBar,
    QTabWidget,
    QTreeView,
    QTreeWidgetItem,
    QWidget,
)

from ..core.accuracy.labelling import DETAIL_FIELDS, Labelling, Unit
from ..core.language import tr
from ..core.legend import LandClass
from ..core.raster.class_map import ClassMap
from .background import CoreWorker
from .canvas import Marks, look_at, moved
from .labelling_forms import PointList, RemarkForm, ResponseForm
from .linked_views import LinkedViews
from .sample_store import Remark, SampleStore
from .view_sources import views_of
from .widgets import Note, Rows, button, column, row, swatch
from .workspace import Workspace

CONTEXT, CLOSE_UP = 41, 2.5  # pixels across the view: for a unit, and for its sub-samples
Key = Qt.Key


class LabellingPage(QWidget):
    ended = pyqtSignal()
    outdated = pyqtSignal()  # the layer no longer holds what the page has read

    def __init__(
        self,
        workspace: Workspace,
        store: SampleStore,
        class_map: ClassMap,
        crs: QgsCoordinateReferenceSystem,
        viewers: tuple[CoreWorker, CoreWorker],
    ) -> None:
        """`crs` is the map's, whose pixels are the units. The `viewers` serve the linked views."""
        super().__init__()
        self._workspace, self._store, self._grid, self._crs = workspace, store, class_map.grid, crs
        self.labelling, self._marks = Labelling(store.units), Marks(workspace.canvas)
        self._legend, self._typed, self._viewers = class_map.legend, "", viewers
        self.views: LinkedViews | None = None
        self._pixel: QgsGeometry | None = None
        used = {name for unit in store.units for name in (unit.label, *unit.points) if name}
        used |= {name for said in store.disputes.values() for name in said.values()}
        for name in sorted(used):  # so that their keys are the same in every session
            self._know(name)
        self.heading, self.status, self.count = Note(), Note(), QProgressBar()
        self.count.setFormat(tr("%v of %m labelled"))
        self.count.setMaximum(len(store.units))
        self.classes = Rows(tr("What is really there?"), tr("Key"))
        self.classes.itemClicked.connect(self._clicked)
        self.points, self.lists = PointList(len(store.units)), QTabWidget()
        self.points.itemClicked.connect(self._go_to)
        self.points.itemActivated.connect(self._go_to)
        self.lists.addTab(self.classes, tr("Classes"))
        self.lists.addTab(self.points, tr("Points"))
        self.lists.setDocumentMode(True)
        self.remark = RemarkForm(self._save_remark)
        self.remark.note.returnPressed.connect(lambda: self.lists.currentWidget().setFocus())
        self.compare = QCheckBox(tr("Compare dates"))
        self.compare.setToolTip(tr("Images side by side, and the pixel's spectrum or time profile"))
        self.lists.setCornerWidget(self.compare)
        self.response = ResponseForm(workspace.state, class_map.legend)
        self.response.changed.connect(self._change_design)
        self.back, self.skip = button(tr("← Back"), self._back), button(tr("Skip →"), self._skip)
        self.other = button(tr("Other class…"), self._add_class, tr("One that the map lacks"))
        self.done = button(tr("Done"), self.ended.emit, tr("Every label is already saved (Esc)"))
        buttons = row(self.back, self.skip), row(self.other, self.done)
        parts = (
            self.count,
            self.heading,
            self.lists,
            self.status,
            self.remark,
            self.response,
            *buttons,
        )
        self.setLayout(column(*parts, stretch=2))
        for widget in (self.classes, self.points, workspace.canvas):
            widget.installEventFilter(self)
        QApplication.instance().focusChanged.connect(self._follow_focus)
        self._list_classes()
        for position in range(len(store.units)):
            self._list_point(position)
        self._change_design()
        self.compare.toggled.connect(self._compare)
        views = views_of(workspace)
        is_useful = sum(view.image is not None for view in views) > 1
        self.compare.setEnabled(bool(views))
        self.compare.setChecked(bool(views) and workspace.state.get("compare_dates", is_useful))
        self.compare.clicked.connect(lambda on: workspace.state.set(compare_dates=on))

    def close_down(self) -> None:
        self.remark.flush()
        self.hide()  # which stops the keys
        self._marks.clear()
        self._compare(False)

    def _compare(self, wanted: bool) -> None:
        if self.views is not None:
            self.views.close_down()
        self.views = LinkedViews(self._workspace, *self._viewers) if wanted else None
        if self.views is not None:
            self.views.open()
            self.views.look_at(self._pixel, self._crs)

    def showEvent(self, event: QShowEvent) -> None:
        self.lists.currentWidget().setFocus()

    @pyqtSlot("QWidget*", "QWidget*")
    def _follow_focus(self, old: QWidget, new: QWidget) -> None:
        """Take the keys in panels, such as Layers, but never where text is typed."""
        in_panel = isinstance(new, (QTreeView, QAbstractButton, QTabBar))
        if in_panel and not isinstance(new.window(), QDialog):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The keys also work after a click elsewhere, and outrank QGIS's shortcuts."""
        if event.type() not in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride):
            return False
        if (act := self._action(event, watched)) is None or not self.isVisible():
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            act()
        return True

    def _action(self, event: QKeyEvent, watched: QObject) -> Callable[[], None] | None:
        held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        if event.modifiers() & held:
            return None
        if event.text().isdecimal():
            return lambda: self._type(event.text())
        keys = {Key.Key_Left: self._back, Key.Key_Backspace: self._back, Key.Key_Right: self._skip}
        keys[Key.Key_Escape] = self.ended.emit
        keys[Key.Key_U], keys[Key.Key_N] = self.remark.unsure.click, self.remark.note.setFocus
        if watched is self.classes and (item := self.classes.currentItem()) is not None:
            keys[Key.Key_Return] = keys[Key.Key_Enter] = lambda: self._clicked(item)
        return keys.get(event.key())

    @property
    def _keys(self) -> list[str]:
        """All are of one length, so that none is the start of another."""
        size = self._legend.size
        return [str(number).zfill(len(str(size))) for number in range(1, size + 1)]

    def _type(self, digit: str) -> None:
        typed, self._typed = self._typed + digit, ""
        if typed in self._keys:
            self._give(self._keys.index(typed))
        elif any(key.startswith(typed) for key in self._keys):
            self._typed = typed

    def _clicked(self, item: QTreeWidgetItem) -> None:
        self._give(self.classes.indexOfTopLevelItem(item))

    def _give(self, position: int) -> None:
        if self.labelling.at_end:
            return
        with self._workspace.messages.refusals():
            self._save(self.labelling.with_label(self._legend.names[position]))

    def _save(self, unit: Unit) -> None:
        """If it cannot be stored, nothing moves on."""
        if not self._store.is_current(unit.id):
            self.outdated.emit()
            return
        label: object = unit.label
        if label is not None and self._store.takes_codes:
            label = self._class(unit.label).code
        self._store.write(unit.id, label, self.labelling.details(unit))
        position = self.labelling.position
        self.labelling.accept(unit)
        self._list_point(position)
        self._show()

    def _save_remark(self, position: int, remark: Remark) -> Remark:
        """Gives what the layer now holds."""
        id = self.labelling.units[position].id
        with self._workspace.messages.refusals():
            self._store.write_remark(id, remark)
        self._list_point(position)
        return self._store.remarks[id]

    def _list_point(self, position: int) -> None:
        unit = self.labelling.units[position]
        self.points.describe(position, self._given(unit), self._store.remarks[unit.id])

    def _given(self, unit: Unit) -> str:
        if unit.label is not None:
            return self._class(unit.label).name
        return tr("to settle") if unit.id in self._store.disputes else tr("not labelled")

    def _go_to(self, item: QTreeWidgetItem) -> None:
        if (position := self.points.indexOfTopLevelItem(item)) != self.labelling.position:
            self.labelling.go_to(position)
        self.labelling.at_end = False
        self._show()

    def _back(self) -> None:
        if self.labelling.open_points:
            with self._workspace.messages.refusals():
                self._save(self.labelling.without_last_point())
        else:
            self.labelling.back()
            self._show()

    def _skip(self) -> None:
        self.labelling.skip()
        self._show()

    def _class(self, label: object) -> LandClass:
        return self._legend.classes[self._legend.find(label) or 0]

    def _know(self, label: str) -> None:
        if self._legend.find(label) is None:
            is_code = self._store.takes_codes and label.lstrip("-").isdecimal()
            code = int(label) if is_code else max(self._legend.codes) + 1
            new = LandClass(code, label, "#999999")
            self._legend = self._legend._replace(classes=(*self._legend.classes, new))

    def _add_class(self) -> None:
        name, accepted = QInputDialog.getText(self, tr("Another class"), tr("Name"))
        if accepted and name.strip():
            self._know(name.strip())
            self._list_classes()
            self._show()

    def _list_classes(self) -> None:
        self.classes.clear()
        for each, key in zip(self._legend.classes, self._keys):
            QTreeWidgetItem(self.classes, [each.name, key]).setIcon(0, swatch(each.colour))

    def _change_design(self) -> None:
        with self._workspace.messages.refusals():
            if design := self.response.design:
                self._store.require(DETAIL_FIELDS)
            zoom = CLOSE_UP if design else CONTEXT
            keep_zoom = bool(design) == bool(self.labelling.design) and self._marks.items
            self.labelling.design = design
            self._shown: int | None = None
            self._show(0 if keep_zoom else zoom)

    def _show(self, zoom: float = 0) -> None:
        labelling, self._typed = self.labelling, ""
        unit = labelling.unit
        self.count.setValue(labelling.labelled)
        heading = tr("Point {}: {}", labelling.position + 1, self._given(unit))
        self.heading.say(tr("That was the last point.") if labelling.at_end else heading)
        self.skip.setEnabled(not labelling.at_end)
        self.classes.setCurrentItem(None)  # the last answer must not suggest the next
        self.status.say(self._progress())
        self.remark.show_point(labelling.position, self._store.remarks[unit.id])
        self.remark.setEnabled(not labelling.at_end)
        self.points.setCurrentItem(self.points.topLevelItem(labelling.position))
        self._marks.clear()
        self._pixel = None
        if not labelling.at_end:
            with self._workspace.messages.refusals():
                self._mark(unit, zoom)
        if self.views is not None:
            self.views.look_at(self._pixel, self._crs)

    def _progress(self) -> str:
        labelling = self.labelling
        if labelling.finished:
            return tr("Every point has a label. Press Done, then Assess, or go back to change one.")
        if not labelling.open_points and (said := self._store.disputes.get(labelling.unit.id)):
            answers = "; ".join(f"{name}: {label}" for name, label in said.items())
            return tr("The interpreters differ. {}.", answers)
        if not labelling.design:
            return tr("Press the key of the outlined pixel's class.")
        verdict = labelling.verdict(labelling.unit) if labelling.open_points else None
        if verdict is None or not verdict.confidence:
            return tr("Press the key of the class in the ring.")
        return tr(
            "{} sub-samples: {} leads, with {:.0%} confidence.",
            verdict.count,
            verdict.label,
            verdict.confidence,
        )

    def _mark(self, unit: Unit, zoom: float) -> None:
        x, y = moved(self._store.points[unit.id], self._store.layer.crs(), self._crs).asPoint()
        corner = np.floor(self._grid.to_pixel(x, y))
        ring = self._on_map(corner + np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]))
        self._pixel = pixel = QgsGeometry.fromPolygonXY([ring])
        self._marks.outline(pixel, self._crs)
        points = map(QgsGeometry.fromPointXY, self._on_map(corner + self.labelling.sub_samples()))
        for point, label in zip(points, [*self.labelling.open_points, None]):
            if label is None:
                self._marks.outline(point, self._crs)
            else:
                self._marks.dot(point, self._crs, self._class(label).colour)
        if self._shown != unit.id:
            self._shown = unit.id
            look_at(self._workspace.canvas, pixel, self._crs, zoom)

    def _on_map(self, positions: np.ndarray) -> list[QgsPointXY]:
        return [QgsPointXY(x, y) for x, y in zip(*self._grid.to_map(*positions.T))]

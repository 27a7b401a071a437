"""The table of classes with their samples, and the toolbar that acts on them."""

from __future__ import annotations

import html
from collections.abc import Callable, Mapping, Sequence

from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QColorDialog, QInputDialog, QTreeWidgetItem

from ..core.errors import InputError
from ..core.language import tr
from ..core.legend import Label
from ..core.samples.feature_labels import ListedClass
from .widgets import Rows, Tools, icon, swatch
from .workspace import Workspace

ID = Qt.ItemDataRole.UserRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
SAMPLES_SHOWN = 2000  # of one class; the doubtful ones come first


class ClassTable(Rows):
    def __init__(self) -> None:
        super().__init__(tr("Class"), tr("Samples"), tr("Pixels"))
        self.setRootIsDecorated(True)
        self.setIndentation(self.fontMetrics().height())
        self.classes: Sequence[ListedClass] = []
        self._pixels: Mapping[int, int] | None = None
        self._doubts: Mapping[int, str] = {}
        self._awaited: Label = None
        self._warning = icon("warning")
        self.itemExpanded.connect(self._list_samples)

    @property
    def chosen(self) -> ListedClass | None:
        item = self.currentItem()
        return None if item is None else self._class_of(item.parent() or item)

    @property
    def chosen_sample(self) -> int | None:
        item = self.currentItem()
        return None if item is None else item.data(0, ID)

    def choose_next(self, which: ListedClass) -> None:
        """Select this class once it is listed."""
        self._awaited = which.key

    def fill(
        self,
        classes: Sequence[ListedClass],
        pixels: Mapping[int, int] | None,
        doubts: Mapping[int, str],
    ) -> None:
        """`pixels`, if they are known, and the classes that samples look like are by feature id."""
        opened = {each.key for each, item in zip(self.classes, self.rows) if item.isExpanded()}
        key, sample = self.chosen.key if self.chosen else None, self.chosen_sample
        if self._awaited in (each.key for each in classes):
            key, sample, self._awaited = self._awaited, None, None
        scrolled = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            self.classes, self._pixels, self._doubts = classes, pixels, doubts
            for each in classes:
                item = self._class_item(each)
                if each.key in opened:
                    self._list_samples(item)
                    item.setExpanded(True)
                if each.key == key or each is classes[0]:
                    children = map(item.child, range(item.childCount()))
                    self.setCurrentItem(
                        next((c for c in children if c.data(0, ID) == sample), item)
                    )
        self.verticalScrollBar().setValue(scrolled)
        if self.currentItem() is not None and not scrolled:
            self.scrollToItem(self.currentItem())

    def _class_of(self, item: QTreeWidgetItem) -> ListedClass:
        return self.classes[self.indexOfTopLevelItem(item)]

    def _class_item(self, each: ListedClass) -> QTreeWidgetItem:
        item = self._item(self, each.name, f"{len(each.ids):,}", each.ids)
        item.setIcon(0, swatch(each.colour))
        if each.ids:
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        if doubtful := sum(id in self._doubts for id in each.ids):
            item.setIcon(1, self._warning)
            item.setToolTip(1, tr("Samples that look like another class: {}", doubtful))
        return item

    def _list_samples(self, item: QTreeWidgetItem) -> None:
        ids = [] if item.childCount() else self._class_of(item).ids
        order = sorted(ids, key=lambda id: (id not in self._doubts, id < 0, abs(id)))
        for id in order[:SAMPLES_SHOWN]:
            title = tr("sample {}", id) if id >= 0 else tr("new")
            if id in self._doubts:
                title = tr("{}: looks like {}", id if id >= 0 else title, self._doubts[id])
            child = self._item(item, title, "", [id])
            child.setData(0, ID, id)
            if id in self._doubts:
                child.setIcon(0, self._warning)

    def _item(self, parent: object, title: str, count: str, ids: Sequence[int]) -> QTreeWidgetItem:
        known = self._pixels
        pixels = "" if known is None else f"{sum(known.get(id, 0) for id in ids):,}"
        item = QTreeWidgetItem(parent, [title, count, pixels])
        item.setToolTip(0, f"<p>{html.escape(title)}</p>")
        for at in (1, 2):
            item.setTextAlignment(at, RIGHT)
        return item


class ClassTools(Tools):
    def __init__(self, workspace: Workspace, table: ClassTable) -> None:
        super().__init__()
        self._workspace, self._table, self._editor = workspace, table, workspace.editor
        guarded = workspace.messages.refusals()

        def on_class(act: Callable[[ListedClass], None]) -> Callable[[], None]:
            return guarded(lambda: act(table.chosen) if table.chosen else None)

        self.add = self.tool("add", tr("Add a class"), guarded(self._add))
        self.rename = self.tool("rename", tr("Rename the class"), on_class(self._rename))
        self.colour = self.tool("colour", tr("Change its colour"), on_class(self._recolour))
        self.merge = self.tool("merge", tr("Merge it into another"), on_class(self._merge))
        text = tr("Delete the selected class or sample")
        self.delete = self.tool("delete", text, on_class(self._delete))
        self.addSeparator()
        self.undo = self.tool("undo", tr("Undo"), lambda: self._editor().layer.undoStack().undo())
        self.save = self.tool("save", tr("Save the layer's edits"), guarded(self._save))
        self.addSeparator()

    def enable(self) -> None:
        ready, layer = bool(self._workspace.class_field), self._workspace.state.layer("training")
        chosen = ready and self._table.chosen is not None
        self.add.setEnabled(ready)
        for action in (self.rename, self.colour, self.delete):
            action.setEnabled(chosen)
        self.merge.setEnabled(chosen and len(self._table.classes) > 1)
        self.undo.setEnabled(ready and layer.undoStack().canUndo())
        self.save.setEnabled(ready and layer.isModified())

    def _add(self) -> None:
        name, accepted = QInputDialog.getText(self, tr("Add a class"), tr("Name"))
        if accepted:
            self._table.choose_next(self._editor().add(name))

    def _rename(self, which: ListedClass) -> None:
        name, accepted = QInputDialog.getText(
            self, tr("Rename the class"), tr("Name"), text=which.name
        )
        if accepted:
            self._table.choose_next(self._editor().rename(which, name))

    def _recolour(self, which: ListedClass) -> None:
        if (colour := QColorDialog.getColor(QColor(which.colour), self)).isValid():
            self._editor().recolour(which, colour.name())

    def _merge(self, which: ListedClass) -> None:
        others = {each.name: each for each in self._table.classes if each.key != which.key}
        name, accepted = QInputDialog.getItem(
            self, tr("Merge classes"), tr("Give its samples to"), list(others), editable=False
        )
        if accepted:
            self._editor().merge(which, others[name])
            self._table.choose_next(others[name])

    def _delete(self, which: ListedClass) -> None:
        if (id := self._table.chosen_sample) is not None:
            self._editor().delete_sample(id)
        else:
            self._editor().delete(which)
            self._workspace.messages.tell(tr("Deleted '{}'. Undo brings it back.", which.name))

    def _save(self) -> None:
        layer = self._editor().layer
        if not layer.commitChanges(stopEditing=False):
            raise InputError(" ".join(layer.commitErrors()))

"""The toolbar that acts on the class or sample that is selected in the table."""

from __future__ import annotations

from collections.abc import Callable

from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QColorDialog, QInputDialog

from ..core.errors import InputError
from ..core.language import tr
from ..core.training.class_list import ListedClass
from .class_table import ClassTable
from .widgets import Tools
from .workspace import Workspace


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

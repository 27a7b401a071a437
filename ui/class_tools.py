"""The controls that edit classes, their groups and their scheme."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import (
    QColorDialog,
    QFileDialog,
    QInputDialog,
    QLabel,
    QMenu,
    QPushButton,
    QRadioButton,
    QWidget,
)

from ..core.errors import InputError, listing
from ..core.job import Job
from ..core.language import later, tr
from ..core.legend import MAX_CODE, NO_LABEL, LandClass, Legend
from ..core.samples.feature_labels import ListedClass, scheme_of
from ..core.samples.groups import grouped_by
from ..core.scheme import PUBLISHED, published, read_scheme, write_scheme
from .class_table import ClassTable
from .state import work_folder
from .widgets import Tools, row
from .workspace import Workspace

SCHEME_FILTER = later("Tables of classes (*.csv *.tsv *.txt)")


class ClassTools(Tools):
    """Name, code, colour and delete also act on a group, if that is what is selected."""

    def __init__(self, workspace: Workspace, table: ClassTable) -> None:
        super().__init__()
        self._workspace, self._table, self._editor = workspace, table, workspace.editor
        guarded = workspace.messages.refusals()

        def on_class(act: Callable[[ListedClass], None]) -> Callable[[], None]:
            return guarded(lambda: act(table.chosen) if table.chosen else None)

        def on_row(act: Callable[[ListedClass | LandClass], None]) -> Callable[[], None]:
            return guarded(lambda: act(each) if (each := self._chosen) else None)

        self.add = self.tool("add", tr("Add a class"), guarded(self._add))
        self.rename = self.tool("rename", tr("Rename the class"), on_row(self._rename))
        self.code = self.tool("code", tr("Change its code"), on_row(self._recode))
        self.colour = self.tool("colour", tr("Change its colour"), on_row(self._recolour))
        self.group = self.tool("group", tr("Put it in a group"), on_class(self._regroup))
        self.merge = self.tool("merge", tr("Merge it into another"), on_class(self._merge))
        text = tr("Delete the selected class, sample or group")
        self.delete = self.tool("delete", text, on_row(self._delete))
        self.addSeparator()
        self.undo = self.tool("undo", tr("Undo"), lambda: self._editor().layer.undoStack().undo())
        self.save = self.tool("save", tr("Save the layer's edits"), guarded(self._save))
        self.addSeparator()

    @property
    def _chosen(self) -> ListedClass | LandClass | None:
        return self._table.chosen or self._table.chosen_group

    def enable(self) -> None:
        ready, layer = bool(self._workspace.class_field), self._workspace.state.layer("training")
        on_class = ready and self._table.chosen is not None
        self.add.setEnabled(ready)
        for action in (self.rename, self.code, self.colour, self.delete):
            action.setEnabled(ready and self._chosen is not None)
        self.group.setEnabled(on_class)
        self.merge.setEnabled(on_class and len(self._table.classes) > 1)
        self.undo.setEnabled(ready and layer.undoStack().canUndo())
        self.save.setEnabled(ready and layer.isModified())

    def _add(self) -> None:
        name, accepted = QInputDialog.getText(self, tr("Add a class"), tr("Name"))
        if accepted:
            self._table.choose_next(self._editor().add(name))

    def _rename(self, which: ListedClass | LandClass) -> None:
        name, accepted = QInputDialog.getText(self, tr("Rename"), tr("Name"), text=which.name)
        if accepted and isinstance(which, LandClass):
            self._editor().change_group(which, which._replace(name=name.strip()))
        elif accepted and isinstance(which, ListedClass):
            self._table.choose_next(self._editor().rename(which, name))

    def _recode(self, which: ListedClass | LandClass) -> None:
        code, accepted = QInputDialog.getInt(
            self, tr("Change the code"), tr("Its value in the map"), which.code, -MAX_CODE, MAX_CODE
        )
        if accepted and isinstance(which, LandClass):
            self._editor().change_group(which, which._replace(code=code))
        elif accepted and isinstance(which, ListedClass):
            self._table.choose_next(self._editor().recode(which, code))

    def _recolour(self, which: ListedClass | LandClass) -> None:
        if not (colour := QColorDialog.getColor(QColor(which.colour), self)).isValid():
            return
        if isinstance(which, LandClass):
            self._editor().change_group(which, which._replace(colour=colour.name()))
        else:
            self._editor().recolour(which, colour.name())

    def _regroup(self, which: ListedClass) -> None:
        mapped = scheme_of(self._table.classes).grouped.classes
        names = ["", *(each.name for each in mapped if each != which.land_class)]
        name, accepted = QInputDialog.getItem(
            self,
            tr("Put it in a group"),
            tr("Train it apart, and map it as (choose, type a new name, or leave empty)"),
            names,
            names.index(which.group.name) if which.group and which.group.name in names else 0,
        )
        if accepted:
            self._editor().regroup(which, name)

    def _merge(self, which: ListedClass) -> None:
        others = {each.name: each for each in self._table.classes if each.key != which.key}
        name, accepted = QInputDialog.getItem(
            self, tr("Merge classes"), tr("Give its samples to"), list(others), editable=False
        )
        if accepted:
            self._editor().merge(which, others[name])
            self._table.choose_next(others[name])

    def _delete(self, which: ListedClass | LandClass) -> None:
        if isinstance(which, LandClass):
            self._editor().change_group(which, None)
        elif (id := self._table.chosen_sample) is not None:
            self._editor().delete_sample(id)
        else:
            self._editor().delete(which)
            self._workspace.messages.tell(tr("Deleted '{}'. Undo brings it back.", which.name))

    def _save(self) -> None:
        layer = self._editor().layer
        if not layer.commitChanges(stopEditing=False):
            raise InputError(" ".join(layer.commitErrors()))


class SchemeButton(QPushButton):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Scheme"))
        self._workspace = workspace
        self.setToolTip(tr("Use a published list of classes, or load or save your own"))
        self.setMenu(QMenu(self))
        for name, title in PUBLISHED.items():
            self._offer(tr(title), partial(self._pick, name))
        self.menu().addSeparator()
        self._offer(tr("Load from a table…"), self._load)
        self._offer(tr("Save as a table…"), self._save)
        self._offer(tr("Take groups from a field…"), self._take_groups)
        self._offer(tr("Forget former names"), lambda: workspace.editor().forget_aliases())

    def _offer(self, text: str, act: Callable[[], None]) -> None:
        guarded = self._workspace.messages.refusals()(act)
        self.menu().addAction(text).triggered.connect(lambda: guarded())

    def _pick(self, name: str) -> None:
        self._adopt(published(name))

    def _load(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self, tr("Load a scheme"), str(work_folder()), tr(SCHEME_FILTER)
        )
        if path:
            self._adopt(read_scheme(path))

    def _adopt(self, scheme: Legend) -> None:
        if lacking := self._workspace.editor().adopt(scheme):
            self._workspace.messages.tell(
                tr(
                    "The scheme lacks these classes, which keep their samples but may have new "
                    "codes: {}. Merge each into one of its classes, or choose that as its group.",
                    listing(lacking),
                )
            )

    def _save(self) -> None:
        if not self._workspace.classes:
            raise InputError(tr("There are no classes to save."))
        path, _ = QFileDialog.getSaveFileName(
            self, tr("Save the scheme"), str(work_folder()), tr(SCHEME_FILTER)
        )
        if path:
            target = path if Path(path).suffix else f"{path}.csv"
            write_scheme(scheme_of(self._workspace.classes), target)

    def _take_groups(self) -> None:
        workspace = self._workspace
        features, sampled = workspace.features, [each for each in workspace.classes if each.ids]
        if features is None or not sampled:
            raise InputError(tr("The layer has no samples to take groups from."))
        fields = [name for name in features.fields if name != workspace.class_field]
        field, accepted = QInputDialog.getItem(
            self, tr("Take groups from a field"), tr("Group field"), fields, editable=False
        )
        if accepted:
            owners = {id: at for at, each in enumerate(sampled) for id in each.ids}
            classes = np.array([owners.get(each.id, NO_LABEL) for each in features.rows])
            editor = workspace.editor()
            editor.set_groups(
                grouped_by(
                    features, field, scheme_of(sampled), classes, editor.scheme, Job().quiet()
                )
            )


class MapLevel(QWidget):
    """Shown only while there are groups."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.groups, self.classes = QRadioButton(tr("Groups")), QRadioButton(tr("Classes"))
        self.groups.clicked.connect(lambda: workspace.state.set(map_classes=None))
        self.classes.clicked.connect(lambda: workspace.state.set(map_classes=True))
        self.setLayout(row(QLabel(tr("The map shows")), self.groups, self.classes, None))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self.hide()

    def refresh(self) -> None:
        self.setVisible(any(each.group for each in self._workspace.classes))
        (self.classes if self._workspace.group_field else self.groups).setChecked(True)

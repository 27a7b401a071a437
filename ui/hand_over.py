"""Handing a map over: its hectares, its polygons, and a page to print."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qgis.core import QgsPrintLayout, QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import pyqtSignal
from qgis.PyQt.QtWidgets import QInputDialog, QWidget

from .. import layers
from ..algorithms.styles import apply_style
from ..core.accuracy.assessment import Assessment, grave_warnings
from ..core.errors import InputError
from ..core.language import tr
from ..core.operations.parameters import Categories
from ..core.raster.class_map import ClassMap, single_band
from ..core.tools.class_areas import ClassAreas, class_areas
from ..core.tools.corrections import fingerprint
from .background import AlgorithmWorker, CoreWorker, Feedback
from .files import add_on_top
from .guesses import is_map
from .print_layout import export_pdf, print_layout
from .state import State, new_file
from .watch import RASTER_SIGNALS, Watch
from .widgets import button, row
from .workspace import Workspace


def remember_accuracy(state: State, found: Assessment, headline: str) -> None:
    """By the map's content, so that a file which is written anew does not inherit it."""
    design = found.design
    parts = [
        headline,
        *(w for w in grave_warnings(found.evidence, design) if w not in design.cautions),
    ]
    if design.sample_only:
        parts.append(tr("The reference is not known to be a random sample of the whole map."))
    elif design.cautions:
        parts.append(tr("The accuracy report warns about the sample."))
    line = " ".join(parts)
    state.set(accuracy={**state.get("accuracy", {}), _identity(found.evidence.maps[0]): line})


def accuracy_line(state: State, class_map: ClassMap) -> str:
    unknown = tr("The accuracy of this map has not been assessed.")
    return str(state.get("accuracy", {}).get(_identity(class_map), unknown))


def _identity(class_map: ClassMap) -> str:
    """Other names for the same pixels make another map."""
    return " ".join([fingerprint(class_map), *class_map.legend.names])


class HandOver(QWidget):
    measured = pyqtSignal()
    printed = pyqtSignal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._state = workspace, workspace.state
        self.areas: ClassAreas | None = None
        self._layer: Any = None
        self._surveyor = workspace.worker(CoreWorker)
        self.runner = workspace.worker(AlgorithmWorker)
        self._watch = Watch(self, RASTER_SIGNALS, self._measure)
        self.hectares = button(tr("Hectares"), self._table, tr("Save each class's area as a table"))
        self.polygons = button(tr("Polygons"), self._trace, tr("Save each patch as a polygon"))
        tip = tr("Save a page with the map, its title, legend, scale bar and accuracy")
        self.pdf = button(tr("PDF…"), lambda: self._lay_out(self._print), tip)
        tip = tr("Open that page in the layout designer, to change it")
        self.edit = button(tr("Layout…"), lambda: self._lay_out(self._design), tip)
        buttons = self.hectares, self.polygons, self.pdf, self.edit
        for each in buttons:
            each.setMinimumWidth(1)  # four must not widen the dock
        self.setLayout(row(*buttons))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self.setEnabled(False)

    def offer(self, layer: Any) -> None:
        """None while there is no finished map."""
        self._layer = layer
        if self._watch.follow([] if layer is None else [layer]):
            self._measure()

    def _measure(self) -> None:
        self._surveyor.stop()
        self._measured(None)
        if self._layer is not None:
            with self._workspace.messages.refusals():
                band = single_band(layers.bands_of(self._layer))
                self._surveyor.start(lambda job: class_areas(band, None, "", job), self._measured)

    def _measured(self, areas: ClassAreas | None) -> None:
        self.areas = areas
        self.setEnabled(areas is not None)
        self.measured.emit()

    def _table(self) -> None:
        self._export("classareas", "hectares", ".csv", None)

    def _trace(self) -> None:
        colours = {each.name: each.colour for each in self.areas.classes} if self.areas else {}
        self._export("mappolygons", "polygons", ".gpkg", Categories("name", colours))

    def _export(self, id: str, kind: str, suffix: str, style: Categories | None) -> None:
        path = new_file(f"{self._layer.name()}_{kind}", suffix)

        def done(results: dict[str, Any], feedback: Feedback) -> None:
            layer = add_on_top(QgsVectorLayer(str(path), path.stem, "ogr"))
            if style:
                apply_style(style, layer)
            self._workspace.messages.report(tr("Created {}", path), feedback)

        self.runner.start(id, {"INPUT": self._layer.id(), "OUTPUT": str(path)}, done)

    def _lay_out(self, then: Callable[[QgsPrintLayout], None]) -> None:
        usual = self._state.get("title") or QgsProject.instance().title() or tr("Land cover")
        title, accepted = QInputDialog.getText(self, tr("Print the map"), tr("Title"), text=usual)
        if not accepted or self.areas is None:
            return
        self._state.set(title=title)
        class_map = self.areas.map
        with self._workspace.messages.refusals():
            if not is_map(self._layer):
                raise InputError(
                    tr(
                        "'{}' is not drawn by class, so it has no legend. Press Write the map "
                        "for a copy that is.",
                        self._layer.name(),
                    )
                )
            accuracy = accuracy_line(self._state, class_map)
            then(print_layout(self._layer, class_map.grid, title, accuracy))

    def _print(self, layout: QgsPrintLayout) -> None:
        export_pdf(layout, path := new_file(self._layer.name(), ".pdf"))
        self.printed.emit(str(path))
        self._workspace.messages.tell(tr("Created {}", path))

    def _design(self, layout: QgsPrintLayout) -> None:
        manager = QgsProject.instance().layoutManager()
        if not layout.name() or manager.layoutByName(layout.name()):
            layout.setName(manager.generateUniqueTitle())
        manager.addLayout(layout)
        self._workspace.iface.openLayoutDesigner(layout)

"""Step 4: correcting and smoothing a map, naming clusters, and handing the result over."""

from __future__ import annotations

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsProject, QgsRasterLayer
from qgis.gui import QgsDoubleSpinBox, QgsOpacityWidget, QgsSpinBox
from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtGui import QHideEvent, QShowEvent
from qgis.PyQt.QtWidgets import (
    QAction,
    QCheckBox,
    QComboBox,
    QInputDialog,
    QLabel,
    QSizePolicy,
    QTreeWidgetItem,
)

from ..core.classifiers.kmeans import CLUSTERS
from ..core.errors import listing
from ..core.language import tr
from ..core.legend import LandClass, label_key
from ..core.report.page import number
from ..core.tools.corrections import is_cluster
from ..core.tools.map_cleaning import MIN_SIZE, RADIUS
from .background import AlgorithmWorker, Feedback
from .choices import LayerChoice
from .correction_layer import undo_correction
from .correction_tools import CorrectionTools
from .files import add_on_top
from .hand_over import HandOver
from .refiner import NO_SMOOTHING, RefinePreview, Refiner, origin_of, unrefined
from .state import new_file
from .step import DockStep, Progress
from .widgets import ReportButton, Rows, Tools, button, column, form, row, shrinkable, swatch
from .workspace import Workspace


class OriginChoice(LayerChoice):
    """Shows the map that is being refined, even once the result has taken its place."""

    def refresh(self) -> None:
        layers = QgsProject.instance().mapLayers().values()
        with QSignalBlocker(self):
            self.setExceptedLayerList([each for each in layers if origin_of(each) is not each])
            super().refresh()
            self.setLayer(unrefined(self._state))


class RefineStep(DockStep):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.refiner = refiner = Refiner(workspace)
        self.preview, self.hand_over = RefinePreview(workspace, refiner), HandOver(workspace)
        self._pens = CorrectionTools(workspace, refiner, self._chosen)
        self._clusterer = workspace.worker(AlgorithmWorker)
        self._gave_way = False
        self.map = OriginChoice(self.state, "map", Qgis.LayerFilter.RasterLayer)
        tip = tr("Without samples: group the imagery's pixels with k-means, then name the groups")
        self.cluster = button(tr("Find clusters…"), self._cluster, tip)
        self.table = Rows(tr("Class"), tr("Hectares"))
        self.table.itemDoubleClicked.connect(lambda item: self._rename(item.text(0)))
        self.table.itemClicked.connect(lambda item: self._choose(item.text(0)))
        self.page = ReportButton(tr("Open the PDF"))
        workers = self._clusterer, refiner.writer, self.hand_over.runner
        self.setLayout(
            column(
                form((tr("Map"), self.map, self.cluster)),
                self.hint,
                self.table,
                *self._correcting_controls(),
                self._smoothing_controls(),
                self._writing_controls(),
                *map(Progress, workers),
                self.hand_over,
                self.page,
                stretch=2,
            )
        )
        self.layout().setSpacing(3)
        self._connect()

    def _correcting_controls(self) -> list[Any]:
        tools, pens = Tools(), self._pens
        text = tr("Draw an area to correct: click its corners, then right-click")
        self.draw = self._pen(tools, "polygon", text, pens.draw)
        self.patch = self._pen(tools, "patch", tr("Click a patch to correct it"), pens.pick_patch)
        text = tr("Click a cluster or a class, to give it another class everywhere")
        self.everywhere = self._pen(tools, "everywhere", text, pens.pick_class)
        tools.addSeparator()
        self.undo = tools.tool("undo", tr("Undo the last correction"), self._undo)
        self.count = QLabel()
        self.replaces, self.becomes = shrinkable(QComboBox()), shrinkable(QComboBox())
        self.replaces.setToolTip(tr("Only pixels of this class change"))
        self.becomes.setToolTip(tr("The right class. Type a name for a new one."))
        self.becomes.setEditable(True)
        self.becomes.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.becomes.setCompleter(None)  # it would turn a new "Forest" into "Forest edge"
        self.becomes.lineEdit().setPlaceholderText(tr("Choose or type"))
        classes = row(self.replaces, QLabel(tr("becomes")), self.becomes, stretch=0)
        classes.setStretch(2, 1)
        return [row(tools, self.count, stretch=0), classes]

    def _pen(self, tools: Tools, name: str, text: str, take: Callable[[QAction], None]) -> QAction:
        action: QAction = tools.tool(
            name, text, lambda: take(action) if action.isChecked() else self._pens.put_down(), True
        )
        return action

    def _smoothing_controls(self) -> Any:
        self.radius, self.min_size, self.unit = QgsSpinBox(), QgsDoubleSpinBox(), QComboBox()
        self.radius.setRange(0, int(RADIUS.high))
        self.radius.setToolTip(tr("Each pixel takes the commonest class within this many pixels"))
        self.min_size.setRange(0, 1e6)
        self.min_size.setToolTip(tr(MIN_SIZE.help))
        self.unit.addItem(tr("pixels"), "pixels")
        self.unit.addItem(tr("hectares"), "hectares")
        self.unit.activated.connect(self._store_smoothing)
        for box in (self.radius, self.min_size):
            box.setSpecialValueText(tr("None"))
            box.setKeyboardTracking(False)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.valueChanged.connect(self._store_smoothing)
        return form(
            (tr("Smoothing radius"), self.radius, None),
            (tr("Smallest patch"), self.min_size, self.unit),
        )

    def _writing_controls(self) -> Any:
        self.live, self.opacity = QCheckBox(tr("Show result")), QgsOpacityWidget()
        self.live.setToolTip(tr("Show the view as it would be written, in place of the maps"))
        self.live.setChecked(True)
        self.opacity.opacityChanged.connect(self.preview.set_opacity)
        tip = tr("Save a new map with the smoothing and the corrections")
        self.write = button(tr("Write the map"), lambda: self.refiner.write(self._written), tip)
        return row(self.live, self.opacity, self.write, stretch=1)

    def _connect(self) -> None:
        self.live.toggled.connect(self._follow)
        self.refiner.changed.connect(self._show)
        self.refiner.changed.connect(self._reveal)
        self.refiner.writer.busy.connect(self._show)
        self.preview.drawn.connect(self._advise)
        self.hand_over.measured.connect(self._fill)
        self.hand_over.printed.connect(self.page.offer)
        self._pens.class_clicked.connect(self._rename)
        self.workspace.classes_listed.connect(self._fill)
        self.workspace.suspended.connect(lambda: self._wake(False))

    def showEvent(self, event: QShowEvent) -> None:
        self._wake(self.workspace.active)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._wake(False)

    def refresh(self) -> None:
        self.map.refresh()
        self.cluster.setEnabled(self.workspace.imagery is not None)
        smoothing = self.refiner.smoothing
        with QSignalBlocker(self.radius), QSignalBlocker(self.min_size):
            self.unit.setCurrentIndex(self.unit.findData(smoothing["unit"]))
            self.min_size.setDecimals(2 if smoothing["unit"] == "hectares" else 0)
            self.min_size.setValue(smoothing["min_size"])
            self.radius.setValue(smoothing["radius"])
        self._wake(self.isVisible())

    def _wake(self, awake: bool) -> None:
        """Out of sight, it neither reads maps nor takes clicks."""
        self.refiner.awake = awake
        self.refiner.refresh()
        if not awake or unrefined(self.state) is None:
            self._pens.put_down()
        self._follow()
        self._show()

    def _follow(self) -> None:
        self.opacity.setEnabled(self.live.isChecked())
        self.preview.switch(self.live.isChecked() and self.refiner.awake)

    def _reveal(self) -> None:
        """The preview gives way to a map that was just written, until the next change."""
        if self._gave_way and self.refiner.refinement and not self.refiner.is_written:
            self._gave_way = False
            self.live.setChecked(True)

    def _show(self) -> None:
        refiner, edits = self.refiner, self.state.layer("corrections")
        for each in (self.draw, self.patch, self.everywhere, self.replaces, self.becomes):
            each.setEnabled(refiner.map is not None)
        self.undo.setEnabled(edits is not None and edits.featureCount() > 0)
        self.write.setEnabled(refiner.refinement is not None and not refiner.writer.is_busy)
        self.hand_over.offer(self.state.layer("map") if refiner.is_written else None)
        if not refiner.is_written:
            self.page.offer(None)
        self._fill()
        self._advise()

    def _fill(self) -> None:
        if self.refiner.reader.is_busy and self.refiner.map:
            return  # the lists must not flicker at each correction
        found, areas = self.refiner.refinement, self.hand_over.areas
        steps = len(found.corrections.steps) if found else 0
        self.count.setText(tr("Corrections: {}", steps) if steps else "")
        hectares = dict(zip(areas.classes, areas.whole.hectares)) if areas else {}
        scrolled = self.table.verticalScrollBar().value()
        self.table.clear()
        for each in hectares or self._classes():
            size = number(hectares[each], areas.whole.digits) if areas else ""
            item = QTreeWidgetItem(self.table, [each.name, size])
            item.setIcon(0, swatch(each.colour))
            item.setToolTip(0, f"<p>{html.escape(each.name)}</p>")
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.table.verticalScrollBar().setValue(scrolled)
        self._fill_choices()

    def _fill_choices(self) -> None:
        (new, old), found = self._chosen(), self.refiner.refinement
        self.replaces.clear()
        self.becomes.clear()
        self.replaces.addItem(tr("Any class"), "")
        rejected = found and set(found.map.unclassified) & set(found.map.areas)
        others = [found.map.legend.unclassified] if found and rejected else []
        for each in (*self._classes(), *others):
            self.replaces.addItem(swatch(each.colour), each.name, each.name)
        for name, colour in self._targets().items():
            self.becomes.addItem(swatch(colour), name)
        self.replaces.setCurrentIndex(max(self.replaces.findData(old), 0))
        self.becomes.setCurrentIndex(self.becomes.findText(new))
        self.becomes.setEditText(new)

    def _classes(self) -> tuple[LandClass, ...]:
        found = self.refiner.refinement
        return found.corrections.final_legend.classes if found else ()

    def _targets(self) -> dict[str, str]:
        """The colours of the map's classes and the samples', by name."""
        own = {each.name: each.colour for each in self._classes() if not is_cluster(each.name)}
        keys, trained = set(map(label_key, own)), self.workspace.classes
        return own | {
            each.name: each.colour for each in trained if label_key(each.name) not in keys
        }

    def _advise(self) -> None:
        self.hint.say(self.refiner.fault or self.preview.status or self._advice())

    def _advice(self) -> str:
        if unrefined(self.state) is None:
            return tr("Make a map in step 3, or choose one. Without samples, find clusters.")
        if self.refiner.map is None:
            return tr("Reading the map…")
        if (found := self.refiner.refinement) and (unknown := found.corrections.unknown):
            return tr("Some corrections replace classes that this map lacks: {}.", listing(unknown))
        if clusters := sum(is_cluster(each.name) for each in self._classes()):
            return tr(
                "Clusters to name: {}. Double-click one to give it a class.",
                clusters,
            )
        if self.refiner.is_written:
            return tr("Correct or smooth the map, or hand it over as it is.")
        return tr("Write the map to assess it or hand it over.")

    def _chosen(self) -> tuple[str, str]:
        return self.becomes.currentText().strip(), self.replaces.currentData() or ""

    def _choose(self, name: str) -> None:
        if (at := self.becomes.findText(name)) >= 0:
            self.becomes.setCurrentIndex(at)

    def _store_smoothing(self) -> None:
        values = self.radius.value(), self.min_size.value(), self.unit.currentData()
        smoothing = dict(zip(NO_SMOOTHING, values))
        self.state.set(smoothing=None if smoothing == NO_SMOOTHING else smoothing)

    def _undo(self) -> None:
        with self.workspace.messages.refusals():
            undo_correction(self.state.layer("corrections"))

    def _rename(self, old: str) -> None:
        names = ["", *(name for name in self._targets() if name != old)]
        label = tr("Choose or type the class that “{}” becomes.", html.escape(old))
        new, accepted = QInputDialog.getItem(self, tr("On the whole map"), f"<p>{label}</p>", names)
        if accepted and label_key(new) not in (None, label_key(old)):
            self._pens.replace_everywhere(old, new.strip())

    def _written(self) -> None:
        self._gave_way = self.live.isChecked()
        self.live.setChecked(False)
        self.workspace.messages.tell(tr("The map is written. Step 5 tells how accurate it is."))

    def _cluster(self) -> None:
        usual = self.state.get("clusters", CLUSTERS.default)
        limits = int(CLUSTERS.low), int(CLUSTERS.high)
        label = f"<p>{tr(CLUSTERS.help)}</p>"
        count, accepted = QInputDialog.getInt(self, tr(CLUSTERS.label), label, usual, *limits)
        if accepted and self.workspace.imagery is not None:
            self.state.set(clusters=count)
            given = {"CLUSTERS": count, "OUTPUT": str(new_file("clusters", ".tif"))}
            imagery = self.workspace.imagery_parameters("kmeans")
            self._clusterer.start("kmeans", imagery | given, self._clustered)

    def _clustered(self, results: dict[str, Any], feedback: Feedback) -> None:
        path = results["OUTPUT"]
        self.state.set(map=add_on_top(QgsRasterLayer(path, Path(path).stem)).id())
        self.live.setChecked(True)
        self.everywhere.setChecked(True)
        if self.isVisible():
            self._pens.pick_class(self.everywhere)
        self.workspace.messages.report(tr("Click a cluster to give it a class."), feedback)

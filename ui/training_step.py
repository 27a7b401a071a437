"""Step 2: the classes and their samples."""

from __future__ import annotations

from collections.abc import Callable

from qgis.core import Qgis, QgsGeometry, QgsPointXY, QgsProject
from qgis.PyQt.QtCore import QObject, Qt
from qgis.PyQt.QtGui import QHideEvent, QShowEvent
from qgis.PyQt.QtWidgets import QAction, QLabel, QSlider, QSplitter, QWidget

from ..core.language import tr
from ..core.legend import Legend
from ..core.samples.feature_labels import pixels_by_feature
from ..core.tools.suggestions import Suggestion, suggestions
from ..core.tools.suspects import Suspect, suspects
from .background import CoreWorker
from .canvas import Marks, look_at
from .choices import FieldChoice, LayerChoice
from .class_table import ClassTable
from .class_tools import ClassTools, MapLevel, SchemeButton
from .files import CLASS_FIELD, new_training_layer
from .held_out import HeldOutScores, Scores
from .map_tools import SampleTools
from .sample_views import SampleViews
from .step import DockStep
from .widgets import Note, Tools, button, column, form, row
from .workspace import Workspace

SAMPLE_MARGIN = 5
TOLERANCE = 30  # the slider's usual place


class TrainingStep(DockStep):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._judge = workspace.worker(CoreWorker)
        self._doubts: dict[int, str] = {}
        self._pixels: dict[int, int] | None = None
        self._edited: object = None
        self._scoring_fault = ""
        self.layer = LayerChoice(
            self.state, "training", Qgis.LayerFilter.HasGeometry, "class_field"
        )
        self.field = FieldChoice(self.state, "class_field", "training")
        self.new = button(tr("New"), self._create, tr("Create a GeoPackage for training samples"))
        self.table, self.views = ClassTable(), SampleViews(workspace)
        self.scores = HeldOutScores(workspace)
        self.scores.changed.connect(self._show_scores)
        self.scheme, self.level = SchemeButton(workspace), MapLevel(workspace)
        self.table.currentItemChanged.connect(self._selected)
        self._pens = SampleTools(workspace, lambda: self.table.chosen)
        self._suggestions = Suggestions(workspace)
        self.tolerance = self._slider()
        self.tools = ClassTools(workspace, self.table)
        text = tr("Go to a place where another sample would help most")
        self.suggest = self.tools.tool("suggest", text, self._suggestions.show_next)
        panes = QSplitter(Qt.Orientation.Vertical)
        panes.addWidget(self._table_pane())
        panes.addWidget(self.views)
        panes.setSizes([1300, 1000])
        choices = form(
            (tr("Layer"), self.layer, self.new), (tr("Class field"), self.field, self.scheme)
        )
        growing = row(self._pen_tools(), QLabel(tr("Tolerance")), self.tolerance, stretch=2)
        growing.addWidget(self._pens.size)
        parts = choices, self.level, self.hint, self.tools, growing, panes
        self.setLayout(column(*parts, stretch=5))
        self.layout().setSpacing(3)
        workspace.classes_listed.connect(self._fill)
        workspace.samples_read.connect(self._samples_read)

    def _table_pane(self) -> QWidget:
        pane, self.verdict = QWidget(), Note()
        # It keeps its room, or the table would jump as the figures come and go.
        self.verdict.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        pane.setLayout(column(self.table, self.verdict, stretch=0))
        pane.layout().setContentsMargins(0, 0, 0, 0)
        pane.layout().setSpacing(1)
        return pane

    def _pen_tools(self) -> Tools:
        pens = Tools()
        text = tr("Draw a sample: click its corners, then right-click")
        self.draw = pens.tool("polygon", text, lambda: self._take(self.draw, self._pens.draw), True)
        text = tr("Grow a sample from a click")
        self.grow = pens.tool("grow", text, lambda: self._take(self.grow, self._pens.grow), True)
        return pens

    def _slider(self) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setToolTip(tr("How unlike the clicked pixel a grown sample's pixels may be"))
        slider.setRange(1, 150)
        slider.setTracking(False)  # each change is a step to undo
        slider.valueChanged.connect(self._set_tolerance)
        return slider

    def _set_tolerance(self, place: int) -> None:
        self._pens.set_tolerance(place / TOLERANCE)
        self.state.set(tolerance=None if place == TOLERANCE else place)

    def refresh(self) -> None:
        self.layer.refresh()
        self.field.refresh()
        self.tolerance.setValue(self.state.get("tolerance", TOLERANCE))
        if self._edited != (edited := (self.state.get("training"), self.workspace.class_field)):
            self._edited = edited
            self._pens.put_down()
        self._enable()
        self._follow_classes()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_classes()

    def _follow_classes(self) -> None:
        """What is done only for a user who looks at this step."""
        self.scores.update(wanted=self.isVisible())
        if self.isVisible() and self.workspace.class_field and self.workspace.is_listed:
            with self.workspace.messages.refusals():
                self.workspace.editor().show_classes()

    def hideEvent(self, event: QHideEvent) -> None:
        """Clicks must not add samples to a class that the user cannot see."""
        if not event.spontaneous():
            self._pens.put_down()
            self._suggestions.clear()
            self.scores.update(wanted=False)

    def _enable(self) -> None:
        workspace, layer = self.workspace, self.state.layer("training")
        ready, chosen = bool(workspace.class_field), self.table.chosen is not None
        areas = ready and layer.geometryType() == Qgis.GeometryType.Polygon
        self.tools.enable()
        self.scheme.setEnabled(ready)
        self.level.refresh()
        self.verdict.setText(self.table.verdict)
        self.verdict.setVisible(bool(workspace.classes))
        self.draw.setEnabled(ready and chosen)
        self.grow.setEnabled(areas and chosen and workspace.imagery is not None)
        self.tolerance.setEnabled(self.grow.isEnabled())
        self.suggest.setEnabled(workspace.training is not None)
        self.hint.say(workspace.training_fault or self._advice() or self._scoring_fault)

    def _advice(self) -> str:
        classes = self.workspace.classes
        if self.state.layer("training") is None:
            return tr("Choose a layer of training samples, or press New to start one.")
        if not self.workspace.class_field:
            return tr("Choose the field that holds each sample's class.")
        if not classes:
            return tr("Add a class with the + button, or pick a scheme.")
        if sum(bool(each.ids) for each in classes) < 2:
            return tr("Select a class, then draw or grow samples of it. A map needs two classes.")
        return ""

    def _samples_read(self) -> None:
        features, training = self.workspace.features, self.workspace.training
        self._judge.stop()
        if features is None or training is None:
            self._pixels, self._doubts = None, {}
        else:
            samples, ids = training.samples, [each.id for each in features.rows]
            self._pixels = dict(pixels_by_feature(features, samples))
            self._judge.start(
                lambda job: suspects(samples, job),
                lambda found: self._flag(found, ids, samples.legend),
            )
        self._fill()
        self._follow_classes()

    def _flag(self, found: list[Suspect], ids: list[int], legend: Legend) -> None:
        """A likeness within a group does no harm to the map."""
        names, owners = legend.names, legend.owners
        self._doubts = {
            ids[each.row]: names[each.resembles]
            for each in found
            if each.flagged and owners[each.label] != owners[each.resembles]
        }
        self._fill()

    def _fill(self) -> None:
        self.table.fill(self.workspace.classes, self._pixels, self._doubts)
        self._stress()
        self._enable()

    def _show_scores(self, scores: Scores) -> None:
        self._scoring_fault = scores.fault
        self.table.show_scores(scores)
        self._enable()

    def _stress(self) -> None:
        training, chosen = self.workspace.training, {each.code for each in self.table.selected}
        codes = training.samples.legend.codes if training else []
        self.views.stress(*(at for at, code in enumerate(codes) if code in chosen))

    def _selected(self) -> None:
        self._pens.leave_last()
        self._stress()
        self._enable()
        layer, id = self.state.layer("training"), self.table.chosen_sample
        if id is not None and layer is not None and (sample := layer.getFeature(id)).hasGeometry():
            with self.workspace.messages.refusals():
                look_at(self.workspace.canvas, sample.geometry(), layer.crs(), SAMPLE_MARGIN)
                self.workspace.canvas.flashFeatureIds(layer, [id])

    def _take(self, action: QAction, pick_up: Callable[..., None]) -> None:
        if action.isChecked():
            pick_up(action)
        else:
            self._pens.put_down()

    def _create(self) -> None:
        workspace = self.workspace
        crs = workspace.imagery_crs() if workspace.rasters else QgsProject.instance().crs()
        with workspace.messages.refusals():
            layer = new_training_layer(crs)
            self.state.set(training=layer.id(), class_field=CLASS_FIELD)
            workspace.messages.tell(tr("Created {}", layer.source()))


VIEW_PIXELS = 120


class Suggestions(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._worker = workspace, workspace.worker(CoreWorker)
        self._marks = Marks(workspace.canvas)
        self._waiting: list[Suggestion] = []
        workspace.samples_read.connect(self.clear)
        workspace.suspended.connect(self.clear)

    def show_next(self) -> None:
        if self._waiting:
            self._visit(self._waiting)
        elif training := self._workspace.training:
            area = self._workspace.study_area
            self._worker.start(
                lambda job: suggestions(training.samples, training.stack, job, region=area()),
                self._visit,
            )

    def clear(self) -> None:
        self._worker.stop()
        self._marks.clear()
        self._waiting = []

    def _visit(self, places: list[Suggestion]) -> None:
        workspace = self._workspace
        if not places or workspace.imagery is None:
            workspace.messages.tell(tr("The samples already cover the scene well."))
            return
        place, *self._waiting = places
        point, crs = QgsGeometry.fromPointXY(QgsPointXY(place.x, place.y)), workspace.imagery_crs()
        ring = point.buffer(4 * max(workspace.imagery.grid.pixel_size), 12)
        self._marks.clear()
        with workspace.messages.refusals():
            self._marks.outline(ring, crs)
            look_at(workspace.canvas, ring, crs, VIEW_PIXELS / 8)
            workspace.messages.tell(place.reason)

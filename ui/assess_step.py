"""Step 5: drawing a sample, labelling it and reading the map's accuracy."""

from __future__ import annotations

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsGeometry, QgsVectorLayer
from qgis.PyQt.QtCore import QSize, Qt
from qgis.PyQt.QtGui import QColor, QHideEvent
from qgis.PyQt.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QStackedLayout,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from .. import layers
from ..core.accuracy import sampling
from ..core.accuracy.accuracy import Accuracy
from ..core.accuracy.assessment import Assessment, assess_map
from ..core.accuracy.declared_design import Declaration
from ..core.accuracy.evidence import proposed_pairing
from ..core.accuracy.pairing import PairingProposal
from ..core.accuracy.units import AUTOMATIC, SIMPLE, STRATIFIED
from ..core.job import Job
from ..core.language import tr
from ..core.operations.accuracy import CONFIDENCE, DESIGN
from ..core.outputs import Outputs
from ..core.raster.bands import Band, display_name
from ..core.raster.class_map import single_band
from ..core.raster.recoding import Recoding
from ..core.report.assessment import ReportFiles
from ..core.report.page import percent
from ..core.samples.feature_labels import LabelledFeatures
from .background import AlgorithmWorker, CoreWorker, Feedback
from .canvas import Marks
from .choices import FieldChoice, LayerChoice
from .files import add_on_top
from .hand_over import remember_accuracy
from .interpreter_tools import InterpreterTools
from .labelling_session import LabellingSession
from .pairing_dialog import PairingDialog
from .plots import faded
from .sample_dialog import SampleDialog, chosen_zoning
from .state import new_file
from .step import DockStep, Progress
from .watch import VECTOR_SIGNALS, Watch
from .widgets import Note, ReportButton, button, column, form, row, shrinkable, swatch
from .workspace import Workspace

OUTLINED = 1000  # of the features of one cell
LEVELS = (0.8, 0.9, 0.95, 0.99)


class AssessStep(DockStep):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._sampler = workspace.worker(AlgorithmWorker)
        self._assessor = workspace.worker(CoreWorker)
        self._planner = workspace.worker(CoreWorker)
        self.assessment: Assessment | None = None
        self._subject: object = None
        self._edits = Watch(self, set(VECTOR_SIGNALS) - {"rendererChanged"}, self._forget)
        self._pages = QStackedLayout(self)
        self.session = LabellingSession(workspace, self._pages)
        self._pages.addWidget(self._front_page())
        self._marks = Marks(workspace.canvas)
        for signal in (self.session.started, workspace.suspended):
            signal.connect(self._marks.clear)

    def hideEvent(self, event: QHideEvent) -> None:
        self._marks.clear()

    def _front_page(self) -> QWidget:
        filters = Qgis.LayerFilter
        self.map = LayerChoice(self.state, "map", filters.RasterLayer)
        self.layer = LayerChoice(self.state, "reference", filters.HasGeometry, "reference_field")
        self.field = FieldChoice(self.state, "reference_field", "reference")
        self.placement, self.level = self._placement_choice(), self._level_choice()
        self.zones = LayerChoice(self.state, "zones", filters.PolygonLayer, "zone_field")
        self.zones.setToolTip(
            tr("Districts, for each of which the report gives areas and accuracies")
        )
        self.zone_field = FieldChoice(self.state, "zone_field", "zones")
        self.zone_field.setToolTip(tr("The field with the zones' names"))
        self.design = button(tr("New…"), self._design, tr("Draw random points on the map"))
        self.label = button(tr("Label the points"), lambda: self.session.start())
        self.assess = button(tr("Assess"), self._assess)
        self.pair = button(
            tr("Pair…"),
            lambda: self._assess(review=True),
            tr("Say which class of the reference each class of the map counts as"),
        )
        self.report = ReportButton(tr("Open the report"))
        self.summary, self.caption, self.matrix = Note(), Note(), Matrix()
        self.matrix.currentCellChanged.connect(self._select_units)
        choices = form(
            (tr("Map"), self.map, None),
            (tr("Reference"), self.layer, self.design),
            (tr("True class"), self.field, self.pair),
            (tr("Sampling design"), self.placement, self.level),
            (tr("Zones"), self.zones, self.zone_field),
        )
        self.result = QWidget()
        under = row(self.caption, self.report, stretch=0)
        self.result.setLayout(column(self.summary, self.matrix, under, stretch=1))
        self.result.layout().setContentsMargins(0, 0, 0, 0)
        bars = map(Progress, (self._sampler, self.session.surveyor, self._assessor))
        page = QWidget()
        self.interpreters = InterpreterTools(self.workspace)
        actions = row(self.label, self.interpreters, self.assess)
        page.setLayout(column(choices, actions, self.hint, *bars))
        page.layout().addWidget(self.result, 1000)
        page.layout().addStretch(1)
        return page

    def _placement_choice(self) -> QComboBox:
        choice = shrinkable(QComboBox())
        for design in (AUTOMATIC, SIMPLE, STRATIFIED):
            choice.addItem(DESIGN.title(design), design)
        choice.setToolTip(f"<p>{tr(DESIGN.help)}</p>")
        choice.activated.connect(
            lambda: self.state.set(designs={self.state.get("reference"): choice.currentData()})
        )
        return choice

    def _level_choice(self) -> QComboBox:
        choice = QComboBox()
        choice.setToolTip(tr(CONFIDENCE.label))
        choice.setAccessibleName(tr(CONFIDENCE.label))
        choice.addItems([f"{level:.0%}" for level in LEVELS])
        choice.activated.connect(lambda at: self.state.set(confidence=LEVELS[at]))
        return choice

    def _confidence(self) -> float:
        return float(self.state.get("confidence", CONFIDENCE.default))

    def _declared(self) -> str:
        """A design is declared for one layer, and must not pass to the next."""
        return str(self.state.get("designs", {}).get(self.state.get("reference"), AUTOMATIC))

    def refresh(self) -> None:
        for choice in (self.map, self.layer, self.field, self.zones, self.zone_field):
            choice.refresh()
        map, layer, field = self._chosen()
        zones, zone_field = self.state.layer("zones"), self.state.field("zone_field", "zones")
        self._edits.follow([each for each in (layer, zones) if each is not None])
        self.zone_field.setEnabled(zones is not None)
        self.level.setCurrentIndex(LEVELS.index(self._confidence()))
        subject = map, layer, field, self._declared(), zones, zone_field, self._confidence()
        if self._subject != subject:
            self._subject = subject
            self._forget()
        points = layer is not None and layer.geometryType() == Qgis.GeometryType.Point
        self.placement.setCurrentIndex(self.placement.findData(self._declared()))
        self.placement.setEnabled(points)
        self.design.setEnabled(map is not None)
        self.label.setEnabled(map is not None and points)
        for each in (self.assess, self.pair):
            each.setEnabled(map is not None and bool(field))

    def _chosen(self) -> tuple[Any, Any, str]:
        state = self.state
        return (
            state.layer("map"),
            state.layer("reference"),
            state.field("reference_field", "reference"),
        )

    def _advice(self) -> str:
        map, layer, field = self._chosen()
        if map is None:
            return tr("Make a map in the earlier steps, or choose one from any program.")
        if layer is None:
            return tr("Press New to draw a random sample, or choose reference data of your own.")
        if not field:
            return tr("Choose the field with the true class, or label the points into a new one.")
        return tr("Label any points that lack a true class, then press Assess.")

    def _forget(self) -> None:
        """Figures for other labels or another map must not stay on show."""
        self._assessor.stop()
        self.assessment = None
        self._marks.clear()
        self.result.hide()
        self.hint.say(self._advice())

    def _design(self) -> None:
        with (
            self.workspace.messages.refusals(),
            SampleDialog(self, self.state, self._planner) as dialog,
        ):
            if dialog.exec() and self.state.layer("map") is not None:
                self.state.set(sampling=dialog.options.values)
                output = {"OUTPUT": str(new_file("sample", ".gpkg"))}
                self._sampler.start("samplingdesign", dialog.parameters | output, self._sampled)

    def _sampled(self, results: dict[str, Any], feedback: Feedback) -> None:
        path = results["OUTPUT"]
        layer = add_on_top(QgsVectorLayer(path, Path(path).stem, "ogr"))
        self.state.set(reference=layer.id(), reference_field=sampling.REFERENCE_FIELD)
        text = tr("{} points are ready to label.", results["SAMPLE_COUNT"])
        self.workspace.messages.report(text, feedback)

    def _assess(self, review: bool = False) -> None:
        """With `review`, the pairing of classes is shown even if they match."""
        self._on_data(proposed_pairing, lambda proposal: self._settle_pairing(proposal, review))

    def _on_data(
        self, work: Callable[[Band, LabelledFeatures, Job], Any], then: Callable[[Any], None]
    ) -> None:
        map, layer, field = self._chosen()
        with self.workspace.messages.refusals():
            band, read = single_band(layers.bands_of(map)), layers.snapshot(layer)
            self._assessor.start(lambda job: work(band, LabelledFeatures(read(), field), job), then)

    def _settle_pairing(self, proposal: PairingProposal, review: bool) -> None:
        """A pairing is kept with its reference, for any map that has the same classes."""
        subject, kept = self._subject, self.state.get("pairings", {})
        key = f"{self.state.get('reference')} {self.state.get('reference_field')}"
        pairs = kept.get(key, {})
        is_confirmed = proposal.is_settled_by(pairs)
        if review or (not is_confirmed and (proposal.is_needed or proposal.is_touched_by(pairs))):
            dialog = PairingDialog(proposal, pairs, self)
            is_confirmed, pairs = bool(dialog.exec()), dialog.pairs
            dialog.deleteLater()
            if not is_confirmed or subject != self._subject:
                return
            self.state.set(pairings={**kept, key: pairs})
        self._assess_with(proposal.table(pairs) if is_confirmed else None)

    def _assess_with(self, table: Recoding | None) -> None:
        map, said = self.state.layer("map"), Declaration(self._declared(), level=self._confidence())
        path = new_file(f"{Path(display_name(map.source())).stem}_accuracy", ".html")
        zoning = chosen_zoning(self.state)

        def work(band: Band, reference: LabelledFeatures, job: Job) -> Assessment:
            with Outputs() as outputs:
                files = ReportFiles(outputs.draft(path), None)
                found = assess_map(band, reference, said, (), job, table, zoning(band))
                files.write(found)
            return found

        self._on_data(work, lambda found: self._assessed(found, path))

    def _assessed(self, found: Assessment, path: Path) -> None:
        self.assessment = None
        self.report.offer(path)
        self.matrix.fill(found)
        self.assessment = found
        value, low, high = map(
            percent, (found.overall.value, found.overall.low, found.overall.high)
        )
        figures = value, found.design.level, low, high
        headline = (
            tr("The map agrees with {}% of the reference ({:.0%} interval: {} to {}).", *figures)
            if found.design.sample_only
            else tr("Overall accuracy {}% ({:.0%} interval: {} to {}).", *figures)
        )
        if found.evidence.pairing:
            headline += " " + tr("The classes are paired as you confirmed.")
        size = (
            tr("Reference pixels: {:,}.", found.sample_count)
            if found.evidence.units.clustered
            else tr("Reference points: {:,}.", found.sample_count)
        )
        remember_accuracy(self.state, found, f"{headline} {size}")
        if found.zones:
            headline += " " + tr("Zones in the report: {:,}.", len(found.zones))
        self.summary.say("\n\n".join([headline, *found.warnings]))
        self.caption.say(tr("Rows are the map, columns the reference. Click a cell to see it."))
        self.hint.say("")
        self.result.show()

    def _select_units(self, mapped: int, truth: int) -> None:
        found, layer = self.assessment, self.state.layer("reference")
        size = len(found.classes) if found else 0
        if not found or layer is None or mapped not in range(size) or truth not in range(size):
            return
        layer.selectByIds(ids := found.evidence.feature_ids(mapped, truth))
        names = found.classes[mapped].name, found.classes[truth].name
        self.caption.say(tr("Mapped as {}, really {}: {} selected.", *names, len(ids)))
        self._marks.clear()
        if ids:  # outlined too, since their layer may lie under the map
            shapes = [layer.getGeometry(id) for id in ids[:OUTLINED]]
            self._marks.outline(QgsGeometry.collectGeometry(shapes), layer.crs())
            self.workspace.canvas.zoomToSelected(layer)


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
        users = tr("User's accuracy: how much of what the map calls this class really is it")
        producers = tr("Producer's accuracy: how much of the real class the map found")
        self.setHorizontalHeaderItem(size, _heading(tr("Right %"), users))
        self.setVerticalHeaderItem(size, _heading(tr("Found %"), producers))

    def _fill_row(self, row: int, counts: list[int]) -> None:
        for col, count in enumerate(counts):
            item = self._put(row, col, f"{count:,}" if count else "·")
            if count:
                strength = 0.12 + 0.5 * (count / sum(counts)) ** 0.6
                item.setBackground(faded(RIGHT if row == col else WRONG, strength))

    def _put(self, row: int, col: int, text: str) -> QTableWidgetItem:
        self.setItem(row, col, item := QTableWidgetItem(text))
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        return item


def _heading(text: str, tip: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(tip)
    return item

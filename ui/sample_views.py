"""Three views of the samples: signatures, a scatter plot, and the pairs that will be confused."""

from __future__ import annotations

import html
from contextlib import suppress
from math import isnan

from qgis.core import QgsPointXY
from qgis.PyQt.QtCore import QSignalBlocker
from qgis.PyQt.QtWidgets import QComboBox, QLabel, QLayout, QTabWidget, QTreeWidgetItem, QWidget

from ..core.errors import InputError
from ..core.language import tr
from ..core.options import SEED
from ..core.tools.regions import spectrum_at
from ..core.tools.separability import CONFUSED, OVERLAPPING, Separability, separabilities
from .background import CoreWorker
from .large_plot import LargePlot
from .plots import ScatterPlot, SignaturePlot
from .signatures import Curve, classic_axes, curves_of
from .widgets import Rows, Tools, column, icon, row, shrinkable
from .workspace import Workspace

PAIRS_SHOWN = 100


class SampleViews(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pairs: list[Separability] = []
        # A fault here would only repeat what the class table says.
        self._probe = workspace.worker(CoreWorker, lambda fault: None)
        self._judge = workspace.worker(CoreWorker, lambda fault: None)
        self.signatures, self.scatter = SignaturePlot(), ScatterPlot()
        self.axes = shrinkable(QComboBox()), shrinkable(QComboBox())
        self._named: object = None
        self._curves: list[Curve] = []
        self._curve_title = ""  # the user's choice, which outlives new samples
        self.curve = shrinkable(QComboBox())
        self.curve.setToolTip(tr("What to plot. A band or an index of a series lies against time."))
        self.curve.activated.connect(self._choose_curve)
        self.curve.hide()
        self.pairs = Rows(tr("Classes"), "JM", tr("Verdict"))
        self.pairs.headerItem().setToolTip(1, tr("Jeffries-Matusita distance, from 0 to 2"))
        self.pairs.headerItem().setToolTip(2, tr("It also counts errors on held-out samples"))
        self.setDocumentMode(True)
        self.addTab(_page(self.curve, self.signatures), tr("Signatures"))
        self.addTab(self._scatter_page(), tr("Scatter"))
        self.addTab(self.pairs, tr("Separability"))
        self._add_enlarging()
        for combo in self.axes:
            combo.currentIndexChanged.connect(self._choose_axes)
        self.pairs.currentItemChanged.connect(self._stress_pair)
        workspace.samples_read.connect(self._show_samples)
        workspace.refreshed.connect(self._name_bands)
        workspace.canvas.xyCoordinates.connect(self._follow_cursor)

    def stress(self, *positions: int) -> None:
        self.signatures.stress(positions)
        self.scatter.stress(positions)

    def _add_enlarging(self) -> None:
        plots, tools = (self.signatures, self.scatter), Tools(16)
        self.large = [
            LargePlot(plot, self.tabText(at), self._workspace.messages)
            for at, plot in enumerate(plots)
        ]
        self.enlarge = tools.tool("enlarge", tr("Enlarge or save the plot"), self._enlarge)
        self.setCornerWidget(tools)
        self.currentChanged.connect(lambda at: self.enlarge.setEnabled(at < len(plots)))

    def _enlarge(self) -> None:
        window = self.large[self.currentIndex()]
        window.show()
        window.raise_()

    def _scatter_page(self) -> QWidget:
        choices = row(QLabel("x"), self.axes[0], QLabel("y"), self.axes[1])
        for at in (1, 3):
            choices.setStretch(at, 1)
        return _page(choices, self.scatter)

    def _show_samples(self) -> None:
        training = self._workspace.training
        self._probe.stop()
        self._judge.stop()
        self._name_bands()
        self.signatures.show_cursor(None)
        self.signatures.show_training(training)
        self.scatter.show_training(training)
        if training is None:
            self._show_pairs([], [])
        else:
            samples = training.samples
            self._judge.start(
                lambda job: separabilities(samples, training.stack.grid, SEED.default, job),
                lambda pairs: self._show_pairs(pairs, samples.legend.names),
            )

    def _name_bands(self) -> None:
        training, sensor = self._workspace.training, self._workspace.state.get("sensor")
        if self._named == (named := (self._workspace.readings, sensor)):
            return
        self._named = named
        self._curves = curves_of(training, sensor) if training else []
        self._offer_curves([each.title for each in self._curves])
        if training:
            self._offer_axes(training.stack.names, classic_axes(training.stack, sensor))

    def _offer_curves(self, titles: list[str]) -> None:
        if titles != [self.curve.itemText(at) for at in range(self.curve.count())]:
            self.curve.clear()
            self.curve.addItems(titles)
            self.curve.setCurrentText(self._curve_title)
        self.curve.setVisible(len(titles) > 1)
        self._show_curve()

    def _choose_curve(self) -> None:
        self._curve_title = self.curve.currentText()
        self._show_curve()

    def _show_curve(self) -> None:
        if self._curves:
            self.signatures.show_curve(self._curves[self.curve.currentIndex()])

    def _offer_axes(self, names: list[str], defaults: tuple[int, int]) -> None:
        for combo, default in zip(self.axes, defaults):
            if names != [combo.itemText(at) for at in range(combo.count())]:
                with QSignalBlocker(combo):
                    combo.clear()
                    combo.addItems(names)
                    combo.setCurrentIndex(default)
        self._choose_axes()

    def _choose_axes(self) -> None:
        self.scatter.bands = self.axes[0].currentIndex(), self.axes[1].currentIndex()
        self.scatter.changed.emit()

    def _show_pairs(self, pairs: list[Separability], names: list[str]) -> None:
        self.pairs.clear()
        self._pairs, warning = pairs[:PAIRS_SHOWN], icon("warning")
        for pair in self._pairs:
            title = f"{names[pair.first]} – {names[pair.second]}"
            texts = [title, f"{pair.jeffries_matusita:.2f}", tr(pair.verdict)]
            item = QTreeWidgetItem(self.pairs, texts)
            item.setToolTip(0, f"<p>{html.escape(title)}</p>")
            if not isnan(error := pair.held_out_error):
                item.setToolTip(2, tr("{:.0%} of held-out samples are mixed up", error))
            if pair.verdict in (CONFUSED, OVERLAPPING):
                item.setIcon(2, warning)
        overlapping = sum(pair.verdict in (CONFUSED, OVERLAPPING) for pair in pairs)
        self.setTabText(2, tr("Separability") + (f" ({overlapping})" if overlapping else ""))

    def _stress_pair(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            self.stress(*self._pairs[self.pairs.indexOfTopLevelItem(item)][:2])

    def _follow_cursor(self, point: QgsPointXY) -> None:
        training = self._workspace.training
        if training is None or not self.signatures.isVisible():
            return
        with suppress(InputError):  # the cursor is off the globe
            x, y = self._workspace.on_imagery(point)
            self._probe.start(
                lambda job: spectrum_at(training.stack, x, y), self.signatures.show_cursor
            )


def _page(choices: QWidget | QLayout, plot: QWidget) -> QWidget:
    page = QWidget()
    page.setLayout(column(choices, plot, stretch=1))
    page.layout().setContentsMargins(0, 2, 0, 0)
    return page

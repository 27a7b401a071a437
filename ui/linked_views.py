"""A panel under the canvas while labelling: dates side by side, and the pixel's plot."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsGeometry,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
)
from qgis.gui import QgsMapCanvas, QgsMapToolPan
from qgis.PyQt.QtCore import QSignalBlocker, QSize, Qt
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QComboBox, QDockWidget, QLabel, QWidget

from .. import layers
from ..core.features.indices import INDICES_BY_NAME
from ..core.job import Job
from ..core.language import tr
from ..core.raster.mask import Region
from ..core.raster.sensors import band_roles
from ..core.raster.stack import Stack
from ..core.raster.virtual import stack_xml
from ..core.tools.cloud_shares import cloud_shares
from .background import CoreWorker
from .canvas import Marks
from .colour_view import FALSE, NATURAL, Stretched, ranges_of, stretch
from .pixel_plot import PixelPlot
from .view_sources import Place, Trace, ViewSource, pixel_at, spectra_at, variable_by_date, views_of
from .widgets import column, row, shrinkable, swatch
from .workspace import Workspace

COLOURS = ("#2c7bb6", "#e66101", "#1a9850", "#b358c9")  # of each view, in the plot
NEARLY_AS_CLEAR = 0.05  # more cloud than the clearest date has
FEW_DATES = 4  # up to these, spectra tell more than a profile
HEIGHT = 13  # lines of text


def _combo() -> QComboBox:
    combo = shrinkable(QComboBox())
    combo.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click must leave the keys to the classes
    return combo


class Pane(QWidget):
    """A view at the scale of the main canvas. Moving either moves both."""

    def __init__(self, main: QgsMapCanvas, colour: str) -> None:
        super().__init__()
        self._main, self.colour, self._is_following = main, colour, False
        self._size = QSize()  # when it last followed
        self.choice, self.canvas, key = _combo(), QgsMapCanvas(), QLabel()
        self.marks, self._pan = Marks(self.canvas), QgsMapToolPan(self.canvas)
        self.layer: QgsRasterLayer | None = None  # its own, which the project never sees
        key.setPixmap(swatch(colour).pixmap(10))
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.canvas.setMapTool(self._pan)
        self.canvas.setPreviewJobsEnabled(False)
        self.canvas.extentsChanged.connect(self._lead)
        main.extentsChanged.connect(self.follow)
        self.setLayout(column(row(key, self.choice, stretch=1), self.canvas, stretch=1))
        self.layout().setContentsMargins(0, 0, 0, 0)

    def display(self, layer: QgsRasterLayer | None) -> None:
        self.canvas.stopRendering()
        self.canvas.setLayers([] if layer is None else [layer])
        self.layer = layer
        self.follow()

    def follow(self) -> None:
        if not self._is_following:
            self._is_following = True
            self.canvas.setDestinationCrs(self._main.mapSettings().destinationCrs())
            self._size = self.canvas.mapSettings().outputSize()
            _copy_view(self._main, self.canvas)
            self._is_following = False

    def _lead(self) -> None:
        """A change of its size is no wish to move."""
        if self.canvas.mapSettings().outputSize() == self._size and not self._is_following:
            self._is_following = True
            _copy_view(self.canvas, self._main)
            self._is_following = False
        else:
            self.follow()


def _copy_view(source: QgsMapCanvas, target: QgsMapCanvas) -> None:
    size = target.mapSettings().outputSize()
    sides = (side * source.mapUnitsPerPixel() for side in (size.width(), size.height()))
    target.setExtent(QgsRectangle.fromCenterAndSize(source.center(), *sides))
    target.refresh()


class LinkedViews(QDockWidget):
    def __init__(self, workspace: Workspace, painter: CoreWorker, probe: CoreWorker) -> None:
        """The `painter` prepares the views, and the `probe` reads the pixel."""
        super().__init__(tr("Compare dates"))
        self._workspace, self._painter, self._probe = workspace, painter, probe
        self.views: list[ViewSource] = []
        self._place: Place | None = None
        self._variables: dict[str, tuple[np.ndarray, Stack]] = {}  # only the probe uses them
        self.panes = [Pane(workspace.canvas, colour) for colour in COLOURS]
        self.count, self.look, self.curve, self.plot = _combo(), _combo(), _combo(), PixelPlot()
        self.count.addItems([tr("{} views", n) for n in range(2, len(COLOURS) + 1)])
        self.look.addItem(tr("Natural colour"), NATURAL)
        self.look.addItem(tr("False colour"), FALSE)
        for combo in (self.look, *(pane.choice for pane in self.panes)):
            combo.activated.connect(self._choose)
        self.count.activated.connect(self._put_in_order)
        self.curve.activated.connect(self._read_pixel)
        self.plot.picked.connect(self._go_to)
        self._lay_out()
        workspace.refreshed.connect(self.refresh)

    def _lay_out(self) -> None:
        title, body = QWidget(), QWidget()
        title.setLayout(row(QLabel(self.windowTitle()), None, self.look, self.count))
        title.layout().setContentsMargins(4, 2, 4, 0)
        for combo in (self.look, self.count):
            combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        body.setLayout(row(*self.panes, column(self.curve, self.plot, stretch=1)))
        body.layout().setContentsMargins(4, 2, 4, 2)
        for at in range(len(self.panes) + 1):
            body.layout().setStretch(at, 1)
        self.setTitleBarWidget(title)
        self.setWidget(body)
        self.setObjectName("SpectracoverViews")
        self.setFeatures(self.features() & ~QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.toggleViewAction().setVisible(False)

    def open(self) -> None:
        window = self._workspace.iface.mainWindow()
        window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, self)
        self.show()
        window.resizeDocks([self], [HEIGHT * self.fontMetrics().height()], Qt.Orientation.Vertical)
        self.refresh()

    def close_down(self) -> None:
        self._workspace.refreshed.disconnect(self.refresh)
        self._painter.stop()
        self._probe.stop()
        for pane in self.panes:
            self._workspace.canvas.extentsChanged.disconnect(pane.follow)
            pane.display(None)
        self._workspace.iface.mainWindow().removeDockWidget(self)
        self.deleteLater()

    def refresh(self) -> None:
        if (views := views_of(self._workspace)) == self.views:
            return
        self.views, self._variables, imagery = views, {}, self._workspace.all_bands
        self.setEnabled(False)  # until the lists are those of these views
        self._painter.start(
            lambda job: cloud_shares(imagery, Region(), job) if imagery else {}, self._offer
        )

    def look_at(self, pixel: QgsGeometry | None, crs: QgsCoordinateReferenceSystem) -> None:
        self._place = None
        for pane in self.panes:
            pane.marks.clear()
        if pixel is not None:
            x, y = pixel.centroid().asPoint()
            self._place = Place(x, y, layers.wkt(crs))
            for pane in self.panes:
                pane.follow()  # into the canvas's CRS
                pane.marks.outline(pixel, crs)
        self._read_pixel()

    @property
    def shown(self) -> list[tuple[Pane, ViewSource]]:
        panes = self.panes[: self.count.currentIndex() + 2] if self.isEnabled() else []
        return [(pane, self.views[pane.choice.currentIndex()]) for pane in panes if self.views]

    def _offer(self, clouds: dict[date, float]) -> None:
        """The views that were chosen last time, or else the first and last clear dates."""
        titles, kept = [view.title for view in self.views], self._workspace.state.get("views", [])
        chosen = [titles.index(title) for title in kept if title in titles]
        self.count.setCurrentIndex(max(len(chosen) - 2, 0))
        chosen += [at for at in _telling_order(self.views, clouds) if at not in chosen]
        for pane, at in zip(self.panes, chosen + [0] * len(self.panes)):
            pane.choice.clear()
            for view in self.views:
                cloud = clouds.get(view.day or date.min, 0)
                text = tr("{} ({:.0%} cloud)", view.title, cloud) if cloud >= 0.01 else view.title
                pane.choice.addItem(text)
            pane.choice.setCurrentIndex(at)
        self._offer_curves()
        self.setEnabled(True)
        self._paint()

    def _offer_curves(self) -> None:
        rows, sensor = self._workspace.band_rows, self._workspace.state.get("sensor")
        indices = [each.name for each in rows.indices(range(len(rows.bands)), sensor)]
        names = [*indices, *(each.name for each in rows.rows if len(each.places) > 1)]
        with QSignalBlocker(self.curve):
            self.curve.clear()
            self.curve.addItem(tr("Spectrum"), "")
            for name in dict.fromkeys(names) if rows.days else ():
                self.curve.addItem(tr("{} by date", name), name)
            is_long = len(rows.days) > (FEW_DATES if len(rows.rows) > 1 else 0)
            self.curve.setCurrentIndex(int(is_long))
        images = [view.image for view in self.views if view.image]
        self.look.setVisible(any(_colours(image, FALSE, sensor) for image in images))

    def _choose(self) -> None:
        self._workspace.state.set(views=[view.title for _, view in self.shown])
        self._paint()

    def _put_in_order(self) -> None:
        if all(view.day for _, view in self.shown):
            for pane, at in zip(self.panes, sorted(p.choice.currentIndex() for p, _ in self.shown)):
                pane.choice.setCurrentIndex(at)
        self._choose()

    def _go_to(self, day: date) -> None:
        self.shown[-1][0].choice.setCurrentIndex([view.day for view in self.views].index(day))
        self._choose()

    def _paint(self) -> None:
        shown, sensor = self.shown, self._workspace.state.get("sensor")
        for at, pane in enumerate(self.panes):
            pane.setVisible(at < len(shown))
        roles = tuple(self.look.currentData())
        stacks = [view.image and _bands_to_show(view.image, roles, sensor) for _, view in shown]

        def done(found: list[Stretched | None]) -> None:
            for (pane, view), each in zip(shown, found):
                pane.display(_layer(view, each))

        self._painter.start(lambda job: _stretched(stacks, job), done)
        self._read_pixel()

    def _read_pixel(self) -> None:
        """The last point's plot must not stand for this one meanwhile."""
        self._probe.stop()
        self.plot.show_spectra([], [])
        if (place := self._place) is None or not self.shown:
            return
        if name := self.curve.currentData():
            self._read_profile(name, place)
            return
        sensor = self._workspace.state.get("sensor")
        images = {pane.colour: view.image for pane, view in self.shown if view.image}
        self._probe.start(
            lambda job: spectra_at(list(images.values()), place, sensor),
            lambda traces: self.plot.show_spectra(traces, list(images)),
        )

    def _read_profile(self, name: str, place: Place) -> None:
        workspace, known = self._workspace, self._variables
        imagery, rows, sensor = (
            workspace.all_bands,
            workspace.band_rows,
            workspace.state.get("sensor"),
        )
        marked = [(view.day, pane.colour) for pane, view in self.shown]
        if imagery is None:
            return

        def work(job: Job) -> Trace:
            if name not in known:
                known[name] = variable_by_date(imagery, rows, name, sensor, job)
            days, stack = known[name]
            return Trace(days, pixel_at(stack, place))

        self._probe.start(work, lambda trace: self.plot.show_profile(trace, marked))


def _telling_order(views: Sequence[ViewSource], clouds: dict[date, float]) -> list[int]:
    """The first and last clear dates, some between them, and then the rest."""
    most = min(clouds.values(), default=0) + NEARLY_AS_CLEAR
    clear = [at for at, view in enumerate(views) if view.day and clouds.get(view.day, 0) <= most]
    spread = [clear[(len(clear) - 1) * thirds // 3] for thirds in (0, 3, 1, 2) if clear]
    order = list(dict.fromkeys([*spread, *range(len(views))]))
    if not clear and len(order) > 1 and views[1].image:
        order[:2] = sorted(order[:2], key=lambda at: views[at].title)  # usually the earlier first
    return order


def _colours(image: Stack, roles: Sequence[str], sensor: str | None) -> list[int]:
    found = band_roles(image.bands, sensor)
    return [found[role] for role in roles] if found.keys() >= set(roles) else []


def _bands_to_show(image: Stack, roles: Sequence[str], sensor: str | None) -> Stack:
    plain = range(3 if len(image.bands) > 2 else 1)
    return image.select(_colours(image, roles, sensor) or _colours(image, NATURAL, sensor) or plain)


def _stretched(stacks: Sequence[Stack | None], job: Job) -> list[Stretched | None]:
    """A single band has one scale in all views, so that a change of shade is one of value."""
    found = [
        Stretched(each, ranges_of(each, job), _index(each)) if each else None for each in stacks
    ]
    singles = [each for each in found if each and len(each.ranges) == 1]
    for each in singles:
        alike = [other.ranges[0] for other in singles if other.index_name == each.index_name]
        each.ranges[0] = [np.min(alike), np.max(alike)]
    return found


def _index(stack: Stack) -> str:
    words = stack.bands[0].name.split() if len(stack.bands) == 1 else []
    return next((word for word in words if word in INDICES_BY_NAME), "")


def _layer(view: ViewSource, found: Stretched | None) -> QgsRasterLayer | None:
    if found is None:
        layer = QgsProject.instance().mapLayer(view.layer_id)
        return layer and layer.clone()
    layer = QgsRasterLayer(stack_xml(found.stack), view.title)
    stretch(layer, range(1, len(found.stack.bands) + 1), found)
    layer.renderer().setNodataColor(QColor("white"))
    return layer

"""Finding imagery on the internet: an area and two dates, the dates' clouds, and the fetch."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import Qgis, QgsReferencedRectangle
from qgis.gui import QgsMapLayerComboBox
from qgis.PyQt.QtCore import QDate, QSignalBlocker, Qt, pyqtSignal
from qgis.PyQt.QtWidgets import QComboBox, QDateEdit, QFileDialog, QLineEdit, QSizePolicy, QWidget

from .. import inputs, layers
from ..core.errors import InputError
from ..core.job import Job
from ..core.language import tr
from ..core.operations.composite import PERIOD
from ..core.tools.stac.presets import PRESETS
from ..qgis_host import QgisHost
from .background import AlgorithmWorker, CoreWorker
from .date_list import DateItem
from .state import new_file
from .step import Progress
from .widgets import Note, TickRows, Tools, button, column, form, row, shrinkable
from .workspace import Workspace

if TYPE_CHECKING:
    from ..core.tools.stac.finding import FoundDate

MONTHS = 3  # before today, that are offered at first
CLOUDY = 0.6  # dates with more start unticked
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class FindPage(QWidget):
    """Nothing is asked of any server before Search."""

    left = pyqtSignal()
    fetched = pyqtSignal(dict, object)  # the results, and the feedback

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.hint = workspace, Note()
        self._searcher = workspace.worker(CoreWorker, self.hint.say)
        self._fetcher = workspace.worker(AlgorithmWorker, self.hint.say)
        self._searched: dict[str, Any] = {}  # the parameters that the list is of
        self._found: dict[date, FoundDate] = {}
        self.source, self.collection = shrinkable(QComboBox()), QLineEdit()
        self.source.activated.connect(self._choose_source)
        self._tools = Tools(16)
        self._tools.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.open_items = self._tools.tool("folder", tr("Open saved STAC items"), self._open_items)
        self.collection.setPlaceholderText(tr("Its id, if there are several"))
        self.area = shrinkable(QgsMapLayerComboBox())
        self.area.setFilters(Qgis.LayerFilter.PolygonLayer)
        self.area.setAllowEmptyLayer(True, tr("The map's view"))
        self.start = _date_edit(QDate.currentDate().addMonths(-MONTHS))
        self.end = _date_edit(QDate.currentDate())
        self.search = button(tr("Search"), self._search)
        self.table = TickRows(tr("Date"), tr("Cloud"), "MB")
        self.table.headerItem().setToolTip(1, tr("The share of the area that is not seen clearly"))
        self.table.ticked.connect(self._sum_up)
        self.period = _periods()
        self.fetch, self.back = button(tr("Fetch"), self._fetch), button(tr("Back"), self.left.emit)
        self._fields = form(
            (tr("Source"), self.source, self._tools),
            (tr("Collection"), self.collection, None),
            (tr("Area"), self.area, None),
            (tr("First date"), self.start, None),
            (tr("Last date"), self.end, self.search),
        )
        last = row(self.back, self.period, self.fetch, stretch=1)
        self.fetching = Progress(self._fetcher)
        bars = Progress(self._searcher), self.fetching
        self.setLayout(column(self._fields, self.table, self.hint, *bars, last, stretch=1))
        changes = self.area.layerChanged, self.collection.textChanged
        for signal in (*changes, self.start.dateChanged, self.end.dateChanged):
            signal.connect(self._forget)
        self._fetcher.busy.connect(self._lock)

    def prepare(self) -> None:
        """With the connections that QGIS has now. A list that was found stays."""
        if self._found or self._fetcher.is_busy:
            return
        chosen = self.source.currentText()
        self.source.clear()
        for preset in PRESETS:
            self.source.addItem(preset.title, [preset.catalog, preset.collection])
        for name in QgisHost().stac_connections():
            self.source.addItem(name, [name, ""])
        self.source.setCurrentIndex(max(self.source.findText(chosen), 0))
        self.area.setLayer(self._workspace.state.layer("study_area"))
        self._choose_source()

    def _open_items(self) -> None:
        title, kinds = self.open_items.text(), "STAC (*.json *.geojson)"
        if path := QFileDialog.getOpenFileName(self, title, "", kinds)[0]:
            self.source.insertItem(0, Path(path).name, [path, ""])
            self.source.setCurrentIndex(0)
            self._choose_source()

    def _choose_source(self) -> None:
        for widget in (self.collection, self._fields.labelForField(self.collection)):
            widget.setVisible(not self.source.currentData()[1])
        self._forget()

    def _forget(self) -> None:
        self._searcher.stop()
        self._list([])

    def _search(self) -> None:
        self._forget()
        try:
            self._start_search()
        except InputError as error:
            self.hint.say(str(error))

    def _start_search(self) -> None:
        from ..core.tools.stac.finding import Finding, ImageryOrder, area_of
        from ..core.tools.stac.pieces import Area
        from ..core.tools.stac.search import Catalog

        (name, collection), layer = self.source.currentData(), self.area.currentLayer()
        catalog = Catalog.named(name, collection or self.collection.text().strip())
        start, end = self.start.date().toPyDate(), self.end.date().toPyDate()
        self._searched = {"CATALOG": name, "COLLECTION": catalog.collection, "MAX_CLOUD": 100}
        self._searched |= {"START": str(start), "END": str(end)}
        extent, polygons = None, None
        if layer is None:
            self._searched["EXTENT"] = view = self._view()
            extent = Area(inputs.as_bounds(view), layers.wkt(view.crs()))
        else:
            self._searched["MASK"], polygons = layer.id(), layers.snapshot(layer)

        def search(job: Job) -> list[FoundDate]:
            mask = polygons() if polygons else None
            return Finding.of(
                ImageryOrder(catalog, area_of(extent, mask), mask, start, end), job
            ).dates

        self._searcher.start(search, self._list)

    def _view(self) -> QgsReferencedRectangle:
        canvas = self._workspace.canvas
        view = QgsReferencedRectangle(canvas.extent(), canvas.mapSettings().destinationCrs())
        if view.isEmpty() or not view.crs().isValid():
            raise InputError(tr("Add a background map and zoom to your area, or choose polygons."))
        return view

    def _list(self, found: list[FoundDate]) -> None:
        self._found = {each.day: each for each in found}
        limit = max(CLOUDY, min((each.cloud or 0 for each in found), default=0))
        with QSignalBlocker(self.table):
            self.table.clear()
            for day, cloud, size in found:
                item = DateItem([str(day), "?" if cloud is None else f"{cloud:.0%}", _mb(size)])
                self.table.addTopLevelItem(item)
                for at in (1, 2):
                    item.setTextAlignment(at, RIGHT)
                self.table.tick(item, size > 0 and (cloud or 0) <= limit)
        self._sum_up()

    @property
    def _ticked(self) -> list[date]:
        return [item.day for item in self.table.rows if self.table.is_ticked(item)]

    def _sum_up(self) -> None:
        days, size = self._ticked, sum(self._found[day].size for day in self._ticked)
        self.fetch.setEnabled(bool(days))
        self.hint.say(
            tr("{} of {} dates, about {} MB to fetch.", len(days), len(self._found), _mb(size))
            if self._found
            else tr("Search lists the dates, with the clouds over your area. It uses the internet.")
        )

    def _lock(self, busy: bool) -> None:
        parts = self.source, self.collection, self.area, self.start, self.end, self.search
        for widget in (*parts, self._tools, self.table, self.period, self.fetch):
            widget.setEnabled(not busy)

    def _fetch(self) -> None:
        days = self._ticked
        name = f"{self._searched['COLLECTION'] or 'imagery'} {min(days)} {max(days)}"
        parameters = {
            "PERIOD": self.period.currentData(),
            "SKIP_DATES": ",".join(str(day) for day in self._found if day not in days) or None,
            "OUTPUT": str(new_file(name, ".tif")),
            "OUTPUT_SCENES": str(new_file(f"{name} scenes", ".csv")),
        }
        self._sum_up()
        self._fetcher.start("findimagery", self._searched | parameters, self.fetched.emit)


def _date_edit(day: QDate) -> QDateEdit:
    edit = QDateEdit(day)
    edit.setDisplayFormat("yyyy-MM-dd")
    edit.setCalendarPopup(True)
    return edit


def _periods() -> QComboBox:
    combo = shrinkable(QComboBox())
    titles = tr("One clear image"), tr("One for each month"), tr("One for each season")
    for title, period in zip((*titles, tr("Every date")), PERIOD.choices):
        combo.addItem(title, period)
    return combo


def _mb(size: int) -> str:
    return f"{size / 1e6:,.{0 if size >= 1e7 else 1}f}"

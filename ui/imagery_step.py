"""Step 1: the imagery, its bands and dates, what is added to them, and the study area."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsProject, QgsProviderRegistry, QgsRasterLayer
from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtWidgets import (
    QComboBox,
    QFileDialog,
    QMenu,
    QPushButton,
    QSizePolicy,
    QTabWidget,
    QTreeWidgetItem,
    QWidget,
)

from .. import layers
from ..algorithms.styles import apply_style
from ..core.errors import InputError
from ..core.features.derived import ADDED_INDICES
from ..core.language import tr
from ..core.operations.classify import MAP_MASK
from ..core.operations.parameters import NaturalColour
from ..core.operations.prepare import PRODUCT_FILTER
from ..core.raster.products.catalogue import is_download
from ..core.raster.sensors import ROLES, SENSOR, SENSORS, band_roles, identify
from . import guesses
from .background import AlgorithmWorker, CoreWorker, Feedback
from .choices import LayerChoice
from .colour_view import ColourView, add_above
from .date_list import DateList
from .files import layers_from
from .find_page import FindPage
from .state import new_file
from .step import DockStep, Progress
from .widgets import TickRows, Tools, button, column, form, row, shrinkable
from .workspace import Workspace

PLACES = Qt.ItemDataRole.UserRole
Filter = Qgis.LayerFilter


class ImageryStep(DockStep):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._checker = workspace.worker(CoreWorker, self._advise)
        self._stacker = workspace.worker(AlgorithmWorker)
        self._listed: object = None
        self._checked: object = None
        self._unshown = ""  # a layer that is to get its colours once it has been read
        self._fault = ""  # of the chosen dates, indices and heights
        self.layer = self._layers("imagery", Filter.RasterLayer, *guesses.BAND_SET)
        self.layer.setMinimumWidth(100)  # its three buttons must not widen the dock
        self.sensor, self.bands = self._sensors(), TickRows(tr("Band"), tr("Shows"), "nm")
        self.bands.ticked.connect(self._store_order)
        self.dates = DateList(workspace, self._compose)
        self.lists = QTabWidget()
        self.lists.setDocumentMode(True)
        self.lists.setTabBarAutoHide(True)
        self.lists.addTab(self.bands, tr("Bands"))
        self.view = view = ColourView(workspace, lambda: self.dates.day)
        self.natural, self.false = view.natural, view.false
        self.dates.picked.connect(lambda: view.display(view.look))
        choices = form(
            (tr("Image"), self.layer, self._openers()), (tr("Sensor"), self.sensor, None)
        )
        self.find_first = button(tr("Find imagery…"), lambda: self._show_finder(True))
        above = choices, Progress(self._stacker), self.hint, self.find_first
        under = self._band_controls(), view, Progress(view.worker), self._places()
        self._main, self.finder = QWidget(), FindPage(workspace)
        self._main.setLayout(column(*above, self.lists, *under, stretch=4))
        self.finder.left.connect(lambda: self._show_finder(False))
        self.finder.fetched.connect(self._fetched)
        self.finder.hide()
        self.setLayout(column(self._main, self.finder))
        self.layout().setContentsMargins(0, 0, 0, 0)

    def _layers(self, key: str, filters: Any, *dependants: str) -> LayerChoice:
        choice = LayerChoice(self.state, key, filters, *dependants)
        choice.setExcludedProviders(["wms", "wcs", "arcgismapserver"])
        return choice

    def _openers(self) -> Tools:
        tip = tr(
            "Open an image, its band files, several dates, or a Landsat or Sentinel-2 download"
        )
        self.files, tools = button(tr("Open…"), self._open_files, tip), Tools(16)
        tools.addWidget(self.files)
        tools.layout().setContentsMargins(0, 0, 0, 0)
        tools.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.folder = tools.tool("folder", tr("Open a folder of dates"), self._open_folder)
        self.find_imagery = tools.tool("find", tr("Find imagery…"), lambda: self._show_finder(True))
        return tools

    def _show_finder(self, shown: bool) -> None:
        self.help_page = "imagery.md#find-imagery" if shown else ""
        if shown:
            self.finder.prepare()
        self._main.setHidden(shown)
        self.finder.setVisible(shown)

    def _fetched(self, results: dict[str, Any], feedback: Feedback) -> None:
        self._show_finder(False)
        self._adopt(_loaded(results["OUTPUT"]))
        text = tr(
            "The imagery is ready, and '{}' beside it lists its scenes. Credit: {}.",
            Path(results["OUTPUT_SCENES"]).name,
            results["CREDITS"],
        )
        self.workspace.messages.report(text, feedback)

    def _band_controls(self) -> Any:
        tip = tr("Stack further layers, such as other bands")
        self.more = _menu_button(tr("More layers"), tip, self._offer_layers)
        self.indices = _menu_button("", tr(ADDED_INDICES.help), self._offer_indices)
        self.tools = Tools(16)
        self.up = self.tools.tool("up", tr("Move the band up"), lambda: self._move(-1))
        self.down = self.tools.tool("down", tr("Move the band down"), lambda: self._move(1))
        return row(self.more, self.indices, None, self.tools)

    def _places(self) -> Any:
        self.heights = self._layers("heights", Filter.RasterLayer)
        self.heights.setToolTip(tr("Adds elevation, slope and aspect to what is classified"))
        self.area = self._layers(
            "study_area", Qgis.LayerFilters(Filter.PolygonLayer | Filter.RasterLayer)
        )
        self.area.setToolTip(f"<p>{tr(MAP_MASK.help)}</p>")
        return form((tr("Height model"), self.heights, None), (tr("Study area"), self.area, None))

    def refresh(self) -> None:
        workspace, sensor = self.workspace, self.state.get("sensor", SENSOR.default)
        for part in (self.layer, self.heights, self.area, self.dates):
            part.refresh()
        self.sensor.setCurrentIndex(max(self.sensor.findData(sensor), 0))
        for widget in (self.more, self.indices, self.sensor, self.view):
            widget.setEnabled(bool(workspace.rasters))
        self.find_first.setVisible(not workspace.rasters)
        self.tools.setEnabled(bool(workspace.rasters) and not workspace.band_rows.days)
        if self._listed != (listed := (workspace.all_bands, workspace.band_order, sensor)):
            self._listed = listed
            self._list_bands()
        count = len(workspace.chosen.indices) if workspace.chosen else 0
        self.indices.setText(tr("Indices") + (f" ({count})" if count else ""))
        self._offer_dates()
        self._check()
        if workspace.all_bands and self._unshown == self.state.get("imagery"):
            self._unshown = ""
            self.view.display(self.view.look)

    def _offer_dates(self) -> None:
        """Someone with one scene sees no tabs."""
        if not self.workspace.band_rows.days:
            self.lists.removeTab(1)
        elif self.lists.count() == 1:
            self.lists.setCurrentIndex(self.lists.addTab(self.dates, tr("Dates")))

    def _check(self) -> None:
        """Works out the features now, so that what is wrong with them is told here."""
        if self._checked is not (chosen := self.workspace.chosen):
            self._checked, self._fault = chosen, ""
            self._checker.start(lambda job: chosen and chosen.features(job), lambda found: None)
        self._advise(self._fault)

    def _advise(self, fault: str) -> None:
        workspace, self._fault = self.workspace, fault
        self.hint.say(workspace.imagery_fault or workspace.area_fault or fault or self._advice())

    def _advice(self) -> str:
        workspace, rows = self.workspace, self.bands.rows
        days, skipped = len(workspace.band_rows.days), len(workspace.skipped_dates)
        if workspace.all_bands is None:
            return tr("Choose the image to classify, or open it, its band files or its download.")
        if workspace.imagery is None:
            no_date = 0 < days == skipped
            return tr("Tick at least one date.") if no_date else tr("Tick at least one band.")
        bands = sum(map(self.bands.is_ticked, rows)), len(rows), workspace.imagery.grid
        if days:
            return tr("{} of {} dates, {} of {} bands, {}.", days - skipped, days, *bands)
        return tr("{} of {} bands, {}.", *bands)

    def _sensors(self) -> QComboBox:
        combo = shrinkable(QComboBox())
        combo.setToolTip(tr(SENSOR.help))
        for key in SENSOR.choices:
            combo.addItem(SENSORS[key].title if key in SENSORS else tr("Automatic"), key)
        combo.activated.connect(lambda: self.state.set(sensor=combo.currentData()))
        return combo

    def _list_bands(self) -> None:
        table, order = self.workspace.band_rows, dict(self.workspace.band_order)
        channels = identify(table.firsts, self.sensor.currentData()) if table.rows else []
        ranks = {at: rank for rank, at in enumerate(order)}
        listed = sorted(zip(table.rows, channels), key=lambda pair: ranks[pair[0].places[0]])
        with QSignalBlocker(self.bands):
            self.bands.clear()
            for (name, places), (role, wavelength, _) in listed:
                title = tr(ROLES[role].title) if role in ROLES else ""
                texts = [name, title, f"{wavelength:.0f}" if wavelength else ""]
                item = QTreeWidgetItem(self.bands, texts)
                item.setData(0, PLACES, places)
                self.bands.tick(item, order[places[0]])
                if len({order[at] for at in places}) > 1:  # earlier releases listed each date's
                    item.setCheckState(0, Qt.CheckState.PartiallyChecked)

    def _move(self, step: int) -> None:
        at = self.bands.indexOfTopLevelItem(item := self.bands.currentItem())
        if item is not None and 0 <= at + step < self.bands.topLevelItemCount():
            self.bands.insertTopLevelItem(at + step, self.bands.takeTopLevelItem(at))
            self.bands.setCurrentItem(item)
            self._store_order()

    def _store_order(self) -> None:
        former, order = dict(self.workspace.band_order), []
        for item in self.bands.rows:
            kept = item.checkState(0) == Qt.CheckState.PartiallyChecked
            on = self.bands.is_ticked(item)
            order += [(at, former[at] if kept else on) for at in item.data(0, PLACES)]
        if self.workspace.band_rows.days:  # whose bands stay together by date
            order.sort()
        self._listed = self.workspace.all_bands, order, self.sensor.currentData()
        self.workspace.band_order = order

    def _offer_layers(self) -> None:
        menu, stacked = self.more.menu(), self.workspace.rasters
        menu.clear()
        for layer in QgsProject.instance().layerTreeRoot().layerOrder():
            if layer.providerType() == "gdal" and layer not in stacked[:1]:
                action = menu.addAction(layer.name().replace("&", "&&"))
                action.setCheckable(True)
                action.setChecked(layer in stacked)
                action.toggled.connect(partial(self._toggle, "more_imagery", layer.id()))
        if menu.isEmpty():
            menu.addAction(tr("The project has no other raster")).setEnabled(False)

    def _offer_indices(self) -> None:
        menu, ticked = self.indices.menu(), self.state.get("indices", [])
        menu.clear()
        for name in self.workspace.possible_indices:
            action = menu.addAction(ADDED_INDICES.title(name))
            action.setCheckable(True)
            action.setChecked(name in ticked)
            action.toggled.connect(partial(self._toggle, "indices", name))
        if menu.isEmpty():
            text = tr("The ticked bands allow none. If they are unknown, choose the sensor.")
            menu.addAction(text).setEnabled(False)

    def _toggle(self, key: str, entry: str, wanted: bool) -> None:
        others = [each for each in self.state.get(key, []) if each != entry]
        self.state.set(**{key: [*others, entry] if wanted else others})

    def _open_files(self) -> None:
        filters = f"{QgsProviderRegistry.instance().fileRasterFilters()};;{tr(PRODUCT_FILTER)}"
        paths, _ = QFileDialog.getOpenFileNames(
            self, tr("Image, band files or download"), "", filters
        )
        with self.workspace.messages.refusals():
            if len(paths) > 1 or any(map(is_download, paths)):
                self._stack({"INPUTS": paths}, _scene_name(paths))
            elif paths:
                guesses.choose_imagery(self.state, [_loaded(paths[0])])

    def _open_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Folder of dates")):
            self._stack({"FOLDER": folder}, Path(folder).name)

    def _stack(self, inputs: dict[str, Any], name: str) -> None:
        output = str(new_file(name, ".vrt"))
        self._stacker.start("stackbands", {**inputs, "OUTPUT": output}, self._stacked)

    def _stacked(self, results: dict[str, Any], feedback: Feedback) -> None:
        with self.workspace.messages.refusals():
            self._adopt(_loaded(results["OUTPUT"]))
            text = tr("The bands are stacked as one layer. It reads their files, so keep those.")
            self.workspace.messages.report(text, feedback)

    def _adopt(self, layer: QgsRasterLayer, **choices: Any) -> None:
        guesses.choose_imagery(self.state, [layer])
        self.state.set(**choices)
        self._unshown = layer.id()
        self.workspace.refresh()

    def _compose(self, options: dict[str, Any], adopt: bool) -> None:
        workspace = self.workspace
        sources = {band.source for band in workspace.band_rows.bands if band.date}
        pairs = zip(workspace.rasters, workspace.raster_bands)
        dated = [layer for layer, bands in pairs if bands[0].source in sources]
        parameters = {
            "EXTRA_INPUTS": [each.id() for each in dated],
            "SKIP_DATES": ",".join(workspace.skipped_dates) or None,
            "MASK": workspace.imagery_parameters("composite").get("MASK"),
            "OUTPUT": str(new_file(f"{dated[0].name()} {options['STATISTIC']}", ".tif")),
        }
        self._stacker.start("composite", parameters | options, partial(self._composed, adopt))

    def _composed(self, adopt: bool, results: dict[str, Any], feedback: Feedback) -> None:
        layer = QgsRasterLayer(results["OUTPUT"], Path(results["OUTPUT"]).stem)
        add_above(layer, self.workspace.rasters)
        if adopt:
            self._adopt(layer, **{key: self.state.get(key) for key in ("sensor", "indices")})
        else:
            apply_style(NaturalColour(band_roles(layers.bands_of(layer))), layer)
        text = tr(
            "The composite is ready. Pixels with no clear date: {:,}.", results["EMPTY_PIXELS"]
        )
        self.workspace.messages.report(text, feedback)


def _menu_button(text: str, tip: str, fill: Callable[[], None]) -> QPushButton:
    widget = QPushButton(text)
    widget.setToolTip(tip)
    widget.setMenu(QMenu(widget))
    widget.menu().aboutToShow.connect(fill)
    return widget


def _scene_name(paths: list[str]) -> str:
    """What the files' names share, less the start of a band's name, or else their folder's."""
    stems = [_product_name(Path(path)) for path in paths]
    shared = os.path.commonprefix(stems)
    if len(stems) > 1:
        shared = re.sub(r"[\W_]*[^\W_]*$", "", shared)
    return shared or Path(paths[0]).parent.name


def _product_name(path: Path) -> str:
    """Sentinel-2's metadata files are called alike in every product, so its folder names it."""
    name = path.parent.name if re.fullmatch(r"MTD_\w+|manifest", path.stem) else path.stem
    return re.sub(r"(_MTL|\.tar|\.SAFE)$", "", name, flags=re.IGNORECASE)


def _loaded(path: str) -> QgsRasterLayer:
    if known := layers_from(path):
        return known[0]
    if not (layer := QgsRasterLayer(path, Path(path).stem)).isValid():
        raise InputError(tr("Cannot open '{}' as a raster.", path))
    return QgsProject.instance().addMapLayer(layer)

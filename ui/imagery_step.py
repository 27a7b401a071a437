"""Step 1: the imagery, its bands and how it is shown."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from qgis.core import (
    Qgis,
    QgsContrastEnhancement,
    QgsMultiBandColorRenderer,
    QgsProject,
    QgsProviderRegistry,
    QgsRasterLayer,
)
from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFileDialog,
    QMenu,
    QPushButton,
    QTreeWidgetItem,
)

from .. import layers
from ..core.errors import InputError
from ..core.job import Job
from ..core.language import tr
from ..core.operations.prepare import PRODUCT_FILTER
from ..core.raster.products.catalogue import is_download
from ..core.raster.scene_sample import sample_scene
from ..core.raster.sensors import ROLES, SENSOR, SENSORS, band_roles, find_roles, identify
from ..core.raster.stack import Stack
from ..core.raster.virtual import stack_xml
from . import guesses
from .background import AlgorithmWorker, CoreWorker, Feedback
from .choices import LayerChoice
from .files import layers_from
from .guesses import VIEW_PROPERTY, is_view
from .state import new_file
from .step import DockStep, Progress
from .widgets import Rows, Tools, button, column, form, row, shrinkable
from .workspace import Workspace

POSITION = Qt.ItemDataRole.UserRole
Check = Qt.CheckState


class ImageryStep(DockStep):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._worker = workspace.worker(CoreWorker)
        self._stacker = workspace.worker(AlgorithmWorker)
        self._listed: object = None
        raster = Qgis.LayerFilter.RasterLayer
        self.layer = LayerChoice(self.state, "imagery", raster, *guesses.BAND_SET)
        self.layer.setExcludedProviders(["wms", "wcs", "arcgismapserver"])
        self.files = button(
            tr("Open…"),
            self._open_files,
            tr("Open an image, its band files, or a Landsat or Sentinel-2 download"),
        )
        self.more = QPushButton(tr("More layers"))
        self.more.setToolTip(tr("Stack further layers, such as other bands or a height model"))
        self.more.setMenu(QMenu(self.more))
        self.more.menu().aboutToShow.connect(self._offer_layers)
        self.sensor, self.bands, self.tools = self._sensors(), self._band_table(), Tools()
        self.up = self.tools.tool("up", tr("Move the band up"), lambda: self._move(-1))
        self.down = self.tools.tool("down", tr("Move the band down"), lambda: self._move(1))
        self.natural = button(tr("Natural colour"), lambda: self._show(NATURAL))
        self.false = button(tr("False colour"), lambda: self._show(FALSE), tr("Plants show red"))
        choices = form((tr("Image"), self.layer, self.files), (tr("Sensor"), self.sensor, None))
        under = row(self.more, None, self.tools), row(self.natural, self.false)
        self.setLayout(
            column(choices, Progress(self._stacker), self.hint, self.bands, *under, stretch=3)
        )

    def refresh(self) -> None:
        workspace, sensor = self.workspace, self.state.get("sensor", SENSOR.default)
        self.layer.refresh()
        self.sensor.setCurrentIndex(max(self.sensor.findData(sensor), 0))
        for widget in (self.more, self.sensor, self.tools, self.natural, self.false):
            widget.setEnabled(bool(workspace.rasters))
        if self._listed != (listed := (workspace.all_bands, workspace.band_order, sensor)):
            self._listed = listed
            self._list_bands()
        self.hint.say(workspace.imagery_fault or self._advice())

    def _advice(self) -> str:
        workspace = self.workspace
        if workspace.all_bands is None:
            return tr("Choose the image to classify, or open it, its band files or its download.")
        if workspace.imagery is None:
            return tr("Tick at least one band.")
        return tr(
            "{} of {} bands, {}.",
            len(workspace.imagery.bands),
            len(workspace.all_bands.bands),
            workspace.imagery.grid,
        )

    def _sensors(self) -> QComboBox:
        combo = shrinkable(QComboBox())
        combo.setToolTip(tr(SENSOR.help))
        for key in SENSOR.choices:
            combo.addItem(SENSORS[key].title if key in SENSORS else tr("Automatic"), key)
        combo.activated.connect(lambda: self.state.set(sensor=combo.currentData()))
        return combo

    def _band_table(self) -> Rows:
        table = Rows(tr("Band"), tr("Shows"), "nm")
        table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        table.itemChanged.connect(self._ticked)
        return table

    def _list_bands(self) -> None:
        bands = self.workspace.all_bands.bands if self.workspace.all_bands else ()
        channels = identify(bands, self.sensor.currentData()) if bands else []
        with QSignalBlocker(self.bands):
            self.bands.clear()
            for at, ticked in self.workspace.band_order:
                role, wavelength, _ = channels[at]
                title = tr(ROLES[role].title) if role in ROLES else ""
                texts = [str(bands[at]), title, f"{wavelength:.0f}" if wavelength else ""]
                item = QTreeWidgetItem(self.bands, texts)
                item.setData(0, POSITION, at)
                item.setCheckState(0, Check.Checked if ticked else Check.Unchecked)

    def _ticked(self, item: QTreeWidgetItem) -> None:
        """One tick serves all the selected bands."""
        with QSignalBlocker(self.bands):
            for other in self.bands.selectedItems() if item.isSelected() else ():
                other.setCheckState(0, item.checkState(0))
        self._store_order()

    def _move(self, step: int) -> None:
        at = self.bands.indexOfTopLevelItem(item := self.bands.currentItem())
        if item is not None and 0 <= at + step < self.bands.topLevelItemCount():
            self.bands.insertTopLevelItem(at + step, self.bands.takeTopLevelItem(at))
            self.bands.setCurrentItem(item)
            self._store_order()

    def _store_order(self) -> None:
        order = [(r.data(0, POSITION), r.checkState(0) == Check.Checked) for r in self.bands.rows]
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
                action.toggled.connect(partial(self._stack, layer.id()))
        if menu.isEmpty():
            menu.addAction(tr("The project has no other raster")).setEnabled(False)

    def _stack(self, id: str, wanted: bool) -> None:
        others = [each for each in self.state.get("more_imagery", []) if each != id]
        self.state.set(more_imagery=[*others, id] if wanted else others)

    def _open_files(self) -> None:
        filters = f"{QgsProviderRegistry.instance().fileRasterFilters()};;{tr(PRODUCT_FILTER)}"
        paths, _ = QFileDialog.getOpenFileNames(
            self, tr("Image, band files or download"), "", filters
        )
        with self.workspace.messages.refusals():
            if len(paths) > 1 or any(map(is_download, paths)):
                output = str(new_file(_scene_name(paths), ".vrt"))
                self._stacker.start(
                    "stackbands", {"INPUTS": paths, "OUTPUT": output}, self._stacked
                )
            elif paths:
                guesses.choose_imagery(self.state, [_loaded(paths[0])])

    def _stacked(self, results: dict[str, Any], feedback: Feedback) -> None:
        workspace = self.workspace
        with workspace.messages.refusals():
            guesses.choose_imagery(self.state, [_loaded(results["OUTPUT"])])
            workspace.refresh()
            bands = workspace.all_bands.bands if workspace.all_bands else ()
            if band_roles(bands).keys() >= set(NATURAL):
                self._show(NATURAL)
            text = tr("The bands are stacked as one layer. It reads their files, so keep those.")
            workspace.messages.report(text, feedback)

    def _show(self, roles: tuple[str, ...]) -> None:
        imagery, sensor = self.workspace.all_bands, self.sensor.currentData()
        if imagery:
            self._worker.start(
                lambda job: composite(imagery, roles, sensor, job),
                lambda found: show_composite(found, self.workspace.rasters),
            )


def _scene_name(paths: list[str]) -> str:
    """What the files' names share, less the start of a band's name, or else their folder's."""
    stems = [Path(path).stem for path in paths]
    shared = os.path.commonprefix(stems)
    if len(stems) > 1:
        shared = re.sub(r"[\W_]*[^\W_]*$", "", shared)
    return shared or Path(paths[0]).parent.name


def _loaded(path: str) -> QgsRasterLayer:
    if known := layers_from(path):
        return known[0]
    if not (layer := QgsRasterLayer(path, Path(path).stem)).isValid():
        raise InputError(tr("Cannot open '{}' as a raster.", path))
    return QgsProject.instance().addMapLayer(layer)


def show_composite(composite: Composite, rasters: Sequence[QgsRasterLayer]) -> None:
    """On the layer that holds all three bands, or else on a virtual one above the band files."""
    project, sources = QgsProject.instance(), composite.stack.sources
    project.removeMapLayers([id for id, each in project.mapLayers().items() if is_view(each)])
    holders = [each for each in rasters if [layers.bands_of(each)[0].source] == sources]
    if holders:
        _stretch(holders[0], [band.index for band in composite.stack.bands], composite)
    elif rasters:
        _stretch(_view_layer(composite, rasters), [1, 2, 3], composite)


def _view_layer(composite: Composite, rasters: Sequence[QgsRasterLayer]) -> QgsRasterLayer:
    """Its source is the virtual raster's text, so the project needs no file for it."""
    project = QgsProject.instance()
    layer = QgsRasterLayer(stack_xml(composite.stack), tr("Colour view"))
    layer.setCustomProperty(VIEW_PROPERTY, True)
    ids = {each.id() for each in rasters}
    top = next((n for n in project.layerTreeRoot().findLayers() if n.layerId() in ids), None)
    group = project.layerTreeRoot() if top is None else top.parent()
    group.insertLayer(
        0 if top is None else group.children().index(top), project.addMapLayer(layer, False)
    )
    return layer


def _stretch(layer: QgsRasterLayer, numbers: Sequence[int], composite: Composite) -> None:
    renderer = QgsMultiBandColorRenderer(layer.dataProvider(), *numbers)
    renderer.setAlphaBand(layer.renderer().alphaBand())
    renderer.setOpacity(layer.renderer().opacity())
    setters = (
        renderer.setRedContrastEnhancement,
        renderer.setGreenContrastEnhancement,
        renderer.setBlueContrastEnhancement,
    )
    for setter, (low, high) in zip(setters, composite.ranges):
        contrast = QgsContrastEnhancement(Qgis.DataType.Float32)
        contrast.setContrastEnhancementAlgorithm(
            QgsContrastEnhancement.ContrastEnhancementAlgorithm.StretchToMinimumMaximum
        )
        contrast.setMinimumValue(low)
        contrast.setMaximumValue(high)
        setter(contrast)
    layer.setRenderer(renderer)
    layer.triggerRepaint()


NATURAL, FALSE = ("red", "green", "blue"), ("nir", "red", "green")
CLIPPED = 2  # percent of the pixels, at each end


class Composite(NamedTuple):
    stack: Stack
    ranges: list[list[float]]  # the values to show darkest and brightest, for each band


def composite(imagery: Stack, roles: tuple[str, ...], sensor: str | None, job: Job) -> Composite:
    stack = imagery.select(find_roles(imagery.bands, roles, sensor))
    values = sample_scene(stack, job).values
    return Composite(stack, np.percentile(values, [CLIPPED, 100 - CLIPPED], axis=1).T.tolist())

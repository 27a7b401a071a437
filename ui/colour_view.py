"""Showing any three bands of a date in colour, or one band or index in shades."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
from qgis.core import (
    Qgis,
    QgsContrastEnhancement,
    QgsGradientColorRamp,
    QgsGradientStop,
    QgsMultiBandColorRenderer,
    QgsProject,
    QgsRasterLayer,
    QgsRasterRenderer,
    QgsSingleBandGrayRenderer,
    QgsSingleBandPseudoColorRenderer,
)
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QComboBox, QWidget

from ..core.features.derived import DERIVED_OPTIONS, indices_on
from ..core.features.indices import INDICES_BY_NAME
from ..core.job import Job
from ..core.language import tr
from ..core.model.feature_rasters import write_features
from ..core.options import settle
from ..core.outputs import Outputs
from ..core.raster.band_reading import read_bands
from ..core.raster.mask import NothingToMapError
from ..core.raster.scene_sample import sample_scene
from ..core.raster.sensors import band_roles, find_roles
from ..core.raster.stack import Stack
from ..core.raster.virtual import stack_xml
from .background import CoreWorker
from .guesses import VIEW_PROPERTY, is_view
from .state import new_file
from .widgets import Question, Tools, button, form, row
from .workspace import Workspace

NATURAL, FALSE = ("red", "green", "blue"), ("nir", "red", "green")
CLIPPED = 2  # percent of the pixels, at each end
RAMP = "#8c510a", "#f6f0c8", "#01665e"  # for an index, from low to high


class Look(NamedTuple):
    """One of these is given."""

    roles: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()  # of the band table: three, or one
    index_name: str = ""


class Stretched(NamedTuple):
    stack: Stack
    ranges: list[list[float]]  # the values to show darkest and brightest, for each band
    index_name: str = ""  # if that is what its one band holds


class ColourView(QWidget):
    def __init__(self, workspace: Workspace, day: Callable[[], date | None]) -> None:
        super().__init__()
        self._workspace, self._day = workspace, day
        self.worker = workspace.worker(CoreWorker)
        self._looks: dict[str, Look] = {}  # the last of each image
        self._written: list[Path] = []  # for indices, which no saved project needs
        QgsProject.instance().projectSaved.connect(self._keep_files)
        self.natural = button(tr("Natural colour"), lambda: self.display(Look(NATURAL)))
        tip = tr("Plants show red")
        self.false = button(tr("False colour"), lambda: self.display(Look(FALSE)), tip)
        tools, text = Tools(16), tr("Show any three bands, or one band or index")
        self.other = tools.tool("colour", text, self._ask)
        self.setLayout(row(self.natural, self.false, tools))
        for at in (0, 1):
            self.layout().setStretch(at, 1)
        self.layout().setContentsMargins(0, 0, 0, 0)

    @property
    def look(self) -> Look:
        """The last one or, to begin with, the most natural that the bands allow."""
        state, table = self._workspace.state, self._workspace.band_rows
        last, count = self._looks.get(state.get("imagery")), len(table.rows)
        if last and max(last.rows, default=0) < count:
            return last
        if band_roles(table.firsts, state.get("sensor")).keys() >= set(NATURAL):
            return Look(NATURAL)
        return Look(rows=(0, 1, 2) if count >= 3 else (0,))

    def display(self, look: Look) -> None:
        workspace, day = self._workspace, self._day()
        if workspace.all_bands is None:
            return
        image = workspace.all_bands.select(workspace.band_rows.on(day))
        id, sensor = workspace.state.get("imagery"), workspace.state.get("sensor")
        names = [workspace.band_rows.rows[at].name for at in look.rows]
        index = look.index_name or (
            names[0] if len(names) == 1 and names[0] in INDICES_BY_NAME else ""
        )
        title = f"{look.index_name or tr('Colour view')} {day or ''}".strip()
        if look.index_name:
            self._written.append(new_file(f"{title} view", ".tif"))
        path = self._written[-1] if look.index_name else Path()

        def work(job: Job) -> Stretched:
            if look.index_name:
                stack = _index_raster(image, look.index_name, sensor, path, job)
            else:
                stack = image.select(look.rows or find_roles(image.bands, look.roles, sensor))
            return Stretched(stack, ranges_of(stack, job), index)

        def done(found: Stretched) -> None:
            self._looks[id] = look
            _show(found, workspace, title, str(path) if look.index_name else "")
            self._tidy(path)

        self.worker.start(work, done)

    def _keep_files(self) -> None:
        self._written = []

    def _tidy(self, kept: Path) -> None:
        """Going through the dates must not fill the folder."""
        for path in set(self._written) - {kept}:
            with suppress(OSError):  # something else has it open
                path.unlink(missing_ok=True)
        self._written = [path for path in self._written if path == kept]

    def _ask(self) -> None:
        table, sensor = self._workspace.band_rows, self._workspace.state.get("sensor")
        if not table.rows:
            return
        look, roles = self.look, band_roles(table.firsts, sensor)
        names = [each.name for each in table.rows]
        indices = [each.name for each in table.indices(range(len(table.bands)), sensor)]
        alone, *guns = combos = [QComboBox() for _ in range(4)]
        alone.addItems([tr("Three bands in colour"), *names, *indices])
        shown = look.rows or [roles[role] for role in look.roles if role in roles]
        for gun, at in zip(guns, shown if len(shown) == 3 else range(3)):
            gun.addItems(names)
            gun.setCurrentIndex(min(at, len(names) - 1))
            alone.currentIndexChanged.connect(gun.setDisabled)
        if len(shown) != 3:
            alone.setCurrentText(look.index_name or names[shown[0] if shown else 0])
        labels = tr("Show"), tr("Red"), tr("Green"), tr("Blue")
        fields = form(*((label, combo, None) for label, combo in zip(labels, combos)))
        with Question(self, tr("Colour view"), fields) as dialog:
            if not dialog.exec():
                return
            if (at := alone.currentIndex()) > len(names):
                self.display(Look(index_name=alone.currentText()))
            else:
                self.display(Look(rows=(at - 1,) if at else tuple(g.currentIndex() for g in guns)))


def _index_raster(image: Stack, name: str, sensor: str | None, path: Path, job: Job) -> Stack:
    settings = settle(DERIVED_OPTIONS, {"sensor": sensor}, "features")
    used, (step,) = indices_on([image], [INDICES_BY_NAME[name]], settings, job.stage(0, 0))
    with Outputs() as outputs:
        write_features(image.select(used).then(step), None, outputs.draft(path), job)
    return Stack(image.grid, tuple(read_bands(path)))


def ranges_of(stack: Stack, job: Job) -> list[list[float]]:
    try:
        values = sample_scene(stack, job).values
    except NothingToMapError:  # a date that is all cloud is shown as such
        return [[0, 1]] * len(stack.bands)
    return np.percentile(values, [CLIPPED, 100 - CLIPPED], axis=1).T.tolist()


def _show(found: Stretched, workspace: Workspace, title: str, file: str) -> None:
    """On the layer that holds all the bands, or else on a view above the imagery.

    Without a `file`, that view's source is a virtual raster's text, which the project holds.
    """
    project, stack, rasters = QgsProject.instance(), found.stack, workspace.rasters
    project.removeMapLayers([id for id, each in project.mapLayers().items() if is_view(each)])
    pairs, is_series = zip(rasters, workspace.raster_bands), bool(workspace.band_rows.days)
    holders = [layer for layer, bands in pairs if [bands[0].source] == stack.sources]
    if holders and not (is_series and len(rasters) > 1):  # where another date may cover it
        stretch(holders[0], [band.index for band in stack.bands], found)
    elif rasters:
        view = QgsRasterLayer(file or stack_xml(stack), title)
        view.setCustomProperty(VIEW_PROPERTY, True)
        stretch(view, range(1, len(stack.bands) + 1), found)
        if is_series:  # or another date would show through the clouds
            view.renderer().setNodataColor(QColor("white"))
        add_above(view, rasters)


def add_above(layer: QgsRasterLayer, rasters: Sequence[QgsRasterLayer]) -> None:
    """Just above them, and so under the samples and the maps."""
    project = QgsProject.instance()
    ids = {each.id() for each in rasters}
    top = next((n for n in project.layerTreeRoot().findLayers() if n.layerId() in ids), None)
    group = project.layerTreeRoot() if top is None else top.parent()
    group.insertLayer(
        0 if top is None else group.children().index(top), project.addMapLayer(layer, False)
    )


def stretch(layer: QgsRasterLayer, numbers: Sequence[int], found: Stretched) -> None:
    renderer = _renderer(layer, numbers, found)
    renderer.setAlphaBand(layer.renderer().alphaBand())
    renderer.setOpacity(layer.renderer().opacity())
    layer.setRenderer(renderer)
    layer.triggerRepaint()


def _renderer(layer: QgsRasterLayer, numbers: Sequence[int], found: Stretched) -> QgsRasterRenderer:
    provider, contrasts = layer.dataProvider(), [_contrast(*each) for each in found.ranges]
    if found.index_name:
        renderer = QgsSingleBandPseudoColorRenderer(provider, numbers[0])
        renderer.setClassificationMin(found.ranges[0][0])
        renderer.setClassificationMax(found.ranges[0][1])
        low, middle, high = map(QColor, RAMP)
        renderer.createShader(QgsGradientColorRamp(low, high, stops=[QgsGradientStop(0.5, middle)]))
    elif len(numbers) == 1:
        renderer = QgsSingleBandGrayRenderer(provider, numbers[0])
        renderer.setContrastEnhancement(contrasts[0])
    else:
        renderer = QgsMultiBandColorRenderer(provider, *numbers)
        renderer.setRedContrastEnhancement(contrasts[0])
        renderer.setGreenContrastEnhancement(contrasts[1])
        renderer.setBlueContrastEnhancement(contrasts[2])
    return renderer


def _contrast(low: float, high: float) -> QgsContrastEnhancement:
    contrast = QgsContrastEnhancement(Qgis.DataType.Float32)
    contrast.setContrastEnhancementAlgorithm(
        QgsContrastEnhancement.ContrastEnhancementAlgorithm.StretchToMinimumMaximum
    )
    contrast.setMinimumValue(low)
    contrast.setMaximumValue(high)
    return contrast

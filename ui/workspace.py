"""What the steps share: the choices, and the imagery and samples that follow from them."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsGeometry,
    QgsPointXY,
    QgsProject,
    QgsRasterLayer,
)
from qgis.PyQt.QtCore import QObject, pyqtSignal

from .. import layers
from ..core.errors import InputError, SpectracoverError
from ..core.job import Job
from ..core.language import tr
from ..core.model.training import TrainingSet, read_training
from ..core.options import SEED
from ..core.raster.bands import Band
from ..core.raster.mask import Region
from ..core.raster.stack import Stack, stack_rasters
from ..core.raster.vectors.features import Features
from ..core.samples.feature_labels import LabelledFeatures, ListedClass, list_classes
from . import guesses
from .background import CoreWorker, Feedback, Worker, algorithm
from .band_rows import BandRows
from .canvas import moved
from .chosen_imagery import ChosenImagery, study_area
from .class_editor import ClassEditor
from .sample_style import planned_labels
from .state import State, valid_layer
from .watch import RASTER_SIGNALS, VECTOR_SIGNALS, Watch

AnyWorker = TypeVar("AnyWorker", bound=Worker)


class Workspace(QObject):
    refreshed = pyqtSignal()  # a choice or the project's layers have changed
    classes_listed = pyqtSignal()
    samples_read = pyqtSignal()
    suspended = pyqtSignal()  # the dock or the project is closing: let go of the canvas

    def __init__(self, iface: Any, parent: QObject) -> None:
        super().__init__(parent)
        self.iface, self.canvas, self.state = iface, iface.mapCanvas(), State(self)
        self.messages, self.active = Messages(iface), False
        self.all_bands: Stack | None = None
        self.band_rows = BandRows()
        self.raster_bands: list[list[Band]] = []  # of each of the `rasters`
        self.chosen: ChosenImagery | None = None
        self.study_area: Callable[[], Region] = Region
        self._heights: tuple[Band, ...] = ()
        self.features: Features | None = None
        self.labels: LabelledFeatures | None = None
        self.classes: list[ListedClass] = []
        self.training: TrainingSet | None = None
        self.readings = 0  # how often that has changed
        self.imagery_fault = self.area_fault = self.training_fault = ""
        self._workers: list[Worker] = []
        self._read_from: tuple[Any, ...] = ()
        self._stacker = self.worker(CoreWorker, self._stacking_failed)
        self._sampler = self.worker(CoreWorker, self._sampling_failed)
        self._soon = Watch(self, ["isValidChanged"], self.refresh)
        self._rasters = Watch(self, RASTER_SIGNALS, self._reread_rasters)
        self._terrain = Watch(self, RASTER_SIGNALS, self._reread_rasters)
        self._vectors = Watch(self, VECTOR_SIGNALS, self._read_samples)
        self._outlines = Watch(self, VECTOR_SIGNALS, self._reread_area)
        self._masks = Watch(self, RASTER_SIGNALS, self._reread_area)
        self.state.changed.connect(self._soon.start)
        project = QgsProject.instance()
        for signal in (project.layersAdded, project.layersRemoved, project.readProject):
            signal.connect(self._soon.start)
        project.aboutToBeCleared.connect(self._leave_project)

    def worker(
        self, kind: type[AnyWorker], failed: Callable[[str], Any] | None = None
    ) -> AnyWorker:
        self._workers.append(worker := kind(self))
        worker.failed.connect(failed or self.messages.refuse)
        return worker

    def imagery_crs(self) -> QgsCoordinateReferenceSystem:
        return self.rasters[0].crs() if self.rasters else QgsCoordinateReferenceSystem()

    def on_imagery(self, point: QgsPointXY) -> QgsPointXY:
        """From the canvas's CRS to the imagery's."""
        shown = self.canvas.mapSettings().destinationCrs()
        return moved(QgsGeometry.fromPointXY(point), shown, self.imagery_crs()).asPoint()

    def set_active(self, active: bool) -> None:
        """A closed dock does no work, though a run that it started goes on."""
        self.active = active
        if active:
            self.refresh()
        else:
            self.suspended.emit()

    def close(self) -> None:
        self.set_active(False)
        for worker in self._workers:
            worker.close()

    @property
    def is_idle(self) -> bool:
        waiting = any(timer.isActive() for timer in self.parent().findChildren(Watch))
        return not waiting and not any(worker.is_busy for worker in self._workers)

    @property
    def rasters(self) -> list[QgsRasterLayer]:
        ids = [self.state.get("imagery", ""), *self.state.get("more_imagery", [])]
        found = [layer for layer in map(valid_layer, ids) if layer is not None]
        return found if valid_layer(ids[0]) is not None else []

    @property
    def imagery(self) -> Stack | None:
        """The ticked bands on the ticked dates."""
        return self.chosen.bands if self.chosen else None

    @property
    def skipped_dates(self) -> list[str]:
        skipped = self.state.get("skipped_dates", [])
        return [day for day in map(str, self.band_rows.days) if day in skipped]

    @property
    def ticked(self) -> list[int]:
        """The positions of `imagery` among all the bands."""
        bands, skipped = self.band_rows.bands, set(self.skipped_dates)
        return [at for at, on in self.band_order if on and str(bands[at].date) not in skipped]

    @property
    def possible_indices(self) -> list[str]:
        return [each.name for each in self.band_rows.indices(self.ticked, self.state.get("sensor"))]

    def imagery_parameters(self, id: str) -> dict[str, Any]:
        """All of step 1, as far as the algorithm with this id takes it."""
        if (chosen := self.chosen) is None:
            return {}
        first, *others = (layer.id() for layer in self.rasters)
        some = chosen.bands != self.all_bands
        found = {
            "INPUT": first,
            "EXTRA_INPUTS": others,
            "BANDS": some and ",".join(str(at + 1) for at in self.ticked),
            "INDICES": list(chosen.indices),
            "SENSOR": chosen.sensor,
            "TERRAIN": chosen.heights and self.state.get("heights"),
            "MASK": self.state.layer("study_area") is not None and self.state.get("study_area"),
        }
        takes = algorithm(id).parameterDefinition
        return {name: value for name, value in found.items() if value and takes(name)}

    @property
    def band_order(self) -> list[tuple[int, bool]]:
        """Each band's position among all the bands, and whether it is ticked."""
        positions = {key: at for at, key in enumerate(self._band_keys())}
        order = {positions[key]: on for key, on in self.state.get("bands", []) if key in positions}
        return [*order.items(), *((at, True) for at in positions.values() if at not in order)]

    @band_order.setter
    def band_order(self, order: list[tuple[int, bool]]) -> None:
        keys = self._band_keys()
        self.state.set(bands=[[keys[at], on] for at, on in order])

    def _band_keys(self) -> list[str]:
        """They outlive moving the project, and adding or removing other bands."""
        bands = self.all_bands.bands if self.all_bands else ()
        names = [f"{band.source.name}:{band.index}" for band in bands]
        return [f"{name}:{names[:at].count(name)}" for at, name in enumerate(names)]

    @property
    def class_field(self) -> str:
        return self.state.field("class_field", "training")

    @property
    def group_field(self) -> str:
        """As the classifiers take it: the class field, if classes are mapped in spite of groups."""
        return self.class_field if self.state.get("map_classes") else ""

    @property
    def is_listed(self) -> bool:
        """Whether `classes` are those of the layer as it is now."""
        return self.features is not None and not self._vectors.isActive()

    def editor(self) -> ClassEditor:
        if not self.class_field:
            raise InputError(tr("Choose a training layer and its class field first."))
        return ClassEditor(self.state.layer("training"), self.class_field, self.classes)

    def refresh(self) -> None:
        if not self.active:
            return
        guesses.fill_in(self.state)
        self._soon.follow(list(QgsProject.instance().mapLayers().values()))
        self._soon.stop()
        self._follow_imagery()
        self._follow_area()
        layer = self.state.layer("training")
        other_layer = self._vectors.follow([] if layer is None else [layer])
        if other_layer or self._read_from != (self.chosen, self.class_field, self.group_field):
            if other_layer or self._read_from[1:2] != (self.class_field,):
                self.classes = []  # or an edit could give this field the classes of another
            self._sampled(None)
            self._read_samples()
        self.refreshed.emit()

    def _follow_imagery(self) -> None:
        heights = self.state.layer("heights")
        other_heights = self._terrain.follow([] if heights is None else [heights])
        if self._rasters.follow(self.rasters) or other_heights:
            self._read_rasters()
        chosen = None
        if self.all_bands and (ticked := self.ticked):
            wanted = self.state.get("indices", [])
            indices = tuple(each for each in wanted and self.possible_indices if each in wanted)
            sensor = self.state.get("sensor")
            chosen = ChosenImagery(self.all_bands.select(ticked), self._heights, indices, sensor)
        if chosen != self.chosen:  # or what it has worked out would be lost
            self.chosen = chosen

    def _follow_area(self) -> None:
        layer = self.state.layer("study_area")
        masks = [layer] if isinstance(layer, QgsRasterLayer) else []
        outlines = [] if masks or layer is None else [layer]
        if self._masks.follow(masks) | self._outlines.follow(outlines):
            self._read_area()

    def _read_area(self) -> None:
        self.study_area, self.area_fault = Region, ""
        try:
            self.study_area = study_area(self.state.layer("study_area"))
        except SpectracoverError as error:
            self.area_fault = str(error)

    def _reread_area(self) -> None:
        self._read_area()
        self.refresh()

    def _reread_rasters(self) -> None:
        self._read_rasters()
        self.refresh()

    def _read_rasters(self) -> None:
        """Stacking looks at the pixels of each date, so it is left to a worker."""
        try:
            heights = self.state.layer("heights")
            self._heights = () if heights is None else tuple(layers.bands_of(heights))
            rasters = list(map(layers.bands_of, self.rasters))
        except SpectracoverError as error:
            self._forget_rasters(str(error))
            return
        if rasters == self.raster_bands and self.all_bands:  # only their colours have changed
            return
        self._forget_rasters(tr("Reading the imagery…") if rasters else "")
        self.raster_bands = rasters

        def work(job: Job) -> tuple[Stack, BandRows]:
            return (stack := stack_rasters(rasters, job)), BandRows.of(stack.bands)

        if rasters:
            self._stacker.start(work, self._stacked)

    def _forget_rasters(self, fault: str = "") -> None:
        self._stacker.stop()
        self.all_bands, self.band_rows, self.imagery_fault = None, BandRows(), fault
        self.raster_bands = []

    def _stacked(self, found: tuple[Stack, BandRows]) -> None:
        (self.all_bands, self.band_rows), self.imagery_fault = found, ""
        self.refresh()

    def _stacking_failed(self, fault: str) -> None:
        self._forget_rasters(fault)
        self.refresh()

    def _read_samples(self) -> None:
        layer, field = self.state.layer("training"), self.class_field
        self._read_from = (self.chosen, field, self.group_field) if self.active else ()
        self._sampler.stop()
        self.features = None
        if layer is None or not field or not self.active:
            self._sampling_failed("")
            return
        try:
            read, planned = layers.snapshot(layer), planned_labels(layer, field)
        except SpectracoverError as error:
            self._sampling_failed(str(error))
            return
        is_numeric = layer.fields().field(field).isNumeric()

        def work(job: Job) -> tuple[Features, list[ListedClass]]:
            return (features := read()), list_classes(features, field, planned, is_numeric, job)

        self._sampler.start(work, lambda found: self._listed(field, *found))

    def _listed(self, field: str, features: Features, classes: list[ListedClass]) -> None:
        self.features, self.classes = features, classes
        self.labels = labels = LabelledFeatures(features, field, group_field=self.group_field)
        chosen = self.chosen
        if chosen and any(each.ids for each in classes):
            self._sampler.start(
                lambda job: read_training(chosen.features(job), labels, SEED.default, job),
                self._sampled,
            )
            self.classes_listed.emit()
        else:
            self._sampled(None)

    def _sampled(self, training: TrainingSet | None, fault: str = "") -> None:
        self.training, self.training_fault = training, fault
        self.readings += 1
        self.samples_read.emit()

    def _sampling_failed(self, fault: str) -> None:
        if self.features is None:
            self.classes = []
        self._sampled(None, fault)

    def _leave_project(self) -> None:
        self.suspended.emit()
        for worker in self._workers:
            worker.stop()
        for watch in (self._rasters, self._terrain, self._vectors, self._outlines, self._masks):
            watch.follow([])
        self._forget_rasters()
        self._read_from = ()
        self.chosen, self.study_area, self.area_fault = None, Region, ""
        self._soon.start()


class Messages:
    def __init__(self, iface: Any) -> None:
        self._iface = iface

    def tell(self, text: str, level: Any = Qgis.MessageLevel.Info) -> None:
        self._iface.messageBar().pushMessage("Spectracover", html.escape(text), level, -1)

    def refuse(self, text: str) -> None:
        self.tell(text, Qgis.MessageLevel.Warning)

    def report(self, text: str, feedback: Feedback) -> None:
        """The end of a run, with its warnings, and its log behind a button."""
        level = Qgis.MessageLevel.Warning if feedback.warnings else Qgis.MessageLevel.Success
        text, log = " ".join([text, *feedback.warnings[:2]]), feedback.textLog()
        self._iface.messageBar().pushMessage("Spectracover", html.escape(text), log, level, -1)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        try:
            yield
        except SpectracoverError as error:
            self.refuse(str(error))

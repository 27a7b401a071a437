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
from ..core.raster.stack import Stack, stack_rasters
from ..core.raster.vectors.features import Features
from ..core.samples.feature_labels import LabelledFeatures, ListedClass, list_classes
from . import guesses
from .background import CoreWorker, Feedback, Worker
from .canvas import moved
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
        self.imagery: Stack | None = None  # the ticked bands
        self.features: Features | None = None
        self.labels: LabelledFeatures | None = None
        self.classes: list[ListedClass] = []
        self.training: TrainingSet | None = None
        self.readings = 0  # how often that has changed
        self.imagery_fault = self.training_fault = ""
        self._workers: list[Worker] = []
        self._read_from: tuple[Any, ...] = ()
        self._sampler = self.worker(CoreWorker, self._sampling_failed)
        self._soon = Watch(self, ["isValidChanged"], self.refresh)
        self._rasters = Watch(self, RASTER_SIGNALS, self._reread_rasters)
        self._vectors = Watch(self, VECTOR_SIGNALS, self._read_samples)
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
        if self._rasters.follow(self.rasters):
            self._read_rasters()
        ticked = [at for at, on in self.band_order if on]
        self.imagery = self.all_bands.select(ticked) if self.all_bands and ticked else None
        layer = self.state.layer("training")
        other_layer = self._vectors.follow([] if layer is None else [layer])
        if other_layer or self._read_from != (self.imagery, self.class_field, self.group_field):
            if other_layer or self._read_from[1:2] != (self.class_field,):
                self.classes = []  # or an edit could give this field the classes of another
            self._sampled(None)
            self._read_samples()
        self.refreshed.emit()

    def _reread_rasters(self) -> None:
        self._read_rasters()
        self.refresh()

    def _read_rasters(self) -> None:
        self.all_bands, self.imagery_fault = None, ""
        try:
            if self.rasters:
                self.all_bands = stack_rasters(
                    list(map(layers.bands_of, self.rasters)), Job().quiet()
                )
        except SpectracoverError as error:
            self.imagery_fault = str(error)

    def _read_samples(self) -> None:
        layer, field = self.state.layer("training"), self.class_field
        self._read_from = (self.imagery, field, self.group_field) if self.active else ()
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
        imagery = self.imagery
        if imagery and any(each.ids for each in classes):
            self._sampler.start(
                lambda job: read_training(imagery, labels, SEED.default, job), self._sampled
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
        self._rasters.follow([])
        self._vectors.follow([])
        self.all_bands, self._read_from = None, ()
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

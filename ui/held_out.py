"""Each class's held-out accuracy, worked out in the background as the samples change."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from qgis.PyQt.QtCore import QObject, pyqtSignal

from ..core.classifiers.maximum_likelihood import MaximumLikelihood
from ..core.classifiers.registry import PIXEL_CLASSIFIERS
from ..core.errors import MissingPackageError
from ..core.job import Job
from ..core.methods.cross_validation import HeldOut, held_out_by_class
from ..core.model.training import TrainingSet
from ..core.options import SEED
from .background import CoreWorker
from .workspace import Workspace


class Scores(NamedTuple):
    method: str = ""  # its title
    classes: Mapping[int, HeldOut] = {}  # by code
    groups: Mapping[int, HeldOut] = {}


class HeldOutScores(QObject):
    changed = pyqtSignal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._worker = workspace.worker(CoreWorker, lambda fault: None)  # such as only one class
        self._subject: tuple[object, ...] = ()

    def update(self, wanted: bool) -> None:
        workspace = self._workspace
        training, method = workspace.training, workspace.state.get("method")
        subject = (workspace.readings, method) if wanted else ()
        if subject != self._subject:
            self._subject = subject
            self._worker.stop()
            self.changed.emit(Scores())
            if wanted and training:
                self._worker.start(lambda job: _scores(method, training, job), self.changed.emit)


def _scores(method: str, training: TrainingSet, job: Job) -> Scores:
    """Maximum likelihood stands in for methods that need the whole scene, or a missing package."""
    classifier = PIXEL_CLASSIFIERS.get(method, MaximumLikelihood)()
    try:
        classifier.check_ready()
    except MissingPackageError:
        classifier = MaximumLikelihood()
    found = held_out_by_class(classifier, training.samples, training.stack.grid, SEED.default, job)
    return Scores(classifier.title, *found)

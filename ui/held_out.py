"""Each class's held-out accuracy, worked out in the background as the samples change."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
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
        # It fails on samples such as those of only one class.
        self._worker = workspace.worker(CoreWorker, lambda fault: self._done(Scores()))
        self._subject: tuple[object, ...] = ()
        self._due: Callable[[Job], Scores] | None = None
        self._gives_way = False

    def update(self, wanted: bool) -> None:
        workspace = self._workspace
        training, method = workspace.training, workspace.state.get("method")
        subject = (workspace.readings, method) if wanted else ()
        if subject != self._subject:
            self._subject = subject
            self._due = partial(_scores, method, training) if wanted and training else None
            self.changed.emit(Scores())
            self._work()

    def give_way(self, activity: str) -> None:
        """To the preview, while it is active: the many fits would hold it up."""
        if self._gives_way != bool(activity):
            self._gives_way = bool(activity)
            self._work()

    def _work(self) -> None:
        self._worker.stop()
        if self._due and not self._gives_way:
            self._worker.start(self._due, self._done)

    def _done(self, scores: Scores) -> None:
        self._due = None
        self.changed.emit(scores)


def _scores(method: str, training: TrainingSet, job: Job) -> Scores:
    """Maximum likelihood stands in for methods that need the whole scene, or a missing package."""
    classifier = PIXEL_CLASSIFIERS.get(method, MaximumLikelihood)()
    try:
        classifier.check_ready()
    except MissingPackageError:
        classifier = MaximumLikelihood()
    found = held_out_by_class(classifier, training.samples, training.stack.grid, SEED.default, job)
    return Scores(classifier.title, *found)

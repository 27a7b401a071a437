"""Each class's held-out accuracy, worked out in the background as the samples change."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from qgis.PyQt.QtCore import QObject, pyqtSignal

from ..core.classifiers.base import Classifier
from ..core.classifiers.registry import PIXEL_CLASSIFIERS
from ..core.errors import MissingPackageError, SpectracoverError
from ..core.job import Job
from ..core.methods.cross_validation import HeldOut, held_out_by_class
from ..core.model.training import read_training
from ..core.options import SEED
from .background import CoreWorker
from .chosen_method import SAVED, ChosenMethod
from .workspace import Workspace


class Scores(NamedTuple):
    method: str = ""  # its title
    classes: Mapping[int, HeldOut] = {}  # by code
    groups: Mapping[int, HeldOut] = {}
    fault: str = ""  # in what step 3 chose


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
        choice = ChosenMethod.of(workspace.state)
        subject = (workspace.readings, choice) if wanted else ()
        if subject != self._subject:
            self._subject = subject
            try:
                self._due, fault = self._scorer(choice) if wanted else None, ""
            except SpectracoverError as error:
                self._due, fault = None, str(error)
            self.changed.emit(Scores(fault=fault))
            self._work()

    def _scorer(self, choice: ChosenMethod) -> Callable[[Job], Scores] | None:
        workspace, seed = self._workspace, SEED.default
        imagery, labels, at_hand = workspace.chosen, workspace.labels, workspace.training
        if not (imagery and labels and at_hand):
            return None
        classifier, added = _classifier(choice), choice.pretrained()

        def scores(job: Job) -> Scores:
            try:
                features = imagery.features(job, **added)
            except SpectracoverError as error:
                return Scores(fault=str(error))
            training = read_training(features, labels, seed, job) if added else at_hand
            found = held_out_by_class(classifier, training.samples, training.stack.grid, seed, job)
            return Scores(classifier.title, *found)

        return scores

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


def _classifier(choice: ChosenMethod) -> Classifier:
    """Extra trees stand in for a saved model, a method that needs the whole scene, or a missing
    package. They take any features, and are part of the automatic choice."""
    with suppress(MissingPackageError):
        if choice.id != SAVED and isinstance(method := choice.method()[0], Classifier):
            method.check_ready()
            return method
    return PIXEL_CLASSIFIERS["extratrees"]()

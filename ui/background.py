"""Work that must not block the interface."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProject,
)
from qgis.PyQt.QtCore import QObject, Qt, pyqtSignal, pyqtSlot

from ..core.errors import SpectracoverError
from ..core.job import Job


class Worker(QObject):
    """Does one thing at a time. Starting another cancels it, and its result is never seen."""

    busy = pyqtSignal(bool)
    progressed = pyqtSignal(float)  # in percent
    failed = pyqtSignal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: Any = None  # whatever stands for the work whose result is wanted

    @property
    def is_busy(self) -> bool:
        return self._current is not None

    def _take_up(self, work: Any) -> None:
        self._current = work
        self.busy.emit(work is not None)

    def stop(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Stop, and wait for the end: the work runs code that is about to be unloaded."""
        raise NotImplementedError


class CoreWorker(Worker):
    """Calls the core on a thread of its own."""

    _ended = pyqtSignal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, "spectracover-dock")
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, work: Callable[[Job], Any], then: Callable[[Any], None]) -> None:
        """`work` may use only plain values. `then` gets its result on the main thread."""
        self.stop()
        self._take_up(stale := threading.Event())
        job = Job(
            on_progress=lambda fraction: self.progressed.emit(100 * fraction),
            is_cancelled=stale.is_set,
        ).quiet()
        future = self._pool.submit(lambda: None if stale.is_set() else work(job))
        future.add_done_callback(lambda done: self._ended.emit(done, stale, then))

    def stop(self) -> None:
        if self.is_busy:
            self._current.set()
            self._take_up(None)

    def close(self) -> None:
        self.stop()
        self._pool.shutdown()

    @pyqtSlot(object, object, object)
    def _deliver(
        self, done: Future[Any], stale: threading.Event, then: Callable[..., None]
    ) -> None:
        if stale.is_set():
            return
        self.stop()
        if isinstance(error := done.exception(), SpectracoverError):
            self.failed.emit(str(error))
        else:
            then(done.result())


class Feedback(QgsProcessingFeedback):
    def __init__(self) -> None:
        super().__init__()
        self.errors: list[str] = []
        self.warnings: list[str] = []

    def reportError(self, error: str, fatalError: bool = False) -> None:  # noqa: N803
        self.errors.append(error)
        super().reportError(error, fatalError)

    def pushWarning(self, warning: str) -> None:
        self.warnings.append(warning)
        super().pushWarning(warning)


class AlgorithmWorker(Worker):
    """Runs our algorithms as QGIS tasks, just as the toolbox does."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # A task does not keep its context and feedback alive, even once it is cancelled.
        self._runs: dict[QgsProcessingAlgRunnerTask, tuple[Any, ...]] = {}

    def start(
        self, id: str, parameters: dict[str, Any], then: Callable[[dict[str, Any], Feedback], None]
    ) -> None:
        self.stop()
        context, feedback = project_context(), Feedback()
        task = QgsProcessingAlgRunnerTask(algorithm(id), parameters, context, feedback)
        self._runs[task] = then, feedback, context
        task.progressChanged.connect(self.progressed)
        task.executed.connect(self._deliver)
        self._take_up(task)
        QgsApplication.taskManager().addTask(task)

    def stop(self) -> None:
        if (task := self._current) is not None:
            self._take_up(None)
            task.cancel()

    def close(self) -> None:
        self.stop()
        while self._runs:
            QgsApplication.processEvents()

    def _deliver(self, succeeded: bool, results: dict[str, Any]) -> None:
        task = self.sender()
        then, feedback, _ = self._runs.pop(task)
        if task is self._current:
            self._take_up(None)
            if succeeded:
                then(results, feedback)
            elif feedback.errors and not feedback.isCanceled():
                self.failed.emit(feedback.errors[0].strip())


def algorithm(id: str) -> Any:
    return QgsApplication.processingRegistry().algorithmById(f"spectracover:{id}")


def project_context() -> QgsProcessingContext:
    context = QgsProcessingContext()
    context.setProject(QgsProject.instance())
    return context

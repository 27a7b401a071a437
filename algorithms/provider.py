"""The Processing provider, and the adapter from an operation to an algorithm."""

from __future__ import annotations

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingOutputNumber,
    QgsProcessingOutputString,
    QgsProcessingProvider,
)
from qgis.PyQt.QtGui import QIcon

from ..core.errors import MissingPackageError, SpectracoverError
from ..core.host import Host
from ..core.job import Job
from ..core.language import tr
from ..core.methods.training import METHODS
from ..core.operations.base import Operation
from ..core.operations.registry import OPERATIONS
from ..qgis_host import QgisHost
from .definitions import definition_of
from .reader import ParameterReader, with_downloads
from .results import ProcessingResults

ICON = str(Path(__file__).parents[1] / "resources" / "icon.svg")


class Algorithm(QgsProcessingAlgorithm):
    """It reads layers on the main thread, and then computes on any."""

    def __init__(self, operation: Operation) -> None:
        super().__init__()
        self.operation = operation

    def createInstance(self) -> Algorithm:
        return Algorithm(self.operation)

    def name(self) -> str:
        return self.operation.id

    def displayName(self) -> str:
        return tr(self.operation.title)

    def group(self) -> str:
        return tr(self.operation.group)

    def groupId(self) -> str:
        return self.operation.group.lower().replace(" ", "")

    def tags(self) -> list[str]:
        return f"{tr('land cover,remote sensing')},{self.operation.tags}".strip(",").split(",")

    def icon(self) -> QIcon:
        return QIcon(ICON)

    def svgIconPath(self) -> str:
        return ICON

    def help_text(self) -> str:
        return "\n\n".join(map(tr, self.operation.help.split("\n\n")))

    def helpUrl(self) -> str:
        from .manual import algorithm_address

        return algorithm_address(self)

    def createCustomParametersWidget(self, parent: Any = None) -> Any:
        return self.provider().dialog_for(self, parent)

    def canExecute(self) -> tuple[bool, str]:
        """The toolbox asks before it opens the dialog."""
        missing = missing_package(self.operation.id)
        return missing is None, str(missing or "")

    def shortDescription(self) -> str:
        return self.help_text().partition(". ")[0] + "."

    def shortHelpString(self) -> str:
        return "\n".join(html.escape(part, quote=False) for part in self.help_text().split("\n\n"))

    def initAlgorithm(self, configuration: dict[str, Any] | None = None) -> None:
        for parameter in self.operation.parameters:
            self.addParameter(definition_of(parameter))
        for name, label, kind in self.operation.values:
            output = QgsProcessingOutputString if kind is str else QgsProcessingOutputNumber
            self.addOutput(output(name.upper(), tr(label)))

    def prepareAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> bool:
        self._values: dict[str, Any] | str
        self._host = QgisHost(context)
        self._host.open_layers()  # a snapshot, for the run's thread
        try:
            self._values = ParameterReader(self, parameters, context).values(self.operation)
        except (SpectracoverError, QgsProcessingException) as error:
            # Raised from here, it would reach scripts without its message.
            self._values = str(error)
        return True

    def processAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> dict[str, Any]:
        if isinstance(self._values, str):
            raise QgsProcessingException(self._values)
        try:
            results = ProcessingResults(
                self, parameters, context, self._values.values(), self._host
            )
            job = _job(context, feedback)
            self.operation.execute(with_downloads(self._values, job), results, job)
            return results.by_parameter()
        except SpectracoverError as error:
            fault = str(error)
        # Out here, as QGIS never frees an exception: its cause would keep files and arrays open.
        raise QgsProcessingException(fault)


class Provider(QgsProcessingProvider):
    def __init__(self, dialog_for: Callable[[Algorithm, Any], Any]) -> None:
        """`dialog_for` makes an algorithm's dialog, with this parent."""
        super().__init__()
        self.dialog_for = dialog_for

    def id(self) -> str:
        return "spectracover"

    def name(self) -> str:
        return "Spectracover"

    def icon(self) -> QIcon:
        return QIcon(ICON)

    def svgIconPath(self) -> str:
        return ICON

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["tif", "tiff"]

    def loadAlgorithms(self) -> None:
        for operation in OPERATIONS.values():
            self.addAlgorithm(Algorithm(operation))


def missing_package(id: str) -> MissingPackageError | None:
    """What would stop this algorithm's training, whatever it is given."""
    try:
        if id in METHODS:
            METHODS[id]().check_ready()
    except MissingPackageError as error:
        return error
    return None


def _job(context: QgsProcessingContext, feedback: QgsProcessingFeedback | None) -> Job:
    feedback = feedback or QgsProcessingFeedback()
    return Job(
        info=feedback.pushInfo,
        warn=feedback.pushWarning,
        on_progress=lambda fraction: feedback.setProgress(100 * fraction),
        is_cancelled=feedback.isCanceled,
        threads=QgisHost(context).thread_limit(),
    )


Host.current = QgisHost

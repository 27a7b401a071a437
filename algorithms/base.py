"""The base of every algorithm: it reads layers on the main thread, then computes on any."""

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
    QgsProcessingParameterDefinition,
)
from qgis.PyQt.QtGui import QIcon

from ..core.errors import SpectracoverError
from ..core.job import Job
from ..core.language import tr
from ..threads import thread_limit
from .arguments import Arguments
from .reference import help_page
from .results import Results

ICON = str(Path(__file__).parents[1] / "resources" / "icon.svg")

# The work of one run. It holds plain values only, so any thread may do it.
Work = Callable[[Results, Job], None]


class Algorithm(QgsProcessingAlgorithm):
    ID: str
    TITLE: str
    GROUP: str
    HELP: str  # paragraphs of plain text
    TAGS = ""
    NUMBERS: tuple[tuple[str, str], ...] = ()  # the name and label of each numeric result
    TEXTS: tuple[tuple[str, str], ...] = ()  # likewise, of each text result

    def declare(self) -> list[QgsProcessingParameterDefinition]:
        raise NotImplementedError

    def plan(self, given: Arguments, job: Job) -> Work:
        """Copy what is needed from the layers, and give the work to do with it."""
        raise NotImplementedError

    def name(self) -> str:
        return self.ID

    def displayName(self) -> str:
        return tr(self.TITLE)

    def group(self) -> str:
        return tr(self.GROUP)

    def groupId(self) -> str:
        return self.GROUP.lower().replace(" ", "")

    def tags(self) -> list[str]:
        return f"{tr('land cover,remote sensing')},{self.TAGS}".strip(",").split(",")

    def icon(self) -> QIcon:
        return QIcon(ICON)

    def svgIconPath(self) -> str:
        return ICON

    def help_text(self) -> str:
        return "\n\n".join(map(tr, self.HELP.split("\n\n")))

    def helpUrl(self) -> str:
        return help_page(self)

    def shortDescription(self) -> str:
        return self.help_text().partition(". ")[0] + "."

    def shortHelpString(self) -> str:
        return "\n".join(html.escape(part, quote=False) for part in self.help_text().split("\n\n"))

    def createInstance(self) -> Algorithm:
        return type(self)()

    def initAlgorithm(self, configuration: dict[str, Any] | None = None) -> None:
        for parameter in self.declare():
            self.addParameter(parameter)
        for name, label in self.NUMBERS:
            self.addOutput(QgsProcessingOutputNumber(name, tr(label)))
        for name, label in self.TEXTS:
            self.addOutput(QgsProcessingOutputString(name, tr(label)))

    def prepareAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> bool:
        given = Arguments(self, parameters, context)
        self._work: Work | str
        try:
            self._work = self.plan(given, _job(context, feedback))
        except (SpectracoverError, QgsProcessingException) as error:
            self._work = str(error)  # raised from here, it would reach scripts without its message
        self._input_files, self._input_tables = given.files, given.tables
        return True

    def processAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> dict[str, Any]:
        if isinstance(self._work, str):
            raise QgsProcessingException(self._work)
        try:
            job = _job(context, feedback)
            results = Results(self, parameters, context, self._input_files, self._input_tables)
            with results:
                self._work(results, job)
                job.check()
            return results.values
        except SpectracoverError as error:
            fault = str(error)
        # Out here, as QGIS never frees an exception: its cause would keep files and arrays open.
        raise QgsProcessingException(fault)


def _job(context: QgsProcessingContext, feedback: QgsProcessingFeedback | None) -> Job:
    feedback = feedback or QgsProcessingFeedback()
    return Job(
        info=feedback.pushInfo,
        warn=feedback.pushWarning,
        on_progress=lambda fraction: feedback.setProgress(100 * fraction),
        is_cancelled=feedback.isCanceled,
        threads=thread_limit(context.maximumThreads()),
    )

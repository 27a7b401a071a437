"""What the dock says in QGIS's message bar."""

from __future__ import annotations

import html
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from qgis.core import Qgis

from ..core.errors import SpectracoverError
from .background import Feedback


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

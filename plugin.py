"""What QGIS loads."""

from __future__ import annotations

from qgis.core import QgsApplication, QgsProcessingProvider


class Plugin:
    def __init__(self) -> None:
        self._provider: QgsProcessingProvider | None = None

    def initProcessing(self) -> None:
        """`qgis_process` calls only this."""
        from .algorithms.provider import Provider

        if self._provider is None:
            self._provider = Provider()
            QgsApplication.processingRegistry().addProvider(self._provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        if self._provider is not None:
            QgsApplication.processingRegistry().removeProvider("spectracover")
            self._provider = None

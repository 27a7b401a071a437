"""The provider, which offers every algorithm that this package defines."""

from __future__ import annotations

import importlib
import pkgutil
from pathlib import Path

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .base import ICON, Algorithm


class Provider(QgsProcessingProvider):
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
        for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
            content = importlib.import_module(f".{module.name}", __package__)
            for kind in vars(content).values():
                defined_here = getattr(kind, "__module__", None) == content.__name__
                if defined_here and isinstance(kind, type) and issubclass(kind, Algorithm):
                    for algorithm in kind.instances():
                        self.addAlgorithm(algorithm)

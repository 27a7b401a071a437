"""The provider, which lists the algorithms."""

from __future__ import annotations

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..core.classifiers.registry import METHODS
from .accuracy_assessment import AccuracyAssessment
from .base import ICON
from .classify import ApplyModel, Classify
from .compare_maps import CompareMaps
from .example_scene import ExampleScene
from .sampling import LabelUnits, SamplingDesign

OTHER_ALGORITHMS = (
    ApplyModel,
    ExampleScene,
    SamplingDesign,
    LabelUnits,
    AccuracyAssessment,
    CompareMaps,
)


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
        for method in METHODS.values():
            self.addAlgorithm(Classify(method))
        for algorithm in OTHER_ALGORITHMS:
            self.addAlgorithm(algorithm())

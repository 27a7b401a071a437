"""The provider, which lists the algorithms."""

from __future__ import annotations

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..core.model.methods import METHODS
from .accuracy_assessment import AccuracyAssessment
from .apply_model import ApplyModel
from .apply_to_folder import ApplyToFolder
from .auto_classify import ClassifyAutomatically
from .base import ICON
from .class_areas import ClassAreas, ClassCover
from .classify import Classify
from .compare_classifiers import CompareClassifiers
from .compare_maps import CompareMaps
from .context_features import ContextFeatures
from .example_scene import ExampleScene
from .inspect_training import InspectTraining
from .kmeans import Cluster
from .land_cover_change import LandCoverChange
from .robust_features import ApplyRobustFeatures, RobustFeatures
from .sampling import LabelUnits, SamplingDesign
from .segment import Segment
from .smooth_map import SmoothMap
from .spectral_change import SpectralChange
from .spectral_indices import SpectralIndices
from .stack_bands import StackBands
from .update_map import UpdateMap
from .water import CompareWaterIndices, MapWater

OTHER_ALGORITHMS = (
    AccuracyAssessment,
    ApplyModel,
    ApplyToFolder,
    ClassAreas,
    ClassCover,
    CompareClassifiers,
    CompareMaps,
    ContextFeatures,
    ExampleScene,
    InspectTraining,
    Cluster,
    LandCoverChange,
    RobustFeatures,
    ApplyRobustFeatures,
    SamplingDesign,
    LabelUnits,
    Segment,
    SmoothMap,
    SpectralChange,
    SpectralIndices,
    StackBands,
    UpdateMap,
    MapWater,
    CompareWaterIndices,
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
            self.addAlgorithm(
                (ClassifyAutomatically if method.id == "autoclassify" else Classify)(method)
            )
        for algorithm in OTHER_ALGORITHMS:
            self.addAlgorithm(algorithm())

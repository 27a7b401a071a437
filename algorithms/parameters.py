"""Declaring parameters, with help, in few words."""

from __future__ import annotations

import math
from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
)
from qgis.core import QgsProcessingParameterDefinition as Parameter

from ..core.language import tr
from ..core.library.spectra import LIBRARY_METHODS
from ..core.options import (
    PER_CLASS_FORMAT,
    Choice,
    Flag,
    Integer,
    Number,
    Option,
    PerClass,
)
from ..core.sensors import SENSOR, SENSORS
from .choices import NamedChoices

LIBRARY_FILTER = "Spectral libraries (*.sli *.csv);;All files (*.*)"
Source = Qgis.ProcessingSourceType
NumberType = Qgis.ProcessingNumberParameterType


def declare(
    kind: type, name: str, label: str, help: str, *, advanced: bool = False, **details: Any
) -> Parameter:
    parameter = kind(name, tr(label), **details)
    parameter.setHelp(tr(help))
    if advanced:
        parameter.setFlags(parameter.flags() | Qgis.ProcessingParameterFlag.Advanced)
    return parameter


def from_option(option: Option) -> Parameter:
    """The parameter for one of the core's options."""
    kind, details = QgsProcessingParameterString, {"defaultValue": option.default}
    help = option.help
    if isinstance(option, Choice):
        kind, details["names"] = NamedChoices, option.choices
        details["options"] = [tr(_title(option, choice)) for choice in option.choices]
        details["defaultValue"] = option.choices.index(option.default)
    elif isinstance(option, Flag):
        kind = QgsProcessingParameterBoolean
    elif isinstance(option, (Number, Integer)):
        kind = QgsProcessingParameterNumber
        details["type"] = NumberType.Integer if isinstance(option, Integer) else NumberType.Double
        details |= {"minValue": option.low} | (
            {"maxValue": option.high} if option.high < math.inf else {}
        )
    elif isinstance(option, PerClass):
        help = f"{help} {PER_CLASS_FORMAT}"
    details |= {"advanced": option.advanced, "optional": option.default is None}
    return declare(kind, option.name.upper(), option.label, help, **details)


def _title(option: Choice, choice: str) -> str:
    return (
        SENSORS[choice].title
        if option.choices == SENSOR.choices and choice in SENSORS
        else choice.capitalize()
    )


def raster(name: str, label: str, help: str, **details: Any) -> Parameter:
    return declare(QgsProcessingParameterRasterLayer, name, label, help, **details)


def rasters(name: str, label: str, help: str, **details: Any) -> Parameter:
    kind = QgsProcessingParameterMultipleLayers
    return declare(kind, name, label, help, layerType=Source.Raster, **details)


def features(name: str, label: str, help: str, **details: Any) -> Parameter:
    kind, types = QgsProcessingParameterFeatureSource, [Source.VectorAnyGeometry]
    return declare(kind, name, label, help, types=types, **details)


def field(name: str, label: str, help: str, parent: str, **details: Any) -> Parameter:
    kind = QgsProcessingParameterField
    return declare(
        kind, name, label, help, parentLayerParameterName=parent, optional=True, **details
    )


def sink(name: str, label: str, help: str, type: Any = Source.Vector, **details: Any) -> Parameter:
    return declare(QgsProcessingParameterFeatureSink, name, label, help, type=type, **details)


class VirtualRasterDestination(QgsProcessingParameterRasterDestination):
    def clone(self) -> VirtualRasterDestination:
        copy = VirtualRasterDestination(self.name())
        copy.fromVariantMap(self.toVariantMap())
        return copy

    def defaultFileExtension(self) -> str:
        return "vrt"

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["vrt"]

    def createFileFilter(self) -> str:
        return f"{tr('Virtual rasters')} (*.vrt)"

    def isSupportedOutputValue(self, value: Any, context: Any) -> tuple[bool, str]:
        return True, ""  # the run refuses any other ending


def virtual_output(name: str, label: str, help: str, **details: Any) -> Parameter:
    return declare(VirtualRasterDestination, name, label, help, **details)


def file_output(
    name: str, label: str, help: str, filter: str, by_default: bool = False
) -> Parameter:
    details: dict[str, Any] = {
        "fileFilter": filter,
        "optional": True,
        "createByDefault": by_default,
    }
    return declare(QgsProcessingParameterFileDestination, name, label, help, **details)


def labels(
    role: str, features_name: str, field_name: str, prefix: str = "", **field_details: Any
) -> list[Parameter]:
    """Features with a class field, or a raster, as `Arguments.labels` reads them."""
    return [
        features(
            features_name,
            f"{role} features",
            "Points, lines or polygons in any CRS. Give these or a raster.",
            optional=True,
        ),
        field(
            field_name,
            "Class field",
            "The field that holds each feature's class, as a whole number or as text.",
            features_name,
            **field_details,
        ),
        raster(
            f"{features_name}_RASTER",
            f"Or a {role.lower()} raster",
            "A raster of class codes, in place of features.",
            optional=True,
        ),
        field(
            f"{prefix}NAME_FIELD",
            f"Field with names for the {role.lower()} codes",
            "Without it, codes take the labels of the layer's categories, if it has any.",
            features_name,
            advanced=True,
        ),
        unlabelled(role.lower(), prefix),
    ]


def library(method: str) -> list[Parameter]:
    """A spectral library, as `Arguments.training` reads it, if the method can learn from one."""
    file = declare(
        QgsProcessingParameterFile,
        "LIBRARY",
        "Or a spectral library",
        "Reference spectra in an ENVI library or a CSV file, in place of training data. They are "
        "resampled to the imagery's bands.",
        fileFilter=LIBRARY_FILTER,
        optional=True,
    )
    column = declare(
        QgsProcessingParameterString,
        "LIBRARY_FIELD",
        "Class column of the library",
        "By default the column named 'class' or, without one, each spectrum's name. An ENVI "
        "library's columns are in a CSV file of the same name.",
        optional=True,
    )
    return [file, column] if method in LIBRARY_METHODS else []


def unlabelled(role: str, prefix: str = "") -> Parameter:
    return declare(
        QgsProcessingParameterNumber,
        f"{prefix}UNLABELLED",
        f"Code for 'no label' in the {role} raster",
        "Normally inferred, and stated in the log. To make 0 a class, give an unused code such "
        "as -1.",
        optional=True,
        advanced=True,
    )

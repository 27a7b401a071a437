"""Declaring the usual inputs and outputs, with help, in few words."""

from __future__ import annotations

from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessingParameterCrs,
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
from .declaration import Help
from .declaration import declare as declare
from .declaration import from_option as from_option

LIBRARY_FILTER = "Spectral libraries (*.sli *.csv);;All files (*.*)"
Source = Qgis.ProcessingSourceType


def raster(name: str, label: str, help: Help, **details: Any) -> Parameter:
    return declare(QgsProcessingParameterRasterLayer, name, label, help, **details)


def rasters(name: str, label: str, help: Help, **details: Any) -> Parameter:
    kind = QgsProcessingParameterMultipleLayers
    return declare(kind, name, label, help, layerType=Source.Raster, **details)


def features(name: str, label: str, help: Help, **details: Any) -> Parameter:
    kind, types = QgsProcessingParameterFeatureSource, [Source.Vector]  # or a table of points
    return declare(kind, name, label, help, types=types, **details)


def field(name: str, label: str, help: Help, parent: str, **details: Any) -> Parameter:
    kind = QgsProcessingParameterField
    return declare(
        kind, name, label, help, parentLayerParameterName=parent, optional=True, **details
    )


def sink(name: str, label: str, help: Help, type: Any = Source.Vector, **details: Any) -> Parameter:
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


def virtual_output(name: str, label: str, help: Help, **details: Any) -> Parameter:
    return declare(VirtualRasterDestination, name, label, help, **details)


def file_output(
    name: str, label: str, help: Help, filter: str, by_default: bool = False
) -> Parameter:
    kind = QgsProcessingParameterFileDestination
    return declare(
        kind, name, label, help, fileFilter=filter, createByDefault=by_default, optional=True
    )


def labels(
    role: str, features_name: str, field_name: str, prefix: str = "", **field_details: Any
) -> list[Parameter]:
    """Features with a class field, or a raster, as `Arguments.labels` reads them."""
    return [
        features(
            features_name,
            f"{role} features",
            "Points, lines or polygons in any CRS, or a table with coordinates. Give these or a "
            "raster.",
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
        *coordinates(role.lower(), features_name, prefix),
    ]


def coordinates(role: str, parent: str, prefix: str) -> list[Parameter]:
    """Where the points of a table are, as `Arguments.labels` reads it."""
    return [
        field(
            f"{prefix}X_FIELD",
            f"X field of a {role} table",
            "Longitude or easting or, on its own, a column of geometries. Normally found by its "
            "title.",
            parent,
            advanced=True,
        ),
        field(
            f"{prefix}Y_FIELD",
            f"Y field of a {role} table",
            "Latitude or northing.",
            parent,
            advanced=True,
        ),
        declare(
            QgsProcessingParameterCrs,
            f"{prefix}TABLE_CRS",
            f"CRS of a {role} table",
            "By default that of a .prj file beside it, or else WGS 84 for degrees and the "
            "raster's CRS for other coordinates.",
            optional=True,
            advanced=True,
        ),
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
        f"Code for 'no label' in the {role} data",
        "Normally inferred, and stated in the log. To make 0 or -1 a class, give a code that "
        "is not in use.",
        optional=True,
        advanced=True,
    )

"""An operation's parameters as Processing defines them, in the user's language."""

from __future__ import annotations

import math
import os
import re
from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterCrs,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterDistance,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterFolderDestination,
    QgsProcessingParameterMapLayer,
    QgsProcessingParameterMatrix,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
)

from ..core.language import tr
from ..core.operations.parameters import (
    ANY_GEOMETRY,
    NO_GEOMETRY,
    POINTS,
    POLYGONS,
    ClassTableInput,
    CrsInput,
    ExtentInput,
    FeaturesInput,
    FieldInput,
    FileInput,
    FileOutput,
    FilesInput,
    FolderOutput,
    Input,
    LayerInput,
    Output,
    Parameter,
    RasterInput,
    RasterOutput,
    RastersInput,
    TableOutput,
    TablesInput,
    VirtualRasterOutput,
)
from ..core.options import (
    PER_CLASS_FORMAT,
    Choice,
    Choices,
    Distance,
    Flag,
    Integer,
    Number,
    Option,
    PerClass,
)
from ..inputs import as_list, is_path

Source, NumberType = Qgis.ProcessingSourceType, Qgis.ProcessingNumberParameterType
TABLE_TYPES = {
    ANY_GEOMETRY: Source.VectorAnyGeometry,
    POINTS: Source.VectorPoint,
    POLYGONS: Source.VectorPolygon,
    NO_GEOMETRY: Source.Vector,
}
Kind = tuple[type, dict[str, Any]]  # a class of definition, and what it needs to know


def definition_of(parameter: Parameter) -> QgsProcessingParameterDefinition:
    if isinstance(parameter, Option):
        kind, details = _option(parameter)
        details = {"defaultValue": parameter.default, **details}
    else:
        kind, details = _input(parameter) if isinstance(parameter, Input) else _output(parameter)
    if filters := getattr(parameter, "file_filter", ""):
        details["fileFilter"] = ";;".join(map(tr, filters.split(";;")))
    name, label = parameter.name.upper(), tr(parameter.label)
    definition = kind(name, label, optional=parameter.optional, **details)
    help = (
        [parameter.help, PER_CLASS_FORMAT] if isinstance(parameter, PerClass) else [parameter.help]
    )
    definition.setHelp(" ".join(map(tr, help)))
    if parameter.advanced:
        definition.setFlags(definition.flags() | Qgis.ProcessingParameterFlag.Advanced)
    return definition


def _option(option: Option) -> Kind:
    if isinstance(option, Choice):
        return NamedChoices, {
            "options": list(map(option.title, option.choices)),
            "allowMultiple": isinstance(option, Choices),
            "defaultValue": option.default and option.choices.index(option.default),
        }
    if isinstance(option, Distance):
        return QgsProcessingParameterDistance, {"parentParameterName": "INPUT", "minValue": 0}
    if isinstance(option, (Number, Integer)):
        kind = NumberType.Integer if isinstance(option, Integer) else NumberType.Double
        limits = {"minValue": option.low, "maxValue": option.high}
        finite = {name: limit for name, limit in limits.items() if math.isfinite(limit)}
        return QgsProcessingParameterNumber, {"type": kind, **finite}
    if isinstance(option, Flag):
        return QgsProcessingParameterBoolean, {}
    return QgsProcessingParameterString, {}


def _input(input: Input) -> Kind:
    if isinstance(input, FeaturesInput):  # any table will do, since it may have coordinates
        types = [Source.VectorPolygon if input.geometry == POLYGONS else Source.Vector]
        return QgsProcessingParameterFeatureSource, {"types": types}
    if isinstance(input, FieldInput):
        return QgsProcessingParameterField, {"parentLayerParameterName": input.parent.upper()}
    if isinstance(input, FileInput):
        behaviours = Qgis.ProcessingFileParameterBehavior
        return QgsProcessingParameterFile, {
            "behavior": behaviours.Folder if input.is_folder else behaviours.File
        }
    if isinstance(input, RasterInput) and input.is_imagery:
        return RasterOrDownload, {}
    if isinstance(input, RastersInput) and input.is_imagery:
        return RastersOrDownloads, {"layerType": Source.Raster}
    kinds: dict[type, Kind] = {
        RasterInput: (QgsProcessingParameterRasterLayer, {}),
        RastersInput: (QgsProcessingParameterMultipleLayers, {"layerType": Source.Raster}),
        TablesInput: (RastersOrDownloads, {"layerType": Source.Vector}),
        FilesInput: (QgsProcessingParameterMultipleLayers, {"layerType": Source.File}),
        LayerInput: (
            QgsProcessingParameterMapLayer,
            {"types": [Source.Raster, Source.VectorPolygon]},
        ),
        ClassTableInput: (TypedOrStoredTable, {"numberRows": 1, "headers": ["from", "to"]}),
        ExtentInput: (QgsProcessingParameterExtent, {}),
        CrsInput: (QgsProcessingParameterCrs, {}),
    }
    return kinds[type(input)]


def _output(output: Output) -> Kind:
    details = {"createByDefault": output.by_default}
    if isinstance(output, TableOutput):
        return QgsProcessingParameterFeatureSink, {"type": TABLE_TYPES[output.geometry], **details}
    kinds: dict[type, type] = {
        RasterOutput: QgsProcessingParameterRasterDestination,
        VirtualRasterOutput: VirtualRasterDestination,
        FileOutput: QgsProcessingParameterFileDestination,
        FolderOutput: QgsProcessingParameterFolderDestination,
    }
    return kinds[type(output)], details


class OwnDefinition:
    """QGIS would copy a definition as its own class, without what we override."""

    def clone(self: Any) -> Any:
        copy = type(self)(self.name())
        copy.fromVariantMap(self.toVariantMap())
        return copy


class RasterOrDownload(OwnDefinition, QgsProcessingParameterRasterLayer):
    """A script may also give a product, an archive, a folder or a cube."""

    def checkValueIsAcceptable(self, value: Any, context: Any = None) -> bool:
        return _exists(value) or super().checkValueIsAcceptable(value, context)


class RastersOrDownloads(OwnDefinition, QgsProcessingParameterMultipleLayers):
    def checkValueIsAcceptable(self, value: Any, context: Any = None) -> bool:
        return any(map(_exists, as_list(value))) or super().checkValueIsAcceptable(value, context)


def _exists(value: Any) -> bool:
    """The run refuses a file that is no imagery, and can say why."""
    return is_path(value) and os.path.exists(value)  # noqa: PTH110 (Path's can raise)


class NamedChoices(OwnDefinition, QgsProcessingParameterEnum):
    """A list of choices that a script may pick from by name as well as by number."""

    def checkValueIsAcceptable(self, value: Any, context: Any = None) -> bool:
        """The run refuses a wrong name, and can say which are right."""
        return has_names(value) or super().checkValueIsAcceptable(value, context)


def has_names(value: Any) -> bool:
    items = value if isinstance(value, (list, tuple)) else [value]
    return any(isinstance(item, str) and re.search("[A-Za-z]", item) for item in items)


class TypedOrStoredTable(OwnDefinition, QgsProcessingParameterMatrix):
    """A table to type, for which a script may also give a file, a layer or a dict."""

    def checkValueIsAcceptable(self, value: Any, context: Any = None) -> bool:
        """The run refuses what is no table, and can say why."""
        return value is not None or super().checkValueIsAcceptable(value, context)


class VirtualRasterDestination(OwnDefinition, QgsProcessingParameterRasterDestination):
    def defaultFileExtension(self) -> str:
        return "vrt"

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["vrt"]

    def createFileFilter(self) -> str:
        return f"{tr('Virtual rasters')} (*.vrt)"

    def isSupportedOutputValue(self, value: Any, context: Any) -> tuple[bool, str]:
        return True, ""  # the run refuses any other ending

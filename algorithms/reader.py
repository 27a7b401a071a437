"""Reading the parameters of one run as plain values. Call it on the layers' thread."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from qgis.core import (
    NULL,
    Qgis,
    QgsFeatureRequest,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsProperty,
)

from .. import inputs, layers
from ..core.errors import InputError, listing
from ..core.job import Job
from ..core.language import tr
from ..core.operations.base import Operation
from ..core.operations.parameters import (
    ClassTableInput,
    CrsInput,
    Extent,
    ExtentInput,
    FeaturesInput,
    FieldInput,
    FileInput,
    FilesInput,
    Input,
    LayerInput,
    RasterInput,
    RastersInput,
    TablesInput,
)
from ..core.options import Choice, Choices, Flag, Integer, Number, Option, choice_key, settle
from ..core.raster.bands import Band
from ..core.raster.products.catalogue import is_download
from ..core.raster.recoding import typed_table
from ..core.raster.vectors.features import Features, is_read_whole, located, read_features
from ..core.raster.vectors.point_table import Coordinates
from .definitions import has_names


class Download(NamedTuple):
    """Imagery that is slow to open, and so waits for the run's own thread."""

    path: str


def with_downloads(values: Mapping[str, Any], job: Job) -> dict[str, Any]:
    """The values, with the bands of each Download in its place."""

    def opened(value: Any) -> Any:
        if isinstance(value, Download):
            return inputs.as_imagery_bands(value.path, job)
        return list(map(opened, value)) if isinstance(value, list) else value

    return {name: opened(value) for name, value in values.items()}


class ParameterReader:
    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
    ) -> None:
        self._algorithm, self._parameters, self._context = algorithm, parameters, context

    def values(self, operation: Operation) -> dict[str, Any]:
        values = self.options(operation.options)
        for each in operation.inputs:
            values[each.name] = (
                self._input(each, values) if self._has(each.name.upper()) else each.empty
            )
        return values

    def options(self, options: Sequence[Option]) -> dict[str, Any]:
        given = {each.name: self._option(each) for each in options if self._has(each.name.upper())}
        return settle(options, given, self._algorithm.name())

    def _has(self, name: str) -> bool:
        value = self._parameters.get(name)
        if hasattr(value, "ndim"):  # an array or a data frame compares cell by cell
            return True
        return not (value is None or value == NULL or value == "" or value == [])

    def _read(self, kind: str, name: str) -> Any:
        return getattr(self._algorithm, f"parameterAs{kind}")(self._parameters, name, self._context)

    def _option(self, option: Option) -> Any:
        name = option.name.upper()
        if isinstance(option, Choice):
            chosen = self._chosen(option, name)
            return chosen if isinstance(option, Choices) or len(chosen) != 1 else chosen[0]
        if isinstance(option, (Number, Integer, Flag)):
            return self._read("Boolean" if isinstance(option, Flag) else "Double", name)
        value = self._parameters[name]
        return self._read("String", name) if isinstance(value, QgsProperty) else value

    def _chosen(self, option: Choice, name: str) -> list[str]:
        """A script may give a choice's number, its name, or its title in the dialog."""
        value, several = self._parameters[name], isinstance(option, Choices)
        if not has_names(value):
            positions = self._read("Enums", name) if several else [self._read("Enum", name)]
            return [option.choices[at] for at in positions]
        known = {
            choice_key(spelling): choice
            for spellings in (
                map(option.title, option.choices),
                range(len(option.choices)),
                option.choices,
            )
            for spelling, choice in zip(spellings, option.choices)
        }
        items = inputs.as_list(value)
        if several and isinstance(value, str) and choice_key(value) not in known:
            items = re.findall(r"[^\s,;]+", value)
        if (len(items) > 1 and not several) or any(choice_key(item) not in known for item in items):
            raise InputError(
                tr("{} cannot be {!r}. Choose from: {}.", name, value, listing(option.choices, 50))
            )
        return [known[choice_key(item)] for item in items]

    def _input(self, input: Input, values: Mapping[str, Any]) -> Any:
        name = input.name.upper()
        if isinstance(input, FeaturesInput):
            return self._features(name, input.coordinates(values))
        if isinstance(input, LayerInput):
            return self._band_or_features(name, input.role)
        if isinstance(input, RasterInput) and input.is_imagery:
            return self._imagery(name)
        if isinstance(input, RastersInput) and input.is_imagery:
            return self._more_imagery(name)
        readers: dict[type, Callable[[str], Any]] = {
            RasterInput: lambda name: layers.bands_of(self._layer("RasterLayer", name)),
            RastersInput: self._rasters,
            TablesInput: self._tables,
            ClassTableInput: self._class_table,
            FieldInput: partial(self._read, "String"),
            FileInput: self._file,
            FilesInput: self._paths,
            ExtentInput: self._extent,
            CrsInput: self._crs,
        }
        return readers[type(input)](name)

    def _layer(self, kind: str, name: str) -> Any:
        if (layer := self._read(kind, name)) is None:
            raise InputError(
                tr("Cannot open {!r} for '{}'.", self._parameters[name], self._label(name))
            )
        return layer

    def _label(self, name: str) -> str:
        return self._algorithm.parameterDefinition(name).description()

    def _imagery(self, name: str) -> list[Band] | Download:
        value = self._parameters[name]
        return self._download(value) or layers.bands_of(
            self._with(name, value)._layer("RasterLayer", name)
        )

    def _more_imagery(self, name: str) -> Sequence[list[Band] | Download]:
        items = inputs.as_list(self._parameters[name])
        if not any(map(self._download, items)):
            return self._with(name, self._parameters[name])._rasters(name)
        return [self._with(name, item)._imagery(name) for item in items]

    def _download(self, value: Any) -> Download | None:
        """A layer that is open comes first, since it may have settings of its own."""
        if not inputs.is_path(value):
            return None
        path = os.fspath(value)
        return Download(path) if not self._is_open(path) and is_download(path) else None

    def _with(self, name: str, value: Any) -> ParameterReader:
        return ParameterReader(self._algorithm, {name: _with_text_paths(value)}, self._context)

    def _rasters(self, name: str) -> list[list[Band]]:
        found, given = self._read("LayerList", name), self._parameters[name]
        if isinstance(given, list) and len(found) < len(given):
            raise InputError(
                tr("Some of the rasters for '{}' cannot be opened.", self._label(name))
            )
        return list(map(layers.bands_of, found))

    def _features(self, name: str, coordinates: Coordinates | None) -> Features:
        value = self._parameters[name]
        if isinstance(value, (str, Path)) and is_read_whole(str(value)):
            return read_features(value, coordinates)
        source = self._layer("Source", name)
        every = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
        behind = value.source if isinstance(value, QgsProcessingFeatureSourceDefinition) else value
        layer = self._algorithm.parameterAsVectorLayer({name: behind}, name, self._context)
        features = layers.copy_features(
            source, source.getFeatures(QgsFeatureRequest(), every), layer
        )
        return located(features, coordinates) if coordinates else features

    def _tables(self, name: str) -> list[Features]:
        items = inputs.as_list(self._parameters[name])
        return [self._with(name, item)._features(name, None) for item in items]

    def _class_table(self, name: str) -> Features:
        value = self._parameters[name]
        if isinstance(value, QgsProperty):
            value = value.value(self._context.expressionContext())[0]
        if isinstance(value, list) and len(value) == 1 and not isinstance(value[0], (list, tuple)):
            value = value[0] or []
        if isinstance(value, str) and "," in value and not self._is_stored(value):
            value = value.split(",")  # as Processing writes a matrix
        if isinstance(value, list):  # an empty cell of the dialog is no wish for nodata
            value = ["" if cell is None or cell == NULL else cell for cell in value]
        if table := typed_table(value):
            return table
        if inputs.is_frame(value) or isinstance(value, Path):
            return inputs.as_features(value, None)
        return self._with(name, value)._features(name, None)

    def _is_stored(self, text: str) -> bool:
        return self._is_open(text) or os.path.exists(text.partition("|")[0])  # noqa: PTH110

    def _is_open(self, text: str) -> bool:
        return QgsProcessingUtils.mapLayerFromString(text, self._context, False) is not None

    def _band_or_features(self, name: str, role: str) -> Band | Features:
        value = self._parameters[name]
        if not (isinstance(value, str) and is_read_whole(value)):
            value = self._layer("Layer", name)
        return inputs.as_band_or_features(value, tr(role))

    def _file(self, name: str) -> str:
        value = self._parameters[name]
        return value.source() if isinstance(value, QgsMapLayer) else self._read("File", name)

    def _paths(self, name: str) -> list[str]:
        """Files or folders. A layer among them stands for its file."""
        values = self._parameters[name]
        if isinstance(values, QgsProperty):
            values = values.value(self._context.expressionContext())[0]
        return [
            each.source() if isinstance(each, QgsMapLayer) else str(each)
            for each in inputs.as_list(values)
        ]

    def _extent(self, name: str) -> Extent:
        return Extent(
            inputs.as_bounds(self._read("Extent", name)), layers.wkt(self._read("ExtentCrs", name))
        )

    def _crs(self, name: str) -> str:
        """What QGIS cannot read is left for the core to read or refuse."""
        value = self._parameters[name]
        return layers.wkt(self._read("Crs", name)) or (
            str(value) if isinstance(value, (str, int)) else ""
        )


def _with_text_paths(value: Any) -> Any:
    """QGIS cannot read a Path."""
    if isinstance(value, list):
        return list(map(_with_text_paths, value))
    return os.fspath(value) if inputs.is_path(value) else value

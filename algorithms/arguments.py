"""Reading the layers and files of one run into the core's plain values."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import (
    Qgis,
    QgsFeatureRequest,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsVectorLayer,
)

from .. import inputs, layers
from ..core.errors import InputError
from ..core.language import later, tr
from ..core.library.files import read_library
from ..core.library.spectra import LibraryLabels
from ..core.raster.bands import Band
from ..core.raster.codes import single_band
from ..core.raster.mask import Region
from ..core.training.feature_labels import LabelledFeatures
from ..core.training.labels import LabelSource
from ..core.training.raster_labels import LabelRaster
from ..core.vector.features import AS_FOUND, Features, is_read_whole, located, read_features
from ..core.vector.point_table import Coordinates
from .settings import Settings

WANTED_LABELS = {
    "TRAINING": later("Give training features with their class field, or a training raster"),
    "REFERENCE": later("Give reference features with their class field, or a reference raster"),
}


def table_key(path: str, table: str) -> tuple[Path, str]:
    return Path(path).resolve(), table.lower()


class Arguments(Settings):
    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
    ) -> None:
        super().__init__(algorithm, parameters, context)
        self.files: list[str] = []  # all that was read, and so must not be overwritten
        self.tables: set[tuple[Path, str]] = set()  # likewise, by `table_key`

    def file(self, name: str) -> str:
        self.files.append(self._read("File", name))
        return self.files[-1]

    def bands(self, name: str) -> list[Band]:
        """The bands of a raster, or none if it is optional and was not given."""
        return self._bands(self._layer("RasterLayer", name)) if self.has(name) else []

    def band(self, name: str, role: str = "") -> Band:
        return single_band(self.bands(name), role)

    def rasters(self, name: str) -> list[list[Band]]:
        found = self._read("LayerList", name) if self.has(name) else []
        given = self._parameters.get(name)
        if isinstance(given, list) and len(found) < len(given):
            raise InputError(
                tr("Some of the rasters for '{}' cannot be opened.", self._label(name))
            )
        return [self._bands(layer) for layer in found]

    def layer_names(self, name: str) -> list[str]:
        return [layer.name() for layer in self._read("LayerList", name)]

    def features(self, name: str, coordinates: Coordinates | None = AS_FOUND) -> Features:
        """With None for `coordinates` it is a plain table."""
        value = self._parameters[name]
        if isinstance(value, (str, Path)) and is_read_whole(str(value)):
            features = read_features(value, coordinates)
            self.files += features.files
            return features
        source = self._layer("Source", name)
        every = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
        found = source.getFeatures(QgsFeatureRequest(), every)
        features = layers.copy_features(source, found, self._layer_behind(name))
        self._note(features)
        return located(features, coordinates) if coordinates else features

    def labels(self, features_name: str, field_name: str, prefix: str = "") -> LabelSource:
        raster_name = f"{features_name}_RASTER"
        if self.has(features_name) == self.has(raster_name):
            wanted = tr(WANTED_LABELS[features_name])
            raise InputError(tr("{}, not both.", wanted) if self.has(raster_name) else f"{wanted}.")
        if self.has(raster_name):
            return self.label_raster(raster_name, prefix)
        x, y, names = (self.text(f"{prefix}{each}_FIELD") for each in ("X", "Y", "NAME"))
        features = self.features(features_name, Coordinates(x, y, self.crs(f"{prefix}TABLE_CRS")))
        unlabelled = self.integer(f"{prefix}UNLABELLED")
        return LabelledFeatures(features, self.text(field_name), names, unlabelled)

    def training(self) -> LabelSource | LibraryLabels:
        """Labels or, for the methods that offer it, a spectral library."""
        if not self.has("LIBRARY"):
            return self.labels("TRAINING", "CLASS_FIELD")
        if self.has("TRAINING") or self.has("TRAINING_RASTER"):
            raise InputError(
                tr("Give training features, a training raster or a spectral library: only one.")
            )
        library = read_library(self.file("LIBRARY"))
        self.files += library.files
        return LibraryLabels(library, self.text("LIBRARY_FIELD") or self.text("CLASS_FIELD"))

    def label_raster(self, name: str, prefix: str = "") -> LabelRaster:
        return LabelRaster(
            self.band(name, tr("a label raster")), self.integer(f"{prefix}UNLABELLED")
        )

    def raster_or_features(self, name: str, role: str = "") -> Band | Features | None:
        if not self.has(name):
            return None
        value = self._parameters[name]
        if not (isinstance(value, str) and is_read_whole(value)):
            value = self._layer("Layer", name)
        found = inputs.as_band_or_features(value, role or tr("a mask"))
        if isinstance(found, Features):
            self._note(found)
        else:
            self.files += found.source.files
        return found

    def region(self, grid_from: str) -> Region:
        extent = None
        if self.has("EXTENT"):
            crs = self._layer("RasterLayer", grid_from).crs()
            extent = self._algorithm.parameterAsExtent(
                self._parameters, "EXTENT", self._context, crs
            )
        return inputs.as_region(self.raster_or_features("MASK"), extent)

    def _note(self, features: Features) -> None:
        self.files += features.files
        self.tables |= {table_key(path, features.table) for path in features.files[:1]}

    def _label(self, name: str) -> str:
        return self._algorithm.parameterDefinition(name).description()

    def _layer(self, kind: str, name: str) -> Any:
        if (layer := self._read(kind, name)) is None:
            raise InputError(
                tr("Cannot open {!r} for '{}'.", self._parameters[name], self._label(name))
            )
        return layer

    def _bands(self, layer: QgsMapLayer) -> list[Band]:
        bands = layers.bands_of(layer)
        self.files += bands[0].source.files
        return bands

    def _layer_behind(self, name: str) -> QgsVectorLayer | None:
        value = self._parameters[name]
        if isinstance(value, QgsProcessingFeatureSourceDefinition):
            value = value.source
        return self._algorithm.parameterAsVectorLayer({name: value}, name, self._context)

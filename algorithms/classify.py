"""The classifiers, generated from the table of methods, and what other mapping tools share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from qgis.core import (
    QgsProcessingParameterExtent,
    QgsProcessingParameterMapLayer,
    QgsProcessingParameterRasterDestination,
)

from ..core.job import Job
from ..core.language import tr
from ..core.model.methods import Method
from ..core.model.model import TrainedModel
from ..core.model.scene_method import spatial_options
from ..core.options import SEED
from ..core.raster.band_choice import BANDS, chosen_bands
from ..core.raster.cloud_optimized import CLOUD_OPTIMIZED
from ..core.raster.stack import Stack, stack_rasters
from ..core.spatial.objects import Segments
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, Source, declare, from_option
from .results import Results

if TYPE_CHECKING:
    from ..core.model.mapping import MapFiles

MODEL_FILTER = "Spectracover models (*.scmodel)"


class Classify(Algorithm):
    GROUP = "Classify"
    TAGS = "supervised,classification,train"
    TRAINING_SHARE = 0.25  # of the progress

    def __init__(self, method: type[Method]) -> None:
        super().__init__()
        self._method, self.ID, self.TITLE = method, method.id, method.title
        self.HELP = (
            f"{method.description}\n\n"
            "Give the imagery, and training features with their class field or a training raster. "
            "Everything else has a good default. The map takes the colours of the training layer "
            "if that is categorised by the class field.\n\n"
            "The log lists the training pixels of each class, whatever was left out and why, and "
            "the mapped areas. Check the map with the accuracy assessment, on other data than "
            "these."
        )

    def createInstance(self) -> Classify:
        return type(self)(self._method)

    def declare(self) -> list[Parameter]:
        return [
            *imagery_parameters(),
            *parameters.labels("Training", "TRAINING", "CLASS_FIELD"),
            *parameters.library(self.ID),
            segments_parameter(),
            *map(from_option, (*self._method.options, *spatial_options(self._method), SEED)),
            *map_parameters(f"the {self._method.rule}"),
            model_output("The trained model, to apply to other scenes."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.model.file import SUFFIXES, write_model
        from ..core.model.mapping import apply_model
        from ..core.model.training import Surroundings, share_to_read, train_on_imagery
        from ..core.raster.decoded import decoded

        classifier = self._method(**given.options(self._method.options))
        imagery, labels = given_imagery(given, job), given.training()
        region, seed = given.region("INPUT"), given.option(SEED)
        segments, map_files = given_segments(given), given_map_files(given)
        around = Surroundings(**given.options(spatial_options(self._method)), segments=segments)

        def work(results: Results, job: Job) -> None:
            files, share = map_files(results), self.TRAINING_SHARE
            model_draft = results.optional_draft(results.path("OUTPUT_MODEL"), SUFFIXES)
            mapped = region.share_of(imagery.grid)  # refuses a wrong extent before the training
            needed = partial(share_to_read, classifier, imagery, labels, mapped, job)
            with decoded(imagery, job, needed) as (stack, rest):
                learning, mapping = rest.stage(0, share), rest.stage(share, 1)
                model = train_on_imagery(classifier, stack, labels, seed, learning, around)
                apply_model(model, stack, files, region, mapping, segments=segments)
            if model_draft:
                write_model(model, model_draft)
            self.finish(model, results, job)

        return work

    def finish(self, model: TrainedModel, results: Results, job: Job) -> None:
        """Where a subclass writes its further outputs."""


def imagery_parameters() -> list[Parameter]:
    return [
        parameters.raster(
            "INPUT",
            "Imagery",
            "A multiband raster, or the first band file. The map takes its grid.",
        ),
        parameters.rasters(
            "EXTRA_INPUTS",
            "More bands",
            "Further rasters to stack, such as the other band files or a height model. They may "
            "have any pixel size, extent and CRS.",
            optional=True,
        ),
        from_option(BANDS),
    ]


def segments_parameter() -> Parameter:
    return declare(
        QgsProcessingParameterMapLayer,
        "SEGMENTS",
        "Segments, to label objects",
        "A raster with a number for each object, or their polygons, as from 'Segment into "
        "objects'. Each object then gets one class, and pixels outside them all become nodata.",
        types=[Source.Raster, Source.VectorPolygon],
        optional=True,
    )


def given_segments(given: Arguments) -> Segments | None:
    return given.raster_or_features("SEGMENTS", tr("a raster of segments"))


def mask_parameter() -> Parameter:
    return declare(
        QgsProcessingParameterMapLayer,
        "MASK",
        "Mask",
        "Map only inside these polygons, or where this raster is neither 0 nor nodata. "
        "Training data outside the mask are still used.",
        types=[Source.Raster, Source.VectorPolygon],
        optional=True,
    )


def map_parameters(rule: str) -> list[Parameter]:
    return [
        mask_parameter(),
        declare(
            QgsProcessingParameterExtent,
            "EXTENT",
            "Extent",
            "Crop the map to this rectangle. Training data outside it are still used.",
            optional=True,
            advanced=True,
        ),
        from_option(CLOUD_OPTIMIZED),
        declare(
            QgsProcessingParameterRasterDestination,
            "OUTPUT",
            "Land-cover map",
            "A GeoTIFF with the class names and colours.",
        ),
        raster_on_request(
            "OUTPUT_CONFIDENCE",
            "Confidence",
            f"Two bands: {rule} of the winning class, and its margin over the runner-up.",
        ),
        raster_on_request("OUTPUT_RULES", "Rule bands", f"A band with {rule} for each class."),
    ]


def raster_on_request(name: str, label: str, help: str) -> Parameter:
    kind = QgsProcessingParameterRasterDestination
    return declare(kind, name, label, help, optional=True, createByDefault=False)


def model_output(help: str) -> Parameter:
    return parameters.file_output("OUTPUT_MODEL", "Model", help, MODEL_FILTER)


def given_imagery(given: Arguments, job: Job) -> Stack:
    stack = stack_rasters([given.bands("INPUT"), *given.rasters("EXTRA_INPUTS")], job)
    return chosen_bands(stack, given.option(BANDS), job)


def given_map_files(given: Arguments) -> Callable[[Results], MapFiles]:
    from ..core.model.mapping import MapFiles

    names = "OUTPUT", "OUTPUT_CONFIDENCE", "OUTPUT_RULES", "OUTPUT_NOVELTY"
    cloud_optimized = given.option(CLOUD_OPTIMIZED)

    def drafts(results: Results) -> MapFiles:
        files = MapFiles.drafts(results, *map(results.path, names))
        return files._replace(cloud_optimized=cloud_optimized)

    return drafts

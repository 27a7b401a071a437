"""The classifiers, generated from the registry, and applying a saved model."""

from __future__ import annotations

from qgis.core import (
    QgsProcessingParameterExtent,
    QgsProcessingParameterFile,
    QgsProcessingParameterMapLayer,
    QgsProcessingParameterRasterDestination,
)

from ..core.job import Job
from ..core.model.file import SUFFIXES, read_model, write_model
from ..core.model.mapping import MapFiles, apply_model
from ..core.model.methods import METHODS, Method
from ..core.model.novelty import NOVELTY_HELP
from ..core.model.priors import SCENE_PRIORS
from ..core.model.training import train_on_imagery
from ..core.options import SEED, Flag
from ..core.raster.band_choice import BANDS, chosen_bands
from ..core.raster.stack import Stack, stack_rasters
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, Source, declare, from_option
from .results import Results

MODEL_FILTER = "Spectracover models (*.scmodel)"
CHECK_VALUES = Flag(
    "check_values",
    "Refuse imagery on another scale",
    "Stops the run if the values are nothing like the training data's, as with digital numbers "
    "in place of reflectance. Turn it off for a scene that really is that different.",
    default=True,
    advanced=True,
)


class Classify(Algorithm):
    GROUP = "Classify"
    TAGS = "supervised,classification,train"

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

    @classmethod
    def instances(cls) -> list[Algorithm]:
        return [cls(method) for method in METHODS.values()]

    def createInstance(self) -> Classify:
        return Classify(self._method)

    def declare(self) -> list[Parameter]:
        return [
            *imagery_parameters(),
            *parameters.labels("Training", "TRAINING", "CLASS_FIELD"),
            *map(from_option, (*self._method.options, SEED)),
            *map_parameters(f"the {self._method.rule}"),
            parameters.file_output(
                "OUTPUT_MODEL",
                "Model",
                "The trained model, to apply to other scenes.",
                MODEL_FILTER,
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        classifier = self._method(**given.options(self._method.options))
        imagery, labels = given_imagery(given, job), given.labels("TRAINING", "CLASS_FIELD")
        region, seed = given.region("INPUT"), given.option(SEED)

        def work(results: Results, job: Job) -> None:
            files = map_files(results)
            model_draft = results.optional_draft(results.path("OUTPUT_MODEL"), SUFFIXES)
            region.window_on(imagery.grid)  # refuse a wrong extent before the training
            model = train_on_imagery(classifier, imagery, labels, seed, job.stage(0, 0.25))
            apply_model(model, imagery, files, region, job.stage(0.25, 1), check=False)
            if model_draft:
                write_model(model, model_draft)

        return work


class ApplyModel(Algorithm):
    ID, TITLE, GROUP = "applymodel", "Apply a saved model", "Classify"
    TAGS = "classification,predict"
    HELP = (
        "Maps a scene with a model that one of the classifiers saved. It needs no training data "
        "and no further Python packages.\n\n"
        "The model's bands are found by wavelength or name, in any order. Bands without either "
        "must be as many as in training, in the same order. Imagery whose bands do not match, or "
        "whose values are on another scale, is refused."
    )

    def declare(self) -> list[Parameter]:
        help = "A .scmodel file saved by one of the classifiers."
        return [
            *imagery_parameters(),
            declare(QgsProcessingParameterFile, "MODEL", "Model", help, fileFilter=MODEL_FILTER),
            from_option(SCENE_PRIORS),
            from_option(CHECK_VALUES),
            *map_parameters("the probability, distance, angle or share of votes"),
            declare(
                QgsProcessingParameterRasterDestination,
                "OUTPUT_NOVELTY",
                "Pixels unlike the training data",
                NOVELTY_HELP,
                optional=True,
                createByDefault=False,
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        imagery, region, path = (
            given_imagery(given, job),
            given.region("INPUT"),
            given.file("MODEL"),
        )
        check, priors = given.option(CHECK_VALUES), given.option(SCENE_PRIORS)

        def work(results: Results, job: Job) -> None:
            apply_model(read_model(path), imagery, map_files(results), region, job, check, priors)

        return work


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


def map_parameters(rule: str) -> list[Parameter]:
    raster, on_request = (
        QgsProcessingParameterRasterDestination,
        {"optional": True, "createByDefault": False},
    )
    return [
        declare(
            QgsProcessingParameterMapLayer,
            "MASK",
            "Mask",
            "Map only inside these polygons, or where this raster is neither 0 nor nodata. "
            "Training data outside the mask are still used.",
            types=[Source.Raster, Source.VectorPolygon],
            optional=True,
        ),
        declare(
            QgsProcessingParameterExtent,
            "EXTENT",
            "Extent",
            "Crop the map to this rectangle. Training data outside it are still used.",
            optional=True,
            advanced=True,
        ),
        declare(raster, "OUTPUT", "Land-cover map", "A GeoTIFF with the class names and colours."),
        declare(
            raster,
            "OUTPUT_CONFIDENCE",
            "Confidence",
            f"Two bands: {rule} of the winning class, and its margin over the runner-up.",
            **on_request,
        ),
        declare(
            raster,
            "OUTPUT_RULES",
            "Rule bands",
            f"A band with {rule} for each class.",
            **on_request,
        ),
    ]


def given_imagery(given: Arguments, job: Job) -> Stack:
    stack = stack_rasters([given.bands("INPUT"), *given.rasters("EXTRA_INPUTS")], job)
    return chosen_bands(stack, given.option(BANDS), job)


def map_files(results: Results) -> MapFiles:
    return MapFiles.drafts(
        results,
        *map(results.path, ("OUTPUT", "OUTPUT_CONFIDENCE", "OUTPUT_RULES", "OUTPUT_NOVELTY")),
    )

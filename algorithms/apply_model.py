"""Applying a saved model."""

from __future__ import annotations

from qgis.core import QgsProcessingParameterFile, QgsProcessingParameterString

from ..core.job import Job
from ..core.options import Flag
from .arguments import Arguments
from .base import Algorithm, Work
from .classify import (
    MODEL_FILTER,
    given_imagery,
    given_map_files,
    given_segments,
    imagery_parameters,
    map_parameters,
    raster_on_request,
    segments_parameter,
)
from .parameters import Parameter, declare, from_option
from .results import Results

CHECK_VALUES = Flag(
    "check_values",
    "Refuse imagery on another scale",
    "Stops the run if the values are nothing like the training data's, as with digital numbers "
    "in place of reflectance. Turn it off for a scene that really is that different.",
    default=True,
    advanced=True,
)
SCENE_PRIORS = Flag(
    "scene_priors",
    "Re-estimate the classes' shares on this scene",
    "Makes classes that are common here likelier, and rare ones less so. It needs a model that "
    "gives probabilities or votes. It raises overall accuracy if the samples show each class as it "
    "is here, and can lower it if they are purer than the scene or miss a class.",
    default=False,
)
NOVELTY_HELP = (
    "1 where a pixel lies further from every training sample than the samples lie from each "
    "other, and 0 elsewhere. The map is a guess there: look for clouds and missing classes."
)


class ApplyModel(Algorithm):
    ID, TITLE, GROUP = "applymodel", "Apply a saved model", "Classify"
    TAGS = "classification,predict,mosaic,dask,cluster"
    HELP = (
        "Maps a scene with a model that one of the classifiers saved. It needs no training data "
        "and no further Python packages.\n\n"
        "The model's bands are found by wavelength or name, in any order. Bands without either "
        "must be as many as in training, in the same order. Imagery whose bands do not match, or "
        "whose values are on another scale, is refused."
    )

    def declare(self) -> list[Parameter]:
        return [
            *imagery_parameters(),
            model_parameter(),
            segments_parameter(),
            from_option(SCENE_PRIORS),
            from_option(CHECK_VALUES),
            scheduler_parameter(),
            *map_parameters("the probability, distance, angle or share of votes"),
            raster_on_request("OUTPUT_NOVELTY", "Pixels unlike the training data", NOVELTY_HELP),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.model.file import read_model
        from ..core.model.mapping import apply_model
        from ..core.raster.cluster import connected

        imagery, region = given_imagery(given, job), given.region("INPUT")
        path, segments = given.file("MODEL"), given_segments(given)
        check, priors = given.option(CHECK_VALUES), given.option(SCENE_PRIORS)
        scheduler, map_files = given.text("DASK_SCHEDULER"), given_map_files(given)

        def work(results: Results, job: Job) -> None:
            model, files = read_model(path), map_files(results)
            with connected(scheduler, job) as cluster:
                apply_model(
                    model,
                    imagery,
                    files,
                    region,
                    job,
                    check=check,
                    scene_priors=priors,
                    segments=segments,
                    cluster=cluster,
                )

        return work


def model_parameter() -> Parameter:
    help = "A .scmodel file saved by one of the classifiers."
    return declare(QgsProcessingParameterFile, "MODEL", "Model", help, fileFilter=MODEL_FILTER)


def scheduler_parameter() -> Parameter:
    return declare(
        QgsProcessingParameterString,
        "DASK_SCHEDULER",
        "Dask scheduler",
        "The address of a running Dask cluster, such as tcp://host:8786. Its workers need "
        "Spectracover, and must reach the imagery by the same path. Leave it empty to work on "
        "this machine.",
        optional=True,
        advanced=True,
    )

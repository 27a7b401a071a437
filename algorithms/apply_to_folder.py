"""Applying a saved model to every scene in a folder."""

from __future__ import annotations

from qgis.core import Qgis, QgsProcessingParameterFile, QgsProcessingParameterFolderDestination

from .. import inputs
from ..core.job import Job
from ..core.options import Flag
from ..core.raster.cloud_optimized import CLOUD_OPTIMIZED
from .apply_model import CHECK_VALUES, SCENE_PRIORS, model_parameter, scheduler_parameter
from .arguments import Arguments
from .base import Algorithm, Work
from .classify import mask_parameter
from .parameters import Parameter, declare, from_option
from .results import Results

OPTIONS = (
    Flag("confidence", "Write confidence too", "As SCENE_confidence.tif.", default=False),
    Flag("rules", "Write rule bands too", "As SCENE_rules.tif.", default=False),
    SCENE_PRIORS,
    CHECK_VALUES,
    CLOUD_OPTIMIZED,
)


class ApplyToFolder(Algorithm):
    ID, TITLE, GROUP = "applymodeltofolder", "Apply a saved model to a folder", "Classify"
    TAGS = "classification,predict,batch,scenes,dask,cluster"
    NUMBERS = (("MAPPED", "Scenes mapped"), ("SKIPPED", "Scenes that were already finished"))
    HELP = (
        "Maps every scene in a folder with one saved model. A scene is a multiband raster, a "
        "Landsat or Sentinel-2 product, or a folder of band files.\n\n"
        "Each map is kept as soon as it is finished, and a bad scene does not hold up the others. "
        "A rerun skips the scenes whose maps were made from the same files, model and options."
    )

    def declare(self) -> list[Parameter]:
        return [
            declare(
                QgsProcessingParameterFile,
                "FOLDER",
                "Folder of scenes",
                "Rasters, products or folders of band files, one for each scene.",
                behavior=Qgis.ProcessingFileParameterBehavior.Folder,
            ),
            model_parameter(),
            mask_parameter(),
            *map(from_option, OPTIONS),
            scheduler_parameter(),
            declare(
                QgsProcessingParameterFolderDestination,
                "OUTPUT",
                "Folder of maps",
                "Each scene's map is written here as SCENE_map.tif.",
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.model.batch import Batch
        from ..core.model.file import read_model
        from ..core.raster.cluster import connected

        folder, path, region = given.file("FOLDER"), given.file("MODEL"), given.region("")
        options, scheduler = given.options(OPTIONS), given.text("DASK_SCHEDULER")

        def work(results: Results, job: Job) -> None:
            batch = Batch(read_model(path), inputs.as_stack, region, **options)
            with connected(scheduler, job) as cluster:
                maps = batch.run(folder, results.path("OUTPUT"), job, cluster)
            results.numbers(MAPPED=len(maps.mapped), SKIPPED=len(maps.skipped))

        return work

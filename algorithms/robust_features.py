"""Selecting features that travel, and applying the selection to another scene."""

from __future__ import annotations

from pathlib import Path

from qgis.core import QgsProcessingParameterFile

from ..core.job import Job
from ..core.raster.stack import stack_rasters
from ..core.raster.virtual import VRT
from ..core.report.page import SUFFIXES
from ..core.robust.options import OPTIONS
from ..core.sensors import SENSOR
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .classify import given_imagery, imagery_parameters
from .parameters import Parameter, declare, from_option, virtual_output
from .results import Results
from .thematic_parameters import ON_REQUEST, report_output


class RobustFeatures(Algorithm):
    ID, TITLE, GROUP = "robustfeatures", "Robust features", "Training data"
    TAGS = "transfer,domain shift,icc,feature selection,normalisation,date,sensor"
    HELP = (
        "Prepares imagery for a model that must travel to another date, sensor or site. It "
        "perturbs the imagery with gain, haze, noise, blur, quantisation, misregistration and "
        "another mix of land cover, and keeps the features that stay the same.\n\n"
        "The result is a virtual raster. Train any classifier on it, and apply the model to the "
        "same features of the other scene. Give that scene as the target, and the perturbations "
        "are fitted to it. For later scenes, use 'Apply robust features'.\n\n"
        "The report shows what simulated changes cost on the training scene. It cannot give the "
        "accuracy on the other scene: only reference data there can."
    )
    NUMBERS = (
        ("FEATURE_COUNT", "Features kept"),
        ("DROP_BEFORE", "Accuracy that the bands lose when perturbed"),
        ("DROP_AFTER", "Accuracy that the robust features lose when perturbed"),
    )

    def declare(self) -> list[Parameter]:
        return [
            *imagery_parameters(),
            *parameters.labels("Training", "TRAINING", "CLASS_FIELD"),
            parameters.raster(
                "TARGET",
                "Target scene",
                "The scene that the model is meant for. It needs no labels.",
                optional=True,
            ),
            parameters.rasters(
                "EXTRA_TARGETS", "More bands of the target", "As for the imagery.", optional=True
            ),
            *map(from_option, OPTIONS),
            virtual_output("OUTPUT", "Robust features", "A virtual raster to train on."),
            virtual_output(
                "OUTPUT_TARGET",
                "Robust features of the target",
                "A virtual raster to apply the model to. It is written if there is a target.",
                optional=True,
            ),
            report_output("One self-contained page."),
            parameters.sink(
                "OUTPUT_RANKING", "Ranking", "A row for each candidate feature.", **ON_REQUEST
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.report import robustness as report
        from ..core.robust.selection import select_features

        imagery, labels = given_imagery(given, job), given.labels("TRAINING", "CLASS_FIELD")
        rasters = [
            each for each in (given.bands("TARGET"), *given.rasters("EXTRA_TARGETS")) if each
        ]
        target, settings = stack_rasters(rasters, job) if rasters else None, given.options(OPTIONS)

        def work(results: Results, job: Job) -> None:
            ours = _draft(results, "OUTPUT")
            theirs = target and results.wants("OUTPUT_TARGET") and _draft(results, "OUTPUT_TARGET")
            page = results.optional_draft(results.path("OUTPUT_REPORT"), SUFFIXES)
            found = select_features(imagery, labels, target, settings, job)
            recipe, scope = found.recipe, found.scope
            recipe.write(scope.stack, recipe.covers.levels, *ours)
            if theirs and scope.target and found.target_levels:
                recipe.write(scope.target, found.target_levels, *theirs)
            report.log_selection(found, job)
            if page:
                report.write_robustness(page, found)
            results.table("OUTPUT_RANKING", report.ranking_table(found))
            drops = {"DROP_BEFORE": found.before.drop, "DROP_AFTER": found.after.drop}
            results.numbers(FEATURE_COUNT=len(recipe.features), **drops)

        return work


class ApplyRobustFeatures(Algorithm):
    ID, TITLE, GROUP = "applyfeatures", "Apply robust features", "Training data"
    TAGS = "transfer,normalisation,date,sensor"
    HELP = (
        "Gives another scene the features that 'Robust features' selected, so that a model trained "
        "on those can map it. It needs no labels.\n\n"
        "The scene should hold the same kinds of land cover as the training scene, in any "
        "proportions. Bands of another sensor are found by their roles, such as red and near "
        "infrared."
    )

    def declare(self) -> list[Parameter]:
        help, kind = "The virtual raster that the model was trained on.", QgsProcessingParameterFile
        return [
            *imagery_parameters(),
            declare(kind, "SELECTION", "Robust features", help, fileFilter="VRT (*.vrt)"),
            from_option(SENSOR),
            virtual_output("OUTPUT", "Robust features", "A virtual raster to apply the model to."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.robust.recipe import read_recipe

        imagery, path = given_imagery(given, job), given.file("SELECTION")
        sensor = given.option(SENSOR)

        def work(results: Results, job: Job) -> None:
            draft, recipe = _draft(results, "OUTPUT"), read_recipe(path)
            recipe.write(*recipe.on(imagery, sensor, job), *draft)

        return work


def _draft(results: Results, name: str) -> tuple[Path, Path]:
    """The file to write, and the folder in which it will stand."""
    draft = results.draft(results.path(name), VRT)
    return draft, draft.parents[1]

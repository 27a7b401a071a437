"""Operations that examine training data, or make it travel."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ..classifiers.registry import PIXEL_CLASSIFIERS
from ..job import Job
from ..language import tr
from ..methods.base import GAP, TRY_CONTEXT
from ..options import SEED, Choices, Integer
from ..raster.decoded import computed_once
from ..raster.sensors import SENSOR
from ..raster.stack import stack_rasters
from ..samples.feature_labels import with_groups
from ..tools.robust.options import ROBUST_OPTIONS
from .base import TRAINING_DATA, Arguments, Operation, Results
from .parameters import (
    ANY_GEOMETRY,
    ON_REQUEST,
    POINTS,
    Categories,
    FileInput,
    FileOutput,
    RasterInput,
    RastersInput,
    TableOutput,
    Value,
    VirtualRasterOutput,
)
from .shared import (
    FEATURES,
    GROUP_FIELD,
    IMAGERY,
    features_from,
    has_labels,
    imagery_from,
    label_inputs,
    labels_from,
    report_output,
)

if TYPE_CHECKING:
    from ..methods.comparison import ClassifierComparison
    from ..tools.inspection import Inspection
    from ..tools.robust.selection import Selection

COMPARED = Choices(
    "methods",
    "Methods",
    "With none chosen, all are compared.",
    choices=tuple(PIXEL_CLASSIFIERS),
    title=lambda id: tr(PIXEL_CLASSIFIERS[id].title),
)
COMPARISON_OPTIONS = (TRY_CONTEXT, GAP, SEED)


PLACES = Integer(
    "places",
    "Places to suggest for more samples",
    "Spots that are unlike the samples so far, or in doubt between two classes.",
    default=5,
    high=50,
    advanced=True,
)


def _inspect(arguments: Arguments, results: Results, job: Job) -> Inspection:
    from ..report.inspection import (
        STATUS_COLOURS,
        findings,
        separability_table,
        signature_table,
        suggestion_layer,
        suspect_layer,
        write_inspection,
    )
    from ..samples.library_files import write_signatures
    from ..tools.inspection import inspect_training

    imagery = features_from(arguments, imagery_from(arguments, job), job)
    labels = labels_from(arguments, "training")
    page = results.drafts.get("output_report")
    places = arguments.places if page or results.wants("output_suggestions") else 0
    found = inspect_training(imagery, labels, places, arguments.seed, job.stage(0, 0.95))
    for finding in findings(found):
        job.warn(finding)
    if page:
        write_inspection(page, found)
    if library := results.destinations.get("output_signatures"):
        write_signatures(results, library, found.samples, found.stack)
    results.table("output", suspect_layer(found), Categories("status", STATUS_COLOURS))
    results.table("output_suggestions", suggestion_layer(found))
    results.table("output_separability", separability_table(found))
    results.table("output_statistics", signature_table(found))
    errors = [pair.held_out_error for pair in found.pairs if not math.isnan(pair.held_out_error)]
    results.give(
        flagged_count=len(found.flagged),
        lowest_separability=min((pair.jeffries_matusita for pair in found.pairs), default=math.nan),
        highest_pair_error=max(errors, default=math.nan),
    )
    return found


INSPECT_TRAINING = Operation(
    "inspect_training",
    "Inspect training data",
    TRAINING_DATA,
    "Finds the faults in training data before they reach a map. The report shows each class's "
    "signature, how well each pair of classes separates, which bands matter, and which classes "
    "are thin, outnumbered or made of two kinds of spectrum.\n\n"
    "The layer ranks the training features by how likely their label is wrong, and names the "
    "class that each resembles. Look at those marked 'check' on the imagery, and correct them "
    "in your own layer. A label raster is judged patch by patch.",
    [
        *IMAGERY,
        *label_inputs("training"),
        *FEATURES,
        PLACES,
        SEED,
        TableOutput(
            "output",
            "Features ranked by doubt",
            "Each feature with the probability that its label is wrong.",
            geometry=ANY_GEOMETRY,
            optional=True,
        ),
        report_output(),
        TableOutput(
            "output_suggestions",
            "Places for more samples",
            "Points where another sample would help most, each with its reason.",
            geometry=POINTS,
            **ON_REQUEST,
        ),
        TableOutput("output_separability", "Separability", "A row for each pair.", **ON_REQUEST),
        TableOutput(
            "output_statistics", "Statistics", "A row for each class and band.", **ON_REQUEST
        ),
        FileOutput(
            "output_signatures",
            "Class signatures",
            "Each class's mean spectrum, as a spectral library.",
            file_filter="ENVI spectral libraries (*.sli);;CSV files (*.csv)",
        ),
    ],
    _inspect,
    [
        Value("flagged_count", "Labels to check", int),
        Value("lowest_separability", "Jeffries-Matusita distance of the closest pair"),
        Value("highest_pair_error", "Held-out error between the two most confused classes"),
    ],
    tags="signatures,separability,jeffries,matusita,divergence,outliers,mislabelled,roi",
)


def _compare(arguments: Arguments, results: Results, job: Job) -> ClassifierComparison:
    from ..methods.comparison import compare_classifiers
    from ..report.classifiers import (
        difference_table,
        f1_table,
        score_table,
        write_classifier_comparison,
    )

    imagery = features_from(arguments, imagery_from(arguments, job), job)
    labels = with_groups(labels_from(arguments, "training"), arguments.group_field)
    reference = None
    if has_labels(arguments, "reference"):
        reference = labels_from(arguments, "reference", "reference_")
    options = arguments.of(COMPARISON_OPTIONS)
    with computed_once(imagery, job, needed=arguments.context) as (stack, job):
        comparison = compare_classifiers(
            stack, labels, arguments.methods or (), reference, job=job, **options
        )
    if report := results.drafts.get("output_report"):
        write_classifier_comparison(report, comparison)
    results.table("output_ranking", score_table(comparison))
    results.table("output_classes", f1_table(comparison))
    results.table("output_pairs", difference_table(comparison))
    best = comparison.ranking[0]
    results.give(best_accuracy=best.accuracy.overall_accuracy, best_method=best.method)
    return comparison


COMPARE_CLASSIFIERS = Operation(
    "compare_classifiers",
    "Compare classifiers",
    TRAINING_DATA,
    "Ranks the classifiers on your own training data, and says which differences are real. "
    "Whole polygons, or blocks of points and label pixels, are held out in turn, so no method "
    "is tested on the neighbours of its training pixels.\n\n"
    "The report also shows what a random split of the pixels would have claimed, and what "
    "position alone scores. With independent reference data, every method is tested on those "
    "too. To get a map from the best, use 'Classify automatically'.",
    [
        *IMAGERY,
        *label_inputs("training"),
        GROUP_FIELD,
        *FEATURES,
        COMPARED,
        *COMPARISON_OPTIONS,
        *label_inputs("reference", "reference_", needed=False),
        report_output(),
        TableOutput("output_ranking", "Ranking", "A row for each method.", **ON_REQUEST),
        TableOutput(
            "output_classes",
            "Accuracy by class (F1)",
            "A row for each method and class.",
            **ON_REQUEST,
        ),
        TableOutput(
            "output_pairs",
            "Differences between methods",
            "A row for each pair of methods.",
            **ON_REQUEST,
        ),
    ],
    _compare,
    [
        Value("best_accuracy", "Cross-validated accuracy of the best method"),
        Value("best_method", "Algorithm id of the best method", str),
    ],
    tags="cross-validation,ranking,benchmark,best method",
)


def _select(arguments: Arguments, results: Results, job: Job) -> Selection:
    from ..report.robustness import feature_ranking_table, log_selection, write_robustness
    from ..tools.robust.selection import select_features
    from ..tools.robust.virtual import write_selection

    imagery, labels = imagery_from(arguments, job), labels_from(arguments, "training")
    rasters = [each for each in (arguments.target, *arguments.extra_targets) if each]
    target = stack_rasters(rasters, job) if rasters else None
    if not target:
        results.withdraw("output_target")
    found = select_features(imagery, labels, target, arguments.of(ROBUST_OPTIONS), job)
    write_selection(found.recipe, found.scope.stack, results.drafts["output"], job)
    if (path := results.drafts.get("output_target")) and found.scope.target and found.target_recipe:
        write_selection(found.target_recipe, found.scope.target, path, job)
    log_selection(found, job)
    if page := results.drafts.get("output_report"):
        write_robustness(page, found)
    results.table("output_ranking", feature_ranking_table(found))
    count = len(found.recipe.step.names)
    results.give(feature_count=count, drop_before=found.before.drop, drop_after=found.after.drop)
    return found


ROBUST_FEATURES = Operation(
    "robust_features",
    "Robust features",
    TRAINING_DATA,
    "Prepares imagery for a model that must also work on another date, sensor or site. It "
    "simulates changes of brightness, haze, noise, blur, bit depth, position and the mix of land "
    "cover, and keeps the features (bands, and values computed from them) that stay the same.\n\n"
    "The result is a virtual raster. Train any classifier on it, and apply the model to the "
    "same features of the other scene. Give that scene as the target, and the simulated changes "
    "are fitted to it. For later scenes, use 'Apply robust features'.\n\n"
    "The report shows what simulated changes cost on the training scene. It cannot give the "
    "accuracy on the other scene: only reference data there can.",
    [
        *IMAGERY,
        *label_inputs("training"),
        RasterInput(
            "target",
            "Target scene",
            "The scene that the model is meant for. It needs no labels.",
            optional=True,
            more="extra_targets",
            is_imagery=True,
        ),
        RastersInput(
            "extra_targets",
            "More bands of the target",
            "As for the imagery.",
            optional=True,
            is_imagery=True,
        ),
        *ROBUST_OPTIONS,
        VirtualRasterOutput("output", "Robust features", "A virtual raster to train on."),
        VirtualRasterOutput(
            "output_target",
            "Robust features of the target",
            "A virtual raster to apply the model to. It is written if there is a target.",
            optional=True,
        ),
        report_output(),
        TableOutput("output_ranking", "Ranking", "A row for each candidate feature.", **ON_REQUEST),
    ],
    _select,
    [
        Value("feature_count", "Features kept", int),
        Value("drop_before", "Accuracy that the bands lose under the simulated changes"),
        Value("drop_after", "Accuracy that the robust features lose under the simulated changes"),
    ],
    tags="transfer,domain shift,icc,feature selection,normalisation,date,sensor",
)


def _apply_selection(arguments: Arguments, results: Results, job: Job) -> None:
    from ..tools.robust.virtual import selection_on, write_selection

    recipe, stack = selection_on(
        arguments.selection, imagery_from(arguments, job), arguments.sensor, job
    )
    write_selection(recipe, stack, results.drafts["output"], job)


APPLY_FEATURES = Operation(
    "apply_features",
    "Apply robust features",
    TRAINING_DATA,
    "Gives another scene the features that 'Robust features' selected, so that a model trained "
    "on those can map it. It needs no labels.\n\n"
    "The scene should hold the same kinds of land cover as the training scene, in any "
    "proportions. Bands of another sensor are found by their roles, such as red and near "
    "infrared.",
    [
        *IMAGERY,
        FileInput(
            "selection",
            "Robust features",
            "The virtual raster that the model was trained on.",
            file_filter="VRT (*.vrt)",
        ),
        SENSOR,
        VirtualRasterOutput("output", "Robust features", "A virtual raster to apply the model to."),
    ],
    _apply_selection,
    tags="transfer,normalisation,date,sensor",
)

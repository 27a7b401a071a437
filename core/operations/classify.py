"""Operations that classify: one for each method, and those that apply a saved model."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

from ..classifiers.kmeans import KMeans
from ..errors import InputError
from ..job import Job
from ..language import later, tr
from ..methods.automatic.method import AutoClassify, ChosenModel
from ..methods.base import SceneMethod
from ..methods.training import (
    Method,
    Surroundings,
    share_to_read,
    spatial_options,
    train_on_imagery,
)
from ..model.model import TrainedModel
from ..options import SEED, Flag, Text
from ..raster.decoded import decoded
from ..raster.mask import Region
from ..raster.series import DATES
from ..raster.writer import CLOUD_OPTIMIZED
from ..samples.feature_labels import with_groups
from ..samples.labels import LabelSource
from ..samples.library import LibraryLabels
from .base import CLASSIFY, Arguments, Operation, Results
from .importance import IMPORTANCE_OUTPUTS, write_importance
from .parameters import (
    ON_REQUEST,
    ExtentInput,
    FileInput,
    FileOutput,
    FolderOutput,
    LayerInput,
    Parameter,
    RasterOutput,
    Value,
)
from .shared import (
    FEATURES,
    GROUP_FIELD,
    IMAGERY,
    MASK,
    SCHEDULER,
    TERRAIN,
    features_from,
    has_labels,
    imagery_from,
    label_inputs,
    labels_from,
    region_from,
    report_output,
)

if TYPE_CHECKING:
    from ..model.folders import FolderMaps
    from ..model.mapping import ClassArea, MapFiles

MODEL_FILTER = "Spectracover models (*.scmodel)"
MODEL = FileInput(
    "model", "Model", "A .scmodel file saved by one of the classifiers.", file_filter=MODEL_FILTER
)
SEGMENTS = LayerInput(
    "segments",
    "Segments, to classify whole objects",
    "A raster with a number for each object, or their polygons, as from 'Segment into objects'. "
    "Each object then gets one class, and pixels outside them all become nodata.",
    optional=True,
    role=later("a raster of segments"),
)
MAP_MASK = replace(
    MASK,
    help="Map only inside these polygons, or where this raster is neither 0 nor nodata. Training "
    "data outside the mask are still used.",
)
LIBRARY = (
    FileInput(
        "library",
        "Or a spectral library",
        "Reference spectra in an ENVI library or a CSV file, in place of training data. They are "
        "resampled to the imagery's bands.",
        optional=True,
        file_filter="Spectral libraries (*.sli *.csv);;All files (*.*)",
    ),
    Text(
        "library_field",
        "Class column of the library",
        "By default the column named 'class' or, without one, each spectrum's name. An ENVI "
        "library's columns are in a CSV file of the same name.",
    ),
)
CHECK_VALUES = Flag(
    "check_values",
    "Refuse imagery whose values are on another scale",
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
PROBABILITIES, SCORES = "Class probabilities", "Class scores, in place of probabilities"
FOLDER_OPTIONS = (
    Flag("confidence", "Write confidence too", "As SCENE_confidence.tif.", default=False),
    Flag("rules", "Write class probabilities or scores too", "As SCENE_rules.tif.", default=False),
    SCENE_PRIORS,
    CHECK_VALUES,
    CLOUD_OPTIMIZED,
)


def _map_parameters(rule: str, scores: str = SCORES) -> list[Parameter]:
    """`scores` is the label of the raster with a band for each class."""
    return [
        MAP_MASK,
        ExtentInput(
            "extent",
            "Extent",
            "Crop the map to this rectangle. Training data outside it are still used.",
            optional=True,
            advanced=True,
        ),
        CLOUD_OPTIMIZED,
        RasterOutput("output", "Land-cover map", "A GeoTIFF with the class names and colours."),
        RasterOutput(
            "output_confidence",
            "Confidence",
            f"Two bands: {rule} of the winning class, and its margin over the runner-up.",
            **ON_REQUEST,
        ),
        RasterOutput("output_rules", scores, f"A band with {rule} for each class.", **ON_REQUEST),
    ]


def _map_files(arguments: Arguments, results: Results) -> MapFiles:
    from ..model.mapping import MapFiles

    confidence, rules, novelty = map(
        results.drafts.get, ("output_confidence", "output_rules", "output_novelty")
    )
    return MapFiles(results.drafts["output"], confidence, rules, novelty, arguments.cloud_optimized)


def _model_output(help: str) -> FileOutput:
    from ..model.file import MODEL_SUFFIXES

    return FileOutput(
        "output_model", "Model", help, suffixes=MODEL_SUFFIXES, file_filter=MODEL_FILTER
    )


def _training_from(arguments: Arguments, results: Results) -> LabelSource | LibraryLabels:
    from ..samples.library_files import read_library

    if not arguments.values.get("library"):
        return labels_from(arguments, "training")
    if has_labels(arguments, "training"):
        raise InputError(
            tr("Give training features, a training raster or a spectral library: only one.")
        )
    library = read_library(arguments.library)
    results.protect(library.files)
    return LibraryLabels(library, arguments.library_field or arguments.class_field)


def _classify(
    kind: type[Method], share: float, arguments: Arguments, results: Results, job: Job
) -> TrainedModel:
    """`share` is the training's, of the progress."""
    from ..model.file import write_model
    from ..model.mapping import apply_model

    method, imagery = kind(**arguments.of(kind.options)), imagery_from(arguments, job)
    labels, region = _training_from(arguments, results), region_from(arguments, imagery)
    labels = with_groups(labels, arguments.group_field)
    around = Surroundings(**arguments.of(spatial_options(kind)), segments=arguments.segments)
    mapped = region.share_of(imagery.grid)  # refuses a wrong extent before the training
    needed = partial(share_to_read, method, imagery, labels, mapped, job)
    halos = isinstance(method, SceneMethod) or bool(around)
    with decoded(imagery, job, needed, halos=halos) as (stack, rest):
        features, seed = features_from(arguments, stack, rest), arguments.seed
        model = train_on_imagery(method, features, labels, seed, rest.stage(0, 0.8 * share), around)
        write_importance(model, features, labels, seed, results, rest.stage(0.8 * share, share))
        files = _map_files(arguments, results)
        apply_model(model, stack, files, region, rest.stage(share, 1), segments=arguments.segments)
    if path := results.drafts.get("output_model"):
        write_model(model, path)
    return model


def classification(kind: type[Method]) -> Operation:
    return Operation(
        re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower(),
        kind.title,
        CLASSIFY,
        f"{kind.description}\n\n"
        "Give the imagery, and training features with their class field or a training raster. "
        "Everything else has a good default. The map takes the colours of the training layer if "
        "that is categorised by the class field.\n\n"
        "The log lists the training pixels of each class, whatever was left out and why, and the "
        "mapped areas. Check the map with the accuracy assessment, on other data than these.",
        [
            *IMAGERY,
            *label_inputs("training"),
            GROUP_FIELD,
            *(LIBRARY if kind.learns_from_library else ()),
            *FEATURES,
            SEGMENTS,
            *kind.options,
            *spatial_options(kind),
            SEED,
            *_map_parameters(
                f"the {kind.rule}", PROBABILITIES if kind.gives_probabilities else SCORES
            ),
            _model_output("The trained model, to apply to other scenes."),
            *IMPORTANCE_OUTPUTS,
        ],
        partial(_classify, kind, 0.25),
        tags="supervised,classification,train",
    )


def _classify_automatically(arguments: Arguments, results: Results, job: Job) -> TrainedModel:
    from ..methods.automatic.account import Account
    from ..report.classifiers import scored_groups
    from ..report.page import write_page

    model = cast(ChosenModel, _classify(AutoClassify, 0.7, arguments, results, job))
    account = cast(Account, model.account)
    if report := results.drafts.get("output_report"):
        groups = scored_groups(account.study)
        write_page(report, "choice.html", a=account, record=model.record, groups=groups)
    claim = account.claim
    results.give(cv_accuracy=claim.value, cv_accuracy_se=claim.se, choice=model.record["choice"])
    results.give(accuracy_low=claim.low, accuracy_high=claim.high)
    return model


_AS_ANY_METHOD = classification(AutoClassify)
AUTO_CLASSIFY = replace(
    _AS_ANY_METHOD,
    parameters=[
        *_AS_ANY_METHOD.parameters,
        report_output("What was chosen and why, with the cross-validated accuracy of each class."),
    ],
    run=_classify_automatically,
    values=[
        Value("cv_accuracy", "Cross-validated overall accuracy"),
        Value("cv_accuracy_se", "Standard error of that accuracy"),
        Value("choice", "What was chosen", str),
        Value("accuracy_low", "Lowest accuracy to expect"),
        Value("accuracy_high", "Highest accuracy to expect"),
    ],
    tags="supervised,classification,train,best method,tuning,ensemble,cross-validation",
)


def _cluster(arguments: Arguments, results: Results, job: Job) -> TrainedModel:
    from ..methods.clustering import cluster_imagery
    from ..model.file import write_model
    from ..model.mapping import apply_model

    method, imagery = KMeans(**arguments.of(KMeans.options)), imagery_from(arguments, job)
    region = region_from(arguments, imagery)
    with decoded(imagery, job, lambda: region.share_of(imagery.grid)) as (stack, job):
        model = cluster_imagery(
            method, features_from(arguments, stack, job), region, arguments.seed, job.stage(0, 0.3)
        )
        apply_model(model, stack, _map_files(arguments, results), region, job.stage(0.3, 1))
    if path := results.drafts.get("output_model"):
        write_model(model, path)
    return model


KMEANS = Operation(
    "kmeans",
    KMeans.title,
    CLASSIFY,
    f"{KMeans.description}\n\n"
    "The clusters are found in a random sample of the pixels inside the mask and the extent, "
    "and numbered from dark to bright. Every pixel then goes to the nearest centre. The log "
    "lists the centres and the mapped areas.",
    [
        *IMAGERY,
        *FEATURES,
        *KMeans.options,
        SEED,
        *_map_parameters(f"the {KMeans.rule}"),
        _model_output("The clusters' centres, to apply to other scenes."),
    ],
    _cluster,
    tags="unsupervised,classification,cluster,k-means",
)


def _apply(arguments: Arguments, results: Results, job: Job) -> list[ClassArea]:
    from ..model.file import read_model
    from ..model.mapping import apply_model
    from ..raster.cluster import connected

    model, imagery = read_model(arguments.model), imagery_from(arguments, job)
    with connected(arguments.dask_scheduler, job) as cluster:
        return apply_model(
            model,
            imagery,
            _map_files(arguments, results),
            region_from(arguments, imagery),
            job,
            check=arguments.check_values,
            scene_priors=arguments.scene_priors,
            segments=arguments.segments,
            cluster=cluster,
        )


APPLY_MODEL = Operation(
    "apply_model",
    "Apply a saved model",
    CLASSIFY,
    "Maps a scene with a model that one of the classifiers saved. It needs no training data "
    "and no further Python packages.\n\n"
    "The model's bands are found by wavelength or name, in any order. Bands without either "
    "must be as many as in training, in the same order. Imagery whose bands do not match, or "
    "whose values are on another scale, is refused.\n\n"
    "A model of a time series takes any year's dates, however many, if they cover its season.",
    [
        *IMAGERY,
        MODEL,
        DATES,
        replace(TERRAIN, label="Height model", help="For a model that was trained with terrain."),
        SEGMENTS,
        SCENE_PRIORS,
        CHECK_VALUES,
        SCHEDULER,
        *_map_parameters(
            "the probability, distance, angle or share of votes", "Class probabilities or scores"
        ),
        RasterOutput(
            "output_novelty",
            "Pixels unlike the training data",
            "1 where a pixel lies further from every training sample than the samples lie from "
            "each other, and 0 elsewhere. The map is a guess there: look for clouds and missing "
            "classes.",
            **ON_REQUEST,
        ),
    ],
    _apply,
    tags="classification,predict,mosaic,dask,cluster",
)


def _apply_to_folder(arguments: Arguments, results: Results, job: Job) -> FolderMaps:
    from ..model.file import read_model
    from ..model.folders import FolderMapping
    from ..raster.cluster import connected

    batch = FolderMapping(
        read_model(arguments.model), Region(arguments.mask), **arguments.of(FOLDER_OPTIONS)
    )
    with connected(arguments.dask_scheduler, job) as cluster:
        maps = batch.run(arguments.folder, results.destinations["output"], job, cluster)
    results.give(mapped=len(maps.mapped), skipped=len(maps.skipped))
    return maps


APPLY_TO_FOLDER = Operation(
    "apply_model_to_folder",
    "Apply a saved model to a folder",
    CLASSIFY,
    "Maps every scene in a folder with one saved model. A scene is a multiband raster, a "
    "Landsat or Sentinel-2 product, or a folder of band files.\n\n"
    "Each map is kept as soon as it is finished, and a bad scene does not hold up the others. "
    "A rerun skips the scenes whose maps were made from the same files, model and options.",
    [
        FileInput(
            "folder",
            "Folder of scenes",
            "Rasters, products or folders of band files, one for each scene.",
            is_folder=True,
        ),
        MODEL,
        MAP_MASK,
        *FOLDER_OPTIONS,
        SCHEDULER,
        FolderOutput(
            "output", "Folder of maps", "Each scene's map is written here as SCENE_map.tif."
        ),
    ],
    _apply_to_folder,
    [
        Value("mapped", "Scenes mapped", int),
        Value("skipped", "Scenes that were already finished", int),
    ],
    tags="classification,predict,batch,scenes,dask,cluster",
)

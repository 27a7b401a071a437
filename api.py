"""Spectracover for the Python console and for scripts.

    model = train("scene.tif", "train.gpkg", field="class", method="maximumlikelihood")
    model.classify("scene.tif", "map.tif")
    assess("map.tif", "check.gpkg", field="class").overall_accuracy

Imagery is a path, a QGIS layer or a list of them. Paths need GDAL but not QGIS, and arrays need
neither, which is why the imports that reach GDAL stand inside the functions. Messages go to the
"spectracover" logger, or to the `job` that any function takes.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from .core.accuracy.response import ResponseDesign, Rule
from .core.classifiers.kmeans import KMeans
from .core.errors import Cancelled, InputError, SpectracoverError
from .core.job import Job
from .core.legend import UNCLASSIFIED, LandClass
from .core.model.clustering import cluster_array, cluster_imagery
from .core.model.methods import METHODS, method_named
from .core.model.model import TrainedModel, train_on_arrays
from .core.model.scene_method import spatial_options
from .core.options import SEED, settle
from .core.outputs import Outputs, PathLike
from .core.packages import require

if TYPE_CHECKING:
    from .core.accuracy.assessment import Assessment
    from .core.accuracy.comparison import Comparison
    from .core.model.mapping import ClassArea
    from .core.raster.stack import Stack
    from .core.selection.comparison import ClassifierComparison
    from .core.spatial.objects import Segments

__all__ = [
    "METHODS",
    "Cancelled",
    "InputError",
    "Job",
    "Model",
    "ResponseDesign",
    "Rule",
    "SpectracoverError",
    "assess",
    "cluster",
    "compare",
    "compare_methods",
    "load_model",
    "stack_bands",
    "train",
]


class Model:
    """A trained classifier with its legend. Get one from `train` or `load_model`."""

    def __init__(
        self,
        trained: TrainedModel,
        imagery: Stack | None = None,
        labels: Sequence[str] = (),
        segments: Segments | None = None,
    ) -> None:
        self._trained, self._segments = trained, segments
        self._imagery = imagery  # what it was just trained on, which needs no check
        # No output may replace these.
        self._sources = [*(imagery.files if imagery else ()), *labels]

    def __repr__(self) -> str:
        return f"<Model {self.method}: {len(self.bands)} bands, {len(self.classes)} classes>"

    @property
    def method(self) -> str:
        return str(self._trained.record.get("method", self._trained.classifier.id))

    @property
    def record(self) -> dict[str, Any]:
        """How it was made: its method, parameters, seed and inputs, and any automatic choice."""
        return dict(self._trained.record)

    @property
    def classes(self) -> tuple[LandClass, ...]:
        """The code, name and colour of each class."""
        return self._trained.legend.classes

    @property
    def bands(self) -> list[str]:
        """The bands that it was trained on, in the order of the columns that `predict` takes."""
        return [b.name or b.file or f"band {at}" for at, b in enumerate(self._trained.bands, 1)]

    def classify(
        self,
        imagery: Any,
        output: PathLike,
        *,
        bands: Any = None,
        confidence: PathLike | None = None,
        rules: PathLike | None = None,
        novelty: PathLike | None = None,
        mask: Any = None,
        extent: Any = None,
        segments: Any = None,
        scene_priors: bool = False,
        check_values: bool = True,
        job: Job | None = None,
    ) -> list[ClassArea]:
        """Write a map, and give each class's code, name, pixels and hectares.

        `confidence`, `rules` and `novelty` name further GeoTIFFs. `mask` is a raster or polygons;
        `extent` is (west, south, east, north) in the imagery's CRS. `scene_priors`
        re-estimates the classes' shares on this scene. With `segments`, a raster or polygons,
        each object gets one class; on its own imagery, a model keeps those it was trained with.
        """
        job, inputs = job or Job(), _inputs()
        from .core.model.mapping import MapFiles, apply_model

        stack, region = _stack(imagery, bands, job), inputs.as_region(mask, extent)
        own = stack == self._imagery
        objects = self._segments if own and segments is None else _segments(segments)
        read = [*stack.files, *region.files, *replace(region, mask=objects).files, *self._sources]
        with Outputs(read) as outputs:
            files = MapFiles.drafts(outputs, output, confidence, rules, novelty)
            check = check_values and not own
            return apply_model(
                self._trained, stack, files, region, job, check, scene_priors, objects
            )

    def predict(
        self, pixels: ArrayLike, *, codes: bool = False, job: Job | None = None
    ) -> np.ndarray:
        """The label of each row of `pixels`, whose values have any scale and offset applied.

        Labels come back as they were given: numbers as numbers and text as text. With `codes`
        they are always the map's codes. A row with a NaN gets the map's nodata code, or "".
        """
        legend = self._trained.legend
        labels = np.array([*legend.names, UNCLASSIFIED, ""])
        if codes or legend.numbered:
            labels = np.array([*legend.codes, legend.unclassified.code, legend.nodata])
        return labels[self._trained.classes_of(pixels, job or Job())]

    def save(self, path: PathLike) -> Path:
        """Write a .scmodel file."""
        from .core.model.file import SUFFIXES, write_model

        with Outputs() as outputs:
            write_model(self._trained, outputs.draft(path, SUFFIXES))
        return Path(path)


def train(
    imagery: Any,
    labels: Any = None,
    field: str | None = None,
    method: str = "maximumlikelihood",
    *,
    bands: Any = None,
    segments: Any = None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    seed: int = 0,
    job: Job | None = None,
    **options: Any,
) -> Model:
    """Train a classifier.

    `labels` is features with their class in `field`, or a label raster. If `imagery` is an array
    with a row for each pixel, `labels` is an array too. `method` is one of METHODS, and `options`
    are its Processing parameters in lower case. `bands` chooses among the imagery's bands by
    their positions from 1, as a list or as "1-4, 7".
    `segments` are objects to label in place of pixels.
    """
    if (labels is None) != (method == KMeans.id):
        raise InputError("kmeans takes no labels, and every other method needs them.")
    if labels is None and segments is not None:
        raise InputError("kmeans clusters pixels. Give the segments to its model's classify.")
    if labels is None:
        return cluster(imagery, bands=bands, seed=seed, job=job, **options)
    kind, seed, job = method_named(method), SEED.clean(seed), job or Job()
    around = {o.name: options.pop(o.name, None) for o in spatial_options(kind)}
    classifier = kind(**options)
    if not isinstance(labels, (str, os.PathLike)) and not hasattr(labels, "dataProvider"):
        given = {"bands": bands, "segments": segments, **around}
        if unfit := [name for name, value in given.items() if value is not None]:
            raise InputError(f"`{unfit[0]}` is for imagery in files, not for an array of pixels.")
        return Model(train_on_arrays(classifier, imagery, labels, seed, job))
    inputs = _inputs()
    from .core.model.training import Surroundings, train_on_imagery

    stack = _stack(imagery, bands, job)
    source = inputs.as_training(labels, field, name_field, unlabelled)
    objects, around = _segments(segments), settle(spatial_options(kind), around, method)
    surroundings = Surroundings(**around, segments=objects)
    trained = train_on_imagery(classifier, stack, source, seed, job, surroundings)
    return Model(trained, stack, source.files, objects)


def cluster(
    imagery: Any,
    clusters: int | None = None,
    *,
    bands: Any = None,
    mask: Any = None,
    extent: Any = None,
    seed: int = 0,
    job: Job | None = None,
    **options: Any,
) -> Model:
    """Find clusters by k-means, in an array or in the imagery inside `mask` and `extent`."""
    method, seed, job = KMeans(clusters=clusters, **options), SEED.clean(seed), job or Job()
    if isinstance(imagery, np.ndarray) or np.ndim(imagery) > 1:
        if any(each is not None for each in (bands, mask, extent)):
            raise InputError("`bands`, `mask` and `extent` are for imagery in files, not arrays.")
        return Model(cluster_array(method, imagery, seed, job))
    stack, region = _stack(imagery, bands, job), _inputs().as_region(mask, extent)
    return Model(cluster_imagery(method, stack, region, seed, job), stack, region.files)


def stack_bands(
    inputs: Any, output: PathLike, *, extent: Any = None, job: Job | None = None, **options: Any
) -> Path:
    """Write a virtual raster (.vrt) of Landsat or Sentinel-2 products, folders or band files.

    `options` are the parameters of `stackbands` in lower case.
    """
    adapter = _inputs()
    from .core.products.stacking import stack_downloads

    stacked = stack_downloads(adapter.as_downloads(inputs), job or Job(), **options)
    with Outputs(stacked.files) as outputs:
        stacked.clipped(adapter.as_region(None, extent).extent).save(outputs, output)
    return Path(output)


def compare_methods(
    imagery: Any,
    labels: Any,
    field: str | None = None,
    *,
    methods: Sequence[str] = (),
    reference: Any = None,
    reference_field: str | None = None,
    context: bool = True,
    gap: int | None = None,
    bands: Any = None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    seed: int = 0,
    report: PathLike | None = None,
    job: Job | None = None,
) -> ClassifierComparison:
    """Rank all or some `methods` by spatial cross-validation, and test them on any `reference`."""
    inputs, job = _inputs(), job or Job()
    from .core.report.classifiers import write_comparison
    from .core.report.page import SUFFIXES
    from .core.selection.comparison import OPTIONS, compare_classifiers

    options = settle(OPTIONS, {"context": context, "gap": gap, "seed": seed}, "compare_methods")
    stack, source = (
        _stack(imagery, bands, job),
        inputs.as_labels(labels, field, name_field, unlabelled),
    )
    check = (
        None
        if reference is None
        else inputs.as_labels(reference, reference_field or field, None, None)
    )
    with Outputs([*stack.files, *source.files]) as outputs:
        page = outputs.optional_draft(report, SUFFIXES)
        comparison = compare_classifiers(
            stack, source, inputs.as_list(methods), check, job=job, **options
        )
        if page:
            write_comparison(page, comparison)
    return comparison


def load_model(path: PathLike) -> Model:
    """Open a .scmodel file."""
    from .core.model.file import read_model

    return Model(read_model(path))


def assess(
    map: Any,
    reference: Any,
    field: str | None = None,
    *,
    design: str = "automatic",
    probabilities: Any = None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    report: PathLike | None = None,
    json: PathLike | None = None,
    job: Job | None = None,
) -> Assessment:
    """Assess a map against features with their class in `field`, or against a label raster.

    `design` is "automatic", "stratified", "simple" or "counts". `probabilities` is a raster with a
    band for each class. `report` and `json` name files to write.
    """
    inputs = _inputs()
    from .core.accuracy.assessment import assess_map
    from .core.report.files import ReportFiles

    band, labels = inputs.as_band(map), inputs.as_labels(reference, field, name_field, unlabelled)
    bands = [] if probabilities is None else inputs.as_bands(probabilities)
    with Outputs(labels.files) as outputs:
        files = ReportFiles.drafts(outputs, report, json)
        assessment = assess_map(band, labels, design, bands, job or Job())
        files.write(assessment)
    return assessment


def compare(
    maps: Sequence[Any],
    reference: Any,
    field: str | None = None,
    *,
    design: str = "automatic",
    probabilities: Sequence[Any] = (),
    name_field: str | None = None,
    unlabelled: int | None = None,
    report: PathLike | None = None,
    json: PathLike | None = None,
    job: Job | None = None,
) -> Comparison:
    """Rank maps on one reference and test their differences. The rest is as for `assess`."""
    inputs = _inputs()
    from .core.accuracy.comparison import compare_maps
    from .core.report.files import ReportFiles

    bands = [inputs.as_band(each) for each in inputs.as_list(maps)]
    rules = [inputs.as_bands(each) for each in inputs.as_list(probabilities)]
    labels = inputs.as_labels(reference, field, name_field, unlabelled)
    with Outputs(labels.files) as outputs:
        files = ReportFiles.drafts(outputs, report, json)
        comparison = compare_maps(bands, labels, design, rules, job or Job())
        files.write(comparison)
    return comparison


def _stack(imagery: Any, bands: Any, job: Job) -> Stack:
    stack = _inputs().as_stack(imagery, job)
    from .core.raster.band_choice import BANDS, chosen_bands

    return chosen_bands(stack, None if bands is None else BANDS.clean(bands), job)


def _segments(segments: Any) -> Segments | None:
    return (
        None
        if segments is None
        else _inputs().as_band_or_features(segments, "a raster of segments")
    )


def _inputs() -> ModuleType:
    require("osgeo.gdal", "gdal", "Reading files")
    from . import inputs

    return inputs

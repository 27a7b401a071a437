"""Training a model, and choosing its method."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.classifiers.kmeans import KMeans
from ..core.errors import InputError
from ..core.job import Job
from ..core.language import tr
from ..core.model.clustering import cluster_array, cluster_imagery
from ..core.model.methods import method_named
from ..core.model.model import train_on_arrays
from ..core.model.scene_method import spatial_options
from ..core.options import SEED, settle
from ..core.outputs import Outputs, PathLike
from .given import adapter, as_job, as_segments, as_stack
from .model import Model

if TYPE_CHECKING:
    from ..core.selection.comparison import ClassifierComparison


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
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
    seed: int = 0,
    job: Job | None = None,
    **options: Any,
) -> Model:
    """Train a classifier.

    `labels` is features with their class in `field`, or a label raster. If `imagery` is an array
    with a row for each pixel, `labels` is an array too. `method` is one of METHODS, and `options`
    are its Processing parameters in lower case. `bands` chooses among the imagery's bands by
    their positions from 1, as a list or as "1-4, 7".
    `segments` are objects to label in place of pixels. `x_field`, `y_field` and `table_crs` say
    where the points of a table are, if its columns do not.
    """
    if (labels is None) != (method == KMeans.id):
        raise InputError(tr("kmeans takes no labels, and every other method needs them."))
    if labels is None and segments is not None:
        raise InputError(tr("kmeans clusters pixels. Give the segments to its model's classify."))
    if labels is None:
        return cluster(imagery, bands=bands, seed=seed, job=job, **options)
    kind, seed, job = method_named(method), SEED.clean(seed), as_job(job)
    around = {o.name: options.pop(o.name, None) for o in spatial_options(kind)}
    classifier = kind(**options)
    if not isinstance(labels, (str, os.PathLike)) and not hasattr(labels, "dataProvider"):
        given = {"bands": bands, "segments": segments, **around}
        if unfit := [name for name, value in given.items() if value is not None]:
            raise InputError(
                tr("`{}` is for imagery in files, not for an array of pixels.", unfit[0])
            )
        return Model(train_on_arrays(classifier, imagery, labels, seed, job))
    inputs = adapter()
    from ..core.model.training import Surroundings, train_on_imagery

    stack = as_stack(imagery, bands, job)
    source = inputs.as_training(labels, field, name_field, unlabelled, x_field, y_field, table_crs)
    objects, around = as_segments(segments), settle(spatial_options(kind), around, method)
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
    method, seed, job = KMeans(clusters=clusters, **options), SEED.clean(seed), as_job(job)
    if isinstance(imagery, np.ndarray) or np.ndim(imagery) > 1:
        if any(each is not None for each in (bands, mask, extent)):
            raise InputError(
                tr("`bands`, `mask` and `extent` are for imagery in files, not arrays.")
            )
        return Model(cluster_array(method, imagery, seed, job))
    stack, region = as_stack(imagery, bands, job), adapter().as_region(mask, extent)
    return Model(cluster_imagery(method, stack, region, seed, job), stack, region.files)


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
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
    seed: int = 0,
    report: PathLike | None = None,
    job: Job | None = None,
) -> ClassifierComparison:
    """Rank all or some `methods` by spatial cross-validation, and test them on any `reference`."""
    inputs, job = adapter(), as_job(job)
    from ..core.report.classifiers import write_comparison
    from ..core.report.page import SUFFIXES
    from ..core.selection.comparison import OPTIONS, compare_classifiers

    options = settle(OPTIONS, {"context": context, "gap": gap, "seed": seed}, "compare_methods")
    stack = as_stack(imagery, bands, job)
    source = inputs.as_labels(labels, field, name_field, unlabelled, x_field, y_field, table_crs)
    check = None if reference is None else inputs.as_labels(reference, reference_field or field)
    with Outputs([*stack.files, *source.files]) as outputs:
        page = outputs.optional_draft(report, SUFFIXES)
        comparison = compare_classifiers(
            stack, source, inputs.as_list(methods), check, job=job, **options
        )
        if page:
            write_comparison(page, comparison)
    return comparison

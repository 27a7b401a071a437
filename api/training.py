"""Training a model, and looking at what it is trained on."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..core.errors import InputError
from ..core.features.derived import DERIVED_OPTIONS
from ..core.job import Job
from ..core.language import tr
from ..core.methods.base import SceneMethod
from ..core.methods.training import (
    Method,
    Surroundings,
    method_named,
    share_to_read,
    spatial_options,
    table_samples,
    train_on_imagery,
    train_on_table,
)
from ..core.model.feature_rasters import learnable
from ..core.model.tables import pixel_table
from ..core.options import SEED, settle
from ..core.outputs import PathLike
from ..core.raster.decoded import KeptCopies, decoded
from ..core.raster.scene_sample import share_sampled
from ..core.raster.stack import Stack
from ..core.samples.feature_labels import with_groups
from ..core.samples.labelled_pixels import share_read
from .model import Model


def train(
    imagery: Any,
    labels: Any = None,
    field: str | None = None,
    method: str = "maximumlikelihood",
    *,
    bands: Any = None,
    dates: Any = None,
    terrain: Any = None,
    segments: Any = None,
    groups: ArrayLike | None = None,
    group_field: str | None = None,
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

    Parameters
    ----------
    imagery : path, raster layer, list of those, array or DataFrame
        Rasters or a product, or a table with a row for each pixel.
    labels : path, layer, GeoDataFrame or array
        Features, a label raster or a spectral library. For a table, a label for each row.
    field : str, optional
        The field of the features that holds their class.
    method : str, default "maximumlikelihood"
        One of METHODS.
    bands : list of int or str, optional
        Positions from 1 among the imagery's bands, such as "1-4, 7".
    dates : list of dates or str, optional
        For a time series whose names lack them: one for each raster, band or equal run of bands.
    terrain : path or raster layer, optional
        A height model, which adds elevation, slope and aspect.
    segments : path or layer, optional
        Objects to label in place of pixels.
    groups : array, optional
        For a table: each row's polygon or plot. Cross-validation holds each out whole.
    group_field : str, optional
        A field with each class's group. Classes are trained apart, and mapped as their group.
    name_field : str, optional
        A field with names for the codes.
    unlabelled : int, optional
        The code for "no label", where it is not to be inferred.
    x_field, y_field, table_crs : str, optional
        Where the points of a table are, if its columns do not say.
    seed : int, default 0
        The same seed gives the same model.
    job : Job, optional
        The log, progress, cancel and threads.
    **options
        The method's Processing parameters in lower case, such as `neighbors=7`,
        `indices=["NDVI"]` or `pretrained=True`.

    Returns
    -------
    Model

    Examples
    --------
    >>> model = train("scene.tif", "training.gpkg", field="class", method="randomforest")
    >>> model.classify("scene.tif", "map.tif")
    """
    if (labels is None) != (method == "kmeans"):
        raise InputError(tr("kmeans takes no labels, and every other method needs them."))
    if labels is None and segments is not None:
        raise InputError(tr("kmeans clusters pixels. Give the segments to its model's classify."))
    if labels is None:
        return cluster(
            imagery, bands=bands, dates=dates, terrain=terrain, seed=seed, job=job, **options
        )
    kind, seed, job = method_named(method), SEED.clean(seed), job or Job()
    around = {o.name: options.pop(o.name, None) for o in spatial_options(kind)}
    derived = _derived_options(options)
    classifier, scene = kind(**options), {"bands": bands, "dates": dates, "terrain": terrain}
    if labels_rows(
        labels, groups, segments=segments, group_field=group_field, **scene, **around, **derived
    ):
        samples, columns = table_samples(imagery, labels, groups, unlabelled, seed, job)
        return Model(train_on_table(classifier, samples, columns, seed, job))
    stack, objects = inputs.as_chosen_stack(imagery, job=job, **scene), inputs.as_segments(segments)
    source = inputs.as_training(labels, field, name_field, unlabelled, x_field, y_field, table_crs)
    source = with_groups(source, group_field)
    surroundings = Surroundings(**settle(spatial_options(kind), around, method), segments=objects)
    halos = isinstance(classifier, SceneMethod) or bool(surroundings)
    needed = partial(_share_for_training, classifier, stack, source, halos, job)
    with ExitStack() as resources:
        plain, job = resources.enter_context(decoded(stack, job, needed, halos=halos))
        features = learnable(plain, job, **derived)
        trained = train_on_imagery(classifier, features, source, seed, job, surroundings)
        return Model(trained, stack, source.files, objects, _kept(stack, plain, resources))


def _share_for_training(method: Method, stack: Stack, source: Any, halos: bool, job: Job) -> float:
    """Of the scene, that is decoded. Whether a map will follow is not known."""
    if not share_to_read(method, stack, source, 1, job):
        return 0
    return 1 if halos else share_read(stack, source.on(stack.grid, job.quiet().stage(0, 0)))


def _kept(stack: Stack, plain: Stack, resources: ExitStack) -> KeptCopies | None:
    return None if plain is stack else KeptCopies(stack, plain, resources.pop_all())


def _derived_options(options: dict[str, Any]) -> dict[str, Any]:
    """Take those about the imagery's features out of a method's options."""
    return {each.name: options.pop(each.name, None) for each in DERIVED_OPTIONS}


def labels_rows(labels: Any, groups: ArrayLike | None, **for_files: Any) -> bool:
    """Whether the labels are for the rows of a table. What suits only the other kind is refused."""
    is_layer = hasattr(labels, "to_wkb") or (inputs.is_frame(labels) and labels.shape[1] > 1)
    if is_layer or not inputs.is_array(labels):
        if groups is not None:
            raise InputError(tr("`groups` is for arrays. In imagery, whole polygons are held out."))
        return False
    _refuse_for_arrays(**for_files)
    return True


def _refuse_for_arrays(**for_files: Any) -> None:
    if unfit := [name for name, value in for_files.items() if value is not None]:
        raise InputError(tr("`{}` is for imagery in files, not for an array of pixels.", unfit[0]))


def cluster(
    imagery: Any,
    clusters: int | None = None,
    *,
    bands: Any = None,
    dates: Any = None,
    terrain: Any = None,
    mask: Any = None,
    extent: Any = None,
    seed: int = 0,
    job: Job | None = None,
    **options: Any,
) -> Model:
    """Find clusters by k-means.

    Parameters
    ----------
    imagery, bands, dates, terrain, seed, job, **options
        As for `train`.
    clusters : int, default 8
        How many to find.
    mask : path or layer, optional
        Polygons, or a raster that is neither 0 nor nodata where pixels count.
    extent : (west, south, east, north), optional
        In the imagery's CRS.

    Returns
    -------
    Model
    """
    from ..core.classifiers.kmeans import KMeans
    from ..core.methods.clustering import cluster_array, cluster_imagery

    derived = _derived_options(options)
    method, seed, job = KMeans(clusters=clusters, **options), SEED.clean(seed), job or Job()
    if isinstance(imagery, (np.ndarray, Mapping)) or np.ndim(imagery) > 1:
        _refuse_for_arrays(
            bands=bands, dates=dates, terrain=terrain, mask=mask, extent=extent, **derived
        )
        return Model(cluster_array(method, imagery, seed, job))
    stack = inputs.as_chosen_stack(imagery, bands, job, dates, terrain)
    region = inputs.as_region(mask, extent)

    def needed() -> float:
        return min(region.share_of(stack.grid), share_sampled(stack))

    with ExitStack() as resources:
        plain, job = resources.enter_context(decoded(stack, job, needed))
        trained = cluster_imagery(method, learnable(plain, job, **derived), region, seed, job)
        return Model(trained, stack, region.files, copies=_kept(stack, plain, resources))


def training_pixels(
    imagery: Any,
    labels: Any,
    field: str | None = None,
    *,
    bands: Any = None,
    dates: Any = None,
    terrain: Any = None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
    job: Job | None = None,
    **options: Any,
) -> dict[str, np.ndarray]:
    """Every labelled pixel that has a value in all the useful bands, as a table.

    Parameters
    ----------
    imagery, labels, field, bands, dates, terrain, name_field, unlabelled, x_field, y_field
        As for `train`, with imagery in files.
    table_crs, job, **options
        The same. The options are those for features, such as `indices`.

    Returns
    -------
    dict of arrays
        Columns, as `pandas.DataFrame` takes them: each pixel's `class`; its `group`, which is its
        feature or its patch of a label raster; the `x` and `y` of its centre; and its value in each
        band, after scale and offset, or in each feature of a series, indices and terrain.
    """
    job = job or Job()
    source = inputs.as_labels(labels, field, name_field, unlabelled, x_field, y_field, table_crs)
    stack = inputs.as_chosen_stack(imagery, bands, job, dates, terrain)
    return pixel_table(learnable(stack, job, **options), source, job)


def stack_bands(
    inputs: Any,
    output: PathLike,
    *,
    extent: Any = None,
    mask: Any = None,
    job: Job | None = None,
    **options: Any,
) -> Path:
    """Write a virtual raster of Landsat or Sentinel-2 products, folders or band files.

    Parameters
    ----------
    inputs : path, raster layer or list of those
        Products, their archives or folders, or band files.
    output : path
        The virtual raster (.vrt).
    extent : (west, south, east, north), optional
        A rectangle to clip to, in the imagery's CRS.
    mask : path, vector layer or GeoDataFrame, optional
        Polygons to clip to.
    job : Job, optional
        The log, progress, cancel and threads.
    **options
        The other parameters of `stackbands`, in lower case.

    Returns
    -------
    Path
    """
    from ..core.operations.prepare import STACK_BANDS
    from .functions import call

    return call(
        STACK_BANDS, job, inputs=inputs, output=output, extent=extent, mask=mask, **options
    ).output

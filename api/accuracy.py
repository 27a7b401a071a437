"""Assessing and comparing maps and methods, with features or a raster as the labels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from .. import inputs
from ..core.errors import InputError
from ..core.job import Job
from ..core.language import tr
from ..core.methods.training import table_samples
from ..core.options import SEED
from ..core.outputs import PathLike
from .training import labels_rows

if TYPE_CHECKING:
    from ..core.accuracy.accuracy import Accuracy
    from ..core.accuracy.comparison import Comparison
    from ..core.methods.comparison import ClassifierComparison


def assess(
    map: Any,
    reference: Any,
    field: str | None = None,
    *,
    design: str = "automatic",
    stratum_field: str | None = None,
    weight_field: str | None = None,
    cluster_field: str | None = None,
    strata: Any = None,
    confidence: float = 0.95,
    class_table: Any = None,
    probabilities: Any = None,
    sharpen: bool = False,
    zones: Any = None,
    zone_field: str | None = None,
    output_zones: PathLike | None = None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
    groups: ArrayLike | None = None,
    report: PathLike | None = None,
    json: PathLike | None = None,
    job: Job | None = None,
) -> Accuracy:
    """Assess a map against reference data, or predicted labels against true ones.

    Parameters
    ----------
    map : path, raster layer or array
        A raster of class codes, or predicted labels.
    reference : path, layer, GeoDataFrame or array
        Features or a label raster. For an array of predictions, an array of the same shape.
    field : str, optional
        The field of the features that holds their class.
    design : str of {"automatic", "stratified", "simple", "counts"}
        Points that carry no design give adjusted areas only if they are declared "simple" or
        "stratified". Arrays give plain counts.
    stratum_field, weight_field, cluster_field : str, optional
        For a sample from another tool: the fields with each point's stratum, weight and plot.
    strata : path or raster layer, optional
        The raster within whose classes the points were drawn, if it is not the map.
    confidence : float, default 0.95
        The level of the intervals.
    class_table : dict, list, path, table layer or DataFrame, optional
        Pairs the map's classes (`from`) with the reference's (`to`), by name or code, as in
        ``{"Cropland": "crop", "*": "non-crop"}``.
    probabilities : path or raster layer, optional
        A band for each class.
    sharpen : bool, default False
        Whether the probabilities are used to narrow the intervals.
    zones : path, layer or GeoDataFrame, optional
        Polygons, for each of which the result's `zones` has areas and accuracies.
    zone_field : str, optional
        The field with their names.
    output_zones : path, optional
        A table of those figures to write.
    name_field : str, optional
        A field with names for the codes.
    unlabelled : int, optional
        The code for "no label", where it is not to be inferred.
    x_field, y_field, table_crs : str, optional
        Where the points of a table are, if its columns do not say.
    groups : array, optional
        For arrays: each label's polygon or plot. The intervals take each as one cluster.
    report, json : path, optional
        Files to write.
    job : Job, optional
        The log, progress, cancel and threads.

    Returns
    -------
    Assessment
        With `overall`, `classes`, `counts` (rows are the map) and `kappa`. For arrays it is an
        Accuracy, which has the same figures.
    """
    from ..core.accuracy.assessment import assess_labels
    from ..core.operations.accuracy import ACCURACY_ASSESSMENT, CONFIDENCE

    if inputs.is_array(map):
        unfit = [field, class_table, probabilities, name_field]
        unfit += [x_field, y_field, table_crs, report, json]
        unfit += [stratum_field, weight_field, cluster_field, strata, zones, sharpen or None]
        if design not in ("automatic", "counts") or any(each is not None for each in unfit):
            raise InputError(
                tr("Arrays give plain counts, and take only `groups` and `unlabelled`.")
            )
        return assess_labels(
            map, reference, groups, unlabelled, job or Job(), CONFIDENCE.clean(confidence)
        )
    if groups is not None:
        raise InputError(tr("`groups` is for arrays. Points in a layer carry theirs in `unit`."))
    from .functions import call

    labels = _labels(
        "reference", reference, field, name_field, unlabelled, x_field, y_field, table_crs
    )
    arguments = {
        "design": design,
        "stratum_field": stratum_field,
        "weight_field": weight_field,
        "cluster_field": cluster_field,
        "strata": strata,
        "confidence": confidence,
        "class_table": class_table,
        "probabilities": probabilities,
        "sharpen": sharpen,
        "zones": zones,
        "zone_field": zone_field,
        "output_zones": output_zones,
        "output_report": report,
        "output_json": json,
    }
    return call(ACCURACY_ASSESSMENT, job, input=map, **labels, **arguments).details


def compare(
    maps: Sequence[Any],
    reference: Any,
    field: str | None = None,
    *,
    design: str = "automatic",
    stratum_field: str | None = None,
    weight_field: str | None = None,
    cluster_field: str | None = None,
    strata: Any = None,
    confidence: float = 0.95,
    class_table: Any = None,
    probabilities: Sequence[Any] = (),
    name_field: str | None = None,
    unlabelled: int | None = None,
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
    report: PathLike | None = None,
    json: PathLike | None = None,
    job: Job | None = None,
) -> Comparison:
    """Rank maps on one reference, and test their differences.

    Parameters
    ----------
    maps : list of paths or raster layers
        Two or more rasters of class codes.
    probabilities : list of paths or raster layers, optional
        Each map's class probabilities.
    class_table : dict, list, path, table layer or DataFrame, optional
        As for `assess`. One table serves all the maps.
    stratum_field, weight_field, cluster_field, strata, confidence
        As for `assess`.
    reference, field, design, name_field, unlabelled, x_field, y_field, table_crs, report, json, job
        As for `assess`.

    Returns
    -------
    Comparison
        With the `ranking` and the tested `pairs`.
    """
    from ..core.operations.accuracy import COMPARE_MAPS
    from .functions import call

    labels = _labels(
        "reference", reference, field, name_field, unlabelled, x_field, y_field, table_crs
    )
    arguments = {
        "design": design,
        "stratum_field": stratum_field,
        "weight_field": weight_field,
        "cluster_field": cluster_field,
        "strata": strata,
        "confidence": confidence,
        "class_table": class_table,
        "probabilities": probabilities,
        "output_report": report,
        "output_json": json,
    }
    return call(COMPARE_MAPS, job, inputs=maps, **labels, **arguments).details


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
    groups: ArrayLike | None = None,
    name_field: str | None = None,
    unlabelled: int | None = None,
    x_field: str | None = None,
    y_field: str | None = None,
    table_crs: Any = None,
    seed: int = 0,
    report: PathLike | None = None,
    job: Job | None = None,
    **options: Any,
) -> ClassifierComparison:
    """Rank classifiers by spatial cross-validation.

    Parameters
    ----------
    imagery, labels, field, bands, name_field, unlabelled, x_field, y_field, table_crs, seed, job
        As for `train`.
    groups : array, optional
        For a table of pixels: each row's polygon or plot, which is held out whole.
    methods : list of str, optional
        By default, all are compared.
    reference : path, layer or GeoDataFrame, optional
        Independent labels, on which every method is tested too.
    reference_field : str, optional
        Their class field, if it is not `field`.
    context : bool, default True
        Whether each pixel's surroundings are tried too.
    gap : int, optional
        Training pixels this near to a held-out one are left out of its fold.
    report : path, optional
        A page to write.
    **options
        `group_field`, `dates`, `indices`, `terrain` and the like, as for `train`.

    Returns
    -------
    ClassifierComparison
        With the `ranking`, the most accurate first, and the tested `differences`.
    """
    from ..core.methods.comparison import compare_on_table
    from ..core.operations.training_data import COMPARE_CLASSIFIERS, COMPARED
    from .functions import call

    if labels_rows(
        labels, groups, reference=reference, gap=gap, bands=bands, report=report, **options
    ):
        chosen, seed, job = COMPARED.clean(methods or ()), SEED.clean(seed), job or Job()
        samples, _ = table_samples(imagery, labels, groups, unlabelled, seed, job)
        return compare_on_table(samples, chosen, seed, job)
    arguments = _labels(
        "training", labels, field, name_field, unlabelled, x_field, y_field, table_crs
    )
    if reference is not None:
        arguments |= _labels("reference", reference, reference_field or field)
    arguments |= {"methods": methods, "context": context, "gap": gap, "bands": bands, "seed": seed}
    return call(
        COMPARE_CLASSIFIERS, job, input=imagery, output_report=report, **arguments, **options
    ).details


def _labels(role: str, labels: Any, field: str | None, *details: Any) -> dict[str, Any]:
    """As an operation takes them: features and rasters under different names."""
    from ..core.operations.shared import CLASS_FIELDS

    arguments = dict(zip(("name_field", "unlabelled", "x_field", "y_field", "table_crs"), details))
    kind = role if inputs.holds_features(labels) else f"{role}_raster"
    return {kind: labels, CLASS_FIELDS[role]: field, **arguments}

"""Training a model without labels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..classifiers.kmeans import CLUSTERS, STANDARDISE, KMeans
from ..errors import InputError, listing
from ..job import Job
from ..kernels import measured
from ..language import tr
from ..legend import LandClass, Legend, colour_for
from ..model.feature_rasters import with_raw_bands
from ..model.matching import ModelBand, describe_bands
from ..model.model import Member, TrainedModel
from ..model.tables import as_numbers, as_table, table_bands
from ..model.training import model_of, with_ranges
from ..raster.band_selection import useful_bands
from ..raster.scene_sample import sample_scene
from ..samples.samples import MAX_VALUES, SampleCollector, Samples

if TYPE_CHECKING:
    from ..raster.mask import Region
    from ..raster.stack import Stack

MOST_ROWS, MOST_VALUES = 20_000, 500_000  # in the sample
PER_CLUSTER = 1000  # pixels, where many bands would otherwise make the sample smaller


def cluster_imagery(
    method: KMeans, imagery: Stack, region: Region, seed: int, job: Job
) -> TrainedModel:
    """Clusters of a seeded sample of the pixels inside `region`."""
    used = useful_bands(imagery, job.stage(0, 0.1))
    stack = imagery.select(used)
    wanted = min(PER_CLUSTER * method.settings[CLUSTERS.name], 9 * MOST_VALUES // len(stack.names))
    count = min(MOST_ROWS, max(wanted, MOST_VALUES // len(stack.names)))
    values = sample_scene(stack, job.stage(0.1, 0.6), region, seed, count=count).values.T
    if stack.steps and stack.steps[0].mixes_units:
        method.settings[STANDARDISE.name] = True
    bands = describe_bands(imagery, used)
    names = [source.name for source in imagery.sources]
    model = _cluster(method, values, bands, seed, job.stage(0.6, 1), training_imagery=names)
    return with_raw_bands(model, imagery)


def cluster_array(method: KMeans, pixels: ArrayLike, seed: int, job: Job) -> TrainedModel:
    table = as_numbers(as_table(pixels))
    present = measured(table)
    used = present.any(axis=0)
    rows = np.flatnonzero(present[:, used].all(axis=1))
    if not used.any() or not len(rows):
        raise InputError(tr("No row of pixels has a number in every column."))
    rows = np.random.default_rng(seed).permutation(rows)[: min(MOST_ROWS, MAX_VALUES // len(used))]
    bands = table_bands(pixels, used)
    return _cluster(method, table[rows][:, used].astype(float), bands, seed, job)


def _cluster(
    method: KMeans,
    values: np.ndarray,
    bands: Sequence[ModelBand],
    seed: int,
    job: Job,
    **origin: Any,
) -> TrainedModel:
    members = method.group(values, seed, job)
    count, wanted = int(members.max()) + 1, method.settings[CLUSTERS.name]
    if count == 1:
        raise InputError(tr("The pixels are all alike, so there is nothing to cluster."))
    if count < wanted:
        job.warn(tr("The pixels make only {} different clusters, not {}.", count, wanted))
    names = [f"Cluster {code}" for code in range(1, count + 1)]
    legend = Legend(tuple(map(LandClass, range(1, count + 1), names, colour_for(names))))
    collector = SampleCollector(legend, values.shape[1], 0, seed)
    collector.add(values, members, np.arange(len(values)), None)
    samples = collector.finish(job)
    _report(samples, job)
    method.fit(samples, seed, job)
    return model_of([Member(method)], samples, with_ranges(bands, samples), seed, **origin)


def _report(samples: Samples, job: Job) -> None:
    within = sum(each.scatter.trace() for each in samples.moments)
    job.info(
        tr(
            "The clusters explain {:.1%} of the variance in a seeded sample of {:,} pixels. "
            "Their centres, band by band:",
            1 - within / samples.total.scatter.trace(),
            samples.total.size,
        )
    )
    for name, mean in zip(samples.legend.names, samples.means):
        job.info(f"  {name}: {listing((f'{value:.4g}' for value in mean), 16)}")

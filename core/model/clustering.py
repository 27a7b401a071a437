"""Training a model without labels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..classifiers.kmeans import CLUSTERS, KMeans
from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import LandClass, Legend
from ..palette import colour_for
from ..training.samples import MAX_VALUES, SampleCollector, Samples
from ..values import measured
from .model import ModelBand, TrainedModel, as_numbers, as_table, model_of, with_ranges

if TYPE_CHECKING:
    from ..raster.mask import Region
    from ..raster.stack import Stack

MOST_ROWS = 20_000  # of an array
PER_CLUSTER = 1000  # pixels, where many bands would otherwise make the sample smaller


def cluster_imagery(
    method: KMeans, imagery: Stack, region: Region, seed: int, job: Job
) -> TrainedModel:
    """Clusters of a seeded sample of the pixels inside `region`."""
    # These need GDAL, which clustering an array does without.
    from ..raster.scene_sample import sample_values
    from ..raster.screening import useful_bands
    from .lineage import with_lineage
    from .matching import describe_bands

    used = useful_bands(imagery, job.stage(0, 0.1))
    least = PER_CLUSTER * method.settings[CLUSTERS.name]
    values = sample_values(imagery.select(used), job.stage(0.1, 0.6), region, seed, least).T
    bands = describe_bands(imagery, used)
    names = [source.name for source in imagery.sources]
    model = _cluster(method, values, bands, seed, job.stage(0.6, 1), training_imagery=names)
    return with_lineage(model, imagery)


def cluster_array(method: KMeans, pixels: ArrayLike, seed: int, job: Job) -> TrainedModel:
    table = as_numbers(as_table(pixels))
    present = measured(table)
    used = present.any(axis=0)
    rows = np.flatnonzero(present[:, used].all(axis=1))
    if not used.any() or not len(rows):
        raise InputError(tr("No row of pixels has a number in every column."))
    rows = np.random.default_rng(seed).permutation(rows)[: min(MOST_ROWS, MAX_VALUES // len(used))]
    bands = [ModelBand(used=each) for each in used.tolist()]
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
    return model_of(method, samples, with_ranges(bands, samples), seed, **origin)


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

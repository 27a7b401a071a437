"""Training a model on imagery."""

from __future__ import annotations

from ..classifiers.base import Classifier
from ..errors import InputError
from ..job import Job
from ..raster.screening import useful_bands
from ..raster.stack import Stack
from ..training.labelled_pixels import labelled_pixels
from ..training.labels import LabelSource
from ..training.samples import SampleCollector, batches
from ..training.sites import SiteRecorder
from .matching import describe_bands
from .model import TrainedModel, fit_model


def train_on_imagery(
    classifier: Classifier, imagery: Stack, source: LabelSource, seed: int, job: Job
) -> TrainedModel:
    classifier.check_ready()
    labels = source.on(imagery.grid, job.stage(0, 0.1))
    used = useful_bands(imagery, job.stage(0.1, 0.2))
    stack = imagery.select(used)
    collector = SampleCollector(labels.legend, len(used), labels.feature_count, seed)
    sites, scales, offsets = SiteRecorder(stack.grid), stack.scales, stack.offsets
    with labelled_pixels(stack, labels, job.stage(0.2, 0.6)) as lots:
        for lot in lots:
            for rows in batches(len(lot.ids), len(used)):
                features = None if lot.features is None else lot.features[rows]
                values = lot.values[:, rows].T * scales + offsets
                collector.add(values, lot.classes[rows], lot.ids[rows], features)
            sites.add(lot.ids)
    if not collector.size:
        raise InputError(
            f"No label of '{source.name}' lies on a valid pixel of '{stack.sources[0].name}'. "
            "Check that they cover the same place and that each has the right CRS."
        )
    bands = [band._replace(used=at in used) for at, band in enumerate(describe_bands(imagery))]
    return fit_model(
        classifier,
        collector.finish(job),
        bands,
        seed,
        job.stage(0.6, 1),
        training_imagery=[each.name for each in imagery.sources],
        training_labels=source.name,
        training_sites=sites.finish(),
    )

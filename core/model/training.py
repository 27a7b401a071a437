"""The labelled pixels or objects of a scene, and the model of what was fitted to them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ... import __version__
from ..classifiers.base import Classifier
from ..errors import InputError, listing
from ..features.objects import (
    NO_ID,
    OBJECT_REACH,
    Objects,
    ObjectStatistics,
    Segments,
    name_of,
    segment_ids,
)
from ..job import Job
from ..language import tr
from ..legend import check_codes_kept
from ..raster.band_selection import useful_bands
from ..raster.decoded import decoded
from ..raster.places import values_at
from ..raster.planner import plan_windows
from ..raster.sites import SiteRecorder
from ..raster.stack import Stack
from ..raster.tile import Step
from ..samples.labelled_pixels import LeftOut, labelled_pixels, share_read
from ..samples.labels import LabelSource
from ..samples.mixed_units import has_mixed_units
from ..samples.samples import MAX_VALUES, NO_FEATURE, Pixels, SampleCollector, Samples, batches
from .matching import ModelBand, describe_bands
from .model import Member, TrainedModel
from .novelty import exemplars_of, simulated


@dataclass(frozen=True)
class TrainingSet:
    """The labelled pixels of one scene, from which any number of models can be fitted."""

    samples: Samples  # of the features, which are the bands if there are no steps
    stack: Stack  # the useful bands
    bands: list[ModelBand]  # all the imagery's bands
    origin: dict[str, Any]  # for the model's record
    spectra: Samples  # of the bands
    steps: tuple[Step, ...] = ()

    def fit(self, classifier: Classifier, seed: int, job: Job) -> TrainedModel:
        fit_classifier(classifier, self.samples, seed, job)
        return self.model_of([Member(classifier)], seed)

    def model_of(self, members: Sequence[Member], seed: int) -> TrainedModel:
        """The model of members that were fitted to these samples."""
        members = [replace(member, steps=self.steps) for member in members]
        return model_of(members, self.samples, self.bands, seed, self.spectra, **self.origin)

    def with_step(self, step: Step, job: Job) -> TrainingSet:
        """The same pixels, or as many as fit in memory, described by the step's features."""
        legend = self.spectra.legend
        pixels = self.spectra.pixels.thinned(MAX_VALUES // len(step.names), legend.size)
        values = np.ascontiguousarray(values_at(self.stack.then(step), pixels.ids, job).T)
        samples = Samples.of(legend, pixels._replace(values=values))
        return replace(self, samples=replace(samples, mixed_units=step.mixes_units), steps=(step,))


def read_training(imagery: Stack, source: LabelSource, seed: int, job: Job) -> TrainingSet:
    labels = source.on(imagery.grid, job.stage(0, 0.15))
    check_codes_kept(labels.legend.grouped, source.name)
    used = useful_bands(imagery, job.stage(0.15, 0.3))
    stack = imagery.select(used)
    collector = SampleCollector(labels.legend, len(stack.names), labels.feature_count, seed)
    sites, scales, offsets = SiteRecorder(stack.grid), stack.scales, stack.offsets
    copies = decoded(stack, job.stage(0.3, 1), lambda: share_read(stack, labels), read_twice=False)
    left_out = LeftOut()
    with copies as (plain, rest), labelled_pixels(plain, labels, rest, left_out=left_out) as stream:
        for batch in stream:
            for rows in batches(len(batch.ids), len(scales)):
                features = None if batch.features is None else batch.features[rows]
                values = batch.values[:, rows].T * scales + offsets
                collector.add(values, batch.classes[rows], batch.ids[rows], features)
            sites.add(batch.ids)
    if not collector.size:
        raise InputError(
            tr(
                "No label of '{}' lies on a valid pixel of '{}'. Check that they cover the same "
                "place and that each has the right CRS.",
                source.name,
                stack.sources[0].name,
            )
        )
    left_out.log(job)
    bands = describe_bands(imagery, used)
    origin = {
        "training_imagery": [each.name for each in imagery.sources],
        "training_labels": source.name,
        "pixel_size": imagery.grid.pixel_size[0],
        "training_pixels_on_nodata": left_out.on_nodata,
        "training_sites": sites.finish(),
    }
    samples = collector.finish(job)
    samples = replace(samples, mixed_units=has_mixed_units(samples.total, stack))
    return TrainingSet(samples, stack, with_ranges(bands, samples), origin, samples)


def fit_classifier(classifier: Classifier, samples: Samples, seed: int, job: Job) -> None:
    counts = zip(samples.legend.names, samples.counts.tolist())
    job.info(tr("Training pixels: {}.", listing((f"{name} {n:,}" for name, n in counts), 60)))
    classifier.fit(samples, seed, job)


def model_of(
    members: Sequence[Member],
    samples: Samples,
    bands: Sequence[ModelBand],
    seed: int,
    spectra: Samples | None = None,
    **origin: Any,
) -> TrainedModel:
    """The model of members that are already fitted. `origin` goes into its record.

    `spectra` are the samples of the used bands, where `samples` are of features made from them.
    """
    counts = dict(zip(samples.legend.names, samples.counts.tolist()))
    classifier = members[0].classifier
    record = {"method": classifier.id, "parameters": classifier.settings, "seed": seed}
    record |= {"version": __version__, "training_pixels": counts, **origin}
    spectra = spectra or samples
    # A class that dominates no object has spectra, but is not in the legend.
    moments = [spectra.moments[spectra.legend.codes.index(code)] for code in samples.legend.codes]
    profiles = np.stack([(m.mean, np.sqrt(m.scatter.diagonal() / m.size)) for m in moments], axis=1)
    exemplars = simulated(exemplars_of(spectra), spectra.legend.size)
    return TrainedModel(
        tuple(members),
        samples.legend,
        tuple(bands),
        profiles,
        record,
        exemplars=exemplars,
    )


def with_ranges(bands: Sequence[ModelBand], samples: Samples) -> list[ModelBand]:
    """`samples` has a column for each of the `bands` that is used."""
    total = samples.total
    # Rounded outwards, since an exact extreme could be looked up in the imagery.
    step = 10 ** np.floor(np.log10(np.where(total.high > total.low, total.high - total.low, 1)) - 2)
    low, high = np.floor(total.low / step) * step, np.ceil(total.high / step) * step
    ranges = ({"low": a, "high": b} for a, b in zip(low.tolist(), high.tolist()))
    return [band._replace(**next(ranges)) if band.used else band for band in bands]


def object_samples(
    samples: Samples, stack: Stack, segments: Segments, step: ObjectStatistics, job: Job
) -> Samples:
    """One sample for each object under the labels, with its statistics as the values."""
    plan = plan_windows(stack.as_floats(), job, OBJECT_REACH)
    with segment_ids(segments, stack.grid, job) as read:
        objects = Objects(read, plan, name_of(segments), job.stage(0, 0.3))
        owners = objects.at(samples.pixels.ids, stack.grid, job.stage(0.3, 0.4))
        pixels = samples.pixels.take(np.flatnonzero(owners != NO_ID))
        wanted, owners = np.unique(owners[owners != NO_ID], return_inverse=True)
        if not len(wanted):
            raise InputError(tr("No label lies on a segment of '{}'.", name_of(segments)))
        parts = list(step.describe(stack, objects, wanted, job.stage(0.4, 1)))
    done, sizes, features = map(np.hstack, zip(*parts))
    order = np.argsort(done)
    rows = _representatives(pixels, owners, sizes[order])
    values = features.T[order[owners[rows]]]
    result = Samples.of(samples.legend, pixels.take(rows)._replace(values=values))
    if lost := [name for name in samples.legend.names if name not in result.legend.names]:
        job.warn(
            tr(
                "Classes that dominate no segment, and will not be mapped: {}. Segment at a "
                "smaller scale.",
                listing(lost, 30),
            )
        )
    return result


def _representatives(pixels: Pixels, owners: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """One pixel of each object, of its commonest class.

    A polygon that only grazes an object says little about it. So it counts only for the objects
    that it covers at least half as fully as any.
    """
    shares = _group_sizes(owners, pixels.features - NO_FEATURE) / sizes[owners]
    fullest = np.zeros(pixels.features.max() + 2)
    np.maximum.at(fullest, pixels.features, shares)
    rows = np.flatnonzero(
        (pixels.features == NO_FEATURE) | (2 * shares >= fullest[pixels.features])
    )
    support = _group_sizes(owners[rows], pixels.classes[rows])
    rows = rows[np.lexsort((pixels.classes[rows], -support))]
    return np.sort(rows[np.unique(owners[rows], return_index=True)[1]])


def _group_sizes(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For each item, how many have both its numbers."""
    keys = first.astype(np.int64) * (int(second.max()) + 1) + second
    _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    return sizes[groups]

"""Training samples that are whole objects."""

from __future__ import annotations

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..raster.stack import Stack
from ..spatial.object_statistics import REACH, Statistics
from ..spatial.objects import (
    NO_ID,
    Objects,
    Segments,
    name_of,
    segment_ids,
)
from ..spatial.reading import ImageReader, square_windows
from ..training.samples import NO_FEATURE, Pixels, Samples
from .by_object import statistics_of


def object_samples(
    samples: Samples, stack: Stack, segments: Segments, with_shape: bool, job: Job
) -> Samples:
    """One sample for each object under the labels, with its statistics as the values."""
    windows, memory = square_windows(stack, REACH, job)
    with segment_ids(segments, stack.grid, job) as read, ImageReader(stack) as reader:
        objects = Objects(read, windows, memory, name_of(segments), job.stage(0, 0.3))
        owners = objects.at(samples.pixels.ids, stack.grid, job.stage(0.3, 0.4))
        pixels = samples.pixels.take(np.flatnonzero(owners != NO_ID))
        wanted, owners = np.unique(owners[owners != NO_ID], return_inverse=True)
        if not len(wanted):
            raise InputError(tr("No label lies on a segment of '{}'.", name_of(segments)))
        parts = list(statistics_of(objects, wanted, reader, job.stage(0.4, 1)))
    order = np.argsort(np.hstack([done for done, _ in parts]))
    found = Statistics(*(np.hstack(each)[..., order] for each in zip(*(s for _, s in parts))))
    rows = _representatives(pixels, owners, found.pixels)
    values = found.columns(with_shape).T[owners[rows]]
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

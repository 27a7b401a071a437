"""Training samples that need no files."""

import numpy as np
from helpers import TRANSFORM, Log

from spectracover.core.job import Job
from spectracover.core.legend import encode_labels
from spectracover.core.raster.grid import Grid
from spectracover.core.samples.samples import SampleCollector

SIDE = 120


GRID = Grid(SIDE, SIDE, TRANSFORM, "")


def samples_of(labels, features=None):
    """From an image of labels, 0 for none, and one of feature numbers."""
    ids = np.flatnonzero(labels)
    legend, classes = encode_labels(labels.ravel()[ids].tolist(), {}, "labels", Job())
    values = np.random.default_rng(0).normal(size=(len(ids), 3)) + classes[:, None]
    collector = SampleCollector(legend, 3, 0 if features is None else features.max() + 1, 0)
    collector.add(values, classes, ids, None if features is None else features.ravel()[ids])
    return collector.finish(Job())


def squares(classes):
    """Polygons of 6 x 6 pixels, 20 apart."""
    labels, features = np.zeros((2, SIDE, SIDE), int)
    for at, label in enumerate(classes):
        row, col = at // 6 * 20 + 3, at % 6 * 20 + 3
        labels[row : row + 6, col : col + 6], features[row : row + 6, col : col + 6] = label, at
    return labels, features


JOB = Log().job


def feature_samples(means, labels, size=6, seed=0):
    """A feature of `size` noisy pixels around each mean."""
    owners = np.repeat(np.arange(len(means)), size)
    noise = np.random.default_rng(seed).normal(0, 20, (len(owners), means.shape[1]))
    legend, classes = encode_labels(list(labels), {}, "labels", JOB)
    collector = SampleCollector(legend, means.shape[1], len(means), 0)
    collector.add(means[owners] + noise, classes[owners], np.arange(len(owners)), owners)
    return collector.finish(JOB)

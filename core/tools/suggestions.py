"""Where in the scene another training sample would help most."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..classifiers.maximum_likelihood import MaximumLikelihood
from ..job import Job
from ..kernels import squared_distances
from ..language import later, tr
from ..model.novelty import Envelope, exemplars_of
from ..raster.mask import Region
from ..raster.scene_sample import THREE_BY_THREE, SceneSample, sample_scene
from ..raster.stack import Stack
from ..samples.samples import Samples

SURE = 0.8  # a pixel whose likeliest class is less probable than this is in doubt
MOST_NEEDY = 1500
APART = 0.1  # the least distance between suggestions, as a share of the scene's shorter side
UNLIKE = later("Unlike any sample: a missing class, or a new kind of one.")
IN_DOUBT = later("Could be {} or {}.")


class Suggestion(NamedTuple):
    x: float  # a pixel's centre, in the imagery's CRS
    y: float
    rivals: list[str]  # the two classes that it could be; none if it is unlike any sample
    share: float  # of the scene, that is poorly known and more like this place than any sample

    @property
    def reason(self) -> str:
        return tr(IN_DOUBT if self.rivals else UNLIKE, *self.rivals)

    @property
    def stored_reason(self) -> str:
        """For a layer, and so the same in every language."""
        return (IN_DOUBT if self.rivals else UNLIKE).format(*self.rivals)


def suggestions(
    samples: Samples, stack: Stack, job: Job, count: int = 5, region: Region | None = None
) -> list[Suggestion]:
    """Up to `count` places, the most useful first. `stack` has the samples' bands.

    A pixel is needy if it is unlike the samples, or in doubt between two classes. Each place is
    on even ground, where it can be labelled, and brings the most needy pixels nearer to a sample.
    """
    scene = sample_scene(stack, job.stage(0, 0.8), region, patch=THREE_BY_THREE)
    envelope = Envelope(exemplars_of(samples))
    distances = envelope.distances(scene.values)
    doubted, rivals = _doubts(samples, scene.values, job.stage(0.8, 0.9))
    needy = np.flatnonzero((doubted | (distances > 1)) & ~np.isin(scene.ids, samples.pixels.ids))
    if not len(needy):
        return []
    share, needy = len(needy) / len(scene.ids), needy[:MOST_NEEDY]
    part = SceneSample(*(each[..., needy] for each in scene))
    found = []
    for at, served in _most_useful(part, envelope, stack, count):
        x, y = stack.grid.centres(part.ids[at])
        names = [samples.legend.names[each] for each in rivals[:, needy[at]]]
        unlike = distances[needy[at]] > 1
        found.append(Suggestion(float(x), float(y), [] if unlike else names, share * served))
    return found


def _doubts(samples: Samples, values: np.ndarray, job: Job) -> tuple[np.ndarray, np.ndarray]:
    """Whether maximum likelihood is unsure of each pixel, and its two likeliest classes."""
    if samples.legend.size == 1:
        return np.zeros(values.shape[1], bool), np.zeros((2, values.shape[1]), np.int64)
    classifier = MaximumLikelihood()
    classifier.fit(samples, 0, job.quiet())
    rules = np.asarray(classifier.decide(values, with_rules=True).rules)
    return rules.max(axis=0) < SURE, np.argsort(-rules, axis=0)[:2]


def _most_useful(
    needy: SceneSample, envelope: Envelope, stack: Stack, count: int
) -> list[tuple[int, float]]:
    """A greedy choice of pixels, each with the share of the needy ones that it serves."""
    bands, places, size = needy.patches.shape
    patches = envelope.place(needy.patches.reshape(bands, -1)).reshape(-1, places, size)
    roughness = patches.var(axis=1).sum(axis=0)
    free = roughness <= np.median(roughness)
    points = envelope.place(needy.values).T.astype(float)
    between = np.sqrt(squared_distances(points, points))
    first = envelope.distances(needy.values) + 1e-6
    rows, cols = np.divmod(needy.ids, stack.grid.width)
    gap = APART * min(stack.grid.width, stack.grid.height)
    chosen: list[tuple[int, float]] = []
    nearest = first
    while len(chosen) < count:
        gains = ((nearest - between).clip(0) / first).sum(axis=1) * free
        best = int(gains.argmax())
        if not gains[best] > 0:
            break
        chosen.append((best, float((between[best] < nearest).mean())))
        nearest = np.minimum(nearest, between[best])
        free &= np.hypot(rows - rows[best], cols - cols[best]) > gap
    return chosen

"""Exact k nearest neighbours."""

from __future__ import annotations

import numpy as np

from ..errors import listing
from ..job import Job
from ..kernels import places_in_runs
from ..language import tr
from ..options import Choice, Integer
from ..samples.samples import Samples
from .base import Arrays, Classifier, Guess, standardisation, standardised
from .cost import Cost, ProblemSize, product_cost
from .kd_tree import MajoritySearch, NeighbourSearch

PAIRS = 2**22  # of a pixel and a leaf, at a time
FEW_CLASSES = 100  # more would have too many leaves of their own for a quick majority
TIE_BREAK = 1e-9  # far less than a vote, and far more than the rounding of one

NEIGHBORS = Integer(
    "neighbors",
    "Neighbours",
    "How many training pixels vote. More give a smoother map, but outvote small classes.",
    default=5,
    low=1,
    high=500,
)
WEIGHTS = Choice(
    "weights",
    "Votes",
    "Uniform votes count alike. Distance votes count by one over the distance.",
    default="uniform",
    choices=("uniform", "distance"),
)
MAX_SAMPLES = Integer(
    "max_samples",
    "Most training pixels",
    "Beyond this number a random sample is used, because the time to map grows with it.",
    default=50_000,
    low=100,
    high=300_000,
    advanced=True,
)


class NearestNeighbors(Classifier):
    id = "nearestneighbors"
    title = "Nearest neighbours (KNN)"
    description = (
        "Gives a pixel the class that most of its nearest training pixels have, on standardised "
        "bands. It assumes nothing about the shape of a class, and is the slowest method. The "
        "search is exact. A tied vote goes to the class with the nearest pixel, and of equally "
        "distant pixels, those of the lower class code come first."
    )
    options = (NEIGHBORS, WEIGHTS, MAX_SAMPLES)
    rule = "share of votes"
    gives_probabilities = True
    working_bytes = 44 * 2**20

    def own_cost(self, size: ProblemSize) -> Cost:
        return Cost(0, product_cost(size.pixels, size.features))

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        pixels = samples.pixels.thinned(self.settings[MAX_SAMPLES.name], samples.legend.size)
        if len(pixels.classes) < samples.counts.sum():
            job.info(
                tr("Neighbours come from a seeded sample of {:,} pixels.", len(pixels.classes))
            )
        count = self._workable_count(samples, job)
        kept = _without_surplus_copies(np.column_stack([pixels.values, pixels.classes]), count)
        return {
            **standardisation(samples),
            "samples": pixels.values[kept],
            "classes": pixels.classes[kept].astype(np.uint16),
            "count": np.array(min(count, len(kept))),
            "weighted": np.array(self.settings[WEIGHTS.name] == "distance"),
        }

    def _workable_count(self, samples: Samples, job: Job) -> int:
        wanted = self.settings[NEIGHBORS.name]
        # With more voters than this, even the largest class could not hold a majority.
        count = min(wanted, 2 * int(samples.counts.max()) - 1, int(samples.counts.sum()) - 1)
        if count < wanted:
            job.warn(
                tr("There are too few training pixels for {} neighbours; using {}.", wanted, count)
            )
        outvoted = [name for name, n in zip(samples.legend.names, samples.counts) if 2 * n < count]
        if outvoted and self.settings[WEIGHTS.name] == "uniform":
            job.warn(
                tr(
                    "These classes have too few pixels to win a majority of {} votes: {}. Add "
                    "samples, or use fewer neighbours or distance votes.",
                    count,
                    listing(outvoted, 30),
                )
            )
        return count

    def prepare(self) -> None:
        samples = standardised(self.arrays["samples"], self.arrays)
        if self.arrays["classes"].shape != (len(samples),):
            raise ValueError(tr("its pixels and their classes differ in number"))
        count = min(int(self.arrays["count"]), len(samples))
        self._search = NeighbourSearch(samples, self.arrays["classes"], count)
        self.class_count = int(self.arrays["classes"].max()) + 1
        self.chunk = max(2**22 // (2 * samples.shape[1] + self.class_count + 10 * count), 256)
        if not self._search.uses_tree:  # which needs no long chunks, and so spares memory
            self.chunk = max(self.chunk // 4, 256)
        simple_vote = not self.arrays["weighted"] and self.class_count <= FEW_CLASSES
        self.can_estimate = simple_vote and self._search.uses_tree
        if self.can_estimate:
            self._majorities = MajoritySearch(samples, self.arrays["classes"], count)
        self.chunk = min(self.chunk, PAIRS // (self._search.leaf_count + self.class_count))

    def guess(self, pixels: np.ndarray) -> Guess:
        return self._majorities.guess(pixels)

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        classes, distances = self._search.nearest(pixels)
        weights = np.ones_like(distances)
        if self.arrays["weighted"]:
            weights /= np.clip(distances, 1e-12, 1e18)
        cells = classes * pixels.shape[1] + np.arange(pixels.shape[1])
        size = self.class_count * pixels.shape[1]
        votes = np.bincount(cells.ravel(), (weights / weights.sum(axis=0)).ravel(), size)
        nearness = np.zeros(size)
        for rank, voters in enumerate(cells[::-1], 1):  # nearer voters overwrite further ones
            nearness[voters] = rank * TIE_BREAK
        return (votes + nearness).reshape(self.class_count, -1)

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return scores.round(5)


def _without_surplus_copies(rows: np.ndarray, count: int) -> np.ndarray:
    """Positions of the rows to keep: more than `count` copies of one can never all vote."""
    whole_rows = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, kinds = np.unique(whole_rows, return_inverse=True)
    order = np.argsort(kinds, kind="stable")
    return np.sort(order[places_in_runs(kinds[order]) < count])

"""A random forest (Breiman 2001): grown by scikit-learn, applied with NumPy alone."""

from __future__ import annotations

import math
from types import ModuleType
from typing import Any

import numpy as np

from ..errors import InputError
from ..job import Job
from ..kernels import first_highest
from ..language import tr
from ..options import Integer
from ..packages import require
from ..raster.runner import map_windows
from ..samples.samples import Samples
from .base import (
    CLASS_WEIGHTS,
    Arrays,
    Classifier,
    Guess,
    Scaler,
    cancellable,
    class_weights,
    long_chunk_for,
    standardised,
)
from .cost import Cost, ProblemSize
from .trees import MAX_DEPTH, MAX_TREES, Trees, joined, plain_tree
from .vote_counter import VoteCounter

# Of a tree; of a pixel, band and level in growing it; and of a pixel and level in scoring.
TREE_COST, SPLIT_COST, DESCENT_COST = 7e-4, 2.5e-8, 1.2e-9
MAX_BYTES = 2**29  # well within what a model file may hold
FAR_OFFSET = 1000  # deviations from 0, beyond which float32 would blur a band

TREES = Integer(
    "trees",
    "Trees",
    "More trees give steadier votes, and take longer.",
    default=100,
    low=1,
    high=MAX_TREES,
)
MIN_LEAF = Integer(
    "min_leaf",
    "Fewest pixels in a leaf",
    "Larger leaves give a smoother map, which helps where some labels are wrong.",
    default=1,
    low=1,
    high=10_000,
    advanced=True,
)
DEPTH = Integer(
    "max_depth",
    "Greatest depth",
    "The most splits between a tree's root and a leaf. Left empty, trees grow in full.",
    low=1,
    high=MAX_DEPTH,
    advanced=True,
)
SPLIT_BANDS = Integer(
    "split_bands",
    "Bands tried at each split",
    "Left empty, it is the square root of the number of bands.",
    low=1,
    advanced=True,
)
MAX_SAMPLES = Integer(
    "max_samples",
    "Most training pixels for one tree",
    "Each tree draws its own sample of at most this many, which bounds the time to train.",
    default=50_000,
    low=100,
    high=300_000,
    advanced=True,
)


class RandomForest(Classifier):
    id = "randomforest"
    title = "Random forest"
    description = (
        "Grows many decision trees, each on its own random sample, and lets them vote. It needs no "
        "tuning, takes bands in any mix of units, and copes with classes that have several kinds "
        "of spectrum. Training needs scikit-learn; a saved model does not."
    )
    options = (TREES, MIN_LEAF, DEPTH, SPLIT_BANDS, CLASS_WEIGHTS, MAX_SAMPLES)
    rule = "share of votes"
    gives_probabilities = True
    working_bytes = 36 * 2**20
    tie = 0.0

    def check_ready(self) -> None:
        _scikit_learn()

    def own_cost(self, size: ProblemSize) -> Cost:
        pixels, features, classes = size
        trees, levels = self.settings["trees"], math.log2(pixels)
        tried = self.settings["split_bands"] or math.sqrt(features)
        fitting = trees * (TREE_COST + pixels * levels * tried * SPLIT_COST)
        return Cost(fitting, trees * (levels + classes / 4) * DESCENT_COST)

    def learn(self, samples: Samples, seed: int, job: Job) -> Arrays:
        arrays, classes = _lossless_scaling(samples), samples.pixels.classes
        values = np.asfortranarray(standardised(samples.pixels.values, arrays), np.float32)
        size = min(len(classes), self.settings[MAX_SAMPLES.name])
        if size < samples.counts.sum():
            job.info(tr("Each tree learns from its own seeded sample of {:,} pixels.", size))
        weights = class_weights(classes, self.settings[CLASS_WEIGHTS.name])
        each = weights[classes]
        arrays["priors"] = np.bincount(classes, each) / each.sum()  # that the shares assume
        return {**arrays, **joined(self._grow(values, classes, weights, size, seed, job))}

    def _grow(
        self,
        values: np.ndarray,
        classes: np.ndarray,
        weights: np.ndarray,
        size: int,
        seed: int,
        job: Job,
    ) -> list[Arrays]:
        """Each tree from `size` pixels. `weights` are by class."""
        chances = weights[classes] / weights[classes].sum() if np.ptp(weights) else None

        def grow(tree_seed: int) -> Arrays:
            drawn = np.random.RandomState(tree_seed).choice(len(classes), size, p=chances)
            copies = np.bincount(drawn, minlength=len(classes)).astype(float)
            tree = self._seedling(tree_seed, values.shape[1])
            cancellable(lambda: tree.fit(values, classes, copies, check_input=False))
            return self._affordable(plain_tree(tree.tree_))

        # Seeds and samples are drawn as in scikit-learn's own forest, so the trees are the same.
        seeds = np.random.RandomState(seed).randint(2**31 - 1, size=self.settings[TREES.name])
        with map_windows(grow, seeds.tolist(), job) as grown:
            return [tree for _, tree in grown]

    def _affordable(self, tree: Arrays) -> Arrays:
        """The trees are much alike, so the first one shows whether there will be too many."""
        size = self.settings[TREES.name] * sum(array.nbytes for array in tree.values())
        if size > MAX_BYTES:
            raise InputError(
                tr(
                    "This forest would take about {:,} MB, and the limit is {} MB. Use fewer "
                    "trees, or fewer pixels for each.",
                    size >> 20,
                    MAX_BYTES >> 20,
                )
            )
        return tree

    def _seedling(self, seed: int, bands: int) -> Any:
        tried = self.settings[SPLIT_BANDS.name]
        return _scikit_learn().DecisionTreeClassifier(
            max_depth=self.settings[DEPTH.name] or MAX_DEPTH,
            min_samples_leaf=self.settings[MIN_LEAF.name],
            max_features=min(tried, bands) if tried else "sqrt",
            random_state=seed,
        )

    def prepare(self) -> None:
        trees = Trees(self.arrays)
        self._vote_counter, self._count = VoteCounter(trees), len(trees.roots)
        self.class_count = trees.shares.shape[1]
        self.chunk = long_chunk_for(
            max(len(self.arrays["centre"]) + self.class_count, self._count // 5)
        )

    def standardise(self, raw: np.ndarray, scaler: Scaler, dtype: type[np.floating]) -> np.ndarray:
        """Rounded to float32 just once, as in training."""
        if scaler.is_lossless and np.can_cast(raw.dtype, np.float32):
            return scaler.apply(raw, np.float32)
        return scaler.apply(raw, np.float64).astype(np.float32)

    def guess(self, pixels: np.ndarray) -> Guess:
        classes = first_highest(self.scores(pixels, to_winner=True))
        return Guess(classes, np.ones(len(classes), bool))

    def scores(self, pixels: np.ndarray, to_winner: bool = False) -> np.ndarray:
        votes = self._vote_counter.votes(pixels[:-1], to_winner)
        votes /= self._count
        return votes


def _scikit_learn() -> ModuleType:
    return require("sklearn.tree", "scikit-learn", tr("Training a random forest"))


def _lossless_scaling(samples: Samples) -> Arrays:
    """Trees work in float32 and overlook gaps under 1e-7. A gain of 2**n rounds nothing."""
    total = samples.total
    far = np.abs(total.mean) > FAR_OFFSET * total.deviation
    centre = np.where(far, total.mean.astype(np.float32), 0.0).astype(float)
    return {"centre": centre, "gain": 2 ** np.round(10 - np.log2(total.deviation))}

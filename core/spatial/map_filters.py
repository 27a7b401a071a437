"""Filters for a finished map. Each takes and gives positions in its list of classes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Callable, NamedTuple

import numpy as np

from ..accuracy.probabilities import band_classes, full_probability
from ..classifiers.kernels import first_highest
from ..job import Job
from ..raster.areas import count_values
from ..raster.bands import Band
from ..raster.class_map import ClassMap
from ..raster.grid import Window
from ..raster.runner import checkpoint
from ..raster.screening import useful_bands
from ..raster.stack import align
from .components import fit_recipe
from .filters import box_sums
from .image import Reach
from .reading import ImageReader
from .recipe import GUIDES, Context
from .smoothing import STRICT_EDGE, Smoothing


class MapFilter(NamedTuple):
    reach: Reach
    # From the classes of a window with its halo, which of them are valid, and that window.
    apply: Callable[[np.ndarray, np.ndarray, Window], np.ndarray]


UNCHANGED = MapFilter(Reach(), lambda classes, valid, window: classes)


def majority(classes: np.ndarray, valid: np.ndarray, radius: int) -> np.ndarray:
    """The commonest class in the square around each pixel. In a tie, a pixel keeps its own."""
    dtype = np.min_scalar_type(2 * (2 * radius + 1) ** 2 + 1)
    best, winners = np.zeros(classes.shape, dtype), classes.copy()
    for each in _present(classes, valid):
        checkpoint()
        own = (classes == each).astype(dtype)
        votes = box_sums(own, radius) * dtype.type(2) + own
        np.putmask(winners, votes > best, each)
        np.maximum(best, votes, out=best)
    return np.where(valid, winners, classes)


def majority_filter(radius: int) -> MapFilter:
    return MapFilter(
        Reach(radius, 1, 16), lambda classes, valid, _: majority(classes, valid, radius)
    )


@contextmanager
def edge_aware_filter(
    class_map: ClassMap, imagery: Sequence[Band], rules: Sequence[Band], radius: int, job: Job
) -> Iterator[MapFilter]:
    """Without `rules`, each pixel is sure of its class. Without `imagery`, they show the edges."""
    size, places = class_map.legend.size, band_classes(rules, class_map) if rules else []
    stack = align(imagery or rules, class_map.grid, job)
    stack = stack.select(useful_bands(stack, job.stage(0, 0.5)))
    guide = fit_recipe(Context(components=GUIDES), stack, 0, job.stage(0.5, 1))
    smoothing = Smoothing.guided_by(guide, radius, STRICT_EDGE)

    def apply(classes: np.ndarray, valid: np.ndarray, window: Window) -> np.ndarray:
        edges = guides.image(window)
        valid = valid & edges.valid
        present = np.union1d(places, _present(classes, valid)).astype(classes.dtype)
        shares = (classes == present[:, None, None]).astype(np.float32)
        if rules and valid.any():
            given = beliefs.image(window)
            known = given.valid & valid & (classes < size)
            if known.any():
                full = full_probability(given.values[:, known], rules[0].source.name)
                np.copyto(shares, 0, where=known)
                for at, plane in zip(np.searchsorted(present, places), given.values):
                    shares[at] += plane * known / np.float32(full)
        if not valid.any():
            return classes
        smooth = smoothing.apply(shares, edges.values, valid).reshape(len(present), -1)
        winners = present[first_highest(smooth)].reshape(classes.shape)
        return np.where(valid, winners, classes)

    with ExitStack() as readers:
        guides = readers.enter_context(ImageReader(stack, smoothing.guide))
        if rules:
            beliefs = readers.enter_context(ImageReader(align(rules, class_map.grid, job)))
        yield MapFilter(smoothing.reach(2 * size + GUIDES), apply)


def _present(classes: np.ndarray, valid: np.ndarray) -> list[int]:
    return np.flatnonzero(count_values(classes[valid], int(classes.max()) + 1)).tolist()

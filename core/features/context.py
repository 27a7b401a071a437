"""Context features: a scene's components, and their filters, local statistics and texture."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..classifiers.cost import ELEMENT, READ
from ..errors import InputError
from ..job import Job
from ..kernels import product
from ..language import tr
from ..raster.grid import Window
from ..raster.scene_sample import sample_scene
from ..raster.stack import Stack
from ..raster.tile import PixelStep, Reach, Step, Tile
from .filters import (
    EDGE_MEASURES,
    LEVELS,
    MEASURES,
    edge_preserving,
    local_statistics,
    multiscale,
    texture,
)

REDUCTIONS = {"minimum noise fraction": "mnf", "principal components": "pca"}
GUIDES = 8  # the leading components in which edges are looked for
DESCRIBED = 4  # the leading components that get local statistics
MAX_FILTER, MAX_SQUARE = 128, 32  # radii
MAX_SCALES = 7
MOST_BANDS = 48  # beside the features; more would fill the memory on their way through the halo

SAMPLE_PIXELS, SAMPLE_VALUES = 2**15, 3_000_000
RIGHT_AND_BELOW = np.reshape([[0, 0, 1], [1, 0, 0]], (2, 3, 1))  # a patch, for the sampler
NEGLIGIBLE = 1e-10  # of the first component's variance: rounding, or a band made from others
QUIETEST = 1e-3  # of a component's deviation, as its least step between neighbours
WILD = 30  # times the range of nearly all values: so far outside it lies an undeclared fill


@dataclass(frozen=True)
class Context:
    """The features to compute, in this order. Radii are in pixels."""

    reduction: str = "mnf"
    components: int = 20  # at most
    bands: bool = False  # whether the bands themselves come first
    unfiltered: bool = True  # whether the components are features as they are, too
    filters: tuple[int, ...] = ()
    statistics: tuple[int, ...] = ()
    texture: tuple[int, ...] = ()
    edge: float = 2.0  # what counts as an edge, in typical differences between neighbours
    scales: int = 0  # of colour, texture and edges, which reach 2, 4, 8... pixels

    def __post_init__(self) -> None:
        limits = {"filters": MAX_FILTER, "statistics": MAX_SQUARE, "texture": MAX_SQUARE}
        for name, most in limits.items():
            radii = tuple(sorted({int(radius) for radius in getattr(self, name) or ()}))
            if not all(1 <= radius <= most for radius in radii):
                raise ValueError(tr("the radii for {} must run from 1 to {}", name, most))
            object.__setattr__(self, name, radii)
        if self.reduction not in REDUCTIONS.values() or not (
            self.components >= 1 and self.edge > 0 and self.scales in range(MAX_SCALES + 1)
        ):
            raise ValueError(tr("the settings of the components are invalid"))

    @property
    def scale_radii(self) -> list[int]:
        return [2 << scale for scale in range(self.scales)]

    @property
    def halo(self) -> int:
        return max((0, *self.filters, *self.statistics, *self.texture, *self.scale_radii))


@dataclass(frozen=True, eq=False)
class ContextFeatures(Step):
    """A context, with what was fitted to a scene. No feature depends on which others there are."""

    kind, is_learned = "context", True

    context: Context
    centre: np.ndarray  # of each band
    weights: np.ndarray  # on the centred bands: a row for brightness, then one for each component
    spreads: np.ndarray  # each component's standard deviation
    steps: np.ndarray  # each component's root-mean-square difference between neighbours
    levels: np.ndarray  # the brightnesses between the grey levels of the texture

    @classmethod
    def fit(cls, context: Context, stack: Stack, seed: int, job: Job) -> ContextFeatures:
        """Components of the standardised bands, so that bands in any units can be mixed."""
        pixels, steps = _sample(stack, seed, job)
        centre = pixels.mean(axis=1).astype(np.float32).astype(float)
        pixels -= centre[:, None]
        covariance = pixels @ pixels.T / pixels.shape[1]
        if not np.ptp(pixels, axis=1).any():
            raise InputError(
                tr("'{}' is the same everywhere: it has no context.", stack.sources[0].name)
            )
        gain = 1 / np.where(np.ptp(pixels, axis=1) > 0, np.sqrt(covariance.diagonal()), np.inf)
        scaling = np.outer(gain, gain)
        axes = _axes(covariance * scaling, steps * scaling, context.reduction)
        axes = axes[: max(context.components, GUIDES)] * gain
        spread, step = (np.einsum("ij,ij->i", axes @ each, axes) for each in (covariance, steps))
        brightness = gain / len(gain)
        levels = np.quantile(product(brightness[None], pixels), np.arange(1, LEVELS) / LEVELS)
        step = np.sqrt(np.maximum(step, QUIETEST**2 * spread))
        return cls(context, centre, np.vstack([brightness, axes]), np.sqrt(spread), step, levels)

    def narrowed(self, context: Context) -> ContextFeatures:
        """Other features from the same fit: of the same reduction, and no more components."""
        return replace(self, context=context)

    @property
    def components(self) -> int:
        return min(self.context.components, len(self.steps))

    @property
    def mixes_units(self) -> bool:
        return self.context.bands

    @property
    def edges(self) -> list[float]:
        """For `edge_preserving`, with the leading components as its guide."""
        return (self.context.edge * self.steps[:GUIDES]).tolist()

    @property
    def reach(self) -> Reach:
        context = self.context
        planes = len(self._needed) + self.depth + 4
        squares = 120 if context.scales or context.texture or context.statistics else 0
        return Reach(context.halo, 1, 4 * planes + squares)

    @property
    def pixel_cost(self) -> float:
        """Of reading a pixel, and of its filters and scales, in the units of `Cost`."""
        passes = 3 * math.log2(max(self.context.filters, default=0) / 2 + 1)
        planes = passes * (self.components + GUIDES) + 14 * self.context.scales + len(self.names)
        return len(self.centre) * READ + planes * ELEMENT

    def condense(self, tile: Tile) -> Tile:
        """Brightness, the components and, if they are wanted, the bands."""
        if len(tile.values) != len(self.centre):
            raise ValueError(tr("its features do not match"))
        scales = np.reshape(tile.scales, (-1, 1)).astype(np.float64)
        shifts = np.reshape(tile.offsets - self.centre, (-1, 1))

        def convert(raw: np.ndarray) -> np.ndarray:
            # In float64, the order in which BLAS adds up leaves no trace in the float32 result.
            values = raw * scales
            values += shifts
            planes = product(self._needed, values)
            return (
                np.vstack([planes, values + self.centre[:, None]]) if self.context.bands else planes
            )

        planes = tile.converted(convert, self.depth).reshape(-1, *tile.window.shape)
        return Tile.of(planes, tile.valid, tile.window)

    def apply(self, tile: Tile, window: Window) -> Tile:
        planes = np.empty((len(self.names), *window.shape), np.float32)
        self._compute(tile, window, planes)
        return Tile.of(planes, tile.valid[tile.window.slices(window)], window)

    def plain(self) -> dict[str, Any]:
        return {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in asdict(self).items()}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> ContextFeatures:
        arrays = [np.array(plain[each.name], float) for each in fields(cls)[1:]]
        centre, _, _, steps, _ = arrays
        bands, count = len(centre), len(steps)
        shapes = [(bands,), (count + 1, bands), (count,), (count,), (LEVELS - 1,)]
        sound = all(a.shape == shape and np.isfinite(a).all() for a, shape in zip(arrays, shapes))
        if not sound or steps.min() <= 0:
            raise ValueError(tr("the parts of its context features do not fit together"))
        return cls(Context(**plain["context"]), *arrays)

    @property
    def depth(self) -> int:
        """Of a condensed tile."""
        return len(self._needed) + (len(self.centre) if self.context.bands else 0)

    @property
    def _needed(self) -> np.ndarray:
        return self.weights[: 1 + max(self.components, GUIDES if self.context.filters else 0)]

    @cached_property
    def names(self) -> list[str]:
        context = self.context
        title = {"mnf": "MNF", "pca": "PC"}[context.reduction]
        parts = [f"{title} {number}" for number in range(1, self.components + 1)]
        names = [f"Input {at + 1}" for at in range(len(self.centre))] if context.bands else []
        if context.unfiltered:
            names += parts
        names += [f"{part} filtered r{radius}" for radius in context.filters for part in parts]
        for radius in context.statistics:
            names += [f"{p} {kind} r{radius}" for p in parts[:DESCRIBED] for kind in ("mean", "SD")]
        names += [f"Texture {m} r{radius}" for radius in context.texture for m in MEASURES]
        described = ["Brightness", *parts[:DESCRIBED]]
        measures = [f"{part} {kind}" for kind in ("blur", "variance") for part in described]
        measures += [f"Brightness {kind}" for kind in EDGE_MEASURES]
        return names + [f"{each} r{radius}" for radius in context.scale_radii for each in measures]

    def _compute(self, tile: Tile, window: Window, out: np.ndarray) -> None:
        context, count, first_band = self.context, self.components, len(self._needed)
        done = 0

        def near(radius: int) -> tuple[np.ndarray, np.ndarray, tuple[slice, slice]]:
            wider = Reach(radius).around(window, tile.window)
            rows, cols = tile.window.slices(wider)
            return tile.planes[:, rows, cols], tile.valid[rows, cols], wider.slices(window)

        def add(planes: Iterable[np.ndarray], inner: tuple[slice, slice]) -> None:
            nonlocal done
            for plane in planes:
                out[done], done = plane[inner], done + 1

        values, _, inner = near(0)
        add(values[first_band:], inner)
        if context.unfiltered:
            add(values[1 : 1 + count], inner)
        if context.filters:
            values, valid, inner = near(context.filters[-1])
            work = values[1:first_band].copy()
            for result in edge_preserving(work, valid, self.edges, context.filters):
                add(result[:count], inner)
        for radius in context.statistics:
            values, valid, inner = near(radius)
            add(local_statistics(values[1 : 1 + min(count, DESCRIBED)], valid, radius), inner)
        for radius in context.texture:
            values, valid, inner = near(radius)
            add(texture(np.searchsorted(self.levels, values[0]), valid, radius), inner)
        if context.scales:
            values, valid, inner = near(context.scale_radii[-1])
            spreads = np.r_[1, self.spreads[: min(count, DESCRIBED)]].astype(np.float32)
            described = values[: len(spreads)] / spreads[:, None, None]
            multiscale(
                described, valid, inner, out[done:].reshape(context.scales, -1, *window.shape)
            )


@dataclass(frozen=True)
class Components(PixelStep):
    """What several contexts of one fit all start from, so that it can be computed once."""

    widest: ContextFeatures

    @classmethod
    def shared_by(cls, steps: Iterable[Step]) -> Components | None:
        own = [s for s in steps if isinstance(s, ContextFeatures) and not s.context.bands]
        return cls(max(own, key=lambda step: step.depth)) if own else None

    @property
    def names(self) -> list[str]:
        return [f"Component {at}" for at in range(self.widest.depth)]

    def condense(self, tile: Tile) -> Tile:
        return self.widest.condense(tile)

    def in_place_of(self, step: Step) -> ContextFeatures | None:
        """The step that makes the very same features from these, if there is one."""
        fit, depth = self.widest, self.widest.depth
        if not isinstance(step, ContextFeatures) or step.context.bands:
            return None
        if not (np.array_equal(step.weights, fit.weights) and (step.centre == fit.centre).all()):
            return None
        return replace(step, centre=np.zeros(depth), weights=np.eye(len(step.weights), depth))


def _axes(correlation: np.ndarray, steps: np.ndarray, reduction: str) -> np.ndarray:
    """A row for each component: by falling variance, or for MNF by rising share of noise.

    MNF (Green and others, 1988) takes half the covariance of the steps as that of the noise, and
    scales each component to a noise variance of 1.
    """
    variances, vectors = np.linalg.eigh(correlation)
    real = np.flatnonzero(variances > NEGLIGIBLE * variances[-1])[::-1]
    axes = vectors[:, real].T
    if reduction == "mnf":
        white = axes / np.sqrt(variances[real, None])
        noise, turns = np.linalg.eigh(white @ steps @ white.T / 2)
        axes = turns.T @ white / np.sqrt(np.maximum(noise, QUIETEST**2))[:, None]
    largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
    return axes * np.sign(largest)  # LAPACK's choice of sign differs between builds


def _sample(stack: Stack, seed: int, job: Job) -> tuple[np.ndarray, np.ndarray]:
    """Pixels as columns, and the mean outer product of the steps between neighbours."""
    count = min(SAMPLE_PIXELS, SAMPLE_VALUES // len(stack.names))
    patches, ids = sample_scene(
        stack,
        job,
        seed=seed,
        count=count,
        patch=RIGHT_AND_BELOW,
        windows=count // 512,
        squares=True,
        scaled=False,
    )
    pixels = stack.scaled(patches[:, 1])
    low, high = np.quantile(pixels[:, :4096], [0.02, 0.98], axis=1)[..., None]
    margin = np.where(high > low, WILD * (high - low), np.inf)

    def is_tame(values: np.ndarray) -> np.ndarray:
        return ((values >= low - margin) & (values <= high + margin)).all(axis=0)

    scatter, pairs, tame = np.zeros((len(patches),) * 2), 0, is_tame(pixels)
    for side in (0, 2):
        steps = stack.scaled(patches[:, side])
        paired = is_tame(steps) & tame & (ids[side] != ids[1])
        steps -= pixels
        steps[:, ~paired] = 0
        scatter, pairs = scatter + steps @ steps.T, pairs + int(paired.sum())
    return pixels[:, tame], scatter / max(pairs, 1)

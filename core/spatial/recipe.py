"""Context features: what to compute, and the recipe that computes it alike on any scene."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np

from ..classifiers.kernels import product
from ..language import tr
from .filters import edge_preserving, local_statistics
from .image import Image, Reach
from .texture import LEVELS, MEASURES, texture

if TYPE_CHECKING:
    from ..raster.grid import Window

REDUCTIONS = ("mnf", "pca")
GUIDES = 8  # the leading components in which edges are looked for
DESCRIBED = 4  # the leading components that get local statistics
MAX_FILTER, MAX_SQUARE = 128, 32  # radii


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

    def __post_init__(self) -> None:
        limits = {"filters": MAX_FILTER, "statistics": MAX_SQUARE, "texture": MAX_SQUARE}
        for name, most in limits.items():
            radii = tuple(sorted({int(radius) for radius in getattr(self, name) or ()}))
            if not all(1 <= radius <= most for radius in radii):
                raise ValueError(tr("the radii for {} must run from 1 to {}", name, most))
            object.__setattr__(self, name, radii)
        if self.reduction not in REDUCTIONS or not (self.components >= 1 and self.edge > 0):
            raise ValueError(tr("the settings of the components are invalid"))

    @property
    def halo(self) -> int:
        return max((0, *self.filters, *self.statistics, *self.texture))


@dataclass(frozen=True, eq=False)
class Recipe:
    """A context, with what was fitted to a scene. No feature depends on which others there are."""

    context: Context
    centre: np.ndarray  # of each band
    weights: np.ndarray  # on the centred bands: a row for brightness, then one for each component
    spreads: np.ndarray  # each component's standard deviation
    steps: np.ndarray  # each component's root-mean-square difference between neighbours
    levels: np.ndarray  # the brightnesses between the grey levels of the texture

    def narrowed(self, context: Context) -> Recipe:
        """Other features from the same fit: of the same reduction, and no more components."""
        return replace(self, context=context)

    @property
    def components(self) -> int:
        return min(self.context.components, len(self.steps))

    @property
    def edges(self) -> list[float]:
        """For `edge_preserving`, with the leading components as its guide."""
        return (self.context.edge * self.steps[:GUIDES]).tolist()

    @property
    def reach(self) -> Reach:
        """With the memory that the work takes, besides that of the features themselves."""
        context = self.context
        planes = 2 * len(self._needed) + len(self.centre) * context.bands + 4
        return Reach(
            context.halo, 1, 4 * planes + 120 * bool(context.texture or context.statistics)
        )

    def planes(self, raw: np.ndarray, scales: Any = 1.0, offsets: Any = 0.0) -> np.ndarray:
        """What `features` starts from, for the columns of `raw`: brightness, components, bands."""
        # In float64, the order in which BLAS adds up leaves no trace in the float32 result.
        values = raw * np.reshape(scales, (-1, 1)).astype(np.float64)
        values += np.reshape(offsets - self.centre, (-1, 1))
        planes = [product(self._needed, values)]
        if self.context.bands:
            planes.append(values + self.centre[:, None])
        return np.vstack(planes).astype(np.float32)

    def features(self, planes: Image, window: Window) -> Image:
        """The features of `window`, from an image of `planes` that covers it and its halo."""
        valid = planes.crop(window).valid
        values = np.empty((len(self.names), *window.shape), np.float32)
        for row, feature in zip(values, self._compute(planes, window)):
            row[:] = feature
        if not valid.all():
            np.copyto(values, 0, where=~valid)
        return Image(values, valid, window)

    def plain(self) -> dict[str, Any]:
        """As JSON holds it."""
        return {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in asdict(self).items()}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Recipe:
        arrays = [np.array(plain[each.name], float) for each in fields(cls)[1:]]
        centre, _, _, steps, _ = arrays
        bands, count = len(centre), len(steps)
        shapes = [(bands,), (count + 1, bands), (count,), (count,), (LEVELS - 1,)]
        sound = all(a.shape == shape and np.isfinite(a).all() for a, shape in zip(arrays, shapes))
        if not sound or steps.min() <= 0:
            raise ValueError(tr("the parts of its feature recipe do not fit together"))
        return cls(Context(**plain["context"]), *arrays)

    @property
    def _needed(self) -> np.ndarray:
        return self.weights[: 1 + max(self.components, GUIDES * bool(self.context.filters))]

    @cached_property
    def names(self) -> list[str]:
        """Models find their features by these, so they are the same in every language."""
        context = self.context
        title = {"mnf": "MNF", "pca": "PC"}[context.reduction]
        parts = [f"{title} {number}" for number in range(1, self.components + 1)]
        names = [f"Input {at + 1}" for at in range(len(self.centre))] * context.bands
        names += parts * context.unfiltered
        names += [f"{part} filtered r{radius}" for radius in context.filters for part in parts]
        for radius in context.statistics:
            names += [f"{p} {kind} r{radius}" for p in parts[:DESCRIBED] for kind in ("mean", "SD")]
        return names + [f"Texture {m} r{radius}" for radius in context.texture for m in MEASURES]

    def _compute(self, planes: Image, window: Window) -> Iterator[np.ndarray]:
        context, count, first_band = self.context, self.components, len(self._needed)

        def near(radius: int) -> tuple[np.ndarray, np.ndarray, tuple[slice, slice]]:
            image = planes.crop(Reach(radius).around(window, planes.window))
            return image.values, image.valid, image.slices(window)

        own = planes.crop(window).values
        yield from chain(own[first_band:], own[1 : 1 + count * context.unfiltered])
        if context.filters:
            values, valid, inner = near(context.filters[-1])
            work = values[1:first_band].copy()
            for result in edge_preserving(work, valid, self.edges, context.filters):
                yield from (plane[inner] for plane in result[:count])
        for radius in context.statistics:
            values, valid, inner = near(radius)
            leading = values[1 : 1 + min(count, DESCRIBED)]
            yield from (plane[inner] for plane in local_statistics(leading, valid, radius))
        for radius in context.texture:
            values, valid, inner = near(radius)
            levels = np.searchsorted(self.levels, values[0])
            yield from (plane[inner] for plane in texture(levels, valid, radius))

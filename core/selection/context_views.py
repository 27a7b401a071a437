"""The spatial context that is tried: one wide set of features, and the views of it."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..language import later
from ..raster.stack import Stack
from ..spatial.components import fit_recipe
from ..spatial.reading import features_at
from ..spatial.recipe import Context, Recipe
from ..spatial.smoothing import STRICT_EDGE, Smoothing
from . import work
from .candidates import View
from .places import Places

COMPONENTS, LEADING = 20, 12
WIDE = Context(components=COMPONENTS, filters=(3, 14, 30), statistics=(2,))
USUAL = Context(components=COMPONENTS, unfiltered=False, filters=(3, 14))
# In order of promise.
VIEWS = {
    later("filters of 3 and 14 pixels"): replace(USUAL, components=LEADING),
    later("filters of 3 and 30 pixels"): replace(USUAL, filters=(3, 30)),
    later("a filter of 3 pixels"): replace(USUAL, filters=(3,)),
    later("components"): Context(components=COMPONENTS),
    later("local statistics"): Context(components=LEADING, statistics=(2,)),
}


class ContextViews(NamedTuple):
    """A table of features has the bands in its first columns, and then those of WIDE."""

    stack: Stack
    recipe: Recipe

    @classmethod
    def fit(cls, stack: Stack, seed: int, job: Job) -> ContextViews:
        return cls(stack, fit_recipe(WIDE, stack, seed, job))

    @property
    def views(self) -> list[View]:
        """Components by themselves are worth trying only where they stand for many more bands."""
        reduced = len(self.stack.bands) > COMPONENTS
        return [
            View(name, np.array(self._columns(context)))
            for name, context in VIEWS.items()
            if context.halo or reduced
        ]

    def table(self, ids: np.ndarray, bands: np.ndarray, job: Job) -> np.ndarray:
        return np.hstack([bands, features_at(self.stack, self.recipe, ids, job)])

    def reading_work(self, ids: np.ndarray) -> float:
        places, halo = Places.of(ids, self.stack.grid.width), WIDE.halo
        area = sum(places.take(each).area(halo) for each in places.clusters(halo, 512))
        return area * self.pixel_work(self.recipe)

    def pixel_work(self, recipe: Recipe) -> float:
        context, planes = recipe.context, recipe.components
        making = work.filtering(planes, max(context.filters, default=0))
        making += work.STATISTICS * len(context.statistics)
        return making + len(self.stack.bands) * work.READ + len(recipe.names) * work.ELEMENT

    def recipe_for(self, columns: np.ndarray) -> tuple[Recipe, np.ndarray]:
        """The least recipe that gives these rising columns of the table, and all that it gives."""
        names = np.array(self._names)[columns].tolist()
        used = [each for each in VIEWS.values() if {*self.recipe.narrowed(each).names} <= {*names}]
        context = Context(
            components=max((each.components for each in used), default=1),
            bands=bool(columns[0] < len(self.stack.bands)),
            unfiltered=any(each.unfiltered for each in used),
            filters=tuple(radius for each in used for radius in each.filters),
            statistics=tuple(radius for each in used for radius in each.statistics),
        )
        return self.recipe.narrowed(context), np.array(self._columns(context))

    def smoothing(self, radius: int) -> Smoothing:
        return Smoothing.guided_by(self.recipe, radius, STRICT_EDGE)

    @property
    def _names(self) -> list[str]:
        return self.recipe.narrowed(replace(WIDE, bands=True)).names

    def _columns(self, context: Context) -> list[int]:
        return list(map(self._names.index, self.recipe.narrowed(context).names))

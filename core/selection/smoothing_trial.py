"""Cross-validating the smoothing of probabilities, in windows round the held-out pixels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain, takewhile
from typing import cast

import numpy as np

from ..job import Job
from ..model.decisions import decide_image
from ..raster.grid import Window
from ..raster.runner import map_windows
from ..spatial.filters import box_sums
from ..spatial.image import Image, Reach
from ..spatial.reading import ImageReader
from ..training.samples import draw_lots
from . import work
from .context_views import ContextViews
from .folds import NEVER
from .places import Places
from .study import Study
from .vote import Member, Vote, columns_of

RADII = (2, 6, 14)
HALO = RADII[-1]
SIDES = (192, 48)  # of a window; the smaller spreads an allowance that cannot pay for them all
WINDOW_BYTES = 100 * 2**20


class SmoothingTrial:
    def __init__(
        self, study: Study, context: ContextViews, members: Sequence[Sequence[Member]]
    ) -> None:
        """`members` has the vote of each fold."""
        self._study, self._context = study, context
        self._places = Places.of(study.samples.pixels.ids, context.stack.grid.width)
        self._recipe, columns = context.recipe_for(columns_of(chain(*members)))
        self._votes = [Vote.of(each, columns) for each in members]
        self._smoothings = [context.smoothing(radius) for radius in RADII]

    def run(self, unsmoothed: np.ndarray, scoring: float, allowance: float, job: Job) -> np.ndarray:
        """Probabilities by radius, class and pixel. Pixels beyond the allowance keep theirs."""
        stack, shares = self._context.stack, np.tile(unsmoothed, (len(RADII), 1, 1))
        groups, reach = self._affordable(scoring, allowance), Reach(HALO)
        guide = self._smoothings[0].guide
        with ImageReader(stack, self._recipe) as features, ImageReader(stack, guide) as guides:

            def smooth(rows: np.ndarray) -> np.ndarray:
                window = self._places.take(rows).window()
                return self._shares(
                    rows, features.image(window, reach), guides.image(window, reach)
                )

            with map_windows(smooth, groups, job, WINDOW_BYTES) as results:
                for rows, found in results:
                    shares[..., rows] = found
        return shares

    def _affordable(self, scoring: float, allowance: float) -> list[np.ndarray]:
        tested = np.flatnonzero(self._study.folds.fold != NEVER)
        size = self._study.samples.legend.size
        smoothing = sum(work.filtering(size + 8, radius) for radius in RADII)
        reading = self._context.pixel_work(self._recipe)

        def cost(rows: np.ndarray) -> float:
            read = self._places.take(rows).area(HALO + self._recipe.context.halo)
            masks = [self._near(held)[1] for held in self._by_fold(rows).values()]
            folds = (2 * work.CALL + each.sum() * scoring + each.size * smoothing for each in masks)
            return read * reading + sum(folds)

        for side in SIDES:
            groups = [tested[each] for each in self._places.take(tested).clusters(HALO, side)]
            order = np.argsort(draw_lots(np.arange(len(groups)), self._study.seed))
            spent = accumulate(cost(groups[at]) for at in order)
            paid = len(list(takewhile(lambda total: total <= allowance, spent)))
            if paid == len(groups):
                break
        return [groups[at] for at in np.sort(order[:paid])]

    def _shares(self, rows: np.ndarray, features: Image, guides: Image) -> np.ndarray:
        results = np.zeros((len(RADII), self._study.samples.legend.size, len(rows)), np.float32)
        for fold, held in self._by_fold(rows).items():
            window, near = self._near(held)
            image, guide = features.crop(window), guides.crop(window).values
            image = replace(image, valid=image.valid & near)
            shares = decide_image(self._votes[fold], image, window, True).rules
            down, across = self._places.take(held)
            for found, smoothing in zip(results, self._smoothings):
                smooth = smoothing.apply(
                    np.reshape(cast(np.ndarray, shares), (-1, *window.shape)), guide, image.valid
                )
                found[:, np.isin(rows, held)] = smooth[:, down - window.row, across - window.col]
        return results

    def _near(self, rows: np.ndarray) -> tuple[Window, np.ndarray]:
        """The only pixels that smoothing can carry to these: their window, and a mask of it."""
        window = Reach(HALO).around(
            self._places.take(rows).window(), self._context.stack.grid.whole
        )
        marks, (down, across) = np.zeros(window.shape, np.uint16), self._places.take(rows)
        marks[down - window.row, across - window.col] = 1
        return window, box_sums(marks, HALO) > 0

    def _by_fold(self, rows: np.ndarray) -> dict[int, np.ndarray]:
        folds = self._study.folds.fold[rows]
        return {fold: rows[folds == fold] for fold in np.unique(folds).tolist()}

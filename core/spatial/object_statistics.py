"""The spectrum, texture and shape of objects, from sums that add up across windows."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .image import Image, Reach

if TYPE_CHECKING:
    from ..raster.grid import Window
    from .objects import Members

REACH = Reach(1, 1, 128)  # texture and outline need the next pixel
MANY_BANDS = 12  # with more, the classifier gets one deviation and one texture for all of them
SHAPE_ROWS = 7


def object_sums(image: Image, ids: np.ndarray, window: Window, members: Members) -> np.ndarray:
    """For `Statistics.of`. `image` and `ids` cover the window and its REACH; nodata is left out."""
    rows, cols = image.slices(window)
    valid, alike = image.valid[rows, cols], []
    for one, other in ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:])):
        same = np.zeros(ids.shape, bool)
        same[one] = (ids[one] == ids[other]) & image.valid[one] & image.valid[other]
        alike.append((one, other, same))
    x = np.arange(window.col, window.right, dtype=float)
    y = np.arange(window.row, window.bottom, dtype=float)[:, None]
    pairs = sum(same[rows, cols].astype(np.uint8) for *_, same in alike)
    sums = [members.sums(valid * term) for term in (1, pairs, x, y, x * x, y * y, x * y)]
    for band in image.values:
        steps = np.zeros(ids.shape)
        for one, other, same in alike:
            steps[one] += np.square(band[one] - band[other], dtype=float) * same[one]
        own = band[rows, cols].astype(float)
        sums += [members.sums(each) for each in (own, own * own, steps[rows, cols])]
    return np.array(sums)


class Statistics(NamedTuple):
    """A column for each object, and in the last three a row for each band. NaN without pixels."""

    pixels: np.ndarray
    compactness: np.ndarray  # 16 * area / perimeter², which is 1 for an upright square
    elongation: np.ndarray  # the ratio of the axes of the ellipse with the same second moments
    means: np.ndarray
    deviations: np.ndarray
    textures: np.ndarray  # the root of co-occurrence contrast: the RMS step between neighbours

    @classmethod
    def of(cls, sums: np.ndarray) -> Statistics:
        pixels, pairs = sums[:2]
        count = np.where(pixels > 0, pixels, np.nan)
        x, y, xx, yy, xy = sums[2:SHAPE_ROWS] / count
        across, down = xx - x * x + 1 / 12, yy - y * y + 1 / 12  # a pixel has a width of its own
        middle, reach = (across + down) / 2, np.hypot((across - down) / 2, xy - x * y)
        totals, squares, steps = (sums[SHAPE_ROWS + at :: 3] for at in range(3))
        means = totals / count
        return cls(
            pixels,
            16 * count / (4 * count - 2 * pairs) ** 2,
            np.sqrt((middle + reach) / np.maximum(middle - reach, 1 / 12)),
            means,
            np.sqrt(np.maximum(squares / count - means * means, 0)),
            np.sqrt(steps / np.maximum(pairs, 1)) + 0 * count,
        )

    def columns(self, with_shape: bool) -> np.ndarray:
        """What a classifier sees."""
        variation = [self.deviations, self.textures]
        if len(self.means) > MANY_BANDS:
            variation = [np.sqrt(np.square(each).mean(axis=0)) for each in variation]
        shape = [np.log(np.maximum(self.pixels, 1)), self.compactness, np.log(self.elongation)]
        return np.vstack([self.means, *variation, *shape * with_shape])


def column_count(bands: int, with_shape: bool) -> int:
    return len(Statistics.of(np.zeros((SHAPE_ROWS + 3 * bands, 0))).columns(with_shape))

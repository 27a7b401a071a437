"""A window of a scene as a 2-D image, for whatever looks at a pixel's neighbours."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from ..raster.grid import Window


class Reach(NamedTuple):
    """How much of the scene around a window its result depends on."""

    halo: int = 0  # pixels on each side
    step: int = 1  # the image starts on a multiple of this, so that coarser grids line up
    pixel_bytes: int = 0  # working memory for each pixel of the image
    fixed_bytes: int = 0  # and whatever its size

    def around(self, window: Window, scene: Window) -> Window:
        """The window with its halo, which stops at the scene's border."""
        col = max((window.col - self.halo) // self.step * self.step, scene.col)
        row = max((window.row - self.halo) // self.step * self.step, scene.row)
        right = min(-(-(window.right + self.halo) // self.step) * self.step, scene.right)
        bottom = min(-(-(window.bottom + self.halo) // self.step) * self.step, scene.bottom)
        return window._replace(col=col, row=row, width=right - col, height=bottom - row)


NO_REACH = Reach()


@dataclass(frozen=True)
class Image:
    values: np.ndarray  # float32 by band, row and column, scale and offset applied; 0 if not valid
    valid: np.ndarray  # by row and column: whether the pixel has a value in every band
    window: Window  # where it lies in the scene

    def slices(self, part: Window) -> tuple[slice, slice]:
        """The rows and columns of a part of the scene that lies inside the image."""
        col, row = part.col - self.window.col, part.row - self.window.row
        return slice(row, row + part.height), slice(col, col + part.width)

    def crop(self, part: Window) -> Image:
        rows, cols = self.slices(part)
        return Image(self.values[:, rows, cols], self.valid[rows, cols], part)

"""Reading a stack as images with a halo, and cutting it into windows that suit them."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from ..job import Job
from ..raster.grid import Window
from ..raster.reader import Block, Reader
from ..raster.runner import MEMORY_BYTES, checkpoint, map_windows
from ..raster.stack import WINDOW_BYTES, Stack
from ..raster.writer import TILE
from ..selection.places import Places
from .image import NO_REACH, Image, Reach
from .recipe import Recipe

SIDES = (1024, 768, 512, 256, 128, 64)  # of a window; each keeps in step with the outputs' tiles
CONVERT_VALUES = 2**18  # at a time, which stay in the cache

Read = Callable[[Stack, Window], Block]  # in place of reading the files, as from a cache


class ImageReader(Reader):
    """Gives a stack's bands, or with a recipe their features, to any thread."""

    def __init__(
        self, stack: Stack, recipe: Recipe | None = None, read: Read | None = None
    ) -> None:
        super().__init__(stack)
        self.stack, self._recipe, self._read = stack, recipe, read

    def read(self, window: Window) -> Block:
        return self._read(self.stack, window) if self._read else super().read(window)

    def read_as_stored(self, window: Window) -> Block:
        return self.read(window) if self._read else super().read_as_stored(window)

    def __enter__(self) -> ImageReader:
        return self

    def image(self, window: Window, reach: Reach = NO_REACH) -> Image:
        """The window with its halo. Features are right up to the halo's rim."""
        scene = self.stack.grid.whole
        window = reach.around(window, scene)
        if self._recipe is None:
            return self._gather(window, self._scaled)
        convert = partial(self._recipe.planes, scales=self.stack.scales, offsets=self.stack.offsets)
        planes = self._gather(self._recipe.reach.around(window, scene), convert)
        return self._recipe.features(planes, window)

    def _gather(self, window: Window, convert: Callable[[np.ndarray], np.ndarray]) -> Image:
        """Part by part, so that hundreds of bands are never held for more than a few pixels."""
        depth = len(convert(np.zeros((len(self.stack.bands), 1), self.stack.dtype)))
        values = np.empty((depth, *window.shape), np.float32)
        image = Image(values, np.empty(window.shape, bool), window)
        for part in self._parts(window):
            block, target = self.read(part), image.crop(part)
            target.valid[:] = ~block.missing().reshape(part.shape)
            rows = max(1, CONVERT_VALUES // (len(block.values) * part.width))
            for row in range(0, part.height, rows):
                checkpoint()
                raw = block.values[:, row * part.width : (row + rows) * part.width]
                with np.errstate(over="ignore", invalid="ignore"):  # from nodata only
                    target.values[:, row : row + rows] = convert(raw).reshape(depth, -1, part.width)
        if not image.valid.all():
            np.copyto(values, 0, where=~image.valid)
        return image

    def _parts(self, window: Window) -> list[Window]:
        """Cut along the files' blocks, so that none is decoded twice."""
        if window.size * self.stack.pixel_bytes <= WINDOW_BYTES:
            return [window]
        width, height = self.stack.window_size(WINDOW_BYTES)
        cells = (
            Window(col, row, width, height)
            for row in range(window.row // height * height, window.bottom, height)
            for col in range(window.col // width * width, window.right, width)
        )
        return [part for cell in cells if (part := cell.intersection(window))]

    def _scaled(self, raw: np.ndarray) -> np.ndarray:
        scales, offsets = self.stack.scales[:, None], self.stack.offsets[:, None]
        return raw if (scales == 1).all() and not offsets.any() else raw * scales + offsets


def features_at(stack: Stack, recipe: Recipe, ids: np.ndarray, job: Job) -> np.ndarray:
    """A row of features for each of the pixels `ids` (row * the grid's width + column)."""
    rows, cols = np.divmod(ids, stack.grid.width)
    side, memory = square_side(stack, NO_REACH, job, recipe)
    groups = Places.of(ids, stack.grid.width).clusters(recipe.context.halo, side)
    table = np.empty((len(ids), len(recipe.names)))

    def read(group: np.ndarray) -> np.ndarray:
        col, row = int(cols[group].min()), int(rows[group].min())
        across, down = cols[group] - col, rows[group] - row
        window = Window(col, row, int(across.max()) + 1, int(down.max()) + 1)
        return reader.image(window).values[:, down, across].T

    with ImageReader(stack, recipe) as reader, map_windows(read, groups, job, memory) as results:
        for group, values in results:
            table[group] = values
    return table


def square_windows(
    stack: Stack,
    reach: Reach,
    job: Job,
    part: Window | None = None,
    recipe: Recipe | None = None,
    wide: bool = False,
) -> tuple[list[Window], int]:
    """Windows that cover `part` or the scene, and the memory for one with its halo.

    Each window decodes the whole width of a file in compressed strips. For such a file, or if
    `wide`, they are flattened, so that fewer lie side by side.
    """
    part = part or stack.grid.whole
    side, memory = square_side(stack, reach, job, recipe)
    wide = wide or any(s.block[0] > 4 * side and not s.direct for s in stack.sources)
    height = min(side, TILE) if wide and stack.grid.width > 4 * side else side
    windows = stack.grid.part(part).windows(side * side // height, height)
    return [window.shifted(part.col, part.row) for window in windows], memory


def square_side(stack: Stack, reach: Reach, job: Job, recipe: Recipe | None) -> tuple[int, int]:
    """It does not depend on the number of threads, and so neither does any result."""
    depth = len(recipe.names if recipe else stack.bands)
    making = recipe.reach if recipe else NO_REACH

    def pixels(side: int) -> int:
        return min(side, stack.grid.width) * min(side, stack.grid.height)

    def memory(side: int) -> int:
        side += 2 * (reach.halo + reach.step - 1)
        read = pixels(side + 2 * making.halo)
        reading = 2 * min(read * stack.pixel_bytes, WINDOW_BYTES) + read * making.pixel_bytes
        working = max(reading, pixels(side) * reach.pixel_bytes)
        return 4 * depth * pixels(side) + working + reach.fixed_bytes

    # Where the halo alone fills the memory, smaller windows would only multiply the work.
    sides = [side for side in SIDES if side >= min(reach.halo + making.halo, SIDES[0])]
    side = next((side for side in sides if memory(side) <= MEMORY_BYTES // 2), sides[-1])
    side = min(side, math.isqrt(job.window_pixels))
    return side, memory(side)

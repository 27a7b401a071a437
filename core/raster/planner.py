"""The window planner: how to cut a scene, given what the work on one window needs."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..job import Job
from .grid import Window
from .reader import STRIP_BYTES, in_strips
from .runner import MEMORY_BYTES
from .stack import WINDOW_BYTES, Stack
from .tile import NO_REACH, Reach
from .writer import TILE

SIDES = (1024, 768, 512, 256, 128, 64)  # of a square; each keeps in step with the outputs' tiles
WORKING_BYTES = 64 * 2**20  # for one window of blocks; more only costs page faults
FEWEST_PIXELS = 2**13  # in a window: with fewer, the time goes to Python
WINDOWS_FOR_A_THREAD = 16  # so that the threads end together


class WindowPlan(NamedTuple):
    windows: list[Window]
    memory: int  # for the work on one


def plan_windows(
    stack: Stack, job: Job, reach: Reach = NO_REACH, part: Window | None = None, wide: bool = False
) -> WindowPlan:
    """Windows that cover `part` or the scene.

    They are whole blocks of the files, unless the work or the stack's steps look at neighbours.
    Then they are squares, whose halos cost least. Squares do not depend on the number of threads
    and, if `wide`, not on the files' layout either.
    """
    part = part or stack.grid.whole
    if reach.halo or stack.reach.halo:
        windows, memory = _squares(stack, job, reach, part, wide)
    elif stack.large_blocks:  # a window that lay across them would have each decoded again
        windows, memory = _blocks(stack, job, reach)
        return WindowPlan(list(filter(None, map(part.intersection, windows))), memory)
    else:
        windows, memory = _blocks(stack.crop(part), job, reach)
    return WindowPlan([window.shifted(part.col, part.row) for window in windows], memory)


def _blocks(stack: Stack, job: Job, reach: Reach) -> WindowPlan:
    if in_strips(stack):
        windows = stack.windows(min(job.window_pixels, WORKING_BYTES // max(reach.pixel_bytes, 1)))
        working = STRIP_BYTES + reach.pixel_bytes * windows[0].size + reach.fixed_bytes
        return WindowPlan(windows, stack.window_bytes(windows) + working)
    features = 4 * (len(stack.bands) + len(stack.names)) if stack.steps else 0
    working = reach.pixel_bytes + stack.reach.pixel_bytes + features
    affordable = (MEMORY_BYTES // job.threads - reach.fixed_bytes) // (
        3 * stack.pixel_bytes + working
    )
    affordable = min(affordable, WORKING_BYTES // max(working, 1))
    share = stack.grid.whole.size // (WINDOWS_FOR_A_THREAD * job.threads)
    windows = stack.windows(min(job.window_pixels, max(min(affordable, share), FEWEST_PIXELS)))
    memory = stack.window_bytes(windows) + working * windows[0].size + reach.fixed_bytes
    return WindowPlan(windows, memory)


def _squares(stack: Stack, job: Job, reach: Reach, part: Window, wide: bool) -> WindowPlan:
    side, memory = square_side(stack, job, reach)
    # A window decodes the whole width of a file in compressed strips, so fewer lie side by side.
    wide = wide or any(s.block[0] > 4 * side and not s.direct for s in stack.sources)
    height = min(side, TILE) if wide and stack.grid.width > 4 * side else side
    return WindowPlan(stack.grid.part(part).windows(side * side // height, height), memory)


def square_side(stack: Stack, job: Job, reach: Reach = NO_REACH) -> tuple[int, int]:
    """The side of the largest square that fits in memory with its halo, and that memory."""
    making = stack.reach
    held = 4 * len(stack.names) if stack.steps else 2 * stack.pixel_bytes

    def pixels(side: int) -> int:
        return min(side, stack.grid.width) * min(side, stack.grid.height)

    def memory(side: int) -> int:
        side += 2 * (reach.halo + reach.step - 1)
        read = pixels(side + 2 * making.halo)
        reading = 2 * min(read * stack.pixel_bytes, WINDOW_BYTES) + read * making.pixel_bytes
        working = max(reading, pixels(side) * reach.pixel_bytes)
        return held * pixels(side) + working + max(reach.fixed_bytes, making.fixed_bytes)

    # Where the halo alone fills the memory, smaller windows would only multiply the work.
    sides = [side for side in SIDES if side >= min(reach.halo + making.halo, SIDES[0])]
    side = next((side for side in sides if memory(side) <= MEMORY_BYTES // 2), sides[-1])
    side = min(side, math.isqrt(job.window_pixels))
    # A series is also read a whole block at a time, by as many threads as that leaves room for.
    return side, memory(side) + (
        stack.window_bytes([Window(0, 0, *stack.window_size(1))]) if stack.is_series else 0
    )

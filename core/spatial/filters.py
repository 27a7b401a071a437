"""Neighbourhood filters with a finite reach.

Each adds up a pixel's neighbours in an order that does not depend on where the array starts, so a
window with a halo gives the whole scene's result bit for bit. Running sums would not. Pixels that
are not valid must hold 0, and count for as little as those beyond the border.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ..raster.runner import checkpoint

FLOW = 1 / 3  # between two like pixels, so that a pass is a plain mean of three


def edge_preserving(
    planes: np.ndarray, valid: np.ndarray, edges: Sequence[float], radii: Sequence[int]
) -> Iterator[np.ndarray]:
    """Smooth the float32 `planes` in place, and give them as they are at each of the rising radii.

    This is Perona-Malik diffusion between pixels 1, 1, 2, 2, 4, 4... apart, so its cost grows with
    the logarithm of the radius. The first planes are the guide: for each, `edges` has the
    difference at which the flow of every plane falls to a quarter.
    """
    reached = passes = 0
    for radius in radii:
        while reached + (gap := 2 ** (passes // 2)) <= radius:
            _diffuse(planes, valid, edges, gap)
            reached, passes = reached + gap, passes + 1
        # The rest is done on a copy, so that no radius depends on which others were asked for.
        result = planes if radius in (reached, radii[-1]) else planes.copy()
        if radius > reached:
            _diffuse(result, valid, edges, radius - reached)
        yield result


def _diffuse(planes: np.ndarray, valid: np.ndarray, edges: Sequence[float], gap: int) -> None:
    """One pass along the rows and one down the columns, on flat arrays, which are quickest."""
    height, width = valid.shape
    rows, present = planes.reshape(len(planes), -1), valid.ravel()
    for shift, fits in ((gap, gap < width), (gap * width, gap < height)):
        if not fits:
            continue
        linked = present[:-shift] & present[shift:]
        if shift == gap < width:
            for col in range(width - gap, width):  # these would link to the next row
                linked[col::width] = False
        weights = _conductance(rows, edges, shift)
        weights *= linked
        flow = np.empty_like(weights)
        for row in rows:
            checkpoint()
            np.subtract(row[shift:], row[:-shift], out=flow)
            flow *= weights
            row[:-shift] += flow
            row[shift:] -= flow


def _conductance(rows: np.ndarray, edges: Sequence[float], shift: int) -> np.ndarray:
    total = np.ones(rows.shape[1] - shift, np.float32)
    step = np.empty_like(total)
    with np.errstate(over="ignore"):  # an infinite difference stops the flow, as it should
        for row, edge in zip(rows, edges):
            np.subtract(row[shift:], row[:-shift], out=step)
            step *= np.float32(1 / (edge * len(edges) ** 0.5))
            step *= step
            total += step
        total *= total
    return np.divide(np.float32(FLOW), total, out=total)


def window_sums(plane: np.ndarray, height: int, width: int) -> np.ndarray:
    """The sum of every rectangle of this size that fits, in the plane's own type."""
    return _run_sums(_run_sums(plane, height).T, width).T


def _run_sums(plane: np.ndarray, length: int) -> np.ndarray:
    """Sums of `length` rows, from sums of 1, 2, 4... rows."""
    count, start, size, total = len(plane) - length + 1, 0, 1, None
    while True:
        if length & size:
            part = plane[start : start + count]
            total, start = part if total is None else total + part, start + size
        if total is not None and start == length:
            return total
        plane, size = plane[:-size] + plane[size:], 2 * size


def box_sums(plane: np.ndarray, radius: int) -> np.ndarray:
    """The sum of the square around each pixel."""
    return window_sums(np.pad(plane, radius), 2 * radius + 1, 2 * radius + 1)


def local_statistics(planes: np.ndarray, valid: np.ndarray, radius: int) -> Iterator[np.ndarray]:
    """The mean and then the standard deviation of each plane, in the square around each pixel."""
    counts = np.maximum(box_sums(valid.astype(np.uint16), radius), 1)
    for plane in planes:
        checkpoint()
        exact = plane.astype(np.float64)
        mean = box_sums(exact, radius) / counts
        yield mean
        yield np.sqrt(np.maximum(box_sums(exact * exact, radius) / counts - mean * mean, 0))

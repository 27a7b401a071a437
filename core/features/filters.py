"""Neighbourhood filters with a finite reach, and co-occurrence texture.

Each adds up a pixel's neighbours in an order that does not depend on where the array starts, so a
window with a halo gives the whole scene's result bit for bit. Running sums would not. Pixels that
are not valid must hold 0, and count for as little as those beyond the border.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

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


FLAT = 1e-3  # a variance that counts as none, where the scene's is 1
EDGE_MEASURES = ("edge", "roughness", "direction")


def multiscale(
    planes: np.ndarray, valid: np.ndarray, inner: tuple[slice, slice], out: np.ndarray
) -> None:
    """Colour, texture and edges within 2, 4, 8... pixels, of float32 planes of unit variance.

    `out` takes them for the `inner` pixels, by scale and measure. Each scale has the blur of every
    plane, the log of every plane's variance, and the first plane's EDGE_MEASURES: the log slope of
    its blur, the log mean of its squared slope, and the coherence of its structure tensor, which
    is 1 where all edges are parallel.
    """
    count, scales = len(planes), len(out)
    rim = tuple(slice(max(each.start - 1, 0), each.stop + 1) for each in inner)  # for the slopes
    within = tuple(slice(a.start - b.start, a.stop - b.start) for a, b in zip(inner, rim))
    weights = [np.maximum(each[rim], np.float32(1e-20)) for each in _blurs(valid, scales)]

    def means(plane: np.ndarray) -> Iterator[np.ndarray]:
        return (sums[rim] / weight for sums, weight in zip(_blurs(plane, scales), weights))

    # One plane at a time goes through all the scales, while it is in the processor's cache.
    for at, plane in enumerate(planes):
        for scale, (blurred, squares) in enumerate(zip(means(plane), means(plane * plane))):
            out[scale, at] = blurred[within]
            squares -= blurred * blurred
            np.maximum(squares, 0, out=squares)
            squares += FLAT
            np.log(squares[within], out=out[scale, count + at])
            if at == 0:
                down, across = _slopes(blurred, valid[rim])
                out[scale, -3] = np.log((down * down + across * across) * 4**scale + FLAT)[within]
    down, across = _slopes(planes[0], valid)
    tensor = down * down + across * across, down * down - across * across, 2 * down * across
    for measures, energy, straight, diagonal in zip(out, *map(means, tensor)):
        energy += FLAT
        measures[-2] = np.log(energy)[within]
        measures[-1] = (np.sqrt(straight * straight + diagonal * diagonal) / energy)[within]


def _slopes(plane: np.ndarray, valid: np.ndarray) -> np.ndarray:
    """Central differences, down and across. They are 0 beside a gap."""
    slopes = np.zeros((2, *plane.shape), np.float32)
    np.subtract(plane[2:], plane[:-2], out=slopes[0, 1:-1])
    np.subtract(plane[:, 2:], plane[:, :-2], out=slopes[1, :, 1:-1])
    if not valid.all():
        slopes[0, 1:-1] *= valid[2:] & valid[1:-1] & valid[:-2]
        slopes[1, :, 1:-1] *= valid[:, 2:] & valid[:, 1:-1] & valid[:, :-2]
    return slopes


def _blurs(plane: np.ndarray, scales: int) -> Iterator[np.ndarray]:
    """Sums with the weights 1, 2, 1 on pixels 1, 2, 4... apart: the à trous algorithm.

    Each overwrites the last. They are 16 times as large at each scale, and end at the plane's size.
    """
    sums = np.multiply(plane, np.float32(16.0**-scales), order="C")
    pairs = np.empty_like(sums)
    flat, flat_pairs = sums.ravel(), pairs.ravel()
    for gap in (2**scale for scale in range(scales)):
        checkpoint()
        # Flat arrays are quickest. Where they run on into the next line, the ends are put right.
        for lines, paired, shift in ((sums, pairs, gap * sums.shape[1]), (sums.T, pairs.T, gap)):
            np.add(flat[:-shift], flat[shift:], out=flat_pairs[:-shift])
            paired[-gap:] = lines[-gap:]
            first = lines[:gap] + paired[:gap]
            np.add(flat_pairs[:-shift], flat_pairs[shift:], out=flat[shift:])
            lines[:gap] = first
        yield sums


MEASURES = ("contrast", "homogeneity", "correlation", "entropy")
LEVELS = 32
COARSE = 8  # levels for entropy: a small window cannot fill a finer matrix
# The two ends of the pairs across, down and on both diagonals.
DIRECTIONS = (
    (np.s_[:, :-1], np.s_[:, 1:]),
    (np.s_[:-1], np.s_[1:]),
    (np.s_[:-1, :-1], np.s_[1:, 1:]),
    (np.s_[:-1, 1:], np.s_[1:, :-1]),
)


def texture(levels: np.ndarray, valid: np.ndarray, radius: int) -> list[np.ndarray]:
    """The MEASURES of the square around each pixel. A pixel with no pair in it counts as flat.

    The matrix is symmetric and pools the four directions at a distance of one pixel. It is never
    built: each measure is a sum over pairs of pixels, which `window_sums` gives for all at once.
    """
    levels, valid = np.pad(levels.astype(np.int32), radius), np.pad(valid, radius)
    pairs = [(levels[a], levels[b], valid[a] & valid[b]) for a, b in DIRECTIONS]

    def total(term: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> np.ndarray:
        checkpoint()
        terms = [term(one, other) * both for one, other, both in pairs]
        return _pooled(terms, radius).astype(np.float64)

    count = total(lambda one, other: np.ones_like(one))
    some = np.maximum(count, 1)
    contrast = total(lambda one, other: (one - other) ** 2) / some
    unlikeness = total(lambda one, other: 1 - 1 / (1 + (one - other) ** 2)) / some
    mean = total(np.add) / (2 * some)
    variance = total(lambda one, other: one * one + other * other) / (2 * some) - mean * mean
    correlation = 1 - contrast / (2 * np.maximum(variance, 1e-9))
    return [contrast, 1 - unlikeness, correlation, _entropy(pairs, some, radius)]


def _pooled(terms: list[np.ndarray], radius: int) -> np.ndarray:
    """Each square's sum over the pairs that lie wholly inside it."""
    across, down, falling, rising = terms
    side = 2 * radius + 1
    straight = window_sums(across, side, side - 1) + window_sums(down, side - 1, side)
    return straight + window_sums(falling + rising, side - 1, side - 1)


def _entropy(
    pairs: list[tuple[np.ndarray, np.ndarray, np.ndarray]], count: np.ndarray, radius: int
) -> np.ndarray:
    """In nats. A pair of unlike levels is shared between two cells of the matrix."""
    cells = []
    for one, other, both in pairs:
        low, high = (end(one, other) // (LEVELS // COARSE) for end in (np.minimum, np.maximum))
        cells.append(np.where(both, low * COARSE + high, COARSE**2).astype(np.uint8))
    most = 4 * (2 * radius + 1) ** 2
    sizes, dtype = np.arange(most + 1.0), np.min_scalar_type(most)
    logs = np.log(np.maximum(sizes, 1))
    tables = sizes * logs, sizes * (logs - np.log(2))
    total = np.zeros(count.shape)
    for low, high in zip(*np.triu_indices(COARSE)):
        checkpoint()
        marks = [each == int(low * COARSE + high) for each in cells]
        if any(each.any() for each in marks):
            total += tables[int(low != high)][_pooled([m.astype(dtype) for m in marks], radius)]
    return np.maximum(logs[count.astype(np.intp)] - total / count, 0)

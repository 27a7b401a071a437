"""Array routines that many parts share. Pixels are columns throughout."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np

# OpenBLAS starts its own threads for products of more multiplications than this, and they would
# fight the tile runner's. Staying below it needs no setting that affects the whole process.
SERIAL_PRODUCT = 2**18
DEEPEST = 2048  # terms in one sum, beyond which the tiles would be too small


def product(weights: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """`weights @ pixels` in the pixels' type, as one batch of small single-threaded products."""
    weights = weights.astype(pixels.dtype, copy=False)
    (rows, depth), columns = weights.shape, pixels.shape[1]
    if rows * depth * columns <= SERIAL_PRODUCT:
        return weights @ pixels
    if depth > DEEPEST:
        return _deep_product(weights, pixels)
    result = np.empty((rows, columns), pixels.dtype)
    tile_height, tile_width = _tile_shape(rows, depth)
    for down, height in _spans(rows, tile_height):
        left = weights[down].reshape(-1, 1, height, depth)
        for across, width in _spans(columns, tile_width):
            right = pixels[:, across].reshape(depth, -1, width).transpose(1, 0, 2)
            tiles = result[down, across].reshape(len(left), height, -1, width)
            np.matmul(left, right, out=tiles.transpose(0, 2, 1, 3))
    return result


def _deep_product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """For sums over many pixels, which are taken in stretches."""
    total = np.zeros((len(left), right.shape[1]), right.dtype)
    if (step := SERIAL_PRODUCT // total.size) < 32:
        return sum((product(left[:, at], right[at]) for at in parts_of(len(right), 256)), total)
    for span, size in _spans(len(right), step):
        stretches = left[:, span].reshape(len(left), -1, size).transpose(1, 0, 2)
        total += (stretches @ right[span].reshape(-1, size, right.shape[1])).sum(axis=0)
    return total


def tiled_product(weights: np.ndarray, tiles: np.ndarray) -> np.ndarray:
    """Each tile of pixels (a row each) times its own weights: a column for each pixel."""
    (count, rows, depth), width = weights.shape, tiles.shape[1]
    result = np.empty((rows, count, width), tiles.dtype)
    for down, height in _spans(rows, max(8, SERIAL_PRODUCT // (depth * width) // 8 * 8)):
        left = weights[:, down].reshape(count, -1, height, depth)
        target = result[down].reshape(-1, height, count, width).transpose(2, 0, 1, 3)
        np.matmul(left, tiles.transpose(0, 2, 1)[:, None], out=target)
    return result.reshape(rows, -1)


@lru_cache(maxsize=256)
def _tile_shape(rows: int, depth: int) -> tuple[int, int]:
    """Squarish, in multiples of 8 to fill the vector registers."""
    area = SERIAL_PRODUCT // depth
    height = min(rows, max(8, math.isqrt(area) // 8 * 8))
    return height, max(8, area // height // 8 * 8)


def _spans(length: int, step: int) -> list[tuple[slice, int]]:
    """The stretch that whole steps cover, and the rest, each with its step."""
    whole = length // step * step
    spans = [(slice(0, whole), step), (slice(whole, length), length - whole)]
    return [(span, size) for span, size in spans if span.stop > span.start]


@contextmanager
def unbuffered() -> Iterator[None]:
    """To broadcast over rows that are shorter than its buffer, NumPy first copies them there,
    which can take five times as long as the operation. The setting is the thread's own."""
    before = np.setbufsize(1024)
    try:
        yield
    finally:
        np.setbufsize(before)


def columns_of(values: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """`values[:, chosen]`, taken in the order in which the values lie in memory."""
    return values.T.take(chosen, 0).T if values.flags.f_contiguous else values.take(chosen, 1)


def parts_of(length: int, step: int) -> list[slice]:
    return [slice(start, start + step) for start in range(0, length, step)]


def even_parts(length: int, most: int) -> list[slice]:
    """As few parts as can each be at most so long, without a short one at the end."""
    count = -(-length // most)
    return [slice(length * at // count, length * (at + 1) // count) for at in range(count)]


def rounding(terms: int) -> float:
    """A bound on the float32 error between two sums of products, as a share of their magnitude."""
    return (4 + math.sqrt(terms)) * float(np.finfo(np.float32).eps)


def largest(pixels: np.ndarray) -> float:
    """The largest magnitude."""
    return max(float(pixels.max()), 0 if pixels.dtype.kind == "u" else -float(pixels.min()))


def squared_norms(vectors: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", vectors, vectors)


def first_marked(marks: np.ndarray) -> np.ndarray:
    """The first true row of each column: far quicker than `argmax` down a short axis."""
    countdown = np.arange(len(marks), 0, -1, dtype=np.min_scalar_type(len(marks) + 1))
    return len(marks) - (marks.view(np.uint8) * countdown[:, None]).max(axis=0)


def first_highest(scores: np.ndarray) -> np.ndarray:
    return first_marked(scores == scores.max(axis=0))


def top_two(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's highest and second highest, in floats."""
    best, second = np.full((2, scores.shape[1]), -np.inf, np.result_type(scores, np.float32))
    for row in scores:
        np.maximum(second, np.minimum(best, row), out=second)
        np.maximum(best, row, out=best)
    return best, second


def leads(scores: np.ndarray) -> np.ndarray:
    """Of each column's highest over its second highest."""
    return np.subtract(*top_two(scores))


def order_keys(values: np.ndarray) -> np.ndarray:
    """Whole numbers under 2**32 in the order of float32 values. Adding 0 makes -0 positive."""
    bits = (values + np.float32(0)).view(np.int32)
    bits ^= bits >> 31 | np.int32(-(2**31))
    return bits.view(np.uint32).astype(np.int64)


def places_in_runs(ordered: np.ndarray) -> np.ndarray:
    """How many equal values come before each of some sorted ones."""
    return np.arange(len(ordered)) - np.searchsorted(ordered, ordered)


def softmax(scores: np.ndarray) -> np.ndarray:
    # The floor only spares exp its slow path; anything below it is 0 in float32.
    weights = np.exp(np.maximum(scores - scores.max(axis=0), -200))
    return weights / weights.sum(axis=0)


def union_find(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For each of `count` items, the lowest one that a chain of these links leads to."""
    roots = np.arange(count, dtype=np.int32)
    while len(first):
        roots[np.maximum(first, second)] = np.minimum(first, second)
        while not np.array_equal(further := roots[roots], roots):
            roots = further
        first, second = roots[first], roots[second]
        apart = first != second
        first, second = first[apart], second[apart]
    return roots


FILL_MAGNITUDE = 1e18  # no measurement is this large; fills such as -3.4e38 and -9.2e18 are
LONG_RUN = 4096  # values


def measured(values: np.ndarray) -> np.ndarray:
    """False for NaN, infinity and huge fill values."""
    if values.dtype.kind != "f":
        return np.ones(values.shape, bool)
    return np.abs(values) < min(FILL_MAGNITUDE, float(np.finfo(values.dtype).max))


def extremes(values: np.ndarray) -> np.ndarray:
    """Each row's least value, and its greatest, however the array lies in memory."""
    (rows, count), step = values.shape, max(LONG_RUN // len(values), 1)
    if values.flags.f_contiguous and count > step:  # NumPy is slow along the short runs
        runs, rest = values.T[: count // step * step].reshape(-1, step * rows), values.T[-step:]
        values = np.vstack([runs.min(axis=0), runs.max(axis=0), rest.ravel()]).reshape(-1, rows).T
    return np.array([values.min(axis=1), values.max(axis=1)])


def squared_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """From each row of `first` (down) to each row of `second` (across)."""
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1)
    return np.maximum(squares - 2 * product(first, second.T), 0)

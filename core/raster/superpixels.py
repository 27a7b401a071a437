"""Superpixels: small, connected groups of similar pixels.

This is k-means over values and position, as in SLIC, with one change. Seeds sit on a lattice that
is fixed to the scene, and a pixel may only join one of the four around it. Nothing then travels
more than one cell in a round, so a window with a halo gives the superpixels of the whole scene.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..kernels import union_find
from .runner import checkpoint

NONE = -1  # the label of a pixel without a value
ROUNDS = 4
SMALLEST = 1 / 6  # pieces under this share of a cell go to their neighbours
CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))  # a cell's seeds, as (down, across)


class Borders(NamedTuple):
    """Each pair of superpixels that touch, once, with `first` < `second`."""

    first: np.ndarray
    second: np.ndarray
    lengths: np.ndarray  # in pixel sides


@dataclass(frozen=True)
class Superpixels:
    labels: np.ndarray  # by row and column; numbered from 0 in the order of their first pixels
    anchors: np.ndarray  # each one's first pixel, as row * width + column: a name for any window

    @property
    def count(self) -> int:
        return len(self.anchors)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self._bins, minlength=self.count + 1)[1:]

    def sums(self, values: np.ndarray) -> np.ndarray:
        """A row for each band of `values` and a column for each superpixel."""
        return np.array([np.bincount(self._bins, b.ravel(), self.count + 1)[1:] for b in values])

    def means(self, values: np.ndarray) -> np.ndarray:
        return (self.sums(values) / self.sizes).astype(np.float32)

    def borders(self) -> Borders:
        keys = []
        for one, other in (
            (self.labels[:, :-1], self.labels[:, 1:]),
            (self.labels[:-1], self.labels[1:]),
        ):
            differ = one != other
            one, other = one[differ].astype(np.int64), other[differ]
            keys.append(np.minimum(one, other) * self.count + np.maximum(one, other))
        pairs = np.concatenate(keys)
        pairs, lengths = np.unique(pairs[pairs >= 0], return_counts=True)
        return Borders(*np.divmod(pairs, max(self.count, 1)), lengths)

    @cached_property
    def _bins(self) -> np.ndarray:
        return self.labels.ravel().astype(np.intp) + 1


def span(size: int) -> int:
    """The greatest width or height of a superpixel."""
    return 2 * size + 2 * _growth(size)


def halo(size: int) -> int:
    """Superpixels that come this far inside a window are exactly those of the whole scene."""
    return (ROUNDS + 2) * size + _growth(size) + span(size)


def superpixels(
    values: np.ndarray,
    valid: np.ndarray,
    size: int,
    compactness: float = 1.0,
    origin: tuple[int, int] = (0, 0),
) -> Superpixels:
    """Divide the `valid` pixels of `values` (bands, rows, columns) into groups about `size` wide.

    The values should be centred and scaled alike in every window. `compactness` is the difference
    in values that counts as much as a distance of `size` pixels. `origin` is the column and row of
    the scene at which the arrays start.
    """
    lattice = _Lattice(valid.shape, size, origin)
    seeds, colours = _cluster(lattice, values, valid, compactness)
    pieces = connected_pieces(np.where(valid, seeds, NONE))
    return _absorb_scraps(pieces, values, colours[:, seeds.ravel()[pieces.anchors]], size)


def connected_pieces(labels: np.ndarray) -> Superpixels:
    """The groups of equal labels that share a side. Negative labels belong to none."""
    starts = np.ones(labels.shape, bool)
    np.not_equal(labels[:, 1:], labels[:, :-1], out=starts[:, 1:])
    runs = np.cumsum(starts, dtype=np.int32).reshape(labels.shape) - 1
    joined = (labels[1:] == labels[:-1]) & (starts[1:] | starts[:-1]) & (labels[1:] >= 0)
    firsts = np.flatnonzero(starts)
    roots = union_find(len(firsts), runs[:-1][joined], runs[1:][joined])
    labelled = labels.ravel()[firsts] >= 0
    heads = labelled & (roots == np.arange(len(roots)))
    numbers = np.where(labelled, np.cumsum(heads)[roots] - 1, NONE).astype(np.int32)
    return Superpixels(numbers[runs], firsts[heads])


class _Lattice:
    """The square cells that cover a window. Each has a seed at every corner."""

    def __init__(self, shape: tuple[int, ...], size: int, origin: tuple[int, int]) -> None:
        left, top = ((start + size // 2) % size for start in origin)
        self.size = size
        self.rows, self.cols = -(-(top + shape[0]) // size), -(-(left + shape[1]) // size)
        self._inside = np.s_[top : top + shape[0], left : left + shape[1]]

    def cut(self, image: np.ndarray) -> np.ndarray:
        """By cell row, cell column and pixel, with zeros outside the window."""
        whole = np.zeros((self.rows * self.size, self.cols * self.size), np.float32)
        whole[self._inside] = image
        cells = whole.reshape(self.rows, self.size, self.cols, self.size).swapaxes(1, 2)
        return cells.reshape(self.rows, self.cols, -1)

    def join(self, cells: np.ndarray) -> np.ndarray:
        whole = cells.reshape(self.rows, self.cols, self.size, self.size).swapaxes(1, 2)
        return whole.reshape(self.rows * self.size, -1)[self._inside]

    def corner(self, seeds: np.ndarray, at: int) -> np.ndarray:
        """The view of `seeds` that has each cell's seed at one corner."""
        down, across = CORNERS[at]
        return seeds[down : down + self.rows, across : across + self.cols]


def _cluster(
    lattice: _Lattice, values: np.ndarray, valid: np.ndarray, compactness: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's seed, and the seeds' mean values."""
    size = lattice.size
    # Positions count from the cell's corner, so that they round alike in every window.
    places = (np.indices((size, size)).reshape(2, -1) + 0.5) / size
    present = lattice.cut(valid)
    pixels = np.empty((lattice.rows, lattice.cols, len(values) + 3, size * size), np.float32)
    for at, band in enumerate(values):
        pixels[:, :, at] = lattice.cut(np.where(valid, band, 0))
    pixels[:, :, -3:-1] = present[:, :, None] * (places * compactness).astype(np.float32)
    pixels[:, :, -1] = present
    shifts = np.zeros((4, pixels.shape[2]), np.float32)
    shifts[:, -3:-1] = np.multiply(CORNERS, compactness)
    choices = (2 * (places[0] >= 0.5) + (places[1] >= 0.5)).astype(np.uint8)
    for _ in range(ROUNDS):
        checkpoint()
        centres = _centres(lattice, pixels, choices, shifts)
        choices = _nearest(lattice, pixels, centres, shifts)
    numbers = np.arange(centres[..., 0].size, dtype=np.int32).reshape(centres.shape[:2])
    steps = np.array([numbers[corner] for corner in CORNERS])
    seeds = lattice.join(numbers[:-1, :-1, None] + steps[choices])
    return seeds, centres.reshape(numbers.size, -1)[:, :-3].T


def _centres(
    lattice: _Lattice, pixels: np.ndarray, choices: np.ndarray, shifts: np.ndarray
) -> np.ndarray:
    """Each seed's mean values and position, then 1, or 0 if it has no pixels."""
    members = choices[..., None, :] == np.arange(4, dtype=np.uint8)[:, None]
    sums = members.astype(np.float32) @ pixels.swapaxes(2, 3)
    sums -= sums[..., -1:] * shifts
    totals = np.zeros((lattice.rows + 1, lattice.cols + 1, sums.shape[3]), np.float32)
    for at in range(4):
        lattice.corner(totals, at)[...] += sums[:, :, at]
    return totals / np.maximum(totals[..., -1:], 1)


def _nearest(
    lattice: _Lattice, pixels: np.ndarray, centres: np.ndarray, shifts: np.ndarray
) -> np.ndarray:
    """The corner whose centre is closest to each pixel."""
    weights = np.stack([lattice.corner(centres, at) for at in range(4)], axis=2) + shifts
    lengths = np.square(weights[..., :-1]).sum(axis=3)
    weights[..., -1] = np.where(weights[..., -1] > 0, -lengths / 2, -1e30)
    a, b, c, d = np.moveaxis(weights @ pixels, 2, 0)
    lower = np.maximum(c, d) > np.maximum(a, b)
    return lower.view(np.uint8) * np.uint8(2) + ((lower & (d > c)) | (~lower & (b > a)))


def _absorb_scraps(
    pieces: Superpixels, values: np.ndarray, colours: np.ndarray, size: int
) -> Superpixels:
    """Give the pixels of tiny pieces, from the outside in, to the neighbour most like them."""
    is_whole = np.append(pieces.sizes >= SMALLEST * size * size, False)
    labels = np.pad(pieces.labels, 1, constant_values=NONE)
    flat, width = labels.ravel(), labels.shape[1]
    loose = np.flatnonzero(~is_whole[flat] & (flat != NONE))
    sides = np.array([-width, -1, 1, width])[:, None]
    for _ in range(_growth(size)):
        checkpoint()
        around = flat[loose + sides]
        reached = is_whole[around].any(axis=0)
        around, (rows, cols) = around[:, reached], np.divmod(loose[reached], width)
        distances = np.where(is_whole[around], np.float32(0), np.float32(np.inf))
        for band, colour in zip(values, colours):
            distances += np.square(colour[around] - band[rows - 1, cols - 1])
        flat[loose[reached]] = around[distances.argmin(axis=0), np.arange(len(rows))]
        loose = loose[~reached]
    return connected_pieces(labels[1:-1, 1:-1])


def _growth(size: int) -> int:
    return (size + 1) // 2

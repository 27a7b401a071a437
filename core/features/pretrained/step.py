"""The feature step: a network's description of each place, and the colour around each pixel."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from ...job import Job
from ...kernels import product
from ...language import tr
from ...raster.grid import Grid, Window
from ...raster.runner import checkpoint, map_windows, side_by_side
from ...raster.scene_sample import sample_scene
from ...raster.stack import Stack
from ...raster.tile import Reach, Step, Tile
from ..filters import box_sums, edge_preserving
from ..registry import NewerFormatError
from ..union import FeatureUnion
from .chips import Chips, Layout, Memo, averaged, centres, shrinking, stretched
from .networks import Tensors, interpolated
from .weights import NETWORKS, Network

COMPONENTS = 24
RADII = (1, 4, 16)  # for the colours, at the working scale
EDGE = 0.05  # the step in colour that parts two things, where black to white is 1
COLOURS = ("Brightness", "Red-blue", "Greenness", "Roughness")
CLIPPED = 0.5  # per cent of the values, at each end of the stretch
QUARTETS = 6  # blocks of chips that the components are fitted to
RIDGE = 4.0  # on the disagreement between chips, in units of a channel's variance
PIXEL_SECONDS = 0.6  # of one core for a megapixel, beside the network
CHIP_BYTES = 40 * 2**20  # to run a network on one


@dataclass(frozen=True, eq=False)
class PretrainedFeatures(Step):
    """It takes three bands. A chip is far wider than any halo could be, so the step reads the chips
    itself, from the scene that it was fitted to or that `on_scene` was given."""

    kind, is_learned, mixes_units = "pretrained", True, True

    network: Network
    limits: np.ndarray
    axes: np.ndarray  # by component and channel
    centre: np.ndarray  # of each component
    tensors: Tensors = field(default_factory=dict)
    chips: Chips | None = None
    # By content, so that it can outlast a scene: the map and each preview reuse the training's.
    seen: Memo = field(default_factory=Memo)

    @classmethod
    def fit(cls, network: Network, stack: Stack, job: Job) -> PretrainedFeatures:
        tensors, sample = network.weights.read(), sample_scene(stack, job.stage(0, 0))
        limits = np.percentile(sample.values, [CLIPPED, 100 - CLIPPED])
        if limits[0] == limits[1]:
            limits += [-1, 1]
        chips = Chips(stack, network, limits, Layout.of(network, stack.grid))
        places = zip(*np.divmod(sample.ids[:200], stack.grid.width))
        quartets = list(dict.fromkeys(chips.layout.quartet_at(*place) for place in places))
        chosen = list(dict.fromkeys(chip for each in quartets[:QUARTETS] for chip in each))

        def describe(chip: Window) -> tuple[bytes, np.ndarray] | None:
            image = chips.image(chip)
            return None if image is None else (_digest(image), network.forward(tensors, image))

        with map_windows(describe, chosen, job, CHIP_BYTES) as results:
            found = {chip: result for chip, result in results if result}
        axes, centre = _components({chip: cells for chip, (_, cells) in found.items()})
        step = cls(network, limits, axes, centre, tensors, chips)
        for digest, cells in found.values():
            step.seen.get(digest, partial(step._reduced, cells))
        return step

    def on_scene(self, stack: Stack, job: Job) -> PretrainedFeatures:
        if not self.tensors:  # a model from a file; its other scenes need not read them again
            object.__setattr__(self, "tensors", self.network.weights.read())
        job.info(time_needed(self.network, stack.grid, job.threads))
        layout = Layout.of(self.network, stack.grid)
        return replace(self, chips=Chips(stack, self.network, self.limits, layout))

    @property
    def names(self) -> list[str]:
        colours = [f"{name} {size}" for size in ("fine", "medium", "wide") for name in COLOURS]
        return [*(f"Pretrained {at + 1}" for at in range(len(self.axes))), *colours]

    @property
    def reach(self) -> Reach:
        shrink = self.chips.layout.shrink if self.chips else 1
        halo = (RADII[0] + RADII[-1] + 2) * shrink
        return Reach(halo, 1, 8 * len(self.names) // shrink**2, CHIP_BYTES)

    def condense(self, tile: Tile) -> Tile:
        return stretched(tile, self.limits)

    def apply(self, tile: Tile, window: Window) -> Tile:
        valid = tile.valid[tile.window.slices(window)]
        if not (self.chips and valid.any()):  # without a scene, a model's file is being tried out
            return Tile.of(np.zeros((len(self.names), *window.shape), np.float32), valid, window)
        shrink = self.chips.layout.shrink
        coarse = averaged(tile, shrink)
        planes = self._features(self.chips, coarse)
        if shrink == 1:
            return Tile.of(planes, tile.valid, tile.window).crop(window)
        rows, cols = centres(window, shrink)
        planes = interpolated(planes, rows - coarse.window.row, cols - coarse.window.col)
        return Tile.of(planes, valid, window)

    def plain(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name).tolist() for name in ("limits", "axes", "centre")}
        weights = self.network.weights
        return {"weights": weights.repository, "sha256": weights.sha256, **arrays}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> PretrainedFeatures:
        known = {each.weights.sha256: each for each in NETWORKS.values()}
        if not (network := known.get(plain["sha256"])):
            raise NewerFormatError(tr("It was made by a newer Spectracover. Update the plugin."))
        centre = np.array(plain["centre"], np.float32).reshape(-1)
        axes = np.array(plain["axes"], np.float32).reshape(len(centre), network.channels)
        return cls(network, np.array(plain["limits"], float).reshape(2), axes, centre)

    def _features(self, chips: Chips, tile: Tile) -> np.ndarray:
        """At the working scale. Cells blur edges, so the components are smoothed within things."""
        guide = list(_means(tile.planes, tile.valid, RADII[0]))
        planes = np.vstack([guide, self._at_pixels(chips, tile.window)])
        smooth = next(edge_preserving(planes, tile.valid, [EDGE] * 3, RADII[-1:]))
        return np.array([*smooth[3:], *_colours(tile)], np.float32)

    def _at_pixels(self, chips: Chips, window: Window) -> np.ndarray:
        """The components, blended where chips overlap and interpolated between the cells."""
        layout, (rows, cols) = chips.layout, centres(window, self.network.cell)
        top, left = int(rows[0]), int(cols[0])
        bottom = min(int(rows[-1]) + 2, layout.whole.height)
        right = min(int(cols[-1]) + 2, layout.whole.width)
        area = Window(left, top, right - left, bottom - top)
        sums = np.zeros((len(self.axes), *area.shape), np.float32)
        weights = np.zeros(area.shape, np.float32)

        # Neighbouring windows share chips. Each does those that are free before it waits for any.
        works = {chip: partial(self._described, chips, chip) for chip in layout.chips_in(area)}
        side_by_side(lambda chip: chips.described.prepare(chip, works[chip]), list(works))
        for chip, work in works.items():
            cells = chips.described.get(chip, work)
            there, here = _shared(chip, area)
            fading = layout.fading(chip)[there[1:]]
            sums[here] += cells[there] * fading
            weights[here[1:]] += fading
        return interpolated(sums / weights, rows - top, cols - left)

    def _described(self, chips: Chips, chip: Window) -> np.ndarray:
        if (image := chips.image(chip)) is None:
            return np.zeros((len(self.axes), *chip.shape), np.float32)
        return self.seen.get(
            _digest(image), lambda: self._reduced(self.network.forward(self.tensors, image))
        )

    def _reduced(self, cells: np.ndarray) -> np.ndarray:
        components = product(self.axes, cells.reshape(len(cells), -1)) - self.centre[:, None]
        return components.reshape(-1, *cells.shape[1:])


def pretrained_columns(union: FeatureUnion) -> np.ndarray:
    """Marks the features that come from this step."""
    return np.array(
        [isinstance(union.branches[at].step, PretrainedFeatures) for at, _ in union.columns]
    )


def time_needed(network: Network, grid: Grid, threads: int) -> str:
    """Counted from the size, for an ordinary computer. Memory limits the threads."""
    cells = grid.whole.size / (network.cell * shrinking(grid)) ** 2
    seconds = (cells * network.seconds + grid.whole.size * PIXEL_SECONDS) / 1e6 / min(threads, 4)
    if seconds < 100:
        return tr("{} needs about {} s for the whole image.", network.title, math.ceil(seconds))
    return tr("{} needs about {:,.0f} min for the whole image.", network.title, seconds / 60)


def _digest(image: np.ndarray) -> bytes:
    return hashlib.sha256(repr(image.shape).encode() + image.tobytes()).digest()


def _shared(first: Window, second: Window) -> list[tuple[slice, ...]]:
    """Where their common cells are in the planes of each. Empty if they have none."""
    common = first.intersection(second)
    return [(slice(None), *each.slices(common)) for each in (first, second)] if common else []


def _components(described: dict[Window, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The axes that vary most over the scene, and least between two chips of the same ground.

    This is the minimum noise fraction (Green et al. 1988). Plain principal components would also
    tell which chip a cell is in, and where in it, and so draw the chips on the map.
    """
    planes = list(described.values())
    cells = np.hstack([each.reshape(len(each), -1) for each in planes])
    mean, gain = cells.mean(axis=1), 1 / (cells.std(axis=1) + 1e-3)
    differences = [np.zeros((len(cells), 1), np.float32)]  # a small scene is one chip
    for first, second in combinations(described, 2):
        if shared := _shared(first, second):
            difference = described[first][shared[0]] - described[second][shared[1]]
            differences.append(difference.reshape(len(cells), -1))

    def moments(columns: np.ndarray) -> np.ndarray:
        return product(columns, columns.T) * np.outer(gain, gain).astype(float) / columns.shape[1]

    cells -= mean[:, None]
    noise = moments(np.hstack(differences)) + RIDGE * np.eye(len(cells))
    whiten = np.linalg.inv(np.linalg.cholesky(noise))
    axes = np.linalg.eigh(whiten @ moments(cells) @ whiten.T)[1].T[::-1][:COMPONENTS] @ whiten
    axes *= np.sign(axes.sum(axis=1, keepdims=True)) * gain
    return axes.astype(np.float32), (axes @ mean).astype(np.float32)


def _means(planes: Iterable[np.ndarray], valid: np.ndarray, radius: int) -> Iterator[np.ndarray]:
    checkpoint()
    counts = box_sums(valid.astype(np.float32), radius).clip(1)
    return (box_sums(plane, radius) / counts for plane in planes)


def _colours(tile: Tile) -> Iterator[np.ndarray]:
    """The COLOURS at each radius. A network pays little heed to colour, and its cells are wide."""
    red, green, blue = tile.planes
    brightness = (red + green + blue) / 3
    planes = brightness, red - blue, green - (red + blue) / 2, brightness**2
    for radius in RADII:
        *means, squares = _means(planes, tile.valid, radius)
        yield from means
        yield np.sqrt((squares - means[0] ** 2).clip(0))

"""A tile, which is one window's values, and the steps that turn tiles of bands into features."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Optional, cast

import numpy as np

from ..job import Job
from ..kernels import columns_of, parts_of
from .grid import Window
from .runner import checkpoint

if TYPE_CHECKING:
    from .stack import Stack

CACHED_VALUES = 2**18  # converted at a time, so that they stay in the processor's cache


Gap = Optional[np.ndarray]  # marks the pixels that one band lacks, if there are any


class Reach(NamedTuple):
    """How much of the scene around a window its result depends on."""

    halo: int = 0  # pixels on each side
    step: int = 1  # the image starts on a multiple of this, so that coarser grids line up
    pixel_bytes: int = 0  # working memory for each pixel of the image
    fixed_bytes: int = 0  # and whatever its size

    def then(self, other: Reach) -> Reach:
        """Of this work followed by another."""
        return Reach(
            self.halo + other.halo,
            max(self.step, other.step),
            self.pixel_bytes + other.pixel_bytes,
            self.fixed_bytes + other.fixed_bytes,
        )

    def around(self, window: Window, scene: Window) -> Window:
        """The window with its halo, which stops at the scene's border."""
        col = max((window.col - self.halo) // self.step * self.step, scene.col)
        row = max((window.row - self.halo) // self.step * self.step, scene.row)
        right = min(-(-(window.right + self.halo) // self.step) * self.step, scene.right)
        bottom = min(-(-(window.bottom + self.halo) // self.step) * self.step, scene.bottom)
        return window._replace(col=col, row=row, width=right - col, height=bottom - row)


NO_REACH = Reach()


@dataclass(frozen=True)
class Tile:
    """A pixel's value is `values * scales + offsets`. Values in a gap mean nothing."""

    values: np.ndarray  # in the file's type: a row for each band, a column for each pixel
    gaps: list[Gap]  # by band
    window: Window  # where it lies in the scene
    scales: Any = 1.0
    offsets: Any = 0.0
    picked: np.ndarray | None = None  # places among the window's pixels, if it has only some

    @classmethod
    def of(cls, planes: np.ndarray, valid: np.ndarray, window: Window) -> Tile:
        """From values by band and then as `valid` is, which are set to 0 where it is not."""
        gap = None if valid.all() else ~valid
        if gap is not None:
            np.copyto(planes, 0, where=gap)
            gap = gap.ravel()
        return cls(planes.reshape(len(planes), -1), [gap] * len(planes), window)

    @classmethod
    def of_table(cls, values: np.ndarray) -> Tile:
        """Complete pixels that have no place in a scene, as one row."""
        return cls(values, [None] * len(values), Window(0, 0, values.shape[1], 1))

    @property
    def planes(self) -> np.ndarray:
        """The values by band, row and column."""
        return self.values.reshape(len(self.values), *self.window.shape)

    @property
    def places(self) -> tuple[np.ndarray, np.ndarray]:
        """Each pixel's column and row in the scene."""
        offsets = np.arange(self.window.size) if self.picked is None else self.picked
        rows, cols = np.divmod(offsets, self.window.width)
        return cols + self.window.col, rows + self.window.row

    @cached_property
    def valid(self) -> np.ndarray:
        """By row and column: whether the pixel has a value in every band."""
        return ~self.missing().reshape(self.window.shape)

    def missing(self, masked: Gap = None) -> np.ndarray:
        """The pixels that lack a value in any band, and any that are `masked`."""
        missing = np.zeros(self.values.shape[1], bool)
        for gap in _distinct([*self.gaps, masked]).values():
            missing |= gap
        return missing

    def select(self, bands: Sequence[int]) -> Tile:
        if list(bands) == list(range(len(self.values))):
            return self
        rows = list(bands)
        scales, offsets = (
            np.broadcast_to(a, len(self.values)) for a in (self.scales, self.offsets)
        )
        gaps, in_turn = [self.gaps[at] for at in rows], (np.diff(rows) == 1).all()
        values = self.values[rows[0] : rows[-1] + 1] if in_turn else self.values[rows]
        return Tile(values, gaps, self.window, scales[rows], offsets[rows], self.picked)

    def pick(self, offsets: np.ndarray) -> Tile:
        """Some of its pixels, which suit only steps that look at no neighbours."""
        taken = {key: gap[offsets] for key, gap in _distinct(self.gaps).items()}
        gaps = [taken.get(id(gap)) for gap in self.gaps]
        return replace(self, values=columns_of(self.values, offsets), gaps=gaps, picked=offsets)

    def crop(self, part: Window) -> Tile:
        if part == self.window:
            return self
        rows, cols = self.window.slices(part)
        shape, distinct = self.window.shape, _distinct(self.gaps)
        cut = {key: gap.reshape(shape)[rows, cols].ravel() for key, gap in distinct.items()}
        values = self.planes[:, rows, cols].reshape(len(self.values), -1)
        return replace(
            self, values=values, gaps=[cut.get(id(gap)) for gap in self.gaps], window=part
        )

    def converted(self, convert: Callable[[np.ndarray], np.ndarray], depth: int) -> np.ndarray:
        """`depth` rows of float32, from a function of the raw values of any few pixels."""
        result = np.empty((depth, self.values.shape[1]), np.float32)
        with np.errstate(over="ignore", invalid="ignore"):  # from gaps only
            for part in parts_of(result.shape[1], max(CACHED_VALUES // len(self.values), 1)):
                checkpoint()
                result[:, part] = convert(self.values[:, part])
        return result

    def scaled(self) -> Tile:
        """A copy in float32, with the scales and offsets applied."""
        scales, offsets = np.reshape(self.scales, (-1, 1)), np.reshape(self.offsets, (-1, 1))
        plain = (scales == 1).all() and not offsets.any()
        values = self.converted(
            lambda raw: raw if plain else raw * scales + offsets, len(self.gaps)
        )
        return Tile(values, self.gaps, self.window)


def mosaic(parts: Iterable[Tile], window: Window) -> Tile:
    """One float32 tile from parts that cover `window`. Each is dropped once it is copied."""
    planes, gaps = None, []
    for part in parts:
        if part.window == window:
            return part
        if planes is None:
            planes = np.empty((len(part.values), *window.shape), np.float32)
        planes[(slice(None), *window.slices(part.window))] = part.planes
        gaps.append((part.window, part.gaps))
    joined: dict[tuple[int, ...], Gap] = {}  # bands that share their gaps go on sharing them
    keys = list(zip(*(map(id, each) for _, each in gaps)))
    for band, key in enumerate(keys):
        if key not in joined:
            joined[key] = _joined_gap([(at, each[band]) for at, each in gaps], window)
    return Tile(
        np.reshape(cast(np.ndarray, planes), (len(keys), -1)), [joined[k] for k in keys], window
    )


def _joined_gap(parts: list[tuple[Window, Gap]], window: Window) -> Gap:
    if all(gap is None for _, gap in parts):
        return None
    whole = np.zeros(window.shape, bool)
    for part, gap in parts:
        if gap is not None:
            whole[window.slices(part)] = gap.reshape(part.shape)
    return whole.ravel()


def _distinct(gaps: list[Gap]) -> dict[int, np.ndarray]:
    return {id(gap): gap for gap in gaps if gap is not None}


class Step:
    """Turns bands into features. Its class method `fit` makes one for a stack.

    A step gives the same features however the scene is cut into windows.
    """

    kind: ClassVar[str]  # its name in files, and in `features.registry`
    # Whether `fit` learns from the scene, so that another fit gives features of another meaning.
    is_learned: ClassVar[bool] = False
    needs_segments: ClassVar[bool] = False  # whether it describes objects instead of pixels

    @property
    def takes_picked_pixels(self) -> bool:
        """Whether it needs no rows and columns, and so can be spared the pixels not wanted."""
        return False

    @property
    def mixes_units(self) -> bool:
        """Whether its features are not all in the unit of its bands."""
        return False

    @property
    def names(self) -> list[str]:
        """Of the features. Models find them by these, so they are the same in every language."""
        raise NotImplementedError

    @property
    def reach(self) -> Reach:
        """The halo that `apply` needs, and its memory besides that of the features."""
        return NO_REACH

    def condense(self, tile: Tile) -> Tile:
        """What `apply` starts from, pixel by pixel and in float32.

        It is given a large window in parts, so a step that shrinks hundreds of bands here never
        holds them for more than a few pixels.
        """
        return tile.scaled()

    def apply(self, tile: Tile, window: Window) -> Tile:
        """The features of `window`, from a condensed tile that covers it and its halo."""
        raise NotImplementedError

    def on_scene(self, stack: Stack, job: Job) -> Step:
        """The step for another scene's bands, if it depends on the scene that it is applied to."""
        return self

    def plain(self) -> dict[str, Any]:
        """Its settings and whatever was fitted, as JSON holds them."""
        raise NotImplementedError

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Step:
        """Raises ValueError, LookupError or TypeError if the data are damaged."""
        raise NotImplementedError


class PixelStep(Step):
    """A step that looks at no neighbours, and so does all its work in `condense`."""

    takes_picked_pixels = True

    def apply(self, tile: Tile, window: Window) -> Tile:
        return tile.crop(window)


@dataclass(frozen=True)
class CompletePixels(Step):
    """The bands themselves in float32, all of them 0 where any has a gap, as filters need them."""

    kind, takes_picked_pixels = "bands", True
    band_names: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        return list(self.band_names)

    def apply(self, tile: Tile, window: Window) -> Tile:
        tile = tile.crop(window)
        return Tile.of(tile.values, ~tile.missing(), window)

    def plain(self) -> dict[str, Any]:
        return {"names": self.names}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> CompletePixels:
        return cls(tuple(map(str, plain["names"])))


def apply_steps(
    steps: Sequence[Step], condensed: Callable[[Window], Tile], window: Window, scene: Window
) -> Tile:
    """The features of `window`. `condensed` gives any window as the first step condenses it."""
    *earlier, last = steps
    wider = last.reach.around(window, scene)
    if not earlier:
        return last.apply(condensed(wider), window)
    return last.apply(last.condense(apply_steps(earlier, condensed, wider, scene)), window)


def try_steps(steps: Sequence[Step], bands: int) -> Tile:
    """The features of a few made-up pixels, so that a step from a damaged file fails at once."""
    window = Window(0, 0, 8, 8)
    return steps_on(
        steps, Tile.of(np.ones((bands, *window.shape)), np.ones(window.shape, bool), window)
    )


def steps_on(steps: Sequence[Step], tile: Tile) -> Tile:
    """The features of a tile that is a whole scene."""
    for step in steps:
        tile = step.apply(step.condense(tile), tile.window)
    return tile

"""Objects from any program's segments, and their spectrum, texture and shape in flat memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Union

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.bands import Band
from ..raster.grid import Grid, Window
from ..raster.planner import WindowPlan
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack, align
from ..raster.tile import Reach, Step, Tile
from ..raster.vectors.features import Features
from ..raster.vectors.footprints import NONE, Footprints

Segments = Union[Band, Features]  # a raster with a number for each object, or their polygons
NO_ID = np.iinfo(np.int64).min
MAX_OBJECTS = 20_000_000
OBJECT_BYTES = 40  # of a window, for its objects

IdReader = Callable[[Window], np.ndarray]


class ObjectPixels(NamedTuple):
    """The objects in a window."""

    ids: np.ndarray  # in rising order
    places: np.ndarray  # of each pixel among them, row by row; the one after the last for none

    @classmethod
    def of(cls, ids: np.ndarray) -> ObjectPixels:
        """Only the first pixel of each run is sorted, and objects make long runs."""
        flat = ids.ravel()
        starts = np.flatnonzero(np.append(True, flat[1:] != flat[:-1]))
        found, owners = np.unique(flat[starts], return_inverse=True)
        if found[0] == NO_ID:
            found, owners = found[1:], (owners - 1) % len(found)
        return cls(found, np.repeat(owners, np.diff(starts, append=len(flat))))

    def sums(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.places, values.ravel(), len(self.ids) + 1)[:-1]


# For a window and its objects: a row for each quantity, and a column for each object.
Measure = Callable[[Window, ObjectPixels], np.ndarray]


def name_of(segments: Segments) -> str:
    return segments.source.name if isinstance(segments, Band) else segments.name


@contextmanager
def segment_ids(segments: Segments, grid: Grid, job: Job) -> Iterator[IdReader]:
    """A function, for any thread, that gives each pixel's object by row and column, or NO_ID."""
    if isinstance(segments, Band):
        with Reader(align([segments], grid, job, categorical=True)) as reader:
            yield lambda window: _numbers(reader, window, name_of(segments))
        return
    shapes = Footprints(segments, grid, segments.drawn)

    def burn(window: Window) -> np.ndarray:
        owners = shapes.burn(window, shapes.parts_in(window)).reshape(window.shape)
        return np.where(owners == NONE, NO_ID, owners.astype(np.int64))

    yield burn


def _numbers(reader: Reader, window: Window, name: str) -> np.ndarray:
    tile = reader.read(window)
    values, missing = tile.values[0], tile.missing()
    values[missing] = 0
    if values.dtype.kind == "f" and (values % 1).any():
        raise InputError(tr("'{}' holds measurements. Segments have a whole number each.", name))
    ids = values.astype(np.int64)
    ids[missing] = NO_ID
    return ids.reshape(window.shape)


class Objects:
    """Knows which objects lie in each of some windows that cover the scene."""

    def __init__(self, read: IdReader, plan: WindowPlan, name: str, job: Job) -> None:
        """`plan` is for the measuring that will follow."""
        windows, memory = plan
        self.read, self._windows, self._contents = read, windows, []
        size, total = OBJECT_BYTES * windows[0].size, 0
        self._memory = memory + size

        def objects_in(window: Window) -> np.ndarray:
            return ObjectPixels.of(read(window)).ids

        with map_windows(objects_in, windows, job, size) as found:
            for _, ids in found:
                self._contents.append(ids)
                if (total := total + len(ids)) > MAX_OBJECTS:
                    raise InputError(
                        tr(
                            "'{}' has more than {:,} segments, the limit. Segment the scene at a "
                            "larger scale, or in parts.",
                            name,
                            MAX_OBJECTS,
                        )
                    )
        self.ids = np.unique(np.concatenate(self._contents))
        if not len(self.ids):
            raise InputError(tr("No segment of '{}' lies on the imagery. Check its CRS.", name))

    def near(self, part: Window) -> np.ndarray:
        """Those in `part`, and perhaps some around it."""
        inside = [ids for w, ids in zip(self._windows, self._contents) if w.intersection(part)]
        return np.unique(np.concatenate(inside))

    def at(self, pixels: np.ndarray, grid: Grid, job: Job) -> np.ndarray:
        """The object of each of these pixels (row * the grid's width + column), or NO_ID."""
        rows, cols = np.divmod(pixels, grid.width)
        found = np.full(len(pixels), NO_ID)

        def look(window: Window) -> tuple[np.ndarray, np.ndarray]:
            here = np.flatnonzero(window.holds(cols, rows))
            ids = self.read(window) if len(here) else np.zeros((0, 0), np.int64)
            return here, ids[rows[here] - window.row, cols[here] - window.col]

        with map_windows(look, self._windows, job, self._memory) as results:
            for _, (here, ids) in results:
                found[here] = ids
        return found

    def sums(
        self, measure: Measure, wanted: np.ndarray, job: Job
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Positions among the sorted ids `wanted`, and their sums, as each object is completed."""
        last, needed = np.zeros(len(wanted), np.int32), []
        for number, ids in enumerate(self._contents):
            positions, known = find(wanted, ids)
            last[positions[known]] = number
            if known.any():
                needed.append(number)

        def part(number: int) -> tuple[np.ndarray, np.ndarray]:
            members = ObjectPixels.of(self.read(window := self._windows[number]))
            positions, known = find(wanted, members.ids)
            return positions[known], measure(window, members)[:, known]

        open_parts: list[tuple[np.ndarray, np.ndarray]] = []
        with map_windows(part, needed, job, self._memory) as parts:
            for number, new in parts:
                positions, sums = map(np.hstack, zip(*open_parts, new))
                positions, which = np.unique(positions, return_inverse=True)
                sums = np.array([np.bincount(which, row) for row in sums])
                whole = last[positions] == number
                open_parts = [(positions[~whole], sums[:, ~whole])]
                yield positions[whole], sums[:, whole]


def find(ordered: np.ndarray, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The position of each of `ids` in `ordered`, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(ids), np.intp), np.zeros(len(ids), bool)
    positions = np.minimum(np.searchsorted(ordered, ids), len(ordered) - 1)
    return positions, ordered[positions] == ids


OBJECT_REACH = Reach(1, 1, 128)  # texture and outline need the next pixel
MANY_BANDS = 12  # with more, the classifier gets one deviation and one texture for all of them
SHAPE_ROWS = 7


def object_sums(tile: Tile, ids: np.ndarray, window: Window, members: ObjectPixels) -> np.ndarray:
    """For `Statistics.of`. `tile` and `ids` cover the window and its halo. Nodata is left out."""
    rows, cols = tile.window.slices(window)
    valid, alike = tile.valid[rows, cols], []
    for one, other in ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:])):
        same = np.zeros(ids.shape, bool)
        same[one] = (ids[one] == ids[other]) & tile.valid[one] & tile.valid[other]
        alike.append((one, other, same))
    x = np.arange(window.col, window.right, dtype=float)
    y = np.arange(window.row, window.bottom, dtype=float)[:, None]
    pairs = sum(same[rows, cols].astype(np.uint8) for *_, same in alike)
    sums = [members.sums(valid * term) for term in (1, pairs, x, y, x * x, y * y, x * y)]
    for band in tile.planes:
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
        return np.vstack([self.means, *variation, *(shape if with_shape else [])])


@dataclass(frozen=True)
class ObjectStatistics(Step):
    """Describes whole objects, which span windows. So `describe` takes the place of `apply`."""

    kind, needs_segments = "objects", True

    band_count: int
    with_shape: bool

    @property
    def names(self) -> list[str]:
        bands = [f"Input {at + 1}" for at in range(self.band_count)]
        varying = bands if len(bands) <= MANY_BANDS else ["Inputs"]
        names = [f"{band} mean" for band in bands]
        names += [f"{band} {measure}" for measure in ("SD", "texture") for band in varying]
        return [*names, "Size", "Compactness", "Elongation"] if self.with_shape else names

    def describe(
        self, stack: Stack, objects: Objects, wanted: np.ndarray, job: Job
    ) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """As objects are completed: their positions among `wanted`, their pixels and features."""

        def measure(window: Window, members: ObjectPixels) -> np.ndarray:
            tile = reader.around(window, OBJECT_REACH)
            return object_sums(tile, objects.read(tile.window), window, members)

        with Reader(stack.as_floats()) as reader:
            for done, sums in objects.sums(measure, wanted, job):
                found = Statistics.of(sums)
                yield done, found.pixels, found.columns(self.with_shape)

    def plain(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> ObjectStatistics:
        return cls(int(plain["band_count"]), bool(plain["with_shape"]))

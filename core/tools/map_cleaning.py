"""Smoothing a finished map, from any program, and removing its small patches."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Callable, NamedTuple

import numpy as np

from ..accuracy.probabilities import band_classes, full_probability
from ..errors import InputError, OutputError
from ..features.context import GUIDES, MAX_FILTER, Context, ContextFeatures
from ..features.filters import box_sums
from ..features.smoothing import STRICT_EDGE, Smoothing
from ..gdal_scope import gdal, gdal_array, gdal_scope
from ..job import Job
from ..kernels import first_highest
from ..language import tr
from ..legend import UNCLASSIFIED, UNCLASSIFIED_COLOUR, LandClass, Legend, Style
from ..options import Choice, Flag, Integer, Number
from ..raster.areas import count_values
from ..raster.band_reading import read_bands
from ..raster.band_selection import useful_bands
from ..raster.bands import Band
from ..raster.class_map import ClassMap, ClassReader, survey_map
from ..raster.class_table import RECORD_KEY, read_styles, write_classes, write_colours
from ..raster.decoded import decoded
from ..raster.grid import Window
from ..raster.planner import plan_windows
from ..raster.polygons import line_by_line
from ..raster.reader import Reader
from ..raster.runner import checkpoint, map_windows
from ..raster.sites import shareable
from ..raster.stack import Stack, align
from ..raster.tile import Reach
from ..raster.writer import Writer


class MapFilter(NamedTuple):
    reach: Reach
    # From the classes of a window with its halo, which of them are valid, and that window.
    apply: Callable[[np.ndarray, np.ndarray, Window], np.ndarray]


UNCHANGED = MapFilter(Reach(), lambda classes, valid, window: classes)


def majority(classes: np.ndarray, valid: np.ndarray, radius: int) -> np.ndarray:
    """The commonest class in the square around each pixel. In a tie, a pixel keeps its own."""
    dtype = np.min_scalar_type(2 * (2 * radius + 1) ** 2 + 1)
    best, winners = np.zeros(classes.shape, dtype), classes.copy()
    for each in _present(classes, valid):
        checkpoint()
        own = (classes == each).astype(dtype)
        votes = box_sums(own, radius) * dtype.type(2) + own
        np.putmask(winners, votes > best, each)
        np.maximum(best, votes, out=best)
    return np.where(valid, winners, classes)


def majority_filter(radius: int) -> MapFilter:
    return MapFilter(
        Reach(radius, 1, 16), lambda classes, valid, _: majority(classes, valid, radius)
    )


@contextmanager
def edge_aware_filter(
    class_map: ClassMap, imagery: Sequence[Band], rules: Sequence[Band], radius: int, job: Job
) -> Iterator[MapFilter]:
    """Without `rules`, each pixel is sure of its class. Without `imagery`, they show the edges."""
    size, places = class_map.legend.size, band_classes(rules, class_map) if rules else []

    def apply(classes: np.ndarray, valid: np.ndarray, window: Window) -> np.ndarray:
        edges = guides.read(window)
        valid = valid & edges.valid
        present = np.union1d(places, _present(classes, valid)).astype(classes.dtype)
        shares = (classes == present[:, None, None]).astype(np.float32)
        if rules and valid.any():
            tile = probabilities.read(window)
            known = tile.valid & valid & (classes < size)
            if known.any():
                full = full_probability(tile.planes[:, known], rules[0].source.name)
                np.copyto(shares, 0, where=known)
                for at, plane in zip(np.searchsorted(present, places), tile.planes):
                    shares[at] += plane * known / np.float32(full)
        if not valid.any():
            return classes
        smooth = smoothing.apply(shares, edges.planes, valid).reshape(len(present), -1)
        winners = present[first_highest(smooth)].reshape(classes.shape)
        return np.where(valid, winners, classes)

    with ExitStack() as resources:
        both = align([*imagery, *rules], class_map.grid, job)
        both, job = resources.enter_context(decoded(both, job, halos=True))
        stack = both.select(range(len(imagery or rules)))
        stack = stack.select(useful_bands(stack, job.stage(0, 0.5)))
        guide = ContextFeatures.fit(Context(components=GUIDES), stack, 0, job.stage(0.5, 1))
        smoothing = Smoothing.guided_by(guide, radius, STRICT_EDGE)
        guides = resources.enter_context(Reader(stack.then(smoothing.guide)))
        if rules:
            shown = both.select(range(len(imagery), len(both.bands))).as_floats()
            probabilities = resources.enter_context(Reader(shown))
        yield MapFilter(smoothing.reach(2 * size + GUIDES), apply)


def _present(classes: np.ndarray, valid: np.ndarray) -> list[int]:
    return np.flatnonzero(count_values(classes[valid], int(classes.max()) + 1)).tolist()


def sieve_array(classes: np.ndarray, valid: np.ndarray, pixels: int, sides: int) -> np.ndarray:
    """`sides` is 4 or 8: how many neighbours of a pixel can be of its patch."""
    result = classes.copy()
    with gdal_scope(tr("Cannot remove the small patches")):
        datasets = [gdal_array.OpenArray(each) for each in (classes, valid.view(np.uint8), result)]
        gdal.SieveFilter(*(each.GetRasterBand(1) for each in datasets), pixels, sides)
        datasets[-1].FlushCache()
    return result


def sieve_file(band: Band, path: Path, pixels: int, sides: int, job: Job) -> None:
    """Into a plain file. GDAL works line by line, but keeps some bytes for every patch."""
    with gdal_scope(tr("Cannot write '{}'", path.name), OutputError):
        source = band.source.open()
        values, grid = source.GetRasterBand(1), band.source.grid
        driver = gdal.GetDriverByName("GTiff")
        with driver.Create(str(path), grid.width, grid.height, 1, values.DataType) as target:
            written = target.GetRasterBand(1)
            written.SetNoDataValue(values.GetNoDataValue())
            with line_by_line(job, source, target) as callback:
                gdal.SieveFilter(
                    values, values.GetMaskBand(), written, pixels, sides, callback=callback
                )


class MapCopier:
    """To the filters, unclassified is a class like any other, after those of the legend."""

    def __init__(self, class_map: ClassMap, step: dict[str, Any]) -> None:
        """`step` is added to the record of a map that has one."""
        self.class_map, record = class_map, class_map.record
        self.changed = 0  # pixels in which the last copy differs from the map
        rejected = [code for code in class_map.unclassified if code in class_map.areas]
        self._codes = [*class_map.legend.codes, *rejected]
        self._classes = _listed_classes(class_map, rejected)
        steps = {"smoothed": [*record.get("smoothed", ()), step]}
        self._metadata = {RECORD_KEY: json.dumps(shareable(record) | steps)} if record else {}

    def copy(
        self,
        band: Band,
        map_filter: MapFilter,
        path: Path,
        job: Job,
        as_integers: bool = False,
    ) -> Band:
        """`band` is the map or an earlier copy. A map without a nodata value gets one."""
        grid, size = self.class_map.grid, len(self._codes)
        dtype, nodata = np.dtype(self.class_map.band.dtype), self.class_map.band.nodata
        if as_integers or not _holds(dtype, nodata):
            legend = Legend(tuple(self._classes))
            dtype, nodata = legend.dtype, legend.nodata
        windows, memory = plan_windows(Stack(grid, (band,)), job, map_filter.reach)
        codes = np.array([*self._codes, nodata, nodata], dtype)

        def filtered(window: Window) -> tuple[np.ndarray, int]:
            wider = map_filter.reach.around(window, grid.whole)
            before = reader.classes(wider).reshape(wider.shape)
            inner = wider.slices(window)
            after = map_filter.apply(before, before < size, wider)[inner]
            first = before[inner] if band is self.class_map.band else original.classes(window)
            return codes[after], int(np.count_nonzero(after != first.reshape(window.shape)))

        self.changed = 0
        reader, original = self._reader(band), self._reader(self.class_map.band)
        writer = Writer(path, grid, ["Class"], dtype, nodata, self._metadata)
        with writer, reader, original:
            with writer.scope():
                write_colours(writer.bands[0], self._classes)
                write_classes(writer.bands[0], self._classes)
            with map_windows(filtered, windows, job, memory) as tiles:
                for window, (values, changed) in tiles:
                    writer.write(window, values)
                    self.changed += changed
        return read_bands(path)[0]

    def _reader(self, band: Band) -> ClassReader:
        positions = {code: at for at, code in enumerate(self._codes)}
        return ClassReader(Stack(band.source.grid, (band,)), positions, len(positions))


def _listed_classes(class_map: ClassMap, rejected: list[int]) -> list[LandClass]:
    """Those of the legend, and any others that the file names."""
    styles = read_styles(class_map.band)
    named = {code for code, style in styles.items() if style.name and code != class_map.band.nodata}
    others = []
    for code in {*rejected, *named} - set(class_map.legend.codes):
        name, colour = styles.get(code, Style())
        others.append(LandClass(code, name or UNCLASSIFIED, colour or UNCLASSIFIED_COLOUR))
    return sorted([*class_map.legend.classes, *others])


def _holds(dtype: np.dtype, nodata: float | None) -> bool:
    if nodata is None or dtype.kind == "f":
        return nodata is not None
    return nodata % 1 == 0 and np.iinfo(dtype).min <= nodata <= np.iinfo(dtype).max


MAJORITY_RADIUS, EDGE_AWARE_RADIUS = 1, 6
SIEVE_AT_ONCE = 2**24  # pixels of a map
SPECK = 64  # pixels: on a larger map, patches up to this size first go window by window

RADIUS = Integer(
    "radius",
    "Smoothing radius",
    f"In pixels; 0 for none. If empty, it is {EDGE_AWARE_RADIUS} with imagery or probabilities. "
    f"Otherwise it is {MAJORITY_RADIUS}, a 3 × 3 majority, unless a minimum mapping unit is given.",
    high=MAX_FILTER,
)
MIN_SIZE = Number(
    "min_size",
    "Minimum mapping unit",
    "The smallest patch to keep. Smaller ones join their largest neighbour. 0 keeps them all.",
    default=0.0,
)
UNIT = Choice(
    "unit",
    "Unit of the minimum",
    "Hectares are rounded to the nearest number of pixels.",
    default="pixels",
    choices=("pixels", "hectares"),
)
DIAGONALS = Flag(
    "diagonals",
    "Pixels that touch at a corner are one patch",
    "This keeps thin, slanting features such as roads and streams.",
    default=False,
    advanced=True,
)
CLEANING_OPTIONS = (RADIUS, MIN_SIZE, UNIT, DIAGONALS)


@dataclass(frozen=True)
class Cleaning:
    imagery: Sequence[Band]
    probabilities: Sequence[Band]
    radius: int | None
    min_size: float
    unit: str
    diagonals: bool

    @property
    def edge_aware(self) -> bool:
        return bool(self.imagery or self.probabilities)

    @property
    def smoothing_radius(self) -> int:
        if self.radius is not None:
            return self.radius
        return EDGE_AWARE_RADIUS if self.edge_aware else 0 if self.min_size else MAJORITY_RADIUS

    def least_pixels(self, class_map: ClassMap) -> int:
        size = self.min_size
        if size and self.unit == "hectares":
            hectares = sum(area for _, area in class_map.areas.values())
            if not hectares > 0:
                raise InputError(tr("'{}' has no CRS. Give the minimum in pixels.", class_map.name))
            size = round(size * class_map.pixels / hectares)
        if size > class_map.pixels:
            raise InputError(
                tr("The minimum mapping unit, {:,.0f} pixels, is larger than the whole map.", size)
            )
        return int(np.ceil(size))


def smooth_map(band: Band, cleaning: Cleaning, path: Path, job: Job) -> int:
    """Write the map with the same grid, type, nodata and legend. Gives the pixels that changed."""
    class_map, _ = survey_map(band, job.stage(0, 0.1))
    band = class_map.band  # with its fill as nodata
    radius, least = cleaning.smoothing_radius, cleaning.least_pixels(class_map)
    kind = "edge-aware" if cleaning.edge_aware else "majority"
    _announce(cleaning, least, job)
    copier = MapCopier(class_map, {"filter": kind, "radius": radius, "least_pixels": least})
    if least > 1:
        with TemporaryDirectory(dir=path.parent) as folder:
            if radius:
                band = _smooth(copier, cleaning, Path(folder, "smooth.tif"), job.stage(0.1, 0.5))
            sides, rest = 8 if cleaning.diagonals else 4, job.stage(0.5 if radius else 0.1, 0.95)
            band = _sieve(copier, band, least, sides, Path(folder), rest)
            copier.copy(band, UNCHANGED, path, job.stage(0.95, 1))
    else:
        _smooth(copier, cleaning, path, job.stage(0.1, 1))
    job.info(
        tr("Pixels changed: {:,}, or {:.1%}.", copier.changed, copier.changed / class_map.pixels)
    )
    return copier.changed


def _announce(cleaning: Cleaning, least: int, job: Job) -> None:
    if not (radius := cleaning.smoothing_radius):
        job.info(tr("Smoothing: none."))
    elif cleaning.edge_aware:
        job.info(tr("Smoothing: edge-aware, radius {}.", radius))
    else:
        job.info(tr("Smoothing: majority, radius {}.", radius))
    if least > 1:
        job.info(tr("Minimum mapping unit: {:,} pixels.", least))
    else:
        job.info(tr("Minimum mapping unit: none."))


def _smooth(copier: MapCopier, cleaning: Cleaning, path: Path, job: Job) -> Band:
    class_map, radius = copier.class_map, cleaning.smoothing_radius
    if not (radius and cleaning.edge_aware):
        return copier.copy(class_map.band, majority_filter(radius), path, job)
    sources = cleaning.imagery, cleaning.probabilities
    with edge_aware_filter(class_map, *sources, radius, job.stage(0, 0.2)) as map_filter:
        return copier.copy(class_map.band, map_filter, path, job.stage(0.2, 1))


def _sieve(copier: MapCopier, band: Band, least: int, sides: int, folder: Path, job: Job) -> Band:
    """GDAL's memory grows with the number of patches, so a large map first loses its specks."""
    grid, speck, first = copier.class_map.grid, min(least, SPECK), UNCHANGED
    if grid.width * grid.height > SIEVE_AT_ONCE:
        first = MapFilter(
            Reach(speck, 1, 32), lambda c, valid, _: sieve_array(c, valid, speck, sides)
        )
    band = copier.copy(band, first, folder / "whole.tif", job.stage(0, 0.4), as_integers=True)
    sieve_file(band, folder / "sieved.tif", least, sides, job.stage(0.4, 1))
    return read_bands(folder / "sieved.tif")[0]

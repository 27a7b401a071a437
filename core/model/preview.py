"""A picture of what a model would map in part of a scene."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..features.pretrained.step import pretrained_columns
from ..features.registry import plain_step
from ..gdal_scope import gdal, gdal_array, gdal_scope, on_lasting_thread, same_crs
from ..job import Job
from ..language import tr
from ..legend import Legend, to_rgb
from ..raster.grid import Grid, Window
from ..raster.mask import NothingToMapError, Region
from ..raster.reader import Reader, Result
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..raster.tile import Tile
from .feature_rasters import bands_for
from .model import TrainedModel
from .predictor import Predictor
from .window_mapper import confidence

MOST_PIXELS = 2**19  # about a laptop's map canvas
MOST_VALUES = 2**24  # pixels times bands
PIECE_PIXELS = 2**18  # of a slow file, which are decoded in a few hundredths of a second
FIRST_SECONDS, NEXT_SECONDS = 0.12, 0.25  # until an unfinished picture is shown
CLEAR = 0, 0, 0, 0
SURE, DOUBTFUL = (0, 0, 0, 200), (255, 230, 0, 255)  # dimming the rest shows doubt on any ground


class View(NamedTuple):
    bounds: tuple[float, ...]  # west, south, east and north in the imagery's CRS
    crs: str  # the one to draw in


class Picture(NamedTuple):
    grid: Grid
    colours: np.ndarray  # by row and column: red, green, blue and alpha as the bytes of a uint32

    def in_crs(self, crs: str) -> Picture:
        return self if same_crs(self.grid.crs, crs) else _reprojected(self, crs)


class Previewer:
    """Keeps the last view's pixels or features, so that another model for it costs no reading."""

    def __init__(self) -> None:
        self._kept: dict[tuple[Stack, str, Window], list[Tile]] = {}

    def picture(
        self,
        model: TrainedModel,
        imagery: Stack,
        view: View,
        job: Job,
        doubt: bool = False,
        region: Region | None = None,
        show: Callable[[Picture], None] = lambda unfinished: None,
    ) -> Picture | None:
        """None if the view misses the imagery. A wide view is classified at every few pixels.

        If it must be decoded at full detail, `show` gets the picture as it grows from the middle.
        """
        window = imagery.grid.window_of(view.bounds)
        if window is None:
            return None
        depth = len(model.bands if imagery.is_series else imagery.bands)  # of what is kept
        seen = imagery.glimpse(window, min(MOST_PIXELS, MOST_VALUES // depth))
        is_pretrained = model.raw and pretrained_columns(model.raw.step).any()
        if seen.rough and (model.looks_around or is_pretrained):
            raise InputError(
                tr("This model looks at each pixel's neighbours. Zoom in to preview it.")
            )
        pieces = _along_blocks(imagery, window, seen.grid) if _is_slow(seen) else []
        stack, window = (seen, seen.grid.whole) if seen.rough else (imagery, window)
        hidden = _outside(region or Region(), stack.grid, window, job)
        measure, colours_of = (_lead, _doubt_colours) if doubt else (_class, _class_colours)
        values, due = np.full(window.shape, np.nan, np.float32), time.monotonic() + FIRST_SECONDS

        def so_far() -> Picture:
            colours = colours_of(model, values)
            if hidden is not None:
                colours[hidden.reshape(window.shape)] = _packed(CLEAR)
            return Picture(seen.grid, colours).in_crs(view.crs)

        with self._predictor(model, stack, job) as predictor:
            windows, memory = predictor.plan(window, doubt, job)
            with map_windows(
                partial(measure, predictor), pieces or windows, job, memory
            ) as results:
                for part, found in results:
                    values[window.slices(part)] = found.reshape(part.shape)
                    if pieces and time.monotonic() >= due:
                        show(so_far())
                        due = time.monotonic() + NEXT_SECONDS
        return so_far()

    @contextmanager
    def _predictor(self, model: TrainedModel, imagery: Stack, job: Job) -> Iterator[Predictor]:
        stack, earlier, tiles = bands_for(model, imagery, job), self._kept, {}

        class RememberingReader(Reader):
            def read_as_stored(self, part: Window) -> Tile:
                return self._remembered(part, lambda: [self.read(part)])[0]

            def in_parts(self, window: Window, work: Callable[[Tile], Result]) -> list[Result]:
                read = super().in_parts
                return list(map(work, self._remembered(window, lambda: read(window, lambda t: t))))

            def _remembered(self, part: Window, read: Callable[[], list[Tile]]) -> list[Tile]:
                """Each model has steps of its own, which are known by what they do."""
                steps = repr(list(map(plain_step, self.stack.steps)))
                key = replace(self.stack, steps=()), steps, part
                tiles[key] = earlier.get(key) or read()
                return tiles[key]

        reader = Reader if model.looks_around else RememberingReader
        with Predictor(model, stack, reader) as predictor:
            yield predictor
        self._kept = tiles


def _outside(region: Region, grid: Grid, window: Window, job: Job) -> np.ndarray | None:
    try:
        with region.outside(grid, job) as outside:
            return outside(window)
    except NothingToMapError:
        raise InputError(tr("The view is outside the study area.")) from None


def _is_slow(seen: Stack) -> bool:
    """Whether even a rough look decodes every block. A VRT's files may have overviews."""

    def lacks_overviews(dataset: gdal.Dataset) -> bool:
        is_virtual = dataset.GetDriver().ShortName == "VRT"
        return not (is_virtual or dataset.GetRasterBand(1).GetOverviewCount())

    return seen.rough and not seen.sources[0].direct and seen.sources[0].read(lacks_overviews)


def _along_blocks(imagery: Stack, window: Window, rough: Grid) -> list[Window]:
    """Pieces of the rough grid of `window` that share no block of the files, the middle first."""

    def spans(start: int, length: int, count: int, block: int) -> list[tuple[int, int]]:
        blocks = (start + (np.arange(count) + 0.5) * length / count) // block
        return list(zip(*(a.tolist() for a in np.unique(blocks, True, return_counts=True)[1:])))

    width, height = imagery.block if imagery.large_blocks else imagery.window_size(PIECE_PIXELS)
    pieces = [
        Window(col, row, cols, rows)
        for row, rows in spans(window.row, window.height, rough.height, height)
        for col, cols in spans(window.col, window.width, rough.width, width)
    ]
    return sorted(
        pieces,
        key=lambda p: math.hypot(p.col + p.right - rough.width, p.row + p.bottom - rough.height),
    )


def _class(predictor: Predictor, window: Window) -> np.ndarray:
    return predictor.decide(window).classes


def _class_colours(model: TrainedModel, classes: np.ndarray) -> np.ndarray:
    return palette(model.legend).take(np.fmin(classes, model.legend.size + 1).astype(np.intp))


def palette(legend: Legend) -> np.ndarray:
    """The colours of the classes, then of unclassified and of nodata."""
    shown = [(*to_rgb(each.colour), 255) for each in (*legend.classes, legend.unclassified)]
    return _packed([*shown, CLEAR])


def _lead(predictor: Predictor, window: Window) -> np.ndarray:
    """Of the winner: 0 for a tie or an unclassified pixel, and NaN for nodata."""
    classes, rules = predictor.decide(window, with_rules=True)
    lead = confidence(np.asarray(rules), predictor.higher_rule_wins)[1]
    return np.where(classes == predictor.model.legend.size, 0, lead)


def _doubt_colours(model: TrainedModel, leads: np.ndarray) -> np.ndarray:
    has_shares = model.smoothing or not model.classifier or model.classifier.gives_probabilities
    if not has_shares and (leads > 0).any():  # distances and the like have no scale of their own
        leads = leads / np.median(leads[leads > 0])
    shades, doubt = _packed([*np.linspace(SURE, DOUBTFUL, 256).round(), CLEAR]), 1 - leads
    return shades.take(np.nan_to_num(np.rint(255 * doubt.clip(0, 1)), nan=256).astype(np.int64))


def _packed(colours: ArrayLike) -> np.ndarray:
    return np.array(colours, np.uint8).view(np.uint32).ravel()


@on_lasting_thread
def _reprojected(picture: Picture, crs: str) -> Picture:
    with gdal_scope(tr("Cannot show the preview in the map's CRS")):
        source = gdal_array.OpenArray(picture.colours)
        source.SetGeoTransform(picture.grid.transform)
        source.SetProjection(picture.grid.crs)
        warped = gdal.Warp("", source, format="MEM", dstSRS=crs)
        grid = Grid(warped.RasterXSize, warped.RasterYSize, warped.GetGeoTransform(), crs)
        return Picture(grid, warped.ReadAsArray())

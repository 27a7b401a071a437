"""A picture of what a model would map in part of a scene."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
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
    ) -> Picture | None:
        """None if the view misses the imagery. A wide view is classified at every few pixels."""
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
        stack, window = (seen, seen.grid.whole) if seen.rough else (imagery, window)
        hidden = _outside(region or Region(), stack.grid, window, job)
        with self._predictor(model, stack, job) as predictor:
            colours = (_doubt_colours if doubt else _class_colours)(predictor, window, job)
        if hidden is not None:
            colours[hidden.reshape(window.shape)] = _packed(CLEAR)
        return Picture(seen.grid, colours).in_crs(view.crs)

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


def _class_colours(predictor: Predictor, part: Window, job: Job) -> np.ndarray:
    return palette(predictor.model.legend).take(predictor.classes(part, job))


def palette(legend: Legend) -> np.ndarray:
    """The colours of the classes, then of unclassified and of nodata."""
    shown = [(*to_rgb(each.colour), 255) for each in (*legend.classes, legend.unclassified)]
    return _packed([*shown, CLEAR])


def _doubt_colours(predictor: Predictor, part: Window, job: Job) -> np.ndarray:
    shades = _packed([*np.linspace(SURE, DOUBTFUL, 256).round(), CLEAR])
    doubt = _doubt(predictor, part, job)
    return shades.take(np.nan_to_num(np.rint(255 * doubt), nan=256).astype(np.int64))


def _doubt(predictor: Predictor, part: Window, job: Job) -> np.ndarray:
    """From 0 for a clear winner to 1 for a tie or an unclassified pixel, and NaN for nodata."""
    model, leads = predictor.model, np.empty(part.shape, np.float32)

    def lead_in(window: Window) -> np.ndarray:
        classes, rules = predictor.decide(window, with_rules=True)
        lead = confidence(np.asarray(rules), predictor.higher_rule_wins)[1]
        return np.where(classes == model.legend.size, 0, lead).reshape(window.shape)

    windows, memory = predictor.plan(part, True, job)
    with map_windows(lead_in, windows, job, memory) as results:
        for window, lead in results:
            leads[part.slices(window)] = lead
    has_shares = model.smoothing or not model.classifier or model.classifier.gives_probabilities
    if not has_shares and (leads > 0).any():  # distances and the like have no scale of their own
        leads /= np.median(leads[leads > 0])
    return (1 - leads).clip(0, 1)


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

"""Copying a map through a filter, with its grid, type, nodata and legend."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np

from ..job import Job
from ..legend import UNCLASSIFIED, UNCLASSIFIED_COLOUR, LandClass, Legend, Style
from ..raster.bands import Band, read_bands
from ..raster.class_map import ClassMap
from ..raster.class_table import RECORD_KEY, read_styles, write_classes, write_colours
from ..raster.grid import Window
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..raster.writer import Writer
from ..thematic.class_reader import ClassReader
from ..training.sites import shareable
from .image import Image
from .map_filters import MapFilter
from .reading import square_windows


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
        windows, memory = square_windows(Stack(grid, (band,)), map_filter.reach, job)
        codes = np.array([*self._codes, nodata, nodata], dtype)

        def filtered(window: Window) -> tuple[np.ndarray, int]:
            wider = map_filter.reach.around(window, grid.whole)
            before = reader.classes(wider).reshape(wider.shape)
            inner = Image(before, before < size, wider).slices(window)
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

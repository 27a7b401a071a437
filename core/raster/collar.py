"""Finding a border of zeros that no file declares as nodata."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from .bands import Band, Collar, band_label
from .grid import Window

FEWEST_BANDS = 3  # in fewer, such as heights or an index, 0 is an ordinary value
PHOTO_BANDS = 4  # 8-bit images of up to this many bands have shadows that are 0 as well
CORNER = 2  # pixels a side
OUTLINE = 128  # the rows and columns that are read to outline a photograph
COLOUR = re.compile(r"(?<![a-z])(red|green|blue|nir|swir)", re.IGNORECASE)


def mark_collars(bands: Sequence[Band], job: Job) -> list[Band]:
    """Where a corner of an image is 0 in every band, its pixels like that are fill."""
    images: dict[object, list[int]] = {}
    for at, band in enumerate(bands):
        source = band.source
        if (
            band.nodata is None
            and not (source.alpha or source.masked)
            and _is_image(band, bands[0])
        ):
            image = source if source.band_count > 1 else (source.grid, band.dtype)
            images.setdefault(image, []).append(at)
    marked = list(bands)
    for number, places in enumerate(images.values()):
        image_bands = [bands[at] for at in places]
        if len(places) >= FEWEST_BANDS and _has_empty_corner(image_bands):
            job.warn(
                tr(
                    "'{}' has a border of zeros, which is taken as nodata. If they are real "
                    "values, give the layer another nodata value.",
                    image_bands[0].source.name,
                )
            )
            is_photo = image_bands[0].dtype == "uint8" and len(places) <= PHOTO_BANDS
            collar = Collar(number, _inner_windows(image_bands) if is_photo else ())
            for at in places:
                marked[at] = replace(bands[at], collar=collar)
    return marked


def _is_image(band: Band, first: Band) -> bool:
    """Further rasters may be terrain, whose height, slope and aspect are all 0 at sea."""
    named = band_label(band.name) or COLOUR.search(band.name or band.source.name)
    like_first = (band.source.band_count, band.dtype) == (first.source.band_count, first.dtype)
    counts = band.source.band_count > 1 and band.dtype.startswith("uint")
    return bool(band.wavelength or named or like_first or counts)


def _inner_windows(bands: Sequence[Band]) -> tuple[Window, ...]:
    """The parts that have picture to their left and right, and above and below them."""
    grid = bands[0].source.grid
    cols, rows = (
        np.linspace(0, side - 1, min(side, OUTLINE)).astype(int).tolist()
        for side in (grid.width, grid.height)
    )
    lit = np.zeros((len(rows), len(cols)), bool)
    for source, some in groupby(bands, lambda band: band.source):
        indices = [band.index for band in some]
        with gdal_scope(tr("Cannot read '{}'", source.name)), source.open() as dataset:
            for at, row in enumerate(rows):
                line = dataset.ReadAsArray(0, row, grid.width, 1, band_list=indices)
                lit[at] |= line.reshape(len(indices), -1)[:, cols].any(axis=0)
                dataset.FlushCache()
    inside = _enclosed(lit) & _enclosed(lit.T).T
    cells = inside[:-1, :-1] & inside[1:, :-1] & inside[:-1, 1:] & inside[1:, 1:]
    ends = np.argwhere(np.diff(cells, prepend=False, append=False)).reshape(-1, 4).tolist()
    return tuple(
        Window(cols[left], rows[at], cols[right] - cols[left] + 1, rows[at + 1] - rows[at] + 1)
        for at, left, _, right in ends
    )


def _enclosed(lit: np.ndarray) -> np.ndarray:
    return np.logical_or.accumulate(lit) & np.logical_or.accumulate(lit[::-1])[::-1]


def _has_empty_corner(bands: Sequence[Band]) -> bool:
    grid = bands[0].source.grid
    if min(grid.width, grid.height) <= CORNER:
        return False
    corners = [
        (col, row, CORNER, CORNER)
        for col in (0, grid.width - CORNER)
        for row in (0, grid.height - CORNER)
    ]
    for source, some in groupby(bands, lambda band: band.source):
        indices = [band.index for band in some]
        with gdal_scope(tr("Cannot read '{}'", source.name)), source.open() as dataset:
            for part in (indices[:1], indices):  # one band clears most images
                corners = [
                    each for each in corners if not dataset.ReadAsArray(*each, band_list=part).any()
                ]
        if not corners:
            return False
    return True

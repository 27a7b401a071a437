"""Finding a border of zeros that no file declares as nodata."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ..gdal_scope import gdal_scope
from ..job import Job
from .bands import Band

FEWEST_BANDS = 3  # in fewer, such as heights or an index, 0 is an ordinary value
CORNER = 2  # pixels a side


def mark_collars(bands: Sequence[Band], job: Job) -> list[Band]:
    """Where a corner of an image is 0 in every band, all its pixels like that are fill."""
    images: dict[object, list[int]] = {}
    for at, band in enumerate(bands):
        source = band.source
        if band.nodata is None and not (source.alpha or source.masked):
            image = (
                source if source.band_count > 1 else (source.grid, band.dtype, band.name[:1] == "B")
            )
            images.setdefault(image, []).append(at)
    marked = list(bands)
    for number, places in enumerate(images.values(), 1):
        if len(places) >= FEWEST_BANDS and _has_empty_corner([bands[at] for at in places]):
            job.info(
                f"'{bands[places[0]].source.name}' has a border of zeros. Pixels that are 0 in "
                "all its bands are taken as nodata."
            )
            for at in places:
                marked[at] = replace(bands[at], collar=number)
    return marked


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
        with gdal_scope(f"Cannot read '{source.name}'"), source.open() as dataset:
            for part in (indices[:1], indices):  # one band clears most images
                corners = [
                    each for each in corners if not dataset.ReadAsArray(*each, band_list=part).any()
                ]
        if not corners:
            return False
    return True

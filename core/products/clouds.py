"""Which values of a quality band mark cloud, its shadow or fill."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..gdal_scope import gdal_scope, on_lasting_thread
from ..language import later, tr
from ..raster.bands import Band
from .files import stem


class Scheme(NamedTuple):
    title: str
    marks: Callable[[np.ndarray], np.ndarray]
    fill: int | None = None
    size: int = 256


def _any_bit(*bits: int) -> Callable[[np.ndarray], np.ndarray]:
    return lambda values: values & sum(1 << bit for bit in bits) > 0


def _any_code(*codes: int) -> Callable[[np.ndarray], np.ndarray]:
    return lambda values: np.isin(values, codes)


def _collection_1(values: np.ndarray) -> np.ndarray:
    """Fill, cloud, or high confidence of shadow or cirrus."""
    return _any_bit(0, 4)(values) | (values >> 7 & 3 == 3) | (values >> 11 & 3 == 3)


HLS = Scheme(later("Fmask, bits 1 to 3"), _any_bit(1, 2, 3), 255)
FMASK = Scheme(later("Fmask, codes 2, 4 and 255"), _any_code(2, 4, 255), 255)
PYTHON_FMASK = Scheme(later("Fmask, codes 0, 2 and 3"), _any_code(0, 2, 3), 0)
# By a pattern for the band's name, or its file's.
SCHEMES = {
    "QA_PIXEL": Scheme(later("QA_PIXEL, bits 0 to 4"), _any_bit(0, 1, 2, 3, 4), 1, 2**16),
    "PIXEL_QA": Scheme(later("pixel_qa, bits 0, 3 and 5"), _any_bit(0, 3, 5), 1, 2**11),
    "_01_(T1|T2|RT)_BQA": Scheme("BQA", _collection_1, 1, 2**13),
    "(?<![A-Z])SCL(?![A-Z])": Scheme(
        later("SCL, codes 0, 1, 3, 8, 9 and 10"), _any_code(0, 1, 3, 8, 9, 10), 0
    ),
    "MSK_CLASSI": Scheme("MSK_CLASSI", lambda values: values > 0),
    "QA60": Scheme(later("QA60, bits 10 and 11"), _any_bit(10, 11), None, 2**12),
    "HLS.*FMASK": HLS,
    "FMASK": FMASK,
}
SNOW_BAND = 3  # of MSK_CLASSI, after opaque clouds and cirrus


def cloud_mask(band: Band) -> tuple[Band, str] | None:
    """The band with all that is not clear as its ranges of nodata, and how it was read."""
    own_file = band.source.band_count == 1 or stem(band.source.name).startswith("MSK_CLASSI")
    name = f"{stem(band.source.name) * own_file} {band.name.upper()}"
    scheme = next((each for pattern, each in SCHEMES.items() if re.search(pattern, name)), None)
    if scheme is None or "SNOW_ICE" in name or (own_file and band.index == SNOW_BAND):
        return None
    scheme = _kind_of_fmask(band) if scheme is FMASK else scheme
    marked = scheme.marks(np.arange(scheme.size))
    starts, ends = np.flatnonzero(np.diff(np.r_[False, marked, False])).reshape(-1, 2).T
    ranges = tuple(zip(starts.tolist(), (ends - 1).tolist()))
    return replace(band, nodata=scheme.fill, nodata_ranges=ranges, scale=1, offset=0), scheme.title


@on_lasting_thread
def _kind_of_fmask(band: Band) -> Scheme:
    """Three programs call their masks Fmask, and each has its own codes."""
    grid = band.source.grid
    with gdal_scope(tr("Cannot read '{}'", band.source.name)), band.source.open() as dataset:
        size = {"buf_xsize": min(grid.width, 512), "buf_ysize": min(grid.height, 512)}
        values = dataset.GetRasterBand(band.index).ReadAsArray(**size)
    if ((values > 5) & (values < 255)).any():
        return HLS
    return PYTHON_FMASK if band.nodata == 0 or (values == 5).any() else FMASK

"""Finding fill that no file declares as nodata: borders, gaps in mosaics and masked clouds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby, product

import numpy as np

from ..errors import all_of
from ..gdal_scope import gdal
from ..job import Job
from ..kernels import measured
from ..language import tr
from .bands import SATURATED, Band, Collar, band_label
from .grid import Window
from .integrity import stamps_of
from .large_blocks import copy_by_blocks, has_large_blocks, needs_block_by_block, release
from .sensors import POLARISATION, sensor_of
from .superpixels import connected_pieces

NEVER_MEASURED = (-9999, -32767, -32768)  # fill even in a single band
NEVER_IN_ALL_BANDS = (-999, 9999)  # neither black, white nor saturated
USUAL_FILLS = (0, 255, 32767, 65534, 65535, *NEVER_IN_ALL_BANDS, *NEVER_MEASURED)
FEWEST_BANDS = 3  # in fewer, such as heights or an index, 0 is an ordinary value
PHOTO_BANDS = 4  # 8-bit images of up to this many bands have black shadows and white roofs
PATCH = 16  # pixels a side
SMALL = 2**21  # values; such an image is looked at whole
OUTLINE = 128  # the rows and columns that are read to outline a photograph
NEAR = 0.03  # of the range of values
SPIKE, FEWEST_VALUES = 5, 16  # times the next commonest value; masks and classes have fewer
COLOUR = re.compile(r"(?<![a-z])(red|green|blue|nir|swir)", re.IGNORECASE)


def mark_fill(bands: Sequence[Band], job: Job) -> list[Band]:
    """Fill is one extreme value in all of an image's bands. Ranges of nodata set by hand are
    taken as the whole truth."""
    sentinel = sensor_of(bands) == "sentinel-2"
    marked = _with_fill_of_dates([_with_own_fills(band, sentinel) for band in bands], job)
    for number, places in enumerate(_images(bands)):
        image = [marked[at] for at in places]
        files = [file for band in image for file in band.source.files]
        if any(file.lower().endswith(".jp2") for file in files) or has_large_blocks(image[:1]):
            collar = _remembered(number, tuple(image), stamps_of(dict.fromkeys(files)))
        else:
            collar = _collar_of(number, image)
        if collar and collar.seen:
            job.warn(
                tr(
                    "'{}' has pixels that are {} in every band, which are taken as nodata. If "
                    "they are real values, set another nodata value in the layer's transparency.",
                    image[0].source.name,
                    all_of(f"{value:.7g}" for value in collar.seen),
                )
            )
        for at in places:
            marked[at] = replace(marked[at], collar=collar)
    return marked


def _collar_of(number: int, image: Sequence[Band]) -> Collar | None:
    return (_photo_collar if _is_photo(image) else _collar)(number, image)


@lru_cache(maxsize=32)
def _remembered(number: int, image: tuple[Band, ...], stamps: object) -> Collar | None:
    """A look at the corners of some files takes seconds, and a script opens its imagery twice."""
    return _collar_of(number, image)


def _with_own_fills(band: Band, sentinel: bool) -> Band:
    if band.dtype.startswith(("int", "float")):
        return replace(band, fills=NEVER_MEASURED)
    clipped = "_(Raw)." in band.source.name  # Copernicus Browser's 65535 is a reflectance of 1
    if sentinel and band.dtype == "uint16" and (band.label or band.wavelength) and not clipped:
        alone = band.nodata is None and band.source.band_count == 1
        return replace(band, nodata=SATURATED) if alone else replace(band, fills=(SATURATED,))
    return band


def _with_fill_of_dates(bands: list[Band], job: Job) -> list[Band]:
    """For a series of one or two bands a date, such as NDVI or radar. They come from one program,
    so the fill that any of them shows is the nodata of all."""
    sizes = Counter((band.date, band.source.grid, band.dtype) for band in bands)
    kinds: dict[object, list[int]] = {}
    for at, band in enumerate(bands):
        few = sizes[band.date, band.source.grid, band.dtype] < FEWEST_BANDS
        if band.date and few and band.nodata is None and not band.nodata_ranges:
            kinds.setdefault((band.source.grid, band.dtype), []).append(at)
    for places in kinds.values():
        series = [bands[at] for at in places]
        if len({band.date for band in series}) < 2 or (fill := _spike(series)) is None:
            continue
        job.warn(
            tr(
                "In '{}' and the other dates, {} is taken as nodata. If it is a real value, set "
                "another nodata value in the layers' transparency.",
                series[0].source.name,
                fill,
            )
        )
        for at in places:
            bands[at] = replace(bands[at], nodata=fill)
    return bands


def _spike(series: Sequence[Band]) -> int | None:
    """Black or white, if it is by far the commonest value of a date, and not a limit that the
    measurements run up against, as rainfall does. Backscatter comes near 0, but never to it."""
    patches = _read(series, _patch_windows(series, diagonal=True))
    dates = np.hstack([patch.reshape(len(series), -1) for patch in patches])
    name = f"{series[0].name} {series[0].source.name}"
    is_radar = POLARISATION.search(name.lower()) and series[0].dtype != "uint8"
    for value in _ends(series):
        if not any(_stands_out(pixels, value) for pixels in dates):
            continue
        rest = dates[(dates != value) & measured(dates) & ~np.isin(dates, NEVER_MEASURED)]
        if len(np.unique(rest)) < FEWEST_VALUES:
            return None
        if is_radar or rest.min() < value < rest.max() or not _near(rest[None], value):
            return value
    return None


def _stands_out(pixels: np.ndarray, value: int) -> bool:
    if (count := np.count_nonzero(pixels == value)) < PATCH:
        return False
    others = np.unique(pixels[(pixels != value) & measured(pixels)], return_counts=True)[1]
    return bool(count > SPIKE * others.max(initial=0))


def _images(bands: Sequence[Band]) -> list[list[int]]:
    """The places of the bands that were taken together. Each date has its own clouds."""
    keys = {
        at: band.source if band.source.band_count > 1 else (band.source.grid, band.dtype)
        for at, band in enumerate(bands)
        if not band.nodata_ranges and _is_image(band, bands[0])
    }
    sizes = Counter((key, bands[at].date) for at, key in keys.items())
    images: dict[object, list[int]] = {}
    for at, key in keys.items():
        dated = key, bands[at].date
        images.setdefault(dated if sizes[dated] >= FEWEST_BANDS else key, []).append(at)
    return [places for places in images.values() if len(places) >= FEWEST_BANDS]


def _is_image(band: Band, first: Band) -> bool:
    """Further rasters may be terrain, whose height, slope and aspect are all 0 at sea."""
    named = band_label(band.name) or COLOUR.search(band.name or band.source.name)
    like_first = (band.source.band_count, band.dtype) == (first.source.band_count, first.dtype)
    counts = band.source.band_count > 1 and band.dtype.startswith("uint")
    return bool(band.wavelength or named or like_first or counts)


def _is_photo(bands: Sequence[Band]) -> bool:
    in_colour = bands[0].colour == "Red" and bands[0].dtype == "uint16"
    return (bands[0].dtype == "uint8" or in_colour) and len(bands) <= PHOTO_BANDS


def _ends(bands: Sequence[Band]) -> list[int]:
    """Black, and the type's white, unless they are declared."""
    ends = {0, np.iinfo(bands[0].dtype).max if "int" in bands[0].dtype else SATURATED}
    return sorted(ends - {band.nodata for band in bands})


def _collar(number: int, bands: Sequence[Band]) -> Collar:
    """A value is fill if a sample shows it apart from the measurements. So that no small
    gap is missed, some are presumed to be: black and white too, where no nodata is declared."""
    ends, declared = _ends(bands), [band.nodata for band in bands if band.nodata is not None]
    others: list[float] = [value for value in USUAL_FILLS if value not in declared]
    if 0 in declared or bands[0].source.masked:  # as in products, which are slow to sample
        return Collar(number, () if declared else tuple(ends))
    patches = _patches(bands, others, diagonal=True)
    pixels = np.hstack(
        [patch.reshape(len(bands), -1) for patch in patches] or [np.zeros((len(bands), 0))]
    )
    flat = (pixels == pixels[0]).all(axis=0)
    # Any negative value may be fill too: -1, -99999, or a 0 that was given Landsat's offset.
    negative = np.unique(pixels[0, flat & (pixels[0] < 0) & measured(pixels[0])]).tolist()
    unusual = [value for value in negative if value not in (*others, *declared)][:1]
    others += unusual
    counts = {value: np.count_nonzero(flat & (pixels[0] == value)) for value in others}
    skipped = np.isin(pixels, [*NEVER_MEASURED, *declared]) | ~measured(pixels)
    rest = pixels[:, ~(flat & np.isin(pixels[0], others)) & ~skipped.any(axis=0)]
    seen = []
    for value in (value for value, count in counts.items() if count):
        doubtful = value in (*ends, *unusual) and _near(rest, value) > counts[value]
        if doubtful and not _in_corner(bands, value):
            ends = [end for end in ends if end != value]
        elif value in ends or (rest > value).all() or (rest < value).all():
            seen.append(value)
    wide = np.dtype(bands[0].dtype).itemsize > 1
    presumed = [*(() if declared else ends), *(NEVER_IN_ALL_BANDS if wide else ())]
    return Collar(number, tuple({*presumed, *seen}), tuple(seen))


def _photo_collar(number: int, bands: Sequence[Band]) -> Collar | None:
    """Black or white is fill only where it forms a border, and only outside the picture."""
    source, ends = bands[0].source, _ends(bands)
    if source.alpha or source.masked:
        return None
    patches = _patches(bands, ends, diagonal=False)
    if not any(_on_rim((patch == value).all(axis=0)) for patch in patches for value in ends):
        return None
    cols, rows = (
        np.linspace(0, side - 1, min(side, OUTLINE)).astype(np.int64).tolist()
        for side in (source.grid.width, source.grid.height)
    )
    lines = _read(bands, [Window(0, row, source.grid.width, 1) for row in rows], cols)
    pixels = np.concatenate(lines, axis=1)
    borders = {value: _border(pixels, value, bands[0].nodata) for value in ends}
    if not (values := tuple(value for value in ends if borders[value].any())):
        return None
    lit = ~np.any(list(borders.values()), axis=0)
    return Collar(number, values, values, _inner_windows(lit, cols, rows))


def _on_rim(marked: np.ndarray) -> bool:
    return bool(marked[[0, -1]].any() or marked[:, [0, -1]].any())


def _border(pixels: np.ndarray, value: int, nodata: float | None) -> np.ndarray:
    """The patches of this value that reach the edge and are no roofs or shadows."""
    same = (pixels == value).all(axis=0) | (pixels == nodata).all(axis=0)
    edge, corners = np.ones_like(same), np.zeros_like(same)
    edge[1:-1, 1:-1], corners[[0, 0, -1, -1], [0, -1, 0, -1]] = False, True
    turned, border = (same & corners).sum() > 2, np.zeros_like(same)
    patches = connected_pieces(np.where(same, 0, -1)).labels
    for patch in (patches == number for number in np.unique(patches[same & edge])):
        across = patch.all(axis=0).any() or patch.all(axis=1).any()
        cornered, long = (patch & corners).any(), (patch & edge).sum() >= min(same.shape) / 4
        if (
            across
            or (cornered and turned)
            or ((cornered or long) and _is_cut(pixels, patch, value))
        ):
            border |= patch
    return border & (pixels[0] == value)


def _is_cut(pixels: np.ndarray, patch: np.ndarray, value: int) -> bool:
    """Fill cuts through the picture, while a roof or a shadow shades into what lies around it."""
    rim = pixels[:, _grown(patch) & ~patch].astype(np.float64)
    close = np.abs(rim - value).min(axis=0) <= NEAR * np.iinfo(pixels.dtype).max
    return bool(patch.mean() >= 0.005 and close.mean() < 0.3)


def _grown(patch: np.ndarray) -> np.ndarray:
    padded = np.pad(patch, 1)
    return patch | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def _near(pixels: np.ndarray, value: float) -> int:
    """How many pixels, one a column, are almost this value in every band."""
    distances = np.abs(pixels.astype(np.float64) - value).max(axis=0)
    return int((distances <= NEAR * distances.max(initial=0)).sum())


def _in_corner(bands: Sequence[Band], value: float) -> bool:
    grid = bands[0].source.grid
    corners = product((0, grid.width - 2), (0, grid.height - 2))
    windows = [Window(col, row, 2, 2) for col, row in corners if min(col, row) >= 0]
    return any((pixels == value).all() for pixels in _read(bands, windows))


def _patches(bands: Sequence[Band], values: Sequence[float], diagonal: bool) -> list[np.ndarray]:
    """Nothing if the first band has none of the values there and no negative one, which clears
    most images."""
    windows = _patch_windows(bands, diagonal)
    found = any((np.isin(patch, values) | (patch < 0)).any() for patch in _read(bands[:1], windows))
    return _read(bands, windows) if found else []


def _patch_windows(bands: Sequence[Band], diagonal: bool) -> list[Window]:
    """The corners and the centre, with the middles of the sides unless `diagonal`."""
    whole = bands[0].source.grid.whole
    if whole.size * len(bands) <= SMALL:
        return [whole]
    width, height = min(PATCH, whole.width), min(PATCH, whole.height)
    return [
        Window(
            (whole.width - width) * across // 2, (whole.height - height) * down // 2, width, height
        )
        for across, down in product(range(3), repeat=2)
        if not (diagonal and (across + down) % 2)
    ]


def _read(
    bands: Sequence[Band], windows: Sequence[Window], cols: list[int] | slice = slice(None)
) -> list[np.ndarray]:
    """For each window, the stored values by band, row and column."""
    parts: list[list[np.ndarray]] = [[] for _ in windows]
    for source, some in groupby(bands, lambda band: band.source):
        for part, values in zip(parts, source.read(partial(_values, list(some), windows, cols))):
            part.append(values)
    return [np.concatenate(part) for part in parts]


def _values(
    bands: list[Band], windows: Sequence[Window], cols: list[int] | slice, dataset: gdal.Dataset
) -> list[np.ndarray]:
    width, height = dataset.GetRasterBand(1).GetBlockSize()
    blocks, found = [(each.col // width, each.row // height) for each in windows], {}
    for _, places in groupby(
        sorted(range(len(windows)), key=blocks.__getitem__), blocks.__getitem__
    ):
        for at in places:
            if needs_block_by_block(bands):
                values = np.empty((len(bands), *windows[at].shape), bands[0].dtype)
                copy_by_blocks(bands, values, windows[at])
            else:
                values = dataset.ReadAsArray(*windows[at], band_list=[band.index for band in bands])
            found[at] = values.reshape(-1, *windows[at].shape)[..., cols]
        dataset.FlushCache()
    release(bands[0].source)
    return [found[at] for at in range(len(windows))]


def _inner_windows(lit: np.ndarray, cols: list[int], rows: list[int]) -> tuple[Window, ...]:
    """The cells of the outline that have picture at all four corners."""
    cells = lit[:-1, :-1] & lit[1:, :-1] & lit[:-1, 1:] & lit[1:, 1:]
    ends = np.argwhere(np.diff(cells, prepend=False, append=False)).reshape(-1, 4).tolist()
    return tuple(
        Window(cols[left], rows[at], cols[right] - cols[left] + 1, rows[at + 1] - rows[at] + 1)
        for at, left, _, right in ends
    )

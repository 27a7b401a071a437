"""Decoding JPEG 2000, or computing the features of a series, just once, into temporary files.

Either takes far longer than classifying. Read in place, a tile would be decoded for the training,
again for the map, and once more for each window of the map that a coarser band's tile reaches into.
For work on neighbours, compressed GeoTIFFs are copied too: halos reach into other blocks. So are
files with large blocks, which only one thread at a time can read.
"""

from __future__ import annotations

import html
import os
import re
import shutil
import tempfile
import weakref
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from ..gdal_scope import gdal_scope, same_crs
from ..job import Job
from ..language import tr
from ..outputs import GEOTIFF, remove_abandoned, scratch_folder
from .band_reading import read_bands
from .bands import Source
from .grid import Window
from .integrity import stamps_of
from .large_blocks import has_large_blocks, release
from .reader import STRIP_BYTES, STRIP_VALUES, Reader, in_strips
from .runner import MEMORY_BYTES, map_windows, return_free_memory
from .stack import WINDOW_BYTES, Stack
from .tile import Tile, steps_on
from .virtual import text
from .writer import TILE, Writer

MOST_BYTES = 8 * 2**30  # six Sentinel-2 tiles
MOST_FILES = 100  # more make a mosaic
DEEP = 32  # bands; fewer make no large blocks in tiles of the usual sizes
SHRINKING = 4  # bands for each feature, from which a file of the features pays
WIDE = 1024  # pixels, beyond which windows lie side by side
PREFIX = "spectracover-decoded-"
SHARE = 0.6  # of the progress
BAND_ELEMENT = re.compile(r'<VRTRasterBand[^>]* band="(\d+)".*?</VRTRasterBand>', re.DOTALL)
FILE_ELEMENT = re.compile(r"(<Source(?:Filename|Dataset)\b[^>]*>)([^<]*)")


@contextmanager
def decoded(
    stack: Stack,
    job: Job,
    needed: Callable[[], float] = lambda: 1,
    *,
    read_twice: bool = True,
    used: Iterable[int] | None = None,
    halos: bool = False,
) -> Iterator[tuple[Stack, Job]]:
    """The same stack, on copies if they pay, and the job for what follows.

    `needed` gives the share of the scene that will be read, and `used` the bands, if not all.
    `halos` says that the work looks at each pixel's neighbours.
    """
    remove_abandoned(temporary := Path(tempfile.gettempdir()), PREFIX)
    files = _slow_files(stack if used is None else stack.select(list(used)), halos)
    size = sum(each.grid.whole.size * each.pixel_bytes for each in files.values())
    is_large = any(each.large_blocks for each in files.values())
    pays = read_twice or halos or is_large or len({each.grid for each in files.values()}) > 1
    if not (files and pays and size < min(MOST_BYTES, _free_bytes() / 2) and needed() >= 0.5):
        yield stack, job
        return
    job.info(tr("The imagery is decoded once, into {:,} MB of temporary files.", -(-size // 2**20)))
    with scratch_folder(temporary, PREFIX, 0o700) as folder:
        copies = {path: str(Path(folder, f"{at}.tif")) for at, path in enumerate(files)}
        for at, path in enumerate(files):
            _copy(files[path], Path(copies[path]), job.stage(0, SHARE).part(at, len(files)))
        sources = {each: _on_copies(each, copies) for each in stack.sources}
        bands = tuple(replace(band, source=sources[band.source]) for band in stack.bands)
        yield replace(stack, bands=bands), job.stage(SHARE, 1)


class KeptCopies:
    """The copies from a training, for the map that usually follows.

    They last until that map, the next such training or this object's end, whichever comes first.
    """

    _latest: ClassVar[list[weakref.finalize]] = []

    def __init__(self, stack: Stack, copies: Stack, resources: ExitStack) -> None:
        self._stack, self._copies, self._stamps = stack, copies, stamps_of(stack.files)
        self._remove = weakref.finalize(self, resources.close)
        self._latest.append(self._remove)
        for earlier in self._latest[:-1]:
            earlier()
        del self._latest[:-1]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()  # they are of no use to a copy of their owner

    @contextmanager
    def used_up(self) -> Iterator[Stack]:
        """The stack on its copies, if they are still there and its files have not changed."""
        taken = self._remove.detach()
        with ExitStack() as resources:
            if taken:
                resources.callback(taken[1])
            is_current = taken and self._stamps == stamps_of(self._stack.files)
            yield self._copies if is_current else self._stack


@contextmanager
def computed_once(stack: Stack, job: Job, needed: float = 1) -> Iterator[tuple[Stack, Job]]:
    """For work that reads the features of a series, or a few made of hundreds of bands, again and
    again in small overlapping windows: the same stack on a file of them, if there is room.
    `needed` is the share that will be read."""
    size = 4 * len(stack.names) * stack.grid.whole.size
    shrinks = not stack.reach.halo and len(stack.bands) >= max(
        SHRINKING * len(stack.names), 2 * DEEP
    )
    if not (
        (in_strips(stack) or shrinks)
        and needed >= 0.5
        and size < min(MOST_BYTES, _free_bytes() / 2)
    ):
        yield stack, job
        return
    job.info(
        tr("The features are computed once, into {:,} MB of temporary files.", -(-size // 2**20))
    )
    with scratch_folder(Path(tempfile.gettempdir()), PREFIX, 0o700) as folder:
        return_free_memory()
        _write_features(stack, path := Path(folder, "features.tif"), job.stage(0, SHARE / 2))
        source = replace(read_bands(path)[0].source, name=stack.sources[0].name, grid=stack.grid)
        mixed = any(step.mixes_units for step in stack.steps)
        bands = (
            replace(band, source=source, date=None, unit_type=band.name if mixed else "")
            for band in read_bands(path)
        )
        yield Stack(stack.grid, tuple(bands)), job.stage(SHARE / 2, 1)


def _write_features(stack: Stack, path: Path, job: Job) -> None:
    """A block at a time, whose features go to the file strip by strip."""

    def write(block: Tile, part: Job) -> None:
        def features(strip: Window) -> np.ndarray:
            tile = steps_on(stack.steps, reader.with_gaps(block.crop(strip)))
            tile.values[:, tile.missing()] = np.nan
            return tile.values

        window = block.window
        rows = max(STRIP_VALUES // 2 // (len(stack.bands) * window.width), 1)
        strips = window.cut(stack.grid.width, 1 << rows.bit_length() - 1)  # in step with tiles
        with map_windows(features, strips, part, 3 * STRIP_BYTES // 4) as results:
            for strip, values in results:
                writer.write(strip, values)

    writer = Writer(path, stack.grid, stack.names, np.dtype("f4"), np.nan, {}, temporary=True)
    reader, windows = Reader(stack), stack.windows(2**15)
    with writer, reader:
        for at, window in enumerate(windows):
            part = job.part(at, len(windows))
            # On its own, a window has every thread for its files.
            with map_windows(reader.stored, [window], part.stage(0, 0.4)) as blocks:
                write(next(blocks)[1], part.stage(0.4, 1))


def _free_bytes() -> int:
    return shutil.disk_usage(tempfile.gettempdir()).free


def _slow_files(stack: Stack, halos: bool) -> dict[str, Stack]:
    """Those that are read in full, and that a plain copy can stand in for."""
    sources = [source for source in stack.sources if not source.stand_in]
    indices = {s: {band.index for band in stack.bands if band.source == s} for s in sources}
    behind = {source: _paths(source, own) for source, own in indices.items()}
    paths = [path for own in behind.values() for path in own if path.lower().endswith(".jp2")]
    paths += _with_large_blocks(stack, behind)
    if halos and stack.grid.width > WIDE and not stack.is_series:
        paths += [source.path for source in sources if _is_compressed_tiff(source)]
    paths = list(dict.fromkeys(paths))
    rasters = {path: read_bands(path) for path in paths if len(paths) <= MOST_FILES}
    return {
        path: Stack(bands[0].source.grid, tuple(bands))
        for path, bands in rasters.items()
        if _can_be_copied(bands[0].source, stack)
    }


def _with_large_blocks(stack: Stack, behind: Mapping[Source, list[str]]) -> Iterator[str]:
    """A virtual raster's own blocks say nothing of those of its files."""
    for source, paths in behind.items():
        if paths == [source.path]:
            yield from paths if source in stack.large_blocks else ()
        else:
            deep = (path for path, bands in Counter(paths).items() if bands >= DEEP)
            yield from (path for path in deep if has_large_blocks(read_bands(path)))


def _is_compressed_tiff(source: Source) -> bool:
    is_tiff = source.path.lower().endswith(GEOTIFF) and not source.open_options
    return is_tiff and not source.direct


def _can_be_copied(file: Source, stack: Stack) -> bool:
    """A finer file may be read from its overviews, and most of a larger one not at all."""
    if file.alpha or file.masked or not same_crs(file.grid.crs, stack.grid.crs):
        return False
    own, wanted = (np.prod(grid.pixel_size) for grid in (file.grid, stack.grid))
    extent = own * file.grid.whole.size / (wanted * stack.grid.whole.size)
    return bool(own > 0.999 * wanted and extent <= 2)


def _copy(file: Stack, path: Path, job: Job) -> None:
    names = [""] * len(file.bands)
    writer = Writer(path, file.grid, names, file.dtype, file.bands[0].nodata, {}, temporary=True)
    with writer:
        (_copy_large if file.large_blocks else _copy_windows)(file, writer, job)


def _copy_windows(file: Stack, writer: Writer, job: Job) -> None:
    windows = file.windows(job.window_pixels)
    reader, memory = Reader(file), 3 * file.window_bytes(windows)  # the decoder's share too
    with reader, map_windows(reader.read, windows, job, memory) as blocks:
        for window, block in blocks:
            writer.write(window, block.values)


def _copy_large(file: Stack, writer: Writer, job: Job) -> None:
    """A few bands of a block at a time, so that it is decoded and taken apart just once."""
    blocks = file.grid.windows(*file.block)
    count = max(WINDOW_BYTES // (blocks[0].size * file.dtype.itemsize), 1)
    parts = list(product(blocks, range(0, len(file.bands), count)))

    def read(part: tuple[Window, int]) -> np.ndarray:
        block, first = part
        return Reader(replace(file, bands=file.bands[first : first + count])).stored(block).values

    try:
        with map_windows(read, parts, job, MEMORY_BYTES) as results:
            for (block, first), values in results:
                writer.write(block, values, first)
    finally:
        release(file.sources[0])


def _paths(source: Source, indices: Container[int]) -> list[str]:
    """The source's own or, if it is a virtual raster, those behind these bands and its mask."""
    found: list[str] = []

    def note(path: str) -> str:
        found.append(path)
        return path

    if xml := _virtual(source):
        wanted = BAND_ELEMENT.sub(lambda band: band[0] if int(band[1]) in indices else "", xml)
        _in_xml(wanted, _folder(source), note)
        return found
    return [] if source.open_options else [source.path]


def _on_copies(source: Source, copies: Mapping[str, str]) -> Source:
    if source.stand_in:
        return source
    if source.path in copies:
        copy = (copies[source.path],)
        return replace(source, stand_in=copy, block=(TILE, TILE), direct=True, by_pixel=False)
    xml, folder = _virtual(source), _folder(source)
    path = _in_xml(xml, folder, lambda path: copies.get(path, path))
    if path == xml:
        return source
    block = source.block if ".jp2" in path.lower() else (TILE, TILE)  # what is left needs its tiles
    return replace(source, stand_in=(path, f"ROOT_PATH={folder}"), block=block)


def _virtual(source: Source) -> str:
    """The text of a virtual raster, unless that alone could not stand in for it."""
    beside = source.open_options or any(file.lower().endswith(".msk") for file in source.files)
    if beside or not source.path.rstrip().lower().endswith((".vrt", "</vrtdataset>")):
        return ""
    with gdal_scope(tr("Cannot open '{}'", source.name)):
        xml = source.open().GetMetadata("xml:VRT")[0]
    return "" if "<ColorTableComponent" in xml else xml


def _folder(source: Source) -> str:
    """Not by Path, which would mangle the names of files in archives."""
    return "" if source.path.startswith("<") else os.path.dirname(source.path)  # noqa: PTH120


def _in_xml(xml: str, folder: str, other: Callable[[str], str]) -> str:
    def element(match: re.Match[str]) -> str:
        opening, path = match[1], html.unescape(match[2])
        if path.startswith("<VRTDataset"):
            return opening + text(_in_xml(path, "", other))
        path = f"{folder}/{path}" if folder and 'relativeToVRT="1"' in opening else path
        copy = other(path)
        return match[0] if copy == path else opening + text(copy)

    return FILE_ELEMENT.sub(element, xml)

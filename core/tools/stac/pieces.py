"""Copies of the part of each remote file that an area needs. They outlast an interrupted run."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from operator import methodcaller
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from ...errors import InputError, OutputError
from ...gdal_scope import gdal, gdal_scope, reproject_bounds
from ...host import Route
from ...job import Job
from ...language import tr
from ...outputs import remove_abandoned, scratch_folder
from ...raster.band_reading import bands_in
from ...raster.bands import Band
from ...raster.grid import Grid, Window
from ...raster.online import patiently, whole_header
from ...raster.runner import map_windows
from ...raster.writer import Writer
from ...web import WebError, server_of
from .items import AssetBand, Item

Part = TypeVar("Part")
Result = TypeVar("Result")
Wanted = tuple[Item, AssetBand]

CONNECTIONS = 16
SIDE = 2048  # pixels that are asked for at once
MARGIN = 1  # pixels, for resampling
KEEP_SECONDS = 7 * 86_400
PREFIX = ".part-"
# GDAL must look at nothing but the one file.
ALONE = {"GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR", "GDAL_PAM_ENABLED": "NO"}


class Area(NamedTuple):
    bounds: tuple[float, ...]
    crs: str

    def on(self, grid: Grid) -> tuple[float, ...]:
        return reproject_bounds(self.bounds, self.crs, grid.crs)


class FileHeader(NamedTuple):
    bands: list[Band]
    window: Window | None  # what the area needs of them
    size: int  # the bytes of the blocks that it touches


class RemoteFile:
    """A GeoTIFF, and never another format, which might name other files."""

    def __init__(self, wanted: Wanted, route: Route) -> None:
        item, band = wanted
        self._path, self._name = f"/vsicurl/{route.url}", f"{item.day} {band.name}"
        self._server, self._open = server_of(route.url), list[gdal.Dataset]()
        self._options = {**ALONE, "CPL_VSIL_CURL_ALLOWED_FILENAME": self._path}
        if route.proxy is not None:
            self._options |= dict.fromkeys(("GDAL_HTTP_PROXY", "GDAL_HTTPS_PROXY"), route.proxy)
        if route.headers:
            lines = (f"{name}: {value}\r\n" for name, value in route.headers.items())
            self._options["GDAL_HTTP_HEADERS"] = "".join(lines)

    def ask(self, question: Callable[[gdal.Dataset], Result]) -> Result:
        def answer() -> Result:
            with gdal_scope(""):
                if not self._open:
                    flags = gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR
                    with whole_header():
                        self._open.append(gdal.OpenEx(self._path, flags, ["GTiff"]))
                found = question(self._open[0])
                self._open[0].FlushCache()
                return found

        try:
            return patiently(answer, [self._path], self._open.clear, self._options)
        except WebError as error:  # GDAL's own words may quote a token
            why = (
                str(WebError.answered(self._server, error.status))
                if error.status
                else tr("{} cannot be reached, or does not send a whole GeoTIFF.", self._server)
            )
            raise WebError(tr("Cannot fetch {}. {}", self._name, why), error.status) from None

    def header(self, area: Area) -> FileHeader:
        def read(dataset: gdal.Dataset) -> FileHeader:
            placed = dataset.GetGeoTransform(can_return_null=True) and dataset.GetProjection()
            if not placed or dataset.GetMetadata("OVERVIEWS"):  # which names another file
                raise InputError(tr("'{}' is not a plain GeoTIFF with a CRS.", self._name))
            bands = bands_in(dataset, self._name)
            window = _window(bands[0].source.grid, area)
            return FileHeader(bands, window, _stored_bytes(dataset, window) if window else 0)

        return self.ask(read)

    def copy(self, area: Area, path: Path) -> None:
        """The file is empty if the area misses it."""
        bands, window, _ = self.header(area)
        if window is None:
            path.touch()
            return
        source, first, numbers = bands[0].source, bands[0], [band.index for band in bands]
        black = first.nodata is None and (source.masked or source.alpha)  # where it is hidden
        details = [""] * len(bands), np.dtype(first.dtype), 0 if black else first.nodata
        with Writer(path, source.grid.part(window), *details, {}, temporary=True) as writer:
            for part in _in_blocks(window, source.block):
                values = self.ask(methodcaller("ReadAsArray", *part, band_list=numbers))
                writer.write(part.shifted(-window.col, -window.row), values)
            writer.describe(bands)


def _window(grid: Grid, area: Area) -> Window | None:
    if not (np.isfinite(bounds := area.on(grid)).all() and (inside := grid.window_of(bounds))):
        return None
    col, row, width, height = inside
    margin = 0 if area.crs == grid.crs else MARGIN
    return grid.whole.intersection(
        Window(col - margin, row - margin, width + 2 * margin, height + 2 * margin)
    )


def _in_blocks(window: Window, block: tuple[int, int]) -> list[Window]:
    """As few parts as may be, of which no two share a block."""
    col, row = window.col // block[0] * block[0], window.row // block[1] * block[1]
    size = (max(SIDE // side, 1) * side for side in block)
    return [part.shifted(col, row) for part in window.shifted(-col, -row).cut(*size)]


def _stored_bytes(dataset: gdal.Dataset, window: Window) -> int:
    apart = dataset.GetMetadataItem("INTERLEAVE", "IMAGE_STRUCTURE") == "BAND"
    bands = [dataset.GetRasterBand(at + 1) for at in range(dataset.RasterCount if apart else 1)]
    width, height = bands[0].GetBlockSize()
    return sum(
        int(band.GetMetadataItem(f"BLOCK_SIZE_{col // width}_{row // height}", "TIFF") or 0)
        for band, (col, row, _, _) in product(bands, window.cut(width, height))
    )


def _folder() -> Path:
    return Path(os.environ.get("SPECTRACOVER_FETCHED", "~/.spectracover/fetched")).expanduser()


def fetched_count() -> int:
    return len(list(_folder().glob("*.tif")))


class Pieces:
    def __init__(self, routes: Mapping[str, Route]) -> None:
        self._routes, self.folder = routes, _folder()
        remove_abandoned(self.folder, PREFIX)
        for file in self.folder.glob("*.tif"):
            with suppress(OSError):
                if time.time() - file.stat().st_mtime > KEEP_SECONDS:
                    file.unlink()

    def path(self, wanted: Wanted, area: Area) -> Path:
        """Not by the address's query, which changes with each token."""
        item, band = wanted
        key = item.id, item.version, band.key, band.url.partition("?")[0], area
        return self.folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.tif"

    def headers(self, wanted: Sequence[Wanted], area: Area, job: Job) -> list[FileHeader]:
        return _in_parallel(lambda each: self._file(each).header(area), wanted, job)

    def fetch(self, wanted: Iterable[Wanted], area: Area, job: Job) -> None:
        """Those that are not here yet."""
        paths = {self.path(each, area): each for each in wanted}

        def fetch(path: Path) -> None:
            if not path.exists():
                self._file(paths[path]).copy(area, drafts / path.name)
                (drafts / path.name).replace(path)
            path.touch()

        try:
            with scratch_folder(self.folder, PREFIX, 0o700) as drafts:
                _in_parallel(fetch, list(paths), job)
        except OSError as error:
            raise OutputError(tr("Cannot write '{}': {}.", self.folder, error.strerror)) from error

    def discard(self, wanted: Iterable[Wanted], area: Area) -> None:
        for each in wanted:
            with suppress(OSError):
                self.path(each, area).unlink()

    def _file(self, wanted: Wanted) -> RemoteFile:
        return RemoteFile(wanted, self._routes[wanted[1].url])


def _in_parallel(work: Callable[[Part], Result], parts: Sequence[Part], job: Job) -> list[Result]:
    """These threads mostly wait, so there are more of them than cores."""
    with map_windows(work, parts, replace(job, threads=CONNECTIONS)) as results:
        return [result for _, result in results]

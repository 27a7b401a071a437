"""From an area and two dates to the bands of a composite: first the clouds, then what is clear."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...errors import InputError, OutputError, listing
from ...gdal_scope import gdal_scope, ogr, osr, reproject_bounds
from ...job import Job
from ...language import tr
from ...raster.band_reading import read_bands
from ...raster.bands import SATURATED, Band
from ...raster.grid import Grid, Window
from ...raster.mask import Region
from ...raster.products.scenes import cloud_mask
from ...raster.products.stacking import THERMAL_NM
from ...raster.reader import Reader
from ...raster.runner import map_windows
from ...raster.stack import Stack, finest_grid
from ...raster.vectors.features import Features
from ..composite import footprint_on
from .items import SENTINEL, AssetBand, Item
from .pieces import Area, Pieces, Wanted
from .search import Catalog, Query

MOST_KM2, KM_PER_DEGREE = 100_000, 111.2
MOST_BYTES = 50 * 10**9  # of pixels, unpacked
MOST_SEARCHED_BYTES = 4 * MOST_BYTES  # before cloudy dates and repeated tiles are left out
# Clear ground is never this dark, so a scene with that much of it has lost its offset already.
TOO_DARK, DARK_SHARE = -0.03, 0.02


class ImageryOrder(NamedTuple):
    catalog: Catalog
    area: Area
    mask: Band | Features | None
    start: date
    end: date
    max_cloud: float = 100
    bands: str = ""
    mask_clouds: bool = True


class Sighting(NamedTuple):
    """What a scene shows of the area, in shares of that."""

    item: Item
    clear: float  # less what another tile of its day has shown
    covered: float  # by its rectangle


class FoundDate(NamedTuple):
    day: date
    cloud: float | None  # the share of the area that is hidden or not covered, if there are masks
    size: int  # about how many bytes it takes to fetch


def area_of(extent: Area | None, mask: Band | Features | None) -> Area:
    """The extent or else the mask's. Coordinates without a CRS are degrees."""
    if extent is None and isinstance(mask, Band):
        extent = Area(mask.source.grid.bounds, mask.source.grid.crs)
    elif extent is None and isinstance(mask, Features) and mask.drawn:
        with gdal_scope(tr("Cannot read '{}'", mask.name)):
            shapes = (ogr.CreateGeometryFromWkb(mask.rows[at].wkb) for at in mask.drawn)
            west, east, south, north = np.array([shape.GetEnvelope() for shape in shapes]).T
        extent = Area((west.min(), south.min(), east.max(), north.max()), mask.crs)
    if extent is None:
        raise InputError(tr("Give an extent or a mask."))
    if len(extent.bounds) != 4 or not np.isfinite(extent.bounds).all():
        raise InputError(tr("An extent is four numbers: west, south, east and north."))
    return Area(tuple(map(float, extent.bounds)), extent.crs or osr.SRS_WKT_WGS84_LAT_LONG)


def _query(order: ImageryOrder) -> Query:
    """What can be refused without asking any server is refused here."""
    if order.start > order.end:
        raise InputError(tr("The last date is before the first."))
    west, south, east, north = box = reproject_bounds(*order.area, osr.SRS_WKT_WGS84_LAT_LONG)
    if not (-180 <= west < east <= 180 and -90 <= south < north <= 90):
        raise InputError(
            tr("The area is empty, off the Earth or across 180° of longitude. Check its CRS.")
        )
    size = (
        (east - west) * (north - south) * KM_PER_DEGREE**2 * np.cos(np.radians(north + south) / 2)
    )
    if size > MOST_KM2:
        raise InputError(
            tr("The area has {:,.0f} km², and the limit is {:,}. Choose less.", size, MOST_KM2)
        )
    return Query(box, order.start, order.end, order.max_cloud, order.bands)


@dataclass(frozen=True)
class Finding:
    """The scenes of an order, whose cloud masks are here already."""

    order: ImageryOrder
    pieces: Pieces
    grid: Grid  # the area, in the finest pixels of the usual CRS
    sightings: list[Sighting]
    sizes: tuple[float, float]  # the bytes of a scene that covers it all: packed and unpacked

    @classmethod
    def of(cls, order: ImageryOrder, job: Job, skipped: Sequence[str] = ()) -> Finding:
        items, routes = order.catalog.search(_query(order), job)
        if not (items := [item for item in items if str(item.day) not in skipped]):
            raise InputError(tr("Every date is left out."))
        items = items if order.mask_clouds else [replace(item, mask=None) for item in items]
        pieces = Pieces(routes)
        grid, sizes = _measured(items, pieces, order.area, job.stage(0, 0.1))
        _check_size(sizes[1] * sum(item.overlap for item in items), MOST_SEARCHED_BYTES)
        finding = cls(order, pieces, grid, [], sizes)
        pieces.fetch(map(_scout, items), finding.area, job.stage(0.1, 0.9))
        return replace(finding, sightings=finding._sight(items, job.stage(0.9, 1)))

    @property
    def area(self) -> Area:
        return Area(self.grid.bounds, self.grid.crs)

    @property
    def useful(self) -> list[Sighting]:
        return [each for each in self.sightings if each.clear]

    @property
    def dates(self) -> list[FoundDate]:
        found = []
        for day, run in groupby(self.sightings, lambda each: each.item.day):
            seen = list(run)
            cloud = max(1 - sum(each.clear for each in seen), 0)
            size = round(self.sizes[0] * sum(each.covered for each in seen if each.clear))
            found.append(FoundDate(day, cloud if all(s.item.mask for s in seen) else None, size))
        return found

    def fetch(self, scaling: tuple[float, float] | None, job: Job) -> list[list[Band]]:
        """The bands of each useful scene. `scaling` overrides the catalogue's."""
        if not (useful := self.useful):
            raise InputError(tr("No pixel is clear on any date."))
        covered = sum(each.covered for each in useful)
        _check_size(self.sizes[1] * covered, MOST_BYTES)
        wanted = [(each.item, band) for each in useful for band in each.item.bands]
        lacking = np.mean([not self.pieces.path(each, self.area).exists() for each in wanted])
        if self.sizes[1] * covered * lacking > shutil.disk_usage(self.pieces.folder).free:
            raise OutputError(tr("Cannot write '{}': the disk is full.", self.pieces.folder))
        size = self.sizes[0] * covered * lacking / 1e6
        job.info(tr("Fetching about {:,.0f} MB of {:,} scenes.", size, len(useful)))
        self.pieces.fetch(wanted, self.area, job)
        scenes = [self._bands(each.item, scaling, job) for each in useful]
        if bare := [each.item.day for each in useful if not each.item.mask]:
            job.warn(tr("No clouds are masked on these dates: {}.", listing(dict.fromkeys(bare))))
        return scenes

    def discard(self) -> None:
        items = (each.item for each in self.sightings)
        every = ((item, band) for item in items for band in (*item.bands, item.mask) if band)
        self.pieces.discard(every, self.area)

    def _piece(self, item: Item, asset: AssetBand) -> Band | None:
        if not (path := self.pieces.path((item, asset), self.area)).stat().st_size:
            return None
        if not (found := [band for band in read_bands(path) if band.index == asset.number]):
            raise InputError(tr("The scene '{}' lacks its band {}.", item.id, asset.name))
        band = found[0]
        return replace(
            band,
            source=replace(band.source, name=f"{item.day} {asset.name}"),
            name=asset.name,
            wavelength=asset.wavelength,
            width=asset.width,
            nodata=asset.nodata if band.nodata is None else band.nodata,
            date=item.day,
            other_date=None,
        )

    def _gaps(self, item: Item) -> Band | None:
        """A band whose gaps are the scene's."""
        band = self._piece(*_scout(item))
        masked = band and item.mask and cloud_mask(band)
        return masked[0] if masked else band

    def _sight(self, items: Sequence[Item], job: Job) -> list[Sighting]:
        placed = [(item, band) for item in items if (band := self._gaps(item))]
        if not placed:
            raise InputError(tr("No scene lies within the extent."))
        stack = Stack(self.grid, tuple(band for _, band in placed), categorical=True)
        footprints = [footprint_on(band.source.grid, self.grid) for _, band in placed]
        with Reader(stack) as reader, Region(self.order.mask).outside(self.grid, job) as outside:

            def count(window: Window) -> np.ndarray:
                reached = np.zeros(window.shape, bool)  # the open sea has no scenes, and no clouds
                for part in filter(None, map(window.intersection, set(footprints))):
                    reached[window.slices(part)] = True
                hidden = outside(window)
                inside = reached.ravel() if hidden is None else reached.ravel() & ~hidden.ravel()
                counts, day = [np.count_nonzero(inside)], None
                for (item, _), gap in zip(placed, reader.read(window).gaps):
                    if item.day != day:
                        day, unseen = item.day, inside.copy()
                    shown = unseen.copy() if gap is None else unseen & ~gap
                    counts.append(np.count_nonzero(shown))
                    unseen ^= shown
                return np.array(counts, np.int64)

            windows = stack.windows(job.window_pixels)
            with map_windows(count, windows, job, 3 * stack.window_bytes(windows)) as results:
                total, *counts = np.sum([found for _, found in results], axis=0).tolist()
        return [
            Sighting(item, clear / max(total, 1), _covered(band.source.grid, self.grid))
            for (item, band), clear in zip(placed, counts)
        ]

    def _bands(self, item: Item, scaling: tuple[float, float] | None, job: Job) -> list[Band]:
        clouds = (mask,) if item.mask and (mask := self._gaps(item)) else ()
        credits = (item.credit or self.order.catalog.title,)
        bands = []
        for asset in item.bands:
            if (band := self._piece(item, asset)) is None:
                raise InputError(tr("The scene '{}' lacks its band {}.", item.id, asset.name))
            fills = (SATURATED,) if item.sensor == SENTINEL and band.dtype == "uint16" else ()
            band = replace(band, clouds=clouds, credits=credits, fills=fills)
            bands.append(_calibrated(band, scaling or asset.scaling, item))
        if item.offset_in_doubt and bands[0].offset and not scaling and _too_dark(bands):
            job.warn(tr("'{}' has lost its offset already, whatever its catalogue says.", item.id))
            return [band.rescaled(band.scale, 0) for band in bands]
        return bands


def _scout(item: Item) -> Wanted:
    """The one file that shows where a scene is clear."""
    return item, item.mask or item.bands[0]


def _measured(
    items: Sequence[Item], pieces: Pieces, area: Area, job: Job
) -> tuple[Grid, tuple[float, float]]:
    """The area's grid, and the bytes of a scene, from the headers of one that shows it well."""
    for item in sorted(items, key=lambda item: (-item.overlap, item.cloud or 0)):
        files = list({band.url: (item, band) for band in item.bands}.values())
        headers = pieces.headers(files, area, job)
        if all(header.window for header in headers):
            grids = [header.bands[0].source.grid for header in headers]
            own = min(grids, key=lambda each: each.pixel_size)
            grid = own.part(own.window_around(area.on(own)))
            packed = sum(header.size for header in headers)
            unpacked = sum(
                window.size * len(bands) * np.dtype(bands[0].dtype).itemsize
                for bands, window, _ in headers
                if window
            )
            share = _covered(own, grid)
            return grid, (packed / share, unpacked / share)
    raise InputError(tr("No scene lies within the extent."))


def _covered(grid: Grid, area: Grid) -> float:
    window = footprint_on(grid, area).intersection(area.whole)
    return (window.size if window else 1) / area.whole.size


def _check_size(size: float, most: float) -> None:
    if size > most:
        raise InputError(
            tr(
                "That would be {:,.0f} GB of pixels, and the limit is {:,.0f}. Choose a smaller "
                "area, fewer dates or fewer bands.",
                size / 1e9,
                MOST_BYTES / 1e9,
            )
        )


def _calibrated(band: Band, scaling: tuple[float, float] | None, item: Item) -> Band:
    if not (scaling or band.scale != 1 or band.dtype.startswith("float")):
        raise InputError(
            tr(
                "The catalogue does not say how the numbers of '{}' become reflectance. Give the "
                "scale and the offset.",
                item.id,
            )
        )
    scale, offset = scaling or (band.scale, band.offset)
    thermal = (band.wavelength or 0) > THERMAL_NM
    return (band.rescaled if scale == 1 or thermal else band.in_reflectance)(scale, offset)


def _too_dark(bands: Sequence[Band]) -> bool:
    grid = finest_grid(bands)
    stack = Stack(grid, tuple(bands)).glimpse(grid.whole, 2**16)
    with Reader(stack) as reader:
        tile = reader.read(stack.grid.whole).scaled()
    dark = (tile.values < TOO_DARK).any(axis=0)[~tile.missing()]
    return bool(dark.size and dark.mean() > DARK_SHARE)

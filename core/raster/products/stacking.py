"""One analysis-ready virtual raster from downloads and band files."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from .... import __version__
from ...errors import InputError, all_of, listing
from ...gdal_scope import ogr
from ...job import Job
from ...language import tr
from ...options import Flag, Number, Option, settle
from ...outputs import Outputs, PathLike
from ..band_reading import read_bands
from ..bands import Band
from ..collar import mark_fill
from ..grid import Grid, Window
from ..mask import Region, shapes_on
from ..reader import Reader
from ..runner import map_windows
from ..sensors import SENSOR, band_roles, role_in
from ..series import DATES, dated_name, with_dates
from ..stack import Stack, align, check_band_count, check_not_tiles, finest_grid
from ..units import in_reflectance
from ..vectors.features import Features
from ..vectors.footprints import polygons_in_pixels
from ..virtual import VRT, date_masks_xml, stack_xml, virtual_bands
from .catalogue import CatalogueEntry, catalogue, is_download
from .product import SURFACE, TOP, is_named
from .scenes import BandSelection, Scene, scenes_of


class Words(Option):
    def clean(self, value: Any) -> str:
        return " ".join(map(str, value)) if isinstance(value, (list, tuple)) else str(value)


STACKING_OPTIONS = (
    Number(
        "resolution",
        "Pixel size",
        "In the units of the imagery's CRS. By default it is that of the finest band. Finer "
        "bands are averaged, and coarser ones repeated.",
        low=1e-9,
    ),
    Flag(
        "mask_clouds",
        "Mask clouds and their shadows",
        "Uses the QA_PIXEL, SCL or Fmask band, if there is one. Snow and water stay.",
        True,
    ),
    Flag(
        "dark_object",
        "Subtract haze (dark-object subtraction)",
        "For Level 1 products: lowers each band until its darkest pixels reflect 1%. It reads "
        "the whole scene once.",
        False,
    ),
    Flag(
        "thermal",
        "Include thermal bands",
        "In kelvin at Level 2, and as radiance at Level 1.",
        False,
    ),
    Words(
        "bands",
        "Bands to stack",
        "Names or roles in the order wanted, such as 'B2 B3 B4 B8' or 'red nir'. By default, all "
        "that show the ground by reflected light.",
        advanced=True,
    ),
    replace(SENSOR, advanced=True),
    DATES,
    Number(
        "scale",
        "Scale of loose files",
        "For spectral bands that no product calibrates: reflectance is value × scale + offset. "
        "Sentinel-2's scale is 0.0001.",
        low=1e-12,
        advanced=True,
    ),
    Number(
        "offset",
        "Offset of loose files",
        "Added after the scale: -0.1 for Sentinel-2 files of baseline 04.00 or later that still "
        "carry their offset of 1,000.",
        low=-1e12,
        advanced=True,
    ),
)


DARK_SHARE = 1e-4  # of the pixels, so that a few faulty ones do not count
DARK_REFLECTANCE = 0.01
LEVELS = 2**16


def haze_of(stack: Stack, job: Job) -> np.ndarray:
    """The reflectance that the air adds to each band, whose raw values are digital numbers."""
    windows = stack.windows(job.window_pixels)
    counts = np.zeros((len(stack.bands), LEVELS), np.int64)
    with Reader(stack) as reader:

        def count(window: Window) -> np.ndarray:
            tile = reader.read(window)
            values = tile.values.compress(~tile.missing(), axis=1).clip(0, None)
            return np.array(
                [np.bincount(row.astype(np.uint16), minlength=LEVELS) for row in values]
            )

        with map_windows(count, windows, job, stack.window_bytes(windows)) as results:
            for _, found in results:
                counts += found
    below = counts.cumsum(axis=1)
    dark = (below > DARK_SHARE * below[:, -1:]).argmax(axis=1)
    return np.maximum(stack.scaled(dark) - DARK_REFLECTANCE, 0)


MAX_SIDE = 10**6  # pixels
THERMAL_NM = 3000


@dataclass(frozen=True)
class Stacked:
    stack: Stack
    masks: Sequence[Band] = ()
    outline: Sequence[ogr.Geometry] = ()  # in columns and rows

    @property
    def files(self) -> list[str]:
        return [*self.stack.files, *(file for band in self.masks for file in band.source.files)]

    def bands(self, name: str) -> list[Band]:
        """To use it without saving it."""
        check_not_tiles(self.stack)
        if self.stack.is_series:  # whose masks are far quicker to read once for each date
            return [replace(b, clouds=(*b.clouds, *self.masks)) for b in self.stack.bands]
        return virtual_bands(stack_xml(self.stack, self.masks), name, self.files)

    def clipped(self, extent: tuple[float, ...] | None, area: Features | None = None) -> Stacked:
        """To a rectangle and to the bounds of some polygons, outside which all is hidden."""
        stack = self.stack.crop(Region(extent=extent).window_on(self.stack.grid))
        if area is None:
            return Stacked(stack, self.masks)
        shapes = shapes_on(area, stack.grid)
        if not (outline := polygons_in_pixels(area, shapes.grid.part(shapes.window))):
            raise InputError(tr("'{}' has no polygons to clip to.", area.name))
        return Stacked(stack.crop(shapes.window), self.masks, outline)

    def save(self, outputs: Outputs, path: PathLike) -> None:
        check_not_tiles(self.stack)
        outputs.protect(self.files)
        draft, folder = outputs.draft(path, VRT), Path(path).expanduser().resolve().parent
        metadata = {"SPECTRACOVER_VERSION": __version__}
        beside = Path(path).with_name(f"{Path(path).stem}_clouds.vrt")
        if date_masks := date_masks_xml(self.stack, folder):
            outputs.draft(beside, VRT).write_text(date_masks, encoding="utf-8")
        name = beside.name if date_masks else ""
        xml = stack_xml(self.stack, self.masks, folder, metadata, (), self.outline, name)
        draft.write_text(xml, encoding="utf-8")


def stack_downloads(
    inputs: Sequence[PathLike | Sequence[Band]], job: Job, **options: Any
) -> Stacked:
    """`inputs` are products, folders, archives and rasters. For `options`, see STACKING_OPTIONS."""
    bands, masks, grid = prepared_bands(inputs, job, **options)
    check_band_count(len(bands))
    job.info(tr("Stacked: {}. {} bands: {}.", grid, len(bands), listing(bands, most=13)))
    return Stacked(
        align(_coloured(bands), grid, job.quiet()), align(masks, grid, job.quiet()).bands
    )


def prepared_bands(
    inputs: Sequence[PathLike | Sequence[Band]], job: Job, tiles: bool = False, **options: Any
) -> tuple[list[Band], list[Band], Grid]:
    """The bands of every scene, the masks that hide them all, and the first scene's grid.

    Of several dates, or of `tiles`, each scene's bands have its masks as their own.
    """
    settings = settle(STACKING_OPTIONS, options, "stackbands")
    if not inputs:
        raise InputError(tr("Give a product, a folder or band files to stack."))
    selection = BandSelection(*(settings[name] for name in BandSelection._fields))
    scenes = scenes_of(_dated(catalogue(inputs, job), settings["dates"]), selection, job)
    if not any(scene.entries for scene in scenes):
        raise InputError(
            tr("There are only quality, thermal or panchromatic bands. Name those to stack.")
        )
    grid = _grid(next(scene for scene in scenes if scene.entries), settings["resolution"])
    if not settings["mask_clouds"]:
        scenes = [scene._replace(masks=[]) for scene in scenes]
    else:
        _warn_of_clouds(scenes, job)
    several = len({scene.day for scene in scenes if scene.entries} - {None}) > 1
    bands: list[Band] = []
    shared: list[Band] = []
    for number, scene in enumerate(scenes):
        found = _prepared(scene, settings, job.part(number, len(scenes)))
        masks = tuple(band for band, _ in scene.masks)
        if several and scene.day:
            found = [replace(band, name=dated_name(band)) for band in found]
        if found and (tiles or (several and scene.day)):
            found, masks = [replace(band, clouds=(*band.clouds, *masks)) for band in found], ()
        bands += found
        shared += masks
    return mark_fill(bands, job), shared, grid


def _dated(entries: list[CatalogueEntry], dates: Sequence[str] | None) -> list[CatalogueEntry]:
    files = [[e.band for e in run] for _, run in groupby(entries, lambda e: e.band.source)]
    bands = (band for file in with_dates(files, dates) for band in file)
    return [entry._replace(band=band) for entry, band in zip(entries, bands)]


def _warn_of_clouds(scenes: Sequence[Scene], job: Job) -> None:
    if any(scene.masks for scene in scenes if not scene.day):
        return  # a mask without a date serves them all
    for day, entries, masks in scenes:
        if not masks and any(entry.level for entry in entries):
            which = tr("The scene of {}", day) if day else tr("The scene")
            job.warn(tr("{} has no cloud mask, so any clouds stay.", which))


def _prepared(scene: Scene, settings: dict[str, Any], job: Job) -> list[Band]:
    """The scene's bands with their final scale and offset."""
    levels = all_of(map(tr, sorted({entry.level for entry in scene.entries} - {""})))
    if scene.day:
        job.info(tr("Scene of {}: {}.", scene.day, levels or tr("not calibrated")))
    elif levels:
        job.info(tr("Scene: {}.", levels))
    if readings := listing(dict.fromkeys(tr(reading) for _, reading in scene.masks)):
        job.info(tr("Clouds, shadows and fill are masked by {}.", readings))
    bands = _in_units(scene, settings, job)
    return _without_haze(bands, scene, job) if settings["dark_object"] else bands


def _grid(scene: Scene, resolution: float | None) -> Grid:
    """The finest, with pixels of the size asked for."""
    return at_resolution(finest_grid([entry.band for entry in scene.entries]), resolution)


def at_resolution(grid: Grid, resolution: float | None) -> Grid:
    if resolution is None:
        return grid
    across, down = (resolution / size for size in grid.pixel_size)
    width, height = math.floor(grid.width / across + 1e-6), math.floor(grid.height / down + 1e-6)
    if not (grid.georeferenced and 1 <= min(width, height) and max(width, height) <= MAX_SIDE):
        raise InputError(
            tr(
                "A pixel size of {:g} does not suit imagery of {}. Give it in the units of the "
                "imagery's CRS.",
                resolution,
                grid,
            )
        )
    return replace(grid.scaled(across, down), width=width, height=height)


def _in_units(scene: Scene, settings: dict[str, Any], job: Job) -> list[Band]:
    """Loose bands keep their values, unless the user or their files' names give a scale."""
    bands = [entry.band for entry in scene.entries]
    stated = {name: settings[name] for name in ("sensor", "scale", "offset")}
    scale, offset = stated["scale"], stated["offset"]
    loose = [at for at, e in enumerate(scene.entries) if not e.level and _reflective(e.band)]
    if offset and abs(offset) > 1:  # in stored numbers, so not a way to reflectance
        found = {at: bands[at].rescaled(scale or bands[at].scale, offset) for at in loose}
    else:
        loose = [at for at in loose if scale or offset is not None or is_named(bands[at])]
        stack = align([bands[at] for at in loose], _grid(scene, None), job.quiet())
        found = dict(zip(loose, in_reflectance(stack, job, **stated).bands)) if loose else {}
    return [found.get(at, band) for at, band in enumerate(bands)]


def _reflective(band: Band) -> bool:
    """A file of one band that is neither numbered nor named by its colour may hold heights."""
    if band.wavelength:
        return band.wavelength < THERMAL_NM
    return bool(band.source.band_count > 1 or band.label or role_in(band.name))


def _without_haze(bands: list[Band], scene: Scene, job: Job) -> list[Band]:
    hazy = [at for at, e in enumerate(scene.entries) if e.level == TOP and _reflective(e.band)]
    if not hazy:
        if any(entry.level == SURFACE for entry in scene.entries):
            job.warn(tr("No haze is subtracted: the scene is already corrected."))
        elif any(_reflective(band) for band in bands):
            raise InputError(tr("Subtracting haze needs a Level 1 product with its metadata."))
        return bands
    grid, masks = _grid(scene, None), [band for band, _ in scene.masks]
    clear = Stacked(Stack(grid, tuple(bands[at] for at in hazy)), masks).bands(tr("the scene"))
    haze = dict(zip(hazy, haze_of(Stack(grid, tuple(clear)), job).tolist()))
    job.info(
        tr("Haze subtracted: {}.", listing((f"{bands[at]} {haze[at]:.4f}" for at in hazy), 13))
    )
    return [b.rescaled(b.scale, b.offset - haze.get(at, 0)) for at, b in enumerate(bands)]


def _coloured(bands: list[Band]) -> list[Band]:
    """So that viewers show natural colour."""
    roles = band_roles(bands)
    colours = {roles.get(role): role.title() for role in ("red", "green", "blue")}
    return [
        replace(b, colour="" if None in colours else colours.get(at, ""))
        for at, b in enumerate(bands)
    ]


def imagery_bands(path: PathLike, job: Job) -> list[Band]:
    """Those of a raster, or of a product as `stackbands` would stack it."""
    return (
        stack_downloads([path], job).bands(Path(path).name)
        if is_download(path)
        else read_bands(path)
    )

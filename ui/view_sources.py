"""The images that an interpreter may compare, and what they hold at one pixel."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

import numpy as np
from qgis.core import QgsProject, QgsRasterLayer

from .. import layers
from ..core.errors import InputError
from ..core.features.derived import DERIVED_OPTIONS, indices_by_date
from ..core.features.indices import INDICES_BY_NAME
from ..core.gdal_scope import reproject_bounds
from ..core.job import Job
from ..core.options import settle
from ..core.raster.bands import Band
from ..core.raster.reader import Reader
from ..core.raster.sensors import band_roles, identify
from ..core.raster.series import series_in
from ..core.raster.stack import Stack
from ..core.samples.mixed_units import THERMAL_NM
from .band_rows import BandRows
from .guesses import is_map, is_view
from .workspace import Workspace


class ViewSource(NamedTuple):
    """One date of the imagery, or another layer."""

    title: str
    image: Stack | None  # None for a web map, which is shown as it is
    day: date | None = None  # if it is of the imagery's series
    layer_id: str = ""


class Place(NamedTuple):
    x: float
    y: float
    crs: str


class Trace(NamedTuple):
    xs: np.ndarray
    ys: np.ndarray


def views_of(workspace: Workspace) -> list[ViewSource]:
    """Never a map, nor a raster that may tell of one, such as its class probabilities."""
    own, rows, found = workspace.rasters, workspace.band_rows, []
    if (imagery := workspace.all_bands) is not None:
        found += _dates(imagery, rows, "") or [
            ViewSource(own[0].name(), imagery, None, own[0].id())
        ]
    for layer in QgsProject.instance().layerTreeRoot().layerOrder():
        is_other = layer not in own and layer is not workspace.state.layer("map")
        if is_other and isinstance(layer, QgsRasterLayer) and not (is_map(layer) or is_view(layer)):
            with suppress(InputError):  # it is broken
                found += _other(layer, rows)
    return found


def _other(layer: QgsRasterLayer, imagery: BandRows) -> list[ViewSource]:
    if layer.providerType() != "gdal":
        return [ViewSource(layer.name(), None, None, layer.id())]
    bands = layers.bands_of(layer)
    stack, rows = Stack(bands[0].source.grid, tuple(bands)), BandRows.of(bands)
    if rows.days:
        return [each._replace(day=None) for each in _dates(stack, rows, layer.name())]
    return (
        [ViewSource(layer.name(), stack, None, layer.id())] if _is_imagery(bands, imagery) else []
    )


def _is_imagery(bands: Sequence[Band], imagery: BandRows) -> bool:
    """A single band of whole numbers may be any program's map."""
    if len(bands) == 1 and "int" in bands[0].dtype.lower():
        return False
    names, own = [band.name for band in bands], [row.name for row in imagery.rows]
    is_alike = names in (own, [""] * len(own))
    return is_alike or len(band_roles(bands)) > 2 or set(names) <= set(INDICES_BY_NAME)


def _dates(stack: Stack, rows: BandRows, name: str) -> list[ViewSource]:
    return [
        ViewSource(f"{day} {name}".strip(), stack.select(rows.on(day)), day) for day in rows.days
    ]


def spectra_at(images: Sequence[Stack], place: Place, sensor: str | None) -> list[Trace]:
    """By wavelength, without thermal bands. If any image lacks wavelengths, by band number."""
    waves = [
        np.array([each.wavelength or THERMAL_NM for each in identify(image.bands, sensor)])
        for image in images
    ]
    is_known = all((each < THERMAL_NM).any() for each in waves)
    traces = []
    for image, xs in zip(images, waves):
        xs = xs if is_known else np.arange(1, len(xs) + 1)
        order = np.argsort(xs)[: (xs < THERMAL_NM).sum()]
        traces.append(Trace(xs[order], pixel_at(image, place)[order]))
    return traces


def variable_by_date(
    imagery: Stack, rows: BandRows, name: str, sensor: str | None, job: Job
) -> tuple[np.ndarray, Stack]:
    """The ordinals of the days that have this band or index, and a stack that reads as it."""
    if places := next((row.places for row in rows.rows if row.name == name), None):
        stack = imagery.select(places)
        days = [band.date or date.min for band in stack.bands]
    else:
        settings = settle(DERIVED_OPTIONS, {"sensor": sensor}, "features")
        kinds = series_in(imagery.bands)
        stack = indices_by_date(imagery, kinds, [INDICES_BY_NAME[name]], settings, job)
        days = [date.fromisoformat(each.split()[0]) for each in stack.names]
    return np.array([day.toordinal() for day in days]), stack


def pixel_at(stack: Stack, place: Place) -> np.ndarray:
    """NaN for each gap, and off the image."""
    x, y, *_ = reproject_bounds((*place[:2], *place[:2]), place.crs, stack.grid.crs)
    if (pixel := stack.grid.pixel_at(x, y)) is None:
        return np.full(len(stack.names), np.nan)
    with Reader(stack) as reader:
        tile = reader.read(pixel)
    gaps = [gap is not None and gap[0] for gap in tile.gaps]
    return np.where(gaps, np.nan, tile.values[:, 0] * 1.0 * tile.scales + tile.offsets)

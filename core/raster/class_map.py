"""A finished map, from any program: its legend, its class areas and a small picture of it."""

from __future__ import annotations

import json
import math
import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..legend import Legend, Style, encode_labels, fill_codes, named_codes, names_no_class
from .areas import GroundAreas, Tally
from .bands import Band
from .class_table import RECORD_KEY, read_class_values, read_styles
from .codes import check_class_count, index_codes
from .grid import Grid, Window
from .reader import Reader
from .runner import map_windows
from .stack import Stack

PICTURE_SIDE = 900
NODATA_NAME = re.compile(r"no[ _]?data|masked pixels", re.IGNORECASE)
NO_CODE = np.iinfo(np.int64).min


@dataclass(frozen=True)
class ClassMap:
    band: Band  # with any undeclared fill as nodata
    legend: Legend  # without the unclassified code
    unclassified: list[int]  # the codes that mean "unclassified"
    areas: dict[int, tuple[int, float]]  # pixels and hectares of each code that occurs
    picture: np.ndarray  # codes of evenly spaced pixels; NO_CODE for nodata
    record: dict[str, Any]  # how Spectracover made it; empty for other programs' maps

    @property
    def name(self) -> str:
        return self.band.source.name

    @property
    def pixels(self) -> int:
        return sum(pixels for pixels, _ in self.areas.values())

    @property
    def stored_names(self) -> dict[int, str]:
        """The names in the file, which its layer may show otherwise."""
        styles = read_styles(replace(self.band, symbology=()))
        return {
            code: styles[code].name for code in self.legend.codes if styles.get(code, Style()).name
        }

    @property
    def grid(self) -> Grid:
        return self.band.source.grid


class _Findings(NamedTuple):
    codes: np.ndarray
    tally: Tally
    picture: np.ndarray
    points: np.ndarray  # positions among the pixels that were asked for
    point_codes: np.ndarray


def survey_map(band: Band, job: Job, ids: np.ndarray | None = None) -> tuple[ClassMap, np.ndarray]:
    """Read a map once. Also gives the codes of the pixels `ids` (row * width + column, or -1)."""
    grid, name = band.source.grid, band.source.name
    stack, ground = Stack(grid, (band,)), GroundAreas(grid)
    rows, cols = np.divmod(np.zeros(0, np.int64) if ids is None else ids, grid.width)
    step = math.ceil(max(grid.width, grid.height) / PICTURE_SIDE)
    picture = np.full((-(-grid.height // step), -(-grid.width // step)), NO_CODE)
    point_codes = np.full(len(rows), NO_CODE)
    areas: dict[int, tuple[int, float]] = {}

    def examine(window: Window) -> _Findings:
        codes, positions = index_codes(reader.read(window), name)
        positions, lookup = positions.reshape(window.shape), np.append(codes, NO_CODE)
        here = np.flatnonzero(window.holds(cols, rows))
        return _Findings(
            codes,
            ground.tally(window, positions, len(codes)),
            lookup[positions[-window.row % step :: step, -window.col % step :: step]],
            here,
            lookup[positions[rows[here] - window.row, cols[here] - window.col]],
        )

    windows = stack.windows(job.window_pixels)
    memory = stack.window_bytes(windows)
    with Reader(stack) as reader, map_windows(examine, windows, job, memory) as results:
        for window, found in results:
            _add_areas(areas, found)
            check_class_count(len(areas), name)
            top, left = -(-window.row // step), -(-window.col // step)
            picture[top:, left:][: found.picture.shape[0], : found.picture.shape[1]] = found.picture
            point_codes[found.points] = found.point_codes
    record, styles = read_record(band), read_styles(band)
    if fill := [] if record else _fill(set(areas), styles, picture):
        job.warn(
            tr(
                "In '{}', {} is taken as nodata ({:,} pixels). If it is a class, give it a name "
                "in the layer's symbology.",
                name,
                listing(fill),
                sum(areas.pop(code)[0] for code in fill),
            )
        )
        ranges = [(code * band.scale + band.offset,) * 2 for code in fill]
        band = replace(band, nodata_ranges=(*band.nodata_ranges, *ranges))
        picture[np.isin(picture, fill)] = point_codes[np.isin(point_codes, fill)] = NO_CODE
    if not areas:
        raise InputError(tr("'{}' is nodata everywhere.", name))
    legend, unclassified = _legend(band, set(areas), styles, record, job)
    surveyed = ClassMap(band, legend, unclassified, dict(sorted(areas.items())), picture, record)
    return surveyed, point_codes


def read_record(band: Band) -> dict[str, Any]:
    with gdal_scope(tr("Cannot open '{}'", band.source.path)):
        text = band.source.open().GetMetadataItem(RECORD_KEY)
    try:
        return dict(json.loads(text or "{}"))
    except (TypeError, ValueError) as error:
        raise InputError(
            tr("The metadata item {} of '{}' is damaged.", RECORD_KEY, band.source.name)
        ) from error


def _add_areas(areas: dict[int, tuple[int, float]], found: _Findings) -> None:
    for at in np.flatnonzero(found.tally.pixels):
        pixels, hectares = areas.get(code := int(found.codes[at]), (0, 0.0))
        areas[code] = (
            pixels + int(found.tally.pixels[at]),
            hectares + float(found.tally.hectares[at]),
        )


def _fill(codes: set[int], styles: dict[int, Style], picture: np.ndarray) -> list[int]:
    """The codes that another program means as nodata, without declaring them."""
    named = named_codes(styles)
    fill = fill_codes(codes, named)
    # -1 is a class in maps of loss and gain, or of no and yes, unless it frames them.
    if (0 in codes or len(codes) == 2) and (picture[[0, -1]][:, [0, -1]] != -1).any():
        fill.discard(-1)
    return sorted(fill | {c for c in codes & named if NODATA_NAME.fullmatch(styles[c].name)})


def _legend(
    band: Band, present: set[int], styles: dict[int, Style], record: dict[str, Any], job: Job
) -> tuple[Legend, list[int]]:
    """Our own maps also list the classes that no pixel got, since a reference may have them."""
    codes = present | {code for code, style in styles.items() if record and style.name}
    unclassified = {c for c in codes if names_no_class(styles.get(c, Style()).name, len(codes))}
    if record and band.nodata is not None:
        unclassified = {int(band.nodata) - 1}
    if not codes - unclassified:
        raise InputError(tr("Every pixel of '{}' is unclassified.", band.source.name))
    legend, _ = encode_labels(sorted(codes - unclassified), styles, f"'{band.source.name}'", job)
    numbered, values = bool(record.get("numbered", True)), tuple(read_class_values(band).items())
    return legend._replace(numbered=numbered, class_values=values), sorted(unclassified)

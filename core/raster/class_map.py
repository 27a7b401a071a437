"""Rasters of class codes, from any program: their legends, areas and pixels."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..legend import (
    MAX_CLASSES,
    Label,
    Legend,
    Style,
    encode_labels,
    fill_codes,
    label_key,
    named_codes,
    names_no_class,
)
from .areas import GroundAreas, Tally
from .bands import Band
from .class_table import RECORD_KEY, read_class_values, read_styles
from .grid import Grid, Window
from .reader import Reader
from .runner import map_windows
from .stack import Stack
from .tile import Tile


def single_band(bands: list[Band], role: str = "") -> Band:
    """`role` says what the raster is for, if it is not a map."""
    if len(bands) != 1:
        raise InputError(
            tr(
                "'{}' has {} bands, but {} has a single one.",
                bands[0].source.name,
                len(bands),
                role or tr("a map"),
            )
        )
    return bands[0]


def index_codes(tile: Tile, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Candidate codes in a one-band tile, and each pixel's position among them.

    Nodata gets the position after the last. Some candidates may not occur.
    """
    values, gap = tile.values[0], tile.gaps[0]
    if gap is not None and gap.all():
        return np.zeros(0, np.int64), np.zeros(len(values), np.uint8)
    if gap is not None:
        values = np.where(gap, values[gap.argmin()], values)
    low, high = float(values.min()), float(values.max())
    if max(-low, high) > 2**32 or (values.dtype.kind == "f" and (values % 1).any()):
        raise InputError(tr("'{}' holds measurements, not classes. Codes are whole numbers.", name))
    if high - low < MAX_CLASSES:
        codes = np.arange(int(low), int(high) + 1)
        # Unsigned differences are right even where the signed ones would overflow.
        steps = values - values.dtype.type(low)
        steps = steps.view(np.uint8) if steps.dtype == np.int8 else steps
        positions = steps.astype(np.min_scalar_type(len(codes)), copy=False)
    else:
        codes, positions = np.unique(values.astype(np.int64), return_inverse=True)
        check_class_count(len(codes), name)
    if gap is not None:
        np.putmask(positions, gap, len(codes))
    return codes, positions


def check_class_count(count: int, name: str) -> None:
    if count > MAX_CLASSES:
        raise InputError(
            tr(
                "'{}' has more than {:,} different values, the limit for classes. It looks like "
                "an image, not a raster of classes.",
                name,
                MAX_CLASSES,
            )
        )


PICTURE_SIDE = 900
NODATA_NAME = re.compile(r"no[ _]?data|masked pixels", re.IGNORECASE)
NO_CODE = np.iinfo(np.int64).min


@dataclass(frozen=True)
class ClassMap:
    """Codes that share a name are one class, which goes by the lowest of them."""

    band: Band  # with any undeclared fill as nodata
    coded: Legend  # an entry for each code but the unclassified, so names may repeat
    unclassified: list[int]  # the codes that mean "unclassified"
    code_areas: dict[int, tuple[int, float]]  # pixels and hectares of each code that occurs
    picture: np.ndarray  # codes of evenly spaced pixels; NO_CODE for nodata
    record: dict[str, Any]  # how Spectracover made it; empty for other programs' maps

    @cached_property
    def legend(self) -> Legend:
        _, firsts = np.unique([*positions_of(self).values()], return_index=True)
        return self.coded.select(firsts)

    @cached_property
    def areas(self) -> dict[int, tuple[int, float]]:
        """Pixels and hectares of each class and each unclassified code that occurs, by code."""
        totals: dict[int, tuple[int, float]] = {}
        firsts = {code: self.legend.classes[at].code for code, at in positions_of(self).items()}
        for code, area in self.code_areas.items():
            _add_area(totals, firsts.get(code, code), *area)
        return dict(sorted(totals.items()))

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
            code: styles[code].name for code in self.coded.codes if styles.get(code, Style()).name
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
            for at in np.flatnonzero(found.tally.pixels):
                area = int(found.tally.pixels[at]), float(found.tally.hectares[at])
                _add_area(areas, int(found.codes[at]), *area)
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
        band = with_nodata(band, fill)
        picture[np.isin(picture, fill)] = point_codes[np.isin(point_codes, fill)] = NO_CODE
    if not areas:
        raise InputError(tr("'{}' is nodata everywhere.", name))
    legend, unclassified = _legend(band, set(areas), styles, record, job)
    surveyed = ClassMap(band, legend, unclassified, dict(sorted(areas.items())), picture, record)
    return surveyed, point_codes


def with_nodata(band: Band, codes: Sequence[int]) -> Band:
    ranges = [(code * band.scale + band.offset,) * 2 for code in codes]
    return replace(band, nodata_ranges=(*band.nodata_ranges, *ranges))


def read_record(band: Band) -> dict[str, Any]:
    with gdal_scope(tr("Cannot open '{}'", band.source.path)):
        text = band.source.open().GetMetadataItem(RECORD_KEY)
    try:
        return dict(json.loads(text or "{}"))
    except (TypeError, ValueError) as error:
        raise InputError(
            tr("The metadata item {} of '{}' is damaged.", RECORD_KEY, band.source.name)
        ) from error


def _add_area(areas: dict[int, tuple[int, float]], code: int, pixels: int, hectares: float) -> None:
    before = areas.get(code, (0, 0.0))
    areas[code] = before[0] + pixels, before[1] + hectares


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
    if "method" in record and band.nodata is not None:
        unclassified = {int(band.nodata) - 1}
    if not codes - unclassified:
        raise InputError(tr("Every pixel of '{}' is unclassified.", band.source.name))
    legend, _ = encode_labels(sorted(codes - unclassified), styles, f"'{band.source.name}'", job)
    numbered, values = bool(record.get("numbered", True)), tuple(read_class_values(band).items())
    legend = legend._replace(aliases=tuple(record.get("aliases", {}).items()))
    return legend._replace(numbered=numbered, class_values=values), sorted(unclassified)


class ClassReader(Reader):
    """A code that `positions` lacks goes with one of the same name, or else is unclassified, at
    `size`. Nodata is at `size + 1`."""

    def __init__(self, stack: Stack, positions: Mapping[int, int], size: int) -> None:
        super().__init__(stack)
        self._size, self._name = size, stack.sources[0].name
        names = {c: label_key(s.name) for c, s in read_styles(stack.bands[0]).items() if s.name}
        by_name = {names[code]: at for code, at in positions.items() if code in names}
        alike = {code: by_name[name] for code, name in names.items() if name in by_name}
        self._positions = {**alike, **positions}

    def classes(self, window: Window) -> np.ndarray:
        codes, places = index_codes(self.read(window), self._name)
        lookup = [*(self._positions.get(code, self._size) for code in codes.tolist())]
        return np.array([*lookup, self._size + 1], np.min_scalar_type(self._size + 1)).take(places)


def positions_of(class_map: ClassMap) -> dict[int, int]:
    """Of each code's class in the map's legend."""
    names: dict[Label, int] = {}
    classes = class_map.coded.classes
    return {each.code: names.setdefault(label_key(each.name), len(names)) for each in classes}


def find_classes(legend: Legend, typed: str | None, owner: str) -> list[list[int]]:
    """The positions that each typed name or code stands for."""
    items = [typed or ""]
    for separator in (r"[;\n]", ",", r"(?<=\d) +(?=\d)"):  # the last two only outside names
        parts = (re.split(separator, i) if legend.find(i) is None else [i] for i in items)
        items = [part.strip() for each in parts for part in each if part.strip()]
    if unknown := [item for item in items if legend.find(item) is None]:
        raise InputError(
            tr("{} has no class '{}'. It has: {}.", owner, unknown[0], listing(legend.names, 30))
        )
    return named_alike(legend, items)


def named_alike(legend: Legend, labels: Sequence[str]) -> list[list[int]]:
    """A name, code or alias stands for every class of that name. No class is given twice."""
    keys, groups, taken = [label_key(name) for name in legend.names], [], set[int]()
    names = {key: keys[at] for key, at in legend.positions.items()} | dict(zip(legend.codes, keys))
    for key in map(label_key, labels):
        name = key if key in keys else names.get(key)
        groups.append([at for at, each in enumerate(keys) if each == name and at not in taken])
        taken.update(groups[-1])
    return [group for group in groups if group]

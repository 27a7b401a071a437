"""Correcting a map with polygons: "this is Forest", or "Cleared becomes Water in here"."""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import count, groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope, ogr
from ..job import Job
from ..language import tr
from ..legend import (
    MISSING,
    UNCLASSIFIED,
    Label,
    LandClass,
    Legend,
    Style,
    clean_label,
    encode_labels,
    label_key,
)
from ..raster.bands import Band
from ..raster.class_map import (
    NODATA_NAME,
    ClassMap,
    ClassReader,
    check_class_count,
    named_alike,
    survey_map,
)
from ..raster.class_table import RECORD_KEY, read_styles
from ..raster.grid import Grid, Window
from ..raster.map_writer import MapWriter
from ..raster.planner import plan_windows
from ..raster.runner import checkpoint, map_windows
from ..raster.stack import Stack
from ..raster.tile import Reach
from ..raster.vectors.features import Features
from ..raster.vectors.footprints import NONE, Footprints, simple_parts
from ..scheme import NO_SCHEME, free_colour
from .dates import dated_record

# "Cluster 3" is other land in every run of k-means. This field ties a correction to one map.
CLUSTERING_FIELD = "clustering"
BURNING = Reach(0, 1, 16)

# Corrects the classes of a window in place.
Corrector = Callable[[np.ndarray, Window], None]


class Correction(NamedTuple):
    row: int  # among the features
    outcomes: np.ndarray  # what each class becomes
    everywhere: bool  # whether it covers the whole map


class Corrections:
    """In the order in which they were drawn. Each acts on what the earlier ones left.

    A class is its position in `legend`. Unclassified and nodata are the two after the last.
    """

    def __init__(
        self,
        class_map: ClassMap,
        edits: Features,
        class_field: str,
        from_field: str,
        job: Job,
        scheme: Legend = NO_SCHEME,
    ) -> None:
        """A class that is added takes its code and colour from `scheme`, the samples'."""
        self.map, self._edits, self._scheme = class_map, edits, scheme
        field, rows = edits.field_named(class_field), _rows_for(class_map, edits)
        targets = edits.column(field)
        sources = edits.column(edits.field_named(from_field)) if from_field else None
        self._shapes = Footprints(edits, class_map.grid, rows)
        boxes = dict(_boxes(self._shapes, class_map.grid.whole))
        self.off_map, rows = len(rows) - len(boxes), [row for row in rows if row in boxes]
        self.legend = class_map.legend
        self._add_classes({targets[row]: edits.rows[row].id for row in rows}, field, job)
        self.unknown: list[Hashable] = []  # classes to replace that the map does not have
        self.steps = [
            Correction(
                row,
                self._outcomes(sources[row] if sources else None, targets[row]),
                boxes[row] == class_map.grid.whole and _covers(edits, row, class_map.grid),
            )
            for row in rows
        ]

    @property
    def final_legend(self) -> Legend:
        """Without the classes that were replaced everywhere, such as clusters that got a name."""
        left = np.ones(self.legend.size + 2, bool)
        for step in self.steps:
            outcomes = step.outcomes[left]
            left &= not step.everywhere
            left[outcomes] = True
        legend = self.legend.select(np.flatnonzero(left[:-2]).tolist())
        has_own_codes = not set(legend.codes) <= self._invented
        return legend._replace(numbered=legend.numbered and has_own_codes)

    def reader(self, stack: Stack) -> ClassReader:
        positions = {code: at for at, code in enumerate(self.legend.codes)}
        return ClassReader(stack, positions, self.legend.size)

    def corrector(self, steps: Sequence[Correction], grid: Grid) -> Corrector:
        """`grid` is the map's, or a coarser one for a look at it."""
        by_row = {step.row: step for step in steps}
        own = grid == self.map.grid
        shapes = self._shapes if own else Footprints(self._edits, grid, list(by_row))

        def correct(classes: np.ndarray, window: Window) -> None:
            for row, box in _boxes(shapes, window):
                checkpoint()
                if (step := by_row.get(row)) and step.everywhere:
                    classes[:] = step.outcomes.take(classes)
                elif step:
                    parts = shapes.parts_in(box)
                    inside = shapes.burn(box, parts[shapes.owners(parts) == row]) != NONE
                    part = classes[window.slices(box)]
                    np.copyto(part, step.outcomes.take(part), where=inside.reshape(box.shape))

        return correct

    def write(
        self, band: Band, steps: Sequence[Correction], legend: Legend, path: Path, job: Job
    ) -> int:
        """Apply `steps` to the map, or to a copy that this wrote. Gives the pixels that changed."""
        if not legend.size:
            raise InputError(tr("The corrections leave no class on the map."))
        grid, record = self.map.grid, dated_record(band)
        stack, correct = Stack(grid, (band,)), self.corrector(steps, grid)
        codes = np.array([*self.legend.codes, legend.unclassified.code, legend.nodata])
        codes = codes.astype(legend.dtype)

        def corrected(window: Window) -> tuple[np.ndarray, int, bool]:
            before = reader.classes(window).reshape(window.shape)
            correct(after := before.copy(), window)
            rejected = bool((after == self.legend.size).any())
            return codes.take(after), int(np.count_nonzero(after != before)), rejected

        windows, memory = plan_windows(stack, job, BURNING)
        changed, any_unclassified = 0, False
        reader, writer = self.reader(stack), _RecordingWriter(path, grid, legend, record)
        with reader, writer:
            with map_windows(corrected, windows, job, memory) as tiles:
                for window, (values, pixels, rejected) in tiles:
                    writer.write(window, values)
                    changed += pixels
                    any_unclassified |= rejected
            writer.write_legend(any_unclassified)
            if steps:
                writer.note({"layer": self._edits.name, "areas": len(steps), "pixels": changed})
        return changed

    def _find(self, label: Hashable) -> list[int]:
        """The classes that a name or a code stands for."""
        key, size = label_key(label), self.legend.size
        if key in (UNCLASSIFIED.casefold(), *self.map.unclassified):
            return [size]
        if self.legend.find(label) is not None:
            return named_alike(self.legend, [str(label)])[0]
        is_nodata = NODATA_NAME.fullmatch(str(key)) or (
            key is not None and key == self.map.band.nodata
        )
        return [size + 1] if is_nodata else []

    def _outcomes(self, source: Hashable, target: Hashable) -> np.ndarray:
        size = self.legend.size
        outcomes = np.arange(size + 2, dtype=np.min_scalar_type(size + 1))
        if not (replaced := self._find(source)) and _is_blank(source):
            replaced = list(range(size + 1))  # a rough outline must not paint beyond the scene
        if not replaced and source not in self.unknown:
            self.unknown.append(source)
        outcomes[replaced] = self._find(target)[0]
        return outcomes

    def _add_classes(self, ids: Mapping[Hashable, int], field: str, job: Job) -> None:
        """`ids` has a feature for each label. Codes come first, so that no name takes one."""
        origin = tr("The field '{}' of '{}'", field, self._edits.name)
        styles, self._invented = self._edits.styles.get(field, {}), set[int]()
        listed = read_styles(self.map.band)  # which may name classes that no pixel has
        check_class_count(len(ids), field)
        for label in sorted(ids, key=lambda each: not isinstance(label_key(each), int)):
            if self._find(label):
                continue
            if _is_blank(label):
                raise InputError(tr("{} gives feature {} no class.", origin, ids[label]))
            encode_labels([label], {}, origin, job)  # which refuses what is no class
            new = self._new_class(label, styles.get(label_key(label), Style()), listed)
            self.legend = self.legend._replace(classes=tuple(sorted((*self.legend.classes, new))))
            job.info(tr("Added the class '{}' with the code {}.", new.name, new.code))

    def _new_class(self, label: Hashable, shown: Style, listed: Mapping[int, Style]) -> LandClass:
        key, name = label_key(label), str(clean_label(label))
        codes: dict[Label, int] = {label_key(each.name): code for code, each in listed.items()}
        planned = (*self._scheme.grouped.classes, *self._scheme.classes)
        own = next((each for each in planned if label_key(each.name) == key), None)
        if isinstance(key, int):
            code, name = key, shown.name or name
        elif key in codes and codes[key] not in (*self.legend.codes, *self.map.unclassified):
            code = codes[key]
        else:
            code = self._free_code(own, planned, listed)
        if (known := listed.get(code, Style())).name:
            name, shown = known.name, known
        used = (each.colour for each in self.legend.classes)
        return LandClass(
            code, name, shown.colour or (own.colour if own else free_colour(name, used))
        )

    def _free_code(
        self, own: LandClass | None, planned: Sequence[LandClass], listed: Mapping[int, Style]
    ) -> int:
        """The scheme's if the map leaves it free, or else one that means nothing in either."""
        named = (code for code in listed if listed[code].name)
        taken = {*self.legend.positions, *named, *self.map.unclassified, self.map.band.nodata}
        if own and own.code not in taken:
            code, is_chosen = own.code, self._scheme.numbered
        else:
            taken |= {*(each.code for each in planned), *self._scheme.retired}
            after = count(max(self.legend.codes) + 1)
            code, is_chosen = next(each for each in after if each not in taken), False
        if not is_chosen:
            self._invented.add(code)
        return code


class _RecordingWriter(MapWriter):
    """The pixels that changed are only known at the end."""

    def note(self, entry: Mapping[str, object]) -> None:
        with self.scope():
            record = json.loads(self._dataset.GetMetadataItem(RECORD_KEY))
            record["corrections"] = [*record.get("corrections", ()), entry]
            self._dataset.SetMetadataItem(RECORD_KEY, json.dumps(record))


def is_cluster(name: str) -> bool:
    """Whether it is a name that k-means gave."""
    return bool(re.fullmatch(r"cluster \d+", str(label_key(name))))


def fingerprint(class_map: ClassMap) -> str:
    """The same for a copy of the map's file, and another once its pixels differ."""
    counts = [(code, pixels) for code, (pixels, _) in class_map.areas.items()]
    facts = json.dumps([counts, class_map.grid.transform]).encode()
    return f"{zlib.crc32(class_map.picture.tobytes(), zlib.crc32(facts)):08x}"


def _rows_for(class_map: ClassMap, edits: Features) -> list[int]:
    """Oldest first. QGIS numbers the features that are not yet saved downwards from -1."""
    runs = (None, "", fingerprint(class_map))
    rows = [at for at in edits.drawn if edits.rows[at].values.get(CLUSTERING_FIELD) in runs]
    return sorted(rows, key=lambda at: max(-edits.rows[at].id, 0))


def _boxes(shapes: Footprints, window: Window) -> list[tuple[int, Window]]:
    """Each feature that reaches into the window, in order, and the part that it may cover."""
    parts = shapes.parts_in(window)
    owned = groupby(zip(shapes.owners(parts).tolist(), parts.tolist()), lambda pair: pair[0])
    boxes = ((row, shapes.box([part for _, part in pairs])) for row, pairs in owned)
    return [(row, part) for row, box in boxes if (part := box.intersection(window))]


def _covers(edits: Features, row: int, grid: Grid) -> bool:
    """Whether the feature holds the centre of every pixel."""
    right, bottom = grid.width - 0.5, grid.height - 0.5
    x, y = grid.to_map([0.5, right, right, 0.5, 0.5], [0.5, 0.5, bottom, bottom, 0.5])
    with gdal_scope(tr("Cannot place the features of '{}' on the raster", edits.name)):
        frame = ogr.CreateGeometryFromWkt(f"POLYGON(({','.join(map('{} {}'.format, x, y))}))")
        parts = (part for _, part in simple_parts(edits, [row], grid) if part.GetDimension() == 2)
        return any(p.GetArea() >= frame.GetArea() and p.MakeValid().Contains(frame) for p in parts)


def _is_blank(label: Hashable) -> bool:
    return (key := label_key(label)) is None or bool(MISSING.fullmatch(str(key)))


def edit_map(
    band: Band, edits: Features, class_field: str, from_field: str, path: Path, job: Job
) -> int:
    """Write the corrected map. Gives the pixels that changed."""
    class_map, _ = survey_map(band, job.stage(0, 0.25))
    corrections = Corrections(class_map, edits, class_field, from_field, job)
    if corrections.unknown:
        raise InputError(
            tr(
                "'{}' has no class '{}' to replace. It has: {}.",
                class_map.name,
                corrections.unknown[0],
                listing(class_map.legend.names, 30),
            )
        )
    if corrections.off_map and not corrections.steps:
        raise InputError(tr("No correction of '{}' lies on the map. Check its CRS.", edits.name))
    if unused := len(edits.rows) - len(corrections.steps):
        job.warn(tr("Corrections left out, being off the map or for other clusters: {:,}.", unused))
    steps, legend = corrections.steps, corrections.final_legend
    changed = corrections.write(class_map.band, steps, legend, path, job.stage(0.25, 1))
    job.info(tr("Pixels changed: {:,}, or {:.1%}.", changed, changed / class_map.pixels))
    return changed

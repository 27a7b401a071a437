"""One date's class probabilities, from probability bands or from a plain map."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Union

import numpy as np

from ..accuracy.probabilities import full_probability
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..legend import LandClass, Legend, encode_labels
from ..raster.bands import Band
from ..raster.class_map import survey_map
from ..raster.class_table import CLASSES_KEY, NUMBERED_KEY
from ..raster.grid import Grid, Window
from ..raster.reader import Reader
from ..raster.stack import Stack, align
from .class_reader import ClassReader


def _read_legend(bands: Sequence[Band], job: Job) -> tuple[Legend, list[int]]:
    """The legend of a map or of probability bands, and in it the class of each of those bands."""
    if len(bands) == 1:
        return survey_map(bands[0], job)[0].legend, []
    source, names = bands[0].source, [band.name for band in bands]
    with gdal_scope(tr("Cannot open '{}'", source.path)):
        metadata = source.open().GetMetadata()
    stored = tuple(LandClass(*each) for each in json.loads(metadata.get(CLASSES_KEY, "[]")))
    if [each.name for each in stored] == names:
        return Legend(stored, metadata.get(NUMBERED_KEY) != "false"), list(range(len(bands)))
    if not all(names):
        job.info(
            tr("The bands of '{}' have no names, so they are classes 1, 2 and so on.", source.name)
        )
    labels = names if all(names) else range(1, len(bands) + 1)
    legend, classes = encode_labels(labels, {}, f"'{source.name}'", job)
    return legend, classes.tolist()


@dataclass(frozen=True)
class BandBeliefs:
    stack: Stack
    reader: Reader
    places: Sequence[int]  # the class of each band
    size: int

    @property
    def unknown(self) -> list[int]:
        return sorted(set(range(self.size)) - set(self.places))

    def read(self, window: Window) -> np.ndarray:
        """A row for each class. A pixel's sum is 1, or 0 where the date did not see it."""
        block = self.reader.read(window)
        values, known = block.values.astype(np.float32, copy=False), ~block.missing()
        if not known.all():
            values[:, ~known] = 0
        sums = values.sum(axis=0)
        if len(seen := np.flatnonzero(values.any(axis=0))):
            scaled = values[:, seen[::61]] * self.stack.scales[:, None]
            full_probability(scaled, self.stack.sources[0].name)
        values /= np.where(sums > 0, sums, 1)
        if list(self.places) == list(range(self.size)):
            return values
        spread = np.zeros((self.size, len(sums)), np.float32)
        for place, row in zip(self.places, values):
            spread[place] += row
        return spread


@dataclass(frozen=True)
class MapBeliefs:
    reader: ClassReader
    size: int
    accuracy: float

    @property
    def unknown(self) -> list[int]:
        """A class that a map lacks is one that it found nowhere."""
        return []

    def read(self, window: Window) -> np.ndarray:
        """As for bands. Unclassified pixels were not seen."""
        table = np.zeros((self.size, self.size + 2), np.float32)
        table[:, : self.size] = (1 - self.accuracy) / (self.size - 1)
        np.fill_diagonal(table, self.accuracy)
        return table.take(self.reader.classes(window), axis=1)


Beliefs = Union[BandBeliefs, MapBeliefs]


class Date(NamedTuple):
    stack: Stack
    legend: Legend
    band_classes: list[int]  # empty for a plain map

    @property
    def name(self) -> str:
        return self.stack.sources[0].name

    def beliefs(self, places: Sequence[int], size: int, map_accuracy: float) -> Beliefs:
        """`places` are those of its classes among `size` classes."""
        if self.band_classes:
            own = [places[at] for at in self.band_classes]
            return BandBeliefs(self.stack, Reader(self.stack), own, size)
        reader = ClassReader(self.stack, dict(zip(self.legend.codes, places)), size)
        return MapBeliefs(reader, size, map_accuracy)


def read_date(bands: Sequence[Band], grid: Grid, job: Job) -> Date:
    return Date(align(bands, grid, job, categorical=True), *_read_legend(bands, job))

"""One date's class probabilities, from probability bands or from a plain map."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..accuracy.probabilities import full_probability
from ..gdal_scope import gdal_scope
from ..job import Job
from ..legend import LandClass, Legend, encode_labels
from ..raster.bands import Band
from ..raster.class_map import survey_map
from ..raster.class_table import CLASSES_KEY
from ..raster.grid import Window
from ..raster.reader import Reader
from ..raster.stack import Stack
from .class_reader import ClassReader

NUMBERED_KEY = "SPECTRACOVER_NUMBERED"


def legend_metadata(legend: Legend) -> dict[str, str]:
    """For probability bands, so that a map made from them keeps its codes and colours."""
    return {CLASSES_KEY: json.dumps(legend.classes), NUMBERED_KEY: json.dumps(legend.numbered)}


def read_legend(bands: Sequence[Band], job: Job) -> tuple[Legend, list[int]]:
    """The legend of a map or of probability bands, and in it the class of each of those bands."""
    if len(bands) == 1:
        return survey_map(bands[0], job)[0].legend, []
    source, names = bands[0].source, [band.name for band in bands]
    with gdal_scope(f"Cannot open '{source.path}'"):
        metadata = source.open().GetMetadata()
    stored = tuple(LandClass(*each) for each in json.loads(metadata.get(CLASSES_KEY, "[]")))
    if [each.name for each in stored] == names:
        return Legend(stored, metadata.get(NUMBERED_KEY) != "false"), list(range(len(bands)))
    if not all(names):
        job.info(f"The bands of '{source.name}' have no names, so they are classes 1, 2 and so on.")
    labels = names if all(names) else range(1, len(bands) + 1)
    legend, classes = encode_labels(labels, {}, f"'{source.name}'", job)
    return legend, classes.tolist()


@dataclass(frozen=True)
class BandBeliefs:
    stack: Stack
    reader: Reader
    places: Sequence[int]  # the class of each band
    size: int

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

    def read(self, window: Window) -> np.ndarray:
        """As for bands. Unclassified pixels were not seen."""
        table = np.zeros((self.size, self.size + 2), np.float32)
        table[:, : self.size] = (1 - self.accuracy) / (self.size - 1)
        np.fill_diagonal(table, self.accuracy)
        return table.take(self.reader.classes(window), axis=1)

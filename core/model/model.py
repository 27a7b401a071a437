"""A trained model, and training one from samples or arrays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ... import __version__
from ..classifiers.base import Classifier
from ..classifiers.kernels import parts_of
from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import NO_LABEL, Legend, encode_labels
from ..raster.runner import map_windows
from ..spatial.image import NO_REACH, Reach
from ..spatial.object_statistics import column_count
from ..spatial.options import WITH_SHAPE
from ..spatial.recipe import Recipe
from ..spatial.smoothing import Smoothing
from ..training.envelope import exemplars_of, simulated
from ..training.samples import SampleCollector, Samples, batches
from ..values import measured
from .bands import Lineage, ModelBand
from .scene_method import ImageClassifier, SceneMethod

PREDICT_VALUES = 2**20  # of an array, handed to one thread at a time


@dataclass(frozen=True)
class TrainedModel:
    classifier: Classifier
    legend: Legend
    bands: tuple[ModelBand, ...]
    profiles: np.ndarray  # the means and the standard deviations, by class and used band
    record: dict[str, Any] = field(default_factory=dict)  # how it was made, as plain data
    recipe: Recipe | None = None  # turns the used bands into the classifier's columns
    smoothing: Smoothing | None = None
    exemplars: np.ndarray | None = (
        None  # simulated training spectra, by group, exemplar and used band
    )
    lineage: Lineage | None = None
    objects: str | None = None  # which statistics of objects the classifier takes, if not pixels
    partner: TrainedModel | None = None  # of the same bands and classes; it has half the say
    real_exemplars: bool = False  # as in files that hold their training sites

    @property
    def used(self) -> list[int]:
        return [at for at, band in enumerate(self.bands) if band.used]

    @property
    def columns(self) -> int:
        """How many values the classifier takes for a pixel or an object."""
        if self.objects:
            return column_count(len(self.used), self.objects == WITH_SHAPE)
        return len(self.recipe.names if self.recipe else self.used)

    @property
    def rule(self) -> str:
        return "smoothed probability" if self.smoothing else self.classifier.rule

    @property
    def higher_rule_wins(self) -> bool:
        return bool(self.smoothing) or self.classifier.higher_rule_wins

    @property
    def reach(self) -> Reach | None:
        """The columns around a pixel that its class depends on; None if its bands are enough."""
        own = self.classifier.reach if isinstance(self.classifier, ImageClassifier) else None
        if not self.smoothing:
            return own or (NO_REACH if self.recipe or self.objects or self.partner else None)
        first, then = own or NO_REACH, self.smoothing.reach(self.legend.size)
        return Reach(first.halo + then.halo, first.step, first.pixel_bytes + then.pixel_bytes)

    def classes_of(self, pixels: ArrayLike, job: Job) -> np.ndarray:
        """Each row's position in the legend; one more if unclassified, two more if incomplete."""
        if self.reach:
            raise InputError(
                tr(
                    "This model looks at each pixel's surroundings, which a table of pixels "
                    "lacks. Use classify on the imagery."
                )
            )
        table = as_table(pixels)
        if table.shape[1] != len(self.bands):
            raise InputError(
                tr(
                    "The pixels have {} columns, but the model was trained on {} bands. Give a "
                    "row for each pixel and a column for each band.",
                    table.shape[1],
                    len(self.bands),
                )
            )

        def classify(rows: slice) -> np.ndarray:
            raw = as_numbers(table[rows]).T[self.used]
            complete = measured(raw).all(axis=0)
            classes = np.full(len(complete), self.legend.size + 1, np.uint16)
            classes[complete] = self.classifier.decide(raw.compress(complete, axis=1)).classes
            return classes

        step = min(PREDICT_VALUES // len(self.bands), max(len(table) // job.threads, 4096))
        parts = parts_of(len(table), step)
        with map_windows(classify, parts, job) as results:
            return np.concatenate([np.zeros(0, np.uint16), *(classes for _, classes in results)])


def fit_classifier(classifier: Classifier, samples: Samples, seed: int, job: Job) -> None:
    counts = zip(samples.legend.names, samples.counts.tolist())
    job.info(tr("Training pixels: {}.", listing((f"{name} {n:,}" for name, n in counts), 60)))
    classifier.fit(samples, seed, job)


def model_of(
    classifier: Classifier,
    samples: Samples,
    bands: Sequence[ModelBand],
    seed: int,
    spectra: Samples | None = None,
    **origin: Any,
) -> TrainedModel:
    """The model of a classifier that is already fitted. `origin` goes into its record.

    `spectra` are the samples of the used bands, where `samples` are of features made from them.
    """
    counts = dict(zip(samples.legend.names, samples.counts.tolist()))
    record = {"method": classifier.id, "parameters": classifier.settings, "seed": seed}
    record |= {"version": __version__, "training_pixels": counts, **origin}
    spectra = spectra or samples
    # A class that dominates no object has spectra, but is not in the legend.
    moments = [spectra.moments[spectra.legend.codes.index(code)] for code in samples.legend.codes]
    profiles = np.stack([(m.mean, np.sqrt(m.scatter.diagonal() / m.size)) for m in moments], axis=1)
    exemplars = simulated(exemplars_of(spectra), spectra.legend.size)
    return TrainedModel(
        classifier, samples.legend, tuple(bands), profiles, record, exemplars=exemplars
    )


def with_ranges(bands: Sequence[ModelBand], samples: Samples) -> list[ModelBand]:
    """`samples` has a column for each of the `bands` that is used."""
    total = samples.total
    # Rounded outwards, since an exact extreme could be looked up in the imagery.
    step = 10 ** np.floor(np.log10(np.where(total.high > total.low, total.high - total.low, 1)) - 2)
    low, high = np.floor(total.low / step) * step, np.ceil(total.high / step) * step
    ranges = ({"low": a, "high": b} for a, b in zip(low.tolist(), high.tolist()))
    return [band._replace(**next(ranges)) if band.used else band for band in bands]


def train_on_arrays(
    classifier: Classifier | SceneMethod, pixels: ArrayLike, labels: ArrayLike, seed: int, job: Job
) -> TrainedModel:
    table, names = as_table(pixels), np.ma.asarray(labels).ravel().tolist()
    if len(names) != len(table):
        raise InputError(
            tr("There are {:,} rows of pixels but {:,} labels.", len(table), len(names))
        )
    legend, classes = encode_labels(names, {}, tr("The array of labels"), job)
    table = as_numbers(table)
    present = measured(table)
    used = present.any(axis=0)
    rows = np.flatnonzero(present[:, used].all(axis=1) & (classes != NO_LABEL))
    if not used.any() or not len(rows):
        raise InputError(tr("No row of pixels has both a label and a number in every column."))
    if len(rows) < len(table):
        job.warn(tr("Rows left out, without a label or a value: {:,}.", len(table) - len(rows)))
    collector = SampleCollector(legend, int(used.sum()), 0, seed)
    for some in (rows[part] for part in batches(len(rows), table.shape[1])):
        collector.add(table[some][:, used].astype(float), classes[some], some, None)
    samples = collector.finish(job)
    bands = with_ranges([ModelBand(used=each) for each in used.tolist()], samples)
    if isinstance(classifier, SceneMethod):
        return classifier.train_on_samples(samples, bands, seed, job)
    fit_classifier(classifier, samples, seed, job)
    return model_of(classifier, samples, bands, seed)


def as_table(pixels: ArrayLike) -> np.ndarray:
    table = np.asanyarray(pixels)
    if table.ndim == 0:
        raise InputError(tr("Expected an array of pixels. Imagery in files takes labels in files."))
    if table.ndim != 2 or not table.shape[1]:
        raise InputError(
            tr(
                "Pixels need a row for each pixel and a column for each band, not shape {}.",
                table.shape,
            )
        )
    return table


def as_numbers(table: np.ndarray) -> np.ndarray:
    if table.dtype.kind in "iuf" and not np.ma.is_masked(table):
        return np.asarray(table)
    try:
        return np.ma.filled(table.astype(float), np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(tr("Pixels must be numbers: {}.", error)) from error

"""Training a model from a spectral library."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..classifiers.base import Classifier
from ..classifiers.registry import PIXEL_CLASSIFIERS
from ..classifiers.signatures import PER_POLYGON
from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import NO_LABEL
from ..model.matching import describe_bands
from ..model.model import Member, TrainedModel
from ..model.training import fit_classifier, model_of
from ..raster.band_selection import useful_bands
from ..raster.scene_sample import glance
from ..raster.stack import Stack
from ..samples.library import Library, LibraryLabels, factor_for, resample
from ..samples.samples import SampleCollector


def train_on_library(
    method: object, imagery: Stack, source: LibraryLabels, seed: int, job: Job
) -> TrainedModel:
    """Every spectrum is a signature of its own, and a class scores as its best one."""
    if not (isinstance(method, Classifier) and method.learns_from_library):
        raise InputError(
            tr(
                "'{}' is a spectral library, which can train only {}. Other methods need "
                "features or a raster; a table of points needs columns x and y.",
                source.name,
                listing(id for id, each in PIXEL_CLASSIFIERS.items() if each.learns_from_library),
            )
        )
    legend, classes = source.classes(job)
    rows = np.flatnonzero((classes != NO_LABEL) & ~np.isnan(source.library.values).all(axis=1))
    if len(rows) < len(classes):
        job.warn(
            tr("Spectra left out, without a class or any value: {:,}.", len(classes) - len(rows))
        )
    library = replace(source.library, values=source.library.values[rows])
    used, spectra, pixels = _spectra_for(library, imagery, method.ignores_brightness, job)
    collector = SampleCollector(legend, len(used), len(rows), seed)
    collector.add(spectra, classes[rows], rows, np.arange(len(rows)))
    bands = [band._replace(used=at in used) for at, band in enumerate(describe_bands(imagery))]
    for at, values in zip(used, np.hstack([spectra.T, pixels])):  # for checking other scenes
        bands[at] = bands[at]._replace(low=float(values.min()), high=float(values.max()))
    method.settings[PER_POLYGON.name] = True
    samples = collector.finish(job)
    fit_classifier(method, samples, seed, job)
    return model_of([Member(method)], samples, bands, seed, training_labels=source.name)


def _spectra_for(
    library: Library, imagery: Stack, by_shape: bool, job: Job
) -> tuple[list[int], np.ndarray, np.ndarray]:
    """The bands that both have, the spectra in those on the imagery's scale, and some pixels."""
    useful = useful_bands(imagery, job.stage(0, 0.5))
    if library.wavelengths is None and library.values.shape[1] == len(imagery.bands):
        spectra = resample(library, imagery.bands, job)[:, useful]
    else:
        spectra = resample(library, imagery.select(useful).bands, job)
    covered = ~np.isnan(spectra).any(axis=0) & bool(len(spectra))
    used = [at for at, has in zip(useful, covered) if has]
    if len(used) < min(2, len(useful)):
        raise _too_few_bands(library)
    if left := [imagery.bands[at] for at in useful if at not in used]:
        job.warn(tr("Bands left out, not covered by the library: {}.", listing(left, 6)))
    stack, spectra = imagery.select(used), spectra[:, covered]
    pixels = glance(stack, job.stage(0.5, 1))
    return used, spectra * factor_for(library, spectra, stack, pixels, by_shape, job), pixels


def _too_few_bands(library: Library) -> InputError:
    fault = tr("'{}' has values for fewer than two of the imagery's bands.", library.name)
    if (known := library.wavelengths) is not None:
        fault += " " + tr("It runs from {:g} to {:g} nm.", known.min(), known.max())
    return InputError(fault)

"""What the raw bands of a raster of features were like, which the features themselves hide."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from ..features.indices import SpectralIndices
from ..job import Job
from ..language import tr
from ..raster.scene_sample import glance
from ..raster.stack import Stack
from ..raster.tile import Step
from .novelty import GROUPS, simulated

SPECTRA = 200


def as_read_by(step: Step, stack: Stack) -> Stack:
    """Indices find reflectance for themselves, in whatever way a scene stores it."""
    if not isinstance(step, SpectralIndices):
        return stack
    scaling = zip(stack.bands, step.scales.tolist(), step.offsets.tolist())
    return replace(stack, bands=tuple(b.rescaled(scale, offset) for b, scale, offset in scaling))


def spectra_of(step: Step, stack: Stack, job: Job) -> np.ndarray:
    """Simulated spectra of the step's bands all over the scene, shaped like a model's exemplars."""
    pixels = glance(as_read_by(step, stack), job.stage(0, 0)).T
    chosen = pixels[np.arange(SPECTRA) * len(pixels) // SPECTRA]
    drawn = simulated(chosen.reshape(GROUPS, -1, len(stack.bands)), 1)
    return np.maximum(drawn, np.percentile(pixels, 0.2, axis=0))  # a floor shows an offset


def plain_spectra(spectra: np.ndarray | None) -> Any:
    return None if spectra is None else np.char.mod("%.5g", spectra).astype(float).tolist()


def spectra_from(plain: Any, band_count: int) -> np.ndarray | None:
    if plain is None:
        return None
    spectra = np.array(plain, float)
    if spectra.shape != (GROUPS, SPECTRA // GROUPS, band_count) or not np.isfinite(spectra).all():
        raise ValueError(tr("its bands do not match"))
    return spectra

"""Bringing a library's values to the scale of the imagery, where it is certain what both are."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.stack import Stack
from .spectra import COLOUR_FIELD, Library

# The value of a reflectance of 1, and between which values the bright ones then lie.
FULL_SCALES = {1: (0.01, 2), 100: (3, 130), 10_000: (400, 16_000)}
DARK = 0.09  # any scene has something darker than this in some band, unless it has an offset


def factor_for(
    library: Library, spectra: np.ndarray, stack: Stack, pixels: np.ndarray, job: Job
) -> float:
    """What to multiply the resampled `spectra` by. `pixels` are a sample, one a column."""
    low, high = pixels.min(axis=1), pixels.max(axis=1)
    image, own = _image_scale(stack, pixels), library.full_scale or _full_scale(spectra)
    inside = (spectra >= low - 0.1 * (high - low)) & (spectra <= high + 0.1 * (high - low))
    if image and own and 1e-3 <= own <= 1e6:
        if image != own:
            job.info(
                tr(
                    "Full reflectance is {:,g} in the library and {:,g} in the imagery, so the "
                    "library is rescaled.",
                    own,
                    image,
                )
            )
        return image / own
    # Percentages look like 8-bit numbers, so only exported signatures may pass for those.
    if inside.mean() >= 0.9 and (own != 100 or COLOUR_FIELD in library.fields):
        job.info(tr("The library is taken to be in the imagery's own units."))
        return 1.0
    raise _irreconcilable(library.name, spectra, pixels, is_reflectance=bool(image))


def _irreconcilable(
    name: str, spectra: np.ndarray, pixels: np.ndarray, is_reflectance: bool
) -> InputError:
    fault = tr(
        "The values of '{}' ({:.4g} to {:.4g}) cannot be reconciled with the imagery's "
        "({:.4g} to {:.4g}).",
        name,
        spectra.min(),
        spectra.max(),
        pixels.min(),
        pixels.max(),
    )
    remedy = tr("Give the library as reflectance from 0 to 1.")
    if not is_reflectance:
        remedy = tr(
            "The imagery is not plain reflectance: give it its scale and offset in Stack bands."
        )
    return InputError(f"{fault} {remedy}")


def _full_scale(values: np.ndarray) -> int | None:
    bright = np.percentile(values, 99)
    return next((full for full, (low, high) in FULL_SCALES.items() if low <= bright <= high), None)


def _image_scale(stack: Stack, pixels: np.ndarray) -> int | None:
    full = _full_scale(pixels)
    if any((band.scale, band.offset) != (1, 0) for band in stack.bands):
        return full
    digital = full == 100 and not (pixels % 1).any()
    return full if full and not digital and pixels.min() < DARK * full else None

"""Bringing a library's values to the scale of the imagery, where it is certain what both are."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.bands import Units
from ..raster.stack import Stack
from ..units import FLOOR, common_units, in_reflectance
from .spectra import COLOUR_FIELD, Library

# The value of a reflectance of 1, and between which values the bright ones then lie.
FULL_SCALES = {1: (0.01, 2), 100: (3, 130), 10_000: (400, 16_000)}
IMAGE_SCALES, CLOSE = (10_000, 32_768, 65_535), 0.1
SHAPE_METHODS = ("spectralangle", "spectraldivergence", "binaryencoding")  # blind to brightness


def factor_for(
    library: Library, spectra: np.ndarray, stack: Stack, pixels: np.ndarray, method: str, job: Job
) -> float:
    """What to multiply the resampled `spectra` by. `pixels` are a sample, one a column."""
    low, high = pixels.min(axis=1), pixels.max(axis=1)
    settled = in_reflectance(stack, job.quiet())
    image, own = _image_scale(stack, settled), library.full_scale or _full_scale(spectra)
    inside = (spectra >= low - 0.1 * (high - low)) & (spectra <= high + 0.1 * (high - low))
    if own and not image and common_units(settled) is Units.UNKNOWN:
        image = _matching_scale(spectra / own, pixels)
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
    if own and method in SHAPE_METHODS and _is_proportional(settled, pixels):
        job.warn(
            tr("The imagery's scale is unknown. It is taken to be proportional to reflectance.")
        )
        return float(np.median(pixels) / np.median(spectra))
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


def _image_scale(stack: Stack, settled: Stack) -> float | None:
    """The imagery's value for a reflectance of 1, if one factor is all that it takes."""
    fulls = stack.scales / settled.scales
    plain = np.allclose(fulls, fulls[0]) and np.allclose(stack.offsets, settled.offsets * fulls)
    return float(fulls[0]) if plain and common_units(settled) is Units.REFLECTANCE else None


def _matching_scale(reflectance: np.ndarray, pixels: np.ndarray) -> int | None:
    """The one customary scale, if any, at which most pixels are some spectrum of the library."""
    some = pixels.T[:: 1 + pixels.shape[1] // 100]

    def misfit(full: int) -> float:
        gaps = [np.abs(reflectance * full - pixel).sum(axis=1).min() for pixel in some]
        return float(np.median(gaps / np.abs(some).sum(axis=1)))

    (least, full), (second, _), *_ = sorted((misfit(full), full) for full in IMAGE_SCALES)
    return full if least < min(CLOSE, second / 2) else None


def _is_proportional(settled: Stack, pixels: np.ndarray) -> bool:
    """Any scene has something dark in some band, unless it has an offset. Bytes have gains."""
    units = common_units(settled)
    fine = units is Units.UNKNOWN or (units is Units.GAINS and (pixels % 1).any())
    return fine and pixels.min() < min(FLOOR * 10_000, np.percentile(pixels, 99) / 4)

"""A library's spectra as the bands of an image would see them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..raster.bands import Band, band_label
from ..sensors import SAME_BAND, Channel, identify
from .spectra import Library

GAP_NM, GAP_SHARE = 40, 0.03  # samples further apart than both say nothing of what lies between
STEPS = np.linspace(-1.25, 1.25, 201)  # across a band, in units of its width
RESPONSE = np.exp(-4 * np.log(2) * STEPS**2)  # Gaussian, and a half at ±0.5


def resample(library: Library, bands: Sequence[Band], job: Job) -> np.ndarray:
    """A column for each band, of NaN where the library cannot give it."""
    channels, names = identify(bands), [str(band) for band in bands]
    if list(library.band_names) == names and library.wavelengths is None:
        return library.values
    if library.wavelengths is not None and any(each.wavelength for each in channels):
        job.info(tr("The library is resampled to the imagery's wavelengths."))
        return _by_wavelength(library.values, library.wavelengths, channels)
    places = {_key(name): at for at, name in enumerate(library.band_names)}
    if len(places) == len(library.band_names) and set(places) & set(map(_key, names)):
        padded = np.column_stack([library.values, np.full(len(library.values), np.nan)])
        return padded[:, [places.get(_key(name), -1) for name in names]]
    if library.values.shape[1] != len(bands):
        lacking = tr("The library") if library.wavelengths is None else tr("The imagery")
        raise InputError(
            tr(
                "{} has no wavelengths, and the {} bands of '{}' cannot be paired with the "
                "imagery's {} ({}). Stack bands gives imagery the wavelengths of its sensor.",
                lacking,
                library.values.shape[1],
                library.name,
                len(bands),
                listing(names, 4),
            )
        )
    job.warn(
        tr(
            "There are no wavelengths or names to compare, so the library's bands are taken in "
            "order."
        )
    )
    return library.values


def _key(name: str) -> str:
    return band_label(name) if len(name) < 8 and band_label(name) else name.casefold()


def _by_wavelength(
    values: np.ndarray, samples: np.ndarray, channels: Sequence[Channel]
) -> np.ndarray:
    centres = np.array([each.wavelength or np.nan for each in channels])
    if samples.shape == centres.shape and np.allclose(samples, centres, 0, 0.05):
        return values
    complete = ~np.isnan(values).any(axis=0)
    samples, first = np.unique(samples[complete], return_index=True)
    values, found = values[:, complete][:, first], np.full((len(values), len(channels)), np.nan)
    # Signatures from this sensor have been through its bands already.
    own = np.isclose(samples[:, None], centres, 0, 0.05).any(axis=1).all()
    for at, (_, centre, width) in enumerate(channels):
        if centre and len(samples):
            weights = None if own else _response(samples, centre, width or 0)
            nearest = abs(samples - centre).argmin()
            if weights is not None:
                found[:, at] = values @ weights
            elif abs(samples[nearest] - centre) <= (0.05 if own else _reach(samples, nearest)):
                found[:, at] = values[:, nearest]
    return found


def _reach(samples: np.ndarray, at: int) -> float:
    """How far off a band may be and still be this sample: a broad band, or a narrow one's edge."""
    gaps = np.diff(samples[max(at - 1, 0) : at + 2])
    return min([SAME_BAND * samples[at], *(gaps / 2)])


def _response(samples: np.ndarray, centre: float, width: float) -> np.ndarray | None:
    """Each sample's weight in a band, or None if the samples cover less than half of it."""
    points = centre + STEPS * width
    after = np.searchsorted(samples, points).clip(1, max(len(samples) - 1, 1)) % len(samples)
    low, high = samples[after - 1], samples[after]
    covered = (
        (low <= points)
        & (points <= high)
        & (low < high)
        & (high - low <= max(GAP_NM, GAP_SHARE * centre))
    )
    if RESPONSE[covered].sum() < RESPONSE.sum() / 2:
        return None
    share = (points - low)[covered] / (high - low)[covered]
    weights = np.zeros(len(samples))
    np.add.at(weights, after[covered], RESPONSE[covered] * share)
    np.add.at(weights, after[covered] - 1, RESPONSE[covered] * (1 - share))
    return weights / weights.sum()

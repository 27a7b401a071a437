"""A spectral library, and its spectra as the bands of an image would see them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import Legend, Style, encode_labels, label_key
from ..raster.bands import Band, Units, band_label, nanometres_per_unit
from ..raster.sensors import SAME_BAND, Channel, identify
from ..raster.stack import Stack
from ..raster.units import FLOOR, common_units, in_reflectance

MAX_SPECTRA, MAX_VALUES = 20_000, 20_000_000
NAME, CLASS, COLOUR_FIELD = "name", "class", "colour"


@dataclass(frozen=True)
class Library:
    name: str
    values: np.ndarray  # a row for each spectrum, with NaN where it has no value
    fields: Mapping[str, Sequence[str]]  # of the spectra; the first holds their names
    wavelengths: np.ndarray | None = None  # nanometres
    band_names: Sequence[str] = ()
    full_scale: float | None = None  # the value of a reflectance of 1, if it says so
    files: Sequence[str] = ()

    def field_named(self, name: str) -> str | None:
        return next((each for each in self.fields if each.lower() == name.lower()), None)


@dataclass(frozen=True)
class LibraryLabels:
    library: Library
    field: str | None = None

    @property
    def name(self) -> str:
        return self.library.name

    @property
    def files(self) -> Sequence[str]:
        return self.library.files

    def classes(self, job: Job) -> tuple[Legend, np.ndarray]:
        """The legend, and each spectrum's class or NO_LABEL."""
        fields, field = self.library.fields, self.library.field_named(self.field or CLASS)
        if self.field and not field:
            raise InputError(
                tr(
                    "'{}' has no column '{}'. It has: {}.",
                    self.name,
                    self.field,
                    listing(fields, 20),
                )
            )
        field = field or next(iter(fields))
        others = [each for each in fields if each not in (field, NAME, COLOUR_FIELD)]
        if others:
            job.info(
                tr("The library's classes are in '{}'; it also has {}.", field, listing(others))
            )
        else:
            job.info(tr("The library's classes are in '{}'.", field))
        styles = self._styles(fields[field]) if field == CLASS else {}
        return encode_labels(
            fields[field], styles, tr("The column '{}' of '{}'", field, self.name), job
        )

    def _styles(self, labels: Sequence[str]) -> dict[object, Style]:
        """The names and colours that exported signatures carry."""
        fields = self.library.fields
        if NAME not in fields or COLOUR_FIELD not in fields:
            return {}
        rows = zip(labels, fields[NAME], fields[COLOUR_FIELD])
        return {
            label_key(label): Style(name, colour)
            for label, name, colour in rows
            if re.fullmatch("#[0-9a-fA-F]{6}", colour)
        }


def check_size(name: str, spectra: int, bands: int) -> None:
    if min(spectra, bands) < 1:
        raise InputError(tr("'{}' holds no spectra.", name))
    if spectra > MAX_SPECTRA or spectra * bands > MAX_VALUES:
        raise InputError(
            tr(
                "'{}' has {:,} spectra of {:,} bands. The limit is {:,} spectra and {:,} values.",
                name,
                spectra,
                bands,
                MAX_SPECTRA,
                MAX_VALUES,
            )
        )


def in_nanometres(numbers: np.ndarray, unit: str, name: str) -> np.ndarray | None:
    """Wavelengths, or None where the numbers only count the bands."""
    if not ((numbers > 1e-3) & (numbers < 1e6)).all():
        raise InputError(
            tr(
                "The wavelengths of '{}' must be in nanometres or micrometres, and none may be "
                "missing.",
                name,
            )
        )
    if "wavenumber" in unit.lower():
        return 1e7 / numbers
    if (
        "index" in unit.lower()
        or (numbers.max() < 300 and not (numbers % 1).any())
        or (numbers == np.arange(len(numbers)) + 1).all()
    ):
        return None
    return numbers * nanometres_per_unit(numbers.max())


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


# The value of a reflectance of 1, and between which values the bright ones then lie.
FULL_SCALES = {1: (0.01, 2), 100: (3, 130), 10_000: (400, 16_000)}
IMAGE_SCALES, CLOSE = (10_000, 32_768, 65_535), 0.1


def factor_for(
    library: Library,
    spectra: np.ndarray,
    stack: Stack,
    pixels: np.ndarray,
    by_shape: bool,
    job: Job,
) -> float:
    """What to multiply the resampled `spectra` by. `pixels` are a sample, one a column.

    A classifier that goes `by_shape` ignores brightness, and so needs no exact factor.
    """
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
    if own and by_shape and _is_proportional(settled, pixels):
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

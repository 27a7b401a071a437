"""A spectral library as plain values."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import Legend, Style, encode_labels, label_key
from ..raster.bands import nanometres_per_unit

# Those that need nothing but reference spectra.
LIBRARY_METHODS = ("spectralangle", "spectraldivergence", "binaryencoding", "minimumdistance")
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

"""Opening a spectral library, and saving class signatures as one."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import InputError, OutputError
from ..language import tr
from ..outputs import Outputs, PathLike
from ..raster.stack import Stack
from ..sensors import identify
from ..text_table import TEXT_TABLES
from ..training.samples import Samples
from ..values import measured
from ..vector.point_table import has_geometry_columns
from .envi import Header, envi_files, read_envi
from .spectra import CLASS, COLOUR_FIELD, NAME, Library
from .tables import csv_text, read_csv

LIBRARY_SUFFIXES = (".sli", ".csv")


def is_library(path: PathLike) -> bool:
    """A table is taken for one unless it has coordinates."""
    suffix = Path(path).suffix.lower()
    if suffix not in TEXT_TABLES:
        return suffix in (".sli", ".esl", ".hdr")
    return not has_geometry_columns(path)


def read_library(path: PathLike) -> Library:
    file = Path(path).expanduser()
    try:
        library = read_csv(file) if file.suffix.lower() in TEXT_TABLES else read_envi(file)
    except OSError as error:
        raise InputError(tr("Cannot read the library '{}': {}.", path, error.strerror)) from error
    return replace(library, values=np.where(measured(library.values), library.values, np.nan))


def write_signatures(outputs: Outputs, path: PathLike, samples: Samples, stack: Stack) -> None:
    """Save each class's mean, in the units of the stack after its scale and offset."""
    draft, library = outputs.draft(path, LIBRARY_SUFFIXES), _signatures(samples, stack)
    if draft.suffix.lower() == ".csv":
        draft.write_text(csv_text(library), encoding="utf-8")
        return
    header = Path(path).expanduser().with_suffix(".hdr")
    if header.is_file() and not Header(header).is_library:
        raise OutputError(tr("'{}' belongs to another file. Choose another name.", header.name))
    data, text = envi_files(library)
    draft.write_bytes(data)
    outputs.draft(header).write_text(text, encoding="utf-8")


def _signatures(samples: Samples, stack: Stack) -> Library:
    legend, wavelengths = samples.legend, [each.wavelength for each in identify(stack.bands)]
    fields = {
        NAME: legend.names,
        CLASS: list(map(str, legend.codes)) if legend.numbered else legend.names,
        COLOUR_FIELD: [each.colour for each in legend.classes],
    }
    known = None if None in wavelengths else np.array(wavelengths)
    return Library("", samples.means, fields, known, [str(band) for band in stack.bands])

"""Spectral libraries as CSV, with a spectrum in each row or in each column."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..table import spreadsheet_text
from ..text_table import BLANKS, TextTable, is_number, read_table
from .spectra import CLASS, NAME, Library, check_size, in_nanometres

AXIS = re.compile(
    r"(wave.*|wvl|wl|lambda|λ|bands?|[nuµμ]m|nanomet.*|micro[mn].*)(\W.*|_.*)?", re.IGNORECASE
)
WAVELENGTH = re.compile(r"(?:x|wl_?)?([\d.,]+) ?(?:[nuµμ]m)?", re.IGNORECASE)  # R writes X450
ATTRIBUTES = re.compile(r"|f?id|class.*|code|label|name|colou?r", re.IGNORECASE)


def read_csv(path: Path) -> Library:
    table = read_table(path)
    start = next(
        at
        for at in range(len(table.header))
        if at == len(table.header) - 1 or any(table.column(at))
    )
    numeric = sum(bool(WAVELENGTH.fullmatch(title)) for title in table.header)
    title = table.header[start]
    in_columns = _holds_numbers(table, start) and (
        AXIS.fullmatch(title) or (numeric < 2 and not ATTRIBUTES.fullmatch(title or "?"))
    )
    library = _by_columns(table, start) if in_columns else _by_rows(table, numeric > 1)
    return replace(library, files=[str(path)])


def csv_text(library: Library) -> str:
    """A row for each spectrum. Bands are headed by their wavelengths, if those tell them apart."""
    wavelengths = [] if library.wavelengths is None else [f"{w:.10g}" for w in library.wavelengths]
    bands = (
        wavelengths if len(set(wavelengths)) == len(library.band_names) > 1 else library.band_names
    )
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(map(spreadsheet_text, [*library.fields, *bands]))
    for words, values in zip(zip(*library.fields.values()), library.values.tolist()):
        writer.writerow([*map(spreadsheet_text, words), *values])
    return text.getvalue()


def _holds_numbers(table: TextTable, at: int) -> bool:
    """Mostly, so that a slip in one cell is named and not taken for a column of text."""
    cells = [cell for cell in table.column(at) if cell.lower() not in BLANKS]
    return 2 * sum(map(is_number, cells)) > len(cells)


def _by_columns(table: TextTable, start: int) -> Library:
    columns = [at for at in range(start + 1, len(table.header)) if any(table.column(at))]
    columns = [
        at
        for at in columns
        if not AXIS.fullmatch(table.header[at]) and table.header[at].lower() != "fwhm"
    ]
    axes = [
        at for at in range(start, len(table.header)) if table.header[at].lower().startswith("wave")
    ]
    axis = axes[0] if axes else start
    check_size(table.name, len(columns), len(table.rows))
    numbers = table.numbers([axis, *columns])
    wavelengths = in_nanometres(numbers[:, 0], table.header[axis], table.name)
    return Library(
        table.name, numbers[:, 1:].T, {NAME: [table.header[at] for at in columns]}, wavelengths
    )


def _by_rows(table: TextTable, by_wavelength: bool) -> Library:
    titles = dict(enumerate(table.header))
    if by_wavelength:
        heads = {
            at: found[1] for at, title in titles.items() if (found := WAVELENGTH.fullmatch(title))
        }
    else:
        heads = {
            at: t
            for at, t in titles.items()
            if not ATTRIBUTES.fullmatch(t) and _holds_numbers(table, at)
        }
    fields = {
        t or NAME: table.column(at)
        for at, t in titles.items()
        if at not in heads and any(table.column(at))
    }
    if not heads or not fields:
        raise InputError(
            f"'{table.name}' is not a spectral library. It needs a column '{CLASS}' and one for "
            "each wavelength, or a column 'wavelength' and one for each spectrum."
        )
    check_size(table.name, len(table.rows), len(heads))
    fields = dict(sorted(fields.items(), key=lambda field: NAME not in field[0].lower()))
    if not by_wavelength:
        return Library(table.name, table.numbers(list(heads)), fields, None, list(heads.values()))
    # Spreadsheets leave a header that they take for text as it was typed.
    axis = np.array(
        [
            float(head.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", head, re.A) else np.nan
            for head in heads.values()
        ]
    )
    values = table.numbers(list(heads))
    return Library(table.name, values, fields, in_nanometres(axis, "", table.name))

"""Spectral libraries as CSV, with a spectrum in each row or in each column."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..language import tr
from ..table import spreadsheet_text
from ..text_table import BLANKS, PROBE_ROWS, TextTable, first_rows, is_number, read_table
from .spectra import CLASS, NAME, Library, check_size, in_nanometres

AXIS = re.compile(r"(wave ?(length|number)s?|wvl|wl|lambda|λ|[nuµμ]m)([\W_]\D*)?|bands?", re.I)
NOT_SPECTRA = re.compile(r"|id|fwhm.*", re.IGNORECASE)
WAVELENGTH = re.compile(r"(?:x|wl_?)?(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?) ?(?:[nuµμ]m)?", re.I | re.A)
SPOILT_WAVELENGTH = re.compile(r"#.*|.*\d{3}.*|inf.*", re.IGNORECASE)
ATTRIBUTES = re.compile(r"|f?id|class.*|code|label|name|colou?r", re.IGNORECASE)


def read_csv(path: Path) -> Library:
    table = read_table(path, _heads_columns if any(map(_heads_columns, first_rows(path))) else None)
    numeric = [at for at in range(len(table.header)) if _holds_numbers(table, at)]
    wavelengths = {
        at: found[1]
        for at, title in enumerate(table.header)
        if (found := WAVELENGTH.fullmatch(title))
    }
    axes = [at for at in numeric if AXIS.fullmatch(table.header[at])]
    if (
        len(wavelengths) < 2
        and numeric[:1] == [0]
        and not ATTRIBUTES.fullmatch(table.header[0] or "?")
    ):
        axes = axes or [0]
    if axes:
        library = _by_columns(table, axes, numeric)
    else:
        library = _by_rows(table, wavelengths if len(wavelengths) > 1 else {}, numeric)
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


def _heads_columns(row: list[str]) -> bool:
    """This tells the header from a title with as many cells."""
    titles = [cell for cell in row if cell]
    worded = len(titles) > 1 and not is_number(titles[1])
    return worded and bool(re.fullmatch(r"wave ?lengths?\W*([nuµμ]m\W*)?", titles[0], re.I))


def _holds_numbers(table: TextTable, at: int) -> bool:
    """Mostly, so that a slip in one cell is named and not taken for a column of text."""
    cells = [row[at] for row in table.rows[:PROBE_ROWS] if row[at].lower() not in BLANKS]
    return 2 * sum(map(is_number, cells)) > len(cells)


def _by_columns(table: TextTable, axes: list[int], numeric: list[int]) -> Library:
    """Beside the wavelengths there may be band numbers and widths."""
    axis = min(axes, key=lambda at: table.header[at].lower().startswith("band"))
    columns = [
        at for at in numeric if at not in axes and not NOT_SPECTRA.fullmatch(table.header[at])
    ]
    check_size(table.name, len(columns), len(table.rows))
    numbers, names = table.numbers([axis, *columns]), [table.header[at] for at in columns]
    wavelengths = in_nanometres(numbers[:, 0], table.header[axis], table.name)
    return Library(table.name, numbers[:, 1:].T, {NAME: names}, wavelengths)


def _by_rows(table: TextTable, wavelengths: dict[int, str], numeric: list[int]) -> Library:
    """Without wavelengths, every column of numbers is a band of that name."""
    titles = table.header
    bands = list(wavelengths) or [at for at in numeric if not ATTRIBUTES.fullmatch(titles[at])]
    others = sorted(
        set(range(len(titles))) - set(bands),
        key=lambda at: (NAME not in titles[at].lower(), at in numeric, at),
    )
    for at in set(others) & set(numeric) - {0}:
        if SPOILT_WAVELENGTH.fullmatch(titles[at]) or titles[at].lower() in BLANKS:
            raise InputError(
                tr(
                    "Column {} of '{}' is headed '{}', which is no wavelength.",
                    at + 1,
                    table.name,
                    titles[at][:40],
                )
            )
    fields = {titles[at] or NAME: table.column(at) for at in others if any(table.column(at))}
    if not bands or not fields:
        raise InputError(
            tr(
                "'{}' is neither a table of points, with columns x and y, nor a spectral "
                "library, with a column '{}' and one for each wavelength.",
                table.name,
                CLASS,
            )
        )
    check_size(table.name, len(table.rows), len(bands))
    if not wavelengths:
        return Library(table.name, table.numbers(bands), fields, None, [titles[at] for at in bands])
    axis = np.array([float(title.replace(",", ".")) for title in wavelengths.values()])
    return Library(table.name, table.numbers(bands), fields, in_nanometres(axis, "", table.name))

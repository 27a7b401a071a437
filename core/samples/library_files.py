"""Spectral libraries in ENVI and CSV files."""

from __future__ import annotations

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import InputError, OutputError
from ..kernels import measured
from ..language import tr
from ..outputs import Outputs, PathLike
from ..raster.sensors import identify
from ..raster.stack import Stack
from ..raster.vectors.point_table import has_geometry_columns
from ..table import TEXT_TABLES, spreadsheet_text
from ..text_table import BLANKS, PROBE_ROWS, TextTable, first_rows, is_number, read_table, read_text
from .library import CLASS, COLOUR_FIELD, NAME, Library, check_size, in_nanometres
from .samples import Samples

FILE_TYPE = "ENVI Spectral Library"
ENTRY = re.compile(r"^([^=\n{}]+)=[ \t]*(?:\{([^{}]*)\}|(.*))", re.MULTILINE)
TYPES = {1: "u1", 2: "i2", 3: "i4", 4: "f4", 5: "f8", 12: "u2", 13: "u4", 14: "i8", 15: "u8"}
# What Spectracover adds to a header, so that signatures keep their codes, colours and bands.
OWN_FIELDS = {"spectra classes": CLASS, "spectra colours": COLOUR_FIELD}
SAMPLE_NAMES = "sample names"


class Header:
    def __init__(self, path: Path) -> None:
        self.path = path
        found = ENTRY.findall(read_text(path, 8 * 2**20))
        self.entries = {key.strip().lower(): (listed or one).strip() for key, listed, one in found}

    @property
    def is_library(self) -> bool:
        return self.entries.get("file type", "").lower() == FILE_TYPE.lower()

    def words(self, key: str, count: int) -> list[str]:
        words = [" ".join(word.split()) for word in self.entries[key].split(",")]
        if len(words) != count:
            raise self.fault(tr("'{}' lists {:,} items instead of {:,}", key, len(words), count))
        return words

    def numbers(self, key: str, count: int) -> np.ndarray:
        words = self.words(key, count)
        try:
            return np.array([float(word) for word in words])
        except ValueError:
            raise self.fault(tr("'{}' holds something other than numbers", key)) from None

    def whole(self, key: str, default: str = "") -> int:
        if not re.fullmatch(r"[0-9]{1,12}", text := self.entries.get(key, default)):
            raise self.fault(tr("'{}' is missing or is not a whole number", key))
        return int(text)

    def fault(self, cause: str) -> InputError:
        return InputError(tr("The header '{}' is damaged: {}.", self.path.name, cause))


def read_envi(path: Path) -> Library:
    data, header = _files(path)
    values = _values(data, header)
    count, bands = values.shape
    fields = {NAME: [f"spectrum {at + 1}" for at in range(count)]}
    for key, field in {"spectra names": NAME, **OWN_FIELDS}.items():
        fields |= {field: header.words(key, count)} if key in header.entries else {}
    columns, wavelengths, scale = data.with_suffix(".csv"), None, None
    if "wavelength" in header.entries:
        unit = header.entries.get("wavelength units", "")
        wavelengths = in_nanometres(header.numbers("wavelength", bands), unit, data.name)
    if "reflectance scale factor" in header.entries:
        scale = float(header.numbers("reflectance scale factor", 1)[0])
    names = header.words(SAMPLE_NAMES, bands) if SAMPLE_NAMES in header.entries else []
    fields |= _columns(columns, fields[NAME]) if columns.is_file() else {}
    files = [str(file) for file in (data, header.path, columns) if file.exists()]
    return Library(data.name, values, fields, wavelengths, names, scale, files)


def envi_files(library: Library) -> tuple[bytes, str]:
    """The content of the data file and of its header."""
    count, bands = library.values.shape
    entries: dict[str, object] = {
        "samples": bands,
        "lines": count,
        "bands": 1,
        "header offset": 0,
        "file type": FILE_TYPE,
        "data type": 5,
        "interleave": "bsq",
        "byte order": 0,
    }
    lists = {"spectra names": library.fields[NAME], SAMPLE_NAMES: library.band_names}
    lists |= {key: library.fields[field] for key, field in OWN_FIELDS.items()}
    if library.wavelengths is not None:
        entries["wavelength units"] = "Nanometers"
        lists["wavelength"] = [f"{each:.10g}" for each in library.wavelengths]
    allowed = str.maketrans(",{}\n\r", ";()  ")  # the format has no way to quote
    entries |= {
        key: "{" + ", ".join(w.translate(allowed) for w in words) + "}"
        for key, words in lists.items()
    }
    lines = "".join(f"{key} = {value}\n" for key, value in entries.items())
    return library.values.astype("<f8").tobytes(), f"ENVI\n{lines}"


def _files(path: Path) -> tuple[Path, Header]:
    if path.suffix.lower() == ".hdr":
        named = [path.with_suffix(ending) for ending in (".sli", ".SLI", ".esl", "")]
        data, headers = next((each for each in named if each.is_file()), named[0]), [path]
    else:
        data = path
        headers = [
            Path(f"{start}.{end}")
            for start in (path, path.with_suffix(""))
            for end in ("hdr", "HDR")
        ]
    if not (found := [each for each in headers if each.is_file()]) or not data.is_file():
        raise InputError(
            tr("A spectral library needs both '{}' and its .hdr file beside it.", data)
        )
    if not (header := Header(found[0])).is_library:
        raise InputError(tr("'{}' is not the header of an ENVI spectral library.", found[0].name))
    return data, header


def _values(data: Path, header: Header) -> np.ndarray:
    count, bands = header.whole("lines"), header.whole("samples")
    start = header.whole("header offset", "0")
    check_size(data.name, count, bands)
    if header.whole("data type") not in TYPES:
        raise header.fault(tr("its data type is not a real number"))
    order = ">" if header.whole("byte order", "0") else "<"
    dtype = np.dtype(order + TYPES[header.whole("data type")])
    if data.stat().st_size != (size := start + count * bands * dtype.itemsize):
        raise InputError(
            tr(
                "'{}' has {:,} bytes, but its header describes {:,}.",
                data.name,
                data.stat().st_size,
                size,
            )
        )
    raw = np.fromfile(data, dtype, offset=start).reshape(count, bands)
    with np.errstate(all="ignore"):
        values = raw.astype(float)
    if "data ignore value" in header.entries:
        values[np.isclose(values, header.numbers("data ignore value", 1), 1e-7, 0)] = np.nan
    if "bbl" in header.entries:
        values[:, header.numbers("bbl", bands) == 0] = np.nan
    return values


def _columns(path: Path, names: list[str]) -> dict[str, list[str]]:
    """Attributes of the spectra, as EnMAP-Box saves them. A CSV of anything else is ignored."""
    if "spectra names" not in read_text(path)[: 2**16].lower():
        return {}
    table = read_table(path, lambda row: "spectra names" in map(str.lower, row))
    header = [name.lower() for name in table.header]
    key = header.index("spectra names") if "spectra names" in header else 0
    listed = [" ".join(name.split()) for name in table.column(key)]
    places = {name: at for at, name in enumerate(listed)}
    if listed != names and (len(places) < len(listed) or not set(names) <= set(places)):
        raise InputError(
            tr(
                "The spectra names in '{}' are not those of the library. Correct or remove that "
                "file.",
                path.name,
            )
        )
    rows = table.rows if listed == names else [table.rows[places[name]] for name in names]
    return {
        title: [row[at] for row in rows]
        for at, title in enumerate(table.header)
        if title and at != key
    }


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
    known = None if stack.steps or None in wavelengths else np.array(wavelengths)
    return Library("", samples.means, fields, known, stack.names)

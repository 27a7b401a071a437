"""ENVI spectral libraries: rows of binary numbers, a text header, and perhaps a CSV of columns."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..language import tr
from ..text_table import read_table, read_text
from .spectra import CLASS, COLOUR_FIELD, NAME, Library, check_size, in_nanometres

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

"""The one reader of tables, as spreadsheets save them."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from .errors import InputError
from .language import tr
from .legend import clean_label
from .outputs import PathLike
from .table import FORMULA_STARTS

MAX_BYTES = 64 * 2**20
DELIMITERS = "\t;|,"  # of two that fit equally, the first is less likely to be mere text
PROBE_ROWS, PROBE_TEXT = 200, 2**17 - 1  # the text fits in one of the parser's cells
TOTALS = ("total", "totals", "grand total", "sum")  # how a last row of sums starts
BLANKS = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-")
# The way to read a number, by its decimal mark. Spaces and apostrophes always group digits.
NUMBERS = {
    point: re.compile(
        rf"[+-]?(([1-9]\d{{0,2}}(\{group}\d{{3}})+|\d+)(\{point}\d*)?|\{point}\d+)(e[+-]?\d+)?",
        re.I | re.A,
    )
    for point, group in (".,", ",.")
}
LONG_ID = re.compile(r"\d{16,}")
GROUPING = re.compile(r"(?<=\d)[\s'\u2019](?=\d{3}(?!\d))")

Row = list[str]


@dataclass(frozen=True)
class TextTable:
    name: str
    header: Row
    rows: list[Row]  # as wide as the header
    lines: list[int]  # where each row is in the file
    delimiter: str

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def values(self, at: int) -> list[Any]:
        """A column as numbers if it plainly holds those, and otherwise as text."""
        if self.holds_numbers(at):
            with suppress(InputError):
                return [clean_label(number) for number in self.numbers([at])[:, 0].tolist()]
        return [text or None for text in self.column(at)]

    def holds_numbers(self, at: int) -> bool:
        texts = [text for text in self.column(at) if text.lower() not in BLANKS]
        return bool(texts) and all(is_number(t) and not LONG_ID.fullmatch(t) for t in texts)

    def numbers(self, columns: Sequence[int]) -> np.ndarray:
        """These columns, which share one decimal mark, with NaN for blanks."""
        cells = [(line, row[at]) for line, row in zip(self.lines, self.rows) for at in columns]
        texts = ["" if text.lower() in BLANKS else _plain(text) for _, text in cells]
        point = self._decimal_mark([(line, text) for (line, _), text in zip(cells, texts) if text])
        plain = str.maketrans({"." if point == "," else ",": "", point: "."})
        numbers = [float(text.translate(plain) or "nan") for text in texts]
        return np.reshape(numbers, (len(self.rows), len(columns)))

    def _decimal_mark(self, cells: Sequence[tuple[int, str]]) -> str:
        faults = {
            point: next((cell for cell in cells if not form.fullmatch(cell[1])), None)
            for point, form in NUMBERS.items()
        }
        usual, other = ",." if self.delimiter == ";" else ".,"
        if not faults[usual]:
            if not faults[other] and (unsure := next((c for c in cells if other in c[1]), None)):
                raise self.fault(
                    unsure,
                    tr(
                        "may have decimals or thousands. Save it without thousands separators, "
                        "or with more decimals"
                    ),
                )
            return usual
        if not faults[other]:
            return other
        words = (cell for cell in cells if not is_number(cell[1]))
        line, text = next(words, max(filter(None, faults.values())))
        raise self.fault(
            (line, text),
            tr("has another decimal mark than the numbers before it")
            if is_number(text)
            else tr("is not a number"),
        )

    def fault(self, cell: tuple[int, str], cause: str) -> InputError:
        return InputError(
            tr("In line {} of '{}', '{}' {}.", cell[0], self.name, cell[1][:40], cause)
        )


def is_number(text: str) -> bool:
    return any(form.fullmatch(_plain(text)) for form in NUMBERS.values())


def column_named(titles: Sequence[str], name: str) -> int | None:
    """Where this title is or, failing that, one that differs only in case and spaces."""
    if name in titles:
        return titles.index(name)
    wanted = name.casefold().split()
    return next((at for at, title in enumerate(titles) if title.casefold().split() == wanted), None)


def read_text(path: PathLike, limit: int = MAX_BYTES) -> str:
    file = Path(path).expanduser()
    try:
        if file.stat().st_size > limit:
            raise InputError(
                tr("'{}' is over {} MB, the limit for such a file.", file.name, limit >> 20)
            )
        return file.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(tr("Cannot read '{}': {}.", path, error.strerror)) from error


def read_table(path: PathLike, is_header: Callable[[Row], bool] | None = None) -> TextTable:
    delimiter, found = _parse(path)
    return as_table(Path(path).name, found, is_header, delimiter)


def as_table(
    name: str,
    found: Sequence[tuple[int, Row]],
    is_header: Callable[[Row], bool] | None = None,
    delimiter: str = ",",
) -> TextTable:
    """Whatever stands above the header is skipped. By default that is the first full row."""
    is_header = is_header or _full_like([row for _, row in found[:PROBE_ROWS]])
    start = next((at for at, (_, row) in enumerate(found) if is_header(row)), 0)
    if len(found) < start + 2:
        raise InputError(tr("'{}' has no rows below a header.", name))
    header = found[start][1]
    body = [(line, row) for line, row in found[start + 1 :] if row != header]
    if body and next(filter(None, body[-1][1])).lower().rstrip(":") in TOTALS:
        body.pop()
    if len(header) * len(body) > MAX_BYTES:
        raise InputError(
            tr("'{}' has more than {:,} cells, the limit for tables.", name, MAX_BYTES)
        )
    if wide := next((line for line, row in body if len(row) > len(header)), None):
        raise InputError(
            tr(
                "Line {} of '{}' has more cells than its header. Name every column, and put text "
                "or numbers that hold '{}' in quotes.",
                wide,
                name,
                delimiter,
            )
        )
    rows = [row + [""] * (len(header) - len(row)) for _, row in body]
    return TextTable(name, header, rows, [line for line, _ in body], delimiter)


def first_rows(path: PathLike) -> list[Row]:
    return [row for _, row in _parse(path, PROBE_ROWS)[1]]


def _parse(path: PathLike, most: int | None = None) -> tuple[str, list[tuple[int, Row]]]:
    name, text = Path(path).name, read_text(path)
    if "\0" in text:
        raise InputError(tr("'{}' is not UTF-8 text. Save it as CSV UTF-8.", name))
    try:
        delimiter = _delimiter(text)
        if stated := re.match(r'"?sep=([^\w\n" ])"?[,;\t]*\n', text):
            delimiter, text = stated[1], text[stated.end() - 1 :]
        return delimiter, list(islice(_rows(text, delimiter), most))
    except csv.Error as error:
        raise InputError(tr("'{}' is not a table that can be read: {}.", name, error)) from error


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, Row]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return filled_rows((reader.line_num, cells) for cells in reader)


def filled_rows(rows: Iterable[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
    """The numbered rows that hold anything, without empty cells at their ends."""
    for line, cells in rows:
        row = [_unmarked(cell.strip()) for cell in cells]
        while row and not row[-1]:
            row.pop()
        if row:
            yield line, row


def _delimiter(text: str) -> str:
    """The one that splits most rows alike. A decimal comma does not split the header."""

    def fit(delimiter: str) -> int:
        rows = islice(csv.reader(io.StringIO(text[:PROBE_TEXT]), delimiter=delimiter), PROBE_ROWS)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    return max(DELIMITERS, key=fit)


def _full_like(rows: Sequence[Row]) -> Callable[[Row], bool]:
    """A test for a row that has a cell wherever most of these do, save in the corner."""
    counts = Counter(at for row in rows for at, cell in enumerate(row) if cell)
    usual = sorted(at for at, count in counts.items() if 2 * count > len(rows))
    return lambda row: all(at < len(row) and row[at] for at in usual[1:])


def _unmarked(cell: str) -> str:
    """Without the mark that keeps a spreadsheet from running it as a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def _plain(text: str) -> str:
    return GROUPING.sub("", text).replace("\u2212", "-")

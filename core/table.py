"""Tables and vector layers that the core makes, as plain values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Table:
    columns: Mapping[str, type]  # int, float or str
    rows: Sequence[Sequence[Any]]  # None and NaN are blanks
    geometries: Sequence[bytes] = ()  # WKB for each row, if it is a layer
    geometry_type: str = "NoGeometry"  # as in WKT: "Point", "Polygon", ...
    crs: str = ""


def spreadsheet_text(text: str) -> str:
    """Text for a CSV file, marked where a spreadsheet would run it as a formula."""
    is_number = text[1:].isdigit() and text[0] in "+-"
    return f"'{text}" if text.startswith(FORMULA_STARTS) and not is_number else text

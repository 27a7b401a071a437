"""The report and the table of how far interpreters agree."""

from __future__ import annotations

from pathlib import Path

from ..accuracy.answers import point_numbers
from ..accuracy.interpreters import InterpreterAgreement
from ..table import Table
from .page import write_page

LISTED, MATRICES = 200, 6  # the most points to settle, and pairs with a matrix


def write_agreement(path: Path, found: InterpreterAgreement) -> None:
    joined, numbers = found.joined, point_numbers(found.joined.sample)
    write_page(
        path,
        "interpreters.html",
        a=found,
        joined=joined,
        listed=[(numbers[at], joined.said_at(at)) for at in joined.to_settle[:LISTED]],
        matrices=found.pairs if len(found.pairs) <= MATRICES else [],
    )


def agreement_table(found: InterpreterAgreement) -> Table:
    figures = ("agreement", "agreement_se", "agreement_low", "agreement_high")
    rows = [(each.land_class.name, each.points, *each.agreement) for each in found.classes]
    return Table({"name": str, "points": int, **dict.fromkeys(figures, float)}, rows)

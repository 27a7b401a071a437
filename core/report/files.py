"""The files of an assessment or a comparison."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ..accuracy.assessment import Assessment
from ..accuracy.comparison import Comparison
from ..outputs import Outputs, PathLike
from .html import write_report
from .page import SUFFIXES
from .record import as_json


class ReportFiles(NamedTuple):
    html: Path | None
    json: Path | None

    @classmethod
    def drafts(cls, outputs: Outputs, html: PathLike | None, json: PathLike | None) -> ReportFiles:
        return cls(outputs.optional_draft(html, SUFFIXES), outputs.optional_draft(json, (".json",)))

    def write(self, result: Assessment | Comparison) -> None:
        if self.json:
            self.json.write_text(as_json(result), encoding="utf-8")
        if self.html:
            write_report(self.html, result)

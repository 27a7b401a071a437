"""The files of an assessment or a comparison."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ..accuracy.assessment import Assessment
from ..outputs import Outputs, PathLike
from .tables import assessment_json


class ReportFiles(NamedTuple):
    html: Path | None
    json: Path | None

    @classmethod
    def drafts(cls, outputs: Outputs, html: PathLike | None, json: PathLike | None) -> ReportFiles:
        return cls(
            outputs.optional_draft(html, (".html", ".htm")),
            outputs.optional_draft(json, (".json",)),
        )

    def write(self, result: Assessment) -> None:
        if self.json:
            self.json.write_text(assessment_json(result), encoding="utf-8")
        if self.html:
            from .html import assessment_html  # Jinja2 would slow QGIS's start

            self.html.write_text(assessment_html(result), encoding="utf-8")

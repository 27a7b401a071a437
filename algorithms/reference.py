"""An algorithm's own help as a page: for its Help button, and for the manual's reference."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from qgis.core import Qgis
from qgis.core import QgsProcessingParameterDefinition as Parameter

from ..core.language import tr


def section(algorithm: Any, parameters: Sequence[Parameter], level: str) -> str:
    """Markdown, with a table of these of its parameters."""
    results = [
        f"`{each.name()}`: {each.description()}"
        for each in algorithm.outputDefinitions()
        if algorithm.parameterDefinition(each.name()) is None
    ]
    parts = [
        f"{level} {algorithm.displayName()}",
        f"`spectracover:{algorithm.name()}`, `spectracover.api.{algorithm.operation.name}`",
        _plain(algorithm.help_text()),
        table(parameters),
        tr("Further results: {}.", "; ".join(results)) if results else "",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def table(parameters: Sequence[Parameter]) -> str:
    rows = [f"| {tr('Parameter')} | {tr('Meaning')} | {tr('Default')} |", "|---|---|---|"]
    rows += [f"| `{p.name()}` | {_meaning(p)} | {_default(p)} |" for p in parameters]
    return "\n".join(rows) if parameters else ""


def _meaning(parameter: Parameter) -> str:
    options = parameter.options() if parameter.type() == "enum" else []
    choices = "; ".join(f"{number} {option}" for number, option in enumerate(options))
    return _plain(f"{parameter.description()}. {parameter.help()} {choices}".strip())


def _default(parameter: Parameter) -> str:
    value = parameter.defaultValue()
    if value is not None and str(value) not in ("", "NULL"):
        return _plain(f"{value:g}" if isinstance(value, float) else str(value))
    return "" if parameter.flags() & Qgis.ProcessingParameterFlag.Optional else tr("required")


def _plain(text: str) -> str:
    return re.sub(r"([*|<\\]|\b_|_\b)", r"\\\1", text)

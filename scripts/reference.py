"""Write docs/reference.md from the algorithms' own help."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from qgis.core import QgsApplication

from spectracover.algorithms.reference import section, table
from spectracover.scripts.build_zip import ROOT
from spectracover.scripts.headless import start_qgis

PAGE = ROOT / "docs" / "reference.md"
GROUPS = [
    *("Prepare imagery", "Training data", "Classify"),
    *("Refine and export", "Accuracy", "Water and change"),
]
INTRODUCTION = """# Reference

Every algorithm, as its own help describes it. Scripts give a choice by its number. This page is
written by `python3 scripts/dev.py reference`.
"""
SHARED = "## Classify\n\nA parameter in this table is only named under the methods that take it.\n"


def reference() -> str:
    algorithms = QgsApplication.processingRegistry().providerById("spectracover").algorithms()
    algorithms.sort(key=lambda each: (GROUPS.index(each.group()), each.displayName()))
    parts = [INTRODUCTION]
    for group, members in groupby(algorithms, lambda each: each.group()):
        if group == "Classify":
            parts += _classifiers(list(members))
        else:
            parts += [
                f"## {group}\n",
                *(section(a, a.parameterDefinitions(), "###") for a in members),
            ]
    return "\n".join(parts)


def _classifiers(algorithms: list[Any]) -> list[str]:
    every = [parameter for each in algorithms for parameter in each.parameterDefinitions()]
    rows = [table([parameter]) for parameter in every]
    shared = {row: parameter for row, parameter in zip(rows, every) if rows.count(row) > 3}
    parts = [SHARED, table(list(shared.values())) + "\n"]
    for algorithm in algorithms:
        own = [p for p in algorithm.parameterDefinitions() if table([p]) not in shared]
        names = [f"`{p.name()}`" for p in algorithm.parameterDefinitions() if p not in own]
        parts += [section(algorithm, own, "###"), f"Also: {', '.join(names)}.\n"]
    return parts


if __name__ == "__main__":
    start_qgis()
    PAGE.write_text(reference(), encoding="utf-8")

"""How many threads a run may use."""

from __future__ import annotations

import sys

from .core.job import core_count


def thread_limit(*others: int) -> int:
    """Within QGIS, that is the user's limit if there is one. A plain script never loads QGIS."""
    if qgis := sys.modules.get("qgis.core"):
        others = (*others, qgis.QgsApplication.maxThreads())
    return min(each for each in (core_count(), *others) if each > 0)

"""The pages of masks that come from cutting a histogram: water and spectral change."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import numpy as np

from ..job import Job
from ..raster.band_reading import read_bands
from ..raster.class_map import survey_map
from ..tools.histogram import even_bars
from ..tools.spectral_change import SpectralChange
from ..tools.water import WaterMap
from .page import write_page


def write_water_report(path: Path, water: WaterMap, mask: Path, job: Job) -> None:
    write_page(
        path, "water.html", water=water, **_shared(water.counts, water.cut.threshold, mask, job)
    )


def write_spectral_change_report(path: Path, change: SpectralChange, mask: Path, job: Job) -> None:
    shared = _shared(change.counts, change.threshold, mask, job)
    write_page(path, "spectral_change.html", change=change, **shared)


def _shared(counts: np.ndarray, threshold: float, mask: Path, job: Job) -> dict[str, Any]:
    cut = None if math.isnan(threshold) else threshold
    edges, bars = even_bars(counts, cut)
    return {
        "edges": edges,
        "bars": bars,
        "cut": cut,
        "mask": survey_map(read_bands(mask)[0], job)[0],
    }

"""The layer that marks pixels unlike anything in a model's training data."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..classifiers.base import SCORING_BYTES
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import LandClass, Legend
from ..raster.grid import Window
from ..raster.map_writer import MapWriter
from ..raster.mask import Region
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..training.envelope import Envelope

LEGEND = Legend(
    (
        LandClass(0, "Like the training data", "#e8ecef"),
        LandClass(1, "Unlike the training data", "#d81b60"),
    )
)
MUCH = 0.25  # of the scene


def write_novelty(
    exemplars: np.ndarray | None, stack: Stack, region: Region, path: Path, job: Job
) -> None:
    """`stack` has just the bands of the model's `exemplars`."""
    if exemplars is None:
        raise InputError(
            tr(
                "This model keeps no training spectra, so pixels unlike them cannot be marked. "
                "Train and save it again with a supervised classifier, or leave that output out."
            )
        )
    envelope, part = Envelope(exemplars), region.window_on(stack.grid)
    cropped, record = stack.crop(part), {"method": "novelty"}
    windows, counts = cropped.windows(job.window_pixels // 4), np.zeros(2)
    with Reader(cropped) as reader, region.outside(stack.grid, job) as outside:

        def mark(window: Window) -> np.ndarray:
            block, hidden = reader.read(window), outside(window.shifted(part.col, part.row))
            wanted = ~(block.missing() if hidden is None else block.missing() | hidden)
            raw = block.values.compress(wanted, axis=1)
            codes = np.full(len(wanted), LEGEND.nodata, LEGEND.dtype)
            codes[wanted] = envelope.distances(raw, stack.scales, stack.offsets) > 1
            return codes

        memory = cropped.window_bytes(windows) + SCORING_BYTES
        writer = MapWriter(path, cropped.grid, LEGEND, record)
        with writer:
            with map_windows(mark, windows, job, memory) as tiles:
                for window, codes in tiles:
                    writer.write(window, codes)
                    counts += np.bincount(codes, minlength=2)[:2]
            writer.write_legend(any_unclassified=False)
    share = counts[1] / max(counts.sum(), 1)
    say = job.warn if share > MUCH else job.info
    say(tr("Pixels unlike the training data, where the map is a guess: {:.1%}.", share))

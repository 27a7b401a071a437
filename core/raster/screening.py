"""Finding the bands that carry no information."""

from __future__ import annotations

import zlib
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError, any_of, listing
from ..job import Job
from ..language import tr
from .grid import Window
from .reader import Reader
from .runner import map_windows
from .stack import Stack

PROBE_PIXELS = 2**14
PROBES = 8  # windows with data that are looked at


@dataclass
class _Evidence:
    """What has been seen of one band."""

    low: float = np.inf
    high: float = -np.inf
    checksum: int = 0

    def add(self, low: float, high: float, checksum: int) -> None:
        self.low, self.high = min(self.low, low), max(self.high, high)
        self.checksum = hash((self.checksum, checksum, low, high))


def useful_bands(stack: Stack, job: Job) -> list[int]:
    """Positions of the bands that are not flagged bad, empty, constant or copies of others."""
    faults = {at: tr("flagged bad") for at, band in enumerate(stack.bands) if band.flagged_bad}
    suspects = {at: _Evidence() for at in range(len(stack.bands)) if at not in faults}
    # One small window clears an ordinary scene. Only what is still suspect is read in full.
    probes = stack.windows(PROBE_PIXELS)
    middle = probes[len(probes) // 2]
    for windows in ([middle._replace(height=min(middle.height, 16))], scattered(probes)):
        suspects = _examine(stack, suspects, windows, job)
    faults.update(_faults(stack, suspects))
    for fault in dict.fromkeys(faults.values()):
        names = listing(stack.bands[at] for at in faults if faults[at] == fault)
        job.info(tr("Bands left out, {}: {}.", fault, names))
    if len(faults) == len(stack.bands):
        reasons = any_of(sorted(set(faults.values())))
        raise InputError(tr("Every band of '{}' is {}.", stack.sources[0].name, reasons))
    return [at for at in range(len(stack.bands)) if at not in faults]


def scattered(windows: list[Window]) -> list[Window]:
    """The same windows, in an order whose first few are spread over the scene."""
    golden = (5**0.5 - 1) / 2
    return [windows[at] for at in np.argsort((np.arange(len(windows)) + 0.5) * golden % 1)]


def probe(stack: Stack, job: Job) -> np.ndarray:
    """Scaled pixels, one a column, from a few windows across the scene. None is all zeros."""
    windows, found = scattered(stack.windows(PROBE_PIXELS)), []
    with Reader(stack) as reader:

        def sample(window: Window) -> np.ndarray:
            block = reader.read(window)
            usable = np.flatnonzero(~block.missing() & block.values.any(axis=0))
            return block.values[:, usable[:: 1 + len(usable) // 500]]

        with map_windows(sample, windows, job, stack.window_bytes(windows)) as results:
            for _, pixels in results:
                found += [pixels] * bool(pixels.size)
                if len(found) == PROBES:
                    break
    return stack.scaled(np.hstack([np.zeros((len(stack.bands), 0)), *found]))


def _examine(
    stack: Stack, suspects: dict[int, _Evidence], windows: list[Window], job: Job
) -> dict[int, _Evidence]:
    """Read on until no band is suspect or no window is left."""
    if not suspects:
        return suspects
    # A value that only the suspects share is no fill, unless it has been seen in all the bands.
    bands = (stack.bands[at] for at in suspects)
    alone = (b if b.collar and b.collar.seen else replace(b, collar=None) for b in bands)
    evidence, part = suspects, replace(stack, bands=tuple(alone))
    with Reader(part) as reader:

        def summarise(window: Window) -> list[tuple[float, float, int]]:
            block = reader.read(window)
            return [_summary(values, gap) for values, gap in zip(block.values, block.gaps)]

        with map_windows(summarise, windows, job, part.window_bytes(windows)) as results:
            for _, summaries in results:
                for seen, summary in zip(evidence.values(), summaries):
                    seen.add(*summary)
                checksums = Counter(seen.checksum for seen in suspects.values())
                suspects = {
                    at: seen
                    for at, seen in suspects.items()
                    if seen.high <= seen.low or checksums[seen.checksum] > 1
                }
                if not suspects:
                    break
    return suspects


def _summary(values: np.ndarray, gap: np.ndarray | None) -> tuple[float, float, int]:
    present = values if gap is None else values[~gap]
    if not present.size:
        return np.inf, -np.inf, 0
    return float(present.min()), float(present.max()), zlib.crc32(present.data)


def _faults(stack: Stack, suspects: dict[int, _Evidence]) -> dict[int, str]:
    faults: dict[int, str] = {}
    originals: dict[int, int] = {}
    for at, seen in suspects.items():
        if seen.high < seen.low:
            faults[at] = tr("nodata everywhere")
        elif seen.high == seen.low:
            faults[at] = tr("constant")
        elif originals.setdefault(seen.checksum, at) != at:
            faults[at] = tr("a copy of {}", stack.bands[originals[seen.checksum]])
    return faults

"""Choosing among the imagery's bands: by the user, and by dropping those that say nothing."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import InputError, any_of, listing
from ..job import Job
from ..language import tr
from ..options import Option
from .grid import Window
from .reader import Reader
from .runner import map_windows
from .scene_sample import scattered
from .stack import MAX_BANDS, Stack


class BandNumbers(Option):
    def clean(self, value: Any) -> list[int]:
        text = value if isinstance(value, str) else ",".join(map(str, np.ravel(value)))
        numbers: list[int] = []
        for item in re.findall(r"[^\s,;()\[\]]+", re.sub(r"\s*[-–]\s*", "-", text)):
            span = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", item)
            if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= MAX_BANDS:
                raise self.refusal(value, tr("Give positions and ranges from 1, such as 1-4, 7."))
            numbers += range(int(span[1]), int(span[2] or span[1]) + 1)
        if len(set(numbers)) < len(numbers):
            raise self.refusal(value, tr("It has a band twice."))
        return numbers


BANDS = BandNumbers(
    "bands",
    "Bands to use",
    "Positions among all the imagery's bands as the log lists them, such as 1-4, 7. Leave it empty "
    "to use them all.",
    advanced=True,
)


def chosen_bands(imagery: Stack, numbers: Sequence[int] | None, job: Job) -> Stack:
    if not numbers:
        return imagery
    if max(numbers) > len(imagery.bands):
        raise InputError(
            tr("There is no band {}: the imagery has {}.", max(numbers), len(imagery.bands))
        )
    stack = imagery.select([number - 1 for number in numbers])
    job.info(tr("Bands chosen: {}.", listing(stack.bands, most=13)))
    return stack


PROBE_PIXELS = 2**14


class NothingUsefulError(InputError):
    """No band of the imagery says anything."""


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
    if stack.steps:  # which were fitted to useful bands, and need them all
        return list(range(len(stack.bands)))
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
        raise NothingUsefulError(tr("Every band of '{}' is {}.", stack.sources[0].name, reasons))
    return [at for at in range(len(stack.bands)) if at not in faults]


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
            tile = reader.read(window)
            return [_summary(values, gap) for values, gap in zip(tile.values, tile.gaps)]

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

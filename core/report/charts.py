"""Axes for the SVG charts in templates/charts.html. Coordinates are those of the picture."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

TICKS = 6
LETTER_WIDTH = 6.5


class Axis(NamedTuple):
    """Places the values from `low` to `high` between the coordinates `start` and `end`."""

    low: float
    high: float
    start: float
    end: float
    ticks: list[tuple[float, str]]

    def at(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(float(self.start + min(max(share, 0), 1) * (self.end - self.start)), 1)

    def labelled(self, values: Sequence[float], labels: Sequence[str]) -> Axis:
        """The same axis with these ticks, less those that would run into the one before."""
        ticks, free = [], -math.inf
        for value, label in zip(values, labels):
            reach = LETTER_WIDTH * (len(str(label)) + 1) / 2
            if self.at(value) - reach >= free:
                ticks.append((value, label))
                free = self.at(value) + reach
        return self._replace(ticks=ticks)


def axis(values: Iterable[Sequence[float]], start: float, end: float, snug: bool = False) -> Axis:
    """An axis for several lists of values. It ends on round numbers, unless it is `snug`."""
    numbers = np.concatenate([[], *(np.asarray(each, float) for each in values)])
    numbers = numbers[np.isfinite(numbers)]
    low, high = (numbers.min(), numbers.max()) if len(numbers) else (0.0, 1.0)
    if high - low <= 1e-9 * abs(high):
        low, high = (0.0, 1.0) if high == 0 else (low - abs(low) / 10, high + abs(high) / 10)
    step = _round_step((high - low) / (TICKS + 3 * snug))
    if snug and (numbers % 1 == 0).all():
        step = max(step, 1)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    if not snug:
        low, high = first * step, last * step
    digits = max(0, -math.floor(math.log10(step)))
    # Years and wavelengths read better without a thousands separator.
    style = f"{',' if max(-low, high) >= 10_000 else ''}.{digits}f"
    marks = (number * step for number in range(first, last + 1))
    ticks = [
        (mark, format(mark, style).replace("-", "−"))
        for mark in marks
        if low - step * 1e-6 <= mark <= high + step * 1e-6
    ]
    return Axis(float(low), float(high), start, end, ticks)


def line_path(across: Axis, up: Axis, xs: Sequence[float], ys: Sequence[float]) -> str:
    """An SVG path that breaks where a value is NaN."""
    return "".join(_points(across, up, xs, ys, run) for run in _runs(ys))


def band_path(
    across: Axis, up: Axis, xs: Sequence[float], lows: Sequence[float], highs: Sequence[float]
) -> str:
    return "".join(
        f"{_points(across, up, xs, lows, run)}L{_points(across, up, xs, highs, run[::-1])[1:]}Z"
        for run in _runs(np.add(lows, highs).tolist())
    )


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))


def _runs(values: Sequence[float]) -> list[np.ndarray]:
    known = np.flatnonzero(np.isfinite(np.asarray(values, float)))
    return [run for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1) if len(run)]


def _points(
    across: Axis, up: Axis, xs: Sequence[float], ys: Sequence[float], run: np.ndarray
) -> str:
    return "M" + "L".join(f"{across.at(xs[at])} {up.at(ys[at])}" for at in run)

"""What a model remembers of its bands, and finding them in a scene."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import later, tr
from ..raster.bands import Band, band_label, band_number
from ..raster.sensors import SAME_BAND, SENSORS, sensors_of
from ..raster.stack import Stack


class ModelBand(NamedTuple):
    """A band of the training imagery."""

    name: str = ""
    wavelength: float | None = None  # nanometres
    file: str = ""  # the name of the file, where it held this band alone
    scale: float = 1.0
    offset: float = 0.0
    used: bool = True
    low: float = 0.0  # the range of its training values, after scale and offset
    high: float = 0.0
    date: str = ""  # as 2023-04-10, where it is known

    @classmethod
    def read(
        cls,
        name: str,
        wavelength: float | None,
        file: str,
        used: bool,
        date: str = "",
        **numbers: float,
    ) -> ModelBand:
        """From the fields in a file, which may be of any type."""
        values = {key: float(value) for key, value in numbers.items()}
        wavelength = wavelength and float(wavelength)
        date = date and datetime.date.fromisoformat(date).isoformat()
        return cls(str(name), wavelength, str(file), used=bool(used), date=date, **values)


YEAR = 365.25


def describe_bands(stack: Stack, used: Container[int] | None = None) -> list[ModelBand]:
    """`used` has the positions of those that a model uses, unless it uses all."""
    if stack.steps:
        return [ModelBand(name) for name in stack.names]
    return [_described(band, used is None or at in used) for at, band in enumerate(stack.bands)]


def _described(band: Band, used: bool) -> ModelBand:
    file = band.source.name if band.source.band_count == 1 else ""
    day = band.date.isoformat() if band.date else ""
    return ModelBand(band.name, band.wavelength, file, band.scale, band.offset, used, date=day)


def find_bands(trained: Sequence[ModelBand], stack: Stack, job: Job) -> Stack:
    """The bands of `stack` that stand for those of the training imagery that were used."""
    used = [at for at, band in enumerate(trained) if band.used]
    if (order := _by_date(trained, describe_bands(stack))) != sorted(order):
        job.info(tr("The imagery's dates were put in the order of the model's."))
        stack = stack.select(order)
    scene = describe_bands(stack)
    if [band[:3] for band in scene] == [band[:3] for band in trained]:
        return stack.select(used)
    trained, scene = _with_usual_wavelengths(trained), _with_usual_wavelengths(scene)
    wanted = [trained[at] for at in used]
    for alike, message in CLUES.items():
        positions = _pair_up(wanted, scene, alike)
        paired = [scene[at] for at in positions]
        if paired and not _conflicts(wanted, paired) and not _mere_numbers(trained, scene):
            job.info(tr(message))
            return stack.select(positions)
    _check_positions(trained, used, scene)
    job.warn(tr("The bands have no names or wavelengths to compare, so they are taken in order."))
    return stack.select(used)


def in_training_order(files: Sequence[str], stack: Stack) -> Stack:
    """The files that a model was trained on have their places, however they are given."""
    names = [source.name for source in stack.sources]
    if names == list(files) or not sorted(names) == sorted(files) == sorted(set(names)):
        return stack
    bands = sorted(stack.bands, key=lambda band: files.index(band.source.name))
    return replace(stack, bands=tuple(bands))


def _by_date(trained: Sequence[ModelBand], scene: Sequence[ModelBand]) -> list[int]:
    """The order of the given bands in which each date stands where its counterpart did."""
    then, now = ([band.date for band in bands] for bands in (trained, scene))
    ours, theirs = (sorted(set(filter(None, days))) for days in (then, now))
    if len(ours) < 2 or len(ours) != len(theirs):
        return list(range(len(scene)))
    counterparts = {"": "", **dict(zip(ours, _by_season(ours, theirs) or theirs))}
    wanted = [counterparts[day] for day in then]
    if sorted(wanted) != sorted(now):
        return list(range(len(scene)))
    places = {day: iter([at for at, each in enumerate(now) if each == day]) for day in set(now)}
    return [next(places[day]) for day in wanted]


def _by_season(ours: list[str], theirs: list[str]) -> list[str]:
    """For each of the rising dates of one year, the other date of its season, if all have one."""
    then, now = (np.array(days, "datetime64[D]").astype(float) for days in (ours, theirs))
    gaps = abs((then[:, None] - now + YEAR / 2) % YEAR - YEAR / 2)
    nearest = gaps.argmin(axis=1)
    sure = np.ptp(then) < YEAR and len(set(nearest)) == len(ours)
    return [theirs[at] for at in nearest] if sure and gaps.min(axis=1).max() < YEAR / 8 else []


def unidentified(wanted: Sequence[ModelBand], found: Stack) -> np.ndarray:
    """The positions of the `found` bands that nothing but their order ties to the `wanted`."""
    scene = describe_bands(replace(found, steps=()))

    def identified(at: int) -> bool:
        return any(_pair_up([wanted[at]], scene, alike) == [at] for alike in CLUES)

    return np.flatnonzero([not identified(at) for at in range(len(wanted))])


def _mere_numbers(trained: Sequence[ModelBand], scene: Sequence[ModelBand]) -> bool:
    """B1 to B7 of an unknown sensor need not be those of a known one that has other bands too."""
    unknown, known = sorted((trained, scene), key=_has_wavelengths)
    own, other = ({band_number(b.name) for b in bands} - {None} for bands in (unknown, known))
    numbers = sorted(number for number, _ in filter(None, own))
    plain = bool(numbers) and numbers[-1] - numbers[0] < len(numbers)  # as any sensor has them
    return plain and own != other and _has_wavelengths(known) > _has_wavelengths(unknown)


def _has_wavelengths(bands: Sequence[ModelBand]) -> bool:
    return any(band.wavelength for band in bands)


def _with_usual_wavelengths(bands: Sequence[ModelBand]) -> list[ModelBand]:
    """Sensors number their bands differently, so compare what the numbers stand for."""
    filled = list(bands)
    for at, key in enumerate(sensors_of([b.name for b in bands], [b.file for b in bands])):
        if key and SENSORS[key].numbered and not bands[at].wavelength:
            usual = SENSORS[key].channel(band_label(bands[at].name)).wavelength
            filled[at] = bands[at]._replace(wavelength=usual)
    return filled


def _same_wavelength(first: ModelBand, second: ModelBand) -> float | None:
    if not first.wavelength or not second.wavelength:
        return None
    gap = abs(first.wavelength - second.wavelength)
    return gap if gap <= SAME_BAND * first.wavelength else None


def same_name(first: ModelBand, second: ModelBand) -> float | None:
    if not first.name or not second.name:
        return None
    if first.name.casefold() == second.name.casefold():
        return 0
    number = band_number(first.name)
    return 1 if number and number == band_number(second.name) else None


def _same_file(first: ModelBand, second: ModelBand) -> float | None:
    return 0 if first.file and first.file == second.file else None


# Each gives how unlike two bands are, or None where it does not take them for the same.
Likeness = Callable[[ModelBand, ModelBand], "float | None"]
CLUES: dict[Likeness, str] = {
    _same_wavelength: later("The model's bands were matched by wavelength."),
    same_name: later("The model's bands were matched by name."),
    _same_file: later("The model's bands were matched by file name."),
}


def _pair_up(wanted: Sequence[ModelBand], scene: Sequence[ModelBand], alike: Likeness) -> list[int]:
    """For each wanted band, the one given band that is most like it; nothing if that is unsure."""
    positions = []
    for band in wanted:
        gaps = sorted(
            (gap, at) for at, each in enumerate(scene) if (gap := alike(band, each)) is not None
        )
        if not gaps or (len(gaps) > 1 and gaps[0][0] >= gaps[1][0] / 2):
            return []
        positions.append(gaps[0][1])
    return positions if len(set(positions)) == len(positions) else []


def _conflicts(wanted: Sequence[ModelBand], paired: Sequence[ModelBand]) -> list[str]:
    """Pairs that are known to be different bands. Wavelengths outrank names."""
    found = []
    for first, second in zip(wanted, paired):
        if first.wavelength and second.wavelength:
            if _same_wavelength(first, second) is None:
                found.append(tr("{:g} nm in place of {:g} nm", second.wavelength, first.wavelength))
        elif first.name and second.name and same_name(first, second) is None:
            found.append(tr("'{}' in place of '{}'", second.name, first.name))
    return found


def _check_positions(
    trained: Sequence[ModelBand], used: list[int], scene: Sequence[ModelBand]
) -> None:
    if len(scene) != len(trained):
        names = listing((band.name for band in trained if band.name), most=16)
        raise InputError(
            tr(
                "The model was trained on {} bands{}, but the imagery has {}, and they cannot be "
                "matched by name or wavelength. If they are of one sensor, name it in Stack "
                "bands.",
                len(trained),
                f" ({names})" if names else "",
                len(scene),
            )
        )
    faults = _conflicts([trained[at] for at in used], [scene[at] for at in used])
    files = [band.file for band in trained]
    faults += [
        tr("'{}' as band {} instead of {}", band.file, at + 1, files.index(band.file) + 1)
        for at, band in enumerate(scene)
        if band.file and band.file != files[at] and band.file in files
    ]
    if faults:
        raise InputError(
            tr(
                "The bands do not match the model's, and may be from another sensor. The imagery "
                "has {}.",
                listing(faults, 4),
            )
        )

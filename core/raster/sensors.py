"""Which part of the spectrum each band shows. The sensors are in resources/sensors.json."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, any_of, listing
from ..language import later, tr
from ..options import Choice
from .bands import Band, band_label, band_number


class Role(NamedTuple):
    title: str
    words: str  # a pattern for how the names of such bands end
    low: float = 0  # the centres, in nanometres, that count as this role
    ideal: float = 0
    high: float = 0


SAME_BAND = 0.015  # the relative difference of wavelength between the satellites of one series
# Masks, and the other files of a product that are not bands.
QUALITY = r"b?qa\d*( \w+)?|scl|fmask\d?|udm2?|aot|wvp|tci|msk \w+( \w+)?"
QUALITY += "|[sv][az]a|st ([tud]rad|atran|emis|emsd|cdist)|atmos opacity"
NO_BANDS = r"_udm2|_TCI|^MSK_|_GM_B\d"  # files that pass for bands, such as Landsat 7's gap masks
POLARISATION = re.compile(r"(?<![a-z])[vh]{2}(?![a-z])")
ROLES = {
    "quality": Role(later("quality"), QUALITY),
    "ultrablue": Role(
        later("ultra-blue"), r"(ultra|deep|coastal) ?blue|coastal( aerosol)?", 400, 443, 449
    ),
    "blue": Role(later("blue"), "blue", 449, 485, 515),
    "green": Role(later("green"), "green", 515, 560, 585),
    "yellow": Role(later("yellow"), "yellow", 585, 605, 619),
    "rededge": Role(later("red edge"), r"red ?edge ?\d?|re\d?", 695, 710, 785),
    "nir": Role(
        later("near infrared"), r"nir ?(\d*|narrow|broad)|near ?(ir|infra ?red)", 785, 840, 920
    ),
    "red": Role(later("red"), "(?<!infra )red", 619, 660, 695),
    "vapour": Role(later("water vapour"), "water ?vapou?r", 920, 945, 970),
    "cirrus": Role(later("cirrus"), "cirrus", 1350, 1375, 1400),
    "swir1": Role(later("short-wave infrared 1"), "swir ?16?", 1500, 1610, 1780),
    "swir2": Role(later("short-wave infrared 2"), "swir ?22?", 2050, 2200, 2380),
    "thermal": Role(later("thermal"), r"(thermal|tirs?|lwir) ?\d*", 8000, 10900, 14000),
    "pan": Role(later("panchromatic"), "pan(chromatic)?"),
}


class Channel(NamedTuple):
    """What is known of one band."""

    role: str = ""
    wavelength: float | None = None  # the centre, in nanometres
    width: float | None = None  # at half the peak


@dataclass(frozen=True)
class Sensor:
    title: str
    bands: Mapping[str, Sequence]  # the fields of a Channel, by band number
    layouts: Sequence[str] = ()  # the usual stacks, besides that of all its bands
    files: str = "$^"  # a pattern for how its files' names start
    names: str = "$^"  # a pattern for lists of band numbers that only this sensor has
    numbered: bool = True  # whether a band has the same number in every product
    full_scale: int = 0  # a reflectance of 1 in its 16-bit imagery, where that is customary

    def channel(self, label: str) -> Channel:
        return Channel(*self.bands.get(label, ()))

    def layout(self, count: int) -> list[str]:
        """The bands of an unlabelled stack of this size; nothing if that is unsure."""
        layouts = [*(layout.split() for layout in self.layouts), list(self.bands)]
        return next((layout for layout in layouts if len(layout) == count), [])


_TABLE = Path(__file__).parents[2] / "resources" / "sensors.json"
SENSORS = {key: Sensor(**entry) for key, entry in json.loads(_TABLE.read_bytes()).items()}
SENSOR = Choice(
    "sensor",
    "Sensor",
    "Tells which band is which. It is needed only where the bands have no wavelengths and their "
    "names are ambiguous or missing.",
    "automatic",
    choices=("automatic", *SENSORS),
    title=lambda key: tr(SENSORS[key].title if key in SENSORS else key.capitalize()),
)


def sensors_of(names: Sequence[str], files: Sequence[str]) -> list[str | None]:
    """Each band's sensor, from its file's name or from numbers that only one sensor has."""
    labels = [band_label(name) for name in names]
    numbers = " ".join(sorted(set(labels) - {""}, key=lambda each: band_number(each) or ())) or " "
    by_numbers = next((key for key, s in SENSORS.items() if re.search(s.names, numbers)), None)
    by_file = {
        file: next((k for k, s in SENSORS.items() if re.match(s.files, file or " ")), None)
        for file in set(files)
    }
    return [by_file[file] or (by_numbers if label else None) for label, file in zip(labels, files)]


def sensor_of(bands: Sequence[Band]) -> str | None:
    """The one sensor that the bands' names, files or exact wavelengths point to."""
    found = set(sensors_of([b.label for b in bands], [b.source.name for b in bands])) - {None}
    spans = {(band.wavelength, band.width) for band in bands if band.wavelength}
    found = found or {
        key
        for key, sensor in SENSORS.items()
        if spans and spans <= {tuple(each[1:]) for each in sensor.bands.values()}
    }
    return found.pop() if len(found) == 1 else None


def identify(bands: Sequence[Band], sensor: str | None = None) -> list[Channel]:
    """Each band's role and wavelength, left blank where they are not certain."""
    chosen, channels = _chosen(sensor), []
    found = sensors_of([band.label for band in bands], [band.source.name for band in bands])
    files = bands if all(band.source.band_count == 1 for band in bands) else []
    for band, key in zip(bands, found):
        known, label = SENSORS.get(chosen or key or ""), band.label
        # A file's name alone does not say which of its sensor's bands were stacked in it.
        if known and (not known.numbered or (chosen and not label)):
            label = _label_by_place(band, files, known)
        channels.append(_channel(band, known, label))
    return channels


def band_roles(bands: Sequence[Band], sensor: str | None = None) -> dict[str, int]:
    """The position of the best band for each role that is present; the first, of equals."""
    ranked = sorted(
        (
            abs(channel.wavelength - ROLES[channel.role].ideal) if channel.wavelength else 1e6,
            at,
            channel.role,
        )
        for at, channel in enumerate(identify(bands, sensor))
        if channel.role in ROLES and not bands[at].flagged_bad
    )
    return {role: at for _, at, role in reversed(ranked)}


def find_roles(bands: Sequence[Band], roles: Sequence[str], sensor: str | None = None) -> list[int]:
    """The position of a band for each of these roles, or an error that says what to do."""
    found, sensor = band_roles(bands, sensor), _chosen(sensor)
    if missing := [tr(ROLES[role].title) for role in roles if role not in found]:
        said = [tr("'{}' has no band known to be {}.", bands[0].source.name, any_of(missing))]
        if sensor and not found:
            title = SENSORS[sensor].title
            said += [tr("Its {} bands are not a usual stack of {}.", len(bands), title)]
        raise InputError(" ".join([*said, _how_to_name_bands(sensor)]))
    return [found[role] for role in roles]


def _how_to_name_bands(sensor: str | None) -> str:
    if sensor:
        return tr("Name the bands, such as 'red' and 'nir', or give them wavelengths.")
    return tr(
        "Choose its sensor, or name the bands, such as 'red' and 'nir', or give them wavelengths."
    )


def _chosen(sensor: str | None) -> str | None:
    if sensor and sensor not in SENSOR.choices:
        raise InputError(
            tr("There is no sensor '{}'. Choose from {}.", sensor, listing(SENSORS, 20))
        )
    return sensor if sensor in SENSORS else None


def _label_by_place(band: Band, files: Sequence[Band], sensor: Sensor) -> str:
    if band.source.band_count > 1:
        layout, at = sensor.layout(band.source.band_count), band.index - 1
    else:
        layout, at = sensor.layout(len(files)), files.index(band) if files else 0
    return layout[at] if layout else ""


def _channel(band: Band, sensor: Sensor | None, label: str) -> Channel:
    """A wavelength outranks a name, that the sensor's table, and that a colour for display."""
    of_file = role_in(Path(band.source.name).stem) if band.source.band_count == 1 else ""
    if re.search(NO_BANDS, band.source.name):
        return Channel("quality")
    named = role_in(band.name) or of_file
    if band.wavelength:
        roles = (key for key, role in ROLES.items() if role.low <= band.wavelength < role.high)
        listed = sensor.channel(label) if sensor else Channel()
        if listed.wavelength and abs(listed.wavelength / band.wavelength - 1) < SAME_BAND:
            return Channel(listed.role, band.wavelength, band.width or listed.width)
        return Channel(named if named == "pan" else next(roles, ""), band.wavelength, band.width)
    channel = sensor.channel(label) if sensor else Channel()
    if named and named != channel.role:
        alike = [
            Channel(*each) for each in (sensor.bands.values() if sensor else ()) if each[0] == named
        ]
        return alike[0] if len(alike) == 1 else Channel(named)
    return channel if channel.role else Channel(role_in(band.colour))


def role_in(name: str) -> str:
    """The role that a name ends in, if any."""
    words = " ".join(re.findall(r"[a-z0-9]+", re.sub(r"\(.*?\)|\d+ ?nm|_\d0m$", "", name.lower())))
    return next((key for key, role in ROLES.items() if re.search(rf"\b({role.words})$", words)), "")

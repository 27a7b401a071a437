"""Landsat products, from their MTL files."""

from __future__ import annotations

import math
import posixpath
import re
from datetime import date

from ...language import tr
from ..sensors import SENSORS
from .product import (
    SURFACE,
    TOP,
    BandCalibration,
    Fields,
    Product,
    files_in,
    is_raster,
    read_text,
    stem,
)

METADATA = re.compile(r"(^|[_/])MTL\.(txt|xml|json)$", re.IGNORECASE)
# For each form of the file: its entries, and how it ends when it is whole.
FORMS = {
    "txt": (r'(?m)^[ \t]*(\w+)[ \t]*=[ \t]*"?([^"\r\n]*)', r"END_GROUP\s*=\s*\w+_METADATA_FILE"),
    "xml": (r"<(\w+)>([^<]*)</", r"</\w+_METADATA_FILE>"),
    "json": (r'"(\w+)"\s*:\s*"?([^"{,}]*)', r"\}\s*\}\s*\}\s*$"),
}
BAND_FILE = re.compile(r"FILE_NAME_BAND_((?:ST_B)?(\d{1,2})(?:_VCID_1)?)")
QUALITY_FILES = ("FILE_NAME_QUALITY_L1_PIXEL", "FILE_NAME_BAND_QUALITY")
# How files from before September 2012 name the same entries.
EARLY_KEYS = {
    r"^BAND(\d+)_FILE_NAME$": r"FILE_NAME_BAND_\1",
    r"^L(MIN|MAX)_BAND": r"RADIANCE_\1IMUM_BAND_",
    r"^QCAL(MIN|MAX)_BAND": r"QUANTIZE_CAL_\1_BAND_",
    r"_BAND_6([12])$": r"_BAND_6_VCID_\1",
    r"^ACQUISITION_DATE$": "DATE_ACQUIRED",
}
# The sun's irradiance by band, in W/(m² µm), for products from before Collection 1 (Chander,
# Markham and Helder 2009).
IRRADIANCE = {
    "4 TM": {1: 1983, 2: 1795, 3: 1539, 4: 1028, 5: 219.8, 7: 83.49},
    "5 TM": {1: 1983, 2: 1796, 3: 1536, 4: 1031, 5: 220.0, 7: 83.44},
    "7 ETM": {1: 1997, 2: 1812, 3: 1533, 4: 1039, 5: 230.8, 7: 84.90, 8: 1362},
}
# Collection 2, Level 2 has one scaling for all scenes, so its files need no MTL.
LEVEL_2 = re.compile(r"L[CTE]0\d_L2S[PR]_\w+_02_(?:T1|T2|RT)_S([RT])_(B\d+)")
LEVEL_2_SCALING = {"R": (2.75e-5, -0.2), "T": (0.00341802, 149.0)}


def read_landsat(path: str) -> Product:
    mtl = _read_mtl(path)
    surface = mtl.entries.get("PROCESSING_LEVEL", "").startswith("L2")
    sensor = _sensor(mtl)
    calibrations = {
        stem(mtl.text(key)): BandCalibration(f"B{int(band[2])}", *_scaling(mtl, band[1], surface))
        for key in mtl.entries
        if (band := BAND_FILE.fullmatch(key))
        and (not surface or f"DATA_TYPE_BAND_{band[1]}" in mtl)  # not of its Level 1 parent
    }
    if not calibrations:
        raise mtl.fault(tr("it names no band files"))
    wanted = {*calibrations, *(stem(mtl.text(key)) for key in QUALITY_FILES if key in mtl)}
    files = [f for f in files_in(posixpath.dirname(path)) if is_raster(f) and stem(f) in wanted]
    return Product(sensor, SURFACE if surface else TOP, calibrations, files)


def level_2_by_name(path: str) -> Product | None:
    if not (found := LEVEL_2.fullmatch(stem(path))):
        return None
    sensor = "landsat-oli" if found[0].startswith("LC") else "landsat-tm"
    calibration = BandCalibration(found[2], *LEVEL_2_SCALING[found[1]])
    return Product(sensor, SURFACE, {found[0]: calibration}, [path])


def _read_mtl(path: str) -> Fields:
    """Level 2 repeats many keys for its Level 1 parent. Its own come first."""
    text, (entry, end) = read_text(path), FORMS[path.rpartition(".")[2].lower()]
    entries = [(key, value.strip()) for key, value in re.findall(entry, text)]
    mtl = Fields(path, {_current_key(key): value for key, value in reversed(entries)})
    if not re.search(end, text):
        raise mtl.fault(tr("it is cut short, or is not a Landsat MTL file"))
    return mtl


def _current_key(key: str) -> str:
    for early, current in EARLY_KEYS.items():
        key = re.sub(early, current, key)
    return key


def _sensor(mtl: Fields) -> str:
    instrument = mtl.text("SENSOR_ID")
    if instrument == "MSS":
        return (
            "landsat-mss" if mtl.text("SPACECRAFT_ID").endswith(("4", "5")) else "landsat-early-mss"
        )
    if not instrument.startswith(("OLI", "TM", "ETM")):
        raise mtl.fault(tr("its sensor, '{}', has no reflective bands", instrument[:20]))
    return "landsat-oli" if instrument.startswith("OLI") else "landsat-tm"


def _scaling(mtl: Fields, band: str, surface: bool) -> tuple[float, float]:
    """To reflectance. A thermal band goes to kelvin at Level 2, and to radiance at Level 1."""
    if surface:
        return _linear(mtl, "TEMPERATURE" if band.startswith("ST") else "REFLECTANCE", band)
    number = int(re.findall(r"\d+", band)[0])
    if SENSORS[_sensor(mtl)].channel(f"B{number}").role == "thermal":
        return _radiance(mtl, band)
    if f"REFLECTANCE_MULT_BAND_{band}" in mtl:
        (scale, offset), factor = _linear(mtl, "REFLECTANCE", band), 1.0
    else:
        (scale, offset), factor = _radiance(mtl, band), _to_reflectance(mtl, number)
    if (elevation := mtl.number("SUN_ELEVATION", -90, 90)) < 1:
        raise mtl.fault(tr("the sun was down, so there is no reflectance"))
    factor /= math.sin(math.radians(elevation))
    return scale * factor, offset * factor


def _linear(mtl: Fields, quantity: str, band: str) -> tuple[float, float]:
    scale = mtl.number(f"{quantity}_MULT_BAND_{band}", low=1e-9)
    return scale, mtl.number(f"{quantity}_ADD_BAND_{band}")


def _radiance(mtl: Fields, band: str) -> tuple[float, float]:
    """From the ends of the range, since older files round the gain to two or three digits."""
    low = mtl.number(f"RADIANCE_MINIMUM_BAND_{band}")
    high = mtl.number(f"RADIANCE_MAXIMUM_BAND_{band}", low=low)
    first = mtl.number(f"QUANTIZE_CAL_MIN_BAND_{band}")
    scale = (high - low) / (mtl.number(f"QUANTIZE_CAL_MAX_BAND_{band}", low=first + 1) - first)
    return scale, low - scale * first


def _to_reflectance(mtl: Fields, number: int) -> float:
    """π d² / E, for the sun's distance d in astronomical units and its irradiance E."""
    instrument = f"{mtl.text('SPACECRAFT_ID')[-1:]} {mtl.text('SENSOR_ID').rstrip('+')}"
    if number not in IRRADIANCE.get(instrument, {}):
        raise mtl.fault(tr("it has no reflectance scaling for band {}", number))
    try:
        day = date.fromisoformat(mtl.text("DATE_ACQUIRED")).timetuple().tm_yday
    except ValueError:
        raise mtl.fault(tr("its DATE_ACQUIRED is missing or is no date")) from None
    distance = 1 - 0.01672 * math.cos(math.radians(0.9856 * (day - 4)))
    return math.pi * distance**2 / IRRADIANCE[instrument][number]

"""Products without a manifest, whose files' names say how they hold reflectance."""

from __future__ import annotations

import posixpath
import re
from dataclasses import replace

from ..raster.bands import Band, Units
from .files import files_in, read_text, stem
from .product import Fields

ESA_FILE = re.compile(r"T\d\d[A-Z]{3}_\d{8}T\d{6}_B[01][\dA](_\d0M)?$")
PLANET = re.compile(
    r"(.*_ANALYTIC(?:MS)?(?:_8B)?)((?:_(?:SR|TOAR|8B|HARMONIZED|CLIP|FILE|FORMAT))*)$"
)
BROWSER_FILE = re.compile(r".*SENTINEL-2_L(1C|2A)_B[01][\dA]_\(RAW\)")
BROWSER_FULL_SCALES = {"uint8": 255, "uint16": 65_535}  # with the offset already taken off
TIMES_10_000 = re.compile(
    r"HLS\.(S30\..*\.B[01][\dA]|L30\..*\.B0\d)$"
    r"|L[CTE]0\d_.*_SR_BAND\d$"  # Landsat Collection 1
    r"|SENTINEL2[A-D]_.*_[FS]RE_B"  # Theia
    r"|.*_ANALYTICMS.*_(SR|TOAR)(_(?!UDM)|$)"
)
COEFFICIENT = re.compile(
    r"bandNumber>(\d+)<(?:(?!bandNumber>\d).)*?reflectanceCoefficient>([^<]*)", re.S
)


def is_named(band: Band) -> bool:
    return any(
        each.match(stem(band.source.name))
        for each in (ESA_FILE, PLANET, BROWSER_FILE, TIMES_10_000)
    )


def scaled_by_name(band: Band) -> Band:
    """With its product's units, unless it has a scale of its own."""
    name = stem(band.source.name)
    if band.scale != 1:
        return band
    if BROWSER_FILE.match(name):
        return band.in_reflectance(1 / BROWSER_FULL_SCALES.get(band.dtype, 1), 0)
    if not band.dtype.endswith("int16"):  # it has been converted since
        return band
    if TIMES_10_000.match(name):
        return band.in_reflectance(1e-4, 0)
    return _planet(band, found[1]) if (found := PLANET.match(name)) else band


def _planet(band: Band, scene: str) -> Band:
    """Radiance, which an XML file beside it turns into reflectance band by band."""
    for file in files_in(posixpath.dirname(band.source.path.replace("\\", "/"))):
        if stem(file).startswith(f"{scene}_METADATA") and file.lower().endswith(".xml"):
            found = COEFFICIENT.findall(read_text(file))
            fields = Fields(file, {f"reflectanceCoefficient {at}": text for at, text in found})
            if len(found) == band.source.band_count:
                scale = fields.number(f"reflectanceCoefficient {band.index}", low=1e-12)
                return band.in_reflectance(scale, 0)
    return replace(band, units=Units.RADIANCE)

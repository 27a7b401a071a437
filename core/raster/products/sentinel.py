"""Sentinel-2 products of Levels 1C and 2A, from their MTD_MSIL*.xml files."""

from __future__ import annotations

import posixpath
import re

from ...language import tr
from ..bands import band_label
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

METADATA = re.compile(r"MTD_MSIL(1C|2A)\.xml$", re.IGNORECASE)
ENTRY = re.compile(r'<(\w+)(?: band_id="(\d+)"| unit="\w+")?>([^<]+)</')
BAND_FILE = re.compile(r".*_B(0[1-9]|1[0-2]|8A)(_\d0M)?")
QUALITY_FILE = re.compile(r".*_SCL_\d0M|MSK_CLASSI_B00")
DEPTH = 4  # GRANULE/<granule>/IMG_DATA/R10m
FIRST_WITH_OFFSET = 4.0  # the processing baseline of January 2022


def read_sentinel(path: str) -> Product:
    text = read_text(path)
    fields = Fields(path, {key + at: value.strip() for key, at, value in ENTRY.findall(text)})
    if not text.rstrip().endswith("_User_Product>"):
        raise fields.fault(tr("it is cut short, or is not the metadata of a Sentinel-2 product"))
    surface = "2A" in fields.text("PRODUCT_TYPE")
    files = [file for file in files_in(posixpath.dirname(path), DEPTH) if is_raster(file)]
    bands = [file for file in files if "/IMG_DATA/" in file and BAND_FILE.fullmatch(stem(file))]
    quality = [file for file in files if QUALITY_FILE.fullmatch(stem(file))]
    # Level 2A keeps the cruder mask of Level 1C as well.
    quality = [file for file in quality if "_SCL_" in stem(file)] or quality
    listed = re.findall(r"<IMAGE_FILE\w*>([^<]+)", text)  # so that a missing band is noticed
    stems = filter(BAND_FILE.fullmatch, map(stem, bands + listed))
    calibrations = {each: _calibration(fields, band_label(each), surface) for each in stems}
    return Product("sentinel-2", SURFACE if surface else TOP, calibrations, bands + quality)


def _calibration(fields: Fields, label: str, surface: bool) -> BandCalibration:
    """Reflectance is (value + offset) / quantification."""
    keys = [key for key in fields.entries if re.fullmatch("(L2A_)?BOA_QUANTIFICATION_VALUE", key)]
    divisor = fields.number(keys[0] if keys else "QUANTIFICATION_VALUE", low=1)
    number = list(SENSORS["sentinel-2"].bands).index(label)
    key = f"{'BOA' if surface else 'RADIO'}_ADD_OFFSET{number}"
    shifted = key in fields or fields.number("PROCESSING_BASELINE") >= FIRST_WITH_OFFSET
    return BandCalibration(label, 1 / divisor, fields.number(key) / divisor if shifted else 0.0)

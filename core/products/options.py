"""The options of stacking, for the toolbox and the API."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..options import Flag, Number, Option
from ..sensors import SENSOR


class Words(Option):
    def clean(self, value: Any) -> str:
        return " ".join(map(str, value)) if isinstance(value, (list, tuple)) else str(value)


OPTIONS = (
    Number(
        "resolution",
        "Pixel size",
        "In the units of the imagery's CRS. By default it is that of the finest band. Finer "
        "bands are averaged, and coarser ones repeated.",
        low=1e-9,
    ),
    Flag(
        "mask_clouds",
        "Mask clouds and their shadows",
        "Uses the QA_PIXEL, SCL or Fmask band, if there is one. Snow and water stay.",
        True,
    ),
    Flag(
        "dark_object",
        "Subtract haze (dark-object subtraction)",
        "For Level 1 products: lowers each band until its darkest pixels reflect 1%. It reads "
        "the whole scene once.",
        False,
    ),
    Flag(
        "thermal",
        "Include thermal bands",
        "In kelvin at Level 2, and as radiance at Level 1.",
        False,
    ),
    Words(
        "bands",
        "Bands to stack",
        "Names or roles in the order wanted, such as 'B2 B3 B4 B8' or 'red nir'. By default, all "
        "that show the ground by reflected light.",
        advanced=True,
    ),
    replace(SENSOR, advanced=True),
    Number(
        "scale",
        "Scale of loose files",
        "For spectral bands that no product calibrates: reflectance is value × scale + offset. "
        "Sentinel-2's scale is 0.0001.",
        low=1e-12,
        advanced=True,
    ),
    Number(
        "offset",
        "Offset of loose files",
        "Added after the scale: -0.1 for Sentinel-2 files of baseline 04.00 or later that still "
        "carry their offset of 1,000.",
        low=-1e12,
        advanced=True,
    ),
)

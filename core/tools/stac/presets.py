"""The public collections that need no account."""

from __future__ import annotations

from typing import NamedTuple

EARTH_SEARCH = "https://earth-search.aws.element84.com/v1"
PLANETARY_COMPUTER = "https://planetarycomputer.microsoft.com/api/stac/v1"
TOKENS = "https://planetarycomputer.microsoft.com/api/sas/v1/token"


class Preset(NamedTuple):
    title: str
    catalog: str
    collection: str
    tokens: str = ""  # where it hands out the tokens that its files' addresses need


# The first is the default: it has all years, and one rule for the offset. Earth Search's Landsat
# is left out, since its files are in a bucket that charges the reader.
PRESETS = [
    Preset("Sentinel-2 L2A (Planetary Computer)", PLANETARY_COMPUTER, "sentinel-2-l2a", TOKENS),
    Preset("Landsat C2 L2 (Planetary Computer)", PLANETARY_COMPUTER, "landsat-c2-l2", TOKENS),
    Preset("Sentinel-2 L2A (Earth Search)", EARTH_SEARCH, "sentinel-2-l2a"),
    Preset("Sentinel-2 C1 L2A (Earth Search)", EARTH_SEARCH, "sentinel-2-c1-l2a"),
]

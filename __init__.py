"""Spectracover: supervised land-cover classification for QGIS.

Scripts start from `spectracover.api`. This file stays free of imports, so that QGIS starts quickly
and the API works without QGIS.
"""

__version__ = "0.5.0"


def classFactory(iface: object) -> object:  # noqa: N802
    """The entry point that QGIS calls."""
    from .plugin import Plugin

    return Plugin(iface)

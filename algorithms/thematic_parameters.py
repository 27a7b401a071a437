"""Parameters that the algorithms for indices, water, change and areas share."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsProcessingParameterRasterDestination

from . import parameters
from .parameters import Parameter, declare

ON_REQUEST: dict[str, Any] = {"optional": True, "createByDefault": False}


def raster_output(name: str, label: str, help: str, **details: Any) -> Parameter:
    return declare(QgsProcessingParameterRasterDestination, name, label, help, **details)


def report_output(help: str) -> Parameter:
    return parameters.file_output("OUTPUT_REPORT", "Report", help, "HTML files (*.html)", True)

"""Parameters that the algorithms for training data, indices, water, change and areas share."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsProcessingParameterMapLayer, QgsProcessingParameterRasterDestination

from ..core.job import Job
from ..core.raster.stack import Stack, stack_rasters
from . import parameters
from .arguments import Arguments
from .parameters import Parameter, Source, declare

ON_REQUEST: dict[str, Any] = {"optional": True, "createByDefault": False}


def raster_output(name: str, label: str, help: str, **details: Any) -> Parameter:
    return declare(QgsProcessingParameterRasterDestination, name, label, help, **details)


def report_output(help: str) -> Parameter:
    return parameters.file_output("OUTPUT_REPORT", "Report", help, "HTML files (*.html)", True)


def mask(
    label: str = "Mask",
    help: str = "Work only inside these polygons, or where this raster is neither 0 nor nodata.",
) -> Parameter:
    types = [Source.Raster, Source.VectorPolygon]
    return declare(QgsProcessingParameterMapLayer, "MASK", label, help, types=types, optional=True)


def scene(
    name: str = "INPUT", extra: str = "EXTRA_INPUTS", label: str = "Imagery"
) -> list[Parameter]:
    return [
        parameters.raster(name, label, "A multiband raster, or the first band file."),
        parameters.rasters(
            extra, f"{label}: more bands", "The other band files, on any grid.", optional=True
        ),
    ]


def given_scene(
    given: Arguments, job: Job, name: str = "INPUT", extra: str = "EXTRA_INPUTS"
) -> Stack:
    return stack_rasters([given.bands(name), *given.rasters(extra)], job)

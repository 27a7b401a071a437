"""The parameters that several operations share, each beside the function that reads them."""

from __future__ import annotations

import math

from ..errors import InputError
from ..features.derived import ADDED_INDICES, DERIVED_OPTIONS, WEIGHTS_FOLDER
from ..job import Job
from ..language import later, tr
from ..options import Integer, Option, Text
from ..raster.band_selection import BANDS, chosen_bands
from ..raster.class_map import single_band
from ..raster.mask import Region
from ..raster.series import DATES
from ..raster.stack import Stack, stack_rasters, with_heights
from ..samples.feature_labels import LabelledFeatures
from ..samples.labels import LabelSource
from ..samples.raster_labels import LabelRaster
from .base import Arguments
from .parameters import (
    CrsInput,
    FeaturesInput,
    FieldInput,
    FileInput,
    FileOutput,
    Input,
    LayerInput,
    Parameter,
    RasterInput,
    RastersInput,
)

IMAGERY = (
    RasterInput(
        "input",
        "Imagery",
        "A multiband raster, a time series, or the first band file. The map takes its grid.",
        more="extra_inputs",
        is_imagery=True,
    ),
    RastersInput(
        "extra_inputs",
        "More bands",
        "Further rasters to stack, such as the other band files or the other dates. They may have "
        "any pixel size, extent and CRS.",
        optional=True,
        is_imagery=True,
    ),
    BANDS,
)
TERRAIN = RasterInput(
    "terrain",
    "Add terrain from a height model",
    "Elevation, slope and aspect, from heights in metres on any grid. A model that was trained "
    "with terrain needs a height model wherever it is applied.",
    optional=True,
)
_WEIGHTS = FileInput(
    WEIGHTS_FOLDER.name,
    WEIGHTS_FOLDER.label,
    WEIGHTS_FOLDER.help,
    optional=True,
    advanced=True,
    is_folder=True,
)
FEATURES = (DATES, ADDED_INDICES, TERRAIN, *DERIVED_OPTIONS[1:-1], _WEIGHTS)
MAP = RasterInput("input", "Map", "A raster of class codes.")
MASK = LayerInput(
    "mask",
    "Mask",
    "Work only inside these polygons, or where this raster is neither 0 nor nodata.",
    optional=True,
)
SCHEDULER = Text(
    "dask_scheduler",
    "Computing cluster (Dask scheduler)",
    "The address of a running Dask cluster, such as tcp://host:8786. Its workers need "
    "Spectracover, and must reach the imagery by the same path. Leave it empty to work on this "
    "machine.",
    advanced=True,
)
GROUP_FIELD = FieldInput(
    "group_field",
    "Group field",
    "The field that holds each class's group (macroclass), such as 'Forest' for conifers and "
    "broadleaves. The classes are trained apart and mapped as their group. Without it, any groups "
    "that were set in the dock are used; choose the class field here to map the classes instead.",
    parent="training",
)
WANTED_LABELS = {
    "training": later("Give training features with their class field, or a training raster"),
    "reference": later("Give reference features with their class field, or a reference raster"),
}
CLASS_FIELDS = {"training": "class_field", "reference": "reference_field"}


def imagery_from(arguments: Arguments, job: Job) -> Stack:
    imagery = chosen_bands(scene_from(arguments, job), arguments.bands, job)
    if heights := arguments.values.get(TERRAIN.name):
        return with_heights(imagery, single_band(heights, tr("a height model")), job)
    return imagery


def features_from(arguments: Arguments, imagery: Stack, job: Job) -> Stack:
    """For an operation that has the FEATURES."""
    from ..model.feature_rasters import learnable

    return learnable(imagery, job, **arguments.of(DERIVED_OPTIONS))


def scene_inputs(
    name: str = "input", more: str = "extra_inputs", label: str = "Imagery"
) -> list[Input]:
    """Imagery whose bands are found by their roles, and so need not be chosen."""
    return [
        RasterInput(
            name, label, "A multiband raster, or the first band file.", more=more, is_imagery=True
        ),
        RastersInput(
            more,
            f"{label}: more bands",
            "The other band files, on any grid.",
            optional=True,
            is_imagery=True,
        ),
    ]


def scene_from(
    arguments: Arguments, job: Job, name: str = "input", more: str = "extra_inputs"
) -> Stack:
    dates = arguments.values.get(DATES.name) if name == "input" else None
    return stack_rasters([arguments.values[name], *arguments.values[more]], job, dates)


def region_from(arguments: Arguments, imagery: Stack) -> Region:
    return Region(arguments.mask, arguments.extent and arguments.extent.on(imagery.grid))


def label_inputs(role: str, prefix: str = "", needed: bool = True) -> list[Parameter]:
    """Features with a class field, or a raster. `role` is "training" or "reference"."""
    located_by = f"{prefix}x_field", f"{prefix}y_field", f"{prefix}table_crs"
    return [
        FeaturesInput(
            role,
            f"{role.capitalize()} features",
            "Points, lines or polygons in any CRS, or a table with coordinates. Give these or a "
            "raster.",
            optional=True,
            located_by=located_by,
            class_field=CLASS_FIELDS[role] if needed else "",
            stand_ins=(f"{role}_raster", *(["library"] if role == "training" else [])),
        ),
        FieldInput(
            CLASS_FIELDS[role],
            "Class field",
            "The field that holds each feature's class, as a whole number or as text.",
            parent=role,
        ),
        RasterInput(
            f"{role}_raster",
            f"Or a {role} raster",
            "A raster of class codes, in place of features.",
            optional=True,
        ),
        FieldInput(
            f"{prefix}name_field",
            f"Field with names for the {role} codes",
            "Without it, codes take the labels of the layer's categories, if it has any.",
            advanced=True,
            parent=role,
        ),
        unlabelled_option(role, prefix),
        *_coordinate_inputs(role, *located_by),
    ]


def unlabelled_option(role: str, prefix: str = "") -> Option:
    return Integer(
        f"{prefix}unlabelled",
        f"Code for 'no label' in the {role} data",
        "Normally inferred, and stated in the log. To make 0 or -1 a class, give a code that is "
        "not in use.",
        low=-math.inf,
        advanced=True,
    )


def _coordinate_inputs(role: str, x_field: str, y_field: str, crs: str) -> list[Input]:
    return [
        FieldInput(
            x_field,
            f"X field of a {role} table",
            "Longitude or easting or, on its own, a column of geometries. Normally found by its "
            "title.",
            advanced=True,
            parent=role,
        ),
        FieldInput(
            y_field,
            f"Y field of a {role} table",
            "Latitude or northing.",
            advanced=True,
            parent=role,
        ),
        CrsInput(
            crs,
            f"CRS of a {role} table",
            "By default that of a .prj file beside it, or else WGS 84 for degrees and the raster's "
            "CRS for other coordinates.",
            optional=True,
            advanced=True,
        ),
    ]


def has_labels(arguments: Arguments, role: str) -> bool:
    return bool(arguments.values[role] or arguments.values[f"{role}_raster"])


def labels_from(arguments: Arguments, role: str, prefix: str = "") -> LabelSource:
    features, raster = arguments.values[role], arguments.values[f"{role}_raster"]
    if bool(features) == bool(raster):
        wanted = tr(WANTED_LABELS[role])
        raise InputError(tr("{}, not both.", wanted) if raster else f"{wanted}.")
    unlabelled = arguments.values[f"{prefix}unlabelled"]
    if raster:
        return LabelRaster(single_band(raster, tr("a label raster")), unlabelled)
    fields = arguments.values[CLASS_FIELDS[role]], arguments.values[f"{prefix}name_field"]
    return LabelledFeatures(features, *fields, unlabelled)


def report_output(help: str = "One self-contained page.") -> FileOutput:
    from ..report.page import PAGE_SUFFIXES

    return FileOutput(
        "output_report",
        "Report",
        help,
        by_default=True,
        suffixes=PAGE_SUFFIXES,
        file_filter="HTML files (*.html)",
    )

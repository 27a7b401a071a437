"""Areas of a map's classes, and their cover on a coarser grid."""

from __future__ import annotations

from qgis.core import (
    QgsProcessingParameterDistance,
    QgsProcessingParameterFeatureSource,
)

from ..core.errors import InputError
from ..core.job import Job
from ..core.language import tr
from ..core.options import Number
from ..core.outputs import GEOTIFF
from ..core.report.page import SUFFIXES, write_page
from ..core.thematic.class_cover import CLASSES, OPTIONS, class_cover, coarser
from ..core.thematic.presence import write_csv
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, Source, declare, from_option
from .results import Results
from .thematic_parameters import ON_REQUEST, raster_output, report_output

CELL_SIZE = Number(
    "cell_size", "Cell size", "In the units of the map's CRS. Left empty, it is 10 pixels."
)


class ClassAreas(Algorithm):
    ID, TITLE, GROUP = "classareas", "Class areas", "Refine and export"
    TAGS = "hectares,zonal,statistics,histogram"
    HELP = (
        "Gives the pixels, hectares and percent of each class of a map. Hectares are true ground "
        "areas in any CRS. Percentages are of the mapped area, unclassified pixels included.\n\n"
        "With zones, the table has a row for each class in each zone. A zone holds the pixels "
        "whose centres it covers, and zones may overlap.\n\n"
        "These areas include the map's errors. The accuracy assessment adjusts for them."
    )

    def declare(self) -> list[Parameter]:
        return [
            parameters.raster("INPUT", "Map", "A raster of class codes."),
            declare(
                QgsProcessingParameterFeatureSource,
                "ZONES",
                "Zones",
                "Polygons in any CRS, such as districts or protected areas.",
                types=[Source.VectorPolygon],
                optional=True,
            ),
            parameters.field(
                "ZONE_FIELD",
                "Zone name field",
                "Polygons with the same value are one zone. Without it, zones are feature ids.",
                "ZONES",
            ),
            parameters.sink("OUTPUT", "Class areas", "A row for each class."),
            report_output("The areas as a chart."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.thematic.class_areas import class_areas

        band, field = given.band("INPUT"), given.text("ZONE_FIELD")
        zones = given.features("ZONES") if given.has("ZONES") else None

        def work(results: Results, job: Job) -> None:
            report = results.optional_draft(results.path("OUTPUT_REPORT"), SUFFIXES)
            areas = class_areas(band, zones, field, job)
            if report:
                write_page(report, "areas.html", areas=areas)
            results.table("OUTPUT", areas.table())

        return work


class ClassCover(Algorithm):
    ID, TITLE, GROUP = "classcover", "Class cover and presence points", "Refine and export"
    TAGS = "fraction,aggregate,habitat,species distribution,maxent,thinning"
    HELP = (
        "Gives the cover of chosen classes, from 0 to 1, on a coarser grid. Use it as a habitat "
        "predictor, on the grid of your other predictors.\n\n"
        "It can also give presence points: at most one in a cell, on the pixel of the class that "
        "is nearest to the cell's centre. They come as a layer, or as the CSV file of species, "
        "longitude and latitude (WGS 84) that distribution-modelling tools read."
    )

    def declare(self) -> list[Parameter]:
        return [
            parameters.raster("INPUT", "Map", "A raster of class codes."),
            from_option(CLASSES),
            declare(
                QgsProcessingParameterDistance,
                "CELL_SIZE",
                CELL_SIZE.label,
                CELL_SIZE.help,
                parentParameterName="INPUT",
                minValue=0,
                optional=True,
            ),
            parameters.raster(
                "GRID",
                "Or the grid of this raster",
                "The cover gets its extent, cells and CRS.",
                optional=True,
            ),
            *map(from_option, OPTIONS),
            raster_output("OUTPUT", "Cover", "A band for each class."),
            parameters.sink(
                "OUTPUT_POINTS", "Presence points", "Thinned.", Source.VectorPoint, **ON_REQUEST
            ),
            parameters.file_output(
                "OUTPUT_CSV", "Presence CSV", "Species, longitude, latitude.", "CSV files (*.csv)"
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        band, chosen, options = given.band("INPUT"), given.option(CLASSES), given.options(OPTIONS)
        size, model = given.option(CELL_SIZE), given.bands("GRID")
        if size and model:
            raise InputError(tr("Give a cell size or a raster to take the grid from, not both."))
        grid = model[0].source.grid if model else coarser(band.source.grid, size)

        def work(results: Results, job: Job) -> None:
            path = results.draft(results.path("OUTPUT"), GEOTIFF)
            csv = results.optional_draft(results.path("OUTPUT_CSV"), (".csv",))
            wanted = bool(csv) or results.wants("OUTPUT_POINTS")
            if presences := class_cover(band, chosen, grid, path, wanted, options, job):
                points = presences.table(job)
                if csv:
                    write_csv(csv, points)
                results.table("OUTPUT_POINTS", points)

        return work

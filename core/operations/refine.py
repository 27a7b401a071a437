"""Operations that refine a finished map, or turn it into figures."""

from __future__ import annotations

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..options import SEED, Distance, Flag, Integer, Listed, Number
from ..raster.class_map import single_band
from ..tools.map_cleaning import CLEANING_OPTIONS, MIN_SIZE, UNIT, Cleaning, smooth_map
from .base import REFINE, Arguments, Operation, Results
from .parameters import (
    ON_REQUEST,
    POINTS,
    POLYGONS,
    Categories,
    FeaturesInput,
    FieldInput,
    FileOutput,
    RasterInput,
    RasterOutput,
    TableOutput,
    Value,
)
from .shared import MAP, report_output

COVER_CLASSES = Listed(
    "classes", "Classes", "Names or codes, such as 'forest; shrub'. Leave it empty for every class."
)
COVER_OPTIONS = (
    Flag("merge", "Count the chosen classes as one", "Gives one band and one species.", False),
    Number(
        "min_cover",
        "Least cover for a presence",
        "A cell gives a presence point if this share of it is of the class.",
        default=0.1,
        high=1,
    ),
    Number(
        "min_distance",
        "Least distance between points (m)",
        "Thins the points of each class further than one to a cell.",
        default=0,
    ),
    Integer("max_points", "Most points for each class", "Drawn at random.", 10_000, 1, 100_000),
    Number(
        "min_mapped",
        "Least mapped share of a cell",
        "A cell is nodata if the map covers less of it than this.",
        default=0.5,
        high=1,
        advanced=True,
    ),
    SEED,
)


def _smooth(arguments: Arguments, results: Results, job: Job) -> None:
    cleaning = Cleaning(
        arguments.imagery, arguments.probabilities, **arguments.of(CLEANING_OPTIONS)
    )
    changed = smooth_map(single_band(arguments.input), cleaning, results.drafts["output"], job)
    results.give(changed_pixels=changed)


SMOOTH_MAP = Operation(
    "smooth_map",
    "Smooth a map",
    REFINE,
    "Removes the speckle from a map, and keeps its legend and nodata. With only the map, each "
    "pixel takes the commonest class around it. With the imagery, classes spread within fields "
    "but stop at their edges, which keeps roads and corners. With the classifier's "
    "probabilities too, sure pixels count for more than doubtful ones.\n\n"
    "A minimum mapping unit then gives every smaller patch to its largest neighbour. A patch "
    "with only nodata around it stays.\n\n"
    "Smoothing shrinks rare and thin classes, so assess the accuracy and the areas of the "
    "smoothed map, not of the original.",
    [
        RasterInput("input", "Land-cover map", "A raster of classes, from any program."),
        RasterInput(
            "imagery",
            "Imagery, to keep its edges",
            "The imagery that was classified, or a few of its bands.",
            is_imagery=True,
            optional=True,
        ),
        RasterInput(
            "probabilities",
            "Class probabilities",
            "A band for each class, as a classifier that gives probabilities writes them.",
            optional=True,
        ),
        *CLEANING_OPTIONS,
        RasterOutput(
            "output",
            "Smoothed map",
            "A GeoTIFF with the input's grid, class codes, names and colours.",
        ),
    ],
    _smooth,
    [Value("changed_pixels", "Pixels changed", int)],
    tags="majority,mode,filter,sieve,minimum mapping unit,mmu,speckle,salt and pepper,generalise",
)


def _edit(arguments: Arguments, results: Results, job: Job) -> None:
    from ..tools.corrections import edit_map

    band, fields = single_band(arguments.input), (arguments.class_field, arguments.from_field)
    changed = edit_map(band, arguments.edits, *fields, results.drafts["output"], job)
    results.give(changed_pixels=changed)


EDIT_MAP = Operation(
    "edit_map",
    "Correct a map",
    REFINE,
    "Writes a copy of a map in which polygons have corrected the classes. A polygon says 'this is "
    "Forest' or, with a class to replace, 'Cleared becomes Water in here'. The polygons act in "
    "the order of their layer, each on what the earlier ones left.\n\n"
    "Classes are given by name or by code, and one that the map lacks is added. Pixels without "
    "data stay so, unless the class to replace is 'nodata'. The class 'nodata' erases.\n\n"
    "The map records its corrections. Smooth it first and assess it afterwards.",
    [
        MAP,
        FeaturesInput("edits", "Corrections", "Polygons in any CRS.", geometry=POLYGONS),
        FieldInput(
            "class_field",
            "Field with the right class",
            "The name or the code that the pixels in each polygon get.",
            optional=False,
            parent="edits",
        ),
        FieldInput(
            "from_field",
            "Field with the class to replace",
            "Only pixels of this class change. Where it is empty, all do.",
            parent="edits",
        ),
        RasterOutput("output", "Corrected map", "A GeoTIFF with the class names and colours."),
    ],
    _edit,
    [Value("changed_pixels", "Pixels changed", int)],
    tags="edit,fix,manual,paint,recode,burn,post-classification",
)


def _polygons(arguments: Arguments, results: Results, job: Job) -> None:
    from ..tools.map_polygons import map_polygons

    cleaning = Cleaning((), (), 0, arguments.min_size, arguments.unit, diagonals=False)
    with map_polygons(single_band(arguments.input), cleaning, job) as (classes, batches):
        colours = {each.name: each.colour for each in classes}
        results.table("output", batches, Categories("name", colours))


MAP_POLYGONS = Operation(
    "map_polygons",
    "Map to polygons",
    REFINE,
    "Gives a polygon for each patch of a map, with the code and the name of its class and its "
    "hectares. Hectares are true ground areas in any CRS, and add up to the class areas.\n\n"
    "The outlines follow the pixels, and leave neither gaps nor overlaps. A speckled map gives "
    "very many polygons: set a minimum mapping unit, or smooth the map first.",
    [
        MAP,
        MIN_SIZE,
        UNIT,
        TableOutput("output", "Polygons", "One for each patch.", geometry=POLYGONS),
    ],
    _polygons,
    tags="vectorise,vectorize,polygonise,polygonize,shapefile,export,patches",
)


def _class_areas(arguments: Arguments, results: Results, job: Job) -> None:
    from ..report.page import write_page
    from ..tools.class_areas import class_areas

    areas = class_areas(single_band(arguments.input), arguments.zones, arguments.zone_field, job)
    if report := results.drafts.get("output_report"):
        write_page(report, "areas.html", areas=areas)
    results.table("output", areas.table())


CLASS_AREAS = Operation(
    "class_areas",
    "Class areas",
    REFINE,
    "Gives the pixels, hectares and percent of each class of a map. Hectares are true ground "
    "areas in any CRS. Percentages are of the mapped area, unclassified pixels included.\n\n"
    "With zones, the table has a row for each class in each zone. A zone holds the pixels "
    "whose centres it covers, and zones may overlap.\n\n"
    "These areas include the map's errors. The accuracy assessment adjusts for them.",
    [
        MAP,
        FeaturesInput(
            "zones",
            "Zones",
            "Polygons in any CRS, such as districts or protected areas.",
            geometry=POLYGONS,
            optional=True,
        ),
        FieldInput(
            "zone_field",
            "Zone name field",
            "Polygons with the same value are one zone. Without it, zones are feature ids.",
            parent="zones",
        ),
        TableOutput("output", "Class areas", "A row for each class."),
        report_output("The areas as a chart."),
    ],
    _class_areas,
    tags="hectares,zonal,statistics,histogram",
)


def _class_cover(arguments: Arguments, results: Results, job: Job) -> None:
    from ..tools.class_cover import class_cover, coarser, write_csv

    band, csv = single_band(arguments.input), results.drafts.get("output_csv")
    if arguments.cell_size and arguments.grid:
        raise InputError(tr("Give a cell size or a raster to take the grid from, not both."))
    grid = (
        arguments.grid[0].source.grid
        if arguments.grid
        else coarser(band.source.grid, arguments.cell_size)
    )
    wanted, options = bool(csv) or results.wants("output_points"), arguments.of(COVER_OPTIONS)
    if presences := class_cover(
        band, arguments.classes, grid, results.drafts["output"], wanted, options, job
    ):
        points = presences.table(job)
        if csv:
            write_csv(csv, points)
        results.table("output_points", points)


CLASS_COVER = Operation(
    "class_cover",
    "Class cover and presence points",
    REFINE,
    "Gives the cover of chosen classes, from 0 to 1, on a coarser grid. Use it as a habitat "
    "predictor, on the grid of your other predictors.\n\n"
    "It can also give presence points: at most one in a cell, on the pixel of the class that "
    "is nearest to the cell's centre. They come as a layer, or as the CSV file of species, "
    "longitude and latitude (WGS 84) that distribution-modelling tools read.",
    [
        MAP,
        COVER_CLASSES,
        Distance(
            "cell_size",
            "Cell size",
            "In metres, or in whatever else the map's coordinates are in, such as degrees. "
            "Left empty, it is 10 pixels.",
        ),
        RasterInput(
            "grid",
            "Or the grid of this raster",
            "The cover gets its extent, cells and CRS.",
            optional=True,
        ),
        *COVER_OPTIONS,
        RasterOutput("output", "Cover", "A band for each class."),
        TableOutput(
            "output_points",
            "Presence points",
            "At most one in a cell.",
            geometry=POINTS,
            **ON_REQUEST,
        ),
        FileOutput(
            "output_csv",
            "Presence CSV",
            "Species, longitude, latitude.",
            suffixes=(".csv",),
            file_filter="CSV files (*.csv)",
        ),
    ],
    _class_cover,
    tags="fraction,aggregate,habitat,species distribution,maxent,thinning",
)

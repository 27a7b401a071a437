"""Operations that sample, label and assess maps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..accuracy.sampling import REFERENCE_FIELD, SAMPLING_OPTIONS, draw_sample
from ..accuracy.units import AUTOMATIC, COUNTS, DESIGNS, SIMPLE, STRATIFIED
from ..distributions import USUAL_LEVEL
from ..job import Job
from ..language import later, tr
from ..options import Choice, Flag, Number, Text
from ..raster.class_map import single_band
from ..raster.recoding import Recoding
from ..raster.zoning import Zoning
from ..samples.raster_labels import LabelRaster
from .base import ACCURACY, Arguments, Operation, Results
from .parameters import (
    ANY_GEOMETRY,
    ON_REQUEST,
    POINTS,
    POLYGONS,
    Categories,
    ClassTableInput,
    DropDown,
    FeaturesInput,
    FieldInput,
    FileOutput,
    RasterInput,
    RastersInput,
    TableOutput,
    Value,
)
from .shared import MAP, label_inputs, labels_from, report_output, unlabelled_option

if TYPE_CHECKING:
    from ..accuracy.assessment import Assessment
    from ..accuracy.comparison import Comparison
    from ..accuracy.declared_design import Declaration

DESIGN_TITLES = {
    AUTOMATIC: later("Automatic"),
    STRATIFIED: later("Stratified by class: at random within each"),
    SIMPLE: later("Simple random: over the whole map"),
    COUNTS: later("Counts only: not placed at random"),
}
DESIGN = Choice(
    "design",
    "How the points were placed (sampling design)",
    "Points from the Sampling design tool say so themselves: leave it automatic. Other points give "
    "figures for the whole map, and areas adjusted for error, only if you say that they were "
    "placed at random.",
    default=AUTOMATIC,
    choices=DESIGNS,
    title=lambda choice: tr(DESIGN_TITLES[choice]),
)
THRESHOLD = Number(
    "cover_threshold",
    "Cover threshold",
    "The share of a map pixel, from 0 to 1, that the cover class must reach.",
    default=0.5,
    low=0.001,
    high=0.999,
)
VERDICT_COLOURS = {"right": "#2c7bb6", "wrong": "#e66101"}  # distinct to colour-blind eyes too
CLASS_TABLE = ClassTableInput(
    "class_table",
    "Pairing of classes",
    "Only if the map and the reference have different classes. 'from' is a class of the map, and "
    "'to' is the reference's class that it counts as, each by name or code. A star in 'from' "
    "stands for all other classes.",
    optional=True,
)


class ConfidenceLevel(Number):
    """A fraction, or a percentage."""

    def clean(self, value: object) -> float:
        level = self.number(value)
        if 0.999 < level < 50:
            raise self.refusal(value, tr("Give a level such as 0.9 or 90."))
        return level if level < 1 else round(level / 100, 6)


CONFIDENCE = ConfidenceLevel(
    "confidence",
    "Confidence level",
    "How often the intervals should hold the truth, such as 0.9 or 90.",
    default=USUAL_LEVEL,
    low=0.5,
    high=99.9,
    advanced=True,
)
DECLARED = (
    FieldInput(
        "stratum_field",
        "Field with each point's stratum",
        "For a sample from another tool. Unless the strata are the map's classes, their sizes "
        "come from the weights, a raster of the strata, or a field 'stratum_size'.",
        advanced=True,
        parent="reference",
    ),
    FieldInput(
        "weight_field",
        "Field with each point's weight",
        "How much ground the point stands for, in any unit: 1 over its chance of being drawn.",
        advanced=True,
        parent="reference",
    ),
    FieldInput(
        "cluster_field",
        "Field with each point's plot",
        "Points of one plot were drawn together, and tell less than as many scattered ones.",
        advanced=True,
        parent="reference",
    ),
    RasterInput(
        "strata",
        "Raster of the strata",
        "If the points were drawn at random within the classes of another raster.",
        optional=True,
        advanced=True,
    ),
)
ZONE_FIELD = FieldInput(
    "zone_field",
    "Zone name field",
    "Polygons with the same value are one zone. Without it, zones are feature ids.",
    parent="zones",
)
REFERENCE = (*label_inputs("reference"), DESIGN, CLASS_TABLE, *DECLARED, CONFIDENCE)
REPORTS = (
    report_output(),
    FileOutput(
        "output_json",
        "Figures as JSON",
        "Every figure of the report.",
        suffixes=(".json",),
        file_filter="JSON files (*.json)",
    ),
)


def _zones(help: str) -> tuple[FeaturesInput, FieldInput]:
    return FeaturesInput("zones", "Zones", help, geometry=POLYGONS, optional=True), ZONE_FIELD


def _zoning(arguments: Arguments) -> Zoning | None:
    zones = arguments.zones
    return Zoning(zones, arguments.zone_field, single_band(arguments.input)) if zones else None


def _declaration(arguments: Arguments) -> Declaration:
    from ..accuracy.declared_design import Declaration

    strata = single_band(arguments.strata, tr("a raster of strata")) if arguments.strata else None
    fields = arguments.stratum_field, arguments.weight_field, arguments.cluster_field
    return Declaration(arguments.design, *fields, strata, arguments.confidence)


def _draw(arguments: Arguments, results: Results, job: Job) -> None:
    band, options = single_band(arguments.input), arguments.of(SAMPLING_OPTIONS)
    options |= {"probabilities": arguments.probabilities, "top_up": arguments.top_up}
    points, names = draw_sample(band, arguments.training, job, zoning=_zoning(arguments), **options)
    results.table("output", points, DropDown(REFERENCE_FIELD, names))
    results.give(sample_count=len(points.rows))


SAMPLING_DESIGN = Operation(
    "sampling_design",
    "Sampling design",
    ACCURACY,
    "Draws random points on a map, for you to label and then assess the map with. By default "
    "each class of the map gets points of its own, at least 50 (a stratified sample).\n\n"
    "Fill in the 'reference' field with each point's true class, by name or code. Work from "
    "the top: the points are shuffled, so a half-labelled sample is still random. Do not "
    "move, add or delete points.\n\n"
    "The other fields tell the accuracy assessment how the points were drawn, so they can "
    "also assess other maps of the area.",
    [
        MAP,
        *SAMPLING_OPTIONS,
        FeaturesInput(
            "training",
            "Features to avoid",
            "No point falls on these, usually the training features. The estimates still "
            "describe the whole map, and their intervals allow for anything on that ground.",
            optional=True,
        ),
        *_zones("Polygons, such as districts. Each class in each gets points of its own."),
        RasterInput(
            "probabilities",
            "Class probabilities",
            "A band for each class. Pixels that the map is unsure of get more of the points, so "
            "fewer give the same precision.",
            optional=True,
            advanced=True,
        ),
        FeaturesInput(
            "top_up",
            "Sample to top up",
            "Drawn earlier from the same strata. The output has its points and labels, and then "
            "new ones. The number of points is that of both.",
            optional=True,
            advanced=True,
        ),
        TableOutput("output", "Sample points", "At pixel centres.", geometry=POINTS),
    ],
    _draw,
    [Value("sample_count", "Points drawn", int)],
    tags="random points,stratified,sample size,validation",
)


def _label(arguments: Arguments, results: Results, job: Job) -> None:
    from ..accuracy.fine_reference import label_units
    from ..accuracy.response import Rule

    reference = LabelRaster(
        single_band(arguments.reference_raster, tr("a label raster")), arguments.unlabelled
    )
    rule = Rule(arguments.cover_class or None, arguments.cover_threshold)
    results.table(
        "output", label_units(arguments.input, arguments.map[0].source.grid, reference, rule, job)
    )


LABEL_UNITS = Operation(
    "label_units",
    "Label points from a finer raster",
    ACCURACY,
    "Labels sample points from a reference raster that is finer than the map. Each point "
    "stands for the map pixel that it lies in, and takes the commonest class there.\n\n"
    "For a legend such as 'forest is at least 30% trees', name the cover class and its "
    "threshold. Pixels below the threshold take the commonest of the other classes.\n\n"
    "The output is a copy of the points with the label in 'reference' and each class's share "
    "in 'ref_shares'. Points that already have a label keep it.",
    [
        FeaturesInput("input", "Sample points", "Such as those of the sampling design."),
        RasterInput(
            "map", "Map", "Each point is labelled for the pixel of this map that it lies in."
        ),
        RasterInput("reference_raster", "Finer reference", "A raster of class codes."),
        Text(
            "cover_class",
            "Cover class",
            "A name or code in the reference. Leave it empty to take the commonest class.",
        ),
        THRESHOLD,
        unlabelled_option("reference"),
        TableOutput("output", "Labelled points", "Ready to assess.", geometry=POINTS),
    ],
    _label,
    tags="response design,reference,majority,cover",
)


def _write_reports(found: Assessment | Comparison, results: Results) -> None:
    from ..report.assessment import ReportFiles

    ReportFiles(results.drafts.get("output_report"), results.drafts.get("output_json")).write(found)


def _assess(arguments: Arguments, results: Results, job: Job) -> Assessment:
    from ..accuracy.assessment import assess_map
    from ..report.assessment import class_table, matrix_table, unit_table, zone_table

    band, reference = single_band(arguments.input), labels_from(arguments, "reference")
    table = Recoding.read(arguments.class_table)
    said, zoning = _declaration(arguments), _zoning(arguments)
    found = assess_map(
        band,
        reference,
        said,
        arguments.probabilities,
        job.stage(0, 0.9),
        table,
        zoning,
        arguments.sharpen,
    )
    job.info(tr("Overall accuracy: {:.1%}.", found.overall_accuracy))
    _write_reports(found, results)
    job.check()
    if results.wants("output_units"):
        results.table(
            "output_units", unit_table(found.evidence), Categories("verdict", VERDICT_COLOURS)
        )
    results.table("output_matrix", matrix_table(found))
    results.table("output_classes", class_table(found))
    if zoning:
        results.table("output_zones", zone_table(found))
    else:
        results.withdraw("output_zones")
    results.give(**{each.name: getattr(found, each.name) for each in ACCURACY_ASSESSMENT.values})
    return found


ACCURACY_ASSESSMENT = Operation(
    "accuracy_assessment",
    "Accuracy assessment",
    ACCURACY,
    "Compares a map with reference data, and reports its accuracy and its error-adjusted class "
    "areas with intervals, for the whole map and any zones. The map may come from any program. "
    "Classes are matched by "
    "name or by code, or as you pair them in a table.\n\n"
    "Points that carry their sampling design, or whose design you declare, give figures that "
    "hold for the whole map. Other points, polygons and rasters give plain counts, which "
    "describe only themselves. The report states what was assumed and what was left out, and "
    "warns if the reference was also used for training.\n\n"
    "In the error matrix, rows are the map and columns the reference. Numeric results are "
    "fractions of 1, and empty where they cannot be estimated.",
    [
        MAP,
        *REFERENCE,
        RasterInput(
            "probabilities",
            "Class probabilities",
            "A band for each class, as a classifier writes them. Adds figures on how far they can "
            "be trusted: AUC, the Brier score and a reliability chart.",
            optional=True,
        ),
        Flag(
            "sharpen",
            "Sharpen the estimates with the class probabilities",
            "Splits each class by how sure the map is. The intervals narrow if its errors lie "
            "where it is unsure.",
            default=False,
            advanced=True,
        ),
        *_zones("Polygons, such as districts, for each of which areas and accuracies are given."),
        *REPORTS,
        TableOutput("output_matrix", "Error matrix", "Counts. Rows are the map.", optional=True),
        TableOutput(
            "output_classes",
            "Figures by class",
            "Accuracies and areas with intervals.",
            optional=True,
        ),
        TableOutput(
            "output_units",
            "Right and wrong reference features",
            "The reference features, each with what the map says there.",
            geometry=ANY_GEOMETRY,
            **ON_REQUEST,
        ),
        TableOutput(
            "output_zones", "Figures by zone", "A row for each class in each zone.", optional=True
        ),
    ],
    _assess,
    [
        Value("overall_accuracy", "Overall accuracy"),
        Value("overall_accuracy_se", "Standard error of the overall accuracy"),
        Value("kappa", "Kappa"),
        Value("random_accuracy", "Accuracy by chance"),
        Value("delta_q2", "Gain over chance"),
        Value("sample_count", "Reference points or pixels", int),
    ],
    tags="error matrix,confusion,kappa,validation,area estimate",
)


def _compare(arguments: Arguments, results: Results, job: Job) -> Comparison:
    from ..accuracy.comparison import compare_maps
    from ..report.assessment import pair_table, ranking_table

    bands, reference = list(map(single_band, arguments.inputs)), labels_from(arguments, "reference")
    table = Recoding.read(arguments.class_table)
    comparison = compare_maps(
        bands, reference, _declaration(arguments), arguments.probabilities, job.stage(0, 0.9), table
    )
    for rank, entry in enumerate(comparison.ranking, 1):
        job.info(f"{rank}. {entry.name}: {entry.accuracy.overall_accuracy:.1%}")
    _write_reports(comparison, results)
    results.table("output_ranking", ranking_table(comparison))
    results.table("output_pairs", pair_table(comparison))
    results.give(best_accuracy=comparison.ranking[0].accuracy.overall_accuracy)
    return comparison


COMPARE_MAPS = Operation(
    "compare_maps",
    "Compare maps",
    ACCURACY,
    "Ranks two or more maps on one reference, and says which differences are real. Use it to "
    "compare methods, sensors or dates. The maps may have different grids, CRSs and class "
    "codes.\n\n"
    "Only reference that lies on every map is used. Points that carry no design are counted "
    "alike. If you declare them stratified, put first the map that they were drawn from. "
    "Polygons and rasters are compared on the finest grid.",
    [
        RastersInput("inputs", "Maps", "Two or more rasters of class codes."),
        *REFERENCE,
        RastersInput(
            "probabilities",
            "Class probabilities of each map",
            "In the order of the maps. Adds AUC, the Brier score and net reclassification "
            "improvement.",
            optional=True,
        ),
        *REPORTS,
        TableOutput("output_ranking", "Ranking", "A row for each map.", optional=True),
        TableOutput(
            "output_pairs", "Differences between maps", "A row for each pair.", optional=True
        ),
    ],
    _compare,
    [Value("best_accuracy", "Overall accuracy of the best map")],
    tags="mcnemar,significance,ranking,validation",
)

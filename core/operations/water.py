"""Operations that map water."""

from __future__ import annotations

from ..features.indices import INDICES_BY_NAME, WATER_INDICES, index_titles
from ..features.reflectance import REFLECTANCE_OPTIONS
from ..job import Job
from ..language import tr
from ..options import Choice
from ..raster.mask import Region
from ..samples.feature_labels import LabelledFeatures
from ..tools.water import OWN_THRESHOLD, RULE, WATER_CLASS, WaterMap, map_water, outline
from ..tools.water_comparison import RANK_BY, WaterComparison, compare_water_indices, ranking_name
from .base import WATER_AND_CHANGE, Arguments, Operation, Results
from .parameters import (
    ON_REQUEST,
    POLYGONS,
    FeaturesInput,
    FieldInput,
    RasterOutput,
    TableOutput,
    Value,
)
from .shared import (
    MASK,
    has_labels,
    label_inputs,
    labels_from,
    report_output,
    scene_from,
    scene_inputs,
)

WATER_OPTIONS = (*REFLECTANCE_OPTIONS, RULE, OWN_THRESHOLD, WATER_CLASS)


def _map_water(arguments: Arguments, results: Results, job: Job) -> WaterMap:
    from ..report.masks import write_water_report

    imagery, path = scene_from(arguments, job), results.drafts["output"]
    samples = labels_from(arguments, "training") if has_labels(arguments, "training") else None
    index, options = INDICES_BY_NAME.get(arguments.index), arguments.of(WATER_OPTIONS)
    water = map_water(
        imagery, index, samples, Region(arguments.mask), path, options, job.stage(0, 0.8)
    )
    if report := results.drafts.get("output_report"):
        write_water_report(report, water, path, job.stage(0.8, 0.85))
    if results.wants("output_polygons"):
        results.table("output_polygons", outline(path, imagery.grid, job.stage(0.85, 1)))
    tally = water.tally
    results.give(
        water_hectares=tally.hectares[1], water_share=tally.shares[1], threshold=water.cut.threshold
    )
    return water


MAP_WATER = Operation(
    "map_water",
    "Map water",
    WATER_AND_CHANGE,
    "Maps open water from a water index, with no training. The mask is 1 for water and 0 for "
    "land.\n\n"
    "By default it cuts MNDWI, or NDWI if there is no short-wave infrared band, at Otsu's "
    "threshold. The cut is kept only if it parts water from land, so a dry scene stays dry "
    "and an all-water scene stays water.\n\n"
    "Bright snow and cloud then count as land. Deep shadow looks like water to every index, "
    "so mask it. Training samples are needed only for the rule 'nearest neighbours'.",
    [
        *scene_inputs(),
        *REFLECTANCE_OPTIONS,
        Choice(
            "index",
            "Index",
            "Left empty, it is MNDWI, or NDWI if there is no short-wave infrared band.",
            **index_titles(WATER_INDICES),
        ),
        RULE,
        OWN_THRESHOLD,
        *label_inputs("training", needed=False),
        WATER_CLASS,
        MASK,
        RasterOutput("output", "Water mask", "1 for water and 0 for land."),
        TableOutput(
            "output_polygons",
            "Water polygons",
            "One for each body of water, with its hectares.",
            geometry=POLYGONS,
            **ON_REQUEST,
        ),
        report_output("The area, and the index's histogram with the cut."),
    ],
    _map_water,
    [
        Value("water_hectares", "Area of water (ha)"),
        Value("water_share", "Share of the area that is water"),
        Value("threshold", "Index value above which a pixel is water"),
    ],
    tags="flood,lake,otsu,mndwi,ndwi,awei,threshold",
)


def _compare(arguments: Arguments, results: Results, job: Job) -> WaterComparison:
    from ..report.page import write_page

    imagery, reference = scene_from(arguments, job), labels_from(arguments, "reference")
    samples = arguments.training and LabelledFeatures(arguments.training, arguments.class_field)
    if samples and arguments.reference and arguments.training.rows == arguments.reference.rows:
        job.warn(tr("The training features are the reference, so that is split in two instead."))
        samples = None
    options = arguments.of((*REFLECTANCE_OPTIONS, RANK_BY, WATER_CLASS))
    comparison = compare_water_indices(
        imagery, reference, samples, Region(arguments.mask), options, job
    )
    if report := results.drafts.get("output_report"):
        write_page(
            report, "water_indices.html", c=comparison, ranking=ranking_name(comparison.rank_by)
        )
    results.table("output", comparison.table())
    return comparison


COMPARE_WATER_INDICES = Operation(
    "compare_water_indices",
    "Compare water indices",
    WATER_AND_CHANGE,
    "Judges every water index that the bands allow, cut at zero, at Otsu's threshold and by "
    "nearest neighbours, against a reference. They are ranked by overall accuracy, kappa, "
    "gain over chance or relative area error.\n\n"
    "A reference raster that is finer than the imagery is aggregated to its grid: a pixel is "
    "water if at least half of it is, and the true area comes from the fractions.\n\n"
    "Without training samples, nearest neighbours learns from one half of the reference and "
    "is judged on the other, both ways round.",
    [
        *scene_inputs(),
        *REFLECTANCE_OPTIONS,
        *label_inputs("reference"),
        WATER_CLASS,
        RANK_BY,
        FeaturesInput(
            "training",
            "Training features",
            "Samples of water and land for nearest neighbours, other than the reference.",
            optional=True,
        ),
        FieldInput("class_field", "Training class field", "Holds the class.", parent="training"),
        MASK,
        TableOutput("output", "Ranking", "A row for each index and rule, best first."),
        report_output("The ranking, with a grid of indices and rules."),
    ],
    _compare,
    tags="flood,lake,otsu,knn,ranking,validation",
)

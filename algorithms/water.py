"""Mapping water, and finding the index that does it best."""

from __future__ import annotations

from ..core.job import Job
from ..core.language import tr
from ..core.outputs import GEOTIFF
from ..core.report.page import SUFFIXES, write_page
from ..core.thematic.indices import WATER_INDICES
from ..core.thematic.reflectance import OPTIONS
from ..core.thematic.water import OWN_THRESHOLD, RULE, map_water
from ..core.thematic.water_comparison import RANK_BY, compare_water_indices
from ..core.thematic.water_labels import WATER_CLASS
from ..core.training.feature_labels import LabelledFeatures
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, Source, from_option
from .results import Results
from .spectral_indices import index_choice
from .thematic_parameters import ON_REQUEST, given_scene, mask, raster_output, report_output, scene


class MapWater(Algorithm):
    ID, TITLE, GROUP = "mapwater", "Map water", "Water and change"
    TAGS = "flood,lake,otsu,mndwi,ndwi,awei,threshold"
    HELP = (
        "Maps open water from a water index, with no training. The mask is 1 for water and 0 for "
        "land.\n\n"
        "By default it cuts MNDWI, or NDWI if there is no short-wave infrared band, at Otsu's "
        "threshold. The cut is kept only if it parts water from land, so a dry scene stays dry "
        "and an all-water scene stays water.\n\n"
        "Bright snow and cloud then count as land. Deep shadow looks like water to every index, "
        "so mask it. Training samples are needed only for the rule 'nearest neighbours'."
    )
    NUMBERS = (
        ("WATER_HECTARES", "Area of water (ha)"),
        ("WATER_SHARE", "Share of the area that is water"),
        ("THRESHOLD", "Index value above which a pixel is water"),
    )

    def declare(self) -> list[Parameter]:
        help = "Left empty, it is MNDWI, or NDWI if there is no short-wave infrared band."
        return [
            *scene(),
            *map(from_option, OPTIONS),
            index_choice("INDEX", "Index", help, WATER_INDICES),
            *map(from_option, (RULE, OWN_THRESHOLD)),
            *parameters.labels("Training", "TRAINING", "CLASS_FIELD"),
            from_option(WATER_CLASS),
            mask(),
            raster_output("OUTPUT", "Water mask", "1 for water and 0 for land."),
            parameters.sink(
                "OUTPUT_POLYGONS",
                "Water polygons",
                "One for each body of water, with its hectares.",
                Source.VectorPolygon,
                **ON_REQUEST,
            ),
            report_output("The area, and the index's histogram with the cut."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.report.masks import write_water_report
        from ..core.thematic.outlines import outline

        imagery, region = given_scene(given, job), given.region("INPUT")
        options = given.options((*OPTIONS, RULE, OWN_THRESHOLD, WATER_CLASS))
        index = next((WATER_INDICES[at] for at in given.positions("INDEX")), None)
        trained = given.has("TRAINING") or given.has("TRAINING_RASTER")
        samples = given.labels("TRAINING", "CLASS_FIELD") if trained else None

        def work(results: Results, job: Job) -> None:
            path = results.draft(results.path("OUTPUT"), GEOTIFF)
            report = results.optional_draft(results.path("OUTPUT_REPORT"), SUFFIXES)
            water = map_water(imagery, index, samples, region, path, options, job.stage(0, 0.8))
            if report:
                write_water_report(report, water, path, job.stage(0.8, 0.85))
            if results.wants("OUTPUT_POLYGONS"):
                results.table("OUTPUT_POLYGONS", outline(path, imagery.grid, job.stage(0.85, 1)))
            results.numbers(
                WATER_HECTARES=water.tally.hectares[1],
                WATER_SHARE=water.tally.shares[1],
                THRESHOLD=water.cut.threshold,
            )

        return work


class CompareWaterIndices(Algorithm):
    ID, TITLE, GROUP = "comparewaterindices", "Compare water indices", "Water and change"
    TAGS = "flood,lake,otsu,knn,ranking,validation"
    HELP = (
        "Judges every water index that the bands allow, cut at zero, at Otsu's threshold and by "
        "nearest neighbours, against a reference. They are ranked by overall accuracy, kappa, "
        "delta Q2 or relative area error.\n\n"
        "A reference raster that is finer than the imagery is aggregated to its grid: a pixel is "
        "water if at least half of it is, and the true area comes from the fractions.\n\n"
        "Without training samples, nearest neighbours learns from one half of the reference and "
        "is judged on the other, both ways round."
    )

    def declare(self) -> list[Parameter]:
        return [
            *scene(),
            *map(from_option, OPTIONS),
            *parameters.labels("Reference", "REFERENCE", "REFERENCE_FIELD"),
            from_option(WATER_CLASS),
            from_option(RANK_BY),
            parameters.features(
                "TRAINING",
                "Training features",
                "Samples of water and land for nearest neighbours, other than the reference.",
                optional=True,
            ),
            parameters.field("CLASS_FIELD", "Training class field", "Holds the class.", "TRAINING"),
            mask(),
            parameters.sink("OUTPUT", "Ranking", "A row for each index and rule, best first."),
            report_output("The ranking, with a grid of indices and rules."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        imagery, region = given_scene(given, job), given.region("INPUT")
        options = given.options((*OPTIONS, RANK_BY, WATER_CLASS))
        reference, samples = given.labels("REFERENCE", "REFERENCE_FIELD"), None
        if given.has("TRAINING"):
            samples = LabelledFeatures(given.features("TRAINING"), given.text("CLASS_FIELD"))
            if (
                isinstance(reference, LabelledFeatures)
                and samples.features.rows == reference.features.rows
            ):
                job.warn(
                    tr("The training features are the reference, so that is split in two instead.")
                )
                samples = None

        def work(results: Results, job: Job) -> None:
            report = results.optional_draft(results.path("OUTPUT_REPORT"), SUFFIXES)
            comparison = compare_water_indices(imagery, reference, samples, region, options, job)
            if report:
                write_page(report, "water_indices.html", c=comparison)
            results.table("OUTPUT", comparison.table())

        return work

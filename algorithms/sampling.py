"""Drawing reference points, and labelling them from a finer raster."""

from __future__ import annotations

from qgis.core import QgsProcessingParameterString

from ..core.accuracy.sampling import OPTIONS, REFERENCE_FIELD, draw_sample
from ..core.job import Job
from ..core.options import Number
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, Source, declare, from_option
from .results import Results
from .styles import drop_down

THRESHOLD = Number(
    "cover_threshold",
    "Cover threshold",
    "The share of a unit that the cover class must reach.",
    default=0.5,
    low=0.001,
    high=0.999,
)


class SamplingDesign(Algorithm):
    ID, TITLE, GROUP = "samplingdesign", "Sampling design", "Accuracy"
    TAGS = "random points,stratified,sample size,validation"
    HELP = (
        "Draws random points on a map, for you to label and then assess the map with. By default "
        "the sample is stratified by class, with at least 50 points in each.\n\n"
        "Fill in the 'reference' field with each point's true class, by name or code. Work from "
        "the top: the points are shuffled, so a half-labelled sample is still random. Do not "
        "move, add or delete points.\n\n"
        "The other fields carry the design to the accuracy assessment, so the same sample can "
        "also assess other maps of the area."
    )
    NUMBERS = (("SAMPLE_COUNT", "Points drawn"),)

    def declare(self) -> list[Parameter]:
        return [
            parameters.raster("INPUT", "Map", "A raster of class codes."),
            *map(from_option, OPTIONS),
            parameters.features(
                "TRAINING",
                "Features to avoid",
                "No point falls on these, usually the training features. The estimates still "
                "describe the whole map, and their intervals allow for anything on that ground.",
                optional=True,
            ),
            parameters.sink("OUTPUT", "Sample points", "At pixel centres.", Source.VectorPoint),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        band, options = given.band("INPUT"), given.options(OPTIONS)
        avoid = given.features("TRAINING") if given.has("TRAINING") else None

        def work(results: Results, job: Job) -> None:
            points, names = draw_sample(band, avoid, job, **options)
            results.table("OUTPUT", points, drop_down(REFERENCE_FIELD, names))
            results.numbers(SAMPLE_COUNT=len(points.rows))

        return work


class LabelUnits(Algorithm):
    ID, TITLE, GROUP = "labelunits", "Label points from a finer raster", "Accuracy"
    TAGS = "response design,reference,majority,cover"
    HELP = (
        "Labels sample points from a reference raster that is finer than the map. Each point "
        "stands for the map pixel that it lies in, and takes the commonest class there.\n\n"
        "For a legend such as 'forest is at least 30% trees', name the cover class and its "
        "threshold. Units below the threshold take the commonest of the other classes.\n\n"
        "The output is a copy of the points with the label in 'reference' and each class's share "
        "in 'ref_shares'. Points that already have a label keep it."
    )

    def declare(self) -> list[Parameter]:
        return [
            parameters.features("INPUT", "Sample points", "Such as those of the sampling design."),
            parameters.raster("MAP", "Map", "Its pixels are the units to label."),
            parameters.raster("REFERENCE_RASTER", "Finer reference", "A raster of class codes."),
            declare(
                QgsProcessingParameterString,
                "COVER_CLASS",
                "Cover class",
                "A name or code in the reference. Leave it empty to take the commonest class.",
                optional=True,
            ),
            from_option(THRESHOLD),
            parameters.unlabelled("reference"),
            parameters.sink("OUTPUT", "Labelled points", "Ready to assess.", Source.VectorPoint),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.accuracy.fine_reference import label_units
        from ..core.accuracy.response import Rule

        units, grid = given.features("INPUT"), given.bands("MAP")[0].source.grid
        reference = given.label_raster("REFERENCE_RASTER")
        rule = Rule(given.text("COVER_CLASS").strip() or None, given.option(THRESHOLD))
        return lambda results, job: results.table(
            "OUTPUT", label_units(units, grid, reference, rule, job)
        )

"""The simulated example scene."""

from __future__ import annotations

from qgis.core import QgsProcessingParameterRasterDestination

from ..core.example.scene import CLASSES, NOTICE, make_scene
from ..core.job import Job
from ..core.options import SEED, Integer
from ..core.outputs import GEOTIFF
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, Source, declare, from_option, sink
from .results import Results
from .styles import categories

SIZE = Integer("size", "Size in pixels", "The side of the square scene.", 400, low=100, high=1000)


class ExampleScene(Algorithm):
    ID, TITLE, GROUP = "examplescene", "Example scene (simulated)", "Prepare imagery"
    TAGS = "demo,tutorial,sample data"
    HELP = (
        "Simulates a small landscape to try the classifiers and the accuracy assessment on. It has "
        "six bands of reflectance at 10 m, training polygons, and random reference points that "
        "keep clear of them. Both layers have the fields 'class' and 'code'.\n\n"
        f"{NOTICE}"
    )

    def declare(self) -> list[Parameter]:
        raster = QgsProcessingParameterRasterDestination
        return [
            from_option(SIZE),
            from_option(SEED),
            declare(
                raster, "OUTPUT", "Simulated image", "Blue, green, red and three infrared bands."
            ),
            sink(
                "OUTPUT_TRAINING",
                "Simulated training polygons",
                "Up to twelve for each class.",
                Source.VectorPolygon,
                optional=True,
            ),
            sink(
                "OUTPUT_REFERENCE",
                "Simulated reference points",
                "A simple random sample, which carries its design.",
                Source.VectorPoint,
                optional=True,
            ),
            declare(
                raster,
                "OUTPUT_TRUTH",
                "Simulated true classes",
                "The class of every pixel.",
                optional=True,
                createByDefault=False,
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        size, seed = given.option(SIZE), given.option(SEED)

        def work(results: Results, job: Job) -> None:
            image = results.draft(results.path("OUTPUT"), GEOTIFF)
            truth = results.optional_draft(results.path("OUTPUT_TRUTH"), GEOTIFF)
            colours = {each.name: each.colour for each in CLASSES}
            tables = make_scene(image, truth, size, seed, job)
            for name, table in zip(("OUTPUT_TRAINING", "OUTPUT_REFERENCE"), tables):
                results.table(name, table, categories("class", colours))

        return work

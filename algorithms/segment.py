"""Dividing imagery into objects."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from qgis.core import (
    QgsFillSymbol,
    QgsProcessingParameterRasterDestination,
    QgsProcessingUtils,
    QgsSingleSymbolRenderer,
    QgsVectorLayer,
)

from ..core.errors import InputError
from ..core.job import Job
from ..core.language import tr
from ..core.options import SEED
from ..core.outputs import GEOTIFF
from ..core.raster.bands import read_bands
from ..core.raster.stack import align
from ..core.spatial.segmentation import HEIGHT_WEIGHT, SCALE, Layer, segment
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .classify import given_imagery, imagery_parameters
from .parameters import Parameter, Source, declare, from_option
from .results import Results


class Segment(Algorithm):
    ID, TITLE, GROUP = "segment", "Segment into objects", "Prepare imagery"
    TAGS = "obia,object-based,superpixels,slic,region merging,drone,orthomosaic,crowns"
    HELP = (
        "Divides the imagery into objects, such as crowns, roofs and fields. It suits drone and "
        "very-high-resolution imagery, where one pixel says little. Transparent and nodata pixels "
        "belong to no object.\n\n"
        "Give the result to any classifier, or to 'Apply a saved model', as its segments: the map "
        "then has one class for each object.\n\n"
        "The polygons have each object's area, compactness and elongation, and each band's mean, "
        "standard deviation and texture. For a large scene, the raster is much quicker to make and "
        "to use."
    )
    NUMBERS = (("SEGMENT_COUNT", "Number of segments"),)

    def declare(self) -> list[Parameter]:
        return [
            *imagery_parameters(),
            parameters.raster(
                "HEIGHT",
                "Height model",
                "Heights above the ground, on any grid. They part things of one colour, such as "
                "shrubs and grass. Where it has gaps, the imagery alone decides.",
                optional=True,
            ),
            *map(from_option, (SCALE, HEIGHT_WEIGHT, SEED)),
            declare(
                QgsProcessingParameterRasterDestination,
                "OUTPUT",
                "Segments",
                "A GeoTIFF with each object's number, from 1.",
                optional=True,
            ),
            parameters.sink(
                "OUTPUT_POLYGONS",
                "Segment polygons",
                "The objects' outlines, with their statistics.",
                Source.VectorPolygon,
                optional=True,
                createByDefault=False,
            ),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.raster.decoded import decoded
        from ..core.spatial.object_polygons import object_polygons

        imagery, height = given_imagery(given, job), None
        scale, seed, more = given.option(SCALE), given.option(SEED), []
        if given.has("HEIGHT"):
            height = align([given.band("HEIGHT", tr("a height model"))], imagery.grid, job)
            more.append(Layer(height, given.option(HEIGHT_WEIGHT)))

        def work(results: Results, job: Job) -> None:
            raster = results.optional_draft(results.path("OUTPUT"), GEOTIFF)
            share = 0.5 if results.wants("OUTPUT_POLYGONS") else 1
            if not raster and share == 1:
                raise InputError(tr("Name an output: the segments, their polygons or both."))
            scratch = TemporaryDirectory(dir=QgsProcessingUtils.tempFolder())
            with scratch as folder, decoded(imagery, job) as (stack, job):
                path = raster or Path(folder, "segments.tif")
                count = segment([Layer(stack), *more], scale, path, seed, job.stage(0, share))
                job.info(tr("Segments: {:,}.", count))
                results.numbers(SEGMENT_COUNT=count)
                if share < 1:
                    band, rest = read_bands(path)[0], job.stage(share, 1)
                    with closing(object_polygons(band, stack, height, path.parent, rest)) as rows:
                        results.table("OUTPUT_POLYGONS", rows, _outlines_only)

        return work


def _outlines_only(layer: QgsVectorLayer) -> None:
    """So that the imagery shows through."""
    style = {"style": "no", "outline_color": "#ffe600", "outline_width": "0.2"}
    layer.setRenderer(QgsSingleSymbolRenderer(QgsFillSymbol.createSimple(style)))

"""From a download to one analysis-ready virtual raster."""

from __future__ import annotations

from functools import partial

from qgis.core import (
    Qgis,
    QgsMultiBandColorRenderer,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFile,
    QgsProcessingParameterMultipleLayers,
    QgsRasterLayer,
)

from ..core.job import Job
from ..core.products.options import OPTIONS
from ..core.sensors import band_roles
from . import parameters
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, Source, declare, from_option
from .results import Results

PRODUCT_FILTER = (
    "Products (*.tar *.gz *.tgz *.zip *MTL.txt *MTL.xml *MTL.json MTD_MSIL*.xml);;All files (*.*)"
)


class StackBands(Algorithm):
    ID, TITLE, GROUP = "stackbands", "Stack bands", "Prepare imagery"
    TAGS = "landsat,sentinel,safe,mtl,reflectance,cloud,mask,vrt,composite,band set"
    HELP = (
        "Turns a Landsat or Sentinel-2 download, or loose band files, into one raster that is "
        "ready to classify. The bands are ordered, named, given wavelengths, scaled to reflectance "
        "and put on one grid, and clouds, shadows and fill are masked.\n\n"
        "Give the archive as it was downloaded, its folder, its MTL.txt or MTD_MSIL*.xml file, or "
        "band files. Several dates are stacked in order, and a pixel that is cloudy on any of them "
        "is masked.\n\n"
        "The result is a small virtual raster that points at the download, so keep both."
    )

    def declare(self) -> list[Parameter]:
        return [
            declare(
                QgsProcessingParameterFile,
                "INPUT",
                "Product",
                "A Landsat tar or MTL file, or a Sentinel-2 ZIP or MTD_MSIL*.xml file.",
                fileFilter=PRODUCT_FILTER,
                optional=True,
            ),
            declare(
                QgsProcessingParameterFile,
                "FOLDER",
                "Or a folder",
                "An unpacked product, a folder of products, or a folder of band files.",
                behavior=Qgis.ProcessingFileParameterBehavior.Folder,
                optional=True,
            ),
            declare(
                QgsProcessingParameterMultipleLayers,
                "INPUTS",
                "Or several products or band files",
                "Products of several dates, or any of their band and quality files.",
                layerType=Source.File,
                optional=True,
            ),
            parameters.rasters(
                "EXTRA_INPUTS",
                "Or raster layers",
                "Bands that are open in QGIS, or further rasters such as a height model.",
                optional=True,
            ),
            declare(
                QgsProcessingParameterExtent,
                "EXTENT",
                "Clip to a rectangle",
                "In any CRS, such as the extent of a layer.",
                optional=True,
            ),
            declare(
                QgsProcessingParameterFeatureSource,
                "MASK",
                "Clip to polygons",
                "The result covers their bounds, and what lies outside them is masked.",
                types=[Source.VectorPolygon],
                optional=True,
            ),
            *map(from_option, OPTIONS),
            parameters.virtual_output("OUTPUT", "Stacked bands", "A virtual raster (.vrt)."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.products.stacking import stack_downloads

        inputs: list = [
            path for name in ("INPUT", "FOLDER", "INPUTS") for path in given.paths(name)
        ]
        inputs += given.rasters("EXTRA_INPUTS")
        options, extent_in = given.options(OPTIONS), given.extent("EXTENT")
        outline = given.features("MASK") if given.has("MASK") else None

        def work(results: Results, job: Job) -> None:
            stacked = stack_downloads(inputs, job, **options)
            path = results.path("OUTPUT")
            stacked.clipped(extent_in(stacked.stack.grid.crs), outline).save(results, path)
            results.show(path, partial(_in_natural_colour, band_roles(stacked.stack.bands)))

        return work


def _in_natural_colour(roles: dict[str, int], layer: QgsRasterLayer) -> None:
    """QGIS would show the first three bands, whatever they are."""
    renderer = layer.renderer()
    if isinstance(renderer, QgsMultiBandColorRenderer) and {"red", "green", "blue"} <= set(roles):
        renderer.setRedBand(roles["red"] + 1)
        renderer.setGreenBand(roles["green"] + 1)
        renderer.setBlueBand(roles["blue"] + 1)
        layer.setDefaultContrastEnhancement()

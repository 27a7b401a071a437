"""Operations that prepare imagery."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import InputError, listing
from ..features.context import ContextFeatures
from ..features.derived import indices_by_date, sorted_out
from ..features.indices import INDICES, INDICES_BY_NAME, SpectralIndices, index_titles
from ..features.options import FEATURE_OPTIONS, context_from
from ..features.reflectance import REFLECTANCE_OPTIONS, assign_roles, choose_indices
from ..job import Job
from ..language import tr
from ..model.feature_rasters import Recipe, write_features
from ..options import SEED, Choices, Flag, Integer, Number, settle
from ..raster.band_reading import read_bands
from ..raster.band_selection import useful_bands
from ..raster.class_map import single_band
from ..raster.decoded import decoded
from ..raster.products.stacking import STACKING_OPTIONS, stack_downloads
from ..raster.sensors import band_roles
from ..raster.series import DATES
from ..raster.stack import align
from ..tools.example_scene import EXAMPLE_CLASSES, NOTICE, make_scene, shown_bands
from .base import PREPARE, Arguments, Operation, Results
from .parameters import (
    ON_REQUEST,
    POINTS,
    POLYGONS,
    Categories,
    ExtentInput,
    FeaturesInput,
    FileInput,
    FilesInput,
    NaturalColour,
    Outlines,
    RasterInput,
    RasterOutput,
    RastersInput,
    TableOutput,
    Value,
    VirtualRasterOutput,
)
from .shared import IMAGERY, imagery_from, scene_from, scene_inputs

SCALE = Number(
    "scale",
    "Scale",
    "About how many pixels wide the objects are. Plain areas get larger ones, and things that "
    "stand out get smaller ones. Choose it so that no object spans two classes.",
    default=20.0,
    low=3,
    high=1000,
)
HEIGHT_WEIGHT = Number(
    "height_weight",
    "Weight of the height model",
    "At 1, it counts as much as all the imagery's bands together.",
    default=1.0,
    high=100,
    advanced=True,
)


PRODUCT_FILTER = (
    "Products (*.tar *.gz *.tgz *.zip *MTL.txt *MTL.xml *MTL.json MTD_MSIL*.xml);;All files (*.*)"
)
SIZE = Integer("size", "Size in pixels", "The side of the square scene.", 400, low=100, high=1000)


def _stack_bands(arguments: Arguments, results: Results, job: Job) -> None:
    downloads = [
        *filter(None, (arguments.input, arguments.folder)),
        *arguments.inputs,
        *arguments.extra_inputs,
    ]
    stacked = stack_downloads(downloads, job, **arguments.of(STACKING_OPTIONS))
    extent = arguments.extent and arguments.extent.on(stacked.stack.grid)
    stacked.clipped(extent, arguments.mask).save(results, results.destinations["output"])
    results.styles["output"] = NaturalColour(band_roles(stacked.stack.bands))


STACK_BANDS = Operation(
    "stack_bands",
    "Stack bands",
    PREPARE,
    "Turns a Landsat or Sentinel-2 download, or loose band files, into one raster that is "
    "ready to classify. The bands are ordered, named, given wavelengths, scaled to reflectance "
    "and put on one grid, and clouds, shadows and fill are masked.\n\n"
    "Give the archive as it was downloaded, its folder, its MTL.txt or MTD_MSIL*.xml file, or "
    "band files. Several dates make a time series, in which each keeps its own clouds as "
    "nodata.\n\n"
    "The result is a small virtual raster that points at the download, so keep both.",
    [
        FileInput(
            "input",
            "Product",
            "A Landsat tar or MTL file, or a Sentinel-2 ZIP or MTD_MSIL*.xml file.",
            file_filter=PRODUCT_FILTER,
            optional=True,
        ),
        FileInput(
            "folder",
            "Or a folder",
            "An unpacked product, a folder of products, or a folder of band files.",
            is_folder=True,
            optional=True,
        ),
        FilesInput(
            "inputs",
            "Or several products or band files",
            "Products of several dates, or any of their band and quality files.",
            optional=True,
        ),
        RastersInput(
            "extra_inputs",
            "Or raster layers",
            "Bands that are open in QGIS, or further rasters such as a height model.",
            optional=True,
        ),
        ExtentInput(
            "extent",
            "Clip to a rectangle",
            "In any CRS, such as the extent of a layer.",
            optional=True,
        ),
        FeaturesInput(
            "mask",
            "Clip to polygons",
            "The result covers their bounds, and what lies outside them is masked.",
            geometry=POLYGONS,
            optional=True,
        ),
        *STACKING_OPTIONS,
        VirtualRasterOutput("output", "Stacked bands", "A virtual raster (.vrt).", suffixes=()),
    ],
    _stack_bands,
    tags="landsat,sentinel,safe,mtl,reflectance,cloud,mask,vrt,composite,band set",
)


def _spectral_indices(arguments: Arguments, results: Results, job: Job) -> list[str]:
    imagery, options = scene_from(arguments, job), arguments.of(REFLECTANCE_OPTIONS)
    asked = [INDICES_BY_NAME[name] for name in arguments.indices or ()]
    scene, kinds, _ = sorted_out(imagery, job.stage(0, 0))
    if kinds:
        stack = indices_by_date(scene, kinds, asked, options, job.stage(0, 0))
        write_features(stack, None, results.drafts["output"], job)
        return stack.names
    roles = assign_roles(imagery, options["sensor"], options["band_roles"])
    indices = choose_indices(asked, INDICES, roles, imagery)
    used = sorted({roles[role] for index in indices for role in index.roles})
    with decoded(imagery, job, used=used) as (plain, job):
        step = SpectralIndices.fit(indices, plain, roles, options, job.stage(0, 0.1), bool(asked))
        job.info(tr("Indices, in band order: {}.", listing(step.names, 100)))
        recipe = Recipe.of(step, plain, used)
        write_features(plain, recipe, results.drafts["output"], job.stage(0.1, 1))
    return step.names


SPECTRAL_INDICES = Operation(
    "spectral_indices",
    "Spectral indices",
    PREPARE,
    "Computes indices of vegetation, water, built-up land, soil and burns, and those for RGB "
    "drone images. Each becomes a band of one raster, for each date of a time series. "
    "To classify with indices, just tick them in the classifier.\n\n"
    "Bands are known by their wavelengths or names, or from the sensor. You can also set "
    "their roles by hand. The log says which band was taken for what, and how its values "
    "were scaled to reflectance.",
    [
        *scene_inputs(),
        Choices(
            "indices",
            "Indices",
            "Leave it empty for every index that the bands allow.",
            **index_titles(INDICES),
        ),
        *REFLECTANCE_OPTIONS,
        DATES,
        RasterOutput("output", "Indices", "A band for each index and date, named for them."),
    ],
    _spectral_indices,
    tags="ndvi,ndwi,evi,savi,nbr,vegetation,water,burn,drone,rgb",
)


def _context_features(arguments: Arguments, results: Results, job: Job) -> list[str]:
    context = context_from(
        settle(FEATURE_OPTIONS, arguments.of(FEATURE_OPTIONS), "contextfeatures")
    )
    with decoded(imagery_from(arguments, job), job, halos=True) as (imagery, job):
        used = useful_bands(imagery, job.stage(0, 0.02))
        step = ContextFeatures.fit(
            context, imagery.select(used), arguments.seed, job.stage(0.02, 0.05)
        )
        job.info(tr("{} features, from {} components.", len(step.names), step.components))
        write_features(
            imagery, Recipe.of(step, imagery, used), results.drafts["output"], job.stage(0.05, 1)
        )
    return step.names


CONTEXT_FEATURES = Operation(
    "context_features",
    "Context features",
    PREPARE,
    "Describes each pixel by its surroundings. The result has the imagery's MNF or principal "
    "components, the same smoothed within fields over each distance and, on request, "
    "local statistics and texture. For the components alone, set the distances to smooth over "
    "to 0.\n\n"
    "Train any classifier on the result. Its model remembers how the features were made, so "
    "apply it to the raw bands of other scenes: do not run this tool on them.\n\n"
    "Context helps where fields are many pixels wide and can harm elsewhere. Judge it on "
    "reference data that lie further from the training data than the largest distance.",
    [
        *IMAGERY,
        *FEATURE_OPTIONS,
        SEED,
        RasterOutput("output", "Context features", "A GeoTIFF with a named band for each feature."),
    ],
    _context_features,
    tags="pca,mnf,principal components,texture,glcm,haralick,filter,neighbourhood,spatial",
)


def _segment(arguments: Arguments, results: Results, job: Job) -> None:
    from ..tools.object_polygons import object_polygons
    from ..tools.segmentation import WeightedBands, segment

    raster, traced = results.drafts.get("output"), results.wants("output_polygons")
    if not raster and not traced:
        raise InputError(tr("Name an output: the segments, their polygons or both."))
    imagery, height, share = imagery_from(arguments, job), None, 0.5 if traced else 1
    if arguments.height:
        height = align([single_band(arguments.height, tr("a height model"))], imagery.grid, job)
    with TemporaryDirectory() as folder, decoded(imagery, job, halos=True) as (stack, job):
        layers = [
            WeightedBands(stack),
            *([WeightedBands(height, arguments.height_weight)] if height else []),
        ]
        path = raster or Path(folder, "segments.tif")
        count = segment(layers, arguments.scale, path, arguments.seed, job.stage(0, share))
        job.info(tr("Segments: {:,}.", count))
        results.give(segment_count=count)
        if traced:
            band, rest = read_bands(path)[0], job.stage(share, 1)
            with closing(object_polygons(band, stack, height, path.parent, rest)) as rows:
                results.table("output_polygons", rows, Outlines("#ffe600"))


SEGMENT = Operation(
    "segment",
    "Segment into objects",
    PREPARE,
    "Divides the imagery into objects, such as crowns, roofs and fields. It suits drone and "
    "very-high-resolution imagery, where one pixel says little. Transparent and nodata pixels "
    "belong to no object.\n\n"
    "Give the result to any classifier, or to 'Apply a saved model', as its segments: the map "
    "then has one class for each object.\n\n"
    "The polygons have each object's area, compactness and elongation, and each band's mean, "
    "standard deviation and texture. For a large scene, the raster is much quicker to make and "
    "to use.",
    [
        *IMAGERY,
        RasterInput(
            "height",
            "Height model",
            "Heights above the ground, on any grid. They part things of one colour, such as "
            "shrubs and grass. Where it has gaps, the imagery alone decides.",
            optional=True,
        ),
        SCALE,
        HEIGHT_WEIGHT,
        SEED,
        RasterOutput(
            "output", "Segments", "A GeoTIFF with each object's number, from 1.", optional=True
        ),
        TableOutput(
            "output_polygons",
            "Segment polygons",
            "The objects' outlines, with their statistics.",
            geometry=POLYGONS,
            **ON_REQUEST,
        ),
    ],
    _segment,
    [Value("segment_count", "Number of segments", int)],
    tags="obia,object-based,superpixels,slic,region merging,drone,orthomosaic,crowns",
)


def _example_scene(arguments: Arguments, results: Results, job: Job) -> None:
    image, truth = results.drafts["output"], results.drafts.get("output_truth")
    style = Categories("class", {each.name: each.colour for each in EXAMPLE_CLASSES})
    tables = make_scene(image, truth, arguments.size, arguments.seed, job, arguments.cloudy_year)
    results.styles["output"] = NaturalColour(shown_bands(arguments.cloudy_year))
    for name, table in zip(("output_training", "output_reference"), tables):
        results.table(name, table, style)


EXAMPLE_SCENE = Operation(
    "example_scene",
    "Example scene (simulated)",
    PREPARE,
    "Simulates a small landscape to try the classifiers and the accuracy assessment on. It has "
    "six bands of reflectance at 10 m, training polygons, and random reference points that "
    "keep clear of them. Both layers have the fields 'class' and 'code'.\n\n"
    f"{NOTICE}",
    [
        SIZE,
        SEED,
        RasterOutput("output", "Simulated image", "Blue, green, red and three infrared bands."),
        TableOutput(
            "output_training",
            "Simulated training polygons",
            "Up to twelve for each class.",
            geometry=POLYGONS,
            optional=True,
        ),
        TableOutput(
            "output_reference",
            "Simulated reference points",
            "A simple random sample, which carries its design.",
            geometry=POINTS,
            optional=True,
        ),
        RasterOutput(
            "output_truth", "Simulated true classes", "The class of every pixel.", **ON_REQUEST
        ),
        Flag(
            "cloudy_year",
            "A cloudy year",
            "A time series of twelve dates in place of one clear image. The classes follow their "
            "seasons, and clouds are nodata.",
            default=False,
        ),
    ],
    _example_scene,
    tags="demo,tutorial,sample data",
)

import numpy as np
import pytest
from helpers import (
    NORTH,
    UTM,
    WEST,
    box,
    crs_of,
    gdal_errors,
    read_raster,
    write_raster,
    write_vector,
)
from osgeo import gdal, osr
from sklearn.neighbors import NearestCentroid

from spectracover import api
from spectracover.core.errors import InputError
from spectracover.core.features.derived import with_features
from spectracover.core.raster.reader import Reader
from spectracover.inputs import as_chosen_stack

JOB, NAMES = api.Job().quiet(), ["blue", "green", "red", "nir"]
RANDOM = np.random.default_rng


def terrain(image, heights):
    stack = with_features(as_chosen_stack(image, None, JOB, terrain=heights), JOB)
    with Reader(stack) as reader:
        tile = reader.read(stack.grid.whole)
    return np.where(tile.valid, tile.planes[-4:], np.nan)


def test_slope_and_aspect_are_gdals():
    rows, cols = np.indices((40, 50))
    heights = write_raster("dem.tif", (300 + 30 * np.sin(rows / 5) * np.cos(cols / 7)).astype("f4"))
    elevation, slope, north, east = terrain(write_raster("a.tif", rows + cols + 1.0), heights)
    with gdal_errors():
        expected = [
            gdal.DEMProcessing(
                "", str(heights), kind, format="MEM", alg="ZevenbergenThorne"
            ).ReadAsArray()
            for kind in ("slope", "aspect")
        ]
    steep = expected[0] > 1
    np.testing.assert_allclose(elevation, read_raster(heights))
    np.testing.assert_allclose(slope[steep], expected[0][steep], atol=0.05)
    turned = (np.degrees(np.arctan2(east, north)) - expected[1] + 180) % 360 - 180
    assert (
        np.ptp(turned[steep]) < 0.1 and abs(turned[steep]).max() < 3
    )  # true north, not the grid's


@gdal_errors()
def hillside(crs, size, count=120):
    """Around 15 E, 60 N, falling by 20 degrees towards the true north-east."""
    local = osr.SpatialReference()
    local.ImportFromProj4("+proj=aeqd +lat_0=60 +lon_0=15 +datum=WGS84")
    own = crs_of(crs)
    own.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    x, y, _ = osr.CoordinateTransformation(local, own).TransformPoint(0, 0)
    west, north = x - size * count / 2, y + size * count / 2
    rows, cols = np.indices((count, count)).reshape(2, -1) + 0.5
    points = np.column_stack([west + size * cols, north - size * rows]).tolist()
    east, up, _ = np.transpose(osr.CoordinateTransformation(own, local).TransformPoints(points))
    heights = 2000 - np.tan(np.radians(20)) * (east + up) / 2**0.5
    return heights.reshape(count, count), {
        "transform": (west, size, 0, north, 0, -size),
        "crs": crs,
    }


@pytest.mark.parametrize("imagery", [(32633, 10), (4326, 1e-4), (3857, 20)])
@pytest.mark.parametrize("model", [(32634, 30), (4326, 3e-4), (3857, 12), (3413, 25)])
def test_terrain_is_right_in_any_crs_and_on_any_grid(imagery, model):
    (values, placed), (heights, its_place) = hillside(*imagery, 20), hillside(*model)
    found = terrain(
        write_raster("a.tif", values, **placed), write_raster("dem.tif", heights, **its_place)
    )
    np.testing.assert_allclose(found[1], 20, atol=0.05)
    np.testing.assert_allclose(found[2:], 0.5**0.5, atol=0.003)


def test_feet_edges_and_holes():
    heights, placed = hillside(32633, 10, 20)
    feet = heights / 0.3048
    feet[5:8, 5:8] = -9999
    image = write_raster("a.tif", heights, **placed)
    found = terrain(image, write_raster("dem.tif", feet, UnitType="ft", **placed))
    assert (np.isnan(found[1]) == (feet < 0)).all()
    np.testing.assert_allclose(found[1][feet > 0], 20, atol=0.05)


def scene_with_hills(seed):
    """Of three classes, the last two differ only in their slope."""
    truth = np.repeat([[1, 2, 3]], 20, axis=1).repeat(30, axis=0)
    spectra = np.array([[400, 600, 400, 3500], [900, 1200, 1500, 2200], [900, 1200, 1500, 2200]])
    values = spectra.T[:, truth - 1] + RANDOM(seed).normal(0, 60, (4, 30, 60))
    heights = 100 + np.where(truth == 3, 6, 0.2) * np.arange(-15, 15)[:, None]
    image = write_raster(f"image{seed}.tif", values.astype("u2"), Description=NAMES, Scale=1e-4)
    return (
        truth,
        image,
        write_raster(f"dem{seed}.tif", heights + RANDOM(seed).normal(0, 0.1, truth.shape)),
    )


def plots():
    return write_vector("train.gpkg", [(box(20 * at + 3, 1, 6, 28), at + 1) for at in range(3)])


@pytest.mark.parametrize("method", ["minimumdistance", "spectralangle", "maximumlikelihood"])
def test_a_model_computes_its_indices_and_terrain_from_raw_bands(run, method):
    (truth, image, heights), (_, other, its_heights) = scene_with_hills(0), scene_with_hills(1)
    labels = {"TRAINING": plots(), "CLASS_FIELD": "class", "INDICES": [0, 3], "TERRAIN": heights}
    run(method, INPUT=image, **labels, OUTPUT="own.tif", OUTPUT_MODEL="m.scmodel")
    model = api.load_model("m.scmodel")
    assert model.bands == [
        *NAMES,
        "NDVI",
        "EVI",
        "Elevation",
        "Slope",
        "Aspect north",
        "Aspect east",
    ]
    run("applymodel", INPUT=other, MODEL="m.scmodel", TERRAIN=its_heights, OUTPUT="map.tif")
    model.classify([other, its_heights], "stacked.tif")
    assert (read_raster("map.tif") == truth).mean() > 0.95
    assert (read_raster("stacked.tif") == read_raster("map.tif")).all()
    with pytest.raises(InputError, match="height model"):
        model.classify(other, "none.tif")


def test_a_model_keeps_its_own_terrain_and_names_what_an_index_lacks():
    truth, image, heights = scene_with_hills(0)
    api.train(image, labels := plots(), "class", terrain=heights).classify(image, "map.tif")
    assert (read_raster("map.tif") == truth).mean() > 0.95
    with pytest.raises(InputError, match="NDBI needs a band known to be short-wave"):
        api.train(image, labels, "class", indices="NDBI")
    far = write_raster("far.tif", np.ones((9, 9)), (WEST + 1e5, 10, 0, NORTH, 0, -10), UTM)
    with pytest.raises(InputError, match=r"far\.tif' does not overlap"):
        api.train(image, labels, "class", terrain=far)


def mixed_pixels(scale):
    """Reflectance parts two pairs of classes, and radar those of each pair. Slope is noise."""
    random, classes = RANDOM(0), np.arange(2400) % 4
    spectra = np.array([[0.04, 0.06, 0.05, 0.35], [0.09, 0.12, 0.15, 0.22]])[classes // 2]
    reflectance = scale * (spectra + random.normal(0, 0.015, spectra.shape))
    radar = np.where(classes % 2, -8, -15) + random.normal(0, 1.5, len(classes))
    return np.column_stack([reflectance, random.gamma(2, 6, len(classes)), radar]), classes + 1


@pytest.mark.parametrize("method", ["minimumdistance", "spectralangle"])
@pytest.mark.parametrize("scale", [1, 10_000])
@pytest.mark.parametrize("form", ["table", "one file", "named files"])
def test_distances_are_not_ruled_by_one_bands_units(method, scale, form):
    pixels, classes = mixed_pixels(scale)
    planes, labels = (
        pixels.T.reshape(6, 40, 60),
        write_raster("l.tif", classes.reshape(40, 60).astype("u1")),
    )
    if form == "table":
        model = api.train(pixels, classes, method=method)
    elif form == "one file":
        model = api.train(write_raster("all.tif", planes), labels, method=method)
    else:
        others = write_raster("slope.tif", planes[4]), write_raster("vv.tif", planes[5])
        model = api.train(
            [write_raster("a.tif", planes[:4], Description=NAMES), *others], labels, method=method
        )
    assert (model.predict(pixels) == classes).mean() > 0.95


def test_a_faint_band_of_one_spectrum_leaves_the_textbook_distance():
    pixels, classes = mixed_pixels(10_000)
    pixels = pixels[:, :4] * [1, 1, 1, 0.01]
    found = api.train(pixels, classes, method="minimumdistance").predict(pixels)
    assert (found == NearestCentroid().fit(pixels, classes).predict(pixels)).all()


@pytest.mark.parametrize("gap", [{"NoDataValue": 9000}, {}])
@pytest.mark.parametrize("size", [2, 4])
def test_a_finer_height_model_has_true_slopes_at_its_rim_and_holes(size, gap):
    (values, placed), (heights, its_place) = hillside(UTM, 10, 20), hillside(UTM, size, 180 // size)
    stored = (heights - 1000) * 2
    stored[12:23, 14:27] = gap.get("NoDataValue", -9999)
    model = write_raster("dem.tif", stored, Scale=0.5, Offset=1000, **gap, **its_place)
    elevation, slope, *aspect = terrain(write_raster("a.tif", values, **placed), model)
    covered = ~np.isnan(elevation)
    assert covered[1, 1:-1].all() and not covered[1:-1, 1:-1].all()
    np.testing.assert_allclose(elevation[covered], values[covered], atol=4)
    np.testing.assert_allclose(slope[covered], 20, atol=0.05)
    np.testing.assert_allclose(np.array(aspect)[:, covered], 0.5**0.5, atol=0.003)

"""Imagery as users have it, and the maps that come out."""

import json
import math
import threading
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    ALL_METHODS,
    NORTH,
    TRANSFORM,
    WEST,
    box,
    classified,
    crs_of,
    files_here,
    gdal_errors,
    info,
    our_threads,
    read_raster,
    write_raster,
    write_vector,
)
from hypothesis import given
from hypothesis import strategies as st
from osgeo import gdal

from spectracover.api import Cancelled, InputError, Job, SpectracoverError, train
from spectracover.core.raster.areas import GroundAreas
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.bands import display_name
from spectracover.core.raster.grid import Grid, Window
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.runner import checkpoint, map_windows
from spectracover.core.raster.stack import stack_rasters

SMALL_TILES = ["TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16"]
sides = st.integers(1, 70)


@given(sides, sides, sides, sides)
def test_windows_cover_the_grid_once(width, height, window_width, window_height):
    visits = np.zeros((height + 70, width + 70), int)
    for window in Grid(width, height).windows(window_width, window_height):
        visits[window.row : window.bottom, window.col : window.right] += 1
    assert (visits[:height, :width] == 1).all() and visits.sum() == width * height


@given(st.builds(Window, sides, sides, sides, sides), st.floats(0, 6))
def test_a_part_of_a_grid_is_found_in_it_again(window, angle):
    cos, sin = 10 * math.cos(angle), 10 * math.sin(angle)
    grid = Grid(200, 200, (WEST, cos, sin, NORTH, sin, -cos))
    assert grid.part(window).offset_in(grid) == window[:2]
    assert grid.part(window.shifted(0.5, 0)).offset_in(grid) is None


@pytest.mark.parametrize("method", ALL_METHODS)
def test_the_map_is_the_same_for_any_window_size_and_thread_count(scene, method):
    image = write_raster("tiled.tif", scene.values, options=SMALL_TILES)
    maps = []
    for threads, pixels in [(1, 10**6), (3, 256), (2, 1000)]:
        job = Job(threads=threads, window_pixels=pixels)
        maps.append(classified(image, scene.training, method=method, job=job))
    model = train(scene.values[:, scene.trained].T, scene.truth[scene.trained], method=method)
    agreement = (model.predict(scene.values.reshape(4, -1).T) == maps[0].ravel()).mean()
    assert (maps[0] == maps[1]).all() and (maps[0] == maps[2]).all()
    assert agreement == 1 or (
        method in ("neuralnetwork", "randomforest", "supportvectormachine") and agreement > 0.97
    )


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("a.tif", "-co INTERLEAVE=BAND -co COMPRESS=LZW -ot Float64"),
        ("a.tif", "-co TILED=YES -ot Int32"),
        ("a.tif", "-co INTERLEAVE=BAND -co ENDIANNESS=BIG"),
        ("no extension", "-of ENVI"),
        ("a 'b' é水.vrt", "-of VRT"),
        ("a.img", "-of HFA -ot Float32"),
        ("a.jp2", "-of JP2OpenJPEG -co REVERSIBLE=YES -co QUALITY=100"),
    ],
)
def test_any_format_gives_the_textbook_map(scene, name, arguments):
    with gdal_errors():
        gdal.Translate(name, str(scene.image), options=arguments).Close()
    assert (classified(name, scene.training) == scene.nearest_mean()).all()


def test_band_files_are_aligned_on_the_first(scene, log):
    blue, green, red, nir = scene.values
    coarse = green[::2, ::2]
    files = [
        write_raster("x_B2.tif", blue),
        write_raster("x_B11.tif", coarse.astype("f4"), (WEST, 20, 0, NORTH, 0, -20)),
        write_raster("x_B3.tif", np.pad(red, 3)[:, :-13], (WEST - 30, 10, 0, NORTH + 30, 0, -10)),
        write_raster(
            "x_B8A.tif", nir.repeat(2, 0).repeat(2, 1)[::-1], (WEST, 5, 0, NORTH - 600, 0, 5)
        ),
    ]
    expected = scene.nearest_mean(np.array([blue, coarse.repeat(2, 0).repeat(2, 1), red, nir]))
    expected[:, -10:] = 255
    assert (classified(files, scene.training, job=log.job) == expected).all()
    assert "4 bands: B2, B3, B8A, B11" in log.text
    assert "by averaging" in log.text and "by nearest neighbour" in log.text


def test_a_band_in_another_crs_is_reprojected(scene):
    shifted = "+proj=tmerc +lon_0=15 +k=0.9996 +x_0=0 +datum=WGS84"
    last = write_raster("b.tif", scene.values[3], (0, *TRANSFORM[1:]), shifted)
    files = [write_raster("a.tif", scene.values[:3]), last]
    assert (classified(files, scene.training) == scene.nearest_mean()).all()


@pytest.mark.parametrize(
    ("dtype", "fill", "declared"),
    [
        ("u2", 0, 0),
        ("i2", -9999, -9999),
        ("f4", 0.1, 0.1),
        ("f4", np.nan, None),
        ("f4", np.inf, None),
        ("f4", -3.4e38, None),
        ("f8", -9.2e18, None),
        ("f4", np.nan, np.nan),
    ],
)
def test_nodata_in_one_band_is_never_trained_on_or_mapped(scene, log, dtype, fill, declared):
    values = scene.values.astype(dtype)
    values[2, :7] = fill
    result = classified(
        write_raster("a.tif", values, NoDataValue=declared), scene.training, job=log.job
    )
    assert (result[:7] == 255).all() and (result[7:] == scene.nearest_mean()[7:]).mean() > 0.98
    assert "forest 140, urban 140, water 140" in log.text and "on nodata: 60" in log.text


def test_alpha_masks_but_a_fourth_band_flagged_as_alpha_is_data(scene):
    values = (scene.values // 8).astype(np.uint8)
    assert info(write_raster("rgbn.tif", values))["bands"][3]["colorInterpretation"] == "Alpha"
    assert (classified("rgbn.tif", scene.training) == scene.nearest_mean(values)).all()
    values[3], values[3, 50:] = 255, 0
    result = classified(write_raster("rgba.tif", values), scene.training)
    assert (result[50:] == 255).all() and (result[:50] == scene.nearest_mean(values[:3])[:50]).all()


def test_a_mask_band_masks(scene):
    write_raster("a.tif", scene.values)
    with gdal_errors(), gdal.Open("a.tif", gdal.GA_Update) as dataset:
        dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
        dataset.GetRasterBand(1).GetMaskBand().WriteArray(np.full((50, 90), 255))
    assert ((classified("a.tif", scene.training) == 255).all(axis=1) == (np.arange(60) >= 50)).all()


def test_useless_bands_are_dropped_and_the_model_remembers(scene, log):
    nearly_constant = np.ones((60, 90))
    nearly_constant[-1, -1] = 2
    extra = [
        np.zeros((60, 90)),
        np.full((60, 90), 7),
        scene.values[0],
        scene.values[1] * 9,
        nearly_constant,
    ]
    flags = [None] * 7 + [{"bbl": "0"}, None]
    values = np.vstack([scene.values, extra]).astype("u2")
    image = write_raster("a.tif", values, options=SMALL_TILES, NoDataValue=0, Metadata=flags)
    assert (classified(image, scene.training, job=log.job) == scene.nearest_mean()).all()
    for reason in ("everywhere: band 5.", "constant: band 6.", "band 1: band 7.", "bad: band 8."):
        assert reason in log.text
    assert ": band 9" not in log.text


def test_scale_and_offset_are_honoured(scene):
    scales, offsets = [1e-4, 1e-4, 3e-4, 5e-5], [-0.1, 1e6, 0, 0.3]
    image = write_raster("a.tif", scene.values, Scale=scales, Offset=offsets)
    assert (
        classified(image, scene.training) == scene.nearest_mean((scene.values.T * scales).T)
    ).all()


@pytest.mark.parametrize(
    "transform", [None, (WEST, 8, 6, NORTH, 6, -8), (WEST, 10, 0, NORTH, 0, 25)]
)
def test_unreferenced_rotated_and_south_up_grids(scene, transform):
    image = write_raster("a.tif", scene.values, transform)
    labels = write_raster("labels.tif", scene.truth * scene.trained, transform)
    assert (classified(image, labels) == scene.nearest_mean()).all()
    assert info("map.tif").get("geoTransform") == info(image).get("geoTransform")


def test_the_map_file(scene):
    model = train(scene.image, scene.training, "class", "minimumdistance", threshold=200, seed=5)
    areas = model.classify(scene.image, "map.tif")
    described, codes = info("map.tif"), read_raster("map.tif")
    band, record = described["bands"][0], json.loads(described["metadata"][""]["SPECTRACOVER"])
    assert (band["type"], band["noDataValue"], band["block"]) == ("Byte", 255, [256, 256])
    assert described["metadata"]["IMAGE_STRUCTURE"]["COMPRESSION"] == "DEFLATE"
    assert (
        band["categories"][1:4] == list(scene.names) and band["categories"][254] == "Unclassified"
    )
    red, _, blue, _ = band["colorTable"]["entries"][3]
    assert blue > 3 * red, "water is blue"
    assert (record["method"], record["seed"], record["imagery"]) == (
        "minimumdistance",
        5,
        ["image.tif"],
    )
    assert record["parameters"]["threshold"] == 200 and str(scene.image.parent) not in str(record)
    assert [(area.code, area.pixels) for area in areas] == [
        (c, (codes == c).sum()) for c in (1, 2, 3, 254)
    ]
    assert sum(area.hectares for area in areas) == pytest.approx(54 / 0.9996**2, rel=1e-5)


def test_no_secret_goes_into_a_map():
    assert display_name("/vsicurl/https://me:pw@example.org/a/b.tif?sig=x/y") == "b.tif"
    assert display_name("PG:dbname=a password=secret table=b") == "PG raster"
    assert display_name("/vsicurl?header.Key=secret&url=x") == "vsicurl"


@pytest.mark.parametrize("method", ALL_METHODS)
def test_confidence_and_rule_bands_agree_with_the_map(scene, method):
    values = scene.values.copy()
    values[0, 40:, :20] = 0
    image = write_raster("a.tif", values, NoDataValue=0)
    plain = classified(image, scene.training, method=method)
    model = train(image, scene.training, "class", method)
    model.classify(image, "map.tif", confidence="c.tif", rules="r.tif")
    valid, rules, confidence = plain != 255, read_raster("r.tif"), read_raster("c.tif")
    assert (read_raster("map.tif") == plain).all()
    assert np.isnan(rules[:, ~valid]).all() and np.isnan(confidence[:, ~valid]).all()
    ranked = np.sort(rules[:, valid], axis=0)
    classifier, labelled = model._trained.classifier, plain[valid] != 254
    ranked = ranked[::-1] if classifier.higher_rule_wins else ranked
    if classifier.rule in ("probability", "share of votes"):
        np.testing.assert_allclose(ranked.sum(axis=0), 1, atol=1e-4)
    assert (np.choose(plain[valid] - 1, rules[:, valid], mode="clip") == ranked[0])[labelled].all()
    np.testing.assert_allclose(
        confidence[:, valid], [ranked[0], abs(ranked[0] - ranked[1])], atol=1e-4
    )
    assert [band["description"] for band in info("r.tif")["bands"]] == list(scene.names)


def test_masks_and_extents(scene):
    model = train(scene.image, scene.training, "class", "minimumdistance")
    expected = scene.nearest_mean()
    inside = np.zeros((60, 90), np.uint8)
    inside[10:30, 20:70] = 9
    for mask in (write_raster("m.tif", inside), write_vector("m.gpkg", [(box(20, 10, 50, 20), 1)])):
        model.classify(
            scene.image, "map.tif", mask=mask, extent=(WEST + 105, 0, WEST + 500, NORTH - 50)
        )
        assert (read_raster("map.tif") == np.where(inside, expected, 255)[5:, 10:50]).all()
        assert info("map.tif")["geoTransform"] == [WEST + 100, 10, 0, NORTH - 50, 0, -10]


def test_overwriting_a_map_removes_what_described_the_old_one(scene):
    classified(scene.image, scene.training)
    for stale in ("map.qml", "map.tif.ovr"):
        Path(stale).write_text("old")
    classified(scene.image, scene.training, "code")
    assert files_here() == ["map.tif", "map.tif.aux.xml"]
    assert info("map.tif")["bands"][0]["categories"][1] == "1"


def zone_hectares(south, north, degrees):
    """The closed form for the area between two parallels on WGS 84."""
    a, e = 6378137, 0.0818191908426215
    sines = np.sin(np.radians([south, north]))
    q = sines / (1 - (e * sines) ** 2) + np.arctanh(e * sines) / e
    return a**2 * (1 - e**2) * np.radians(degrees) * (q[1] - q[0]) / 2 / 1e4


def mercator(latitude):
    return 6378137 * math.asinh(math.tan(math.radians(latitude)))


@pytest.mark.parametrize(
    ("crs", "bounds", "top_half"),
    [
        (4326, (10, 40, 30, 70), zone_hectares(55, 70, 20)),
        (4326, (-180, -90, 180, 90), zone_hectares(0, 90, 360)),
        (
            3857,
            (0, 2 * mercator(60) - mercator(62), 111319.4908, mercator(62)),
            zone_hectares(60, 62, 1),
        ),
        (3035, (3e6, 2e6, 5e6, 4e6), 2e8),
        ("+proj=aea +lat_1=30 +lat_2=45 +datum=WGS84 +units=ft", (0, 4e6, 1e4, 4.02e6), 929.0304),
    ],
)
def test_hectares_are_true_ground_areas(crs, bounds, top_half):
    west, south, east, north = bounds
    with gdal_errors():
        wkt = crs_of(crs).ExportToWkt()
    grid = Grid(400, 300, (west, (east - west) / 400, 0, north, 0, (south - north) / 300), wkt)
    halves = (np.arange(300) >= 150).astype(np.uint8).repeat(400)
    assert GroundAreas(grid).tally(grid.whole, halves, 2).hectares[0] == pytest.approx(
        top_half, rel=1e-4
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"output": "map.gpkg"}, "must end in .tif"),
        ({"output": "a.tif"}, "is also an input"),
        ({"output": "link.tif"}, "is also an input"),
        ({"output": "a.tif/map.tif"}, "Cannot write"),
        ({"rules": "map.tif"}, "Two outputs"),
        ({"extent": (0, 0, 1, 1)}, "outside the imagery"),
        ({"mask": "zeros.tif"}, "nothing to map"),
        ({"mask": "a.tif"}, "has 4 bands, but a mask"),
        ({"imagery": "cut.tif"}, "Cannot read .*cut.tif"),
        ({"imagery": "missing.tif"}, "Cannot open the raster 'missing.tif'"),
        ({"imagery": "complex.tif"}, "complex values"),
        ({"imagery": ["a.tif", "far.tif"]}, "'far.tif' does not overlap"),
        ({"imagery": []}, "No imagery"),
        ({"imagery": np.zeros((3, 3))}, "Expected a path or a QGIS layer"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_the_earlier_map(scene, arguments, message):
    image = write_raster("a.tif", scene.values)
    write_raster("zeros.tif", scene.truth * 0)
    write_raster("complex.tif", scene.values.astype("c8"))
    write_raster("far.tif", scene.truth, (0, *TRANSFORM[1:]))
    Path("cut.tif").write_bytes(image.read_bytes()[:30_000])
    Path("link.tif").symlink_to(image)
    model = train(image, scene.training, "class")
    model.classify(image, "map.tif")
    before = {name: Path(name).read_bytes() for name in files_here()}
    with pytest.raises(SpectracoverError, match=message):
        model.classify(**{"imagery": "a.tif", "output": "map.tif", **arguments})
    assert {name: Path(name).read_bytes() for name in files_here()} == before


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("limit", [100, 2000, 4500, 20_000, 50_000])
def test_a_failed_write_leaves_the_earlier_map(scene, limit, threads):
    resource = pytest.importorskip("resource")
    model = train(scene.image, scene.training, "class")
    model.classify(scene.image, "map.tif")
    before, limits = Path("map.tif").read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limits[1]))
    try:
        with pytest.raises(SpectracoverError, match="Cannot write"):
            model.classify(scene.image, "map.tif", rules="rules.tif", job=Job(threads=threads))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files_here() == ["map.tif", "map.tif.aux.xml"] and Path("map.tif").read_bytes() == before


def test_a_cancel_leaves_nothing(scene):
    image = write_raster("a.tif", scene.values, options=SMALL_TILES)
    seen = [0]
    job = Job(on_progress=seen.append, is_cancelled=lambda: seen[-1] > 0.5, window_pixels=256)
    with pytest.raises(Cancelled):
        train(image, scene.training, "class").classify(image, "map.tif", rules="r.tif", job=job)
    assert files_here() == ["a.tif"] and seen == sorted(seen) and seen[-1] < 0.6


def test_a_cancel_reaches_a_window_that_is_still_running():
    started = threading.Event()

    def endless(window):
        started.set()
        while True:
            checkpoint()

    with (
        pytest.raises(Cancelled),
        map_windows(endless, [1, 2, 3], Job(is_cancelled=started.is_set)) as results,
    ):
        list(results)
    assert not our_threads()


def test_imagery_without_information_is_refused(scene):
    with pytest.raises(InputError, match=r"Every band of 'a\.tif' is (constant|nodata)"):
        train(write_raster("a.tif", scene.values * 0), scene.training, "class")


def test_an_averaged_pixel_with_no_data_in_it_takes_none_from_its_neighbour(scene):
    fine = np.ones((180, 270), "u2")
    fine[:30, :30] = 9
    fine = write_raster("fine.tif", fine, (WEST, 10 / 3, 0, NORTH, 0, -10 / 3), NoDataValue=9)
    with Reader(stack_rasters([read_bands(scene.image), read_bands(fine)], Job())) as reader:
        assert reader.read(Window(0, 0, 90, 60)).missing().sum() == 100

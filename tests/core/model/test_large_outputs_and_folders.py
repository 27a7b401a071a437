"""Overviews, Cloud-Optimised GeoTIFF, and folders of scenes."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, box, gdal_errors, info, read_raster, write_raster, write_vector
from osgeo import gdal

from spectracover.api import Cancelled, InputError, Job, load_model, stack_bands, train
from spectracover.core.raster.grid import Grid
from spectracover.core.raster.writer import Writer


@pytest.fixture(scope="module")
def model(scene):
    return train(scene.image, scene.training, "class")


@pytest.fixture
def scenes(scene):
    Path("scenes").mkdir()
    for at, name in enumerate("abc"):
        place = (WEST + 900 * at, 10, 0, NORTH, 0, -10)
        write_raster(f"scenes/{name}.tif", np.roll(scene.values, 9 * at, axis=2), place)
    Path("scenes/notes.txt").write_text("Not a scene.")
    return Path("scenes")


@gdal_errors()
def overviews(path, number=1):
    with gdal.Open(str(path)) as dataset:
        band = dataset.GetRasterBand(number)
        return [band.GetOverview(at).ReadAsArray() for at in range(band.GetOverviewCount())]


def names(paths):
    return "".join(path.name[0] for path in paths)


@pytest.mark.parametrize("size", [(4500, 1), (700, 256), (333, 50)])
def test_overviews_hold_the_pixels_under_their_centres(size):
    grid = Grid(4099, 1031 if size[1] > 1 else 21)
    values = np.random.default_rng(0).integers(0, 5, (2, *grid.whole.shape), np.uint8)
    with Writer(Path("map.tif"), grid, ["a", "b"], values.dtype, 255, {}, 2) as writer:
        for at in grid.windows(*size):
            writer.write(at, values[:, at.row : at.bottom, at.col : at.right])
    assert (read_raster("map.tif") == values).all()
    assert [level.shape[1] for level in overviews("map.tif")] == [1025, 513, 257]
    for level in overviews("map.tif", 2):
        rows, cols = (
            ((np.arange(few) + 0.5) * many / few).astype(int)
            for few, many in zip(level.shape, grid.whole.shape)
        )
        assert (level == values[1][np.ix_(rows, cols)]).all()


def test_a_cloud_optimized_map_keeps_its_pixels_legend_and_overviews(scene, model, run):
    wide, cache = write_raster("wide.tif", np.tile(scene.values, 24)), gdal.GetCacheMax()
    model.classify(wide, "plain.tif", confidence="plain_c.tif")
    given = {"INPUT": wide, "MODEL": model.save("m.scmodel"), "OUTPUT_CONFIDENCE": "cloud_c.tif"}
    run("applymodel", **given, CLOUD_OPTIMIZED=True, OUTPUT="cloud.tif")
    for plain, cloud in (("plain.tif", "cloud.tif"), ("plain_c.tif", "cloud_c.tif")):
        assert info(cloud)["metadata"]["IMAGE_STRUCTURE"]["LAYOUT"] == "COG"
        assert info(cloud)["metadata"][""] == info(plain)["metadata"][""]
        assert (read_raster(cloud) == read_raster(plain)).all()
        assert (overviews(cloud)[0] == overviews(plain)[0]).all()
    before, after = (info(name)["bands"][0] for name in ("plain.tif", "cloud.tif"))
    assert all(before[key] == after[key] for key in ("categories", "colorTable", "noDataValue"))
    with gdal_errors(), gdal.Open("cloud.tif") as dataset:
        assert dataset.GetRasterBand(1).GetDefaultRAT().GetValueAsString(2, 1) == "water"
    assert gdal.GetCacheMax() == cache and not list(Path().glob(".spectracover*"))


def test_a_small_map_has_no_overviews(scene, model):
    model.classify(scene.image, "map.tif")
    assert overviews("map.tif") == []


def test_a_rerun_maps_only_what_changed(scene, scenes, model):
    made = model.classify_folder(scenes, "scenes/maps", confidence=True)
    for name, path in zip("abc", made.mapped):
        model.classify(scenes / f"{name}.tif", "one.tif")
        assert (read_raster(path) == read_raster("one.tif")).all()

    def rerun(model=load_model(model.save("m.scmodel")), confidence=True):  # noqa: B008
        return names(model.classify_folder(scenes, "scenes/maps", confidence=confidence).mapped)

    assert rerun() == ""
    write_raster("scenes/b.tif", scene.values, (WEST + 900, 10, 0, NORTH, 0, -10))
    Path("scenes/maps/c_confidence.tif").unlink()
    assert rerun() == "bc"
    Path("scenes/maps/a_map.tif").write_text("damaged")
    assert rerun() == "a"
    assert rerun(train(scene.image, scene.training, "class", "mahalanobis")) == "abc"


def test_a_cancel_or_a_bad_scene_keeps_the_finished_maps(scenes, model, run):
    with pytest.raises(Cancelled):
        model.classify_folder(scenes, "maps", job=Job(is_cancelled=Path("maps/a_map.tif").exists))
    Path("scenes/b.tif").rename("b.tif")
    Path("scenes/b.tif").write_text("half a download")
    with pytest.raises(InputError, match=r"mapped: 1; already finished: 1; failed: 1.*'b.tif'"):
        model.classify_folder(scenes, "maps")
    shutil.move("b.tif", "scenes/b.tif")
    given = {"FOLDER": scenes, "MODEL": model.save("m.scmodel"), "OUTPUT": Path("maps")}
    made = run("applymodeltofolder", **given)
    assert (made["MAPPED"], made["SKIPPED"]) == (1, 2)
    assert names(sorted(Path(made["OUTPUT"]).glob("*.tif"))) == "abc"


def test_scenes_outside_the_mask_get_no_map(scenes, model, log):
    mask = write_vector("country.gpkg", [(box(50, 0, 80, 60), 1)])
    assert names(model.classify_folder(scenes, "maps", mask=mask, job=log.job).mapped) == "ab"
    assert "'c.tif': It gets no map" in log.text


def test_a_folder_of_band_files_is_one_scene(scene, model):
    Path("scenes/June 2.1").mkdir(parents=True)
    for name, values in zip(model.bands, scene.values):
        write_raster(f"scenes/June 2.1/{name}.tif", values)
    model.classify(scene.image, "one.tif")
    model.classify_folder("scenes", "maps")
    assert (read_raster("maps/June 2.1_map.tif") == read_raster("one.tif")).all()
    assert len(model.classify_folder("scenes", "maps").skipped) == 1


def test_folders_that_cannot_work_are_refused(scenes, model):
    shutil.copy("scenes/a.tif", "scenes/A.tiff")
    for folder, output, message in (
        ("missing", "maps", "not a folder"),
        (scenes, scenes, "folder of their own"),
        (scenes, "maps", "the same map"),
    ):
        with pytest.raises(InputError, match=message):
            model.classify_folder(folder, output)


def test_a_stack_from_the_api_is_clipped_to_polygons(scene):
    stack_bands(
        scene.image, "part.vrt", mask=write_vector("area.gpkg", [(box(5.2, 7.2, 19.6, 9.6), 1)])
    )
    assert (read_raster("part.vrt") == scene.values[:, 7:17, 5:25]).all()


@pytest.mark.parametrize(("levels", "compression"), [(2**24, None), (4, "DEFLATE")])
def test_large_floats_are_compressed_only_if_that_saves_much(levels, compression, monkeypatch):
    monkeypatch.setattr("spectracover.core.raster.writer.LARGE_BYTES", 1000)
    values = (np.random.default_rng(0).integers(0, levels, (2, 300, 2100)) / levels).astype("f4")
    grid = Grid(2100, 300, (WEST, 10, 0, NORTH, 0, -10), "")
    with Writer(Path("floats.tif"), grid, ["a", "b"], values.dtype, np.nan, {"A": "b"}) as writer:
        for window in grid.windows(700, 256):
            writer.write(window, values[:, window.row : window.bottom, window.col : window.right])
    described = info("floats.tif")
    assert described["metadata"]["IMAGE_STRUCTURE"].get("COMPRESSION") == compression
    assert described["metadata"][""]["A"] == "b" and described["bands"][1]["overviews"]
    assert (read_raster("floats.tif") == values).all()


def test_a_cancel_does_not_wait_for_the_rest_of_an_uncompressed_file():
    grid, values = Grid(8192, 4096, (WEST, 10, 0, NORTH, 0, -10), ""), np.random.default_rng(0)
    writer = Writer(Path("floats.tif"), grid, ["a"], np.dtype("f4"), np.nan, {})
    with pytest.raises(Cancelled), writer:
        writer.write(grid.windows(256, 256)[0], values.normal(size=(256, 256)).astype("f4"))
        raise Cancelled
    with Path("floats.tif").open("rb") as file:
        file.seek(60 * 2**20)
        assert not any(file.read(4096))

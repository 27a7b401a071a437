"""Stacking downloads. The products are simulated, and the results are read with GDAL alone."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    NORTH,
    WEST,
    box,
    classified,
    gdal_errors,
    info,
    read_raster,
    write_raster,
    write_vector,
)
from osgeo import gdal
from products import CLEAR, group, landsat, numbers, sentinel

from spectracover.api import stack_bands, train
from spectracover.core.errors import InputError, OutputError
from spectracover.core.job import Job
from spectracover.core.outputs import Outputs
from spectracover.core.raster.products.stacking import stack_downloads


@gdal_errors()
def values_in(path):
    """Each band by its name, scaled, with NaN where it is nodata or masked."""
    found = {}
    with gdal.Open(str(path)) as dataset:
        for band in map(dataset.GetRasterBand, range(1, dataset.RasterCount + 1)):
            raw = band.ReadAsArray()
            hidden = (band.GetMaskBand().ReadAsArray() == 0) | (raw == band.GetNoDataValue())
            found[band.GetDescription()] = np.where(
                hidden, np.nan, raw * band.GetScale() + band.GetOffset()
            )
    return found


def stacked(*inputs, job=None, **options):
    with Outputs() as outputs:
        stack_downloads(inputs, job or Job(), **options).save(outputs, "stack.vrt")
    return values_in("stack.vrt")


def gaps(values):
    return [tuple(at) for at in np.argwhere(np.isnan(values)).tolist()]


def assert_same(first, second):
    assert list(first) == list(second)
    np.testing.assert_allclose(list(first.values()), list(second.values()))


def test_landsat_level_2_becomes_masked_surface_reflectance():
    bands = stacked(landsat())
    assert list(bands) == [f"B{n}" for n in range(1, 8)]
    np.testing.assert_allclose(bands["B4"][2:], numbers(4)[2:] * 0.0000275 - 0.2)
    assert gaps(bands["B7"]) == [(0, 0), (1, 0), (1, 1), (1, 2), (1, 3)]
    red = info("stack.vrt")["bands"][3]
    assert (red["metadata"][""]["wavelength"], red["colorInterpretation"]) == ("655", "Red")
    bands = stacked(landsat(), mask_clouds=False, thermal=True)
    assert gaps(bands["B1"]) == [(0, 0)]
    np.testing.assert_allclose(bands["B10"][2:], numbers(8)[2:] * 0.00341802 + 149)


def test_landsat_level_1_becomes_reflectance_with_or_without_haze(log):
    mtl = landsat(level="L1TP")
    bands = stacked(mtl)
    assert list(bands) == [f"B{n}" for n in range(1, 8)]
    np.testing.assert_allclose(bands["B5"][2:], (numbers(5)[2:] * 2e-5 - 0.1) / 0.5)
    clear = stacked(mtl, dark_object=True, thermal=True)
    np.testing.assert_allclose(clear["B5"], bands["B5"] - np.nanmin(bands["B5"]) + 0.01)
    np.testing.assert_allclose(clear["B10"][2:], numbers(10)[2:] * 3.8e-4 + 0.1, rtol=1e-4)
    assert_same(stacked(landsat("other"), dark_object=True, job=log.job), stacked("other"))
    assert "already corrected" in log.text


def test_every_form_of_a_landsat_download_gives_the_same():
    expected = stacked(mtl := landsat("a b/é"))
    files = sorted(mtl.parent.glob("*.TIF"))
    archives = [
        shutil.make_archive("download", form, mtl.parent) for form in ("tar", "gztar", "zip")
    ]
    for inputs in (
        ["a b/é/"],
        ["a b"],
        [mtl.with_suffix(".xml")],
        files,
        files[::-1],
        *zip(archives),
    ):
        assert_same(stacked(*inputs), expected)
    mtl.unlink()
    write_raster("a b/é/map.tif", numbers(0))
    assert_same(stacked("a b/é"), expected)


def test_a_stack_moves_with_its_folder():
    expected = stacked(landsat())
    Path("moved").mkdir()
    for name in ("landsat", "stack.vrt"):
        shutil.move(name, "moved")
    assert_same(values_in("moved/stack.vrt"), expected)


def test_dates_are_stacked_in_order_with_the_clouds_of_each():
    bands = stacked(
        landsat("late", day="20220801", west=WEST + 60), landsat("early"), bands="nir, 4"
    )
    assert list(bands) == ["2022-01-29 B5", "2022-01-29 B4", "2022-08-01 B5", "2022-08-01 B4"]
    np.testing.assert_allclose(bands["2022-08-01 B4"][2:, 2:], numbers(4)[2:, :-2] * 2.75e-5 - 0.2)
    assert np.isnan(bands["2022-01-29 B4"][1]).tolist() == [True] * 4 + [False] * 8
    assert np.isnan(bands["2022-08-01 B4"][1]).tolist() == [True] * 6 + [False] * 6


def test_sentinel_level_2a_from_folder_zip_or_band_files():
    bands = stacked(safe := sentinel())
    assert " ".join(bands) == "B1 B2 B3 B4 B5 B6 B7 B8 B8A B11 B12"
    np.testing.assert_allclose(bands["B4"][2:], (numbers(3, 24, 1200)[2:] - 1003) / 1e4)
    doubled = numbers(11, 12, 1200).repeat(2, 0).repeat(2, 1)
    np.testing.assert_allclose(bands["B11"][2:], (doubled[2:] - 1011) / 1e4)
    assert [col // 2 for row, col in gaps(bands["B2"]) if row + col % 2 == 0] == [0, 1, 3, 8, 9, 10]
    assert not np.isnan(bands["B2"][2:]).any()
    archive = shutil.make_archive("download", "zip", ".", safe.name)
    files = [file for file in safe.rglob("T*.jp2") if "B09" not in file.name]
    for inputs in ([archive], [safe / "MTD_MSIL2A.xml"], files):
        assert_same(stacked(*inputs), bands)
    coarse = stacked(safe, resolution=20)
    np.testing.assert_allclose(coarse["B4"][1:], (numbers(3, 12, 1200)[1:] - 1003) / 1e4)
    averaged = numbers(7, 24, 1200).reshape(12, 2, 12, 2).mean(axis=(1, 3))
    np.testing.assert_allclose(coarse["B8"][1:], (averaged[1:] - 1007) / 1e4, atol=0.51e-4)


@pytest.mark.parametrize(("baseline", "offset"), [("02.09", 0), ("04.00", 1001)])
def test_sentinel_level_1c_has_an_offset_from_baseline_4(baseline, offset):
    safe = sentinel("1C", baseline)
    assert " ".join(stacked(safe / "manifest.safe")) == "B1 B2 B3 B4 B5 B6 B7 B8 B8A B11 B12"
    bands = stacked(safe, bands=["B02", "B10"])
    np.testing.assert_allclose(bands["B2"][:18], (numbers(1, 24, 1200)[:18] - offset) / 1e4)
    assert np.isnan(bands["B10"][20, ::6]).tolist() == [True, True, False, False]


@pytest.mark.parametrize(
    ("name", "flags", "nodata"),
    [
        ("HLS.L30.Fmask", [64, 96, 66, 72, 255], None),
        ("Fmask", [64, 96, 66, 72, 255], None),
        ("scene_Fmask4", [1, 3, 2, 4, 255], None),
        ("fmask", [1, 4, 2, 3, 0], 0),
        ("LC08_01_T1_BQA", [2720, 3744, 2800, 2976, 1], None),
        ("QA60", [0, 0, 1024, 2048, 1024], None),
    ],
)
def test_other_cloud_masks(name, flags, nodata):
    mask = write_raster(f"{name}.tif", np.array([flags], "u2"), NoDataValue=nodata)
    bands = stacked(write_raster("red.tif", np.ones((1, 5), "u2")), mask)
    assert gaps(bands["red"]) == [(0, 2), (0, 3), (0, 4)]


def test_loose_files_take_a_sensor_a_scale_and_their_natural_order():
    files = [write_raster(f"{name}.tif", numbers(0)) for name in ("B11", "B2", "B8A", "B8", "dem")]
    bands = stacked(*files, scale=1e-4, offset=-0.1)
    assert list(bands) == ["B2", "B8", "B8A", "B11", "dem"]
    np.testing.assert_allclose(bands["B8"], bands["dem"] / 1e4 - 0.1)
    image = write_raster("image.tif", [numbers(n) for n in range(7)])
    assert " ".join(stacked(image, sensor="landsat-tm")) == "blue green red nir swir1 swir2"


def test_faults_are_named():
    mtl = landsat()
    Path("empty").mkdir()
    Path("unnamed").mkdir()
    for name in ("image", "labels"):
        write_raster(f"unnamed/{name}.tif", numbers(0))
    Path("cut.zip").write_bytes(b"PK\3\4")
    tiles = [write_raster(f"{tile}_B2.tif", numbers(0)) for tile in ("east", "west")]
    for inputs, options, message in [
        (["empty"], {}, "no product and no band files"),
        (["unnamed"], {}, "do not say which are bands"),
        ([mtl], {"bands": "1-3"}, "no band '1-3'"),
        (["cut.zip"], {}, "missing or damaged"),
        (["lost_MTL.txt"], {}, "lost_MTL.txt"),
        (tiles, {}, "Several files hold B2"),
        ([mtl], {"bands": "B8"}, "no band 'B8'. Choose from B1, B2"),
        ([mtl], {"resolution": 1e-4}, "units of the imagery's CRS"),
        ([mtl, landsat("far", day="20220801", west=WEST + 9000)], {}, "does not overlap"),
    ]:
        with pytest.raises(InputError, match=message):
            stacked(*inputs, **options)
    mtl.write_text(mtl.read_text()[:2000])
    with pytest.raises(InputError, match="cut short"):
        stacked(mtl)


def test_a_product_is_imagery_for_the_api_and_its_stack_for_the_toolbox(run):
    from qgis.core import QgsProject, QgsRasterLayer

    archive = shutil.make_archive("download", "tar", landsat().parent)
    labels = write_vector("labels.gpkg", [(box(0, 6, 9, 3), "a"), (box(21, 30, 9, 3), "b")])
    direct = classified(archive, labels)
    assert (direct[1, :4] == 255).all() and set(direct[2:].ravel()) == {1, 2}
    path = run("stackbands", INPUT=archive, OUTPUT="TEMPORARY_OUTPUT")["OUTPUT"]
    layer = QgsRasterLayer(path)
    assert layer.dataProvider().sample(layer.extent().center(), 4)[0] == pytest.approx(
        numbers(4)[6, 6] * 2.75e-5 - 0.2
    )
    run("minimumdistance", INPUT=layer, TRAINING=labels, CLASS_FIELD="class", OUTPUT="out.tif")
    assert (read_raster("out.tif") == direct).all()
    extent = f"{WEST + 60},{WEST + 150},{NORTH - 90},{NORTH} [EPSG:32633]"
    run("stackbands", load=True, FOLDER=Path("landsat"), EXTENT=extent, OUTPUT="part.vrt")
    [loaded] = QgsProject.instance().mapLayers().values()
    assert loaded.renderer().usesBands()[:3] == [4, 3, 2]
    np.testing.assert_allclose(values_in("part.vrt")["B2"], values_in(path)["B2"][:3, 2:5])


def test_no_output_replaces_a_stack_or_a_file_that_it_resamples(scene):
    fine = write_raster(
        "a & b.tif", scene.truth.repeat(2, 0).repeat(2, 1), (WEST, 5, 0, NORTH, 0, -5)
    )
    stacked(scene.image, fine)
    with pytest.raises(OutputError, match="also an input"):
        stacked("stack.vrt")
    with pytest.raises(OutputError, match="also an input"):
        train("stack.vrt", scene.training, "class").classify("stack.vrt", fine)


def test_polygons_clip_a_stack(run, scene):
    corners = [(10, 5), (50.2, 5), (10, 45.2), (10, 5)]
    ring = ",".join(f"{WEST + 10 * col} {NORTH - 10 * row}" for col, row in corners)
    shapes = [(f"POLYGON(({ring}))", "a"), (box(12, 6, 50, 2), "overlaps"), (None, "empty")]
    with gdal_errors():
        gdal.VectorTranslate(
            "area.gpkg", write_vector("a.gpkg", shapes), dstSRS="EPSG:4326"
        ).Close()
    run("stackbands", INPUT=scene.image, MASK=Path("area.gpkg"), OUTPUT="part.vrt")
    with gdal_errors():
        gdal.Warp(
            "whole.tif", "part.vrt", outputBounds=(WEST, NORTH - 600, WEST + 900, NORTH)
        ).Close()
    rows, cols = np.indices(scene.truth.shape)
    inside = (cols >= 10) & (rows >= 5) & (rows + cols <= 54)
    inside[6:8, 12:62] = True
    assert (read_raster("whole.tif") == scene.values * inside).all()
    assert max(info("part.vrt")["size"]) <= 54
    labels = write_vector("t.gpkg", [(box(12, 9, 3, 3), "a"), (box(35, 9, 3, 3), "b")])
    scripted = stack_bands(scene.image, "scripted.vrt", mask="area.gpkg")
    assert (classified(scripted, labels) != 255).sum() == inside.sum()


def test_an_mtl_file_from_before_2012():
    name = "L71092085_08520100315"
    bands = {n: f"B{n:0<2}" for n in ["1", "2", "3", "4", "5", "61", "62", "7", "8"]}
    entries = {"SPACECRAFT_ID": '"Landsat7"', "SENSOR_ID": '"ETM+"', "SUN_ELEVATION": 30}
    entries["ACQUISITION_DATE"] = "2010-04-05"  # when the sun is 1 astronomical unit away
    for number, ending in bands.items():
        write_raster(f"{name}_{ending}.TIF", np.full((3, 3), 128, "u1"))
        entries[f"BAND{number}_FILE_NAME"] = f'"{name}_{ending}.TIF"'
        limits = {"LMAX": 241.1, "LMIN": -5.1, "QCALMAX": 255.0, "QCALMIN": 1.0}
        entries |= {f"{key}_BAND{number}": value for key, value in limits.items()}
    Path(f"{name}_MTL.txt").write_text(group("L1_METADATA_FILE", entries))
    found = stacked(f"{name}_MTL.txt")
    assert " ".join(found) == "B1 B2 B3 B4 B5 B7"
    assert found["B4"][0, 0] == pytest.approx(np.pi * 118 / 1039 / 0.5, rel=1e-3)
    assert stacked(f"{name}_MTL.txt", thermal=True)["B6"][0, 0] == pytest.approx(118)


@pytest.mark.parametrize("resolution", [15, 90])
def test_a_stack_keeps_its_clouds_when_it_is_resampled(resolution):
    mtl = landsat()
    flags = np.full((12, 12), CLEAR, "u2")
    flags[6:, 6:] = flags[0, 11] = 22280
    write_raster(str(mtl).replace("MTL.txt", "QA_PIXEL.TIF"), flags, (WEST, 30, 0, NORTH, 0, -30))
    direct = np.isnan(stacked(mtl, resolution=resolution)["B2"])
    stacked(mtl)
    again = np.isnan(stacked(Path("stack.vrt").rename("first.vrt"), resolution=resolution)["B2"])
    half = 180 // resolution
    for hidden in (direct, again):
        assert hidden[half:, half:].all() and not hidden[half:, :half].any() and hidden[0, -1]
    fine = write_raster("fine.tif", numbers(0, 36))
    labels = write_vector("t.gpkg", [(box(0, 6, 9, 3), "a"), (box(3, 30, 9, 3), "b")])
    assert (classified([fine, "first.vrt"], labels)[18:, 18:] == 255).all()


def test_a_band_that_a_sentinel_download_lacks_is_named(log):
    next((safe := sentinel()).rglob("*B11_20m.jp2")).unlink()
    assert "B11" not in stacked(safe, job=log.job)
    assert log.warnings == ["Band files missing beside 'MTD_MSIL2A.xml': B11."]

"""Settling what values mean, on simulated files and on real downloads."""

import json
import re
import tarfile
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from helpers import gdal_errors, info, read_raster, write_raster
from osgeo import gdal
from products import sentinel

from spectracover.api import stack_bands
from spectracover.core.days import day_in
from spectracover.core.raster.band_reading import read_bands

LEAF = np.reshape([0.03, 0.06, 0.04, 0.35], (4, 1, 1)) * np.linspace(0.9, 1.1, 600).reshape(20, 30)
SAND = LEAF / 10 + np.reshape([0.1, 0.15, 0.2, 0.25], (4, 1, 1))
COLOURS, NUMBERS = ["blue", "green", "red", "nir"], ["B02", "B03", "B04", "B08"]


def whole(values):
    return np.rint(values).astype(np.uint16)


def savi(values):
    return 1.5 * (values[3] - values[2]) / (values[3] + values[2] + 0.5)


@pytest.fixture
def indices(run):
    def indices(first, *others, **options):
        run(
            "spectralindices",
            INPUT=first,
            EXTRA_INPUTS=list(map(str, others)),
            OUTPUT="i.tif",
            **options,
        )
        names = [band["description"] for band in info("i.tif")["bands"]]
        return dict(zip(names, read_raster("i.tif")))

    return indices


@pytest.mark.parametrize("full", [10_000, 32_768, 65_535])
def test_an_unknown_scale_gives_ratios_only(indices, full):
    path = write_raster("a.tif", whole(LEAF * full), Description=COLOURS)
    found = indices(path)
    assert "SAVI" not in found and found["NDVI"] == pytest.approx(0.31 / 0.39, abs=2e-3)
    with pytest.raises(Exception, match="give the reflectance scale"):
        indices(path, INDICES="SAVI")
    assert indices(path, SCALE=1 / full)["SAVI"] == pytest.approx(savi(LEAF), abs=1e-3)


def test_a_sensors_scale_must_be_plausible(indices):
    assert "SAVI" not in indices(write_raster("a.tif", whole(LEAF * 65_535), Description=NUMBERS))
    drone = write_raster("drone.tif", whole(LEAF[[0, 1, 2, 2, 3]] * 32_768))
    stack = stack_bands(drone, "drone.vrt", sensor="micasense")
    for found in (indices(drone, SENSOR="micasense"), indices(stack)):
        assert found["SAVI"] == pytest.approx(savi(LEAF), abs=1e-3)


@pytest.mark.parametrize("stacked", [False, True])
@pytest.mark.parametrize(
    ("name", "truth", "full", "added"),
    [
        ("2024-06-01-00_00_2024-06-01-23_59_Sentinel-2_L2A_{}_(Raw).tiff", LEAF, 65_535, 0),
        ("HLS.S30.T33UUP.2024128T103909.v2.0.{}.tif", SAND, 10_000, 0),
        ("T33UUP_20230610T100031_{}_10m.tif", SAND, 10_000, 1000),
        ("T33UUP_20190610T100031_{}_10m.tif", SAND, 10_000, 0),
        ("T33UUP_20190610T100031_{}_10m.tif", LEAF, 10_000, 1000),
    ],
    ids=["browser", "hls", "desert with offset", "desert without", "reprocessed"],
)
def test_files_named_by_their_product(indices, name, truth, full, added, stacked):
    stored = whole(truth * full + added)
    files = [write_raster(name.format(band), each) for band, each in zip(NUMBERS, stored)]
    files = [stack_bands(files, "s.vrt")] if stacked else files
    assert indices(*files)["SAVI"] == pytest.approx(savi(truth), abs=1e-3)


def test_a_scale_alone_does_not_hide_the_offset(indices):
    path = write_raster("a.tif", whole(LEAF * 10_000 + 1000), Description=NUMBERS)
    for found in (indices(path, SCALE=1e-4), indices(stack_bands(path, "a.vrt", scale=1e-4))):
        assert found["SAVI"] == pytest.approx(savi(LEAF), abs=1e-3)
    kept = indices(stack_bands(path, "b.vrt", scale=1e-4, offset=0))
    assert kept["SAVI"] == pytest.approx(savi(LEAF + 0.1), abs=1e-3)


def test_band_files_in_their_product_are_calibrated_by_it(indices):
    safe = sentinel()
    files = [next(safe.rglob(f"*{band}_10m.jp2")) for band in NUMBERS]
    stacked = indices(stack_bands(safe, "s.vrt", mask_clouds=False))["SAVI"]
    assert indices(*files)["SAVI"][2:] == pytest.approx(stacked[2:], abs=1e-6)


def test_planetscope_radiance_needs_its_coefficients(indices):
    gains = np.reshape([1.8e-5, 1.9e-5, 2.1e-5, 3.2e-5], (4, 1, 1))
    path = write_raster("20200101_1_3B_AnalyticMS_clip.tif", whole(LEAF / gains))
    with pytest.raises(Exception, match="from radiance"):
        indices(path)
    entry = (
        "<ps:bandNumber>{}</ps:bandNumber><ps:reflectanceCoefficient>{}</ps:reflectanceCoefficient>"
    )
    text = "".join(entry.format(*pair) for pair in enumerate(gains.ravel(), 1))
    Path("20200101_1_3B_AnalyticMS_metadata_clip.xml").write_text(text)
    surface = write_raster("20200101_1_3B_AnalyticMS_SR_clip.tif", whole(LEAF * 10_000))
    for each in (path, surface):
        assert indices(each)["SAVI"] == pytest.approx(savi(LEAF), abs=1e-3)


def test_a_geotiff_keeps_its_envi_header(indices):
    path = write_raster("a.tif", whole(LEAF * 20_000))
    header = {"wavelength": "{0.48, 0.56,\n 0.66, 0.84}", "reflectance_scale_factor": "20000"}
    with gdal_errors(), gdal.Open(str(path), gdal.GA_Update) as dataset:
        dataset.SetMetadata(header, "ENVI")
    assert [band.wavelength for band in read_bands(path)] == pytest.approx([480, 560, 660, 840])
    assert indices(path)["SAVI"] == pytest.approx(savi(LEAF), abs=1e-3)


def test_snow_of_unknown_scale_is_not_mapped_as_water(run):
    values = np.vstack([LEAF, LEAF[3:] / 2])
    values[:, :14] = np.reshape([0.8, 0.8, 0.8, 0.7, 0.05], (5, 1, 1))
    given = {"INPUT": write_raster("a.tif", whole(values * 1e4), Description=[*COLOURS, "swir1"])}
    assert run("mapwater", **given, SCALE=1e-4, OUTPUT="w.tif")["WATER_SHARE"] == 0
    with pytest.raises(Exception, match="snow cannot be told"):
        run("mapwater", **given, OUTPUT="w.tif")


@pytest.mark.parametrize(
    "text",
    ["LC08_L2SP_098084_20210503_20210508_02_T1", "HLS.L30.T1.2021123T10", "2021-05-03T10:00 B4"],
)
def test_days(text):
    assert day_in(None, "B4 123456789", text) == date(2021, 5, 3)


def test_real_planetscope_with_its_picture_beside_it(indices, data):
    (folder,) = (data / "products/planetscope-radiance").glob("2017*")
    text = next(folder.glob("*metadata.xml")).read_text()
    gains = np.array(re.findall(r"Coefficient>([\d.e-]+)<", text), float)
    truth = read_raster(next(folder.glob("*MS.tif"))) * gains[:, None, None]
    for inputs in (folder, list(folder.glob("*.tif"))):
        found = indices(stack_bands(inputs, "s.vrt"))["SAVI"]
        assert found[truth[0] > 0] == pytest.approx(savi(truth)[truth[0] > 0], abs=1e-5)


def test_real_landsat_7_from_each_form_of_mtl_without_its_gap_masks(data):
    with tarfile.open(next((data / "products/landsat-c2-l1").glob("LE07*.tar"))) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            Path(Path(member.name).name).write_bytes(archive.extractfile(member).read())
    mtl = json.loads(next(Path().glob("*MTL.json")).read_text())["LANDSAT_METADATA_FILE"]
    gain = float(mtl["LEVEL1_RADIOMETRIC_RESCALING"]["REFLECTANCE_MULT_BAND_1"])
    gain /= np.sin(np.radians(float(mtl["IMAGE_ATTRIBUTES"]["SUN_ELEVATION"])))
    for form in ("txt", "xml", "json"):
        for inputs in (path := next(Path().glob(f"*MTL.{form}")), list(Path().glob("*.TIF"))):
            bands = read_bands(stack_bands(inputs, "s.vrt"))
            assert " ".join(band.name for band in bands) == "B1 B2 B3 B4 B5 B7"
            assert (bands[0].scale, bands[0].date) == (pytest.approx(gain), date(2022, 3, 10))
        path.unlink()


def test_planetscope_radiance_stays_radiance_under_a_longer_name(indices):
    path = write_raster("20200101_1_3B_AnalyticMS_utm.tif", np.float32(LEAF * 30_000))
    for each in (path, stack_bands(path, "s.vrt")):
        with pytest.raises(Exception, match="from radiance"):
            indices(each)


@pytest.mark.parametrize("values", [LEAF, (LEAF + 0.2) / 2.75e-5])
def test_landsat_files_converted_under_their_own_names_are_scaled_once(indices, values):
    name = "LC08_L2SP_098084_20210503_20210508_02_T1_SR_B{}.TIF"
    files = [write_raster(name.format(at), np.float32(each)) for at, each in enumerate(values, 2)]
    assert indices(stack_bands(files, "s.vrt"))["SAVI"] == pytest.approx(savi(LEAF), abs=1e-4)

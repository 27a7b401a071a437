import warnings
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, box, gdal_errors, info, read_raster, write_raster, write_vector
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from osgeo import gdal
from products import landsat, numbers
from series_helpers import NAMES, days_of, files_for, year_of

from spectracover import api
from spectracover.core.errors import InputError
from spectracover.core.raster.band_reading import read_bands

JOB, DAYS = api.Job().quiet(), days_of("2022-01-10", 24, 15)


@pytest.fixture(autouse=True)
def _all_cloud_is_expected():
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "All-NaN|Mean of empty")
        yield


def composite(inputs, job=JOB, **options):
    api.composite("out.tif", inputs=inputs, output_count="count.tif", job=job, **options)
    return read_raster("out.tif")


def with_nan(cube):
    return np.where(cube, cube, np.float32("nan"))


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 24), st.floats(0, 0.9), st.booleans(), st.sampled_from(["u2", "f4", "f8"]))
def test_the_median_is_exactly_numpys(count, cloud, own_gaps, dtype):
    cube = year_of(DAYS[:count], cloud, count)
    cube[:, 1] *= np.random.default_rng(0).random(cube[:, 1].shape) > 0.3 * own_gaps
    cube = (cube / (1 if dtype == "u2" else 7)).astype(dtype)
    found = composite(files_for(DAYS[:count], cube), api.Job(window_pixels=400).quiet())
    assert np.array_equal(found, np.nanmedian(with_nan(cube), axis=0), equal_nan=True)
    assert np.array_equal(read_raster("count.tif"), cube.all(axis=1).sum(axis=0))


def test_the_other_statistics():
    files = files_for(DAYS, cube := year_of(DAYS, 0.6))
    values = with_nan(cube).astype(float)
    ndvi = np.nan_to_num((values[:, 3] - values[:, 2]) / (values[:, 3] + values[:, 2]), nan=-9)
    last = (np.arange(24)[:, None, None] * (cube[:, 0] > 0)).argmax(axis=0)
    expected = {
        "mean": np.nanmean(values, axis=0),
        "percentile": np.nanpercentile(values, 80, axis=0),
        "greenest": np.take_along_axis(values, ndvi.argmax(axis=0)[None, None], 0)[0],
        "latest": np.take_along_axis(values, last[None, None], 0)[0],
    }
    for statistic, each in expected.items():
        np.testing.assert_allclose(
            composite(files[::-1], statistic=statistic, percentile=80), each, 1e-6
        )


@pytest.mark.parametrize(
    ("period", "key", "count"),
    [("month", lambda day: day.month, 12), ("season", lambda day: day.month // 3, 5)],
)
def test_periods_make_a_series_of_their_own(period, key, count):
    found = composite(files_for(DAYS, cube := year_of(DAYS)), period=period)
    keys = np.array(list(map(key, DAYS)))
    expected = [np.nanmedian(with_nan(cube[keys == each]), axis=0) for each in np.unique(keys)]
    assert np.array_equal(found, np.vstack(expected), equal_nan=True)
    assert len(read_raster("count.tif")) == count == len({b.date for b in read_bands("out.tif")})
    assert [band.label for band in read_bands("out.tif")[:4]] == ["B2", "B3", "B4", "B8"]


def test_downloads_keep_their_names_wavelengths_and_units_and_lose_their_clouds(run):
    for at, day in enumerate(("20220129", "20220301")):
        landsat(f"all/{day}", day=day, west=WEST + 120 * at)
    found = run("composite", FOLDER=Path("all"), OUTPUT="out.tif", OUTPUT_COUNT="count.tif")
    red = read_bands("out.tif")[3]
    assert (red.name, red.wavelength, red.unit_name) == ("B4", 655, "reflectance")
    assert (red.scale, red.offset, red.source.grid.width) == (2.75e-5, -0.2, 16)
    assert read_raster("count.tif")[1].tolist() == [0] * 4 + [1] * 4 + [2] * 4 + [1] * 4
    assert (read_raster("out.tif")[3, 1, 4:8] == numbers(4)[1, 4:8]).all()
    assert (found["SCENE_COUNT"], found["EMPTY_PIXELS"]) == (2, 5)


def test_dates_on_different_scales_are_brought_to_one():
    cube = year_of(DAYS[:3], 0)
    files = files_for(DAYS[:2], cube[:2], Scale=1e-4)
    files += files_for(DAYS[2:3], cube[2:] + 1000, Scale=1e-4, Offset=-0.1)
    np.testing.assert_allclose(composite(files), np.median(cube, axis=0) / 1e4, 1e-6)


def test_tiles_of_one_day_are_one_view_where_they_overlap():
    cube = year_of(DAYS[:3], 0.1)
    files = [
        write_raster(
            f"{name}_{day}.tif",
            image[..., start : start + 20],
            (WEST + 10 * start, 10, 0, NORTH, 0, -10),
            NoDataValue=0,
        )
        for day, image in zip(DAYS, cube)
        for name, start in (("east", 10), ("west", 0))
        if (name, day) != ("west", DAYS[1])
    ]
    cube[1, ..., :10] = 0
    assert np.array_equal(composite(files), np.nanmedian(with_nan(cube), axis=0), equal_nan=True)
    assert np.array_equal(read_raster("count.tif"), (cube[:, 0] > 0).sum(axis=0))


@pytest.mark.parametrize("crs", [32634, 4326])
@pytest.mark.parametrize("names", [("a_20220501", "b_20220504"), ("a", "b")])
def test_a_tile_in_another_crs_is_placed_as_gdal_warps_it(crs, names):
    image, (first, second) = year_of(DAYS[:1], 0.1)[0], (f"{name}.tif" for name in names)
    write_raster(first, image, NoDataValue=0, Description=NAMES)
    write_raster(
        "east.tif", image, (WEST + 350, 10, 0, NORTH, 0, -10), NoDataValue=0, Description=NAMES
    )
    with gdal_errors():
        gdal.Warp(second, "east.tif", dstSRS=f"EPSG:{crs}")
        found, grid = composite([first, second]), read_bands("out.tif")[0].source.grid
        options = {"dstSRS": grid.crs, "outputBounds": grid.bounds, "xRes": 10, "yRes": 10}
        expected = gdal.Warp("", [first, second], format="MEM", errorThreshold=0, **options)
        assert np.array_equal(found, with_nan(expected.ReadAsArray()), equal_nan=True)
    assert grid.width >= 65


def test_extent_mask_and_dates_to_leave_out():
    files = files_for(DAYS, cube := year_of(DAYS))
    mask, extent = (
        write_vector("m.gpkg", [(box(0, 0, 8, 30), 1)]),
        (WEST + 50, NORTH - 100, WEST + 200, NORTH),
    )
    found = composite(files, mask=mask, extent=extent, skip_dates=DAYS[:5])
    assert found.shape == (4, 10, 15) and np.isnan(found[..., 3:]).all()
    assert np.array_equal(found[..., :3], np.nanmedian(with_nan(cube[5:]), axis=0)[:, :10, 5:8])


def test_what_cannot_be_composed_is_refused_and_nothing_is_written():
    files = files_for(DAYS[:2], cube := year_of(DAYS[:2]))
    undated = [write_raster(f"{name}.tif", cube[0]) for name in "ab"]
    radar = write_raster("radar_20220301.tif", cube[0, :2], Description=["VV", "VH"])
    far = write_raster(
        "far_20220301.tif", cube[0], (WEST + 2e6, 10, 0, NORTH - 2e6, 0, -10), Description=NAMES
    )
    for inputs, options, fault in [
        (undated, {"period": "month"}, "when they were taken"),
        ([*files, undated[0]], {}, r"no date: a\.tif"),
        ([*files, radar], {}, "do not have the same bands"),
        ([*files, far], {}, "the limit is"),
        (files, {"skip_dates": "2020-01-01"}, "No scene is of 2020-01-01"),
        (files_for(DAYS[:2], cube * 0, "clouds"), {}, "No pixel is clear"),
        ([], {}, "Give a product"),
    ]:
        with pytest.raises(InputError, match=fault):
            composite(inputs, **options)
    with pytest.raises(api.SpectracoverError, match="input"):
        api.composite(files[0], folder="year", job=JOB)
    assert not Path("out.tif").exists() and info(files[0])["bands"][0]["type"] == "UInt16"


def test_slovenia(data):
    path = data / "slovenia-series" / "ndvi_masked.tif"
    assert np.array_equal(composite([path]), np.nanmedian(read_raster(path), axis=0))
    assert read_raster("count.tif").min() == 37
    assert np.array_equal(
        composite([path], statistic="greenest"), np.nanmax(read_raster(path), axis=0)
    )

"""Series as they come from real sources, with all else that lies in their folders."""

import shutil
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, read_raster, write_raster
from products import landsat
from series_helpers import NAMES, SIZE, TRUTH, days_of, files_for, training, year_of

from spectracover import api
from spectracover.core.errors import InputError
from spectracover.core.features.derived import with_features
from spectracover.inputs import as_stack

JOB = api.Job().quiet()
DAYS, NEXT = days_of("2021-01-05", 24, 15), days_of("2023-01-09", 24, 15)


def feature_names(imagery):
    return with_features(as_stack(imagery, JOB), JOB).names


def trained(imagery):
    model = api.train(imagery, training(), "class", "randomforest", trees=10, job=JOB)
    return api.load_model(model.save("model.scmodel"))


def accuracy(model, imagery):
    model.classify(imagery, "map.tif", job=JOB)
    return (read_raster("map.tif") == TRUTH).mean()


def test_the_ends_of_sentinel_1_names_are_no_words_or_bands():
    names = [
        f"S1A_IW_GRDH_1SDV_{day:%Y%m%d}T051012_{day:%Y%m%d}T051037_048333_05D012_{end}_{band}"
        for day, end in zip(DAYS, ["1A2B", "ABCD", "FEA1", "B123"])
        for band in ("VV", "VH")
    ]
    radar = write_raster(
        "r.tif", year_of(DAYS[:4], 0)[:, 2:].reshape(8, SIZE, -1), Description=names
    )
    assert feature_names(radar) == [f"{b} {day:%m-%d}" for b in ("VV", "VH") for day in DAYS[:4]]


def test_both_kinds_of_hls_share_their_near_infrared_and_its_scale():
    Path("hls").mkdir()
    for at, (day, image) in enumerate(zip(DAYS, cube := year_of(DAYS[:5], 0))):
        kind, nir = ("L30", "B05") if at % 2 else ("S30", "B8A")
        for name, values in zip([*NAMES[:3], nir], image.astype("i2")):
            write_raster(f"hls/HLS.{kind}.T33TWK.{day:%Y%j}T100031.v2.0.{name}.tif", values)
    api.composite("median.tif", folder="hls", job=JOB)
    found = as_stack("median.tif", JOB).scaled(read_raster("median.tif"))
    np.testing.assert_allclose(found, np.median(cube, axis=0) / 1e4, rtol=1e-5)


def test_the_offset_of_loose_sentinel_2_files_is_found_beside_their_fill():
    days = days_of("2021-12-01", 2, 90)
    cube = year_of(days)
    Path("loose").mkdir()
    for day, image, offset in zip(days, cube, (0, 1000)):
        for name, values in zip(["B02", "B03", "B04", "B8A"], image):
            path = f"loose/T33TWK_{day:%Y%m%d}T100031_{name}_20m.tif"
            write_raster(path, np.where(values, values + offset, 0).astype("u2"))
    api.composite("dates.tif", folder="loose", period="date", job=JOB)
    found = as_stack("dates.tif", JOB).scaled(read_raster("dates.tif"))
    np.testing.assert_allclose(np.nan_to_num(found), cube.reshape(found.shape) / 1e4, atol=1e-6)


@pytest.mark.parametrize("count", [1, 3])
def test_planetscope_is_masked_by_its_udm2(count):
    Path("planet").mkdir()
    flags = np.zeros((8, SIZE, SIZE), "u1")
    flags[range(8), range(8)] = 1
    for day, image in zip(DAYS, year_of(DAYS[:count], 0)):
        name = f"planet/{day:%Y%m%d}_093001_12_24a5_3B"
        write_raster(f"{name}_AnalyticMS_SR_clip.tif", image, NoDataValue=0)
        write_raster(f"{name}_udm2_clip.tif", flags)
    api.composite("median.tif", folder="planet", job=JOB)
    assert (found := read_raster("median.tif")).shape[0] == 4
    assert np.flatnonzero(np.isnan(found).any(axis=(0, 2))).tolist() == [2, 4, 5]


def test_modis_names_may_have_a_time_after_their_day():
    files = [
        write_raster(f"MOD13Q1.061_NDVI_doy{day:%Y%j}000000_aid0001.tif", image[3], NoDataValue=0)
        for day, image in zip(DAYS, year_of(DAYS[:2]))
    ]
    assert [band.date for band in as_stack(files, JOB).bands] == DAYS[:2]


def test_dates_in_other_units_are_refused_but_other_types_are_not():
    files_for(DAYS[:3], cube := year_of(DAYS[:3]))
    files_for(DAYS[1:2], cube[1:2].astype("f4"))
    assert len(feature_names("year")) == 12
    files_for(DAYS[1:2], cube[1:2].astype("f4") / 1e4)
    with pytest.raises(InputError, match="one scale"):
        feature_names("year")
    with pytest.raises(InputError, match="one scale"):
        api.composite("median.tif", folder="year", job=JOB)


def test_wholly_cloudy_dates_do_not_cover_a_season():
    winter, summer = year_of(DAYS), year_of(NEXT, seed=1)
    winter[:5], summer[7:19] = 0, 0
    model = trained(files_for(DAYS, winter))
    assert accuracy(model, "year") > 0.95
    assert accuracy(model, files_for(NEXT[5:], year_of(NEXT[5:]), "spring")) > 0.95
    with pytest.raises(InputError, match="no clear one"):
        accuracy(model, files_for(NEXT, summer, "cloudy"))


@pytest.mark.parametrize("bands", [1, 4])
def test_dated_labels_in_a_folder_are_no_features(bands):
    files_for(DAYS[:3], year_of(DAYS[:3])[:, :bands])
    expected = feature_names("year")
    write_raster("year/labels_20210901.tif", TRUTH.astype("u1"))
    assert feature_names("year") == expected


@pytest.mark.parametrize("stray", [False, True])
def test_a_folder_may_hold_products_packed_and_unpacked_beside_a_map(stray):
    for day in ("20220129", "20220301", "20220402"):
        name = f"LC09_L2SP_010065_{day}_20230101_02_T1"
        landsat(folder := f"all/{'deeper/' * (day == '20220301')}{name}", day=day)
        if day != "20220301":
            shutil.make_archive(folder, "tar", folder)
    shutil.rmtree(folder)
    if stray:
        write_raster("all/map.tif", TRUTH.astype("u1"))
    assert api.composite("median.tif", folder="all", job=JOB).scene_count == 3


def test_tiles_of_one_band_may_have_any_names():
    heights = np.arange(1, 19, dtype="f4").reshape(3, 6)
    tiles = [
        write_raster(f"dem_{side}.tif", heights[:, at : at + 3], (WEST + at, 1, 0, NORTH, 0, -1))
        for side, at in (("west", 0), ("east", 3))
    ]
    api.composite("dem.tif", inputs=tiles, job=JOB)
    assert (read_raster("dem.tif") == heights).all()


def dated_files(cube, name="ndvi_{:%Y%m%d}", days=DAYS):
    Path("dates").mkdir()
    return [write_raster(f"dates/{name.format(d)}.tif", plane) for d, plane in zip(days, cube)]


def median_of(**given):
    api.composite("median.tif", job=JOB, **given)
    return read_raster("median.tif")


@pytest.mark.parametrize(
    ("name", "dtype", "fill", "draw"),
    [
        ("ndvi", "f4", 0, lambda random, shape: random.uniform(-0.3, 0.9, shape)),
        ("ndvi", "i2", 0, lambda random, shape: random.integers(1500, 9000, shape)),
        ("ndvi", "u2", 65535, lambda random, shape: random.integers(0, 20_000, shape)),
        ("s1_vv", "f4", 0, lambda random, shape: random.exponential(0.1, shape)),
    ],
)
@pytest.mark.parametrize("side", [SIZE, 700])
def test_undeclared_fill_of_one_band_dates_is_a_gap(name, dtype, fill, draw, side):
    cube = draw(np.random.default_rng(0), (5, side, side)).astype(dtype)
    cube[1, : side // 2], cube[3, :, : side // 3], cube[4, 20, 20] = fill, fill, fill
    expected = np.nanmedian(np.where(cube == fill, np.nan, cube), axis=0)
    files = dated_files(cube, name + "_{:%Y%m%d}")
    np.testing.assert_allclose(median_of(inputs=files), expected, rtol=1e-6)
    stack = api.stack_bands(files, "stack.vrt", job=JOB)
    np.testing.assert_allclose(median_of(inputs=[stack]), expected, rtol=1e-6)


@pytest.mark.parametrize(
    "draw",
    [
        lambda random, shape: random.normal(2, 8, shape).clip(0).astype("f4"),  # rainfall
        lambda random, shape: random.integers(-60, 101, shape).clip(0).astype("u1"),  # snow cover
        lambda random, shape: (random.random(shape) < 0.1).astype("u1"),  # water masks
        lambda random, shape: random.normal(0, 3, shape).round().astype("i2"),  # degrees Celsius
    ],
)
def test_real_zeros_of_one_band_dates_stay(draw):
    cube = draw(np.random.default_rng(0), (5, SIZE, SIZE))
    cube[0] += 1
    found = median_of(inputs=dated_files(cube), statistic="mean")
    np.testing.assert_allclose(found, cube.mean(axis=0), rtol=1e-5, atol=1e-6)


def test_months_may_be_written_as_six_digits():
    months = [date(2012 + at // 12, at % 12 + 1, 15) for at in range(9, 15)]
    dated_files(year_of(months, 0)[:, 3], "ndvi_{:%Y%m}", months)
    assert [band.date for band in as_stack("dates", JOB).bands] == months


@pytest.mark.parametrize("numbers", [(200105, 200205), (202101, 202113), (191026, 202101)])
def test_six_digits_that_may_be_days_or_sheets_are_no_months(numbers):
    files = dated_files(year_of(DAYS[:2], 0)[:, 3], "ndvi_{}", numbers)
    assert [band.date for band in as_stack(files, JOB).bands] == [None, None]


def test_a_composite_that_is_saved_beside_its_dates_is_not_one_of_them():
    files_for(DAYS[:4], year_of(DAYS[:4]))
    expected, names = median_of(folder="year"), feature_names("year")
    api.composite("year/latest_20210301.tif", folder="year", statistic="latest", job=JOB)
    np.testing.assert_array_equal(median_of(folder="year"), expected)
    assert feature_names("year") == names


def test_a_folder_of_composites_is_a_series():
    files = files_for(DAYS[:4], year_of(DAYS[:4]))
    Path("months").mkdir()
    for month, some in (("2021-01", files[:2]), ("2021-02", files[2:])):
        api.composite(f"months/{month}.tif", inputs=some, job=JOB)
    assert api.composite("median.tif", folder="months", job=JOB).scene_count == 2

import json
import resource
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, gdal_errors, read_raster, read_rows, write_raster
from osgeo import gdal
from products import landsat
from series_helpers import NAMES, SIZE, TRUTH, days_of, files_for, training, year_of

from spectracover import api
from spectracover.core.errors import InputError
from spectracover.core.features.derived import with_features
from spectracover.core.features.registry import plain_step, step_from
from spectracover.core.raster.reader import Reader
from spectracover.inputs import as_stack

JOB = api.Job().quiet()
FEW, MANY = days_of("2022-04-01", 6, 32), days_of("2022-01-10", 24, 15)


def features(imagery, **options):
    stack = with_features(as_stack(imagery, JOB, options.pop("dates", None)), JOB, **options)
    with Reader(stack) as reader:
        tile = reader.read(stack.grid.whole)
    return dict(zip(stack.names, np.where(tile.missing(), np.nan, tile.values)))


def model_of(imagery, method="randomforest", **options):
    options |= {"trees": 20} if method == "randomforest" else {}
    model = api.train(imagery, training(), "class", method, job=JOB, **options)
    return api.load_model(model.save("model.scmodel"))


def mapped(model, imagery, **options):
    model.classify(imagery, "map.tif", **{"job": JOB, **options})
    return read_raster("map.tif")


@pytest.mark.parametrize("days", [FEW, MANY], ids=["few", "many"])
@pytest.mark.parametrize(
    "method", [m for m in api.METHODS if m not in ("autoclassify", "graphattention")]
)
def test_every_classifier_maps_a_cloudy_year_whole(method, days):
    files = files_for(days, cube := year_of(days))
    found, enough = mapped(model_of(files, method), files), (cube[:, 0] > 0).sum(axis=0) >= 2
    assert ((found != 255) == enough).all()
    rough = method in ("parallelepiped", "binaryencoding")
    assert (found == TRUTH).mean() > (0.6 if rough else 0.95)


@pytest.mark.parametrize(
    "options",
    [
        {"method": "autoclassify", "budget": 1},
        {"method": "graphattention"},
        {"method": "mahalanobis", "context": [2], "smoothing": 2},
    ],
    ids=lambda options: options["method"],
)
def test_methods_that_look_at_neighbours_take_a_series(options):
    files = files_for(MANY, year_of(MANY))
    assert (mapped(model_of(files, **options), files) == TRUTH).mean() > 0.95


def test_features_are_those_of_a_plain_calculation():
    cube = year_of(MANY, cloud=0.4)
    found = features(files_for(MANY, cube, Scale=1e-4, Offset=-0.01), indices=["NDVI"])
    red, nir = (
        np.where(cube[:, at], cube[:, at] / 1e4 - 0.01, np.nan).reshape(24, -1) for at in (2, 3)
    )
    times, edges = np.arange(24) * 15, np.rint((np.arange(24) + 0.5) / 24 * 345)
    for name, values in (("B4", red), ("NDVI", (nir - red) / (nir + red))):
        anomalies = [
            each for key, each in found.items() if key.startswith(name) and "anomaly" in key
        ]
        for pixel in range(0, SIZE**2, 37):
            clear = ~np.isnan(own := values[:, pixel])
            ranked = np.sort(own[clear])
            for percent in (0, 25, 50, 100):
                expected = ranked[int((len(ranked) - 1) * percent / 100 + 0.5)]
                assert found[f"{name} p{percent}"][pixel] == pytest.approx(expected, abs=1e-5)
            medians = np.median(np.interp(edges, times[clear], own[clear]).reshape(8, 3), axis=1)
            expected = medians - found[f"{name} p50"][pixel]
            np.testing.assert_allclose([each[pixel] for each in anomalies], expected, atol=1e-5)


def test_a_few_clear_dates_keep_their_own_values():
    cube = year_of(FEW, cloud=0)
    found = np.array(list(features(files_for(FEW, cube)).values()))
    assert np.array_equal(found, cube.swapaxes(0, 1).reshape(24, -1))


def band_files(days, cube, pattern):
    for day, image in zip(days, cube):
        for name, band in zip(NAMES, image):
            (path := Path("in", pattern.format(day, name))).parent.mkdir(
                parents=True, exist_ok=True
            )
            write_raster(path, band, NoDataValue=0)
    return "in"


@gdal_errors()
def netcdf(days, cube):
    with gdal.GetDriverByName("netCDF").CreateMultiDimensional("cube.nc") as file:
        group, real = file.GetRootGroup(), gdal.ExtendedDataType.Create(gdal.GDT_Float64)
        axes = {
            "time": [24.0 * (day - days[0]).days + 10 for day in days],
            "y": NORTH - 5 - 10.0 * np.arange(SIZE),
            "x": WEST + 5 + 10.0 * np.arange(SIZE),
        }
        dimensions = [group.CreateDimension(name, "", "", len(at)) for name, at in axes.items()]
        for dimension, (name, at) in zip(dimensions, axes.items()):
            axis = group.CreateMDArray(name, [dimension], real)
            axis.Write(np.array(at))
            axis.SetUnit(f"hours since {days[0]} 00:00:00" if name == "time" else "m")
            standard = axis.CreateAttribute(
                "standard_name", [], gdal.ExtendedDataType.CreateString()
            )
            standard.Write("time" if name == "time" else f"projection_{name}_coordinate")
        for at, name in enumerate(NAMES):
            array = group.CreateMDArray(
                name, dimensions, gdal.ExtendedDataType.Create(gdal.GDT_UInt16)
            )
            array.SetNoDataValueDouble(0)
            array.Write(np.ascontiguousarray(cube[:, at]))
        del group, dimensions, dimension, axis, standard, array
    return "cube.nc"


def with_scene_classes(days, cube):
    """Clouds are bright, and only a quality band marks them."""
    images = [np.vstack([np.where(each, each, 9000), np.where(each[:1], 4, 9)]) for each in cube]
    return files_for(days, np.array(images, "u2"), Description=[*NAMES, "SCL"])


def one_stack(names):
    return lambda days, cube: write_raster(
        "stack.tif",
        cube,
        NoDataValue=0,
        Description=[names.format(d, n) for d in days for n in NAMES],
    )


FORMS = {
    "files in any order": lambda days, cube: files_for(days, cube)[::-1],
    "folder": lambda days, cube: files_for(days, cube)[0].parent,
    "unnamed bands": lambda days, cube: files_for(days, cube, Description=None),
    "band files": lambda days, cube: band_files(days, cube, "{}_{}.tif"),
    "a folder for each date": lambda days, cube: band_files(days, cube, "{}/{}.tif"),
    "day first": lambda days, cube: band_files(days, cube, "{:%d-%m-%Y}_{}.tif"),
    "stack": one_stack("{}_{}"),
    "stack from Earth Engine": one_stack("{0:%Y%m%d}T100031_{0:%Y%m%d}T100219_T33TVL_{1}"),
    "stack of dates alone": one_stack("{0}"),
    "NetCDF": netcdf,
    "quality bands": with_scene_classes,
    "stackbands": lambda days, cube: api.stack_bands(
        with_scene_classes(days, cube), "s.vrt", job=JOB
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_series_gives_the_same_features_and_fits_one_model(form):
    cube = year_of(MANY)
    plain, given = files_for(MANY, cube, "plain"), FORMS[form](MANY, cube)
    expected, found = (list(features(each).values()) for each in (plain, given))
    assert np.array_equal(found, expected, equal_nan=True)
    model = model_of(plain, "minimumdistance")
    assert (mapped(model, given) == mapped(model, plain)).all()


def test_dates_may_be_given_by_raster_by_band_or_by_runs_of_bands():
    cube = year_of(FEW)
    expected = list(features(files_for(FEW, cube)).values())
    files = [write_raster(f"{at}.tif", each, NoDataValue=0) for at, each in enumerate(cube)]
    stack = write_raster("stack.tif", cube, NoDataValue=0)
    for imagery, dates in ((files, FEW), (stack, FEW), (stack, np.repeat(FEW, 4))):
        assert np.array_equal(list(features(imagery, dates=dates).values()), expected, True)


def test_contradictory_dates_are_refused():
    files = files_for(FEW, cube := year_of(FEW))
    with pytest.raises(InputError, match="5 dates for 24 bands in 6 rasters"):
        features(files, dates=FEW[:5])
    with pytest.raises(InputError, match=r"S2_20220401.tif' is dated 2022-04-01, but Dates"):
        features(files, dates=FEW[::-1])
    write_raster(files[2], cube[2], Description=NAMES, Metadata={"date": "2022-12-24"})
    with pytest.raises(InputError, match=r"S2_20220604.tif' is dated both"):
        features(files)
    assert features(files, dates=FEW)
    files = files_for(FEW, cube, Description=None)
    write_raster(files[2], cube[2, :3])
    with pytest.raises(InputError, match=r"has 3 bands, but .* has 4"):
        features(files)
    with pytest.raises(InputError, match="day or the month"):
        features([write_raster(f"0{at}-05-2022.tif", cube[at]) for at in (1, 2)])


@pytest.mark.parametrize("trained", [MANY, FEW], ids=["many", "few"])
@pytest.mark.parametrize(("count", "step"), [(36, 10), (13, 28), (70, 10)])
def test_a_model_maps_another_year_with_other_dates(trained, count, step):
    model, days = model_of(files_for(trained, year_of(trained))), days_of("2024-01-03", count, step)
    found = mapped(model, files_for(days, year_of(days, seed=1), "next"))
    assert (found == TRUTH).mean() > 0.97


def test_a_season_may_cross_new_year():
    then, now = days_of("2021-10-01", 14, 15), days_of("2023-09-24", 20, 11)
    model = model_of(files_for(then, year_of(then, peaks=(330, 45))))
    assert (
        mapped(model, files_for(now, year_of(now, 0.2, 1, (330, 45)), "next")) == TRUTH
    ).mean() > 0.97


@pytest.mark.parametrize(
    ("days", "fault"),
    [
        (days_of("2023-06-01", 9, 10), "miss the model's season"),
        (days_of("2023-01-05", 18, 10), "miss the model's season"),
        (days_of("2023-06-01", 1, 10), "needs a time series"),
    ],
)
def test_dates_that_miss_the_season_are_refused(days, fault):
    model = model_of(files_for(MANY, year_of(MANY)), "minimumdistance")
    with pytest.raises(InputError, match=fault):
        mapped(model, files_for(days, year_of(days), "next"))


def test_another_year_with_other_bands_or_an_offset_is_refused():
    model, cube = model_of(files_for(MANY, year_of(MANY)), "mahalanobis"), year_of(MANY, seed=1)
    with pytest.raises(InputError, match="trained on 4 bands"):
        mapped(model, files_for(MANY, cube[:, :3], "fewer"))
    with pytest.raises(InputError, match="offset of 1,000"):
        mapped(model, files_for(MANY, np.where(cube, cube + 1000, 0).astype("u2"), "offset"))
    with pytest.raises(InputError, match="another scale"):
        mapped(model, files_for(MANY, (cube / 1e4).astype("f4"), "scaled"))


def test_pixels_with_too_few_clear_dates_are_nodata_and_counted(log):
    cube = year_of(MANY, cloud=0)
    cube[2:, :, 0, :7], cube[3:, :, 1, :5] = 0, 0
    files = files_for(MANY, cube)
    assert (mapped(model_of(files, "minimumdistance"), files, job=log.job) == 255).sum() == 7
    assert "Fewer than 3 clear dates, or masked: 7 pixels" in log.text
    assert (mapped(model_of(files, "minimumdistance", min_dates=4), files) == 255).sum() == 12


def test_optical_and_radar_series_and_a_single_band_are_joined():
    passes = days_of("2022-01-04", 30, 12)
    radar = np.random.default_rng(0).normal(-12, 2, (30, 2, SIZE, SIZE)).astype("f4")
    imagery = [
        *files_for(MANY, year_of(MANY)),
        write_raster("soil.tif", radar[0, 0] + 20),
        *(write_raster(f"S1_{d}.tif", v, Description=["VV", "VH"]) for d, v in zip(passes, radar)),
    ]
    model = model_of(imagery)
    assert len(model.bands) == 1 + 6 * 15 and {"soil.tif", "VH p50", "B8 p90"} < {*model.bands}
    assert (mapped(model, imagery[::-1]) == TRUTH).mean() > 0.97


def test_a_missing_band_file_and_a_dead_band_cost_nothing_else():
    cube = year_of(MANY)
    cube[:, 1] = 0
    folder = band_files(MANY, cube, "{}_{}.tif")
    Path(folder, f"{MANY[5]}_B02.tif").unlink()
    model = model_of(folder)
    assert {name.split()[0] for name in model.bands} == {"B2", "B4", "B8"}
    assert (mapped(model, folder) == TRUTH).mean() > 0.97


def test_each_download_keeps_its_own_clouds_also_for_other_programs():
    for at, day in enumerate(("20220129", "20220301", "20220402")):
        landsat(f"all/{day}", day=day, west=WEST + 30 * at)
    api.stack_bands("all", "stack.vrt", bands="red", job=JOB)
    Path("moved").mkdir()
    for name in ("all", "stack.vrt", "stack_clouds.vrt"):
        shutil.move(name, "moved")
    with gdal_errors(), gdal.Open("moved/stack.vrt") as stack:
        bands = [stack.GetRasterBand(at + 1) for at in range(3)]
        hidden = [band.ReadAsArray()[1] == band.GetNoDataValue() for band in bands]
    assert [row.sum() for row in hidden] == [4, 5, 6]  # four clouds, and the ground before it
    direct = features("moved/all")
    for name, values in features("moved/stack.vrt").items():
        np.testing.assert_allclose(values, direct[name])


def test_indices_of_a_series_are_written_for_each_date():
    cube = year_of(FEW)
    result = api.spectral_indices(files_for(FEW, cube), "ndvi.tif", indices="NDVI", job=JOB)
    red, nir = (np.where(cube[:, at], cube[:, at], np.nan) for at in (2, 3))
    assert result.details == [f"{day} NDVI" for day in FEW]
    np.testing.assert_allclose(read_raster("ndvi.tif"), (nir - red) / (nir + red), atol=1e-6)
    assert next(iter(features("ndvi.tif"))) == "NDVI 04-01"


def test_a_stored_step_gives_the_same_features_in_any_windows(monkeypatch):
    stack = with_features(
        as_stack(files_for(MANY, year_of(MANY)), JOB), JOB, indices=["EVI"], scale=1e-4
    )
    step = step_from(json.loads(json.dumps(plain_step(stack.steps[0]))))
    raw = as_stack(files_for(MANY, year_of(MANY)), JOB)
    with Reader(stack) as whole, Reader(raw.then(step.on_scene(raw, JOB))) as stored:
        expected = whole.read(raw.grid.whole).values
        monkeypatch.setattr("spectracover.core.raster.reader.STRIP_VALUES", 96 * SIZE * 7)
        strips = stored.in_parts(raw.grid.whole, lambda tile: tile.values)
    assert len(strips) == 5 and np.array_equal(np.hstack(strips), expected)


def test_four_hundred_files_need_few_handles():
    days, limits = days_of("2022-01-02", 100, 3), resource.getrlimit(resource.RLIMIT_NOFILE)
    folder = band_files(days, year_of(days), "{}_{}.tif")
    in_use = len(list(Path("/dev/fd").iterdir()))
    resource.setrlimit(resource.RLIMIT_NOFILE, (in_use + 50, limits[1]))
    try:
        found = mapped(model_of(folder, "minimumdistance"), folder)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert (found == TRUTH).all()


def test_the_other_tools_take_a_series(run):
    first, *others = map(str, files_for(MANY, year_of(MANY)))
    given = {"INPUT": first, "EXTRA_INPUTS": others, "INDICES": [0]}
    labels = {"TRAINING": training(), "CLASS_FIELD": "class"}
    found = run("compareclassifiers", **given, **labels, METHODS=[0, 2], CONTEXT=False)
    assert found["BEST_ACCURACY"] > 0.97
    run("inspecttraining", **given, **labels, OUTPUT_STATISTICS="s.csv", OUTPUT_REPORT="r.html")
    assert "NDVI p50" in {row["band"] for row in read_rows("s.csv")}
    run("kmeans", **given, CLUSTERS=3, OUTPUT="clusters.tif")
    assert len({*zip(read_raster("clusters.tif").ravel(), TRUTH.ravel())}) == 3
    table = api.training_pixels([first, *others], training(), "class", job=JOB)
    assert (model_of([first, *others]).predict(table) == table["class"]).all()


def test_slovenia_within_a_year_and_on_the_other(data, tmp_path):
    from spectracover.benchmarks.other_year import scores

    with gdal_errors():
        found = scores(data / "slovenia-series", tmp_path, "randomforest", 0)
    assert (read_raster("map.tif") != 255).all()
    assert found["all"] >= 0.89 and min(found["2016 on 2016"], found["2017 on 2017"]) >= 0.88
    assert min(found["2016 on 2017"], found["2017 on 2016"]) >= 0.84


@pytest.mark.parametrize("objects", ["vote", "statistics"])
def test_objects_priors_novelty_and_masks_work_on_a_series(objects):
    files = files_for(MANY, year_of(MANY))
    segments = write_raster(
        "segments.tif", (np.indices(TRUTH.shape) // 5 * [[[6]], [[1]]]).sum(0) + 1
    )
    model = model_of(files, segments=segments, objects=objects)
    assert (mapped(model, files, segments=segments) == TRUTH).all()
    mask = write_raster("mask.tif", np.uint8(TRUTH > 1))
    more = {"novelty": "novelty.tif", "rules": "rules.tif", "scene_priors": True, "mask": mask}
    found = mapped(model_of(files), files, **more)
    assert (found == np.where(TRUTH > 1, TRUTH, 255)).mean() > 0.98
    assert (read_raster("novelty.tif") == 1).mean() < 0.1


def test_a_folder_of_years_gets_a_map_for_each():
    Path("years").mkdir()
    for year in (2023, 2024):
        days = days_of(f"{year}-01-04", 18, 20)
        files_for(days, year_of(days, seed=year), f"years/{year}")
    maps = model_of(files_for(MANY, year_of(MANY))).classify_folder("years", "maps", job=JOB).mapped
    assert [(read_raster(each) == TRUTH).mean() > 0.97 for each in maps] == [True, True]

"""The context features tool, and models that are trained on its output."""

from pathlib import Path

import numpy as np
import pytest
from helpers import info, read_raster, write_raster
from osgeo import gdal

from spectracover.api import (
    InputError,
    Job,
    context_features,
    load_model,
    robust_features,
    spectral_indices,
    stack_bands,
    train,
)
from spectracover.core.features.context import Context, ContextFeatures
from spectracover.core.model.feature_rasters import Recipe, write_features
from spectracover.core.raster import planner
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.tile import Reach
from spectracover.inputs import as_stack

SETTINGS = {"FILTERS": "2, 7", "STATISTICS": "2", "TEXTURE": "3", "COMPONENTS": 3}


def test_features_are_named_and_keep_the_grid_and_the_nodata(run, scene):
    values = scene.values.copy()
    values[2, 10:14, 20:50] = 0
    image = write_raster("holed.tif", values, NoDataValue=0)
    run("contextfeatures", INPUT=image, OUTPUT="f.tif", KEEP_BANDS=True, **SETTINGS)
    found, described = read_raster("f.tif"), info("f.tif")
    names = [band["description"] for band in described["bands"]]
    assert len(names) == len(set(names)) == 4 + 3 + 6 + 6 + 4
    assert {"MNF 3", "MNF 1 filtered r7", "MNF 2 SD r2", "Texture entropy r3"} <= set(names)
    assert described["geoTransform"] == info(image)["geoTransform"]
    assert (np.isnan(found) == (values[2] == 0)).all()
    assert np.array_equal(found[:4, 20:], values[:, 20:])


def test_components_alone_drop_what_other_bands_imply(run, scene):
    values = np.vstack([scene.values, [scene.values[0] + scene.values[1], scene.values[0] * 0]])
    image = write_raster("more.tif", values)
    run("contextfeatures", INPUT=image, REDUCTION=1, FILTERS="0", OUTPUT="f.tif")
    assert np.corrcoef(read_raster("f.tif").reshape(4, -1)) == pytest.approx(np.eye(4), abs=1e-4)


@pytest.mark.parametrize("layout", ["alone", "with the raw bands", "with heights", "some"])
def test_a_model_trained_on_features_needs_only_the_raw_bands(run, scene, layout):
    features = run("contextfeatures", INPUT=scene.image, OUTPUT="f.tif", **SETTINGS)["OUTPUT"]
    heights = write_raster(
        "heights.tif", np.random.default_rng(0).random((60, 90)) + scene.truth / 4
    )
    trained_on, raw, options = {
        "alone": ([features], [scene.image], {}),
        "with the raw bands": ([scene.image, features], [scene.image], {"smoothing": 3}),
        "with heights": ([features, heights], [scene.image, heights], {}),
        "some": ([features], [scene.image], {"bands": "8, 2"}),
    }[layout]
    model = train(trained_on, scene.training, "class", "mahalanobis", **options)
    model.classify(trained_on, "a.tif", rules="a_rules.tif")
    model = load_model(model.save("m.scmodel"))
    model.classify(raw, "b.tif", rules="b_rules.tif", novelty="n.tif", job=Job(window_pixels=1600))
    assert np.array_equal(read_raster("a.tif"), read_raster("b.tif"))
    assert read_raster("a_rules.tif") == pytest.approx(read_raster("b_rules.tif"), abs=1e-5)


def test_other_scenes_get_the_models_own_features(run, scene):
    run("contextfeatures", INPUT=scene.image, OUTPUT="f.tif")
    parameters = {**scene.parameters, "INPUT": "f.tif", "OUTPUT_MODEL": "m.scmodel"}
    run("mahalanobis", **parameters, OUTPUT="a.tif")
    names = ["B8", "B4", "B3", "B2"]
    other = write_raster("other.tif", scene.values[::-1, :, 25:], Description=names)
    run("applymodel", INPUT=other, MODEL="m.scmodel", OUTPUT="b.tif")
    assert np.array_equal(read_raster("b.tif")[:, 30:], read_raster("a.tif")[:, 55:])
    model = load_model("m.scmodel")
    run("contextfeatures", INPUT=other, OUTPUT="refitted.tif")
    with pytest.raises(InputError, match="Give the raw bands"):
        model.classify("refitted.tif", "c.tif")
    with pytest.raises(InputError, match="another scale"):
        model.classify(write_raster("scaled.tif", scene.values / 1e4), "c.tif")
    with gdal.ExceptionMgr():
        gdal.Translate("clipped.tif", "f.tif", srcWin=[10, 0, 70, 60])
    model.classify("clipped.tif", "c.tif")
    assert np.array_equal(read_raster("c.tif"), read_raster("a.tif")[:, 10:80])


def test_any_classifier_takes_context_as_an_option(run, scene, log):
    def errors(**options):
        run("maximumlikelihood", **scene.parameters, **options, OUTPUT="a.tif")
        return (read_raster("a.tif") != scene.truth).sum()

    assert max(errors(SMOOTHING=6), errors(CONTEXT="2")) < errors() / 2
    assert errors(CONTEXT=True) == errors(CONTEXT="6, 30") and errors(CONTEXT=False) == errors()
    assert train(scene.image, scene.training, "class", context=True).record["context"] == [6, 30]
    model = train(scene.image, scene.training, "class", context=[2], smoothing=2)
    coarse = write_raster("coarse.tif", scene.values, transform=(0, 30, 0, 0, 0, -30))
    model.classify(coarse, "b.tif", job=log.job)
    assert "trained on a pixel size of 10, not 30" in log.text
    with pytest.raises(InputError, match="from 0 to 128"):
        train(scene.image, scene.training, "class", context="6, 300")
    with pytest.raises(InputError, match="not for an array"):
        train(np.eye(4), [1, 1, 2, 2], smoothing=3)


def test_wide_files_in_strips_give_the_same_features_in_flatter_windows(monkeypatch):
    monkeypatch.setattr(planner, "TILE", 8)
    values, job = np.random.default_rng(0).random((2, 40, 300)), Job(window_pixels=32**2)
    results = []
    for options, shape in ((["COMPRESS=LZW"], (8, 128)), ([], (32, 32))):
        stack = as_stack(write_raster("wide.tif", values, options=options), job)
        assert planner.plan_windows(stack, job, Reach(1)).windows[0].shape == shape
        step = ContextFeatures.fit(Context(filters=(5,)), stack, 0, job)
        write_features(stack, Recipe.of(step, stack, [0, 1]), Path("f.tif"), job)
        results.append(read_raster("f.tif"))
    assert np.array_equal(*results)


def test_clusters_of_features_need_only_the_raw_bands(run, scene):
    run("contextfeatures", INPUT=scene.image, OUTPUT="f.tif")
    model = train("f.tif", method="kmeans", clusters=3)
    assert model.classify("f.tif", "a.tif") == model.classify(scene.image, "b.tif")


def test_one_recipe_gives_a_mirrored_scene_the_mirrored_features(scene):
    context = Context(components=3, filters=(6,), statistics=(2,), texture=(3,))
    recipe = ContextFeatures.fit(context, as_stack(scene.image, Job()), 0, Job())

    def features(path):
        with Reader((stack := as_stack(path, Job())).then(recipe)) as reader:
            return reader.read(stack.grid.whole).planes

    mirrored = features(write_raster("mirrored.tif", scene.values[:, ::-1, ::-1].copy()))
    np.testing.assert_allclose(mirrored[:, ::-1, ::-1], features(scene.image), atol=1e-3)


NDVI = {"indices": ["NDVI"], "sensor": "planetscope"}
COLOURS = ["blue", "green", "red", "nir"]
STRIPES = np.repeat(np.uint8([1, 2, 3]), 20)[None].repeat(60, 0)
MEANS = np.array([[600, 500, 300, 100], [300, 700, 400, 2400], [1500, 1700, 1900, 2100]])


def simulated(truth=STRIPES, seed=0):
    noise = np.random.default_rng(seed).normal(0, 20, (4, 60, 60))
    return (MEANS[truth - 1].transpose(2, 0, 1) + noise).astype("u2")


def named(path, values, **more):
    Path(path).parent.mkdir(exist_ok=True)
    return write_raster(path, values, Description=COLOURS, **more)


def trained(*imagery):
    model = train(list(imagery), write_raster("labels.tif", STRIPES))
    return load_model(model.save("m.scmodel"))


def is_right(model, *imagery):
    model.classify(list(imagery), "map.tif")
    return (read_raster("map.tif") == STRIPES).mean() > 0.99


@pytest.mark.parametrize("with_raw", [False, True])
def test_raw_bands_in_another_order_are_refused(with_raw):
    image = write_raster("a.tif", simulated())
    indices = spectral_indices(image, "i.tif", indices=["NDVI", "NDWI"], sensor="planetscope")
    model = trained(*[image][:with_raw], indices)
    assert is_right(model, write_raster("b.tif", simulated(seed=1)))
    with pytest.raises(InputError, match="another order"):
        model.classify(write_raster("c.tif", simulated()[[0, 1, 3, 2]]), "map.tif")


@pytest.mark.parametrize("kind", ["context", "robust", "one index"])
def test_features_alone_remember_the_order_of_their_raw_bands(kind):
    image, labels = write_raster("a.tif", simulated()), write_raster("labels.tif", STRIPES)
    make = {
        "context": lambda: context_features(image, "f.tif"),
        "robust": lambda: robust_features(image, training_raster=labels, output="f.vrt"),
        "one index": lambda: spectral_indices(image, "f.tif", **NDVI),
    }
    model = trained(make[kind]())
    assert is_right(model, write_raster("b.tif", simulated(seed=1)))
    with pytest.raises(InputError, match="another order"):
        model.classify(write_raster("c.tif", simulated()[[0, 1, 3, 2]]), "map.tif")


@pytest.mark.parametrize("start", [0, 20, 40])
def test_a_model_of_one_index_maps_unnamed_bands_of_one_cover(start):
    image = write_raster("a.tif", simulated())
    model = trained(spectral_indices(image, "f.tif", **NDVI))
    model.classify(write_raster("b.tif", simulated(seed=1)[..., start : start + 20]), "map.tif")
    assert (read_raster("map.tif") == STRIPES[0, start]).mean() > 0.99


@pytest.mark.parametrize(("then", "now"), [(0, 1000), (1000, 0)])
def test_a_model_of_indices_alone_refuses_another_offset(then, now):
    image = named("a.tif", simulated() + then)
    model = trained(spectral_indices(image, "i.tif", indices=["NDVI"]))
    assert is_right(model, named("b.tif", simulated(seed=1) + then))
    other = named("c.tif", simulated(seed=1) + now)
    with pytest.raises(InputError, match="offset of 1,000"):
        model.classify(other, "map.tif")
    assert is_right(model, stack_bands(other, "c.vrt", offset=then - now))


def test_an_offset_that_the_indices_remove_is_no_fault():
    def sentinel(path, values):
        return write_raster(path, values, Description=["B2", "B3", "B4", "B8"])

    image = sentinel("a.tif", simulated())
    model = trained(spectral_indices(image, "i.tif", indices=["NDVI"], sensor="sentinel-2"))
    assert is_right(model, sentinel("b.tif", simulated(seed=1) + 1000))


def test_raw_bands_beside_indices_are_read_as_in_training():
    image = named("a.tif", simulated())
    model = trained(image, spectral_indices(image, "i.tif", indices=["NDVI"]))
    assert is_right(model, named("b.tif", simulated(seed=1), Scale=1e-4))
    with pytest.raises(InputError, match="offset of 1,000"):
        model.classify(named("c.tif", simulated() + 1000), "map.tif")


def test_a_scale_and_offset_given_for_one_scene_are_not_forced_on_others():
    image = named("a.tif", simulated() + 1000)
    indices = spectral_indices(image, "i.tif", indices=["EVI", "SAVI"], scale=1e-4, offset=-0.1)
    model, reflectance = trained(indices), simulated(seed=1) / 1e4
    landsat = ((reflectance + 0.2) / 2.75e-5).astype("u2")
    assert is_right(model, named("alike.tif", simulated(seed=1) + 1000))
    assert is_right(model, named("floats.tif", reflectance))
    assert is_right(model, named("landsat.tif", landsat, Scale=2.75e-5, Offset=-0.2))
    with pytest.raises(InputError, match="unknown scale"):
        model.classify(named("without.tif", simulated()), "map.tif")


def two_dates(*names):
    """Each tells only one class from the others."""
    truths = np.minimum(STRIPES, 2), np.maximum(STRIPES, 2)
    return [named(names[at], simulated(truth, at)) for at, truth in enumerate(truths)]


def test_dates_whose_files_have_one_name_stay_apart():
    dates = two_dates("2020/scene.tif", "2021/scene.tif")
    model = trained(*(spectral_indices(d, d.with_name("i.tif"), indices=["NDVI"]) for d in dates))
    assert is_right(model, *dates)
    with pytest.raises(InputError, match="trained on 8 bands"):
        model.classify(dates[0], "map.tif")


def test_raw_dates_keep_their_order_whichever_has_indices():
    dates = two_dates("spring.tif", "autumn.tif")
    model = trained(*dates, spectral_indices(dates[1], "i.tif", indices=["NDVI"]))
    assert is_right(model, *two_dates("first.tif", "second.tif"))
    assert is_right(model, *dates[::-1])


def test_all_kinds_of_features_together_keep_their_gaps_and_leave_no_seams(run):
    values, labels = simulated(), write_raster("labels.tif", STRIPES)
    values[0, 5:9, 5:9] = values[3, 40:44, 30:50] = 0
    image = named("a.tif", values, NoDataValue=0)
    run("contextfeatures", INPUT=image, FILTERS="3", TEXTURE="2", OUTPUT="c.tif")
    run("robustfeatures", INPUT=image, TRAINING_RASTER=labels, OUTPUT="r.vrt")
    given = ["c.tif", image, "r.vrt", spectral_indices(image, "i.tif", indices=["NDVI"])]
    model = train(given, labels, method="minimumdistance")
    model.classify(given, "a_map.tif", rules="a_rules.tif")
    model.classify(image, "b_map.tif", rules="b_rules.tif", job=Job(window_pixels=256))
    assert ((read_raster("b_map.tif") == 255) == (values == 0).any(axis=0)).all()
    np.testing.assert_allclose(read_raster("a_rules.tif"), read_raster("b_rules.tif"), rtol=1e-3)

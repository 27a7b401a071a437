"""What holds for every feature step, and for the models that are trained on its rasters."""

import json
from dataclasses import replace

import numpy as np
import pytest
from helpers import Log, read_raster, write_raster
from hypothesis import given
from hypothesis import strategies as st

from spectracover import api
from spectracover.core.features.context import Context, ContextFeatures
from spectracover.core.features.indices import INDICES_BY_NAME, SpectralIndices
from spectracover.core.features.registry import STEPS, plain_step, step_from
from spectracover.core.features.robust import Covers, RobustFeature, RobustFeatures
from spectracover.core.features.union import Branch, FeatureUnion
from spectracover.core.raster.grid import Window
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.scene_sample import sample_scene
from spectracover.core.raster.tile import CompletePixels
from spectracover.inputs import as_stack

JOB = Log().job
NAMES = ["B2", "B3", "B4", "B8"]


@pytest.fixture(scope="module")
def stack(scene, tmp_path_factory):
    values = scene.values.copy()
    values[0, 10:14, 20:30], values[3, 40:45, 5:9] = 0, 0
    path = tmp_path_factory.mktemp("steps") / "gaps.tif"
    return as_stack(write_raster(path, values, NoDataValue=0, Description=NAMES), JOB)


@pytest.fixture(scope="module")
def steps(stack):
    context = ContextFeatures.fit(Context(filters=(3,), texture=(2,)), stack, 0, JOB)
    roles = {"blue": 0, "green": 1, "red": 2, "nir": 3}
    settings = dict.fromkeys(("sensor", "scale", "offset"))
    indices = SpectralIndices.fit(
        [INDICES_BY_NAME[n] for n in ("NDVI", "GLI")], stack, roles, settings, JOB
    )
    covers = Covers.of(sample_scene(stack, JOB).values)
    features = [RobustFeature("dark", (1,)), RobustFeature("ND", (3, 2))]
    robust = RobustFeatures(NAMES, [""] * 4, features, covers, covers.levels)
    every = [0, 1, 2, 3]
    union = FeatureUnion([Branch(context, every), Branch(indices, every)], [(1, 0), (0, 5), (1, 1)])
    return {
        step.kind: step for step in (CompletePixels(tuple(NAMES)), context, indices, robust, union)
    }


def read(stack, window):
    with Reader(stack) as reader:
        tile = reader.read(window)
    gaps = [np.zeros(window.size, bool) if gap is None else gap for gap in tile.gaps]
    return np.where(gaps, np.nan, tile.values).reshape(-1, *window.shape)


def test_every_step_of_pixels_is_tested_here(steps):
    assert {*steps, "objects", "series", "terrain", "pretrained"} == set(STEPS) and all(
        STEPS[kind].kind == kind for kind in STEPS
    )


@given(
    st.sampled_from(["bands", "context", "indices", "robust", "union"]), *[st.integers(0, 39)] * 4
)
def test_any_window_of_a_stored_step_is_that_of_the_whole_scene(
    stack, steps, kind, col, row, width, height
):
    step, window = steps[kind], Window(col, row // 2, width + 1, height + 1)
    whole = read(stack.then(step), stack.grid.whole)
    stored = step_from(json.loads(json.dumps(plain_step(step))))
    assert len(whole) == len(step.names) and stored.names == step.names
    part = read(stack.then(stored.on_scene(stack, JOB)), window)
    assert np.array_equal(part, whole[(slice(None), *stack.grid.whole.slices(window))], True)


def test_a_gap_in_one_band_spares_the_features_that_do_not_need_it(stack, steps, monkeypatch):
    monkeypatch.setattr("spectracover.core.raster.reader.WINDOW_BYTES", 4000)
    ndvi, gli = np.isnan(read(stack.then(steps["indices"]), stack.grid.whole))
    assert (
        (ndvi.sum(), gli.sum()) == (20, 40) and ndvi[40:45, 5:9].all() and gli[10:14, 20:30].all()
    )


def test_steps_follow_one_another(stack, steps):
    first = stack.then(steps["indices"])
    both = first.then(ContextFeatures.fit(Context(filters=(4,)), first, 0, JOB))
    written = as_stack(write_raster("indices.tif", read(first, stack.grid.whole)), JOB)
    window = Window(15, 5, 30, 20)
    assert np.array_equal(
        read(both, window), read(replace(written, steps=both.steps[1:]), window), True
    )


@pytest.mark.parametrize("kind", ["indices", "robust"])
def test_a_model_trained_on_a_raster_of_features_maps_raw_bands(scene, kind):
    other = write_raster("other.tif", scene.values[::-1, ::-1], Description=NAMES[::-1])
    if kind == "indices":
        ours = [
            scene.image,
            api.spectral_indices(scene.image, "a.tif", indices="NDVI, NDWI").output,
        ]
        theirs = [other, api.spectral_indices(other, "b.tif", indices="NDVI, NDWI").output]
    else:
        labels = {"training": scene.training, "class_field": "class"}
        ours = api.robust_features(scene.image, "a.vrt", **labels, cut=0.1).output
        theirs = api.apply_features(other, ours, "b.vrt").output
    model = api.load_model(
        api.train(ours, scene.training, "class", "mahalanobis").save("m.scmodel")
    )
    model.classify(theirs, "given.tif")
    model.classify(other, "computed.tif")
    assert (read_raster("computed.tif") == read_raster("given.tif")).all()
    assert (read_raster("computed.tif") == scene.truth[::-1]).mean() > 0.8

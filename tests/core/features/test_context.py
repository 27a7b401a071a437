"""Context features and smoothing, and the models that remember them."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import TRANSFORM, classified, python, read_raster, write_raster
from hypothesis import given
from hypothesis import strategies as st

from spectracover.api import METHODS, InputError, Job, Model, load_model
from spectracover.core.features.context import Context, ContextFeatures
from spectracover.core.features.filters import edge_preserving, local_statistics, texture
from spectracover.core.features.smoothing import Smoothing
from spectracover.core.model.predictor import Predictor
from spectracover.core.model.training import read_training
from spectracover.core.raster.grid import Grid, Window
from spectracover.core.raster.places import values_at
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.stack import align
from spectracover.inputs import as_bands, as_labels, as_stack

EVERYTHING = Context(bands=True, filters=(3, 9), statistics=(2,), texture=(3,))


def stack_of(path):
    return as_stack(path, Job())


def features(stack, recipe, window=None):
    with Reader(stack.then(recipe)) as reader:
        return reader.read(window or stack.grid.whole).planes


def gappy(seed, shape=(9, 11)):
    generator = np.random.default_rng(seed)
    return generator, generator.random(shape) > 0.25


def square(row, col, radius):
    return np.s_[max(row - radius, 0) : row + radius + 1, max(col - radius, 0) : col + radius + 1]


def test_components_match_scikit_learn_and_scipy(scene):
    from scipy.linalg import eigh
    from sklearn.decomposition import PCA

    stack, values = stack_of(scene.image), scene.values.astype(float)
    pixels = values.reshape(4, -1).T - values.mean(axis=(1, 2))
    steps = np.hstack([np.diff(values, axis=axis).reshape(4, -1) for axis in (1, 2)])
    noise = steps @ steps.T / steps.shape[1] / 2
    principal = PCA().fit_transform(pixels / pixels.std(axis=0)).T
    ours = features(stack, ContextFeatures.fit(Context("pca"), stack, 0, Job())).reshape(4, -1)
    assert np.abs(ours) == pytest.approx(np.abs(principal), abs=1e-4)
    ratios, axes = eigh(np.cov(pixels.T), noise)
    ours = features(stack, ContextFeatures.fit(Context("mnf"), stack, 0, Job())).reshape(4, -1)
    assert ours.var(axis=1) == pytest.approx(ratios[::-1], rel=0.02)  # steps between patches differ
    assert abs(np.corrcoef(ours[0], pixels @ axes[:, -1])[0, 1]) > 0.9999


@pytest.mark.parametrize("fill", [-9999, 1e12])
def test_a_few_wild_pixels_do_not_decide_the_components(scene, fill):
    values = scene.values / np.float32(1e4)
    clean = ContextFeatures.fit(Context(), stack_of(write_raster("a.tif", values)), 0, Job())
    values[:, 30:33, 40:43] = fill
    recipe = ContextFeatures.fit(Context(), stack_of(write_raster("b.tif", values)), 0, Job())
    assert recipe.spreads == pytest.approx(clean.spreads, rel=0.01)


def test_a_rare_feature_in_a_flat_band_is_found(monkeypatch):
    monkeypatch.setattr("spectracover.core.features.context.SAMPLE_PIXELS", 1024)
    heights = np.zeros((200, 200), np.float32)
    heights[170:175, 20:25] = 9
    stack = align(as_bands(write_raster("h.tif", heights)), Grid(200, 200, TRANSFORM), Job())
    assert ContextFeatures.fit(Context(), stack, 0, Job()).components == 1


@given(st.integers(0, 99), st.integers(1, 6))
def test_local_statistics_skip_nodata_and_stop_at_the_border(seed, radius):
    generator, valid = gappy(seed)
    plane = (generator.normal(50, 3, valid.shape) * valid).astype(np.float32)
    mean, deviation = local_statistics(plane[None], valid, radius)
    for row, col in np.argwhere(valid)[::7]:
        near = plane[square(row, col, radius)][valid[square(row, col, radius)]].astype(float)
        found = mean[row, col], deviation[row, col]
        assert found == pytest.approx((near.mean(), near.std()), abs=1e-5)


def cooccurrence(levels, valid, count):
    matrix = np.zeros((count, count))
    for row, col in np.argwhere(valid):
        for other in ((row, col + 1), (row + 1, col), (row + 1, col + 1), (row + 1, col - 1)):
            if other[0] < valid.shape[0] and 0 <= other[1] < valid.shape[1] and valid[other]:
                matrix[levels[row, col], levels[other]] += 1
    return (matrix + matrix.T) / (2 * matrix.sum())


@pytest.mark.parametrize("radius", [2, 3, 5])
def test_texture_matches_the_matrix_built_pair_by_pair(radius):
    generator, valid = gappy(radius)
    levels = generator.integers(0, 32, valid.shape)
    found, (i, j) = np.array(texture(levels, valid, radius)), np.indices((32, 32))
    for row, col in np.argwhere(valid):
        near = square(row, col, radius)
        p = cooccurrence(levels[near], valid[near], 32)
        coarse, mean = cooccurrence(levels[near] // 4, valid[near], 8), (p * i).sum()
        expected = [
            (p * (i - j) ** 2).sum(),
            (p / (1 + (i - j) ** 2)).sum(),
            (p * (i - mean) * (j - mean)).sum() / (p * (i - mean) ** 2).sum(),
            -(coarse[coarse > 0] * np.log(coarse[coarse > 0])).sum(),
        ]
        assert found[:, row, col] == pytest.approx(expected)


def test_the_filter_removes_noise_and_keeps_edges_and_the_mean():
    truth = np.where(np.arange(60) < 30, 0.0, 20.0) * np.ones((1, 40, 1))
    noisy = (truth + np.random.default_rng(0).normal(size=truth.shape)).astype(np.float32)
    smooth = next(edge_preserving(noisy.copy(), np.ones((40, 60), bool), [2.8], [14]))
    assert (smooth - truth).std() < 0.15
    assert np.abs(smooth - truth)[..., 29:31].max() < 0.5
    assert smooth.mean() == pytest.approx(noisy.mean(), abs=1e-4)


@pytest.fixture(scope="module")
def holed(scene, tmp_path_factory):
    """The scene as floats with holes, and a recipe of every kind of feature."""
    values = scene.values / np.float32(7)
    values[1, 20:24, 10:70] = values[2, ::9, ::5] = np.nan
    stack = stack_of(write_raster(tmp_path_factory.mktemp("holed") / "holed.tif", values))
    recipe = ContextFeatures.fit(EVERYTHING, stack, 0, Job())
    return stack, recipe, features(stack, recipe)


@given(st.integers(0, 89), st.integers(0, 59), st.integers(1, 40), st.integers(1, 40))
def test_any_window_has_the_bits_of_the_whole(holed, col, row, width, height):
    stack, recipe, whole = holed
    window = Window(col, row, width, height).intersection(stack.grid.whole)
    expected = whole[:, row : window.bottom, col : window.right]
    assert np.array_equal(features(stack, recipe, window), expected)


def test_reading_in_parts_or_at_pixels_changes_nothing(holed, monkeypatch):
    stack, recipe, whole = holed
    monkeypatch.setattr("spectracover.core.raster.reader.WINDOW_BYTES", 900)
    assert np.array_equal(features(stack, recipe), whole)
    ids = np.random.default_rng(0).permutation(5400)[:50]
    table = values_at(stack.then(recipe), ids, Job(window_pixels=900)).T
    expected = whole.reshape(len(whole), -1)[:, ids].T
    assert np.array_equal(table, np.where(expected.any(axis=1)[:, None], expected, np.nan), True)


def test_a_feature_does_not_depend_on_the_others(holed):
    stack, recipe, whole = holed
    part = recipe.narrowed(Context(components=2, unfiltered=False, filters=(9,)))
    assert np.array_equal(features(stack, part), whole[[recipe.names.index(n) for n in part.names]])


def test_a_collar_of_nodata_is_like_the_border(scene):
    stack = stack_of(scene.image)
    recipe = ContextFeatures.fit(EVERYTHING, stack, 0, Job())
    padded = np.pad(scene.values, ((0, 0), (5, 12), (7, 3)), constant_values=65535)
    inside = features(stack_of(write_raster("collar.tif", padded, NoDataValue=65535)), recipe)
    assert np.array_equal(inside[:, 5:-12, 7:-3], features(stack, recipe))


def contextual(scene, method, context, radius):
    job = Job()
    training = read_training(stack_of(scene.image), as_labels(scene.training, "class"), 0, job)
    guide = ContextFeatures.fit(Context(), training.stack, 0, job)
    if context:
        training = training.with_step(ContextFeatures.fit(context, training.stack, 0, job), job)
    model = training.fit(METHODS[method](), 0, job)
    return replace(model, smoothing=Smoothing.guided_by(guide, radius) if radius else None)


@pytest.mark.parametrize(
    ("method", "context", "radius"),
    [
        ("mahalanobis", Context(filters=(3, 9)), 0),
        ("minimumdistance", None, 6),
        ("maximumlikelihood", Context(filters=(2,)), 5),
    ],
)
def test_a_saved_model_maps_raw_bands_without_seams(scene, method, context, radius):
    trained = contextual(scene, method, context, radius)
    Model(trained).classify(scene.image, "a.tif", rules="a_rules.tif")
    whole, model = read_raster("a.tif"), load_model(Model(trained).save("m.scmodel"))
    assert (whole != scene.truth).mean() < (scene.nearest_mean() != scene.truth).mean() / 2
    model.classify(scene.image, "b.tif", rules="b_rules.tif", job=Job(window_pixels=23**2))
    assert np.array_equal(read_raster("b.tif"), whole)
    assert np.array_equal(read_raster("b_rules.tif"), read_raster("a_rules.tif"))
    inside = np.indices((60, 90)).sum(axis=0) % 3 > 0
    mask, extent = write_raster("mask.tif", inside.astype("u1")), (500200, 4999500, 500700, 4999900)
    model.classify(scene.image, "c.tif", mask=mask, extent=extent)
    assert np.array_equal(read_raster("c.tif"), np.where(inside, whole, 255)[10:50, 20:70])
    with Predictor(trained, stack_of(scene.image)) as predictor:
        shown = predictor.classes(Window(20, 10, 50, 40), Job())
    assert np.array_equal(shown + 1, whole[10:50, 20:70])
    with pytest.raises(InputError, match="surroundings"):
        model.predict(np.ones((2, 4)))


def test_context_is_applied_with_numpy_and_gdal_alone(scene, installed):
    model = Model(contextual(scene, "mahalanobis", EVERYTHING, 3))
    segments = write_raster("s.tif", np.arange(5400).reshape(60, 90).astype("u2") // 5)
    model.classify(scene.image, "a.tif", segments=segments)
    code = f"""
from spectracover.api import load_model
model = load_model({str(model.save("m.scmodel"))!r})
model.classify({str(scene.image)!r}, "b.tif", segments="s.tif")
"""
    python(code, installed, blocked=("sklearn", "scipy", "qgis"))
    assert np.array_equal(read_raster("a.tif"), read_raster("b.tif"))


@pytest.mark.parametrize("method", ["mahalanobis", "minimumdistance"])
def test_context_keeps_features_that_its_components_leave_out(method):
    """The one that tells the classes apart is the roughest, so it would be the last component."""
    rng = np.random.default_rng(0)
    truth = np.uint8(1 + np.indices((60, 60)).sum(axis=0) % 2)
    fields = np.cumsum(rng.normal(size=(24, 60, 60)), axis=1) * np.logspace(0, 1, 24)[:, None, None]
    image = write_raster("a.tif", [*fields, *(1e-3 * (truth + rng.normal(0, 0.1, (2, 60, 60))))])
    labels = write_raster("labels.tif", truth * (rng.random(truth.shape) < 0.2), NoDataValue=0)
    assert (classified(image, labels, None, method, context=[2]) == truth).mean() > 0.99

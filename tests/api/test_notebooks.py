"""Arrays, data frames and scikit-learn's tools, on simulated pixels."""

import pickle

import numpy as np
import pytest
from helpers import NORTH, UTM, WEST, blobs, python, read_raster, write_raster
from sklearn import metrics
from sklearn.base import clone, is_classifier
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    PredefinedSplit,
    cross_val_predict,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from spectracover.api import (
    METHODS,
    InputError,
    SpectracoverClassifier,
    assess,
    cluster,
    compare_methods,
    load_model,
    train,
    training_pixels,
)

X, Y = blobs(3, 4, 120, separation=0.8)
BANDS = ["blue", "green", "red", "nir"]


@pytest.fixture
def pd():
    return pytest.importorskip("pandas")


def test_probabilities_are_those_of_scikit_learn():
    queries = 0.7 * X + 0.3 * X[::-1]
    ours = train(X, Y, method="nearestneighbors", neighbors=7, weights="uniform").predict_proba(
        queries
    )
    theirs = make_pipeline(StandardScaler(), KNeighborsClassifier(7)).fit(X, Y)
    assert ours == pytest.approx(theirs.predict_proba(queries), abs=1e-4)


@pytest.mark.parametrize("method", ["maximumlikelihood", "randomforest", "autoclassify"])
def test_probabilities_add_up_and_follow_the_labels(method):
    model = train(X, Y, method=method, **({"budget": 1} if method == "autoclassify" else {}))
    pixels = np.vstack([X, np.full(4, np.nan)])
    shares = model.predict_proba(pixels)
    assert shares[:-1].sum(axis=1) == pytest.approx(1) and np.isnan(shares[-1]).all()
    assert (shares[:-1].argmax(axis=1) + 1 == model.predict(X)).all()


def test_distances_are_not_passed_off_as_probabilities():
    with pytest.raises(InputError, match=r"gives no probabilities.* These do: maximumlikelihood"):
        train(X, Y, method="minimumdistance").predict_proba(X)
    assert not hasattr(SpectracoverClassifier("minimumdistance"), "predict_proba")


@pytest.mark.parametrize("labels", [Y - 2, np.array(["NA", "a", "A"])[Y - 1], Y > 1, Y * 1.0])
def test_cross_validation_equals_that_of_scikit_learns_own_classifier(labels):
    ours = SpectracoverClassifier("minimumdistance")
    assert is_classifier(ours)
    assert cross_val_score(ours, X, labels) == pytest.approx(
        cross_val_score(NearestCentroid(), X, labels)
    )


def test_a_search_sets_options_and_scores_probabilities():
    estimator = SpectracoverClassifier("nearestneighbors", neighbors=3)
    assert clone(estimator).get_params() == estimator.get_params()
    search = GridSearchCV(
        estimator, {"neighbors": [1, 25]}, scoring="neg_log_loss", cv=GroupKFold(3)
    )
    search.fit(X, Y, groups=np.arange(len(Y)) % 6)
    assert search.best_params_ == {"neighbors": 25}
    assert search.best_estimator_.model_.record["parameters"]["neighbors"] == 25


def test_the_estimator_gives_a_rejected_row_its_best_class():
    strict = SpectracoverClassifier("minimumdistance", threshold=1).fit(X, Y)
    assert (strict.predict(X) == NearestCentroid().fit(X, Y).predict(X)).all()


def test_groups_keep_near_copies_out_of_the_score():
    """Labels are given to groups at random, so nothing can be learnt from other groups."""
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(60), 8)
    pixels = random.normal(size=(60, 4))[groups] + random.normal(0, 0.01, (480, 4))
    labels, scores = random.integers(1, 3, 60)[groups], []
    for given in (None, [f"plot {each}" for each in groups]):
        model = train(pixels, labels, method="autoclassify", budget=1, groups=given)
        scores.append(model.record["cross_validated_accuracy"]["value"])
    assert scores[0] > 0.95 and scores[1] < 0.7
    with pytest.raises(InputError, match="a value for each of the 480 rows"):
        train(pixels, labels, groups=groups[1:])


def test_columns_are_found_by_their_names(pd):
    frame = pd.DataFrame(X, columns=BANDS)
    model = load_model(train(frame, pd.Series(Y)).save("m.scmodel"))
    expected = train(X, Y).predict(X)
    assert model.bands == BANDS
    shuffled = frame[BANDS[::-1]].assign(site="a")
    for pixels in (
        X,
        shuffled,
        shuffled.rename(columns=str.upper),
        shuffled.to_dict("list"),
        shuffled.to_records(),
    ):
        assert (model.predict(pixels) == expected).all()
    with pytest.raises(InputError, match="these of the model's bands: nir"):
        model.predict(frame.rename(columns={"nir": "swir"}))
    clusters = cluster(frame, 3)
    assert (clusters.predict(shuffled) == clusters.predict(X)).all()


def test_missing_cells_of_a_frame_are_left_out(pd, log):
    frame = pd.DataFrame(X.round(), columns=BANDS).astype("Int64")
    labels = pd.Series(Y, dtype="Int64")
    frame.loc[0, "red"], labels[1] = pd.NA, pd.NA
    model = train(frame, labels, job=log.job)
    assert sum(model.record["training_pixels"].values()) == len(Y) - 2 and ": 2." in log.text
    assert model.predict(frame)[0] == 255


def test_a_geodataframe_labels_and_assesses_as_its_file_does(scene):
    frames = pytest.importorskip("geopandas")
    shapes, names, _ = zip(*scene.rows)
    frame = frames.GeoDataFrame(
        {"class": names}, geometry=frames.GeoSeries.from_wkt(shapes), crs=UTM
    )
    train(scene.image, frame.to_crs(4326), "class", "minimumdistance").classify(
        scene.image, "map.tif"
    )
    assert (read_raster("map.tif") == scene.nearest_mean()).all()
    right = (scene.nearest_mean() == scene.truth)[scene.trained].mean()
    assert assess("map.tif", frame, "class").overall_accuracy == pytest.approx(right)
    model = train(scene.image, frame.dissolve("class"), "class", "minimumdistance")
    model.classify(scene.image, "part.tif", mask=frame.geometry)
    assert (read_raster("part.tif") == np.where(scene.trained, scene.nearest_mean(), 255)).all()


def test_the_training_pixels_train_the_same_model_as_a_table(pd, scene):
    table = pd.DataFrame(training_pixels(scene.image, scene.training, "class"))
    rows, cols = np.nonzero(scene.trained)
    assert list(table) == ["class", "group", "x", "y", "B2", "B3", "B4", "B8"]
    assert (table.x == WEST + 10 * cols + 5).all() and (table.y == NORTH - 10 * rows - 5).all()
    assert (table.iloc[:, 4:].to_numpy() == scene.values[:, rows, cols].T).all()
    assert (table["class"] == np.array(scene.names)[scene.truth[rows, cols] - 1]).all()
    assert table.groupby("group").size().tolist() == [80] * 6
    for imagery, labels, field in [
        (table.iloc[:, :3:-1], table["class"], None),
        (scene.image, table, "class"),
    ]:
        train(imagery, labels, field, "minimumdistance").classify(scene.image, "map.tif")
        assert (read_raster("map.tif") == scene.nearest_mean()).all()


def test_the_groups_of_a_label_raster_are_its_patches(scene):
    table = training_pixels(scene.image, write_raster("labels.tif", scene.truth * scene.trained))
    assert np.bincount(table["group"]).tolist() == [80] * 6


def test_two_arrays_are_assessed_as_scikit_learn_scores_them():
    predicted = train(X, Y).predict(X)
    found = assess(predicted, Y)
    assert (found.counts == metrics.confusion_matrix(Y, predicted).T).all()
    assert found.kappa == pytest.approx(metrics.cohen_kappa_score(Y, predicted))
    f1 = metrics.f1_score(Y, predicted, average=None)
    assert [each.f1.value for each in found.classes] == pytest.approx(f1)
    assert np.isnan(found.classes[0].hectares.value)
    repeated = assess(predicted.repeat(9), Y.repeat(9), groups=np.arange(len(Y)).repeat(9))
    assert repeated.overall.se == pytest.approx(found.overall.se, rel=0.01)
    assert assess([["a", "b"], ["b", "b"]], [["a", "a"], ["b", None]]).overall_accuracy == 2 / 3
    with pytest.raises(InputError, match="shape"):
        assess(predicted[1:], Y)
    with pytest.raises(InputError, match="codes and the other names"):
        assess([1, 2, 2], ["a", "b", "b"])


def test_nothing_is_imported_for_what_was_not_given(installed):
    code = """
from spectracover.api import SpectracoverClassifier, assess
estimator = SpectracoverClassifier().fit([[0], [1], [8], [9]], ["a", "a", "b", "b"])
print(assess(estimator.predict([[0], [9]]), ["a", "b"]).overall_accuracy)
"""
    blocked = "pandas", "geopandas", "shapely", "sklearn", "scipy", "osgeo", "qgis"
    assert python(code, installed, blocked) == "1.0\n"


def test_the_estimator_gives_a_row_outside_every_box_the_nearest_mean():
    narrow = SpectracoverClassifier("parallelepiped", deviations=0.01).fit(X, Y)
    assert (narrow.predict(X) == NearestCentroid().fit(X, Y).predict(X)).all()


def test_values_for_each_class_go_to_the_class_that_they_name(pd):
    expected = train(X, Y, class_priors=[1, 1, 50]).predict_proba(X)
    names = np.array(["a", "b", "c"])[Y - 1]
    for labels, priors in [
        (Y - 1, {2: 50, 1: 1, 0: 1}),
        (names, {"c": 50, "a": 1, "b": 1}),
        (names, pd.Series({"c": 50, "a": 1, "b": 1})),  # as value_counts orders them
        (Y - 1, pd.Series([1, 1, 50])),
    ]:
        estimator = SpectracoverClassifier(class_priors=priors).fit(X, labels)
        for model in (estimator, train(X, labels, class_priors=priors)):
            assert model.predict_proba(X) == pytest.approx(expected)
    with pytest.raises(InputError, match=r"called '3'. The classes are: 0, 1, 2"):
        SpectracoverClassifier(class_priors={3: 1}).fit(X, Y - 1)


def test_the_estimator_makes_no_class_of_missing_labels(pd):
    for labels in (np.where(Y > 1, Y, np.nan), pd.Series(Y).astype(str).where(Y > 1)):
        with pytest.raises(InputError, match="no label"):
            SpectracoverClassifier().fit(X, labels)


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"graphattention"}))
def test_a_fitted_estimator_can_be_stored(method):
    options = {"budget": 1} if method == "autoclassify" else {}
    estimator = SpectracoverClassifier(method, **options).fit(X, Y)
    expected = estimator.predict(X)
    assert (pickle.loads(pickle.dumps(estimator)).predict(X) == expected).all()


def test_columns_that_are_headed_by_numbers_are_found_too(pd, scene):
    table = pd.DataFrame(training_pixels(scene.image, scene.training, "class"))
    frame = table.iloc[:, 4:].set_axis([490, 560, 665, 842], axis=1)
    model = load_model(train(frame, table["class"], method="minimumdistance").save("m.scmodel"))
    expected = scene.nearest_mean()[scene.trained]
    for pixels in (frame.iloc[:, ::-1], frame.assign(site="a"), frame.to_numpy()):
        assert (model.predict(pixels, codes=True) == expected).all()
    model.classify(scene.image, "map.tif")
    assert (read_raster("map.tif") == scene.nearest_mean()).all()


def test_methods_are_compared_on_a_table_with_its_groups_held_out():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(60), 8)
    pixels = random.normal(size=(60, 4))[groups] + random.normal(0, 0.01, (480, 4))
    labels, methods = random.integers(1, 3, 60)[groups], ["minimumdistance", "nearestneighbors"]
    best = compare_methods(pixels, labels, methods=methods).ranking[0]
    assert best.method == "nearestneighbors" and best.accuracy.overall_accuracy > 0.95
    found = compare_methods(pixels, labels, methods=methods, groups=groups)
    folds = found.study.folds.fold[np.argsort(found.study.samples.pixels.ids)]
    assert (np.ptp(folds.reshape(60, 8), axis=1) == 0).all()
    theirs = cross_val_predict(NearestCentroid(), pixels, labels, cv=PredefinedSplit(folds))
    ours = {each.method: each.accuracy.overall_accuracy for each in found.ranking}
    assert ours["minimumdistance"] == pytest.approx((theirs == labels).mean())
    assert ours["nearestneighbors"] < 0.7
    with pytest.raises(InputError, match="`report` is for imagery in files"):
        compare_methods(pixels, labels, report="methods.html")


def test_the_code_for_no_label_holds_for_arrays():
    model = train(X, Y - 1, unlabelled=0)
    assert [each.code for each in model.classes] == [1, 2]
    assert (model.predict(X) == train(X[Y > 1], Y[Y > 1] - 1).predict(X)).all()


def test_a_method_goes_by_its_functions_name_too():
    assert train(X, Y, method="minimum_distance").method == "minimumdistance"

"""Comparing classifiers, and choosing one automatically, on simulated scenes."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import blobs, box, read_raster, read_rows, write_raster, write_vector
from simulated_samples import GRID, samples_of, squares

from spectracover.api import Cancelled, InputError, Job, compare_methods, load_model, train
from spectracover.core.features.context import MOST_BANDS
from spectracover.core.methods.automatic import distillation, search
from spectracover.core.methods.automatic.stacking import LEAST_WEIGHT, Stacker, best_weights
from spectracover.core.methods.cross_validation import Study
from spectracover.core.methods.graph import learning
from spectracover.core.methods.training import table_samples
from spectracover.core.model.file import read_model, write_model
from spectracover.core.model.model import Calibration, Member, ensemble_decision

QUICK = {"method": "autoclassify", "budget": 1}


def fields(noise, side=96, seed=0):
    """Square fields of three classes, and labels in a fifth of their pixels' blocks."""
    chance = np.random.default_rng(seed)
    truth = np.kron(chance.integers(1, 4, (side // 16,) * 2), np.ones((16, 16), int))
    values = np.eye(3)[truth - 1].transpose(2, 0, 1) + noise * chance.normal(size=(3, side, side))
    labels = np.where(chance.random(truth.shape) < 0.04, truth, 0).astype(np.uint8)
    image = write_raster("image.tif", values.astype(np.float32))
    return image, write_raster("labels.tif", labels, NoDataValue=0), truth


def test_the_choice_does_not_flatter_the_score():
    """Among candidates that only guess, the best looks good, and the vote's score does not."""
    study = Study.of(samples_of(*squares([1, 2] * 15)), GRID, 1, 0, Job())
    scorer, best, reported = study.scorer, [], []
    for seed in range(20):
        stacker = Stacker(study)
        guesses = np.random.default_rng(seed).normal(size=(6, 2, 30))[..., study.folds.unit]
        for each in guesses:
            stacker.add(each)
        best.append(max(scorer.share_right(each.argmax(axis=0)) for each in guesses))
        reported.append(scorer.share_right(stacker.held_out(lambda some: 0).argmax(axis=0)))
    assert np.mean(best) > 0.6
    assert np.mean(reported) < 0.54


@pytest.mark.parametrize("seed", range(8))
def test_the_weights_are_those_of_a_general_solver(seed):
    optimize = pytest.importorskip("scipy.optimize")
    chance = np.random.default_rng(seed)
    errors = chance.normal(size=(5, 40)) * chance.random((5, 1)) + chance.normal(size=40)
    products = errors @ errors.T / 40
    expected = optimize.minimize(
        lambda weights: weights @ products @ weights,
        np.full(5, 0.2),
        bounds=[(0, 1)] * 5,
        constraints={"type": "eq", "fun": lambda weights: weights.sum() - 1},
        tol=1e-10,
    ).x
    assert best_weights(products, lambda some: 0) == pytest.approx(expected, abs=LEAST_WEIGHT)


def test_a_slow_candidate_must_earn_its_price():
    """The second halves the loss of the first, from 0.2 to 0.1."""
    products = np.diag([0.2, 0.2])
    assert best_weights(products, lambda some: 0.09 * (1 in some)).tolist() == [0.5, 0.5]
    assert best_weights(products, lambda some: 0.11 * (1 in some)).tolist() == [1, 0]


def test_the_interval_allows_for_ground_that_the_labels_avoid(run):
    """The polygons lie on clear ground, and a third of the scene could be either class."""
    chance = np.random.default_rng(0)
    truth = np.kron(chance.integers(1, 3, (9, 9)), np.ones((10, 10), int))
    signal = np.where(np.arange(90) < 60, truth - 1.5, 0)
    image = write_raster("image.tif", signal + chance.normal(0, 0.15, (2, 90, 90)))
    corners = [(col, row) for col in range(3, 60, 10) for row in range(3, 90, 10)]
    rows = [(box(col, row, 4, 4), int(truth[row, col])) for col, row in corners]
    given = {"TRAINING": write_vector("t.gpkg", rows), "CLASS_FIELD": "class", "CONTEXT": False}
    results = run("autoclassify", INPUT=image, BUDGET=1, OUTPUT="map.tif", **given)
    right = (read_raster("map.tif") == truth).mean()
    assert results["CV_ACCURACY"] > 0.99 and right < 0.87
    assert results["ACCURACY_LOW"] < 0.9  # the samples alone give 0.93


def test_context_that_was_not_tried_gets_no_figures(scene, log):
    train(scene.image, scene.training, "class", "autoclassify", context=False, job=log.job)
    assert "surroundings was tried" in log.text and "narrow features" not in log.text


def test_context_is_used_on_noisy_fields_and_the_saved_model_maps_alike(run):
    image, labels, truth = fields(noise=1)
    outputs = {"OUTPUT": "map.tif", "OUTPUT_MODEL": "m.scmodel", "OUTPUT_REPORT": "r.html"}
    results = run("autoclassify", INPUT=image, TRAINING_RASTER=labels, BUDGET=2, **outputs)
    right = (read_raster("map.tif") == truth).mean()
    assert right > 0.88  # no rule for single pixels can pass 64%
    assert results["CV_ACCURACY"] == pytest.approx(right, abs=0.1)
    assert results["CHOICE"] in Path("r.html").read_text()
    run(
        "applymodel", INPUT=image, MODEL=Path("m.scmodel"), OUTPUT="again.tif", OUTPUT_RULES="p.tif"
    )
    assert (read_raster("again.tif") == read_raster("map.tif")).all()
    assert read_raster("p.tif").sum(axis=0) == pytest.approx(1, abs=1e-4)


def test_context_is_built_on_features_that_the_saved_model_computes_again(run):
    image, labels, truth = fields(noise=1)
    height = write_raster("height.tif", np.indices(truth.shape).sum(axis=0).astype(np.float32))
    given = {"INPUT": image, "TERRAIN": height}
    outputs = {"OUTPUT": "map.tif", "OUTPUT_MODEL": "m.scmodel"}
    results = run("autoclassify", TRAINING_RASTER=labels, BUDGET=2, **given, **outputs)
    run("applymodel", MODEL=Path("m.scmodel"), OUTPUT="again.tif", **given)
    assert "field averages" in results["CHOICE"]
    assert (read_raster("map.tif") == truth).mean() > 0.85
    assert (read_raster("again.tif") == read_raster("map.tif")).all()


def test_a_graph_network_joins_the_vote_and_applies_with_numpy_alone(monkeypatch):
    _, labels, truth = fields(noise=1, side=64)
    values = read_raster("image.tif")
    values[:, :5, :9] = np.nan
    image = write_raster("holed.tif", values)
    monkeypatch.setattr(search, "GRAPH_SHARE", 10)
    train(image, labels, **QUICK).save("both.scmodel")
    for name in [name for name in sys.modules if name.startswith(("scipy", "sklearn"))]:
        monkeypatch.setitem(sys.modules, name, None)
    both = read_model("both.scmodel")
    assert "a graph attention network" in both.record["choice"]
    write_model(replace(both, members=both.members[:-1]), Path("vote.scmodel"))
    write_model(replace(both, members=both.members[-1:], smoothing=None), Path("graph.scmodel"))
    shares = {}
    for name in ("both", "vote", "graph"):
        load_model(f"{name}.scmodel").classify(image, f"{name}.tif", rules=f"{name}-p.tif")
        shares[name] = read_raster(f"{name}-p.tif")
    weight = both.members[-1].weight
    mean, valid = (1 - weight) * shares["vote"] + weight * shares["graph"], ~np.isnan(values[0])
    assert shares["both"][:, valid] == pytest.approx(mean[:, valid], abs=1e-6)
    job = Job(window_pixels=24**2)
    load_model("both.scmodel").classify(image, "tiled.tif", job=job)
    for name in ("both.tif", "tiled.tif"):
        assert (read_raster(name) == np.where(valid, mean.argmax(axis=0) + 1, 255)).all()
    assert (read_raster("both.tif") == truth)[valid].mean() > 0.85


def test_without_scipy_the_vote_maps_alone(log, monkeypatch):
    image, labels, _ = fields(noise=1, side=64)
    monkeypatch.setattr(search, "GRAPH_SHARE", 10)
    for name in ("scipy", "sklearn"):
        for module in [name, *(each for each in sys.modules if each.startswith(f"{name}."))]:
            monkeypatch.setitem(sys.modules, module, None)
    assert "graph" not in train(image, labels, job=log.job, **QUICK).record["choice"]
    assert "Graph attention network was left out" in log.text


def test_context_costs_nothing_where_neighbours_are_unrelated():
    pixels, labels = blobs(3, 4, 1200)
    order = np.random.default_rng(0).permutation(3600)
    image = write_raster("image.tif", pixels[order].T.reshape(4, 60, 60))
    known = labels[order] * (np.arange(3600) % 7 == 0)
    known = write_raster("labels.tif", known.reshape(60, 60).astype(np.uint8), NoDataValue=0)
    offered, withheld = (train(image, known, context=each, **QUICK) for each in (True, False))
    offered.classify(image, "map.tif")
    right = (read_raster("map.tif").ravel() == labels[order]).mean()
    assert right > (withheld.predict(pixels) == labels).mean() - 0.01
    assert "smoothing" not in offered.record["choice"]


def test_a_seed_gives_one_model_on_any_number_of_threads():
    image, labels, _ = fields(noise=0.7, side=64)
    for threads in (1, 3):
        train(image, labels, job=Job(threads=threads), **QUICK).save(f"{threads}.scmodel")
    assert Path("1.scmodel").read_bytes() == Path("3.scmodel").read_bytes()


def test_arrays_get_a_method_that_fits_them():
    """Two rings, which no method with straight boundaries can part."""
    pixels = np.random.default_rng(0).normal(size=(900, 2))
    labels = np.where(abs(np.hypot(*pixels.T) - 1.2) < 0.45, "ring", "rest")
    model = train(pixels[:600], labels[:600], **QUICK)
    assert model.method == "autoclassify"
    assert (model.predict(pixels[600:]) == labels[600:]).mean() > 0.9


def test_without_scikit_learn_the_rest_are_tried_and_any_vote_applies(scene, log, monkeypatch):
    train(scene.image, scene.training, "class", **QUICK).save("vote.scmodel")
    for name in ["sklearn", *(name for name in sys.modules if name.startswith("sklearn."))]:
        monkeypatch.setitem(sys.modules, name, None)
    load_model("vote.scmodel").classify(scene.image, "saved.tif")
    train(scene.image, scene.training, "class", job=log.job, **QUICK).classify(
        scene.image, "new.tif"
    )
    assert "Chosen: " in log.text and "extra trees" in log.text
    assert all((read_raster(name) == scene.truth).mean() > 0.8 for name in ("saved.tif", "new.tif"))
    comparison = compare_methods(scene.image, scene.training, "class", context=False)
    assert "scikit-learn" in comparison.skipped["Random forest"]


def test_one_polygon_a_class_is_mapped_and_flagged(scene, log):
    training = write_vector("few.gpkg", [row[:2] for row in scene.rows[::2]])
    train(scene.image, training, "class", job=log.job, **QUICK).classify(scene.image, "map.tif")
    assert "single polygon, or samples in one place only: forest, urban, water" in log.warnings[0]
    assert (read_raster("map.tif") == scene.truth).mean() > 0.8


def test_a_cancel_stops_the_search(scene):
    progress = []
    job = Job(on_progress=progress.append, is_cancelled=lambda: max(progress, default=0) > 0.1)
    with pytest.raises(Cancelled):
        train(scene.image, scene.training, "class", job=job, **QUICK)
    assert max(progress) < 0.3


def test_a_random_split_is_shown_to_flatter():
    """Each polygon has a spectrum of its own that says nothing about its class."""
    chance = np.random.default_rng(0)
    values = np.kron(chance.normal(size=(4, 8, 8)), np.ones((10, 10)))
    image = write_raster("image.tif", values + chance.normal(size=values.shape) / 100)
    rows = [
        (box(10 * (at % 8) + 2, 10 * (at // 8) + 2, 5, 5), "ab"[chance.integers(2)])
        for at in range(64)
    ]
    comparison = compare_methods(
        image, write_vector("t.gpkg", rows), "class", methods=["nearestneighbors"], context=False
    )
    for each in (comparison.ranking[0], comparison.position):
        assert each.random_split > 0.99
        assert each.accuracy.overall_accuracy < 0.7


def test_real_differences_are_told_from_chance():
    image, labels, _ = fields(noise=1)
    comparison = compare_methods(image, labels, methods=["minimumdistance", "mahalanobis"])
    assert [each.context for each in comparison.ranking] == [True, False, False]
    assert [each.significant for each in comparison.differences] == [True, True, False]


def test_the_comparison_in_the_toolbox_agrees_with_an_assessment(run, scene):
    names = {"forest": "<b>x</b>", "urban": "=1+1", "water": "water"}
    training = write_vector("t.gpkg", [(shape, names[name]) for shape, name, _ in scene.rows])
    checks = [(box(30 * at + 3, 45, 20, 9), names[name]) for at, name in enumerate(scene.names)]
    given = {"INPUT": scene.image, "TRAINING": training, "CLASS_FIELD": "class"}
    reference = {"REFERENCE": write_vector("r.gpkg", checks), "REFERENCE_FIELD": "class"}
    outputs = {
        "OUTPUT_REPORT": "r.html",
        "OUTPUT_RANKING": "rank.gpkg",
        "OUTPUT_CLASSES": "f1.gpkg",
    }
    results = run(
        "compareclassifiers", METHODS=["maximumlikelihood", 2, 8], **given, **reference, **outputs
    )
    rows = {row["title"]: row for row in read_rows("rank.gpkg")}
    assert len(rows) == 4 and len(read_rows("f1.gpkg")) == 12
    assert results["BEST_ACCURACY"] == max(row["overall_accuracy"] for row in rows.values())
    for title in ("Minimum distance", "Parallelepiped"):
        run(rows[title]["method"], **given, OUTPUT="map.tif")
        assessed = run("accuracyassessment", INPUT=Path("map.tif"), **reference)
        assert rows[title]["reference_accuracy"] == pytest.approx(assessed["OVERALL_ACCURACY"])
    page = Path("r.html").read_text()
    assert "&lt;b&gt;x" in page and "<b>x" not in page


def test_a_reference_that_was_trained_on_leads_the_warnings(scene):
    given = {
        "methods": ["minimumdistance"],
        "reference": scene.training,
        "reference_field": "class",
    }
    comparison = compare_methods(scene.image, scene.training, "class", **given)
    assert comparison.warnings[0].startswith("100.0% of the reference pixels were also trained on")


def test_an_unknown_method_and_a_single_class_are_refused(scene):
    with pytest.raises(InputError, match="cannot be 'magic'"):
        compare_methods(scene.image, scene.training, "class", methods=["magic"])
    with pytest.raises(InputError, match="Only one class"):
        train(
            scene.image,
            write_vector("one.gpkg", [row[:2] for row in scene.rows[:2]]),
            "class",
            **QUICK,
        )


@pytest.mark.parametrize("seed", range(4))
def test_context_does_not_cost_the_borders_that_polygons_never_show(seed):
    """Narrow strips lie between the wide fields in which the polygons are drawn."""
    truth = np.tile(np.repeat([1, 2, 3, 2, 3, 1, 3, 1, 2, 1, 2, 3], [12, 2, 2] * 4), (64, 1))
    values = np.eye(3)[truth - 1].transpose(2, 0, 1)
    image = write_raster("i.tif", np.random.default_rng(seed).normal(values, 0.35))
    rows = [
        (box(col, row, 4, 4), int(truth[0, col])) for col in (4, 20, 36, 52) for row in (4, 28, 52)
    ]
    train(image, write_vector("t.gpkg", rows), "class", **QUICK).classify(image, "map.tif")
    right, strips = read_raster("map.tif") == truth, np.arange(64) % 16 >= 12
    by_pixel = read_raster(image).argmax(axis=0) + 1 == truth  # the best rule for single pixels
    assert right.mean() > by_pixel.mean() - 0.01
    assert right[:, strips].mean() > 0.75  # their surroundings are nearly all of other classes


@pytest.mark.parametrize("bands", [3, 51])
def test_a_slow_vote_is_distilled_into_networks_that_map_as_well(bands, monkeypatch):
    """Many bands are read apart from the context features, so each gets a network."""
    _, labels, truth = fields(noise=0.8)
    noise = np.random.default_rng(1).normal(0, 0.1, (bands, *truth.shape))
    image = write_raster("all.tif", np.tile(read_raster("image.tif"), (bands // 3, 1, 1)) + noise)
    monkeypatch.setattr(distillation, "QUESTIONS", 8000)
    monkeypatch.setattr(distillation, "STEPS", 400)
    monkeypatch.setattr(search, "MAPPING_SHARE", 0)
    model = train(image, labels, **{**QUICK, "budget": 2})
    stored = read_model(model.save("network.scmodel"))
    write_model(replace(stored, members=model._trained.teachers), Path("vote.scmodel"))
    for name in ("network", "vote"):
        load_model(f"{name}.scmodel").classify(image, f"{name}.tif")
    network, vote = (read_raster(f"{name}.tif") == truth for name in ("network", "vote"))
    assert "distilled" in stored.record["choice"]
    assert {each.classifier.id for each in stored.members} == {"neuralnetwork"}
    assert len(stored.groups) == 1 + (bands > MOST_BANDS)
    assert network.mean() > vote.mean() - 0.01 > 0.88


def test_a_vote_that_no_network_can_follow_is_kept():
    """Its classes are the squares of a fine checkerboard."""
    pixels = np.random.default_rng(0).uniform(0, 30, (20_000, 2))
    classes = pixels.astype(int).sum(axis=1) % 2
    samples, _ = table_samples(pixels, classes + 1, None, None, 0, Job())
    trees = train(pixels, classes + 1, method="extratrees", trees=10)._trained.members
    assert distillation.distilled(trees, samples, pixels[:2000], 0, Job()) is None


def test_a_cancel_stops_the_graphs_folds(monkeypatch):
    image, labels, _ = fields(noise=1, side=64)
    monkeypatch.setattr(search, "GRAPH_SHARE", 10)
    steps = []
    monkeypatch.setattr(
        learning, "_descend", lambda *_, real=learning._descend: steps.append(real(*_))
    )
    with pytest.raises(Cancelled):
        train(image, labels, job=Job(is_cancelled=lambda: bool(steps), threads=2), **QUICK)
    assert len(steps) < 2 * learning.PIXEL_STEPS * 4


@pytest.mark.parametrize("seed", range(6))
def test_members_that_cannot_turn_a_vote_are_spared_and_change_nothing(seed):
    chance = np.random.default_rng(seed)
    classes = chance.integers(3, size=300)
    samples = (np.eye(3)[classes] + 0.4 * chance.normal(size=(300, 3)), classes)
    methods = ("minimumdistance", "extratrees", "maximumlikelihood")
    members = [
        Member(train(*samples, method=each)._trained.classifier, (), weight, calibration)
        for each, weight in zip(methods, chance.dirichlet([2, 2, 2]))
        for calibration in [Calibration(8.0, chance.normal(size=3))]
    ]
    pixels = chance.normal(0.3, 0.7, (3, 70_000))
    expected = sum(each.weight * each.probabilities(pixels) for each in members)
    decided = ensemble_decision(members, pixels, [1] * 3, [0] * 3, with_rules=False)
    assert np.array_equal(decided.classes, expected.argmax(axis=0))

"""Classes that are trained apart and mapped as their group."""

import json
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import box, info, point, read_raster, read_rows, write_raster, write_vector

from spectracover.api import assess, load_model, train
from spectracover.core.classifiers.maximum_likelihood import MaximumLikelihood
from spectracover.core.errors import InputError
from spectracover.core.job import Job
from spectracover.core.methods.cross_validation import Study, held_out_by_class
from spectracover.core.methods.training import METHODS
from spectracover.core.model.training import read_training
from spectracover.core.samples.feature_labels import with_groups
from spectracover.inputs import as_labels, as_stack

CLASSES = ["bright roofs", "crops", "dark roofs", "water"]
GROUPS = ["built", "crops", "built", "water"]
OWNERS = np.array([0, 1, 0, 2])
FIELDS = ("class", "group", "code", "group_code")


class Town:
    """Four overlapping classes, 20 columns each. Crops lie between the two kinds of roof."""

    def __init__(self):
        random = np.random.default_rng(1)
        self.truth = np.tile(np.repeat(np.arange(4), 20), (60, 1))
        means = np.array([[1150, 1000, 880, 1000], [1100, 1000, 950, 800], [1000, 1060, 990, 900]])
        self.values = means[:, self.truth] + random.normal(0, 70, (3, 60, 80)).round()
        self.pixels = self.values.reshape(3, -1).T
        self.image = write_raster("image.tif", self.values.astype(np.uint16))
        self.rows = [
            (box(20 * at + 4, row, 12, 6), name, group, 11 + at, 100 * int(OWNERS[at] + 1))
            for at, (name, group) in enumerate(zip(CLASSES, GROUPS))
            for row in (2, 17, 32, 47)
        ]
        self.training = write_vector("training.gpkg", self.rows, fields=FIELDS)

    def model(self, method="maximumlikelihood", group_field="group", **options):
        return train(self.image, self.training, "class", method, group_field=group_field, **options)

    def mapped(self, model, **options):
        model.classify(self.image, "map.tif", rules="rules.tif", confidence="sure.tif", **options)
        return [read_raster(f"{name}.tif") for name in ("map", "rules", "sure")]


@pytest.fixture
def town():
    return Town()


def by_group(rules, combine=np.sum):
    return np.array([combine(rules[group == OWNERS], axis=0) for group in range(3)])


def test_maximum_likelihood_matches_a_mixture_from_scikit_learn(town):
    analysis = pytest.importorskip("sklearn.discriminant_analysis")
    trained = np.zeros((60, 80), bool)
    trained[np.ix_(np.r_[2:8, 17:23, 32:38, 47:53], np.r_[4:16, 24:36, 44:56, 64:76])] = True
    theirs = analysis.QuadraticDiscriminantAnalysis(priors=np.array([1, 2, 1, 2]) / 6)
    theirs.fit(town.pixels[trained.ravel()], town.truth[trained])
    expected = by_group(theirs.predict_proba(town.pixels).T).T
    model = town.model()
    assert np.abs(model.predict_proba(town.pixels) - expected).mean() < 0.01  # ours regularises
    names = np.array(["built", "crops", "water"])
    assert (model.predict(town.pixels) == names[expected.argmax(axis=1)]).mean() > 0.98
    assert [[c.name for c in members] for members in model.subclasses.values()] == [
        ["bright roofs", "dark roofs"],
        ["crops"],
        ["water"],
    ]


@pytest.mark.parametrize("method", [id for id in METHODS if id != "autoclassify"])
def test_every_method_maps_the_sum_or_the_best_of_its_classes(town, method):
    options = {"steps": 20} if method == "graphattention" else {}
    if method == "maximumlikelihood":
        options = {"priors": "proportional"}
    plain = town.model(method, None, **options)
    classes, rules, _ = town.mapped(plain)
    town.model(method, **options).save("grouped.scmodel")
    model = load_model("grouped.scmodel")
    groups, grouped, sure = town.mapped(model)
    sign = 1 if plain._trained.higher_rule_wins else -1
    if METHODS[method].gives_probabilities:
        assert grouped == pytest.approx(by_group(rules), abs=1e-6)
        assert (groups == grouped.argmax(axis=0) + 1).all()
    else:
        assert (grouped == sign * by_group(sign * rules, np.max)).all()
        assert (groups == np.append(OWNERS + 1, [254] * 250)[classes - 1]).all()
    second, best = np.sort(sign * grouped, axis=0)[-2:]
    assert sure == pytest.approx(np.array([sign * best, best - second]), abs=1e-5)
    assert [band["description"] for band in info("rules.tif")["bands"]] == sorted(set(GROUPS))
    model.classify(town.image, "alone.tif")  # which takes the short cuts
    assert (read_raster("alone.tif") == groups).all()


def test_the_sum_can_beat_the_likeliest_class_and_rejected_pixels_stay_so(town):
    classes = town.mapped(
        town.model(group_field=None, class_priors=[1, 2, 1, 2], reject_probability=0.05)
    )[0]
    groups = town.mapped(town.model(reject_probability=0.05))[0]
    assert ((classes == 254) == (groups == 254)).all() and (groups == 254).any()
    assert ((classes == 2) & (groups == 1)).any()


def test_given_priors_are_for_the_groups(town):
    plain = town.model(group_field=None, class_priors=[4, 1, 4, 3]).predict_proba(town.pixels)
    grouped = town.model(class_priors={"built": 8, "crops": 1, "water": 3})
    assert grouped.predict_proba(town.pixels) == pytest.approx(by_group(plain.T).T, abs=1e-6)


def test_smoothing_and_objects_follow_the_groups(town):
    rules = town.mapped(town.model(group_field=None, class_priors=[1, 2, 1, 2], smoothing=3))[1]
    assert town.mapped(town.model(smoothing=3))[1] == pytest.approx(by_group(rules), abs=0.02)
    ids = (np.arange(60)[:, None] // 6 * 10 + np.arange(80) // 8 + 1).astype(np.int32)
    segments = write_raster("segments.tif", ids)
    pixels, voted = town.mapped(town.model())[0], town.mapped(town.model(segments=segments))[0]
    for id in np.unique(ids):
        assert (voted[ids == id] == np.bincount(pixels[ids == id]).argmax()).all()
    described = town.mapped(town.model(segments=segments, objects="statistics"))[0]
    assert (described == OWNERS[town.truth] + 1).mean() > 0.8


@pytest.mark.parametrize("method", ["maximumlikelihood", "nearestneighbors"])
def test_priors_are_re_estimated_for_the_groups(town, method):
    model, part = town.model(method), write_raster("part.tif", town.values[:, :, 15:45])
    model.classify(part, "before.tif", rules="before_rules.tif")
    model.classify(part, "after.tif", rules="after_rules.tif", scene_priors=True)
    priors = json.loads(info("after.tif")["metadata"][""]["SPECTRACOVER"])["scene_priors"]
    assert list(priors.values()) == pytest.approx([1 / 3, 2 / 3, 0], abs=0.08)
    weights = np.array([*priors.values()]) / (
        [1, 1, 1] if method == "maximumlikelihood" else [2, 1, 1]
    )
    expected = read_raster("before_rules.tif") * weights[:, None, None]
    assert read_raster("after_rules.tif") == pytest.approx(expected / expected.sum(0), abs=1e-5)


def test_a_cluster_maps_the_same_groups(town):
    distributed, model = pytest.importorskip("distributed"), town.model()
    here = town.mapped(model, scene_priors=True)
    with distributed.Client(processes=False, n_workers=1, dashboard_address=None) as client:
        there = town.mapped(model, scene_priors=True, client=client)
    assert all((one == other).all() for one, other in zip(here, there))


def test_only_a_model_with_groups_needs_the_new_format(town):
    for field, version in ((None, 3), ("class", 3), ("group", 4)):
        with zipfile.ZipFile(town.model(group_field=field).save("m.scmodel")) as archive:
            assert json.loads(archive.read("model.json"))["format_version"] == version


def test_the_automatic_choice_is_scored_on_the_groups(town):
    twins = [(shape, f"{name} {at % 2}", name) for at, (shape, name, *_) in enumerate(town.rows)]
    labels = write_vector("twins.gpkg", twins, fields=FIELDS[:2])  # classes that none can part
    model = train(town.image, labels, "class", "autoclassify", group_field="group", budget=2)
    accuracy = (town.mapped(model)[0] == town.truth + 1).mean()
    assert model.record["cross_validated_accuracy"]["value"] == pytest.approx(accuracy, abs=0.08)


def test_held_out_figures_match_a_plain_loop_over_the_folds(town):
    job = Job()
    source = with_groups(as_labels(town.training, "class"), "group")
    training = read_training(as_stack(town.image, job), source, 0, job)
    grid, samples = training.stack.grid, training.samples
    classes, groups = held_out_by_class(MaximumLikelihood(), samples, grid, 0, job)
    (values, truth, *_), mapped = samples.pixels, np.zeros(len(samples.pixels.ids), int)
    for rows, held in Study.of(samples, grid, None, 0, job).folds.splits():
        shares = train(values[rows], truth[rows], class_priors=[1, 2, 1, 2]).predict_proba(
            values[held]
        )
        mapped[held] = by_group(shares.T).argmax(axis=0)
    right = mapped == OWNERS[truth]
    expected = [right[truth == at].mean() for at in range(4)]
    assert [each.accuracy for each in classes.values()] == pytest.approx(expected)
    assert groups[1].accuracy == pytest.approx(right[OWNERS[truth] == 0].mean())
    assert groups[2].mistaken_for.name == "built" and not groups[2].flattered
    assert groups[2].mistaken_share == pytest.approx((mapped[truth == 1] == 0).mean())


@pytest.mark.parametrize("field", FIELDS)
def test_a_reference_of_either_level_fits_a_map_of_groups(town, field):
    model = train(town.image, town.training, "code", name_field="class", group_field="group_code")
    groups = town.mapped(model)[0]
    if field == "group":
        groups = 100 * town.mapped(town.model())[0].astype(int)
    rows = [(point(c, 58), *town.rows[4 * (c // 20)][1:]) for c in range(80)]
    reference = write_vector("reference.gpkg", rows, fields=FIELDS)
    expected = (groups[58] == 100 * (OWNERS[town.truth[58]] + 1)).mean()
    found = assess("map.tif", reference, field)
    assert len(found.classes) == 3 and found.overall_accuracy == pytest.approx(expected)


def test_codes_of_classes_do_not_pass_for_the_groups_that_reuse_them(town):
    rows = [(shape, name, group, c - 10, g // 100) for shape, name, group, c, g in town.rows]
    labels = write_vector("reused.gpkg", rows, fields=FIELDS)
    groups = town.mapped(train(town.image, labels, "code", group_field="group_code"))[0]
    points = [(point(c, 58), *rows[4 * (c // 20)][1:]) for c in range(80)]
    reference = write_vector("reference.gpkg", points, fields=FIELDS)
    with pytest.raises(InputError, match=r"codes of classes \(4\)"):
        assess("map.tif", reference, "code")
    expected = (groups[58] == OWNERS[town.truth[58]] + 1).mean()
    assert assess("map.tif", reference, "group_code").overall_accuracy == pytest.approx(expected)


def test_a_class_without_a_group_is_mapped_as_itself(town):
    rows = [
        (shape, code, group if group == "built" else None) for shape, _, group, code, _ in town.rows
    ]
    labels = write_vector("some.gpkg", rows, fields=FIELDS[:2])
    model = train(town.image, labels, "class", group_field="group")
    assert [each[:2] for each in model.classes] == [(12, "12"), (14, "14"), (15, "built")]


def test_unusable_groups_are_refused(town):
    def refused(rows, words):
        labels = write_vector(f"{len(words)}.gpkg", rows, fields=FIELDS[:2])
        with pytest.raises(InputError, match=words):
            train(town.image, labels, "class", group_field="group")

    rows = [row[:3] for row in town.rows]
    refused([*rows, (box(0, 0, 2, 2), "crops", "built")], "'crops' is in several groups.*17")
    refused([(*row[:2], "land") for row in rows], "one group, 'land'")
    refused([(*row[:2], 1 if row[2] == "built" else None) for row in rows], "no group for: crops")
    with pytest.raises(InputError, match="needs training features"):
        train(town.image, write_raster("l.tif", town.truth.astype(np.uint8)), group_field="group")
    with pytest.raises(InputError, match="not for an array"):
        train(town.pixels, town.truth.ravel(), group_field="group")


def test_the_toolbox_takes_a_group_field(town, run):
    labels = {"TRAINING": town.training, "CLASS_FIELD": "class", "GROUP_FIELD": "group"}
    run("maximumlikelihood", INPUT=town.image, **labels, OUTPUT="toolbox.tif")
    assert (read_raster("toolbox.tif") == town.mapped(town.model())[0]).all()


def test_classifiers_are_compared_by_their_groups(town, run):
    reference = write_vector(
        "reference.gpkg", [(box(20 * at, 55, 20, 5), g) for at, g in enumerate(GROUPS)]
    )
    given = {"INPUT": town.image, "TRAINING": town.training, "CLASS_FIELD": "class"}
    given |= {"METHODS": "maximumlikelihood", "CONTEXT": False}
    given |= {"GROUP_FIELD": "group", "REFERENCE": reference, "REFERENCE_FIELD": "class"}
    files = {"OUTPUT_RANKING": "ranking.csv", "OUTPUT_CLASSES": "f1.csv", "OUTPUT_REPORT": "a.html"}
    run("compareclassifiers", **given, **files)
    assert {row["name"] for row in read_rows("f1.csv")} == set(GROUPS)
    right = (town.mapped(town.model())[0] == OWNERS[town.truth] + 1)[55:]
    [row] = read_rows("ranking.csv")
    assert float(row["reference_accuracy"]) == pytest.approx(right.mean(), abs=1e-4)


def test_the_report_of_a_choice_counts_the_pixels_of_groups(town, run):
    labels = {"TRAINING": town.training, "CLASS_FIELD": "class", "GROUP_FIELD": "group"}
    files = {"OUTPUT": "a.tif", "OUTPUT_REPORT": "a.html"}
    page = run("autoclassify", INPUT=town.image, BUDGET=1, **labels, **files)["OUTPUT_REPORT"]
    rows = re.findall(
        r"(built|crops|water)\W*(?:</\w+>)+<td>(\d+)</td>", Path(page).read_text("utf-8")
    )
    assert rows == [("built", "576"), ("crops", "288"), ("water", "288")]


def test_maximum_likelihood_gains_on_real_land(data):
    from spectracover.benchmarks.groups import GROUPS, accuracies, aerial_splits

    split = dict(aerial_splits(data))["Dubai coast, squares"][0]
    whole, apart, *_ = accuracies(split, GROUPS["Dubai"])
    assert apart > whole + 0.05

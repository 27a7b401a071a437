"""Assessing and comparing maps, from files."""

import json
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    NORTH,
    TESTS,
    WEST,
    box,
    classified,
    point,
    read_raster,
    read_rows,
    write_raster,
    write_vector,
)
from scipy import ndimage, stats
from sklearn import metrics

from spectracover.api import InputError, assess, compare, train
from spectracover.core.accuracy import overlay, raster_overlay
from spectracover.core.job import Job
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.class_map import survey_map
from spectracover.core.samples.raster_labels import LabelRaster

PUBLISHED = json.loads((TESTS / "published.json").read_text())
STRIPES = np.repeat([1, 2, 3], [10, 20, 70])[None].repeat(40, 0).astype("u1")
NAMES = ("", "water", "forest", "crop")


def points(labels, name="r.gpkg", **details):
    """Two points on each stripe."""
    places = [point(col, row) for col in (5, 15, 50) for row in (1, 2)]
    rows = [
        (wkt, *(each if isinstance(each, tuple) else [each])) for wkt, each in zip(places, labels)
    ]
    return write_vector(name, rows, **details)


def test_olofsson_2014_through_processing(run):
    inputs, expected = (PUBLISHED["olofsson2014"][part] for part in ("inputs", "expected"))
    codes = np.repeat([1, 2, 3, 4], inputs["mapped_pixels"]).astype("u1").reshape(2500, 4000)
    equal_area = 6933
    map_file = write_raster("map.tif", codes, (0, 30, 0, 0, 0, -30), equal_area)
    rows = []
    for start, counts in zip(np.cumsum([0, *inputs["mapped_pixels"]]), inputs["counts"]):
        for at, label in enumerate(np.repeat([1, 2, 3, 4], counts).tolist()):
            row, col = divmod(start + 400 * at, 4000)
            rows.append((f"POINT({30 * col + 15} {-30 * row - 15})", label))
    given = {"REFERENCE": write_vector("r.gpkg", rows, equal_area), "REFERENCE_FIELD": "class"}
    results = run("accuracyassessment", INPUT=map_file, **given, DESIGN=1, OUTPUT_CLASSES="c.gpkg")
    assert (results["OVERALL_ACCURACY"], results["OVERALL_ACCURACY_SE"]) == pytest.approx(
        (expected["oa"], expected["oa_se"])
    )
    for column, key in [
        ("hectares", "area"),
        ("users_accuracy", "ua"),
        ("producers_accuracy", "pa"),
    ]:
        for part in ("", "_se"):
            assert [row[column + part] for row in read_rows("c.gpkg")] == pytest.approx(
                expected[key + part]
            )


def test_points_are_weighted_by_mapped_area_only_if_they_are_declared_random():
    map_file, reference = write_raster("m.tif", STRIPES), points([1, 1, 2, 2, 3, 1])
    for design, expected in {"automatic": 5 / 6, "counts": 5 / 6, "stratified": 0.65}.items():
        found = assess(map_file, reference, "class", design=design)
        assert found.overall_accuracy == pytest.approx(expected, abs=1e-6)
    assert assess(map_file, reference, "class", design="simple").design.post_stratified


@pytest.mark.parametrize(
    ("labels", "details"),
    [
        ([1, 1, 2, 2, 3, 1], {}),
        (["WATER", "water ", "Forest", "2", "crop", "1"], {}),
        (
            [(7, "water"), (7, "water"), (1, "forest"), (1, "forest"), (2, "crop"), (7, "water")],
            {"fields": ("class", "name")},
        ),
    ],
)
def test_classes_are_matched_by_name_or_code(labels, details):
    map_file = write_raster("m.tif", STRIPES, CategoryNames=NAMES)
    result = assess(
        map_file, points(labels, **details), "class", name_field="name" if details else None
    )
    assert result.counts.tolist() == [[2, 0, 0], [0, 2, 0], [1, 0, 1]]


def test_a_references_own_codes_are_not_taken_for_alphabetical_ones(scene):
    classified(scene.image, scene.training)
    rows = [(wkt, name, 4 - code) for wkt, name, code in scene.rows]
    reference = write_vector("r.gpkg", rows, fields=("label", "id"))
    assert (
        assess("map.tif", reference, "id").counts == assess("map.tif", reference, "label").counts
    ).all()


def test_codes_that_plainly_mean_other_classes_are_not_assessed_in_silence(scene):
    reference = write_raster("r.tif", scene.truth % 3 + 1)
    classified(scene.image, scene.training, "code")
    assert "seem not to be those of the reference" in assess("map.tif", reference).warnings[1]
    classified(scene.image, scene.training, "class")
    with pytest.raises(InputError, match="numbered alphabetically"):
        assess("map.tif", reference)
    assert (
        "forest (1), urban (2)" in assess("map.tif", write_raster("r.tif", scene.truth)).warnings[1]
    )


def test_codes_that_share_a_name_are_one_class():
    map_file = write_raster("m.tif", STRIPES, CategoryNames=("", "Forest", "forest", "Water"))
    for name, labels in [
        ("a.gpkg", ["forest"] * 4 + ["water"] * 2),
        ("b.gpkg", [1, 2, 1, 2, 3, 3]),
    ]:
        assert assess(map_file, points(labels, name), "class").counts.tolist() == [[4, 0], [0, 2]]


def test_one_code_with_other_names_is_pointed_out():
    reference = points([(1, "water")] * 2 + [(2, "town")] * 4, fields=("class", "name"))
    result = assess(write_raster("m.tif", STRIPES, CategoryNames=NAMES), reference, "class")
    assert "town = forest" in result.warnings[0]


@pytest.mark.parametrize("name", ["Background", "No Data", "0 - Unclassified", ""])
def test_another_programs_zero_does_not_make_unlabelled_pixels_a_class(scene, name):
    mapped = scene.truth.copy()
    mapped[-2:] = 0
    map_file = write_raster("m.tif", mapped, CategoryNames=(name, *scene.names))
    result = assess(map_file, write_raster("r.tif", scene.truth * scene.trained))
    assert (result.overall_accuracy, result.sample_count) == (1, scene.trained.sum())


def test_missing_and_extra_classes_shift_nothing(log):
    result = assess(
        write_raster("m.tif", STRIPES), points([9, 9, 2, 2, 3, 9]), "class", job=log.job
    )
    assert [each.code for each in result.classes] == [1, 2, 3, 9] and "lacks: code 9" in log.text
    assert result.counts.tolist() == [[0, 0, 0, 2], [0, 2, 0, 0], [0, 0, 1, 1], [0, 0, 0, 0]]
    assert np.isnan(result.classes[0].producers.value) and np.isnan(result.classes[3].users.value)


def test_a_one_class_map_is_not_transposed_and_undefined_figures_are_blank():
    map_file = write_raster("m.tif", STRIPES * 0 + 1)
    assert assess(map_file, points([1, 1, 1, 1, 2, 2]), "class").counts.tolist() == [[4, 2], [0, 0]]
    result = assess(map_file, points([1] * 6, "same.gpkg"), "class", report="r.html", json="r.json")
    assert result.overall.value == 1 and result.overall.low < 0.62
    assert json.loads(Path("r.json").read_text())["kappa"] is None
    assert ">nan" not in Path("r.html").read_text()


def test_unclassified_pixels_count_as_errors_and_as_area():
    map_file = write_raster("m.tif", STRIPES - 1, CategoryNames=("Unclassified", "forest", "crop"))
    sampled = assess(
        map_file, points([1, 1, 1, 1, 2, 2]), "class", design="stratified", report="r.html"
    )
    assert [each.name for each in sampled.classes] == ["forest", "crop", "Unclassified"]
    assert sampled.counts[2].tolist() == [2, 0, 0] and sampled.classes[
        0
    ].share.value == pytest.approx(0.3, abs=1e-6)
    unsampled = assess(
        map_file, points([None, None, 1, 1, 2, 2], "few.gpkg"), "class", design="stratified"
    )
    for result in (sampled, unsampled):
        assert (result.overall.value, result.overall.high) == pytest.approx((0.9, 0.9), abs=1e-6)
    assert "Nothing can be estimated for Unclassified" in unsampled.warnings[0]
    assert "2 reference features have no label yet" in unsampled.warnings[1]


def test_polygons_give_pixel_counts_with_each_as_a_cluster():
    rows = [
        (box(0, 0, 12, 5), 1),
        (box(8, 10, 10, 10), 2),
        (box(40, 0, 4, 10), 3),
        (box(28, 25, 4, 5), 3),
    ]
    result = assess(
        write_raster("m.tif", STRIPES), write_vector("r.gpkg", rows), "class", report="r.html"
    )
    right, sizes = np.array([50, 80, 40, 10]), np.array([60, 100, 40, 20])
    variance = 4 / 3 * ((right - sizes * 180 / 220) ** 2).sum() / 220**2
    assert result.overall[:2] == pytest.approx((180 / 220, variance**0.5))
    assert (
        np.isnan(result.classes[0].hectares.value)
        and "no probability sample" in Path("r.html").read_text()
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_label_raster_is_counted_by_the_connected_parts_of_each_class(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    monkeypatch.setattr(raster_overlay, "STRIP_PIXELS", 17 * int(rng.integers(1, 9)))
    monkeypatch.setattr(raster_overlay, "READ_PIXELS", 17 * int(rng.integers(1, 20)))
    labels = rng.choice(3, (30, 17), p=rng.dirichlet([3, 3, 3])) * (rng.random((30, 1)) < 0.9)
    maps = rng.choice([0, 1, 2, 200 if seed % 2 else 3], (2, 30, 17), p=[0.05, 0.4, 0.4, 0.15])
    maps[0, rng.integers(30)] = 0
    reference, *bands = (
        read_bands(write_raster(f"{at}.tif", each.astype("u1"), NoDataValue=0))[0]
        for at, each in enumerate([labels, *maps])
    )
    grid, job = reference.source.grid, Job()
    surveyed = [survey_map(band, job)[0] for band in bands]
    found = raster_overlay.under_raster(surveyed, LabelRaster(reference).on(grid, job), grid, job)
    used, expected = labels * maps.all(axis=0), []
    for code in (1, 2):
        patches, count = ndimage.label(used == code, np.ones((3, 3)))
        for inside in (patches == number for number in range(1, count + 1)):
            expected.append(sorted((code - 1, *pair) for pair in maps[:, inside].T.tolist()))
    pixels = np.repeat(found.keys, found.pixels, axis=1)
    units = [pixels[1:, pixels[0] == unit].T.tolist() for unit in range(found.unit_count)]
    assert sorted(sorted(map(tuple, unit)) for unit in units) == sorted(expected)
    assert found.left_out.on_nodata == (labels != used).sum()
    assert (found.spot_ids == np.flatnonzero(used)).all()
    assert (found.spots[1:] == [used[used > 0] - 1, *maps[:, used > 0]]).all()


def test_a_label_raster_of_any_size_keeps_its_counts_and_about_its_variance(scene, monkeypatch):
    noisy = write_raster("m.tif", scene.truth)
    labels = write_raster("r.tif", scene.nearest_mean().astype("u1"))
    whole = assess(noisy, labels)
    assert (
        whole.counts == metrics.confusion_matrix(scene.truth.ravel(), read_raster(labels).ravel())
    ).all()
    monkeypatch.setattr(raster_overlay, "STRIP_PIXELS", 200)
    monkeypatch.setattr(raster_overlay, "MAX_GROUPS", 100)
    monkeypatch.setattr(overlay, "MAX_SPOTS", 500)
    bounded = assess(noisy, labels)
    assert (
        bounded.counts == whole.counts
    ).all() and bounded.evidence.unit_count == whole.evidence.unit_count > 100
    assert bounded.overall.se == pytest.approx(whole.overall.se, rel=0.25)
    spots = bounded.evidence.locations.ids[0]
    assert len(set(spots)) == 500 and spots.mean() / scene.truth.size == pytest.approx(
        0.5, abs=0.05
    )


def test_zero_is_a_reference_class_if_it_is_one_of_the_map(scene):
    classified(
        scene.image, write_vector("t.gpkg", [(wkt, code - 1) for wkt, _, code in scene.rows])
    )
    assert (
        assess("map.tif", write_raster("r.tif", scene.truth - 1)).sample_count == scene.truth.size
    )
    assert (
        assess(write_raster("m.tif", read_raster("map.tif")), "r.tif").sample_count
        == scene.truth.size
    )


def test_overlap_with_the_training_data_leads_the_report(scene):
    model = train(scene.image, scene.training, "class")
    model.classify(scene.image, "map.tif", extent=(WEST + 30, NORTH - 600, WEST + 900, NORTH - 20))
    assert assess("map.tif", scene.reference, "class").training_overlap == 0
    reference = write_vector(
        "r.gpkg", [(box(10, 5, 10, 8), "forest"), (box(40, 40, 10, 12), "urban")]
    )
    assert assess("map.tif", reference, "class", report="r.html").training_overlap == 40 / 200
    page = Path("r.html").read_text()
    assert page.index("40 of the 200 reference pixels (20.0%)") < page.index('class="headline"')
    assert "http" not in page and str(Path.cwd()) not in page


def test_probability_bands_are_matched_by_name(scene):
    train(scene.image, scene.training, "class").classify(scene.image, "map.tif", rules="p.tif")
    bands, truth = read_raster("p.tif"), write_raster("r.tif", scene.truth)
    percent = write_raster("percent.tif", 100 * bands[::-1], Description=list(scene.names[::-1]))
    auc = metrics.roc_auc_score(scene.truth.ravel(), bands.reshape(3, -1).T, multi_class="ovr")
    for file in ("p.tif", percent):
        assert assess(
            "map.tif", truth, probabilities=file, report="r.html"
        ).probabilities.auc == pytest.approx(auc, abs=1e-5)
    with pytest.raises(InputError, match="are not probabilities"):
        assess("map.tif", truth, probabilities=scene.image)


@pytest.mark.parametrize(
    ("values", "labels", "message"),
    [
        (STRIPES, ["oak", "elm"], "No class of 'r.gpkg' .* matches"),
        (STRIPES / 4, [1, 2], "holds measurements"),
        ([STRIPES, STRIPES], [1, 2], "has 2 bands, but a map"),
        (STRIPES[:1], [1, 2], "lies on a classified pixel"),
        (STRIPES * np.nan, [1, 2], "nodata everywhere"),
    ],
)
def test_what_cannot_be_assessed_is_named(values, labels, message):
    with pytest.raises(InputError, match=message):
        assess(write_raster("m.tif", values), points(labels), "class", report="r.html")
    assert not Path("r.html").exists()


@pytest.fixture
def rivals(scene):
    """A good map, a worse one with other codes on a finer grid, and a copy of the first."""
    good = scene.nearest_mean().astype("u1")
    poor = scene.nearest_mean(scene.values[:1]).astype("u1")
    fine = (4 - poor).repeat(2, 0).repeat(2, 1)
    files = [
        write_raster(
            "poor.tif", fine, (WEST, 5, 0, NORTH, 0, -5), CategoryNames=("", *scene.names[::-1])
        ),
        *(
            write_raster(name, good, CategoryNames=("", *scene.names))
            for name in ("good.tif", "copy.tif")
        ),
    ]
    return files, good == scene.truth, poor == scene.truth


def test_maps_on_different_grids_are_ranked_and_tested(scene, rivals):
    files, *right = rivals
    good, poor = (each[np.ix_((45, 50, 55), range(1, 90, 3))].ravel() for each in right)
    result = compare(
        files, scene.reference, "class", design="counts", report="r.html", json="r.json"
    )
    same, different, _ = result.pairs
    only = (good & ~poor).sum(), (poor & ~good).sum()
    assert [entry.name for entry in result.ranking] == ["good.tif", "copy.tif", "poor.tif"]
    assert (different.only_better, different.only_worse) == only
    assert different.difference[:2] == pytest.approx(
        (good.mean() - poor.mean(), stats.sem(good * 1 - poor))
    )
    assert different.mcnemar_holm == pytest.approx(3 * stats.binomtest(only[0], sum(only)).pvalue)
    assert result.by_mcnemar and different.significant and not same.significant
    assert same.difference.low < 0 < same.difference.high
    assert "Its lead over copy.tif could be chance" in Path("r.html").read_text()


def test_comparing_through_processing_on_a_label_raster(run, scene, rivals):
    files, good, poor = rivals
    truth = write_raster("r.tif", scene.truth * scene.trained, CategoryNames=("", *scene.names))
    outputs = {
        "OUTPUT_RANKING": "ranking.gpkg",
        "OUTPUT_PAIRS": "pairs.gpkg",
        "OUTPUT_REPORT": "r.html",
    }
    results = run(
        "comparemaps", INPUTS=list(map(str, files[:2])), REFERENCE_RASTER=truth, **outputs
    )
    [pair] = read_rows("pairs.gpkg")
    assert (
        results["BEST_ACCURACY"]
        == read_rows("ranking.gpkg")[0]["overall_accuracy"]
        == pytest.approx(good[scene.trained].mean())
    )
    assert (
        pair["difference"] == pytest.approx((good * 1 - poor)[scene.trained].mean())
        and pair["mcnemar_p"] is None
    )


def test_net_reclassification_improvement(scene):
    for name, image in [("a", scene.image), ("b", write_raster("one.tif", scene.values[0]))]:
        train(image, scene.training, "class").classify(image, f"{name}.tif", rules=f"{name}_p.tif")
    given = (["b.tif", "a.tif"], write_raster("r.tif", scene.truth))
    [pair] = compare(*given, probabilities=["b_p.tif", "a_p.tif"], report="r.html").pairs
    moves = np.sign(read_raster("a_p.tif") - read_raster("b_p.tif"))
    expected = [
        moves[k][scene.truth == k + 1].mean() - moves[k][scene.truth != k + 1].mean()
        for k in range(3)
    ]
    assert pair.class_nri == pytest.approx(expected, abs=0.01)
    crossings = (read_raster("a_p.tif") > 0.5) * 1 - (read_raster("b_p.tif") > 0.5)
    expected = [
        crossings[k][scene.truth == k + 1].mean() - crossings[k][scene.truth != k + 1].mean()
        for k in range(3)
    ]
    assert pair.category_nri.value == pytest.approx(np.mean(expected))
    assert pair.nri.value == pytest.approx(np.mean(pair.class_nri))
    with pytest.raises(InputError, match="in the order of the maps"):
        compare(*given, probabilities=["a_p.tif", "b_p.tif"])


def test_maps_of_one_name_are_told_apart_by_their_method(scene):
    methods = ["mahalanobis", "minimumdistance"]
    for method in methods:
        Path(method).mkdir()
        train(scene.image, scene.training, "class", method).classify(scene.image, f"{method}/m.tif")
    found = compare([f"{method}/m.tif" for method in methods], scene.reference, "class")
    assert {entry.name for entry in found.ranking} == {f"m.tif ({method})" for method in methods}

"""Robust features: the ICC, the match between scenes, the virtual rasters and their use."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import TESTS, Log, blobs, box, info, read_raster, read_rows, write_raster, write_vector

from spectracover.api import train
from spectracover.core.features.robust import Covers
from spectracover.core.raster.scene_sample import THREE_BY_THREE, sample_scene
from spectracover.core.tools.robust import selection
from spectracover.core.tools.robust.choice import KEPT, REDUNDANT, UNSTABLE, agreement, choose
from spectracover.core.tools.robust.perturbation import Perturbation, fitted_to
from spectracover.inputs import as_stack

PUBLISHED = json.loads((TESTS / "published.json").read_text())
NAMES = ["blue", "green", "red", "nir"]
GAIN, OFFSET = np.c_[[0.8, 0.85, 1.1, 1.2]], np.c_[[500.0, 300, 100, -50]]


@pytest.fixture(autouse=True)
def _few_versions(monkeypatch):
    monkeypatch.setattr(selection, "RANKED", 8)
    monkeypatch.setattr(selection, "TRIED", 2)


@pytest.fixture
def given(scene):
    image = write_raster("image.tif", scene.values, Description=NAMES)
    return {**scene.parameters, "INPUT": image, "OUTPUT": "robust.vrt"}


def hazy(scene):
    return scene.values * GAIN[..., None] + OFFSET[..., None]


def bands_of(path):
    return dict(zip((b["description"] for b in info(path)["bands"]), read_raster(path)))


@pytest.mark.parametrize("offset", [0, 1e7])
def test_the_icc_and_its_bound_equal_shrout_and_fleiss(offset):
    case = PUBLISHED["shrout_fleiss1979"]
    ratings = np.array(case["inputs"]["ratings_targets_by_judges"], float) + offset
    found = agreement(ratings.T[:, None])
    assert found.icc[0] == pytest.approx(case["expected"]["icc_2_1"], abs=1e-8)
    assert found.lower[0] == pytest.approx(case["expected"]["icc_2_1_lower"], abs=1e-6)


def test_the_choice_leaves_out_the_unstable_the_copy_and_what_differs_only_by_noise():
    rng = np.random.default_rng(0)
    a, b, c = rng.normal(size=(3, 500))
    clean, noise = np.array([a, b, 2 * a, a + 0.02 * c, c, 0 * a]), np.c_[[0, 0.1, 0.1, 0.1, 1, 0]]
    found = agreement([clean, *(clean + noise * rng.normal(size=clean.shape) for _ in range(9))])
    assert found.lower[[0, 5]] == pytest.approx([1, 0])
    assert choose(found, {}, 0.85, 6, Log().job) == [
        KEPT,
        KEPT,
        REDUNDANT,
        REDUNDANT,
        UNSTABLE,
        UNSTABLE,
    ]


@pytest.mark.parametrize(
    ("shares", "cloud"), [([0.25] * 4, 0), ([0.25] * 4, 0.1), ([0.6, 0.25, 0.1, 0.05], 0)]
)
def test_a_scene_is_matched_whatever_its_mix_of_cover(shares, cloud):
    rng = np.random.default_rng(0)
    pixels, labels = blobs(4, 4, 1500, separation=3)
    source = rng.permutation(pixels).T
    true = rng.choice(pixels, 3000, p=np.array(shares)[labels - 1] / 1500).T
    seen = true * GAIN + OFFSET
    seen[:, rng.random(3000) < cloud] = 6000
    _, gain, offset = Covers.of(source).match(seen).levels
    error = (true * GAIN + OFFSET) * gain[:, None] + offset[:, None] - true
    assert (abs(error).mean(axis=1) / source.std(axis=1)).max() < 0.1 + cloud / 2


def test_other_ground_of_the_same_image_is_left_as_it_is():
    rng = np.random.default_rng(0)
    ends = rng.uniform(200, 3000, (5, 3))  # every pixel is a mixture, so no kind stands apart
    source, target = (
        rng.normal(ends @ rng.dirichlet(mix, 3000).T, 30) for mix in ([1, 1, 1], [2.5, 1, 1])
    )
    _, gain, offset = Covers.of(source).match(target).levels
    assert (gain == 1).all() and not offset.any()


@pytest.mark.parametrize("axis", [1, 2])
@pytest.mark.parametrize("order", [1, -1])
def test_half_of_a_real_scene_is_matched_with_the_other(data, axis, order):
    image, rng = read_raster(data / "rstoolbox-amazon/sentinel2/sen2.tif"), np.random.default_rng(0)
    halves = np.array_split(image.astype(float), 2, axis)[::order]
    source, true = (rng.permutation(half.reshape(12, -1).T).T for half in halves)
    covers = Covers.of(source)
    for seen in (true, true * 1e4 + 300):
        _, gain, offset = covers.match(seen).levels
        error = seen * gain[:, None] + offset[:, None] - true
        assert np.median(abs(error).mean(axis=1) / image.std(axis=(1, 2))) < 0.25


def test_the_perturbations_take_the_noise_and_resolution_of_the_target():
    rng, job = np.random.default_rng(0), Log().job
    ground = 1000 + np.mgrid[:80, :80] * 10.0
    source, target = (
        sample_scene(
            as_stack(write_raster(f"{noise}.tif", rng.normal(ground, noise) * gain), job),
            job,
            patch=THREE_BY_THREE,
        )
        for noise, gain in ((30, 1), (50, 3))
    )
    covers = Covers.of(source.values)
    match, steps = covers.match(target.values), np.array([90, 90])
    sizes = fitted_to(target.patches, match, steps, 9, source.patches, covers, Perturbation())
    assert sizes.noise * source.values.std(axis=1) == pytest.approx([40, 40], rel=0.1)
    assert sizes.step * source.values.std(axis=1) == pytest.approx([30, 30], rel=0.1)
    assert sizes.blur == pytest.approx(8 / 9)


def test_a_model_on_the_features_survives_a_change_that_ruins_the_bands(run, scene, given):
    target = write_raster("target.tif", hazy(scene), Description=NAMES)
    outputs = {"OUTPUT_TARGET": "target.vrt", "OUTPUT_REPORT": "report.html"}
    results = run("robustfeatures", **given, TARGET=target, **outputs)
    run("applyfeatures", INPUT=target, SELECTION=Path("robust.vrt"), OUTPUT="again.vrt")
    assert (read_raster("again.vrt") == read_raster("target.vrt")).all()
    accuracies = []
    for ours, theirs in ((given["INPUT"], target), ("robust.vrt", "target.vrt")):
        model = train(ours, scene.training, "class")
        model.classify(theirs, "map.tif", check_values=ours == "robust.vrt")
        accuracies.append((read_raster("map.tif") == scene.truth).mean())
    assert accuracies[0] < 0.6 and accuracies[1] > 0.9
    assert results["DROP_AFTER"] < results["DROP_BEFORE"] / 2
    assert "fitted to the target" in Path("report.html").read_text(encoding="utf-8")


def test_the_virtual_raster_holds_the_forced_features_and_moves_with_its_folder(run, scene, given):
    values = scene.values.copy()
    values[2, :3] = 7
    Path("here").mkdir()
    details = {"Description": NAMES, "NoDataValue": 7, "Scale": 0.001, "Offset": -0.1}
    given |= {"INPUT": write_raster("here/a & b.tif", values, **details), "OUTPUT": "here/r.vrt"}
    forced = {"INCLUDE": "ndvi; dark(Red), 2", "EXCLUDE": "blue, matched, ND"}
    run("robustfeatures", **given, **forced, CUT=1, OUTPUT_RANKING="ranking.gpkg")
    shutil.move("here", "there")
    found = bands_of("there/r.vrt")
    _, green, red, nir = np.where(values == 7, np.nan, values * 0.001 - 0.1)
    assert set(found) == {"green", "dark(red)", "ND(nir, red)"}
    expected = [green, red - np.nanquantile(red, 0.01), (nir - red) / (nir + red)]
    np.testing.assert_allclose(list(found.values()), expected, atol=1e-6)
    verdicts = {row["feature"]: row["verdict"] for row in read_rows("ranking.gpkg")}
    assert verdicts["matched(nir)"] == verdicts["ND(red, green)"] == "forced out"
    assert not any("blue" in name for name in verdicts)
    layer = pytest.importorskip("qgis.core").QgsRasterLayer("there/r.vrt")
    statistics = layer.dataProvider().bandStatistics(3)
    assert statistics.mean == pytest.approx(np.nanmean(expected[2]), abs=1e-5)


def test_another_sensors_bands_are_found_by_role(run, scene, given):
    files = [
        str(write_raster(f"LC08_B{number}.tif", band.astype(np.uint16)))
        for number, band in zip((3, 4, 5), hazy(scene)[1:] * 10)
    ]
    target = {"TARGET": files[0], "EXTRA_TARGETS": files[1:], "OUTPUT_TARGET": "target.vrt"}
    run("robustfeatures", **given, **target, INCLUDE="matched")
    ours, theirs = bands_of("robust.vrt"), bands_of("target.vrt")
    assert list(ours) == list(theirs) == ["matched(green)", "matched(red)", "matched(nir)"]
    assert abs(theirs["matched(nir)"] - scene.values[3]).mean() < 0.1 * scene.values[3].std()
    with pytest.raises(Exception, match="no band like red, nir"):
        run("applyfeatures", INPUT=files[0], SELECTION=Path("robust.vrt"), OUTPUT="x.vrt")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"INCLUDE": "ND(red, swir1)"}, "not a feature of the bands in use: blue, green"),
        ({"INCLUDE": "red", "EXCLUDE": "red"}, "'red' is not a feature"),
        ({"EXCLUDE": "1, 2, 3, 4"}, "0 bands are left"),
        ({"CUT": 1}, "No feature reaches a stability of 1"),
    ],
)
def test_what_cannot_be_selected_is_refused(run, given, fault, message):
    with pytest.raises(Exception, match=message):
        run("robustfeatures", **given, **fault)
    assert not Path("robust.vrt").exists()


def test_one_band_and_a_polygon_a_class_are_enough(run, scene):
    labels = write_vector("two.gpkg", [(box(5, 5, 8, 8), "<b>"), (box(65, 5, 8, 8), "b")])
    given = {"INPUT": write_raster("one.tif", scene.values[0]), "TRAINING": labels, "CUT": 0}
    outputs = {"OUTPUT": "robust.vrt", "OUTPUT_REPORT": "report.html"}
    assert run("robustfeatures", **given, CLASS_FIELD="class", **outputs)["FEATURE_COUNT"] == 1
    assert "single polygon, or samples in one place only: &lt;b&gt;" in Path(
        "report.html"
    ).read_text(encoding="utf-8")


def test_a_plain_band_in_another_unit_is_refused(run, scene, given):
    run("robustfeatures", **given, INCLUDE="nir")
    other = write_raster("other.tif", scene.values / 1000, Description=NAMES)
    with pytest.raises(Exception, match="takes these bands as they are: nir"):
        run("applyfeatures", INPUT=other, SELECTION=Path("robust.vrt"), OUTPUT="x.vrt")


def test_a_blank_target_is_refused(run, given):
    blank = write_raster("blank.tif", np.ones((4, 30, 30)), Description=NAMES)
    with pytest.raises(Exception, match="too small or too even"):
        run("robustfeatures", **given, TARGET=blank)


def test_a_raster_without_a_selection_is_refused(run, scene):
    run("stackbands", INPUTS=[str(scene.image)], OUTPUT="stack.vrt")
    with pytest.raises(Exception, match="holds no selection"):
        run("applyfeatures", INPUT=scene.image, SELECTION=Path("stack.vrt"), OUTPUT="x.vrt")

"""Change without labels, and updating probabilities."""

from pathlib import Path

import numpy as np
import pytest
from helpers import box, info, read_raster, write_raster, write_vector
from scipy import linalg
from thematic_helpers import names_in, write_map

from spectracover.benchmarks.change import (
    beside_a_calm_sea,
    f1_scores,
    hard_pair,
    other_sensors,
    updated,
)
from spectracover.core.job import Job
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.mask import Region
from spectracover.core.raster.stack import stack_rasters
from spectracover.core.tools import alteration
from spectracover.core.tools.spectral_change import (
    ChangeFiles,
    automatic_threshold,
    spectral_change,
)

RANDOM = np.random.default_rng(0)
GROUND = RANDOM.normal(size=(120, 100, 4)) @ RANDOM.normal(size=(4, 4))
CHANGED = np.zeros((120, 100), bool)
CHANGED[20:60, 30:70] = CHANGED[100, :] = CHANGED[80, 10] = True
GROUND_AFTER = GROUND + CHANGED[..., None] * [1.5, -1, 0.5, 1]


def image(name, ground, noise=0.05, seed=1):
    values = ground + np.random.default_rng(seed).normal(0, noise, ground.shape)
    return write_raster(name, values.transpose(2, 0, 1).astype(np.float32))


def test_the_first_round_is_canonical_correlation(monkeypatch):
    monkeypatch.setattr(alteration, "MOST_ROUNDS", 1)
    monkeypatch.setattr(alteration, "TRIAL_PIXELS", None)
    monkeypatch.setattr(alteration, "_unchanged", lambda *_: 1)
    monkeypatch.setattr(alteration, "votes_of", lambda values: np.ones(values.shape[1]))
    x = GROUND.reshape(-1, 4).T
    y = (GROUND_AFTER[..., :3] + RANDOM.normal(size=(120, 100, 3))).reshape(-1, 3).T
    angles = linalg.subspace_angles(*(each.T - each.mean(axis=1) for each in (x, y)))
    assert alteration.fit_alteration(x, y, Job()).correlations == pytest.approx(
        np.cos(angles)[::-1]
    )


@pytest.mark.parametrize(
    ("later", "noise"),
    [
        (1000 + GROUND_AFTER * [30, 0.5, 4, 100], 0.05),
        (GROUND_AFTER @ RANDOM.normal(size=(4, 40)), 0.05),
        (GROUND_AFTER, 0),
    ],
    ids=["other gains", "another sensor", "an edited copy"],
)
def test_patches_lines_and_single_pixels_are_found_exactly(run, later, noise):
    scenes = {"BEFORE": image("a.tif", GROUND, noise), "AFTER": image("b.tif", later, noise, 2)}
    results = run("spectralchange", **scenes, OUTPUT="mask.tif", OUTPUT_REPORT="r.html")
    assert (read_raster("mask.tif") == CHANGED).all()
    assert results["CHANGED_SHARE"] == pytest.approx(CHANGED.mean(), rel=1e-3)


@pytest.mark.parametrize("bands", [1, 4])
def test_noise_alone_is_flagged_at_the_stated_rate(run, bands):
    a, b = (image(f"{seed}.tif", GROUND[..., :bands], 0.2, seed) for seed in (1, 2))
    outputs = {"OUTPUT": "mask.tif", "OUTPUT_VARIATES": "mad.tif", "OUTPUT_MAGNITUDE": "size.tif"}
    share = run("spectralchange", BEFORE=a, AFTER=b, NEIGHBORS=False, **outputs)["CHANGED_SHARE"]
    variates = read_raster("mad.tif").reshape(bands, -1)
    assert share < 0.003 and variates.std(axis=1) == pytest.approx(1, abs=0.07)
    assert read_raster("size.tif").ravel() == pytest.approx(
        np.linalg.norm(variates, axis=0), rel=1e-5
    )
    assert run("spectralchange", BEFORE=a, AFTER=a, OUTPUT="mask.tif")["CHANGED_SHARE"] == 0


@pytest.mark.parametrize(
    "pair", [(0.5, 0.1, "cleared"), (0.75, 0.1, "cleared"), (0, 0.45, "flooded"), (0, 0.4, "burnt")]
)
def test_coasts_and_widespread_change(run, tmp_path, pair):
    found, false_alarms = hard_pair(tmp_path, *pair, seed=50, side=100)
    assert found > 0.9 and false_alarms < 0.04


@pytest.mark.parametrize(("side", "bands"), [(11, 30), (30, 100)])
def test_a_small_scene_is_not_overfitted(run, side, bands):
    random = np.random.default_rng(0)
    ground = random.normal(size=(side, side, 6)) @ random.normal(size=(6, bands))
    a, b = (image(f"{seed}.tif", ground, 0.2, seed) for seed in (1, 2))
    assert run("spectralchange", BEFORE=a, AFTER=b, OUTPUT="mask.tif")["CHANGED_SHARE"] < 0.03


@pytest.mark.parametrize("radar", [False, True])
def test_windows_leave_no_seams_and_gaps_are_never_change(log, radar):
    earlier, later = GROUND, GROUND_AFTER + RANDOM.normal(0, 0.4, GROUND.shape)
    if radar:
        dates = other_sensors("radar", 0.1, 0, 120)[:2]
        earlier, later = (np.dstack([date[0], date[0].T])[:, :100] for date in dates)
    later[:10], later[50, 50, 1] = 0, np.nan
    paths = image("a.tif", earlier, 0), image("b.tif", later, 0)
    stacks = [stack_rasters([read_bands(path)], log.job) for path in paths]
    for pixels in (500, 10**6):
        files = ChangeFiles(Path(f"{pixels}.tif"), None, None)
        options = {"threshold": 3, "neighbors": True}
        change = spectral_change(*stacks, Region(), files, options, Job(window_pixels=pixels))
    assert len(change.preparation) == 2 * radar
    mask = read_raster("500.tif")
    assert (mask == read_raster("1000000.tif")).all() and (mask == 255).sum() == 1001


def test_the_threshold_falls_to_otsus_only_where_noise_cannot_explain_the_tail():
    random = np.random.default_rng(0)
    noise, weak = np.abs(random.normal(size=8000)), random.normal(3.5, 0.8, 2000)
    assert automatic_threshold(noise, 1, 0.9) == pytest.approx(3.29, abs=0.01)  # 1 in 1,000
    assert automatic_threshold(np.r_[noise, weak], 1, 0.8) == pytest.approx(2.1, abs=0.15)
    assert 3.29 < automatic_threshold(np.r_[noise, 10 * weak], 1, 0.8) < 5


@pytest.mark.parametrize("kind", ["aerial", "radar"])
def test_other_sensors_beat_the_simple_baselines(run, tmp_path, kind):
    ours, *baselines = f1_scores(tmp_path, *other_sensors(kind, 0.05, seed=1, side=200))
    assert ours > max(baselines)


def test_a_sea_in_rgb_does_not_make_the_land_look_changed(run, tmp_path):
    pair = beside_a_calm_sea(*other_sensors("aerial", 0.1, seed=1, side=200), 0.9, seed=1)
    ours, *baselines = f1_scores(tmp_path, *pair)
    assert ours > max(baselines) and read_raster(tmp_path / "mask.tif")[:20].mean() < 0.3


def test_speckle_alone_is_not_change(run):
    random, ground = np.random.default_rng(0), np.kron([[1, 4], [16, 2]], np.ones((60, 60)))
    a, b = (write_raster(f"{at}.tif", ground * random.gamma(2, size=(120, 120))) for at in "ab")
    assert run("spectralchange", BEFORE=a, AFTER=b, OUTPUT="mask.tif")["CHANGED_SHARE"] < 0.01


@pytest.mark.parametrize(("name", "floor"), [("szada", 37), ("sardinia", 70), ("yellowriver", 66)])
def test_public_aerial_cross_sensor_and_radar_pairs(run, data, name, floor):
    before, after, labels = (
        data / "change-pairs" / f"{name}_{part}.tif" for part in ("before", "after", "labels")
    )
    run("spectralchange", BEFORE=before, AFTER=after, OUTPUT="mask.tif")
    found, changed = read_raster("mask.tif") == 1, read_raster(labels) == 2
    assert 200 * (found & changed).sum() / (found.sum() + changed.sum()) > floor


def test_taizhou(run, data):
    folder = data / "taizhou"
    run("spectralchange", BEFORE=folder / "2000TM", AFTER=folder / "2003TM", OUTPUT="mask.tif")
    changed, same = (read_raster(folder / f"{name}.bmp") == 255 for name in ("change", "unchanged"))
    assert (read_raster("mask.tif") == changed)[changed | same].mean() >= 0.979


OUTPUTS = {"OUTPUT": "map.tif", "OUTPUT_PROBABILITIES": "p.tif"}
NAMES = ["=crop", "forest", "water"]
OLD, NEW = RANDOM.dirichlet([1, 1, 1], (2, 20, 30)).transpose(0, 3, 1, 2)


def bayes(old, new, prior):
    posterior = np.einsum("ixy,ij->jxy", old, prior) * new
    return posterior / posterior.sum(axis=0)


def test_the_update_is_bayes_rule_and_clouds_carry_forward(run):
    old, new = OLD.copy(), NEW.copy()
    new[:, :5], old[:, 4:7] = np.nan, np.nan
    earlier = write_raster("old.tif", old, Description=NAMES)
    later = write_raster("new.tif", 100 * new[::-1], Description=NAMES[::-1])
    clear = write_vector("clear.gpkg", [(box(0, 0, 30, 18), 1)])
    run("updatemap", INPUT=earlier, NEW=later, MASK=clear, CHANGE_RATE="water=0.02", **OUTPUTS)
    prior = [[0.9, 0.05, 0.05], [0.05, 0.9, 0.05], [0.01, 0.01, 0.98]]
    likelihood = 0.95 * NEW + 0.05 / 3
    likelihood[:, :5] = likelihood[:, 18:] = 1
    expected = bayes(old, likelihood, prior)
    expected[:, 5:7] = NEW[:, 5:7]
    np.testing.assert_allclose(read_raster("p.tif"), expected, atol=1e-6)
    codes = np.where(np.isnan(expected[0]), 255, expected.argmax(axis=0) + 1)
    assert (read_raster("map.tif") == codes).all() and list(names_in("map.tif").values()) == NAMES


def test_a_class_that_the_new_date_lacks_is_not_erased(run):
    old = write_raster("old.tif", np.reshape([0.05, 0.05, 0.9], (3, 1, 1)), Description=NAMES)
    new = write_raster("new.tif", np.reshape([0.0, 1], (2, 1, 1)), Description=NAMES[:2])
    run("updatemap", INPUT=old, NEW=new, **OUTPUTS)
    assert read_raster("map.tif").item() == 3


def test_the_transitions_of_a_change_serve_as_the_prior(run):
    names = dict(enumerate(NAMES, 1))
    maps = [
        write_map("a.tif", [[1, 1, 2, 2, 2, 2]], names),
        write_map("b.tif", [[1, 1, 1, 2, 2, 3]], names),
    ]
    run("landcoverchange", INPUTS=maps, OUTPUT="change.tif", OUTPUT_TRANSITIONS="t.csv")
    old, new = (write_raster(f"{n}.tif", v, Description=NAMES) for n, v in enumerate((OLD, NEW)))
    run("updatemap", INPUT=old, NEW=new, TRANSITIONS=Path("t.csv"), DOUBT=0, **OUTPUTS)
    prior = [[1, 0, 0], [0.25, 0.5, 0.25], [0.05, 0.05, 0.9]]
    np.testing.assert_allclose(read_raster("p.tif"), bayes(OLD, NEW, prior), atol=1e-5)


def test_plain_maps_keep_their_codes_and_one_does_not_outvote_two(run):
    names = {10: "forest", 30: "crop", 40: "Unclassified"}
    old = write_map("a.tif", [[10, 10, 30, 255]], names)
    new = write_map("b.tif", [[30, 40, 30, 30]], names)
    state = old
    for date, (later, first) in enumerate([(old, 10), (new, 10), (new, 30)]):
        outputs = {"OUTPUT": "map.tif", "OUTPUT_PROBABILITIES": f"{date}.tif"}
        results = run("updatemap", INPUT=state, NEW=later, CHANGE_RATE=0.05, **outputs)
        state = results["OUTPUT_PROBABILITIES"]
        assert read_raster("map.tif").tolist() == [[first, 10, 30, 30 if date else 255]]
    assert results["CHANGED_PIXELS"] == 1


def test_rule_bands_keep_the_codes_and_colours_of_their_map(run, scene):
    rows = [(shape, 10 * (4 - code), name) for shape, name, code in scene.rows]
    training = write_vector("t.gpkg", rows, fields=("code", "name"))
    given = {
        "INPUT": scene.image,
        "TRAINING": training,
        "CLASS_FIELD": "code",
        "NAME_FIELD": "name",
    }
    rules = run("maximumlikelihood", **given, OUTPUT="a.tif", OUTPUT_RULES="r.tif")["OUTPUT_RULES"]
    run("updatemap", INPUT=rules, NEW=rules, **OUTPUTS)
    assert (read_raster("map.tif") == read_raster("a.tif")).all()
    assert info("map.tif")["bands"][0]["colorTable"] == info("a.tif")["bands"][0]["colorTable"]
    run("minimumdistance", **given, OUTPUT="a.tif", OUTPUT_RULES="r.tif")
    with pytest.raises(Exception, match="not probabilities"):
        run("updatemap", INPUT=rules, NEW=rules, **OUTPUTS)


def test_updating_beats_the_single_date_on_a_simulated_series(run, tmp_path):
    figures = updated(tmp_path, seed=9, side=120, dates=4)
    for name in ("accuracy, clear pixels", "AUC", "NRI, category"):
        assert figures[name][1] > figures[name][0], name
    assert figures["Brier score"][1] < figures["Brier score"][0]
    assert figures["accuracy, cloudy pixels"][1] > 0.8
    assert figures["changes of the last date found"][1] > 0.55

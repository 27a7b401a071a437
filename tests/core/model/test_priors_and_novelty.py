"""Re-estimated priors, and the layer of pixels unlike the training data."""

import zipfile

import numpy as np
import pytest
from helpers import NORTH, WEST, Log, info, read_raster, write_raster
from scipy.optimize import minimize_scalar
from scipy.stats import norm

from spectracover.api import InputError, load_model, train
from spectracover.core.model.priors import estimate_priors


def two_classes(shares, seed):
    """Overlapping classes, 1 and 2, mixed over 100 x 100 pixels."""
    rng = np.random.default_rng(seed)
    truth = rng.choice([1, 2], (100, 100), p=shares).astype(np.uint8)
    return write_raster(f"{seed}.tif", rng.normal(size=(2, 100, 100)) + 10 + truth), truth


def test_the_estimated_priors_maximise_the_likelihood():
    rng = np.random.default_rng(0)
    values = rng.normal(rng.random(4000) < 0.8) * 1.0
    densities, before = norm.pdf(values, [[0], [1]]), np.array([0.7, 0.3])
    best = minimize_scalar(lambda p: -np.log([1 - p, p] @ densities).sum(), bounds=(0, 1)).x
    joint = densities * before[:, None]
    found = estimate_priors(joint / joint.sum(axis=0), before, Log().job)
    assert found == pytest.approx([1 - best, best], abs=0.004)


@pytest.mark.parametrize(
    "options", [{"method": "maximumlikelihood"}, {"method": "nearestneighbors", "neighbors": 60}]
)
def test_scene_priors_follow_the_new_scene_and_raise_its_accuracy(run, options):
    (source, labels), (target, truth) = two_classes([0.6, 0.4], 1), two_classes([0.1, 0.9], 2)
    train(source, write_raster("labels.tif", labels), **options).save("m.scmodel")
    given = {"INPUT": target, "MODEL": target.with_name("m.scmodel")}
    run("applymodel", **given, OUTPUT="plain.tif")
    run("applymodel", **given, SCENE_PRIORS=True, OUTPUT="map.tif", OUTPUT_RULES="rules.tif")
    assert (read_raster("plain.tif") == truth).mean() < 0.8
    assert (read_raster("map.tif") == truth).mean() > 0.9
    rules = read_raster("rules.tif")
    assert rules[1].mean() == pytest.approx(0.9, abs=0.03)
    assert (rules.argmax(axis=0) + 1 == read_raster("map.tif")).all()


def test_priors_come_from_inside_the_mask_and_leave_the_model_as_it_was(scene, log):
    model = train(scene.image, scene.training, "class")
    before = model.classify(scene.image, "map.tif")
    mask = write_raster("mask.tif", (scene.truth == 3).astype(np.uint8))
    model.classify(scene.image, "map.tif", mask=mask, scene_priors=True, job=log.job)
    assert "water 33.3% to 99." in log.text
    assert model.classify(scene.image, "map.tif") == before


def test_a_method_without_priors_is_refused(scene):
    model = train(scene.image, scene.training, "class", "spectralangle")
    with pytest.raises(InputError, match="'spectralangle', which has no priors"):
        model.classify(scene.image, "map.tif", scene_priors=True)


def test_a_cloud_is_marked_and_ordinary_ground_is_not(run, scene):
    values = scene.values * 2
    values[:, 40:50, 10:30] += 3000
    values[:, :, 89] = 0
    image = write_raster("cloudy.tif", values, Scale=0.5, NoDataValue=0)
    train(scene.image, scene.training, "class", "minimumdistance").save("m.scmodel")
    given = {"INPUT": image, "MODEL": image.with_name("m.scmodel"), "OUTPUT": "map.tif"}
    extent = f"{WEST + 100},{WEST + 900},{NORTH - 600},{NORTH}"
    run("applymodel", **given, EXTENT=extent, OUTPUT_NOVELTY="new.tif")
    marks = read_raster("new.tif")
    assert (marks[40:50, :20] == 1).all() and (marks[:, 79] == 255).all()
    assert marks[:40, :79].mean() < 0.04
    assert info("new.tif")["geoTransform"] == info("map.tif")["geoTransform"]


def test_a_model_without_exemplars_still_maps_and_says_why_it_marks_nothing(scene):
    train(scene.image, scene.training, "class").save("m.scmodel")
    with zipfile.ZipFile("m.scmodel") as new, zipfile.ZipFile("old.scmodel", "w") as old:
        for name in set(new.namelist()) - {"exemplars.npy"}:
            old.writestr(name, new.read(name))
    model = load_model("old.scmodel")
    assert len(model.classify(scene.image, "map.tif", scene_priors=True)) == 3
    with pytest.raises(InputError, match="Train and save it again"):
        model.classify(scene.image, "map.tif", novelty="new.tif")

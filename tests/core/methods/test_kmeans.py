"""Clustering against scikit-learn's, and as users run it."""

import numpy as np
import pytest
from helpers import NORTH, WEST, blobs, info, read_raster, write_raster
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans as Reference

from spectracover.api import InputError, Job, cluster, load_model, train


def centres_of(model):
    return model._trained.classifier.arrays["signatures"]


@pytest.mark.parametrize(("bands", "clusters"), [(1, 3), (5, 4), (5, 12), (60, 6)])
def test_the_clusters_are_as_tight_as_scikit_learns(bands, clusters):
    x, _ = blobs(6, bands, 300)
    model = cluster(x, clusters=clusters)
    distances = cdist(x, centres_of(model))
    best = Reference(clusters, n_init=4, random_state=0).fit(x).inertia_
    assert (distances.min(axis=1) ** 2).sum() < 1.02 * best
    assert (model.predict(x) == distances.argmin(axis=1) + 1).all()
    assert (np.diff(centres_of(model).sum(axis=1)) > 0).all()


def test_clusters_depend_on_the_seed_but_not_on_the_threads():
    x = np.random.default_rng(0).random((2000, 3))
    runs = [(1, 1), (1, 3), (2, 1)]
    first, again, other = (
        centres_of(cluster(x, seed=seed, job=Job(threads=n))) for seed, n in runs
    )
    assert (first == again).all() and (first != other).any()


def test_standardising_keeps_a_height_model_from_drowning_reflectance():
    random, truth = np.random.default_rng(0), np.repeat([1, 2], 300)
    x = np.column_stack([random.normal(truth, 0.1, (2, 600)).T / 10, random.normal(1e6, 90, 600)])
    assert (cluster(x, clusters=2, standardise=True).predict(x) == truth).all()
    assert (cluster(x, clusters=2).predict(x) == truth).mean() < 0.6


def test_too_few_spectra_give_fewer_clusters_or_a_refusal(log):
    x = np.array([[5, 5], [1, 1], [9, 9], [np.nan, 2]]).repeat(20, axis=0)
    assert cluster(x, job=log.job).predict(x[::20]).tolist() == [2, 1, 3, 255]
    assert "only 3 different clusters, not 8" in log.text
    with pytest.raises(InputError, match="all alike"):
        cluster(np.ones((50, 3)))


def test_the_algorithm_writes_a_map_rules_and_a_model_that_applies(run, scene):
    outputs = {"OUTPUT": "a.tif", "OUTPUT_RULES": "r.tif", "OUTPUT_MODEL": "m.scmodel"}
    results = run("kmeans", INPUT=scene.image, CLUSTERS=3, **outputs)
    run("applymodel", INPUT=scene.image, MODEL=results["OUTPUT_MODEL"], OUTPUT="b.tif")
    distances = cdist(centres_of(load_model("m.scmodel")), scene.values.reshape(4, -1).T)
    assert read_raster("r.tif").reshape(3, -1) == pytest.approx(distances, rel=1e-5)
    assert (read_raster("a.tif").ravel() == distances.argmin(axis=0) + 1).all()
    train(scene.image, method="kmeans", clusters=3).classify(scene.image, "c.tif")
    assert (read_raster("c.tif") == read_raster("a.tif")).all()
    assert (read_raster("b.tif") == read_raster("a.tif")).all()
    assert info("a.tif")["bands"][0]["categories"][1:4] == ["Cluster 1", "Cluster 2", "Cluster 3"]


@pytest.mark.parametrize("limit", ["MASK", "EXTENT", "nodata"])
def test_clusters_come_only_from_the_pixels_that_are_mapped(run, limit):
    values = np.array([10, 20, 5000, 9000], np.int16).repeat(10) * np.ones((30, 1), np.int16)
    inside = values < 100
    given = {
        "MASK": {"MASK": write_raster("mask.tif", inside.astype(np.uint8))},
        "EXTENT": {"EXTENT": f"{WEST},{WEST + 200},{NORTH - 300},{NORTH} [EPSG:32633]"},
        "nodata": {"INPUT": write_raster("b.tif", np.where(inside, values, -9), NoDataValue=-9)},
    }[limit]
    run("kmeans", **{"INPUT": write_raster("a.tif", values), **given}, CLUSTERS=2, OUTPUT="m.tif")
    assert (read_raster("m.tif")[:, :20] == values[:, :20] // 10).all()


def test_many_bands_do_not_starve_the_sample(log):
    values = np.random.default_rng(0).integers(1, 99, (200, 70, 70), np.uint8)
    cluster(write_raster("many.tif", values), 4, starts=1, max_iterations=2, job=log.job)
    assert "sample of 4,000 pixels" in log.text

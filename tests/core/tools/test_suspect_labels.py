"""Mislabelled features, places for more samples and the separability of classes."""

import numpy as np
import pytest
from helpers import NORTH, WEST, blobs, box, write_raster, write_vector
from simulated_samples import JOB, feature_samples

from spectracover.benchmarks.suspects import rates
from spectracover.core.model.training import read_training
from spectracover.core.raster.scene_sample import THREE_BY_THREE, sample_scene
from spectracover.core.tools.suggestions import suggestions
from spectracover.core.tools.suspects import suspects
from spectracover.inputs import as_labels, as_stack


def training_of(imagery, labels, field="class"):
    return read_training(as_stack(imagery, JOB), as_labels(labels, field), 0, JOB)


@pytest.mark.parametrize(("features", "pixels"), [(10, 6), (10, 1), (300, 1)])
def test_relabelled_features_are_flagged_with_their_true_class(features, pixels):
    means, labels = blobs(4, 5, features, separation=6)
    wrong, given = np.arange(3, len(labels), 10), labels.copy()
    given[wrong] = (labels[wrong] + np.arange(len(wrong)) % 3) % 4 + 1
    found = suspects(feature_samples(means, given, pixels), JOB)
    assert sorted(each.row for each in found if each.flagged) == wrong.tolist()
    assert all(each.resembles == labels[each.row] - 1 for each in found)
    assert [each.doubt for each in found] == sorted((each.doubt for each in found), reverse=True)


def test_neither_overlap_nor_a_second_kind_of_spectrum_is_taken_for_error():
    overlapping = np.random.default_rng(0).normal(0, 80, (120, 4)), np.arange(120) % 3
    means, kinds = blobs(4, 4, 8, separation=6)
    for features in (overlapping, (means, kinds % 3)):
        assert not any(each.flagged for each in suspects(feature_samples(*features), JOB))


def test_a_feature_alone_in_its_class_is_not_judged_but_shows_its_likeness():
    means, labels = blobs(3, 4, 6, separation=6)
    labels[0] = 9
    last = suspects(feature_samples(means, labels), JOB)[-1]
    assert (last.row, last.resembles, last.flagged) == (0, 0, False) and np.isnan(last.doubt)


@pytest.mark.parametrize("labels", [[1], [1, 1], [1, 2], [1, 1, 2, 2]])
def test_the_smallest_sets_raise_no_flag(labels):
    samples = feature_samples(np.array(labels)[:, None] * 500.0, labels, size=1)
    assert [each.flagged for each in suspects(samples, JOB)] == [False] * len(labels)


def test_the_first_suggestion_lies_in_the_class_that_was_left_out(scene):
    values = scene.values.copy()
    values[:, 40:, 60:] += 2000
    training = training_of(write_raster("image.tif", values), scene.training)
    places = suggestions(training.samples, training.stack, JOB)
    assert places[0].x > WEST + 600 and places[0].y < NORTH - 400
    assert "Unlike" in places[0].reason and 0.05 < places[0].share < 0.13
    spots = np.array([(each.x, each.y) for each in places])
    gaps = np.linalg.norm(spots - spots[:, None], axis=2)
    assert len(places) == 5 and np.sort(gaps)[:, 1].min() > 60


def test_one_class_is_enough_for_a_suggestion(scene):
    training = training_of(scene.image, write_vector("one.gpkg", [(box(5, 5, 10, 30), "forest")]))
    assert suggestions(training.samples, training.stack, JOB, 1)[0].x > WEST + 300


def test_the_scene_sample_holds_scaled_valid_pixels_with_their_neighbours(scene):
    values = scene.values.copy()
    values[0, :20], values[:, 50:] = 9, 0
    stack = as_stack(write_raster("image.tif", values, NoDataValue=9, Scale=0.5), JOB)
    sample = sample_scene(stack, JOB, patch=THREE_BY_THREE)
    rows, cols = np.divmod(sample.ids, 90)
    assert (len(rows), rows.min(), rows.max(), cols.max()) == (30 * 90, 20, 49, 89)
    assert (sample.values == values[:, rows, cols] / 2).all()
    assert (sample.patches[:, 1] == values[:, np.maximum(rows - 1, 20), cols] / 2).all()


@pytest.mark.parametrize(("name", "pattern"), [("landsat5", "*.TIF"), ("sentinel2", "*.tif")])
def test_nine_in_ten_wrong_amazon_polygons_are_flagged(data, name, pattern):
    folder = data / "rstoolbox-amazon" / name
    training = training_of(sorted(folder.glob(pattern)), folder / "training_polygons.gpkg")
    hits, alarms = rates(training.samples, range(100))
    assert hits >= 0.9 and alarms < 0.03

"""Spatial cross-validation: what is held out together, and what is kept apart."""

import numpy as np
import pytest
from helpers import TRANSFORM
from hypothesis import given
from hypothesis import strategies as st
from simulated_samples import GRID, SIDE, samples_of, squares

from spectracover.core.classifiers.minimum_distance import MinimumDistance
from spectracover.core.errors import InputError
from spectracover.core.job import Job
from spectracover.core.methods.cross_validation import held_out_classes
from spectracover.core.raster.grid import Grid
from spectracover.core.raster.places import Places
from spectracover.core.samples.folds import NEVER, spatial_folds


def apart(samples, first, second):
    """The least distance in rows or columns between two sets of pixels, by brute force."""
    both = np.column_stack(np.divmod(samples.pixels.ids, SIDE))
    return abs(both[first, None] - both[second]).max(axis=2).min()


@pytest.mark.parametrize("as_raster", [False, True])
def test_polygons_are_held_out_whole_and_classes_spread_over_the_folds(as_raster):
    labels, features = squares([1, 2, 3] * 5)
    samples = samples_of(labels, None if as_raster else features)
    folds = spatial_folds(samples, GRID, 0)
    polygon = features.ravel()[samples.pixels.ids]
    assert all(len(set(folds.fold[polygon == at])) == 1 for at in range(15))
    assert all(len(set(folds.fold[samples.pixels.classes == at])) == 5 for at in range(3))
    assert not folds.cautions(samples.legend.names)


def test_a_single_polygon_is_cut_and_flagged_and_a_single_pixel_is_never_tested():
    labels, features = squares([1, 1, 1, 2])
    labels[100, 100], features[100, 100] = 3, 4
    samples = samples_of(labels, features)
    folds = spatial_folds(samples, GRID, 0)
    assert (folds.flattered, folds.untested) == ((1,), (2,))
    assert (folds.fold == NEVER).tolist() == (samples.pixels.classes == 2).tolist()
    assert len(folds.cautions(samples.legend.names)) == 2


def test_one_pixel_a_class_is_refused():
    labels = np.zeros((SIDE, SIDE), int)
    labels[3, 3], labels[50, 50] = 1, 2
    with pytest.raises(InputError, match="single training pixel"):
        spatial_folds(samples_of(labels), GRID, 0)


@given(st.integers(0, 999), st.integers(0, 4), st.integers(3, 400))
def test_every_fold_trains_on_every_class_and_keeps_the_gap(seed, gap, count):
    chance = np.random.default_rng(seed)
    labels = np.zeros((SIDE, SIDE), int)
    labels[tuple(chance.integers(0, 60, (2, count)))] = chance.integers(1, 5, count)
    labels[70, 70:72] = 1
    samples = samples_of(labels)
    folds, classes = spatial_folds(samples, GRID, seed, gap), samples.pixels.classes
    for training, held in folds.splits():
        assert len(held)
        assert set(classes[training]) == set(classes)
        kept = training[~np.isin(classes[training], folds.flattered + folds.untested)]
        assert not len(kept) or apart(samples, kept, held) > gap


def test_blocks_grow_to_hold_clusters_of_points_together():
    chance = np.random.default_rng(1)
    scattered, clustered = np.zeros((2, 600, 600), int)
    scattered[tuple(chance.integers(0, 600, (2, 2000)))] = chance.integers(1, 3, 2000)
    spots = chance.integers(0, 580, (2, 60, 1)) + chance.integers(0, 20, (2, 60, 30))
    clustered[tuple(spots)] = chance.integers(1, 3, (60, 1))
    grid = Grid(600, 600, TRANSFORM, "")
    small, large = (
        spatial_folds(samples_of(each), grid, 0).block for each in (scattered, clustered)
    )
    assert small < 20 < 40 < large


def test_nearness_does_not_wrap_round_the_edge():
    left, right = Places(np.array([5]), np.array([0])), Places(np.array([4]), np.array([99]))
    assert not left.within(3, right)[0]
    assert not right.within(3, left)[0]


def test_a_subset_has_the_statistics_of_its_pixels():
    samples = samples_of(*squares([1, 2, 3, 1]))
    rows = np.flatnonzero(samples.pixels.classes != 1)[::2]
    subset, pixels = samples.subset(rows), samples.pixels.take(rows)
    assert subset.legend.codes == [1, 3]
    assert subset.means[1] == pytest.approx(pixels.values[pixels.classes == 2].mean(axis=0))
    assert subset.feature_classes.tolist() == [0, 1, 0]
    assert subset.feature_means[2] == pytest.approx(pixels.values[pixels.features == 3].mean(0))


def test_held_out_classes_match_scikit_learn():
    from sklearn.model_selection import cross_val_predict
    from sklearn.neighbors import NearestCentroid

    samples = samples_of(*squares([1, 2, 3] * 4))
    folds, pixels = spatial_folds(samples, GRID, 0), samples.pixels
    theirs = cross_val_predict(NearestCentroid(), pixels.values, pixels.classes, cv=folds.splits())
    assert (held_out_classes(MinimumDistance(), samples, folds, 0, Job()) == theirs).all()

"""Superpixels: connected, true to edges, and the same in any window."""

import numpy as np
import pytest
from scipy import ndimage

from spectracover.core.raster.superpixels import connected_pieces, halo, span, superpixels


def scene(seed, shape, noise=0.3):
    """Simulated fields with noise, and holes of nodata."""
    rng = np.random.default_rng(seed)
    sites = rng.random((2, 25, 1, 1)) * np.reshape(shape, (2, 1, 1, 1))
    fields = np.square(np.indices(shape)[:, None] - sites).sum(axis=0).argmin(axis=0)
    values = 2 * rng.normal(size=(3, 25))[:, fields] + noise * rng.normal(size=(3, *shape))
    valid = ndimage.gaussian_filter(rng.normal(size=shape), 2) < 0.2
    return np.where(valid, values, np.nan).astype(np.float32), valid, fields


@pytest.mark.parametrize("seed", range(5))
def test_connected_pieces_are_those_of_scipy(seed):
    labels = np.random.default_rng(seed).choice([-1, 0, 1], (40, 50), p=[0.1, 0.6, 0.3])
    found = connected_pieces(labels)
    first, count = ndimage.label(labels == 0)
    second, more = ndimage.label(labels == 1)
    pairs = set(zip(found.labels.ravel(), (first - second).ravel()))
    assert found.count == count + more == len(pairs) - 1
    assert np.array_equal(found.anchors, np.unique(found.labels, return_index=True)[1][1:])


@pytest.mark.parametrize("size", [1, 2, 5, 8])
def test_superpixels_are_connected_bounded_and_cover_the_valid_pixels(size):
    values, valid, _ = scene(size, (61, 83), noise=1)
    found = superpixels(values, valid, size)
    assert np.array_equal(found.labels >= 0, valid)
    for at, box in enumerate(ndimage.find_objects(found.labels + 1)):
        assert ndimage.label(found.labels[box] == at)[1] == 1
        assert max(found.labels[box].shape) <= span(size)


def test_superpixels_follow_edges():
    values, valid, fields = scene(0, (120, 120))
    found = superpixels(values, valid, 8)
    votes = np.zeros((found.count, 25))
    np.add.at(votes, (found.labels[valid], fields[valid]), 1)
    assert votes.max(axis=1).sum() / valid.sum() > 0.98
    assert 40 < found.sizes.mean() < 70


@pytest.mark.parametrize(("size", "noise"), [(3, 0.3), (4, 2), (7, 1)])
def test_a_window_with_a_halo_has_the_superpixels_of_the_scene(size, noise):
    values, valid, _ = scene(size, (230, 240), noise)
    whole, margin = superpixels(values, valid, size), halo(size)
    for col, row in np.random.default_rng(0).integers(0, 50, (4, 2)):
        box = np.s_[row : row + 2 * margin + 25, col : col + 2 * margin + 25]
        part = superpixels(values[(..., *box)], valid[box], size, origin=(col, row))
        core = part.labels[margin:-margin, margin:-margin]
        for at in np.unique(core[core >= 0]):
            same = whole.labels[box].ravel()[part.anchors[at]]
            assert np.array_equal(part.labels == at, whole.labels[box] == same)
            assert part.sizes[at] == whole.sizes[same]


def test_means_and_borders():
    found = connected_pieces(np.array([[5, 5, 7], [2, 2, 7], [-1, 2, 2]]))
    assert found.means(np.arange(9.0).reshape(1, 3, 3)).tolist() == [[0.5, 3.5, 5.5]]
    assert np.transpose(found.borders()).tolist() == [[0, 1, 1], [0, 2, 2], [1, 2, 2]]


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (3, 2)])
def test_tiny_and_empty_windows(shape):
    values = np.ones((2, *shape), np.float32)
    assert superpixels(values, np.ones(shape, bool), 6).sizes.sum() == values[0].size
    empty = superpixels(values, np.zeros(shape, bool), 6)
    assert empty.count == len(empty.borders().first) == empty.means(values).shape[1] == 0

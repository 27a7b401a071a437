"""Context and smoothing on hundreds of bands start from one file of the components."""

from dataclasses import replace

import numpy as np
from helpers import box, read_raster, write_raster, write_vector

from spectracover import inputs
from spectracover.api import Job, load_model, train
from spectracover.core.features.context import ContextFeatures
from spectracover.core.model.predictor import Predictor


def test_each_pixel_is_condensed_once_and_the_map_is_the_same(monkeypatch):
    values = np.random.default_rng(0).normal(2000, 300, (100, 60, 70)).astype(np.uint16)
    values[:50, :, 35:] += 40
    values[3, 20:25, 30:40] = 0
    path = write_raster("s.tif", values, NoDataValue=0)
    labels = write_vector("l.gpkg", [(box(0, 0, 30, 60), 1), (box(40, 0, 30, 60), 2)])
    model = load_model(train(path, labels, "class", context=[3, 9], smoothing=5).save("m.scmodel"))
    pixels, condense = [], ContextFeatures.condense

    def counting(step, tile):
        pixels.append(tile.window.size if len(tile.values) == len(values) else 0)
        return condense(step, tile)

    def mapped(name):
        pixels.clear()
        job = Job(window_pixels=2**10)
        model.classify(path, f"{name}.tif", rules=f"{name}-rules.tif", job=job)
        return sum(pixels) / values[0].size, read_raster(f"{name}-rules.tif")

    monkeypatch.setattr(ContextFeatures, "condense", counting)
    times, rules = mapped("once")
    monkeypatch.setattr(Predictor, "condense_once", lambda self, share, job: job)
    times_before, expected = mapped("often")
    assert times == 1 and times_before > 3
    np.testing.assert_array_equal(rules, expected)


def test_a_member_without_context_leaves_the_others_square_windows():
    values = np.random.default_rng(0).integers(1, 9000, (3, 600, 2000), np.uint16)
    path = write_raster("s.tif", values)
    labels = write_vector("l.gpkg", [(box(0, 0, 20, 20), 1), (box(30, 0, 20, 20), 2)])
    plain, context = (train(path, labels, "class", context=each)._trained for each in (None, [9]))
    both = replace(context, members=(*plain.members, *context.members))
    stack = inputs.as_stack(path, Job())
    first = Predictor(both, stack).plan(stack.grid.whole, False, Job()).windows[0]
    assert min(first.shape) >= 256

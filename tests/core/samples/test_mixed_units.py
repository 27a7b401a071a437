from types import SimpleNamespace

import numpy as np
from helpers import write_raster

from spectracover import api
from spectracover.core.samples.mixed_units import has_mixed_units
from spectracover.inputs import as_stack


def test_a_faint_cirrus_band_does_not_hide_slope_beside_reflectance():
    names, spreads = ["B2", "B4", "B8A", "B10", "slope"], np.array([300, 400, 900, 4, 7])
    values = np.random.default_rng(0).normal(5, 1, (5, 9, 9)) * spreads[:, None, None]
    stack = as_stack(write_raster("scene.tif", values, Description=names), api.Job().quiet())
    assert has_mixed_units(SimpleNamespace(mean=5 * spreads, deviation=spreads), stack)
    spectrum = SimpleNamespace(mean=5 * spreads[:4], deviation=spreads[:4])
    assert not has_mixed_units(spectrum, stack.select(range(4)))

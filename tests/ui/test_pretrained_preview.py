"""The tick for pretrained features, in the dock."""

import numpy as np
import pytest
from helpers import box, read_raster
from pretrained_helpers import fetched, striped_scene

from spectracover.core.features.pretrained.weights import NETWORKS
from spectracover.core.model import preview

qgis = pytest.importorskip("qgis.core")
from driver import load  # noqa: E402


def test_a_new_sample_costs_no_pass_of_the_network(user, monkeypatch):
    network, passes = fetched("default", monkeypatch), []
    counting = network._replace(forward=lambda *given: passes.append(1) or network.forward(*given))
    monkeypatch.setitem(NETWORKS, "default", counting)
    imagery, squares, truth = striped_scene()
    user.look_at(load(imagery))
    samples, step = load(squares), user.open(3)
    user.choose(step.method.combo, "Minimum distance")
    user.click(step.method.options.wrappers["PRETRAINED"].wrappedWidget())
    assert "DINOv2 small needs about 1 s" in step.hint.text() and not passes
    user.click(step.live)
    before = step.preview.overlay.picture
    assert ((before.colours == before.colours[60, 100]) == (truth == 1)).mean() > 0.95

    feature = qgis.QgsFeature(samples.fields())
    feature.setGeometry(qgis.QgsGeometry.fromWkt(box(300, 50, 9, 9)))
    feature["class"] = 3
    with qgis.edit(samples):
        samples.addFeature(feature)
    user.settle()
    assert len(np.unique(step.preview.overlay.picture.colours)) == 3 and len(passes) == 2

    monkeypatch.setattr(preview, "MOST_PIXELS", 1000)
    faults = []
    step.preview.fault.connect(faults.append)
    step.preview.show_doubt(True)
    user.settle()
    assert "Zoom in" in faults[-1]
    user.click(step.run)
    assert (read_raster("minimumdistance.tif") == truth).mean() > 0.8

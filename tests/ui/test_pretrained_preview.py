"""The tick for pretrained features, in the dock."""

import numpy as np
import pytest
from helpers import box, read_raster, write_raster
from pretrained_helpers import fetched, striped_scene

from spectracover.api import Job
from spectracover.core.features.pretrained.weights import NETWORKS
from spectracover.core.model import preview
from spectracover.core.model.file import read_model

qgis = pytest.importorskip("qgis.core")
from driver import load  # noqa: E402

from spectracover.ui.class_table import ACCURACY  # noqa: E402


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


def tick(step):
    return step.method.options.wrappers["PRETRAINED"].wrappedWidget()


def test_held_out_figures_see_what_the_model_sees(user, monkeypatch):
    def figures():
        return [int(each.text(ACCURACY).rstrip("%?")) for each in user.go(2).table.class_rows]

    fetched("default", monkeypatch)
    for path in striped_scene()[:2]:
        load(path)
    user.choose((step := user.open(3)).method.combo, "Classify automatically")
    assert np.mean(figures()) < 70
    user.go(3)
    user.click(tick(step))
    assert np.mean(figures()) > 90


@pytest.mark.parametrize("is_released", [False, True])
def test_the_tick_stays_when_the_method_changes(user, scene, is_released):
    load(scene.image)
    step = user.open(3)
    if is_released:
        options = {"extratrees": {"PRETRAINED": True, "SMOOTHING": 3}}
        options["nearestneighbors"] = {"NEIGHBORS": 9}
        step.state.set(method="extratrees", options=options)
        user.settle()
        assert step.method.options.values == options["extratrees"]
    else:
        user.click(tick(step))
    step.state.set_path("model", "saved.scmodel")
    user.settle()
    user.choose(step.method.combo, "Saved model")
    assert step.method.options.values == {}
    user.choose(step.method.combo, "Nearest")
    own = {"NEIGHBORS": 9} if is_released else {}
    assert step.method.options.values == {"PRETRAINED": True, **own}
    user.click(tick(step))
    user.choose(step.method.combo, "Extra trees")
    assert step.method.options.values == ({"SMOOTHING": 3} if is_released else {})


def test_the_sensor_tells_the_network_which_bands_are_the_colours(user, scene, monkeypatch):
    fetched("quick", monkeypatch)
    user.look_at(load(write_raster("flight.tif", [*scene.values, 9000 - scene.values[0]])))
    load(scene.training)
    user.choose(user.open(1).sensor, "MicaSense")
    step = user.go(3)
    user.click(tick(step))
    user.choose(step.method.options.wrappers["PRETRAINED_MODEL"].wrappedWidget(), "Quick")
    previewed = step.workspace.chosen.features(Job().quiet(), **step.method.chosen.pretrained())
    user.click(step.run)
    mapped = read_model(step.state.path("last_model")).raw.step
    assert previewed.steps[0].branches[-1].bands == mapped.branches[-1].bands == [2, 1, 0]


def test_missing_weights_are_given_as_the_cause_of_missing_figures(user, scene):
    load(scene.image)
    load(scene.training)
    step = user.open(3)
    user.click(tick(step))
    step.method.options.wrappers["WEIGHTS_FOLDER"].wrappedWidget().setFilePath("nowhere")
    assert "no intact .safetensors file" in user.go(2).hint.text()
    user.go(3)
    user.click(tick(step))
    assert not user.go(2).hint.text()

"""The dock's preview and runs, and what it survives."""

import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    NORTH,
    WEST,
    box,
    classified,
    files_here,
    our_threads,
    read_raster,
    write_raster,
    write_vector,
)

from spectracover.api import METHODS, load_model, train

qgis = pytest.importorskip("qgis.core")
from driver import LEFT, Key, load  # noqa: E402
from qgis.PyQt.QtCore import QObject  # noqa: E402
from qgis.PyQt.QtTest import QTest  # noqa: E402
from qgis.PyQt.QtWidgets import QApplication  # noqa: E402

from spectracover.scripts.window import wait_for  # noqa: E402


@pytest.fixture
def step(user, scene):
    user.look_at(load(scene.image))
    load(write_vector("training.gpkg", scene.rows, fields=("class", "code")))
    return user.open(3)


def named(name):
    [layer] = qgis.QgsProject.instance().mapLayersByName(name)
    return layer


def previewed(step):
    """The preview's picture as the codes of a map."""
    legend = step.workspace.training.samples.legend
    channels = step.preview.overlay.picture.colours[..., None].view(np.uint8)
    codes = {bytes.fromhex(each.colour[1:] + "ff"): each.code for each in legend.classes}
    return np.array([[codes.get(bytes(pixel), 0) for pixel in row] for row in channels])


def test_a_first_map_takes_two_clicks(user, scene, step):
    user.click(step.run)
    assert user.clicks == 2 and "The map is ready" in user.messages
    expected = classified(scene.image, scene.training, method="maximumlikelihood")
    assert (read_raster("maximumlikelihood.tif") == expected).all()
    top = qgis.QgsProject.instance().layerTreeRoot().layerOrder()[0]
    assert [each.label for each in top.renderer().classes()] == list(scene.names)
    user.click(step.run)
    assert Path("maximumlikelihood_2.tif").exists()  # the first is not replaced


def test_every_method_is_offered_with_the_options_of_the_toolbox(user, step):
    for method in METHODS.values():
        user.choose(step.method.combo, method.title)
        assert set(step.method.options.wrappers) >= {each.name.upper() for each in method.options}
        assert step.method.options.values == {}
        assert step.method.chosen.method()[0].settings == method().settings
        assert step.minimumSizeHint().width() < 400


def test_a_wide_view_of_a_compressed_scene_grows_from_the_middle(user, scene, monkeypatch):
    settings = {"MOST_PIXELS": 1000, "PIECE_PIXELS": 1, "FIRST_SECONDS": 0, "NEXT_SECONDS": 0}
    for name, value in settings.items():
        monkeypatch.setattr(f"spectracover.core.model.preview.{name}", value)
    options = ["TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16", "COMPRESS=DEFLATE"]
    user.look_at(load(write_raster("packed.tif", scene.values, options=options)))
    load(write_vector("training.gpkg", scene.rows, fields=("class", "code")))
    step, pictures = user.open(3), []
    step.preview.fault.connect(lambda: step.preview.overlay and pictures.append(previewed(step)))
    user.choose(step.method.combo, "Minimum distance")
    user.click(step.live)
    first, last, expected = pictures[0], pictures[-1], scene.nearest_mean()
    rows, cols = (
        ((np.arange(n) + 0.5) * m // n).astype(int) for n, m in zip(last.shape, expected.shape)
    )
    assert (last == expected[np.ix_(rows, cols)]).all()
    assert 0 < (first > 0).mean() < 0.1 and not first[[0, -1]].any()
    assert all((each == last)[each > 0].all() for each in pictures)
    pictures.clear()
    user.choose(step.method.combo, "Maximum likelihood")
    assert pictures and all(each.all() for each in pictures)  # the last stays meanwhile


def test_the_preview_follows_options_samples_and_the_view(user, scene, step):
    user.choose(step.method.combo, "Minimum distance")
    user.click(step.live)
    assert (previewed(step) == scene.nearest_mean()).all()
    threshold = step.method.options.wrappers["THRESHOLD"].wrappedWidget()
    QTest.keyClicks(threshold, "x")
    user.settle()
    assert step.preview.overlay is None and "cannot be 'x'" in step.strip.fault.text()
    user.press(threshold, Key.Key_Backspace, *"150")
    limited = classified(scene.image, scene.training, threshold=150)
    assert (previewed(step) == np.where(limited > 3, 0, limited)).all()
    user.press(threshold, *[Key.Key_Backspace] * 3)

    layer, sample = named("training"), qgis.QgsFeature(named("training").fields())
    sample["class"] = "a lake"
    sample.setGeometry(qgis.QgsGeometry.fromWkt(box(65, 40, 5, 5)))
    layer.startEditing()
    layer.addFeature(sample)
    user.settle()
    whole = previewed(step)
    assert (whole == classified(scene.image, layer)).all() and whole.max() == 4

    user.canvas.setExtent(qgis.QgsRectangle(WEST + 205, NORTH - 295, WEST + 395, NORTH - 105))
    user.settle()
    grid = step.preview.overlay.picture.grid
    col, row = int(grid.transform[0] - WEST) // 10, int(NORTH - grid.transform[3]) // 10
    assert (
        grid.width < 60
        and (previewed(step) == whole[row:, col:][: grid.height, : grid.width]).all()
    )
    user.click(step.live)
    assert step.preview.overlay is None


@pytest.mark.parametrize(("crs", "rotation"), [("EPSG:32633", 0), ("EPSG:3035", 30)])
def test_the_preview_is_drawn_where_the_map_would_be(user, scene, step, crs, rotation):
    user.click(step.run)
    user.canvas.setDestinationCrs(qgis.QgsCoordinateReferenceSystem(crs))
    user.canvas.setRotation(rotation)

    def shot():
        user.canvas.refresh()
        user.settle()
        user.canvas.waitWhileRendering()
        QTest.qWait(30)
        user.canvas.waitWhileRendering()
        image = user.canvas.grab().toImage()
        return np.array([image.pixel(x, y) for x in range(250, 650, 7) for y in range(200, 500, 7)])

    mapped = shot()
    qgis.QgsProject.instance().removeMapLayer(named("maximumlikelihood"))
    step.strip.opacity.setValue(100)
    user.click(step.live)
    assert len(set(mapped)) == 3 and (shot() == mapped).mean() > 0.9


def test_the_preview_is_switched_on_any_step_and_peeked_under(user, step):
    def shot():
        user.canvas.waitWhileRendering()
        QTest.qWait(30)
        return user.canvas.grab().toImage()

    user.go(2)
    shot()
    bare, key = shot(), (user.canvas, Key.Key_H)
    user.click(step.live)
    covered = shot()
    assert covered != bare and step.strip.height() <= 32
    QTest.keyPress(*key)
    assert shot() == bare
    QTest.keyRelease(*key)
    assert shot() == covered
    QTest.mousePress(eye := step.strip.tools.widgetForAction(step.strip.peek), LEFT)
    assert shot() == bare
    QTest.mouseRelease(eye, LEFT)
    user.go(3)
    user.click(step.output.lineEdit())
    QTest.keyClicks(step.output.lineEdit(), "heath")
    assert shot() == covered and step.output.lineEdit().text() == "heath"


@pytest.mark.parametrize("method", ["maximumlikelihood", "minimumdistance"])
def test_doubt_is_where_the_runner_up_is_close(user, scene, run, method):
    user.look_at(load(scene.image))
    load(training := write_vector("training.gpkg", [*scene.rows, (box(65, 40, 20, 15), "lake", 4)]))
    step = user.open(3)
    step.state.set(method=method)
    user.click(step.live)
    user.click(step.strip.doubt)
    given = {"INPUT": scene.image, "TRAINING": training, "CLASS_FIELD": "class"}
    run(method, **given, OUTPUT="map.tif", OUTPUT_RULES="rules.tif")
    rules = np.sort(read_raster("rules.tif"), axis=0)
    lead = rules[-1] - rules[-2]
    if method == "minimumdistance":
        lead = (rules[1] - rules[0]) / np.median(rules[1] - rules[0])
    red = step.preview.overlay.picture.colours[..., None].view(np.uint8)[..., 0] / 255
    assert red == pytest.approx((1 - lead).clip(0, 1), abs=0.01)
    assert red[:, 60:].mean() > 0.5 > red[:, :60].mean()  # the lake is like any water


def test_a_missing_package_is_told_before_the_run_with_a_command(user, step, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.tree", None)
    user.choose(step.method.combo, "Random forest")
    assert "needs scikit-learn" in step.missing.text.text() and not step.run.isEnabled()
    user.click(step.live)
    assert step.strip.fault.text() == "The method needs a package: see step 3."
    user.click(step.missing.copy)
    command = QApplication.clipboard().text()
    forest = qgis.QgsApplication.processingRegistry().algorithmById("spectracover:randomforest")
    ready, refusal = forest.canExecute()
    assert " install " in command and refusal.endswith(f": {command}") and not ready
    user.choose(step.method.combo, "Minimum distance")
    assert step.run.isEnabled() and step.missing.isHidden() and step.preview.overlay


def test_the_last_model_is_saved_after_the_project_is_moved_and_reopened(user, step):
    project = qgis.QgsProject.instance()
    project.setPresetHomePath("")
    Path("here").mkdir()
    assert project.write(str(Path("here/project.qgz").absolute()))
    user.click(step.run)
    assert project.write()
    project.clear()
    user.settle()
    assert not step.save.isEnabled()
    assert project.read(str(Path("here").rename("there").absolute() / "project.qgz"))
    user.settle()
    user.answer(step.save, "kept")
    assert load_model("there/kept.scmodel").method == "maximumlikelihood"


def test_stale_work_is_cancelled_and_never_shown(user, step):
    worker, seen, started = step.preview._worker, [], threading.Event()

    def endless(job):
        started.set()
        while True:
            job.check()

    worker.start(endless, seen.append)
    started.wait()
    worker.start(lambda job: "stale", seen.append)
    worker.start(lambda job: "fresh", seen.append)
    user.settle()
    assert seen == ["fresh"]


def test_the_copied_call_repeats_the_run(user, scene, step):
    imagery = user.go(1)
    user.click_row(imagery.bands, imagery.bands.rows[0])
    user.press(imagery.bands, Key.Key_Space)
    user.go(3)
    user.choose(step.method.options.wrappers["PRIORS"].wrappedWidget(), "Proportional")
    QTest.keyClicks(step.output.lineEdit(), "it's mine")
    user.click(step.copy)
    exec(QApplication.clipboard().text(), {})
    assert "'PRIORS':1" in QApplication.clipboard().text()
    copied = read_raster("it's mine.tif")
    for _ in range(2):
        user.click(step.run)
    expected = classified(
        write_raster("three.tif", scene.values[1:]), scene.training, method="maximumlikelihood"
    )
    assert (copied == expected).all() and (read_raster(named("it's mine").source()) == copied).all()


def test_a_model_is_saved_loaded_and_applied_without_samples(user, scene, step):
    assert not step.save.isEnabled()
    user.choose(step.method.combo, "Minimum distance")
    user.click(step.run)
    user.answer(step.save, "summer")
    assert load_model("summer.scmodel").method == "minimumdistance"
    qgis.QgsProject.instance().removeMapLayer(named("training"))
    user.settle()
    assert not step.run.isEnabled()
    user.answer(step.load, "summer.scmodel")
    user.click(step.live)
    assert step.preview.overlay is not None
    user.click(step.run)
    assert (read_raster("summer.tif") == scene.nearest_mean()).all()


def test_the_automatic_method_tells_its_choice_and_offers_its_report(user, step):
    step.state.set(method="autoclassify", options={"autoclassify": {"BUDGET": 1, "CONTEXT": False}})
    user.settle()
    assert not step.report.isVisible()
    user.click(step.run)
    assert "Chosen: " in user.messages and step.report.isVisible()
    assert "cross-validat" in step.report.path.read_text(encoding="utf-8").lower()
    assert step.report.path.name == "autoclassify.html"
    qgis.QgsProject.instance().clear()
    user.settle()
    assert step.report.isHidden()


def test_a_refusal_reaches_the_message_bar_as_text(user, scene):
    load(scene.image)
    load(write_vector("training.gpkg", [(box(1, 1, 5, 5), "<i>only</i>")]))
    step = user.open(3)
    user.click(step.run)
    assert "Only one class has samples: &#x27;&lt;i&gt;only" in user.messages
    assert step.run.isEnabled() and files_here() == ["training.gpkg"]


@pytest.fixture
def running(user, scene):
    """A run that takes long enough to be interrupted."""
    user.look_at(load(write_raster("big.tif", np.tile(scene.values, (1, 25, 17)))))
    load(scene.training)
    step = user.open(3)
    user.choose(step.method.combo, "Nearest")
    user.click(step.run, wait=False)
    assert step.progress.isVisible() and not step.run.isEnabled()
    return step


def no_tasks():
    return not qgis.QgsApplication.taskManager().count()


def test_a_cancel_leaves_no_map(user, running):
    wait_for(lambda: running.progress.bar.value() > 0)
    user.click(running.progress.cancel)
    wait_for(no_tasks)
    assert files_here() == ["big.tif"] and running.run.isEnabled() and not user.messages


def test_a_run_outlives_its_layers(user, running):
    qgis.QgsProject.instance().removeAllMapLayers()
    user.settle()
    assert named("nearestneighbors").isValid() and not running.run.isEnabled()


def test_another_project_gets_nothing_from_a_run(user, running):
    qgis.QgsProject.instance().clear()
    wait_for(no_tasks)
    user.settle()
    assert not qgis.QgsProject.instance().mapLayers() and not list(Path().glob("near*"))
    assert running.method.id == "maximumlikelihood"


def test_unloading_leaves_nothing_behind(user, running):
    window, items = user.iface, len(user.canvas.scene().items())
    user.click(running.live, wait=False)
    wait_for(lambda: running.preview.overlay)
    user.plugin.unload()
    wait_for(no_tasks)
    ours = [
        c for c in window.findChildren(QObject) if type(c).__module__.startswith("spectracover")
    ]
    assert not ours and not window.rasterMenu().actions() and not window.toolbar.actions()
    assert len(user.canvas.scene().items()) == items
    assert not our_threads()
    user.canvas.zoomOut()
    qgis.QgsProject.instance().clear()


def test_the_choices_are_kept_in_the_project(user, scene, step):
    load(write_raster("another.tif", scene.values))
    user.choose(user.go(2).field, "code")
    user.go(3)
    user.choose(step.method.combo, "Nearest")
    user.press(step.method.options.wrappers["NEIGHBORS"].wrappedWidget(), Key.Key_Up)
    project = qgis.QgsProject.instance()
    project.write("project.qgz")
    project.clear()
    user.settle()
    assert step.method.id == "maximumlikelihood" and user.dock.steps.currentIndex() == 0
    project.read("project.qgz")
    user.settle()
    assert not project.isDirty() and step.isVisible()
    assert user.dock.imagery.layer.currentLayer().name() == "image"
    user.click(step.run)
    model = train(scene.image, scene.training, "code", "nearestneighbors", neighbors=6)
    model.classify(scene.image, "expected.tif")
    assert (read_raster("nearestneighbors.tif") == read_raster("expected.tif")).all()

"""Sampling, labelling and assessing in the dock."""

import json
from pathlib import Path

import pytest
from helpers import NORTH, WEST, classified, point, read_rows, write_raster, write_vector

from spectracover.api import assess

qgis = pytest.importorskip("qgis.core")
from driver import Key, load  # noqa: E402
from qgis.PyQt.QtWidgets import QSpinBox  # noqa: E402


@pytest.fixture
def map(user, scene):
    user.look_at(load(scene.image))
    classified(scene.image, scene.training)
    return load(Path("map.tif").absolute())


def is_shown(layer):
    return qgis.QgsProject.instance().layerTreeRoot().findLayer(layer).isVisible()


def true_key(user):
    """What someone who sees the ground in the middle of the canvas would press."""
    return str(int(user.canvas.center().x() - WEST) // 300 + 1)


def start(user, *points, fields=("name",)):
    layer = load(write_vector("checks.gpkg", points, fields=fields)) if points else None
    step = user.dock.assess if user.dock else user.open(5)
    user.click(step.label)
    return layer, step.session.page


def saved(field="reference", path="checks.gpkg"):
    return [row[field] for row in read_rows(path)]


def test_a_sample_is_drawn_labelled_blind_and_assessed(user, scene, map):
    load(scene.training)
    step = user.open(5)
    user.answer(step.design, lambda dialog: dialog.findChild(QSpinBox).setValue(30))
    sample, (_, page) = step.layer.currentLayer(), start(user)
    assert not is_shown(map) and not is_shown(sample) and page.count.text() == "0 of 30 labelled"
    for done in range(1, 31):
        user.press(user.canvas if done % 2 else page.classes, true_key(user))
        assert sum(bool(each) for each in saved(path="sample.gpkg")) == done
    assert "Every point has a label" in page.status.text()
    user.press(user.canvas, Key.Key_Escape)
    assert is_shown(map) and is_shown(sample)
    truths = {
        f.id(): scene.names[int(f.geometry().asPoint().x() - WEST) // 300]
        for f in sample.getFeatures()
    }
    assert saved(path="sample.gpkg") == list(truths.values())

    user.click(step.assess)
    expected = assess("map.tif", "sample.gpkg", "reference")
    assert f"{100 * expected.overall_accuracy:.1f}%" in step.summary.text()
    assert sum(each.hectares.value for each in expected.classes) == pytest.approx(54, rel=0.01)
    assert "Error matrix" in step.report.path.read_text(encoding="utf-8")
    for row, mapped in enumerate(scene.names):
        for column, truth in enumerate(scene.names):
            user.click_cell(step.matrix, row, column)
            wanted = {
                f.id()
                for f in sample.getFeatures()
                if (f["stratum"], f["reference"]) == (mapped, truth)
            }
            assert set(sample.selectedFeatureIds()) == wanted
            assert step.matrix.item(row, column).text() == str(len(wanted) or "·")
            if wanted:
                shade = step.matrix.item(row, column).background().color()
                assert (shade.green() > shade.red()) == (row == column)
            rings = [len(each.asGeometry().asMultiPoint()) for each in step._marks.items]
            assert rings == [len(wanted)] * 2 * bool(wanted)
    user.press(start(user)[1].classes, "2", Key.Key_Escape)
    assert not step.result.isVisible()  # it was of other labels


def test_back_skip_and_resuming_after_a_restart(user, map):
    _, page = start(user, *[(point(10 * n, 50), f"p{n}") for n in range(1, 5)])
    outline = page._marks.items[0].asGeometry().boundingBox()
    assert outline == qgis.QgsRectangle(WEST + 100, NORTH - 510, WEST + 110, NORTH - 500)
    user.press(page.classes, "1", Key.Key_Right, "3", Key.Key_Left)
    assert page.heading.text() == "Point 3: water"
    user.click_row(page.classes, page.classes.rows[1])
    assert saved() == ["forest", None, "urban", None] and saved("name")[0] == "p1"
    project = qgis.QgsProject.instance()
    project.write("project.qgz")
    user.plugin.unload()
    project.clear()
    project.read("project.qgz")
    user.plugin.add_action()
    user.open()
    assert is_shown(project.mapLayersByName("map")[0])
    _, page = start(user)
    assert (page.heading.text(), page.count.value()) == ("Point 2: not labelled", 2)
    user.answer(page.other, "=snow")
    user.press(page.classes, "4", "1")
    assert saved() == ["forest", "=snow", "urban", "forest"]


def test_sub_samples_are_saved_one_by_one_and_stop_when_the_label_is_clear(user, map):
    _, page = start(user, (point(10, 50), "a"), (point(40, 50), "b"))
    user.click(page.response.wanted)
    user.press(page.classes, *"1121", Key.Key_Left)
    assert json.loads(saved("ref_points")[0]) == ["forest", "forest", "urban"]
    pixel, *others = [each.asGeometry() for each in page._marks.items[1:]]
    assert len({each.asWkt() for each in others}) == 4 and all(pixel.contains(e) for e in others)
    user.press(page.classes, Key.Key_Escape)
    _, page = start(user)
    assert len(page.labelling.open_points) == 3 and saved() == [None, None]
    presses = 3
    while not saved()[0]:
        user.press(page.classes, "1")
        presses += 1
    row = read_rows("checks.gpkg")[0]
    assert 9 <= presses == row["ref_count"] < 20 and row["reference"] == "forest"
    assert row["ref_conf"] > 0.5 and page.heading.text() == "Point 2: not labelled"


def test_points_that_could_be_lost_are_labelled_in_a_copy(user, map):
    layer = qgis.QgsVectorLayer("Point?crs=EPSG:4326&field=fid:string", "field/checks", "memory")
    feature = qgis.QgsFeature(layer.fields())
    feature.setGeometry(qgis.QgsGeometry.fromWkt("POINT(15.001 45.15)"))
    layer.dataProvider().addFeature(feature)
    qgis.QgsProject.instance().addMapLayer(layer)
    user.press(start(user)[1].classes, "3")
    assert saved(path="field_checks_labelled.gpkg") == ["water"] and "copy" in user.messages
    assert abs(user.canvas.center().x() - WEST - 75) < 1


def test_a_numeric_field_takes_codes_and_many_classes_take_two_digits(user, scene):
    load(write_raster("codes.tif", scene.values[0] % 12 * 10))
    load(write_vector("checks.gpkg", [(point(1, 1), 0), (point(2, 2), None)], fields=("class",)))
    user.choose(user.open(5).map, "codes")
    user.press(start(user)[1].classes, *"911")
    assert saved("class") == [0, 100]


def test_unsaved_edits_are_never_committed_by_a_label(user, map):
    layer, page = start(user, (point(10, 50), "a"))
    layer.startEditing()
    layer.deleteFeature(1)
    user.press(page.classes, "1")
    assert "unsaved edits" in user.messages and saved() == [None] and page.count.value() == 0


def test_removing_the_points_ends_the_labelling(user, map):
    items = len(user.canvas.scene().items())
    layer, _ = start(user, (point(10, 50), "a"))
    qgis.QgsProject.instance().removeMapLayer(layer)
    user.press(user.canvas, "1")
    assert user.dock.assess.session.page is None and is_shown(map)
    assert len(user.canvas.scene().items()) == items and saved() == [None]


@pytest.mark.parametrize("change", ["label", "point", "field"])
def test_a_change_made_elsewhere_is_never_overwritten_or_written_past(user, map, change):
    layer, _ = start(user, *[(point(10 * n, 50), f"p{n}") for n in range(1, 4)])
    at = layer.fields().indexOf("reference")
    elsewhere = qgis.QgsVectorLayer(layer.source())
    if change == "label":
        elsewhere.dataProvider().changeAttributeValues({1: {at: "water"}, 2: {at: "water"}})
    elif change == "point":
        elsewhere.dataProvider().deleteFeatures([1])
    else:
        with qgis.edit(layer):
            layer.deleteAttribute(at)
    user.press(user.canvas, "1")
    assert "changed elsewhere" in user.messages and not is_shown(map)
    user.press(user.canvas, "2")
    expected = {"label": ["water", "water", "urban"], "point": ["urban", None]}
    assert saved() == expected.get(change, ["urban", None, None])


def test_labels_never_go_to_the_key(user, map):
    load(write_vector("checks.gpkg", [(point(1, 1), "a")], fields=("name",)))
    user.choose(user.open(5).field, "fid")
    assert start(user)[1] is None and "cannot hold classes" in user.messages and is_shown(map)


def test_floating_the_dock_does_not_end_the_labelling_but_closing_it_does(user, map):
    start(user, (point(10, 50), "a"))
    user.dock.setFloating(True)
    user.press(user.canvas, "1")
    assert saved() == ["forest"]
    user.dock.close()
    user.settle()
    assert user.dock.assess.session.page is None and is_shown(map)


def test_figures_go_with_their_labels_in_a_project_that_was_opened_again(user, scene, map):
    load(write_vector("checks.gpkg", scene.rows, fields=("class", "code")))
    step, project = user.open(5), qgis.QgsProject.instance()
    project.write("project.qgz")
    project.read("project.qgz")
    user.settle()
    user.click(step.assess)
    assert step.result.isVisible()
    with qgis.edit(layer := step.layer.currentLayer()):
        layer.deleteFeature(1)
    user.settle()
    assert not step.result.isVisible()


def test_a_work_folder_that_cannot_be_written_is_named(user, scene, map):
    qgis.QgsProject.instance().setPresetHomePath(str(scene.image / "folder"))
    user.answer(user.open(5).design, lambda dialog: None)
    assert "Cannot write" in user.messages

"""The class scheme in the dock: codes that stay, renaming, groups, schemes and held-out figures."""

import shutil
from pathlib import Path

import pytest
from helpers import box, point, read_raster, read_rows, write_vector

from spectracover.api import assess, compare, train

qgis = pytest.importorskip("qgis.core")
from driver import Key, load  # noqa: E402
from qgis.PyQt.QtGui import QColor  # noqa: E402
from qgis.PyQt.QtWidgets import QSpinBox  # noqa: E402

from spectracover.core.scheme import read_scheme  # noqa: E402
from spectracover.ui.class_table import ACCURACY, CODE, RIVAL  # noqa: E402


def start(user, scene, file="training.gpkg", rows=None, fields=("class", "code")):
    user.look_at(load(scene.image))
    return load(write_vector(file, rows or scene.rows, fields=fields)), user.open(2)


def codes(step):
    return {item.text(0): int(item.text(CODE)) for item in step.table.class_rows}


def model_codes(scene, labels, field="class"):
    return {each.name: each.code for each in train(scene.image, labels, field).classes}


def select(user, step, name):
    rows = [*step.table.class_rows, *step.table.rows]
    user.click_row(step.table, next(item for item in rows if item.text(0) == name))


def set_code(user, step, code):
    user.answer(step.tools.code, lambda dialog: dialog.findChild(QSpinBox).setValue(code))


def from_menu(user, step, text, answer=None):
    menu = step.scheme.menu()
    menu.popup(step.scheme.mapToGlobal(step.scheme.rect().bottomLeft()))
    action = next(each for each in menu.actions() if each.text().startswith(text))
    menu.setActiveAction(action)
    entry = menu.actionGeometry(action).center()
    user.answer(menu, answer, entry) if answer else user.click(menu, entry)


def add_sample(user, step, *place):
    user.dock.workspace.editor().add_sample(
        qgis.QgsGeometry.fromWkt(box(*place)), step.table.chosen
    )
    user.settle()


def reopen(user, layer):
    source = layer.source()
    qgis.QgsProject.instance().removeMapLayer(layer)
    layer = load(Path(source))
    user.settle()
    return layer


@pytest.mark.parametrize("file", ["training.gpkg", "training.shp"])
def test_codes_stay_in_the_dock_the_toolbox_and_the_file(user, scene, run, file):
    layer, step = start(user, scene, file)
    assert codes(step) == model_codes(scene, file) == {"forest": 1, "urban": 2, "water": 3}
    user.answer(step.tools.add, "bare")
    add_sample(user, step, 5, 45, 8, 8)
    select(user, step, "forest")
    user.click(step.tools.delete)
    select(user, step, "water")
    user.answer(step.tools.rename, "a lake")
    user.answer(step.tools.colour, lambda dialog: dialog.setCurrentColor(QColor(1, 2, 3)))
    user.answer(step.tools.add, "snow")
    set_code(user, step, 2)
    assert "cannot share the code 2" in user.messages
    set_code(user, step, 70)
    sampled = {"urban": 2, "a lake": 3, "bare": 4}
    assert model_codes(scene, layer) == sampled
    user.click(step.tools.save)
    assert model_codes(scene, file) == sampled
    layer = reopen(user, layer)
    assert codes(step) == {**sampled, "snow": 70}
    assert layer.renderer().categories()[1].symbol().color().name() == "#010203"
    run("mahalanobis", INPUT=scene.image, TRAINING=Path(file), CLASS_FIELD="class", OUTPUT="m.tif")
    assert set(read_raster("m.tif").ravel()) == {2, 3, 4}


def test_the_code_of_a_deleted_class_or_group_goes_to_no_other(user, scene):
    layer, step = start(user, scene)
    select(user, step, "water")
    user.click(step.tools.delete)
    user.click(step.tools.save)
    reopen(user, layer)
    user.answer(step.tools.add, "bare")
    assert codes(step) == {"forest": 1, "urban": 2, "bare": 4}
    user.answer(step.tools.group, "open")
    select(user, step, "open")
    user.click(step.tools.delete)
    user.answer(step.tools.add, "snow")
    assert codes(step)["snow"] == 6
    set_code(user, step, 3)
    assert codes(step)["snow"] == 3  # the user may still choose it


def test_discarded_edits_leave_the_file_and_the_codes_as_they_were(user, scene):
    layer, step = start(user, scene)
    user.choose(step.field, "code")
    set_code(user, step, 9)
    assert codes(step) == {"2": 2, "3": 3, "9": 9}
    assert list(model_codes(scene, "training.gpkg", "code").values()) == [1, 2, 3]
    layer.rollBack()
    user.settle()
    assert codes(step) == {"1": 1, "2": 2, "3": 3}


def test_a_layer_without_a_file_keeps_its_scheme_in_the_project(user, scene):
    load(scene.image)
    layer = qgis.QgsVectorLayer(str(scene.training)).materialize(qgis.QgsFeatureRequest())
    qgis.QgsProject.instance().addMapLayer(layer)
    step = user.open(2)
    user.answer(step.tools.rename, "woods")
    user.click(step.tools.save)
    assert model_codes(scene, layer) == {"woods": 1, "urban": 2, "water": 3}


def test_a_scheme_that_cannot_be_saved_stays_in_the_project(user, scene):
    layer, step = start(user, scene, "training.shp")
    Path("training.shp.classes.json").mkdir()
    layer.raiseError.connect((errors := []).append)
    set_code(user, step, 9)
    assert codes(step)["forest"] == model_codes(scene, layer)["forest"] == 9
    assert "classes.json" in errors[0]


def test_renaming_orphans_no_reference_label(user, scene):
    _, step = start(user, scene)
    train(scene.image, "training.gpkg", "class").classify(scene.image, "before.tif")
    on_points = assess("before.tif", scene.reference, "class").overall_accuracy
    on_samples = assess("before.tif", "training.gpkg", "class").overall_accuracy
    for name in ("trees", "woods"):
        user.answer(step.tools.rename, name)
    user.click(step.tools.save)
    train(scene.image, "training.gpkg", "class").classify(scene.image, "after.tif")
    for map in ("before.tif", "after.tif"):
        assert assess(map, scene.reference, "class").overall_accuracy == on_points > 0.8
        assert assess(map, "training.gpkg", "class").overall_accuracy == on_samples
    for maps in (["before.tif", "after.tif"], ["after.tif", "before.tif"]):
        found = compare(maps, scene.reference, "class")
        assert [each.accuracy.overall_accuracy for each in found.ranking] == [on_points] * 2

    load(Path("after.tif").absolute())
    points = load(write_vector("reference.gpkg", [(point(5, 5), None)]))
    user.click((last := user.go(user.dock.steps.count())).label)
    user.press(last.session.page.classes, Key.Key_1, Key.Key_Escape)
    assert read_rows(points.source()) == [{"class": "woods"}]
    assert len(assess("before.tif", "reference.gpkg", "class").classes) == 3


def test_a_former_name_can_be_forgotten(user, scene):
    layer, step = start(user, scene)
    user.answer(step.tools.rename, "shadow")
    from_menu(user, step, "Forget")
    train(scene.image, layer, "class").classify(scene.image, "map.tif")
    assert len(assess("map.tif", scene.reference, "class").classes) == 4


def test_groups_are_made_edited_and_mapped_at_either_level(user, scene):
    layer, step = start(user, scene)
    assert not step.level.isVisible()
    for name in ("forest", "urban"):
        select(user, step, name)
        user.answer(step.tools.group, "land")
    select(user, step, "land")
    assert not step.draw.isEnabled()
    set_code(user, step, 50)
    user.answer(step.tools.rename, "ground")
    water, ground = step.table.rows
    assert [ground.text(at) for at in range(4)] == ["ground", "4", "320", "50"]
    assert (ground.childCount(), water.text(0)) == (2, "water")
    assert model_codes(scene, "training.gpkg") == {"water": 3, "ground": 50}
    for level, expected in ((step.level.groups, {3, 50}), (step.level.classes, {1, 2, 3})):
        user.go(2)
        user.click(level, level.rect().center() - level.rect().topRight() / 3)
        user.click(user.go(3).run)
        assert set(read_raster(user.dock.workspace.state.layer("map").source()).flat) == expected
    user.go(2)
    user.click(step.tools.delete)
    assert len(step.table.rows) == 3 and layer.featureCount() == 6


def test_groups_are_taken_from_a_field(user, scene):
    rows = [(shape, name, "wet" if name == "water" else "dry") for shape, name, _ in scene.rows]
    _, step = start(user, scene, rows=rows, fields=("class", "kind"))
    from_menu(user, step, "Take groups", "kind")
    assert [(each.text(0), each.childCount()) for each in step.table.rows] == [
        ("dry", 2),
        ("wet", 1),
    ]


def test_a_scheme_is_picked_saved_and_loaded(user, scene):
    layer, step = start(user, scene)
    from_menu(user, step, "Dynamic World")
    assert "forest, urban" in user.messages and len(step.table.rows) == 11
    select(user, step, "forest")
    user.answer(step.tools.merge, "Trees")
    select(user, step, "urban")
    user.answer(step.tools.group, "Built")
    assert model_codes(scene, layer) == {"Water": 0, "Trees": 1, "Built": 6}
    train(scene.image, layer, "class").classify(scene.image, "map.tif")
    assert assess("map.tif", scene.reference, "class").overall_accuracy > 0.8
    from_menu(user, step, "Save", "mine")
    listed = codes(step)
    user.click(step.new)
    from_menu(user, step, "Load", "mine.csv")
    assert codes(step) == listed and read_scheme("mine.csv").grouped.size == 9


def test_a_scheme_recodes_a_field_of_codes_in_one_step(user, scene):
    layer, step = start(user, scene)
    user.choose(step.field, "code")
    user.answer(step.tools.rename, "grassland")
    from_menu(user, step, "IPCC")
    assert [each["code"] for each in layer.getFeatures()] == [3, 3, 2, 2, 7, 7]
    user.click(step.tools.undo)
    assert codes(step) == {"grassland": 1, "2": 2, "3": 3}


def test_held_out_figures_follow_the_samples(user, scene):
    _, step = start(user, scene)
    water = step.table.class_rows[2].text(ACCURACY)
    assert int(water.partition("%")[0]) > 85
    user.answer(step.tools.add, "farm pond or reservoir")
    add_sample(user, step, 65, 45, 10, 8)
    water, pond = step.table.class_rows[2:]
    assert (water.text(RIVAL), pond.text(RIVAL)) == ("farm pond or reservoir", "water")
    assert water.text(ACCURACY).endswith("%") and pond.text(ACCURACY).endswith("%?")
    line = step.verdict
    assert line.text().endswith("taken for water.")
    assert line.wordWrap() and line.heightForWidth(line.width()) <= line.height()


def test_held_out_figures_wait_for_the_preview(user, scene):
    _, step = start(user, scene)
    user.click(user.dock.classify.live)
    events = []
    user.dock.classify.preview.drawn.connect(lambda: events.append(step.verdict.text()))
    add_sample(user, step, 65, 45, 10, 8)
    assert events[-1] == "" and "right when held out" in step.verdict.text()


def test_a_style_of_the_user_is_left_alone(user, scene):
    load(scene.image)
    layer = load(Path(shutil.copy(scene.training, "training.gpkg")).absolute())
    layer.renderer().symbol().symbolLayer(0).setStrokeWidth(2)
    user.open(2)
    assert layer.renderer().type() == "singleSymbol"


def test_real_samples_are_grouped_previewed_and_scored(user, data):
    folder = shutil.copytree(data / "rstoolbox-amazon" / "sentinel2", Path("real").absolute())
    user.look_at(load(folder / "sen2.tif"))
    load(folder / "training_polygons.gpkg")
    step = user.open(2)
    for name in ("dryout", "village"):
        select(user, step, name)
        user.answer(step.tools.group, "open")
    assert [each.text(0) for each in step.table.rows] == ["forest", "water", "open"]
    assert all(int(each.text(ACCURACY).rstrip("%?")) > 80 for each in step.table.rows)
    user.click((classify := user.go(3)).live)
    assert len(set(classify.preview.overlay.picture.colours.flat) - {0}) == 3

"""The dock's first two steps, worked by mouse and keyboard."""

import gc
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, box, read_rows, write_raster, write_vector

qgis = pytest.importorskip("qgis.core")
from driver import LEFT, RIGHT, Key, load  # noqa: E402
from qgis.PyQt.QtCore import QMetaType  # noqa: E402
from qgis.PyQt.QtGui import QColor  # noqa: E402

from spectracover.ui.sample_style import planned_labels  # noqa: E402


def at(col, row):
    return WEST + 10 * col, NORTH - 10 * row


def table(rows):
    return [[item.text(column) for column in range(3)] for item in rows.rows]


def labels(layer, field="class"):
    return sorted(feature[field] for feature in layer.getFeatures())


@pytest.fixture
def training(user, scene):
    user.look_at(load(scene.image))
    return load(write_vector("training.gpkg", scene.rows, fields=("class", "code")))


def test_an_empty_dock_says_what_to_do_and_fits_a_small_screen(user):
    dock = user.open()
    assert dock.windowTitle() == user.plugin.action.text() == "Spectracover"
    assert user.plugin.action.isChecked()
    assert user.plugin.action in user.iface.rasterMenu().actions()
    for number, words in enumerate(["Choose the image", "press New", "step 1", "Make a map"], 1):
        step = user.go(number)
        assert words in step.hint.text() and step.hint.isVisible()
        assert step.minimumSizeHint().height() < 520 and step.minimumSizeHint().width() < 400
    dock.close()
    assert not user.plugin.action.isChecked()


def test_band_files_are_found_ordered_unticked_and_moved(user, scene):
    for name, values in zip(["B2", "B3", "B8A", "B11"], scene.values):
        load(write_raster(f"T33_{name}.tif", values))
    load(scene.training)
    step = user.open(1)
    assert [row[0] for row in table(step.bands)] == ["B2", "B3", "B8A", "B11"]
    assert table(step.bands)[2][1:] == ["near infrared", "865"]
    user.click_row(step.bands, step.bands.rows[1])
    user.press(step.bands, Key.Key_Space)
    user.click_row(step.bands, step.bands.rows[3])
    for _ in range(4):
        user.click(step.up)
    assert "3 of 4 bands" in step.hint.text()
    assert list(map(str, user.dock.workspace.training.stack.bands)) == ["B11", "B2", "B8A"]


def test_files_are_opened_and_further_layers_stacked(user, scene):
    height = load(write_raster("height.tif", scene.truth))
    step = user.open(1)
    user.answer(step.files, str(scene.image))
    step.more.menu().aboutToShow.emit()
    [offer] = step.more.menu().actions()
    offer.trigger()
    user.settle()
    assert [row[0] for row in table(step.bands)] == ["B2", "B3", "B4", "B8", "height.tif"]
    qgis.QgsProject.instance().removeMapLayer(height)
    user.settle()
    assert len(step.bands.rows) == 4


def test_a_real_download_is_stacked_and_loose_files_leave_out_the_thermal_band(user, data):
    folder = shutil.copytree(data / "rstoolbox-amazon" / "landsat5", Path("landsat5").absolute())
    for path in folder.glob("*.TIF"):
        load(path)
    step = user.open(1)
    assert [row[0] for row in table(step.bands)] == ["B1", "B2", "B3", "B4", "B5", "B7"]
    user.answer(step.files, str(next(folder.glob("*MTL.txt"))))
    assert step.layer.currentLayer().renderer().usesBands() == [3, 2, 1]
    assert len(step.bands.rows) == 6 and step.workspace.imagery.bands[0].scale < 0.01


def test_natural_and_false_colour(user, scene):
    image = load(write_raster("image.tif", scene.values))
    step = user.open(1)
    user.click(step.false)
    assert "Choose its sensor" in user.messages
    user.choose(step.sensor, "PlanetScope")
    user.click(step.natural)
    assert image.renderer().usesBands() == [3, 2, 1]
    user.click(step.false)
    assert image.renderer().usesBands() == [4, 3, 2]
    stretch = image.renderer().redContrastEnhancement()
    assert stretch.maximumValue() == pytest.approx(np.percentile(scene.values[3], 98), rel=0.01)


def test_band_files_get_one_colour_view(user, scene):
    for name, values in zip(["blue_B1", "green_B2", "red_B3", "nir_B4"], scene.values):
        load(write_raster(f"a&b {name}.tif", values, Description=name.partition("_")[0]))
    step = user.open(1)
    user.click(step.natural)
    user.click(step.false)
    project = qgis.QgsProject.instance()
    assert project.write("project.qgs") and project.read("project.qgs")
    user.settle()
    view, *files = project.layerTreeRoot().layerOrder()
    assert len(files) == len(step.bands.rows) == 4
    assert view.dataProvider().sample(qgis.QgsPointXY(*at(3.5, 2.5)), 1)[0] == scene.values[3, 2, 3]


def test_a_new_layer_takes_drawn_samples_through_its_undo_stack(user, scene):
    user.look_at(load(scene.image))
    step = user.open(2)
    user.click(step.new)
    layer = step.layer.currentLayer()
    user.answer(step.tools.add, "<b>water</b>")
    assert table(step.table) == [["<b>water</b>", "0", ""]]
    user.click(step.draw)
    for corner in [(65, 5), (75, 5), (75, 13), (65, 13)]:
        user.point_at(*at(*corner), LEFT)
    user.point_at(*at(65, 13), RIGHT)
    assert table(step.table) == [["<b>water</b>", "1", "80"]]
    assert read_rows("training.gpkg") == []
    layer.undoStack().undo()
    user.settle()
    assert table(step.table) == [["<b>water</b>", "0", ""]]
    layer.undoStack().redo()
    user.settle()
    user.click(step.tools.save)
    assert read_rows("training.gpkg") == [{"class": "<b>water</b>"}]
    user.click(step.new)
    assert Path(step.layer.currentLayer().source()).name == "training_2.gpkg"
    assert user.canvas.mapTool().toolName() == "Pan"


def test_classes_are_renamed_merged_and_deleted_in_one_undo_step_each(user, training):
    step = user.open(2)
    before = table(step.table)
    assert before == [[name, "2", "160"] for name in ("forest", "urban", "water")]
    assert not training.isEditable() and len(training.renderer().categories()) == 3
    colour = step.table.chosen.colour
    user.answer(step.tools.rename, "Water ")
    assert "already a class" in user.messages
    user.answer(step.tools.rename, "it's wood")
    assert (step.table.chosen.name, step.table.chosen.colour) == ("it's wood", colour)
    user.answer(step.tools.merge, "urban")
    assert table(step.table) == [["urban", "4", "320"], ["water", "2", "160"]]
    user.click(step.tools.delete)
    assert labels(training) == ["water"] * 2
    for _ in range(3):
        user.click(step.tools.undo)
    assert table(step.table) == before and not training.isModified()
    kept = [
        each for each in gc.get_referents(training) if isinstance(each, qgis.QgsFeatureRenderer)
    ]
    assert not kept  # a wrapper that outlives its renderer would crash QGIS later


def test_coded_classes_keep_their_codes_and_get_names_and_colours(user, training):
    step = user.open(2)
    user.choose(step.field, "code")
    user.answer(step.tools.rename, "forest")
    user.answer(step.tools.add, "snow")
    user.answer(step.tools.colour, lambda dialog: dialog.setCurrentColor(QColor(1, 2, 3)))
    categories = [(c.value(), c.label()) for c in training.renderer().categories()]
    assert categories == [(1, "forest"), (2, "2"), (3, "3"), (4, "snow")]
    assert step.table.chosen.colour == "#010203"
    assert labels(training, "code") == [1, 1, 2, 2, 3, 3] and not training.isEditable()


def test_a_name_that_a_shapefile_would_cut_short_is_refused(user, scene):
    load(scene.image)
    layer = load(write_vector("training.shp", scene.rows))
    step = user.open(2)
    user.answer(step.tools.rename, "é" * 41)
    assert "holds only 80" in user.messages and not layer.isModified()


def test_a_sample_is_zoomed_to_and_flagged_if_it_looks_wrong(user, scene):
    user.look_at(load(scene.image))
    rows = [
        (box(30 * k + 5, r, 9, 6), n) for k, n in enumerate(scene.names) for r in (2, 12, 22, 32)
    ]
    load(write_vector("training.gpkg", [*rows, (box(70, 50, 9, 6), "forest")]))
    step = user.open(2)
    user.press(step.table, Key.Key_Right, Key.Key_Down)
    assert step.table.currentItem().text(0) == "13: looks like water"
    assert list(user.canvas.center()) == pytest.approx(at(74.5, 53))
    user.click(step.tools.delete)
    assert table(step.table)[0] == ["forest", "4", "216"]


def test_the_plots_follow_the_cursor_and_name_the_confused_pair(user, scene):
    user.look_at(load(scene.image))
    load(write_vector("training.gpkg", [*scene.rows, (box(65, 40, 20, 15), "lake", 4)]))
    views = user.open(2).views
    plain = views.signatures.grab().toImage()
    user.point_at(*at(40.5, 20.5))
    assert (views.signatures.cursor_values == scene.values[:, 20, 40]).all()
    assert views.signatures.grab().toImage() != plain
    views.setCurrentIndex(1)
    plain = views.scatter.grab().toImage()
    user.choose(views.axes[0], "B3")
    assert views.scatter.grab().toImage() != plain
    assert table(views.pairs)[0][::2] == ["lake – water", "will be confused"]


def test_a_suggestion_goes_to_the_class_that_has_no_samples(user, scene):
    values = scene.values.copy()
    values[:, :, 60:] += 900
    user.look_at(load(write_raster("image.tif", values)))
    load(write_vector("training.gpkg", scene.rows[:4]))
    user.click(user.open(2).suggest)
    assert user.canvas.center().x() > at(60, 0)[0] and "Unlike any sample" in user.messages


def test_undo_and_redo_bring_back_the_style_too(user, training):
    step = user.open(2)
    user.click(step.draw)
    user.answer(step.tools.add, "snow")
    user.click(step.tools.delete)
    gc.collect()
    for act, count in (("undo", 4), ("undo", 3), ("redo", 4)):
        getattr(training.undoStack(), act)()
        user.settle()
        assert len(step.table.rows) == count
        assert len(planned_labels(training, "class")) == count


def test_a_layer_is_removed_in_the_middle_of_a_drawing(user, training):
    step = user.open(2)
    user.click(step.draw)
    user.point_at(*at(5, 5), LEFT)
    qgis.QgsProject.instance().removeMapLayer(training)
    assert user.canvas.mapTool().toolName() == "Pan"  # at once: the tool would crash QGIS
    user.settle()
    assert not step.table.rows and not step.draw.isChecked()


def test_a_virtual_field_takes_no_sample_whose_class_it_would_lose(user, training):
    training.addExpressionField('upper("class")', qgis.QgsField("v", QMetaType.Type.QString))
    step = user.open(2)
    user.choose(step.field, "v")
    user.click(step.grow)
    assert "virtual or joined" in user.messages and not step.grow.isChecked()
    training.removeExpressionField(training.fields().indexOf("v"))
    user.settle()
    assert not step.table.rows and "Choose the field" in step.hint.text()


def test_a_broken_image_stays_chosen_until_it_is_repaired(user, scene):
    load(write_raster("other.tif", scene.values[:2]))
    image, step = load(scene.image), user.open(1)
    for source, bands in (("moved.tif", 0), (str(scene.image), 4)):
        image.setDataSource(source, "image", "gdal")
        user.settle()
        assert len(step.bands.rows) == bands


def test_the_sensor_reaches_the_plots(user, scene):
    load(write_raster("bare.tif", scene.values))
    load(scene.training)
    user.choose(user.open(1).sensor, "PlanetScope")
    views = user.go(2).views
    assert 800 < views.signatures.curve.xs[3] < 900

"""Growing, reassigning and plotting samples, and opening band files."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, box, point, write_raster, write_vector

qgis = pytest.importorskip("qgis.core")
from driver import LEFT, RIGHT, Key, load  # noqa: E402
from qgis.PyQt.QtGui import QColor, QImage  # noqa: E402
from qgis.PyQt.QtSvg import QSvgRenderer  # noqa: E402
from qgis.PyQt.QtWidgets import QLabel, QLineEdit  # noqa: E402

REASSIGN, DELETE = "Class of this sample", "Delete this sample"


def at(col, row):
    return WEST + 10 * col, NORTH - 10 * row


def stored(layer):
    return [(each.id(), each["class"], each["note"]) for each in layer.getFeatures()]


def test_a_grown_sample_tells_its_size_and_follows_the_tolerance_in_any_crs(user):
    values = np.random.default_rng(0).normal(100, 1, (3, 40, 40))
    values[:, 10:14, 5:25] += 200  # a pond
    user.look_at(image := load(write_raster("image.tif", values)))
    load(write_vector("training.gpkg", [("POLYGON((0 0,0 1,1 0,0 0))", "pond")], crs=4326))
    mercator = qgis.QgsCoordinateReferenceSystem("EPSG:3857")
    user.canvas.setDestinationCrs(mercator)
    step = user.open(2)

    def size():
        pixels = step.table.rows[0].text(2)
        assert f"Pixels: {pixels}" in [each.text() for each in step.findChildren(QLabel)]
        return int(pixels)

    user.click(step.grow)
    to_canvas = qgis.QgsCoordinateTransform(image.crs(), mercator, qgis.QgsProject.instance())
    user.point_at(*to_canvas.transform(*at(8.5, 11.5)), LEFT)
    assert 20 <= size() < 50
    user.press(step.tolerance, Key.Key_End)
    assert size() == 80 and step.table.rows[0].text(1) == "2"
    user.go(3)
    assert user.canvas.mapTool().toolName() == "Pan"


@pytest.fixture
def samples(user, scene):
    user.look_at(load(scene.image))
    rows = [(box(2, 2, 25, 25), "wood", "a"), (box(8, 8, 6, 6), "wood", "b")]
    rows += [(box(65, 5, 9, 9), "R&D <pond>", "c")]
    return load(write_vector("training.gpkg", rows, fields=("class", "note")))


@pytest.mark.parametrize("tool", ["pan", "grow", "draw"])
def test_a_right_click_reassigns_or_deletes_a_sample_with_undo(user, samples, tool):
    step, before = user.open(2), stored(samples)
    user.iface.actionPan().trigger() if tool == "pan" else user.click(getattr(step, tool))
    assert REASSIGN not in user.pick(*at(45, 40))
    user.pick(*at(10, 10), REASSIGN, "R&&D <pond>")
    assert stored(samples) == [before[0], (2, "R&D <pond>", "b"), before[2]]
    user.pick(*at(22, 22), DELETE)
    assert [id for id, *_ in stored(samples)] == [2, 3]
    for _ in range(2):
        user.click(step.tools.undo)
    assert stored(samples) == before and not samples.isModified()


def test_a_right_click_over_a_sample_still_ends_a_drawing(user, samples):
    user.click(user.open(2).draw)
    for corner in [(18, 18), (24, 18), (24, 24)]:
        user.point_at(*at(*corner), LEFT)
    user.point_at(*at(24, 24), RIGHT)
    assert samples.featureCount() == 4


def test_points_in_another_crs_are_offered_unless_they_are_hidden(user, scene):
    user.look_at(image := load(scene.image))
    layer = load(write_vector("training.gpkg", [(point(9, 9), "wood"), (point(70, 9), "pond")]))
    mercator = qgis.QgsCoordinateReferenceSystem("EPSG:3857")
    user.canvas.setDestinationCrs(mercator)
    user.open(3)
    user.iface.actionPan().trigger()
    project = qgis.QgsProject.instance()
    place = qgis.QgsCoordinateTransform(image.crs(), mercator, project).transform(*at(9.7, 9.5))
    assert REASSIGN in user.pick(*place)
    project.layerTreeRoot().findLayer(layer).setItemVisibilityChecked(False)
    user.settle()
    assert REASSIGN not in user.pick(*place)


@pytest.mark.parametrize("tab", [0, 1])
def test_a_plot_is_enlarged_and_saved_with_its_legend(user, samples, tab):
    step = user.open(2)
    step.views.setCurrentIndex(tab)
    user.click(step.views.enlarge)
    window = step.views.large[tab]
    for name in ("plot", "plot.svg", "plot.doc"):
        user.answer(window.save, str(Path(name).absolute()))
    assert "must end in" in user.messages and not Path("plot.doc").exists()
    image, drawing = QImage("plot.png"), Path("plot.svg").read_text(encoding="utf-8")
    assert image.width() > 2000 and image.pixelColor(0, 0) == QColor("white")
    assert QSvgRenderer("plot.svg").isValid()
    assert ">wood<" in drawing and ">R&amp;D &lt;pond&gt;<" in drawing


def test_band_files_open_as_one_layer_that_a_moved_project_reopens(user, scene):
    project, names = qgis.QgsProject.instance(), ["B8A", "B2", "B3", "B4"]
    (folder := Path("here").absolute()).mkdir()
    project.setPresetHomePath("")
    assert project.write(str(folder / "project.qgz"))
    for name, values in zip(names, scene.values):
        write_raster(folder / f"T33_{name}.tif", values)
    step = user.open(1)

    def choose(dialog):
        dialog.setDirectory(str(folder))
        typed = " ".join(f'"T33_{name}.tif"' for name in names)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(typed)

    user.answer(step.files, choose)
    assert "stacked as one layer" in user.messages
    assert project.write()
    project.clear()
    assert project.read(str(shutil.move(folder, folder.with_name("there")) / "project.qgz"))
    user.settle()
    [layer] = project.mapLayers().values()
    assert layer.name() == "T33" and layer.renderer().usesBands() == [3, 2, 1]
    assert [row.text(0) for row in step.bands.rows] == ["B2", "B3", "B4", "B8A"]
    assert (
        layer.dataProvider().sample(qgis.QgsPointXY(*at(3.5, 2.5)), 4)[0] == scene.values[0, 2, 3]
    )

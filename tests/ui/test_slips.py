"""What a new user does in the dock between two steps must not undo or spoil their work."""

from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, classified, point, read_rows, write_raster, write_vector

qgis = pytest.importorskip("qgis.core")
from driver import LEFT, Key, load  # noqa: E402
from qgis.gui import QgsLayerTreeView  # noqa: E402
from qgis.PyQt.QtCore import Qt  # noqa: E402
from qgis.PyQt.QtWidgets import QApplication, QDockWidget, QLineEdit  # noqa: E402


@pytest.fixture
def page(user, scene):
    """Three points are about to be labelled."""
    user.look_at(load(scene.image))
    classified(scene.image, scene.training)
    load(Path("map.tif").absolute())
    load(write_vector("checks.gpkg", [(point(n, 50), "") for n in (9, 39, 69)], fields=("name",)))
    step = user.open(5)
    user.click(step.label)
    return step.session.page


def saved():
    return [row["reference"] for row in read_rows("checks.gpkg")]


def shown():
    nodes = qgis.QgsProject.instance().layerTreeRoot().findLayers()
    return sorted(node.name() for node in nodes if node.isVisible())


def test_nothing_is_overwritten_after_the_last_point(user, page):
    user.press(page.classes, *"123")
    user.click_row(page.classes, page.classes.rows[1])
    user.press(page.classes, "2", Key.Key_Right, "2")
    assert saved() == ["forest", "urban", "water"] and "last point" in page.heading.text()
    user.press(page.classes, Key.Key_Left, Key.Key_Left, "1", "2")
    assert saved() == ["forest", "forest", "water"]
    user.press(page.classes, Key.Key_Left, *[Key.Key_Right] * 3, "2")
    assert saved() == ["forest", "forest", "water"]


def test_labelling_stays_blind_while_the_colours_change_or_a_map_arrives(user, page):
    user.press(page.classes, "1")
    user.click(user.go(1).false)
    load(Path("map.tif").absolute(), "another map")
    user.settle()
    assert shown() == ["image"] and not user.dock.classify.live.isEnabled()
    user.go(5)
    user.press(QApplication.focusWidget(), "2")
    assert saved() == ["forest", "urban", None] and shown() == ["image"]
    user.go(3)
    assert shown() == ["another map", "checks", "image", "map"]
    assert user.dock.classify.live.isEnabled()


def test_the_keys_work_in_the_layers_panel_but_not_where_text_is_typed(user, page):
    panel, tree = QDockWidget(user.iface), QgsLayerTreeView()
    tree.setModel(qgis.QgsLayerTreeModel(qgis.QgsProject.instance().layerTreeRoot(), tree))
    panel.setWidget(tree)
    user.iface.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, panel)
    user.iface.toolbar.addWidget(search := QLineEdit())
    user.settle()
    user.click(tree.viewport())
    assert tree.hasFocus()
    user.press(tree, "3", Key.Key_Right)
    user.click(search)
    user.press(search, "1")
    assert saved() == ["water", None, None] and search.text() == "1"
    user.press(tree, Key.Key_Escape, "1")
    assert saved() == ["water", None, None]


def test_the_tolerance_leaves_a_sample_alone_once_another_class_is_selected(user):
    values = np.random.default_rng(0).normal(100, 1, (3, 40, 40))
    user.look_at(load(write_raster("image.tif", values)))
    away = "POLYGON((0 0,0 1,1 0,0 0))"
    load(write_vector("training.gpkg", [(away, "pond"), (away, "wood")]))
    step = user.open(2)
    user.click(step.grow)
    user.point_at(WEST + 85, NORTH - 115, LEFT)
    grown = step.table.rows[0].text(2)
    for row in (1, 0):
        user.click_row(step.table, step.table.rows[row])
        user.press(step.tolerance, *[Key.Key_PageUp] * 5)
        assert step.table.rows[0].text(2) == grown != "0"


def test_each_image_keeps_its_band_set(user, scene):
    load(write_raster("second.tif", scene.values))
    load(write_raster("first.tif", scene.values))
    step = user.open(1)
    user.choose(step.sensor, "PlanetScope")
    user.click_row(step.bands, step.bands.rows[1])
    user.press(step.bands, Key.Key_Space)
    user.click(step.up)
    order = step.workspace.band_order
    user.choose(step.layer, "second")
    assert "4 of 4 bands" in step.hint.text() and step.sensor.currentText() == "Automatic"
    project = qgis.QgsProject.instance()
    assert project.write("project.qgs") and project.read("project.qgs")
    user.settle()
    user.choose(step.layer, "first")
    assert step.workspace.band_order == order == [(1, False), (0, True), (2, True), (3, True)]
    assert step.sensor.currentText().startswith("PlanetScope")

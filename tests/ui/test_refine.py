"""The dock's Refine step: corrections, smoothing, clusters and handing over."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, classified, read_raster, read_rows, write_raster, write_vector

from spectracover.api import edit_map, smooth_map
from spectracover.core.tools import refinement

qgis = pytest.importorskip("qgis.core")
from driver import LEFT, RIGHT, Key, load  # noqa: E402
from qgis.PyQt.QtCore import QTimer  # noqa: E402
from qgis.PyQt.QtTest import QTest  # noqa: E402
from qgis.PyQt.QtWidgets import QApplication, QComboBox, QSpinBox  # noqa: E402

project = qgis.QgsProject.instance


@pytest.fixture
def step(user, scene):
    user.look_at(load(scene.image))
    classified(scene.image, scene.training)
    load(Path("map.tif").absolute())
    return user.open(4)


def click(user, col, row, button=LEFT):
    user.point_at(WEST + 10 * col, NORTH - 10 * row, button)


def draw(user, step, col, row, width, height):
    if not step.draw.isChecked():
        user.click(step.draw)
    for x, y in ((0, 0), (width, 0), (width, height), (0, height)):
        click(user, col + x, row + y)
    click(user, col, row, RIGHT)


def type_in(user, widget, text):
    widget.lineEdit().selectAll()
    QTest.keyClicks(widget, text)
    user.press(widget, Key.Key_Return)


def name_by_click(user, col, row, name):
    def fill():
        if dialog := QApplication.activeModalWidget():
            QTest.keyClicks(dialog.findChild(QComboBox), name)
            QTest.keyClick(dialog, Key.Key_Return)

    timer = QTimer(interval=5, timeout=fill)
    timer.start()
    click(user, col + 0.5, row + 0.5)
    timer.stop()


def previewed(step):
    classes = step.refiner.refinement.corrections.legend.classes
    codes = {bytes.fromhex(each.colour[1:] + "ff"): each.code for each in classes}
    channels = step.preview.overlay.picture.colours[..., None].view(np.uint8)
    return np.array([[codes.get(bytes(pixel), 0) for pixel in row] for row in channels])


def written(user, step):
    user.click(step.write)
    return read_raster(step.state.layer("map").source())


def listed(step):
    return [item.text(0) for item in step.table.rows]


def designed(user, step, title="Title"):
    opened = []
    user.iface.openLayoutDesigner = opened.append
    user.answer(step.hand_over.edit, title)
    assert opened[0] in project().layoutManager().layouts()
    return opened[0]


def legend_rows(model, layer):
    nodes = model.layerLegendNodes(model.rootGroup().findLayer(layer.id()))
    return [each.data(0) for each in nodes]


def test_areas_and_patches_are_previewed_undone_and_written_as_editmap_does(user, step):
    from scipy.ndimage import label

    original, expected = Path("map.tif").read_bytes(), read_raster("map.tif")
    draw(user, step, 2, 2, 10, 10)
    assert "First choose the right class" in user.messages and not Path("corrections.gpkg").exists()
    user.click_row(step.table, step.table.rows[2])
    draw(user, step, 2, 2, 10, 10)
    expected[2:12, 2:12] = 3
    type_in(user, step.becomes, "Quarry")
    user.choose(step.replaces, "urban")
    draw(user, step, 20, 40, 30, 10)
    expected[40:50, 20:50][expected[40:50, 20:50] == 2] = 4
    assert (previewed(step) == expected).all() and listed(step)[-1] == "Quarry"

    user.click(step.patch)
    click(user, 5.5, 5.5)
    assert "That patch is water, so it stays" in user.messages
    user.choose(step.replaces, "Any class")
    click(user, 5.5, 5.5)
    patches = label(expected == 3)[0]
    assert (previewed(step) == np.where(patches == patches[5, 5], 4, expected)).all()
    assert len(read_rows("corrections.gpkg")) == 3  # without any saving
    user.click(step.undo)
    assert (previewed(step) == expected).all() and not step.hand_over.isEnabled()

    assert (written(user, step) == expected).all() and step.hand_over.isEnabled()
    edit_map("map.tif", "corrections.gpkg", "becomes", from_field="replaces", output="same.tif")
    assert (read_raster("same.tif") == expected).all()
    assert Path("map.tif").read_bytes() == original and step.state.get("training") is None
    assert step.map.currentText() == "map" and step.preview.overlay is None
    user.click(step.undo)
    assert step.preview.overlay is not None and not step.hand_over.isEnabled()
    assert user.go(5).map.currentText() == "map_refined"
    assert step.preview.overlay is None and not step.patch.isChecked()
    assert len(project().layerTreeRoot().checkedLayers()) == 4


def test_corrections_outlast_smoothing_a_new_map_and_the_session(user, scene, step):
    user.canvas.setDestinationCrs(qgis.QgsCoordinateReferenceSystem("EPSG:3857"))
    user.canvas.zoomToFullExtent()
    user.iface.setActiveLayer(load(scene.training))  # whose CRS must not become the corners'
    user.choose(step.becomes, "water")
    user.click(step.draw)
    settings, corners = user.canvas.mapSettings(), ((4, 4), (6, 4), (6, 6), (4, 6), (4, 4))
    for (col, row), button in zip(corners, [LEFT] * 4 + [RIGHT]):
        place = qgis.QgsPointXY(WEST + 10 * col, NORTH - 10 * row)
        user.point_at(*settings.layerToMapCoordinates(step.map.currentLayer(), place), button)
    type_in(user, step.radius, "2")
    type_in(user, step.min_size, "30")
    user.click(user.go(3).run)
    project().write("project.qgz")
    project().clear()
    project().read("project.qgz")
    user.go(4)
    user.look_at(step.state.layer("map"))
    smooth_map("maximumlikelihood.tif", radius=2, min_size=30, output="smooth.tif")
    expected = read_raster("smooth.tif")
    expected[4:6, 4:6] = 3
    assert (previewed(step) == expected).all() and (written(user, step) == expected).all()
    user.click(step.undo)
    assert read_rows("corrections.gpkg") == []


def test_lost_corrections_and_impossible_sizes_are_named(user, step):
    type_in(user, step.min_size, "99999")
    assert "larger than the whole map" in step.hint.text() and not step.write.isEnabled()
    type_in(user, step.min_size, "0")
    user.choose(step.becomes, "water")
    draw(user, step, 2, 2, 10, 10)
    click(user, 200, 2)
    project().write("project.qgz")
    project().clear()
    Path("corrections.gpkg").unlink()
    project().read("project.qgz")
    user.settle()
    assert "'corrections' is not a vector layer" in step.hint.text()
    assert not step.write.isEnabled() and not step.hand_over.isEnabled()


def test_a_wide_view_and_a_huge_patch_say_what_they_leave_out(user, step, monkeypatch):
    monkeypatch.setattr(refinement, "EXACT_PIXELS", 2000)
    monkeypatch.setattr(refinement, "MOST_PIXELS", 600)
    monkeypatch.setattr(refinement, "PATCH_REACHES", (2, 7))
    type_in(user, step.radius, "3")
    assert "Zoom in to see the smoothing" in step.hint.text()
    type_in(user, step.becomes, "Quarry")
    user.click(step.patch)
    click(user, 13.5, 31.5)
    assert "very large" in user.messages
    assert previewed(step).shape == (20, 30) and (previewed(step)[8:13, 2:7] == 4).all()
    assert (written(user, step) == 4).sum() == 15 * 15


def test_clusters_are_named_by_clicks_and_their_names_do_not_pass_to_others(user, scene):
    user.look_at(load(scene.image))
    step = user.open(4)
    assert not step.write.isEnabled()
    user.answer(step.cluster, lambda dialog: dialog.findChild(QSpinBox).setValue(3))
    clusters = read_raster("clusters.tif")
    for code, name in enumerate(["Forest", "Water", "forest"], 1):
        assert f"Clusters to name: {4 - code}" in step.hint.text()
        name_by_click(user, *np.argwhere(clusters == code)[40][::-1], name)
    assert (written(user, step) == np.array([0, 4, 5, 4])[clusters]).all()
    shown = [each.label for each in step.state.layer("map").renderer().classes()]
    assert shown == listed(step) == ["Forest", "Water"]
    user.answer(step.cluster, lambda dialog: dialog.findChild(QSpinBox).setValue(4))
    assert (previewed(step) == read_raster("clusters_2.tif")).all()
    user.choose(step.map, "clusters")
    assert step.map.findText("clusters_refined") < 0 and listed(step) == ["Forest", "Water"]


@pytest.mark.parametrize("transform", [None, (WEST, 8, 6, NORTH, 6, -8)], ids=["bare", "turned"])
def test_another_programs_map_is_corrected_and_printed(user, scene, transform):
    user.look_at(layer := load(write_raster("theirs.tif", scene.truth - 1, transform)))
    step = user.open(4)
    user.choose(step.map, "theirs")
    type_in(user, step.becomes, "Quarry")
    user.click(step.patch)
    user.point_at(*layer.extent().center(), LEFT)
    user.click(step.everywhere)
    x, y = step.refiner.map.grid.to_map(75, 30)
    name_by_click(user, (x - WEST) / 10, (NORTH - y) / 10, "Lake")
    assert (written(user, step) == np.array([0, 0, 3, 4])[scene.truth]).all()
    assert listed(step) == ["0", "1", "Quarry", "Lake"]
    assert (designed(user, step).itemById("scale bar") is None) == (transform is None)


def test_removing_layers_in_the_middle_of_an_edit_is_harmless(user, step):
    user.choose(step.becomes, "water")
    draw(user, step, 2, 2, 10, 10)
    click(user, 20, 20)
    project().removeMapLayer(step.state.get("corrections"))
    user.settle()
    assert (previewed(step) == read_raster("map.tif")).all() and not step.undo.isEnabled()
    project().removeMapLayer(step.state.get("map"))
    click(user, 30, 20)
    assert step.preview.overlay is None and not step.draw.isChecked() and listed(step) == []


def test_hectares_and_polygons_are_of_the_written_map(user, step):
    type_in(user, step.min_size, "5")
    hectares = np.bincount(written(user, step).ravel())[1:] / 100 / 0.9996**2
    assert [item.text(1) for item in step.table.rows] == [f"{each:.2f}" for each in hectares]
    user.click(step.hand_over.hectares)
    table = read_rows("map_refined_hectares.csv")
    assert [float(row["hectares"]) for row in table] == pytest.approx(hectares, 1e-5)
    user.click(step.hand_over.polygons)
    patches = read_rows("map_refined_polygons.gpkg")
    assert sum(row["hectares"] for row in patches) == pytest.approx(hectares.sum(), 1e-5)
    assert step.state.get("training") is None


def test_the_page_tells_the_accuracy_of_its_own_map_alone(user, scene, step):
    def accuracy():
        return designed(user, user.go(4)).itemById("accuracy").text()

    def headline():
        return user.dock.assess.summary.text().splitlines()[0]

    assert "has not been assessed" in accuracy()
    load(scene.reference)
    user.click(user.go(5).assess)
    line = accuracy()
    assert line.startswith(headline()) and "95% interval" in line and "not known to be" in line
    type_in(user, step.radius, "1")
    user.click(step.write)
    assert "has not been assessed" in accuracy()
    user.click(user.go(5).assess)
    assert line != accuracy() and accuracy().startswith(headline())
    type_in(user, step.radius, "0")
    user.go(5).map.setLayer(project().mapLayersByName("map")[0])
    assert accuracy() == line
    classified(scene.image, scene.training, method="mahalanobis")  # into the same file
    user.settle()
    assert "has not been assessed" in accuracy()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_the_pdf_has_its_parts_and_users_text_stays_text(user, step):
    title = "Cover [% 6*7 %] <b> $CURRENT_DATE"
    type_in(user, step.becomes, "[% 2*3 %]")
    draw(user, step, 2, 2, 10, 10)
    user.click(step.write)
    user.answer(step.hand_over.pdf, title)
    text = subprocess.check_output(["pdftotext", step.page.path, "-"], text=True)
    for part in (title, "forest", "water", "[% 2*3 %]", "0 m", "has not been assessed"):
        assert part in text
    assert "Band" not in text and "map_refined" not in text


@pytest.mark.parametrize(
    ("crs", "transform"), [(4326, (15, 2e-4, 0, 60, 0, -1e-4)), (3857, (0, 22, 0, 84e5, 0, -22))]
)
def test_the_scale_bar_is_true_far_from_the_equator(user, crs, transform):
    codes = np.arange(60 * 90, dtype="u1").reshape(60, 90) % 3
    edits = write_vector("none.gpkg", [])
    edit_map(write_raster("plain.tif", codes, transform, crs), edits, "class", output="map.tif")
    user.look_at(layer := load(Path("map.tif").absolute()))
    layout = designed(user, user.open(4))
    assert layout.itemById("map").extent().width() == pytest.approx(1000, 0.02)  # metres
    assert legend_rows(layout.itemById("legend").model(), layer) == ["0", "1", "2"]


def test_no_legend_names_the_band(user, run, scene, step):
    model = qgis.QgsLayerTreeModel(project().layerTreeRoot())
    assert legend_rows(model, step.state.layer("map")) == ["Classes", *scene.names]
    user.dock.close()
    user.settle()
    run("smoothmap", load=True, INPUT=Path("map.tif"), OUTPUT="smooth.tif")
    [layer] = [each for each in project().mapLayers().values() if "smooth" in each.source()]
    assert legend_rows(model, layer) == ["Classes", *scene.names]


def test_a_project_of_the_four_step_dock_opens_on_assess(user):
    project().writeEntry("spectracover", "step", "3")
    dock = user.open()
    assert dock.steps.currentWidget().widget() is dock.assess
    assert user.go(4) is dock.refine
    dock.workspace.refresh()
    assert dock.steps.currentWidget().widget() is dock.refine
    assert dock.minimumSizeHint().width() < 340 and dock.refine.minimumSizeHint().height() < 400


def test_a_project_saved_while_previewing_or_labelling_keeps_its_layers_ticked(user, scene, step):
    def ticked(tree):
        return {each.name() for each in tree.layerTreeRoot().checkedLayers()}

    project().write("project.qgz")
    assert step.preview.overlay is not None and ticked(project()) == {"image"}
    saved = qgis.QgsProject()
    saved.read("project.qgz")
    assert ticked(saved) == {"image", "map"}
    load(Path(shutil.copy(scene.reference, "reference.gpkg")).absolute())
    user.click(user.go(5).label)
    project().write("project.qgz")
    saved.read("project.qgz")
    assert ticked(project()) == {"image"} and ticked(saved) == {"image", "map", "reference"}


def training_copy(user, scene):
    load(Path(shutil.copy(scene.training, "samples.gpkg")).absolute())
    user.settle()
    return user.dock.workspace


def test_corrections_follow_a_renamed_class_to_the_next_map(user, scene, step):
    user.choose(step.becomes, "water")
    user.choose(step.replaces, "forest")
    draw(user, step, 2, 2, 10, 10)
    workspace = training_copy(user, scene)
    for at, name in ((0, "Trees"), (2, "Lake")):
        workspace.editor().rename(workspace.classes[at], name)
        user.settle()
    user.click(user.go(3).run)
    user.go(4)
    expected = read_raster("maximumlikelihood.tif")
    expected[2:12, 2:12][expected[2:12, 2:12] == 1] = 3
    assert (written(user, step) == expected).all() and listed(step) == ["Trees", "urban", "Lake"]


def test_a_class_that_corrections_add_has_its_code_in_the_scheme(user, scene, step):
    workspace = training_copy(user, scene)
    for name in ("Bare", "Snow"):
        workspace.editor().add(name)
        user.settle()
    for col, name in ((2, "Snow"), (20, "Quarry")):
        type_in(user, step.becomes, name)
        draw(user, step, col, 2, 10, 10)
    workspace.editor().recode(workspace.classes[-1], 70)
    user.settle()
    assert written(user, step)[5, [5, 25]].tolist() == [70, 71]


@pytest.mark.parametrize(
    "file", ["LC08_T1_MTL.txt", "LC08_T1.tar.gz", "LC08_T1.SAFE/MTD_MSIL2A.xml", "LC08_T1.SAFE.zip"]
)
def test_a_stacked_download_is_named_after_its_product(file):
    from spectracover.ui.imagery_step import _scene_name

    assert _scene_name([f"downloads/{file}"]) == "LC08_T1"

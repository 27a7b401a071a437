"""Linked views, remarks, the list of points, and settling what interpreters differ on."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import classified, read_raster, read_rows, write_raster
from series_helpers import TRUTH, days_of, files_for, year_of

from spectracover import api

qgis = pytest.importorskip("qgis.core")
from driver import Key, load  # noqa: E402
from qgis.gui import QgsFileWidget  # noqa: E402
from qgis.PyQt.QtCore import QPoint, Qt  # noqa: E402
from qgis.PyQt.QtTest import QTest  # noqa: E402
from qgis.PyQt.QtWidgets import QApplication, QDockWidget  # noqa: E402


@pytest.fixture
def step(user, scene):
    user.look_at(load(scene.image))
    classified(scene.image, scene.training)
    load(Path("map.tif").absolute())
    load(api.sampling_design("map.tif", "sample.gpkg", sample_size=9).output.absolute())
    return user.open(5)


def label(user, step):
    user.click(step.label)
    return step.session.page


def saved(field, path="sample.gpkg"):
    return [row[field] for row in read_rows(path)]


def test_a_doubt_and_a_note_stay_with_their_point_and_its_label(user, step):
    fields, page = list(read_rows("sample.gpkg")[0]), label(user, step)
    user.press(page.classes, "1")
    assert list(read_rows("sample.gpkg")[0]) == fields and page.views is None
    user.press(user.canvas, "u", "n")
    QTest.keyClicks(QApplication.focusWidget(), "2 huts")
    user.press(page.remark.note, Key.Key_Return)
    user.press(QApplication.focusWidget(), "2", "n")
    QTest.keyClicks(QApplication.focusWidget(), "=cloud")
    user.click(page.skip)
    assert not page.remark.unsure.isChecked() and page.remark.note.text() == ""
    QTest.keyClicks(page.remark.note, "left open")
    user.click(page.done)
    assert saved("reference")[:4] == ["forest", "urban", None, None]
    assert saved("unsure")[:4] == [None, 1, None, None]
    assert saved("note")[:5] == [None, "2 huts", "=cloud", "left open", None]

    page = label(user, step)
    user.click(page.lists.tabBar(), page.lists.tabBar().tabRect(1).center())
    second = page.points.rows[1]
    assert [second.text(at) for at in range(3)] == ["2: urban", "?", "2 huts"]
    user.click_row(page.points, second)
    assert (page.heading.text(), page.remark.note.text()) == ("Point 2: urban", "2 huts")
    user.press(page.points, "u", "3")
    assert (saved("reference")[1], saved("unsure")[1], second.text(0)) == ("water", 0, "2: water")


def from_menu(user, tools, action, fill):
    assert tools.isEnabled()
    (menu := tools.menu()).popup(QPoint(0, 0))
    user.answer(menu, fill, menu.actionGeometry(action).center())


def test_a_second_interpreter_is_compared_and_the_differences_are_settled(user, step):
    user.iface.resize(1280, 660)
    user.press(label(user, step).classes, *"111222333", Key.Key_Escape)
    tools, copy = step.interpreters, Path("second.csv").absolute()
    from_menu(user, tools, tools.export, str(copy.with_suffix("")))
    header, *lines = copy.read_text().splitlines()
    answers = [line.replace(",,", f",{code},", 1) for line, code in zip(lines, "121222313")]
    copy.write_text("\n".join([header, *answers[::-1]]))
    from_menu(
        user, tools, tools.compare, lambda d: d.findChild(QgsFileWidget).setFilePath(str(copy))
    )
    assert "Agreement 77.8%" in user.messages and "Points to settle: 2" in user.messages
    assert tools.report.isEnabled() and "Fleiss" in Path(*tools.reports.values()).read_text("utf-8")

    page = label(user, step)
    assert [layer.name() for layer in user.canvas.layers()] == ["image"]
    assert page.heading.text() == "Point 2: to settle"
    assert "sample: forest; second: urban" in page.status.text()
    user.press(page.classes, "2", Key.Key_Escape)
    page = label(user, step)
    assert (page.heading.text(), page.count.value()) == ("Point 8: to settle", 8)
    user.press(page.classes, "3", Key.Key_Escape)
    assert saved("to_settle", "sample_joined.gpkg") == [0] * 9
    assert [name[0] for name in saved("reference", "sample_joined.gpkg")] == list("fufuuuwww")
    user.click(step.assess)
    assert step.assessment.design.is_stored and "Overall accuracy" in step.summary.text()


def compare_dates(user, map, size=(1280, 660)):
    load(Path(map).absolute())
    load(api.sampling_design(map, "sample.gpkg", sample_size=12).output.absolute())
    user.iface.resize(*size)
    user.iface.setCorner(Qt.Corner.BottomRightCorner, Qt.DockWidgetArea.RightDockWidgetArea)
    step = user.open(5)
    user.choose(step.map, Path(map).stem)
    page = label(user, step)
    assert (user.iface.width(), user.iface.height()) == size
    assert not user.dock.steps.currentWidget().verticalScrollBar().maximum()
    assert user.canvas.extent().height() < 2 * 41 * step.map.currentLayer().rasterUnitsPerPixelY()
    return page, page.views


def pixel_of(user, path):
    centre, layer = user.canvas.center(), qgis.QgsRasterLayer(str(path))
    col = int((centre.x() - layer.extent().xMinimum()) / layer.rasterUnitsPerPixelX())
    row = int((layer.extent().yMaximum() - centre.y()) / layer.rasterUnitsPerPixelY())
    return read_raster(path)[:, row, col]


def test_dates_are_linked_and_the_profile_is_of_the_outlined_pixel(user):
    days = days_of("2023-03-01", 8, 30)
    files = files_for(days, cube := year_of(days))
    layers = [load(file) for file in files]
    user.look_at(layers[0])
    user.open(1).workspace.state.set(
        imagery=layers[0].id(), more_imagery=[each.id() for each in layers[1:]]
    )
    user.click(user.plugin.action)
    load(write_raster("probabilities.tif", cube[0], Description=list("abcd")))
    page, views = compare_dates(user, write_raster("map.tif", np.uint8(TRUTH)))
    assert [view.title for view in views.views] == list(map(str, days))
    user.press(page.classes, "1")
    user.choose(views.curve, "Spectrum")
    user.choose(views.curve, "NDVI")
    _, _, red, nir = np.array([pixel_of(user, file) for file in files], float).T
    [(trace, _)], clear = views.plot.traces, red > 0
    assert trace.xs.tolist() == [day.toordinal() for day, ok in zip(days, clear) if ok]
    assert trace.ys == pytest.approx((nir - red)[clear] / (nir + red)[clear], abs=1e-5)

    user.choose(views.count, "3")
    views.plot.repaint()
    user.click(views.plot, QPoint(1, 20))
    assert views.shown[2][1].day.toordinal() == trace.xs[0]
    user.canvas.zoomOut()
    first = views.panes[0].canvas
    first.setCenter(target := qgis.QgsPointXY(first.center().x() + 50, first.center().y()))
    for canvas in (user.canvas, *(pane.canvas for pane, _ in views.shown)):
        assert canvas.center().distance(target) < 0.01
        assert canvas.mapUnitsPerPixel() == pytest.approx(user.canvas.mapUnitsPerPixel())

    chosen, count = (
        [view.title for _, view in views.shown],
        len(user.iface.findChildren(QDockWidget)),
    )
    user.press(page.classes, Key.Key_Escape)
    assert len(user.iface.findChildren(QDockWidget)) == count - 1
    page = label(user, user.dock.assess)
    assert [view.title for _, view in page.views.shown] == chosen
    user.click(page.compare)
    assert page.views is None


def test_two_real_dates_are_shown_with_their_spectra(user, data):
    for file in (data / "taizhou").glob("200?TM*"):
        shutil.copyfile(file, file.name)
    before, after = (str(Path(name).absolute()) for name in ("2000TM", "2003TM"))
    for path in (before, after):
        layer = qgis.QgsRasterLayer(path, Path(path).name)
        user.look_at(qgis.QgsProject.instance().addMapLayer(layer))
    page, views = compare_dates(user, api.spectral_change(before, after, "change.tif").output)
    user.press(page.classes, "1", "2", "u")
    user.choose(views.look, "False")
    assert [view.title for _, view in views.shown] == ["2000TM", "2003TM"]
    for (trace, _), path in zip(views.plot.traces, (before, after)):
        assert trace.ys.tolist() == pixel_of(user, path).tolist() and trace.xs[-1] == 2220


def test_a_real_series_starts_on_clear_dates(user, data):
    for file in (data / "slovenia-series").glob("*.tif"):
        shutil.copyfile(file, file.name)
    user.look_at(load(Path("ndvi_masked.tif").absolute()))
    page, views = compare_dates(user, "labels.tif")
    user.choose(views.count, "3")
    user.click(page.lists.tabBar(), page.lists.tabBar().tabRect(1).center())
    user.press(page.points, "1", "u", "2")
    values = pixel_of(user, "ndvi_masked.tif")
    assert views.plot.traces[0][0].ys == pytest.approx(values[np.isfinite(values)], abs=1e-5)
    assert all("cloud" not in pane.choice.currentText() for pane, _ in views.shown)
    load(api.composite(inputs="ndvi_masked.tif", output="median.tif").output.absolute())
    user.settle()
    user.choose(views.panes[2].choice, "median")
    assert views.panes[2].layer.name() == "median"


def test_a_web_map_is_a_view_and_may_be_removed_meanwhile(user, step):
    tiles = f"type=xyz&url={Path().absolute().as_uri()}/{{z}}/{{x}}/{{y}}.png"
    layer = qgis.QgsProject.instance().addMapLayer(qgis.QgsRasterLayer(tiles, "tiles", "wms"))
    page = label(user, step)
    user.click(page.compare)
    assert [pane.layer.name() for pane, _ in page.views.shown] == ["image", "tiles"]
    qgis.QgsProject.instance().removeMapLayer(layer)
    user.press(page.classes, "1")
    assert [pane.layer.name() for pane, _ in page.views.shown] == ["image", "image"]


def test_a_released_sample_keeps_all_that_it_had(user):
    shutil.unpack_archive(Path(__file__).parents[1] / "released" / "version-0.2.0.zip")
    before = read_rows("sample.gpkg")
    for name in ("map.tif", "sample.gpkg"):
        user.look_at(load(Path(name).absolute()))
    page = label(user, user.open(5))
    assert page.count.value() == sum(row["reference"] is not None for row in before)
    user.press(page.classes, "u", Key.Key_Escape)
    after = read_rows("sample.gpkg")
    assert [row.pop("unsure") for row in after].count(1) == 1 and after == before

"""Time series, indices, terrain and the study area in the dock."""

import json
from pathlib import Path

import numpy as np
import pytest
from helpers import read_raster

from spectracover import api
from spectracover.core.gdal_scope import gdal, gdal_scope
from spectracover.core.tools.example_scene import CLASS_NAMES, CLOUD, DAYS, TRANSFORM

qgis = pytest.importorskip("qgis.core")
from driver import LEFT, PLAIN, Key, load  # noqa: E402
from qgis.PyQt.QtCore import QPoint, Qt, QTimer  # noqa: E402
from qgis.PyQt.QtTest import QTest  # noqa: E402
from qgis.PyQt.QtWidgets import QApplication, QComboBox  # noqa: E402

from spectracover.scripts.window import wait_for  # noqa: E402

SIZE = 150
WEST, NORTH = TRANSFORM[0], TRANSFORM[3]


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    folder = tmp_path_factory.mktemp("year")
    api.example_scene(
        size=SIZE,
        cloudy_year=True,
        output=folder / "year.tif",
        output_training=folder / "training.gpkg",
        output_truth=folder / "truth.tif",
    )
    return folder


@pytest.fixture
def step(user, year):
    user.look_at(load(year / "year.tif"))
    load(year / "training.gpkg")
    return user.open(1)


def like(year, name, values):
    with gdal_scope("A test raster"):
        options = {"outputType": gdal.GDT_Float32, "noData": "none"}
        with gdal.Translate(
            name, str(year / "year.tif"), bandList=[1], unscale=True, **options
        ) as made:
            made.WriteArray(values)
    return load(Path(name).absolute())


def western_third():
    layer = qgis.QgsVectorLayer("Polygon?crs=EPSG:32631", "park", "memory")
    park, box = qgis.QgsFeature(), (WEST, NORTH - 10 * SIZE, WEST + 500, NORTH)
    park.setGeometry(qgis.QgsGeometry.fromRect(qgis.QgsRectangle(*box)))
    layer.dataProvider().addFeatures([park])
    return qgis.QgsProject.instance().addMapLayer(layer)


def tick_index(user, step, name):
    def pick():
        menu = QApplication.activePopupWidget()
        QTimer.singleShot(3000, menu.close)
        [action] = [each for each in menu.actions() if each.text().startswith(f"{name} ")]
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())

    QTimer.singleShot(0, pick)
    user.click(step.indices)


def untick(user, table, at):
    user.click_row(table, table.rows[at])
    user.press(table, Key.Key_Space)


def choices(*texts):
    def fill(dialog):
        for combo, text in zip(dialog.findChildren(QComboBox), texts):
            combo.setCurrentText(text)
            assert combo.currentText() == text

    return fill


def previewed(dock):
    legend = dock.workspace.training.samples.legend
    channels = dock.classify.preview.overlay.picture.colours[..., None].view(np.uint8)
    codes = {bytes.fromhex(each.colour[1:] + "ff"): each.code for each in legend.classes}
    return np.array([[codes.get(bytes(pixel), 0) for pixel in row] for row in channels])


def mapped(dock):
    codes = read_raster(dock.workspace.state.layer("map").source())
    return np.where(codes == 255, 0, codes)


def true_codes(dock, truth):
    legend = dock.workspace.training.samples.legend
    codes = [legend.codes[legend.names.index(name)] for name in CLASS_NAMES]
    return np.take(codes, read_raster(truth) - 1)


def test_the_tutorial(user):
    import processing

    outputs = dict.fromkeys(["OUTPUT", "OUTPUT_TRAINING", "OUTPUT_REFERENCE"], "TEMPORARY_OUTPUT")
    processing.runAndLoadResults("spectracover:examplescene", {"CLOUDY_YEAR": True, **outputs})
    api.example_scene(output="summer.tif", output_truth=(truth := "truth.tif"))
    step = user.open(1)
    user.look_at(image := step.layer.currentLayer())
    assert image.renderer().usesBands() == [39, 38, 37]
    dates = step.dates.table
    assert [row.text(1) for row in dates.rows] == [f"{share:.0%}" for share in CLOUD]
    assert dates.rows[10].text(0) == "2023-11-11"
    untick(user, dates, 10)
    user.click_row(dates, dates.rows[4])
    assert image.renderer().usesBands() == [27, 26, 25]
    tick_index(user, step, "NDVI")
    assert step.hint.text().startswith("11 of 12 dates, 6 of 6 bands")
    curve = user.go(2).views.signatures.curve
    means = curve.of(step.workspace.training.samples.means)
    names = step.workspace.training.samples.legend.names
    crop, grass = means[names.index("Cropland")], means[names.index("Grassland")]
    assert curve.title == "NDVI" and np.ptp(crop) > 2 * np.ptp(grass)
    user.click(user.go(3).run)
    assert mapped(user.dock).all()
    user.click(user.go(5).assess)
    assert user.dock.assess.result.isVisible()
    assert (mapped(user.dock) == true_codes(user.dock, truth)).mean() > 0.95
    user.answer(user.go(1).dates.composite, choices("Median"))
    assert step.lists.count() == 1 and len(step.bands.rows) == 6


def test_the_one_date_example_opens_in_natural_colour(user):
    import processing

    processing.runAndLoadResults("spectracover:examplescene", {"SIZE": 100, "OUTPUT": "one.tif"})
    step = user.open(1)
    assert step.layer.currentLayer().renderer().usesBands() == [3, 2, 1]
    assert not step.lists.tabBar().isVisible()


def test_every_choice_reaches_the_preview_the_map_the_script_and_the_clusters(user, step, year):
    dock, slope = user.dock, np.random.default_rng(0).normal(300, 5, (SIZE, SIZE))
    like(year, "heights.tif", slope), western_third()
    user.settle()
    untick(user, step.dates.table, 0)
    step.lists.setCurrentIndex(0)
    untick(user, step.bands, 0)
    tick_index(user, step, "NDVI")
    user.choose(step.heights, "heights")
    user.choose(step.area, "park")
    names = dock.workspace.training.stack.names
    assert {"NDVI p50", "Slope"} <= set(names) and "blue p50" not in names
    clouds = (read_raster(year / "year.tif")[::6, :, :50] == 0).mean(axis=(1, 2))
    assert list(step.dates.shares.values()) == pytest.approx(clouds, abs=0.002)
    user.click(user.go(3).live)
    preview = previewed(dock)
    user.click(dock.classify.run)
    expected = api.train(
        year / "year.tif",
        year / "training.gpkg",
        "class",
        bands=[at + 1 for at in range(6, 72) if at % 6],
        indices=["NDVI"],
        terrain="heights.tif",
    )
    assert expected.bands == names
    assert (mapped(dock) == preview).all() and preview[:, :50].all() and not preview[:, 50:].any()
    assert (preview == true_codes(dock, year / "truth.tif"))[:, :50].mean() > 0.9
    user.click(dock.classify.copy)
    script = QApplication.clipboard().text()
    assert all(f"'{name}'" in script for name in ("BANDS", "TERRAIN", "MASK", "INDICES"))
    user.answer(dock.classify.load, dock.workspace.state.path("last_model"))
    user.click(dock.classify.live)
    assert (previewed(dock) == preview).all()
    user.click(dock.classify.run)
    assert dock.workspace.state.layer("map").name() == "maximumlikelihood_2"
    assert (mapped(dock) == preview).all()
    user.answer(user.go(4).cluster, lambda dialog: None)
    assert mapped(dock)[:, :50].all() and not mapped(dock)[:, 50:].any()
    user.iface.activateWindow()
    drawn = []  # without the maps that the overlay has just unticked
    user.canvas.mapCanvasRefreshed.connect(lambda: drawn.append(True))
    user.canvas.refresh()
    wait_for(lambda: drawn)
    shown = user.canvas.grab().toImage()
    QTest.keyPress(user.canvas, Key.Key_H)
    assert dock.refine.preview.overlay is not None and user.canvas.grab().toImage() != shown
    QTest.keyRelease(user.canvas, Key.Key_H)


@pytest.mark.parametrize("series", [False, True])
def test_a_saved_model_without_terrain_passes_over_the_height_model(user, year, series):
    values = read_raster(year / "year.tif")
    with gdal_scope("An image without band names"):
        gdal.Translate("bare.tif", str(year / "year.tif"), bandList=[37, 38, 39, 40]).Close()
        with gdal.Open("bare.tif", gdal.GA_Update) as bare:
            for number in range(1, 5):
                bare.GetRasterBand(number).SetDescription("")
                bare.GetRasterBand(number).SetMetadata({})
    image = year / "year.tif" if series else Path("bare.tif").absolute()
    api.train(image, year / "training.gpkg", "class").save("plain.scmodel")
    user.look_at(load(image))
    like(year, "heights.tif", values[36] + 1)
    user.choose(user.open(1).heights, "heights")
    classify = user.go(3)
    user.answer(classify.load, "plain.scmodel")
    user.click(classify.live)
    assert classify.preview.overlay is not None, classify.strip.fault.text()
    user.click(classify.run)
    assert "The map is ready" in user.messages


def test_dates_in_layers_of_their_own_are_shown_on_a_view_and_composited(user, year):
    with gdal_scope("Cutting the year into dates"):
        for at in (5, 6):
            bands = list(range(6 * at + 1, 6 * at + 7))
            gdal.Translate(f"{DAYS[at]}.tif", str(year / "year.tif"), bandList=bands).Close()
    other, first = (load(Path(f"{DAYS[at]}.tif").absolute()) for at in (6, 5))
    step = user.open(1)
    step.state.set(more_imagery=[other.id()])
    user.settle()
    user.click_row(step.dates.table, step.dates.table.rows[1])
    assert qgis.QgsProject.instance().mapLayersByName(f"Colour view {DAYS[6]}")
    user.answer(step.dates.composite, choices("Latest"))
    assert step.layer.currentLayer() is not first and len(step.bands.rows) == 6


def test_samples_are_grown_suggested_scored_and_plotted_on_features(user, step):
    western_third()
    user.settle()
    user.choose(step.area, "park")
    tick_index(user, step, "NDVI")
    training, layer = user.go(2), step.state.layer("training")
    user.point_at(WEST + 705, NORTH - 705)
    assert len(training.views.signatures.cursor_values) == 7 * 15
    for at in range(training.views.curve.count()):
        user.choose(training.views.curve, training.views.curve.itemText(at))
        training.views.signatures.grab()
    for tab in (0, 1):
        training.views.setCurrentIndex(tab)
        user.click(training.views.enlarge)
        training.views.large[tab].grab()
        training.views.large[tab].close()
    assert [each.currentText() for each in training.views.axes] == ["NDVI p10", "NDVI p90"]
    before = layer.featureCount()
    user.click_row(training.table, training.table.topLevelItem(0))
    user.click(training.grow)
    user.point_at(WEST + 705, NORTH - 705, LEFT)
    assert layer.featureCount() == before + 1 and "%" in training.table.verdict
    layer.rollBack()
    user.settle()
    user.click(training.suggest)
    assert user.canvas.center().x() < WEST + 500


def test_one_scene_takes_indices_terrain_and_a_raster_mask(user, year):
    api.example_scene(size=SIZE, output="one.tif")
    user.look_at(load(Path("one.tif").absolute()))
    load(year / "training.gpkg")
    like(year, "heights.tif", np.random.default_rng(0).normal(300, 5, (SIZE, SIZE)))
    like(year, "mask.tif", np.tri(SIZE))
    step = user.open(1)
    tick_index(user, step, "NDVI")
    user.choose(step.heights, "heights")
    user.choose(step.area, "mask")
    views, samples = user.go(2).views, step.workspace.training.samples
    assert views.signatures.curve.of(samples.means).max() < 1 < samples.means.max()
    assert [each.currentText() for each in views.axes] == ["red", "nir"]
    user.choose(views.curve, "All features")
    means, spreads = views.signatures.curve.signatures(samples)
    scores = (samples.pixels.values - samples.pixels.values.mean(0)) / samples.pixels.values.std(0)
    assert means[0] == pytest.approx(scores[samples.pixels.classes == 0].mean(0), abs=0.01)
    assert spreads[0] == pytest.approx(scores[samples.pixels.classes == 0].std(0), abs=0.01)
    user.click(user.go(3).live)
    preview = previewed(user.dock)
    user.click(user.dock.classify.run)
    assert (mapped(user.dock) == preview).all() and ((preview > 0) == np.tri(SIZE)).all()


def test_a_wide_view_of_a_series_follows_edits_of_the_study_area(user, step, monkeypatch):
    monkeypatch.setattr("spectracover.core.model.preview.MOST_PIXELS", 50 * 50)
    park = western_third()
    user.settle()
    user.choose(step.area, "park")
    user.click(user.go(3).live)
    assert previewed(user.dock).shape == (50, 50) and previewed(user.dock).any(axis=0).sum() == 17
    with qgis.edit(park):
        park.translateFeature(1, 1000, 0)
    user.settle()
    assert np.flatnonzero(previewed(user.dock).any(axis=0)).tolist() == list(range(33, 50))
    qgis.QgsProject.instance().removeMapLayer(park)
    user.settle()
    assert previewed(user.dock).any(axis=0).all()


def test_the_cloudiest_dates_are_sorted_out_together(user, step):
    table = step.dates.table
    user.click(table.header().viewport(), QPoint(table.header().sectionPosition(1) + 15, 5))
    user.click_row(table, table.rows[-1])
    QTest.keyClick(table, Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    user.press(table, Key.Key_Space)
    assert step.workspace.skipped_dates == ["2023-01-15", "2023-11-11"]


def test_another_model_does_not_read_the_view_again(user, step, year):
    like(year, "heights.tif", np.random.default_rng(0).normal(300, 5, (SIZE, SIZE)))
    user.settle()
    user.choose(step.heights, "heights")
    tick_index(user, step, "NDVI")
    classify = user.go(3)
    user.click(classify.live)
    first, kept = previewed(user.dock), list(classify.preview._previewer._kept.values())
    user.choose(classify.method.combo, "Minimum distance")
    assert (previewed(user.dock) != first).any()
    again = list(classify.preview._previewer._kept.values())
    assert kept and sorted(map(id, kept)) == sorted(map(id, again))


def test_any_bands_or_an_index_of_any_date_are_shown(user, step, year):
    image, dates = step.layer.currentLayer(), step.dates.table
    user.click_row(dates, dates.rows[1])
    user.answer(step.view.other, choices("Three bands in colour", "swir2", "nir", "red"))
    assert image.renderer().usesBands() == [12, 10, 9]
    user.answer(step.view.other, choices("swir1"))
    user.press(dates, Key.Key_Down)
    assert image.renderer().usesBands() == [17] and image.renderer().type() == "singlebandgray"
    user.answer(step.view.other, choices("NDVI"))
    user.press(dates, Key.Key_Down)
    [view] = Path().glob("NDVI*.tif")
    red, nir = read_raster(year / "year.tif")[20:22].astype(float)
    with np.errstate(invalid="ignore"):
        np.testing.assert_allclose(read_raster(view), (nir - red) / (nir + red), atol=1e-5)
    user.click(step.natural)
    assert not list(Path().glob("NDVI*.tif")) and image.renderer().usesBands() == [21, 20, 19]


def test_a_folder_of_dates_opens_and_its_ticked_dates_make_a_composite(user, year):
    Path("dates").mkdir()
    with gdal_scope("Cutting the year into dates"):
        for at, day in enumerate(DAYS[2:7], 2):
            bands = list(range(6 * at + 1, 6 * at + 7))
            gdal.Translate(f"dates/{day}.tif", str(year / "year.tif"), bandList=bands).Close()
    step = user.open(1)
    user.answer(step.folder, str(Path("dates").absolute()))
    assert [row.text(1) for row in step.dates.table.rows] == [f"{s:.0%}" for s in CLOUD[2:7]]
    assert [row.text(0) for row in step.bands.rows][2:4] == ["red", "nir"]
    untick(user, step.dates.table, 0)
    user.answer(step.dates.composite, choices("Mean"))
    values = np.ma.masked_equal(read_raster(year / "year.tif")[18:42], 0).reshape(4, 6, SIZE, SIZE)
    found = read_raster(step.layer.currentLayer().source())
    assert np.abs(found - values.mean(axis=0)).max() <= 0.5


def test_bands_that_an_earlier_release_unticked_on_one_date_stay_so(user, step):
    keys = [[f"year.tif:{number}:0", number != 8] for number in range(1, 73)]
    qgis.QgsProject.instance().writeEntry("spectracover", "bands", json.dumps(keys))
    step.workspace.refresh()
    step.lists.setCurrentIndex(0)
    assert step.bands.rows[1].checkState(0) == Qt.CheckState.PartiallyChecked
    untick(user, step.bands, 0)
    assert len(step.workspace.imagery.bands) == 59


def test_what_is_wrong_with_a_choice_is_told_in_step_1(user, step):
    step.heights.setLayer(step.layer.currentLayer())
    user.settle()
    assert "a height model has a single one" in step.hint.text()
    step.heights.setLayer(None)
    step.area.setLayer(step.layer.currentLayer())
    user.settle()
    assert "a mask has a single one" in step.hint.text() and not user.go(3).run.isEnabled()
    user.go(1).area.setLayer(None)
    step.dates.table.selectAll()
    step.dates.table.tick(step.dates.table.rows[0], False)
    user.settle()
    assert step.hint.text() == "Tick at least one date." and not step.dates.composite.isEnabled()
    assert step.minimumSizeHint().width() < 330 and step.minimumSizeHint().height() < 440


def test_the_real_series_is_listed_shown_and_previewed(user, data, monkeypatch):
    monkeypatch.setenv("GDAL_PAM_ENABLED", "NO")
    folder = data / "slovenia-series"
    step = user.open(1)
    user.answer(step.files, str(folder / "ndvi_masked.tif"))
    user.look_at(image := step.layer.currentLayer())
    clouds = np.isnan(read_raster(folder / "ndvi_masked.tif")).mean(axis=(1, 2))
    assert len(step.bands.rows) == 1 and len(step.dates.shares) == 67
    assert sum(share == 1 for share in step.dates.shares.values()) == (clouds == 1).sum() - 1
    labels, box = read_raster(folder / "labels.tif"), image.extent()
    layer = qgis.QgsVectorLayer(f"Point?crs={image.crs().authid()}&field=class:int", "t", "memory")
    for row, col in np.argwhere(np.isin(labels, (2, 3, 4)))[::23]:
        point = qgis.QgsFeature(layer.fields())
        x = box.xMinimum() + (col + 0.5) * image.rasterUnitsPerPixelX()
        y = box.yMaximum() - (row + 0.5) * image.rasterUnitsPerPixelY()
        point.setGeometry(qgis.QgsGeometry.fromPointXY(qgis.QgsPointXY(x, y)))
        point["class"] = int(labels[row, col])
        layer.dataProvider().addFeatures([point])
    qgis.QgsProject.instance().addMapLayer(layer)
    user.settle()
    readings = step.workspace.readings
    for at in (int(clouds.argmax()), 0):
        user.click_row(step.dates.table, step.dates.table.rows[at])
    assert image.renderer().usesBands() == [1] and step.workspace.readings == readings
    user.go(2)
    user.click(user.dock.classify.live)
    assert (previewed(user.dock) == labels)[np.isin(labels, (2, 3, 4))].mean() > 0.8
    qgis.QgsProject.instance().clear()

"""Outputs that are open: as layers in QGIS, or in another program under Windows's rule."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import classified, files_here, gdal_errors, read_raster, write_raster, write_vector
from osgeo import gdal

from spectracover.api import SpectracoverError, sampling_design, train

qgis = pytest.importorskip("qgis.core")
from qgis.PyQt.QtGui import QPainter  # noqa: E402

pytestmark = pytest.mark.usefixtures("run")
SINKS = ["p.gpkg", "p.shp", "p.geojson", "p.csv", "p.sqlite", "p.xlsx", "bare", "table"]


@pytest.fixture(params=["posix", "windows"])
def system(request, monkeypatch):
    if request.param == "windows":
        request.getfixturevalue("windows")


@pytest.fixture
def windows(monkeypatch):
    """Simulates Windows, where a file that is open cannot be renamed or replaced."""
    if not Path("/proc/self/fd").is_dir():
        pytest.skip("needs Linux's list of open files")

    def refusing(move):
        def guarded(*paths):
            for handle in Path("/proc/self/fd").iterdir():
                with suppress(FileNotFoundError):
                    if handle.readlink() in [Path(path).resolve() for path in paths]:
                        raise PermissionError(13, "Access is denied")
            return move(*paths)

        return guarded

    for name in ("rename", "replace"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))


def loaded(source, kind=qgis.QgsRasterLayer):
    layer = qgis.QgsProject.instance().addMapLayer(kind(str(Path(source).absolute()), "Mine"))
    layer.setOpacity(0.4)
    assert layer.isValid()
    return layer


def legend(layer):
    return [each.label for each in layer.renderer().classes()]


def two_class_map(scene):
    classified(scene.image, write_vector("two.gpkg", [row[:2] for row in scene.rows[2:]]))
    return loaded("map.tif")


def in_task(parameters, meanwhile=lambda: None):
    context, feedback = qgis.QgsProcessingContext(), qgis.QgsProcessingFeedback()
    context.setProject(qgis.QgsProject.instance())
    algorithm = qgis.QgsApplication.processingRegistry().algorithmById("spectracover:mahalanobis")
    given = {name: str(value) for name, value in parameters.items()}
    task, ended = qgis.QgsProcessingAlgRunnerTask(algorithm, given, context, feedback), []
    task.executed.connect(lambda succeeded, _: ended.append(succeeded))
    qgis.QgsApplication.taskManager().addTask(task)
    meanwhile()
    while not ended:
        qgis.QgsApplication.processEvents()
        time.sleep(0.002)
    assert ended == [True], feedback.textLog()


@pytest.mark.parametrize("way", ["run", "load", "task", "api"])
def test_a_loaded_map_is_reloaded_in_place(run, scene, system, way):
    layer, project = two_class_map(scene), qgis.QgsProject.instance()
    loaded(scene.image)
    layer.setBlendMode(multiply := QPainter.CompositionMode.CompositionMode_Multiply)
    item = qgis.QgsLayoutItemMap(layout := qgis.QgsPrintLayout(project))
    item.setLayers([layer])
    order = project.layerTreeRoot().findLayerIds()
    given = {**scene.parameters, "OUTPUT": Path("map.tif").absolute()}
    if way == "api":
        classified(scene.image, scene.training)
    elif way == "task":
        in_task(given)
    else:
        run("mahalanobis", load=way == "load", **given)
    assert legend(layer) == list(scene.names)
    assert (layer.name(), layer.opacity(), layer.blendMode()) == ("Mine", 0.4, multiply)
    assert project.layerTreeRoot().findLayerIds() == order and layout and item.layers() == [layer]
    shown = layer.dataProvider().block(1, layer.extent(), 90, 60)
    assert bytes(shown.data()) == read_raster("map.tif").tobytes()
    rows = run("classareas", INPUT=layer, OUTPUT="memory:")["OUTPUT"]
    assert [row["name"] for row in rows.getFeatures()] == list(scene.names)


def test_a_main_thread_that_waits_for_the_run_catches_up_afterwards(scene, monkeypatch):
    monkeypatch.setattr("spectracover.qgis_host.PATIENCE", 0.1)
    layer = two_class_map(scene)
    worker = threading.Thread(target=classified, args=(scene.image, scene.training))
    worker.start()
    worker.join()
    qgis.QgsApplication.processEvents()
    assert legend(layer) == list(scene.names)


def test_a_file_that_another_program_holds_is_refused_at_the_start(run, scene, windows):
    layer = two_class_map(scene)
    classes = layer.renderer().classes()
    classes[0].label = "my name"
    layer.setRenderer(qgis.QgsPalettedRasterRenderer(layer.dataProvider(), 1, classes))
    layer.dataProvider().setUserNoDataValue(1, [qgis.QgsRasterRange(2, 2)])
    feedback, before = qgis.QgsProcessingFeedback(), files_here()
    with (
        Path("map.tif").open("rb"),
        pytest.raises(qgis.QgsProcessingException, match="open in another program"),
    ):
        run("mahalanobis", feedback, **scene.parameters, OUTPUT="map.tif")
    assert "Training pixels" not in feedback.textLog() and files_here() == before
    assert layer.isValid() and legend(layer) == ["my name", "water"]
    assert len(layer.dataProvider().userNoDataValues(1)) == 1


def test_a_file_that_is_opened_during_the_run_leaves_every_earlier_output(scene, windows):
    from spectracover.api import Job

    model, held = train(scene.image, scene.training, "class"), []
    layer = two_class_map(scene)
    write_raster("sure.tif", scene.truth)
    before = {name: Path(name).read_bytes() for name in files_here()}
    job = Job(on_progress=lambda _: held.append(os.open("sure.tif", os.O_RDONLY)))
    with pytest.raises(SpectracoverError, match=r"sure\.tif"):
        model.classify(scene.image, "map.tif", confidence="sure.tif", job=job)
    for handle in held:
        os.close(handle)
    assert {name: Path(name).read_bytes() for name in files_here()} == before
    assert layer.isValid() and legend(layer) == ["urban", "water"]


def test_a_virtual_raster_on_the_map_lets_go_of_it(scene, windows):
    two_class_map(scene)
    with gdal_errors():
        gdal.BuildVRT("over.vrt", ["map.tif"]).Close()
    layer = loaded("over.vrt")
    layer.dataProvider().block(1, layer.extent(), 90, 60)
    codes = classified(scene.image, scene.training)
    assert bytes(layer.dataProvider().block(1, layer.extent(), 90, 60).data()) == codes.tobytes()


def test_a_raster_of_values_takes_its_new_bands_and_extent(scene, system):
    layer = loaded(write_raster("sure.tif", scene.values[:, :9, :9], crs=3857))
    train(scene.image, scene.training, "class").classify(
        scene.image, "m.tif", confidence="sure.tif"
    )
    assert (layer.bandCount(), layer.width(), layer.crs().postgisSrid()) == (2, 90, 32633)
    assert max(layer.renderer().usesBands()) <= 2 and layer.opacity() == 0.4
    assert layer.extent().width() == 900


@pytest.mark.parametrize("name", SINKS)
def test_a_loaded_sample_is_reloaded_in_place(run, scene, system, name):
    two_class_map(scene)
    table = f"ogr:dbname='{Path('all.gpkg').absolute()}' table=\"points\" (geom)"
    given = {
        "INPUT": Path("map.tif"),
        "OUTPUT": {"table": table, "bare": Path("p")}.get(name, name),
    }
    run("samplingdesign", load=True, SAMPLE_SIZE=40, **given)
    project = qgis.QgsProject.instance()
    [layer] = [each for each in project.mapLayers().values() if each.name() != "Mine"]
    layer.setOpacity(0.4)
    assert len(list(layer.getFeatures())) == 40
    classified(scene.image, scene.training)
    run("samplingdesign", load=True, SAMPLE_SIZE=70, **given)
    assert layer.featureCount() == len(list(layer.getFeatures())) == 70
    assert layer.opacity() == 0.4 and project.count() == 2
    if layer.isSpatial():
        assert "forest" in str(
            layer.editorWidgetSetup(layer.fields().indexOf("reference")).config()
        )
    layer.startEditing()
    with pytest.raises(qgis.QgsProcessingException, match="open for editing"):
        run("samplingdesign", SAMPLE_SIZE=50, **given)
    layer.rollBack()


def test_the_dock_classifies_again_into_the_layer_that_it_shows(user, scene, system):
    layer = two_class_map(scene)
    user.look_at(loaded(scene.image))
    training = loaded(scene.training, qgis.QgsVectorLayer)
    step, project = user.open(3), qgis.QgsProject.instance()
    step.state.set(training=training.id(), imagery=user.dock.workspace.rasters[0].id())
    step.output.setFilePath(str(Path("map.tif").absolute()))
    user.settle()
    for _ in range(2):
        user.canvas.refreshAllLayers()
        user.click(step.run)
        assert "The map is ready" in user.messages and legend(layer) == list(scene.names)
        assert (project.count(), step.state.get("map"), layer.opacity()) == (3, layer.id(), 0.4)


def test_a_cancelled_run_leaves_the_layer_as_it_was(run, scene, system):
    layer, feedback = two_class_map(scene), qgis.QgsProcessingFeedback()
    feedback.progressChanged.connect(lambda percent: percent > 50 and feedback.cancel())
    with pytest.raises(qgis.QgsProcessingException, match="Cancelled"):
        run("mahalanobis", feedback, **scene.parameters, OUTPUT="map.tif")
    assert layer.isValid() and legend(layer) == ["urban", "water"] and layer.opacity() == 0.4


def test_a_layer_whose_file_was_deleted_takes_the_new_one(scene):
    layer = two_class_map(scene)
    Path("map.tif").unlink()
    classified(scene.image, scene.training)
    assert legend(layer) == list(scene.names)


def test_the_maps_of_a_folder_are_reloaded(run, scene, system):
    Path("in").mkdir()
    write_raster("in/a.tif", scene.values)
    given = {"FOLDER": Path("in"), "MODEL": Path("m.scmodel"), "OUTPUT": Path("out")}
    two = write_vector("two.gpkg", [row[:2] for row in scene.rows[2:]])
    train("in/a.tif", two, "class").save("m.scmodel")
    run("applymodeltofolder", **given)
    layer = loaded("out/a_map.tif")
    train("in/a.tif", scene.training, "class").save("m.scmodel")
    run("applymodeltofolder", **given)
    assert legend(layer) == list(scene.names)


def test_layers_may_come_and_go_during_a_run_whose_thread_touches_none(scene, monkeypatch):
    project, removed, added, threads = qgis.QgsProject.instance(), two_class_map(scene), [], set()

    def watched(method):
        return lambda self: threads.add(threading.current_thread()) or method(self)

    for kind, name in [(qgis.QgsProject, "mapLayers"), (qgis.QgsRasterLayer, "source")]:
        monkeypatch.setattr(kind, name, watched(getattr(kind, name)))

    def meanwhile():
        project.removeMapLayer(removed)
        added.append(loaded("map.tif"))

    in_task({**scene.parameters, "OUTPUT": Path("map.tif").absolute()}, meanwhile)
    assert legend(added[0]) == list(scene.names) and threads == {threading.main_thread()}


def test_a_layer_whose_editing_began_during_the_run_is_not_replaced(run, scene, system):
    two_class_map(scene)
    run("samplingdesign", INPUT=Path("map.tif"), SAMPLE_SIZE=40, OUTPUT="p.gpkg")
    layer, feedback = loaded("p.gpkg", qgis.QgsVectorLayer), qgis.QgsProcessingFeedback()

    def label():
        if layer.startEditing():
            layer.changeAttributeValue(1, layer.fields().indexOf("reference"), "2")

    feedback.progressChanged.connect(label)
    with pytest.raises(qgis.QgsProcessingException, match="open for editing"):
        run("samplingdesign", feedback, INPUT=Path("map.tif"), SAMPLE_SIZE=70, OUTPUT="p.gpkg")
    assert layer.commitChanges() and layer.featureCount() == 40
    assert layer.getFeature(1)["reference"] == "2"


@pytest.mark.parametrize(("name", "waits"), [("p.gpkg", False), ("p.shp", False), ("p.gpkg", True)])
def test_a_thread_does_not_replace_a_layer_that_is_edited(scene, name, waits, monkeypatch):
    if waits:
        monkeypatch.setattr("spectracover.qgis_host.PATIENCE", 0.1)
    two_class_map(scene)
    sampling_design("map.tif", output=name, sample_size=40)
    layer = loaded(name, qgis.QgsVectorLayer)
    layer.startEditing()
    layer.changeAttributeValue(1, layer.fields().indexOf("reference"), "2")
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(sampling_design, "map.tif", output=name, sample_size=70)
        while not (waits or outcome.done()):
            qgis.QgsApplication.processEvents()
    assert "open for editing" in str(outcome.exception())
    assert layer.commitChanges() and layer.featureCount() == 40
    assert layer.getFeature(1)["reference"] == "2"


def test_a_sample_that_is_only_shown_is_replaced_while_the_main_thread_waits(scene, monkeypatch):
    monkeypatch.setattr("spectracover.qgis_host.PATIENCE", 0.1)
    two_class_map(scene)
    sampling_design("map.tif", output="p.gpkg", sample_size=40)
    layer = loaded("p.gpkg", qgis.QgsVectorLayer)
    assert len(list(layer.getFeatures())) == 40
    with ThreadPoolExecutor() as pool:
        pool.submit(sampling_design, "map.tif", output="p.gpkg", sample_size=70).result()
    qgis.QgsApplication.processEvents()
    assert len(list(layer.getFeatures())) == 70

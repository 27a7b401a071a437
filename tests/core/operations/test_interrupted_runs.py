"""A kill, a cancel or a full disk during a run leaves the earlier results whole."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from helpers import (
    classified,
    files_here,
    gdal_errors,
    point,
    read_rows,
    write_raster,
    write_vector,
)
from osgeo import gdal
from products import landsat

qgis = pytest.importorskip("qgis.core")

# It stops itself halfway through the map, as `kill -9` or a power cut would.
KILLED = """
import os, sys
from spectracover.api import Job, train
model = train("a.tif", sys.argv[1], "class", "spectralangle")
halt = lambda fraction: fraction > 0.6 and os.kill(os.getpid(), 9)
model.classify("a.tif", "map.tif", rules="rules.tif", job=Job(on_progress=halt, window_pixels=256))
"""


def contents():
    return {name: Path(name).is_file() and Path(name).read_bytes() for name in files_here()}


@contextmanager
def disk_full_at(size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def add_ballast(geopackage):
    """So that it is the file that meets the limit. A write-ahead log would take the writes."""
    with closing(sqlite3.connect(geopackage)) as database:
        database.execute("PRAGMA journal_mode = DELETE")
        database.execute("CREATE TABLE ballast AS SELECT CAST(zeroblob(1000000) AS TEXT)")


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
def test_a_kill_leaves_the_earlier_map_and_the_next_run_tidies_up(scene, installed):
    from spectracover.api import train

    image = write_raster(
        "a.tif", scene.values, options=["TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16"]
    )
    model = train(image, scene.training, "class")
    model.classify(image, "map.tif", rules="rules.tif")
    before = contents()
    command = [sys.executable, "-c", KILLED, scene.training]
    assert subprocess.run(command, env=installed, timeout=120).returncode == -signal.SIGKILL
    assert before.items() < contents().items()
    model.classify(image, "map.tif", rules="rules.tif")
    assert contents() == before


def test_a_cancel_at_the_last_moment_leaves_every_earlier_output(run, scene, monkeypatch):
    from spectracover.core.operations.base import Results

    classified(scene.image, scene.training)
    given = {"INPUT": Path("map.tif"), "REFERENCE": scene.reference, "REFERENCE_FIELD": "class"}
    given |= {"OUTPUT_REPORT": "r.html", "OUTPUT_MATRIX": "m.csv", "OUTPUT_UNITS": "u.shp"}
    given |= {"OUTPUT_CLASSES": f"ogr:dbname='{Path('c.gpkg').absolute()}' table=\"classes\""}
    run("accuracyassessment", **given)
    classified(scene.image, scene.training, method="spectralangle")
    before, feedback, write = contents(), qgis.QgsProcessingFeedback(), Results.table
    monkeypatch.setattr(
        Results, "table", lambda *details, **more: (write(*details, **more), feedback.cancel())
    )
    with pytest.raises(qgis.QgsProcessingException, match="Cancelled"):
        run("accuracyassessment", feedback, **given)
    assert contents() == before


@pytest.mark.parametrize("name", ["p.csv", "p.gpkg", "p.shp", "p.geojson"])
def test_a_full_disk_leaves_the_earlier_table(run, scene, name):
    classified(scene.image, scene.training)
    given = {"INPUT": Path("map.tif"), "SAMPLE_SIZE": 300, "OUTPUT": name}
    run("samplingdesign", **given)
    before = contents()
    size = max(len(content) for file, content in before.items() if file.startswith("p."))
    for limit in (50, size // 2, size - 20):
        with disk_full_at(limit), pytest.raises(qgis.QgsProcessingException, match="Cannot write"):
            run("samplingdesign", **given)
        assert contents() == before
    run("samplingdesign", **{**given, "SAMPLE_SIZE": 100})
    assert len(read_rows(name)) == 100 and files_here() == list(before)


def test_a_full_disk_leaves_the_earlier_stack_and_model(run, scene):
    runs = {
        "stackbands": {"INPUTS": [str(landsat())], "OUTPUT": "stack.vrt"},
        "nearestneighbors": {**scene.parameters, "OUTPUT": "map.tif", "OUTPUT_MODEL": "m.scmodel"},
    }
    for algorithm, given in runs.items():
        run(algorithm, **given)
        before = contents()
        with disk_full_at(4500), pytest.raises(qgis.QgsProcessingException, match="Cannot write"):
            run(algorithm, **given)
        assert contents() == before


def test_a_table_of_a_geopackage_is_replaced_whole_or_not_at_all(run, scene):
    classified(scene.image, scene.training)
    path = Path(shutil.copy(scene.training, "all.gpkg")).absolute()
    given = {"INPUT": Path("map.tif"), "OUTPUT": f"ogr:dbname='{path}' table=\"my points\" (geom)"}
    target = run("samplingdesign", load=True, SAMPLE_SIZE=50, **given)["OUTPUT"]
    [layer] = qgis.QgsProject.instance().mapLayers().values()
    assert layer.featureCount() == 50 and layer.crs().postgisSrid() == 32633
    qgis.QgsProject.instance().clear()
    add_ballast(path)
    with (
        disk_full_at(path.stat().st_size),
        pytest.raises(qgis.QgsProcessingException, match="full disk"),
    ):
        run("samplingdesign", SAMPLE_SIZE=1000, **given)
    assert qgis.QgsVectorLayer(target).featureCount() == 50
    run("samplingdesign", SAMPLE_SIZE=80, **given)
    layer = qgis.QgsVectorLayer(target)
    assert layer.featureCount() == len([*layer.getFeatures(layer.extent())]) == 80
    assert "draft" not in str(layer.dataProvider().subLayers())
    assert qgis.QgsVectorLayer(f"{path}|layername=training").featureCount() == 6


def test_wherever_the_disk_fills_two_tables_change_together(run, scene):
    classified(scene.image, scene.training)
    path = Path(shutil.copy(scene.training, "all.gpkg")).absolute()
    given = {"INPUT": Path("map.tif"), "REFERENCE_FIELD": "class"}
    for name in ("UNITS", "CLASSES"):
        given[f"OUTPUT_{name}"] = f"ogr:dbname='{path}' table=\"{name.lower()}\" (geom)"
    run("accuracyassessment", REFERENCE=scene.training, **given)
    add_ballast(path)
    many = write_vector("many.gpkg", [(point(at % 90, at // 90), "urban") for at in range(900)])

    def tables():
        with gdal_errors(), gdal.OpenEx(str(path)) as dataset:
            layers = map(dataset.GetLayer, range(dataset.GetLayerCount()))
            return {each.GetName(): str([row.items() for row in each]) for each in layers}

    before, size = tables(), path.stat().st_size
    for room in range(0, 400_000, 12_288):
        with disk_full_at(size + room), suppress(qgis.QgsProcessingException):
            run("accuracyassessment", REFERENCE=many, **given)
            break
        assert tables() == before
    assert room and {name for name, rows in tables().items() if rows != before[name]} == {
        "units",
        "classes",
    }
    units = qgis.QgsVectorLayer(f"{path}|layername=units")
    assert len([*units.getFeatures(units.extent())]) == 900

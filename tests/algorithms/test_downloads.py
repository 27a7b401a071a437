"""Products, archives, folders of dates and cubes as an algorithm's imagery."""

import shutil
import threading
from pathlib import Path

import numpy as np
import pytest
from helpers import box, read_raster, write_raster, write_vector
from osgeo import gdal
from products import landsat

from spectracover.api import minimum_distance, spectral_indices

qgis = pytest.importorskip("qgis.core")
from spectracover import inputs  # noqa: E402
from spectracover.scripts.window import wait_for  # noqa: E402

DAYS = ("2023-04-10", "2023-06-10", "2023-08-10")


def dates(scene, name="dates", cloudy=np.s_[:0]):
    """Two of the three are nodata in the `cloudy` rows."""
    (folder := Path(name).absolute()).mkdir()
    for at, day in enumerate(DAYS):
        values = (scene.values + 50.0 * at * scene.truth).astype("f4")
        if at:
            values[:, cloudy] = np.nan
        write_raster(folder / f"{day}.tif", values, Description=["B2", "B3", "B4", "B8"])
    return folder


def downloads():
    for day in ("20220129", "20220301"):
        landsat(f"all/{day}", day=day)
    return Path("all").absolute()


def cube(scene):
    path = Path("cube.nc").absolute()
    dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path))
    root, real = dataset.GetRootGroup(), gdal.ExtendedDataType.Create(gdal.GDT_Float64)
    axes = {"time": [99, 160, 221], "y": np.arange(60, 0, -1) - 0.5, "x": np.arange(90) + 0.5}
    dimensions = [root.CreateDimension(name, None, None, len(at)) for name, at in axes.items()]
    for dimension, (name, values) in zip(dimensions, axes.items()):
        axis = root.CreateMDArray(name, [dimension], real)
        axis.Write(np.array(values, float))
        axis.SetUnit("days since 2023-01-01" if name == "time" else "m")
    for name, band in (("red", 2), ("nir", 3)):
        values = np.array([scene.values[band] * gain for gain in (1e-4, 2e-4, 1.5e-4)])
        root.CreateMDArray(name, dimensions, real).Write(values)
    return path


@pytest.mark.parametrize("kind", ["metadata", "folder", "archive", "downloads", "dates", "cube"])
def test_a_script_gives_what_the_api_takes(run, scene, kind):
    path = {
        "metadata": landsat,
        "folder": lambda: landsat().parent,
        "archive": lambda: Path(shutil.make_archive("LC09", "tar", landsat().parent)).absolute(),
        "downloads": downloads,
        "dates": lambda: dates(scene),
        "cube": lambda: cube(scene),
    }[kind]()
    run("spectralindices", INPUT=path, INDICES="NDVI", OUTPUT="ours.tif")
    spectral_indices(path, "api.tif", indices="NDVI")
    assert np.array_equal(read_raster("ours.tif"), read_raster("api.tif"), equal_nan=True)
    assert np.isfinite(read_raster("ours.tif")).any()


def test_more_bands_may_mix_downloads_paths_and_layers(run):
    first, second, third = (landsat(day, day=day) for day in ("20220129", "20220301", "20220402"))
    stacked = run("stackbands", INPUT=third, OUTPUT="third.vrt")["OUTPUT"]
    training = write_vector("training.gpkg", [(box(0, 6, 36, 9), "a"), (box(0, 21, 36, 9), "b")])
    minimum_distance([first, second, stacked], "api.tif", training=training, class_field="class")
    for last in (Path(stacked), qgis.QgsRasterLayer(stacked)):
        labels = {"TRAINING": training, "CLASS_FIELD": "class"}
        run("minimumdistance", INPUT=first, EXTRA_INPUTS=[second, last], **labels, OUTPUT="a.tif")
        assert (read_raster("a.tif") == read_raster("api.tif")).all()


def test_a_download_is_read_off_the_main_thread(run, monkeypatch):
    threads, read = [], inputs.imagery_bands
    monkeypatch.setattr(
        inputs,
        "imagery_bands",
        lambda *given: threads.append(threading.get_ident()) or read(*given),
    )
    parameters = {"INPUT": str(landsat()), "OUTPUT": str(Path("a.tif").absolute())}
    algorithm = qgis.QgsApplication.processingRegistry().algorithmById(
        "spectracover:spectralindices"
    )
    context = qgis.QgsProcessingContext()
    qgis.QgsApplication.taskManager().addTask(
        qgis.QgsProcessingAlgRunnerTask(algorithm, parameters, context)
    )
    wait_for(lambda: not qgis.QgsApplication.taskManager().countActiveTasks())
    assert Path("a.tif").exists()
    assert threads and threading.get_ident() not in threads


def test_what_is_no_imagery_is_refused_by_name(run):
    Path("empty").mkdir()
    Path("notes.txt").write_text("no imagery")
    for name in ("empty", "notes.txt", "missing"):
        with pytest.raises(qgis.QgsProcessingException, match=name):
            run("spectralindices", INPUT=Path(name), OUTPUT="a.tif")
    with pytest.raises(qgis.QgsProcessingException, match="cannot be opened"):
        run("spectralindices", INPUT=landsat(), EXTRA_INPUTS=[Path("notes.txt")], OUTPUT="a.tif")


def test_pixels_with_too_few_clear_dates_are_called_so(run, scene):
    feedback = qgis.QgsProcessingFeedback()
    given = {**scene.parameters, "INPUT": dates(scene, cloudy=np.s_[50:])}
    run("minimumdistance", feedback, **given, OUTPUT="a.tif", OUTPUT_MODEL="a.scmodel")
    assert "Fewer than 2 clear dates, or masked: 900 pixels" in feedback.textLog()
    mask = write_vector("mask.gpkg", [(box(0, 52, 90, 8), "cloud")])
    with pytest.raises(qgis.QgsProcessingException, match="fewer than 2 clear dates, or is masked"):
        run("minimumdistance", **given, MASK=mask, OUTPUT="b.tif")

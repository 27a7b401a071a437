"""What users stored with a released version opens whole, and gives the results that it gave then.

The files in `released` were written by the versions that they are named for, on simulated scenes.
`expected.npz` holds the maps that 0.2.0 made with each model, and every eighth of their rules.
"""

import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import ALL_METHODS, TESTS, read_raster, write_raster

from spectracover.api import assess, load_model, train

RELEASED = TESTS / "released"
OF_OBJECTS = ["statistics", "shape"]
MODELS = [*ALL_METHODS[:11], "kmeans", "graphattention", "context", "smoothing", "vote", "partner"]


@pytest.fixture
def expected():
    with zipfile.ZipFile(RELEASED / "version-0.2.0.zip") as archive:
        archive.extractall()
    with np.load("expected.npz") as arrays:
        return dict(arrays)


def test_a_model_of_the_first_release(scene):
    load_model(RELEASED / "version-0.1.0.scmodel").classify(scene.image, "map.tif")
    assert (read_raster("map.tif") == scene.nearest_mean()).all()


@pytest.mark.parametrize("name", [*MODELS, *OF_OBJECTS, "lineage"])
def test_a_model_gives_the_same_map_and_rules_also_once_it_is_saved_anew(expected, name):
    segments = "segments.tif" if name in OF_OBJECTS else None
    released = load_model(f"{name}.scmodel")
    for model in (released, load_model(released.save("again.scmodel"))):
        model.classify("image.tif", "new.tif", rules="rules.tif", segments=segments)
        assert (read_raster("new.tif") == expected[name]).all()
        rules = read_raster("rules.tif")[:, 2::8, 2::8]
        assert rules == pytest.approx(expected[f"{name} rules"], rel=1e-5, abs=1e-6, nan_ok=True)


@pytest.mark.parametrize("name", ["maximumlikelihood", "randomforest", "vote", "partner"])
def test_a_model_takes_the_same_priors_from_a_scene(expected, name):
    load_model(f"{name}.scmodel").classify("image.tif", "new.tif", scene_priors=True)
    assert (read_raster("new.tif") == expected[f"{name} priors"]).all()


def test_a_raster_of_features_still_spares_a_model_the_features(expected):
    load_model("lineage.scmodel").classify(["image.tif", "features.tif"], "new.tif")
    assert (read_raster("new.tif") == expected["lineage"]).all()
    train("features.tif", "labels.tif", method="minimumdistance").classify("image.tif", "new.tif")
    assert (read_raster("new.tif") == expected["features"]).all()


def test_a_selection_of_robust_features_applies_to_another_scene(expected, run):
    values = read_raster("image.tif")
    brighter = np.where(values > 0, values * 1.5 + 40, 0)
    other = write_raster("other.tif", brighter, NoDataValue=0, Description=["green", "red", "nir"])
    run("applyfeatures", INPUT=other, SELECTION=Path("robust.vrt"), OUTPUT="new.vrt")
    found = read_raster("new.vrt")[:, 2::8, 2::8]
    assert found == pytest.approx(expected["robust"], rel=1e-5, nan_ok=True)


def test_a_map_and_its_sample_give_the_same_figures(expected):
    found = assess("map.tif", "sample.gpkg", "reference")
    figures = [found.overall.value, found.overall.se, *(c.hectares.value for c in found.classes)]
    assert figures == pytest.approx(expected["assessment"])


def test_a_project_brings_back_the_choices_of_the_dock(expected, user):
    from qgis.core import QgsProject

    assert QgsProject.instance().read(str(Path("project.qgs").absolute()))
    step = user.open(3)
    user.click(step.run)
    model = train("image.tif", "points.gpkg", "class", "nearestneighbors", neighbors=6)
    model.classify("image.tif", "new.tif")
    assert (read_raster("nearestneighbors.tif") == read_raster("new.tif")).all()


def test_a_processing_model_runs(expected, run):
    import processing
    from qgis.core import QgsProcessingModelAlgorithm

    for path in Path().glob("*.model3"):
        model = QgsProcessingModelAlgorithm()
        assert model.fromFile(str(path)) and model.validate() == (True, [])
    assert model.fromFile("classify_smooth_assess.model3")
    points, given = str(Path("points.gpkg").absolute()), {}
    for parameter in model.parameterDefinitions():
        values = {"raster": str(Path("image.tif").absolute()), "source": points, "field": "class"}
        if parameter.type() in values or parameter.isDestination():
            given[parameter.name()] = values.get(parameter.type(), "TEMPORARY_OUTPUT")
    maps = [each for each in processing.run(model, given).values() if str(each).endswith(".tif")]
    assert (read_raster(maps[0]) == expected["maximumlikelihood"]).mean() > 0.5

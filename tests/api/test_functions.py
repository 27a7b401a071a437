"""Every operation as a function, which gives what its Processing algorithm gives."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    classified,
    files_here,
    point,
    python,
    read_raster,
    read_rows,
    write_raster,
    write_vector,
)

from spectracover import api
from spectracover.core.operations.registry import OPERATIONS

each_operation = pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)


@each_operation
def test_a_function_has_a_signature_and_describes_each_parameter(operation):
    function = getattr(api, operation.name)
    assert operation.name in api.__all__ and operation.name in dir(api)
    assert "Parameters\n" in function.__doc__ and "Returns\n" in function.__doc__
    keywords = inspect.signature(function).parameters
    if operation.name != "stack_bands":
        assert set(keywords) == {each.name for each in operation.parameters} | {"job"}
    for name in set(keywords) - {"options"}:
        assert re.search(rf"^ *{name} : ", function.__doc__, re.M)


@each_operation
def test_an_algorithm_has_the_same_parameters_in_upper_case(qgis_started, operation):
    from qgis.core import QgsApplication

    algorithm = QgsApplication.processingRegistry().algorithmById(f"spectracover:{operation.id}")
    names = [each.name() for each in algorithm.parameterDefinitions()]
    assert names == [each.name.upper() for each in operation.parameters]


def test_results_chain_and_tables_stay_in_memory_unless_they_get_a_path(scene):
    made = api.minimum_distance(
        scene.image, "map.tif", training=scene.training, class_field="class"
    )
    assert (read_raster(made.output) == scene.nearest_mean()).all() and made.output_rules is None
    assert (
        made.details.predict(scene.values[:, 0].T, codes=True).tolist()
        == scene.nearest_mean()[0].tolist()
    )
    smooth = api.smooth_map(made, "smooth.tif", radius=2)
    assert smooth.changed_pixels == (read_raster("smooth.tif") != read_raster("map.tif")).sum()
    rows = list(api.class_areas(smooth).output)
    assert [row["pixels"] for row in rows] == np.bincount(read_raster("smooth.tif").ravel())[
        1:
    ].tolist()
    assert api.class_areas(smooth, "areas.gpkg").output == Path("areas.gpkg")
    assert read_rows("areas.gpkg") == pytest.approx(rows)


def test_a_table_on_request_is_made_only_then(scene):
    assert api.segment(scene.image, "segments.tif").output_polygons is None
    found = api.segment(scene.image, output_polygons=True)
    assert found.output is None and len(found.output_polygons.geometries) == found.segment_count
    assert sum(row["pixels"] for row in found.output_polygons) == scene.truth.size


def test_every_function_gives_the_results_of_its_algorithm(run, scene):
    image, points, truth = scene.image, scene.reference, Path("map.tif").absolute()
    classified(image, scene.training)
    Path("scenes").mkdir()
    Path("scenes/a.tif").write_bytes(image.read_bytes())
    training = {"training": scene.training, "class_field": "class"}
    reference = {"reference": points, "reference_field": "class"}
    other = api.mahalanobis(image, "other.tif", **training, output_model="m.scmodel").output
    selection = api.robust_features(image, "selection.vrt", **training, cut=0.1).output
    model, maps = Path("m.scmodel").absolute(), [str(truth), str(other.absolute())]
    spots = write_vector("spots.shp", [(point(col, 9), "") for col in range(0, 90, 7)])
    calls = {
        "spectral_angle.tif": {"input": image, **training, "threshold": 3},
        "kmeans.tif": {"input": image, "clusters": 3},
        "apply_model.tif": {"input": image, "model": model},
        "spectral_indices.tif": {"input": image, "indices": ["NDVI", "NDWI"]},
        "context_features.tif": {
            "input": image,
            "filters": "2",
            "reduction": "principal components",
        },
        "segment.tif": {"input": image, "scale": 8},
        "example_scene.tif": {"size": 100},
        "apply_features.vrt": {"input": image, "selection": selection},
        "smooth_map.tif": {"input": truth, "min_size": 5},
        "class_cover.tif": {"input": truth, "classes": "forest"},
        "map_water.tif": {"input": image, "index": "NDWI", "rule": "zero"},
        "land_cover_change.tif": {"inputs": maps, "dates": "2020; 2024"},
        "spectral_change.tif": {"before": image, "after": truth},
        "update_map.tif": {"input": truth, "new": other},
        "inspect_training.csv": {"input": image, **training},
        "class_areas.csv": {"input": truth},
        "sampling_design.csv": {"input": truth, "sample_size": 60},
        "label_units.csv": {"input": spots, "map": truth, "reference_raster": other},
        "compare_water_indices.csv": {"input": image, **reference},
        "accuracy_assessment.": {"input": truth, **reference},
        "compare_maps.": {"inputs": maps, **reference},
        "compare_classifiers.": {"input": image, **training, "methods": "mahalanobis"},
    }
    for file, given in calls.items():
        name, suffix = file.split(".")
        ours, theirs = ({"output": f"{way}-{file}"} if suffix else {} for way in ("api", "run"))
        found = getattr(api, name)(**given, **ours)
        expected = run(name.replace("_", ""), **{k.upper(): v for k, v in (given | theirs).items()})
        for key, value in expected.items():
            if isinstance(value, (int, float)):
                assert getattr(found, key.lower()) == pytest.approx(value), (name, key)
        if suffix == "csv":
            assert found.output.read_bytes() == Path(expected["OUTPUT"]).read_bytes(), name
        elif suffix:
            rasters = read_raster(found.output), read_raster(expected["OUTPUT"])
            assert np.array_equal(*rasters, equal_nan=True), name
    assert api.apply_model_to_folder("scenes", model, "maps").mapped == 1
    assert (read_raster("maps/a_map.tif") == read_raster(other)).all()


def test_imagery_may_be_a_list_of_band_files(scene):
    files = [write_raster(f"B{n}.tif", band) for n, band in zip((2, 3, 4, 8), scene.values)]
    api.minimum_distance(files, "map.tif", training=scene.training, class_field="class")
    assert (read_raster("map.tif") == scene.nearest_mean()).all()


def test_wrong_calls_are_explained_and_write_nothing(scene):
    with pytest.raises(TypeError, match="radios"):
        api.smooth_map(scene.image, "a.tif", radios=2)
    for call, message in [
        (lambda: api.smooth_map(scene.image, None), "needs `output`"),
        (lambda: api.smooth_map(scene.image, True), "takes a path"),
        (lambda: api.smooth_map(scene.image, "a.png"), "must end in"),
        (lambda: api.kmeans(scene.image, scene.image), "also an input"),
        (lambda: api.map_water(scene.image, "a.tif", index="NDVI"), "Choose from: NDWI"),
        (lambda: api.class_areas(scene.image, "a.unknown"), "no format for a table"),
    ]:
        with pytest.raises(api.SpectracoverError, match=message):
            call()
    assert files_here() == []


def test_the_functions_run_without_qgis(scene, installed):
    classified(scene.image, scene.training)
    code = """
from spectracover.api import *
pixels = sum(row["pixels"] for row in class_areas("map.tif").output)
print(pixels, sampling_design("map.tif", "s.gpkg").sample_count > 0)
"""
    assert python(code, installed, blocked=("qgis", "PyQt5")) == "5400 True\n"


def test_a_layer_in_memory_serves_the_next_function_as_its_file_does():
    made = api.example_scene("scene.tif", size=120, output_training=True, output_truth="truth.tif")
    api.train(made, made.output_training, "class").classify(made, "map.tif")
    found = []
    for sample, labelled in [(None, None), ("sample.gpkg", "labelled.gpkg")]:
        points = api.sampling_design("map.tif", sample, sample_size=90)
        units = api.label_units(points, "map.tif", "truth.tif", labelled)
        found.append(api.assess("map.tif", units, "reference"))
    assert found[0].overall == found[1].overall and found[0].counts.sum() == 90
    assert found[0].classes[0].hectares == found[1].classes[0].hectares
    with pytest.raises(api.InputError, match="Expected a path"):
        api.class_areas(api.class_areas("map.tif"))


@pytest.mark.parametrize("output", ["", False])
def test_a_required_output_cannot_be_declined(scene, output):
    with pytest.raises(api.InputError, match="`output` takes a path"):
        api.kmeans(scene.image, output)


def test_a_results_model_keeps_its_segments_and_spares_its_inputs(scene):
    segments = write_raster("segments.tif", scene.truth)
    labels = write_raster("labels.tif", scene.truth * scene.trained)
    made = api.minimum_distance(scene.image, "map.tif", training_raster=labels, segments=segments)
    made.details.classify(scene.image, "again.tif")
    assert (read_raster("again.tif") == scene.truth).all()
    with pytest.raises(api.SpectracoverError, match="also an input"):
        made.details.classify(scene.image, labels)

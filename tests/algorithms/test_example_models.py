"""The Processing models in resources/models."""

from pathlib import Path

import numpy as np
import pytest
from helpers import classified, read_raster, read_rows, write_raster

from spectracover.scripts.build_zip import ROOT

qgis = pytest.importorskip("qgis.core")


def run_model(name, outputs, **inputs):
    import processing

    model = qgis.QgsProcessingModelAlgorithm()
    assert model.fromFile(str(ROOT / "resources" / "models" / f"{name}.model3"))
    assert model.validate() == (True, [])
    files = {Path(file).stem: Path(file).absolute() for file in outputs}
    processing.run(model, {key: str(value) for key, value in {**inputs, **files}.items()})
    return Path("report.html").read_text(encoding="utf-8")


@pytest.fixture
def inputs(run, scene):
    layers = {"image": scene.image, "training": scene.training, "reference": scene.reference}
    return {**layers, "class_field": "class", "reference_field": "class"}


def test_classify_smooth_and_assess(scene, inputs):
    report = run_model("classify_smooth_assess", ["map.tif", "report.html"], **inputs)
    smooth = read_raster("map.tif")
    raw = classified(scene.image, scene.training, method="maximumlikelihood")
    assert (smooth == scene.truth).mean() > (raw == scene.truth).mean()
    assert "90 reference points" in report


def test_compare_two_classifiers(scene, inputs):
    outputs = ["likelihood_map.tif", "distance_map.tif", "report.html"]
    report = run_model("compare_two_classifiers", outputs, **inputs)
    assert (read_raster("distance_map.tif") == scene.nearest_mean()).all()
    assert "Comparison of 2 maps" in report and "likelihood_map" in report


def test_two_date_change(run, scene):
    values = scene.values.copy()
    values[:, 40:, :30] = scene.values[:, 40:, 30:60]  # 6 ha of forest are built on
    images = {"earlier": scene.image, "later": write_raster("later.tif", values)}
    inputs = {"dates": "2015; 2025"}
    for date, image in images.items():
        inputs |= {f"{date}_image": image, f"{date}_training": scene.training}
        inputs[f"{date}_field"] = "class"
    outputs = ["earlier_map.tif", "later_map.tif", "change_map.tif", "transitions.gpkg"]
    report = run_model("two_date_change", [*outputs, "report.html"], **inputs)
    changed = read_raster("earlier_map.tif") != read_raster("later_map.tif")
    [built] = [
        r
        for r in read_rows("transitions.gpkg")
        if "forest" in str(r) and "urban" in str(r) and r["pixels"] > 100
    ]
    assert built["hectares"] == pytest.approx(6, rel=0.1) and "2025" in report
    assert np.count_nonzero(changed[:38]) == 0


def test_a_cloudy_year(run):
    report = run_model("cloudy_year", ["composite.tif", "map.tif", "report.html"])
    assert np.isin(read_raster("map.tif"), range(1, 7)).mean() > 0.999
    assert read_raster("composite.tif").shape == (6, 400, 400)
    assert "reference points" in report

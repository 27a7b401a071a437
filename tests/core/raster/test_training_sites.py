"""Shared files do not tell where the training pixels lie, yet their author's check works."""

import base64
import io
import json
import zipfile
import zlib
from pathlib import Path

import numpy as np
from helpers import TRANSFORM, UTM, classified, crs_of, gdal_errors, info, read_raster
from osgeo import gdal

from spectracover.api import assess, load_model, train


def overlap(path, scene):
    return assess(path, scene.training, "class").training_overlap


def record(path):
    return json.loads(info(path)["metadata"][""]["SPECTRACOVER"])


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def real_spectra_in(path, scene):
    exemplars = np.load(io.BytesIO(members(path)["exemplars.npy"])).reshape(-1, 1, 4)
    return (abs(exemplars - scene.values[:, scene.trained].T).max(axis=2) < 0.5).any(axis=1).sum()


def sites_in_full(scene):
    edges = np.flatnonzero(np.diff(scene.trained.ravel(), prepend=False))
    runs = zlib.compress(np.diff(edges, prepend=0).astype("<i8").tobytes())
    grid = [90, 60, TRANSFORM, crs_of(UTM).ExportToWkt()]
    return {"training_sites": {"grid": grid, "runs": base64.b64encode(runs).decode()}}


def test_only_the_author_can_measure_the_overlap(scene, monkeypatch):
    train(scene.image, scene.training, "class").save("m.scmodel")
    load_model("m.scmodel").classify(scene.image, "mine.tif")
    assert overlap("mine.tif", scene) == 1 and "training_sites" not in record("mine.tif")
    assert b"runs" not in members("m.scmodel")["model.json"]
    assert real_spectra_in("m.scmodel", scene) == 0
    monkeypatch.setenv("SPECTRACOVER_SITES", "someone else")
    classified(scene.image, scene.training)  # even a right guess of the sites cannot be confirmed
    assert record("map.tif")["training_id"] != record("mine.tif")["training_id"]
    assert np.isnan(overlap("mine.tif", scene))


def test_a_run_needs_no_home_folder(scene, monkeypatch):
    monkeypatch.setenv("SPECTRACOVER_SITES", str(scene.image / "sites"))
    assert (classified(scene.image, scene.training) == scene.nearest_mean()).all()
    assert not {"training_sites", "training_id"} & set(record("map.tif"))


def test_a_map_that_holds_its_sites_is_checked_and_does_not_pass_them_on(run, scene):
    classified(scene.image, scene.training)
    old = {**record("map.tif"), "training_id": None, **sites_in_full(scene)}
    with gdal_errors(), gdal.Open("map.tif", gdal.GA_Update) as dataset:
        dataset.SetMetadataItem("SPECTRACOVER", json.dumps(old))
    run("smoothmap", INPUT=Path("map.tif"), OUTPUT="smooth.tif")
    assert overlap("map.tif", scene) == overlap("smooth.tif", scene) == 1
    assess("map.tif", scene.reference, "class", report="r.html", json="r.json")
    for name in ("smooth.tif", "smooth.tif.aux.xml", "r.html", "r.json"):
        assert old["training_sites"]["runs"][:20].encode() not in Path(name).read_bytes()


def test_a_model_that_holds_its_sites_does_not_pass_them_on(scene):
    expected = classified(scene.image, scene.training)
    train(scene.image, scene.training, "class", "minimumdistance").save("m.scmodel")
    parts = members("m.scmodel")
    manifest = json.loads(parts["model.json"])
    manifest["record"] |= {"training_id": None, **sites_in_full(scene)}
    np.save(real := io.BytesIO(), scene.values[:, scene.trained].T[:390].reshape(5, 78, 4) * 1.0)
    parts |= {"model.json": json.dumps(manifest), "exemplars.npy": real.getvalue()}
    with zipfile.ZipFile("old.scmodel", "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    load_model("old.scmodel").save("new.scmodel")
    assert b"runs" not in members("new.scmodel")["model.json"]
    assert [real_spectra_in(f"{age}.scmodel", scene) for age in ("old", "new")] == [390, 0]
    for name in ("old.scmodel", "new.scmodel"):
        load_model(name).classify(scene.image, "map.tif")
        assert (read_raster("map.tif") == expected).all() and overlap("map.tif", scene) == 1
        assert "training_sites" not in record("map.tif")
